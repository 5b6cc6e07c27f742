//! Lane-wise arithmetic. Most of it is done exactly in a wider integer, and then cut or clamped.

use crate::call::{Call, Lowered, Refusal, Result, constant, int_bits, require};
use crate::host::Query;
use genx::llvm::{FloatPredicate, Opcode::*, Predicate, Type, Value};

pub fn lower<'m>(stem: &str, call: &Call<'_, 'm>) -> Result<Lowered<'m>> {
    let signed = stem.starts_with('s');
    let (value, signed) = match stem {
        "addc" | "subb" => {
            let [x, y] = alike(call)?;
            let result = call.binary(if stem == "addc" { Add } else { Sub }, x, y);
            let wrapped = call.icmp(if stem == "addc" { Predicate::Ult } else { Predicate::Ugt }, result, x);
            return Ok(Lowered::Pair([call.resize(wrapped, x.ty(), false), result]));
        }
        "uimad" | "simad" => {
            let operands @ [narrow, _, _] = alike(call)?;
            let [x, y, z] = doubled(call, operands, signed)?;
            let sum = call.binary(Add, call.binary(Mul, x, y), z);
            return Ok(Lowered::Pair([high_half(call, sum)?, call.resize(sum, narrow.ty(), false)]));
        }
        "umulh" | "smulh" => {
            let [x, y] = doubled(call, alike(call)?, signed)?;
            (high_half(call, call.binary(Mul, x, y))?, signed)
        }
        "add3" => {
            let [x, y, z] = alike(call)?;
            require(x.ty() == call.ty(), "its result and its operands differ in width")?;
            (call.binary(Add, call.binary(Add, x, y), z), false)
        }
        "bfn" => {
            let [x, y, z, table] = operands(call)?;
            require(x.ty() == y.ty() && x.ty() == z.ty() && int_bits(x.ty()).is_ok(), "its operands differ in type")?;
            (look_up(call, x.ty(), &[x, y, z], constant(table)? as u8), false)
        }
        "rol" | "ror" => {
            let [x, count] = alike(call)?;
            (call.llvm(if stem == "rol" { "llvm.fshl" } else { "llvm.fshr" }, &[x, x, count]), false)
        }
        "lzd" => (call.llvm("llvm.ctlz", &[alike::<1>(call)?[0], call.int(1).zero()]), false),
        "fbl" => {
            let [x] = alike(call)?;
            let lowest = call.llvm("llvm.cttz", &[x, call.int(1).zero()]);
            (call.select(call.icmp(Predicate::Eq, x, x.ty().zero()), x.ty().int(u64::MAX), lowest), true)
        }
        "cbit" => (call.llvm("llvm.ctpop", &alike::<1>(call)?), false),
        "bfrev" => (call.llvm("llvm.bitreverse", &alike::<1>(call)?), false),
        "absi" => (call.llvm("llvm.abs", &[alike::<1>(call)?[0], call.int(1).zero()]), false),
        "smin" | "smax" | "umin" | "umax" => (call.llvm(&format!("llvm.{stem}"), &alike::<2>(call)?), signed),
        "fptosi.sat" | "fptoui.sat" => {
            let x = float(call)?;
            int_bits(call.ty())?;
            let convert = call.module().intrinsic(&format!("llvm.{stem}"), &[call.ty(), x.ty()]);
            return Ok(Lowered::Value(call.call(convert, &[x])));
        }
        "inv" => return reciprocal(call).map(Lowered::Value),
        "absf" => return Ok(Lowered::Value(call.llvm("llvm.fabs", &[float(call)?]))),
        "constanti" | "constantf" | "constantpred" => return Ok(Lowered::Value(call.operands::<1>()?[0])),
        _ => return with_signs(stem, call).map(Lowered::Value),
    };
    require(same_shape(value.ty(), call.ty()), "its result and its operands differ in lanes")?;
    int_bits(call.ty())?;
    Ok(Lowered::Value(call.resize(value, call.ty(), signed)))
}

fn same_shape(x: Type<'_>, y: Type<'_>) -> bool {
    x.with_int(1) == y.with_int(1)
}

/// Freezes constants with `undef` lanes. The builder would fold them, and so choose a value that was open.
fn operands<'m, const COUNT: usize>(call: &Call<'_, 'm>) -> Result<[Value<'m>; COUNT]> {
    let is_open = |x: Value| x.const_lanes().is_some_and(|all| all.iter().any(|x| x.is_undef() && !x.is_poison()));
    Ok(call.operands()?.map(|x| if is_open(x) { call.freeze(x) } else { x }))
}

/// Integer operands of one type.
fn alike<'m, const COUNT: usize>(call: &Call<'_, 'm>) -> Result<[Value<'m>; COUNT]> {
    let operands = operands(call)?;
    require(operands.iter().all(|x| x.ty() == operands[0].ty()), "its operands differ in type")?;
    require(int_bits(operands[0].ty())? <= 64, "its operands are wider than 64 bits").map(|()| operands)
}

fn float<'m>(call: &Call<'_, 'm>) -> Result<Value<'m>> {
    let [x] = operands(call)?;
    require(x.ty().scalar().float_bits().is_some() && same_shape(x.ty(), call.ty()), "a float was expected").map(|()| x)
}

