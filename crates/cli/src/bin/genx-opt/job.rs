//! One module, from its file to its output.

use crate::arguments::Arguments;
use crate::check::Check;
use crate::failure;
use crate::printing::{Bisection, Printer};
use crate::remarks::Remarks;
use crate::report::Recording;
use crate::statistics::Statistics;
use genx::llvm::host::guarded;
use genx_opt::{Error, ErrorKind, Format, Pipeline, Progress, read_module_with, tool};
use genx_pass::Observer;
use genx_spirv::ReadOptions;
use std::{cell::RefCell, path::PathBuf};

pub struct Job {
    pub input: PathBuf,
    pub output: PathBuf,
    /// That of the input if `None`.
    pub format: Option<Format>,
}

/// All that a job has to say. It is held back so that jobs do not interleave.
#[derive(Default)]
pub struct Finished {
    pub name: String,
    pub log: RefCell<String>,
    pub warnings: RefCell<Vec<String>>,
    pub remarks_json: String,
    pub statistics: Statistics,
    pub recording: Recording,
    pub error: Option<Error>,
    progress: Progress,
}

impl Job {
    pub fn run(&self, arguments: &Arguments, pipeline: &Pipeline) -> Finished {
        let mut finished = Finished { name: tool::input_name(&self.input), ..Finished::default() };
        let _span = tracing::info_span!("file", detail = %finished.name).entered();
        let result = tool::read_file(&self.input).and_then(|bytes| {
            let format = self.format.unwrap_or(Format::of_bytes(&bytes));
            let output = guarded(|| optimize(&bytes, format, arguments, pipeline, &mut finished))
                .unwrap_or_else(|crash| Err(finished.progress.explain(&crash, &bytes).in_file(&finished.name)))
                .map_err(|error| match error.kind {
                    ErrorKind::Internal => failure::with_replay(error, &bytes, pipeline, format),
                    _ => error,
                })?;
            output.map_or(Ok(()), |output| tool::write_file(&self.output, &output))
        });
        Finished { error: result.err(), ..finished }
    }
}

/// Gives the bytes to write, if any are wanted.
fn optimize(
    bytes: &[u8],
    format: Format,
    arguments: &Arguments,
    pipeline: &Pipeline,
    finished: &mut Finished,
) -> Result<Option<Vec<u8>>, Error> {
    let Finished { name, log, warnings, remarks_json, statistics, recording, progress, .. } = finished;
    let name = name.as_str();
    let warn = |message: &str| warnings.borrow_mut().push(format!("{name}: {message}"));
    if bytes.is_empty() {
        warn("the file is empty");
    }
    // Far above what any table of a sound module needs.
    let largest_block = (64 << 20) + 256 * bytes.len();
    let read = || read_module_with(bytes, name, &ReadOptions::for_optimizing(&warn));
    let mut module = genx_alloc::with_request_limit(largest_block, read)?;
    pipeline.prepare(&module);

    let mut printer = Printer::new(arguments, log);
    printer.missing_functions(&module).for_each(|warning| warn(&warning));
    let mut bisection = Bisection::new(arguments.opt_bisect_limit, log);
    let mut remarks = Remarks { arguments, file: name, log, json: remarks_json };
    let mut check = arguments.check.then(|| Check::new(bytes)).transpose().map_err(|error| error.in_file(name))?;
    let mut manager = genx_opt::manager(pipeline, format);
    manager.skip_verify = arguments.disable_verify;
    manager.verify_each = arguments.verify_each;
    manager.observers = vec![progress, &mut bisection, &mut remarks, &mut printer];
    manager.observers.extend(arguments.stats.then_some(statistics as &mut dyn Observer));
    manager.observers.extend(arguments.report.is_some().then_some(recording as &mut dyn Observer));
    manager.observers.extend(check.as_mut().map(|check| check as &mut dyn Observer));
    manager.run(&pipeline.steps, &mut module).map_err(|error| Error::from(error).in_file(name))?;

    let output = (!arguments.disable_output).then(|| format.write(&module, &warn));
    let output = output.transpose().map_err(|error| error.in_file(name))?;
    if let Some(check) = check {
        check.finish(&module, output.as_deref(), &warn).map_err(|error| error.in_file(name))?;
    }
    if arguments.inputs.len() <= 1 {
        // The process is about to end, which frees it much faster.
        std::mem::forget(module);
    }
    Ok(output)
}
