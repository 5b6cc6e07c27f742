//! Region reads and writes.

use crate::call::{Call, Lowered, Refusal, Result, constant, int_bits, lane_bytes, require};
use genx::llvm::{Opcode::*, Predicate, Type, Value};
use std::collections::BTreeSet;

pub fn lower<'m>(stem: &str, call: &Call<'_, 'm>) -> Result<Lowered<'m>> {
    let lanes = match stem {
        "rdregioni" | "rdregionf" => read(call)?,
        "wrregioni" | "wrregionf" | "wrconstregion" => write(call)?,
        _ => return Err(Refusal::Unknown),
    };
    Ok(Lowered::Value(call.shaped_as(lanes, call.ty())))
}

/// The element of the whole vector that each lane of a region stands for.
enum Elements<'m> {
    Known(Vec<i64>),
    /// A vector of `i32`. A lane is poison where the offset breaks a rule.
    Computed(Value<'m>),
}

fn elements<'m>(call: &Call<'_, 'm>, whole: Type<'m>, part: Type<'m>, region: [Value<'m>; 5]) -> Result<Elements<'m>> {
    let [vstride, width, stride, offset, parent_width] = region;
    require(whole.scalar() == part.scalar(), "the region and the vector have different elements")?;
    let size = i64::from(lane_bytes(call.module(), whole)?);
    let (lanes, width, stride) = (i64::from(part.lanes()), constant(width)?, constant(stride)?);
    // One lane is one lane whatever the width says.
    let width = if lanes == 1 { 1 } else { width };
    require(width > 0 && lanes % width == 0, "its width does not divide its lane count")?;
    int_bits(offset.ty())?;
    let rows = lanes / width;
    let offset_per_row = offset.ty().is_vector();
    require(!offset_per_row || i64::from(offset.ty().lanes()) == rows, "it needs one offset for each row")?;
    let vstride = if offset_per_row || rows == 1 { 0 } else { constant(vstride)? };
    let offset_of_row = |row: i64| if offset_per_row { row } else { 0 };

    if let Some(bytes) = offset.const_lanes().and_then(|all| all.iter().map(|one| one.as_signed()).collect()) {
        let bytes: Vec<i64> = bytes;
        require(bytes.iter().all(|bytes| bytes % size == 0), "its offset is inside an element")?;
        let start = |row| (bytes[offset_of_row(row) as usize] / size).saturating_add(row * vstride);
        return Ok(Elements::Known((0..lanes).map(|k| start(k / width).saturating_add(k % width * stride)).collect()));
    }

    let bytes = call.pick(offset, (0..rows).map(offset_of_row));
    let bytes = call.resize(bytes, bytes.ty().with_int(32), true);
    let ty = bytes.ty();
    let mut lawful = call.icmp(Predicate::Eq, call.with_constant(And, bytes, size - 1), ty.zero());
    let first = call.with_constant(AShr, bytes, size.ilog2().into());
    let starts = call.binary(Add, first, call.numbers(32, (0..rows).map(|row| row * vstride)));
    if let Some(parent_width) = parent_width.as_signed().filter(|&width| width > 0 && !offset.is_constant()) {
        let last_column = call.with_constant(Add, call.with_constant(URem, starts, parent_width), (width - 1) * stride);
        lawful = call.binary(And, lawful, call.icmp(Predicate::Ult, last_column, ty.int(parent_width as u64)));
    }
    let starts = call.pick(call.select(lawful, starts, ty.poison()), (0..lanes).map(|k| k / width));
    Ok(Elements::Computed(call.binary(Add, starts, call.numbers(32, (0..lanes).map(|k| k % width * stride)))))
}

fn read<'m>(call: &Call<'_, 'm>) -> Result<Value<'m>> {
    let [whole, region @ ..] = call.operands::<6>()?;
    Ok(match elements(call, whole.ty(), call.ty(), region)? {
        Elements::Known(elements) => call.pick(whole, elements),
        Elements::Computed(elements) => {
            let (whole, lanes) = (call.as_vector(whole), call.ty().lanes());
            (0..lanes).fold(whole.ty().scalar().vector(lanes).poison(), |part, k| {
                let element = call.extract_element(whole, call.lane(elements, k));
                call.insert_element(part, element, call.int(32).int(k.into()))
            })
        }
    })
}

fn write<'m>(call: &Call<'_, 'm>) -> Result<Value<'m>> {
    let [old, new, region @ .., mask] = call.operands::<8>()?;
    let elements = elements(call, old.ty(), new.ty(), region)?;
    let (old, new, lanes) = (call.as_vector(old), call.as_vector(new), new.ty().lanes());
    let mask = call.mask(mask, lanes)?;
    let unmasked = mask.as_splat_int() == Some(1);
    // A lane that a constant mask leaves undefined may be written, which spoils that lane only.
    let may_be_on = |lane: Value<'m>| if lane.is_undef() { lane.ty().int(1) } else { lane };
    let touched = mask
        .const_lanes()
        .map_or(mask, |lanes| Value::const_vector(&lanes.into_iter().map(may_be_on).collect::<Vec<_>>()));
    let elements = match elements {
        Elements::Known(elements) if unmasked => return Ok(call.place(old, new, &elements)),
        Elements::Known(elements) if elements.iter().collect::<BTreeSet<_>>().len() == elements.len() => {
            let kept = call.pick(old, elements.iter().copied());
            return Ok(call.place(old, call.select(mask, new, kept), &elements));
        }
        Elements::Known(elements) => call.numbers(32, elements),
        Elements::Computed(elements) => {
            // A stray write lands in some other register, so its harm is not confined to the result.
            let inside = call.icmp(Predicate::Ult, elements, elements.ty().int(old.ty().lanes().into()));
            let harmless = call.llvm("llvm.vector.reduce.and", &[call.select(touched, inside, mask.ty().int(1))]);
            call.call(call.module().intrinsic("llvm.assume", &[]), &[harmless]);
            elements
        }
    };
    Ok((0..lanes).fold(old, |whole, k| {
        let (element, mut value) = (call.lane(elements, k), call.lane(new, k));
        if touched != mask {
            value = call.select(call.lane(mask, k), value, call.extract_element(whole, element));
        }
        let written = call.insert_element(whole, value, element);
        if unmasked { written } else { call.select(call.lane(touched, k), written, whole) }
    }))
}
