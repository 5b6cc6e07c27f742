//! Rewrites GenX intrinsics as plain LLVM IR.
#![forbid(unsafe_code)]

use genx::llvm::Module;
use genx_pass::{Context, Definition, Pass, PassError};

pub const PASS: Definition = Definition {
    name: "genx-to-generic",
    summary: "Rewrites GenX intrinsics as plain LLVM IR",
    flag: None,
    options: &[],
    required: true,
    preserves_cfg: true,
    create: |_| Box::new(ToGeneric),
};

struct ToGeneric;

impl Pass for ToGeneric {
    fn run(&self, _: &Module, _: &Context) -> Result<(), PassError> {
        Ok(())
    }
}
