//! What is known of a result, from what is known of its operands.

use genx_recipes::{Compare, Known, Op};

/// The least and the greatest number.
type Range = (i64, i64);

pub const FLAG: Known = Known { zeros: !1, ones: 0, unsigned: (0, 1), signed: (0, 1) };

pub fn low_bits(count: u32) -> u32 {
    !u32::MAX.checked_shl(count).unwrap_or(0)
}

/// The bits that may be set.
pub fn possible(known: Known) -> u32 {
    !known.zeros
}

/// Every bit up to the highest one of `bits`.
pub fn and_below(bits: u32) -> u32 {
    low_bits(bits.bit_width())
}

pub fn of(op: Op, [x, y, z]: [Known; 3]) -> Known {
    let both_ways = |range: fn(Range, Range) -> Range| {
        let read_as = |signed| {
            let (least, greatest) = range(x.range(signed), y.range(signed));
            Known::between(least, greatest)
        };
        if is_unbounded(x) || is_unbounded(y) { Known::NOTHING } else { read_as(false).and(read_as(true)) }
    };
    let [(x_least, x_greatest), (y_least, y_greatest)] = [x, y].map(|known| known.range(false));
    let trailing_zeros = |known: Known| known.zeros.trailing_ones();
    let counts = (y.unsigned.0.min(31), y.unsigned.1.min(31));
    match op {
        Op::Add => both_ways(|x, y| (x.0 + y.0, x.1 + y.1)).and(sum_bits(x, y, 0)),
        Op::Sub => {
            both_ways(|x, y| (x.0 - y.1, x.1 - y.0)).and(sum_bits(x, Known { zeros: y.ones, ones: y.zeros, ..y }, 1))
        }
        Op::Carry => Known::between((x_least + y_least) >> 32, (x_greatest + y_greatest) >> 32),
        Op::Borrow => compare(Compare::Ult, x, y).map_or(FLAG, |borrow| Known::exactly(borrow.into())),
        Op::Mul => both_ways(product).and(Known::from_bits(low_bits(trailing_zeros(x) + trailing_zeros(y)), 0)),
        Op::MulHighUnsigned => {
            let high = |x: i64, y: i64| ((x as u64 * y as u64) >> 32) as i64;
            Known::between(high(x_least, y_least), high(x_greatest, y_greatest))
        }
        Op::MulHighSigned => {
            let (least, greatest) = product(x.range(true), y.range(true));
            Known::between(least >> 32, greatest >> 32)
        }
        Op::And | Op::Or | Op::Xor => {
            let (zeros, ones, least, greatest) = match op {
                Op::And => (x.zeros | y.zeros, x.ones & y.ones, 0, x_greatest.min(y_greatest)),
                Op::Or => (x.zeros & y.zeros, x.ones | y.ones, x_least.max(y_least), x_greatest + y_greatest),
                _ => (
                    x.zeros & y.zeros | x.ones & y.ones,
                    x.zeros & y.ones | x.ones & y.zeros,
                    0,
                    x_greatest + y_greatest,
                ),
            };
            // Bits that only repeat the sign in both operands do so in the result.
            let magnitude =
                and_below([x, y].iter().fold(0, |bits, known| bits | known.signed.1.max(!known.signed.0) as u32))
                    as i32;
            let unsigned = (least as u32, greatest.min(u32::MAX.into()) as u32);
            Known { zeros, ones, unsigned, signed: (!magnitude, magnitude) }.and(Known::NOTHING)
        }
        Op::Shl => {
            let scaled = |signed| {
                let (least, greatest) = product(x.range(signed), (1 << counts.0, 1 << counts.1));
                Known::between(least, greatest)
            };
            let bits = match y.constant() {
                Some(_) => Known::from_bits(x.zeros << counts.0 | low_bits(counts.0), x.ones << counts.0),
                None => Known::from_bits(low_bits(trailing_zeros(x) + counts.0), 0),
            };
            if is_unbounded(x) { bits } else { bits.and(scaled(false)).and(scaled(true)) }
        }
        Op::LShr | Op::AShr => {
            let (least, greatest) = x.range(op == Op::AShr);
            let range = Known::between(
                (least >> counts.0).min(least >> counts.1),
                (greatest >> counts.0).max(greatest >> counts.1),
            );
            let moved = |bits| if y.constant().is_some() { bits >> counts.0 } else { 0 };
            range.and(Known::from_bits(moved(x.zeros), moved(x.ones)))
        }
        Op::Funnel => z.constant().map_or(Known::NOTHING, |count| {
            let moved = |high, low| Op::Funnel.evaluate(&[high, low, count]).unwrap_or(0);
            Known::from_bits(moved(x.zeros, y.zeros), moved(x.ones, y.ones))
        }),
        Op::UMin | Op::SMin | Op::UMax | Op::SMax => {
            let [first, second] = [x, y].map(|known| known.range(matches!(op, Op::SMin | Op::SMax)));
            let pick = if matches!(op, Op::UMin | Op::SMin) { i64::min } else { i64::max };
            x.or(y).and(Known::between(pick(first.0, second.0), pick(first.1, second.1)))
        }
        Op::Abs => Known::between(0, x.range(true).0.abs().max(x.range(true).1.abs())),
        Op::LeadingZeros => Known::between(x.unsigned.1.leading_zeros().into(), x.unsigned.0.leading_zeros().into()),
        Op::LowestBit => Known::between(if x_least == 0 { -1 } else { 0 }, 31),
        Op::CountOnes => Known::between(x.ones.count_ones().into(), possible(x).count_ones().into()),
        Op::ReverseBits => Known::from_bits(x.zeros.reverse_bits(), x.ones.reverse_bits()),
        _ => Known::NOTHING,
    }
}

/// The answer, if it is the same for all values.
pub fn compare(compare: Compare, x: Known, y: Known) -> Option<bool> {
    let [first, second] = [x, y].map(|known| known.range(compare.is_signed()));
    let may_tie = x.ones & y.zeros == 0 && x.zeros & y.ones == 0 && first.0 <= second.1 && second.0 <= first.1;
    let may_happen = [first.0 < second.1, may_tie, first.1 > second.0];
    let mut answers = compare.outcomes().into_iter().zip(may_happen).filter(|&(_, may)| may).map(|(answer, _)| answer);
    let first = answers.next()?;
    answers.all(|answer| answer == first).then_some(first)
}

fn is_unbounded(known: Known) -> bool {
    known.unsigned == Known::NOTHING.unsigned && known.signed == Known::NOTHING.signed
}

fn product(x: Range, y: Range) -> Range {
    let corners = [(x.0, y.0), (x.0, y.1), (x.1, y.0), (x.1, y.1)].map(|(x, y)| x.checked_mul(y));
    let widen = |(least, greatest): Range, corner: Option<i64>| Some((least.min(corner?), greatest.max(corner?)));
    corners.into_iter().try_fold((i64::MAX, i64::MIN), widen).unwrap_or((i64::MIN, i64::MAX))
}

/// A bit of a sum is known where both operands' bits are, and the least and the greatest sum carry alike into it.
fn sum_bits(x: Known, y: Known, carry: u32) -> Known {
    let decided = (x.zeros | x.ones) & (y.zeros | y.ones);
    if decided == 0 {
        return Known::NOTHING;
    }
    let [least, greatest] =
        [(x.ones, y.ones), (!x.zeros, !y.zeros)].map(|(x, y)| x.wrapping_add(y).wrapping_add(carry));
    let decided = decided & !(least ^ greatest);
    Known::from_bits(decided & !least, decided & least)
}
