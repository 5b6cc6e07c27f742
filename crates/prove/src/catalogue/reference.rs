use super::basic::SHIFTS;
use super::{ANY, List, between, exactly, flag, sign, word};
use crate::{Arithmetic, Spec};
use genx_recipes::basic::{Wide, negate};
use genx_recipes::extended::Integer;
use genx_recipes::reference::{self, Counts, Sum};
use genx_recipes::{Compare, Halves, Words};

fn total<B: Words>(b: &B, Sum { lo, hi_terms: [first, second, third] }: Sum<B::Word>) -> Wide<B> {
    Halves { lo, hi: b.add(b.add(first, second), third) }
}

pub fn list<B: Words + 'static>(list: &mut List<B>) {
    let any = [[ANY; 2]];
    list.add("reference::add", Spec::Wrapping(Arithmetic::Add), &any, |b, [x, y]| total(b, reference::add(b, x, y)));
    list.add("reference::sub", Spec::Wrapping(Arithmetic::Sub), &any, |b, [x, y]| total(b, reference::sub(b, x, y)));
    list.add("reference::abs", Spec::Abs, &[[ANY]], |b, [x]| reference::abs(b, x, negate(b, x)));

    let saturating =
        |signed, bits| Spec::Saturating { arithmetic: Arithmetic::Add, signed, to: Integer { bits, signed } };
    for signed in [false, true] {
        list.add(
            &format!("reference::saturating_add, {}", sign(signed)),
            saturating(signed, 64),
            &any,
            move |b, [x, y]| reference::saturating_add(b, x, y, signed),
        );
    }
    list.add("reference::saturating_add_to_word", saturating(false, 32), &any, |b, [x, y]| {
        word(b, reference::saturating_add_to_word(b, x, y))
    });

    for compare in Compare::ALL {
        list.add(&format!("reference::compare {compare:?}"), Spec::Compare(compare), &any, move |b, [x, y]| {
            flag(b, reference::compare(b, compare, x, y))
        });
        list.add(
            &format!("reference::compare_as_last_step {compare:?}"),
            Spec::Compare(compare),
            &any,
            move |b, [x, y]| flag(b, reference::compare_as_last_step(b, compare, x, y)),
        );
    }

    for shift in SHIFTS {
        let (name, spec) = (|recipe| format!("reference::{recipe} {shift:?}"), Spec::Shift(shift));
        list.add(&name("shift"), spec, &any, move |b, [x, count]| {
            reference::shift(b, shift, x, count.lo, Counts::Masked)
        });
        list.add(&name("shift_near"), spec, &[[ANY, between(1, 31)]], move |b, [x, count]| {
            reference::shift_near(b, shift, x, count.lo)
        });
        list.add(&name("shift_far"), spec, &[[ANY, between(32, 63)], [ANY, exactly(32)]], move |b, [x, count]| {
            reference::shift_far(b, shift, x, count.lo)
        });
    }
}
