//! Runs GenX kernels on the CPU, and compares two versions of a module.
//!
//! ```no_run
//! # use genx_llvm_link as _;
//! # fn check(module: &genx::llvm::Module, optimize: impl Fn(&genx::llvm::Module)) {
//! use genx_exec::{Program, Settings, Verdict, compare};
//!
//! let before = Program::new(module);
//! optimize(module);
//! let comparison = compare(&before, &Program::new(module), &Settings::default());
//! assert_eq!(comparison.verdict(), Verdict::Same, "{comparison}");
//! # }
//! ```
//!
//! `genx-to-generic` turns a copy of the module into plain IR, which is instrumented and given to LLVM's JIT. Each value
//! lives in a slot, beside marks that say which lanes are poison or undefined. Each kind of arithmetic instruction is
//! compiled once for the process, as a loop over lanes (`lanewise`), so that a kernel is only branches and calls
//! (`step`), and compiles far faster than its wide vectors would. Addresses belong to a simulated memory, which checks
//! every access.

mod compare;
mod compiled;
mod fault;
mod inputs;
mod interface;
mod kernel;
mod lanewise;
mod launch;
mod machine;
mod memory;
mod output;
mod program;
mod refinement;
mod registers;
mod runtime;
mod slot;
mod step;
mod translate;
mod volatile;

pub use compare::{Comparison, Finding, Settings, Verdict, compare};
pub use fault::{Fault, FaultKind};
pub use genx_isa::{CompileError, MachineCode};
pub use interface::{Parameter, Role};
pub use kernel::{Kernel, Outcome};
pub use launch::{Argument, Buffer, Grid, Image, Launch};
pub use output::Output;
pub use program::Program;
pub use slot::{POISON, Scalar, UNDEFINED};
