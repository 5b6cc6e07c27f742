//! Comparisons, and what reads their flags.

use super::Selector;
use crate::graph::{Id, Kind};
use crate::{Action, Operand};
use genx_recipes::Compare;
use smallvec::SmallVec;

impl Selector<'_> {
    pub(super) fn compare(&mut self, action: fn(Compare) -> Action, compare: Compare, x: Id, y: Id) -> Operand {
        let narrow_pays = [x, y].into_iter().all(|id| self.graph.half_sign(id).is_some());
        let operands = [x, y].map(|id| match self.get(id) {
            word if !word.is_narrow()
                && !word.negated
                && !self.graph.is_interleaved(id)
                && narrow_pays
                && self.halves_are_cheaper()
                && let Some(signed) = self.graph.half_sign(id) =>
            {
                self.piece(word, 16, 0, signed)
            }
            operand => operand,
        });
        match [false, true].into_iter().find(|&signed| operands.iter().all(|operand| operand.fits_half(signed))) {
            Some(signed) => self.emit(action(if signed { compare } else { compare.unsigned() }), 16, &operands),
            None => self.emit(action(compare), 32, &operands),
        }
    }

    pub(super) fn on_flags(&mut self, action: Action, flags: &[Id]) -> Operand {
        let flags: SmallVec<_, 2> = flags.iter().map(|&flag| self.get(flag)).collect();
        self.emit(action, 1, &flags)
    }

    /// A choice between a constant and zero, by a comparison that nothing else reads, is a multiple of the mask that
    /// the comparison can write. Gives the comparison's node, whether to invert it, and the constant.
    pub(super) fn as_scaled_mask(&self, id: Id) -> Option<(Id, bool, u32)> {
        let [flag, then, otherwise] = self.graph[id].operands;
        let is_own = self.graph[id].kind == Kind::Select
            && self.is_foldable(flag)
            && matches!(self.graph[flag].kind, Kind::Compare(_));
        match (self.graph.as_const(then).filter(|_| is_own)?, self.graph.as_const(otherwise)?) {
            (constant, 0) => Some((flag, false, constant)),
            (0, constant) => Some((flag, true, constant)),
            _ => None,
        }
    }

    pub(super) fn mask(&mut self, flag: Id, inverted: bool) -> Operand {
        let (Kind::Compare(compare), [x, y, _]) = (self.graph[flag].kind, self.graph[flag].operands) else {
            unreachable!("only a comparison writes a mask")
        };
        let compare = if inverted { compare.inverted() } else { compare };
        let mask = self.at(flag, |selector| selector.compare(Action::Mask, compare, x, y));
        if mask.piece.bits == 16 { self.piece(mask, 16, 0, true) } else { mask }
    }

    pub(super) fn choice(&mut self, id: Id) -> Operand {
        let [flag, then, otherwise] = self.graph[id].operands;
        if let Some((flag, inverted, u32::MAX)) = self.as_scaled_mask(id) {
            return self.mask(flag, inverted);
        }
        match self.graph.half_sign(id) {
            Some(signed) if self.may_be_narrow() && self.has_cheap_halves(id) => {
                let operands = [self.get(flag), self.only_half_of(then, 0), self.only_half_of(otherwise, 0)];
                let chosen = self.emit(Action::Select, 16, &operands);
                self.piece(chosen, 16, 0, signed)
            }
            _ => self.plain(Action::Select, &[flag, then, otherwise]),
        }
    }
}
