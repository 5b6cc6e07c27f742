#![forbid(unsafe_code)]

use clap::Parser;
use genx_conformance::{Shell, test_files};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::{env, fs, io, process::ExitCode};

/// Runs lit-style tests by their RUN lines, with genx-opt as %opt and genx-spirv as llvm-spirv and llc
#[derive(Parser)]
struct Arguments {
    /// Tests, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The folder with genx-opt and genx-spirv; this program's own if not given
    #[arg(long, value_name = "DIR")]
    tools: Option<PathBuf>,
    /// Make a name in RUN lines stand for a command, as in 'opt=opt-16 -load-pass-plugin=...'
    #[arg(long, value_name = "NAME=COMMAND")]
    define: Vec<String>,
    /// Give llvm-as and llvm-dis -opaque-pointers=0
    #[arg(long)]
    typed_pointers: bool,
    /// Run only the tests whose path holds one of these
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// A list of the tests that must fail: the end of a path on each line, with comments after '#'
    #[arg(long, value_name = "FILE")]
    expected_failures: Option<PathBuf>,
    /// Name the tests that fail, without their output
    #[arg(long, short)]
    quiet: bool,
}

fn main() -> ExitCode {
    run(&Arguments::parse()).unwrap_or_else(|error| {
        eprintln!("genx-conformance: error: {error}");
        ExitCode::from(2)
    })
}

fn shell(arguments: &Arguments) -> io::Result<Shell> {
    let shell = Shell::new(&arguments.tools.clone().unwrap_or(env::current_exe()?.with_file_name("")))?;
    if arguments.typed_pointers {
        shell.define("llvm-as", "llvm-as -opaque-pointers=0")?;
        shell.define("llvm-dis", "llvm-dis -opaque-pointers=0")?;
    }
    for definition in &arguments.define {
        let (name, command) = definition.split_once('=').ok_or(io::Error::other("--define takes NAME=COMMAND"))?;
        shell.define(name, command)?;
    }
    Ok(shell)
}

fn run(arguments: &Arguments) -> io::Result<ExitCode> {
    let shell = shell(arguments)?;
    let mut tests = arguments.paths.iter().map(|path| test_files(path)).collect::<io::Result<Vec<_>>>()?.concat();
    if !arguments.filter.is_empty() {
        tests.retain(|test| arguments.filter.iter().any(|text| test.to_string_lossy().contains(text)));
    }
    if tests.is_empty() {
        return Err(io::Error::other("found no tests"));
    }
    let list = arguments.expected_failures.as_ref().map(fs::read_to_string).transpose()?.unwrap_or_default();
    let listed = list.lines().filter_map(|line| line.split('#').next()).map(str::trim).filter(|it| !it.is_empty());
    let must_fail = |test: &Path| listed.clone().any(|end| test.ends_with(end));

    let results: Vec<_> = tests.par_iter().map(|test| shell.run_test(test)).collect();
    let mut surprises = 0;
    for (test, result) in tests.iter().zip(&results).filter(|(test, result)| result.is_ok() == must_fail(test)) {
        surprises += 1;
        match result {
            Ok(_) => println!("PASS, though listed as failing: {}", test.display()),
            Err(_) if arguments.quiet => println!("FAIL: {}", test.display()),
            Err(output) => println!("FAIL: {}\n{output}\n", test.display()),
        }
    }
    let passed = results.iter().filter(|result| result.is_ok()).count();
    println!("{passed} of {} passed; {surprises} not as expected", tests.len());
    Ok(if surprises == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
