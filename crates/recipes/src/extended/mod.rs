//! Division, conversions, bit counts, and arithmetic that overflows or saturates.

mod bits;
mod bounds;
mod divide;
mod from_float;
mod overflow;
mod saturate;
mod to_float;

pub use bits::{count_ones, leading_zeros, reverse_bits, swap_bytes, trailing_zeros};
pub use divide::{Division, ESTIMATE_BIAS, ESTIMATE_BITS, Magic, divide};
pub use from_float::{from_double, from_float};
pub use overflow::{overflowing_add, overflowing_mul, overflowing_sub};
pub use saturate::{Integer, saturate, saturating_add, saturating_shift, saturating_sub};
pub use to_float::{to_double, to_float, to_float_for_half};

use crate::basic::{Wide, with_sign};
use crate::{Compare, Op, Words};

const SIGN_BIT: u32 = 1 << 31;

/// `2^exponent` as a float.
fn power_of_two<B: Words>(b: &B, exponent: i32) -> B::Word {
    b.word(((127 + exponent) as u32) << 23)
}

/// `x` as a float, rounded twice, so within two units of the last place.
fn approximate<B: Words>(b: &B, x: Wide<B>) -> B::Word {
    let float = |word| b.apply(Op::UnsignedToFloat, &[word]);
    if b.known(x.hi).is_zero() {
        return float(x.lo);
    }
    b.apply(Op::FloatMulAdd, &[float(x.hi), power_of_two(b, 32), float(x.lo)])
}

fn is_negative<B: Words>(b: &B, x: B::Word) -> B::Flag {
    b.compare(Compare::Slt, x, b.word(0))
}

/// The least signed value where `sign` is all ones, and the greatest where it is zero.
fn signed_limit<B: Words>(b: &B, sign: B::Word) -> Wide<B> {
    b.constant(i64::MAX as u64).map(|half| b.xor(half, sign))
}
