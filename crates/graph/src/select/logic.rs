//! `and`, `or` and `xor`: as regions, on halves, or fused into `bfn`.

use super::{Nodes, Selector, Want};
use crate::graph::{Id, Kind};
use crate::{Action, Operand};
use genx_recipes::Op;
use smallvec::SmallVec;

/// The truth tables of `bfn`'s three operands.
const COLUMNS: [u32; 3] = [0xaa, 0xcc, 0xf0];

/// A tree of logic nodes, and the words that go into it.
struct Cut {
    inner: SmallVec<Id, 8>,
    leaves: SmallVec<Id, 4>,
}

impl Nodes {
    pub(super) fn is_logic(&self, id: Id) -> bool {
        matches!(self[id].kind, Kind::Op(Op::And | Op::Or | Op::Xor)) && !self.is_sum(id)
    }

    fn truth_table(&self, id: Id, cut: &Cut) -> u32 {
        match (self[id].kind, cut.leaves.iter().position(|&leaf| leaf == id)) {
            (_, Some(position)) => COLUMNS[position],
            (Kind::Op(op), _) => {
                let [x, y, _] = self[id].operands;
                op.evaluate(&[self.truth_table(x, cut), self.truth_table(y, cut)]).expect("logic gives no poison")
            }
            _ => u32::MAX,
        }
    }
}

