//! The ways that a kernel can go wrong.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FaultKind {
    #[error("{verb} {bytes} bytes out of bounds, at {place}")]
    OutOfBounds { verb: &'static str, bytes: usize, place: String },
    #[error("{verb} at {place}, which is not the multiple of {alignment} that it must be")]
    Misaligned { verb: &'static str, alignment: u64, place: String },
    #[error("divides by zero in lane {0}")]
    DivisionByZero(usize),
    #[error("divides the most negative number by -1 in lane {0}")]
    DivisionOverflow(usize),
    #[error("uses poison as {0}")]
    Poison(&'static str),
    #[error("uses surface {0}, which was not given")]
    NoSurface(u64),
    #[error("reaches a point that it says is unreachable")]
    Unreachable,
    #[error("breaks an assumption, or writes a region outside its vector")]
    FalseAssumption,
    #[error("has not ended after {0} instructions")]
    Endless(u64),
}

/// An instruction, by the places of its function in the module and of itself in the function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Site(pub u64);

impl Site {
    pub fn new(function: usize, instruction: usize) -> Self {
        Self((function as u64) << 32 | instruction as u64)
    }

    pub fn places(self) -> (usize, usize) {
        ((self.0 >> 32) as usize, self.0 as u32 as usize)
    }
}

/// What stopped a kernel, and where.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// The instruction, and the thread if there are several.
    pub place: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  {}", self.kind, self.place)
    }
}
