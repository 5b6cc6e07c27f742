//! `--check`.

use super::example_kernel;
use crate::support::{Scratch, genx_opt};

#[test]
fn a_sound_pipeline_writes_what_it_would_have_anyway() {
    let run = |flags| genx_opt().words("-O2 -mcpu=XeLP -S").words(flags).stdin(example_kernel()).succeeds();
    let checked = run("--check");
    assert_eq!((checked.stdout(), checked.stderr()), (run("").stdout(), String::new()));
}

#[test]
fn the_first_pass_that_changes_a_result_is_named() {
    // With no LLVM pass after it, the reference style leans on the GPU's shifts, which LLVM calls poison.
    let scratch = Scratch::new();
    let shift = "define i64 @f(i64 %x, i64 %y) {\n%n = and i64 %y, 63\n%z = shl i64 %x, %n\nret i64 %z\n}";
    scratch.write("out.ll", "old");
    let tool = genx_opt().words("--check -mcpu=XeLP -GenXGEPLowering -GenXEmulate -GenXRegionCollapsing -o out.ll");
    let ran = tool.stdin(shift).within(&scratch).fails(1);
    ran.says("genx-emulate<style=reference> changed a result").says("poison");
    assert_eq!(scratch.text("out.ll"), "old");

    let followed = genx_opt().words("--check -mcpu=XeLP -GenXEmulate -instcombine -disable-output");
    assert_eq!(followed.stdin(shift).succeeds().stderr(), "");
}

#[test]
fn what_cannot_be_run_is_a_warning() {
    let module = "declare i64 @elsewhere()\ndefine i64 @f() {\n%x = call i64 @elsewhere()\nret i64 %x\n}";
    genx_opt().words("--check -O2 -mcpu=XeLP -S").stdin(module).succeeds().says("@f: cannot judge").says("define");
}
