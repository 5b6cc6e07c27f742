//! Chooses what an opaque pointer points to. Any choice is right, since uses cast; a good one saves casts,
//! and finds the images and samplers that cannot be cast.

use super::Writer;
use super::builtin::Kind;
use super::call::Callee;
use super::opencl::Family;
use super::types::storage_class;
use crate::Id;
use crate::error::{Result, invalid};
use crate::mangle::{CType, demangle};
use crate::tables::handle::{ACCESS, Handle};
use genx::Intrinsic;
use genx::llvm::detail::Place;
use genx::llvm::{Function, Opcode, Type, Value};
use spirv::{AccessQualifier, Op};

/// How many uses are looked at for one parameter.
const SEARCH_LIMIT: usize = 64;

pub fn is_opaque_pointer(value: Value<'_>) -> bool {
    value.ty().address_space().is_some() && value.ty().pointee().is_none()
}

/// SPIR 1.2 has a sampler as an `i32`.
fn is_sampler(parameter: Value<'_>) -> bool {
    let takes_sampler =
        |callee: Function<'_>| callee.inspect_name(|name| name.contains("read_image") && name.contains("ocl_sampler"));
    parameter
        .users()
        .take(SEARCH_LIMIT)
        .any(|user| user.callee().is_some_and(takes_sampler) && user.arguments().nth(1) == Some(parameter))
}

impl<'m> Writer<'m> {
    pub(super) fn parameter_type(&mut self, function: Function<'m>, index: u32, parameter: Value<'m>) -> Result<Id> {
        if parameter.ty().int_bits() == Some(32)
            && !function.is_declaration()
            && !self.is_vector_compute
            && is_sampler(parameter)
        {
            return Ok(self.handle(&Handle::plain(Op::TypeSampler)));
        } else if !is_opaque_pointer(parameter) {
            return self.result_type(parameter);
        }
        let class = storage_class(parameter.ty().address_space().unwrap_or_default())?;
        let mut pending = vec![(parameter, Some((function, index)))];
        let mut budget = SEARCH_LIMIT;
        while let Some((pointer, declared)) = pending.pop() {
            if let Some(ty) =
                declared.map(|(function, index)| self.declared_type(function, index, class)).transpose()?.flatten()
            {
                return Ok(ty);
            }
            let users: Vec<_> = pointer.users().take(budget).collect();
            budget -= users.len();
            for user in users.into_iter().rev() {
                let pointee = match user.opcode() {
                    Some(Opcode::Load | Opcode::AtomicRmw) => Some(user.ty()),
                    Some(Opcode::GetElementPtr) => user.gep_source_type(),
                    Some(Opcode::Store | Opcode::AtomicCmpXchg) if user.operand(0) != pointer => {
                        Some(user.operand(0).ty())
                    }
                    Some(Opcode::Call) if user.operand(0) == pointer => self.block_data(user).map(Type::scalar),
                    _ => None,
                };
                if let Some(pointee) = pointee {
                    let pointee = self.ty(pointee)?;
                    return Ok(self.pointer(class, pointee));
                } else if user.is(Opcode::Store) {
                    pending.extend(
                        user.operand(1)
                            .users()
                            .take(SEARCH_LIMIT)
                            .filter(|load| load.is(Opcode::Load))
                            .map(|load| (load, None)),
                    );
                } else if let Some((callee, index)) =
                    user.callee().zip(user.arguments().position(|argument| argument == pointer))
                {
                    pending.extend(
                        callee.parameters().nth(index).map(|parameter| (parameter, Some((callee, index as u32)))),
                    );
                }
            }
        }
        self.result_type(parameter)
    }

