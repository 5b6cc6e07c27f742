//! Masked gathers and scatters, as instructions or as imports.

use super::Reader;
use super::decoration::checked_alignment;
use super::types::{is_boolean, is_pointer, same_shape};
use crate::Id;
use crate::error::{Result, ensure};
use crate::format::binary::Instruction;
use genx::llvm::{Type, Value};
use spirv::Op;

impl<'m> Reader<'m> {
    /// A vector of pointers, as one to the lanes of `data`, and the mask for them.
    fn masked(&mut self, pointers: Id, mask: Id, data: Type<'m>) -> Result<(Value<'m>, Value<'m>)> {
        let (pointers, mask) = (self.single(&[pointers], is_pointer)?, self.single(&[mask], is_boolean)?);
        ensure!(
            data.is_vector() && same_shape(pointers.ty(), data) && same_shape(mask.ty(), data),
            "its operands differ in length"
        );
        let space = pointers.ty().scalar().address_space().unwrap_or_default();
        Ok((self.builder.bitcast(pointers, data.with_scalar(data.scalar().pointer(space))), mask))
    }

    /// Whether `function` scatters, if it imports LLVM's gather or scatter. Their names and operands change with LLVM's
    /// version and its kind of pointers, so their calls are built anew.
    pub(super) fn masked_import(&self, function: Id) -> Option<bool> {
        let parts = self.index.function(function).ok().filter(|parts| parts.code.is_empty())?;
        let is_vector = |parameter: &Instruction<'_>| self.definition(parameter.operands[0]).0 == Op::TypeVector;
        let [first, _, _, _] = &parts.parameters[..] else { return None };
        let (name, _) = is_vector(first).then(|| self.index.linkage(function))??;
        let writes = name.starts_with("llvm.masked.scatter.");
        (writes || name.starts_with("llvm.masked.gather.")).then_some(writes)
    }

    pub(super) fn masked_call(&mut self, writes: bool, ty: Id, mut inputs: [u32; 4]) -> Result<Value<'m>> {
        let alignment = &mut inputs[1 + usize::from(writes)];
        *alignment = self.fixed_number(*alignment, "an alignment")? as u32;
        if writes { self.scatter(&inputs) } else { self.gather(self.ty(ty)?, &inputs) }
    }

    pub(super) fn gather(&mut self, ty: Type<'m>, inputs: &[u32]) -> Result<Value<'m>> {
        let ((pointers, mask), fill) = (self.masked(inputs[0], inputs[2], ty)?, self.value(inputs[3])?);
        let fill =
            if fill.ty() == ty.scalar() { self.builder.splat(fill, ty.lanes()) } else { self.value_as(inputs[3], ty)? };
        Ok(self.builder.gather(pointers, self.lane_alignment(inputs[1], ty)?, mask, fill))
    }

    pub(super) fn scatter(&mut self, inputs: &[u32]) -> Result<Value<'m>> {
        let value = self.value(inputs[0])?;
        let (pointers, mask) = self.masked(inputs[1], inputs[3], value.ty())?;
        Ok(self.builder.scatter(value, pointers, self.lane_alignment(inputs[2], value.ty())?, mask))
    }

    fn lane_alignment(&self, bytes: u32, data: Type<'m>) -> Result<u32> {
        if bytes == 0 { Ok(self.module.alignment_of(data.scalar())) } else { checked_alignment(bytes.into()) }
    }
}
