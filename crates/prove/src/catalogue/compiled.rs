//! Recipes after the word graph has simplified them and selected instructions.

use super::Entry;
use crate::{Claim, Program};
use genx_graph::{Costs, Graph, Output, Replayed, Storage};
use genx_recipes::Halves;
use indexmap::IndexMap;

/// One GPU for each set of [`Costs`] that there is.
const TARGETS: [(&str, Costs); 4] = [
    ("Gen9", Costs { register_bytes: 32, add3: false, bfn: false, rotate: false }),
    ("XeLP", Costs { register_bytes: 32, add3: false, bfn: false, rotate: true }),
    ("XeHPG", Costs { register_bytes: 32, add3: true, bfn: true, rotate: true }),
    ("XeHPC", Costs { register_bytes: 64, add3: true, bfn: true, rotate: true }),
];

/// A scalar, a vector of one register, and a longer one, on which 16-bit instructions pay.
const LAYOUTS: [(u32, Storage); 3] = [(1, Storage::Word), (8, Storage::Word), (32, Storage::Interleaved)];

/// One claim for each program that `entry` compiles to, named for the first target and layout that give it.
pub fn claims(entry: &Entry<Graph<'static>>) -> impl Iterator<Item = Claim> {
    let mut programs = IndexMap::new();
    for (target, costs) in TARGETS {
        for (lanes, storage) in LAYOUTS {
            programs.entry(compile(entry, costs, lanes, storage)).or_insert((target, lanes));
        }
    }
    programs.into_iter().map(|(program, (target, lanes))| Claim {
        name: format!("{} on {target} x{lanes}", entry.name),
        spec: entry.spec,
        shapes: entry.shapes,
        program,
    })
}

fn compile(entry: &Entry<Graph<'static>>, costs: Costs, lanes: u32, storage: Storage) -> Program {
    let graph = Graph::new(costs, &|_, _| true);
    let mut inputs = Vec::new();
    let operands = [0, 1, 2].map(|operand| {
        entry.shapes[operand].operand(&graph, |half, known| {
            inputs.push((operand, half));
            graph.input(storage, lanes, known, 0)
        })
    });
    let [first, second] = (entry.recipe)(&graph, operands);
    let compiled = graph.compile(&[first.lo, first.hi, second.lo, second.hi].map(|id| Output { id, storage }));

    Program::record(entry.shapes, |b, operands| {
        let input =
            |&(operand, half): &(usize, usize)| Replayed::Word([operands[operand].lo, operands[operand].hi][half]);
        let outputs = compiled.replay(b, &inputs.iter().map(input).collect::<Vec<_>>());
        [0, 2].map(|first| Halves { lo: first, hi: first + 1 }.map(|index| outputs[index].word(b)))
    })
}
