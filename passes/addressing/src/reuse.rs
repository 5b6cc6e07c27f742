//! Replaces a load by what its block has already loaded from, or stored to, the same address.
//!
//! The driver would do it, but only while addresses are pointers that it can tell apart.

use crate::Editor;
use crate::alias::{Effect, Object};
use crate::linear::Linear;
use genx::llvm::{Block, Opcode, Value};
use rustc_hash::FxHashMap;

pub fn known_contents<'m>(editor: &Editor<'_, 'm>, block: Block<'m>) {
    let mut objects: FxHashMap<Object<'m>, FxHashMap<Linear<'m>, Value<'m>>> = FxHashMap::default();
    for instruction in block.instructions() {
        if objects.is_empty() && !matches!(instruction.opcode(), Some(Opcode::Load | Opcode::Store)) {
            continue;
        }
        let Some(Effect { access, object, writes }) = Effect::of(editor, instruction) else { continue };
        match object {
            _ if !writes => {}
            Object::Unknown => objects = FxHashMap::default(),
            _ => _ = [object, Object::Unknown].map(|overwritten| objects.remove(&overwritten)),
        }
        let Some(access) = access else { continue };
        let address = Linear::of_address(editor.module, access.address());
        let known = *objects.entry(object).or_default().entry(address).or_insert(access.data());
        if known != access.data() && known.ty() == instruction.ty() {
            editor.context.count("loads reused", 1);
            editor.module.replace_uses(instruction, known);
            editor.bypass(access.address());
            editor.module.erase(instruction);
        }
    }
}
