use super::{Wide, extend, fits_word, select, word_range};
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

/// Shifts by the count modulo 64.
pub fn shift<B: Words>(b: &B, shift: Shift, x: Wide<B>, whole_count: B::Word) -> Wide<B> {
    let (count, far) = split_count(b, whole_count);
    if let Some((least, greatest)) = word_range(b, x)
        && b.known(whole_count).max() < 32
    {
        let most = b.known(whole_count).max();
        match shift {
            Shift::Left if fits_word(least << most, greatest << most) => return extend(b, b.shl(x.lo, count), true),
            Shift::ArithmeticRight => return extend(b, b.ashr(x.lo, count), true),
            _ => {}
        }
    }
    if shift == Shift::Left {
        let near = Halves { lo: b.shl(x.lo, count), hi: b.funnel(x.hi, x.lo, count) };
        return select(b, far, Halves { lo: b.word(0), hi: near.lo }, near);
    }
    let (hi, fill) = match shift {
        Shift::ArithmeticRight => (b.ashr(x.hi, count), b.sign(x.hi)),
        _ => (b.lshr(x.hi, count), b.word(0)),
    };
    select(b, far, Halves { lo: hi, hi: fill }, Halves { lo: b.funnel_right(x.hi, x.lo, count), hi })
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
    Halves { lo: b.funnel_right(middle, bottom, count), hi: b.funnel_right(top, middle, count) }
}
