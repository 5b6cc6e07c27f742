//! Seeded tests on operands where recipes go wrong.

use crate::{Claim, Counterexample, Numbers, Shape};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

/// Runs the claim on `samples` sets of operands, going round the rounding modes and reciprocal errors.
pub fn test(claim: &Claim, samples: usize) -> Result<(), Counterexample> {
    let random = &mut SmallRng::seed_from_u64(0);
    Numbers::variants()
        .cycle()
        .take(samples)
        .try_for_each(|numbers| claim.check(operands(random, claim.shapes), numbers))
}

fn operands(random: &mut SmallRng, shapes: [Shape; 3]) -> [u64; 3] {
    let [x, y, z] = shapes.map(|shape| shape.fit(value(random, shape)));
    let magnitude = |bits: u64| (bits as i64).unsigned_abs();
    let related = match random.random_range(0..10) {
        // Beside a tie in a comparison, a carry, a step of the quotient, and an overflow of the product.
        0 => y,
        1 => y.wrapping_neg(),
        2 => y ^ (x & [0xffff_ffff, 0xffff_ffff << 32][random.random_range(0..2)]),
        3 | 4 => x - x.checked_rem(y).unwrap_or(0),
        5 => x.wrapping_sub((x as i64).checked_rem(y as i64).unwrap_or(0) as u64),
        6 => (u64::MAX >> random.random_range(0..2)).checked_div(magnitude(y)).unwrap_or(0),
        _ => return [x, y, z],
    };
    [shapes[0].fit(nudged(random, related)), y, z]
}

fn nudged(random: &mut SmallRng, bits: u64) -> u64 {
    bits.wrapping_add_signed(random.random_range(-1..=1))
}

fn value(random: &mut SmallRng, shape: Shape) -> u64 {
    let (noise, place) = (random.random::<u64>(), random.random_range(0..64));
    let bits = match random.random_range(0..9) {
        0 => return noise,
        1 => return [shape.least, shape.greatest][place % 2] as u64,
        2 => noise >> place,
        3 => 1 << place,
        4 => u64::MAX << place >> random.random_range(0..64),
        // Halfway between two floats or two doubles, with perhaps one bit far below.
        5 => {
            let width = [25, 54][place % 2];
            let tie = (noise >> (64 - width) | 1 << (width - 1) | 1) << random.random_range(0..=64 - width);
            tie | ((1 << random.random_range(0..64)) % (1 << tie.trailing_zeros()))
        }
        // The bits of a float and of a double, about the range of integers, or of any size.
        6 => {
            u64::from(((noise >> place) as i64 as f32 * [1.0, -1.0, 2.0, f32::INFINITY][noise as usize % 4]).to_bits())
        }
        7 => ((noise >> place) as f64 * [1.0, -1.0, 2.0, 0.5, f64::INFINITY][noise as usize % 5]).to_bits(),
        _ => [f64::to_bits, |float| (float as f32).to_bits().into()][place % 2](
            2_f64.powi(random.random_range(-1..66)).copysign(noise as i64 as f64),
        ),
    };
    let bits = nudged(random, bits);
    if random.random_ratio(1, 4) { bits.wrapping_neg() } else { bits }
}
