//! When the fault is ours: how to see it again.

use genx_opt::{Error, Format, Pipeline};
use genx_pass::Step;
use std::io::{self, Write};
use std::path::PathBuf;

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
