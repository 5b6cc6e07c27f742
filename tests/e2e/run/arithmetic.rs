//! Each arithmetic intrinsic against plain Rust.

use super::{compile, launch, run};
use genx_exec::{Argument, Launch};

const EDGES: [u64; 12] =
    [0, 1, 5, 33, 0x80, 0x7fff, 0x7fff_ffff, 0x8000_0000, 0x9e37_79b9_7f4a_7c15, u64::MAX >> 1, 1 << 63, u64::MAX];

/// Checks `llvm.genx.STEM` on every tuple of edge values. A `result` with a comma is a pair, taken as one number with
/// its first field on top. `model` gets operands that are zero-extended from `bits`.
#[track_caller]
fn check<const COUNT: usize>(stem: &str, result: &str, bits: u32, model: impl Fn([u64; COUNT]) -> u64) {
    let operands = (0..COUNT).map(|at| format!("i{bits} %x{at}")).collect::<Vec<_>>().join(", ");
    let program = compile(&format!(
        "define {result} @f({operands}) {{\n%r = call {result} @llvm.genx.{stem}.i{bits}({operands})\nret {result} %r\n}}"
    ));
    for tuple in 0..EDGES.len().pow(COUNT as u32) {
        let x: [u64; COUNT] =
            std::array::from_fn(|at| EDGES[tuple / EDGES.len().pow(at as u32) % EDGES.len()] & u64::MAX >> (64 - bits));
        let arguments = x.map(|x| Argument::Value(x.to_le_bytes()[..bits as usize / 8].into()));
        let mut got = run(&program, &launch(arguments.into())).outputs.remove(0);
        assert!(got.marks.iter().all(|&marks| marks == 0), "{stem}{x:x?} is open");
        got.bytes.rotate_left(if result.contains(',') { 4 } else { 0 });
        assert_eq!(got.bytes, model(x).to_le_bytes()[..got.bytes.len()], "{stem}{x:x?} to {result}");
    }
}

fn signed(x: u64, bits: u32) -> i64 {
    (x as i64) << (64 - bits) >> (64 - bits)
}

#[test]
fn carries_and_wide_products() {
    const PAIR: &str = "{ i32, i32 }";
    check("addc", PAIR, 32, |[x, y]| x + y);
    check("subb", PAIR, 32, |[x, y]| x.wrapping_sub(y) & 0x1_ffff_ffff);
    check("uimad", PAIR, 32, |[x, y, z]| x * y + z);
    check("simad", PAIR, 32, |[x, y, z]| (signed(x, 32) * signed(y, 32) + signed(z, 32)) as u64);
    check("umulh", "i32", 32, |[x, y]| (x * y) >> 32);
    check("smulh", "i32", 32, |[x, y]| ((signed(x, 32) * signed(y, 32)) >> 32) as u64);
    check("add3", "i16", 16, |[x, y, z]| x + y + z);
}

#[test]
fn bits() {
    check("rol", "i32", 32, |[x, y]| (x as u32).rotate_left(y as u32).into());
    check("ror", "i64", 64, |[x, y]| x.rotate_right(y as u32));
    check("lzd", "i32", 32, |[x]| (x as u32).leading_zeros().into());
    check("fbl", "i32", 32, |[x]| if x == 0 { u64::MAX } else { x.trailing_zeros().into() });
    check("cbit", "i32", 16, |[x]| x.count_ones().into());
    check("bfrev", "i32", 32, |[x]| (x as u32).reverse_bits().into());
}

#[test]
fn bfn_gives_its_table_back_for_the_three_patterns() {
    let function = |table: u8| {
        format!(
            "define i32 @t{table}(i32 %a, i32 %b, i32 %c) {{\n%r = call i32 @llvm.genx.bfn.i32(i32 %a, i32 %b, i32 %c, i8 {table})\nret i32 %r\n}}\n"
        )
    };
    let program = compile(&(0..=255).map(function).collect::<String>());
    let patterns = launch([0xaa, 0xcc, 0xf0].map(|byte| Argument::Value(vec![byte; 4])).into());
    for table in 0..=255 {
        let outcome = program.kernel(&format!("t{table}")).unwrap().unwrap().run(&patterns).unwrap();
        assert_eq!(outcome.outputs[0].bytes, [table; 4]);
    }
}

