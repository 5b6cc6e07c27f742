//! `bfloat`, which the driver's SPIR-V lacks. A value is its 16 bits, and arithmetic is done in `float`.
//!
//! `float` has more than twice the precision, so to round a sum, product, quotient or root twice changes nothing.
//! Anything wider is first rounded to odd, which keeps the second rounding right.

use super::intrinsic::stem_of;
use super::types::parts;
use super::{Object, Writer};
use crate::Id;
use crate::error::{Result, unsupported};
use crate::tables::{operator::*, right};
use genx::llvm::{Function, Opcode, Type, TypeKind, Value};
use spirv::{FunctionControl, Op};

const SIGN: u64 = 0x8000;
const QUIET: u64 = 0x40;
const FLOAT_PRECISION: u32 = 24;

/// The `llvm.genx` intrinsics that only move their lanes, or that know `i16` lanes for `bfloat`.
const MOVING: &str = "rdregionf wrregionf wrconstregion constantf vload vstore oword media gather gather4 \
                      scatter scatter4 svm.block svm.gather svm.gather4 svm.scatter svm.scatter4 lsc.load lsc.load2d \
                      lsc.store lsc.store2d raw dpas dpas2 dpasw";
/// Those that work on the value of each lane.
const COMPUTING: &str = "sat absf fmax fmin frc rndd rnde rndu rndz inv sqrt rsqrt log exp pow sin cos ieee \
                         fptosi.sat fptoui.sat";

pub fn is_bfloat(ty: Type<'_>) -> bool {
    ty.scalar().kind() == TypeKind::BFloat
}

/// Whether a function type takes or gives one.
pub fn passes_bfloat(signature: Type<'_>) -> bool {
    parts(signature).into_iter().any(is_bfloat)
}

fn is_among(name: &str, stems: &'static str) -> bool {
    name.strip_prefix("llvm.genx.").and_then(|name| stem_of(name, stems.split_whitespace())).is_some()
}

/// The name under which an intrinsic that moves `bfloat` lanes is imported.
pub fn integer_form(function: Function<'_>) -> Option<String> {
    let name = passes_bfloat(function.signature()).then(|| function.name()).filter(|name| is_among(name, MOVING))?;
    Some(name.replace("bf16", "i16").replace("regionf", "regioni").replace("constantf", "constanti"))
}

impl<'m> Writer<'m> {
    /// An instruction that computes with a `bfloat` or gives one. `x` is its first operand.
    pub(super) fn bfloat_arithmetic(&mut self, opcode: Opcode, x: Object, instruction: Value<'m>) -> Result<Object> {
        let ty = self.result_type(instruction)?;
        match opcode {
            Opcode::FNeg => return Ok(self.apply_with(Op::BitwiseXor, x, SIGN)),
            Opcode::FPTrunc | Opcode::SIToFP | Opcode::UIToFP => {
                let float = match opcode {
                    Opcode::FPTrunc => self.float_to_odd(x),
                    _ => self.integer_to_odd(x, opcode == Opcode::SIToFP)?,
                };
                return Ok(self.narrow(float));
            }
            _ => {}
        }
        let x = self.widen(x);
        if instruction.operand_count() == 1 {
            return if x.ty == ty { Ok(x) } else { self.unary(opcode, x, ty, instruction) };
        }
        let y = self.operand(instruction.operand(1)).map(|y| self.widen(y))?;
        if let Some(predicate) = instruction.float_predicate() {
            return Ok(self.compare_floats(predicate, x, y));
        }
        let op = right(FLOAT, opcode).ok_or_else(|| unsupported!("the instruction {instruction}"))?;
        let result = self.apply(op, x, y);
        Ok(self.narrow(result))
    }

    /// A call of an intrinsic or a builtin that computes with `bfloat`. `stem` is given for one of LLVM's own.
    pub(super) fn bfloat_call(&mut self, name: &str, stem: Option<&str>, call: Value<'m>) -> Result<Object> {
        let refusal = || unsupported!("@{name}, which computes with bfloat,");
        let is_lane_wise =
            |stem: &str| !matches!(stem, "experimental.constrained" | "vector.reduce.fadd" | "vector.reduce.fmul");
        if !stem.map_or_else(|| is_among(name, COMPUTING), is_lane_wise) {
            return Err(refusal());
        }
        let mut arguments = self.operands(call.arguments())?;
        match (stem, &arguments[..]) {
            (Some("canonicalize"), &[x]) => {
                let float = self.widen(x);
                return Ok(self.narrow(float));
            }
            (Some("fabs"), &[x]) => return Ok(self.apply_with(Op::BitwiseAnd, x, !SIGN)),
            (Some("copysign"), &[x, y]) => {
                let (size, sign) =
                    (self.apply_with(Op::BitwiseAnd, x, !SIGN), self.apply_with(Op::BitwiseAnd, y, SIGN));
                return Ok(self.apply(Op::BitwiseOr, size, sign));
            }
            _ => {}
        }
        for (argument, _) in arguments.iter_mut().zip(call.arguments()).filter(|pair| is_bfloat(pair.1.ty())) {
            *argument = self.widen(*argument);
        }
        let (ty, gives_bfloat) = (self.result_type(call)?, is_bfloat(call.ty()));
        let ty = if gives_bfloat { self.with_float(ty) } else { ty };
        let result = match (stem, &arguments[..]) {
            (Some("fma" | "fmuladd"), &[x, y, z]) => self.fused_to_odd(x, y, z)?,
            (Some(stem), _) => self.computed(stem, arguments, ty)?,
            (None, _) => self.call_import(name.replace("bf16", "f32"), FunctionControl::PURE, ty, &arguments),
        };
        Ok(if gives_bfloat { self.narrow(result) } else { result })
    }

