//! Cuts a wide load or store into block messages, whose addresses the driver would emulate one by one.

use crate::Editor;
use crate::access::{Access, MESSAGE_BYTES, carrier};
use genx::Region;
use genx::llvm::Value;

/// Anything wider does not fit the registers, whatever its addresses cost.
const WIDEST_BYTES: u64 = 2048;

/// Adds to `accesses` what `instruction` is, or becomes.
pub fn into_messages<'m>(editor: &Editor<'_, 'm>, instruction: Value<'m>, accesses: &mut Vec<Access<'m>>) {
    let (module, builder) = (editor.module, editor.builder);
    let Some(access) = Access::of(module, instruction) else { return };
    let is_wide =
        |bytes: &u64| bytes.is_multiple_of(MESSAGE_BYTES) && (MESSAGE_BYTES + 1..=WIDEST_BYTES).contains(bytes);
    let Some(bytes) = access.block_bytes(module).filter(is_wide) else { return accesses.push(access) };

    builder.before(instruction);
    let grain = access.grain(module);
    let (whole_type, part_type) = (carrier(module, bytes, grain), carrier(module, MESSAGE_BYTES, grain));
    let mut whole = if access.is_store() { builder.bitcast(access.data(), whole_type) } else { whole_type.undef() };
    for offset in (0..bytes).step_by(MESSAGE_BYTES as usize) {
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
    }
    if !access.is_store() {
        let loaded = builder.bitcast(whole, instruction.ty());
        loaded.take_name(instruction);
        module.replace_uses(instruction, loaded);
    }
    editor.context.count("wide accesses split", 1);
    module.erase(instruction);
}
