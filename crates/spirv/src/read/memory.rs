//! Variables, addresses, loads, stores and copies.

use super::decoration::checked_alignment;
use super::types::{is_integer, is_pointer, same_shape};
use super::{Reader, first};
use crate::Id;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::format::binary::Instruction;
use crate::tables::decoration::ALIAS_LISTS;
use genx::llvm::detail::Metadata;
use genx::llvm::{Type, Value};
use spirv::{MemoryAccess, Op};

#[derive(Default)]
struct Access<'m> {
    is_volatile: bool,
    alignment: Option<u32>,
    metadata: Vec<(&'static str, Metadata<'m>)>,
}

impl<'m> Access<'m> {
    fn annotate(&self, instruction: Value<'m>) -> Value<'m> {
        self.metadata.iter().for_each(|&(kind, node)| instruction.set_attachment(kind, node));
        instruction
    }
}

impl<'m> Reader<'m> {
    /// Takes one set of memory operands off the front of `words`.
    fn access(&self, words: &mut &[u32]) -> Result<Access<'m>> {
        let Some(&mask) = words.split_off_first() else { return Ok(Access::default()) };
        let mut mask = MemoryAccess::from_bits_retain(mask);
        let mut take = |bit| mask.contains(bit).then(|| mask -= bit).is_some();
        let mut parameter = || words.split_off_first().copied().ok_or_else(|| invalid!("a memory operand is missing"));
        let mut access = Access { is_volatile: take(MemoryAccess::VOLATILE), ..Access::default() };
        if take(MemoryAccess::ALIGNED) {
            access.alignment = Some(parameter()?)
                .filter(|&bytes| bytes != 0)
                .map(|bytes| checked_alignment(bytes.into()))
                .transpose()?;
        }
        if take(MemoryAccess::NONTEMPORAL) {
            access.metadata.push(("nontemporal", self.module.metadata_node(&[self.module.metadata_i32(1)])));
        }
        for (kind, bit, _) in ALIAS_LISTS {
            if take(bit) {
                access.metadata.push((kind, self.alias_list(parameter()?)?));
            }
        }
        if mask.is_empty() { Ok(access) } else { Err(unsupported!("the memory operand {mask:?}")) }
    }

    /// A scalar pointer, as one to `pointee`.
    fn pointer_to(&mut self, id: Id, pointee: Type<'m>) -> Result<Value<'m>> {
        let pointer = self.value(id)?;
        let space = pointer.ty().address_space().ok_or_else(|| invalid!("%{id} is not a pointer"))?;
        ensure!(pointee.is_sized(), "{pointee} has no size");
        Ok(self.builder.bitcast(pointer, pointee.pointer(space)))
    }

    pub(super) fn memory_value(&mut self, op: Op, ty_id: Id, inputs: &[u32]) -> Result<Value<'m>> {
        let ty = self.value_type(ty_id)?;
        let allocated = || {
            Some(self.pointee(ty_id)?)
                .filter(|held| held.is_sized() && ty.address_space() == Some(0))
                .ok_or_else(|| invalid!("{ty} cannot be a variable of a function"))
        };
        Ok(match op {
            Op::Variable => {
                let held = allocated()?;
                let variable = self.builder.alloca(held);
                if let Some(&initializer) = inputs.get(1) {
                    let initializer = self.value_as(initializer, held)?;
                    self.builder.store(initializer, variable, 1);
                }
                self.builder.bitcast(variable, ty)
            }
            Op::VariableLengthArrayINTEL => {
                let (held, count) = (allocated()?, self.single(inputs, |ty| is_integer(ty) && !ty.is_vector())?);
                self.builder.array_alloca(held, count)
            }
            Op::SaveMemoryINTEL => self.adapt(self.builder.call(self.stack_intrinsic("llvm.stacksave"), &[]), ty)?,
            Op::Load => {
                let (pointer, access) = (self.pointer_to(inputs[0], ty)?, self.access(&mut &inputs[1..])?);
                if let Some(value) = self.read_builtin_variable(pointer, ty) {
                    return Ok(value);
                }
                let load =
                    self.builder.load(ty, pointer, access.alignment.unwrap_or_else(|| self.module.alignment_of(ty)));
                if access.is_volatile || self.is_volatile(inputs[0]) {
                    load.make_volatile();
                }
                access.annotate(load)
            }
            _ => self.gather(ty, inputs)?,
        })
    }

    /// In vector-compute code the decoration marks a variable that lives in registers.
    fn is_volatile(&self, pointer: Id) -> bool {
        !self.index.is_vector_compute && self.index.decoration(pointer, spirv::Decoration::Volatile).is_some()
    }

