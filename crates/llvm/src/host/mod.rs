//! What a tool or a plugin needs of LLVM, as opposed to a pass.

mod guard;
mod passes;
pub mod plugin;

pub use guard::{Crash, guarded};
pub use passes::{LlvmRemark, check_pipeline, pass_names};
