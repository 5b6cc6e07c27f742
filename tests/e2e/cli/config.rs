//! Config files.

use super::{example_kernel, on_add};
use crate::support::{Scratch, Tool, genx_opt, repo, repo_files};

fn with_config(scratch: &Scratch, text: &str) -> Tool {
    scratch.write("c.toml", text);
    genx_opt().words("--config c.toml").within(scratch)
}

#[test]
fn the_printed_config_reproduces_the_command_line() {
    let flags =
        "-GenXEmulate -passes=repeat<2>(dce) -O2 -mcpu=skl -mattr=+emulate_i64,-add64 -mtriple=spir -march=genx32";
    let config = genx_opt().words(flags).arg("--print-config").succeeds().stdout();
    let scratch = Scratch::new();
    assert_eq!(with_config(&scratch, &config).arg("--print-config").succeeds().stdout(), config);
    let from_file = on_add("--config c.toml -S").within(&scratch).succeeds().stdout();
    assert_eq!(from_file, on_add(flags).arg("-S").succeeds().stdout());
}

#[test]
fn flags_override_the_file() {
    let reference = || genx_opt().arg("--print-config").arg("--config").arg(repo("examples/configs/reference.toml"));
    reference().arg("-mcpu=dg2").succeeds().says(r#"cpu = "XeHPG""#).says("genx-gep-lowering");
    reference().arg("-passes=dce").succeeds().says(r#""dce""#).never_says("genx-gep-lowering");
    reference().arg("-mattr=-emulate_i64").succeeds().says(r#"["+emulate_i64", "-emulate_i64"]"#);
}

#[test]
fn the_examples_split_the_example_kernel() {
    for config in repo_files("examples/configs", "toml") {
        let ran = genx_opt().arg("-S").arg("--config").arg(config).stdin(example_kernel()).succeeds();
        ran.says("llvm.genx.rdregioni").never_says("getelementptr");
    }
}

#[test]
fn version_one_reads_however_it_was_saved() {
    let scratch = Scratch::new();
    let expected = "version = 1\npasses = [\n    \"dce\",\n    \"genx-emulate\",\n]\n\n[target]\ncpu = \"XeLP\"\n";
    for text in [expected, "\u{feff}passes = ['dce, genx-emulate']\r\ntarget.cpu = 'tgllp'"] {
        assert_eq!(with_config(&scratch, text).arg("--print-config").succeeds().stdout(), expected);
    }
}

#[test]
fn mistakes_get_their_place() {
    let cases = [
        ("pases = []", "c.toml:1:1: unknown key 'pases'; the nearest is 'passes'"),
        ("[target]\nfeature = []", "c.toml:2:1: unknown key 'feature'; the nearest is 'features'"),
        ("cpu = 'XeLP'", "it belongs under [target]"),
        ("[target]\npasses = []", "it belongs above [target]"),
        ("passes = ['dce,genx-emulat']", "c.toml:1:16: unknown pass 'genx-emulat'"),
        ("[target]\ncpu = 'XeLQ'", "c.toml:2:7: unknown CPU 'XeLQ'"),
        ("passes = 3", "c.toml:1:10: invalid type"),
        ("version = 2\nnovel = 1", "reads config files of version 1, not 2"),
        ("[target]\ncpu = “XeLP”", "a curly quote"),
    ];
    let scratch = Scratch::new();
    for (text, message) in cases {
        with_config(&scratch, text).fails(1).says(message);
    }
}
