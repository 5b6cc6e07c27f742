//! genx-opt as a library: [`optimize`] takes a module's bytes and a [`Pipeline`], and returns bytes.
//!
//! ```
//! use genx_opt::{Format, Pipeline, optimize};
//!
//! let kernel = "define i64 @twice(i64 %x) {\n  %y = add i64 %x, %x\n  ret i64 %y\n}";
//! let pipeline = Pipeline::new("genx-O2", Some("XeLP"))?;
//! let bitcode = optimize(kernel.as_bytes(), &pipeline, Format::Bitcode)?;
//! assert_eq!(Format::of_bytes(&bitcode), Format::Bitcode);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod error;
mod format;
mod progress;
mod read;
pub mod tool;

pub use error::{Error, ErrorKind};
pub use format::Format;
pub use genx_pipeline::{Diagnostic, Pipeline, Registry};
pub use progress::Progress;
pub use read::{plain_text, read_module, read_module_with};

use genx::llvm::host::guarded;
use genx_llvm_link as _;
use genx_pass::Manager;

/// Reads `input` in any [`Format`], runs `pipeline` between two verifications, and writes the result as `format`.
///
/// Debug information that SPIR-V drops is reported as a `tracing` warning. Each call has its own LLVM context, so calls
/// may run side by side.
pub fn optimize(input: &[u8], pipeline: &Pipeline, format: Format) -> Result<Vec<u8>, Error> {
    let mut progress = Progress::default();
    let run = || {
        let mut module = read_module(input, "<input>")?;
        pipeline.prepare(&module);
        Manager { observers: vec![&mut progress], ..manager(pipeline, format) }.run(&pipeline.steps, &mut module)?;
        format.write(&module, &read::log_warning)
    };
    guarded(run).unwrap_or_else(|crash| Err(progress.explain(&crash, input)))
}

/// The manager for a run of `pipeline` whose result is written as `format`.
pub fn manager<'a>(pipeline: &Pipeline, format: Format) -> Manager<'a> {
    Manager { target: pipeline.target.clone(), strict_output: format == Format::Spirv, ..Manager::default() }
}
