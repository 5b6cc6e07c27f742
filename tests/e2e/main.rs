//! The tools, run as users run them.

mod addressing;
mod cli;
mod emulate;
mod loops;
mod machine;
mod regions;
mod run;
mod spirv;
pub mod support;
