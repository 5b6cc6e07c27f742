//! What each operation must give, in Rust's own 64- and 128-bit arithmetic.

use crate::Rounding;
use genx_recipes::Compare;
use genx_recipes::basic::Shift;
use genx_recipes::extended::Integer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
}

/// An operation on `x`, `y` and `z`. A flag is 0 or 1, a float is its bits, and a result that it lacks is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spec {
    Wrapping(Arithmetic),
    /// Of this many terms, taken from `x`, `y` and `z` in turn.
    Sum(usize),
    Negate,
    Abs,
    Compare(Compare),
    Pick(Compare),
    /// By `y % 64`.
    Shift(Shift),
    /// `x:y` by `z % 64`.
    Funnel {
        left: bool,
    },
    MulHigh {
        signed: bool,
    },
    /// The quotient and the remainder, or anything if `y` is 0.
    Divide {
        signed: bool,
    },
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    SwapBytes,
    ReverseBits,
    /// To 16 bits it gives a float that rounds to the right half. A double rounds to nearest in any mode.
    ToFloat {
        signed: bool,
        bits: u32,
    },
    /// A plain conversion gives anything out of range.
    FromFloat {
        signed: bool,
        saturating: bool,
        bits: u32,
    },
    /// The wrapped result, and the flag.
    Overflowing {
        arithmetic: Arithmetic,
        signed: bool,
    },
    Saturate {
        signed: bool,
        to: Integer,
    },
    Saturating {
        arithmetic: Arithmetic,
        signed: bool,
        to: Integer,
    },
    SaturatingShift {
        signed: bool,
    },
}

fn number(bits: u64, signed: bool) -> i128 {
    if signed { (bits as i64).into() } else { bits.into() }
}

fn clamp(number: i128, to: Integer) -> u64 {
    let greatest = u64::MAX >> (64 - to.bits) >> u32::from(to.signed);
    number.clamp(if to.signed { -1 - i128::from(greatest) } else { 0 }, greatest.into()) as u64
}

impl Spec {
    pub fn holds(self, [x, y, z]: [u64; 3], results: [u64; 2], rounding: Rounding) -> bool {
        let wide = |signed| Integer { bits: 64, signed };
        // An unsigned product may wrap 128 signed bits, but keeps its bits and stays out of the 64-bit range.
        let exact = |arithmetic, signed| match arithmetic {
            Arithmetic::Add => number(x, signed) + number(y, signed),
            Arithmetic::Sub => number(x, signed) - number(y, signed),
            Arithmetic::Mul => number(x, signed).wrapping_mul(number(y, signed)),
        };
        let compare = |compare: Compare| match compare {
            Compare::Eq => x == y,
            Compare::Ne => x != y,
            Compare::Ult => x < y,
            Compare::Ule => x <= y,
            Compare::Ugt => x > y,
            Compare::Uge => x >= y,
            Compare::Slt => (x as i64) < y as i64,
            Compare::Sle => x as i64 <= y as i64,
            Compare::Sgt => x as i64 > y as i64,
            Compare::Sge => x as i64 >= y as i64,
        };
        let pair = u128::from(x) << 64 | u128::from(y);
        let expected = match self {
            Self::Wrapping(arithmetic) => exact(arithmetic, false) as u64,
            Self::Sum(terms) => [x, y, z].into_iter().cycle().take(terms).fold(0, u64::wrapping_add),
            Self::Negate => x.wrapping_neg(),
            Self::Abs => (x as i64).unsigned_abs(),
            Self::Compare(question) => compare(question).into(),
            Self::Pick(order) if compare(order) => x,
            Self::Pick(_) => y,
            Self::Shift(Shift::Left) => x << (y % 64),
            Self::Shift(Shift::LogicalRight) => x >> (y % 64),
            Self::Shift(Shift::ArithmeticRight) => (x as i64 >> (y % 64)) as u64,
            Self::Funnel { left: true } => (pair << (z % 64) >> 64) as u64,
            Self::Funnel { left: false } => (pair >> (z % 64)) as u64,
            Self::MulHigh { signed } => (exact(Arithmetic::Mul, signed) >> 64) as u64,
            Self::Divide { signed } => {
                let (x, y) = (number(x, signed), number(y, signed));
                return y == 0 || results == [(x / y) as u64, (x % y) as u64];
            }
            Self::LeadingZeros => x.leading_zeros().into(),
            Self::TrailingZeros => x.trailing_zeros().into(),
            Self::CountOnes => x.count_ones().into(),
            Self::SwapBytes => x.swap_bytes(),
            Self::ReverseBits => x.reverse_bits(),
            Self::ToFloat { signed, bits: 64 } => (number(x, signed) as f64).to_bits(),
            Self::ToFloat { signed, bits: 32 } => rounding.integer(number(x, signed)).to_bits().into(),
            Self::ToFloat { signed, .. } => {
                // From 2^16 on, all numbers round to one half.
                let as_half = |float: f32| float.clamp(-65536.0, 65536.0).to_bits();
                return as_half(f32::from_bits(results[0] as u32)) == as_half(number(x, signed) as f32);
            }
            Self::FromFloat { signed, saturating, bits } => {
                let float = if bits == 64 { f64::from_bits(x) } else { f32::from_bits(x as u32).into() };
                let clamped = clamp(float as i128, wide(signed));
                if !saturating && (float.is_nan() || number(clamped, signed) != float as i128) {
                    return true;
                }
                clamped
            }
            Self::Overflowing { arithmetic, signed } => {
                let exact = exact(arithmetic, signed);
                return results == [exact as u64, (number(exact as u64, signed) != exact).into()];
            }
            Self::Saturate { signed, to } => clamp(number(x, signed), to),
            Self::Saturating { arithmetic, signed, to } => clamp(exact(arithmetic, signed), to),
            Self::SaturatingShift { signed } => clamp(number(x, signed) << (y % 64), wide(signed)),
        };
        results == [expected, 0]
    }
}
