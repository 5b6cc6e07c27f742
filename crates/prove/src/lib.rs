//! Evidence that the recipes are right.
//!
//! The [`catalogue`] records each shipped recipe as a [`Program`], and pairs it with the [`Spec`] that it must meet.
//! [`test`] replays the program on numbers, and [`prove`] replays it as SMT terms for z3.
#![forbid(unsafe_code)]

pub mod catalogue;
mod numbers;
mod program;
mod sample;
mod shape;
mod smt;
mod spec;

pub use numbers::{Numbers, Rounding};
pub use program::{Program, Recorder};
pub use sample::test;
pub use shape::Shape;
pub use smt::{Lemma, Verdict, lemmas, prove};
pub use spec::{Arithmetic, Spec};

use genx_recipes::Halves;
use std::fmt;

/// That `program` meets `spec`, with no poison, for all operands of the given shapes.
#[derive(Clone, Debug)]
pub struct Claim {
    pub name: String,
    pub spec: Spec,
    pub shapes: [Shape; 3],
    pub program: Program,
}

impl Claim {
    /// Runs the program once.
    pub fn check(&self, operands: [u64; 3], numbers: Numbers) -> Result<(), Counterexample> {
        let results = self.program.replay(&numbers, operands.map(|operand| Halves::from(operand).map(Some)));
        let results = results.map(|result| Some(u64::from(Halves { lo: result.lo?, hi: result.hi? })));
        match results {
            [Some(first), Some(second)] if self.spec.holds(operands, [first, second], numbers.rounding) => Ok(()),
            _ => Err(Counterexample { operands, results, numbers }),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub operands: [u64; 3],
    /// `None` is poison.
    pub results: [Option<u64>; 2],
    pub numbers: Numbers,
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.operands;
        let [first, second] = self.results.map(|result| result.map_or("poison".into(), |bits| format!("{bits:#x}")));
        write!(f, "operands {x:#x}, {y:#x}, {z:#x} give {first}, {second} with {:?}", self.numbers)
    }
}
