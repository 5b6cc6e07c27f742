//! The operations on words, and what each gives.

/// A lane-wise operation from words to a word. A float is a word that holds its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Sub,
    /// The carry out of `x + y`, 0 or 1.
    Carry,
    /// The borrow out of `x - y`, 0 or 1.
    Borrow,
    Mul,
    MulHighUnsigned,
    MulHighSigned,
    And,
    Or,
    Xor,
    /// Like the other two shifts, poison for a count above 31.
    Shl,
    LShr,
    AShr,
    /// `(high, low, count)`: the upper word of `high:low << count % 32`.
    Funnel,
    UMin,
    UMax,
    SMin,
    SMax,
    /// The magnitude of a signed word, as an unsigned one.
    Abs,
    /// 32 for zero.
    LeadingZeros,
    /// The place of the lowest set bit; all ones for zero.
    LowestBit,
    CountOnes,
    ReverseBits,
    UnsignedToFloat,
    SignedToFloat,
    /// Rounds toward zero and saturates. NaN gives 0.
    FloatToUnsigned,
    FloatToSigned,
    FloatAdd,
    FloatMul,
    /// `x * y + z`, rounded once.
    FloatMulAdd,
    /// The hardware's `1 / x`, which may be off in its last bit.
    Reciprocal,
}

impl Op {
    pub fn operand_count(self) -> usize {
        use Op::*;
        match self {
            Abs | LeadingZeros | LowestBit | CountOnes | ReverseBits | Reciprocal => 1,
            UnsignedToFloat | SignedToFloat | FloatToUnsigned | FloatToSigned => 1,
            Funnel | FloatMulAdd => 3,
            _ => 2,
        }
    }

    /// The result, or `None` for poison. Floats round to nearest, and the reciprocal is the best one.
    pub fn evaluate(self, operands: &[u32]) -> Option<u32> {
        let [x, y, z] = std::array::from_fn(|index| operands.get(index).copied().unwrap_or(0));
        let [fx, fy, fz] = [x, y, z].map(f32::from_bits);
        Some(match self {
            Op::Add => x.wrapping_add(y),
            Op::Sub => x.wrapping_sub(y),
            Op::Carry => x.overflowing_add(y).1.into(),
            Op::Borrow => (x < y).into(),
            Op::Mul => x.wrapping_mul(y),
            Op::MulHighUnsigned => ((u64::from(x) * u64::from(y)) >> 32) as u32,
            Op::MulHighSigned => ((i64::from(x as i32) * i64::from(y as i32)) >> 32) as u32,
            Op::And => x & y,
            Op::Or => x | y,
            Op::Xor => x ^ y,
            Op::Shl => x.checked_shl(y)?,
            Op::LShr => x.checked_shr(y)?,
            Op::AShr => (x as i32).checked_shr(y)? as u32,
            Op::Funnel => ((u64::from(x) << 32 | u64::from(y)) << (z % 32) >> 32) as u32,
            Op::UMin => x.min(y),
            Op::UMax => x.max(y),
            Op::SMin => (x as i32).min(y as i32) as u32,
            Op::SMax => (x as i32).max(y as i32) as u32,
            Op::Abs => (x as i32).unsigned_abs(),
            Op::LeadingZeros => x.leading_zeros(),
            Op::LowestBit if x == 0 => u32::MAX,
            Op::LowestBit => x.trailing_zeros(),
            Op::CountOnes => x.count_ones(),
            Op::ReverseBits => x.reverse_bits(),
            Op::UnsignedToFloat => (x as f32).to_bits(),
            Op::SignedToFloat => (x as i32 as f32).to_bits(),
            Op::FloatToUnsigned => fx as u32,
            Op::FloatToSigned => fx as i32 as u32,
            Op::FloatAdd => (fx + fy).to_bits(),
            Op::FloatMul => (fx * fy).to_bits(),
            Op::FloatMulAdd => fx.mul_add(fy, fz).to_bits(),
            Op::Reciprocal => fx.recip().to_bits(),
        })
    }
}

/// A comparison of two words, or of two 64-bit values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    Eq,
    Ne,
    Ult,
    Ule,
    Ugt,
    Uge,
    Slt,
    Sle,
    Sgt,
    Sge,
}

impl Compare {
    pub const ALL: [Self; 10] = {
        use Compare::*;
        [Eq, Ne, Ult, Ule, Ugt, Uge, Slt, Sle, Sgt, Sge]
    };

    pub fn is_signed(self) -> bool {
        matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)
    }

    /// Whether it holds when the first operand is less than, equal to, and greater than the second.
    pub fn outcomes(self) -> [bool; 3] {
        use Compare::*;
        [
            matches!(self, Ne | Ult | Ule | Slt | Sle),
            matches!(self, Eq | Ule | Uge | Sle | Sge),
            matches!(self, Ne | Ugt | Uge | Sgt | Sge),
        ]
    }

    fn with_outcomes(outcomes: [bool; 3], signed: bool) -> Self {
        let fits = |compare: &Self| {
            compare.outcomes() == outcomes && (compare.is_signed() == signed || outcomes[0] == outcomes[2])
        };
        Self::ALL.into_iter().find(fits).expect("a comparison that is neither always true nor always false")
    }

    /// The same question with the operands exchanged.
    pub fn swapped(self) -> Self {
        let [less, equal, greater] = self.outcomes();
        Self::with_outcomes([greater, equal, less], self.is_signed())
    }

    pub fn inverted(self) -> Self {
        Self::with_outcomes(self.outcomes().map(|holds| !holds), self.is_signed())
    }

    pub fn unsigned(self) -> Self {
        Self::with_outcomes(self.outcomes(), false)
    }

    /// `<` for `<=`, and `>` for `>=`.
    pub fn strict(self) -> Self {
        match self.outcomes() {
            [less, _, greater] if less != greater => Self::with_outcomes([less, false, greater], self.is_signed()),
            _ => self,
        }
    }

    pub fn evaluate(self, x: u32, y: u32) -> bool {
        let order = if self.is_signed() { (x as i32).cmp(&(y as i32)) } else { x.cmp(&y) };
        self.outcomes()[(order as i8 + 1) as usize]
    }
}

/// An operation on two flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Logic {
    And,
    Or,
    Xor,
}

impl Logic {
    pub fn on_words(self) -> Op {
        match self {
            Self::And => Op::And,
            Self::Or => Op::Or,
            Self::Xor => Op::Xor,
        }
    }

    pub fn evaluate(self, x: bool, y: bool) -> bool {
        match self {
            Self::And => x & y,
            Self::Or => x | y,
            Self::Xor => x ^ y,
        }
    }
}
