//! Chooses instructions for a graph.
//!
//! A node with one user is selected on demand, so that the user may fold it instead. [`Usage`] caps the depth of that.

mod driver;
mod flags;
mod logic;
mod pieces;
mod sum;
mod usage;

use crate::graph::{Graph, Id, Input, Kind, Node, Output, Storage};
use crate::{Action, Costs, Instruction, Operand, Piece, Program, Source};
use genx_recipes::Op;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use usage::{Usage, Want};

/// The finished graph, as selection reads it.
struct Nodes {
    nodes: Vec<Node>,
    inputs: Vec<Input>,
    costs: Costs,
}

impl std::ops::Index<Id> for Nodes {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Nodes {
    fn as_const(&self, id: Id) -> Option<u32> {
        if let Kind::Const(bits) = self[id].kind { Some(bits) } else { None }
    }

    fn as_op_by_const(&self, op: Op, id: Id) -> Option<(Id, u32)> {
        let [x, y, _] = self[id].operands;
        self.as_const(y).filter(|_| self[id].kind == Kind::Op(op)).map(|constant| (x, constant))
    }

    /// Whether `id` is a 16-bit number, and if so whether a signed one.
    fn half_sign(&self, id: Id) -> Option<bool> {
        let known = self[id].known;
        let fits_signed = known.signed.0 >= i16::MIN.into() && known.signed.1 <= i16::MAX.into();
        if known.max() <= 0xffff { Some(false) } else { fits_signed.then_some(true) }
    }

    fn is_interleaved(&self, id: Id) -> bool {
        matches!(self[id].kind, Kind::Input(index) if self.inputs[index as usize].storage == Storage::Interleaved)
    }
}

struct Selector<'a> {
    graph: &'a Nodes,
    usage: &'a [Usage],
    is_negation: Vec<bool>,
    /// The instructions that give 0 or -1 by a lowest bit.
    low_bit_masks: FxHashSet<u32>,
    selected: Vec<Option<Operand>>,
    instructions: Vec<Instruction>,
    /// The node being selected.
    current: Id,
    /// The constants that have been given a register.
    broadcasts: SmallVec<u32, 16>,
}

pub fn select(graph: Graph, outputs: &[Output]) -> Program {
    let graph = &Nodes { nodes: graph.nodes.take(), inputs: graph.inputs.take(), costs: graph.costs };
    let usage = &usage::analyze(graph, outputs);
    let (selected, instructions) = (vec![None; graph.nodes.len()], Vec::with_capacity(graph.nodes.len()));
    let mut selector = Selector {
        graph,
        usage,
        is_negation: driver::find_negations(graph),
        low_bit_masks: FxHashSet::default(),
        selected,
        instructions,
        current: Id::ZERO,
        broadcasts: SmallVec::new(),
    };

    let live = || (0..graph.nodes.len() as u32).map(Id).filter(|id| usage[id.index()].users > 0);
    for id in live().filter(|id| !usage[id.index()].is_foldable) {
        selector.get(id);
    }
    for id in live() {
        if let (Kind::Input(number), Some(Source::Result(index))) =
            (graph[id].kind, selector.selected[id.index()].map(|it| it.source))
        {
            let sources =
                graph.inputs[number as usize].sources.iter().map(|&source| selector.settled(source, false)).collect();
            selector.instructions[index as usize].operands = sources;
        }
    }
    let outputs = outputs.iter().map(|output| selector.settled(output.id, output.storage != Storage::Word)).collect();
    Program::new(selector.instructions, outputs)
}

