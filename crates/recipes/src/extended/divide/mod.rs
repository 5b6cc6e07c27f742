//! Division with remainder, with no loop and no doubles.

mod constant;
mod magic;
mod variable;

pub use magic::Magic;
pub use variable::{ESTIMATE_BIAS, ESTIMATE_BITS};

use super::bounds::{Bounded, signed_range};
use super::with_sign;
use crate::basic::{Shift, Wide, add, extend, mul, negate, shift, sub};
use crate::{Halves, Words};

#[derive(Clone, Copy, Debug)]
pub struct Division<T> {
    pub quotient: T,
    pub remainder: T,
}

/// Rounds toward zero. A zero divisor gives some value, never poison, and the least value over -1 wraps.
pub fn divide<B: Words>(b: &B, x: Wide<B>, y: Wide<B>, signed: bool) -> Division<Wide<B>> {
    let [x_sign, y_sign] = [x, y].map(|operand| sign_mask(b, operand).filter(|_| signed));
    if x_sign.is_none() && y_sign.is_none() {
        let result = divide_unsigned(b, Bounded::unsigned(b, x), Bounded::unsigned(b, y));
        return Division { quotient: result.quotient.value, remainder: result.remainder.value };
    }
    let [dividend, divisor] = [x, y].map(|operand| Bounded::magnitude(b, operand));
    if let (Some(size), false) = (divisor.constant(), dividend.fits_word())
        && size.is_power_of_two()
    {
        return divide_signed_by_power(b, x, size, signed_range(b, y).0 < 0);
    }
    let magnitudes = divide_unsigned(b, dividend, divisor);
    let quotient_sign = [x_sign, y_sign].into_iter().flatten().reduce(|x, y| b.xor(x, y));
    let quotient = restore_sign(b, magnitudes.quotient, quotient_sign);
    let remainder = if divisor.constant().is_some() && magnitudes.remainder.max <= i32::MAX as u64 {
        extend(b, sub(b, x, mul(b, quotient, y)).lo, true)
    } else {
        restore_sign(b, magnitudes.remainder, x_sign)
    };
    Division { quotient, remainder }
}

/// The sign as a mask, unless `x` is never negative.
fn sign_mask<B: Words>(b: &B, x: Wide<B>) -> Option<B::Word> {
    (signed_range(b, x).0 < 0).then(|| b.sign(x.hi))
}

fn divide_unsigned<B: Words>(b: &B, x: Bounded<B::Word>, y: Bounded<B::Word>) -> Division<Bounded<B::Word>> {
    let result = match y.constant() {
        _ if x.max < y.min || y.max == 0 => Division { quotient: b.constant(0), remainder: x.value },
        Some(divisor) => constant::divide(b, x, divisor),
        None => variable::divide(b, x, y),
    };
    Division {
        quotient: Bounded::at_most(b, result.quotient, x.max / y.min.max(1)),
        remainder: Bounded::at_most(b, result.remainder, x.max.min(y.max.saturating_sub(1))),
    }
}

fn restore_sign<B: Words>(b: &B, magnitude: Bounded<B::Word>, sign: Option<B::Word>) -> Wide<B> {
    let Some(sign) = sign else { return magnitude.value };
    let result = with_sign(b, magnitude.value, sign);
    if magnitude.max <= i32::MAX as u64 { extend(b, result.lo, true) } else { result }
}

/// A shift rounds down, so a negative dividend is first raised by `size - 1`.
fn divide_signed_by_power<B: Words>(b: &B, x: Wide<B>, size: u64, is_negative: bool) -> Division<Wide<B>> {
    let masked = |x: Wide<B>, mask| x.zip(b.constant(mask), |half, mask| b.and(half, mask));
    let sign = b.sign(x.hi);
    let raised = add(b, x, masked(Halves { lo: sign, hi: sign }, size - 1));
    let quotient = shift(b, Shift::ArithmeticRight, raised, b.word(size.ilog2()));
    let remainder = sub(b, x, masked(raised, size.wrapping_neg()));
    Division {
        quotient: if is_negative { negate(b, quotient) } else { quotient },
        remainder: if size <= 1 << 31 { extend(b, remainder.lo, true) } else { remainder },
    }
}
