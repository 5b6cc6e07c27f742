use super::{ANY, List, between, exactly, flag, i, sign, u, word};
use crate::{Arithmetic, Spec};
use genx_recipes::Words;
use genx_recipes::extended::{self, Integer};

pub fn list<B: Words + 'static>(list: &mut List<B>) {
    bits(list);
    for signed in [false, true] {
        divisions(list, signed);
        conversions(list, signed);
        overflows(list, signed);
        saturations(list, signed);
    }
}

fn bits<B: Words + 'static>(list: &mut List<B>) {
    let cases = [[ANY], [u(32)]];
    list.add("extended::leading_zeros", Spec::LeadingZeros, &cases, |b, [x]| word(b, extended::leading_zeros(b, x)));
    list.add("extended::trailing_zeros", Spec::TrailingZeros, &cases, |b, [x]| word(b, extended::trailing_zeros(b, x)));
    list.add("extended::count_ones", Spec::CountOnes, &cases, |b, [x]| word(b, extended::count_ones(b, x)));
    list.add("extended::swap_bytes", Spec::SwapBytes, &cases, |b, [x]| extended::swap_bytes(b, x));
    list.add("extended::reverse_bits", Spec::ReverseBits, &cases, |b, [x]| extended::reverse_bits(b, x));
}

fn divisions<B: Words + 'static>(list: &mut List<B>, signed: bool) {
    let narrow = if signed { i } else { u };
    let divide = move |b: &B, [x, y]: [_; 2]| {
        let division = extended::divide(b, x, y, signed);
        [division.quotient, division.remainder]
    };
    let mut cases = vec![[ANY, ANY], [ANY, narrow(32)], [ANY, narrow(16)], [narrow(32), ANY], [narrow(32), narrow(32)]];
    cases.extend([
        [narrow(16), narrow(16)],
        [ANY, between(1 << 32, (1 << 63) - 1)],
        [u(63), u(31)],
        [u(8), between(256, 511)],
    ]);
    list.two_results(
        &format!("extended::divide by a variable, {}", sign(signed)),
        Spec::Divide { signed },
        &cases,
        divide,
    );

    // 7 needs the increment, and 14 a shift first.
    let divisors = [0, 1, 3, 7, 14, 1000, 1 << 20, 1 << 40, 10_000_000_019, -1, -5, -1 << 63];
    cases = divisors.map(|divisor| [ANY, exactly(divisor)]).to_vec();
    cases.extend([3, 7, 14, 16, -3].map(|divisor| [narrow(32), exactly(divisor)]));
    cases.extend([[narrow(35), exactly(86_400)], [narrow(48), exactly(7)], [u(8), exactly(200)]]);
    list.two_results(
        &format!("extended::divide by a constant, {}", sign(signed)),
        Spec::Divide { signed },
        &cases,
        divide,
    );
}

fn conversions<B: Words + 'static>(list: &mut List<B>, signed: bool) {
    let name = |recipe: &str| format!("extended::{recipe}, {}", sign(signed));
    let to = |bits| Spec::ToFloat { signed, bits };
    let cases = [[ANY], [u(32)], [i(32)], [u(40)], [i(41)], [i(42)], [u(48)], [i(49)], [u(49)], [i(50)], [u(63)]];
    list.add(&name("to_float"), to(32), &cases, move |b, [x]| word(b, extended::to_float(b, x, signed)));
    list.add(&name("to_float_for_half"), to(16), &cases[..3], move |b, [x]| {
        word(b, extended::to_float_for_half(b, x, signed))
    });
    let cases = [[ANY], [u(32)], [u(53)], [i(54)], [u(54)]];
    list.add(&name("to_double"), to(64), &cases, move |b, [x]| extended::to_double(b, x, signed));
    for saturating in [false, true] {
        let name = |recipe| name(recipe) + if saturating { ", saturating" } else { "" };
        let from = |bits| Spec::FromFloat { signed, saturating, bits };
        list.add(&name("from_float"), from(32), &[[u(32)]], move |b, [x]| {
            extended::from_float(b, x.lo, signed, saturating)
        });
        list.add(&name("from_double"), from(64), &[[ANY]], move |b, [x]| {
            extended::from_double(b, x, signed, saturating)
        });
    }
}

fn overflows<B: Words + 'static>(list: &mut List<B>, signed: bool) {
    let cases = [[ANY, ANY], [i(32), i(32)], [u(32), u(32)], [u(63), u(63)]];
    for arithmetic in [Arithmetic::Add, Arithmetic::Sub, Arithmetic::Mul] {
        let name = format!("extended::overflowing_{arithmetic:?}, {}", sign(signed)).to_lowercase();
        list.two_results(&name, Spec::Overflowing { arithmetic, signed }, &cases, move |b, [x, y]| {
            let (result, overflowed) = match arithmetic {
                Arithmetic::Add => extended::overflowing_add(b, x, y, signed),
                Arithmetic::Sub => extended::overflowing_sub(b, x, y, signed),
                Arithmetic::Mul => extended::overflowing_mul(b, x, y, signed),
            };
            [result, flag(b, overflowed)]
        });
    }
}

fn saturations<B: Words + 'static>(list: &mut List<B>, signed: bool) {
    let narrow = if signed { i(32) } else { u(32) };
    let name = |recipe: &str| format!("extended::{recipe}, {}", sign(signed));
    let saturating = |arithmetic, to| Spec::Saturating { arithmetic, signed, to };
    for to in [8, 16, 32, 48, 64].into_iter().flat_map(|bits| [false, true].map(|signed| Integer { bits, signed })) {
        let name = |recipe| format!("{} to {}{}", name(recipe), if to.signed { 'i' } else { 'u' }, to.bits);
        list.add(&name("saturate"), Spec::Saturate { signed, to }, &[[ANY], [narrow]], move |b, [x]| {
            extended::saturate(b, x, signed, to)
        });
        list.add(
            &name("saturating_add"),
            saturating(Arithmetic::Add, to),
            &[[ANY; 2], [narrow; 2]],
            move |b, [x, y]| extended::saturating_add(b, x, y, signed, to),
        );
    }
    let spec = saturating(Arithmetic::Sub, Integer { bits: 64, signed });
    list.add(&name("saturating_sub"), spec, &[[ANY; 2], [narrow; 2]], move |b, [x, y]| {
        extended::saturating_sub(b, x, y, signed)
    });
    list.add(&name("saturating_shift"), Spec::SaturatingShift { signed }, &[[ANY; 2]], move |b, [x, count]| {
        extended::saturating_shift(b, x, count.lo, signed)
    });
}
