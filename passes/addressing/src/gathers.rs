//! Rewrites a vector of addresses as one scalar base plus one vector of offsets.
//!
//! Constants and uniform parts move into the base, where they cost one lane and can leave the loop. Gathers whose
//! addresses differ by a constant are then left with the same offsets, which are computed once.

use crate::Editor;
use crate::access::is_wide_pointer;
use crate::linear::{Extend, Linear};
use genx::llvm::{Opcode, Value};

pub fn share_offsets<'m>(editor: &Editor<'_, 'm>, gep: Value<'m>) {
    let (module, builder) = (editor.module, editor.builder);
    if !gep.is(Opcode::GetElementPtr) || !gep.ty().is_vector() || !is_wide_pointer(module, gep.operand(0).ty()) {
        return;
    }
    // A sum of two vectors stays whole: it may have other users, or be narrower than an address.
    let is_opaque = |value: Value<'m>| match value.opcode() {
        _ if value == gep => false,
        Some(Opcode::ZExt | Opcode::SExt) => false,
        Some(Opcode::Add | Opcode::Sub | Opcode::Or) => !value.operand(1).is_constant() || !is_wide(value),
        _ => true,
    };
    let Linear { terms, constant } = Linear::of(module, gep, Extend::None, is_opaque);
    let others = terms.into_iter().filter(|(atom, _)| atom.value != gep.operand(0));
    let (varying, uniform) = others.partition(|(atom, _)| atom.value.ty().is_vector());
    let (varying, uniform) = (Linear { terms: varying, constant: 0 }, Linear { terms: uniform, constant });
    if varying.terms.is_empty() || varying.terms.len() == 1 && uniform.as_constant() == Some(0) {
        return;
    }

    builder.before(gep);
    let (byte, space) = (module.int_type(8), gep.ty().scalar().address_space().expect("a pointer"));
    let mut base = builder.bitcast(gep.operand(0), byte.pointer(space));
    if uniform.as_constant() != Some(0) {
        base = builder.gep(byte, base, &[uniform.emit(builder, module.int_type(64))], false);
    }
    let pointers = builder.gep(byte, base, &[varying.emit(builder, gep.ty().with_int(64))], false);
    editor.context.count("gather addresses rebased", 1);
    module.replace_uses(gep, builder.bitcast(pointers, gep.ty()));
    editor.bypass(gep);
}

fn is_wide(value: Value<'_>) -> bool {
    value.ty().scalar().int_bits() == Some(64)
}
