//! Splits 64-bit integers and pointers into 32-bit halves, for GPUs that lack them.
//!
//! ```text
//! ; before
//! %y = lshr <8 x i64> %x, splat 40
//! ; after (rdregion operands: source, vstride, width, stride, byte offset)
//! %hi = <8 x i32> rdregion(bitcast %x, 0, 8, 2, 4)
//! %lo = lshr <8 x i32> %hi, splat 8
//! %y  = bitcast wrregion(wrregion(undef, %lo, 0, 8, 2, 0), zeroinitializer, 0, 8, 2, 4)
//! ```
//!
//! Required; preserves the CFG. The tuned style keeps halves apart from definition to last use. The reference style
//! splits and joins around each operation, in the text that Intel's tests check.
#![forbid(unsafe_code)]

mod dispatch;
mod halves;
mod operation;
mod reference;
mod tuned;

use genx::llvm::Module;
use genx_pass::{Choice, Context, Definition, Pass, PassError};

const STYLE: Choice = Choice {
    name: "style",
    help: "tuned gives the cheapest code; reference gives the text that Intel's tests check",
    values: &["tuned", "reference"],
};

pub const PASS: Definition = Definition {
    name: "genx-emulate",
    summary: "Splits 64-bit integers into 32-bit halves",
    flag: Some(("GenXEmulate", &[("style", "reference")])),
    options: &[STYLE],
    required: true,
    preserves_cfg: true,
    create: |options| Box::new(if options.get(&STYLE) == "reference" { Style::Reference } else { Style::Tuned }),
};

enum Style {
    Tuned,
    Reference,
}

impl Pass for Style {
    fn run(&self, module: &Module, context: &Context) -> Result<(), PassError> {
        match self {
            Self::Tuned => tuned::run(module, context),
            Self::Reference => reference::run(module, context),
        }
    }
}