    fn stack_intrinsic(&self, name: &str) -> genx::llvm::Function<'m> {
        let pointer = [self.module.int_type(8).pointer(0)];
        self.module.intrinsic(name, if genx::llvm::VERSION >= 22 { &pointer } else { &[] })
    }

    /// Whether the instruction is one that only touches memory, which has now been built.
    pub(super) fn memory_effect(&mut self, instruction: Instruction<'m>) -> Result<bool> {
        let (inputs, byte) = (instruction.inputs(), self.module.int_type(8));
        match instruction.op {
            Op::Store => {
                let (value, access) = (self.value(inputs[1])?, self.access(&mut &inputs[2..])?);
                let pointer = self.pointer_to(inputs[0], value.ty())?;
                let store = self.builder.store(
                    value,
                    pointer,
                    access.alignment.unwrap_or_else(|| self.module.alignment_of(value.ty())),
                );
                if access.is_volatile || self.is_volatile(inputs[0]) {
                    store.make_volatile();
                }
                access.annotate(store);
            }
            Op::CopyMemory | Op::CopyMemorySized => {
                let (size, mut rest) = if instruction.op == Op::CopyMemory {
                    let held = self.object(inputs[0]).and_then(|target| self.pointee(target.ty))?;
                    ensure!(held.is_sized(), "{held} has no size");
                    (self.module.int_type(self.index.address_bits).int(self.module.stride_of(held)), &inputs[2..])
                } else {
                    (self.single(&inputs[2..], |ty| is_integer(ty) && !ty.is_vector())?, &inputs[3..])
                };
                let to = self.access(&mut rest)?;
                let from =
                    if rest.is_empty() { Access { metadata: Vec::new(), ..to } } else { self.access(&mut rest)? };
                let target = (self.pointer_to(inputs[0], byte)?, to.alignment.unwrap_or(0));
                let source = (self.pointer_to(inputs[1], byte)?, from.alignment.unwrap_or(0));
                let copy = self.builder.copy(target, source, size, to.is_volatile || from.is_volatile);
                if from.metadata.is_empty() {
                    to.annotate(copy);
                }
            }
            Op::MaskedScatterINTEL => self.scatter(inputs).map(drop)?,
            Op::LifetimeStart | Op::LifetimeStop => {
                let (pointer, held) = (
                    self.pointer_to(inputs[0], byte)?,
                    self.object(inputs[0]).and_then(|variable| self.pointee(variable.ty))?,
                );
                let size =
                    if inputs[1] == 0 && held.is_sized() { self.module.stride_of(held) } else { inputs[1].into() };
                self.builder.lifetime(pointer, size, instruction.op == Op::LifetimeStart);
            }
            Op::RestoreMemoryINTEL => {
                let saved = self.value_as(inputs[0], byte.pointer(0))?;
                self.builder.call(self.stack_intrinsic("llvm.stackrestore"), &[saved]);
            }
            Op::AssumeTrueKHR => {
                let condition = self.value_as(inputs[0], self.module.int_type(1))?;
                self.builder.call(self.module.intrinsic("llvm.assume", &[]), &[condition]);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn access_chain(&mut self, op: Op, ty: Type<'m>, inputs: &[u32]) -> Result<Value<'m>> {
        let base = self.object(first::<1>(inputs)?[0])?;
        let (source, space) = (self.pointee(base.ty)?, base.value.ty().scalar().address_space().unwrap_or_default());
        ensure!(source.is_sized(), "{source} has no size");
        let mut indices =
            if matches!(op, Op::AccessChain | Op::InBoundsAccessChain) { vec![self.i32(0)] } else { Vec::new() };
        let mut inside = source;
        for &id in &inputs[1..] {
            let mut index = self.single(&[id], |ty| ty.scalar().int_bits().is_some())?;
            ensure!(!index.ty().is_vector() || same_shape(index.ty(), ty), "the index %{id} does not fit {ty}");
            if !indices.is_empty() {
                let field = index
                    .as_splat_int()
                    .and_then(|field| u32::try_from(field).ok())
                    .and_then(|field| Some((field, inside.field(field)?)));
                if let Some((field, _)) = field.filter(|_| index.ty().scalar().int_bits() != Some(32)) {
                    index = self.i32(field);
                }
                inside = field
                    .map(|field| field.1)
                    .or(inside.element())
                    .ok_or_else(|| invalid!("%{id} is no index into {inside}"))?;
            }
            indices.push(index);
        }
        let base = base.value;
        ensure!(is_pointer(ty) && (!base.ty().is_vector() || same_shape(base.ty(), ty)), "its base does not fit {ty}");
        let base = self.builder.bitcast(base, base.ty().with_scalar(source.pointer(space)));
        let address = self.builder.gep(
            source,
            base,
            &indices,
            matches!(op, Op::InBoundsAccessChain | Op::InBoundsPtrAccessChain),
        );
        self.adapt(address, ty)
    }
}
