//! What a pass is, and the manager that runs passes.
#![forbid(unsafe_code)]

mod context;
mod definition;

pub use context::{Context, Remark, RemarkKind};
pub use definition::{Choice, Definition, Options, Pass, PassError};
