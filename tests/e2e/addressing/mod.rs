//! Addresses: the same results after `genx-addressing` and `genx-gep-lowering`, on the CPU.

use crate::support::{genx_opt, genx_run, repo, repo_files, same_after, splat};
use std::fmt::Write;

const LOOPS: &str = "tests/e2e/addressing/loops.ll";

#[test]
fn loops_of_many_shapes_keep_their_results() {
    let scratch = same_after("-passes=genx-addressing -mcpu=XeLP", &repo(LOOPS));
    for kernel in scratch.text("out.ll").split("\ndefine ").skip(1) {
        assert_eq!(kernel.contains("%addresses = phi"), kernel.contains("\nloop:"), "{kernel}");
    }
    for options in ["-O2 -mcpu=XeLP", "-O2 -mcpu=XeHPG", "-O2 -mcpu=Gen9", "-GenXGEPLowering"] {
        same_after(options, &repo(LOOPS));
    }
}

#[test]
fn the_kernels_keep_their_results() {
    for kernel in repo_files("bench/kernels", "ll") {
        let scratch = same_after("-passes=genx-addressing,genx-gep-lowering -mcpu=XeLP", &kernel);
        assert!(!scratch.text("out.ll").contains("getelementptr"), "{}", kernel.display());
    }
}

/// Shows that the comparisons above reach a carry and a wrap: each fails without the add that handles it.
#[test]
fn a_missed_carry_or_wrap_would_be_seen() {
    let scratch = same_after("-passes=genx-addressing -mcpu=XeLP", &repo(LOOPS));
    let (carry, wrap) = (&*splat("i32 1", 2), "<i32 -64, i32 0>");
    let cases = [("wide_counter", carry), ("wraps_evenly", wrap), ("wraps_unevenly", wrap), ("wraps_signed", wrap)];
    for (kernel, addend) in cases {
        let broken = scratch.write("broken.ll", scratch.text("out.ll").replace(addend, "zeroinitializer"));
        genx_run().arg(repo(LOOPS)).arg("--against").arg(broken).args(["--kernel", kernel]).fails(1);
    }
}

#[test]
fn a_second_run_changes_nothing() {
    for cpu in ["-mcpu=XeLP", "-mcpu=Gen9"] {
        let optimize = |ir: &str| {
            let text = genx_opt().words("-passes=genx-addressing -S").arg(cpu).stdin(ir).succeeds().stdout();
            // Reading a module back reorders the predecessors that these comments list.
            text.lines().map(|line| line.split("; preds").next().unwrap_or(line).to_owned() + "\n").collect::<String>()
        };
        let once = optimize(&std::fs::read_to_string(repo(LOOPS)).unwrap());
        assert_eq!(optimize(&once), once);
    }
}

#[test]
fn a_scalar_index_moves_every_lane() {
    let case = repo("tests/cases/gep-vector-base-scalar-index.ll");
    for options in ["-GenXGEPLowering", "-passes=genx-gep-lowering"] {
        let scratch = same_after(options, &case);
        assert!(scratch.text("out.ll").contains(&splat("i64 12", 4)));
    }
}

#[test]
fn a_long_chain_needs_no_stack() {
    const LINKS: usize = 100_000;
    let mut ir = String::from("define i8 @chain(ptr addrspace(1) %p0, i64 %step) {\n");
    for link in 0..LINKS {
        writeln!(ir, "%p{} = getelementptr i8, ptr addrspace(1) %p{link}, i64 %step", link + 1).unwrap();
    }
    writeln!(ir, "%last = load i8, ptr addrspace(1) %p{LINKS}\nret i8 %last\n}}").unwrap();
    let text =
        genx_opt().words("-passes=genx-addressing,genx-gep-lowering -mcpu=XeLP -S").stdin(ir).succeeds().stdout();
    assert_eq!((text.matches(" = add i64").count(), text.matches("inttoptr").count()), (LINKS, 1));
}
