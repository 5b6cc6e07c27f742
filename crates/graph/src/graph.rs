//! The nodes, and the questions that rules ask of them.

use crate::repeats::Repeats;
use crate::{Costs, Program, demand, select};
use genx_recipes::{Compare, Halves, Known, Logic, Op, Words};
use hashbrown::hash_table::Entry;
use rustc_hash::FxHashSet;
use std::cell::{Cell, RefCell};

/// A word or a flag in a [`Graph`]. Operands have smaller ids than their users.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(crate) u32);

impl Id {
    /// The constant 0, which also fills unused operands.
    pub(crate) const ZERO: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where in the function a word is computed. Steps only grow, and a block comes after its dominators.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub block: u32,
    pub step: u32,
}

/// How an input or an output lies in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Flag,
    Word,
    /// A phi.
    Merged,
    /// Every other word of a 64-bit vector.
    Interleaved,
    /// An 8- or 16-bit value. As an input, it stands for its extension.
    Narrow {
        bits: u8,
        signed: bool,
    },
}

/// A word or flag that the rest of the function reads.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub id: Id,
    pub storage: Storage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// As a flag, 0 or 1.
    Const(u32),
    Input(u32),
    Op(Op),
    Compare(Compare),
    Logic(Logic),
    Invert,
    Select,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub kind: Kind,
    pub operands: [Id; 3],
    /// 1 for a value that is the same in every lane, which is computed once and broadcast where it is read.
    pub lanes: u32,
    pub place: Place,
    pub known: Known,
}

#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub storage: Storage,
    /// The words that a phi or a shuffle takes its lanes from.
    pub sources: Vec<Id>,
}

/// The lane arithmetic of one function.
pub struct Graph<'a> {
    pub(crate) costs: Costs,
    pub(crate) nodes: RefCell<Vec<Node>>,
    pub(crate) inputs: RefCell<Vec<Input>>,
    repeats: RefCell<Repeats>,
    place: Cell<Place>,
    /// Set in a rebuilt graph, where no operation that the target lacks may be made.
    pub(crate) is_lowered: bool,
    /// The words that are written into a 64-bit vector.
    pub(crate) joined: RefCell<FxHashSet<Id>>,
    /// How many simplifications are under way, one inside another.
    pub(crate) nesting: Cell<u32>,
    dominates: &'a dyn Fn(u32, u32) -> bool,
}

impl<'a> Graph<'a> {
    /// `dominates` tells whether one block's words are available in another.
    pub fn new(costs: Costs, dominates: &'a dyn Fn(u32, u32) -> bool) -> Self {
        let (nodes, inputs, repeats, place, nesting, joined) = Default::default();
        let graph = Self { costs, nodes, inputs, repeats, place, is_lowered: false, joined, nesting, dominates };
        graph.word(0);
        graph
    }

    /// An empty graph for the same function and inputs.
    pub(crate) fn successor(&self) -> Self {
        let next = Self { is_lowered: true, ..Self::new(self.costs, self.dominates) };
        next.reserve(self.nodes.borrow().len());
        next.inputs.replace(self.inputs.borrow().iter().map(|input| Input { sources: Vec::new(), ..*input }).collect());
        next
    }

    /// Makes room for `nodes` more, which spares copying them as the graph grows.
    pub fn reserve(&self, nodes: usize) {
        self.nodes.borrow_mut().reserve(nodes);
    }

    pub fn costs(&self) -> Costs {
        self.costs
    }

    /// Places the words that follow.
    pub fn move_to(&self, place: Place) {
        self.place.set(place);
    }

    /// A value from outside, defined in `block`. Inputs are numbered from 0 in the order that they are made.
    pub fn input(&self, storage: Storage, lanes: u32, known: Known, block: u32) -> Id {
        let index = self.inputs.borrow().len() as u32;
        self.inputs.borrow_mut().push(Input { storage, sources: Vec::new() });
        let here = self.place.replace(Place { block, ..self.place.get() });
        let input = self.push(Kind::Input(index), [Id::ZERO; 3], lanes, known);
        self.place.set(here);
        input
    }

    /// Such a word is often the same in each round of a loop, so that work on it alone is hoisted.
    pub(crate) fn is_from_earlier_block(&self, id: Id) -> bool {
        self.node(id).place.block != self.place.get().block
    }

    pub fn is_phi(&self, id: Id) -> bool {
        self.storage(id) == Some(Storage::Merged)
    }

