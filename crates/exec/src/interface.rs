//! What a kernel expects of its launcher, worked out from its signature and from what it does with its parameters.

use crate::slot::{Scalar, Slot};
use genx::llvm::{Function, Module, Opcode, Value};
use genx_to_generic::Query;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

const MAX_ALIGNMENT: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A number or a vector.
    Value,
    /// A pointer, or an integer that serves as one.
    Address,
    /// The index of a buffer surface.
    Surface,
    /// The index of a 2D surface.
    Image,
}

/// A parameter, or a surface that the kernel names by a constant index.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Without the `%`. An unnamed parameter has its position, and surface 5 is `surface5`.
    pub name: String,
    pub role: Role,
    pub scalar: Scalar,
    pub lanes: usize,
    pub(crate) binding: Binding,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Binding {
    Slot(Slot),
    Surface(u64),
}

impl Parameter {
    /// As messages name it.
    pub fn label(&self) -> String {
        if matches!(self.binding, Binding::Slot(_)) { format!("%{}", self.name) } else { self.name.clone() }
    }
}

#[derive(Clone, Debug)]
pub struct Interface {
    pub parameters: Vec<Parameter>,
    /// The largest that any access states, which every buffer then has.
    pub alignment: u64,
    /// Whether it reads thread or group ids.
    pub uses_grid: bool,
    /// Whether a global pointer has 64 bits.
    pub has_wide_addresses: bool,
}

fn query(call: Value<'_>) -> Option<Query> {
    call.callee()?.inspect_name(Query::from_name)
}

fn surface_role(call: Value<'_>) -> Option<Role> {
    match query(call)? {
        Query::SurfaceAddress => Some(Role::Surface),
        Query::SurfaceHeight => Some(Role::Image),
        _ => None,
    }
}

impl Interface {
    /// `functions` are the kernel and then all that it calls.
    pub fn new(module: &Module, functions: &[Function<'_>], slots: &[Slot]) -> Self {
        let kernel = functions[0];
        let mut parameters: Vec<_> = (kernel.parameters().zip(slots).enumerate())
            .map(|(position, (parameter, &slot))| Parameter {
                name: Some(parameter.name()).filter(|name| !name.is_empty()).unwrap_or_else(|| position.to_string()),
                role: role(parameter),
                scalar: slot.scalar(),
                lanes: slot.lanes(),
                binding: Binding::Slot(slot),
            })
            .collect();

        let mut alignment =
            (0..slots.len() as u32).filter_map(|index| kernel.promised_alignment(index)).fold(1, u64::max);
        let (mut uses_grid, mut surfaces) = (false, BTreeMap::new());
        for instruction in functions.iter().flat_map(|function| function.instructions()) {
            alignment = alignment.max(instruction.alignment().unwrap_or(1).into());
            uses_grid |= matches!(query(instruction), Some(Query::GroupId | Query::LocalId));
            if let Some((role, index)) =
                surface_role(instruction).and_then(|role| Some((role, instruction.operand(0).as_int()?)))
            {
                surfaces.entry(index).and_modify(|known| *known = stronger(*known, role)).or_insert(role);
            }
        }
        parameters.extend(surfaces.into_iter().map(|(index, role)| Parameter {
            name: format!("surface{index}"),
            role,
            scalar: Scalar::int(32),
            lanes: 1,
            binding: Binding::Surface(index),
        }));
        let has_wide_addresses = module.pointer_bits(1) == 64;
        Self { parameters, alignment: alignment.min(MAX_ALIGNMENT), uses_grid, has_wide_addresses }
    }
}

fn stronger(x: Role, y: Role) -> Role {
    if x as u8 > y as u8 { x } else { y }
}

/// Follows an integer through the operations that leave an address an address, to see what it ends up as.
fn role(parameter: Value<'_>) -> Role {
    use Opcode::*;
    let ty = parameter.ty();
    if ty.scalar().address_space().is_some() {
        return Role::Address;
    }
    if !matches!(ty.int_bits(), Some(32 | 64)) {
        return Role::Value;
    }
    let (mut role, mut seen, mut pending) = (Role::Value, FxHashSet::default(), vec![parameter]);
    while let Some(value) = pending.pop() {
        for user in value.users() {
            let is_added_to_pointer = || user.operands().any(|operand| operand.is(PtrToInt));
            let onward = match user.opcode() {
                Some(IntToPtr) => {
                    role = stronger(role, Role::Address);
                    None
                }
                Some(Phi | Select | BitCast | Freeze) => Some(user),
                Some(InsertElement | ExtractElement | ShuffleVector) => Some(user),
                Some(Add | Sub) if user.operand(0) == value || user.is(Add) => (!is_added_to_pointer()).then_some(user),
                Some(Call) => {
                    role = surface_role(user).map_or(role, |found| stronger(role, found));
                    let callee = user.callee().filter(|callee| !callee.is_declaration());
                    let mut pairs = callee.into_iter().flat_map(Function::parameters).zip(user.arguments());
                    pairs.find(|&(_, argument)| argument == value).map(|(parameter, _)| parameter)
                }
                _ => None,
            };
            pending.extend(onward.filter(|&next| seen.insert(next)));
        }
    }
    role
}
