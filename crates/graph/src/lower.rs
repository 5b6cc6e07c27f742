//! Operations that the hardware lacks or does dearly, in terms of others. Lowering waits until the graph is whole,
//! so that it never hides an identity.

use crate::facts::FLAG;
use crate::graph::{Graph, Id, Kind, Storage};
use genx_recipes::{Compare, Op, Words};

impl Graph<'_> {
    pub(crate) fn lowered(&self, op: Op, operands: [Id; 3]) -> Id {
        let id = self.simplified(op, operands);
        let node = self.node(id);
        let [x, y, z] = node.operands;
        match node.kind {
            Kind::Op(Op::Carry) if z == Id::ZERO => self.carry(x, y, node.lanes),
            Kind::Op(Op::Borrow) => self.as_bit(self.compare(Compare::Ult, x, y)),
            Kind::Op(Op::Funnel) if x != y || !self.costs.rotate => self.funnel_by_shifts(x, y, z),
            Kind::Op(Op::MulHighUnsigned)
                if let Some(factor @ ..=128) = self.as_const(y)
                    && node.lanes > 1 =>
            {
                self.high_product_by_small(x, factor, node.lanes)
            }
            _ => id,
        }
    }

    fn as_bit(&self, flag: Id) -> Id {
        self.select(flag, self.word(1), Id::ZERO)
    }

    fn is_interleaved(&self, id: Id) -> bool {
        matches!(self.shape(id).0, Kind::Input(index) if self.inputs.borrow()[index as usize].storage == Storage::Interleaved)
    }

    fn carry(&self, x: Id, y: Id, lanes: u32) -> Id {
        let sum = self.add(x, y);
        let (large, small) = if self.known(x).max() >= self.known(y).max() { (x, y) } else { (y, x) };
        let upper = |word| self.lshr(word, self.word(16));
        // Unless the addend's upper half can be all ones, the sum's upper half wraps exactly when the sum does.
        let upper_decides = self.known(small).max() < 0xffff_0000
            && self.costs.halves_are_cheaper(lanes)
            && self.lanes(large) > 1
            && !self.is_interleaved(large);
        // `addc` only pays when `add3` can take its carry together with two high words.
        if self.costs.add3 && !self.known(small).is_non_negative() && self.as_op(Op::Add, sum) == Some((x, y)) {
            return self.intern(Kind::Op(Op::Carry), [x, y, sum], FLAG);
        }
        self.as_bit(if upper_decides {
            self.compare(Compare::Ult, upper(sum), upper(large))
        } else if let Some((varying, uniform)) = [(x, y), (y, x)].into_iter().find(|&(_, id)| self.lanes(id) < lanes) {
            self.compare(Compare::Ugt, varying, self.not(uniform))
        } else {
            self.compare(Compare::Ult, sum, if self.as_const(y).is_some() { y } else { x })
        })
    }

    fn funnel_by_shifts(&self, high: Id, low: Id, unmasked: Id) -> Id {
        let count = self.and(unmasked, self.word(31));
        if self.costs.rotate {
            return self.xor(self.funnel(low, low, unmasked), self.xor(self.shl(low, count), self.shl(high, count)));
        }
        self.or(self.shl(high, count), self.lshr(self.lshr(low, self.word(1)), self.xor(count, self.word(31))))
    }

    /// The product's top bits exceed `factor` times those of `x` by less than `factor`, and fall short by one unit
    /// beyond them for each unit of the high word.
    fn high_product_by_small(&self, x: Id, factor: u32, lanes: u32) -> Id {
        let top_bits = if self.costs.halves_are_cheaper(lanes) { 8 } else { 16 };
        let top = |word| self.lshr(word, self.word(32 - top_bits));
        let factor = self.word(factor);
        let shortfall = self.sub(top(self.mul(x, factor)), self.mul(top(x), factor));
        self.sub(Id::ZERO, self.ashr(shortfall, self.word(top_bits)))
    }
}
