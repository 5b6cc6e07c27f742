//! Bytes and 16-bit halves of words. A region reads or writes one for free, which makes many shifts and masks vanish.

use super::{Selector, Want};
use crate::graph::{Id, Kind};
use crate::{Action, Operand, Piece};
use genx_recipes::Op;

impl Selector<'_> {
    /// The `index`th run of `bits` bits of `operand`.
    pub(super) fn piece(&mut self, operand: Operand, bits: u8, index: u8, signed: bool) -> Operand {
        let (start, outer) = (bits * index, operand.piece);
        if let Some(constant) = operand.as_const() {
            let raised = constant << (32 - start - bits);
            return Operand::constant(if signed {
                (raised as i32 >> (32 - bits)) as u32
            } else {
                raised >> (32 - bits)
            });
        }
        if !operand.negated && start + bits <= outer.bits {
            return Operand {
                piece: Piece { bits, index: outer.index * (outer.bits / bits) + index, signed },
                ..operand
            };
        }
        if !operand.negated && !outer.signed {
            return if index == 0 { operand } else { Operand::ZERO };
        }
        let word = self.emit(Action::Copy, 32, &[operand]);
        self.piece(word, bits, index, signed)
    }

    pub(super) fn half(&mut self, operand: Operand, index: u8) -> Operand {
        self.piece(operand, 16, index, false)
    }

    /// An operand for a 16-bit instruction that reads only its low bits.
    pub(super) fn low_bits(&mut self, operand: Operand) -> Operand {
        match operand.negated {
            true => self.low_bits(operand.negate()).negate(),
            false if operand.piece.bits <= 16 => operand,
            false => self.piece(operand, 16, 0, operand.as_const().is_some()),
        }
    }

    /// A half of `id`. If all users read halves, it is taken from before they were packed.
    pub(super) fn half_of(&mut self, id: Id, index: u8) -> Operand {
        let operand = self.get(id);
        let usage = self.usage(id);
        match self.packed_halves(operand) {
            Some(halves) if usage.is_foldable || usage.want == Want::Halves => halves[usize::from(index)],
            _ => self.half(operand, index),
        }
    }

    pub(super) fn packed_halves(&self, operand: Operand) -> Option<[Operand; 2]> {
        let pack = self.producer(operand).filter(|producer| producer.action == Action::Pack)?;
        (operand.piece == Piece::WHOLE && !operand.negated).then(|| [pack.operands[0], pack.operands[1]])
    }

    /// A half of `id` for a user that reads nothing else of it, so that the other half need not be computed.
    pub(super) fn only_half_of(&mut self, id: Id, index: u8) -> Operand {
        if self.is_foldable(id) && self.halves_are_cheaper() && self.has_cheap_halves(id) {
            let [x, y, _] = self.graph[id].operands;
            match self.graph[id].kind {
                Kind::Op(op) if self.graph.is_logic(id) && !self.is_bit_function(id) => {
                    return self.at(id, |selector| {
                        let halves = [x, y].map(|operand| selector.only_half_of(operand, index));
                        selector.logic_on_halves(op, halves)
                    });
                }
                _ if index == 0 && self.graph.is_sum(id) => {
                    return self.at(id, |selector| selector.low_half_of_sum(id));
                }
                _ => {}
            }
        }
        self.half_of(id, index)
    }

    /// Halves of an interleaved word lie so far apart that reading them costs as much as reading the word.
    pub(super) fn has_cheap_halves(&self, id: Id) -> bool {
        self.graph[id].lanes > 1 && !self.graph[id].operands.iter().any(|&operand| self.graph.is_interleaved(operand))
    }

    pub(super) fn pack(&mut self, [low, high]: [Operand; 2]) -> Operand {
        let [low, high] = [low, high].map(|half| self.half(half, 0));
        match (low.as_const(), high.as_const()) {
            (_, Some(0)) => low,
            (Some(low), Some(high)) => Operand::constant(high << 16 | low),
            _ => self.emit(Action::Pack, 32, &[low, high]),
        }
    }

    /// Whether `operand` is a whole word of the current width that the graph itself computed.
    pub(super) fn is_own_word(&self, operand: Operand) -> bool {
        let is_own = |producer: &crate::Instruction| {
            !matches!(producer.action, Action::Input(_)) && producer.lanes == self.graph[self.current].lanes
        };
        operand.piece == Piece::WHOLE && !operand.negated && self.producer(operand).is_some_and(is_own)
    }

    pub(super) fn shift_right(&mut self, op: Op, x: Id, count: Id) -> Operand {
        let signed = op == Op::AShr;
        let Some(by) = self.graph.as_const(count).filter(|_| self.graph[x].lanes > 1) else {
            return self.plain(Action::Op(op), &[x, count]);
        };
        let is_free = self.usage(self.current).want < Want::Register;
        if let Some((word, 16 | 24)) = self.graph.as_op_by_const(Op::Shl, x).filter(|&(_, up)| up == by) {
            let low = self.get(word);
            return self.piece(low, 32 - by as u8, 0, signed);
        }
        let narrow_shift_pays = self.may_be_narrow() && !self.graph.is_interleaved(x);
        let (index, rest) = match self.graph.half_sign(x) {
            Some(sign) if sign == signed => (0, by.min(15)),
            _ if by >= 16 => (1, by - 16),
            _ => return self.plain(Action::Op(op), &[x, count]),
        };
        if !(narrow_shift_pays || is_free && rest % 8 == 0) {
            return self.plain(Action::Op(op), &[x, count]);
        }
        let half = self.only_half_of(x, index);
        self.half_shifted_right(half, rest, signed)
    }

    pub(super) fn half_shifted_right(&mut self, half: Operand, count: u32, signed: bool) -> Operand {
        let half = self.piece(half, 16, 0, signed);
        match count {
            0 => half,
            8 => self.piece(half, 8, 1, signed),
            _ => {
                let op = if signed { Op::AShr } else { Op::LShr };
                let shifted = self.emit(Action::Op(op), 16, &[half, Operand::constant(count)]);
                self.piece(shifted, 16, 0, signed)
            }
        }
    }
}
