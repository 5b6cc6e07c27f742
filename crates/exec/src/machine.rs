//! The state of a running kernel.

use crate::fault::{FaultKind, Site};
use crate::launch::Grid;
use crate::memory::Memory;
use crate::registers::Registers;
use crate::slot::{POISON, Slot, UNDEFINED};
use rand::{Rng, SeedableRng, rngs::SmallRng};
use std::{collections::BTreeMap, ops::Range};

pub struct Machine<'r> {
    pub registers: &'r mut Registers,
    pub memory: Memory,
    pub grid: Grid,
    pub group: [u32; 3],
    pub thread: [u32; 3],
    pub noise: u64,
    pub garbage: SmallRng,
    pub steps: u64,
    pub max_steps: u64,
    /// What the last test of a branch found.
    pub test_holds: bool,
    pub fault: Option<(Site, FaultKind)>,
    /// The first thing that an undefined value decided, such as a branch.
    pub undefined_choice: Option<&'static str>,
    /// For each volatile global, the first use of a load of it that came after a store to it.
    pub late_uses: BTreeMap<String, Site>,
}

impl<'r> Machine<'r> {
    pub fn new<'u>(
        registers: &'r mut Registers,
        undefined: impl Iterator<Item = &'u Range<usize>>,
        memory: Memory,
        noise: u64,
    ) -> Self {
        let mut garbage = SmallRng::seed_from_u64(noise);
        undefined.for_each(|range| garbage.fill_bytes(&mut registers.bytes[range.clone()]));
        Self {
            registers,
            memory,
            grid: Grid::default(),
            group: [0; 3],
            thread: [0; 3],
            noise,
            garbage,
            steps: 0,
            max_steps: 0,
            test_holds: false,
            fault: None,
            undefined_choice: None,
            late_uses: BTreeMap::new(),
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
