//! SVM, LSC and surface accesses, and thread ids.

use super::{buffer, compile, launch, run, vector};
use genx_exec::{Argument, Buffer, Grid, Image, Launch};

/// Runs `body` with `%base` as the address of the bytes 0 to 63, and `%addresses` as those of bytes 32 and 0.
/// Gives the bytes afterwards, and those of `%r` with 255 for an open one.
fn access(ty: &str, body: &str) -> (Vec<u8>, Vec<u8>) {
    let program = compile(&format!(
        "define {ty} @f(ptr addrspace(1) %buffer) {{
           %base = ptrtoint ptr addrspace(1) %buffer to i64
           %pointers = getelementptr i8, ptr addrspace(1) %buffer, <2 x i64> <i64 32, i64 0>
           %addresses = ptrtoint <2 x ptr addrspace(1)> %pointers to <2 x i64>
           {body}
           ret {ty} %r
         }}"
    ));
    let outputs = run(&program, &launch(vec![buffer(0..64)])).outputs;
    let result =
        outputs[1].bytes.iter().zip(&outputs[1].marks).map(|(&byte, &marks)| if marks == 0 { byte } else { 255 });
    (outputs[0].bytes.clone(), result.collect())
}

fn loaded(ty: &str, call: &str) -> Vec<u8> {
    access(ty, &format!("%r = call {ty} @llvm.{call}")).1
}

/// The places that changed, with their new bytes.
fn stored(call: &str) -> Vec<(u8, u8)> {
    let (bytes, _) = access("i8", &format!("call void @llvm.{call}\n%r = add i8 0, 0"));
    (0..).zip(bytes).filter(|(place, byte)| place != byte).collect()
}

const BOTH: &str = "<2 x i1> <i1 1, i1 1>";
const FIRST: &str = "<2 x i1> <i1 1, i1 0>";

#[test]
fn svm() {
    assert_eq!(loaded("<4 x i32>", "genx.svm.block.ld.v4i32(i64 %base)"), Vec::from_iter(0..16));
    assert_eq!(stored("genx.svm.block.st.i64(i64 %base, <2 x i8> <i8 7, i8 8>)"), [(0, 7), (1, 8)]);
    let gather = |ty: &str, mask, blocks| {
        loaded(ty, &format!("genx.svm.gather.v0({mask}, i32 {blocks}, <2 x i64> %addresses, {ty} zeroinitializer)"))
    };
    assert_eq!(gather("<2 x i32>", FIRST, 0), [32, 33, 34, 35, 0, 0, 0, 0]);
    assert_eq!(gather("<4 x i32>", BOTH, 1), [32, 33, 34, 35, 0, 1, 2, 3, 36, 37, 38, 39, 4, 5, 6, 7]);
    assert_eq!(gather("<8 x i8>", BOTH, 1), [32, 33, 0, 0, 0, 1, 0, 0]);
    let bytes = vector("i8", 100..108);
    assert_eq!(
        stored(&format!("genx.svm.scatter.v0({BOTH}, i32 0, <2 x i64> %addresses, {bytes})")),
        [(0, 104), (32, 100)]
    );
}

#[test]
fn llvm_gathers_and_scatters() {
    let (pointers, old) = ("<2 x ptr addrspace(1)> %pointers", "<2 x i8> <i8 7, i8 8>");
    assert_eq!(loaded("<2 x i8>", &format!("masked.gather.v2i8.v2p1({pointers}, i32 1, {FIRST}, {old})")), [32, 8]);
    assert_eq!(stored(&format!("masked.scatter.v2i8.v2p1({old}, {pointers}, i32 1, {FIRST})")), [(32, 7)]);
}

