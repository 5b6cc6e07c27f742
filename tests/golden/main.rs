//! Golden tests. Each `NAME.ll` under this folder carries its own command and its own assertions:
//!
//! ```text
//! ; RUN: genx-opt -passes=genx-emulate -mcpu=XeLP -S %s
//! ; CHECK-NOT: add i64
//! ```
//!
//! What the commands print must satisfy the CHECK lines, and equal `NAME.out.ll`. With `GENX_BLESS=1` that file is
//! rewritten, but only once the CHECK lines hold.

use genx_conformance::{Shell, test_files};
use libtest_mimic::{Arguments, Failed, Trial};
use std::{env, fs, path::Path, sync::Arc};

const EXPECTED: &str = "out.ll";

fn main() -> std::io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/golden").canonicalize()?;
    let shell = Arc::new(Shell::new(&Path::new(env!("CARGO_BIN_EXE_genx-opt")).with_file_name(""))?);
    let inputs =
        test_files(&root)?.into_iter().filter(|path| !path.to_string_lossy().ends_with(&format!(".{EXPECTED}")));
    let trials = inputs.map(|input| {
        let (name, shell) = (input.strip_prefix(&root).unwrap_or(&input).display().to_string(), shell.clone());
        // The expected text is LLVM 16's.
        Trial::test(name, move || check(&shell, &input)).with_ignored_flag(genx::llvm::VERSION != 16)
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit()
}

fn check(shell: &Shell, input: &Path) -> Result<(), Failed> {
    let printed = String::from_utf8(shell.run_test(input)?)?;
    let names_the_path = |line: &str| line.starts_with("; ModuleID") || line.starts_with("source_filename");
    let actual: String = printed.split_inclusive('\n').filter(|line| !names_the_path(line)).collect();
    let actual = actual.trim_start();

    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("actual"), actual)?;
    let assertions = shell.run("FileCheck %s --input-file=actual", input, scratch.path())?;
    if !assertions.status.success() {
        return Err(String::from_utf8_lossy(&assertions.stderr).into());
    }

    let path = input.with_extension(EXPECTED);
    let expected = fs::read_to_string(&path).ok();
    if expected.as_deref() == Some(actual) {
        return Ok(());
    }
    if env::var_os("GENX_BLESS").is_some_and(|value| value == "1") {
        return Ok(fs::write(path, actual)?);
    }
    let expected = expected.unwrap_or_default();
    let diff = similar::TextDiff::from_lines(expected.as_str(), actual);
    let diff = diff.unified_diff().header(&path.to_string_lossy(), "actual").to_string();
    Err(format!("{diff}\nIf this is right, bless it: GENX_BLESS=1 cargo test -p genx-opt --test golden").into())
}
