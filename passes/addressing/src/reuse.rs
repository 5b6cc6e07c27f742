//! Replaces a load by what its block has already loaded from, or stored to, the same address.
//!
//! The driver would do it, but only while addresses are pointers that it can tell apart.

use crate::Editor;
use crate::alias::{Effect, Object};
use crate::linear::Linear;
use genx::llvm::{Block, Opcode, Value};
use rustc_hash::FxHashMap;

pub fn known_contents<'m>(editor: &Editor<'_, 'm>, block: Block<'m>) {
    let mut objects: Vec<(Object<'m>, FxHashMap<Linear<'m>, Value<'m>>)> = Vec::new();
    for instruction in block.instructions() {
        if objects.is_empty() && !matches!(instruction.opcode(), Some(Opcode::Load | Opcode::Store)) {
            continue;
        }
        let Some(Effect { access, object, writes }) = Effect::of(editor.module, instruction) else { continue };
        if writes {
            objects.retain(|&(other, _)| !editor.aliases.may_overlap(object, other));
        }
        let Some(access) = access else { continue };
        let index = objects.iter().position(|&(other, _)| other == object).unwrap_or_else(|| {
            objects.push((object, FxHashMap::default()));
            objects.len() - 1
        });
        let address = Linear::of_address(editor.module, access.address());
        let known = *objects[index].1.entry(address).or_insert(access.data());
        if known != access.data() && known.ty() == instruction.ty() {
            editor.context.count("loads reused", 1);
            editor.module.replace_uses(instruction, known);
            editor.bypass(access.address());
            editor.module.erase(instruction);
        }
    }
}
