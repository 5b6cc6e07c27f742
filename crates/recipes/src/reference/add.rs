use crate::basic::{Wide, select};
use crate::{Compare, Halves, Logic, Words};

/// A sum whose upper word is still three terms, which some targets add in one instruction.
pub struct Sum<W> {
    pub lo: W,
    pub hi_terms: [W; 3],
}

pub fn add<B: Words>(b: &B, x: Wide<B>, y: Wide<B>) -> Sum<B::Word> {
    let (lo, carry) = b.add_carry(x.lo, y.lo);
    Sum { lo, hi_terms: [carry, x.hi, y.hi] }
}

pub fn sub<B: Words>(b: &B, x: Wide<B>, y: Wide<B>) -> Sum<B::Word> {
    let (lo, borrow) = b.sub_borrow(x.lo, y.lo);
    let negate = |word| b.sub(b.word(0), word);
    Sum { lo, hi_terms: [x.hi, negate(borrow), b.named(negate(y.hi), "negative.hi")] }
}

/// Clamps to the type of the operands.
pub fn saturating_add<B: Words>(b: &B, x: Wide<B>, y: Wide<B>, signed: bool) -> Wide<B> {
    let (lo, carry) = b.add_carry(x.lo, y.lo);
    let (part, first_carry) = b.add_carry(x.hi, y.hi);
    let (hi, second_carry) = b.add_carry(part, carry);
    let sum = Halves { lo, hi };
    if !signed {
        let overflowed = b.compare(Compare::Ne, b.or(first_carry, second_carry), b.word(0));
        return select(b, overflowed, b.constant(u64::MAX), sum);
    }
    let [x_sign, y_sign, sum_sign] = [x.hi, y.hi, hi].map(|word| b.and(word, b.word(1 << 31)));
    let operands_agree = b.compare(Compare::Eq, x_sign, y_sign);
    let overflowed = b.logic(Logic::And, operands_agree, b.compare(Compare::Ne, x_sign, sum_sign));
    let capped = select(b, overflowed, b.constant(i64::MAX as u64), sum);
    let downward = b.logic(Logic::And, overflowed, b.compare(Compare::Slt, x_sign, b.word(0)));
    select(b, downward, b.constant(i64::MIN as u64), capped)
}

/// Clamps the sum of unsigned operands to an unsigned word.
pub fn saturating_add_to_word<B: Words>(b: &B, x: Wide<B>, y: Wide<B>) -> B::Word {
    let (lo, carry) = b.add_carry(x.lo, y.lo);
    let excess = b.or(b.or(x.hi, y.hi), carry);
    b.select(b.compare(Compare::Ne, excess, b.word(0)), b.word(u32::MAX), lo)
}
