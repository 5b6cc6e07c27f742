//! How an address changes from one trip of a loop to the next.

use crate::Editor;
use crate::linear::{Atom, Extend, Linear};
use genx::llvm::{Block, Builder, Cfg, Opcode, Value};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// How many products and extensions may nest in an index.
const DEEPEST: u32 = 3;

/// A loop with one way in and one way back.
#[derive(Clone, Copy)]
pub struct Loop<'m> {
    pub header: Block<'m>,
    pub entry: Block<'m>,
    pub latch: Block<'m>,
}

/// By header.
pub type Loops<'m> = IndexMap<Block<'m>, Loop<'m>, FxBuildHasher>;

impl<'m> Loop<'m> {
    pub fn all(cfg: &Cfg<'m>) -> Loops<'m> {
        let headers = cfg.order().iter().copied().filter(|&block| cfg.loop_of(block) == Some(block));
        headers.filter_map(|header| Some((header, Self::at(cfg, header)?))).collect()
    }

    fn at(cfg: &Cfg<'m>, header: Block<'m>) -> Option<Self> {
        let [x, y] = header.predecessors().collect::<Vec<_>>()[..] else { return None };
        let (entry, latch) = if cfg.loop_of(x) == Some(header) { (y, x) } else { (x, y) };
        let branches = [entry, latch].iter().all(|block| block.terminator().is_some_and(|end| end.is(Opcode::Br)));
        (branches && cfg.loop_of(latch) == Some(header)).then_some(Self { header, entry, latch })
    }

    /// The innermost loop around an instruction, with its index in `loops`.
    pub fn around(cfg: &Cfg<'m>, loops: &Loops<'m>, instruction: Value<'m>) -> Option<(usize, Self)> {
        loops.get_full(&cfg.loop_of(instruction.block()?)?).map(|(index, _, &cycle)| (index, cycle))
    }

    /// Whether an instruction of the loop runs on every trip that goes round.
    pub fn always_runs(self, cfg: &Cfg<'m>, instruction: Value<'m>) -> bool {
        instruction.block().is_some_and(|block| cfg.dominates(block, self.latch))
    }

    pub fn entry_branch(self) -> Value<'m> {
        self.entry.terminator().expect("checked when the loop was found")
    }

    pub fn latch_branch(self) -> Value<'m> {
        self.latch.terminator().expect("checked when the loop was found")
    }

    /// A phi in the header that starts as `first`, and still lacks its next value.
    pub fn new_phi(self, builder: &Builder<'m>, first: Value<'m>) -> Value<'m> {
        let phi = builder.before(self.header.first().expect("a block is never empty")).phi(first.ty());
        builder.module().add_incoming(phi, first, self.entry);
        phi
    }

    /// The first and the next value of a phi in the header.
    pub fn phi_inputs(self, phi: Value<'m>) -> Option<(Value<'m>, Value<'m>)> {
        let from = |block| phi.incoming().find(|&(_, from)| from == block).map(|(value, _)| value);
        (phi.block() == Some(self.header)).then(|| from(self.entry).zip(from(self.latch)))?
    }
}

/// A 32-bit index that may wrap. Each time it does, the address falls short of its step by `scale << 32`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Wrap<'m> {
    pub start: Linear<'m>,
    pub step: Linear<'m>,
    pub scale: u64,
}

/// `start + trip * step`, less what wrapping takes. No part of it varies in the loop.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Recurrence<'m> {
    pub start: Linear<'m>,
    pub step: Linear<'m>,
    pub wrap: Option<Wrap<'m>>,
}

/// Finds recurrences. It may emit parts of them before the loop; those that go unused are erased.
pub struct Solver<'a, 'm> {
    pub editor: &'a Editor<'a, 'm>,
    pub cycle: Loop<'m>,
}

