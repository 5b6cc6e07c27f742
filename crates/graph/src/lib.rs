//! The optimizer behind tuned emulation, free of LLVM.
//!
//! Recipes run on a [`Graph`], which folds constants, known bits and repeats as words are made. [`Graph::compile`]
//! then drops the bits that nobody reads and selects GenX instructions by the target's [`Costs`]. Only the
//! resulting [`Program`] becomes IR, so nothing dead is ever built.
#![forbid(unsafe_code)]

mod costs;
mod demand;
mod facts;
mod graph;
mod lower;
mod program;
mod repeats;
mod replay;
mod select;
mod simplify;
mod sweep;

pub use costs::Costs;
pub use graph::{Graph, Id, Output, Place, Storage};
pub use program::{Action, Instruction, Operand, Piece, Program, Source};
pub use replay::Replayed;
