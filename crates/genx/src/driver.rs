//! Facts about Intel's driver that several crates work round.

use genx_llvm::{Module, Opcode, Value};

/// The most that one block message moves.
pub const MESSAGE_BYTES: u64 = 128;

/// Whether a load or a store is aligned enough for a block message.
pub fn is_block_aligned(access: Value<'_>) -> bool {
    access.alignment() >= Some(if access.is(Opcode::Store) { 16 } else { 4 })
}

/// Whether one block message moves this much. The driver gathers or scatters any other size, lane by lane.
pub fn fills_message(bytes: u64) -> bool {
    bytes.is_power_of_two() && (16..=MESSAGE_BYTES).contains(&bytes)
}

/// Whether the driver makes one block message of a load or a store.
pub fn makes_block<'m>(module: &'m Module, access: Value<'m>) -> bool {
    let data = if access.is(Opcode::Store) { access.operand(0) } else { access };
    is_block_aligned(access) && fills_message(module.bits_of(data.ty()) / 8)
}

/// Whether Intel's driver gets this call of `llvm.fshl` or `llvm.fshr` on 64 bits right. For a count of 0 it shifts by
/// the full width, which is wrong unless it is a rotation.
pub fn gets_funnel_right(call: Value<'_>) -> bool {
    let is_never_zero =
        |counts: Vec<Value<'_>>| counts.iter().all(|count| count.as_int().is_some_and(|it| it % 64 != 0));
    call.operand(0) == call.operand(1) || call.operand(2).const_lanes().is_some_and(is_never_zero)
}
