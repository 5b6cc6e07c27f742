//! What a run leaves behind.

use crate::inputs::Stream;
use crate::memory::Object;
use crate::registers::Registers;
use crate::slot::{POISON, Scalar, Slot, number};
use std::{fmt, ops::Range};

/// A buffer, a visible global variable or the returned value, after a run.
#[derive(Clone, Debug)]
pub struct Output {
    /// A parameter's label, `@name` or `the result`.
    pub name: String,
    pub bytes: Vec<u8>,
    /// For each byte, nonzero if it is poison or undefined.
    pub marks: Vec<u8>,
    /// The type of the lanes that the kernel last stored there.
    pub stored: Option<Scalar>,
    /// The untouched rest of a made-up buffer.
    stream: Option<Stream>,
}

impl From<Object> for Output {
    fn from(Object { name, bytes, marks, stored, stream, .. }: Object) -> Self {
        Self { name, bytes, marks, stored, stream }
    }
}

impl Output {
    pub(crate) fn returned(registers: &Registers, slot: Slot) -> Self {
        let scalar = Scalar { bits: 8 * slot.scalar().bytes() as u32, ..slot.scalar() };
        let (mut bytes, mut marks) = (vec![0; slot.range().len()], vec![0; slot.range().len()]);
        registers.pack(Slot::new(slot.at(), scalar, slot.lanes()), &mut bytes, &mut marks);
        let spare_bits = scalar.bits - slot.scalar().bits;
        bytes.chunks_mut(scalar.bytes()).filter_map(<[u8]>::last_mut).for_each(|top| *top &= u8::MAX >> spare_bits);
        Self { name: "the result".into(), bytes, marks, stored: Some(scalar), stream: None }
    }

    /// Gives a made-up buffer all the bytes that any run has reached, so that two runs' copies are equally long.
    pub(crate) fn catch_up(&mut self) {
        if let Some(stream) = &self.stream {
            stream.extend(&mut self.bytes, &mut self.marks, 0);
        }
    }

    /// The bytes of each lane of `scalar`.
    pub(crate) fn lanes(&self, scalar: Scalar) -> impl Iterator<Item = Range<usize>> {
        let (size, length) = (scalar.bytes(), self.bytes.len());
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    }

    pub(crate) fn is_poison(&self, lane: Range<usize>) -> bool {
        self.marks[lane].iter().any(|marks| marks & POISON != 0)
    }

    pub(crate) fn show(&self, scalar: Scalar, lane: Range<usize>) -> String {
        if self.is_poison(lane.clone()) {
            return "poison".into();
        }
        let is_undefined = self.marks[lane.clone()].iter().any(|&marks| marks != 0);
        show_number(scalar, &self.bytes[lane]) + if is_undefined { " (rests on undef)" } else { "" }
    }
}

pub fn show_number(scalar: Scalar, bytes: &[u8]) -> String {
    let bits = number(bytes);
    let hex = bytes.iter().rev().fold("0x".to_owned(), |hex, byte| format!("{hex}{byte:02x}"));
    match (scalar.is_float, scalar.bits) {
        (true, 32) => format!("{:?} ({hex})", f32::from_bits(bits as u32)),
        (true, 64) => format!("{:?} ({hex})", f64::from_bits(bits as u64)),
        _ => hex,
    }
}

/// Its first lanes.
impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 32;
        let scalar = self.stored.unwrap_or(Scalar::BYTE);
        let shown: Vec<_> = self.lanes(scalar).take(SHOWN).map(|lane| self.show(scalar, lane)).collect();
        let count = self.lanes(scalar).count();
        write!(f, "{}: {count} x {scalar}: {}{}", self.name, shown.join(", "), if count > SHOWN { ", ..." } else { "" })
    }
}
