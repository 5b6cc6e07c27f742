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
