//! Regions, predicates, and the rest of what moves lanes or control.

use super::{buffer, compile, lanes_of, launch, run, vector};

/// `offset` is frozen if `indirect`, which hides that it is a constant.
fn offset_operand(offset: &str, indirect: bool) -> (String, String) {
    let ty = if offset.starts_with('<') { &offset[..=offset.find('>').unwrap()] } else { "i16" };
    if indirect { (format!("%at = freeze {offset}\n"), format!("{ty} %at")) } else { (String::new(), offset.into()) }
}

/// Reads from the numbers 0 to 15.
fn read(ty: &str, [vstride, width, stride]: [i32; 3], offset: &str, parent: &str, indirect: bool) -> String {
    let ((setup, offset), whole) = (offset_operand(offset, indirect), vector("i32", 0..16));
    let region = format!("i32 {vstride}, i32 {width}, i32 {stride}, {offset}, i32 {parent}");
    lanes_of(ty, &format!("{setup}%r = call {ty} @llvm.genx.rdregioni.v0({whole}, {region})"))
}

/// Writes 91 to 94 over the numbers 0 to 7.
fn write([vstride, width, stride]: [i32; 3], offset: &str, mask: &str, indirect: bool) -> String {
    let ((setup, offset), old, new) = (offset_operand(offset, indirect), vector("i16", 0..8), vector("i16", 91..95));
    let region = format!("i32 {vstride}, i32 {width}, i32 {stride}, {offset}, i32 undef, {mask}");
    lanes_of("<8 x i16>", &format!("{setup}%r = call <8 x i16> @llvm.genx.wrregioni.v0({old}, {new}, {region})"))
}

#[test]
fn reads_direct_and_indirect() {
    for indirect in [false, true] {
        assert_eq!(read("<6 x i32>", [5, 3, 2], "i16 4", "undef", indirect), "1 3 5 6 8 10");
        assert_eq!(read("<4 x i32>", [-8, 2, -1], "i16 60", "undef", indirect), "15 14 7 6");
        assert_eq!(read("<4 x i32>", [1, 2, 0], "i16 8", "undef", indirect), "2 2 3 3");
        assert_eq!(read("i32", [0, 1, 0], "i16 28", "undef", indirect), "7");
        assert_eq!(read("<4 x i32>", [99, 2, 3], &vector("i16", [40, 4]), "undef", indirect), "10 13 1 4");
    }
}

#[test]
fn a_read_that_breaks_a_rule_is_open() {
    assert_eq!(read("<2 x i32>", [0, 2, 1], "i16 60", "undef", false), "15 undef");
    assert_eq!(read("<2 x i32>", [0, 2, 1], "i16 60", "undef", true), "15 poison");
    assert_eq!(read("i32", [0, 1, 0], "i16 2", "undef", true), "poison");
    assert_eq!(read("<2 x i32>", [0, 2, 1], "i16 8", "4", true), "2 3");
    assert_eq!(read("<2 x i32>", [0, 2, 1], "i16 12", "4", true), "poison poison");
    assert_eq!(read("<2 x i32>", [0, 2, 1], "i16 12", "4", false), "3 4");
}

#[test]
fn writes_direct_indirect_and_masked() {
    for indirect in [false, true] {
        assert_eq!(write([4, 2, 2], "i16 2", "i1 true", indirect), "0 91 2 92 4 93 6 94");
        assert_eq!(write([0, 4, -1], "i16 8", &vector("i1", [1, 0, 0, 1]), indirect), "0 94 2 3 91 5 6 7");
        assert_eq!(write([0, 4, 0], "i16 0", &vector("i1", [1, 1, 0, 0]), indirect), "92 1 2 3 4 5 6 7");
        assert_eq!(write([0, 2, 1], &vector("i16", [12, 2]), "i1 true", indirect), "0 93 94 3 4 5 91 92");
        assert_eq!(write([0, 4, 1], "i16 0", "i1 false", indirect), "0 1 2 3 4 5 6 7");
    }
}

