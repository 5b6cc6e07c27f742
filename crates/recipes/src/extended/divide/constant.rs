//! Unsigned division by a constant, through a multiply.

use super::{Bounded, Division, Magic};
use crate::basic::{Shift, Wide, add, compare, extend, mul, mul_high, select, shift, sub};
use crate::{Compare, Op, Words};

/// `divisor` is in `1..=x.max`.
pub fn divide<B: Words>(b: &B, x: Bounded<B::Word>, divisor: u64) -> Division<Wide<B>> {
    if divisor.is_power_of_two() {
        let remainder = x.value.zip(b.constant(divisor - 1), |half, mask| b.and(half, mask));
        return Division { quotient: shift_right(b, x.value, divisor.ilog2()), remainder };
    }
    let y = b.constant(divisor);
    if x.max / divisor == 1 {
        let goes = compare(b, Compare::Uge, x.value, y);
        let quotient = select(b, goes, b.constant(1), b.constant(0));
        return Division { quotient, remainder: select(b, goes, sub(b, x.value, y), x.value) };
    }
    let quotient = Bounded::at_most(b, quotient(b, x, divisor), x.max / divisor).value;
    Division { quotient, remainder: sub(b, x.value, mul(b, quotient, y)) }
}

fn shift_right<B: Words>(b: &B, x: Wide<B>, count: u32) -> Wide<B> {
    shift(b, Shift::LogicalRight, x, b.word(count))
}

fn quotient<B: Words>(b: &B, x: Bounded<B::Word>, divisor: u64) -> Wide<B> {
    let magic = Magic::new(divisor, x.max, if x.fits_word() { 32 } else { 64 });
    let twos = divisor.trailing_zeros();
    let shortens_to_word = !x.fits_word() && x.max >> twos <= u32::MAX.into();
    if twos > 0 && (magic.increment || shortens_to_word) {
        return quotient(b, Bounded::at_most(b, shift_right(b, x.value, twos), x.max >> twos), divisor >> twos);
    }
    let (mut factor, multiplier) = (x.value, b.constant(magic.multiplier));
    if x.fits_word() {
        if magic.increment {
            factor.lo = b.add(b.apply(Op::UMin, &[factor.lo, b.word(u32::MAX - 1)]), b.word(1));
        }
        return extend(b, b.lshr(b.mul_high(factor.lo, multiplier.lo), b.word(magic.shift)), false);
    }
    if magic.increment {
        let is_greatest = b.compare(Compare::Eq, b.and(factor.lo, factor.hi), b.word(u32::MAX));
        factor = add(b, factor, select(b, is_greatest, b.constant(0), b.constant(1)));
    }
    shift_right(b, mul_high(b, factor, multiplier), magic.shift)
}
