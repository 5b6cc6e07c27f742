//! The instructions that only compute, which constants may use too.

use super::types::{is_boolean, is_float, is_integer, is_pointer, same_shape};
use super::{Reader, first};
use crate::Id;
use crate::error::{Result, ensure};
use crate::tables::{left, operator::*};
use genx::llvm::{FloatPredicate, Opcode, Predicate, Type, Value};
use spirv::Op;

type Class = fn(Type<'_>) -> bool;

fn is_integer_or_boolean(ty: Type<'_>) -> bool {
    ty.scalar().int_bits().is_some()
}

impl<'m> Reader<'m> {
    /// `None` if `op` is not such an instruction.
    pub(super) fn operation(&mut self, op: Op, ty_id: Id, inputs: &[u32]) -> Result<Option<Value<'m>>> {
        let ty = self.ty(ty_id)?;
        if let Some(opcode) = left(INTEGER, op) {
            return self.integer_operation(opcode, ty, inputs).map(Some);
        }
        let same_class = left(FLOAT, op)
            .map(|opcode| (opcode, is_float as Class))
            .or(left(LOGICAL, op).map(|opcode| (opcode, is_boolean as Class)));
        if let Some((opcode, class)) = same_class {
            let [x, y] = self.pair(inputs, class)?;
            return Ok(Some(self.builder.binary(opcode, x, y)));
        } else if let Some(predicate) = left(COMPARISONS, op) {
            let [x, y] = self.pair(inputs, |ty| is_integer_or_boolean(ty) || is_pointer(ty))?;
            return Ok(Some(self.builder.icmp(predicate, x, y)));
        } else if let Some(predicate) = left(FLOAT_COMPARISONS, op) {
            let [x, y] = self.pair(inputs, is_float)?;
            return Ok(Some(self.builder.fcmp(predicate, x, y)));
        } else if let Some(opcode) = left(CONVERSIONS, op) {
            return self.conversion(opcode, ty, inputs).map(Some);
        }
        Ok(Some(match op {
            Op::CopyObject | Op::ExpectKHR => self.value(first::<1>(inputs)?[0])?,
            Op::SNegate => {
                self.single(inputs, is_integer).map(|x| self.builder.binary(Opcode::Sub, x.ty().zero(), x))?
            }
            Op::FNegate => self.single(inputs, is_float).map(|x| self.builder.fneg(x))?,
            Op::Not | Op::LogicalNot => {
                let x = self.single(inputs, is_integer_or_boolean)?;
                let ones = x
                    .ty()
                    .scalar()
                    .with_words(&vec![u32::MAX; self.module.bits_of(x.ty().scalar()).div_ceil(32) as usize]);
                self.builder.binary(Opcode::Xor, x, x.ty().splat(ones))
            }
            Op::LogicalEqual => self.pair(inputs, is_boolean).map(|[x, y]| self.builder.icmp(Predicate::Eq, x, y))?,
            Op::PtrEqual => self.pair(inputs, is_pointer).map(|[x, y]| self.builder.icmp(Predicate::Eq, x, y))?,
            Op::PtrNotEqual => self.pair(inputs, is_pointer).map(|[x, y]| self.builder.icmp(Predicate::Ne, x, y))?,
            Op::SMod => self.pair(inputs, is_integer).map(|[x, y]| self.signed_modulus(x, y))?,
            Op::FMod => self.pair(inputs, is_float).map(|[x, y]| self.float_modulus(x, y))?,
            Op::VectorTimesScalar => {
                let x = self.single(inputs, |ty| is_float(ty) && ty.is_vector())?;
                let y = self.value_as(first::<2>(inputs)?[1], x.ty().scalar())?;
                self.builder.binary(Opcode::FMul, x, self.builder.splat(y, x.ty().lanes()))
            }
            Op::Select => {
                let (condition, [_, then, otherwise]) = (self.single(inputs, is_boolean)?, first(inputs)?);
                ensure!(
                    !condition.ty().is_vector() || same_shape(condition.ty(), ty),
                    "its condition does not fit {ty}"
                );
                let (then, otherwise) = (self.value_as(then, ty)?, self.value_as(otherwise, ty)?);
                self.builder.select(condition, then, otherwise)
            }
            Op::Bitcast => self.value(first::<1>(inputs)?[0]).and_then(|x| self.reinterpret(x, ty))?,
            Op::PtrCastToGeneric
            | Op::GenericCastToPtr
            | Op::PtrCastToCrossWorkgroupALTERA
            | Op::CrossWorkgroupCastToPtrALTERA => {
                let x = self.single(inputs, is_pointer)?;
                ensure!(is_pointer(ty) && same_shape(x.ty(), ty), "it cannot cast {} to {ty}", x.ty());
                self.cast_pointer(x, ty)
            }
            Op::AccessChain | Op::InBoundsAccessChain | Op::PtrAccessChain | Op::InBoundsPtrAccessChain => {
                self.access_chain(op, ty, inputs)?
            }
            _ => return self.composite(op, ty, inputs),
        }))
    }

    /// The first operand.
    pub(super) fn single(&mut self, inputs: &[u32], class: Class) -> Result<Value<'m>> {
        let [id] = first(inputs)?;
        let x = self.value(id)?;
        ensure!(class(x.ty()), "it cannot take %{id}, which is {}", x.ty());
        Ok(x)
    }

    /// The first two operands, which have one type.
    fn pair(&mut self, inputs: &[u32], class: Class) -> Result<[Value<'m>; 2]> {
        let x = self.single(inputs, class)?;
        Ok([x, self.value_as(first::<2>(inputs)?[1], x.ty())?])
    }

    fn integer_operation(&mut self, opcode: Opcode, ty: Type<'m>, inputs: &[u32]) -> Result<Value<'m>> {
        if !matches!(opcode, Opcode::Shl | Opcode::LShr | Opcode::AShr) {
            return self.pair(inputs, is_integer_or_boolean).map(|[x, y]| self.builder.binary(opcode, x, y));
        }
        let (x, count) =
            (self.single(inputs, is_integer_or_boolean)?, self.single(&inputs[1..], is_integer_or_boolean)?);
        ensure!(x.ty() == ty && same_shape(ty, count.ty()), "its operands do not fit {ty}");
        Ok(self.builder.binary(opcode, x, self.builder.resize(count, ty, false)))
    }

    fn conversion(&mut self, opcode: Opcode, ty: Type<'m>, inputs: &[u32]) -> Result<Value<'m>> {
        let (from, to): (Class, Class) = match opcode {
            Opcode::ZExt | Opcode::SExt => (is_integer_or_boolean, is_integer_or_boolean),
            Opcode::FPExt => (is_float, is_float),
            Opcode::FPToUI | Opcode::FPToSI => (is_float, is_integer_or_boolean),
            Opcode::PtrToInt => (is_pointer, is_integer),
            Opcode::IntToPtr => (is_integer, is_pointer),
            _ => (is_integer_or_boolean, is_float),
        };
        let x = self.single(inputs, from)?;
        ensure!(to(ty) && same_shape(x.ty(), ty), "it cannot convert {} to {ty}", x.ty());
        Ok(match opcode {
            Opcode::ZExt | Opcode::SExt => self.builder.resize(x, ty, opcode == Opcode::SExt),
            Opcode::FPExt if ty.scalar().float_bits() < x.ty().scalar().float_bits() => {
                self.builder.cast(Opcode::FPTrunc, x, ty)
            }
            _ => self.builder.cast(opcode, x, ty),
        })
    }

    /// Both are pointers, or vectors of them of one length.
    pub(super) fn cast_pointer(&self, x: Value<'m>, ty: Type<'m>) -> Value<'m> {
        let is_same_space = x.ty().scalar().address_space() == ty.scalar().address_space();
        self.builder.cast(if is_same_space { Opcode::BitCast } else { Opcode::AddrSpaceCast }, x, ty)
    }

    /// Unlike LLVM's `bitcast`, SPIR-V's also goes between pointers and numbers.
    fn reinterpret(&self, mut x: Value<'m>, ty: Type<'m>) -> Result<Value<'m>> {
        let (from, address) = (x.ty(), self.module.int_type(self.index.address_bits));
        if is_pointer(from) && is_pointer(ty) && same_shape(from, ty) {
            return Ok(self.cast_pointer(x, ty));
        } else if is_pointer(from) {
            x = self.builder.cast(Opcode::PtrToInt, x, from.with_scalar(address));
        }
        let bits = if is_pointer(ty) { ty.with_scalar(address) } else { ty };
        ensure!(x.can_bitcast(bits), "it cannot cast {from} to {ty}");
        Ok(self.builder.cast(Opcode::IntToPtr, self.builder.bitcast(x, bits), ty))
    }

    /// The remainder with the sign of the divisor.
    fn signed_modulus(&self, x: Value<'m>, y: Value<'m>) -> Value<'m> {
        let (b, zero) = (&self.builder, x.ty().zero());
        let remainder = b.binary(Opcode::SRem, x, y);
        let signs_differ = b.icmp(Predicate::Slt, b.binary(Opcode::Xor, x, y), zero);
        let is_off = b.binary(Opcode::And, signs_differ, b.icmp(Predicate::Ne, remainder, zero));
        b.select(is_off, b.binary(Opcode::Add, remainder, y), remainder)
    }

    fn float_modulus(&self, x: Value<'m>, y: Value<'m>) -> Value<'m> {
        let b = &self.builder;
        let remainder = b.binary(Opcode::FRem, x, y);
        let signed = b.call(self.module.intrinsic("llvm.copysign", &[x.ty()]), &[remainder, y]);
        b.select(b.fcmp(FloatPredicate::One, remainder, signed), b.binary(Opcode::FAdd, remainder, y), signed)
    }
}