    /// What an `alloca` holds. For an opaque pointer that is the type of a parameter or a handle stored there.
    pub(super) fn slot_type(&mut self, alloca: Value<'m>) -> Result<Id> {
        let held = alloca.held_type().ok_or_else(|| invalid!("{alloca} holds nothing"))?;
        let stored =
            alloca.users().take(SEARCH_LIMIT).filter(|user| user.is(Opcode::Store)).map(|store| store.operand(0));
        for value in stored.filter(|&value| value.ty() == held && is_opaque_pointer(value)) {
            let callee = value.callee().map(|callee| self.callee(callee));
            let builtin =
                if let Some(Callee::Builtin(builtin)) = callee.as_deref() { Some(&builtin.kind) } else { None };
            let op = match builtin {
                Some(Kind::Sampler) => Op::TypeSampler,
                Some(Kind::Instruction(Op::GroupAsyncCopy) | Kind::OpenCl(Family::AsyncCopy)) => Op::TypeEvent,
                _ if value.is_argument() => return Ok(self.operand(value)?.ty),
                _ => continue,
            };
            return Ok(self.handle(&Handle::plain(op)));
        }
        self.ty(held)
    }

    /// The data of a call that reads or writes a block of a buffer.
    fn block_data(&mut self, call: Value<'m>) -> Option<Type<'m>> {
        let callee = self.callee(call.callee()?);
        let Callee::Builtin(builtin) = &*callee else { return None };
        let (Kind::Instruction(op) | Kind::OpenCl(Family::BlockAccess([op, _]))) = builtin.kind else { return None };
        match (op, call.argument_count()) {
            (Op::SubgroupBlockReadINTEL, 1) => Some(call.ty()),
            (Op::SubgroupBlockWriteINTEL, 2) => Some(call.operand(1).ty()),
            _ => None,
        }
    }

    /// The type that a function's attributes, metadata or name give a pointer parameter.
    fn declared_type(&mut self, function: Function<'m>, index: u32, class: spirv::StorageClass) -> Result<Option<Id>> {
        let value = function.as_value();
        // Intel's compiler takes the size of a register's access from its pointer.
        let accessed = match Intrinsic::of(function) {
            Some(Intrinsic::VLoad) => Some(function.signature().result()),
            Some(Intrinsic::VStore) => function.parameters().next().map(Value::ty),
            _ => None,
        };
        let attributed =
            || ["byval", "sret"].iter().find_map(|name| value.type_attribute(Place::Parameter(index), name));
        if let Some(held) = accessed.or_else(attributed) {
            let held = self.ty(held)?;
            return Ok(Some(self.pointer(class, held)));
        }
        let listed = |kind| value.attachment(kind)?.get(index)?.as_string();
        let access = ACCESS.iter().find(|row| listed("kernel_arg_access_qual").as_deref() == Some(row.1));
        let access = access.map_or(AccessQualifier::ReadOnly, |row| row.2);
        if let Some(handle) =
            listed("kernel_arg_base_type").and_then(|name| Handle::with_access(name.strip_suffix("_t")?, access))
        {
            return Ok(Some(self.handle(&handle)));
        }
        let symbol = function.name();
        let (name, parameters) = demangle(&symbol);
        // Block accesses are for 2D images only, so their plain names say enough.
        let block_access = match name.strip_prefix("__spirv_SubgroupImageBlock").filter(|_| index == 0) {
            Some(rest) if rest.starts_with("Read") => Handle::with_access("image2d", AccessQualifier::ReadOnly),
            Some(_) => Handle::with_access("image2d", AccessQualifier::WriteOnly),
            None => None,
        };
        let declared = parameters.get(index as usize).and_then(|declared| self.c_type(declared));
        Ok(declared.or_else(|| block_access.map(|image| self.handle(&image))))
    }

    /// `None` for a type that a mangled name does not describe fully, such as a struct.
    pub(super) fn c_type(&mut self, ty: &CType) -> Option<Id> {
        Some(match ty {
            CType::Scalar(scalar) if scalar.bits < 8 => return None,
            CType::Scalar(scalar) => self.scalar(*scalar),
            CType::Named(name) => self.handle(&Handle::named(name)?),
            CType::Vector(lanes, element) => {
                let element = self.c_type(element)?;
                self.vector(element, *lanes)
            }
            CType::Atomic(inner) | CType::Qualified(_, inner) => self.c_type(inner)?,
            CType::Pointer(pointee) => {
                let space = if let CType::Qualified(qualifiers, _) = **pointee { qualifiers.address_space } else { 0 };
                let pointee = self.c_type(pointee)?;
                self.pointer(storage_class(space).ok()?, pointee)
            }
        })
    }
}
