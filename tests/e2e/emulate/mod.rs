//! Emulation: the same results on the CPU, and nothing 64-bit left unsaid.

use crate::support::{genx_opt, repo, repo_files, same_after};

const IDIOMS: &str = "tests/e2e/emulate/idioms.ll";

#[test]
fn the_cases_are_right_in_both_styles() {
    // An LLVM pass after the reference style makes it mask its shift counts.
    for passes in ["genx-gep-lowering,genx-emulate", "genx-gep-lowering,genx-emulate<style=reference>,early-cse"] {
        for case in repo_files("tests/cases", "ll") {
            same_after(&format!("-passes={passes} -mcpu=XeLP"), &case);
        }
    }
}

#[test]
fn idioms_and_corner_cases_keep_their_results() {
    for target in ["-mcpu=XeLP", "-mcpu=XeHPG", "-mcpu=XeHPC", "-mcpu=Gen9", "-mcpu=Gen9 -mattr=+emulate_i64"] {
        same_after(&format!("-passes=genx-emulate {target}"), &repo(IDIOMS));
    }
}

#[test]
fn idioms_become_their_instructions() {
    let text = genx_opt().words("-passes=genx-emulate -mcpu=XeLP -S").arg(repo(IDIOMS)).succeeds().stdout();
    let body = |name: &str| text.split("\ndefine ").find(|kernel| kernel.contains(&format!("@{name}("))).unwrap();
    assert_eq!(body("bit_count").matches("@llvm.genx.cbit").count(), 2);
    assert!(body("rotation").contains("@llvm.genx.rol"));
    assert_eq!(body("clamp").matches("icmp").count(), 2);
}

#[test]
fn no_kernel_keeps_64_bit_arithmetic() {
    for kernel in repo_files("bench/kernels", "ll") {
        let stats = genx_opt().words("-O2 -mcpu=XeLP -stats -disable-output").arg(&kernel).succeeds().stderr();
        let row = stats.lines().find(|line| line.ends_with("64-bit arithmetic")).unwrap();
        assert_eq!(row.split_whitespace().nth(1), Some("0"), "{}: {row}", kernel.display());
    }
}

#[test]
fn what_is_left_gets_a_remark() {
    let ir = "declare i64 @llvm.vector.reduce.add.v4i64(<4 x i64>)
        define i128 @f(<4 x i64> %x) {
          %sum = call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %x)
          %wide = zext i64 %sum to i128
          ret i128 %wide
        }";
    let ran = genx_opt().words("-O2 -mcpu=XeLP -disable-output -pass-remarks-missed=genx-emulate").stdin(ir).succeeds();
    ran.says("llvm.vector.reduce.add.v4i64 is left to the driver: it has no recipe")
        .says("zext is left to the driver: no recipe takes its types");
}

#[test]
fn a_funnel_shift_that_may_be_by_zero_is_expanded_on_native_targets_too() {
    let scratch = same_after("-O2 -mcpu=Gen9", &repo("tests/cases/funnel-shift-by-zero.ll"));
    assert!(!scratch.text("out.ll").contains("call <4 x i64> @llvm.fshl"));
}
