//! Loads, stores and address arithmetic.

use super::layout::member_type;
use super::{Result, Translator};
use crate::lanewise::Operation;
use crate::runtime;
use crate::slot::Slot;
use genx::llvm::jit::Promises;
use genx::llvm::{Opcode, TypeKind, Value};

impl<'s> Translator<'s, '_> {
    pub(super) fn load(&mut self, load: Value<'s>) -> Result<Slot> {
        let (to, pointer) = (self.allocate_for(load.ty())?, self.slot(load.operand(0))?);
        for (leaf, offset) in self.leaves(to, load.ty())? {
            let alignment = if offset == 0 { load.alignment().unwrap_or(1) } else { 1 };
            self.emit(runtime::load(leaf, pointer, offset, alignment.into()));
        }
        Ok(to)
    }

    pub(super) fn store(&mut self, value: Value<'s>, pointer: Value<'s>, alignment: u32) -> Result<()> {
        let (from, pointer) = (self.slot(value)?, self.slot(pointer)?);
        for (leaf, offset) in self.leaves(from, value.ty())? {
            self.emit(runtime::store(leaf, pointer, offset, if offset == 0 { alignment.into() } else { 1 }));
        }
        Ok(())
    }

    pub(super) fn alloca(&mut self, alloca: Value<'s>) -> Result<Slot> {
        let count = alloca.operand(0).as_int().ok_or("an alloca of a run-time size is not modelled")?;
        let address = self.object(alloca, format!("the alloca %{}", alloca.name()), count)?;
        self.emit(runtime::forget(self.registers.read(address) as u64));
        Ok(address)
    }

    pub(super) fn gep(&mut self, gep: Value<'s>) -> Result<Slot> {
        let (base, to) = (self.slot(gep.operand(0))?, self.allocate_for(gep.ty())?);
        let (word, exact) = (to.scalar(), Promises { nsw: gep.is_inbounds(), ..Promises::default() });
        let (mut ty, mut sum, mut fixed) = (gep.gep_source_type().expect("it is a getelementptr"), base, 0_u64);
        for (depth, index) in gep.operands().skip(1).enumerate() {
            if depth > 0 && ty.kind() == TypeKind::Struct {
                let field = index.as_splat_int().ok_or("a field number is not a constant")? as u32;
                (fixed, ty) = (fixed.wrapping_add(self.member_offset(ty, field)), member_type(ty, field));
                continue;
            }
            ty = if depth > 0 { member_type(ty, 0) } else { ty };
            let stride = self.source.stride_of(ty);
            if let Some(index) = index.as_signed() {
                fixed = fixed.wrapping_add(stride.wrapping_mul(index as u64));
                continue;
            }
            let (index, stride) = (self.slot(index)?, self.number(word, stride)?);
            let index = self.resize(index, word, Opcode::SExt)?;
            let scaled = self.allocate_like(index)?;
            self.lanewise(Operation::Plain(Opcode::Mul), exact, scaled, &[index, stride]);
            self.lanewise(Operation::Plain(Opcode::Add), Promises::default(), to, &[sum, scaled]);
            sum = to;
        }
        if fixed != 0 || sum != to {
            let fixed = self.number(word, fixed)?;
            self.lanewise(Operation::Plain(Opcode::Add), Promises::default(), to, &[sum, fixed]);
        }
        if gep.is_inbounds() {
            self.emit(runtime::confine(to, base));
        }
        Ok(to)
    }
}
