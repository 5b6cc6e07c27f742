//! What one instruction needs on a target, taken alone.

use crate::halves::{constant_lanes, is_wide, touches_wide};
use crate::operation::{Arithmetic, Operation};
use genx::llvm::{Module, Opcode, Type, Value};
use genx::{Feature, Intrinsic, Signs, Target, driver};
use genx_pass::Context;

pub enum Need {
    Nothing,
    Split(Operation),
    /// Logic that is the same on both halves, so that words will do, split or not.
    Words(Operation),
    /// The target lacks it, and so do we, for this reason.
    Left(&'static str),
}

/// `operation` is [`Operation::of`] the instruction.
pub fn need(module: &Module, instruction: Value<'_>, operation: Option<Operation>, target: Target) -> Need {
    let Some(operation) = operation else {
        let is_left =
            target.has(Feature::EmulateI64) && is_other_arithmetic(instruction) && touches_wide(module, instruction);
        return if is_left { Need::Left("it has no recipe") } else { Need::Nothing };
    };
    let is_needed = touches_wide(module, instruction)
        && match operation {
            // A cast or a choice of pointers is only a move, and splitting it would hide the pointer from the driver.
            Operation::PointerCast if is_plain_cast(module, instruction) => false,
            Operation::Select if is_pointer(instruction.ty()) => false,
            Operation::Funnel { .. } if !driver::gets_funnel_right(instruction) => true,
            // The driver lowers these on no target.
            Operation::Saturating(_, Signs { operands: true, .. }) | Operation::FromFloat { saturating: true, .. }
                if Intrinsic::called_by(instruction).is_none() =>
            {
                true
            }
            _ => !operation.is_native(target),
        };
    let has_like_halves = |operand: Value<'_>| {
        constant_lanes(operand).is_none_or(|lanes| lanes.into_iter().all(|lane| lane == Some(u64::MAX)))
    };
    match operation {
        _ if !is_needed => Need::Nothing,
        _ if let Some(reason) = obstacle(module, instruction, operation) => Need::Left(reason),
        Operation::Logic(_) if instruction.operands().all(has_like_halves) => Need::Words(operation),
        _ => Need::Split(operation),
    }
}

/// Arithmetic that is no [`Operation`].
pub fn is_other_arithmetic(instruction: Value<'_>) -> bool {
    instruction.is(Opcode::Switch)
        || instruction.callee().is_some_and(|callee| {
            callee.inspect_name(|name| {
                use Intrinsic::*;
                match Intrinsic::from_name(name) {
                    Some(intrinsic) => {
                        matches!(intrinsic, Add(_) | MulSat(_) | Mad(_) | MadSat(_) | Shl(_) | ShlSat(_))
                    }
                    None => {
                        name.starts_with("llvm.vector.reduce.") || name.starts_with("llvm.") && name.contains(".fix.")
                    }
                }
            })
        })
}

pub fn leave(context: &Context, instruction: Value<'_>, reason: &str) {
    context.count("64-bit operations left", 1);
    context.missed(instruction, || {
        let name = instruction
            .callee()
            .map_or_else(|| instruction.opcode().map_or("", Opcode::name).to_owned(), |callee| callee.name());
        format!("a 64-bit {name} is left to the driver: {reason}")
    });
}

pub fn is_pointer(ty: Type<'_>) -> bool {
    ty.scalar().address_space().is_some()
}

pub fn is_plain_cast(module: &Module, cast: Value<'_>) -> bool {
    is_wide(module, cast.ty()) && is_wide(module, cast.operand(0).ty())
}

/// Why a recipe does not apply.
pub fn obstacle(module: &Module, instruction: Value<'_>, operation: Operation) -> Option<&'static str> {
    let result = instruction.ty().field(0).unwrap_or(instruction.ty());
    let is_integer = |ty: Type<'_>| {
        let bits = ty.scalar().int_bits().or_else(|| Some(module.pointer_bits(ty.scalar().address_space()?)));
        matches!(bits, Some(..=32 | 64))
    };
    let fits = |ty: Type<'_>, is_float: bool| {
        ty.lanes() == result.lanes() && if is_float { ty.scalar().float_bits().is_some() } else { is_integer(ty) }
    };
    let mut data =
        instruction.operands().take(operation.operand_count() as usize).skip((operation == Operation::Select).into());
    let changes_type = matches!(
        operation,
        Operation::Compare(_)
            | Operation::Resize { .. }
            | Operation::PointerCast
            | Operation::ToFloat { .. }
            | Operation::FromFloat { .. }
            | Operation::Saturating(..)
            | Operation::SaturatingResize(_)
            | Operation::WideningMul(_)
            | Operation::MinMax(_)
    );
    let from_float = matches!(operation, Operation::FromFloat { .. });
    if !fits(result, matches!(operation, Operation::ToFloat { .. }))
        || !data.all(|operand| fits(operand.ty(), from_float) && (changes_type || operand.ty() == result))
    {
        Some("no recipe takes its types")
    } else if matches!(operation, Operation::Saturating(Arithmetic::Mul, _)) {
        Some("it has no recipe")
    } else {
        feeds_predicate_write(instruction).then_some("a partial predicate write needs it as one compare")
    }
}

pub fn feeds_predicate_write(instruction: Value<'_>) -> bool {
    let writes =
        |user| matches!(Intrinsic::called_by(user), Some(Intrinsic::WrPredRegion | Intrinsic::WrPredPredRegion));
    instruction.is(Opcode::ICmp) && instruction.users().any(writes)
}
