//! Many files at once.

use super::ADD;
use crate::support::{Scratch, genx_opt, repo_files};

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let (scratch, kernels) = (Scratch::new(), repo_files("bench/kernels", "ll"));
    let run = |flags: &str| {
        let tool = genx_opt().words("-O2 -mcpu=XeHPG -stats -opt-bisect-limit=-1").words(flags).args(&kernels);
        tool.within(&scratch).succeeds().stderr()
    };
    assert_eq!(run("-j1 --out-dir one"), run("-j 4 --out-dir four"));
    for kernel in &kernels {
        let name = kernel.file_name().unwrap().to_str().unwrap();
        let alone = genx_opt().words("-O2 -mcpu=XeHPG -S").arg(kernel).succeeds().stdout();
        assert_eq!(scratch.text(&format!("one/{name}")), alone);
        assert_eq!(scratch.text(&format!("four/{name}")), alone);
    }
}

#[test]
fn one_bad_file_does_not_stop_the_rest() {
    let scratch = Scratch::new();
    scratch.write("bad.ll", "define");
    scratch.write("good.ll", ADD);
    let ran = genx_opt().words("bad.ll absent.ll good.ll --emit=bc --out-dir new/out").within(&scratch).fails(1);
    ran.says("bad.ll:1:7").says("cannot read absent.ll").says("2 of 3 files failed");
    assert!(scratch.read("new/out/good.bc").starts_with(b"BC") && !scratch.path("new/out/bad.bc").exists());
}

#[test]
fn outputs_must_not_collide() {
    let scratch = Scratch::new();
    genx_opt().words("a/k.ll b/k.ll --out-dir out").within(&scratch).fails(2).says("both be written to out/k.ll");
    genx_opt().words("k.ll k.bc -S --out-dir out").within(&scratch).fails(2).says("both be written");
    genx_opt().words("a.ll b.ll -o out").within(&scratch).fails(2).says("--out-dir");
    assert!(!scratch.path("out").exists());
}