impl Selector<'_> {
    fn usage(&self, id: Id) -> Usage {
        self.usage[id.index()]
    }

    fn is_foldable(&self, id: Id) -> bool {
        self.usage(id).is_foldable && self.selected[id.index()].is_none()
    }

    /// Runs `select` with its instructions placed where `id` is.
    fn at<T>(&mut self, id: Id, select: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.current, id);
        let selected = select(self);
        self.current = outer;
        selected
    }

    fn get(&mut self, id: Id) -> Operand {
        if let Some(operand) = self.selected[id.index()] {
            return operand;
        }
        let operand = self.at(id, |selector| selector.choose(id));
        self.selected[id.index()] = Some(operand);
        self.note_low_bit_mask(id, operand);
        operand
    }

    fn choose(&mut self, id: Id) -> Operand {
        let Node { kind, operands: [x, y, z], lanes, .. } = self.graph[id];
        match kind {
            Kind::Const(bits) => Operand::constant(bits),
            Kind::Input(number) => {
                let (bits, signed) = match self.graph.inputs[number as usize].storage {
                    Storage::Narrow { bits, signed } => (bits, signed),
                    _ => (32, false),
                };
                let input = self.emit(Action::Input(number), bits, &[]);
                self.instructions.last_mut().expect("just emitted").lanes = lanes;
                Operand { piece: Piece { bits, index: 0, signed }, ..input }
            }
            Kind::Op(op) if let Some(partner) = self.usage(id).partner => match op {
                Op::Mul => self.plain(
                    Action::WideMul { signed: self.graph[partner].kind == Kind::Op(Op::MulHighSigned) },
                    &[x, y],
                ),
                _ => self.plain(Action::HighWord, &[partner]),
            },
            Kind::Op(_) if self.graph.is_sum(id) => {
                let sum = self.sum(id);
                self.guarded_sum(id, sum)
            }
            Kind::Op(Op::And | Op::Or | Op::Xor) => self.logic(id),
            Kind::Op(op @ (Op::LShr | Op::AShr)) => self.shift_right(op, x, y),
            Kind::Op(Op::Funnel) => match (self.graph[z].kind, self.graph[z].operands) {
                (Kind::Op(Op::Sub), [Id::ZERO, count, _]) => self.plain(Action::RotateRight, &[x, count]),
                _ => self.plain(Action::Op(Op::Funnel), &[x, z]),
            },
            Kind::Op(op) => self.plain(Action::Op(op), &[x, y, z][..op.operand_count()]),
            Kind::Compare(compare) => self.compare(Action::Compare, compare, x, y),
            Kind::Logic(logic) => self.on_flags(Action::Logic(logic), &[x, y]),
            Kind::Invert => self.on_flags(Action::Invert, &[x]),
            Kind::Select => self.choice(id),
        }
    }

    fn plain(&mut self, action: Action, operands: &[Id]) -> Operand {
        let operands: SmallVec<_, 3> = operands.iter().map(|&id| self.get(id)).collect();
        self.emit(action, 32, &operands)
    }

    fn emit(&mut self, action: Action, bits: u8, operands: &[Operand]) -> Operand {
        let operands = self.guarded(action, bits, operands);
        self.push(action, bits, operands)
    }

    /// The result of a 16-bit instruction is read as unsigned.
    fn push(&mut self, action: Action, bits: u8, operands: SmallVec<Operand, 3>) -> Operand {
        let lanes = operands.iter().fold(1, |lanes, &operand| lanes.max(self.lanes(operand)));
        let step = self.graph[self.current].place.step;
        self.instructions.push(Instruction { action, operands, bits, lanes, step });
        let gives_half = bits == 16 && !matches!(action, Action::Compare(_));
        let piece = Piece { bits: if gives_half { 16 } else { 32 }, ..Piece::WHOLE };
        Operand { source: Source::Result(self.instructions.len() as u32 - 1), piece, negated: false }
    }

    fn producer(&self, operand: Operand) -> Option<&Instruction> {
        match operand.source {
            Source::Result(index) => Some(&self.instructions[index as usize]),
            Source::Const(_) => None,
        }
    }

    fn lanes(&self, operand: Operand) -> u32 {
        self.producer(operand).map_or(1, |instruction| instruction.lanes)
    }

    fn halves_are_cheaper(&self) -> bool {
        self.graph.costs.halves_are_cheaper(self.graph[self.current].lanes)
    }

    /// Whether the current node's users can read a 16-bit result as cheaply as a word.
    fn may_be_narrow(&self) -> bool {
        self.halves_are_cheaper() && self.usage(self.current).want < Want::Register
    }
}
