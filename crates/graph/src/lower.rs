//! Operations that the hardware lacks or does dearly, in terms of others. Lowering waits until the graph is whole,
//! so that it never hides an identity.

use crate::graph::{Graph, Id, Kind, Storage};
use genx_recipes::{Compare, Logic, Op, Words};

impl Graph<'_> {
    pub(crate) fn lowered(&self, op: Op, [x, y, z]: [Id; 3]) -> Option<Id> {
        Some(match op {
            Op::Carry => self.as_bit(self.carries(x, y)),
            Op::Borrow => self.as_bit(self.compare(Compare::Ult, x, y)),
            Op::Funnel if x != y || !self.costs.rotate => self.funnel_by_shifts(x, y, z),
            Op::MulHighUnsigned if self.lanes(x) > 1 => {
                self.high_product_by_small(x, self.as_const(y).filter(|&factor| factor <= 0x8000)?)
            }
            _ => return None,
        })
    }

    /// The driver chains two whole comparisons through one flag. Any other logic on flags takes it three
    /// instructions, where comparisons that write masks need only one.
    pub(crate) fn lowered_logic(&self, logic: Logic, x: Id, y: Id) -> Id {
        let is_split = |flag| {
            let reads_interleaved =
                self.shape(flag).1.into_iter().any(|id| self.storage(id) == Some(Storage::Interleaved));
            reads_interleaved && self.costs.halves_are_cheaper(self.lanes(flag))
        };
        let is_compare = |flag| matches!(self.shape(flag).0, Kind::Compare(_)) && self.lanes(flag) > 1;
        let flags = [x, y];
        let chains =
            logic != Logic::Xor && !flags.into_iter().any(|flag| is_split(flag) || self.as_mask(flag).is_some());
        if chains || !flags.into_iter().all(is_compare) {
            return self.logic(logic, x, y);
        }
        let masks =
            flags.map(|flag| self.as_mask(flag).unwrap_or_else(|| self.select(flag, self.word(u32::MAX), Id::ZERO)));
        self.compare(Compare::Ne, self.apply(logic.on_words(), &masks), Id::ZERO)
    }

    /// The mask that `flag` tests.
    fn as_mask(&self, flag: Id) -> Option<Id> {
        match self.shape(flag) {
            (Kind::Compare(Compare::Ne), [word, Id::ZERO, _]) if self.known(word).signed == (-1, 0) => Some(word),
            _ => None,
        }
    }

    fn as_bit(&self, flag: Id) -> Id {
        self.select(flag, self.word(1), Id::ZERO)
    }

    pub(crate) fn storage(&self, id: Id) -> Option<Storage> {
        let Kind::Input(index) = self.shape(id).0 else { return None };
        Some(self.inputs.borrow()[index as usize].storage)
    }

    /// A comparison writes its answer as a mask in one instruction. `addc` needs a move to fetch its carry, so it is
    /// never cheaper.
    fn carries(&self, x: Id, y: Id) -> Id {
        let (sum, lanes) = (self.add(x, y), self.lanes(x).max(self.lanes(y)));
        let (large, small) = if self.known(x).max() >= self.known(y).max() { (x, y) } else { (y, x) };
        // Reading a phi after its next value exists would cost a copy on the back edge.
        let is_phi = |id| self.is_phi(id);
        // Unless the addend's upper half can be all ones, the sum's upper half wraps exactly when the sum does.
        // That gives a mask of bytes, which `add3` cannot take, so it is kept for addends without a high word.
        let upper_decides = self.known(small).max() < if self.costs.add3 { 1 << 31 } else { 0xffff_0000 }
            && self.costs.halves_are_cheaper(lanes)
            && self.lanes(large) > 1
            && !is_phi(large)
            && self.storage(large) != Some(Storage::Interleaved);
        // The driver computes a joined sum twice if anything else reads it.
        let is_joined = self.joined.borrow().contains(&sum);
        let has_free_inverse =
            |id| self.lanes(id) < lanes || self.as_const(id).is_some() || self.is_from_earlier_block(id) && !is_phi(id);
        match [(x, y), (y, x)].into_iter().find(|&(_, id)| has_free_inverse(id)) {
            Some((varying, fixed)) if is_joined || !upper_decides && !is_phi(varying) && self.lanes(fixed) == 1 => {
                // A 16-bit number is compared more cheaply with a 16-bit threshold.
                let is_narrow = self.known(varying).max() <= 0xffff
                    && self.lanes(fixed) == 1
                    && self.costs.halves_are_cheaper(lanes);
                let threshold =
                    self.apply(Op::UMin, &[self.not(fixed), self.word(if is_narrow { 0xffff } else { u32::MAX })]);
                self.compare(Compare::Ugt, varying, threshold)
            }
            _ if upper_decides => {
                self.compare(Compare::Ult, self.lshr(sum, self.word(16)), self.lshr(large, self.word(16)))
            }
            _ => self.compare(Compare::Ult, sum, if is_phi(x) { y } else { x }),
        }
    }

    fn funnel_by_shifts(&self, high: Id, low: Id, unmasked: Id) -> Id {
        let count = self.and(unmasked, self.word(31));
        if self.costs.rotate {
            return self.xor(self.funnel(low, low, unmasked), self.xor(self.shl(low, count), self.shl(high, count)));
        }
        self.or(self.shl(high, count), self.lshr(self.lshr(low, self.word(1)), self.xor(count, self.word(31))))
    }

    /// The product's upper half exceeds `factor` times that of `x` by less than `factor`, and falls short by 2^16 for
    /// each unit of the high word. So one `mad` finds that word.
    fn high_product_by_small(&self, x: Id, factor: u32) -> Id {
        let (upper, factor) = (|word| self.lshr(word, self.word(16)), self.word(factor));
        let shortfall = self.sub(upper(self.mul(x, factor)), self.mul(upper(x), factor));
        self.sub(Id::ZERO, self.ashr(shortfall, self.word(16)))
    }
}
