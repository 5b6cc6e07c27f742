//! `bfloat` is written as `i16`. What LLVM's constant folder gives for each operation is the result to match.

use super::{TRIPLE, assert_holds, compiles, listing};
use crate::support::{Scratch, genx_run, genx_spirv, llvm_tool, splat};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

const LANES: usize = 4096;

fn vector(ty: &str, mut lane: impl FnMut(usize) -> String) -> String {
    format!("<{}>", (0..LANES).map(|index| format!("{ty} {}", lane(index))).collect::<Vec<_>>().join(", "))
}

/// Often special, and often near enough to one another for a sum to round.
fn bfloats(random: &mut SmallRng) -> String {
    const SPECIAL: [u16; 8] = [0, 1, 0x7f, 0x80, 0x3f80, 0x7f7f, 0x7f80, 0x7f81];
    vector("bfloat", |_| {
        let size = match random.random_range(0..8) {
            0 => SPECIAL[random.random_range(0..SPECIAL.len())],
            1 => random.random_range(0..0x200),
            2 | 3 => random.random_range(0..0x8000),
            _ => random.random_range(0x3b00..0x4400) & [0xffff, 0xfff0][random.random_range(0..2)],
        };
        format!("0xR{:04x}", size | random.random::<u16>() & 0x8000)
    })
}

/// `bits` with what is below bit `half` made such that it ties, or misses a tie by one.
fn near_a_tie(bits: u64, half: u32, random: &mut SmallRng) -> u64 {
    ((bits >> half | 1) << half).wrapping_add_signed(random.random_range(-1..=1))
}

/// `code` makes `%r`, a vector of `lane`. In it, `N` is the number of lanes and `B` their vector of `bfloat`.
#[track_caller]
fn folds_alike(lane: &str, code: &str, declaration: &str) {
    let (stored, result) = match lane {
        "bfloat" => {
            let nan = "%nan = fcmp uno <N x bfloat> %r, %r\n%bits = bitcast <N x bfloat> %r to <N x i16>";
            ("i16", format!("{nan}\n%s = select <N x i1> %nan, <N x i16> {}, <N x i16> %bits", splat("i16 -1", LANES)))
        }
        _ => (lane, format!("%s = bitcast <N x {lane}> %r to <N x {lane}>")),
    };
    let ty = format!("<N x {stored}>");
    let text = format!(
        "{TRIPLE}define spir_kernel void @k({ty} addrspace(1)* %out) {{\n{code}\n{result}
         store {ty} %s, {ty} addrspace(1)* %out\nret void\n}}\n{declaration}"
    );
    let scratch = Scratch::new();
    let source = scratch.write("k.ll", text.replace("B ", "<N x bfloat> ").replace('N', &LANES.to_string()));
    let folded = llvm_tool("opt").words("-S -passes=instsimplify").arg(&source).succeeds().stdout();
    assert!(!folded.contains("%r"), "LLVM did not fold it");
    genx_spirv().arg("--for-driver").arg(source).succeeds();
    let folded = folded.lines().filter(|line| !line.starts_with("declare")).collect::<Vec<_>>().join("\n");
    genx_run().arg(scratch.write("folded.ll", folded)).arg("--against").arg(scratch.path("k.spv")).succeeds();
}

/// Defines the first of `%x`, `%y` and `%z`.
fn operands(count: usize, seed: u64) -> String {
    let mut random = SmallRng::seed_from_u64(seed);
    let line = |name| format!("%{name} = bitcast B {} to B \n", bfloats(&mut random));
    ["x", "y", "z"].into_iter().take(count).map(line).collect()
}

#[test]
fn arithmetic_and_comparisons() {
    for operation in ["fadd", "fsub", "fmul", "fdiv"] {
        folds_alike("bfloat", &format!("{}%r = {operation} B %x, %y", operands(2, 1)), "");
    }
    folds_alike(
        "bfloat",
        &format!("{}%c = fcmp ult B %x, %y\n%r = select <N x i1> %c, B %x, B %y", operands(2, 2)),
        "",
    );
    folds_alike("bfloat", &format!("{}%r = fneg B %x", operands(1, 3)), "");
}