    fn with_float(&mut self, ty: Id) -> Id {
        let float = self.float(32);
        self.with_scalar(ty, float)
    }

    fn float_bits(&mut self, float: Object) -> Object {
        let ty = self.with_int(float.ty, 32);
        self.bitcast(float, ty)
    }

    fn widen(&mut self, x: Object) -> Object {
        let (word, ty) = (self.resize(x, 32), self.with_float(x.ty));
        let bits = self.apply_with(Op::ShiftLeftLogical, word, 16);
        self.bitcast(bits, ty)
    }

    /// Rounds to the nearest, and a tie to even.
    fn narrow(&mut self, float: Object) -> Object {
        let bits = self.float_bits(float);
        let upper = self.apply_with(Op::ShiftRightLogical, bits, 16);
        let (parity, below_half) = (self.apply_with(Op::BitwiseAnd, upper, 1), self.apply_with(Op::IAdd, bits, 0x7fff));
        let carried = self.apply(Op::IAdd, below_half, parity);
        let (rounded, nan) =
            (self.apply_with(Op::ShiftRightLogical, carried, 16), self.apply_with(Op::BitwiseOr, upper, QUIET));
        let is_nan = self.compare(Op::FUnordNotEqual, float, float);
        let result = self.select(is_nan, nan, rounded);
        self.resize(result, 16)
    }

    /// Of the two floats around a number, the one whose last bit is set. `near` is either of them, or the number itself.
    fn odd_neighbour(&mut self, near: Object, is_too_high: Object, is_too_low: Object) -> Object {
        let bits = self.float_bits(near);
        let is_negative = self.compare_with(Op::SLessThan, bits, 0);
        let [high, low] = [is_too_high, is_too_low].map(|flag| self.extend_boolean(flag, bits.ty, false));
        let (overshoot, inexact) = (self.select(is_negative, low, high), self.apply(Op::BitwiseOr, high, low));
        let toward_zero = self.apply(Op::ISub, bits, overshoot);
        let odd = self.apply(Op::BitwiseOr, toward_zero, inexact);
        self.bitcast(odd, near.ty)
    }

    fn float_to_odd(&mut self, x: Object) -> Object {
        let ty = self.with_float(x.ty);
        if ty == x.ty {
            return x;
        }
        let near = self.op(Op::FConvert, ty, &[x.id]);
        let back = self.op(Op::FConvert, x.ty, &[near.id]);
        let [high, low] = [Op::FOrdGreaterThan, Op::FOrdLessThan].map(|op| self.compare(op, back, x));
        self.odd_neighbour(near, high, low)
    }

    /// `x * y + z`. Less the larger term, the sum is exact, so what then remains has the sign of the error.
    fn fused_to_odd(&mut self, x: Object, y: Object, z: Object) -> Result<Object> {
        let (sum, product) = (self.computed("fma", vec![x, y, z], x.ty)?, self.apply(Op::FMul, x, y));
        let (negated, z_less_sum) = (self.op(Op::FNegate, x.ty, &[sum.id]), self.apply(Op::FSub, z, sum));
        let product_less_sum = self.computed("fma", vec![x, y, negated], x.ty)?;
        let by_product = self.apply(Op::FAdd, product_less_sum, z);
        let by_z = self.computed("fma", vec![x, y, z_less_sum], x.ty)?;
        let (product, z) = (self.computed("fabs", vec![product], x.ty)?, self.computed("fabs", vec![z], x.ty)?);
        let is_z_larger = self.compare(Op::FOrdGreaterThan, z, product);
        let error = self.select(is_z_larger, by_z, by_product);
        let [high, low] = [Op::FOrdLessThan, Op::FOrdGreaterThan].map(|op| self.compare_with(op, error, 0));
        Ok(self.odd_neighbour(sum, high, low))
    }

    /// Folds the bits that `float` would lose into one, far enough below those that decide the rounding.
    fn integer_to_odd(&mut self, x: Object, is_signed: bool) -> Result<Object> {
        let mut x = self.without_booleans(x, is_signed);
        let (bits, ty) = (self.bits(x.ty), self.with_float(x.ty));
        if bits > 64 {
            return Err(unsupported!("a conversion from i{bits} to bfloat"));
        }
        let mut size = x;
        if is_signed && bits > FLOAT_PRECISION {
            let sign = self.apply_with(Op::ShiftRightArithmetic, x, (bits - 1).into());
            size = self.apply(Op::BitwiseXor, x, sign);
        }
        // Each step keeps 10 to 24 bits.
        for top in (FLOAT_PRECISION..bits).step_by(14) {
            let lost = (1 << (top - 10)) - 1;
            let low = self.apply_with(Op::BitwiseAnd, x, lost);
            let carry = self.apply_with(Op::IAdd, low, lost);
            let marked = self.apply(Op::BitwiseOr, x, carry);
            let folded = self.apply_with(Op::BitwiseAnd, marked, !lost);
            let is_large = self.compare_with(Op::UGreaterThanEqual, size, 1 << top);
            x = self.select(is_large, folded, x);
        }
        Ok(self.op(if is_signed { Op::ConvertSToF } else { Op::ConvertUToF }, ty, &[x.id]))
    }
}