    /// Says that `input` only moves lanes of `sources`, which are then needed just as far as it is.
    pub fn link(&self, input: Id, sources: Vec<Id>) {
        if let Kind::Input(index) = self.node(input).kind {
            self.inputs.borrow_mut()[index as usize].sources = sources;
        }
    }

    /// 1 if the word is the same in every lane.
    pub fn lanes(&self, id: Id) -> u32 {
        self.nodes.borrow()[id.index()].lanes
    }

    /// The cheapest program that we can find for `outputs`.
    pub fn compile(self, outputs: &[Output]) -> Program {
        let (lowered, outputs) = demand::rebuild(&self, outputs);
        drop(self);
        select::select(lowered, &outputs)
    }

    pub(crate) fn node(&self, id: Id) -> Node {
        self.nodes.borrow()[id.index()]
    }

    pub(crate) fn shape(&self, id: Id) -> (Kind, [Id; 3]) {
        let node = &self.nodes.borrow()[id.index()];
        (node.kind, node.operands)
    }

    pub(crate) fn as_const(&self, id: Id) -> Option<u32> {
        match self.nodes.borrow()[id.index()].kind {
            Kind::Const(bits) => Some(bits),
            _ => None,
        }
    }

    /// The operands of `id`, if it applies `op`.
    pub(crate) fn as_op(&self, op: Op, id: Id) -> Option<(Id, Id)> {
        let (kind, [x, y, _]) = self.shape(id);
        (kind == Kind::Op(op)).then_some((x, y))
    }

    /// The operands of `id`, if it applies `op` to a word and a constant.
    pub(crate) fn as_op_by_const(&self, op: Op, id: Id) -> Option<(Id, u32)> {
        let (x, y) = self.as_op(op, id)?;
        Some((x, self.as_const(y)?))
    }

    pub(crate) fn push(&self, kind: Kind, operands: [Id; 3], lanes: u32, known: Known) -> Id {
        let mut nodes = self.nodes.borrow_mut();
        nodes.push(Node { kind, operands, lanes, place: self.place.get(), known });
        Id(nodes.len() as u32 - 1)
    }

    /// The node with this shape, made if none is available here.
    pub(crate) fn intern(&self, kind: Kind, operands: [Id; 3], known: Known) -> Id {
        let (mut repeats, here, nodes) = (self.repeats.borrow_mut(), self.place.get().block, self.nodes.borrow());
        let is_available = |id: Id| {
            let block = nodes[id.index()].place.block;
            block == here || matches!(kind, Kind::Const(_)) || (self.dominates)(block, here)
        };
        match repeats.entry(&nodes, kind, operands) {
            Entry::Occupied(latest) if is_available(*latest.get()) => *latest.get(),
            entry => {
                let lanes =
                    operands.iter().filter_map(|id| nodes.get(id.index())).fold(1, |lanes, node| lanes.max(node.lanes));
                drop(nodes);
                *entry.insert(self.push(kind, operands, lanes, known)).get()
            }
        }
    }
}

impl Words for Graph<'_> {
    type Word = Id;
    type Flag = Id;

    fn word(&self, bits: u32) -> Id {
        self.intern(Kind::Const(bits), [Id::ZERO; 3], Known::exactly(bits))
    }

    fn apply(&self, op: Op, operands: &[Id]) -> Id {
        self.simplified(op, std::array::from_fn(|index| operands.get(index).copied().unwrap_or(Id::ZERO)))
    }

    fn compare(&self, compare: Compare, x: Id, y: Id) -> Id {
        self.simplified_compare(compare, x, y)
    }

    fn logic(&self, logic: Logic, x: Id, y: Id) -> Id {
        self.simplified_logic(logic, x, y)
    }

    fn invert(&self, flag: Id) -> Id {
        self.simplified_invert(flag)
    }

    fn select(&self, flag: Id, then: Id, otherwise: Id) -> Id {
        self.simplified_select(flag, then, otherwise)
    }

    fn known(&self, word: Id) -> Known {
        self.nodes.borrow()[word.index()].known
    }

    fn is_sign_extended(&self, x: Halves<Id>) -> bool {
        let (least, greatest) = self.known(x.lo).signed;
        match self.as_op_by_const(Op::AShr, x.hi) {
            Some((signed, 31)) => signed == x.lo || self.as_op(Op::AShr, x.lo).is_some_and(|(from, _)| from == signed),
            _ => self.as_const(x.hi).is_some_and(|hi| hi == 0 && least >= 0 || hi == u32::MAX && greatest < 0),
        }
    }

    fn has_rotate(&self) -> bool {
        self.costs.rotate
    }
}
