//! What a pass is, and the manager that runs passes.
#![forbid(unsafe_code)]

mod context;
mod definition;
mod manager;
mod observer;
mod step;
mod target_choice;

pub use context::{Context, Counts, Remark, RemarkKind};
pub use definition::{Choice, Definition, Options, Pass, PassError};
pub use manager::{Manager, RunError};
pub use observer::{Observer, Outcome};
pub use step::{Invocation, Step};
pub use target_choice::TargetChoice;
