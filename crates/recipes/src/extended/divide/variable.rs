//! Unsigned division by a variable: long division whose digits a float reciprocal estimates.
//!
//! Let `u` be 2^-23, the most that one float operation errs by in any rounding mode. The estimate of `rest / y`
//! rounds six times: twice to convert each operand, and once in each of two multiplies. With a reciprocal that errs by
//! up to `8u`, it is within `15u` of the truth. The bias of `16u` therefore puts it in `(1 - 2^-18, 1]` times the truth.
//!
//! So a digit is never too large, and the rest never wraps. If `rest / y < q` before a step, then
//! `rest / y < q * 2^-18 + 1` after it. Two steps take `q` from 2^32 to below 2, and one comparison ends the job.
//! Every float is zero or lies in 2^-65..2^65, so none is denormal.

use super::{Bounded, Division};
use crate::basic::{Wide, compare, extend, mul, select, sub};
use crate::extended::approximate;
use crate::{Compare, Halves, Op, Words};

/// Scales the reciprocal, so that no estimate is too large.
pub const ESTIMATE_BIAS: f32 = 1.0 - 16.0 * f32::EPSILON;
/// An estimate falls short by less than `2^-ESTIMATE_BITS` of the truth.
pub const ESTIMATE_BITS: u32 = 18;

pub fn divide<B: Words>(b: &B, x: Bounded<B::Word>, y: Bounded<B::Word>) -> Division<Wide<B>> {
    let y = Bounded { min: y.min.max(1), ..y };
    let reciprocal = b.apply(Op::Reciprocal, &[approximate(b, y.value)]);
    let reciprocal = b.apply(Op::FloatMul, &[reciprocal, b.word(ESTIMATE_BIAS.to_bits())]);

    let (mut hi, mut rest) = (b.word(0), x);
    if x.max >> 32 >= y.min {
        let upper = Bounded::at_most(b, extend(b, x.value.hi, false), x.max >> 32);
        let (quotient, remainder) = quotient_word(b, upper, y, reciprocal);
        (hi, rest.value.hi) = (quotient, remainder.lo);
    }
    let (lo, remainder) = quotient_word(b, rest, y, reciprocal);
    Division { quotient: Halves { lo, hi }, remainder }
}

/// The quotient, which must fit a word, and the remainder.
fn quotient_word<B: Words>(
    b: &B,
    mut rest: Bounded<B::Word>,
    y: Bounded<B::Word>,
    reciprocal: B::Word,
) -> (B::Word, Wide<B>) {
    let mut quotient = b.word(0);
    // `rest < multiple * y` throughout.
    let mut multiple = (rest.max / y.min).min(u32::MAX.into()) + 1;
    while multiple > 2 {
        let estimate = b.apply(Op::FloatMul, &[approximate(b, rest.value), reciprocal]);
        let mut digit = b.apply(Op::FloatToUnsigned, &[estimate]);
        if multiple <= 1 << 16 {
            // This changes nothing, and shows that the cheaper multiply will do.
            digit = b.and(digit, b.word(0xffff));
        }
        quotient = b.add(quotient, digit);
        multiple = multiple.div_ceil(1 << ESTIMATE_BITS) + 1;
        let max = u64::try_from(u128::from(multiple) * u128::from(y.max) - 1).unwrap_or(u64::MAX).min(rest.max);
        rest = Bounded::at_most(b, sub(b, rest.value, mul(b, extend(b, digit, false), y.value)), max);
    }
    let less = sub(b, rest.value, y.value);
    let goes_again = if y.max <= 1 << 63 && !rest.fits_word() {
        // The difference lies in `-y..y`, so its sign tells.
        b.compare(Compare::Sge, less.hi, b.word(0))
    } else {
        compare(b, Compare::Uge, rest.value, y.value)
    };
    (b.select(goes_again, b.add(quotient, b.word(1)), quotient), select(b, goes_again, less, rest.value))
}
