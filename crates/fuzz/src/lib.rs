//! Runs pipelines on random kernels, compares the results on the CPU, and shrinks what differs.
#![forbid(unsafe_code)]

mod failure;
pub mod generate;
mod shrink;
mod variant;

pub use failure::{Failure, Symptom};
pub use variant::Variant;

use genx::llvm::Pointers;
use genx_exec::{Argument, Buffer, Finding, Program, Settings, Verdict};
use genx_llvm_link as _;
use std::ops::Range;

/// Kernels that share a module, and so the cost of starting the JIT.
pub const BATCH: u64 = 16;

const TRIALS: u32 = 8;
const MAX_STEPS: u64 = 20_000;

/// What came of some kernels.
#[derive(Default)]
pub struct Tally {
    /// Pairs of a kernel and a variant.
    pub same: u64,
    pub unjudged: u64,
    pub failures: Vec<Failure>,
}

/// Puts the kernels with these numbers through each of `variants`.
pub fn check(numbers: Range<u64>, variants: &[&Variant]) -> Tally {
    let pointers = if (numbers.start / BATCH).is_multiple_of(2) { Pointers::Typed } else { Pointers::Opaque };
    let text = generate::module(numbers.clone(), pointers);
    let before = Program::from_owned(variant::parse(&text));
    let mut tally = Tally::default();
    for &variant in variants {
        let after = variant.apply(&text).map(Program::from_owned);
        let mut suspects = Vec::new();
        for number in numbers.clone() {
            match after.as_ref().ok().and_then(|after| judge([&before, after], number).ok()) {
                Some(Verdict::Same) => tally.same += 1,
                Some(_) => tally.unjudged += 1,
                None => suspects.push(number),
            }
        }
        // Any kernel of the module may be the one that broke a pass, or it may take several.
        let alone = |&number: &u64| Failure::find(generate::module([number], pointers), number, variant);
        let mut failures: Vec<_> = suspects.iter().filter_map(alone).collect();
        if let (&[number, ..], []) = (&suspects[..], &failures[..]) {
            let unsteady = || Failure {
                number,
                text: text.clone(),
                variant: variant.clone(),
                symptom: Symptom::Broken("it went wrong once, and not when it was tried again".into()),
            };
            failures.push(Failure::find(text.clone(), number, variant).unwrap_or_else(unsteady));
        }
        tally.unjudged += suspects.len().saturating_sub(failures.len()) as u64;
        tally.failures.extend(failures);
    }
    tally
}

/// The verdict on a kernel that did not go wrong.
fn judge(programs: [&Program; 2], number: u64) -> Result<Verdict, Symptom> {
    let name = generate::kernel_name(number);
    // A malformed call of an intrinsic gets past the verifier, and shows here.
    if let [Some(Ok(_)), Some(Err(reason))] = programs.map(|program| program.kernel(&name)) {
        return Err(Symptom::Broken(format!("the output cannot be run: {reason}")));
    }
    let out = Argument::Buffer(Buffer { bytes: vec![0; generate::OUT_BYTES], image: None });
    let (seed, buffer_bytes) = (number, generate::IN_BYTES);
    let settings = Settings { seed, trials: TRIALS, buffer_bytes, max_steps: MAX_STEPS, ..Settings::default() };
    let Finding { verdict, detail, .. } = Finding::new(programs, &name, &[Some(out)], &settings);
    if verdict == Verdict::Different { Err(Symptom::Wrong(detail)) } else { Ok(verdict) }
}

/// The flags with which `genx-run` tries the inputs that [`judge`] does.
fn run_flags(number: u64) -> String {
    let (out, rest) = (generate::OUT_BYTES, generate::IN_BYTES);
    format!("--arg out=zeros:{out} --buffer-size {rest} --seed {number} --trials {TRIALS} --max-steps {MAX_STEPS}")
}
