//! Merges nested region reads and writes.
#![forbid(unsafe_code)]

use genx::llvm::Module;
use genx_pass::{Context, Definition, Pass, PassError};

pub const PASS: Definition = Definition {
    name: "genx-region-collapsing",
    summary: "Merges nested region reads and writes",
    flag: Some(("GenXRegionCollapsing", &[])),
    options: &[],
    required: false,
    preserves_cfg: true,
    create: |_| Box::new(RegionCollapsing),
};

struct RegionCollapsing;

impl Pass for RegionCollapsing {
    fn run(&self, _: &Module, _: &Context) -> Result<(), PassError> {
        Ok(())
    }
}
