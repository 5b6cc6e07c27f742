//! The plugin, in stock `opt`.

use super::{ADD, body};
use crate::support::{Tool, built, genx_opt, llvm_tool, repo, repo_files};
use std::{path::PathBuf, sync::LazyLock};

/// Cargo puts a shared library in a known place only when it is asked to build it, which a test run does not.
static PLUGIN: LazyLock<PathBuf> = LazyLock::new(|| {
    let features = if genx::llvm::VERSION == 16 { "" } else { "--no-default-features --features genx/llvm22" };
    let profile = if cfg!(debug_assertions) { "" } else { "--release" };
    let build = Tool::new(env!("CARGO")).words("build --locked --workspace --lib").words(features).words(profile);
    let target_dir = built("").parent().expect("the folder of a profile").to_owned();
    build.arg("--manifest-path").arg(repo("Cargo.toml")).arg("--target-dir").arg(target_dir).succeeds();
    built("libgenx_plugin.so")
});

fn opt(arguments: &str) -> Tool {
    let typed_pointers = if genx::llvm::VERSION == 16 { "-opaque-pointers=0" } else { "" };
    let plugin = format!("-load-pass-plugin={}", PLUGIN.display());
    llvm_tool("opt").words(typed_pointers).arg(plugin).words(arguments)
}

#[test]
fn it_gives_the_same_ir_as_the_tool() {
    for kernel in repo_files("bench/kernels", "ll") {
        for passes in ["genx-O2<cpu=XeLP>", "instsimplify,genx-gep-lowering,GenXEmulate<cpu=XeHPG>,early-cse"] {
            let run =
                |tool: Tool| body(&tool.arg(format!("-passes={passes}")).arg("-S").arg(&kernel).succeeds().stdout());
            assert_eq!(run(opt("")), run(genx_opt()), "{passes} on {}", kernel.display());
        }
    }
}

#[test]
fn it_takes_the_target_from_opt() {
    opt("-passes=genx-emulate -mcpu=XeLP -S").stdin(ADD).succeeds().says("rdregion");
    opt("-passes=genx-emulate -mcpu=Gen9 -S").stdin(ADD).succeeds().never_says("rdregion");
    opt("-passes=function(genx-emulate,dce) -mcpu=Gen9 -mattr=+emulate_i64 -S").stdin(ADD).succeeds().says("rdregion");
}

#[test]
fn intels_flags_keep_their_order() {
    let ran = opt("-GenXEmulate -passes=dce,genx-gep-lowering -GenXEmulate -print-pipeline-passes -disable-output")
        .stdin("")
        .succeeds();
    ran.says("genx-emulate<style=reference>,function(dce),genx-gep-lowering,genx-emulate<style=reference>");
}

#[test]
fn a_leading_group_of_loop_passes_still_runs() {
    opt("-passes=loop-mssa(licm),genx-gep-lowering -print-pipeline-passes -disable-output")
        .stdin("")
        .succeeds()
        .says("licm");
}

#[test]
fn the_reference_style_is_strict_only_before_llvms_passes() {
    let shift = ADD.replace("= add", "= shl");
    let run = |tool: Tool, flags| body(&tool.words(flags).words("-mcpu=XeLP -S").stdin(&shift).succeeds().stdout());
    let [alone, followed] = ["-GenXEmulate", "-GenXEmulate -passes=no-op-module"].map(|flags| {
        assert_eq!(run(opt(""), flags), run(genx_opt(), flags));
        run(opt(""), flags)
    });
    assert_ne!(alone, followed);
}

#[test]
fn it_says_truly_what_it_preserved() {
    let invalidated = |pass: &str| {
        let passes = format!("-passes=function(require<domtree>,require<demanded-bits>,{pass})");
        let log = opt("-debug-pass-manager -disable-output").arg(passes).stdin(ADD).succeeds().stderr();
        ["DominatorTree", "DemandedBits"].map(|analysis| log.contains(&format!("Invalidating analysis: {analysis}")))
    };
    assert_eq!(invalidated("genx-region-collapsing"), [false, false]);
    assert_eq!(invalidated("genx-gep-lowering"), [false, true]);
}

#[test]
fn opts_debugging_flags_know_the_passes() {
    let ran = opt("-passes=genx-O2 -mcpu=XeLP -opt-bisect-limit=0 -print-after=genx-emulate -S").stdin(ADD).succeeds();
    ran.says("NOT running pass (1) genx-").says("IR Dump After genx-emulate").says("rdregion");
    let remarks = opt("-passes=genx-O2 -mcpu=XeLP -pass-remarks=genx -disable-output");
    remarks.arg(repo("bench/kernels/pcg32.ll")).succeeds().says("remark: ");
}

#[test]
fn errors_are_llvms_diagnostics() {
    opt("-passes=genx-emulate -S").stdin(ADD).fails(1).says("error: genx-emulate depends on the GPU");
    opt("-passes=genx-emulate -mcpu=XeLQ -S").stdin(ADD).fails(1).says("error: unknown CPU 'XeLQ'");
    opt("-passes=genx-emulat -S").stdin(ADD).fails(1).says("the nearest is 'genx-emulate'");
    opt("-passes=instcombin,genx-emulate -S").stdin(ADD).fails(1).says("instcombin");
}