#[test]
fn extremes() {
    check("absi", "i64", 64, |[x]| (x as i64).unsigned_abs());
    check("smin", "i64", 32, |[x, y]| signed(x, 32).min(signed(y, 32)) as u64);
    check("smax", "i64", 64, |[x, y]| (x as i64).max(y as i64) as u64);
    check("umin", "i16", 16, |[x, y]| x.min(y));
    check("umax", "i64", 32, |[x, y]| x.max(y));
}

#[test]
fn every_pair_of_signs_at_mixed_widths() {
    for signs in ["ss", "su", "us", "uu"] {
        for (to, from) in [(64, 64), (64, 32), (32, 64), (8, 16)] {
            let result = format!("i{to}");
            let read = |x: u64| if signs.ends_with('s') { i128::from(signed(x, from)) } else { i128::from(x) };
            let least = if signs.starts_with('s') { -1 << (to - 1) } else { 0 };
            let clamp = |x: i128| x.clamp(least, least + (1 << to) - 1) as u64;
            let count = |y: u64| y & if to.max(from) == 64 { 63 } else { 31 };
            let stem = |operation| format!("{signs}{operation}");
            check(&stem("trunc.sat"), &result, from, |[x]| clamp(read(x)));
            check(&stem("add"), &result, from, |[x, y]| (read(x) + read(y)) as u64);
            check(&stem("add.sat"), &result, from, |[x, y]| clamp(read(x) + read(y)));
            check(&stem("mul"), &result, from, |[x, y]| read(x).wrapping_mul(read(y)) as u64);
            check(&stem("mul.sat"), &result, from, |[x, y]| clamp(read(x).saturating_mul(read(y))));
            check(&stem("shl"), &result, from, |[x, y]| (read(x) << count(y)) as u64);
            check(&stem("shl.sat"), &result, from, |[x, y]| clamp(read(x) << count(y)));
            let product = |x, y| read(x).saturating_mul(read(y));
            check(&stem("mad.sat"), &result, from, |[x, y, z]| clamp(product(x, y).saturating_add(read(z))));
        }
    }
    check("uumad", "i32", 16, |[x, y, z]| x * y + z);
}

fn float_function(result: &str, stem: &str) -> impl Fn(f32, u64) -> u32 + use<> {
    let call = format!("call {result} @llvm.genx.{stem}.f32(float %x)");
    let program = compile(&format!("define {result} @f(float %x) {{\n%r = {call}\nret {result} %r\n}}"));
    move |x, noise| {
        let launch = Launch { noise, ..launch(vec![Argument::Value(x.to_le_bytes().into())]) };
        u32::from_le_bytes(run(&program, &launch).outputs[0].bytes[..].try_into().unwrap())
    }
}

#[test]
fn float_conversions_saturate() {
    let (to_signed, to_unsigned) = (float_function("i32", "fptosi.sat"), float_function("i32", "fptoui.sat"));
    for x in [0.9, -1.5, 2147483648.0, -3e9, 5e9, f32::INFINITY, f32::NAN] {
        assert_eq!((to_signed(x, 0), to_unsigned(x, 0)), (x as i32 as u32, x as u32), "{x}");
    }
}

#[test]
fn the_reciprocal_errs_by_one_last_place_either_way() {
    let reciprocal = float_function("float", "inv");
    for x in [1.0_f32, 3.0, 4294967296.0] {
        let nearest = x.recip().to_bits();
        assert_eq!(reciprocal(x, 0), nearest);
        let noises = (1..40_u64).map(|step| step.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let seen: std::collections::BTreeSet<_> = noises.map(|noise| reciprocal(x, noise)).collect();
        assert_eq!(Vec::from_iter(seen), [nearest - 1, nearest, nearest + 1]);
    }
    assert_eq!(reciprocal(0.0, 0x9e37_79b9_7f4a_7c15), f32::INFINITY.to_bits());
}