#[test]
fn lsc() {
    let message = |mask: &str, operation, offset, size, count, order, addresses: &str| {
        format!(
            "{mask}, i8 {operation}, i8 0, i8 0, i16 1, i32 {offset}, i8 {size}, i8 {count}, i8 {order}, i8 0, {addresses}"
        )
    };
    let load = |ty, message| loaded(ty, &format!("genx.lsc.load.stateless.v0({message}, i32 0)"));
    let each = "<2 x i64> %addresses";
    assert_eq!(load("<4 x i64>", message("i1 true", 0, 8, 3, 5, 2, "i64 %base")), Vec::from_iter(8..40));
    assert_eq!(load("<4 x i32>", message(BOTH, 0, 0, 3, 2, 1, each))[4..12], [0, 1, 2, 3, 36, 37, 38, 39]);
    assert_eq!(load("<2 x i32>", message(FIRST, 0, 1, 5, 1, 1, each)), [33, 0, 0, 0, 255, 255, 255, 255]);
    let store = format!(
        "genx.lsc.store.stateless.v0({}, <2 x i32> <i32 -1, i32 513>, i32 0)",
        message(BOTH, 4, 2, 6, 1, 1, each)
    );
    assert_eq!(stored(&store), [(2, 1), (3, 2), (34, 255), (35, 255)]);
}

#[test]
fn owords_of_a_parameter_and_of_a_constant_surface() {
    let program = compile(
        "define void @f(i32 %from) {
           %a = call <4 x i32> @llvm.genx.oword.ld.v4i32(i32 0, i32 %from, i32 1)
           %b = call <4 x i32> @llvm.genx.oword.ld.unaligned.v4i32(i32 0, i32 %from, i32 4)
           call void @llvm.genx.oword.st.v4i32(i32 3, i32 0, <4 x i32> %a)
           call void @llvm.genx.oword.st.v4i32(i32 3, i32 1, <4 x i32> %b)
           ret void
         }",
    );
    let outputs = run(&program, &launch(vec![buffer(0..32), buffer([0; 32])])).outputs;
    assert_eq!((outputs[1].name.as_str(), &outputs[1].bytes), ("surface3", &(16..32).chain(4..20).collect()));
}

#[test]
fn media_blocks_repeat_edge_pixels_and_drop_writes_beyond_them() {
    let program = compile(
        "define <16 x i8> @f(i32 %image) {
           %r = call <16 x i8> @llvm.genx.media.ld.v16i8(i32 0, i32 %image, i32 0, i32 8, i32 -2, i32 1)
           call void @llvm.genx.media.st.v16i8(i32 0, i32 %image, i32 0, i32 3, i32 2, i32 -3, <16 x i8> %r)
           ret <16 x i8> %r
         }",
    );
    let image = Some(Image { row_bytes: 4, rows: 2, pixel_bytes: 2 });
    let outputs = run(&program, &launch(vec![Argument::Buffer(Buffer { bytes: (0..8).collect(), image })])).outputs;
    assert_eq!(outputs[1].bytes, [4, 5, 4, 5, 6, 7, 6, 7].repeat(2));
    assert_eq!(outputs[0].bytes, [0, 1, 6, 7, 4, 5, 6, 7]);
}

#[test]
fn each_thread_has_its_ids_and_its_own_register() {
    let program = compile(
        "@register = internal global i16 100
         define void @f(ptr addrspace(1) %out) {
           %x = call i16 @llvm.genx.thread.x()
           %y = call i32 @llvm.genx.group.id.y()
           %counts = call <3 x i32> @llvm.genx.group.count.v3i32()
           %ids = call <3 x i16> @llvm.genx.local.id16.v3i16()
           %old = call i16 @llvm.genx.vload.i16.p0(ptr @register)
           %id = extractelement <3 x i16> %ids, i32 0
           %new = add i16 %old, %id
           call void @llvm.genx.vstore.i16.p0(i16 %new, ptr @register)
           %rows = extractelement <3 x i32> %counts, i32 1
           %place = getelementptr [6 x <2 x i8>], ptr addrspace(1) %out, i32 %y, i16 %x
           %high = mul i32 %rows, 256
           %short = trunc i32 %high to i16
           %both = or i16 %short, %new
           store i16 %both, ptr addrspace(1) %place
           ret void
         }",
    );
    let launch = Launch { grid: Grid { groups: [3, 2, 1], threads: [2, 1, 1] }, ..launch(vec![buffer([0; 24])]) };
    assert_eq!(run(&program, &launch).outputs[0].bytes, [100, 2, 101, 2].repeat(6));
}
