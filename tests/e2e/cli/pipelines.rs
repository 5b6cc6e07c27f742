//! Choosing passes and targets.

use super::{ADD, on_add};
use crate::support::genx_opt;

fn pipeline(arguments: &str) -> String {
    genx_opt().words(arguments).arg("-print-pipeline-passes").succeeds().stdout().trim().to_owned()
}

#[test]
fn flags_and_lists_run_in_the_order_given() {
    assert_eq!(
        pipeline("-GenXEmulate -passes=dce,genx-emulate -early-cse --GenXEmulate"),
        "genx-emulate<style=reference>,dce,genx-emulate,early-cse,genx-emulate<style=reference>"
    );
    assert_eq!(pipeline("-O2"), pipeline("--passes genx-O2"));
    assert_eq!(pipeline("-O0"), "");
}

#[test]
fn a_printed_pipeline_parses_to_itself() {
    let written = " function( sroa, genx-emulate< cpu = dg2; feature=-add64 > ), repeat(loop-mssa(licm), dce)";
    let printed = genx_opt().args(["-print-pipeline-passes", "-passes", written]).succeeds().stdout();
    assert_eq!(printed, "function(sroa),genx-emulate<cpu=XeHPG;feature=-add64>,repeat<8>(loop-mssa(licm),dce)\n");
    assert_eq!(pipeline(&format!("-passes={printed}")), printed.trim());
}

#[test]
fn repeat_stops_at_a_fixed_point_or_at_its_limit() {
    let rounds = |passes: &str| {
        let slot = "define i32 @f(i32 %x) {\n%p = alloca i32\nstore i32 %x, i32* %p\n%y = load i32, i32* %p\n\
                    %z = sub i32 %x, %y\nret i32 %z\n}";
        let ran = genx_opt().args([passes, "-print-before=mem2reg", "-disable-output"]).stdin(slot).succeeds();
        ran.stderr().matches("IR Dump").count()
    };
    assert_eq!(rounds("-passes=repeat<100>(instsimplify,mem2reg)"), 3);
    assert_eq!(rounds("-passes=repeat<2>(instsimplify,mem2reg)"), 2);
}

#[test]
fn only_what_the_target_lacks_is_split() {
    let splits =
        |target: &str| on_add("-passes=genx-emulate -S").words(target).succeeds().stdout().contains("rdregion");
    for target in ["-mcpu=XeLP", "-mcpu xelp", "--mcpu=tgllp", "-mcpu=Gen9 -mattr=+emulate_i64"] {
        assert!(splits(target), "{target}");
    }
    for target in ["-mcpu=Gen9", "-mcpu=Gen9 -mattr=+emulate_i64 -mattr -emulate_i64", "-mcpu=XeLP -mcpu=skl"] {
        assert!(!splits(target), "{target}");
    }
    on_add("-passes=genx-emulate<cpu=XeLP> -mcpu=Gen9 -S").succeeds().says("rdregion");
}

#[test]
fn the_module_may_name_the_target() {
    let naming = |name: &str, attributes: &str| ADD.replace("@sum", name).replace(" {", &format!(" {attributes} {{"));
    let emulate = |module: String| genx_opt().words("-passes=genx-emulate -S").stdin(module);
    let xe = naming("@f", r#""target-cpu"="XeLP""#);
    emulate(xe.clone()).succeeds().says("rdregion");
    emulate(xe.clone()).arg("-mcpu=Gen9").succeeds().never_says("rdregion");
    emulate(naming("@f", r#""target-cpu"="Gen9" "target-features"="+novel,+emulate_i64""#)).succeeds().says("rdregion");

    emulate(xe + &naming("@g", r#""target-cpu"="Gen9""#)).fails(1).says("disagree (XeLP and Gen9)");
    emulate(naming("@f", r#""target-cpu"="znver3""#)).fails(1).says("'znver3', is no known GPU");
    emulate(ADD.to_owned()).fails(1).says("pass -mcpu");
    on_add("-passes=dce -S").succeeds();
}

#[test]
fn triple_and_architecture_reach_the_module() {
    on_add("-mtriple=spir64-unknown-unknown -S").succeeds().says(r#"target triple = "spir64-unknown-unknown""#);
    on_add("-march=genx32 -GenXGEPLowering -S").succeeds().says("%p to i32");
    on_add("-march=genx64 -GenXGEPLowering -S").succeeds().says("%p to i64");
}

#[test]
fn optnone_functions_are_lowered_but_not_optimized() {
    let module = ADD.replace(" {", " noinline optnone {\n%unused = mul i32 3, 4");
    let ran = genx_opt().words("-passes=dce,genx-gep-lowering -S").stdin(module).succeeds();
    ran.says("%unused").never_says("getelementptr");
}

#[test]
fn help_is_short_and_the_list_of_passes_is_whole() {
    let help = genx_opt().arg("-help").succeeds().says("Examples:").says("--GenXEmulate").stdout();
    assert!(help.lines().count() <= 72, "{help}");
    genx_opt().arg("-print-passes").succeeds().says("style=tuned|reference").says("XeHPG").says("  instcombine\n");
    genx_opt().arg("--print-man-page").succeeds().says(".TH genx-opt");
    genx_opt().words("--print-completions bash").succeeds().says("--print-changed").says("genx-emulate");
}
