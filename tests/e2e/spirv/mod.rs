//! SPIR-V in and out, through `genx-spirv` and `genx-opt`.

mod bad_input;
mod bfloat;
mod builtins;
mod driver;
mod forms;
mod interface;
mod kernels;
mod meaning;

use crate::support::{Scratch, Tool, genx_spirv, repo};
use std::path::{Path, PathBuf};

const TRIPLE: &str = "target triple = \"spir64-unknown-unknown\"\n";

/// The start of a kernel module in standard assembly.
const PREAMBLE: &str = "OpCapability Addresses\nOpCapability Linkage\nOpCapability Kernel\nOpCapability Int64\n\
                        OpMemoryModel Physical64 OpenCL\n";

fn input(name: &str) -> PathBuf {
    repo("tests/e2e/spirv/inputs").join(name)
}

fn assembled(assembly: &str) -> Vec<u8> {
    let scratch = Scratch::new();
    let source = scratch.write("module.spvasm", assembly);
    Tool::new("spirv-as").words("--target-env spv1.4 -o -").arg(source).succeeds().output.stdout
}

/// `ir` as SPIR-V that `spirv-val` accepts.
fn valid_spirv(ir: &str, flags: &str) -> Vec<u8> {
    let binary = genx_spirv().words(flags).stdin(format!("{TRIPLE}{ir}")).succeeds().output.stdout;
    Tool::new("spirv-val").arg("-").stdin(&binary).succeeds();
    binary
}

#[track_caller]
fn compiles(module: &Path, device: &str, scratch: &Scratch) {
    let ocloc = Tool::new("ocloc").words("compile -q -spirv_input -options -vc-codegen -device").arg(device);
    ocloc.arg("-file").arg(module).within(scratch).succeeds();
}

fn listing(binary: &[u8]) -> String {
    genx_spirv().arg("-S").stdin(binary).succeeds().stdout()
}

fn read_back(binary: &[u8], flags: &str) -> String {
    genx_spirv().words("-r -S").words(flags).stdin(binary).succeeds().stdout()
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}