#[test]
fn intrinsics() {
    for (name, count) in [("fma", 3), ("copysign", 2), ("minimum", 2)] {
        let (callee, arguments) = (format!("B @llvm.{name}.vNbf16"), ["B %x", "B %y", "B %z"][..count].join(", "));
        let code = format!("{}%r = call {callee}({arguments})", operands(count, 4));
        folds_alike("bfloat", &code, &format!("declare {callee}({arguments})"));
    }
}

#[test]
fn conversions_round_once() {
    let random = &mut SmallRng::seed_from_u64(5);
    for bits in [16, 32, 64] {
        for cast in ["sitofp", "uitofp"] {
            let integers = vector(&format!("i{bits}"), |_| {
                let top = random.random_range(8..bits);
                let size = near_a_tie((random.random::<u64>() | 1 << 63) >> (63 - top), top - 8, random) as i64;
                (size.wrapping_mul([1, -1][random.random_range(0..2)]) << (64 - bits) >> (64 - bits)).to_string()
            });
            folds_alike("bfloat", &format!("%r = {cast} <N x i{bits}> {integers} to B "), "");
        }
    }
    let doubles = vector("double", |_| {
        let bits = random.random::<u64>() & !(0x7ff << 52) | random.random_range(880..1160) << 52;
        format!("{:#018x}", near_a_tie(bits, random.random_range(43..48), random))
    });
    folds_alike("bfloat", &format!("%r = fptrunc <N x double> {doubles} to B "), "");
    let back = "%w = fpext B %x to <N x double>\n%f = fptrunc <N x double> %w to <N x float>";
    folds_alike("bfloat", &format!("{}{back}\n%r = fptrunc <N x float> %f to B ", operands(1, 6)), "");
}

const KERNEL: &str = r#"
declare <8 x bfloat> @llvm.genx.oword.ld.v8bf16(i32, i32, i32)
declare <8 x i16> @llvm.genx.oword.ld.v8i16(i32, i32, i32)
declare <8 x bfloat> @llvm.genx.rdregionf.v8bf16.v8bf16.i16(<8 x bfloat>, i32, i32, i32, i16, i32)
declare <8 x bfloat> @llvm.genx.sat.v8bf16(<8 x bfloat>)
declare void @llvm.genx.oword.st.v8bf16(i32, i32, <8 x bfloat>)
define dllexport spir_kernel void @k(i32 "VCArgumentIOKind"="0" %buffer) "VCFunction" {
  %x = call <8 x bfloat> @llvm.genx.oword.ld.v8bf16(i32 0, i32 %buffer, i32 0)
  %y = call <8 x bfloat> @llvm.genx.rdregionf.v8bf16.v8bf16.i16(<8 x bfloat> %x, i32 0, i32 1, i32 0, i16 2, i32 undef)
  %sum = fadd <8 x bfloat> %x, %y
  %r = call <8 x bfloat> @llvm.genx.sat.v8bf16(<8 x bfloat> %sum)
  call void @llvm.genx.oword.st.v8bf16(i32 %buffer, i32 0, <8 x bfloat> %r)
  ret void
}"#;

#[test]
fn genx_intrinsics_move_integers_and_compute_in_float() {
    let (scratch, text) = (Scratch::new(), format!("{TRIPLE}{KERNEL}"));
    let binary = genx_spirv().arg("--for-driver").stdin(text).succeeds().output.stdout;
    let assembly = listing(&binary);
    assert_holds(&assembly, &["rdregioni.v8i16.v8i16.i16", "sat.v8f32", "oword.st.v8i16"]);
    assert_eq!(assembly.matches("\"llvm.genx.oword.ld.v8i16\" Import").count(), 1);
    compiles(&scratch.write("k.spv", binary), "dg2", &scratch);
}

#[test]
fn what_would_take_the_bits_for_an_integer_is_refused() {
    let unknown = KERNEL.replace("genx.sat", "genx.unheard.of");
    genx_spirv().arg("--for-driver").stdin(unknown).fails(1).says("@llvm.genx.unheard.of.v8bf16, which computes with");
    let atomic = "define void @f(bfloat* %p) {\n%x = atomicrmw fadd bfloat* %p, bfloat 1.0 monotonic\nret void\n}";
    genx_spirv().arg("--for-driver").stdin(atomic).fails(1).says("atomicrmw fadd on bfloat");
    genx_spirv().stdin(atomic).fails(1).says("the type bfloat is not supported");
}
