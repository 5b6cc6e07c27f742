use genx_recipes::{Halves, Known, Words};
use std::fmt;

/// The values that an operand ranges over. The recipe is told, and may take a shorter way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub least: i128,
    pub greatest: i128,
}

impl Shape {
    pub const ANY: Self = Self::unsigned(64);

    pub const fn unsigned(bits: u32) -> Self {
        Self { least: 0, greatest: (1 << bits) - 1 }
    }

    pub const fn signed(bits: u32) -> Self {
        Self { least: -1 << (bits - 1), greatest: (1 << (bits - 1)) - 1 }
    }

    pub const fn exactly(number: i128) -> Self {
        Self { least: number, greatest: number }
    }

    /// The greatest distance from `least`.
    pub fn span(self) -> u64 {
        (self.greatest - self.least) as u64
    }

    /// `bits` if the shape has it, and otherwise a value that it has, with the same low bits where it can.
    pub fn fit(self, bits: u64) -> u64 {
        let distance = u128::from(bits.wrapping_sub(self.least as u64)) % (u128::from(self.span()) + 1);
        (self.least as u64).wrapping_add(distance as u64)
    }

    pub fn known(self) -> Halves<Known> {
        let between = |least: i128, greatest: i128| match greatest - least {
            0..=0xffff_ffff => Known::between(least as u32 as i64, least as u32 as i64 + (greatest - least) as i64),
            _ => Known::NOTHING,
        };
        Halves { lo: between(self.least, self.greatest), hi: between(self.least >> 32, self.greatest >> 32) }
    }

    /// An operand of this shape. `input` makes half 0 or 1, unless that half is a constant or the sign of the other.
    pub fn operand<B: Words>(self, b: &B, mut input: impl FnMut(usize, Known) -> B::Word) -> Halves<B::Word> {
        let mut half = |half, known: Known| known.constant().map_or_else(|| input(half, known), |bits| b.word(bits));
        let lo = half(0, self.known().lo);
        let is_signed_word =
            (i32::MIN.into()..0).contains(&self.least) && (0..=i32::MAX.into()).contains(&self.greatest);
        Halves { lo, hi: if is_signed_word { b.sign(lo) } else { half(1, self.known().hi) } }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.span().bit_width() {
            0 => write!(f, "{}", self.least),
            bits if *self == Self::unsigned(bits) => write!(f, "u{bits}"),
            bits if *self == Self::signed(bits) => write!(f, "i{bits}"),
            _ => write!(f, "{}..={}", self.least, self.greatest),
        }
    }
}
