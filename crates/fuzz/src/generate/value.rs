//! Types and values, as text.

use genx_exec::Scalar;
use std::{fmt, rc::Rc};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub scalar: Scalar,
    /// `None` for a scalar.
    pub lanes: Option<u32>,
}

impl Type {
    pub const fn int(bits: u32) -> Self {
        Self { scalar: Scalar::int(bits), lanes: None }
    }

    pub fn bits(self) -> u32 {
        self.scalar.bits
    }

    pub fn count(self) -> u32 {
        self.lanes.unwrap_or(1)
    }

    pub fn bytes(self) -> u32 {
        self.count() * self.bits().div_ceil(8)
    }

    pub fn with_int(self, bits: u32) -> Self {
        Self { scalar: Scalar::int(bits), ..self }
    }

    pub fn with_float(self, bits: u32) -> Self {
        Self { scalar: Scalar::float(bits), ..self }
    }

    pub fn with_lanes(self, lanes: u32) -> Self {
        Self { lanes: Some(lanes), ..self }
    }

    pub fn element(self) -> Self {
        Self { lanes: None, ..self }
    }

    /// The text of this shape with `element` in each lane.
    pub fn of(self, element: &str) -> String {
        self.lanes.map_or(element.to_owned(), |lanes| format!("<{lanes} x {element}>"))
    }

    /// As in the name of an intrinsic.
    pub fn suffix(self) -> String {
        let lanes = self.lanes.map(|lanes| format!("v{lanes}")).unwrap_or_default();
        format!("{lanes}{}{}", if self.scalar.is_float { 'f' } else { 'i' }, self.bits())
    }

    /// A constant, from the text of each lane.
    pub fn constant(self, mut lane: impl FnMut(u32) -> String) -> Value {
        let Some(lanes) = self.lanes else { return self.named(&lane(0)) };
        let lanes: Vec<_> = (0..lanes).map(|index| format!("{} {}", self.scalar, lane(index))).collect();
        self.named(&format!("<{}>", lanes.join(", ")))
    }

    /// The low bits of `number`, as text for one lane.
    pub fn literal(self, number: i64) -> String {
        let spare = 64_u32.saturating_sub(self.bits());
        (number << spare >> spare).to_string()
    }

    pub fn splat(self, number: i64) -> Value {
        self.constant(|_| self.literal(number))
    }

    pub fn named(self, name: &str) -> Value {
        Value { ty: self, name: name.into() }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lanes {
            Some(lanes) => write!(f, "<{lanes} x {}>", self.scalar),
            None => self.scalar.fmt(f),
        }
    }
}

#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    pub name: Rc<str>,
}

/// With its type.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.name)
    }
}
