//! OpenCL C's barriers, fences and atomics.

use super::builtin::{Builtin, missing};
use super::{Object, Writer};
use crate::Id;
use crate::error::Result;
use crate::tables::opencl::*;
use crate::tables::right;
use spirv::{MemorySemantics, Op, Scope, StorageClass};

pub enum Kind {
    Barrier(Scope),
    /// The ordering is in the name, or else among the arguments.
    Fence(Option<MemorySemantics>),
    FenceOfPointer,
    OldAtomic([Op; 3]),
    NewAtomic([Op; 3]),
    Initialization,
}

impl Kind {
    pub fn of(name: &str) -> Option<Self> {
        let group = GROUPS.iter().find(|row| name.strip_prefix(row.0) == Some("barrier"));
        let atomic = name.strip_prefix("atomic_").or(name.strip_prefix("atom_"));
        let new = atomic.map(|name| name.trim_suffix("_explicit"));
        match name {
            "barrier" => Some(Self::Barrier(Scope::Workgroup)),
            WORK_ITEM_FENCE => Some(Self::Fence(None)),
            "get_fence" => Some(Self::FenceOfPointer),
            "atomic_init" => Some(Self::Initialization),
            _ => (group.map(|row| Self::Barrier(row.1)))
                .or_else(|| right(FENCES, name).map(|ordering| Self::Fence(Some(ordering))))
                .or_else(|| right(OLD_ATOMICS, atomic?).map(Self::OldAtomic))
                .or_else(|| right(OLD_ATOMICS, new?.strip_prefix("fetch_")?).map(Self::NewAtomic))
                .or_else(|| right(NEW_ATOMICS, new?).map(|op| Self::NewAtomic([op; 3]))),
        }
    }
}

impl Writer<'_> {
    fn known_word(&self, object: Object) -> Option<u32> {
        match self.out.definition(object.id) {
            (Op::Constant, words) => Some(words[2]),
            _ => None,
        }
    }

    /// SPIR-V's number for one of OpenCL C's, or `default` if there is no argument or the table lacks it.
    fn translated(&mut self, table: &[(u32, u32)], argument: Option<&Object>, default: u32) -> Object {
        let Some(&argument) = argument else { return self.word(default) };
        if let Some(known) = self.known_word(argument) {
            return self.word(right(table, known).unwrap_or(default));
        }
        let otherwise = self.word(default);
        table.iter().fold(otherwise, |otherwise, &(theirs, ours)| {
            let (matches, ours) = (self.compare_with(Op::IEqual, argument, theirs.into()), self.word(ours));
            self.select(matches, ours, otherwise)
        })
    }

    /// The semantics for `cl_mem_fence_flags` and an ordering.
    fn fence_semantics(&mut self, flags: Object, ordering: Object) -> Object {
        let every_set: Vec<_> =
            (0..8).map(|set| (set, FENCE_FLAGS.iter().filter(|row| set & row.0 != 0).map(|row| row.1).sum())).collect();
        let memory = self.translated(&every_set, Some(&flags), every_set[7].1);
        match self.known_word(memory).zip(self.known_word(ordering)) {
            Some((0, _)) => memory,
            Some((memory, ordering)) => self.word(memory | ordering),
            None => self.apply(Op::BitwiseOr, memory, ordering),
        }
    }

    pub(super) fn synchronization_builtin(
        &mut self,
        kind: &Kind,
        builtin: &Builtin,
        ty: Id,
        arguments: &[Object],
    ) -> Result<Option<Object>> {
        let sequential = MemorySemantics::SEQUENTIALLY_CONSISTENT.bits();
        let (&first, rest) = arguments.split_first().ok_or_else(missing)?;
        let (op, operands) = match *kind {
            Kind::Barrier(scope) => {
                let (memory_scope, ordering) =
                    (self.translated(SCOPES, rest.first(), scope as u32), self.word(sequential));
                (Op::ControlBarrier, vec![self.word(scope as u32), memory_scope, self.fence_semantics(first, ordering)])
            }
            Kind::Fence(named) => {
                let ordering =
                    self.translated(ORDERS, rest.first(), named.map_or(sequential, |ordering| ordering.bits()));
                (
                    Op::MemoryBarrier,
                    vec![
                        self.translated(SCOPES, rest.get(1), Scope::Workgroup as u32),
                        self.fence_semantics(first, ordering),
                    ],
                )
            }
            Kind::FenceOfPointer => {
                let semantics = self.op(Op::GenericPtrMemSemantics, ty, &[first.id]);
                return Ok(Some(self.apply_with(Op::ShiftRightLogical, semantics, FENCE_FLAGS[0].1.ilog2().into())));
            }
            Kind::Initialization => (Op::Store, arguments.to_vec()),
            Kind::OldAtomic(ops) => {
                let is_local = self.target(first.ty).is_some_and(|target| target.0 == StorageClass::Workgroup);
                let (scope, relaxed) =
                    (self.word(if is_local { Scope::Workgroup } else { Scope::Device } as u32), self.word(0));
                let data = if let [expected, new] = *rest { vec![relaxed, new, expected] } else { rest.to_vec() };
                (ops[self.flavor(builtin, ty) as usize], [vec![first, scope, relaxed], data].concat())
            }
            Kind::NewAtomic(ops) => {
                let op = ops[self.flavor(builtin, ty) as usize];
                let (data_count, order_count) = match op {
                    Op::AtomicLoad | Op::AtomicFlagTestAndSet | Op::AtomicFlagClear => (0, 1),
                    Op::AtomicCompareExchange => (2, 2),
                    _ => (1, 1),
                };
                let (data, rest) = rest.split_at_checked(data_count).ok_or_else(missing)?;
                let mut operands = vec![first, self.translated(SCOPES, rest.get(order_count), Scope::Device as u32)];
                operands.extend((0..order_count).map(|index| self.translated(ORDERS, rest.get(index), sequential)));
                match *data {
                    [expected, new] => return self.compare_exchange(operands, expected, new, ty).map(Some),
                    [x] if op == Op::AtomicISub && self.kind(ty) == Op::TypeFloat => {
                        (Op::AtomicFAddEXT, [operands, vec![self.op(Op::FNegate, ty, &[x.id])]].concat())
                    }
                    _ => (op, [&operands, data].concat()),
                }
            }
        };
        self.builtin_instruction(op, ty, operands)
    }

    /// Compares bits, and writes what it found to `expected`.
    fn compare_exchange(&mut self, mut operands: Vec<Object>, expected: Object, new: Object, ty: Id) -> Result<Object> {
        let bits = self.int(self.bits(new.ty));
        let place = self.pointing_to(expected, bits)?;
        let expected = self.op(Op::Load, bits, &[place.id]);
        operands.extend([self.bitcast(new, bits), expected]);
        let found = self.builtin_instruction(Op::AtomicCompareExchange, bits, operands)?.ok_or_else(missing)?;
        self.act(Op::Store, &[place.id, found.id]);
        let succeeded = self.compare(Op::IEqual, found, expected);
        Ok(if succeeded.ty == ty { succeeded } else { self.extend_boolean(succeeded, ty, false) })
    }
}
