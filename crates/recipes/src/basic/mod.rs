//! Add, compare, shift and multiply, which the other recipes build on.

mod add;
mod compare;
mod multiply;
mod shift;

pub use add::{abs, add, extend, negate, sub};
pub use compare::{compare, pick, select};
pub use multiply::{mul, mul_high, mul_high_signed, mul_words};
pub use shift::{Shift, funnel_left, funnel_right, shift};

use crate::{Halves, Words};

/// A 64-bit value in the words of `B`.
pub type Wide<B> = Halves<<B as Words>::Word>;
