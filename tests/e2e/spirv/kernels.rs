//! Whole kernels through `-O2`, to the CPU and to Intel's compiler.

use super::{compiles, input};
use crate::support::{Scratch, genx_opt, genx_run, llvm_tool, repo, repo_files};

#[test]
fn every_kernel_keeps_its_results_from_text_and_from_spirv() {
    let scratch = Scratch::new();
    let output = scratch.path("out.spv");
    for kernel in [repo_files("bench/kernels", "ll"), repo_files("bench/kernels", "spv")].concat() {
        genx_opt().words("-O2 -mcpu=XeLP").arg(&kernel).arg("-o").arg(&output).succeeds();
        genx_run().arg(kernel.with_extension("ll")).arg("--against").arg(&output).succeeds();
    }
}

#[test]
fn the_driver_compiles_what_is_written_and_what_is_written_again() {
    let scratch = Scratch::new();
    let (once, twice) = (scratch.path("once.spv"), scratch.path("twice.spv"));
    let opaque = scratch.path("opaque.bc");
    llvm_tool("llvm-as").arg(input("surfaces.ll")).arg("-o").arg(&opaque).succeeds();
    for kernel in [input("features.ll"), input("surfaces.ll"), opaque, repo("bench/kernels/record_lookup.spv")] {
        for (cpu, device) in [("Gen9", "skl"), ("XeLP", "tgllp"), ("XeHPG", "dg2")] {
            for (from, to) in [(&kernel, &once), (&once, &twice)] {
                genx_opt().words("-O2 -mcpu").arg(cpu).arg(from).arg("-o").arg(to).succeeds();
                compiles(to, device, &scratch);
            }
        }
    }
}

#[test]
fn assembly_alias_scopes_and_single_lanes_keep_their_results() {
    let scratch = Scratch::new();
    let output = scratch.path("out.spv");
    // The CPU has no model of the assembly, which only orders memory.
    let text = std::fs::read_to_string(input("features.ll")).unwrap();
    let kernel = scratch.write("kernel.ll", text.replace("call void asm", "; call void asm"));
    genx_opt().words("-O2 -mcpu=XeLP").arg(&kernel).arg("-o").arg(&output).succeeds();
    genx_run().arg(&kernel).arg("--against").arg(&output).succeeds();
}

#[test]
fn the_helpers_of_the_khronos_translator_are_intrinsics_again() {
    let read = genx_opt().arg("-S").arg(repo("bench/kernels/siphash.spv")).succeeds();
    read.says("@llvm.fshl.").never_says("spirv.llvm_");
}
