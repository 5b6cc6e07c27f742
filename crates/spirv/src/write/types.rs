//! LLVM's types as SPIR-V's, and questions about the latter.

use super::{Section, Writer};
use crate::Id;
use crate::error::{Result, unsupported};
use crate::format::binary::string_words;
use crate::mangle::Scalar;
use crate::tables::handle::{self, Handle};
use crate::tables::{left, operator::ADDRESS_SPACES, right};
use genx::llvm::{Type, TypeKind};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, Op, StorageClass};

#[derive(Default)]
pub struct Types<'m> {
    /// Whether a `bfloat` has been met, which saves looking for one in each instruction.
    pub has_bfloat: bool,
    known: FxHashMap<Type<'m>, Id>,
    /// The structs whose fields are being translated.
    open: Vec<Type<'m>>,
    /// Pointers that were declared ahead of their struct.
    forward: Vec<(Id, StorageClass, Type<'m>)>,
}

pub fn storage_class(address_space: u32) -> Result<StorageClass> {
    right(ADDRESS_SPACES, address_space).ok_or_else(|| unsupported!("address space {address_space}"))
}

/// The types that `ty` is made of, pointees included.
pub fn parts(ty: Type<'_>) -> Vec<Type<'_>> {
    match ty.kind() {
        TypeKind::Function => [ty.result()].into_iter().chain(ty.parameters()).collect(),
        _ => ty.fields().chain(ty.element()).chain(ty.pointee()).collect(),
    }
}

/// Whether `ty` or anything that it is made of passes the test.
pub fn reaches<'m>(ty: Type<'m>, test: impl Fn(Type<'m>) -> bool) -> bool {
    let (mut pending, mut seen) = (vec![ty], FxHashSet::default());
    while let Some(ty) = pending.pop() {
        if test(ty) {
            return true;
        }
        pending.extend(parts(ty).into_iter().filter(|&part| seen.insert(part)));
    }
    false
}

impl<'m> Writer<'m> {
    pub(super) fn ty(&mut self, ty: Type<'m>) -> Result<Id> {
        if let Some(&id) = self.types.known.get(&ty) {
            return Ok(id);
        }
        let id = self.nested(|writer| writer.new_type(ty))?;
        self.types.known.insert(ty, id);
        while self.types.open.is_empty()
            && let Some((pointer, class, pointee)) = self.types.forward.pop()
        {
            let operands = [class as u32, self.ty(pointee)?];
            self.out.define(pointer, Op::TypePointer, [pointer].into_iter().chain(operands));
            self.out.share_as(pointer, Op::TypePointer, &operands);
        }
        Ok(id)
    }

    fn new_type(&mut self, ty: Type<'m>) -> Result<Id> {
        let refusal = || unsupported!("the type {ty}");
        let part_ids =
            |writer: &mut Self| parts(ty).into_iter().map(|part| writer.ty(part)).collect::<Result<Vec<_>>>();
        Ok(match ty.kind() {
            TypeKind::Void => self.void(),
            TypeKind::Int => self.int(ty.int_bits().ok_or_else(refusal)?),
            TypeKind::Half | TypeKind::Float | TypeKind::Double => self.float(ty.float_bits().ok_or_else(refusal)?),
            TypeKind::BFloat if self.options.intel_driver => {
                self.types.has_bfloat = true;
                self.int(16)
            }
            TypeKind::Vector => {
                let element = self.ty(ty.scalar())?;
                self.vector(element, ty.lanes())
            }
            TypeKind::Array => {
                let length = ty
                    .array_length()
                    .filter(|&length| length > 0 || self.for_intel)
                    .ok_or_else(|| unsupported!("the empty array {ty}"))?;
                let element = part_ids(self)?[0];
                self.array(element, length)
            }
            TypeKind::Function if !ty.is_variadic() => {
                let parts = part_ids(self)?;
                self.out.shared(Op::TypeFunction, None, &parts)
            }
            TypeKind::Struct if ty.is_opaque_struct() => self.out.shared(
                Op::TypeOpaque,
                None,
                &string_words(&ty.struct_name().unwrap_or_default()).collect::<Vec<_>>(),
            ),
            TypeKind::Struct => {
                self.types.open.push(ty);
                let fields = part_ids(self)?;
                self.types.open.pop();
                let id = self.out.new_id();
                self.out.define(id, Op::TypeStruct, [id].into_iter().chain(fields));
                self.out.name(id, &ty.struct_name().unwrap_or_default());
                if ty.is_packed() {
                    self.out.decorate(id, Decoration::CPacked, &[]);
                }
                id
            }
            TypeKind::Pointer => self.new_pointer_type(ty)?,
            TypeKind::TargetExtension => {
                let target = ty.as_target().ok_or_else(refusal)?;
                let sampled =
                    target.parameter.map(|sampled| Scalar::of(sampled, false).map_or("void", |scalar| scalar.name));
                self.handle(&Handle::from_target(&target.name, sampled, target.numbers).ok_or_else(refusal)?)
            }
            _ => return Err(refusal()),
        })
    }

    fn new_pointer_type(&mut self, ty: Type<'m>) -> Result<Id> {
        let class = storage_class(ty.address_space().unwrap_or_default());
        let Some(pointee) = ty.pointee() else {
            let byte = self.int(8);
            return Ok(self.pointer(class?, byte));
        };
        if let Some(name) = pointee.struct_name().filter(|_| pointee.is_opaque_struct()) {
            if handle::is_out_of_scope(&name) {
                return Err(unsupported!("the type %{name}"));
            }
            if let Some(handle) = Handle::named(&name) {
                return Ok(self.handle(&handle));
            }
        }
        let (class, types) = (class?, &self.types);
        let is_new_struct = pointee.kind() == TypeKind::Struct && !types.known.contains_key(&pointee);
        if is_new_struct && !types.open.is_empty() && reaches(pointee, |part| types.open.contains(&part)) {
            let id = self.out.new_id();
            self.out.add(Section::Globals, Op::TypeForwardPointer, [id, class as u32]);
            self.types.forward.push((id, class, pointee));
            return Ok(id);
        }
        let pointee = self.ty(pointee)?;
        // Translating the pointee may have declared this very pointer.
        Ok(self.types.known.get(&ty).copied().unwrap_or_else(|| self.pointer(class, pointee)))
    }

    pub(super) fn handle(&mut self, handle: &Handle) -> Id {
        let Some(sampled) = handle.sampled.and_then(Scalar::named) else {
            return self.out.shared(handle.op, None, &handle.numbers);
        };
        let sampled = self.scalar(sampled);
        let image = self.out.shared(Op::TypeImage, None, &[&[sampled], &handle.numbers[..]].concat());
        if handle.op == Op::TypeImage { image } else { self.out.shared(handle.op, None, &[image]) }
    }

    pub(super) fn scalar(&mut self, scalar: Scalar) -> Id {
        match scalar.bits {
            0 => self.void(),
            bits if scalar.is_float() => self.float(bits),
            bits => self.int(bits),
        }
    }

    pub(super) fn void(&mut self) -> Id {
        self.out.shared(Op::TypeVoid, None, &[])
    }

    /// One bit makes a Boolean.
    pub(super) fn int(&mut self, bits: u32) -> Id {
        if bits == 1 {
            self.out.shared(Op::TypeBool, None, &[])
        } else {
            self.out.shared(Op::TypeInt, None, &[bits, 0])
        }
    }

    pub(super) fn float(&mut self, bits: u32) -> Id {
        self.out.shared(Op::TypeFloat, None, &[bits])
    }

    /// One lane makes a scalar.
    pub(super) fn vector(&mut self, element: Id, lanes: u32) -> Id {
        if lanes == 1 { element } else { self.out.shared(Op::TypeVector, None, &[element, lanes]) }
    }

    pub(super) fn array(&mut self, element: Id, length: u32) -> Id {
        let size = self.int(self.address_bits);
        let length = self.number(size, length.into());
        self.out.shared(Op::TypeArray, None, &[element, length.id])
    }

    pub(super) fn pointer(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.out.shared(Op::TypePointer, None, &[class as u32, pointee])
    }

    /// The shape of `ty` with another scalar.
    pub(super) fn with_scalar(&mut self, ty: Id, scalar: Id) -> Id {
        self.vector(scalar, self.lanes(ty))
    }

    pub(super) fn with_int(&mut self, ty: Id, bits: u32) -> Id {
        let scalar = self.int(bits);
        self.with_scalar(ty, scalar)
    }

    /// The scalar of a type, and how many of it there are.
    fn split_vector(&self, ty: Id) -> (Id, u32) {
        match self.out.definition(ty) {
            (Op::TypeVector, &[_, element, lanes]) => (element, lanes),
            _ => (ty, 1),
        }
    }

    pub(super) fn lanes(&self, ty: Id) -> u32 {
        self.split_vector(ty).1
    }

    pub(super) fn scalar_of(&self, ty: Id) -> Id {
        self.split_vector(ty).0
    }

    /// The opcode of the type's scalar.
    pub(super) fn kind(&self, ty: Id) -> Op {
        self.out.definition(self.scalar_of(ty)).0
    }

    /// The width of each lane of an integer or float type; 1 for Booleans and anything else.
    pub(super) fn bits(&self, ty: Id) -> u32 {
        match self.out.definition(self.scalar_of(ty)) {
            (Op::TypeInt | Op::TypeFloat, words) => words[1],
            _ => 1,
        }
    }

    /// A type of numbers or of pointers to them, as the name of an intrinsic spells it in the driver's LLVM.
    pub(super) fn overload(&self, ty: Id) -> String {
        match (self.split_vector(ty), self.target(ty)) {
            ((scalar, lanes @ 2..), _) => format!("v{lanes}{}", self.overload(scalar)),
            (_, Some((class, pointee))) => {
                format!("p{}{}", left(ADDRESS_SPACES, class).unwrap_or_default(), self.overload(pointee))
            }
            _ => format!("{}{}", if self.kind(ty) == Op::TypeFloat { 'f' } else { 'i' }, self.bits(ty)),
        }
    }

    /// The storage class and the pointee of a pointer, or of a vector of pointers.
    pub(super) fn target(&self, ty: Id) -> Option<(StorageClass, Id)> {
        match self.out.definition(self.scalar_of(ty)) {
            (Op::TypePointer, &[_, class, pointee]) => Some((StorageClass::from_u32(class)?, pointee)),
            _ => None,
        }
    }
}
