//! The values of a running kernel.

use crate::slot::{Slot, is_clear, number};
use std::ops::Range;

/// Every slot of a program, and a mark for each of its bytes.
#[derive(Default)]
pub struct Registers {
    pub bytes: Vec<u8>,
    pub marks: Vec<u8>,
}

impl Registers {
    /// A lane of at most 128 bits, zero-extended.
    pub fn read(&self, lane: Slot) -> u128 {
        number(&self.bytes[lane.range()]) & u128::MAX >> 128_u32.saturating_sub(lane.scalar().bits)
    }

    pub fn write(&mut self, lane: Slot, number: u128) {
        let mut bytes = number.to_le_bytes().into_iter();
        self.bytes[lane.range()].fill_with(|| bytes.next().unwrap_or(0));
        self.marks[lane.at()] = 0;
    }

    pub fn copy(&mut self, to: Slot, from: Slot) {
        self.copy_each(&[(to.at(), from.range())]);
    }

    /// Copies each range to the offset beside it.
    pub fn copy_each(&mut self, moves: &[(usize, Range<usize>)]) {
        let (bytes, marks) = (&mut self.bytes[..], &mut self.marks[..]);
        assert_eq!(bytes.len(), marks.len(), "one test of bounds serves both");
        for (to, from) in moves {
            let mut copy = |length: usize| {
                bytes.copy_within(from.start..from.start + length, *to);
                marks.copy_within(from.start..from.start + length, *to);
            };
            // Most copies are of one lane, and a constant length saves the calls of `memmove`.
            match from.end - from.start {
                4 => copy(4),
                8 => copy(8),
                length => copy(length),
            }
        }
    }

    pub fn mark(&mut self, slot: Slot, marks: u8) {
        if marks != 0 {
            slot.each_lane().for_each(|lane| self.marks[lane.at()] |= marks);
        }
    }

    /// The lanes packed as in memory, with marks for each byte.
    pub fn pack(&self, from: Slot, bytes: &mut [u8], marks: &mut [u8]) {
        let (bits, size) = (from.scalar().bits as usize, from.scalar().bytes());
        if bits == 8 * size {
            bytes.copy_from_slice(&self.bytes[from.range()]);
            if is_clear(&self.marks[from.range()]) {
                return marks.fill(0);
            }
            marks.chunks_mut(size).zip(from.each_lane()).for_each(|(marks, lane)| marks.fill(self.marks[lane.at()]));
            return;
        }
        bytes.fill(0);
        marks.fill(0);
        for bit in 0..bits * from.lanes() {
            let (lane, place) = (from.lane(bit / bits).at(), bit % bits);
            bytes[bit / 8] |= (self.bytes[lane + place / 8] >> (place % 8) & 1) << (bit % 8);
            marks[bit / 8] |= self.marks[lane];
        }
    }

    /// The inverse of [`Self::pack`]. A lane gets the marks of every byte that it touches.
    pub fn unpack(&mut self, to: Slot, bytes: &[u8], marks: &[u8]) {
        let bits = to.scalar().bits as usize;
        if is_clear(marks) {
            self.marks[to.range()].fill(0);
        } else {
            for (index, lane) in to.each_lane().enumerate() {
                let touched = &marks[index * bits / 8..((index + 1) * bits).div_ceil(8)];
                self.marks[lane.at()] = touched.iter().fold(0, |all, marks| all | marks);
            }
        }
        if bits.is_multiple_of(8) {
            return self.bytes[to.range()].copy_from_slice(bytes);
        }
        self.bytes[to.range()].fill(0);
        for bit in 0..bits * to.lanes() {
            let (lane, place) = (to.lane(bit / bits).at(), bit % bits);
            self.bytes[lane + place / 8] |= (bytes[bit / 8] >> (bit % 8) & 1) << (place % 8);
        }
    }
}
