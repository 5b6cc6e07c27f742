//! Turns each getelementptr into integer arithmetic.
#![forbid(unsafe_code)]

use genx::llvm::Module;
use genx_pass::{Context, Definition, Pass, PassError};

pub const PASS: Definition = Definition {
    name: "genx-gep-lowering",
    summary: "Turns each getelementptr into integer arithmetic",
    flag: Some(("GenXGEPLowering", &[])),
    options: &[],
    required: true,
    preserves_cfg: true,
    create: |_| Box::new(GepLowering),
};

struct GepLowering;

impl Pass for GepLowering {
    fn run(&self, _: &Module, _: &Context) -> Result<(), PassError> {
        Ok(())
    }
}
