//! 64-bit operations as pure functions of 32-bit words.
//!
//! A recipe is written once against [`Words`]. The passes run it to emit IR, the tests run it on numbers, and the
//! prover runs it to make SMT terms, so the code that is proved is the code that ships.
#![forbid(unsafe_code)]

mod known;
mod op;
mod words;

pub mod basic;
pub mod extended;
pub mod reference;

pub use known::Known;
pub use op::{Compare, Logic, Op};
pub use words::{Halves, Words};
