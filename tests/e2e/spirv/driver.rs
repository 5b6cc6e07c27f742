//! What Intel's compiler takes as bitcode, but as SPIR-V only in a form of its own.

use super::{TRIPLE, assert_holds, compiles, listing, read_back};
use crate::support::{Scratch, genx_run, genx_spirv, llvm_tool};
use std::path::Path;

/// A vector-compute kernel that stores `%r`, which `body` computes from `%a`, `%b` and the pointers `%in` and `%out`.
fn kernel(ty: &str, body: &str) -> String {
    let (code, declarations) = body.split_once("\n\n").unwrap_or((body, ""));
    let parameters = ["out", "in"].map(|name| format!("T addrspace(1)* \"VCArgumentIOKind\"=\"0\" %{name}")).join(", ");
    let text = format!(
        "define dllexport spir_kernel void @k({parameters}) \"VCFunction\" {{
         %a = load T, T addrspace(1)* %in\n%b = load T, T addrspace(1)* %out
         {code}\nstore T %r, T addrspace(1)* %out\nret void\n}}\n{declarations}"
    );
    TRIPLE.to_owned() + &text.replace('T', ty)
}

#[track_caller]
fn compiled(source: &Path, scratch: &Scratch) -> Vec<u8> {
    genx_spirv().arg("--for-driver").arg(source).arg("-o").arg(scratch.path("k.spv")).succeeds();
    compiles(&scratch.path("k.spv"), "dg2", scratch);
    scratch.read("k.spv")
}

/// With typed and with opaque pointers, `text` compiles and gives the results of `meaning`.
#[track_caller]
fn compiles_and_means(text: &str, meaning: &str) {
    let scratch = Scratch::new();
    let (typed, opaque) = (scratch.write("k.ll", text), scratch.path("k.bc"));
    llvm_tool("llvm-as").arg(&typed).arg("-o").arg(&opaque).succeeds();
    for source in [typed, opaque] {
        read_back(&compiled(&source, &scratch), "-emit-opaque-pointers");
        genx_run().arg(scratch.write("meaning.ll", meaning)).arg("--against").arg(scratch.path("k.spv")).succeeds();
    }
}

#[test]
fn gathers_and_scatters_need_no_extension() {
    for lanes in [1, 8] {
        let body = "%index = and T %a, %b\n%near = trunc T %index to <N x i1>\n%step = zext <N x i1> %near to T
             %base = bitcast T addrspace(1)* %in to i32 addrspace(1)*
             %p = getelementptr i32, i32 addrspace(1)* %base, T %step\n%m = icmp ult T %a, %b
             %r = call T @llvm.masked.gather.vNi32.vNp1i32(P %p, i32 4, <N x i1> %m, T %b)
             call void @llvm.masked.scatter.vNi32.vNp1i32(T %step, P %p, i32 4, <N x i1> %m)\n
             declare T @llvm.masked.gather.vNi32.vNp1i32(P, i32, <N x i1>, T)
             declare void @llvm.masked.scatter.vNi32.vNp1i32(T, P, i32, <N x i1>)";
        let text = kernel("<N x i32>", &body.replace('P', "<N x i32 addrspace(1)*>")).replace('N', &lanes.to_string());
        compiles_and_means(&text, &text);
    }
}

#[test]
fn masked_loads_and_stores() {
    let (ty, mask) = ("<8 x i16>", "%m = icmp ult T %a, %b\n%x = xor T %a, %b");
    let masked = "call void @llvm.masked.store.v8i16.p1v8i16(T %x, T addrspace(1)* %in, i32 16, <8 x i1> %m)
         %r = call T @llvm.masked.load.v8i16.p1v8i16(T addrspace(1)* %out, i32 16, <8 x i1> %m, T %a)\n
         declare void @llvm.masked.store.v8i16.p1v8i16(T, T addrspace(1)*, i32, <8 x i1>)
         declare T @llvm.masked.load.v8i16.p1v8i16(T addrspace(1)*, i32, <8 x i1>, T)";
    let plain =
        "%s = select <8 x i1> %m, T %x, T %a\nstore T %s, T addrspace(1)* %in\n%r = select <8 x i1> %m, T %b, T %a";
    compiles_and_means(&kernel(ty, &format!("{mask}\n{masked}")), &kernel(ty, &format!("{mask}\n{plain}")));
}

