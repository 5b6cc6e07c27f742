//! Calls of OpenCL C's builtins. One that is not known here stays an import, for the driver's library to define.

use super::builtin::{Builtin, missing};
use super::{Object, Writer};
use crate::Id;
use crate::error::Result;
use crate::format::grammar;
use crate::mangle::{CType, Scalar};
use crate::tables::builtin::VARIABLES;
use crate::tables::opencl::*;
use crate::tables::right;
use genx::llvm::Value;
use spirv::{BuiltIn, FPRoundingMode, GroupOperation, Op, OpenclStd100Op as Cl, Scope};

pub enum Family {
    WorkItem(BuiltIn),
    Math(String),
    VectorAccess(Cl),
    Direct(Op),
    Relation(Op),
    BlockAccess([Op; 2]),
    /// With whether the result is unsigned.
    Conversion(bool),
    CheckedCast(u32),
    Synchronization(super::synchronization::Kind),
    Image(super::image::Kind),
    Group(Scope, Op),
    GroupArithmetic(Scope, GroupOperation, [Op; 3]),
    AsyncCopy,
    WaitEvents,
}

/// The instruction for a name such as `vstorea_half4_rte`.
fn vector_access(name: &str, rounding: Option<FPRoundingMode>) -> Option<Cl> {
    let name = if rounding.is_some() { name.rsplit_once('_')?.0 } else { name };
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    let stem = if stem == name { stem.replace("a_half", "_half") } else { format!("{stem}n") };
    grammar::extended_named(&format!("{stem}{}", if rounding.is_some() { "_r" } else { "" }))
        .filter(|&op| is_vector_access(op))
}

fn group_family(name: &str) -> Option<Family> {
    let (scope, name) = GROUPS.iter().find_map(|&(prefix, scope)| Some((scope, name.strip_prefix(prefix)?)))?;
    let arithmetic = |&(prefix, operation, table)| {
        Some(Family::GroupArithmetic(scope, operation, right(table, name.strip_prefix::<&str>(prefix)?)?))
    };
    right(GROUP_FUNCTIONS, name)
        .map(|op| Family::Group(scope, op))
        .or_else(|| GROUP_ARITHMETIC.iter().find_map(arithmetic))
}

impl Family {
    /// Only overloaded functions are builtins, but for a few that are known by their plain names too.
    pub fn of(name: &str, is_mangled: bool, rounding: Option<FPRoundingMode>) -> Option<Self> {
        if !is_mangled && name != "printf" && !name.starts_with("intel_sub_group_") && !name.starts_with("__to_") {
            return None;
        }
        let converted = name.strip_prefix("convert_").and_then(|name| name.split('_').next());
        let converted = converted
            .and_then(|name| Scalar::named(name.trim_end_matches(|character: char| character.is_ascii_digit())));
        let is_math =
            || [Flavor::Signed, Flavor::Float].into_iter().any(|flavor| extended_named(name, flavor).is_some());
        (VARIABLES.iter().find(|row| row.1 == name).map(|row| Self::WorkItem(row.0)))
            .or_else(|| vector_access(name, rounding).map(Self::VectorAccess))
            .or_else(|| is_math().then(|| Self::Math(name.to_owned())))
            .or_else(|| right(DIRECT, name).map(Self::Direct))
            .or_else(|| right(RELATIONS, name).map(Self::Relation))
            .or_else(|| BLOCK_ACCESSES.iter().find(|row| name.starts_with(row.0)).map(|row| Self::BlockAccess(row.1)))
            .or_else(|| converted.map(|scalar| Self::Conversion(scalar.is_unsigned())))
            .or_else(|| right(CHECKED_CASTS, name).map(Self::CheckedCast))
            .or_else(|| super::synchronization::Kind::of(name).map(Self::Synchronization))
            .or_else(|| super::image::Kind::of(name).map(Self::Image))
            .or_else(|| group_family(name))
            .or_else(|| matches!(name, "async_work_group_copy" | ASYNC_COPY).then_some(Self::AsyncCopy))
            .or_else(|| (name == WAIT_EVENTS).then_some(Self::WaitEvents))
    }
}

/// An operand that the grammar has as a literal. It stands where the id would, and has no type.
pub fn literal(word: u32) -> Object {
    Object { id: word, ty: 0 }
}

impl<'m> Writer<'m> {
    /// What the builtin's first parameter holds, given the type of the data.
    pub(super) fn flavor(&self, builtin: &Builtin, data: Id) -> Flavor {
        match builtin.parameters.first().is_some_and(CType::is_unsigned) {
            _ if self.kind(data) == Op::TypeFloat => Flavor::Float,
            true => Flavor::Unsigned,
            false => Flavor::Signed,
        }
    }

