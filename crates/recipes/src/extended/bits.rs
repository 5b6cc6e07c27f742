//! Counting and permuting bits. The counts are words, and zero has 64 leading and trailing zeros.

use crate::basic::Wide;
use crate::{Compare, Halves, Op, Words};

pub fn leading_zeros<B: Words>(b: &B, x: Wide<B>) -> B::Word {
    let zeros = x.map(|half| b.apply(Op::LeadingZeros, &[half]));
    b.select(b.compare(Compare::Eq, x.hi, b.word(0)), b.add(zeros.lo, b.word(32)), zeros.hi)
}

pub fn trailing_zeros<B: Words>(b: &B, x: Wide<B>) -> B::Word {
    // An empty word gives all ones, which loses every minimum.
    let lowest = x.map(|half| b.apply(Op::LowestBit, &[half]));
    let upper = b.apply(Op::UMin, &[b.or(lowest.hi, b.word(32)), b.word(64)]);
    b.apply(Op::UMin, &[lowest.lo, upper])
}

pub fn count_ones<B: Words>(b: &B, x: Wide<B>) -> B::Word {
    let ones = x.map(|half| b.apply(Op::CountOnes, &[half]));
    b.add(ones.lo, ones.hi)
}

pub fn swap_bytes<B: Words>(b: &B, x: Wide<B>) -> Wide<B> {
    Halves { lo: x.hi, hi: x.lo }.map(|half| {
        let bytes = |turn, mask| b.and(b.funnel(half, half, b.word(turn)), b.word(mask));
        b.or(bytes(8, 0x00ff_00ff), bytes(24, 0xff00_ff00))
    })
}

pub fn reverse_bits<B: Words>(b: &B, x: Wide<B>) -> Wide<B> {
    Halves { lo: x.hi, hi: x.lo }.map(|half| b.apply(Op::ReverseBits, &[half]))
}
