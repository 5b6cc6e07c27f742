//! The state of a running kernel.

use crate::fault::{FaultKind, Site};
use crate::inputs::Grid;
use crate::memory::Memory;
use crate::slot::{POISON, Slot, UNDEFINED, number};
use rand::{RngCore, SeedableRng, rngs::SmallRng};
use std::ops::Range;

/// Every slot of a program, and a mark for each of its bytes.
#[derive(Clone, Default)]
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
        self.bytes.copy_within(from.range(), to.at());
        self.marks.copy_within(from.range(), to.at());
    }

    pub fn mark(&mut self, slot: Slot, marks: u8) {
        slot.each_lane().for_each(|lane| self.marks[lane.at()] |= marks);
    }

    /// The lanes packed as in memory, with marks for each byte.
    pub fn pack(&self, from: Slot, bytes: &mut [u8], marks: &mut [u8]) {
        let (bits, size) = (from.scalar().bits as usize, from.scalar().bytes());
        if bits == 8 * size {
            bytes.copy_from_slice(&self.bytes[from.range()]);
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
        for (index, lane) in to.each_lane().enumerate() {
            let touched = &marks[index * bits / 8..((index + 1) * bits).div_ceil(8)];
            self.marks[lane.at()] = touched.iter().fold(0, |all, marks| all | marks);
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

/// Compiled code reads the first two fields.
#[repr(C)]
pub struct Machine {
    register_bytes: *mut u8,
    register_marks: *mut u8,
    /// Never resized, since the pointers above are into it.
    pub registers: Registers,
    pub memory: Memory,
    pub grid: Grid,
    pub group: [u32; 3],
    pub thread: [u32; 3],
    pub noise: u64,
    pub garbage: SmallRng,
    pub steps: u64,
    pub max_steps: u64,
    /// The first fault. Code runs on to the next loop or call, and stops there.
    pub fault: Option<(Site, FaultKind)>,
    /// The first thing that an undefined value decided, such as a branch.
    pub undefined_choice: Option<&'static str>,
}

impl Machine {
    pub fn new(mut registers: Registers, undefined: &[Range<usize>], memory: Memory, noise: u64) -> Self {
        let mut garbage = SmallRng::seed_from_u64(noise);
        undefined.iter().for_each(|range| garbage.fill_bytes(&mut registers.bytes[range.clone()]));
        Self {
            register_bytes: registers.bytes.as_mut_ptr(),
            register_marks: registers.marks.as_mut_ptr(),
            registers,
            memory,
            grid: Grid::default(),
            group: [0; 3],
            thread: [0; 3],
            noise,
            garbage,
            steps: 0,
            max_steps: 0,
            fault: None,
            undefined_choice: None,
        }
    }

    /// Does `work` unless the kernel has already gone wrong, and keeps its fault.
    pub fn attempt(&mut self, site: Site, work: impl FnOnce(&mut Self) -> Result<(), FaultKind>) {
        if self.fault.is_none() {
            self.fault = work(self).err().map(|kind| (site, kind));
        }
    }

    /// Reads a lane that must not be poison, because it serves as `purpose`.
    pub fn decide(&mut self, lane: Slot, purpose: &'static str) -> Result<u128, FaultKind> {
        let marks = self.registers.marks[lane.at()];
        if marks & UNDEFINED != 0 {
            self.undefined_choice.get_or_insert(purpose);
        }
        if marks & POISON == 0 { Ok(self.registers.read(lane)) } else { Err(FaultKind::Poison(purpose)) }
    }
}
