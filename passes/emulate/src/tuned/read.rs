//! Reads the members of a scope into a graph, and finds which of their results the rest of the function needs.

use super::scope::{Member, Role, Scope};
use crate::operation::{Arithmetic, Operation};
use genx::llvm::{Cfg, Module, Opcode, Value, ValueMap, fetching_ahead};
use genx_graph::{Graph, Id, Output, Place, Storage};
use genx_recipes::{Halves, Known, Op, Words, basic};
use smallvec::SmallVec;

/// Longer sums are cut, since all of a sum's terms stay in registers until it ends.
const MOST_TERMS: usize = 6;

/// A value in the graph.
#[derive(Clone, Copy)]
pub enum Lowered {
    /// A 64-bit integer or pointer, or a double.
    Wide(Halves<Id>),
    /// Anything of up to 32 bits. The bits above its width mean nothing.
    Word(Id),
    Flag(Id),
    WithOverflow(Halves<Id>, Id),
}

/// What an input of the graph stands for.
#[derive(Clone, Copy)]
pub enum Origin<'m> {
    /// A value of up to 32 bits, extended.
    Value { value: Value<'m>, signed: bool },
    /// The low (0) or high (1) words of a 64-bit value.
    Half { whole: Value<'m>, index: u8 },
    /// One half of this phi.
    Phi(Value<'m>),
    /// One half of this choice of lanes.
    Move(Value<'m>),
}

/// A member that is still needed whole.
pub struct Export<'m> {
    pub instruction: Value<'m>,
    pub words: Lowered,
    /// Its first entry among the outputs.
    pub first_output: usize,
    pub step: u32,
    /// Its one user, if that is outside the loop and the join should wait for it.
    pub sink: Option<Value<'m>>,
}

#[derive(Default)]
pub struct Reading<'m> {
    /// For each step, the instruction that its code goes before.
    pub anchors: Vec<Value<'m>>,
    pub origins: Vec<Origin<'m>>,
    pub exports: Vec<Export<'m>>,
    pub outputs: Vec<Output>,
    /// Instructions that the graph reads past, which may end up unused.
    pub looked_through: Vec<Value<'m>>,
}

pub struct Reader<'a, 'm> {
    pub module: &'m Module,
    pub graph: &'a Graph<'a>,
    pub scope: &'a Scope<'m>,
    cfg: &'a Cfg<'m>,
    pub reading: Reading<'m>,
    /// For each member read so far.
    pub results: Vec<Lowered>,
    /// Values from outside the scope, by whether they are sign-extended.
    pub imports: [ValueMap<'m, Lowered>; 2],
    /// How many modifiers are being read, one inside another.
    pub modifiers: u32,
    /// The terms of each add whose only user is another add.
    partial_sums: ValueMap<'m, SmallVec<Halves<Id>, MOST_TERMS>>,
}

impl<'a, 'm> Reader<'a, 'm> {
    pub fn new(module: &'m Module, cfg: &'a Cfg<'m>, scope: &'a Scope<'m>, graph: &'a Graph<'a>) -> Self {
        let (reading, results, imports, partial_sums) = Default::default();
        Self { module, graph, scope, cfg, reading, results, imports, modifiers: 0, partial_sums }
    }

    pub fn read(mut self) -> Reading<'m> {
        let scope = self.scope;
        for (member, step) in fetching_ahead(scope.members.iter(), |member| member.instruction).zip(0..) {
            self.graph.move_to(Place { block: member.block, step });
            let after_phis =
                || self.cfg.order()[member.block as usize].first_non_phi().expect("a block has a terminator");
            let anchor = match (member.role, step.checked_sub(1).map(|previous| &scope.members[previous as usize])) {
                (Role::Phi, Some(previous)) if previous.block == member.block => {
                    self.reading.anchors[step as usize - 1]
                }
                (Role::Phi, _) => after_phis(),
                _ => member.instruction,
            };
            self.reading.anchors.push(anchor);
            let result = self.member(member);
            self.results.push(result);
        }
        for (member, step) in fetching_ahead(scope.members.iter(), |member| member.instruction).zip(0..) {
            if member.role == Role::Phi {
                self.link_phi(member.instruction, self.results[step as usize]);
            }
            self.export(member.instruction, step);
        }
        self.reading
    }

    fn member(&mut self, &Member { instruction, role, .. }: &Member<'m>) -> Lowered {
        match role {
            Role::Wide(operation) => self.idiom(instruction, operation).unwrap_or_else(|| match operation {
                Operation::Arithmetic(Arithmetic::Add) => Lowered::Wide(self.sum(instruction)),
                _ => self.wide_operation(instruction, operation),
            }),
            Role::Word(operation) => {
                self.idiom(instruction, operation).unwrap_or_else(|| self.word_operation(instruction, operation))
            }
            Role::Cast => Lowered::Wide(self.wide(instruction.operand(0), false)),
            Role::Phi => {
                let (known, lanes) = (self.known_halves(instruction), instruction.ty().lanes());
                Lowered::Wide(known.map(|known| self.input(Origin::Phi(instruction), Storage::Merged, lanes, known)))
            }
            Role::Move => Lowered::Wide(self.moved_lanes(instruction)),
            Role::Field => {
                match (self.scope.position(instruction.operand(0)).map(|at| self.results[at]), instruction.indices()) {
                    (Some(Lowered::WithOverflow(result, _)), [0]) => Lowered::Wide(result),
                    (Some(Lowered::WithOverflow(_, overflowed)), _) => Lowered::Flag(overflowed),
                    _ => unreachable!("no other member is a struct"),
                }
            }
        }
    }

    pub fn input(&mut self, origin: Origin<'m>, storage: Storage, lanes: u32, known: Known) -> Id {
        let (Origin::Value { value, .. }
        | Origin::Half { whole: value, .. }
        | Origin::Phi(value)
        | Origin::Move(value)) = origin;
        self.reading.origins.push(origin);
        // Arguments and constants count as older than any block.
        let block = value.block().and_then(|block| self.cfg.number(block)).map_or(u32::MAX, |number| number as u32);
        self.graph.input(storage, lanes, known, block)
    }

    /// A chain of adds is summed at its end, where its carries can be found together.
    fn sum(&mut self, add: Value<'m>) -> Halves<Id> {
        let mut terms = SmallVec::<_, MOST_TERMS>::new();
        for (operand, reserved) in [(add.operand(0), 1), (add.operand(1), 0)] {
            match self.partial_sums.remove(&operand) {
                Some(partial) if terms.len() + partial.len() + reserved <= MOST_TERMS => terms.extend(partial),
                _ => terms.push(self.wide(operand, false)),
            }
        }
        if add.only_user().is_some_and(|user| user.is(Opcode::Add) && user.block() == add.block())
            && !self.scope.reads_alias(add)
        {
            self.partial_sums.insert(add, terms.clone());
        }

        // Uniform terms add as scalars, and small ones without a carry.
        let graph = self.graph;
        let is_uniform = |term: &Halves<Id>| graph.lanes(term.lo) == 1 && graph.lanes(term.hi) == 1;
        terms.sort_by_key(|term| (!is_uniform(term), graph.known(term.lo).max()));
        let mut merged = SmallVec::<Halves<Id>, MOST_TERMS>::new();
        for term in terms {
            let is_free = |other: &&mut Halves<Id>| {
                is_uniform(other) && is_uniform(&term)
                    || graph.known(graph.apply(Op::Carry, &[other.lo, term.lo])).is_zero()
                    || graph.is_sign_extended(**other)
                        && graph.is_sign_extended(term)
                        && graph.is_sign_extended(basic::add(graph, **other, term))
            };
            match merged.iter_mut().find(is_free) {
                Some(other) => *other = basic::add(graph, *other, term),
                None => merged.push(term),
            }
        }
        // An accumulator is added last, so that the sum can take its register.
        let feeds = |term: &Halves<Id>| graph.is_phi(term.lo) && add.users().any(|user| user.is(Opcode::Phi));
        let accumulator =
            merged.iter().position(feeds).filter(|_| merged.len() > 1).map(|position| merged.remove(position));
        let rest = match graph.costs().top_bits_for_carries(merged.len() as u32, add.ty().lanes()) {
            Some(top_bits) => basic::sum(graph, &merged, top_bits),
            None => merged.into_iter().reduce(|sum, term| basic::add(graph, sum, term)).expect("an add has terms"),
        };
        accumulator.map_or(rest, |accumulator| basic::add(graph, accumulator, rest))
    }

    fn moved_lanes(&mut self, instruction: Value<'m>) -> Halves<Id> {
        let count = if instruction.is(Opcode::ShuffleVector) { 2 } else { 1 };
        let sources: SmallVec<_, 2> =
            instruction.operands().take(count).map(|source| self.wide(source, false)).collect();
        let sides: Halves<Vec<Id>> =
            Halves { lo: sources.iter().map(|it| it.lo).collect(), hi: sources.iter().map(|it| it.hi).collect() };
        let has_holes = instruction.shuffle_mask().any(|lane| lane.is_none());
        sides.map(|sources| {
            if sources.iter().all(|&source| source == sources[0] && self.graph.lanes(source) == 1) {
                return sources[0];
            }
            let known = sources.iter().map(|&source| self.graph.known(source)).reduce(Known::or).filter(|_| !has_holes);
            let moved = self.input(
                Origin::Move(instruction),
                Storage::Word,
                instruction.ty().lanes(),
                known.unwrap_or(Known::NOTHING),
            );
            self.graph.link(moved, sources);
            moved
        })
    }

    fn link_phi(&mut self, phi: Value<'m>, result: Lowered) {
        let Lowered::Wide(halves) = result else { unreachable!("only wide phis are members") };
        let mut sources = Halves { lo: Vec::new(), hi: Vec::new() };
        for (value, block) in phi.incoming() {
            let source = if self.cfg.is_reachable(block) { self.wide(value, false) } else { self.graph.constant(0) };
            sources.lo.push(source.lo);
            sources.hi.push(source.hi);
        }
        halves.zip(sources, |half, sources| self.graph.link(half, sources));
    }

    fn export(&mut self, instruction: Value<'m>, step: u32) {
        let is_pinned = instruction.is_described() || self.is_isolated(step as usize);
        let mut outsiders = instruction.users().filter(|&user| !self.scope.contains(user));
        let first = outsiders.next();
        if first.is_none() && !is_pinned {
            return;
        }
        let depth = |value: Value<'m>| self.cfg.loop_depth(value.block()?);
        let sink = first.filter(|&user| {
            !is_pinned
                && !user.is(Opcode::Phi)
                && user.block() != instruction.block()
                && outsiders.all(|other| other == user)
                && depth(user).is_some()
                && depth(user) < depth(instruction)
        });
        let (words, first_output) = (self.results[step as usize], self.reading.outputs.len());
        let half = if sink.is_some() { Storage::Word } else { Storage::Interleaved };
        let mut output = |id, storage| self.reading.outputs.push(Output { id, storage });
        match words {
            Lowered::Wide(halves) => drop(halves.map(|id| output(id, half))),
            Lowered::WithOverflow(halves, overflowed) => {
                halves.map(|id| output(id, half));
                output(overflowed, Storage::Flag);
            }
            Lowered::Flag(id) => output(id, Storage::Flag),
            Lowered::Word(id) => match instruction.ty().scalar().int_bits() {
                Some(bits @ (8 | 16)) => output(id, Storage::Narrow { bits: bits as u8, signed: false }),
                _ => output(id, Storage::Word),
            },
        }
        self.reading.exports.push(Export { instruction, words, first_output, step, sink });
    }

    /// Whether users must read the member's finished value and not its words. That holds of a half, which is
    /// rounded only as it is written, and of a member that reads a register alias, which must be copied in place.
    pub fn is_isolated(&self, position: usize) -> bool {
        let Member { instruction, role, .. } = self.scope.members[position];
        match self.results[position] {
            Lowered::WithOverflow(..) => false,
            Lowered::Word(_) if instruction.ty().scalar().float_bits() == Some(16) => true,
            _ => role != Role::Phi && self.scope.reads_alias(instruction),
        }
    }
}
