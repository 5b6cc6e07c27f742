//! The pipeline behind `-O2`.

/// Its name in a pipeline.
pub const NAME: &str = "genx-O2";

pub const PASSES: &str = "genx-addressing,genx-gep-lowering,genx-emulate,genx-region-collapsing";
