//! The range of a 64-bit value, by which a recipe picks its algorithm.

use crate::basic::{Wide, abs};
use crate::{Halves, Words};

const WORD_MAX: u64 = u32::MAX as u64;

/// An unsigned value with bounds, which may be tighter than its words reveal.
#[derive(Clone, Copy)]
pub struct Bounded<W> {
    pub value: Halves<W>,
    pub min: u64,
    pub max: u64,
}

impl<W: Copy> Bounded<W> {
    pub fn unsigned<B: Words<Word = W>>(b: &B, value: Halves<W>) -> Self {
        let ranges = value.map(|half| b.known(half).unsigned);
        Self { value, min: ranges.map(|range| range.0).into(), max: ranges.map(|range| range.1).into() }
    }

    /// The magnitude of a signed value.
    pub fn magnitude<B: Words<Word = W>>(b: &B, value: Halves<W>) -> Self {
        let (least, greatest) = signed_range(b, value);
        let ends = [least, greatest].map(i64::unsigned_abs);
        let min = if least < 0 && greatest > 0 { 0 } else { ends[0].min(ends[1]) };
        let value = if least >= 0 { value } else { abs(b, value) };
        Self { min, ..Self::at_most(b, value, ends[0].max(ends[1])) }
    }

    /// If `max` fits a word, the work that made the upper word of `value` goes unused.
    pub fn at_most<B: Words<Word = W>>(b: &B, value: Halves<W>, max: u64) -> Self {
        Self { value: if max <= WORD_MAX { Halves { hi: b.word(0), ..value } } else { value }, min: 0, max }
    }

    pub fn fits_word(self) -> bool {
        self.max <= WORD_MAX
    }

    pub fn constant(self) -> Option<u64> {
        (self.min == self.max).then_some(self.max)
    }
}

pub fn signed_range<B: Words>(b: &B, x: Wide<B>) -> (i64, i64) {
    let (lo, hi) = (b.known(x.lo), b.known(x.hi));
    if b.is_sign_extended(x) {
        return (lo.signed.0.into(), lo.signed.1.into());
    }
    let join = |hi: i32, lo: u32| i64::from(hi) << 32 | i64::from(lo);
    (join(hi.signed.0, lo.unsigned.0), join(hi.signed.1, lo.unsigned.1))
}

/// The least and the greatest number that `x` may stand for.
pub fn range<B: Words>(b: &B, x: Wide<B>, signed: bool) -> (i128, i128) {
    if signed {
        let (least, greatest) = signed_range(b, x);
        return (least.into(), greatest.into());
    }
    let bounded = Bounded::unsigned(b, x);
    (bounded.min.into(), bounded.max.into())
}

/// Whether `x` is known to lie in `least..=greatest`.
pub fn is_within<B: Words>(b: &B, x: Wide<B>, signed: bool, (least, greatest): (i128, i128)) -> bool {
    let known = range(b, x, signed);
    least <= known.0 && known.1 <= greatest
}
