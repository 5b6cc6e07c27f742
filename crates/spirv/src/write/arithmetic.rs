//! Arithmetic, comparisons and casts. SPIR-V's Booleans are not integers, so `i1` takes other instructions.

use super::bfloat::is_bfloat;
use super::types::storage_class;
use super::{Object, Writer};
use crate::Id;
use crate::error::{Result, unsupported};
use crate::tables::{operator::*, right};
use genx::llvm::{FloatPredicate, Opcode, Predicate, Value};
use spirv::{Op, StorageClass};

impl<'m> Writer<'m> {
    pub(super) fn arithmetic(&mut self, opcode: Opcode, instruction: Value<'m>) -> Result<Object> {
        let x = self.operand(instruction.operand(0))?;
        if opcode == Opcode::Select {
            let [then, otherwise] = [1, 2].map(|index| instruction.operand(index));
            let ty = self.operand(if then.is_constant() && !otherwise.is_constant() { otherwise } else { then })?.ty;
            let (then, otherwise) = (self.operand_as(then, ty)?, self.operand_as(otherwise, ty)?);
            return Ok(self.select(x, then, otherwise));
        }
        let unary_type = (instruction.operand_count() == 1).then(|| self.result_type(instruction)).transpose()?;
        let has_bfloat = || is_bfloat(instruction.ty()) || is_bfloat(instruction.operand(0).ty());
        if self.types.has_bfloat && opcode != Opcode::BitCast && has_bfloat() {
            return self.bfloat_arithmetic(opcode, x, instruction);
        } else if let Some(ty) = unary_type {
            return self.unary(opcode, x, ty, instruction);
        }
        let y = self.operand(instruction.operand(1))?;
        if let Some(predicate) = instruction.predicate() {
            return Ok(self.compare_integers(predicate, x, y));
        } else if let Some(predicate) = instruction.float_predicate() {
            return Ok(self.compare_floats(predicate, x, y));
        }
        let op = right(INTEGER, opcode)
            .or(right(FLOAT, opcode))
            .ok_or_else(|| unsupported!("the instruction {instruction}"))?;
        if instruction.ty().scalar().int_bits() == Some(1) {
            // The only shift count is 0, and the only divisor is 1.
            return Ok(match right(LOGICAL, opcode) {
                Some(op) => self.apply(op, x, y),
                None if matches!(opcode, Opcode::URem | Opcode::SRem) => self.number(x.ty, 0),
                None => x,
            });
        }
        let result = self.apply(op, x, y);
        if !self.in_constant && instruction.block().is_some() {
            self.body.promising.push((instruction, result.id));
            self.body.float_products.extend((opcode == Opcode::FMul).then_some(instruction));
        }
        Ok(result)
    }

    pub(super) fn unary(&mut self, opcode: Opcode, x: Object, ty: Id, instruction: Value<'m>) -> Result<Object> {
        let is_signed = matches!(opcode, Opcode::SExt | Opcode::SIToFP);
        Ok(match opcode {
            Opcode::FNeg => self.op(Op::FNegate, ty, &[x.id]),
            Opcode::BitCast | Opcode::AddrSpaceCast if self.target(x.ty).is_some() => {
                self.pointer_cast(x, ty, instruction)?
            }
            Opcode::BitCast => self.bitcast(x, ty),
            Opcode::ZExt | Opcode::SExt if self.kind(x.ty) == Op::TypeBool => self.extend_boolean(x, ty, is_signed),
            Opcode::Trunc if self.kind(ty) == Op::TypeBool => self.low_bit(x),
            _ => {
                let op = right(CONVERSIONS, opcode).ok_or_else(|| unsupported!("the instruction {instruction}"))?;
                let x = self.without_booleans(x, is_signed);
                if self.kind(ty) != Op::TypeBool {
                    return Ok(self.op(op, ty, &[x.id]));
                }
                let wide = self.with_int(ty, 32);
                let wide = self.op(op, wide, &[x.id]);
                self.low_bit(wide)
            }
        })
    }

    fn pointer_cast(&mut self, x: Object, ty: Id, cast: Value<'m>) -> Result<Object> {
        let Some((class, pointee)) = self.target(x.ty) else { return Ok(x) };
        let pointee =
            if cast.ty().scalar().pointee().is_some() { self.target(ty).map(|target| target.1) } else { Some(pointee) };
        let Some(pointee) = pointee else { return self.coerce(x, ty) };
        // A builtin variable cannot be reached through any other class.
        let class = if class == StorageClass::Input {
            class
        } else {
            storage_class(cast.ty().scalar().address_space().unwrap_or_default())?
        };
        let pointer = self.pointer(class, pointee);
        let ty = self.with_scalar(x.ty, pointer);
        self.coerce(x, ty)
    }

    /// Gives a pointer another pointee or storage class.
    pub(super) fn coerce(&mut self, mut x: Object, ty: Id) -> Result<Object> {
        if let Some(((from, pointee), (to, _))) = (x.ty != ty).then(|| self.target(x.ty).zip(self.target(ty))).flatten()
        {
            let is_generic = |class| !matches!(class, StorageClass::UniformConstant | StorageClass::Input);
            if from != to && !self.is_vector_compute && !(is_generic(from) && is_generic(to)) {
                return Err(unsupported!("a cast from {from:?} to {to:?} memory"));
            }
            let steps = [
                (Op::PtrCastToGeneric, from, StorageClass::Generic),
                (Op::GenericCastToPtr, StorageClass::Generic, to),
            ];
            for (op, _, class) in steps.into_iter().filter(|step| from != to && step.1 != step.2) {
                let pointer = self.pointer(class, pointee);
                let step = self.with_scalar(x.ty, pointer);
                x = self.op(op, step, &[x.id]);
            }
        }
        Ok(if x.ty == ty { x } else { self.op(Op::Bitcast, ty, &[x.id]) })
    }

