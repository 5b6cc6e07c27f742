//! Arithmetic whose exact result is clamped to a type.
//!
//! Narrower operands come extended to 64 bits by their own signedness, and results go out extended by theirs.

use super::bounds::is_within;
use super::overflow::cannot_overflow;
use super::{is_negative, leading_zeros, overflowing_add, overflowing_sub, signed_limit};
use crate::basic::{Shift, Wide, add, extend, pick, select, shift};
use crate::{Compare, Op, Words};

/// An integer type of 1 to 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Integer {
    pub bits: u32,
    pub signed: bool,
}

impl Integer {
    /// Its least and greatest value.
    pub fn range(self) -> (i128, i128) {
        if self.signed { (-1 << (self.bits - 1), (1 << (self.bits - 1)) - 1) } else { (0, (1 << self.bits) - 1) }
    }
}

/// The value of type `to` that is nearest to `x`.
pub fn saturate<B: Words>(b: &B, x: Wide<B>, signed: bool, to: Integer) -> Wide<B> {
    let (least, greatest) = to.range();
    if is_within(b, x, signed, (least, greatest)) {
        return x;
    }
    if to.bits <= 32 {
        return extend(b, saturate_to_word(b, x, signed, to), to.signed && signed);
    }
    let at_most = |order, x| pick(b, order, x, b.constant(greatest as u64));
    match (signed, to.signed, to.bits) {
        (false, true, 64) => select(b, is_negative(b, x.hi), b.constant(greatest as u64), x),
        (false, ..) => at_most(Compare::Ult, x),
        (true, false, 64) => x.map(|half| b.and(half, b.not(b.sign(x.hi)))),
        (true, ..) => at_most(Compare::Slt, pick(b, Compare::Sgt, x, b.constant(least as u64))),
    }
}

fn saturate_to_word<B: Words>(b: &B, x: Wide<B>, signed: bool, to: Integer) -> B::Word {
    let (least, greatest) = to.range();
    let clamp = |op, word, limit: i128| b.apply(op, &[word, b.word(limit as u32)]);
    if signed && to.signed {
        let fits = b.compare(Compare::Eq, x.hi, b.sign(x.lo));
        let word = b.select(fits, x.lo, b.xor(b.sign(x.hi), b.word(i32::MAX as u32)));
        return if to.bits == 32 { word } else { clamp(Op::SMin, clamp(Op::SMax, word, least), greatest) };
    }
    let beyond = if signed { b.not(b.sign(x.hi)) } else { b.word(u32::MAX) };
    let word = b.select(b.compare(Compare::Eq, x.hi, b.word(0)), x.lo, beyond);
    if greatest == u32::MAX.into() { word } else { clamp(Op::UMin, word, greatest) }
}

/// `llvm.sadd.sat`, `llvm.uadd.sat`, and GenX's `XYadd.sat`, whose result is of another type than its operands.
pub fn saturating_add<B: Words>(b: &B, x: Wide<B>, y: Wide<B>, signed: bool, to: Integer) -> Wide<B> {
    if cannot_overflow(b, [x, y], signed, i128::saturating_add) {
        return saturate(b, add(b, x, y), signed, to);
    }
    let (sum, overflowed) = overflowing_add(b, x, y, signed);
    if signed && to == (Integer { bits: 64, signed: false }) {
        // The one type that holds sums above the operands' range. The exact sum has their sign if they agree.
        let exact_sign = b.sign(b.or(b.and(x.hi, y.hi), b.and(b.xor(x.hi, y.hi), sum.hi)));
        return sum.map(|half| b.and(half, b.not(exact_sign)));
    }
    saturate(b, select(b, overflowed, limit_toward(b, x, signed), sum), signed, to)
}

pub fn saturating_sub<B: Words>(b: &B, x: Wide<B>, y: Wide<B>, signed: bool) -> Wide<B> {
    let (difference, overflowed) = overflowing_sub(b, x, y, signed);
    select(b, overflowed, if signed { limit_toward(b, x, true) } else { b.constant(0) }, difference)
}

/// Shifts left by `count % 64`.
pub fn saturating_shift<B: Words>(b: &B, x: Wide<B>, count: B::Word, signed: bool) -> Wide<B> {
    let count = b.and(count, b.word(63));
    let overflowed = if signed {
        b.compare(Compare::Uge, count, leading_zeros(b, x.map(|half| b.xor(half, b.sign(x.hi)))))
    } else {
        b.compare(Compare::Ugt, count, leading_zeros(b, x))
    };
    select(b, overflowed, limit_toward(b, x, signed), shift(b, Shift::Left, x, count))
}

/// The end of the 64-bit range that `x` reaches by growing in magnitude.
fn limit_toward<B: Words>(b: &B, x: Wide<B>, signed: bool) -> Wide<B> {
    if signed { signed_limit(b, b.sign(x.hi)) } else { b.constant(u64::MAX) }
}