impl Selector<'_> {
    pub(super) fn logic(&mut self, id: Id) -> Operand {
        let (Kind::Op(op), [x, y, _]) = (self.graph[id].kind, self.graph[id].operands) else {
            unreachable!("logic is an operation")
        };
        if let Some(region) = self.mask_as_region(id) {
            return region;
        }
        if self.may_be_narrow()
            && self.has_cheap_halves(id)
            && let Some(signed) = self.graph.half_sign(id)
        {
            let halves = self.field_of_half(id).unwrap_or_else(|| [x, y].map(|operand| self.only_half_of(operand, 0)));
            let result = self.logic_on_halves(op, halves);
            return self.piece(result, 16, 0, signed);
        }
        if self.is_bit_function(id) {
            let cut = self.cut(id);
            let table = self.graph.truth_table(id, &cut) as u8;
            let leaves = [0, 1, 2].map(|position| cut.leaves[position.min(cut.leaves.len() - 1)]);
            return self.plain(Action::BitFunction(table), &leaves);
        }
        self.half_by_half(id, op).unwrap_or_else(|| self.plain(Action::Op(op), &[x, y]))
    }

    fn mask_as_region(&mut self, id: Id) -> Option<Operand> {
        let (x, mask) = self.graph.as_op_by_const(Op::And, id)?;
        if self.graph[id].lanes == 1 || self.usage(id).want >= Want::Register {
            return None;
        }
        let (word, bits, index) = match (mask, self.graph.as_op_by_const(Op::LShr, x)) {
            (0xff, Some((word, 8))) => (word, 8, 1),
            (0xff, _) => (x, 8, 0),
            (0xffff, _) => (x, 16, 0),
            _ => return None,
        };
        let half = if word == x { self.only_half_of(word, 0) } else { self.get(word) };
        Some(self.piece(half, bits, index, false))
    }

    /// The operands of `x >> count & mask` as halves, if the field lies within the low half.
    fn field_of_half(&mut self, id: Id) -> Option<[Operand; 2]> {
        let (shifted, mask) = self.graph.as_op_by_const(Op::And, id)?;
        let (x, count) = self.graph.as_op_by_const(Op::LShr, shifted)?;
        (self.is_foldable(shifted) && self.has_cheap_halves(shifted) && u64::from(mask) << count <= 0xffff).then(|| {
            let half = self.only_half_of(x, 0);
            [self.half_shifted_right(half, count, false), Operand::constant(mask)]
        })
    }

    pub(super) fn logic_on_halves(&mut self, op: Op, halves: [Operand; 2]) -> Operand {
        let neutral = if op == Op::And { 0xffff } else { 0 };
        for [kept, other] in [halves, [halves[1], halves[0]]] {
            match other.as_const().map(|bits| bits & 0xffff) {
                Some(bits) if bits == neutral => return kept,
                Some(bits) if bits == neutral ^ 0xffff && op != Op::Xor => return Operand::constant(bits),
                _ => {}
            }
        }
        self.emit(Action::Op(op), 16, &halves)
    }

    /// Two 16-bit instructions cost what one on words does, so halves win wherever they spare a move or an instruction.
    fn half_by_half(&mut self, id: Id, op: Op) -> Option<Operand> {
        let [x, y, _] = self.graph[id].operands;
        let (usage, cheap) = (self.usage(id), self.halves_are_cheaper() && self.has_cheap_halves(id));
        if self.graph[id].lanes == 1 || usage.want == Want::Interleaved {
            return None;
        }
        for (base, other) in [(x, y), (y, x)].into_iter().filter(|_| cheap) {
            let dies_here = self.usage(base).last_user == Some(id);
            if let Some(index) = self.only_changed_half(op, other).filter(|_| dies_here)
                && self.graph.half_sign(base).is_none()
                && let word = self.get(base)
                && self.is_own_word(word)
                && self.packed_halves(word).is_none()
            {
                let halves = [self.half(word, index), self.shifted_half_of(other, index)];
                let changed = self.logic_on_halves(op, halves);
                return Some(self.emit(Action::Insert(index), 32, &[word, changed]));
            }
        }
        let feeds_moves = usage.want == Want::Halves
            && usage.last_user.is_some_and(|user| self.graph.as_const(self.graph[user].operands[1]) == Some(16));
        let spares_moves = [x, y].into_iter().any(|operand| {
            let word = self.get(operand);
            let is_moved = |half: Operand| self.producer(half).is_some_and(|producer| producer.bits == 32);
            self.usage(operand).is_foldable
                && self.packed_halves(word).is_some_and(|halves| cheap || halves.into_iter().all(is_moved))
        });
        (feeds_moves || spares_moves).then(|| {
            let halves = [0, 1].map(|index| {
                let halves = [x, y].map(|operand| self.half_of(operand, index));
                self.logic_on_halves(op, halves)
            });
            self.pack(halves)
        })
    }

    /// The half that `op` with `operand` can change, if it leaves the other alone.
    fn only_changed_half(&self, op: Op, operand: Id) -> Option<u8> {
        let known = self.graph[operand].known;
        match !if op == Op::And { known.ones } else { known.zeros } {
            ..=0xffff => Some(0),
            changed => (changed & 0xffff == 0).then_some(1),
        }
    }

    fn shifted_half_of(&mut self, id: Id, index: u8) -> Operand {
        match self.graph.as_op_by_const(Op::Shl, id) {
            Some((x, count @ 16..)) if index == 1 && self.is_foldable(id) => {
                let low = self.only_half_of(x, 0);
                if count == 16 {
                    low
                } else {
                    self.emit(Action::Op(Op::Shl), 16, &[low, Operand::constant(count - 16)])
                }
            }
            _ => self.only_half_of(id, index),
        }
    }

    /// Whether one `bfn` would replace several instructions. An inversion is free without it.
    pub(super) fn is_bit_function(&self, id: Id) -> bool {
        let costs_a_slot =
            |&&inner: &&Id| self.graph.as_op_by_const(Op::Xor, inner).is_none_or(|(_, bits)| bits != u32::MAX);
        self.graph.costs.bfn && self.graph[id].lanes > 1 && self.cut(id).inner.iter().filter(costs_a_slot).count() > 1
    }

    /// The largest tree under `root` that has at most three leaves, of those met while growing it.
    fn cut(&self, root: Id) -> Cut {
        let grown = |cut: &Cut, position: usize| {
            let (mut inner, mut leaves) = (cut.inner.clone(), cut.leaves.clone());
            let id = leaves.remove(position);
            inner.push(id);
            for &operand in &self.graph[id].operands[..2] {
                if !leaves.contains(&operand) && self.graph.as_const(operand) != Some(u32::MAX) {
                    leaves.push(operand);
                }
            }
            Cut { inner, leaves }
        };
        let can_grow = |id: Id| {
            self.is_foldable(id)
                && self.graph.is_logic(id)
                && self.graph[id].lanes > 1
                && !(self.halves_are_cheaper() && self.graph.half_sign(id).is_some())
        };
        let mut best = grown(&Cut { inner: [].into(), leaves: [root].into() }, 0);
        let mut wider = None;
        while best.inner.len() < 8 {
            let from = wider.as_ref().unwrap_or(&best);
            let candidates = (0..from.leaves.len()).filter(|&position| can_grow(from.leaves[position]));
            match candidates.map(|position| grown(from, position)).min_by_key(|cut| cut.leaves.len()) {
                Some(cut) if cut.leaves.len() <= 3 => (best, wider) = (cut, None),
                // A fourth leaf may yet dissolve into the other three.
                Some(cut) if cut.leaves.len() == 4 && cut.inner.len() < 8 => wider = Some(cut),
                _ => break,
            }
        }
        best
    }
}