    pub(super) fn opencl(
        &mut self,
        family: &Family,
        builtin: &Builtin,
        ty: Id,
        values: &[Value<'m>],
    ) -> Result<Option<Object>> {
        let mut arguments =
            (0..values.len()).map(|index| self.argument(builtin, values, index)).collect::<Result<Vec<_>>>()?;
        let first_argument = arguments.first().copied();
        let first = || first_argument.ok_or_else(missing);
        let (op, operands) = match *family {
            Family::WorkItem(variable) => return self.read_variable(variable, ty, values.first().copied()).map(Some),
            Family::Synchronization(ref kind) => return self.synchronization_builtin(kind, builtin, ty, &arguments),
            Family::Image(ref kind) => return self.image_builtin(kind, ty, values, arguments),
            Family::Math(ref name) => {
                let op = extended_named(name, self.flavor(builtin, first()?.ty)).ok_or_else(missing)?;
                return self.math(op, ty, arguments).map(Some);
            }
            Family::VectorAccess(op) => {
                arguments.extend(
                    matches!(op, Cl::vloadn | Cl::vload_halfn | Cl::vloada_halfn).then(|| literal(self.lanes(ty))),
                );
                arguments.extend(builtin.rounding.map(|rounding| literal(rounding as u32)));
                return self.extended_call(op, ty, arguments).map(Some);
            }
            Family::Conversion(is_unsigned) => return Ok(Some(self.convert(builtin, first()?, ty, is_unsigned))),
            Family::Direct(Op::Dot) if self.lanes(first()?.ty) == 1 => (Op::FMul, arguments),
            Family::Relation(op @ (Op::Any | Op::All)) => {
                let signs = self.compare_with(Op::SLessThan, first()?, 0);
                if self.lanes(signs.ty) == 1 {
                    return Ok(Some(self.extend_boolean(signs, ty, false)));
                }
                (op, vec![signs])
            }
            Family::Direct(op) | Family::Relation(op) => (op, arguments),
            Family::BlockAccess(ops) => (ops[usize::from(self.kind(first()?.ty) == Op::TypeImage)], arguments),
            Family::CheckedCast(space) => {
                let (class, pointer) = (super::types::storage_class(space)?, first()?);
                let pointer = self.target(ty).map_or(Ok(pointer), |(_, pointee)| self.pointing_to(pointer, pointee))?;
                (Op::GenericCastToPtrExplicit, vec![pointer, literal(class as u32)])
            }
            Family::Group(scope, op) => {
                // The coordinates of `work_group_broadcast` make one vector.
                if op == Op::GroupBroadcast && arguments.len() > 2 {
                    let coordinates: Vec<_> = arguments.drain(1..).collect();
                    let vector = self.vector(coordinates[0].ty, coordinates.len() as u32);
                    arguments.push(self.pack(vector, &coordinates));
                }
                (op, [vec![self.word(scope as u32)], arguments].concat())
            }
            Family::GroupArithmetic(scope, operation, ops) => {
                let op = ops[self.flavor(builtin, first()?.ty) as usize];
                (op, [vec![self.word(scope as u32), literal(operation as u32)], arguments].concat())
            }
            Family::AsyncCopy => {
                if let [_, _, count, _] = arguments[..] {
                    arguments.insert(3, self.number(count.ty, 1));
                }
                (Op::GroupAsyncCopy, [vec![self.word(Scope::Workgroup as u32)], arguments].concat())
            }
            Family::WaitEvents => (Op::GroupWaitEvents, [vec![self.word(Scope::Workgroup as u32)], arguments].concat()),
        };
        self.builtin_instruction(op, ty, operands)
    }

    /// OpenCL C lets some arguments be scalars where SPIR-V wants them like the result.
    fn math(&mut self, op: Cl, ty: Id, mut arguments: Vec<Object>) -> Result<Object> {
        for argument in arguments.iter_mut().filter(|_| op != Cl::printf) {
            if self.lanes(argument.ty) == 1 && self.target(argument.ty).is_none() {
                *argument = self.splat(*argument, self.lanes(ty));
            }
        }
        self.extended_call(op, ty, arguments)
    }

    fn convert(&mut self, builtin: &Builtin, mut x: Object, ty: Id, to_unsigned: bool) -> Object {
        let to_float = self.kind(ty) == Op::TypeFloat;
        let from = self.flavor(builtin, x.ty);
        let op = match from {
            Flavor::Float if to_float => (x.ty != ty).then_some(Op::FConvert),
            Flavor::Float => Some(if to_unsigned { Op::ConvertFToU } else { Op::ConvertFToS }),
            Flavor::Signed if to_float => Some(Op::ConvertSToF),
            Flavor::Unsigned if to_float => Some(Op::ConvertUToF),
            Flavor::Signed if builtin.saturates && to_unsigned => return self.op(Op::SatConvertSToU, ty, &[x.id]),
            Flavor::Unsigned if builtin.saturates && !to_unsigned => return self.op(Op::SatConvertUToS, ty, &[x.id]),
            Flavor::Signed => (x.ty != ty).then_some(Op::SConvert),
            Flavor::Unsigned => (x.ty != ty).then_some(Op::UConvert),
        };
        if let Some(op) = op {
            x = self.op(op, ty, &[x.id]);
            self.conversion_decorations(
                x,
                builtin.saturates,
                builtin.rounding.filter(|_| to_float || from == Flavor::Float),
            );
        }
        x
    }
}
