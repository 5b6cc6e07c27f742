use crate::Value;

/// Goes through `items`, and has the instruction of each fetched into the cache a little before its turn.
pub fn fetching_ahead<'m, T>(
    items: impl Iterator<Item = T> + Clone,
    instruction: impl Fn(T) -> Value<'m>,
) -> impl Iterator<Item = T> {
    const DISTANCE: usize = 12;
    let mut ahead = items.clone().skip(DISTANCE).map(instruction);
    items.inspect(move |_| ahead.next().into_iter().for_each(prefetch))
}

#[cfg(target_arch = "x86_64")]
fn prefetch(instruction: Value<'_>) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // Its operands lie in front of it.
    for offset in [-192, -128, -64, 0, 63] {
        unsafe { _mm_prefetch::<_MM_HINT_T0>(instruction.raw().cast::<i8>().wrapping_offset(offset)) }
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_: Value<'_>) {}
