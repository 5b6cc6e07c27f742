//! `genx-opt`, the plugin and the library.

mod bad_input;
mod batch;
mod check;
mod config;
mod files;
mod formats;
mod inspecting;
mod library;
mod pipelines;
mod plugin;

use crate::support::{Tool, genx_opt, repo};

/// LLVM's own pass that crashes on purpose.
const CRASH: &str = if genx::llvm::VERSION == 16 { "trigger-crash" } else { "trigger-crash-module" };

/// Has work for GEP lowering and for emulation.
const ADD: &str = "define i64 @sum(i64 addrspace(1)* %p, i64 %y) {
  %q = getelementptr i64, i64 addrspace(1)* %p, i64 1
  %x = load i64, i64 addrspace(1)* %q
  %z = add i64 %x, %y
  ret i64 %z
}
";

/// `genx-opt` with these arguments, and [`ADD`] as its input.
fn on_add(arguments: &str) -> Tool {
    genx_opt().words(arguments).stdin(ADD)
}

fn example_kernel() -> Vec<u8> {
    std::fs::read(repo("examples/kernel.ll")).unwrap()
}

/// Printed IR without the lines that name its file.
fn body(text: &str) -> String {
    let names_file = |line: &&str| line.starts_with("; ModuleID") || line.starts_with("source_filename");
    text.lines().filter(|line| !names_file(line)).collect::<Vec<_>>().join("\n").trim().to_owned()
}
