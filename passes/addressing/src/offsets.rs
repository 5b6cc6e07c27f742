//! Gives the accesses that stride through memory one running `i64` offset for each step, on a GPU that has them.
//!
//! An address is then one add, straight into the message's header.

use crate::Editor;
use crate::access::Access;
use crate::recurrence::{Loop, Loops, Recurrence, Solver};
use genx::llvm::{Opcode, Value};
use rustc_hash::FxHashMap;

pub fn run_offsets<'m>(editor: &Editor<'_, 'm>, loops: &Loops<'m>, accesses: &[Access<'m>]) {
    let mut found = vec![Vec::new(); loops.len()];
    for &access in accesses.iter().filter(|access| !is_running(access.address())) {
        let Some((index, cycle)) = Loop::around(&editor.cfg, loops, access.instruction) else { continue };
        let recurrence = Solver { editor, cycle }.solve(access.address());
        found[index].extend(recurrence.filter(Recurrence::moves).map(|recurrence| (access, recurrence)));
    }
    for (&cycle, streams) in loops.values().zip(found) {
        // Any access that stays keeps the counter, and an offset beside it would only add work.
        let can_run = |(access, recurrence): &(Access<'m>, Recurrence<'m>)| {
            recurrence.wrap.is_none() && cycle.always_runs(&editor.cfg, access.instruction)
        };
        if streams.iter().all(can_run) {
            run(editor, cycle, streams);
        }
    }
}

fn run<'m>(editor: &Editor<'_, 'm>, cycle: Loop<'m>, streams: Vec<(Access<'m>, Recurrence<'m>)>) {
    let (builder, wide) = (editor.builder, editor.module.int_type(64));
    let mut offsets = FxHashMap::default();
    for (access, Recurrence { start, step, .. }) in streams {
        builder.before(cycle.entry_branch());
        let start = start.emit(builder, wide);
        let offset = *offsets.entry(step).or_insert_with_key(|step| {
            let step = step.emit(builder, wide);
            let offset = cycle.new_phi(builder, wide.zero()).named("offset");
            let next = builder.before(cycle.latch_branch()).binary(Opcode::Add, offset, step);
            editor.module.add_incoming(offset, next, cycle.latch);
            offset
        });
        access.redirect(editor, || builder.binary(Opcode::Add, start, offset));
    }
    editor.context.count("running offsets made", offsets.len());
}

/// Whether an address is a phi, or a phi plus one value, which cannot be bettered.
fn is_running(address: Value<'_>) -> bool {
    let integer = if address.is(Opcode::IntToPtr) { address.operand(0) } else { address };
    integer.is(Opcode::Phi) || integer.is(Opcode::Add) && integer.operands().any(|part| part.is(Opcode::Phi))
}
