//! Words as bit vectors, and floats as IEEE 754 has them in an unknown rounding mode. Slow on products.

use super::script::{Meaning, Operand, Theory};
use crate::{Arithmetic, Shape, Spec};
use genx_recipes::basic::Shift;
use genx_recipes::extended::Integer;
use genx_recipes::{Compare, Halves, Op};

pub struct Bits;

fn literal(number: i128, bits: u32) -> String {
    format!("(_ bv{} {bits})", number as u128 & u128::MAX >> (128 - bits))
}

fn bit(x: &str, place: u32) -> String {
    format!("((_ extract {place} {place}) {x})")
}

fn extend(x: &str, by: u32, signed: bool) -> String {
    format!("((_ {}_extend {by}) {x})", if signed { "sign" } else { "zero" })
}

fn truth(flag: &str, bits: u32) -> String {
    format!("(ite {flag} (_ bv1 {bits}) (_ bv0 {bits}))")
}

/// How many of `places` come before the first where `x` has a one, or `none`.
fn first_one(x: &str, bits: u32, places: impl DoubleEndedIterator<Item = u32>, none: i128) -> String {
    places.rev().zip((0..bits).rev()).fold(literal(none, bits), |later, (place, count)| {
        format!("(ite (= {} #b1) {} {later})", bit(x, place), literal(count.into(), bits))
    })
}

/// The sum of the bits at `places`, in `width` bits.
fn count_ones(x: &str, places: std::ops::Range<u32>, width: u32) -> String {
    let middle = (places.start + places.end) / 2;
    match places.len() {
        1 => extend(&bit(x, middle), width - 1, false),
        _ => format!(
            "(bvadd {} {})",
            count_ones(x, places.start..middle, width),
            count_ones(x, middle..places.end, width)
        ),
    }
}

/// The groups of `group` bits in the opposite order.
fn reversed(x: &str, bits: u32, group: u32) -> String {
    let groups =
        (0..bits / group).map(|index| format!(" ((_ extract {} {}) {x})", (index + 1) * group - 1, index * group));
    format!("(concat{})", groups.collect::<String>())
}

fn format_of(bits: u32) -> &'static str {
    match bits {
        16 => "5 11",
        32 => "8 24",
        _ => "11 53",
    }
}

fn as_float(x: &str, bits: u32) -> String {
    format!("((_ to_fp {}) {x})", format_of(bits))
}

fn to_float(x: &str, signed: bool, bits: u32, mode: &str) -> String {
    format!("((_ to_fp{} {}) {mode} {x})", if signed { "" } else { "_unsigned" }, format_of(bits))
}

/// Whether `x`, of `bits` bits, truncates to a value of `to`; and its saturating conversion.
fn from_float(x: &str, bits: u32, to: Integer) -> (String, String) {
    let (float, (least, greatest)) = (as_float(x, bits), to.range());
    let exactly = |number: i128| match bits {
        32 => as_float(&literal((number as f32).to_bits().into(), 32), 32),
        _ => as_float(&literal((number as f64).to_bits().into(), 64), 64),
    };
    let fits = format!(
        "(and (fp.geq (fp.roundToIntegral RTZ {float}) {}) (fp.lt {float} {}))",
        exactly(least),
        exactly(greatest + 1)
    );
    let converted = format!("((_ fp.to_{}bv {}) RTZ {float})", if to.signed { 's' } else { 'u' }, to.bits);
    let [zero, least, greatest] = [0, least, greatest].map(|number| literal(number, to.bits));
    let limit = format!("(ite (fp.isNaN {float}) {zero} (ite (fp.isNegative {float}) {least} {greatest}))");
    let result = format!("(ite {fits} {converted} {limit})");
    (fits, result)
}

/// `fp.fma` crashes z3 4.8. Recipes multiply only by powers of two, which is exact short of overflow.
fn mul_add(operands: &[Operand], result: &str) -> String {
    let [x, y, z] = [0, 1, 2].map(|index| as_float(&operands[index].name, 32));
    let scales_up = operands[1].constant.is_some_and(|bits| bits << 9 == 0 && f32::from_bits(bits).abs() >= 1.0);
    let product = format!("(fp.mul RNE {x} {y})");
    let is_sum = format!("(= {} (fp.add mode {product} {z}))", as_float(result, 32));
    format!("(=> (and {scales_up} (not (fp.isInfinite {product}))) {is_sum})")
}

