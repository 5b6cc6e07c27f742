//! `genx-prove`: tests every recipe, and sends it to z3.

use clap::Parser;
use genx_prove::{Claim, Lemma, Verdict, catalogue, lemmas, prove, test};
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
    #[arg(long, default_value_t = 10)]
    timeout: u16,
    /// Operands to test each claim on
    #[arg(long, default_value_t = 10_000)]
    samples: usize,
}

enum Goal {
    Claim(Claim),
    Lemma(Lemma),
}

impl Goal {
    fn name(&self) -> &str {
        match self {
            Self::Claim(claim) => &claim.name,
            Self::Lemma(lemma) => &lemma.name,
        }
    }

    fn judge(&self, options: &Options) -> io::Result<Verdict> {
        if let Self::Claim(claim) = self
            && let Err(counterexample) = test(claim, options.samples)
        {
            return Ok(Verdict::Refuted(counterexample.to_string()));
        }
        let timeout = Duration::from_secs(options.timeout.into());
        match self {
            _ if timeout.is_zero() => Ok(Verdict::Undecided),
            Self::Claim(claim) => prove(claim, timeout),
            Self::Lemma(lemma) => lemma.prove(timeout),
        }
    }

    fn report(&self, options: &Options) -> io::Result<Verdict> {
        let started = Instant::now();
        let verdict = self.judge(options)?;
        let (seconds, name) = (started.elapsed().as_secs_f32(), self.name());
        match &verdict {
            Verdict::Proved => println!("proved    {seconds:5.1} s  {name}"),
            Verdict::Undecided => println!("undecided {seconds:5.1} s  {name}"),
            Verdict::Refuted(values) => println!("REFUTED   {seconds:5.1} s  {name}: {values}"),
        }
        Ok(verdict)
    }
}

fn main() -> ExitCode {
    let options = Options::parse();
    let compiled = if options.written { Vec::new() } else { catalogue::compiled() };
    let claims = catalogue::written().into_iter().chain(compiled).map(Goal::Claim);
    let mut goals: Vec<_> = lemmas().into_iter().map(Goal::Lemma).chain(claims).collect();
    goals.retain(|goal| options.words.iter().all(|word| goal.name().contains(word)));
    if goals.is_empty() {
        eprintln!(
            "genx-prove: nothing has '{}' in its name; try 'divide' or 'basic::shift'",
            options.words.join("' and '")
        );
        return ExitCode::from(2);
    }
    let verdicts: Vec<_> = match goals.iter().par_bridge().map(|goal| goal.report(&options)).collect() {
        Ok(verdicts) => verdicts,
        Err(error) => {
            eprintln!("genx-prove: cannot use z3: {error}");
            return ExitCode::from(2);
        }
    };
    let count = |wanted| verdicts.iter().filter(|&verdict| *verdict == wanted).count();
    let (proved, undecided) = (count(Verdict::Proved), count(Verdict::Undecided));
    let refuted = verdicts.len() - proved - undecided;
    println!("\n{proved} proved, {refuted} refuted, {undecided} undecided");
    ExitCode::from(u8::from(refuted > 0))
}
