//! Kernel SPIR-V to and from LLVM IR.
//!
//! [`read`] and [`write`] translate; [`format`] converts between the binary form and the two text forms without LLVM.
//! What the two directions have in common is in `tables`.
#![forbid(unsafe_code)]

mod error;
pub mod format;
mod mangle;
mod options;
mod read;
mod tables;
mod write;

pub use error::Error;
pub use format::is_spirv;
pub use options::{Environment, Extensions, ReadOptions, SpecConstants, Version, WriteOptions};
pub use read::read;
pub use write::write;

/// A result id.
type Id = spirv::Word;

/// How deeply types and constants may nest. LLVM itself walks them recursively.
const MAX_NESTING: u32 = 256;
