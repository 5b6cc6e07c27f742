use super::Wide;
use crate::{Halves, Op, Words};

pub fn extend<B: Words>(b: &B, lo: B::Word, signed: bool) -> Wide<B> {
    Halves { lo, hi: if signed { b.sign(lo) } else { b.word(0) } }
}

pub fn add<B: Words>(b: &B, x: Wide<B>, y: Wide<B>) -> Wide<B> {
    let (lo, carry) = b.add_carry(x.lo, y.lo);
    let part = b.named(b.add(carry, x.hi), "add_hi.part");
    Halves { lo, hi: b.named(b.add(part, y.hi), "add_hi") }
}

pub fn sub<B: Words>(b: &B, x: Wide<B>, y: Wide<B>) -> Wide<B> {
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
    let sign = b.sign(x.hi);
    sub(b, x.map(|half| b.xor(half, sign)), Halves { lo: sign, hi: sign })
}
