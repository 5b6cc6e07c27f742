//! Instructions as calls of OpenCL C's builtins. One that OpenCL C cannot spell exactly keeps its `__spirv_` name.

use super::Reader;
use super::builtin::{Argument, number_name};
use super::types::is_boolean;
use crate::mangle::CType;
use crate::tables::builtin;
use crate::tables::decoration::ROUNDING_SUFFIXES;
use crate::tables::left;
use crate::tables::opencl::*;
use genx::llvm::detail::MemoryUse;
use genx::llvm::{Opcode, Predicate, Type, Value};
use spirv::{FPRoundingMode, GroupOperation, Op, OpenclStd100Op as Cl, Scope};

impl<'m> Argument<'m> {
    pub fn number(&self) -> Option<u32> {
        u32::try_from(self.value.as_int()?).ok()
    }

    /// The prefix of the builtins for this scope.
    pub fn group(&self) -> Option<&'static str> {
        left(GROUPS, Scope::from_u32(self.number()?)?)
    }
}

impl<'m> Reader<'m> {
    pub(super) fn opencl_extended(
        &mut self,
        op: Cl,
        result: Type<'m>,
        arguments: &[Argument<'m>],
        memory: MemoryUse,
    ) -> Option<Value<'m>> {
        let (mut name, mut arguments) = (extended_name(op).to_owned(), arguments);
        if op == Cl::printf {
            let values: Vec<_> = arguments.iter().map(|argument| argument.value).collect();
            return Some(self.call_declared(name, result.function(&[values[0].ty()], true), &values, memory));
        } else if is_vector_access(op) {
            // The length and the rounding are part of the name.
            let (is_load, last) = (name.starts_with("vload"), arguments.last()?);
            let rounding = match name.strip_suffix("_r") {
                Some(_) => format!("_{}", left(ROUNDING_SUFFIXES, FPRoundingMode::from_u32(last.number()?)?)?),
                None => String::new(),
            };
            let (stem, lanes) =
                (name.trim_end_matches("_r"), if is_load { result } else { arguments[0].value.ty() }.lanes());
            name = stem.strip_suffix('n').map_or(stem.to_owned(), |stem| format!("{stem}{lanes}")) + &rounding;
            arguments = &arguments[..if is_load { 2 } else { 3 }];
        }
        Some(self.call_builtin(&name, result, arguments, memory))
    }

    pub(super) fn opencl_instruction(
        &mut self,
        op: Op,
        result: Type<'m>,
        arguments: &[Argument<'m>],
        suffix: &str,
    ) -> Option<Value<'m>> {
        if builtin::is_conversion(op) {
            let is_saturating = matches!(op, Op::SatConvertSToU | Op::SatConvertUToS) && !suffix.contains("sat");
            let name = format!(
                "convert_{}{}{suffix}",
                number_name(result, builtin::gives_unsigned(op))?,
                if is_saturating { "_sat" } else { "" }
            );
            return Some(self.call_builtin(&name, result, arguments, MemoryUse::None));
        } else if let Some(name) = left(RELATIONS, op).filter(|_| is_boolean(result)) {
            return self.relation(name, result, &arguments[0]);
        } else if let Some(name) = left(DIRECT, op) {
            return Some(self.call_builtin(name, result, arguments, MemoryUse::Any));
        } else if let Some((name, _)) = BLOCK_ACCESSES.iter().find(|row| row.1.contains(&op)) {
            let data = if result.is_sized() { result } else { arguments.last()?.value.ty() };
            let width = left(BLOCK_WIDTHS, data.scalar().int_bits()?)?;
            let lanes = if data.is_vector() { data.lanes().to_string() } else { String::new() };
            return Some(self.call_builtin(&format!("{name}{width}{lanes}"), result, arguments, MemoryUse::Any));
        }
        match op {
            Op::BitCount if arguments[0].value.ty() == result => {
                Some(self.call_builtin("popcount", result, arguments, MemoryUse::None))
            }
            Op::GroupAsyncCopy | Op::GroupWaitEvents if arguments[0].number()? == Scope::Workgroup as u32 => {
                Some(self.call_builtin(
                    if op == Op::GroupAsyncCopy { ASYNC_COPY } else { WAIT_EVENTS },
                    result,
                    &arguments[1..],
                    MemoryUse::Any,
                ))
            }
            Op::GenericCastToPtrExplicit => {
                let (byte, space) = (self.module.int_type(8), result.address_space()?);
                let pointer = self.adapt(arguments[0].value, byte.pointer(4)).ok()?;
                let cast = self.call_symbol(
                    left(CHECKED_CASTS, space)?.to_owned(),
                    byte.pointer(space),
                    &[pointer],
                    MemoryUse::None,
                );
                Some(self.builder.bitcast(cast, result))
            }
            _ => (self.group_builtin(op, result, arguments))
                .or_else(|| self.synchronization_builtin(op, result, arguments))
                .or_else(|| self.image_builtin(op, result, arguments)),
        }
    }

    /// OpenCL C has integers for truth: an `int`, or a vector as wide as the operand.
    fn relation(&mut self, name: &str, result: Type<'m>, operand: &Argument<'m>) -> Option<Value<'m>> {
        let (ty, mut operand) = (operand.value.ty(), operand.clone());
        if is_boolean(ty) {
            operand = self.plain_argument(self.builder.cast(Opcode::SExt, operand.value, ty.with_int(8)), false);
        }
        let truth = result.with_int(if result.is_vector() { ty.scalar().float_bits()? } else { 32 });
        let call = self.call_builtin(name, truth, &[operand], MemoryUse::None);
        Some(self.builder.icmp(Predicate::Ne, call, truth.zero()))
    }

    fn group_builtin(&mut self, op: Op, result: Type<'m>, arguments: &[Argument<'m>]) -> Option<Value<'m>> {
        let (name, first) = match left(GROUP_FUNCTIONS, op) {
            Some(name) => (name.to_owned(), 1),
            None => {
                let operation = GroupOperation::from_u32(arguments.get(1)?.number()?)?;
                let mut rows = GROUP_ARITHMETIC.iter().filter(|row| row.1 == operation);
                (rows.find_map(|row| Some(row.0.to_owned() + overload_name(row.2, op)?))?, 2)
            }
        };
        let (name, mut passed) = (arguments[0].group()?.to_owned() + &name, Vec::new());
        for (argument, index) in arguments[first..].iter().zip(0..) {
            let (value, ty) = (argument.value, argument.value.ty());
            if is_boolean(ty) {
                passed.push(self.plain_argument(self.builder.cast(Opcode::ZExt, value, ty.with_int(32)), false));
            } else if op == Op::GroupBroadcast && index == 1 && ty.is_vector() {
                passed.extend(
                    (0..ty.lanes())
                        .map(|lane| self.plain_argument(self.builder.extract_element(value, self.i32(lane)), true)),
                );
            } else {
                passed.push(argument.clone());
            }
        }
        if !is_boolean(result) {
            return Some(self.call_builtin(&name, result, &passed, MemoryUse::Any));
        }
        let truth = self.call_builtin(&name, result.with_int(32), &passed, MemoryUse::Any);
        Some(self.builder.icmp(Predicate::Ne, truth, truth.ty().zero()))
    }

    /// A constant of one of OpenCL C's enumerations.
    pub(super) fn enumerator(&self, enumeration: &str, number: u32) -> Argument<'m> {
        Argument { value: self.i32(number), declared: CType::Named(enumeration.to_owned()) }
    }
}
