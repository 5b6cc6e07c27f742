use super::{Wide, fits_word, word_range};
use crate::{Halves, Op, Words};

pub fn extend<B: Words>(b: &B, lo: B::Word, signed: bool) -> Wide<B> {
    Halves { lo, hi: if signed { b.sign(lo) } else { b.word(0) } }
}

pub fn add<B: Words>(b: &B, x: Wide<B>, y: Wide<B>) -> Wide<B> {
    if word_range(b, x).zip(word_range(b, y)).is_some_and(|(x, y)| fits_word(x.0 + y.0, x.1 + y.1)) {
        return extend(b, b.add(x.lo, y.lo), true);
    }
    let (lo, carry) = b.add_carry(x.lo, y.lo);
    let part = b.named(b.add(carry, x.hi), "add_hi.part");
    Halves { lo, hi: b.named(b.add(part, y.hi), "add_hi") }
}

/// The sum of up to `2^top_bits` terms, with all their carries found at once from the top bits of the low words.
///
/// The top bits of the low sum exceed the sum of the terms' top bits by what the lower bits carry into them, which
/// is less than the number of terms, and fall short by `2^top_bits` for each carry out of the word.
pub fn sum<B: Words>(b: &B, terms: &[Wide<B>], top_bits: u32) -> Wide<B> {
    let total = |word: &dyn Fn(Wide<B>) -> B::Word| terms.iter().fold(b.word(0), |sum, &term| b.add(sum, word(term)));
    let top = |word| b.lshr(word, b.word(32 - top_bits));
    let lo = total(&|term| term.lo);
    let shortfall = b.sub(top(lo), total(&|term| top(term.lo)));
    Halves { lo, hi: b.sub(total(&|term| term.hi), b.ashr(shortfall, b.word(top_bits))) }
}

pub fn sub<B: Words>(b: &B, x: Wide<B>, y: Wide<B>) -> Wide<B> {
    if word_range(b, x).zip(word_range(b, y)).is_some_and(|(x, y)| fits_word(x.0 - y.1, x.1 - y.0)) {
        return extend(b, b.sub(x.lo, y.lo), true);
    }
    // Taking away a small negative number is adding one with no high word.
    if b.known_constant(y).is_none()
        && word_range(b, y).is_some_and(|(least, greatest)| least > i32::MIN.into() && greatest <= 0)
    {
        return add(b, x, extend(b, b.sub(b.word(0), y.lo), false));
    }
    let (lo, borrow) = b.sub_borrow(x.lo, y.lo);
    Halves { lo, hi: b.sub(b.sub(x.hi, y.hi), borrow) }
}

pub fn negate<B: Words>(b: &B, x: Wide<B>) -> Wide<B> {
    sub(b, b.constant(0), x)
}

/// The magnitude as an unsigned number, so the least value gives itself.
pub fn abs<B: Words>(b: &B, x: Wide<B>) -> Wide<B> {
    if b.is_sign_extended(x) {
        return extend(b, b.apply(Op::Abs, &[x.lo]), false);
    }
    with_sign(b, x, b.sign(x.hi))
}

/// `-x` where `sign` is all ones, and `x` where it is zero.
pub(crate) fn with_sign<B: Words>(b: &B, x: Wide<B>, sign: B::Word) -> Wide<B> {
    sub(b, x.map(|half| b.xor(half, sign)), Halves { lo: sign, hi: sign })
}
