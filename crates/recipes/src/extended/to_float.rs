//! 64-bit integers to floating point, rounded once.

use super::bounds::{is_within, range};
use super::{Integer, SIGN_BIT, approximate, power_of_two, saturate};
use crate::basic::{Wide, abs, add, extend, select};
use crate::{Compare, Halves, Op, Words};

fn word_to_float<B: Words>(b: &B, word: B::Word, signed: bool) -> B::Word {
    b.apply(if signed { Op::SignedToFloat } else { Op::UnsignedToFloat }, &[word])
}

/// Rounds in the kernel's rounding mode, as a native conversion does.
pub fn to_float<B: Words>(b: &B, x: Wide<B>, signed: bool) -> B::Word {
    let signed = signed && range(b, x, true).0 < 0;
    let fits = |bits: u32| is_within(b, x, signed, (-1 << bits, (1 << bits) - 1));
    if is_within(b, x, signed, Integer { bits: 32, signed }.range()) {
        word_to_float(b, x.lo, signed)
    } else if let Some(low_bits) = [16, 24].into_iter().find(|low_bits| fits(low_bits + 24)) {
        sum_of_exact_parts(b, x, signed, low_bits)
    } else {
        scaled_top_word(b, x, signed)
    }
}

/// Parts of up to 24 bits convert exactly, so only their sum rounds. A low part of 16 bits needs no mask on the GPU.
fn sum_of_exact_parts<B: Words>(b: &B, x: Wide<B>, signed: bool, low_bits: u32) -> B::Word {
    let upper = word_to_float(b, b.funnel(x.hi, x.lo, b.word(32 - low_bits)), signed);
    let lower = word_to_float(b, b.and(x.lo, b.word((1 << low_bits) - 1)), false);
    b.apply(Op::FloatMulAdd, &[upper, power_of_two(b, low_bits as i32), lower])
}

/// Shifts `x` right until it fits a word, and sets bit 0 if anything is lost. That word rounds as `x` does.
fn scaled_top_word<B: Words>(b: &B, x: Wide<B>, signed: bool) -> B::Word {
    let below_32 = |count| b.apply(Op::UMin, &[count, b.word(31)]);
    // `spare` counts the bits of the upper word that are not needed, from 0 to 32.
    let (spare, upper) = if signed {
        let spare = b.apply(Op::LeadingZeros, &[b.xor(x.hi, b.funnel(x.hi, x.lo, b.word(1)))]);
        // At 32 this keeps the sign bit, which `x.lo` has too.
        (spare, b.shl(x.hi, below_32(spare)))
    } else {
        let spare = b.apply(Op::LeadingZeros, &[x.hi]);
        (spare, b.funnel(x.hi, x.hi, spare))
    };
    let dropped = b.sub(b.word(32), spare);
    // The rotation holds the lost bits above the kept ones, so it is the lesser only when they are all zero.
    let kept_and_sticky = b.or(b.lshr(x.lo, below_32(dropped)), b.word(1));
    let lower = b.apply(Op::UMin, &[b.funnel(x.lo, x.lo, spare), kept_and_sticky]);
    b.add(word_to_float(b, b.or(upper, lower), signed), b.shl(dropped, b.word(23)))
}

/// A float that rounds to the same half as `x`: it is exact below 2^24, far beyond where a half overflows.
pub fn to_float_for_half<B: Words>(b: &B, x: Wide<B>, signed: bool) -> B::Word {
    if !signed {
        return approximate(b, x);
    }
    word_to_float(b, saturate(b, x, true, Integer { bits: 32, signed }).lo, true)
}

/// The bits of the nearest double, ties to even.
pub fn to_double<B: Words>(b: &B, x: Wide<B>, signed: bool) -> Wide<B> {
    let signed = signed && range(b, x, true).0 < 0;
    let magnitude = if signed { abs(b, x) } else { x };
    let short = b.compare(Compare::Eq, magnitude.hi, b.word(0));
    let top = select(b, short, Halves { lo: b.word(0), hi: magnitude.lo }, magnitude);
    let zeros = b.apply(Op::LeadingZeros, &[top.hi]);
    let normal = Halves { lo: b.shl(top.lo, b.and(zeros, b.word(31))), hi: b.funnel(top.hi, top.lo, zeros) };

    // One too low, since the leading bit of the significand is added to it.
    let exponent = b.sub(b.select(short, b.word(1022 + 31), b.word(1022 + 63)), zeros);
    let exponent = b.select(b.compare(Compare::Eq, top.hi, b.word(0)), b.word(0), exponent);
    let mut bits = Halves {
        lo: b.funnel(normal.hi, normal.lo, b.word(21)),
        hi: b.add(b.lshr(normal.hi, b.word(11)), b.shl(exponent, b.word(20))),
    };
    if !is_within(b, x, signed, (-1 << 53, 1 << 53)) {
        let lost = b.add(b.and(normal.lo, b.word(0x7ff)), b.and(bits.lo, b.word(1)));
        bits = add(b, bits, extend(b, b.lshr(b.add(lost, b.word(0x3ff)), b.word(11)), false));
    }
    if signed {
        bits.hi = b.or(bits.hi, b.and(x.hi, b.word(SIGN_BIT)));
    }
    bits
}