impl<'m> Solver<'_, 'm> {
    pub fn solve(&self, address: Value<'m>) -> Option<Recurrence<'m>> {
        let sum = self.linear(address, Extend::None);
        let mut total = Recurrence::default();
        total.start.constant = sum.constant;
        for &(atom, scale) in &sum.terms {
            let mut part = self.exact_atom(atom, DEEPEST).or_else(|| self.wrapping(atom, scale))?;
            if part.wrap.is_some() && std::mem::replace(&mut total.wrap, part.wrap.take()).is_some() {
                return None;
            }
            total.add(&part, scale);
        }
        Some(total)
    }

    fn varies(&self, value: Value<'m>) -> bool {
        self.editor.cfg.varies_in(self.cycle.header, value)
    }

    /// What is invariant stays whole, but for constant offsets, which let streams share a base.
    fn linear(&self, value: Value<'m>, extend: Extend) -> Linear<'m> {
        let is_offset =
            |value: Value<'m>| value.ty().address_space().is_some() && value.operands().skip(1).all(Value::is_constant);
        Linear::of(self.editor.module, value, extend, |value| !self.varies(value) && !is_offset(value))
    }

    /// The recurrence of `extend(value)`, if nothing in it wraps.
    fn exact(&self, value: Value<'m>, extend: Extend, depth: u32) -> Option<Recurrence<'m>> {
        let sum = self.linear(value, extend);
        let mut total = Recurrence::default();
        total.start.constant = sum.constant;
        for &(atom, scale) in &sum.terms {
            total.add(&self.exact_atom(atom, depth)?, scale);
        }
        Some(total)
    }

    fn exact_atom(&self, atom: Atom<'m>, depth: u32) -> Option<Recurrence<'m>> {
        let Atom { value, bias, extend } = atom;
        if !self.varies(value) {
            let mut constant = Recurrence::default();
            constant.start.add_atom(atom, 1);
            return Some(constant);
        }
        match value.opcode()? {
            _ if bias != 0 => self.counted_successor(atom),
            Opcode::Phi => self.induction(value, extend),
            Opcode::Mul if depth > 0 && extend.distributes_over(value) => {
                let [x, y] = [0, 1].map(|side| value.operand(side));
                let (varying, factor) = if self.varies(y) { (y, x) } else { (x, y) };
                let inner = (!self.varies(factor)).then(|| self.exact(varying, extend, depth - 1))??;
                let factor = self.linear(factor, extend);
                let [start, step] = [inner.start, inner.step].map(|part| self.product(&part, &factor, value, extend));
                Some(Recurrence { start, step, wrap: None })
            }
            _ => None,
        }
    }

    fn induction(&self, phi: Value<'m>, extend: Extend) -> Option<Recurrence<'m>> {
        let (first, next) = self.cycle.phi_inputs(phi)?;
        let mut step = self.linear(next, extend);
        step.add_atom(Atom::new(phi, extend), u64::MAX);
        if step.terms.iter().any(|(atom, _)| self.varies(atom.value)) {
            step = self.is_kept_from_wrapping(phi, extend).then(|| Linear { constant: 1, ..Linear::default() })?;
        }
        Some(Recurrence { start: self.linear(first, extend), step, wrap: None })
    }

    /// The recurrence of `extend(counter + 1)`, for a counter that the exit test keeps from wrapping.
    fn counted_successor(&self, atom: Atom<'m>) -> Option<Recurrence<'m>> {
        let applies = atom.bias == 1 && self.is_kept_from_wrapping(atom.value, atom.extend);
        let mut successor = applies.then(|| self.induction(atom.value, atom.extend))??;
        successor.start.add_number(1, 1);
        Some(successor)
    }

    fn is_kept_from_wrapping(&self, phi: Value<'m>, extend: Extend) -> bool {
        crate::counter::Counter::of(self.editor, self.cycle).is_some_and(|counter| counter.fits(phi, extend))
    }

    fn product(&self, x: &Linear<'m>, y: &Linear<'m>, like: Value<'m>, extend: Extend) -> Linear<'m> {
        let mut product = Linear::default();
        match x.as_constant() {
            Some(number) => product.add(y, number),
            None => {
                let ty = if extend == Extend::None { like.ty() } else { like.ty().with_int(64) };
                let builder = self.editor.builder;
                builder.before(self.cycle.entry_branch());
                let value = builder.binary(Opcode::Mul, x.emit(builder, ty), y.emit(builder, ty));
                self.editor.bypass(value);
                product.add_atom(Atom::new(value, Extend::None), 1);
            }
        }
        product
    }

    /// The recurrence of an extended 32-bit index that is linear only modulo 2^32.
    fn wrapping(&self, atom: Atom<'m>, scale: u64) -> Option<Recurrence<'m>> {
        let word = Some(atom.value.ty()).filter(|ty| ty.int_bits() == Some(32))?;
        let Recurrence { mut start, step, .. } = self.exact(atom.value, Extend::None, DEEPEST)?;
        // sext(x) is zext(x + 2^31) - 2^31.
        let sign = if atom.extend == Extend::Sign { 1 << 31 } else { 0 };
        start.add_number(atom.bias.wrapping_add(sign), 1);
        let builder = self.editor.builder;
        builder.before(self.cycle.entry_branch());
        let [start, step] = [start, step].map(|part| {
            let value = part.emit(builder, word);
            self.editor.bypass(value);
            Linear::of(self.editor.module, value, Extend::Zero, |_| true)
        });
        let mut extended = start.clone();
        extended.add_number(sign, u64::MAX);
        Some(Recurrence { start: extended, step: step.clone(), wrap: Some(Wrap { start, step, scale }) })
    }
}

impl Recurrence<'_> {
    pub fn moves(&self) -> bool {
        self.step.as_constant() != Some(0)
    }

    fn add(&mut self, other: &Self, scale: u64) {
        self.start.add(&other.start, scale);
        self.step.add(&other.step, scale);
    }
}
