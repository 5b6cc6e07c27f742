//! Compiles SPIR-V with Intel's driver, and simulates one thread of the machine code.
//!
//! The driver miscompiles some valid IR, which no run of the IR can show. This is a model of the part of the instruction
//! set that arithmetic kernels use on Gen9 to Xe-HPG. It works on the text that `ocloc disasm` prints, and stops at
//! anything that it does not know.
#![forbid(unsafe_code)]

mod arithmetic;
mod messages;
mod number;
mod ocloc;
mod payload;
mod registers;
mod syntax;
mod thread;

pub use ocloc::{CompileError, MachineCode};

/// Why a thread did not reach its end.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Stop {
    #[error("the simulator has no model of {0}")]
    Unmodelled(String),
    /// The code did something that no right code does.
    #[error("{0}")]
    Fault(String),
}

fn unmodelled<T>(what: impl std::fmt::Display) -> Result<T, Stop> {
    Err(Stop::Unmodelled(what.to_string()))
}

/// The buffers that a kernel reaches by 64-bit addresses.
pub trait Memory {
    /// The bytes that an access touches, or what is wrong with it.
    fn access(&mut self, address: u64, length: usize, alignment: u64, writes: bool) -> Result<&mut [u8], String>;
}
