//! `genx-run --device`: the machine code that Intel's driver makes of our output gives the results of the input.

use crate::support::{Ran, Scratch, Tool, genx_opt, genx_run, repo, repo_files};
use std::path::Path;

fn against(input: &Path, compiled: &Path, device: &str) -> Tool {
    genx_run().arg(input).arg("--against").arg(compiled).args(["--device", device])
}

#[track_caller]
fn same_in_machine_code(passes: &str, input: &Path, device: &str, trials: &str) -> Ran {
    let scratch = Scratch::new();
    genx_opt().words(passes).args(["-mcpu", device]).arg(input).arg("-o").arg(scratch.path("out.spv")).succeeds();
    against(input, &scratch.path("out.spv"), device).args(["--trials", trials]).succeeds().says("same")
}

#[test]
fn the_kernels_keep_their_results() {
    for kernel in repo_files("bench/kernels", "ll") {
        for device in ["tgllp", "dg2", "skl"] {
            same_in_machine_code("-O2", &kernel, device, "2");
        }
    }
}

#[test]
fn the_known_faults_of_the_driver_are_avoided() {
    for device in ["tgllp", "dg2"] {
        same_in_machine_code("-O2", &repo("tests/e2e/machine/driver-faults.ll"), device, "12");
    }
}

fn kernel(body: &str) -> String {
    let start = "define dllexport spir_kernel void @k(ptr addrspace(1) %p, i32 %n) \"VCFunction\" {";
    let load = "%x = load <8 x i32>, ptr addrspace(1) %p, align 32";
    let store = "store <8 x i32> %r, ptr addrspace(1) %p, align 32";
    format!("target triple = \"spir64-unknown-unknown\"\n{start}\n{load}\n{body}\n{store}\nret void\n}}\n")
}

#[test]
fn another_result_or_address_is_a_difference() {
    let (scratch, doubles) = (Scratch::new(), kernel("%r = add <8 x i32> %x, %x"));
    let input = scratch.write("in.ll", &doubles);
    against(&input, &input, "tgllp").succeeds();
    against(&input, &scratch.write("mul.ll", doubles.replace("add <", "mul <")), "tgllp").fails(1).says("%p, lane");
    let far = kernel(
        "%r = add <8 x i32> %x, %x\n%q = getelementptr i8, ptr addrspace(1) %p, i32 -4\nstore i32 %n, ptr addrspace(1) %q",
    );
    against(&input, &scratch.write("far.ll", far), "dg2")
        .fails(1)
        .says("writes 4 bytes out of bounds")
        .says("in: send");
}

#[test]
fn what_has_no_model_or_no_machine_code_is_not_judged() {
    let scratch = Scratch::new();
    let root = "%f = bitcast <8 x i32> %x to <8 x float>\n%g = call <8 x float> @llvm.sqrt.v8f32(<8 x float> %f)\n\
        %r = bitcast <8 x float> %g to <8 x i32>";
    let input = scratch.write("in.ll", kernel(root) + "declare <8 x float> @llvm.sqrt.v8f32(<8 x float>)");
    against(&input, &input, "dg2").fails(3).says("has no model of");
    against(&input, &input, "no-such-gpu").fails(3).says("ocloc fails on it");
}