fn doubled<'m, const COUNT: usize>(
    call: &Call<'_, 'm>,
    operands: [Value<'m>; COUNT],
    signed: bool,
) -> Result<[Value<'m>; COUNT]> {
    let narrow = operands[0].ty();
    let wide = narrow.with_int(2 * int_bits(narrow)?);
    Ok(operands.map(|x| call.resize(x, wide, signed)))
}

fn high_half<'m>(call: &Call<'_, 'm>, wide: Value<'m>) -> Result<Value<'m>> {
    let half = int_bits(wide.ty())? / 2;
    Ok(call.resize(call.with_constant(LShr, wide, half.into()), wide.ty().with_int(half), false))
}

/// For each bit, the bit of `table` that the bits of `inputs` number, with the first input lowest.
fn look_up<'m>(call: &Call<'_, 'm>, ty: Type<'m>, inputs: &[Value<'m>], table: u8) -> Value<'m> {
    let Some((&last, rest)) = inputs.split_last() else {
        return ty.int(if table & 1 == 0 { 0 } else { u64::MAX });
    };
    let half = 1 << rest.len();
    let if_clear = look_up(call, ty, rest, table);
    let change = look_up(call, ty, rest, table ^ table >> half);
    if change.is_zero() {
        return if_clear;
    }
    let flip = if change == ty.int(u64::MAX) { last } else { call.binary(And, change, last) };
    if if_clear.is_zero() { flip } else { call.binary(Xor, if_clear, flip) }
}

/// `XYadd` and its kin, where X is the signedness of the result and Y that of the operands.
fn with_signs<'m>(stem: &str, call: &Call<'_, 'm>) -> Result<Value<'m>> {
    let (signs @ ("ss" | "su" | "us" | "uu"), rest) = stem.split_at_checked(2).ok_or(Refusal::Unknown)? else {
        return Err(Refusal::Unknown);
    };
    let (operation, saturates) = rest.strip_suffix(".sat").map_or((rest, false), |operation| (operation, true));
    let operands = match operation {
        "trunc" => operands::<1>(call)?.to_vec(),
        "add" | "mul" | "shl" => operands::<2>(call)?.to_vec(),
        "mad" => operands::<3>(call)?.to_vec(),
        _ => return Err(Refusal::Unknown),
    };
    let (ty, result_bits) = (call.ty(), int_bits(call.ty())?);
    let mut bits = result_bits;
    for operand in &operands {
        require(operand.ty().lanes() == ty.lanes(), "its result and its operands differ in lanes")?;
        bits = bits.max(int_bits(operand.ty())?);
    }
    require(bits <= 64, "it is wider than 64 bits")?;

    // Wide enough for any product or shift as a signed number.
    let exact = ty.with_int(4 * bits.max(16));
    let working = if saturates { exact } else { ty.with_int(bits.max(32)) };
    // Emulation mixes scalars with vectors of one lane.
    let x: Vec<_> =
        operands.iter().map(|&x| call.resize(call.shaped_as(x, ty), working, signs.ends_with('s'))).collect();
    let mut result = match operation {
        "add" => call.binary(Add, x[0], x[1]),
        "mul" => call.binary(Mul, x[0], x[1]),
        "mad" => call.binary(Add, call.binary(Mul, x[0], x[1]), x[2]),
        "shl" => call.binary(Shl, x[0], call.with_constant(And, x[1], if bits > 32 { 63 } else { 31 })),
        _ => x[0],
    };
    if saturates {
        let signed = signs.starts_with('s');
        let largest = u64::MAX >> (64 - result_bits) >> u32::from(signed);
        let bounds = [("llvm.smin", largest), ("llvm.smax", if signed { !largest } else { 0 })];
        for (clamp, bound) in bounds {
            result = call.llvm(clamp, &[result, call.resize(ty.int(bound), exact, signed)]);
        }
    }
    Ok(call.resize(result, ty, false))
}

/// `1 / x`, moved by up to one unit in the last place. The step depends on `x` and on the host's noise.
fn reciprocal<'m>(call: &Call<'_, 'm>) -> Result<Value<'m>> {
    let x = float(call)?;
    let (ty, words) = (x.ty(), x.ty().with_int(64));
    let bits = ty.with_int(8 * crate::call::lane_bytes(call.module(), ty)?);
    let nearest = call.binary(FDiv, ty.float(1.0), x);

    let noise = Query::Noise.ask(call, call.int(32).zero());
    let noise = if ty.is_vector() { call.splat(noise, ty.lanes()) } else { noise };
    let hash = call.binary(Mul, call.with_constant(Add, call.resize(call.bitcast(x, bits), words, false), 1), noise);
    // A noise of 0 gives a step of 0.
    let step = call.with_constant(SRem, call.with_constant(AShr, hash, 40), 2);
    let moved = call.bitcast(call.binary(Add, call.bitcast(nearest, bits), call.resize(step, bits, true)), ty);

    let is_finite = call.fcmp(FloatPredicate::Olt, call.llvm("llvm.fabs", &[nearest]), ty.float(f64::INFINITY));
    let is_nonzero = call.fcmp(FloatPredicate::One, nearest, ty.zero());
    Ok(call.select(call.binary(And, is_finite, is_nonzero), moved, nearest))
}
