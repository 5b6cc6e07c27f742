use super::{Wide, select};
use crate::{Compare, Halves, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shift {
    Left,
    LogicalRight,
    ArithmeticRight,
}

/// The count within a word, and whether a whole word is crossed as well.
fn split_count<B: Words>(b: &B, count: B::Word) -> (B::Word, B::Flag) {
    (b.and(count, b.word(31)), b.compare(Compare::Ne, b.and(count, b.word(32)), b.word(0)))
}

/// The lower word of `high:low >> count`, for a count below 32.
fn funnel_word_right<B: Words>(b: &B, high: B::Word, low: B::Word, count: B::Word) -> B::Word {
    match b.known(count).constant() {
        Some(0) => low,
        Some(count) => b.funnel(high, low, b.word(32 - count)),
        // Two steps: one shift by `32 - count` would be poison when `count` is 0.
        None => b.or(b.lshr(low, count), b.shl(b.shl(high, b.word(1)), b.xor(count, b.word(31)))),
    }
}

/// Shifts by `count % 64`.
pub fn shift<B: Words>(b: &B, shift: Shift, x: Wide<B>, count: B::Word) -> Wide<B> {
    let (count, far) = split_count(b, count);
    if shift == Shift::Left {
        let near = Halves { lo: b.shl(x.lo, count), hi: b.funnel(x.hi, x.lo, count) };
        return select(b, far, Halves { lo: b.word(0), hi: near.lo }, near);
    }
    let (hi, fill) = match shift {
        Shift::ArithmeticRight => (b.ashr(x.hi, count), b.sign(x.hi)),
        _ => (b.lshr(x.hi, count), b.word(0)),
    };
    select(b, far, Halves { lo: hi, hi: fill }, Halves { lo: funnel_word_right(b, x.hi, x.lo, count), hi })
}

/// The upper 64 bits of `high:low << count % 64`.
pub fn funnel_left<B: Words>(b: &B, high: Wide<B>, low: Wide<B>, count: B::Word) -> Wide<B> {
    let (count, far) = split_count(b, count);
    let [top, middle, bottom] =
        [(high.lo, high.hi), (low.hi, high.lo), (low.lo, low.hi)].map(|(lower, upper)| b.select(far, lower, upper));
    Halves { lo: b.funnel(middle, bottom, count), hi: b.funnel(top, middle, count) }
}

/// The lower 64 bits of `high:low >> count % 64`.
pub fn funnel_right<B: Words>(b: &B, high: Wide<B>, low: Wide<B>, count: B::Word) -> Wide<B> {
    let (count, far) = split_count(b, count);
    let [top, middle, bottom] =
        [(high.hi, high.lo), (high.lo, low.hi), (low.hi, low.lo)].map(|(upper, lower)| b.select(far, upper, lower));
    Halves { lo: funnel_word_right(b, middle, bottom, count), hi: funnel_word_right(b, top, middle, count) }
}
