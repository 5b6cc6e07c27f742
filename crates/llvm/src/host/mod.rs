//! What a tool needs of LLVM, as opposed to a pass.

mod passes;

pub use passes::{check_pipeline, pass_names};
