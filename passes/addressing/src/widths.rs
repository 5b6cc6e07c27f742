//! Keeps Intel's driver from taking a load for an earlier, narrower one of the same address.
//!
//! It makes gathers of both that differ only in their metadata, and then removes the second as a repeat.

use crate::Editor;
use crate::access::Access;
use crate::linear::Linear;
use genx::llvm::Opcode;
use rustc_hash::FxHashMap;

/// `accesses` are in the order of the function.
pub fn separate_loads<'m>(editor: &Editor<'_, 'm>, accesses: &[Access<'m>]) {
    let (module, builder) = (editor.module, editor.builder);
    let small_load = |&access: &Access<'m>| {
        let ty = Some(access.instruction).filter(|it| it.is(Opcode::Load))?.ty();
        let bytes = ty.scalar().int_bits().or(ty.scalar().float_bits())?.div_ceil(8);
        (ty.lanes() == 1 && bytes <= 4).then_some((access, bytes))
    };
    let loads: Vec<_> = accesses.iter().filter_map(small_load).collect();
    if loads.is_sorted_by(|earlier, later| earlier.1 >= later.1) {
        return;
    }
    let mut narrowest = FxHashMap::default();
    for (load, bytes) in loads {
        let least = narrowest.entry(Linear::of_address(module, load.address())).or_insert(bytes);
        *least = bytes.min(*least);
        if *least < bytes {
            editor.context.applied(load.instruction, || "load fenced off from a narrower one of its address".into());
            load.redirect(editor, || {
                let address = builder.cast(Opcode::PtrToInt, load.address(), module.int_type(64));
                let words = builder.bitcast(address, module.int_type(32).vector(2));
                // Each width gets another number of fences, so that no two have the same address.
                builder.bitcast((0..bytes.ilog2()).fold(words, |words, _| builder.fence(words)), address.ty())
            });
        }
    }
}