    pub(super) fn select(&mut self, mut condition: Object, then: Object, otherwise: Object) -> Object {
        if !self.for_intel && self.lanes(condition.ty) == 1 {
            condition = self.splat(condition, self.lanes(then.ty));
        }
        if matches!(self.kind(then.ty), Op::TypeStruct | Op::TypeArray) {
            self.out.least_version =
                self.out.least_version.max(Some((crate::Version(4), "a select between aggregates")));
        }
        self.op(Op::Select, then.ty, &[condition.id, then.id, otherwise.id])
    }

    pub(super) fn compare(&mut self, op: Op, x: Object, y: Object) -> Object {
        let ty = self.with_int(x.ty, 1);
        self.op(op, ty, &[x.id, y.id])
    }

    pub(super) fn compare_with(&mut self, op: Op, x: Object, bits: u64) -> Object {
        let y = self.number(x.ty, bits);
        self.compare(op, x, y)
    }

    pub(super) fn apply_with(&mut self, op: Op, x: Object, bits: u64) -> Object {
        let y = self.number(x.ty, bits);
        self.apply(op, x, y)
    }

    fn compare_integers(&mut self, predicate: Predicate, x: Object, y: Object) -> Object {
        match predicate {
            Predicate::Eq if self.kind(x.ty) == Op::TypeBool => return self.apply(Op::LogicalEqual, x, y),
            Predicate::Ne if self.kind(x.ty) == Op::TypeBool => return self.apply(Op::LogicalNotEqual, x, y),
            _ => {}
        }
        let [x, y] = [x, y].map(|operand| match self.kind(operand.ty) {
            Op::TypeInt | Op::TypeBool => self.without_booleans(operand, predicate.name().starts_with('s')),
            _ => {
                let address = self.with_int(operand.ty, self.address_bits);
                self.op(Op::ConvertPtrToU, address, &[operand.id])
            }
        });
        self.compare(right(COMPARISONS, predicate).expect("every predicate is listed"), x, y)
    }

    pub(super) fn compare_floats(&mut self, predicate: FloatPredicate, x: Object, y: Object) -> Object {
        let ty = self.with_int(x.ty, 1);
        match right(FLOAT_COMPARISONS, predicate) {
            Some(op) => self.compare(op, x, y),
            None => self.number(ty, (predicate == FloatPredicate::True).into()),
        }
    }

    pub(super) fn extend_boolean(&mut self, x: Object, ty: Id, is_signed: bool) -> Object {
        let (one, zero) = (self.number(ty, if is_signed { u64::MAX } else { 1 }), self.number(ty, 0));
        self.select(x, one, zero)
    }

    /// Widens Booleans to 32 bits.
    pub(super) fn without_booleans(&mut self, x: Object, is_signed: bool) -> Object {
        if self.kind(x.ty) != Op::TypeBool {
            return x;
        }
        let ty = self.with_int(x.ty, 32);
        self.extend_boolean(x, ty, is_signed)
    }

    fn low_bit(&mut self, x: Object) -> Object {
        let bit = self.apply_with(Op::BitwiseAnd, x, 1);
        self.compare_with(Op::INotEqual, bit, 0)
    }

    /// Truncates an integer, or extends it with zeros.
    pub(super) fn resize(&mut self, x: Object, bits: u32) -> Object {
        let ty = self.with_int(x.ty, bits);
        if ty == x.ty { x } else { self.op(Op::UConvert, ty, &[x.id]) }
    }

    pub(super) fn bitcast(&mut self, x: Object, ty: Id) -> Object {
        // Vector-compute code casts its predicates as LLVM does. Elsewhere they have no bits to cast.
        match (self.kind(x.ty), self.kind(ty)) {
            _ if x.ty == ty => x,
            (Op::TypeBool, _) if !self.is_vector_compute => {
                let packed = self.int(self.lanes(x.ty));
                let bits = (0..self.lanes(x.ty)).map(|lane| {
                    let flag = self.lane(x, lane);
                    let bit = self.extend_boolean(flag, packed, false);
                    self.apply_with(Op::ShiftLeftLogical, bit, lane.into())
                });
                let bits: Vec<_> = bits.collect();
                let all = bits.into_iter().reduce(|all, bit| self.apply(Op::BitwiseOr, all, bit)).unwrap_or(x);
                self.bitcast(all, ty)
            }
            (_, Op::TypeBool) if !self.is_vector_compute => {
                let packed = self.int(self.lanes(ty));
                let packed = self.bitcast(x, packed);
                let flags = (0..self.lanes(ty)).map(|lane| {
                    let shifted = self.apply_with(Op::ShiftRightLogical, packed, lane.into());
                    self.low_bit(shifted)
                });
                let flags: Vec<_> = flags.collect();
                self.pack(ty, &flags)
            }
            _ => self.op(Op::Bitcast, ty, &[x.id]),
        }
    }
}
