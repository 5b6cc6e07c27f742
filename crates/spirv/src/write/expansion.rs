//! LLVM's intrinsics that take several instructions. No shift here has a count that is out of range.

use super::{Object, Writer};
use crate::Id;
use crate::error::{Result, unsupported};
use crate::tables::capability;
use spirv::{FunctionControl, Op, OpenclStd100Op as Cl};

pub const NAMES: [&str; 27] = [
    "fshl",
    "fshr",
    "bswap",
    "bitreverse",
    "maximum",
    "minimum",
    "uadd.with.overflow",
    "usub.with.overflow",
    "sadd.with.overflow",
    "ssub.with.overflow",
    "umul.with.overflow",
    "smul.with.overflow",
    "fptosi.sat",
    "fptoui.sat",
    "vector.reduce.add",
    "vector.reduce.mul",
    "vector.reduce.and",
    "vector.reduce.or",
    "vector.reduce.xor",
    "vector.reduce.smax",
    "vector.reduce.smin",
    "vector.reduce.umax",
    "vector.reduce.umin",
    "vector.reduce.fadd",
    "vector.reduce.fmul",
    "vector.reduce.fmax",
    "vector.reduce.fmin",
];

impl Writer<'_> {
    /// `None` leaves the intrinsic to OpenCL.std.
    pub(super) fn expansion(&mut self, name: &str, arguments: &[Object], ty: Id) -> Result<Option<Object>> {
        if let Some(operation) = name.strip_prefix("vector.reduce.") {
            return self.reduction(operation, arguments).map(Some);
        }
        let is_boolean = self.kind(arguments[0].ty) == Op::TypeBool;
        Ok(Some(match (name, arguments) {
            ("smax" | "smin" | "umax" | "umin", &[x, y]) => self.combine(name, x, y)?,
            ("abs" | "ctpop" | "bitreverse" | "fshl", &[x, ..]) if is_boolean => x,
            _ if is_boolean => return Ok(None),
            ("abs", &[x, _]) if self.is_vector_compute => {
                let (is_negative, zero) = (self.compare_with(Op::SLessThan, x, 0), self.number(ty, 0));
                let negated = self.apply(Op::ISub, zero, x);
                self.select(is_negative, negated, x)
            }
            ("ctlz", &[x, _]) if self.for_intel && self.bits(ty) == 32 => {
                self.call_import(format!("llvm.genx.lzd.{}", self.overload(ty)), FunctionControl::PURE, ty, &[x])
            }
            ("fshl" | "fshr", &[high, low, count]) => self.funnel_shift(high, low, count, name == "fshl"),
            ("bitreverse", &[x]) if self.allows(capability::BIT_INSTRUCTIONS) && !self.options.intel_driver => {
                self.op(Op::BitReverse, ty, &[x.id])
            }
            ("bitreverse", &[x]) => self.reverse(x, 1)?,
            ("bswap", &[x]) => self.reverse(x, 8)?,
            ("maximum" | "minimum", &[x, y]) => self.ieee_extremum(x, y, name == "maximum"),
            ("fptosi.sat" | "fptoui.sat", &[x]) if self.kind(ty) != Op::TypeBool => {
                let result = self.op(if name == "fptosi.sat" { Op::ConvertFToS } else { Op::ConvertFToU }, ty, &[x.id]);
                self.out.decorate(result.id, spirv::Decoration::SaturatedConversion, &[]);
                result
            }
            (_, &[x, y]) if name.ends_with(".with.overflow") => {
                let fields = self.with_overflow(&name[..4], x, y);
                self.pack(ty, &fields)
            }
            _ => return Ok(None),
        }))
    }

    fn combine(&mut self, operation: &str, x: Object, y: Object) -> Result<Object> {
        let is_boolean = self.kind(x.ty) == Op::TypeBool;
        let mut pick = |op| {
            let keeps_x = self.compare(op, x, y);
            self.select(keeps_x, x, y)
        };
        let op = match operation {
            "and" | "mul" | "umin" | "smax" if is_boolean => Op::LogicalAnd,
            "or" | "umax" | "smin" if is_boolean => Op::LogicalOr,
            "xor" | "add" if is_boolean => Op::LogicalNotEqual,
            "smax" => return Ok(pick(Op::SGreaterThan)),
            "smin" => return Ok(pick(Op::SLessThan)),
            "umax" => return Ok(pick(Op::UGreaterThan)),
            "umin" => return Ok(pick(Op::ULessThan)),
            "fmax" => return Ok(self.extended(Cl::fmax, x.ty, [x.id, y.id])),
            "fmin" => return Ok(self.extended(Cl::fmin, x.ty, [x.id, y.id])),
            _ => {
                use crate::tables::operator::{FLOAT, INTEGER};
                let row = INTEGER.iter().chain(FLOAT).find(|row| row.0.name() == operation);
                row.ok_or_else(|| unsupported!("a reduction by {operation}"))?.1
            }
        };
        Ok(self.apply(op, x, y))
    }

    /// Lane by lane, in order, which is what a float reduction without `reassoc` asks for.
    fn reduction(&mut self, operation: &str, arguments: &[Object]) -> Result<Object> {
        let vector = arguments[arguments.len() - 1];
        let (mut total, first) = if arguments.len() == 2 { (arguments[0], 0) } else { (self.lane(vector, 0), 1) };
        for lane in first..self.lanes(vector.ty) {
            let next = self.lane(vector, lane);
            total = self.combine(operation, total, next)?;
        }
        Ok(total)
    }

    fn funnel_shift(&mut self, high: Object, low: Object, whole_count: Object, is_left: bool) -> Object {
        let bits = u64::from(self.bits(high.ty));
        let last = self.number(high.ty, bits - 1);
        let count = if bits.is_power_of_two() {
            self.apply(Op::BitwiseAnd, whole_count, last)
        } else {
            self.apply_with(Op::UMod, whole_count, bits)
        };

        let sides = [(high, Op::ShiftLeftLogical), (low, Op::ShiftRightLogical)];
        let [(kept, along), (entering, against)] = if is_left { sides } else { [sides[1], sides[0]] };
        let entering = if high == low && bits.is_power_of_two() {
            // The form in which compilers know a rotation.
            let zero = self.number(count.ty, 0);
            let negated = self.apply(Op::ISub, zero, whole_count);
            let rest = self.apply(Op::BitwiseAnd, negated, last);
            self.apply(against, entering, rest)
        } else {
            // Two steps, since one by the whole width would be undefined for a count of 0.
            let (entering, rest) = (self.apply_with(against, entering, 1), self.apply(Op::ISub, last, count));
            self.apply(against, entering, rest)
        };
        let kept = self.apply(along, kept, count);
        self.apply(Op::BitwiseOr, kept, entering)
    }

    /// Reverses the order of the groups of `group` bits, by swapping ever larger halves.
    fn reverse(&mut self, mut x: Object, group: u32) -> Result<Object> {
        let bits = self.bits(x.ty);
        if !bits.is_power_of_two() || bits > 64 {
            return Err(unsupported!("reversing the bits or bytes of an i{bits}"));
        }
        for half in (group.ilog2()..bits.ilog2()).map(|power| 1u64 << power) {
            let lower_halves = u64::MAX / ((1 << half) + 1);
            let (lower, upper) =
                (self.apply_with(Op::BitwiseAnd, x, lower_halves), self.apply_with(Op::ShiftRightLogical, x, half));
            let (lower, upper) = (
                self.apply_with(Op::ShiftLeftLogical, lower, half),
                self.apply_with(Op::BitwiseAnd, upper, lower_halves),
            );
            x = self.apply(Op::BitwiseOr, lower, upper);
        }
        Ok(x)
    }

    /// Unlike `fmax`, it gives NaN for a NaN, and has -0 below +0.
    fn ieee_extremum(&mut self, x: Object, y: Object, is_maximum: bool) -> Object {
        let keeps_x = self.compare(if is_maximum { Op::FOrdGreaterThan } else { Op::FOrdLessThan }, x, y);
        let picked = self.select(keeps_x, x, y);
        let bits = self.with_int(x.ty, self.bits(x.ty));
        let (x_bits, y_bits) = (self.bitcast(x, bits), self.bitcast(y, bits));
        let merged = self.apply(if is_maximum { Op::BitwiseAnd } else { Op::BitwiseOr }, x_bits, y_bits);
        let (merged, are_equal) = (self.bitcast(merged, x.ty), self.compare(Op::FOrdEqual, x, y));
        let ordered = self.select(are_equal, merged, picked);
        let (has_nan, nan) = (self.compare(Op::Unordered, x, y), self.apply(Op::FAdd, x, y));
        self.select(has_nan, nan, ordered)
    }

    /// The wrapped result, and whether it wrapped.
    fn with_overflow(&mut self, operation: &str, x: Object, y: Object) -> [Object; 2] {
        let op = match &operation[1..] {
            "add" => Op::IAdd,
            "sub" => Op::ISub,
            _ => Op::IMul,
        };
        let result = self.apply(op, x, y);
        let overflows = match operation {
            "uadd" => self.compare(Op::ULessThan, result, x),
            "usub" => self.compare(Op::ULessThan, x, y),
            "sadd" | "ssub" => {
                let (fell, should_fall) = (
                    self.compare(Op::SLessThan, result, x),
                    if op == Op::IAdd { Op::SLessThan } else { Op::SGreaterThan },
                );
                let should_fall = self.compare_with(should_fall, y, 0);
                self.apply(Op::LogicalNotEqual, fell, should_fall)
            }
            "umul" => {
                let high = self.extended(Cl::u_mul_hi, x.ty, [x.id, y.id]);
                self.compare_with(Op::INotEqual, high, 0)
            }
            _ => {
                let high = self.extended(Cl::s_mul_hi, x.ty, [x.id, y.id]);
                let sign = self.apply_with(Op::ShiftRightArithmetic, result, (self.bits(x.ty) - 1).into());
                self.compare(Op::INotEqual, high, sign)
            }
        };
        [result, overflows]
    }
}
