use crate::basic::{Wide, compare_by_halves, select};
use crate::{Compare, Logic, Words};

pub fn compare<B: Words>(b: &B, compare: Compare, x: Wide<B>, y: Wide<B>) -> B::Flag {
    if matches!(compare, Compare::Eq | Compare::Ne) {
        return compare_by_halves(b, compare, x, y);
    }
    let lo = b.compare(compare.unsigned(), x.lo, y.lo);
    let tie = b.logic(Logic::And, b.compare(Compare::Eq, x.hi, y.hi), lo);
    b.logic(Logic::Or, tie, b.compare(compare.strict(), x.hi, y.hi))
}

/// Ends in a comparison of words: the hardware can write part of a predicate register with nothing else.
pub fn compare_as_last_step<B: Words>(b: &B, question: Compare, x: Wide<B>, y: Wide<B>) -> B::Flag {
    let mask = |flag| b.select(flag, b.word(u32::MAX), b.word(0));
    let holds = if matches!(question, Compare::Eq | Compare::Ne) {
        let masks = x.zip(y, |x, y| b.compare(question, x, y)).map(mask);
        if question == Compare::Eq { b.and(masks.lo, masks.hi) } else { b.or(masks.lo, masks.hi) }
    } else {
        mask(compare(b, question, x, y))
    };
    b.compare(Compare::Eq, holds, b.word(u32::MAX))
}

/// `negated` is `0 - x`.
pub fn abs<B: Words>(b: &B, x: Wide<B>, negated: Wide<B>) -> Wide<B> {
    select(b, b.compare(Compare::Slt, x.hi, b.word(0)), negated, x)
}