/// `exact` has 128 bits, and is signed.
fn clamp(exact: &str, to: Integer) -> String {
    let (least, greatest) = (literal(to.range().0, 128), literal(to.range().1, 128));
    format!(
        "((_ extract 63 0) (ite (bvslt {exact} {least}) {least} (ite (bvsgt {exact} {greatest}) {greatest} {exact})))"
    )
}

fn operator(arithmetic: Arithmetic) -> String {
    format!("bv{arithmetic:?}").to_lowercase()
}

impl Theory for Bits {
    const WORD: &str = "(_ BitVec 32)";
    const WIDE: &str = "(_ BitVec 64)";

    fn prelude(&self) -> Vec<String> {
        vec!["(declare-const mode RoundingMode)".into()]
    }

    fn word(&self, bits: u32) -> String {
        literal(bits.into(), 32)
    }

    fn join(&self, halves: Halves<String>) -> String {
        format!("(concat {} {})", halves.hi, halves.lo)
    }

    fn is_word(&self, _: &str) -> String {
        "true".into()
    }

    fn has_shape(&self, wide: &str, shape: Shape) -> String {
        format!("(bvule (bvsub {wide} {}) {})", literal(shape.least, 64), literal(shape.span().into(), 64))
    }

    fn apply(&self, op: Op, operands: &[Operand], result: &str) -> Meaning {
        let [x, y, z] = [0, 1, 2].map(|index| operands.get(index).map_or("", |operand| &operand.name));
        let binary = |name| format!("({name} {x} {y})");
        let pick = |compare| format!("(ite {} {x} {y})", self.compare(compare, x, y));
        let high = |signed| format!("((_ extract 63 32) (bvmul {} {}))", extend(x, 32, signed), extend(y, 32, signed));
        let float = |name| {
            let floats: Vec<_> = operands.iter().map(|operand| as_float(&operand.name, 32)).collect();
            format!("(fp.to_ieee_bv ({name} mode {}))", floats.join(" "))
        };
        Meaning::Equals(match op {
            Op::Add => binary("bvadd"),
            Op::Sub => binary("bvsub"),
            Op::Carry => truth(&format!("(bvult (bvadd {x} {y}) {x})"), 32),
            Op::Borrow => truth(&binary("bvult"), 32),
            Op::Mul => binary("bvmul"),
            Op::MulHighUnsigned => high(false),
            Op::MulHighSigned => high(true),
            Op::And => binary("bvand"),
            Op::Or => binary("bvor"),
            Op::Xor => binary("bvxor"),
            Op::Shl => binary("bvshl"),
            Op::LShr => binary("bvlshr"),
            Op::AShr => binary("bvashr"),
            Op::Funnel => {
                format!("((_ extract 63 32) (bvshl (concat {x} {y}) ((_ zero_extend 59) ((_ extract 4 0) {z}))))")
            }
            Op::UMin => pick(Compare::Ult),
            Op::UMax => pick(Compare::Ugt),
            Op::SMin => pick(Compare::Slt),
            Op::SMax => pick(Compare::Sgt),
            Op::Abs => format!("(ite (= {} #b1) (bvneg {x}) {x})", bit(x, 31)),
            Op::LeadingZeros => first_one(x, 32, (0..32).rev(), 32),
            Op::LowestBit => first_one(x, 32, 0..32, -1),
            Op::CountOnes => extend(&count_ones(x, 0..32, 7), 25, false),
            Op::ReverseBits => reversed(x, 32, 1),
            Op::UnsignedToFloat | Op::SignedToFloat => {
                format!("(fp.to_ieee_bv {})", to_float(x, op == Op::SignedToFloat, 32, "mode"))
            }
            Op::FloatToUnsigned | Op::FloatToSigned => {
                from_float(x, 32, Integer { bits: 32, signed: op == Op::FloatToSigned }).1
            }
            Op::FloatAdd => float("fp.add"),
            Op::FloatMul => float("fp.mul"),
            Op::FloatMulAdd => return Meaning::Satisfies(mul_add(operands, result)),
            Op::Reciprocal => return Meaning::Satisfies("true".into()),
        })
    }

