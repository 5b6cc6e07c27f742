//! `--against` finds what is wrong, and allows what is lawful.

use super::{against, binary_kernel};
use crate::support::repo;

fn case(name: &str) -> String {
    std::fs::read_to_string(repo(&format!("tests/cases/{name}.ll"))).unwrap()
}

fn wide(body: &str) -> String {
    binary_kernel("i64", body)
}

#[test]
fn intels_collapse_of_a_region_that_crosses_rows_differs() {
    let wrong =
        "define dllexport spir_kernel void @k(<4 x i32> addrspace(1)* %out, <16 x i32> addrspace(1)* %in, i32 %n) {
      %v = load <16 x i32>, <16 x i32> addrspace(1)* %in
      %part = call <4 x i32> @llvm.genx.rdregioni.v4i32.v16i32.i16(<16 x i32> %v, i32 4, i32 2, i32 1, i16 4, i32 undef)
      store <4 x i32> %part, <4 x i32> addrspace(1)* %out
      ret void
    }";
    let right =
        case("region-crosses-rows").lines().filter(|line| !line.starts_with("declare")).collect::<Vec<_>>().join("\n");
    against(&right, wrong, 1)
        .says("@k: different: %out, lane 1 (i32 at byte 4), and 1 more")
        .says("a.ll  0x")
        .says("b.ll  0x");
}

#[test]
fn a_shift_that_masks_its_poison_differs() {
    // The high word of a shift by less than 32. When it is by 0, the count of the crossing bits is out of range.
    let shift = |keep: &str| {
        let body = format!(
            "%count = and i32 %x, 31
             %rest = sub i32 32, %count
             %crossing = lshr i32 %y, %rest
             %moves = icmp ne i32 %count, 0
             %mask = sext i1 %moves to i32
             %kept = {keep}
             %high = shl i32 %x, %count
             %r = or i32 %high, %kept"
        );
        binary_kernel("i32", &body)
    };
    let funnel = binary_kernel("i32", "%r = call i32 @llvm.fshl.i32(i32 %x, i32 %y, i32 %x)");
    against(&funnel, &shift("select i1 %moves, i32 %crossing, i32 0"), 0);
    against(&funnel, &shift("and i32 %crossing, %mask"), 1).says("b.ll  poison");
}

#[test]
fn wrong_recipes_differ() {
    let by_halves = |high: &str| {
        wide(&format!(
            "%xs = bitcast i64 %x to <2 x i32>
             %ys = bitcast i64 %y to <2 x i32>
             %both = call {{ <2 x i32>, <2 x i32> }} @llvm.genx.addc.v2i32(<2 x i32> %xs, <2 x i32> %ys)
             %carries = extractvalue {{ <2 x i32>, <2 x i32> }} %both, 0
             %sums = extractvalue {{ <2 x i32>, <2 x i32> }} %both, 1
             %carry = shufflevector <2 x i32> %carries, <2 x i32> zeroinitializer, <2 x i32> <i32 2, i32 {high}>
             %halves = add <2 x i32> %sums, %carry
             %r = bitcast <2 x i32> %halves to i64"
        ))
    };
    let add = wide("%r = add i64 %x, %y");
    against(&add, &by_halves("0"), 0);
    against(&add, &by_halves("2"), 1);
    against(&add, &by_halves("1"), 1);

    // Only equal operands tell these apart.
    let order = |predicate: &str| {
        binary_kernel(
            "<8 x i64>",
            &format!("%c = icmp {predicate} <8 x i64> %x, %y\n%r = zext <8 x i1> %c to <8 x i64>"),
        )
    };
    against(&order("ult"), &order("ule"), 1);
}

#[test]
fn a_carry_dropped_from_an_address_differs() {
    let load = |carry: &str| {
        wide(&format!(
            "%base = ptrtoint ptr addrspace(1) %in to i64
             %sum = add i64 %base, 128
             %high = and i64 {carry}, -4294967296
             %low = and i64 %sum, 4294967295
             %address = or i64 %high, %low
             %pointer = inttoptr i64 %address to ptr addrspace(1)
             %r = load i64, ptr addrspace(1) %pointer"
        ))
    };
    against(&load("%sum"), &load("%base"), 1).says("only b.ll reads 8 bytes out of bounds");
}

#[test]
fn a_recipe_cannot_lean_on_an_exact_reciprocal() {
    let reciprocal = |how: &str| binary_kernel("float", &format!("%r = {how}"));
    let approximate = reciprocal("call float @llvm.genx.inv.f32(float %x)");
    against(&approximate, &approximate, 0);
    against(&reciprocal("fdiv float 1.0, %x"), &approximate, 1);
}

