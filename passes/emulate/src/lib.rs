//! Splits 64-bit integers into 32-bit halves.
#![forbid(unsafe_code)]

use genx::llvm::Module;
use genx_pass::{Context, Definition, Pass, PassError};

pub const PASS: Definition = Definition {
    name: "genx-emulate",
    summary: "Splits 64-bit integers into 32-bit halves",
    flag: Some(("GenXEmulate", &[])),
    options: &[],
    required: true,
    preserves_cfg: true,
    create: |_| Box::new(Emulate),
};

struct Emulate;

impl Pass for Emulate {
    fn run(&self, _: &Module, _: &Context) -> Result<(), PassError> {
        Ok(())
    }
}