#[test]
fn booleans_in_memory_are_bits() {
    for (lanes, flipped) in [(8, 0x0b), (32, 0x4031_0207)] {
        let flags: Vec<_> = (0..lanes).map(|lane| format!("i1 {}", flipped >> lane & 1)).collect();
        let text = kernel(&format!("<{lanes} x i1>"), &format!("%r = xor T %a, <{}>", flags.join(", ")));
        let (scratch, meaning) = (Scratch::new(), kernel(&format!("i{lanes}"), &format!("%r = xor T %a, {flipped}")));
        compiled(&scratch.write("k.ll", text), &scratch);
        genx_run().arg(scratch.write("meaning.ll", meaning)).arg("--against").arg(scratch.path("k.spv")).succeeds();
    }
    for ty in ["i1", "<19 x i1>"] {
        let scratch = Scratch::new();
        compiled(&scratch.write("k.ll", kernel(ty, "%r = xor T %a, %b")), &scratch);
    }
}

#[test]
fn an_address_that_is_a_number_goes_through_a_register() {
    let scratch = Scratch::new();
    let body = "store volatile T %a, T* null\n%r = load T, T addrspace(1)* inttoptr (i64 4096 to T addrspace(1)*)";
    let text = read_back(&compiled(&scratch.write("k.ll", kernel("<4 x i32>", body)), &scratch), "");
    assert_holds(&text, &["@llvm.genx.constanti.i64(i64 0)", "@llvm.genx.constanti.i64(i64 4096)"]);
}

#[test]
fn printf_takes_strings_through_opaque_pointers() {
    let text = r#"
        @format = internal addrspace(2) constant [5 x i8] c"%s%s\00"
        @yes = internal addrspace(2) constant [4 x i8] c"yes\00"
        @no = internal addrspace(2) constant [3 x i8] c"no\00"
        declare spir_func i32 @printf(ptr addrspace(2), ...)
        define dllexport spir_kernel void @k(i32 "VCArgumentIOKind"="0" %n) "VCFunction" {
          %flag = icmp eq i32 %n, 0
          %answer = select i1 %flag, ptr addrspace(2) @yes, ptr addrspace(2) @no
          call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, ptr addrspace(2) @no, ptr addrspace(2) %answer)
          ret void
        }"#;
    let scratch = Scratch::new();
    compiled(&scratch.write("k.ll", format!("{TRIPLE}{text}")), &scratch);
}

#[test]
fn modules_that_have_no_kernel() {
    let modules = [
        ("define <2 x i8*> @f() {\nret <2 x i8*> zeroinitializer\n}", "OpTypeVector"),
        ("define <8 x i1> @f(i8 %x) {\n%r = bitcast i8 %x to <8 x i1>\nret <8 x i1> %r\n}", "OpCompositeInsert"),
        (
            "define float @f(float %x) {\n%r = call float @__spirv_ocl_fma(float %x)\nret float %r\n}
             declare float @__spirv_ocl_fma(float)",
            "\"__spirv_ocl_fma\" Import",
        ),
        (
            "define i32 @f(float %x) {\n%r = call i32 @llvm.lround.i32.f32(float %x)\nret i32 %r\n}
             declare i32 @llvm.lround.i32.f32(float)",
            "\"llvm.lround.i32.f32\" Import",
        ),
        (
            "define i8* @f({i32, [0 x i8]}* %p) \"VCFunction\" {
             %r = getelementptr {i32, [0 x i8]}, {i32, [0 x i8]}* %p, i32 0, i32 1, i32 2\nret i8* %r\n}",
            "OpTypeArray",
        ),
    ];
    for (text, written) in modules {
        let scratch = Scratch::new();
        assert_holds(&listing(&compiled(&scratch.write("k.ll", text), &scratch)), &[written]);
    }
}
