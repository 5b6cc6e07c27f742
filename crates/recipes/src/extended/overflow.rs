//! Arithmetic that gives its wrapped result, and whether that differs from the exact one.

use super::bounds::range;
use super::{Integer, is_negative};
use crate::basic::{Wide, add, compare, mul, mul_high_signed, sub};
use crate::{Compare, Halves, Logic, Op, Words};

/// Whether `exact`, which must be monotonic in each operand, is known to give a result that fits 64 bits.
pub(super) fn cannot_overflow<B: Words>(
    b: &B,
    operands: [Wide<B>; 2],
    signed: bool,
    exact: fn(i128, i128) -> i128,
) -> bool {
    let [x, y] = operands.map(|operand| range(b, operand, signed));
    let (least, greatest) = Integer { bits: 64, signed }.range();
    [(x.0, y.0), (x.0, y.1), (x.1, y.0), (x.1, y.1)].iter().all(|&(x, y)| (least..=greatest).contains(&exact(x, y)))
}

fn never<B: Words>(b: &B) -> B::Flag {
    is_negative(b, b.word(0))
}

pub fn overflowing_add<B: Words>(b: &B, x: Wide<B>, y: Wide<B>, signed: bool) -> (Wide<B>, B::Flag) {
    let sum = add(b, x, y);
    let overflowed = match signed {
        _ if cannot_overflow(b, [x, y], signed, i128::saturating_add) => never(b),
        true => is_negative(b, b.and(b.xor(sum.hi, x.hi), b.xor(sum.hi, y.hi))),
        false => compare(b, Compare::Ult, sum, x),
    };
    (sum, overflowed)
}

pub fn overflowing_sub<B: Words>(b: &B, x: Wide<B>, y: Wide<B>, signed: bool) -> (Wide<B>, B::Flag) {
    let difference = sub(b, x, y);
    let overflowed = match signed {
        _ if cannot_overflow(b, [x, y], signed, i128::saturating_sub) => never(b),
        true => is_negative(b, b.and(b.xor(difference.hi, x.hi), b.xor(x.hi, y.hi))),
        false => compare(b, Compare::Ult, x, y),
    };
    (difference, overflowed)
}

pub fn overflowing_mul<B: Words>(b: &B, x: Wide<B>, y: Wide<B>, signed: bool) -> (Wide<B>, B::Flag) {
    let product = mul(b, x, y);
    if cannot_overflow(b, [x, y], signed, i128::saturating_mul) {
        return (product, never(b));
    }
    if signed {
        let sign = b.sign(product.hi);
        return (product, compare(b, Compare::Ne, mul_high_signed(b, x, y), Halves { lo: sign, hi: sign }));
    }
    // Unless both upper words are set, only one cross product adds to the upper word, and a wrap shows as a decrease.
    let both_wide = b.apply(Op::UMin, &[x.hi, y.hi]);
    let cross_excess = b.or(b.mul_high(x.lo, y.hi), b.mul_high(x.hi, y.lo));
    let wrapped = b.compare(Compare::Ult, product.hi, b.mul_high(x.lo, y.lo));
    (product, b.logic(Logic::Or, wrapped, b.compare(Compare::Ne, b.or(both_wide, cross_excess), b.word(0))))
}
