/// What holds of a word in every lane, unless the lane is poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    pub zeros: u32,
    pub ones: u32,
    /// The least and greatest value, as an unsigned number.
    pub unsigned: (u32, u32),
    pub signed: (i32, i32),
}

impl Known {
    pub const NOTHING: Self = Self { zeros: 0, ones: 0, unsigned: (0, u32::MAX), signed: (i32::MIN, i32::MAX) };

    pub fn exactly(bits: u32) -> Self {
        Self { zeros: !bits, ones: bits, unsigned: (bits, bits), signed: (bits as i32, bits as i32) }
    }

    pub fn from_bits(zeros: u32, ones: u32) -> Self {
        Self { zeros, ones, ..Self::NOTHING }.tightened()
    }

    /// A word that is some number from `least` to `greatest`, modulo 2^32.
    pub fn between(least: i64, greatest: i64) -> Self {
        let mut known = Self::NOTHING;
        if greatest.checked_sub(least).is_some_and(|span| span >> 32 == 0) {
            if least as u32 <= greatest as u32 {
                known.unsigned = (least as u32, greatest as u32);
            }
            if least as i32 <= greatest as i32 {
                known.signed = (least as i32, greatest as i32);
            }
        }
        known.tightened()
    }

    /// What holds when both hold.
    pub fn and(self, other: Self) -> Self {
        Self {
            zeros: self.zeros | other.zeros,
            ones: self.ones | other.ones,
            unsigned: (self.unsigned.0.max(other.unsigned.0), self.unsigned.1.min(other.unsigned.1)),
            signed: (self.signed.0.max(other.signed.0), self.signed.1.min(other.signed.1)),
        }
        .tightened()
    }

    /// What holds when either holds.
    pub fn or(self, other: Self) -> Self {
        Self {
            zeros: self.zeros & other.zeros,
            ones: self.ones & other.ones,
            unsigned: (self.unsigned.0.min(other.unsigned.0), self.unsigned.1.max(other.unsigned.1)),
            signed: (self.signed.0.min(other.signed.0), self.signed.1.max(other.signed.1)),
        }
    }

    /// Lets the bits and the two ranges inform each other. Facts that conflict can only describe poison.
    fn tightened(self) -> Self {
        const SIGN: u32 = 1 << 31;
        let Self { zeros, ones, mut unsigned, mut signed } = self;
        let open_sign = SIGN & !zeros & !ones;
        unsigned = (unsigned.0.max(ones), unsigned.1.min(!zeros));
        signed = (signed.0.max((ones | open_sign) as i32), signed.1.min((!zeros & !open_sign) as i32));
        if (signed.0 ^ signed.1) >= 0 {
            unsigned = (unsigned.0.max(signed.0 as u32), unsigned.1.min(signed.1 as u32));
        }
        if (unsigned.0 ^ unsigned.1) & SIGN == 0 {
            signed = (signed.0.max(unsigned.0 as i32), signed.1.min(unsigned.1 as i32));
        }
        let shared = !u32::MAX.checked_shr((unsigned.0 ^ unsigned.1).leading_zeros()).unwrap_or(0);
        let (zeros, ones) = (zeros | shared & !unsigned.0, ones | shared & unsigned.0);
        if zeros & ones != 0 || unsigned.0 > unsigned.1 || signed.0 > signed.1 {
            return Self::NOTHING;
        }
        Self { zeros, ones, unsigned, signed }
    }

    /// The range as signed or as unsigned numbers.
    pub fn range(self, signed: bool) -> (i64, i64) {
        match signed {
            true => (self.signed.0.into(), self.signed.1.into()),
            false => (self.unsigned.0.into(), self.unsigned.1.into()),
        }
    }

    pub fn constant(self) -> Option<u32> {
        (self.zeros | self.ones == u32::MAX).then_some(self.ones)
    }

    pub fn is_zero(self) -> bool {
        self.zeros == u32::MAX
    }

    pub fn max(self) -> u32 {
        self.unsigned.1
    }

    pub fn is_non_negative(self) -> bool {
        self.signed.0 >= 0
    }
}
