//! What has no instruction of its own must give the same results on the CPU after a round trip.

use super::{PREAMBLE, TRIPLE, assembled, valid_spirv};
use crate::support::{Scratch, genx_run};

/// A kernel that stores `%r`, which `body` computes from `%a`, `%b` and `%c`.
fn kernel(ty: &str, body: &str) -> String {
    let loads: String = ["a", "b", "c"].map(|x| format!("%{x} = load T, T addrspace(1)* %{x}.in\n")).concat();
    let parameters = ["out", "a.in", "b.in", "c.in"].map(|name| format!("T addrspace(1)* %{name}")).join(", ");
    let (code, declarations) = body.split_once("\n\n").unwrap_or((body, ""));
    let text = format!(
        "define spir_kernel void @k({parameters}) {{\n{loads}{code}\nstore T %r, T addrspace(1)* %out\nret void\n}}\n{declarations}"
    );
    text.replace('T', ty)
}

#[track_caller]
fn survives(ty: &str, body: &str) {
    let (scratch, ir) = (Scratch::new(), kernel(ty, body));
    let (text, binary) = (scratch.write("k.ll", format!("{TRIPLE}{ir}")), scratch.write("k.spv", valid_spirv(&ir, "")));
    genx_run().arg(text).arg("--against").arg(binary).succeeds();
}

#[test]
fn integer_intrinsics() {
    for (ty, suffix) in [("<4 x i32>", "v4i32"), ("i64", "i64"), ("<1 x i16>", "v1i16")] {
        let calls = [
            ("fshl", "T %a, T %b, T %c"),
            ("fshr", "T %a, T %b, T %c"),
            ("fshl", "T %a, T %a, T %c"),
            ("fshr", "T %a, T %a, T %c"),
            ("fshl", "T %a, T %b, T zeroinitializer"),
            ("bswap", "T %a"),
            ("bitreverse", "T %a"),
            ("smax", "T %a, T %b"),
            ("umin", "T %a, T %b"),
            ("ssub.sat", "T %a, T %b"),
            ("cttz", "T %a, i1 false"),
        ];
        for (name, arguments) in calls {
            let types: Vec<_> =
                arguments.split(", ").map(|argument| &argument[..argument.find(' ').unwrap()]).collect();
            let callee = format!("T @llvm.{name}.{suffix}");
            survives(ty, &format!("%r = call {callee}({arguments})\n\ndeclare {callee}({})", types.join(", ")));
        }
    }
}

#[test]
fn overflow_flags() {
    for name in ["uadd", "usub", "sadd", "ssub"] {
        let callee = format!("{{T, i1}} @llvm.{name}.with.overflow.i8");
        let uses = "%x = extractvalue {T, i1} %p, 0\n%o = extractvalue {T, i1} %p, 1\n%r = select i1 %o, T %c, T %x";
        survives("i8", &format!("%p = call {callee}(T %a, T %b)\n{uses}\n\ndeclare {callee}(T, T)"));
    }
}

#[test]
fn arithmetic_on_booleans() {
    let flags = "%x = trunc T %a to <8 x i1>\n%y = icmp slt T %b, %c";
    for operation in ["add", "sub", "mul", "xor", "icmp slt", "icmp ule", "icmp eq"] {
        survives("<8 x i32>", &format!("{flags}\n%z = {operation} <8 x i1> %x, %y\n%r = sext <8 x i1> %z to T"));
    }
    let packed = "%m = bitcast <8 x i1> %x to i8\n%n = add i8 %m, 77\n%z = bitcast i8 %n to <8 x i1>";
    survives("<8 x i32>", &format!("{flags}\n{packed}\n%r = zext <8 x i1> %z to T"));
}

#[test]
fn shuffles_to_and_from_one_lane() {
    survives(
        "<4 x i32>",
        "%x = shufflevector T %a, T %b, <1 x i32> <i32 6>
         %y = shufflevector T %a, T %b, <1 x i32> <i32 1>
         %r = shufflevector <1 x i32> %x, <1 x i32> %y, <4 x i32> <i32 1, i32 0, i32 0, i32 1>",
    );
}

#[test]
fn a_switch_with_several_edges_to_one_phi() {
    survives(
        "i64",
        "%s = and T %a, 3
         br label %choose
         end: %r = phi T [%b, %choose], [%b, %choose], [%c, %other], [%a, %idle]
         br label %done
         idle: br label %end
         choose: switch T %s, label %other [T 1, label %end T 2, label %end]
         other: br label %end
         done:",
    );
}

#[test]
fn overlapping_moves_in_both_directions() {
    for (to, from) in [("%low", "%high"), ("%high", "%low")] {
        survives(
            "<16 x i8>",
            &format!(
                "%v = alloca T\nstore T %a, T* %v\n%low = bitcast T* %v to i8*\n%high = getelementptr i8, i8* %low, i32 3
                 call void @llvm.memmove.p0i8.p0i8.i32(i8* {to}, i8* {from}, i32 11, i1 false)
                 call void @llvm.memset.p0i8.i32(i8* %low, i8 5, i32 2, i1 false)
                 %r = load T, T* %v\n
                 declare void @llvm.memmove.p0i8.p0i8.i32(i8*, i8*, i32, i1)
                 declare void @llvm.memset.p0i8.i32(i8*, i8, i32, i1)"
            ),
        );
    }
}

#[test]
fn what_reaches_a_freeze_loses_its_flags() {
    let ir = kernel("i32", "%x = add nsw T %a, %b\n%y = mul T %x, %c\n%f = freeze T %y\n%r = sub nuw T %f, %a");
    let text = super::listing(&valid_spirv(&ir, ""));
    assert!(text.contains("NoUnsignedWrap") && !text.contains("NoSignedWrap"), "{text}");
}

#[test]
fn a_modulus_has_the_sign_of_its_divisor() {
    for (x, y, modulus) in [(-7, 3, 2), (7, -3, -2), (-7, -3, -1), (6, -3, 0)] {
        let module = format!(
            "{PREAMBLE}%int = OpTypeInt 32 1\n%pointer = OpTypePointer CrossWorkgroup %int
             %x = OpConstant %int {x}\n%y = OpConstant %int {y}\n%z = OpSpecConstantOp %int SMod %x %y
             %global = OpVariable %pointer CrossWorkgroup %z"
        );
        super::assert_holds(&super::read_back(&assembled(&module), ""), &[&format!("global i32 {modulus}\n")]);
    }
}
