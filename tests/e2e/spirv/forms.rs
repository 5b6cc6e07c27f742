//! The binary and the two text forms.

use super::{assembled, listing, valid_spirv};
use crate::support::{Scratch, genx_spirv, repo, repo_files};
use std::fs;

fn converted(flag: &str, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    genx_spirv().arg(flag).stdin(bytes).succeeds().output.stdout
}

#[test]
fn text_gives_the_same_binary_back_however_it_was_saved() {
    for kernel in repo_files("bench/kernels", "spv") {
        let binary = fs::read(kernel).unwrap();
        let text = String::from_utf8(converted("--to-text", &binary)).unwrap();
        assert_eq!(converted("--to-binary", &text), binary);
        assert_eq!(converted("--to-binary", format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))), binary);
    }
}

#[test]
fn either_byte_order_is_read() {
    let little = fs::read(repo("bench/kernels/pcg32.spv")).unwrap();
    let big: Vec<_> = little.chunks(4).flat_map(|word| word.iter().rev().copied()).collect();
    assert_eq!(converted("-r", big), converted("-r", little));
}

#[test]
fn the_standard_assembler_gives_every_constant_back() {
    let ir = r#"@"a \22quoted\5C name" = addrspace(1) global {half, half, float, float, float, double, double, i64}
        {half 0xH3555, half 0xH8001, float -0.0, float 0x7FF0000000000000, float 0x36A0000000000000,
         double 0x7FF8000000000001, double 0.1, i64 -2}"#;
    let values =
        |binary: &[u8]| super::read_back(binary, "").lines().find(|line| line.starts_with('@')).unwrap().to_owned();
    let binary = valid_spirv(ir, "");
    assert_eq!(values(&assembled(&listing(&binary))), values(&binary));
}

#[test]
fn outputs_are_named_after_the_input() {
    let scratch = Scratch::new();
    scratch.write("é k.ll", "define spir_kernel void @k() {\nret void\n}");
    for (flag, from, to) in
        [("--", "é k.ll", "é k.spv"), ("-to-text", "é k.spv", "é k.spt"), ("-r", "é k.spt", "é k.bc")]
    {
        genx_spirv().args([flag, from]).within(&scratch).succeeds();
        assert!(!scratch.read(to).is_empty());
    }
    genx_spirv().args(["--to-text", "é k.spt"]).within(&scratch).fails(2).says("would replace the input");
}

#[test]
fn the_version_is_the_lowest_that_serves() {
    let ir = "define spir_func i32 @f(i32 %x) {\n%y = add nsw i32 %x, 1\nret i32 %y\n}";
    assert!(listing(&valid_spirv(ir, "")).contains("Version: 1.4"));
    let old = listing(&valid_spirv(ir, "--spirv-max-version=1.3"));
    assert!(old.contains("Version: 1.0") && !old.contains("NoSignedWrap"), "{old}");
}

#[test]
fn globals_may_come_before_what_they_use() {
    let module = super::assembled(&format!(
        "{}%int = OpTypeInt 64 0
         %address = OpSpecConstantOp %int ConvertPtrToU %first
         %pointer = OpTypePointer CrossWorkgroup %int
         %first = OpVariable %pointer CrossWorkgroup
         %second = OpVariable %pointer CrossWorkgroup %address",
        super::PREAMBLE
    ));
    super::assert_holds(&super::read_back(&module, ""), &["global i64 ptrtoint"]);
}
