//! Cuts a load or a store that no one block message fits into several. The driver would compute an address for each lane.

use crate::Editor;
use crate::access::{Access, carrier};
use genx::Region;
use genx::driver::{self, MESSAGE_BYTES};
use genx::llvm::Value;

/// Anything wider does not fit the registers, whatever its addresses cost.
const WIDEST_BYTES: u64 = 2048;

/// Adds to `accesses` what `instruction` is, or becomes.
pub fn into_messages<'m>(editor: &Editor<'_, 'm>, instruction: Value<'m>, accesses: &mut Vec<Access<'m>>) {
    let (module, builder) = (editor.module, editor.builder);
    let Some(access) = Access::of(module, instruction) else { return };
    let takes_several = |&bytes: &u64| bytes % 16 == 0 && bytes <= WIDEST_BYTES && !driver::fills_message(bytes);
    let Some(bytes) = access.block_bytes(module).filter(takes_several) else { return accesses.push(access) };

    builder.before(instruction);
    let grain = access.grain(module);
    let whole_type = carrier(module, bytes, grain);
    let mut whole = if access.is_store() { builder.bitcast(access.data(), whole_type) } else { whole_type.undef() };
    let mut offset = 0;
    while offset < bytes {
        let part_bytes = MESSAGE_BYTES.min(1 << (bytes - offset).ilog2());
        let part_type = carrier(module, part_bytes, grain);
        let region = Region::row(part_type.lanes(), 1, (offset / grain) as i32);
        let (pointer, alignment) = access.displaced(builder, offset as i64, part_type);
        let message;
        if access.is_store() {
            message = builder.store(builder.read_region(whole, region), pointer, alignment);
        } else {
            message = builder.load(part_type, pointer, alignment);
            whole = builder.write_region(whole, message, region);
        }
        accesses.extend(Access::of(module, message));
        offset += part_bytes;
    }
    if !access.is_store() {
        let loaded = builder.bitcast(whole, instruction.ty());
        loaded.take_name(instruction);
        module.replace_uses(instruction, loaded);
    }
    editor.context.count("wide accesses split", 1);
    module.erase(instruction);
}
