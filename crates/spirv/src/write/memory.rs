//! Variables, addresses, loads, stores and atomics.

use super::bfloat::is_bfloat;
use super::output::push;
use super::{Object, Writer};
use crate::Id;
use crate::error::{Result, invalid, unsupported};
use crate::tables::decoration::ALIAS_LISTS;
use crate::tables::operator::{ATOMIC_UPDATES, ORDERINGS, SYNC_SCOPES};
use crate::tables::right;
use genx::llvm::detail::{Atomicity, Ordering};
use genx::llvm::{Opcode, Type, TypeKind, Value};
use smallvec::SmallVec;
use spirv::{MemoryAccess, MemorySemantics, Op, Scope, StorageClass};

impl<'m> Writer<'m> {
    pub(super) fn alloca(&mut self, alloca: Value<'m>) -> Result<Object> {
        let held = self.slot_type(alloca)?;
        let ty = self.pointer(StorageClass::Function, held);
        let count =
            alloca.operand(0).as_int().filter(|_| !self.body.is_in_loop).and_then(|count| u32::try_from(count).ok());
        let Some(count) = count else {
            let count = self.operand(alloca.operand(0))?;
            let array = self.op(Op::VariableLengthArrayINTEL, ty, &[count.id]);
            self.alignment(array.id, alloca);
            return Ok(array);
        };
        let whole = if count > 1 { self.array(held, count) } else { held };
        let variable = Object { ty: self.pointer(StorageClass::Function, whole), id: self.out.new_id() };
        push(&mut self.body.variables, Op::Variable, [variable.ty, variable.id, StorageClass::Function as u32]);
        self.alignment(variable.id, alloca);
        self.coerce(variable, ty)
    }

    /// `pointer` as a pointer to `pointee`.
    pub(super) fn pointing_to(&mut self, pointer: Object, pointee: Id) -> Result<Object> {
        let (class, _) =
            self.target(pointer.ty).ok_or_else(|| unsupported!("an image, a sampler or an event used as a pointer"))?;
        let ty = self.pointer(class, pointee);
        let ty = self.with_scalar(pointer.ty, ty);
        self.coerce(pointer, ty)
    }

    /// A pointer through which a `ty` is reached, and that type. An opaque pointer in memory keeps the type it has.
    fn access(&mut self, pointer: Object, ty: Type<'m>) -> Result<(Object, Id)> {
        let wanted = self.ty(ty)?;
        let Some((_, held)) = self.target(pointer.ty).filter(|target| target.1 != wanted) else {
            return Ok((self.pointing_to(pointer, wanted)?, wanted));
        };
        let class = |ty| self.target(ty).map(|target| target.0);
        let is_handle =
            matches!(self.kind(held), Op::TypeImage | Op::TypeSampler | Op::TypeEvent | Op::TypeBufferSurfaceINTEL);
        let fits =
            ty.kind() == TypeKind::Pointer && self.lanes(held) == 1 && (is_handle || class(held) == class(wanted));
        Ok(if fits { (pointer, held) } else { (self.pointing_to(pointer, wanted)?, wanted) })
    }

    /// The memory operands of a load, a store or a copy.
    pub(super) fn memory_operands(
        &mut self,
        instruction: Value<'m>,
        alignment: Option<u32>,
        is_volatile: bool,
    ) -> SmallVec<u32, 8> {
        let mut words = SmallVec::from([u32::from(is_volatile)]);
        let mut add = |bit: MemoryAccess, parameter: Option<u32>| {
            words[0] |= bit.bits();
            words.extend(parameter);
        };
        if alignment.is_some() {
            add(MemoryAccess::ALIGNED, alignment);
        }
        if instruction.has_attachments() {
            if instruction.attachment("nontemporal").is_some() {
                add(MemoryAccess::NONTEMPORAL, None);
            }
            for (kind, bit, _) in ALIAS_LISTS {
                if let Some(list) = self.alias_list(instruction, kind) {
                    add(bit, Some(list));
                }
            }
        }
        words
    }

