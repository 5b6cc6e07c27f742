//! On a GPU a volatile global is a register, and a load of it names that register and is no copy. A run copies, and
//! notes each use of such a copy after a store to its global.

use genx::llvm::detail::Place;
use genx::llvm::{Builder, Function, Module, Opcode, Value};

/// `i64 (i64 address, i64 unused)`: how many stores the global at that address has had.
pub const STORES: &str = "genx.volatile.stores";
/// `i64 (i64 address, i64 stores)`: notes a stale use unless it still has had that many.
pub const USE: &str = "genx.volatile.use";

/// The volatile global that `instruction` loads from.
fn register_read_by(instruction: Value<'_>) -> Option<Value<'_>> {
    let is_vload = |callee: Function| callee.inspect_name(|name| name.starts_with("llvm.genx.vload"));
    let is_load = instruction.is(Opcode::Load) || instruction.callee().is_some_and(is_vload);
    let mut pointer = is_load.then(|| instruction.operand(0))?;
    while matches!(pointer.operator(), Some(Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::GetElementPtr)) {
        pointer = pointer.operand(0);
    }
    let is_marked = |key| pointer.text_attribute(Place::Whole, key).is_some();
    (pointer.is_global_variable() && ["genx_volatile", "VCVolatile"].into_iter().any(is_marked)).then_some(pointer)
}

/// Adds the calls that watch each load of a volatile global. They go in before lowering, which merges copies with their
/// sources.
pub fn watch<'m>(module: &'m Module, function: Function<'m>) {
    // Unreachable code may hold a pointer that is its own operand.
    let instructions = function.reverse_postorder().into_iter().flat_map(|block| block.instructions());
    let loads: Vec<_> = instructions.filter_map(|load| Some((load, register_read_by(load)?))).collect();
    let (builder, word) = (Builder::new(module), module.int_type(64));
    for (load, global) in loads {
        let call_before = |place, name, stores| {
            let callee =
                module.function(name).unwrap_or_else(|| module.add_function(name, word.function(&[word; 2], false)));
            builder.before(place).call(callee, &[builder.cast(Opcode::PtrToInt, global, word), stores])
        };
        let (stores, mut names) = (call_before(load, STORES, word.zero()), vec![load]);
        while let Some(name) = names.pop() {
            for user in name.users() {
                match user.opcode() {
                    Some(Opcode::BitCast) => names.push(user),
                    Some(Opcode::Phi) => {}
                    _ => drop(call_before(user, USE, stores)),
                }
            }
        }
    }
}
