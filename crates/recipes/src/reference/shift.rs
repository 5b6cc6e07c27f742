use crate::basic::{Shift, Wide};
use crate::{Compare, Halves, Op, Words};

/// What becomes of a word's shift count above 31, in a lane whose result is then masked away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counts {
    /// The GPU takes it modulo 32. To LLVM the result is poison.
    Raw,
    Masked,
}

fn right_shift(shift: Shift) -> Op {
    if shift == Shift::ArithmeticRight { Op::AShr } else { Op::LShr }
}

/// Shifts by a count in `1..32`.
pub fn shift_near<B: Words>(b: &B, shift: Shift, x: Wide<B>, count: B::Word) -> Wide<B> {
    let rest = b.sub(b.word(32), count);
    if shift == Shift::Left {
        return Halves { lo: b.shl(x.lo, count), hi: b.or(b.shl(x.hi, count), b.lshr(x.lo, rest)) };
    }
    let (lo, hi) = (b.lshr(x.lo, count), b.apply(right_shift(shift), &[x.hi, count]));
    Halves { lo: b.or(lo, b.shl(x.hi, rest)), hi }
}

/// Shifts by a count in `32..64`.
pub fn shift_far<B: Words>(b: &B, shift: Shift, x: Wide<B>, count: B::Word) -> Wide<B> {
    let count = b.sub(count, b.word(32));
    let moved = |op, word| if b.known(count).is_zero() { word } else { b.apply(op, &[word, count]) };
    match shift {
        Shift::Left => Halves { lo: b.word(0), hi: moved(Op::Shl, x.lo) },
        Shift::LogicalRight => Halves { lo: moved(Op::LShr, x.hi), hi: b.word(0) },
        Shift::ArithmeticRight => Halves { lo: moved(Op::AShr, x.hi), hi: b.sign(x.hi) },
    }
}

/// Shifts by `count % 64`: works out every part that the result may have, and masks away those that it has not.
pub fn shift<B: Words>(b: &B, shift: Shift, x: Wide<B>, count: B::Word, counts: Counts) -> Wide<B> {
    let in_range = |count| if counts == Counts::Masked { b.and(count, b.word(31)) } else { count };
    let left = |word, count| b.shl(word, in_range(count));
    let right = |word, count| b.lshr(word, in_range(count));

    let count = b.named(b.and(count, b.word(63)), "count");
    let rest = b.named(b.sub(b.word(32), count), "count.rest");
    let far_or_zero = [b.compare(Compare::Uge, count, b.word(32)), b.compare(Compare::Eq, count, b.word(0))];
    let [near, nonzero] = far_or_zero.map(|flag| b.select(flag, b.word(0), b.word(u32::MAX)));
    let if_near = |word| b.and(word, near);
    let if_far = |word| b.and(word, b.not(near));

    if shift == Shift::Left {
        let lo = if_near(left(x.lo, count));
        let jumped = if_far(left(x.lo, b.sub(b.word(0), rest)));
        let crossed = if_near(right(b.and(x.lo, nonzero), rest));
        return Halves { lo, hi: b.or(if_near(left(x.hi, count)), b.or(jumped, crossed)) };
    }
    let crossed = if_near(left(b.and(x.hi, nonzero), rest));
    let jumped = if_far(right(x.hi, b.sub(count, b.word(32))));
    let lo = b.or(b.or(if_near(right(x.lo, count)), crossed), jumped);
    let hi = if_near(right(x.hi, count));
    if shift == Shift::LogicalRight {
        return Halves { lo, hi };
    }
    let sign = b.sign(x.hi);
    let hi_fill = b.and(left(sign, if_near(rest)), nonzero);
    let lo_fill = if_far(left(sign, b.sub(b.word(63), count)));
    Halves { lo: b.or(lo, lo_fill), hi: b.or(hi, hi_fill) }
}
