//! `genx-opt`: runs a pipeline over modules, with `opt`'s habits.
#![forbid(unsafe_code)]

mod arguments;
mod batch;
mod census;
mod check;
mod failure;
mod job;
mod listing;
mod plan;
mod printing;
mod remarks;
mod report;
mod statistics;
mod timing;

use arguments::{Arguments, DiffStyle};
use genx_opt::{Error, Registry, tool};
use genx_pass::Step;
use job::Finished;
use std::{path::Path, process::ExitCode};
use timing::Timeline;

const TOOL: &str = "genx-opt";

fn main() -> ExitCode {
    tool::main(TOOL, run)
}

fn run() -> Result<ExitCode, Error> {
    let registry = Registry::default();
    let mut arguments = Arguments::from_command_line(&registry);
    arguments.resolve_pass_names(&registry)?;
    let pipeline = arguments.pipeline(&registry)?;

    let answer = match arguments {
        Arguments { print_passes: true, .. } => Some(listing::passes_and_targets(&registry)),
        Arguments { print_config: true, .. } => Some(pipeline.to_config()),
        Arguments { print_pipeline_passes: true, .. } => Some(Step::list(&pipeline.steps) + "\n"),
        _ => None,
    };
    if let Some(answer) = answer {
        return tool::write_file(Path::new("-"), answer.as_bytes()).map(|()| ExitCode::SUCCESS);
    }
    if matches!(arguments.print_changed, Some(DiffStyle::Cdiff | DiffStyle::CdiffQuiet)) {
        anstream::ColorChoice::Always.write_global();
    }

    let jobs = plan::jobs(&arguments)?;
    plan::check_side_files(&arguments, &jobs)?;
    let trace_path = plan::trace_path(&arguments);
    let timeline = (arguments.time_passes || trace_path.is_some()).then(Timeline::record);
    let finished = batch::run(&jobs, &arguments, &pipeline)?;

    let status = print_results(&finished);
    if arguments.stats {
        tool::to_stderr(&statistics::table(finished.iter().map(|job| &job.statistics)));
    }
    if let Some(path) = &arguments.pass_remarks_output {
        tool::write_file(path, finished.iter().map(|job| job.remarks_json.as_str()).collect::<String>().as_bytes())?;
    }
    if let Some(path) = &arguments.report {
        tool::write_file(path, report::page(&finished, &pipeline).as_bytes())?;
    }
    if let Some(timeline) = timeline {
        if arguments.time_passes {
            tool::to_stderr(&timeline.table());
        }
        if let Some(path) = trace_path {
            tool::write_file(&path, timeline.chrome_trace().as_bytes())?;
        }
    }
    Ok(status)
}

/// In the order of the inputs, whichever finished first.
fn print_results(finished: &[Finished]) -> ExitCode {
    for job in finished {
        tool::to_stderr(&job.log.borrow());
        job.warnings.borrow().iter().for_each(|warning| tool::warn(TOOL, warning));
        job.error.iter().for_each(|error| tool::report(TOOL, error));
    }
    let failures: Vec<_> = finished.iter().filter_map(|job| Some(job.error.as_ref()?.kind)).collect();
    if finished.len() > 1 && !failures.is_empty() {
        tool::to_stderr(&format!("{TOOL}: {} of {} files failed\n", failures.len(), finished.len()));
    }
    failures.into_iter().max().map_or(ExitCode::SUCCESS, |kind| ExitCode::from(kind as u8))
}
