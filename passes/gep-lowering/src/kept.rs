//! The pointers that must stay pointers, because the driver follows them back to where they came from.

use genx::llvm::detail::Place;
use genx::llvm::{Module, Opcode, Value, ValueMap};

const PRIVATE: u32 = 0;
const GENERIC: u32 = 4;

/// Each pointer to leave alone, with what it points into.
pub type Kept<'m> = ValueMap<'m, &'static str>;

pub fn pointers(module: &Module, keeps_private: bool) -> Kept<'_> {
    let mut pending: Vec<_> =
        module.globals().filter_map(|global| Some((global, global_reason(global, keeps_private)?))).collect();
    if keeps_private {
        for function in module.definitions() {
            // Once the driver has inlined the function, these are the caller's variables.
            let parameters = function.parameters().filter(|_| function.as_value().is_used());
            let passed = parameters.filter(|&parameter| matches!(space(parameter), Some(PRIVATE | GENERIC)));
            pending.extend(passed.map(|parameter| (parameter, "a variable of the caller")));
            pending.extend(function.instructions().filter_map(|source| Some((source, local_reason(source)?))));
        }
    }
    let mut kept = Kept::default();
    while let Some((pointer, reason)) = pending.pop() {
        if kept.insert(pointer, reason).is_none() {
            pending.extend(pointer.users().filter(|&user| derives(user)).map(|user| (user, reason)));
        }
    }
    kept
}

fn global_reason(global: Value<'_>, keeps_private: bool) -> Option<&'static str> {
    let is_marked = |key| global.text_attribute(Place::Whole, key).is_some();
    match space(global)? {
        _ if ["genx_volatile", "VCVolatile"].into_iter().any(is_marked) => {
            Some("a volatile global, which is a register")
        }
        _ if global.is_read_only_global() && global.initializer().is_some_and(is_string) => {
            Some("a string, which printf must be able to read")
        }
        PRIVATE if keeps_private => Some("a private global, which the driver puts in registers"),
        _ => None,
    }
}

fn is_string(contents: Value<'_>) -> bool {
    let last = contents.ty().array_length().and_then(|length| contents.const_element(length.checked_sub(1)?));
    last.is_some_and(|last| last.ty().int_bits() == Some(8) && last.is_zero())
}

fn local_reason(instruction: Value<'_>) -> Option<&'static str> {
    match instruction.opcode()? {
        Opcode::Alloca => Some("a local variable, which the driver puts in registers"),
        Opcode::AddrSpaceCast if space(instruction) == Some(GENERIC) => Some("an address space that the driver infers"),
        _ => None,
    }
}

fn derives(user: Value<'_>) -> bool {
    use Opcode::*;
    matches!(user.operator(), Some(GetElementPtr | BitCast | AddrSpaceCast | Phi | Select))
}

fn space(pointer: Value<'_>) -> Option<u32> {
    pointer.ty().scalar().address_space()
}