    fn compare(&self, compare: Compare, x: &str, y: &str) -> String {
        match compare {
            Compare::Eq => format!("(= {x} {y})"),
            Compare::Ne => format!("(distinct {x} {y})"),
            _ => format!("(bv{} {x} {y})", format!("{compare:?}").to_lowercase()),
        }
    }

    fn claim(&self, spec: Spec) -> String {
        let count = |operand, bits: u32| extend(&format!("((_ extract 5 0) {operand})"), bits - 6, false);
        let exact = |arithmetic, signed| {
            format!("({} {} {})", operator(arithmetic), extend("x", 64, signed), extend("y", 64, signed))
        };
        let low = |wide| format!("((_ extract 31 0) {wide})");
        let expected = match spec {
            Spec::Wrapping(arithmetic) => format!("({} x y)", operator(arithmetic)),
            Spec::Sum(terms) => {
                format!("(bvadd{})", [" x", " y", " z"].into_iter().cycle().take(terms).collect::<String>())
            }
            Spec::Negate => "(bvneg x)".into(),
            Spec::Abs => "(ite (bvslt x (_ bv0 64)) (bvneg x) x)".into(),
            Spec::Compare(compare) => truth(&self.compare(compare, "x", "y"), 64),
            Spec::Pick(order) => format!("(ite {} x y)", self.compare(order, "x", "y")),
            Spec::Shift(Shift::Left) => format!("(bvshl x {})", count("y", 64)),
            Spec::Shift(Shift::LogicalRight) => format!("(bvlshr x {})", count("y", 64)),
            Spec::Shift(Shift::ArithmeticRight) => format!("(bvashr x {})", count("y", 64)),
            Spec::Funnel { left: true } => format!("((_ extract 127 64) (bvshl (concat x y) {}))", count("z", 128)),
            Spec::Funnel { left: false } => format!("((_ extract 63 0) (bvlshr (concat x y) {}))", count("z", 128)),
            Spec::MulHigh { .. } | Spec::Divide { .. } => unreachable!("{spec:?} is proved on integers"),
            Spec::LeadingZeros => first_one("x", 64, (0..64).rev(), 64),
            Spec::TrailingZeros => first_one("x", 64, 0..64, 64),
            Spec::CountOnes => extend(&count_ones("x", 0..64, 7), 57, false),
            Spec::SwapBytes => reversed("x", 64, 8),
            Spec::ReverseBits => reversed("x", 64, 1),
            Spec::ToFloat { signed, bits: 64 } => {
                return format!("(= {} {})", as_float("r", 64), to_float("x", signed, 64, "RNE"));
            }
            Spec::ToFloat { signed, bits } => {
                let rounded = format!("((_ to_fp {}) mode {})", format_of(bits), as_float(&low("r"), 32));
                return format!("(= {rounded} {})", to_float("x", signed, bits, "mode"));
            }
            Spec::FromFloat { signed, saturating, bits } => {
                let float = if bits == 64 { "x".into() } else { low("x") };
                let (fits, expected) = from_float(&float, bits, Integer { bits: 64, signed });
                return format!("(=> (or {saturating} {fits}) (= r {expected}))");
            }
            Spec::Overflowing { arithmetic, signed } => {
                let overflowed = format!("(distinct {} {})", exact(arithmetic, signed), extend("r", 64, signed));
                return format!("(and (= r ({} x y)) (= s {}))", operator(arithmetic), truth(&overflowed, 64));
            }
            Spec::Saturate { signed, to } => clamp(&extend("x", 64, signed), to),
            Spec::Saturating { arithmetic, signed, to } => clamp(&exact(arithmetic, signed), to),
            Spec::SaturatingShift { signed } => {
                clamp(&format!("(bvshl {} {})", extend("x", 64, signed), count("y", 128)), Integer { bits: 64, signed })
            }
        };
        format!("(= r {expected})")
    }
}
