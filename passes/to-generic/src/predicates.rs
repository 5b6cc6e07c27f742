//! Runs of `i1` lanes, and their reductions.

use crate::call::{Call, Lowered, Refusal, Result, constant, int_bits, require};
use genx::llvm::{Type, Value};

pub fn lower<'m>(stem: &str, call: &Call<'_, 'm>) -> Result<Lowered<'m>> {
    let result = match stem {
        "rdpredregion" => {
            let [whole, offset] = call.operands()?;
            call.pick(whole, run(whole.ty(), call.ty(), offset)?)
        }
        "wrpredregion" => {
            let [old, new, offset] = call.operands()?;
            let run = run(old.ty(), new.ty(), offset)?;
            call.place(call.as_vector(old), new, &run)
        }
        "wrpredpredregion" => {
            // The mask is as long as `old`, and is read at the same offset.
            let [old, new, offset, mask] = call.operands()?;
            let run = run(old.ty(), new.ty(), offset)?;
            let old = call.as_vector(old);
            call.select(call.mask(mask, old.ty().lanes())?, call.place(old, new, &run), old)
        }
        "all" | "any" => {
            let [lanes] = call.operands()?;
            let reduction = if stem == "all" { "llvm.vector.reduce.and" } else { "llvm.vector.reduce.or" };
            call.llvm(reduction, &[call.mask(lanes, lanes.ty().lanes())?])
        }
        _ => return Err(Refusal::Unknown),
    };
    Ok(Lowered::Value(call.shaped_as(result, call.ty())))
}

fn run(whole: Type<'_>, part: Type<'_>, offset: Value<'_>) -> Result<Vec<i64>> {
    require(int_bits(whole)? == 1 && int_bits(part)? == 1, "its lanes are not i1")?;
    Ok((constant(offset)?..).take(part.lanes() as usize).collect())
}
