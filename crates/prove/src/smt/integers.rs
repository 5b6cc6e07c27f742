//! Words as integers, where products obey algebra. Bitwise logic and floats are known only by bounds.

use super::estimate::Estimates;
use super::script::{Meaning, Operand, Theory};
use crate::{Shape, Spec};
use genx_recipes::{Compare, Halves, Op};
use std::{cell::RefCell, collections::HashMap};

const BASE: u64 = 1 << 32;
const HALF: u64 = 1 << 31;
const WIDE_BASE: u128 = 1 << 64;

#[derive(Default)]
pub struct Integers {
    estimates: Estimates,
    /// What a word would be if no sum or product in it wrapped. All the wraps then hide in one unknown multiple of the
    /// base, which the solver can bound.
    unwrapped: RefCell<HashMap<String, String>>,
    /// How many low bits a left shift has cleared.
    low_zeros: RefCell<HashMap<String, u32>>,
}

/// The product of `x` and `y` read as signed numbers, with no choice inside a factor.
fn signed_product(x: &str, y: &str, base: u128) -> String {
    let [x_is_negative, y_is_negative] = [x, y].map(|factor| format!("(>= {factor} {})", base / 2));
    let excess =
        format!("(+ (ite {x_is_negative} {y} 0) (ite {y_is_negative} (- {x} (ite {x_is_negative} {base} 0)) 0))");
    format!("(- (* {x} {y}) (* {base} {excess}))")
}

impl Integers {
    fn wrapping(&self, op: Op, [x, y]: [&str; 2], result: &str) -> Meaning {
        let mut unwrapped = self.unwrapped.borrow_mut();
        let [whole_x, whole_y] = [x, y].map(|word| unwrapped.get(word).map_or(word, String::as_str));
        let (whole, value) = match op {
            Op::Add => (format!("(+ {whole_x} {whole_y})"), format!("(wrap (+ {x} {y}))")),
            Op::Sub => (format!("(- {whole_x} {whole_y})"), format!("(wrap (- {x} {y}))")),
            _ => (format!("(* {x} {y})"), format!("(mod (* {x} {y}) {BASE})")),
        };
        let fact = format!("(and (= {result} {value}) (= {result} (mod {whole} {BASE})))");
        // Shared terms would make the text grow exponentially.
        if whole.len() < 1000 {
            unwrapped.insert(result.into(), whole);
        }
        Meaning::Satisfies(fact)
    }

    /// What holds of `or`, which has the bits that are set in `x` or `y`.
    fn bounds_of_or(&self, x: &str, y: &str, or: &str) -> String {
        let fits_below = |upper: &str, lower: &str| {
            let room = 1_u64 << self.low_zeros.borrow().get(upper).copied().unwrap_or(0);
            format!("(=> (< {lower} {room}) (= {or} (+ {x} {y})))")
        };
        let top_bits = format!("(=> (and (< {x} {HALF}) (< {y} {HALF})) (< {or} {HALF}))");
        let (first, second) = (fits_below(x, y), fits_below(y, x));
        format!("(and (>= {or} {x}) (>= {or} {y}) (<= {or} (+ {x} {y})) (< {or} {BASE}) {top_bits} {first} {second})")
    }
}

impl Theory for Integers {
    const WORD: &str = "Int";
    const WIDE: &str = "Int";

    fn prelude(&self) -> Vec<String> {
        vec![
            format!("(define-fun signed ((n Int)) Int (ite (< n {HALF}) n (- n {BASE})))"),
            format!("(define-fun wide-signed ((n Int)) Int (ite (< n {}) n (- n {WIDE_BASE})))", WIDE_BASE / 2),
            format!("(define-fun wrap ((n Int)) Int (ite (< n 0) (+ n {BASE}) (ite (< n {BASE}) n (- n {BASE}))))"),
        ]
    }

    fn word(&self, bits: u32) -> String {
        bits.to_string()
    }

    fn join(&self, halves: Halves<String>) -> String {
        format!("(+ (* {BASE} {}) {})", halves.hi, halves.lo)
    }

    fn is_word(&self, word: &str) -> String {
        format!("(and (<= 0 {word}) (< {word} {BASE}))")
    }

    fn has_shape(&self, wide: &str, shape: Shape) -> String {
        let number = if shape.least < 0 { format!("(wide-signed {wide})") } else { wide.into() };
        format!("(and (<= {} {number}) (<= {number} {}))", shape.least, shape.greatest)
    }

