//! Runs lit-style tests: files that carry their own commands after `RUN:`.
#![forbid(unsafe_code)]

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs, io};
use tempfile::TempDir;

/// How long one command may take, for `timeout`.
const TIME_LIMIT: &str = "120s";

/// The folder with LLVM 16's tools, whose FileCheck and assembler the tests are written for.
pub fn llvm_tools() -> PathBuf {
    env::var_os("LLVM_SYS_160_PREFIX").map_or("/usr/lib/llvm-16".into(), PathBuf::from).join("bin")
}

/// The `.ll` and `.spvasm` files at or under `path`, in order.
pub fn test_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    let entries: Result<Vec<_>, _> = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().collect();
    let paths = entries?.into_iter().map(walkdir::DirEntry::into_path);
    Ok(paths.filter(|path| path.extension().is_some_and(|it| it == "ll" || it == "spvasm")).collect())
}

/// The commands in a test. A line that ends in a backslash goes on in the next.
pub fn commands(test: &str) -> Vec<String> {
    let lines = test.lines().filter_map(|line| Some(line.split_once("RUN:")?.1.trim()));
    lines.collect::<Vec<_>>().join("\n").replace("\\\n", " ").lines().map(str::to_owned).collect()
}

/// A shell in which the names that tests use lead to the tools under test.
pub struct Shell {
    wrappers: TempDir,
    tools: PathBuf,
}

impl Shell {
    /// `tools` is the folder with `genx-opt` and `genx-spirv`.
    pub fn new(tools: &Path) -> io::Result<Self> {
        let shell = Self { wrappers: tempfile::tempdir()?, tools: std::path::absolute(tools)? };
        shell.define("opt", "genx-opt")?;
        shell.define("llvm-spirv", "genx-spirv")?;
        // A translator has no levels of optimization.
        shell.define("llc", r#"sh -c 'test "$1" != -O0 || shift; exec genx-spirv -S "$@"' llc"#)?;
        Ok(shell)
    }

    /// Makes `name` stand for `command`, which gets the arguments after its own.
    pub fn define(&self, name: &str, command: &str) -> io::Result<()> {
        let path = self.wrappers.path().join(name);
        // Leaving the wrappers out of the path lets a name stand for the real tool with a flag.
        fs::write(&path, format!("#!/bin/sh\nPATH=${{PATH#*:}}\nexec {command} \"$@\"\n"))?;
        fs::set_permissions(path, fs::Permissions::from_mode(0o755))
    }

    /// Runs one of the commands of `test` in the folder `scratch`.
    pub fn run(&self, command: &str, test: &Path, scratch: &Path) -> io::Result<Output> {
        let test = std::path::absolute(test)?;
        let substitutions = [
            ("%use_old_pass_manager%", ""),
            ("%opt", "opt"),
            ("%s", "\"$TEST\""),
            ("%S", "\"${TEST%/*}\""),
            ("%t", "./scratch"),
        ];
        let command = substitutions.iter().fold(command.to_owned(), |command, (from, to)| command.replace(from, to));
        let folders = [self.wrappers.path().to_owned(), self.tools.clone(), llvm_tools()];
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path =
            env::join_paths(folders.into_iter().chain(env::split_paths(&inherited))).map_err(io::Error::other)?;
        let mut shell = Command::new("timeout");
        shell.args([TIME_LIMIT, "bash", "-o", "pipefail", "-c", &command]).env("PATH", path).env("TEST", test);
        shell.current_dir(scratch).stdin(Stdio::null()).output()
    }

    /// Runs all the commands of `test`, and gives what they printed on stdout. The error tells of the first that fails.
    pub fn run_test(&self, test: &Path) -> Result<Vec<u8>, String> {
        let commands = commands(&String::from_utf8_lossy(&fs::read(test).map_err(|error| error.to_string())?));
        if commands.is_empty() {
            return Err("it has no RUN line".to_owned());
        }
        let scratch = tempfile::tempdir().map_err(|error| error.to_string())?;
        let mut printed = Vec::new();
        for command in commands {
            let output = self.run(&command, test, scratch.path()).map_err(|error| error.to_string())?;
            if !output.status.success() {
                return Err(format!("$ {command}\n{}{}", String::from_utf8_lossy(&output.stderr), output.status));
            }
            printed.extend(output.stdout);
        }
        Ok(printed)
    }
}
