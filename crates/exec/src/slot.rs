//! Where values live while a kernel runs.

use std::{fmt, ops::Range};

/// The marks of a lane. An undefined lane holds arbitrary bits, and so does whatever is computed from it.
pub const POISON: u8 = 1;
pub const UNDEFINED: u8 = 2;

/// Whether no lane has a mark. It has no early exit, so that it compiles to vector code.
pub fn is_clear(marks: &[u8]) -> bool {
    marks.iter().fold(0, |all, marks| all | marks) == 0
}

/// The type of a lane. A pointer is an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scalar {
    pub bits: u32,
    pub is_float: bool,
}

impl Scalar {
    pub const BYTE: Self = Self::int(8);
    pub(crate) const MAX_BITS: u32 = 256;

    pub const fn int(bits: u32) -> Self {
        Self { bits, is_float: false }
    }

    pub const fn float(bits: u32) -> Self {
        Self { bits, is_float: true }
    }

    pub fn bytes(self) -> usize {
        self.bits.div_ceil(8) as usize
    }

    pub(crate) fn is_nan(self, bytes: &[u8]) -> bool {
        let fraction_bits = match self.bits {
            16 => 10,
            32 => 23,
            _ => 52,
        };
        self.is_float && {
            let magnitude = (1 << (self.bits - 1)) - 1;
            number(bytes) & magnitude > magnitude >> fraction_bits << fraction_bits
        }
    }
}

/// As LLVM spells it.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.is_float, self.bits) {
            (false, bits) => write!(f, "i{bits}"),
            (true, 16) => f.write_str("half"),
            (true, 32) => f.write_str("float"),
            (true, _) => f.write_str("double"),
        }
    }
}

/// The first 16 bytes as a little-endian number.
pub fn number(bytes: &[u8]) -> u128 {
    bytes.iter().take(16).rev().fold(0, |number, &byte| number << 8 | u128::from(byte))
}

/// A run of lanes in the register file, packed to pass in one CPU register: from the low end, a 32-bit offset, a 22-bit
/// lane count, the width and whether it is a float. Each lane takes whole bytes, and has its marks at its first one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Slot(pub u64);

impl Slot {
    pub const MAX_LANES: usize = (1 << 22) - 1;

    pub fn new(at: usize, scalar: Scalar, lanes: usize) -> Self {
        debug_assert!(at <= u32::MAX as usize && lanes <= Self::MAX_LANES && scalar.bits <= Scalar::MAX_BITS);
        Self(at as u64 | (lanes as u64) << 32 | u64::from(scalar.bits) << 54 | u64::from(scalar.is_float) << 63)
    }

    pub fn at(self) -> usize {
        self.0 as u32 as usize
    }

    pub fn lanes(self) -> usize {
        (self.0 >> 32) as usize & Self::MAX_LANES
    }

    pub fn scalar(self) -> Scalar {
        Scalar { bits: (self.0 >> 54) as u32 & 511, is_float: self.0 >> 63 != 0 }
    }

    pub fn range(self) -> Range<usize> {
        self.at()..self.at() + self.lanes() * self.scalar().bytes()
    }

    /// One lane. A scalar stands for every lane.
    pub fn lane(self, lane: usize) -> Self {
        let lane = if self.lanes() == 1 { 0 } else { lane };
        Self::new(self.at() + lane * self.scalar().bytes(), self.scalar(), 1)
    }

    pub fn each_lane(self) -> impl Iterator<Item = Self> {
        (0..self.lanes()).map(move |lane| self.lane(lane))
    }
}