    fn apply(&self, op: Op, operands: &[Operand], result: &str) -> Meaning {
        let [x, y] = [0, 1].map(|index| operands.get(index).map_or("", |operand| &operand.name));
        let constant = operands.last().and_then(|operand| operand.constant);
        let pick = |compare| format!("(ite {} {x} {y})", self.compare(compare, x, y));
        Meaning::Equals(match (op, constant) {
            (Op::Add | Op::Sub | Op::Mul, _) => return self.wrapping(op, [x, y], result),
            (Op::Carry, _) => format!("(ite (< (+ {x} {y}) {BASE}) 0 1)"),
            (Op::Borrow, _) => format!("(ite (< (- {x} {y}) 0) 1 0)"),
            (Op::MulHighUnsigned, _) => format!("(div (* {x} {y}) {BASE})"),
            (Op::MulHighSigned, _) => format!("(wrap (div {} {BASE}))", signed_product(x, y, BASE.into())),
            (Op::And, Some(mask)) if (u64::from(mask) + 1).is_power_of_two() => {
                format!("(mod {x} {})", u64::from(mask) + 1)
            }
            (Op::And, Some(mask)) if mask.wrapping_neg().is_power_of_two() => {
                format!("(- {x} (mod {x} {}))", mask.wrapping_neg())
            }
            (Op::Or, _) => return Meaning::Satisfies(self.bounds_of_or(x, y, result)),
            (Op::And, _) => return Meaning::Satisfies(self.bounds_of_or(x, y, &format!("(- (+ {x} {y}) {result})"))),
            (Op::Xor, _) => {
                let with_mask = |mask, other| {
                    format!(
                        "(=> (= {mask} 0) (= {result} {other})) (=> (= {mask} {0}) (= {result} (- {0} {other})))",
                        u32::MAX
                    )
                };
                return Meaning::Satisfies(format!("(and {} {})", with_mask(x, y), with_mask(y, x)));
            }
            (Op::Shl, Some(count @ 0..32)) => {
                let mut low_zeros = self.low_zeros.borrow_mut();
                let cleared = (low_zeros.get(x).unwrap_or(&0) + count).min(32);
                low_zeros.insert(result.into(), cleared);
                format!("(* (mod {x} {}) {})", BASE >> count, 1_u64 << count)
            }
            (Op::LShr, Some(count @ 0..32)) => format!("(div {x} {})", 1_u64 << count),
            (Op::AShr, Some(31)) => format!("(ite (< {x} {HALF}) 0 {})", u32::MAX),
            (Op::AShr, Some(count @ 0..32)) => format!("(wrap (div (signed {x}) {}))", 1_u64 << count),
            (Op::Funnel, Some(count)) => {
                let kept = BASE >> (count % 32);
                format!("(+ (* (mod {x} {kept}) {}) (div {y} {kept}))", BASE / kept)
            }
            (Op::UMin, _) => pick(Compare::Ult),
            (Op::UMax, _) => pick(Compare::Ugt),
            (Op::SMin, _) => pick(Compare::Slt),
            (Op::SMax, _) => pick(Compare::Sgt),
            (Op::Abs, _) => format!("(abs (signed {x}))"),
            _ => return Meaning::Satisfies(self.estimates.apply(op, operands, result)),
        })
    }

    fn compare(&self, compare: Compare, x: &str, y: &str) -> String {
        let relation = match compare {
            Compare::Eq => "=",
            Compare::Ne => "distinct",
            Compare::Ult | Compare::Slt => "<",
            Compare::Ule | Compare::Sle => "<=",
            Compare::Ugt | Compare::Sgt => ">",
            Compare::Uge | Compare::Sge => ">=",
        };
        if compare.is_signed() {
            format!("({relation} (signed {x}) (signed {y}))")
        } else {
            format!("({relation} {x} {y})")
        }
    }

    fn claim(&self, spec: Spec) -> String {
        let number = |name: &str, signed| if signed { format!("(wide-signed {name})") } else { name.into() };
        let product = |x, y, signed| if signed { signed_product(x, y, WIDE_BASE) } else { format!("(* {x} {y})") };
        let wrapped = format!("(= r (mod (* x y) {WIDE_BASE}))");
        match spec {
            Spec::Wrapping(_) => wrapped,
            Spec::MulHigh { signed } => {
                let low = format!("(- {} (* {} {WIDE_BASE}))", product("x", "y", signed), number("r", signed));
                format!("(and (<= 0 {low}) (< {low} {WIDE_BASE}))")
            }
            Spec::Overflowing { signed, .. } => {
                let (least, greatest) = genx_recipes::extended::Integer { bits: 64, signed }.range();
                format!("(and {wrapped} (= s (ite (<= {least} {} {greatest}) 0 1)))", product("x", "y", signed))
            }
            Spec::Divide { signed } => {
                let [x, y, s] = ["x", "y", "s"].map(|name| number(name, signed));
                let wraps = format!("(and (= {y} (- 1)) (= x {}))", WIDE_BASE / 2);
                let rest = format!("(- {x} {})", product("r", "y", signed));
                let is_remainder = format!("(ite (< {x} 0) (< (- (abs {y})) {rest} 1) (< (- 1) {rest} (abs {y})))");
                format!("(or (= y 0) (ite {wraps} (and (= r x) (= s 0)) (and {is_remainder} (= {s} {rest}))))")
            }
            _ => unreachable!("{spec:?} is proved on bit vectors"),
        }
    }
}
