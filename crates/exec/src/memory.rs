//! The simulated address space.

use crate::fault::FaultKind;
use crate::inputs::Stream;
use crate::launch::Image;
use crate::slot::Scalar;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use std::ops::Range;

/// A buffer, a surface, a global variable or an `alloca`.
#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    pub address: u64,
    pub length: usize,
    /// Those that are missing at the end are still in `stream`.
    pub bytes: Vec<u8>,
    /// One for each byte.
    pub marks: Vec<u8>,
    pub stream: Option<Stream>,
    /// The type of the lanes that were last stored.
    pub stored: Option<Scalar>,
    pub stores: u64,
    /// Its surface index and its shape.
    pub surface: Option<(u64, Image)>,
    /// Whether the launcher can see it afterwards.
    pub is_result: bool,
}

impl Object {
    pub fn new(name: String, address: u64, bytes: Vec<u8>, is_result: bool) -> Self {
        let (length, marks) = (bytes.len(), vec![0; bytes.len()]);
        Self { name, address, length, bytes, marks, stream: None, stored: None, stores: 0, surface: None, is_result }
    }

    /// Whether `address` is in the object or just after it.
    pub fn reaches(&self, address: u64) -> bool {
        address.wrapping_sub(self.address) <= self.length as u64
    }
}

pub struct Memory(pub Vec<Object>);

impl Memory {
    /// The object and the bytes of it that an access touches.
    pub fn access(
        &mut self,
        verb: &'static str,
        address: u64,
        bytes: usize,
        alignment: u64,
    ) -> Result<(&mut Object, Range<usize>), FaultKind> {
        let holds = |object: &Object| object.reaches(address) && object.reaches(address.wrapping_add(bytes as u64));
        let Some(index) = self.0.iter().position(holds).filter(|&index| bytes <= self.0[index].length) else {
            return Err(FaultKind::OutOfBounds { verb, bytes, place: self.describe(address) });
        };
        if !address.is_multiple_of(alignment) {
            return Err(FaultKind::Misaligned { verb, alignment, place: self.describe(address) });
        }
        let object = &mut self.0[index];
        let start = (address - object.address) as usize;
        if let Some(stream) = object.stream.as_ref().filter(|_| start + bytes > object.bytes.len()) {
            stream.extend(&mut object.bytes, &mut object.marks, start + bytes);
        }
        Ok((object, start..start + bytes))
    }

    fn describe(&self, address: u64) -> String {
        let distance = |object: &&Object| if object.reaches(address) { 0 } else { address.abs_diff(object.address) };
        match self.0.iter().min_by_key(distance).filter(|nearest| distance(nearest) < 1 << 33) {
            Some(Object { name, address: start, length, .. }) => {
                format!("byte {} of {name} ({length} bytes at {start:#x})", address.wrapping_sub(*start) as i64)
            }
            None => format!("address {address:#x}"),
        }
    }
}

/// Places buffers, in the same way for the same noise.
pub struct Addresses {
    alignment: u64,
    random: Option<SmallRng>,
    narrow: u64,
    wide: u64,
}

impl Addresses {
    pub fn new(alignment: u64, noise: u64) -> Self {
        Self { alignment, random: (noise != 0).then(|| SmallRng::seed_from_u64(noise)), narrow: 1 << 29, wide: 0 }
    }

    /// Most buffers start just below a multiple of 4 GiB, so that a dropped carry shows.
    pub fn next(&mut self, length: u64, is_wide: bool) -> u64 {
        let (free, gap, unit) =
            if is_wide { (&mut self.wide, 1 << 40, 1 << 32) } else { (&mut self.narrow, 1 << 24, 1 << 20) };
        let boundary = (*free + gap).next_multiple_of(unit);
        *free = boundary + length;
        let below = self.random.as_mut().map_or(0, |random| match random.random_range(0..8) {
            0 => 0,
            1 if is_wide => (1 << 31) + random.random_range(1..4) * self.alignment,
            _ => {
                let reach = (self.alignment << random.random_range(0..4)).max(16 << random.random_range(0..6));
                random.random_range(1..=reach / self.alignment) * self.alignment
            }
        });
        boundary - below
    }
}
