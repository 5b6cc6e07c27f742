//! Moves out of a loop the loads that give the same on every trip.
//!
//! The driver would do it, but only while addresses are pointers that it can tell apart.

use crate::Editor;
use crate::alias::{Effect, Object};
use crate::recurrence::Loop;
use genx::llvm::{Block, Opcode, Value};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// Tells whether it added a block.
pub fn invariant_loads<'m>(editor: &Editor<'_, 'm>) -> bool {
    let (module, cfg) = (editor.module, &editor.cfg);
    let mut written: FxHashMap<Block<'m>, FxHashSet<Object<'m>>> = FxHashMap::default();
    for &block in cfg.order().iter().filter(|&&block| cfg.loop_of(block).is_some()) {
        let effects = block.instructions().filter_map(|instruction| Effect::of(editor, instruction));
        for effect in effects.filter(|effect| effect.writes) {
            for header in cfg.loops_of(block) {
                if !written.entry(header).or_default().insert(effect.object) {
                    break;
                }
            }
        }
    }

    // A new block would pass for one outside every loop, so all is decided before any is made.
    let plan = |cycle: Loop<'m>| {
        let is_written = |object| {
            let may_overlap = |objects: &FxHashSet<_>| {
                object == Object::Unknown || objects.contains(&object) || objects.contains(&Object::Unknown)
            };
            written.get(&cycle.header).is_some_and(may_overlap)
        };
        (cycle, movable(editor, cycle, is_written))
    };
    let plans: Vec<_> = Loop::all(cfg).into_values().map(plan).collect();
    let mut added = false;
    for (cycle, instructions) in plans {
        let loads = instructions.iter().filter(|instruction| instruction.is(Opcode::Load)).count();
        if loads == 0 {
            continue;
        }
        let is_guard = cycle.entry.successors().count() > 1;
        let preheader = if is_guard { module.split_edge(cycle.entry, cycle.header) } else { cycle.entry };
        added |= is_guard;
        editor.context.count("loads hoisted", loads);
        for instruction in instructions {
            module.move_before(instruction, preheader.terminator().expect("it leads to the header"));
        }
    }
    added
}

/// The invariant loads of the header, which runs whenever the loop is entered, and the arithmetic of their addresses.
fn movable<'m>(
    editor: &Editor<'_, 'm>,
    cycle: Loop<'m>,
    is_written: impl Fn(Object<'m>) -> bool,
) -> IndexSet<Value<'m>, FxBuildHasher> {
    use Opcode::*;
    let mut invariant = IndexSet::default();
    for instruction in cycle.header.instructions() {
        let can_move = match instruction.opcode() {
            Some(GetElementPtr | BitCast | ZExt | SExt | Trunc | Add | Sub | Mul | Shl | And | Or) => {
                !instruction.ty().is_vector()
            }
            Some(Load) => {
                Effect::of(editor, instruction).is_some_and(|load| load.access.is_some() && !is_written(load.object))
            }
            _ => false,
        };
        let is_ready = |operand| invariant.contains(&operand) || !editor.cfg.varies_in(cycle.header, operand);
        if can_move && instruction.operands().all(is_ready) {
            invariant.insert(instruction);
        }
    }
    invariant
}
