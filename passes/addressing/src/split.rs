//! Cuts a load or a store that no one block message fits into several. The driver would compute an address for each lane.

use crate::Editor;
use crate::access::{Access, WIDEST_BYTES, carrier};
use genx::Region;
use genx::driver::{self, MESSAGE_BYTES};
use genx::llvm::Value;

/// Adds to `accesses` what `instruction` is, or becomes.
pub fn into_messages<'m>(editor: &Editor<'_, 'm>, instruction: Value<'m>, accesses: &mut Vec<Access<'m>>) {
    let (module, builder) = (editor.module, editor.builder);
    let Some(access) = Access::of(module, instruction) else { return };
    let takes_several = |&bytes: &u64| bytes % 16 == 0 && bytes <= WIDEST_BYTES && !driver::fills_message(bytes);
    let Some(bytes) = access.block_bytes(module).filter(takes_several) else { return accesses.push(access) };

    let (grain, mut done) = (access.grain(editor), 0);
    let parts = std::iter::from_fn(|| {
        let (start, size) = (done, MESSAGE_BYTES.min(1 << (bytes - done).checked_ilog2()?));
        done += size;
        Some(Region::row((size / grain) as u32, 1, (start / grain) as i32))
    });
    let whole = carrier(module, bytes, grain);
    access.replace_by_parts(editor, whole, parts, |part, stored| {
        let ty = whole.scalar().vector(part.lanes);
        let (pointer, alignment) = access.displaced(builder, i64::from(part.offset) * grain as i64, ty);
        let message = match stored {
            Some(data) => builder.store(data, pointer, alignment),
            None => builder.load(ty, pointer, alignment),
        };
        accesses.extend(Access::of(module, message));
        message
    });
    editor.context.count("wide accesses split", 1);
}
