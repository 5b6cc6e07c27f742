//! Finds the bits that are read, and rebuilds the graph without work for any others.
//!
//! A rebuilt word agrees with the old one on its demanded bits only. What is known of it is worked out afresh, so
//! that selection may trust it.

use crate::facts::{and_below, low_bits, possible};
use crate::graph::{Graph, Id, Kind, Node, Output, Storage};
use crate::sweep::Sweep;
use genx_recipes::{Known, Op, Words};

const ALL: u32 = u32::MAX;

/// The bits of each operand that the `demanded` bits of `node` depend on.
fn operand_demands(graph: &Graph, node: &Node, demanded: u32) -> [u32; 3] {
    let op = match node.kind {
        Kind::Op(op) => op,
        Kind::Select => return [ALL, demanded, demanded],
        _ => return [ALL; 3],
    };
    let first = match (op, graph.as_const(node.operands[1])) {
        (Op::Add | Op::Sub | Op::Mul, _) => return [and_below(demanded); 3],
        (Op::And | Op::Or | Op::Xor, None) | (Op::Xor, _) => return [demanded; 3],
        (Op::And, Some(mask)) => demanded & mask,
        (Op::Or, Some(bits)) => demanded & !bits,
        (Op::Shl, Some(count)) => demanded >> count,
        (Op::Shl, None) => and_below(demanded),
        (Op::LShr, Some(count)) => demanded << count,
        (Op::AShr, Some(count)) => demanded << count | u32::from(demanded > ALL >> count) << 31,
        (Op::Funnel, _) => return [ALL, ALL, 31],
        _ => ALL,
    };
    [first, ALL, ALL]
}

/// It ends, since a mask can grow only 32 times.
fn demanded_bits(graph: &Graph, outputs: &[Output]) -> Vec<u32> {
    let (nodes, inputs) = (graph.nodes.borrow(), graph.inputs.borrow());
    let mut demanded = vec![0; nodes.len()];
    for output in outputs {
        demanded[output.id.index()] |= match output.storage {
            Storage::Narrow { bits, .. } => low_bits(bits.into()),
            _ => ALL,
        };
    }
    let mut sweep = Sweep::new(nodes.len());
    while let Some(index) = sweep.next() {
        let (node, bits) = (&nodes[index], demanded[index]);
        let mut demand = |id: Id, bits: u32| {
            if bits & !demanded[id.index()] != 0 {
                demanded[id.index()] |= bits;
                sweep.wake(id.index());
            }
        };
        match node.kind {
            _ if is_decided(node.known, bits) => {}
            Kind::Input(input) => inputs[input as usize].sources.iter().for_each(|&source| demand(source, bits)),
            _ => node
                .operands
                .into_iter()
                .zip(operand_demands(graph, node, bits))
                .for_each(|(id, bits)| demand(id, bits)),
        }
    }
    demanded
}

fn is_decided(known: Known, bits: u32) -> bool {
    bits & !(known.zeros | known.ones) == 0
}

fn restricted(known: Known, bits: u32) -> Known {
    if bits == ALL { known } else { Known::from_bits(known.zeros & bits, known.ones & bits) }
}

/// The graph for `outputs`, with each operation that the target lacks lowered.
pub fn rebuild<'a>(old: &Graph<'a>, outputs: &[Output]) -> (Graph<'a>, Vec<Output>) {
    let demanded = demanded_bits(old, outputs);
    let (nodes, inputs, new) = (old.nodes.borrow(), old.inputs.borrow(), old.successor());
    let mut is_joined = vec![false; nodes.len()];
    outputs.iter().for_each(|output| is_joined[output.id.index()] |= output.storage == Storage::Interleaved);
    let mut images = vec![Id::ZERO; nodes.len()];
    for (index, (node, &bits)) in nodes.iter().zip(&demanded).enumerate().filter(|&(_, (_, &bits))| bits != 0) {
        new.move_to(node.place);
        let [x, y, z] = node.operands.map(|id| images[id.index()]);
        images[index] = match node.kind {
            _ if is_decided(node.known, bits) => new.word(node.known.ones),
            Kind::Const(bits) => new.word(bits),
            Kind::Input(input) => {
                // By now a phi's sources are known, as they were not when it was made.
                let sources = inputs[input as usize].sources.iter().map(|source| nodes[source.index()].known);
                let known =
                    sources.reduce(Known::or).map_or(node.known, |known| restricted(known.and(node.known), bits));
                match is_decided(known, bits) {
                    true => new.word(known.ones),
                    false => new.push(node.kind, node.operands, node.lanes, known),
                }
            }
            Kind::Op(op) => narrowed(&new, op, x, y, bits).unwrap_or_else(|| new.simplified(op, [x, y, z])),
            Kind::Compare(compare) => new.compare(compare, x, y),
            Kind::Logic(logic) => new.lowered_logic(logic, x, y),
            Kind::Invert => new.invert(x),
            Kind::Select => new.select(x, y, z),
        };
        if is_joined[index] {
            new.joined.borrow_mut().insert(images[index]);
        }
    }
    for (input, rebuilt) in inputs.iter().zip(new.inputs.borrow_mut().iter_mut()) {
        rebuilt.sources = input.sources.iter().map(|source| images[source.index()]).collect();
    }
    (new, outputs.iter().map(|&output| Output { id: images[output.id.index()], ..output }).collect())
}

/// A cheaper word that has the `demanded` bits of `x op y`.
fn narrowed(graph: &Graph, op: Op, x: Id, y: Id, demanded: u32) -> Option<Id> {
    let is_clear = |id, bits| possible(graph.known(id)) & bits == 0;
    let without_clear =
        |bits| [(x, y), (y, x)].into_iter().find(|&(_, other)| is_clear(other, bits)).map(|(kept, _)| kept);
    match (op, graph.as_const(y)) {
        (Op::And, Some(mask)) if is_clear(x, demanded & !mask) => Some(x),
        (Op::Or | Op::Xor, _) => without_clear(demanded),
        (Op::Add, _) => without_clear(and_below(demanded)),
        (Op::Mul, Some(factor)) => (demanded <= 0xffff).then(|| graph.mul(x, graph.word(factor & and_below(demanded)))),
        (Op::AShr, Some(count)) if demanded <= ALL >> count => Some(graph.lshr(x, y)),
        _ => None,
    }
}
