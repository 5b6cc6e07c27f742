use super::{Shift, Wide, add, extend, fits_word, shift, sub, word_range};
use crate::{Halves, Op, Words};

/// The whole product of two unsigned words.
pub fn mul_words<B: Words>(b: &B, x: B::Word, y: B::Word) -> Wide<B> {
    Halves { lo: b.mul(x, y), hi: b.mul_high(x, y) }
}

pub fn mul<B: Words>(b: &B, x: Wide<B>, y: Wide<B>) -> Wide<B> {
    if let Some((first, second)) = word_range(b, x).zip(word_range(b, y)) {
        let corners = [first.0 * second.0, first.0 * second.1, first.1 * second.0, first.1 * second.1];
        if corners.iter().all(|&corner| fits_word(corner, corner)) {
            return extend(b, b.mul(x.lo, y.lo), true);
        }
        if first.0 < 0 || second.0 < 0 {
            return Halves { lo: b.mul(x.lo, y.lo), hi: b.apply(Op::MulHighSigned, &[x.lo, y.lo]) };
        }
    }
    if let Some(counts) = b.known_constant(y).and_then(|factor| disjoint_shifts(b, x, factor)) {
        let [first, second] = counts.map(|count| shift(b, Shift::Left, x, b.word(count)));
        return first.zip(second, |first, second| b.or(first, second));
    }
    let low = mul_words(b, x.lo, y.lo);
    Halves { lo: low.lo, hi: b.add(b.add(low.hi, b.mul(x.lo, y.hi)), b.mul(x.hi, y.lo)) }
}

/// The two set bits of `factor`, if the copies of `x` at those places cannot overlap. LLVM writes `x | x << n` so.
fn disjoint_shifts<B: Words>(b: &B, x: Wide<B>, factor: u64) -> Option<[u32; 2]> {
    let possible = u64::from(x.map(|half| !b.known(half).zeros));
    let counts = [factor.trailing_zeros(), factor.checked_ilog2()?];
    (factor.count_ones() == 2 && possible << counts[0] & possible << counts[1] == 0).then_some(counts)
}

/// The upper 64 bits of the unsigned product.
pub fn mul_high<B: Words>(b: &B, x: Wide<B>, y: Wide<B>) -> Wide<B> {
    let wide = |word| extend(b, word, false);
    let first = add(b, mul_words(b, x.hi, y.lo), wide(b.mul_high(x.lo, y.lo)));
    let second = add(b, mul_words(b, x.lo, y.hi), wide(first.lo));
    add(b, add(b, mul_words(b, x.hi, y.hi), wide(first.hi)), wide(second.hi))
}

/// The upper 64 bits of the signed product.
pub fn mul_high_signed<B: Words>(b: &B, x: Wide<B>, y: Wide<B>) -> Wide<B> {
    // Read as unsigned, a negative factor is 2^64 too large, which adds the other factor to the upper half.
    let excess = |factor: Wide<B>, other: Wide<B>| other.map(|half| b.and(half, b.sign(factor.hi)));
    sub(b, sub(b, mul_high(b, x, y), excess(x, y)), excess(y, x))
}
