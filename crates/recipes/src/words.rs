use crate::{Compare, Known, Logic, Op};

/// A 64-bit value as two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Halves<W> {
    pub lo: W,
    pub hi: W,
}

impl<W> Halves<W> {
    pub fn map<T>(self, mut convert: impl FnMut(W) -> T) -> Halves<T> {
        Halves { lo: convert(self.lo), hi: convert(self.hi) }
    }

    pub fn zip<V, T>(self, other: Halves<V>, mut combine: impl FnMut(W, V) -> T) -> Halves<T> {
        Halves { lo: combine(self.lo, other.lo), hi: combine(self.hi, other.hi) }
    }
}

impl From<u64> for Halves<u32> {
    fn from(bits: u64) -> Self {
        Self { lo: bits as u32, hi: (bits >> 32) as u32 }
    }
}

impl From<Halves<u32>> for u64 {
    fn from(halves: Halves<u32>) -> Self {
        u64::from(halves.hi) << 32 | u64::from(halves.lo)
    }
}

macro_rules! shorthands {
    ($($name:ident($($operand:ident),*) = $op:ident;)*) => {
        $(fn $name(&self, $($operand: Self::Word),*) -> Self::Word {
            self.apply(Op::$op, &[$($operand),*])
        })*
    };
}

/// Lane-wise 32-bit operations. Poison spreads as in LLVM: through everything but the unchosen side of a `select`.
pub trait Words {
    type Word: Copy;
    type Flag: Copy;

    /// `bits` in every lane.
    fn word(&self, bits: u32) -> Self::Word;
    fn apply(&self, op: Op, operands: &[Self::Word]) -> Self::Word;
    fn compare(&self, compare: Compare, x: Self::Word, y: Self::Word) -> Self::Flag;
    fn logic(&self, logic: Logic, x: Self::Flag, y: Self::Flag) -> Self::Flag;
    fn invert(&self, flag: Self::Flag) -> Self::Flag;
    fn select(&self, flag: Self::Flag, then: Self::Word, otherwise: Self::Word) -> Self::Word;

    /// A recipe may take a shorter way where this allows it.
    fn known(&self, _word: Self::Word) -> Known {
        Known::NOTHING
    }

    /// Whether `x.hi` is known to be the sign of `x.lo`.
    fn is_sign_extended(&self, _x: Halves<Self::Word>) -> bool {
        false
    }

    /// Whether a funnel of a word with itself is one instruction.
    fn has_rotate(&self) -> bool {
        false
    }

    /// Suggests a name for a word that was just made. Only the reference style takes it.
    fn named(&self, word: Self::Word, _name: &'static str) -> Self::Word {
        word
    }

    /// The sum and its carry.
    fn add_carry(&self, x: Self::Word, y: Self::Word) -> (Self::Word, Self::Word) {
        (self.add(x, y), self.apply(Op::Carry, &[x, y]))
    }

    /// The difference and its borrow.
    fn sub_borrow(&self, x: Self::Word, y: Self::Word) -> (Self::Word, Self::Word) {
        (self.sub(x, y), self.apply(Op::Borrow, &[x, y]))
    }

    shorthands! {
        add(x, y) = Add;
        sub(x, y) = Sub;
        mul(x, y) = Mul;
        mul_high(x, y) = MulHighUnsigned;
        and(x, y) = And;
        or(x, y) = Or;
        xor(x, y) = Xor;
        shl(x, count) = Shl;
        lshr(x, count) = LShr;
        ashr(x, count) = AShr;
        funnel(high, low, count) = Funnel;
    }

    /// The lower word of `high:low >> count`, for a count below 32.
    fn funnel_right(&self, high: Self::Word, low: Self::Word, count: Self::Word) -> Self::Word {
        if self.has_rotate() && self.known(count).constant().is_none() {
            let rotated = self.funnel(high, high, self.sub(self.word(0), count));
            return self.xor(rotated, self.xor(self.lshr(low, count), self.lshr(high, count)));
        }
        // Two steps: one shift by `32 - count` would be poison when `count` is 0.
        let crossing = self.shl(self.shl(high, self.word(1)), self.xor(count, self.word(31)));
        self.or(self.lshr(low, count), crossing)
    }

    fn not(&self, x: Self::Word) -> Self::Word {
        self.xor(x, self.word(u32::MAX))
    }

    /// All ones if `x` is negative, or else zero.
    fn sign(&self, x: Self::Word) -> Self::Word {
        self.ashr(x, self.word(31))
    }

    fn constant(&self, bits: u64) -> Halves<Self::Word> {
        Halves::from(bits).map(|half| self.word(half))
    }

    /// The value of `x`, if it is known.
    fn known_constant(&self, x: Halves<Self::Word>) -> Option<u64> {
        Some(Halves { lo: self.known(x.lo).constant()?, hi: self.known(x.hi).constant()? }.into())
    }
}
