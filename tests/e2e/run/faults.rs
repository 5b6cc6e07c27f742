//! A kernel that goes wrong gets a report, and leaves its files alone.

use super::{binary_kernel, declared};
use crate::support::{Ran, Scratch, genx_run};

#[track_caller]
fn stops(body: &str, status: i32) -> Ran {
    let scratch = Scratch::new();
    scratch.write("k.ll", declared(&binary_kernel("i32", body)));
    scratch.write("out.bin", "kept");
    let flags = "k.ll --arg in=i32:-2147483648,0 --arg out=out.bin --arg n=-1 --out out=out.bin --max-steps 5000";
    let ran = genx_run().within(&scratch).words(flags).fails(status);
    assert_eq!(scratch.text("out.bin"), "kept");
    ran
}

#[test]
fn out_of_bounds() {
    let load = |offset: i64| {
        format!(
            "%p = getelementptr inbounds i8, ptr addrspace(1) %in, i64 {offset}\n%r = load i32, ptr addrspace(1) %p"
        )
    };
    stops(&load(8), 1).says("reads 4 bytes out of bounds, at byte 8 of %in (8 bytes").says("in @f: %r = load");
    stops(&load(-4), 1).says("at byte -4 of %in");
    stops(&load(2), 1).says("not the multiple of 4");
    stops("%r = add i32 0, 0\nstore i32 1, ptr addrspace(1) null", 1)
        .says("writes 4 bytes out of bounds, at address 0x0");
}

#[test]
fn a_region_write_outside_its_vector() {
    let write = |offset: u32| {
        format!(
            "%at = freeze i16 {offset}
             %v = call <2 x i32> @llvm.genx.wrregioni.v0(<2 x i32> undef, i32 %x, i32 0, i32 1, i32 0, i16 %at, i32 undef, i1 true)
             %r = add i32 0, 0"
        )
    };
    stops(&write(8), 1).says("writes a region outside its vector");
    stops(&write(2), 1).says("uses poison as an assumption or the offset of a region write");
}

#[test]
fn division() {
    stops("%r = udiv i32 %x, %y", 1).says("divides by zero in lane 0");
    stops("%r = srem i32 %x, %n", 1).says("most negative number by -1");
}

#[test]
fn control() {
    stops("br label %again\nagain:\nbr label %again\nend:\n%r = add i32 0, 0", 1)
        .says("has not ended after 5000 instructions");
    stops("unreachable\nend:\n%r = add i32 0, 0", 1).says("unreachable");
    let branch = |flag: &str| format!("br i1 {flag}, label %end, label %end\nend:\n%r = add i32 0, 0");
    stops(&branch("poison"), 1).says("uses poison as a branch condition");
    stops(&branch("undef"), 1).says("uses an undefined value as a branch condition");
}

#[test]
fn what_has_no_model_is_refused_by_name() {
    stops("%r = call i32 @llvm.genx.dpas.i32(i32 %x)", 3).says("llvm.genx.dpas is not modelled");
    stops("%r = call i32 @llvm.genx.rol.i32(i32 %x)", 3).says("llvm.genx.rol.i32").says("wrong number of operands");
    stops("%r = atomicrmw add ptr addrspace(1) %out, i32 1 monotonic", 3).says("atomicrmw is not modelled");
    let wide = "%wide = call i256 @llvm.fptosi.sat.i256.f32(float 1.0)\n%r = trunc i256 %wide to i32";
    stops(wide, 3).says("fptosi.sat of more than 128 bits is not modelled");
    stops("%r = call i32 asm \"nop\", \"=r\"()", 3).says("inline assembly");
    let recursive =
        "define void @g() {\ncall void @g()\nret void\n}\ndefine spir_kernel void @f() {\ncall void @g()\nret void\n}";
    let scratch = Scratch::new();
    genx_run().arg(scratch.write("k.ll", recursive)).fails(3).says("@g is recursive");
}
