use super::Wide;
use crate::{Compare, Logic, Words};

pub fn compare<B: Words>(b: &B, compare: Compare, x: Wide<B>, y: Wide<B>) -> B::Flag {
    let lo = b.compare(compare.unsigned(), x.lo, y.lo);
    match compare {
        Compare::Eq => b.logic(Logic::And, lo, b.compare(compare, x.hi, y.hi)),
        Compare::Ne => b.logic(Logic::Or, lo, b.compare(compare, x.hi, y.hi)),
        _ => {
            let tie = b.logic(Logic::And, lo, b.compare(Compare::Eq, x.hi, y.hi));
            b.logic(Logic::Or, tie, b.compare(compare.strict(), x.hi, y.hi))
        }
    }
}

pub fn select<B: Words>(b: &B, flag: B::Flag, then: Wide<B>, otherwise: Wide<B>) -> Wide<B> {
    then.zip(otherwise, |then, otherwise| b.select(flag, then, otherwise))
}

/// `x` where `x order y` holds, and `y` elsewhere: a minimum or a maximum.
pub fn pick<B: Words>(b: &B, order: Compare, x: Wide<B>, y: Wide<B>) -> Wide<B> {
    select(b, compare(b, order, x, y), x, y)
}
