//! Hash tables of values, for passes that walk a function in order.

use crate::Value;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

pub type ValueMap<'m, T> = HashMap<Value<'m>, T, BuildHasherDefault<Nearby>>;
pub type ValueSet<'m> = HashSet<Value<'m>, BuildHasherDefault<Nearby>>;

/// Hashes an address so that the values of one page of memory share a stretch of the table.
///
/// Neighbouring instructions were mostly allocated together, so a walk stays in the cache however large the table is.
#[derive(Default)]
pub struct Nearby(u64);

const SCRAMBLE: u64 = 0x9e37_79b9_7f4a_7c15;
const PAGE_BITS: u32 = 12;
/// No instruction is smaller than this.
const SLOT_BITS: u32 = 6;

impl Hasher for Nearby {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a value hashes as its address")
    }

    fn write_usize(&mut self, address: usize) {
        self.0 = address as u64;
    }

    /// The table takes its slot from the low bits, and a tag that tells neighbours apart from the high ones.
    fn finish(&self) -> u64 {
        let stretch = (self.0 >> PAGE_BITS).wrapping_mul(SCRAMBLE) >> 32;
        let slot = stretch.wrapping_add(self.0 >> SLOT_BITS) as u32;
        self.0.wrapping_mul(SCRAMBLE) >> 32 << 32 | u64::from(slot)
    }
}
