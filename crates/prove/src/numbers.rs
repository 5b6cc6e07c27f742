//! Words as numbers, on a GPU that takes every liberty a real one may.

use genx_recipes::{Compare, Logic, Op, Words};
use std::cmp::Ordering;

/// How far a reciprocal may be from the rounded one, in units of the last place. The hardware promises 1.
pub const RECIPROCAL_ERROR: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    Up,
    Down,
    TowardZero,
}

impl Rounding {
    pub const ALL: [Self; 4] = [Self::Nearest, Self::Up, Self::Down, Self::TowardZero];

    /// `exact` tells how the exact result compares with `nearest`.
    fn adjust(self, nearest: f32, exact: Option<Ordering>) -> f32 {
        match (self, exact) {
            (Self::Up, Some(Ordering::Greater)) => nearest.next_up(),
            (Self::Down, Some(Ordering::Less)) => nearest.next_down(),
            (Self::TowardZero, _) => if nearest < 0.0 { Self::Up } else { Self::Down }.adjust(nearest, exact),
            _ => nearest,
        }
    }

    pub fn integer(self, number: i128) -> f32 {
        self.adjust(number as f32, Some(number.cmp(&(number as f32 as i128))))
    }

    fn mul_add(self, x: f32, y: f32, z: f32) -> f32 {
        let nearest = x.mul_add(y, z);
        // In doubles the product is exact, and the sum is exact together with its error (Knuth's two-sum).
        let (product, z) = (f64::from(x) * f64::from(y), f64::from(z));
        let sum = product + z;
        let z_part = sum - product;
        let error = (product - (sum - z_part)) + (z - z_part);
        self.adjust(nearest, (sum - f64::from(nearest) + error).partial_cmp(&0.0))
    }
}

/// A word is `None` where it is poison. Denormal floats flush to zero.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    pub rounding: Rounding,
    /// In units of the last place.
    pub reciprocal_error: i32,
}

impl Numbers {
    pub fn variants() -> impl Iterator<Item = Self> + Clone {
        let errors = -RECIPROCAL_ERROR..=RECIPROCAL_ERROR;
        errors.flat_map(|reciprocal_error| Rounding::ALL.map(|rounding| Self { rounding, reciprocal_error }))
    }
}

/// Whether the result depends on how the hardware treats floats.
pub fn is_float(op: Op) -> bool {
    use Op::*;
    matches!(op, UnsignedToFloat | SignedToFloat | FloatAdd | FloatMul | FloatMulAdd | Reciprocal)
}

fn flushed(x: f32) -> f32 {
    if x.is_subnormal() { 0_f32.copysign(x) } else { x }
}

impl Words for Numbers {
    type Word = Option<u32>;
    type Flag = Option<bool>;

    fn word(&self, bits: u32) -> Option<u32> {
        Some(bits)
    }

    fn apply(&self, op: Op, operands: &[Option<u32>]) -> Option<u32> {
        let mut bits = [0; 3];
        for (bits, operand) in bits.iter_mut().zip(operands) {
            *bits = (*operand)?;
        }
        let float = |index: usize| flushed(f32::from_bits(bits[index]));
        let result = match op {
            Op::UnsignedToFloat => self.rounding.integer(bits[0].into()),
            Op::SignedToFloat => self.rounding.integer((bits[0] as i32).into()),
            Op::FloatAdd => self.rounding.mul_add(float(0), 1.0, float(1)),
            Op::FloatMul => self.rounding.mul_add(float(0), float(1), -0.0),
            Op::FloatMulAdd => self.rounding.mul_add(float(0), float(1), float(2)),
            Op::Reciprocal if float(0).recip().is_normal() => {
                f32::from_bits(float(0).recip().to_bits().wrapping_add_signed(self.reciprocal_error))
            }
            _ => return op.evaluate(&bits),
        };
        Some(flushed(result).to_bits())
    }

    fn compare(&self, compare: Compare, x: Option<u32>, y: Option<u32>) -> Option<bool> {
        Some(compare.evaluate(x?, y?))
    }

    fn logic(&self, logic: Logic, x: Option<bool>, y: Option<bool>) -> Option<bool> {
        Some(logic.evaluate(x?, y?))
    }

    fn invert(&self, flag: Option<bool>) -> Option<bool> {
        Some(!flag?)
    }

    fn select(&self, flag: Option<bool>, then: Option<u32>, otherwise: Option<u32>) -> Option<u32> {
        if flag? { then } else { otherwise }
    }
}