#[test]
fn predicates() {
    let (old, new) = (vector("i1", [1, 1, 0, 1]), vector("i1", [1, 0]));
    let call = |ty: &str, rest: String| lanes_of(ty, &format!("%r = call {ty} @llvm.genx.{rest}"));
    assert_eq!(call("<2 x i1>", format!("rdpredregion.v2i1({old}, i32 2)")), "0 1");
    assert_eq!(call("<4 x i1>", format!("wrpredregion.v4i1({old}, {new}, i32 2)")), "1 1 1 0");
    let mask = vector("i1", [0, 0, 0, 1]);
    assert_eq!(call("<4 x i1>", format!("wrpredpredregion.v4i1({old}, {new}, i32 2, {mask})")), "1 1 0 0");
    assert_eq!(call("i1", format!("any.v4i1({old})")), "1");
    assert_eq!(call("i1", format!("all.v4i1({old})")), "0");
}

#[test]
fn bitcasts_pack_lanes_of_any_width() {
    let cast = |from: String, to: &str| lanes_of(to, &format!("%r = bitcast {from} to {to}"));
    assert_eq!(cast(vector("i1", [1, 0, 1, 1]), "i4"), "13");
    assert_eq!(cast("i24 1193046".into(), "<2 x i12>"), format!("{} {}", 0x456, 0x123));
    assert_eq!(cast(vector("i32", [1, 2]), "i64"), (2_u64 << 32 | 1).to_string());
}

#[test]
fn phis_change_together_and_calls_return() {
    let program = compile(
        "define internal i8 @twice(i8 %x) {
           %y = add i8 %x, %x
           ret i8 %y
         }
         define { i8, i8 } @f() {
         entry:
           br label %loop
         loop:
           %a = phi i8 [1, %entry], [%b, %loop], [%b, %loop]
           %b = phi i8 [5, %entry], [%a, %loop], [%a, %loop]
           %i = phi i8 [1, %entry], [%next, %loop], [%next, %loop]
           %next = call i8 @twice(i8 %i)
           switch i8 %i, label %loop [i8 2, label %loop i8 8, label %done]
         done:
           %first = insertvalue { i8, i8 } undef, i8 %a, 0
           %both = insertvalue { i8, i8 } %first, i8 %b, 1
           ret { i8, i8 } %both
         }",
    );
    assert_eq!(program.kernel_names().collect::<Vec<_>>(), ["f"]);
    assert_eq!(run(&program, &launch(vec![])).outputs[0].bytes, [5, 1]);
}

#[test]
fn globals_and_allocas_follow_the_data_layout() {
    let program = compile(
        "@table = internal constant [2 x { i8, i32 }] [{ i8, i32 } { i8 1, i32 2 }, { i8, i32 } { i8 3, i32 4 }]
         @field = internal constant ptr getelementptr ([2 x { i8, i32 }], ptr @table, i64 0, i64 1, i32 1)
         define void @f(ptr %out) {
           %copy = alloca [2 x { i8, i32 }]
           call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @table, i64 16, i1 false)
           %record = load { i8, i32 }, ptr %copy
           store { i8, i32 } %record, ptr %out
           %pointer = load ptr, ptr @field
           %four = load i8, ptr %pointer
           %second = getelementptr i8, ptr %out, i64 1
           call void @llvm.memset.p0.i64(ptr %second, i8 %four, i64 2, i1 false)
           ret void
         }",
    );
    assert_eq!(run(&program, &launch(vec![buffer([9; 8])])).outputs[0].bytes, [1, 4, 4, 9, 2, 0, 0, 0]);
}

#[test]
fn a_scalar_and_a_vector_of_one_lane_mix() {
    assert_eq!(lanes_of("i8", "%r = call i8 @llvm.genx.uutrunc.sat.i8.v1i32(<1 x i32> <i32 300>)"), "255");
    assert_eq!(lanes_of("<1 x i8>", "%r = call <1 x i8> @llvm.genx.sstrunc.sat.v1i8.i32(i32 -300)"), "128");
}

#[test]
fn a_constant_may_compare() {
    // Later versions have no such constants.
    if genx::llvm::VERSION == 16 {
        let compared = |predicate: &str| {
            lanes_of(
                "i8",
                &format!("%r = zext i1 icmp {predicate} (i32 bitcast (<1 x i32> <i32 -1> to i32), i32 5) to i8"),
            )
        };
        assert_eq!([compared("slt"), compared("ult")], ["1", "0"]);
    }
}
