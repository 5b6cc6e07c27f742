//! Where the halves of 64-bit lanes lie.

use genx::llvm::{Module, Type, Value};
use genx::{Builder, Region};
use genx_recipes::Halves;

/// Whether `ty` is a 64-bit integer or pointer, or a vector of them.
pub fn is_wide(module: &Module, ty: Type<'_>) -> bool {
    let scalar = ty.scalar();
    scalar.int_bits().or_else(|| Some(module.pointer_bits(scalar.address_space()?))) == Some(64)
}

/// Whether such a value is the result or the first operand of `instruction`.
pub fn touches_wide(module: &Module, instruction: Value<'_>) -> bool {
    is_wide(module, instruction.ty()) || instruction.operand_count() > 0 && is_wide(module, instruction.operand(0).ty())
}

/// The even and the odd words.
pub fn regions(lanes: u32) -> Halves<Region> {
    Halves { lo: 0, hi: 1 }.map(|offset| Region::row(lanes, 2, offset))
}

/// 64-bit integers or doubles as twice as many words.
pub fn as_words<'m>(builder: &Builder<'m>, wide: Value<'m>) -> Value<'m> {
    builder.bitcast(wide, builder.module().int_type(32).vector(2 * wide.ty().lanes()))
}

/// The words that hold `halves`: those with only the low ones written, and the whole.
pub fn interleave<'m>(builder: &Builder<'m>, halves: Halves<Value<'m>>) -> (Value<'m>, Value<'m>) {
    let (word, lanes) = (halves.lo.ty().scalar(), halves.lo.ty().lanes());
    let partial = builder.write_region(word.vector(2 * lanes).undef(), halves.lo, regions(lanes).lo);
    (partial, builder.write_region(partial, halves.hi, regions(lanes).hi))
}

/// The lanes of an integer constant, with `None` for an undefined one. A constant expression has no lanes.
pub fn constant_lanes(constant: Value<'_>) -> Option<Vec<Option<u64>>> {
    let lane = |lane: Value<'_>| if lane.is_undef() { Some(None) } else { lane.as_int().map(Some) };
    constant.const_lanes()?.into_iter().map(lane).collect()
}
