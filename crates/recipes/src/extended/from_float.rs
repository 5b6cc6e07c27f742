//! Floating point to 64-bit integers, toward zero.
//!
//! A saturating conversion clamps, and gives 0 for NaN. A plain one gives some value, never poison, out of range.

use super::{SIGN_BIT, is_negative, power_of_two, signed_limit, with_sign};
use crate::basic::{Shift, Wide, compare, select, shift};
use crate::{Compare, Halves, Logic, Op, Words};

/// Also serves halves, which extend to floats exactly.
pub fn from_float<B: Words>(b: &B, x: B::Word, signed: bool, saturating: bool) -> Wide<B> {
    let positive = if signed { b.and(x, b.word(!SIGN_BIT)) } else { x };
    // Each half holds some of the 24 significant bits, so no step rounds.
    let hi = b.apply(Op::FloatToUnsigned, &[b.apply(Op::FloatMul, &[positive, power_of_two(b, -32)])]);
    let minus_2_to_32 = b.word((-4_294_967_296_f32).to_bits());
    let rest = b.apply(Op::FloatMulAdd, &[b.apply(Op::UnsignedToFloat, &[hi]), minus_2_to_32, positive]);
    let magnitude = Halves { lo: b.apply(Op::FloatToUnsigned, &[rest]), hi };
    match (signed, saturating) {
        (false, false) => magnitude,
        // Only saturation sets all 32 bits.
        (false, true) => Halves { lo: b.select(b.compare(Compare::Eq, hi, b.word(u32::MAX)), hi, magnitude.lo), hi },
        (true, false) => with_sign(b, magnitude, b.sign(x)),
        (true, true) => select(b, is_negative(b, hi), signed_limit(b, b.sign(x)), with_sign(b, magnitude, b.sign(x))),
    }
}

/// `x` holds the bits of a double.
pub fn from_double<B: Words>(b: &B, x: Wide<B>, signed: bool, saturating: bool) -> Wide<B> {
    let positive = Halves { hi: b.and(x.hi, b.word(!SIGN_BIT)), ..x };
    let reaches = |hi, exponent: u32| b.compare(Compare::Sge, hi, b.word((1023 + exponent) << 20));
    let significand = shift(b, Shift::Left, x, b.word(11));
    let significand = Halves { hi: b.or(significand.hi, b.word(SIGN_BIT)), ..significand };
    let mut result = shift(b, Shift::LogicalRight, significand, b.sub(b.word(1023 + 63), b.lshr(x.hi, b.word(20))));

    // To an unsigned conversion, a negative number is one more that is below 1.
    let size = if signed { positive.hi } else { x.hi };
    let mut is_nonzero = reaches(size, 0);
    if signed {
        result = with_sign(b, result, b.sign(x.hi));
    }
    if saturating {
        let limit = if signed { signed_limit(b, b.sign(x.hi)) } else { b.constant(u64::MAX) };
        result = select(b, reaches(size, 64 - u32::from(signed)), limit, result);
        let is_number = compare(b, Compare::Ule, positive, b.constant(f64::INFINITY.to_bits()));
        is_nonzero = b.logic(Logic::And, is_nonzero, is_number);
    }
    select(b, is_nonzero, result, b.constant(0))
}
