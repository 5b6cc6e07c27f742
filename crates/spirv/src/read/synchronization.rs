//! Barriers and atomics as OpenCL C's builtins, where their scopes and semantics are constants.

use super::Reader;
use super::builtin::Argument;
use crate::Environment;
use crate::mangle::CType;
use crate::tables::opencl::*;
use crate::tables::{builtin, left};
use genx::llvm::detail::MemoryUse;
use genx::llvm::{Opcode, Type, Value};
use spirv::{MemorySemantics, Op, Scope};

fn ordering(semantics: &Argument<'_>) -> Option<u32> {
    Some(semantics.number()? & ORDERS.iter().map(|row| row.1).sum::<u32>())
}

impl<'m> Reader<'m> {
    fn scope(&self, scope: &Argument<'m>) -> Option<Argument<'m>> {
        Some(self.enumerator("memory_scope", left(SCOPES, scope.number()?)?))
    }

    fn order(&self, semantics: &Argument<'m>) -> Option<Argument<'m>> {
        Some(self.enumerator("memory_order", left(ORDERS, ordering(semantics)?)?))
    }

    fn fence_flags(&self, semantics: &Argument<'m>) -> Option<Argument<'m>> {
        let semantics = semantics.number()?;
        Some(self.plain_argument(
            self.i32(FENCE_FLAGS.iter().filter(|row| semantics & row.1 != 0).map(|row| row.0).sum()),
            true,
        ))
    }

    pub(super) fn synchronization_builtin(
        &mut self,
        op: Op,
        result: Type<'m>,
        arguments: &[Argument<'m>],
    ) -> Option<Value<'m>> {
        let is_old = self.options.environment == Environment::Cl12;
        let is_work_group = |scope: &Argument<'_>| scope.number() == Some(Scope::Workgroup as u32);
        let (name, passed) = match (op, arguments) {
            (Op::ControlBarrier, [group, scope, semantics])
                if is_old && is_work_group(group) && is_work_group(scope) =>
            {
                ("barrier".to_owned(), vec![self.fence_flags(semantics)?])
            }
            (Op::ControlBarrier, [group, scope, semantics]) => {
                (format!("{}barrier", group.group()?), vec![self.fence_flags(semantics)?, self.scope(scope)?])
            }
            (Op::MemoryBarrier, [scope, semantics]) => {
                match left(FENCES, MemorySemantics::from_bits(ordering(semantics)?)?) {
                    Some(name) if is_old && is_work_group(scope) => {
                        (name.to_owned(), vec![self.fence_flags(semantics)?])
                    }
                    _ => (
                        WORK_ITEM_FENCE.to_owned(),
                        vec![self.fence_flags(semantics)?, self.order(semantics)?, self.scope(scope)?],
                    ),
                }
            }
            (Op::GenericPtrMemSemantics, _) if result.int_bits() == Some(32) => {
                let flags = self.call_builtin("get_fence", result, arguments, MemoryUse::None);
                return Some(self.builder.binary(Opcode::Shl, flags, self.i32(FENCE_FLAGS[0].1.ilog2())));
            }
            _ if builtin::is_atomic(op) => {
                let mut pointer = arguments[0].clone();
                pointer.qualify(|qualifiers, _| qualifiers.is_volatile = true);
                let old = is_old.then(|| self.old_atomic(op, result, pointer.clone(), &arguments[1..])).flatten();
                old.or_else(|| self.new_atomic(op, pointer, &arguments[1..]))?
            }
            _ => return None,
        };
        Some(self.call_builtin(&name, result, &passed, MemoryUse::Any))
    }

    /// Those of OpenCL C 1.2 are relaxed, and no wider than the device.
    fn old_atomic(
        &self,
        op: Op,
        result: Type<'m>,
        pointer: Argument<'m>,
        operands: &[Argument<'m>],
    ) -> Option<(String, Vec<Argument<'m>>)> {
        let name = overload_name(OLD_ATOMICS, op).filter(|_| ordering(&operands[1]) == Some(0))?;
        operands[0].number().filter(|&scope| scope != Scope::CrossDevice as u32)?;
        let data = if let [_, _, _, new, expected] = operands {
            vec![expected.clone(), new.clone()]
        } else {
            operands[2..].to_vec()
        };
        Some((
            format!("{}_{name}", if result.int_bits() == Some(64) { "atom" } else { "atomic" }),
            [vec![pointer], data].concat(),
        ))
    }

    /// OpenCL C 2.0's compare-and-exchange goes through memory, so the instruction is left as it is.
    fn new_atomic(
        &self,
        op: Op,
        mut pointer: Argument<'m>,
        operands: &[Argument<'m>],
    ) -> Option<(String, Vec<Argument<'m>>)> {
        let fetches = || Some(format!("fetch_{}", overload_name(OLD_ATOMICS, op).filter(|_| operands.len() == 3)?));
        let name =
            left(NEW_ATOMICS, op).filter(|_| op != Op::AtomicCompareExchange).map(str::to_owned).or_else(fetches)?;
        let (order, scope, ty) = (self.order(&operands[1])?, self.scope(&operands[0])?, pointer.value.ty());
        ty.address_space().filter(|&space| space != 2)?;
        pointer.value = self.cast_pointer(pointer.value, ty.pointee().unwrap_or(self.module.int_type(8)).pointer(4));
        pointer.qualify(|qualifiers, pointee| {
            qualifiers.address_space = 4;
            *pointee = CType::Atomic(Box::new(pointee.clone()));
        });
        Some((format!("atomic_{name}_explicit"), [&[pointer], &operands[2..], &[order, scope]].concat()))
    }
}
