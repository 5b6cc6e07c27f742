//! Runs pipelines on random kernels, compares the results on the CPU, and shrinks what differs.
#![forbid(unsafe_code)]

mod failure;
pub mod generate;
mod judge;
mod shrink;
mod variant;

pub use failure::{Failure, Symptom};
pub use variant::Variant;

use genx::llvm::Pointers;
use genx_exec::{Program, Verdict};
use genx_llvm_link as _;
use std::ops::Range;

/// Kernels that share a module, and so the cost of starting the JIT.
pub const BATCH: u64 = 16;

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
        // One kernel that the driver refuses would cost it the whole module.
        let together = variant.device.is_none().then(|| variant.apply(&text).map(Program::from_owned));
        let mut suspects = Vec::new();
        for number in numbers.clone() {
            let verdict = match &together {
                Some(after) => after.as_ref().ok().and_then(|after| judge::on_cpu([&before, after], number).ok()),
                None => judge::judge(&generate::module([number], pointers), number, variant).ok(),
            };
            match verdict {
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
