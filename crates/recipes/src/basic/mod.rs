//! Add, compare, shift and multiply, which the other recipes build on.

mod add;
mod compare;
mod multiply;
mod shift;

pub(crate) use add::with_sign;
pub use add::{abs, add, extend, negate, sub, sum};
pub use compare::{carried, compare, compare_by_halves, pick, select};
pub use multiply::{mul, mul_high, mul_high_signed, mul_words};
pub use shift::{Shift, funnel_left, funnel_right, shift};

use crate::{Halves, Words};

/// A 64-bit value in the words of `B`.
pub type Wide<B> = Halves<<B as Words>::Word>;

/// The range of a value that is known to fit a signed word.
fn word_range<B: Words>(b: &B, x: Wide<B>) -> Option<(i64, i64)> {
    b.is_sign_extended(x).then(|| b.known(x.lo).range(true))
}

fn fits_word(least: i64, greatest: i64) -> bool {
    least >= i32::MIN.into() && greatest <= i32::MAX.into()
}
