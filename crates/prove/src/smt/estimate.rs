//! Error analysis of the floats that estimate a quotient.

use super::script::Operand;
use crate::numbers::RECIPROCAL_ERROR;
use genx_recipes::Op;
use std::{cell::RefCell, collections::HashMap};

/// The relative error of one float operation, in any rounding mode.
const UNIT: f64 = f32::EPSILON as f64;
/// Bounds go to the solver as multiples of `1 / SCALE`, rounded outward by far more than these doubles err.
const SCALE: f64 = (1 << 24) as f64;

/// A float that is `numerator / denominator`, which are never negative, times a factor in `low..=high`.
#[derive(Clone)]
struct Estimate {
    numerator: String,
    denominator: Option<String>,
    low: f64,
    high: f64,
}

impl Estimate {
    fn rounded(self, units: f64) -> Self {
        Self { low: self.low * (1.0 - units * UNIT), high: self.high * (1.0 + units * UNIT), ..self }
    }
}

/// Follows whole numbers below 2^64 and their quotients, none of which overflows or is denormal.
#[derive(Default)]
pub struct Estimates(RefCell<HashMap<String, Estimate>>);

impl Estimates {
    /// What holds of `result` as a word: nothing, unless it is the integer part of an estimate.
    pub fn apply(&self, op: Op, operands: &[Operand], result: &str) -> String {
        if let (Op::FloatToUnsigned, Some(estimate)) = (op, self.of(&operands[0])) {
            let Estimate { numerator, denominator, low, high } = estimate;
            let denominator = denominator.unwrap_or("1".into());
            let scaled = |factor: f64| format!("(* {factor} {numerator})");
            let product = format!("(* {result} {denominator})");
            let not_above = format!("(<= (* {SCALE} {product}) {})", scaled((high * SCALE).ceil() + 1.0));
            let not_below =
                format!("(> (* {SCALE} (+ {product} {denominator})) {})", scaled((low * SCALE).floor() - 1.0));
            return format!("(=> (> {denominator} 0) (and {not_above} (or {not_below} (= {result} {}))))", u32::MAX);
        }
        if let Some(estimate) = self.estimate(op, operands) {
            self.0.borrow_mut().insert(result.into(), estimate);
        }
        "true".into()
    }

    fn of(&self, operand: &Operand) -> Option<Estimate> {
        self.0.borrow().get(&operand.name).cloned()
    }

    fn estimate(&self, op: Op, operands: &[Operand]) -> Option<Estimate> {
        let whole = |index| self.of(&operands[index]).filter(|estimate: &Estimate| estimate.denominator.is_none());
        let factor = operands.get(1).and_then(|operand| operand.constant).map(|bits| f64::from(f32::from_bits(bits)));
        let exact = match (op, factor) {
            (Op::UnsignedToFloat, _) => {
                Estimate { numerator: operands[0].name.clone(), denominator: None, low: 1.0, high: 1.0 }
            }
            (Op::FloatMulAdd, Some(factor @ 4_294_967_296.0)) => {
                let (x, z) = (whole(0)?, whole(2)?);
                let numerator = format!("(+ (* {factor} {}) {})", x.numerator, z.numerator);
                Estimate { numerator, denominator: None, low: x.low.min(z.low), high: x.high.max(z.high) }
            }
            (Op::Reciprocal, _) => {
                let x = whole(0)?;
                let (low, high) = (x.high.recip(), x.low.recip());
                Estimate { numerator: "1".into(), denominator: Some(x.numerator), low, high }
                    .rounded(RECIPROCAL_ERROR.into())
            }
            (Op::FloatMul, Some(factor @ 0.5..=2.0)) => {
                let x = self.of(&operands[0])?;
                Estimate { low: x.low * factor, high: x.high * factor, ..x }
            }
            (Op::FloatMul, None) => {
                let (x, y) = (whole(0)?, self.of(&operands[1]).filter(|y| y.numerator == "1")?);
                Estimate { denominator: y.denominator, low: x.low * y.low, high: x.high * y.high, ..x }
            }
            _ => return None,
        };
        Some(exact.rounded(1.0))
    }
}
