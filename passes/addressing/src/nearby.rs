//! Computes one base for the accesses of a block that lie at constant distances from one another.

use crate::Editor;
use crate::access::Access;
use crate::linear::{Linear, add_constant, is_constant_step};
use genx::llvm::Opcode;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

pub fn share_bases<'m>(editor: &Editor<'_, 'm>, accesses: &[Access<'m>]) {
    let (builder, wide) = (editor.builder, editor.module.int_type(64));
    for block in accesses.chunk_by(|x, y| x.instruction.block() == y.instruction.block()) {
        let mut firsts = FxHashMap::default();
        for &access in block {
            let Linear { terms, constant } = Linear::of_address(editor.module, access.address());
            // A pointer plus a constant is as cheap as it can be.
            if terms.len() < 2 {
                continue;
            }
            match firsts.entry(terms) {
                Entry::Vacant(entry) => _ = entry.insert((access, constant)),
                Entry::Occupied(entry) => {
                    let &(first, origin) = entry.get();
                    if !is_offset_from(access, first) {
                        editor.context.count("nearby addresses rebased", 1);
                        let base = || builder.cast(Opcode::PtrToInt, first.address(), wide);
                        access.redirect(editor, || add_constant(builder, base(), constant.wrapping_sub(origin)));
                    }
                }
            }
        }
    }
}

/// Whether only casts and constants lie between the two addresses already.
fn is_offset_from<'m>(access: Access<'m>, first: Access<'m>) -> bool {
    let chain = std::iter::successors(Some(access.address()), |&link| is_constant_step(link).then(|| link.operand(0)));
    chain.take(8).any(|link| link == first.address())
}
