//! Runs the tools and looks at what they did.
//!
//! ```ignore
//! let text = genx_opt().words("-O2 -mcpu=XeLP -S").stdin(ir).succeeds().stdout();
//! genx_opt().arg(repo("tests/cases/bit-counts.ll")).arg("-mcpu=XeLQ").fails(2).says("the nearest is 'XeLP'");
//! ```

use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

/// A path from the root of the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The files with this extension in a folder of the repository, in order. There is at least one.
pub fn repo_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(repo(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|own| own == extension));
    files.sort();
    assert!(!files.is_empty(), "{folder} has no .{extension} files");
    files
}

/// The path of something that cargo built beside `genx-opt`.
pub fn built(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_genx-opt")).with_file_name(name)
}

pub fn genx_opt() -> Tool {
    Tool::new(built("genx-opt"))
}

pub fn genx_spirv() -> Tool {
    Tool::new(built("genx-spirv"))
}

pub fn genx_run() -> Tool {
    Tool::new(built("genx-run"))
}

/// A tool of the LLVM that we were built with, such as `opt` or `FileCheck`.
pub fn llvm_tool(name: &str) -> Tool {
    Tool::new(Path::new(genx_llvm_link::TOOLS).join(name))
}

/// Optimizes `input` into `out.ll`, and compares every kernel of the two.
#[track_caller]
pub fn same_after(options: &str, input: &Path) -> Scratch {
    let scratch = Scratch::new();
    genx_opt().words(options).arg("-verify-each").arg(input).arg("-o").arg(scratch.path("out.ll")).succeeds();
    genx_run().arg(input).arg("--against").arg(scratch.path("out.ll")).succeeds().says("same");
    scratch
}

/// A constant with `element` in each lane, as the LLVM in use prints it.
pub fn splat(element: &str, lanes: usize) -> String {
    if genx::llvm::VERSION == 16 {
        format!("<{}>", vec![element; lanes].join(", "))
    } else {
        format!("splat ({element})")
    }
}

/// A command being put together.
#[must_use]
pub struct Tool(Command);

impl Tool {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self(Command::new(program))
    }

    pub fn arg(self, argument: impl AsRef<OsStr>) -> Self {
        self.args([argument])
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.0.args(arguments);
        self
    }

    /// Arguments with spaces between them.
    pub fn words(self, arguments: &str) -> Self {
        self.args(arguments.split_whitespace())
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.env(name, value);
        self
    }

    pub fn within(mut self, folder: impl AsRef<Path>) -> Self {
        self.0.current_dir(folder);
        self
    }

    pub fn stdin(mut self, bytes: impl AsRef<[u8]>) -> Self {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(bytes.as_ref()).and_then(|()| file.rewind()).unwrap();
        self.0.stdin(file);
        self
    }

    /// Runs it, whatever its exit status.
    #[track_caller]
    pub fn run(mut self) -> Ran {
        let command = format!("{:?}", self.0);
        let output = self.0.output().unwrap_or_else(|error| panic!("cannot run {command}: {error}"));
        Ran { command, output }
    }

    #[track_caller]
    pub fn succeeds(self) -> Ran {
        self.fails(0)
    }

    /// Runs it, and asserts its exit status.
    #[track_caller]
    pub fn fails(self, status: i32) -> Ran {
        let ran = self.run();
        assert_eq!(ran.output.status.code(), Some(status), "{}\n{}{}", ran.command, ran.stdout(), ran.stderr());
        ran
    }
}

/// A command that has ended.
pub struct Ran {
    command: String,
    pub output: Output,
}

impl Ran {
    pub fn stdout(&self) -> String {
        String::from_utf8_lossy(&self.output.stdout).into_owned()
    }

    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.output.stderr).into_owned()
    }

    /// Asserts that stdout or stderr holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let said = self.stdout() + &self.stderr();
        assert!(said.contains(text), "{} did not say {text:?}, but:\n{said}", self.command);
        self
    }

    /// Asserts that neither stdout nor stderr holds `text`.
    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        let said = self.stdout() + &self.stderr();
        assert!(!said.contains(text), "{} said {text:?}:\n{said}", self.command);
        self
    }
}

/// A folder that is removed when the test ends.
pub struct Scratch(tempfile::TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl AsRef<Path> for Scratch {
    fn as_ref(&self) -> &Path {
        self.0.path()
    }
}

impl Scratch {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and gives its path.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("cannot read {name}: {error}"))
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }
}
