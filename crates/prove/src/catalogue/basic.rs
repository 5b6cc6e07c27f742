use super::{ANY, List, between, exactly, flag, i, u};
use crate::{Arithmetic, Spec};
use genx_recipes::basic::{self, Shift};
use genx_recipes::{Compare, Words};

pub const SHIFTS: [Shift; 3] = [Shift::Left, Shift::LogicalRight, Shift::ArithmeticRight];

pub fn list<B: Words + 'static>(list: &mut List<B>) {
    let sums = [
        [ANY, ANY],
        [i(31), i(31)],
        [i(32), i(32)],
        [u(32), u(32)],
        [u(31), u(31)],
        [ANY, exactly(1)],
        [ANY, exactly(-8)],
    ];
    list.add("basic::add", Spec::Wrapping(Arithmetic::Add), &sums, |b, [x, y]| basic::add(b, x, y));
    list.add("basic::sub", Spec::Wrapping(Arithmetic::Sub), &sums, |b, [x, y]| basic::sub(b, x, y));
    for (terms, top_bits) in [(3, 2), (4, 2), (5, 3)] {
        list.add(&format!("basic::sum of {terms}"), Spec::Sum(terms), &[[ANY; 3]], move |b, operands| {
            basic::sum(b, &operands.into_iter().cycle().take(terms).collect::<Vec<_>>(), top_bits)
        });
    }
    let spec = Spec::Overflowing { arithmetic: Arithmetic::Add, signed: false };
    list.two_results(
        "basic::carried",
        spec,
        &[[ANY, ANY], [ANY, u(32)], [u(63), ANY], [ANY, exactly(-8)]],
        |b, [x, y]| {
            let sum = basic::add(b, x, y);
            [sum, flag(b, basic::carried(b, x, y, sum))]
        },
    );
    list.add("basic::negate", Spec::Negate, &[[ANY], [i(32)], [i(31)]], |b, [x]| basic::negate(b, x));
    list.add("basic::abs", Spec::Abs, &[[ANY], [i(32)], [u(63)]], |b, [x]| basic::abs(b, x));

    let upper_half = between(1 << 63, (1 << 64) - 1);
    let orders = [
        [ANY, ANY],
        [i(32), i(32)],
        [ANY, exactly(0)],
        [ANY, u(32)],
        [u(32), ANY],
        [u(63), u(63)],
        [i(48), upper_half],
    ];
    for compare in Compare::ALL {
        list.add(&format!("basic::compare {compare:?}"), Spec::Compare(compare), &orders, move |b, [x, y]| {
            flag(b, basic::compare(b, compare, x, y))
        });
    }
    for order in [Compare::Ult, Compare::Ugt, Compare::Slt, Compare::Sgt] {
        list.add(&format!("basic::pick {order:?}"), Spec::Pick(order), &orders[..2], move |b, [x, y]| {
            basic::pick(b, order, x, y)
        });
    }

    let counts = [ANY, u(5), between(32, 63), exactly(0), exactly(13), exactly(32), exactly(45)];
    let shifts =
        [&counts.map(|count| [ANY, count])[..], &[[i(16), u(4)], [i(32), u(5)], [i(32), ANY], [u(32), ANY]]].concat();
    for shift in SHIFTS {
        list.add(&format!("basic::shift {shift:?}"), Spec::Shift(shift), &shifts, move |b, [x, count]| {
            basic::shift(b, shift, x, count.lo)
        });
    }
    let funnels = counts.map(|count| [ANY, ANY, count]);
    list.add("basic::funnel_left", Spec::Funnel { left: true }, &funnels, |b, [x, y, count]| {
        basic::funnel_left(b, x, y, count.lo)
    });
    list.add("basic::funnel_right", Spec::Funnel { left: false }, &funnels, |b, [x, y, count]| {
        basic::funnel_right(b, x, y, count.lo)
    });

    let factors = [
        [ANY, ANY],
        [u(32), u(32)],
        [ANY, u(16)],
        [i(16), i(16)],
        [i(32), i(32)],
        [ANY, exactly(5)],
        [ANY, exactly(-3)],
        [ANY, exactly(0xffff_ffff)],
        [ANY, exactly(1 << 40)],
        [u(32), exactly(0x1_0000_0001)],
        [u(20), exactly(0x10_0001)],
    ];
    list.add("basic::mul", Spec::Wrapping(Arithmetic::Mul), &factors, |b, [x, y]| basic::mul(b, x, y));
    let factors = [[ANY, ANY], [ANY, u(32)]];
    list.add("basic::mul_high", Spec::MulHigh { signed: false }, &factors, |b, [x, y]| basic::mul_high(b, x, y));
    list.add("basic::mul_high_signed", Spec::MulHigh { signed: true }, &factors, |b, [x, y]| {
        basic::mul_high_signed(b, x, y)
    });
}
