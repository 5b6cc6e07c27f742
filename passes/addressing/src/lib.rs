//! Makes addresses, memory messages and loop control cheap.
//!
//! ```text
//! ; before                                ; after
//! %i = phi i32 [0], [%next]               %left = phi i32 [%n], [%left - 1]
//! load  %in  + zext(%i) * 128             %both = phi <4 x i32> [(%in, %out)], [%both + (128, 64)]
//! store %out + zext(%i) * 64              load  lanes 0 and 1 of %both
//! %next = add nuw i32 %i, 1               store lanes 2 and 3 of %both
//! br %next < %n                           br %left - 1 != 0
//! ```
//!
//! Optional; may give a loop a preheader. Each rule makes one walk, and looks a bounded distance behind an address.
#![forbid(unsafe_code)]

mod access;
mod alias;
mod bundle;
mod counter;
mod gathers;
mod hoist;
mod linear;
mod merge;
mod nearby;
mod offsets;
mod recurrence;
mod reuse;
mod scatter;
mod split;
mod streams;
mod widths;

use alias::Aliases;
use genx::llvm::{Cfg, Function, Module, Value};
use genx::{Builder, Feature};
use genx_pass::{Context, Definition, Pass, PassError};
use recurrence::Loop;
use rustc_hash::FxHashSet;
use std::cell::RefCell;

pub const PASS: Definition = Definition {
    name: "genx-addressing",
    summary: "Makes addresses and loop control cheap",
    flag: None,
    options: &[],
    required: false,
    preserves_cfg: false,
    create: |_| Box::new(Addressing),
};

struct Addressing;

/// What the rules share while they work on one function.
struct Editor<'a, 'm> {
    module: &'m Module,
    builder: &'a Builder<'m>,
    context: &'a Context,
    /// The target has no 64-bit integers.
    emulates: bool,
    cfg: Cfg<'m>,
    aliases: Aliases<'m>,
    /// What may have lost its last use.
    bypassed: RefCell<Vec<Value<'m>>>,
}

impl<'m> Editor<'_, 'm> {
    fn bypass(&self, value: Value<'m>) {
        self.bypassed.borrow_mut().push(value);
    }

    fn erase_bypassed(&self) {
        self.module.erase_unused(self.bypassed.take(), Value::is_removable);
    }
}

impl Pass for Addressing {
    fn run(&self, module: &Module, context: &Context) -> Result<(), PassError> {
        let emulates = context.target()?.has(Feature::EmulateI64);
        let builder = Builder::new(module);
        let divergent = with_simd_control_flow(module);
        for function in context.functions(module).filter(|function| !divergent.contains(function)) {
            let (cfg, aliases) = (Cfg::new(function), Aliases::new(function));
            let mut editor =
                Editor { module, builder: &builder, context, emulates, cfg, aliases, bypassed: RefCell::default() };
            if hoist::invariant_loads(&editor) {
                editor.cfg = Cfg::new(function);
            }
            improve(&editor);
        }
        Ok(())
    }
}

fn improve(editor: &Editor<'_, '_>) {
    for &block in editor.cfg.order() {
        reuse::known_contents(editor, block);
        merge::adjacent_accesses(editor, block);
    }
    let (loops, mut accesses) = (Loop::all(&editor.cfg), Vec::new());
    for instruction in editor.cfg.order().iter().flat_map(|block| block.instructions()) {
        if editor.emulates {
            gathers::share_offsets(editor, instruction);
        }
        split::into_messages(editor, instruction, &mut accesses);
    }
    widths::separate_loads(editor, &accesses);
    if editor.emulates {
        let mut others = accesses.clone();
        streams::run_addresses(editor, &loops, &mut others);
        nearby::share_bases(editor, &others);
        scatter::by_lanes(editor, &accesses);
    } else if !loops.is_empty() {
        offsets::run_offsets(editor, &loops, &accesses);
    }
    editor.erase_bypassed();
    for &cycle in loops.values() {
        counter::simplify(editor, cycle);
    }
    editor.erase_bypassed();
}

/// The back end matches the blocks of such a function by their shape, and masks what runs in them.
fn with_simd_control_flow(module: &Module) -> FxHashSet<Function<'_>> {
    let markers = module.functions().filter(|callee| callee.inspect_name(|name| name.starts_with("llvm.genx.simdcf.")));
    markers.flat_map(|marker| marker.as_value().users()).filter_map(|call| Some(call.block()?.function())).collect()
}
