//! The types of operands, and the numbers that their bits stand for.

use half::f16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub class: Class,
    pub bytes: usize,
}

/// The hardware computes with more bits than any operand has, and cuts only the result.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Number {
    Integer(i128),
    Float(f64),
}

impl Type {
    pub fn named(name: &str) -> Option<Self> {
        use Class::*;
        let (class, bytes) = match name {
            "ub" => (Unsigned, 1),
            "b" => (Signed, 1),
            "uw" | "uv" => (Unsigned, 2),
            "w" | "v" => (Signed, 2),
            "ud" => (Unsigned, 4),
            "d" => (Signed, 4),
            "uq" => (Unsigned, 8),
            "q" => (Signed, 8),
            "hf" => (Float, 2),
            "f" => (Float, 4),
            "df" => (Float, 8),
            _ => return None,
        };
        Some(Self { class, bytes })
    }

    pub fn bits(self) -> u32 {
        8 * self.bytes as u32
    }

    /// What the low bits of `bits` mean.
    pub fn decode(self, bits: i128) -> Number {
        let spare = 128 - self.bits();
        match (self.class, self.bytes) {
            (Class::Unsigned, _) => Number::Integer(((bits << spare) as u128 >> spare) as i128),
            (Class::Signed, _) => Number::Integer(bits << spare >> spare),
            (Class::Float, 2) => Number::Float(f16::from_bits(bits as u16).into()),
            (Class::Float, 4) => Number::Float(f32::from_bits(bits as u32).into()),
            (Class::Float, _) => Number::Float(f64::from_bits(bits as u64)),
        }
    }

    /// The bits of `number`, rounded to nearest. An integer that is not saturated keeps those that do not fit.
    pub fn encode(self, number: Number, saturates: bool) -> i128 {
        let float = match (number, self.class) {
            (Number::Float(float), Class::Float) => float,
            (Number::Integer(integer), Class::Float) if self.bytes == 4 => (integer as f32).into(),
            (Number::Integer(integer), Class::Float) => integer as f64,
            (Number::Integer(integer), _) if !saturates => return integer,
            (Number::Integer(integer), _) => return self.clamp(integer),
            (Number::Float(float), _) => return self.clamp(float as i128),
        };
        let float = match saturates {
            true if float.is_nan() => 0.0,
            true => float.clamp(0.0, 1.0),
            false => float,
        };
        match self.bytes {
            2 => f16::from_f64(float).to_bits().into(),
            4 => (float as f32).to_bits().into(),
            _ => float.to_bits().into(),
        }
    }

    fn clamp(self, integer: i128) -> i128 {
        let least = if self.class == Class::Signed { -1 << (self.bits() - 1) } else { 0 };
        integer.clamp(least, least + (1 << self.bits()) - 1)
    }

    /// Whether the result depends on the kernel's mode for denormals.
    pub fn is_denormal(self, number: Number) -> bool {
        let least = match self.bytes {
            2 => f16::MIN_POSITIVE.into(),
            4 => f32::MIN_POSITIVE.into(),
            _ => f64::MIN_POSITIVE,
        };
        self.class == Class::Float && matches!(number, Number::Float(float) if float != 0.0 && float.abs() < least)
    }
}
