//! `genx-fuzz`: runs pipelines on random kernels and saves a small file for each that goes wrong.
#![forbid(unsafe_code)]

use clap::Parser;
use genx::llvm::Pointers;
use genx_fuzz::{BATCH, Failure, Variant, check, generate};
use genx_pipeline::preset;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fs, num::NonZeroUsize, process::ExitCode};

/// Runs pipelines on random kernels, compares the results on the CPU, and shrinks what differs.
#[derive(Parser)]
#[command(name = "genx-fuzz", version)]
struct Options {
    /// How many kernels to try
    #[arg(long, default_value_t = 100_000)]
    count: u64,
    /// The number of the first kernel. A number always gives the same kernel
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Try this pipeline only [default: -O2 for five targets, and the reference style for two]
    #[arg(long)]
    passes: Option<String>,
    /// The target for --passes
    #[arg(long, default_value = "XeLP", requires = "passes")]
    mcpu: String,
    /// Its features to turn on or off
    #[arg(long, default_value = "", requires = "passes", allow_hyphen_values = true, hide_default_value = true)]
    mattr: String,
    /// Compile for these devices of ocloc, such as tgllp,dg2, and simulate the machine code
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with_all = ["mcpu", "mattr"])]
    device: Vec<String>,
    /// Give each kernel one pipeline and target, in turn, and not all of them
    #[arg(long)]
    rotate: bool,
    /// Where to save failures, in a folder for each pass
    #[arg(long, value_name = "FOLDER", default_value = "target/fuzz")]
    out_dir: PathBuf,
    /// Stop after this many failures
    #[arg(long, value_name = "COUNT", default_value = "10")]
    max_failures: NonZeroUsize,
    /// Print the kernels and run nothing
    #[arg(long)]
    print: bool,
}

#[derive(Default)]
struct Progress {
    kernels: u64,
    same: u64,
    unjudged: u64,
    failures: usize,
    reported: Duration,
}

impl Progress {
    fn report(&mut self, elapsed: Duration) {
        let (Self { kernels, same, unjudged, failures, .. }, seconds) = (&*self, elapsed.as_secs_f64());
        let rate = *kernels as f64 / seconds;
        println!(
            "{kernels} kernels in {seconds:.0} s ({rate:.0}/s): {same} runs the same, {unjudged} not judged, {failures} failed"
        );
        self.reported = elapsed;
    }
}

fn main() -> ExitCode {
    run(&Options::parse()).unwrap_or_else(|message| {
        eprintln!("genx-fuzz: error: {message}");
        ExitCode::from(2)
    })
}

fn run(options: &Options) -> Result<ExitCode, String> {
    const REPORT_EVERY: Duration = Duration::from_secs(30);
    let numbers = options.seed..options.seed.saturating_add(options.count);
    if options.print {
        print!("{}", generate::module(numbers, Pointers::Typed));
        return Ok(ExitCode::SUCCESS);
    }
    let variants = match &options.passes {
        passes if !options.device.is_empty() => {
            let for_device =
                |device: &String| Variant::through_driver(passes.as_deref().unwrap_or(preset::NAME), device);
            options.device.iter().map(for_device).collect::<Result<_, _>>()?
        }
        Some(passes) => vec![Variant::new(passes, &options.mcpu, &options.mattr)?],
        None => Variant::usual(),
    };
    // A pass's panic is a finding, and shrinking repeats it many times.
    std::panic::set_hook(Box::new(|panic| {
        if panic
            .location()
            .is_some_and(|place| ["crates/fuzz", "crates/exec"].iter().any(|ours| place.file().contains(ours)))
        {
            eprintln!("{panic}");
        }
    }));

    let (started, progress) = (Instant::now(), Mutex::new(Progress::default()));
    let progress = || progress.lock().expect("reporting does not panic");
    let has_enough = || progress().failures >= options.max_failures.get();
    let batches = numbers.clone().step_by(BATCH as usize).enumerate().take_while(|_| !has_enough());
    batches.par_bridge().try_for_each(|(index, first)| {
        let batch = first..numbers.end.min(first.saturating_add(BATCH));
        let chosen = variants.iter().enumerate().filter(|(turn, _)| !options.rotate || index % variants.len() == *turn);
        let mut tally = check(batch.clone(), &chosen.map(|(_, variant)| variant).collect::<Vec<_>>());
        tally.failures.sort_by_key(|failure| failure.number);
        tally.failures.dedup_by_key(|failure| (failure.number, failure.culprit()));
        for failure in tally.failures.into_iter().take_while(|_| !has_enough()) {
            save(&failure.shrunk(), &options.out_dir)?;
            progress().failures += 1;
        }
        let mut progress = progress();
        progress.kernels += batch.end - batch.start;
        progress.same += tally.same;
        progress.unjudged += tally.unjudged;
        if started.elapsed() > progress.reported + REPORT_EVERY {
            progress.report(started.elapsed());
        }
        Ok::<(), String>(())
    })?;
    progress().report(started.elapsed());
    Ok(ExitCode::from(u8::from(progress().failures > 0)))
}

fn save(failure: &Failure, out_dir: &Path) -> Result<(), String> {
    let (folder, name) = (out_dir.join(failure.culprit()), format!("{}.ll", generate::kernel_name(failure.number)));
    let (path, report) = (folder.join(&name), failure.report(&name));
    let saved = fs::create_dir_all(folder).and_then(|()| fs::write(&path, &report));
    saved.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    println!("{}: {}", path.display(), report.lines().next().unwrap_or_default().trim_start_matches("; "));
    Ok(())
}
