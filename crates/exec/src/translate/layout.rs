//! The slots that types need. An aggregate is a run of bytes, with its members one after another.

use super::{Result, Translator};
use crate::slot::{Scalar, Slot};
use genx::llvm::{Type, TypeKind};

const MAX_REGISTER_BYTES: usize = 1 << 30;

impl<'s> Translator<'s, '_> {
    /// A slot for `ty` at `at`.
    pub(super) fn shape(&self, ty: Type<'s>, at: usize) -> Result<Slot> {
        let lane = ty.scalar();
        let size = |member| self.shape(member, 0).map(|slot| slot.range().len());
        let (scalar, lanes) = match lane.kind() {
            TypeKind::Array => (Scalar::BYTE, size(member_type(ty, 0))?.saturating_mul(member_count(ty) as usize)),
            TypeKind::Struct if ty.is_sized() => (Scalar::BYTE, ty.fields().map(size).sum::<Result<_>>()?),
            TypeKind::Int | TypeKind::Pointer => (Scalar::int(self.source.bits_of(lane) as u32), ty.lanes() as usize),
            _ => {
                (Scalar::float(lane.float_bits().ok_or_else(|| format!("{ty} is not modelled"))?), ty.lanes() as usize)
            }
        };
        if scalar.bits > Scalar::MAX_BITS || lanes > Slot::MAX_LANES {
            return Err(format!("{ty} is too large to run"));
        }
        Ok(Slot::new(at, scalar, lanes))
    }

    pub(super) fn allocate(&mut self, scalar: Scalar, lanes: usize) -> Result<Slot> {
        let registers = &mut self.registers;
        let slot = Slot::new(registers.bytes.len(), scalar, lanes);
        if slot.range().end > MAX_REGISTER_BYTES {
            return Err("the module's values take more than 1 GiB".into());
        }
        registers.bytes.resize(slot.range().end, 0);
        registers.marks.resize(slot.range().end, 0);
        Ok(slot)
    }

    pub(super) fn allocate_like(&mut self, slot: Slot) -> Result<Slot> {
        self.allocate(slot.scalar(), slot.lanes())
    }

    pub(super) fn allocate_for(&mut self, ty: Type<'s>) -> Result<Slot> {
        self.allocate_like(self.shape(ty, 0)?)
    }

    /// The member of an aggregate at the end of `path`.
    pub(super) fn member(&self, mut whole: Slot, mut ty: Type<'s>, path: &[u32]) -> Result<Slot> {
        for &index in path {
            let size = |member| self.shape(member, 0).map(|slot| slot.range().len());
            let offset = match ty.element() {
                Some(element) => size(element)? * index as usize,
                None => ty.fields().take(index as usize).map(size).sum::<Result<_>>()?,
            };
            ty = member_type(ty, index);
            whole = self.shape(ty, whole.at() + offset)?;
        }
        Ok(whole)
    }

    /// The scalars and vectors that make up a value, each with its offset in memory.
    pub(super) fn leaves(&self, slot: Slot, ty: Type<'s>) -> Result<Vec<(Slot, u64)>> {
        let (mut leaves, mut pending) = (Vec::new(), vec![(slot, ty, 0)]);
        while let Some((slot, ty, offset)) = pending.pop() {
            if slot.lanes() == 0 {
                continue;
            }
            if !is_aggregate(ty) {
                leaves.push((slot, offset));
                continue;
            }
            // An array with no padding is one long vector.
            if let Some(element) = ty.element().filter(|&element| !is_aggregate(element)) {
                let first = self.shape(element, slot.at())?;
                if first.scalar().bits % 8 == 0 && first.range().len() as u64 == self.source.stride_of(element) {
                    let lanes = first.lanes() * member_count(ty) as usize;
                    leaves.push((Slot::new(slot.at(), first.scalar(), lanes), offset));
                    continue;
                }
            }
            for index in (0..member_count(ty)).rev() {
                let place = offset + self.member_offset(ty, index);
                pending.push((self.member(slot, ty, &[index])?, member_type(ty, index), place));
            }
        }
        Ok(leaves)
    }

    pub(super) fn member_offset(&self, ty: Type<'s>, index: u32) -> u64 {
        match ty.element() {
            Some(element) => self.source.stride_of(element) * u64::from(index),
            None => self.source.field_offset(ty, index),
        }
    }
}

pub fn is_aggregate(ty: Type<'_>) -> bool {
    matches!(ty.kind(), TypeKind::Array | TypeKind::Struct)
}

pub fn member_count(ty: Type<'_>) -> u32 {
    ty.array_length().unwrap_or_else(|| ty.fields().count() as u32)
}

pub fn member_type(ty: Type<'_>, index: u32) -> Type<'_> {
    ty.element().or(ty.field(index)).expect("valid IR names a member that exists")
}
