//! When the fault is ours: where it happened, and how to see it again.

use genx::llvm::{Module, host::Crash};
use genx_opt::{Error, Format, Pipeline, unreadable};
use genx_pass::{Invocation, Observer, Outcome, Step};
use std::io::{self, Write};
use std::path::PathBuf;

/// How far a job got.
#[derive(Default)]
pub struct Progress {
    running: Option<String>,
    changed: bool,
}

impl Observer for Progress {
    fn before(&mut self, pass: &Invocation, _: &Module) {
        self.running = Some(pass.name().to_owned());
    }

    fn after(&mut self, _: &Invocation, _: &Module, outcome: &Outcome) {
        *self = Self { running: None, changed: self.changed || outcome.changed };
    }
}

impl Progress {
    pub fn explain(&self, crash: &Crash, input: &[u8]) -> Error {
        match (&self.running, crash) {
            (None, _) if !self.changed => unreadable(crash, Format::of_bytes(input)),
            (Some(pass), Crash::Failed(reason)) => Error::internal(format_args!("{pass} failed ({reason})")),
            (None, Crash::Failed(reason)) => Error::internal(format_args!("writing the result failed ({reason})")),
            _ => Error::input(crash),
        }
    }
}

/// Saves `input`, and adds the command that repeats the run to the message.
pub fn with_replay(error: Error, input: &[u8], pipeline: &Pipeline, format: Format) -> Error {
    let advice = match save(input) {
        Ok(path) => format!("The input is saved, and this replays it:\n  {}", command(path, pipeline, format)),
        Err(error) => format!("The input could not be saved: {error}"),
    };
    Error::internal(format_args!("{error}\nThis is a bug in genx-opt or LLVM. {advice}"))
}

fn save(input: &[u8]) -> io::Result<PathBuf> {
    let suffix = format!(".{}", Format::of_bytes(input).extension());
    let mut file = tempfile::Builder::new().prefix("genx-opt-failure-").suffix(&suffix).tempfile()?;
    file.write_all(input)?;
    Ok(file.keep()?.1)
}

fn command(input: PathBuf, pipeline: &Pipeline, format: Format) -> String {
    let features = pipeline.target.features.join(",");
    let options = [
        ("passes", Some(&*Step::list(&pipeline.steps))),
        ("mcpu", pipeline.target.cpu.as_deref()),
        ("mattr", Some(&*features).filter(|features| !features.is_empty())),
        ("mtriple", pipeline.triple.as_deref()),
        ("march", pipeline.arch.map(|arch| arch.name())),
        ("emit", Some(format.extension())),
    ]
    .map(|(name, value)| value.map(|value| format!("-{name}={} ", quoted(value))));
    let options: String = options.into_iter().flatten().collect();
    format!("genx-opt {} {options}-verify-each -o /dev/null", quoted(&input.to_string_lossy()))
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|character| character.is_ascii_alphanumeric() || "-+_./,".contains(character));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