    /// The builtin variable that `pointer` is a fixed number of bytes into, and that number.
    pub(super) fn builtin_place(&self, pointer: Value<'m>) -> Option<(Value<'m>, i64)> {
        let may_be_one = !self.builtin_globals.is_empty() && pointer.ty().address_space().is_some();
        may_be_one.then(|| self.module.strip_offset(pointer)).filter(|place| self.builtin_globals.contains(&place.0))
    }

    /// Drivers can only load a builtin variable whole.
    fn load_builtin(&mut self, load: Value<'m>) -> Result<Option<Object>> {
        let Some((variable, offset)) = self.builtin_place(load.operand(0)) else { return Ok(None) };
        let (ty, Some(held)) = (load.ty(), variable.held_type()) else { return Ok(None) };
        let lane_bytes = self.module.stride_of(ty.scalar()).max(1) as i64;
        let lanes = offset / lane_bytes..offset / lane_bytes + i64::from(ty.lanes());
        if held.scalar() != ty.scalar() || offset % lane_bytes != 0 || offset < 0 || lanes.end > held.lanes().into() {
            return Ok(None);
        }
        let (pointer, whole) = (self.constant(variable)?, self.ty(held)?);
        let all = self.op(Op::Load, whole, &[pointer.id]);
        Ok(Some(if ty == held {
            all
        } else {
            self.shuffle(all, all, &lanes.map(|lane| lane as u32).collect::<Vec<_>>())
        }))
    }

    pub(super) fn load(&mut self, load: Value<'m>) -> Result<Object> {
        if let Some(object) = self.load_builtin(load)? {
            return Ok(object);
        }
        let (pointer, packed) = (self.address(load.operand(0))?, self.packed_type(load.operand(0), load.ty()));
        let (pointer, ty) = self.access(pointer, packed.unwrap_or(load.ty()))?;
        if let Some(atomicity) = load.atomicity() {
            let [scope, semantics] = self.synchronization(&atomicity, atomicity.ordering);
            return Ok(self.op(Op::AtomicLoad, ty, &[pointer.id, scope, semantics]));
        }
        let mut operands = self.memory_operands(load, load.alignment(), load.is_volatile());
        operands.insert(0, pointer.id);
        let loaded = self.op(Op::Load, ty, &operands);
        Ok(if packed.is_some() { self.unpack_booleans(loaded, load.ty().lanes()) } else { loaded })
    }

    /// A store or a fence.
    pub(super) fn memory_effect(&mut self, instruction: Value<'m>) -> Result<()> {
        let synchronization =
            instruction.atomicity().map(|atomicity| self.synchronization(&atomicity, atomicity.ordering));
        if let Some(operands) = synchronization.filter(|_| instruction.is(Opcode::Fence)) {
            self.act(Op::MemoryBarrier, &operands);
            return Ok(());
        }
        let [value, pointer] = [0, 1].map(|index| instruction.operand(index));
        let (pointer, packed) = (self.address(pointer)?, self.packed_type(pointer, value.ty()));
        let (pointer, ty) = self.access(pointer, packed.unwrap_or(value.ty()))?;
        let value = match packed {
            Some(_) => self.operand(value).map(|booleans| self.pack_booleans(booleans, ty))?,
            None => self.operand_as(value, ty)?,
        };
        if let Some([scope, semantics]) = synchronization {
            self.act(Op::AtomicStore, &[pointer.id, scope, semantics, value.id]);
        } else {
            let mut operands = self.memory_operands(instruction, instruction.alignment(), instruction.is_volatile());
            operands.insert_from_slice_copy(0, &[pointer.id, value.id]);
            self.act(Op::Store, &operands);
        }
        Ok(())
    }

