//! `genx-prove`: tests every recipe, and sends it to z3.

use anstream::println;
use clap::Parser;
use genx_prove::{Claim, Verdict, catalogue, lemmas, prove, test};
use rayon::prelude::*;
use std::time::{Duration, Instant};
use std::{io, process::ExitCode};

/// Tests and proves the 64-bit recipes. Exits with 1 if one is wrong.
#[derive(Parser)]
struct Options {
    /// Only what has all of these in its name, such as `divide` or `XeHPG`
    words: Vec<String>,
    /// Only the recipes as written, and not as compiled for each target
    #[arg(long)]
    written: bool,
    /// Seconds that z3 may spend on each claim; 0 only tests
    #[arg(long, default_value_t = 20)]
    timeout: u16,
    /// Operands to test each claim on
    #[arg(long, default_value_t = 10_000)]
    samples: usize,
}

impl Options {
    fn selects(&self, name: &str) -> bool {
        self.words.iter().all(|word| name.contains(word))
    }

    fn judge(&self, claim: &Claim, may_prove: bool) -> io::Result<Verdict> {
        report(&claim.name, || match test(claim, self.samples) {
            Err(counterexample) => Ok(Verdict::Refuted(counterexample.to_string())),
            Ok(()) if may_prove && self.timeout > 0 => prove(claim, Duration::from_secs(self.timeout.into())),
            Ok(()) => Ok(Verdict::Undecided),
        })
    }
}

fn report(name: &str, judge: impl FnOnce() -> io::Result<Verdict>) -> io::Result<Verdict> {
    let started = Instant::now();
    let verdict = judge()?;
    let seconds = started.elapsed().as_secs_f32();
    match &verdict {
        Verdict::Proved => println!("proved    {seconds:5.1} s  {name}"),
        Verdict::Undecided => println!("undecided {seconds:5.1} s  {name}"),
        Verdict::Refuted(values) => println!("REFUTED   {seconds:5.1} s  {name}: {values}"),
    }
    Ok(verdict)
}

fn each<T: Sync>(goals: &[T], judge: impl Fn(&T) -> io::Result<Verdict> + Sync + Send) -> io::Result<Vec<Verdict>> {
    goals.par_iter().with_max_len(1).map(judge).collect()
}

fn run(options: &Options) -> io::Result<[(&'static str, Vec<Verdict>); 3]> {
    let (mut lemmas, mut written) = (lemmas(), catalogue::written());
    let mut compiled = if options.written { Vec::new() } else { catalogue::compiled() };
    lemmas.retain(|lemma| options.timeout > 0 && options.selects(&lemma.name));
    written.retain(|claim| options.selects(&claim.name));
    compiled.retain(|claim| options.selects(&claim.name));

    let on_lemmas =
        each(&lemmas, |lemma| report(&lemma.name, || lemma.prove(Duration::from_secs(options.timeout.into()))))?;
    let on_written = each(&written, |claim| options.judge(claim, true))?;
    // What is beyond the solver as written is no easier in machine forms.
    let is_hopeless = |claim: &Claim| {
        let mut verdicts = written.iter().zip(&on_written);
        verdicts.any(|(source, verdict)| *verdict == Verdict::Undecided && claim.name.starts_with(&source.name))
    };
    let on_compiled = each(&compiled, |claim| options.judge(claim, !is_hopeless(claim)))?;
    Ok([("lemmas", on_lemmas), ("as written", on_written), ("as compiled", on_compiled)])
}

fn main() -> ExitCode {
    let options = Options::parse();
    let problem = match run(&options) {
        Ok(groups) if groups.iter().any(|(_, verdicts)| !verdicts.is_empty()) => return summarize(&groups),
        Ok(_) => format!("nothing has '{}' in its name; try 'divide' or 'basic::shift'", options.words.join("' and '")),
        Err(error) => format!("cannot use z3: {error}"),
    };
    eprintln!("genx-prove: error: {problem}");
    ExitCode::from(2)
}

fn summarize(groups: &[(&str, Vec<Verdict>)]) -> ExitCode {
    println!("\n{:12} proved  refuted  undecided", "");
    let mut code = ExitCode::SUCCESS;
    for (group, verdicts) in groups {
        let count = |wanted| verdicts.iter().filter(|&verdict| *verdict == wanted).count();
        let (proved, undecided) = (count(Verdict::Proved), count(Verdict::Undecided));
        let refuted = verdicts.len() - proved - undecided;
        println!("{group:12} {proved:6} {refuted:8} {undecided:10}");
        if refuted > 0 {
            code = ExitCode::FAILURE;
        }
    }
    code
}
