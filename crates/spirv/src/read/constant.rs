//! Constants. One that LLVM has no constant for, such as an open specialization constant, is deferred: each function
//! that uses it computes it on entry.

use super::types::{is_boolean, is_float, is_integer, is_pointer};
use super::{Entry, Object, Reader};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::format::binary::Instruction;
use crate::format::grammar;
use crate::tables::builtin::SAMPLER_INITIALIZER;
use crate::tables::decoration::SPEC_CONSTANTS;
use crate::{Id, MAX_NESTING, SpecConstants};
use genx::llvm::Value;
use genx::llvm::detail::{MemoryUse, Metadata};
use spirv::{Decoration, Op};

impl<'m> Reader<'m> {
    pub(super) fn global_constant(&mut self, instruction: Instruction<'m>, place: u32) -> Result<Entry<'m>> {
        let (ty, id) = (instruction.operands[0], instruction.operands[1]);
        let parts: Vec<_> = match instruction.op {
            Op::ConstantComposite | Op::SpecConstantComposite => instruction.inputs().to_vec(),
            Op::SpecConstantOp => grammar::ids(instruction)?,
            _ => Vec::new(),
        };
        if let Some(part) =
            parts.iter().find(|&&part| !matches!(self.entry(part), Entry::Object(_) | Entry::Deferred(_)))
        {
            return Err(invalid!("%{part} is not a constant, or is defined too late"));
        }
        if !parts.is_empty() {
            let depth = 1 + parts.iter().filter_map(|part| self.depths.get(part)).max().unwrap_or(&0);
            if depth > MAX_NESTING {
                return Err(unsupported!("a constant more than {MAX_NESTING} deep"));
            }
            self.depths.insert(id, depth);
        }
        if let Some(spec_id) = self.open_spec_id(instruction) {
            let node = [self.module.metadata_i32(spec_id), Metadata::of(self.scalar_constant(instruction)?)];
            self.module.extend_named_list(SPEC_CONSTANTS, Some(self.module.metadata_node(&node)));
            return Ok(Entry::Deferred(place));
        } else if instruction.op == Op::ConstantSampler
            || parts.iter().any(|&part| matches!(self.entry(part), Entry::Deferred(_)))
        {
            return Ok(Entry::Deferred(place));
        }
        let value = self.constant(instruction)?;
        Ok(if value.is_constant() { Entry::Object(Object { value, ty }) } else { Entry::Deferred(place) })
    }

    fn spec_id(&self, instruction: Instruction<'m>) -> Option<u32> {
        let is_scalar = matches!(instruction.op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse);
        Some(is_scalar.then(|| self.index.decoration(instruction.operands[1], Decoration::SpecId))??[0])
    }

    fn open_spec_id(&self, instruction: Instruction<'m>) -> Option<u32> {
        self.spec_id(instruction).filter(|_| matches!(self.options.spec_constants, SpecConstants::Keep))
    }

    /// Computes a deferred constant at the start of the current function.
    pub(super) fn materialize(&mut self, id: Id, place: u32) -> Result<Object<'m>> {
        if let Some(&object) = self.body.materialized.get(&id) {
            return Ok(object);
        }
        let instruction = self.index.globals[place as usize];
        let prologue = self.body.prologue.take().map(|prologue| std::mem::replace(&mut self.builder, prologue));
        let value = self.constant(instruction);
        if let Some(outer) = prologue {
            self.body.prologue = Some(std::mem::replace(&mut self.builder, outer));
        }
        let object = Object { value: value.map_err(|error| instruction.blame(error))?, ty: instruction.operands[0] };
        self.body.materialized.insert(id, object);
        Ok(object)
    }

    /// A constant where LLVM allows no instruction. `role` is for the message.
    pub(super) fn fixed_constant(&self, id: Id, role: &str) -> Result<Value<'m>> {
        match self.entry(id) {
            Entry::Object(object) if object.value.is_constant() => Ok(object.value),
            Entry::Deferred(_) => Err(unsupported!("an open specialization constant or a sampler as {role}")),
            _ => Err(invalid!("%{id}, {role}, is not a constant")),
        }
    }

    pub(super) fn fixed_number(&self, id: Id, role: &str) -> Result<u64> {
        self.fixed_constant(id, role)?.as_int().ok_or_else(|| invalid!("%{id}, {role}, is not an integer"))
    }

    pub(super) fn constant(&mut self, instruction: Instruction<'m>) -> Result<Value<'m>> {
        let (ty, inputs) = (self.value_type(instruction.operands[0])?, instruction.inputs());
        let value = match instruction.op {
            Op::Undef => ty.undef(),
            Op::ConstantNull => ty.zero(),
            Op::ConstantComposite | Op::SpecConstantComposite => self.construct(ty, inputs)?,
            Op::SpecConstantOp => {
                let op = Op::from_u32(inputs[0]).ok_or_else(|| invalid!("unknown opcode {}", inputs[0]))?;
                self.operation(op, instruction.operands[0], &inputs[1..])?
                    .ok_or_else(|| unsupported!("Op{op:?} in a constant"))?
            }
            Op::ConstantFunctionPointerINTEL => {
                let function = self.function(inputs[0])?.as_value();
                ensure!(is_pointer(ty) && !ty.is_vector(), "its type is not a pointer");
                self.cast_pointer(function, ty)
            }
            Op::ConstantSampler => {
                let bits = self.i32((inputs[0] & 7) << 1 | inputs[1] & 1 | 0x10 << (inputs[2] & 1));
                self.call_symbol(SAMPLER_INITIALIZER.to_owned(), ty, &[bits], MemoryUse::None)
            }
            _ => match self.open_spec_id(instruction) {
                Some(spec_id) => {
                    let arguments = [self.i32(spec_id), self.scalar_constant(instruction)?]
                        .map(|value| self.plain_argument(value, false));
                    self.call_builtin("__spirv_SpecConstant", ty, &arguments, MemoryUse::None)
                }
                None => self.scalar_constant(instruction)?,
            },
        };
        ensure!(value.ty() == ty, "it gives {}, not {ty}", value.ty());
        Ok(value)
    }

    fn scalar_constant(&self, instruction: Instruction<'m>) -> Result<Value<'m>> {
        let ty = self.ty(instruction.operands[0])?;
        let chosen = match (&self.options.spec_constants, self.spec_id(instruction)) {
            (SpecConstants::Fix(values), Some(spec_id)) => {
                values.iter().rfind(|value| value.0 == spec_id).map(|value| value.1)
            }
            _ => None,
        };
        let is_scalar = !ty.is_vector();
        Ok(match instruction.op {
            Op::ConstantTrue | Op::SpecConstantTrue if is_scalar && is_boolean(ty) => {
                ty.int((chosen != Some(0)).into())
            }
            Op::ConstantFalse | Op::SpecConstantFalse if is_scalar && is_boolean(ty) => {
                ty.int((chosen.unwrap_or(0) != 0).into())
            }
            Op::Constant | Op::SpecConstant if is_scalar && (is_integer(ty) || is_float(ty)) => {
                let words = self.module.bits_of(ty).div_ceil(32) as usize;
                ensure!(
                    instruction.inputs().len() == words,
                    "{ty} takes {words} words, not {}",
                    instruction.inputs().len()
                );
                chosen.map_or_else(
                    || ty.with_words(instruction.inputs()),
                    |bits| ty.with_words(&[bits as u32, (bits >> 32) as u32]),
                )
            }
            _ => return Err(unsupported!("this constant of type {ty}")),
        })
    }
}
