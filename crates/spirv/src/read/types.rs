//! SPIR-V's types as LLVM's.

use super::{Entry, Reader};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::format::binary::{Instruction, split_string};
use crate::mangle::Scalar;
use crate::tables::handle::Handle;
use crate::tables::{left, operator::ADDRESS_SPACES};
use crate::{Environment, Id, MAX_NESTING};
use genx::llvm::detail::TargetType;
use genx::llvm::{Pointers, Type, TypeKind};
use spirv::{Decoration, Op, StorageClass};

const MAX_INTEGER_BITS: u32 = 4096;
const MAX_LANES: u32 = 65_535;
/// How many types one may spell out. A few instructions can describe a type that no tool could print.
const MAX_PARTS: u32 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Known<'m> {
    llvm: Type<'m>,
    depth: u32,
    parts: u32,
}

pub fn is_integer(ty: Type<'_>) -> bool {
    ty.scalar().int_bits().is_some_and(|bits| bits > 1)
}

pub fn is_boolean(ty: Type<'_>) -> bool {
    ty.scalar().int_bits() == Some(1)
}

pub fn is_float(ty: Type<'_>) -> bool {
    ty.scalar().float_bits().is_some()
}

pub fn is_pointer(ty: Type<'_>) -> bool {
    ty.scalar().address_space().is_some()
}

/// Whether a value can have the type.
pub fn is_value(ty: Type<'_>) -> bool {
    ty.is_sized() || ty.kind() == TypeKind::TargetExtension
}

/// Whether both are scalars, or vectors of one length.
pub fn same_shape(x: Type<'_>, y: Type<'_>) -> bool {
    (x.is_vector(), x.lanes()) == (y.is_vector(), y.lanes())
}

pub fn address_space(class: u32) -> Result<u32> {
    let class = StorageClass::from_u32(class).ok_or_else(|| invalid!("unknown storage class {class}"))?;
    left(ADDRESS_SPACES, class).ok_or_else(|| unsupported!("the storage class {class:?}"))
}

