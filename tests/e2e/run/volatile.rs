//! A load of a volatile global names a register, so no use of it may move past a store.

use super::{against, binary_kernel};

const LOAD: &str = "%whole = call <4 x i32> @llvm.genx.vload.v4i32.p0(ptr @g)";
const STORE: &str = "call void @llvm.genx.vstore.v4i32.p0(<4 x i32> %y, ptr @g)";

fn read(from: &str) -> String {
    format!("%r = call <4 x i32> @llvm.genx.rdregioni.v4i32(<4 x i32> {from}, i32 0, i32 4, i32 1, i16 0, i32 undef)")
}

fn kernel(attributes: &str, lines: &[&str]) -> String {
    let body = format!("store <4 x i32> %x, ptr @g\n{}", lines.join("\n"));
    let globals = ["g", "other"].map(|name| format!("@{name} = internal global <4 x i32> undef {attributes}\n"));
    globals.concat() + &binary_kernel("<4 x i32>", &body)
}

fn volatile(lines: &[&str]) -> String {
    kernel("\"genx_volatile\"", lines)
}

#[test]
fn a_read_that_moves_past_a_store_differs() {
    let early = volatile(&[LOAD, &read("%whole"), STORE]);
    let casts = "%bytes = bitcast <4 x i32> %whole to <16 x i8>\n%same = bitcast <16 x i8> %bytes to <4 x i32>";
    let plain = ["%whole = load volatile <4 x i32>, ptr @g", "store volatile i32 0, ptr @g", &read("%whole")];
    for late in [&[LOAD, STORE, &read("%whole")][..], &[LOAD, casts, STORE, &read("%same")], &plain] {
        against(&early, &volatile(late), 1).says("only b.ll uses a load of the volatile @g after").says("in @f: %r =");
    }
    against(&early, &early, 0);
}

#[test]
fn a_store_counts_only_where_it_runs() {
    let early = volatile(&[LOAD, &read("%whole")]);
    let late = |flag: &str| {
        let branch = format!("br i1 {flag}, label %store, label %end\nstore:");
        volatile(&[LOAD, &branch, STORE, "br label %end\nend:", &read("%whole")])
    };
    against(&early, &late("false"), 0);
    against(&early, &late("true"), 1);
}

#[test]
fn other_late_reads_are_copies() {
    let (early, late) = ([LOAD, &read("%whole"), STORE], [LOAD, STORE, &read("%whole")]);
    against(&kernel("", &early), &kernel("", &late), 0);
    against(&volatile(&early), &volatile(&[LOAD, &STORE.replace("@g", "@other"), &read("%whole")]), 0);
    // The input's own late use is not the optimizer's doing.
    against(&volatile(&late), &volatile(&late), 0);
    against(&volatile(&late), &volatile(&early), 0);
}
