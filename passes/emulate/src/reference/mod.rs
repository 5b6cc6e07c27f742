//! The reference style: each operation splits its operands and joins its result, on the spot.

mod checked;
mod convert;
mod emitter;
mod names;
mod unchecked;

use crate::halves::is_wide;
use crate::operation::Operation;
use emitter::Emitter;
use genx::llvm::{Module, Type, Value};
use genx_pass::{Context, PassError};

pub fn run(module: &Module, context: &Context) -> Result<(), PassError> {
    let target = context.target()?;
    let mut emitter = Emitter::new(module, target, context.strict);
    let mut expanded = 0;
    for function in context.functions(module) {
        emitter.names.start_function();
        let lacking = |instruction| {
            let operation = Operation::wide(module, instruction)?;
            (!operation.is_native(target) && !is_free(module, operation, instruction))
                .then_some((instruction, operation))
        };
        for (instruction, operation) in function.instructions().filter_map(lacking).collect::<Vec<_>>() {
            if !has_usual_types(module, operation, instruction) {
                context.missed(instruction, || "left a 64-bit operation whose other types have no recipe".to_owned());
                continue;
            }
            emitter.start(instruction);
            let result = emitter.expand(operation, instruction);
            // Only in unreachable code can an operation be its own operand, and so its own result.
            if result != instruction {
                if result.is_instruction() && result.next() == Some(instruction) && result.name().is_empty() {
                    result.take_name(instruction);
                }
                module.replace_uses(instruction, result);
            }
            module.erase(instruction);
            expanded += 1;
        }
    }
    context.count("64-bit operations split", expanded);
    Ok(())
}

/// A cast between a 64-bit pointer and a 64-bit integer moves no bits.
fn is_free(module: &Module, operation: Operation, instruction: Value<'_>) -> bool {
    let types = || [instruction.ty(), instruction.operand(0).ty()];
    operation == Operation::PointerCast && types().iter().all(|&ty| is_wide(module, ty))
}

/// The verifier knows nothing of GenX intrinsics, and allows integers and floats of widths that no GPU has.
fn has_usual_types(module: &Module, operation: Operation, instruction: Value<'_>) -> bool {
    let first = instruction.operand(0).ty();
    let is_integer = |ty: Type<'_>| ty.scalar().int_bits().is_some_and(|bits| bits <= 32 || bits == 64);
    let is_float = |ty: Type<'_>| ty.scalar().float_bits().is_some();
    let is_integer_or_pointer = |ty: Type<'_>| {
        ty.scalar().address_space().map_or(is_integer(ty), |space| matches!(module.pointer_bits(space), 0..=32 | 64))
    };
    let result = instruction.ty();
    let mut operands = (0..operation.operand_count()).map(|index| instruction.operand(index).ty());
    match operation {
        Operation::Select | Operation::Compare(_) | Operation::Overflowing { .. } => true,
        _ if first.lanes() != result.lanes() => false,
        Operation::PointerCast => is_integer_or_pointer(first) && is_integer_or_pointer(result),
        Operation::ToFloat { .. } => is_float(result),
        Operation::FromFloat { .. } => is_float(first) && is_integer(result),
        Operation::Rotate { .. } => operands.all(|ty| ty == result) && is_integer(result),
        _ => is_integer(result) && operands.all(|ty| is_integer(ty) && ty.lanes() == result.lanes()),
    }
}
