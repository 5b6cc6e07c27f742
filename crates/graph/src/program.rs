//! Selected instructions. Each is one GenX instruction, and its operands are what the hardware reads for free.

use crate::sweep::Sweep;
use genx_recipes::{Compare, Logic, Op};
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Const(u32),
    /// An index into [`Program::instructions`].
    Result(u32),
}

/// The `index`th run of `bits` bits in each lane, extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub bits: u8,
    pub index: u8,
    pub signed: bool,
}

impl Piece {
    pub const WHOLE: Self = Self { bits: 32, index: 0, signed: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub source: Source,
    pub piece: Piece,
    /// Only copies, selects, `mad` and `add3` read a negated operand.
    pub negated: bool,
}

impl Operand {
    pub(crate) const ZERO: Self = Self::constant(0);

    pub(crate) const fn constant(bits: u32) -> Self {
        Self { source: Source::Const(bits), piece: Piece::WHOLE, negated: false }
    }

    pub fn as_const(self) -> Option<u32> {
        match self.source {
            Source::Const(bits) => Some(bits),
            Source::Result(_) => None,
        }
    }

    pub(crate) fn negate(self) -> Self {
        self.as_const().map_or(Self { negated: !self.negated, ..self }, |bits| Self::constant(bits.wrapping_neg()))
    }

    /// Whether it is a 16-bit number of this signedness.
    pub fn fits_half(self, signed: bool) -> bool {
        match self.as_const() {
            Some(bits) if signed => i16::try_from(bits as i32).is_ok(),
            Some(bits) => bits <= 0xffff,
            None => {
                !self.negated
                    && self.piece.bits <= 16
                    && (self.piece.signed == signed || signed && self.piece.bits == 8)
            }
        }
    }

    /// Whether it reads part of a word, or a narrow value.
    pub(crate) fn is_piece(self) -> bool {
        self.piece.bits < 32
    }

    pub(crate) fn is_narrow(self) -> bool {
        self.fits_half(false) || self.fits_half(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The input of this number. A linked input has its sources as operands.
    Input(u32),
    /// A funnel here is a rotation to the left.
    Op(Op),
    RotateRight,
    /// Puts an operand in a register of its own, in a way that the driver does not fold into a reader.
    Copy,
    /// `x * y + z`.
    MulAdd,
    Add3,
    /// The low word of a product whose high word `HighWord` can read.
    WideMul {
        signed: bool,
    },
    HighWord,
    /// A constant in every lane of a register, where the driver would keep one scalar.
    Broadcast,
    /// Bit `x + 2y + 4z` of the table, for each bit.
    BitFunction(u8),
    /// Gives a flag.
    Compare(Compare),
    /// Gives all ones or zero.
    Mask(Compare),
    Logic(Logic),
    Invert,
    Select,
    /// `x` with `y` in place of its 16-bit half of this index.
    Insert(u8),
    /// A word of two 16-bit halves, low first.
    Pack,
}

/// Works on its extended operands, and keeps `bits` bits of the result.
#[derive(Clone, Debug)]
pub struct Instruction {
    pub action: Action,
    pub operands: SmallVec<Operand, 3>,
    /// 32 or 16; 1 for logic on flags. For a comparison, the width that its operands fit.
    pub bits: u8,
    pub lanes: u32,
    /// The step of the [`Place`](crate::Place) that it belongs at.
    pub step: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub instructions: Vec<Instruction>,
    /// The instructions that are needed, by step, each after its operands. Only a phi reads a later one.
    pub order: Vec<u32>,
    pub outputs: Vec<Operand>,
}

impl Program {
    pub(crate) fn new(instructions: Vec<Instruction>, outputs: Vec<Operand>) -> Self {
        let (mut is_needed, mut sweep) = (vec![false; instructions.len()], Sweep::new(instructions.len()));
        let need = |operands: &[Operand], is_needed: &mut [bool], sweep: &mut Sweep| {
            for operand in operands {
                if let Source::Result(index) = operand.source
                    && !std::mem::replace(&mut is_needed[index as usize], true)
                {
                    sweep.wake(index as usize);
                }
            }
        };
        need(&outputs, &mut is_needed, &mut sweep);
        let mut places = Vec::with_capacity(instructions.len());
        while let Some(index) = sweep.next() {
            if is_needed[index] {
                need(&instructions[index].operands, &mut is_needed, &mut sweep);
                places.push((instructions[index].step, index as u32));
            }
        }
        places.sort_unstable();
        let order = places.into_iter().map(|(_, index)| index).collect();
        Self { instructions, order, outputs }
    }

    /// How many of the needed instructions compute something.
    pub fn operation_count(&self) -> usize {
        let computes = |&&index: &&u32| !matches!(self.instructions[index as usize].action, Action::Input(_));
        self.order.iter().filter(computes).count()
    }
}