#[test]
fn the_second_may_be_more_defined_and_not_less() {
    let (plain, promising) = (wide("%r = add i64 %x, %y"), wide("%r = add nuw i64 %x, %y"));
    against(&promising, &plain, 0);
    against(&plain, &promising, 1).says("poison");

    let lanes = |second: &str| binary_kernel("<2 x i32>", &format!("%r = add <2 x i32> %x, <i32 1, i32 {second}>"));
    against(&lanes("undef"), &lanes("5"), 0);
    against(&lanes("5"), &lanes("undef"), 1).says("rests on undef");
    against(&wide("%r = or i64 %x, 0"), &wide("%none = and i64 undef, 0\n%r = or i64 %x, %none"), 0);
}

#[test]
fn poison_that_spreads_to_a_neighbour_differs() {
    let store = |how: &str| {
        wide(&format!("{how}, ptr addrspace(1) %second\n%r = add i64 %x, 0\nstore i64 0, ptr addrspace(1) %in"))
    };
    let bytes = store("store <2 x i8> <i8 poison, i8 7>");
    against(&bytes, &store("store i16 poison"), 1).says("%in, lane 9 (i8 at byte 9)").says("a.ll  0x07");
}

#[test]
fn a_difference_shows_every_bit() {
    let top = |bit: u32| binary_kernel("i256", &format!("%r = shl i256 {bit}, 252"));
    against(&top(1), &top(2), 1).says("a.ll  0x1000").says("b.ll  0x2000");
}

#[test]
fn buffers_are_compared_as_far_as_either_reaches() {
    let far = |access: &str| {
        wide(&format!("%far = getelementptr i8, ptr addrspace(1) %in, i64 65528\n{access}\n%r = add i64 %x, 0"))
    };
    let (nothing, clears) = (far(""), far("store i64 0, ptr addrspace(1) %far"));
    let keeps = far("%old = load i64, ptr addrspace(1) %far\nstore i64 %old, ptr addrspace(1) %far");
    for (touches, status) in [(&keeps, 0), (&clears, 1)] {
        against(&nothing, touches, status);
        against(touches, &nothing, status);
    }
    against(&nothing, &clears, 1).says("%in, lane 8191 (i64 at byte 65528)");
    against(&nothing, &clears.replace("65528", "65536"), 1).says("out of bounds");
}

#[test]
fn a_run_leaves_nothing_for_the_next() {
    // `@f` passes poison to `@g`, which is a kernel too.
    let module = "define spir_kernel void @f(ptr addrspace(1) %out) {
                    call void @g(ptr addrspace(1) %out, i32 poison)
                    ret void
                  }
                  define dllexport void @g(ptr addrspace(1) %out, i32 %n) {
                    store i32 %n, ptr addrspace(1) %out
                    ret void
                  }";
    against(module, module, 3).says("@f: cannot judge").says("@g: same: 24 inputs");
}

#[test]
fn a_poison_lane_in_a_constant_mask_spoils_only_that_lane() {
    let module = "define <4 x i32> @f(<4 x i32> %x, i16 %n) {
                    %offset = and i16 %n, 4
                    %r = call <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32> %x, <2 x i32> zeroinitializer,
                           i32 0, i32 2, i32 1, i16 %offset, i32 undef, <2 x i1> <i1 true, i1 poison>)
                    ret <4 x i32> %r
                  }
                  declare <4 x i32> @llvm.genx.wrregioni.v4i32.v2i32.i16.v2i1(<4 x i32>, <2 x i32>, i32, i32, i32, i16, i32, <2 x i1>)";
    against(module, module, 0).says("same: 24 inputs");
    against(module, &module.replace("%n, 4", "%n, 12"), 1);
}

#[test]
fn a_fault_of_the_second_alone_is_a_difference() {
    let (safe, endless) =
        (wide("%r = add i64 %x, 0"), wide("br label %again\nagain:\nbr label %again\nend:\n%r = add i64 %x, 0"));
    against(&safe, &wide("%r = add i64 %x, 0\n%unused = udiv i64 1, %y"), 1).says("only b.ll divides by zero");
    against(&safe, &endless, 1).says("only b.ll has not ended");
    against(&safe, &safe.replace("@f", "@g"), 1).says("b.ll has no such kernel");
    against(&safe, &safe.replace("i32 %n", "i64 %n"), 1).says("signature");
    against(&endless, &safe, 3).says("cannot judge").says("a.ll has not ended");
}

#[test]
fn it_says_why_it_cannot_judge() {
    let plain = wide("%r = add i64 %x, 0");
    against(&plain, &wide("%r = call i64 @llvm.genx.dpas.i64(i64 %x)"), 3)
        .says("in b.ll, llvm.genx.dpas is not modelled");
    against(&wide("%r = udiv i64 %x, 0"), &plain, 3).says("a.ll divides by zero");
    against(&wide("%r = shl i64 %x, 64"), &plain, 3).says("only poison");
    against("", "", 3).says("no kernel");
    against(&plain, "define", 3).says("b.ll");
}
