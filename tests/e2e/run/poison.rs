//! Which lanes LLVM's rules make poison.

use super::{lanes_of, vector};

#[track_caller]
fn binary(operation: &str, x: [i32; 2], y: [i32; 2]) -> String {
    let y = vector("i8", y);
    lanes_of("<2 x i8>", &format!("%r = {operation} {}, {}", vector("i8", x), &y["<2 x i8>".len()..]))
}

#[test]
fn a_broken_promise_poisons_its_lane_only() {
    assert_eq!(binary("add nuw", [254, 255], [1, 1]), "255 poison");
    assert_eq!(binary("add nsw", [-1, 127], [1, 1]), "0 poison");
    assert_eq!(binary("sub nuw", [1, 0], [1, 1]), "0 poison");
    assert_eq!(binary("mul nsw", [-64, 64], [2, 2]), "128 poison");
    assert_eq!(binary("shl", [1, 1], [7, 8]), "128 poison");
    assert_eq!(binary("shl nuw", [127, 128], [1, 1]), "254 poison");
    assert_eq!(binary("shl nsw", [-64, 64], [1, 1]), "128 poison");
    assert_eq!(binary("ashr exact", [-4, 5], [1, 1]), "254 poison");
    assert_eq!(binary("udiv exact", [6, 7], [3, 3]), "2 poison");
}

#[test]
fn conversions_and_flagged_intrinsics() {
    let floats = vector("float", ["-0.5", "-1.0", "255.5", "256.0", "0x7FF8000000000000"]);
    assert_eq!(lanes_of("<5 x i8>", &format!("%r = fptoui {floats} to <5 x i8>")), "0 poison 255 poison poison");
    let floats = vector("half", ["-128.5", "-129.0", "127.5", "128.0"]);
    assert_eq!(lanes_of("<4 x i8>", &format!("%r = fptosi {floats} to <4 x i8>")), "128 poison 127 poison");
    let call = |name: &str, flag: bool| {
        lanes_of("<2 x i8>", &format!("%r = call <2 x i8> @llvm.{name}.v2i8({}, i1 {flag})", vector("i8", [0, 128])))
    };
    assert_eq!([call("ctlz", false), call("ctlz", true), call("abs", true)], ["8 0", "poison 0", "0 poison"]);
    assert_eq!(lanes_of("float", "%r = fdiv nnan float 0.0, 0.0"), "poison");
}

#[test]
fn select_and_freeze_stop_poison_and_a_mask_does_not() {
    let after = |instruction: &str| lanes_of("i32", &format!("%bad = shl i32 1, 40\n%r = {instruction}"));
    assert_eq!(after("and i32 %bad, 0"), "poison");
    assert_eq!(after("select i1 false, i32 %bad, i32 7"), "7");
    assert_eq!(after("select i1 poison, i32 7, i32 7"), "poison");
    assert_eq!(after("freeze i32 %bad"), "undef");
}

#[test]
fn poison_spreads_over_a_wider_lane_and_through_memory() {
    let halves = vector("i32", ["1", "poison", "2", "0"]);
    assert_eq!(lanes_of("<2 x i64>", &format!("%r = bitcast {halves} to <2 x i64>")), "poison 2");
    let body = format!("%p = alloca [6 x i32], align 16\nstore {halves}, ptr %p\n%r = load <3 x i64>, ptr %p, align 8");
    assert_eq!(lanes_of("<3 x i64>", &body), "poison 2 undef");
}

#[test]
fn an_inbounds_step_must_stay_in_its_object() {
    let distance = |flag: &str, step: i32| {
        let body = format!(
            "%p = alloca i32
             %q = getelementptr {flag} i8, ptr %p, i32 {step}
             %r = icmp ugt ptr %q, %p"
        );
        lanes_of("i1", &body)
    };
    assert_eq!([distance("inbounds", 4), distance("inbounds", 5), distance("", 5)], ["1", "poison", "1"]);
}

#[test]
fn a_huge_aggregate_of_nothing_takes_no_work() {
    assert_eq!(lanes_of("i8", "%none = freeze [1000000000 x [1000000000 x {}]] undef\n%r = add i8 1, 2"), "3");
}
