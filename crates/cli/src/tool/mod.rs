//! What `genx-opt`, `genx-spirv` and `genx-run` share.

mod files;
mod options;

pub use files::{input_name, load_module, read_file, verified, write_file};
pub use options::{parse_arguments, parse_options};

use crate::Error;
use clap::builder::styling::{AnsiColor, Style};
use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

/// The whole of a tool's `main`: runs `body`, and reports its error with the right exit status.
pub fn main(tool: &str, body: impl FnOnce() -> Result<ExitCode, Error>) -> ExitCode {
    body().unwrap_or_else(|error| {
        report(tool, &error);
        ExitCode::from(error.kind as u8)
    })
}

pub fn report(tool: &str, error: &Error) {
    labelled(tool, "error", AnsiColor::Red.on_default().bold(), error);
}

pub fn warn(tool: &str, message: impl Display) {
    labelled(tool, "warning", AnsiColor::Yellow.on_default().bold(), message);
}

fn labelled(tool: &str, label: &str, style: Style, message: impl Display) {
    to_stderr(&format!("{tool}: {style}{label}:{style:#} {message}\n"));
}

/// Colours are dropped unless stderr is a terminal. A closed stderr is no reason to stop.
pub fn to_stderr(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}
