//! An output file is whole, or as it was.

use super::{ADD, on_add};
use crate::support::{Scratch, Tool, built, genx_opt, repo};
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

fn shell(script: &str, scratch: &Scratch) -> Tool {
    Tool::new("bash").args(["-c", script]).arg(built("genx-opt")).within(scratch)
}

#[test]
fn a_failed_run_leaves_the_old_output() {
    let scratch = Scratch::new();
    scratch.write("out.ll", "old");
    on_add("-O2 -o out.ll").within(&scratch).fails(1);
    assert_eq!(scratch.text("out.ll"), "old");
    on_add("-o absent/out.ll").within(&scratch).fails(1).says("cannot write absent/out.ll: there is no folder absent");
    on_add("-o .").within(&scratch).fails(1).says("Is a directory");
}

#[test]
fn a_write_that_fails_midway_leaves_the_input_that_it_was_to_replace() {
    let scratch = Scratch::new();
    let kernel = fs::read(repo("bench/kernels/sha512.ll")).unwrap();
    scratch.write("k.ll", &kernel);
    shell("trap '' XFSZ; ulimit -f 1; \"$0\" -O2 -mcpu=XeLP k.ll -o k.ll", &scratch).fails(1).says("cannot write k.ll");
    assert_eq!(scratch.read("k.ll"), kernel);
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 1);

    // Without the trap, the signal kills it in the middle of the write.
    shell("ulimit -c 0 -f 1; \"$0\" -O2 -mcpu=XeLP k.ll -o k.ll || exit 7", &scratch).fails(7);
    assert_eq!(scratch.read("k.ll"), kernel);
}

#[test]
fn a_full_device_or_a_closed_pipe_is_an_error() {
    let scratch = Scratch::new();
    shell("\"$0\" -S >/dev/full", &scratch).stdin(ADD).fails(1).says("No space left");
    let large = format!("@g = global [1000000 x i8] c\"{}\"", "a".repeat(1_000_000));
    shell("set -o pipefail; \"$0\" -S | true", &scratch).stdin(large).fails(1).says("Broken pipe");
}

#[test]
fn links_modes_and_descriptors_survive() {
    let scratch = Scratch::new();
    fs::set_permissions(scratch.write("real.ll", ADD), Permissions::from_mode(0o640)).unwrap();
    symlink("real.ll", scratch.path("link.ll")).unwrap();
    genx_opt().words("-GenXGEPLowering link.ll -o link.ll").within(&scratch).succeeds();
    assert!(scratch.path("link.ll").is_symlink() && scratch.text("real.ll").contains("ptrtoint"));
    assert_eq!(scratch.path("real.ll").metadata().unwrap().permissions().mode() & 0o777, 0o640);

    scratch.write("log", "earlier\n");
    shell("\"$0\" real.ll -S -o /dev/fd/1 >>log", &scratch).succeeds();
    assert!(scratch.text("log").starts_with("earlier\n; ModuleID"));
}

#[test]
fn a_report_never_overwrites_a_module() {
    let scratch = Scratch::new();
    scratch.write("k.ll", ADD);
    genx_opt().words("--report ./k.ll k.ll -disable-output").within(&scratch).fails(2).says("would overwrite");
    genx_opt().words("--report k.ll").stdin("").within(&scratch).fails(2).says("would overwrite");
    genx_opt().words("-pass-remarks-output=out k.ll -o out").within(&scratch).fails(2).says("would overwrite");
    assert_eq!(scratch.text("k.ll"), ADD);
}
