use super::Wide;
use crate::{Compare, Known, Logic, Words};

pub fn compare<B: Words>(b: &B, compare: Compare, x: Wide<B>, y: Wide<B>) -> B::Flag {
    if b.is_sign_extended(x) && b.is_sign_extended(y) {
        return b.compare(compare, x.lo, y.lo);
    }
    match compare {
        Compare::Eq | Compare::Ne if b.known_constant(y) == Some(0) => b.compare(compare, b.or(x.lo, x.hi), y.lo),
        Compare::Eq | Compare::Ne => compare_by_halves(b, compare, x, y),
        Compare::Ult | Compare::Slt => less(b, compare, x, y),
        Compare::Ugt | Compare::Sgt => less(b, compare.swapped(), y, x),
        _ => b.invert(self::compare(b, compare.inverted(), x, y)),
    }
}

/// Logic on more than two flags goes through registers, so this avoids it where it can.
fn less<B: Words>(b: &B, less: Compare, x: Wide<B>, y: Wide<B>) -> B::Flag {
    let (least, greatest) = Known::NOTHING.range(less.is_signed());
    let [left, right] = [x.hi, y.hi].map(|hi| b.known(hi).range(less.is_signed()));
    let borrow = b.compare(Compare::Ult, x.lo, y.lo);
    let step = |hi, by: u32| b.add(hi, b.select(borrow, b.word(by), b.word(0)));
    if left.0 >= right.1 {
        b.logic(Logic::And, borrow, b.compare(Compare::Eq, x.hi, y.hi))
    } else if left.1 <= right.0 {
        b.logic(Logic::Or, borrow, b.compare(Compare::Ne, x.hi, y.hi))
    } else if left.0 > least {
        b.compare(less, step(x.hi, u32::MAX), y.hi)
    } else if right.1 < greatest {
        b.compare(less, x.hi, step(y.hi, 1))
    } else if less.is_signed() {
        let mask = |flag| b.select(flag, b.word(u32::MAX), b.word(0));
        let [below, above] = [less, less.swapped()].map(|order| mask(b.compare(order, x.hi, y.hi)));
        b.compare(less, b.add(mask(borrow), below), above)
    } else {
        let tie = b.compare(Compare::Eq, x.hi, y.hi);
        b.compare(less, b.select(tie, x.lo, x.hi), b.select(tie, y.lo, y.hi))
    }
}

/// The high words decide, and the low words break a tie.
pub fn compare_by_halves<B: Words>(b: &B, compare: Compare, x: Wide<B>, y: Wide<B>) -> B::Flag {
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

/// Whether `sum`, which is `x + y`, wrapped.
pub fn carried<B: Words>(b: &B, x: Wide<B>, y: Wide<B>, sum: Wide<B>) -> B::Flag {
    // A high word and a carry that add less than 2^32 cannot bring the other high word round to itself.
    match [(x, y), (y, x)].into_iter().find(|(_, small)| b.known(small.hi).max() < u32::MAX) {
        Some((large, _)) => b.compare(Compare::Ult, sum.hi, large.hi),
        None => compare(b, Compare::Ult, sum, x),
    }
}

pub fn select<B: Words>(b: &B, flag: B::Flag, then: Wide<B>, otherwise: Wide<B>) -> Wide<B> {
    then.zip(otherwise, |then, otherwise| b.select(flag, then, otherwise))
}

/// `x` where `x order y` holds, and `y` elsewhere: a minimum or a maximum.
pub fn pick<B: Words>(b: &B, order: Compare, x: Wide<B>, y: Wide<B>) -> Wide<B> {
    select(b, compare(b, order, x, y), x, y)
}
