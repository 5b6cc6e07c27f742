//! Jobs side by side.

use crate::arguments::Arguments;
use crate::job::{Finished, Job};
use genx_opt::{Error, Pipeline};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

/// As much as the main thread has, so that a file fares the same in a batch as alone.
const STACK_BYTES: usize = 8 << 20;

pub fn run(jobs: &[Job], arguments: &Arguments, pipeline: &Pipeline) -> Result<Vec<Finished>, Error> {
    if let [job] = jobs {
        return Ok(vec![job.run(arguments, pipeline)]);
    }
    let pool = (rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES))
        .num_threads(arguments.jobs.map_or(0, |threads| threads.get().min(jobs.len())))
        .build()
        .map_err(|error| Error::input(format_args!("cannot start threads: {error}")))?;
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} files, {eta} left").expect("a valid template");
    let progress = ProgressBar::new(jobs.len() as u64).with_style(style);
    let each = jobs.par_iter().with_max_len(1).map(|job| job.run(arguments, pipeline));
    let finished = pool.install(|| each.inspect(|_| progress.inc(1)).collect());
    progress.finish_and_clear();
    Ok(finished)
}
