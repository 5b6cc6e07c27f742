//! The flags that look inside a run.

use super::{ADD, on_add};
use crate::support::{Scratch, Tool, genx_opt};
use serde_json::Value;

/// Elements 5 and 7, by way of the odd ones.
const NEST: &str = r#"define <2 x i32> @"<b>&"(<16 x i32> %v) {
  %odd = call <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32> %v, i32 0, i32 8, i32 2, i16 4, i32 undef)
  %two = call <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32> %odd, i32 0, i32 2, i32 1, i16 8, i32 undef)
  ret <2 x i32> %two
}
declare <8 x i32> @llvm.genx.rdregioni.v8i32.v16i32.i16(<16 x i32>, i32, i32, i32, i16, i32)
declare <2 x i32> @llvm.genx.rdregioni.v2i32.v8i32.i16(<8 x i32>, i32, i32, i32, i16, i32)
"#;

fn three_passes(flags: &str) -> Tool {
    on_add("-passes=dce,genx-gep-lowering,genx-emulate -mcpu=XeLP -disable-output").words(flags)
}

fn headings(flags: &str) -> Vec<String> {
    let log = three_passes(flags).succeeds().stderr();
    log.lines().filter_map(|line| Some(line.strip_prefix("; *** IR Dump ")?.replace(" on [module] ***", ""))).collect()
}

#[test]
fn modules_are_printed_around_the_passes_named() {
    assert_eq!(headings("-print-before=GenXEmulate -print-after=dce"), ["After dce", "Before genx-emulate"]);
    assert_eq!(headings("-print-before-all"), ["Before dce", "Before genx-gep-lowering", "Before genx-emulate"]);
    assert_eq!(headings("-print-after-all"), ["After dce", "After genx-gep-lowering", "After genx-emulate"]);
    three_passes("-print-before=genx-gep-lowering").succeeds().says("getelementptr");
    three_passes("-print-after=genx-gep-lowering").succeeds().says("ptrtoint").never_says("getelementptr");
}

#[test]
fn changes_are_printed_as_diffs() {
    let ran = three_passes("-print-changed").succeeds().says("dce on [module] omitted because no change");
    ran.says("\n-  %q = getelementptr").never_says("\x1b[");
    three_passes("-print-changed=quiet").succeeds().says("\n+").never_says("omitted");
    three_passes("-print-changed=cdiff").succeeds().says("\x1b[31m-  %q = getelementptr");
}

#[test]
fn printing_can_be_kept_to_some_functions() {
    let two = || genx_opt().words("-dce -print-after-all -disable-output").stdin(ADD.replace("@sum", "@other") + ADD);
    two().arg("-filter-print-funcs=sum").succeeds().says("@sum").never_says("@other");
    two().arg("-filter-print-funcs=summ").succeeds().says("no function 'summ' to print; the nearest is 'sum'");
}

#[test]
fn bisection_never_skips_a_lowering() {
    let ran = on_add("-passes=dce,genx-gep-lowering,genx-region-collapsing -opt-bisect-limit=1 -S").succeeds();
    assert_eq!(
        ran.stderr(),
        "BISECT: running pass (1) dce on [module]\nBISECT: NOT running pass (2) genx-region-collapsing on [module]\n"
    );
    ran.says("ptrtoint");
    genx_opt().words("-GenXRegionCollapsing -opt-bisect-limit 0 -S").stdin(NEST).succeeds().says("%odd");
}

#[test]
fn remarks_go_to_stderr_and_to_json() {
    let scratch = Scratch::new();
    let collapse =
        |flag| genx_opt().words("-GenXRegionCollapsing -disable-output").arg(flag).stdin(NEST).within(&scratch);
    collapse("-pass-remarks=region")
        .succeeds()
        .says("remark: <stdin>: in <b>&: ")
        .says("genx-region-collapsing, applied]");
    collapse("-pass-remarks=emulate").succeeds().never_says("remark");
    collapse("-pass-remarks-missed=.*").succeeds().never_says("remark");
    collapse("-pass-remarks-output=r.json").succeeds();
    let remark: Value = serde_json::from_str(scratch.text("r.json").lines().next().unwrap()).unwrap();
    assert_eq!(remark["lanes"], serde_json::json!({ "of": 16, "selected": [5, 7] }));
    assert_eq!(remark["function"], "<b>&");
}

#[test]
fn llvms_passes_make_remarks_too() {
    let calls = "define void @small() {\nret void\n}\ndefine void @kept() noinline {\nret void\n}\n\
                 define void @f() {\ncall void @small()\ncall void @kept()\nret void\n}";
    let inline = |flag| genx_opt().words("-passes=inline -disable-output").arg(flag).stdin(calls).succeeds();
    inline("-pass-remarks=inline").says("'small' inlined into 'f'").never_says("kept");
    inline("-pass-remarks-missed=inline").says("'kept' not inlined").never_says("small");
}

#[test]
fn statistics_count_before_and_after() {
    let ran = three_passes("-stats").succeeds().says("       1        0  64-bit arithmetic");
    ran.says("       1        0  getelementptr").says("       1 genx-gep-lowering - ");
}

#[test]
fn the_table_and_the_trace_list_each_phase() {
    let scratch = Scratch::new();
    let table = three_passes("-time-passes -verify-each -time-trace -o k").within(&scratch).succeeds().stderr();
    let rows: Vec<_> = table.lines().skip(2).filter_map(|row| row.split_whitespace().last()).collect();
    assert_eq!(rows, ["read", "verify", "dce", "genx-gep-lowering", "genx-emulate", "total"]);
    assert!(table.contains(" 4  verify"), "{table}");

    three_passes("-time-trace-file=t.json").within(&scratch).succeeds();
    for name in ["k.time-trace", "t.json"] {
        let trace: Value = serde_json::from_str(&scratch.text(name)).unwrap();
        let passes = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["cat"] == "pass");
        assert_eq!(
            passes.map(|event| &event["name"]).collect::<Vec<_>>(),
            ["dce", "genx-gep-lowering", "genx-emulate"]
        );
    }
}

#[test]
fn the_report_stands_alone_and_escapes_names() {
    let scratch = Scratch::new();
    genx_opt().words("-GenXRegionCollapsing --report r.html -disable-output").stdin(NEST).within(&scratch).succeeds();
    let page = scratch.text("r.html");
    let parts = ["<h3>&lt;b&gt;&amp;</h3>", "3 → 2 instructions", "<del>-  %odd", " ms<", "element 7, lane 1"];
    for part in parts {
        assert!(page.contains(part), "no {part} in {page}");
    }
    assert!(["<b>&", "<script", "src=", "href=", "url("].iter().all(|part| !page.contains(part)), "{page}");
}
