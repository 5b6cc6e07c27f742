//! One module, from its file to its output.

use crate::arguments::Arguments;
use crate::printing::{Bisection, Printer};
use crate::remarks::Remarks;
use crate::statistics::Statistics;
use genx_opt::{Error, Format, Pipeline, read_module, tool};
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
    pub log: String,
    pub warnings: Vec<String>,
    pub remarks_json: String,
    pub statistics: Statistics,
    pub error: Option<Error>,
}

impl Job {
    pub fn run(&self, arguments: &Arguments, pipeline: &Pipeline) -> Finished {
        let name = tool::input_name(&self.input);
        let _span = tracing::info_span!("file", detail = %name).entered();
        let (mut finished, log) = (Finished::default(), RefCell::default());
        finished.error = self.optimize(&name, arguments, pipeline, &log, &mut finished).err();
        Finished { log: log.into_inner(), ..finished }
    }

    fn optimize(
        &self,
        name: &str,
        arguments: &Arguments,
        pipeline: &Pipeline,
        log: &RefCell<String>,
        finished: &mut Finished,
    ) -> Result<(), Error> {
        let bytes = tool::read_file(&self.input)?;
        let format = self.format.unwrap_or(Format::of_bytes(&bytes));
        let mut module = read_module(&bytes, name)?;
        pipeline.prepare(&module);

        let mut printer = Printer::new(arguments, log);
        finished.warnings.extend(printer.missing_functions(&module).map(|warning| format!("{name}: {warning}")));
        let mut bisection = Bisection::new(arguments.opt_bisect_limit, log);
        let mut remarks = Remarks { arguments, file: name, log, json: &mut finished.remarks_json };
        let mut manager = genx_opt::manager(pipeline, format);
        manager.skip_verify = arguments.disable_verify;
        manager.verify_each = arguments.verify_each;
        manager.observers = vec![&mut bisection, &mut remarks, &mut printer];
        if arguments.stats {
            manager.observers.push(&mut finished.statistics);
        }
        manager.run(&pipeline.steps, &mut module).map_err(|error| Error::from(error).in_file(name))?;

        if !arguments.disable_output {
            tool::write_file(&self.output, &format.write(&module).map_err(|error| error.in_file(name))?)?;
        }
        if arguments.inputs.len() <= 1 {
            // The process is about to end, which frees it much faster.
            std::mem::forget(module);
        }
        Ok(())
    }
}