impl<'m> Reader<'m> {
    fn known(&self, id: Id) -> Result<Known<'m>> {
        match self.entry(id) {
            Entry::Type(known) => Ok(known),
            _ => Err(invalid!("%{id} is not a type, or is defined too late")),
        }
    }

    pub(super) fn ty(&self, id: Id) -> Result<Type<'m>> {
        Ok(self.known(id)?.llvm)
    }

    pub(super) fn value_type(&self, id: Id) -> Result<Type<'m>> {
        Some(self.ty(id)?).filter(|&ty| is_value(ty)).ok_or_else(|| invalid!("no value can have the type %{id}"))
    }

    /// The opcode and the operands that define a type.
    pub(super) fn definition(&self, ty: Id) -> (Op, &'m [u32]) {
        self.index.global(ty).map_or((Op::Nop, &[]), |definition| (definition.op, definition.inputs()))
    }

    /// What a pointer, or each of a vector of pointers, points to.
    pub(super) fn pointee_id(&self, ty: Id) -> Result<Id> {
        let scalar = if let (Op::TypeVector, &[element, ..]) = self.definition(ty) { element } else { ty };
        match self.definition(scalar) {
            (Op::TypePointer, &[_, pointee, ..]) => Ok(pointee),
            _ => Err(invalid!("the type %{ty} is not a pointer")),
        }
    }

    /// LLVM has bytes in place of `void`.
    pub(super) fn pointee(&self, ty: Id) -> Result<Type<'m>> {
        let pointee = self.ty(self.pointee_id(ty)?)?;
        Ok(if pointee.kind() == TypeKind::Void { self.module.int_type(8) } else { pointee })
    }

    pub(super) fn declare_type(&mut self, instruction: Instruction<'m>) -> Result<()> {
        let (id, inputs) = (instruction.operands[0], instruction.inputs());
        let part_ids = match instruction.op {
            Op::TypeForwardPointer => return self.forward_pointer(id),
            Op::TypePointer if self.known(id).is_ok() => return Ok(()),
            Op::TypePointer => &inputs[1..2],
            Op::TypeVector | Op::TypeArray | Op::TypeImage | Op::TypeSampledImage => &inputs[..1],
            Op::TypeStruct | Op::TypeFunction => inputs,
            _ => &[],
        };
        let parts = part_ids.iter().map(|&part| self.known(part)).collect::<Result<Vec<_>>>()?;
        let depth = parts.iter().map(|part| part.depth + 1).max().unwrap_or(0);
        let count = parts
            .iter()
            .map(|part| if part.llvm.struct_name().is_some() { 1 } else { part.parts })
            .fold(1, u32::saturating_add);
        if depth > MAX_NESTING || count > MAX_PARTS {
            return Err(unsupported!("a type more than {MAX_NESTING} deep or of more than {MAX_PARTS} parts"));
        }
        let llvm = self.new_type(instruction, &parts.iter().map(|part| part.llvm).collect::<Vec<_>>())?;
        self.check_type_decorations(id)?;
        self.define(id, Entry::Type(Known { llvm, depth, parts: count }));
        Ok(())
    }

    fn new_type(&mut self, instruction: Instruction<'m>, parts: &[Type<'m>]) -> Result<Type<'m>> {
        let (module, id, inputs) = (self.module, instruction.operands[0], instruction.inputs());
        Ok(match (instruction.op, inputs) {
            (Op::TypeVoid, _) => module.void_type(),
            (Op::TypeBool, _) => module.int_type(1),
            (Op::TypeInt, &[bits @ 2..=MAX_INTEGER_BITS, _]) => module.int_type(bits),
            (Op::TypeFloat, &[bits @ (16 | 32 | 64)]) => module.float_type(bits),
            (Op::TypeInt | Op::TypeFloat, _) => return Err(unsupported!("this kind of number of {} bits", inputs[0])),
            (Op::TypeVector, &[_, lanes, ..]) => {
                ensure!(
                    !parts[0].is_vector()
                        && (parts[0].int_bits().is_some() || is_float(parts[0]) || is_pointer(parts[0])),
                    "a vector cannot hold {}",
                    parts[0]
                );
                ensure!((1..=MAX_LANES).contains(&lanes), "a vector has 1 to {MAX_LANES} lanes, not {lanes}");
                parts[0].vector(lanes)
            }
            (Op::TypeArray, &[element, length, ..]) => {
                let length = u32::try_from(self.fixed_number(length, "an array's length")?);
                self.value_type(element)?.array(length.map_err(|_| unsupported!("an array of 2^32 elements or more"))?)
            }
            (Op::TypeStruct, _) => {
                inputs.iter().try_for_each(|&field| self.value_type(field).map(drop))?;
                let is_packed = self.index.decoration(id, Decoration::CPacked).is_some();
                let named =
                    self.early_structs.remove(&id).or_else(|| self.index.name(id).map(|name| module.add_struct(&name)));
                named
                    .inspect(|named| named.set_fields(parts, is_packed))
                    .unwrap_or_else(|| module.struct_type(parts, is_packed))
            }
            (Op::TypeOpaque, _) => module.add_struct(&split_string(inputs)?.0),
            (Op::TypePointer, _) => if parts[0].kind() == TypeKind::Void { module.int_type(8) } else { parts[0] }
                .pointer(address_space(inputs[0])?),
            (Op::TypeFunction, _) => {
                ensure!(
                    parts[0].kind() == TypeKind::Void || is_value(parts[0]),
                    "a function cannot return {}",
                    parts[0]
                );
                inputs[1..].iter().try_for_each(|&parameter| self.value_type(parameter).map(drop))?;
                parts[0].function(&parts[1..], false)
            }
            _ => self.handle_type(&self.handle(id).ok_or_else(|| unsupported!("this type"))?),
        })
    }

    /// A pointer to anything but a struct cannot name its pointee yet. It gets bytes, and each use casts.
    fn forward_pointer(&mut self, id: Id) -> Result<()> {
        let (Op::TypePointer, &[class, pointee, ..]) = self.definition(id) else {
            return Err(invalid!("%{id} is not a pointer"));
        };
        let llvm = match self.ty(pointee) {
            Err(_) if self.definition(pointee).0 == Op::TypeStruct => {
                let name = self.index.name(pointee).unwrap_or_else(|| "structtype".to_owned());
                *self.early_structs.entry(pointee).or_insert_with(|| self.module.add_struct(&name))
            }
            known => known.ok().filter(|ty| ty.kind() == TypeKind::Struct).unwrap_or(self.module.int_type(8)),
        };
        self.define(id, Entry::Type(Known { llvm: llvm.pointer(address_space(class)?), depth: 0, parts: 1 }));
        Ok(())
    }

    pub(super) fn handle(&self, ty: Id) -> Option<Handle> {
        let read_only = spirv::AccessQualifier::ReadOnly as u32;
        let (op, inputs) = self.definition(ty);
        let handle = match (op, inputs) {
            (Op::TypeSampledImage, &[image, ..]) if self.definition(image).0 == Op::TypeImage => {
                Handle { op, ..self.handle(image)? }
            }
            (Op::TypeImage, [sampled, numbers @ ..]) => {
                let sampled = self.ty(*sampled).ok().filter(|sampled| !sampled.is_vector())?;
                let sampled = if sampled.kind() == TypeKind::Void { "void" } else { Scalar::of(sampled, false)?.name };
                Handle {
                    op,
                    sampled: Some(sampled),
                    numbers: numbers.iter().copied().chain([read_only]).take(7).collect(),
                }
            }
            (Op::TypeSampler | Op::TypeEvent | Op::TypeBufferSurfaceINTEL, _) => {
                Handle { numbers: inputs.to_vec(), ..Handle::plain(op) }
            }
            _ => return None,
        };
        Some(handle).filter(Handle::is_complete)
    }

    pub(super) fn handle_type(&self, handle: &Handle) -> Type<'m> {
        let module = self.module;
        if module.pointers() == Pointers::Opaque {
            let parameter = handle.sampled.and_then(Scalar::named).map(|sampled| sampled.ty(module));
            return module.target_type(&TargetType {
                name: handle.target_name(),
                parameter,
                numbers: handle.numbers.clone(),
            });
        }
        let keeps_spirv_name =
            self.options.environment == Environment::SpirvIr && handle.op != Op::TypeBufferSurfaceINTEL;
        let name = handle.opencl_name().filter(|_| !keeps_spirv_name).unwrap_or_else(|| handle.spirv_name());
        module.named_struct(&name).unwrap_or_else(|| module.add_struct(&name)).pointer(handle.address_space())
    }
}
