//! Region collapsing, from the command line.

use crate::support::{Scratch, genx_opt, genx_run, repo};

const STYLES: [&str; 3] = ["-O2", "-GenXRegionCollapsing", "-passes=genx-region-collapsing"];

#[test]
fn a_read_that_starts_in_the_middle_of_a_row_keeps_its_lanes() {
    let scratch = Scratch::new();
    for style in STYLES {
        let case = repo("tests/cases/region-crosses-rows.ll");
        let text = genx_opt().arg(case).words("-mcpu=XeLP -S").arg(style).succeeds().stdout();
        assert_eq!(text.matches("call <").count(), 1, "{text}");
        let arguments = "--arg in=u32:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15 --arg out=u32:0,0,0,0 --arg n=0";
        let ran = genx_run().arg(scratch.write("out.ll", text)).words(arguments).succeeds();
        ran.says("0x00000001, 0x00000004, 0x00000005, 0x00000008");
    }
}

#[test]
fn remarks_give_the_lanes_and_the_reasons() {
    let scratch = Scratch::new();
    genx_opt()
        .arg(repo("tests/golden/region-collapsing/reads.ll"))
        .words("-passes=genx-region-collapsing -disable-output -stats -pass-remarks-output")
        .arg(scratch.path("remarks.json"))
        .succeeds()
        .says("read of a read collapsed");
    let remarks = scratch.text("remarks.json");
    assert!(remarks.contains("[5,7,9,11]") && remarks.contains("the hardware would split"), "{remarks}");
}

#[test]
fn a_long_chain_becomes_one_read() {
    const READ: &str = "<16 x i32> @llvm.genx.rdregioni.v16i32.v16i32.i16";
    let reversal =
        |k| format!("%v{} = call {READ}(<16 x i32> %v{k}, i32 0, i32 16, i32 -1, i16 60, i32 undef)\n", k + 1);
    let body: String = (0..100_001).map(reversal).collect();
    let declaration = format!("declare {READ}(<16 x i32>, i32, i32, i32, i16, i32)");
    let module = format!("{declaration}\ndefine <16 x i32> @f(<16 x i32> %v0) {{\n{body}ret <16 x i32> %v100001\n}}");
    let text = genx_opt().words("-passes=genx-region-collapsing -S").stdin(module).succeeds().stdout();
    assert_eq!(text.matches("call <").count(), 1);
    assert!(text.contains("(<16 x i32> %v0, i32 0, i32 16, i32 -1, i16 60,"), "{text}");
}