    /// The scope and the semantics. LLVM's orderings are for every address space.
    fn synchronization(&mut self, atomicity: &Atomicity, ordering: Ordering) -> [Id; 2] {
        let scope = right(SYNC_SCOPES, &*atomicity.scope).unwrap_or(Scope::CrossDevice);
        let mut semantics = right(ORDERINGS, ordering).expect("every ordering is listed");
        if ordering != Ordering::Relaxed {
            semantics |= MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::CROSS_WORKGROUP_MEMORY;
        }
        [scope as u32, semantics.bits()].map(|word| self.word(word).id)
    }

    pub(super) fn atomic_update(&mut self, instruction: Value<'m>) -> Result<Object> {
        let atomicity = instruction.atomicity().ok_or_else(|| invalid!("{instruction} has no ordering"))?;
        let [scope, semantics] = self.synchronization(&atomicity, atomicity.ordering);
        let (pointer, mut value) = (self.address(instruction.operand(0))?, self.operand(instruction.operand(1))?);
        if self.target(value.ty).is_some() {
            return Err(unsupported!("an atomic update of a pointer"));
        }
        let pointer = self.pointing_to(pointer, value.ty)?;
        let Some(mut operation) = instruction.atomic_operation() else {
            let (new, [_, on_failure]) =
                (self.operand(instruction.operand(2))?, self.synchronization(&atomicity, atomicity.on_failure));
            let old = self.op(
                Op::AtomicCompareExchange,
                value.ty,
                &[pointer.id, scope, semantics, on_failure, new.id, value.id],
            );
            let (succeeded, ty) = (self.compare(Op::IEqual, old, value), self.result_type(instruction)?);
            return Ok(self.pack(ty, &[old, succeeded]));
        };
        if operation != "xchg" && is_bfloat(instruction.ty()) {
            return Err(unsupported!("atomicrmw {operation} on bfloat"));
        } else if operation == "fsub" {
            (operation, value) = ("fadd".to_owned(), self.op(Op::FNegate, value.ty, &[value.id]));
        }
        let op = right(ATOMIC_UPDATES, &*operation).ok_or_else(|| unsupported!("atomicrmw {operation}"))?;
        Ok(self.op(op, value.ty, &[pointer.id, scope, semantics, value.id]))
    }

    pub(super) fn access_chain(&mut self, gep: Value<'m>) -> Result<Object> {
        let mut inside = gep.gep_source_type().ok_or_else(|| invalid!("{gep} has no type"))?;
        let (mut base, mut pointee) = self.operand(gep.operand(0)).and_then(|base| self.access(base, inside))?;
        if gep.operand_count() == 1 {
            return Ok(base);
        }
        let op = if gep.is_inbounds() { Op::InBoundsPtrAccessChain } else { Op::PtrAccessChain };
        let mut operands = vec![base.id];
        for index in gep.operands().skip(1) {
            let field = index
                .as_splat_int()
                .filter(|_| operands.len() > 1)
                .and_then(|field| Some((field as u32, inside.field(field as u32)?)));
            if operands.len() > 1 {
                // What was a vector of one lane is a scalar now, so its index is a step of its own.
                if inside.is_vector() && inside.lanes() == 1 {
                    base = self.chain(op, base, pointee, gep.ty().lanes(), &operands);
                    operands = vec![base.id];
                }
                inside = field
                    .map(|field| field.1)
                    .or(inside.element())
                    .ok_or_else(|| invalid!("{gep} has too many indices"))?;
                pointee = self.ty(inside)?;
            }
            let index = match field {
                Some((field, _)) => self.word(field),
                None => self.operand(index)?,
            };
            operands.push(self.without_booleans(index, true).id);
        }
        Ok(self.chain(op, base, pointee, gep.ty().lanes(), &operands))
    }

    fn chain(&mut self, op: Op, base: Object, pointee: Id, lanes: u32, operands: &[u32]) -> Object {
        let pointer = self.pointer(self.target(base.ty).map_or(StorageClass::Function, |target| target.0), pointee);
        let ty = self.vector(pointer, lanes);
        self.op(op, ty, operands)
    }
}
