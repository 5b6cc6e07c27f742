//! Which file goes where, decided before anything is read.

use crate::{arguments::Arguments, job::Job};
use genx_opt::{Error, Format};
use std::collections::HashMap;
use std::io::{IsTerminal, stdin, stdout};
use std::path::{Path, PathBuf};

pub fn jobs(arguments: &Arguments) -> Result<Vec<Job>, Error> {
    let chosen = arguments.emit.or(arguments.text.then_some(Format::Text));
    if let Some(folder) = &arguments.out_dir {
        return jobs_into(folder, &arguments.inputs, chosen);
    }
    if arguments.inputs.len() > 1 && !arguments.disable_output {
        return Err(Error::usage("several inputs need --out-dir"));
    }
    if arguments.inputs.is_empty() && stdin().is_terminal() {
        return Err(Error::usage("no input: name a file, or see --help"));
    }

    let output = arguments.output.clone().unwrap_or("-".into());
    let format = match (chosen, Format::of_path(&output)) {
        (Some(Format::Text), Some(Format::Spirv)) if arguments.text => {
            return Err(Error::usage(format_args!("-S writes LLVM text, but {} names SPIR-V", output.display())));
        }
        (Some(format), _) | (None, Some(format)) => format,
        (None, None) if output == Path::new("-") && stdout().is_terminal() => Format::Text,
        (None, None) => Format::Bitcode,
    };
    let inputs = if arguments.inputs.is_empty() { &["-".into()] } else { &arguments.inputs[..] };
    Ok(inputs.iter().map(|input| Job { input: input.clone(), output: output.clone(), format: Some(format) }).collect())
}

fn jobs_into(folder: &Path, inputs: &[PathBuf], format: Option<Format>) -> Result<Vec<Job>, Error> {
    if inputs.is_empty() || inputs.iter().any(|input| input == Path::new("-")) {
        return Err(Error::usage("--out-dir needs inputs that have names"));
    }
    let mut sources = HashMap::new();
    let mut jobs = Vec::new();
    for input in inputs {
        let mut output = folder.join(input.file_name().unwrap_or_default());
        if let Some(format) = format {
            output.set_extension(format.extension());
        }
        match sources.insert(output.clone(), input) {
            None => jobs.push(Job { input: input.clone(), output, format }),
            Some(other) if other == input => {}
            Some(other) => {
                let (other, input, output) = (other.display(), input.display(), output.display());
                return Err(Error::usage(format_args!("{other} and {input} would both be written to {output}")));
            }
        }
    }
    std::fs::create_dir_all(folder)
        .map_err(|error| Error::input(format_args!("cannot create {}: {error}", folder.display())))?;
    Ok(jobs)
}

/// Refuses a report, trace or list of remarks that would take the place of something else, as `--report kernel.ll` would.
pub fn check_side_files(arguments: &Arguments, jobs: &[Job]) -> Result<(), Error> {
    let identity = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let side_files = [arguments.report.clone(), arguments.pass_remarks_output.clone(), trace_path(arguments)];
    for (index, path) in side_files.iter().enumerate().filter_map(|(index, path)| Some((index, path.as_ref()?))) {
        let modules = jobs.iter().flat_map(|job| [&job.input, &job.output]);
        let mut others = modules.chain(&arguments.config).chain(side_files[..index].iter().flatten());
        if path != "-" && (Format::of_path(path).is_some() || others.any(|other| identity(other) == identity(path))) {
            return Err(Error::usage(format_args!(
                "writing {} would overwrite a module or another file of this run",
                path.display()
            )));
        }
    }
    Ok(())
}

pub fn trace_path(arguments: &Arguments) -> Option<PathBuf> {
    let output = arguments.output.as_deref().filter(|output| *output != Path::new("-")).unwrap_or(Path::new("out"));
    let beside_output = arguments.time_trace.then(|| output.with_added_extension("time-trace"));
    arguments.time_trace_file.clone().or(beside_output)
}
