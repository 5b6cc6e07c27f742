//! Up to eight addresses side by side in one vector of `i32`, low word first.
//!
//! One add, one compare and one predicated add move them all, and one `mov` puts any of them in a message's header.

use crate::linear::add_constant;
use genx::llvm::{Opcode, Predicate, Value};
use genx::{Builder, Region};

/// An instruction on more words than this takes two slots.
pub const MOST_LANES: usize = 8;

/// How to tell that adding to a word has carried.
#[derive(Clone, Copy)]
pub enum Carry {
    /// The sum is less than the addend.
    Below,
    /// The sum is zero, as it is when the addend is a power of two that divides the word. The add sets that flag itself.
    Zero,
}

impl Carry {
    pub fn test<'m>(self, builder: &Builder<'m>, sum: Value<'m>, addend: Value<'m>) -> Value<'m> {
        match self {
            Self::Below => builder.icmp(Predicate::Ult, sum, addend),
            Self::Zero => builder.icmp(Predicate::Eq, sum, sum.ty().zero()),
        }
    }
}

pub struct Bundle<'a, 'm> {
    builder: &'a Builder<'m>,
    pub words: Value<'m>,
}

impl<'a, 'm> Bundle<'a, 'm> {
    pub fn new(builder: &'a Builder<'m>, words: Value<'m>) -> Self {
        Self { builder, words }
    }

    fn read(&self, region: Region) -> Value<'m> {
        self.builder.read_region(self.words, region)
    }

    fn write(&mut self, region: Region, new: Value<'m>) {
        self.words = self.builder.write_region(self.words, new, region);
    }

    /// Each address is an `i64` base plus a constant. Their number is a power of two.
    pub fn of(builder: &'a Builder<'m>, addresses: &[(Value<'m>, u64)]) -> Self {
        let lanes = addresses.len() as u32;
        let mut bundle = Self::new(builder, builder.module().int_type(32).vector(2 * lanes).undef());
        let mut distinct = addresses.to_vec();
        distinct.dedup();
        let adds_together = distinct.iter().filter(|(_, offset)| *offset != 0).count() > 1;
        let mut lane = 0;
        for run in addresses.chunk_by(|x, y| x.0 == y.0 && (adds_together || x.1 == y.1)) {
            let base = if adds_together { run[0].0 } else { add_constant(builder, run[0].0, run[0].1) };
            let mut pairs = builder.bitcast(base, builder.module().int_type(32).vector(2));
            // A power of two is one instruction, and the next run overwrites the excess.
            let count = (run.len() as u32).next_power_of_two().min(lanes - lane);
            if count > 1 {
                pairs =
                    builder.read_region(pairs, Region { lanes: 2 * count, vstride: 0, width: 2, stride: 1, offset: 0 });
            }
            bundle.write(Region::row(2 * count, 1, 2 * lane as i32), pairs);
            lane += run.len() as u32;
        }
        if adds_together {
            let half = |shift: u32| {
                let words: Vec<_> =
                    addresses.iter().map(|(_, offset)| builder.word((offset >> shift) as i32)).collect();
                Value::const_vector(&words)
            };
            bundle.advance(half(0), half(32), Carry::Below);
        }
        bundle
    }

    /// Adds a 64-bit step, given as its halves, to each address.
    pub fn advance(&mut self, low: Value<'m>, high: Value<'m>, carry: Carry) {
        let lanes = low.ty().lanes();
        self.add(Region::row(lanes, 2, 0), low);
        let carried = carry.test(self.builder, self.read(Region::row(lanes, 2, 0)), low);
        self.add_to_high_words(carried, low.ty().int(1));
        if !high.is_zero() {
            self.add(Region::row(lanes, 2, 1), high);
        }
    }

    fn add(&mut self, region: Region, addend: Value<'m>) {
        self.write(region, self.builder.binary(Opcode::Add, self.read(region), addend));
    }

    /// Adds to the high words of the first addresses, where `mask` says so.
    pub fn add_to_high_words(&mut self, mask: Value<'m>, addend: Value<'m>) {
        let region = Region::row(addend.ty().lanes(), 2, 1);
        let sum = self.builder.binary(Opcode::Add, self.read(region), addend);
        self.words = self.builder.write_region_if(mask, self.words, sum, region, None);
    }

    /// One address, as an `i64`.
    pub fn address(&self, lane: usize) -> Value<'m> {
        self.builder.bitcast(self.read(Region::row(2, 1, 2 * lane as i32)), self.builder.module().int_type(64))
    }
}

/// The lanes for `count` addresses. The driver splits an instruction whose width is no power of two, and a lone address
/// reaches a header in one `mov` only as part of a longer vector.
pub fn lanes_for(count: usize) -> usize {
    count.next_power_of_two().max(2)
}
