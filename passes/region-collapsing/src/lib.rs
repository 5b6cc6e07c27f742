//! Merges nested region reads and writes, and takes reads of writes straight from what was written.
//!
//! ```text
//! ; before (operands: source, vstride, width, stride, byte offset; %v is <16 x i32>)
//! %odd = <8 x i32> rdregion(%v,   0, 8, 2, 4)   ; elements 1, 3, .. 15
//! %mid = <4 x i32> rdregion(%odd, 0, 4, 1, 8)   ; elements 5, 7, 9, 11 of %v
//! ; after
//! %mid = <4 x i32> rdregion(%v,   0, 4, 2, 20)
//! ```
//!
//! Optional; preserves the CFG. Every rewrite removes a region or brings one nearer to the source of its data, and
//! every search has a fixed reach, so the time is linear. What is left is put in a form that Intel's driver, which
//! collapses regions again, does not get wrong.
#![forbid(unsafe_code)]

mod calls;
mod casts;
mod collapser;
mod constants;
mod forward;
mod guard;
mod merge;
mod nested_writes;
mod reads;
mod refusal;
mod registers;
mod sites;
mod stale;
mod ternary;
mod uniform;
mod wide;
mod writes;

use collapser::Collapser;
use genx::llvm::Module;
use genx_pass::{Choice, Context, Definition, Pass, PassError};

const STYLE: Choice = Choice {
    name: "style",
    help: "tuned collapses what makes the machine code no dearer; reference collapses all that it can",
    values: &["tuned", "reference"],
};

pub const PASS: Definition = Definition {
    name: "genx-region-collapsing",
    summary: "Merges nested region reads and writes",
    flag: Some(("GenXRegionCollapsing", &[("style", "reference")])),
    options: &[STYLE],
    required: false,
    preserves_cfg: true,
    create: |options| Box::new(RegionCollapsing { tuned: options.get(&STYLE) == "tuned" }),
};

struct RegionCollapsing {
    tuned: bool,
}

impl Pass for RegionCollapsing {
    fn run(&self, module: &Module, context: &Context) -> Result<(), PassError> {
        if let Some(mut collapser) = Collapser::new(module, context, self.tuned) {
            context.functions(module).for_each(|function| collapser.run(function));
        }
        Ok(())
    }
}
