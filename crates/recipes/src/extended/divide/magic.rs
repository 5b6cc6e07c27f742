//! The multiplier that stands for a constant divisor.

/// `x / divisor == (x + increment) * multiplier >> (bits + shift)` for every `x` up to a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Magic {
    /// Below `2^bits`.
    pub multiplier: u64,
    pub shift: u32,
    /// Saturating at `2^bits - 1` does no harm: a divisor of that number never needs the increment.
    pub increment: bool,
}

impl Magic {
    /// The one with the least shift. `divisor` is no power of two, and is at most `max`, which fits `bits` bits.
    pub fn new(divisor: u64, max: u64, bits: u32) -> Self {
        let (wide, longest) = (u128::from(divisor), divisor.ilog2());
        // The error grows with `x`, and does most harm just below a multiple of the divisor.
        let worst = u128::from(max) - (u128::from(max) + 1) % wide;
        let rounded_up = |shift: u32| {
            let scale = 1_u128 << (bits + shift);
            let multiplier = scale.div_ceil(wide);
            let is_exact = (multiplier * wide - scale) * worst < scale;
            is_exact.then_some(Self { multiplier: multiplier as u64, shift, increment: false })
        };
        // If rounding up errs by more than 2^longest, rounding down errs by less.
        let multiplier = ((1_u128 << (bits + longest)) / wide) as u64;
        (0..=longest).find_map(rounded_up).unwrap_or(Self { multiplier, shift: longest, increment: true })
    }
}
