//! Seeded random nests of regions must select the same bytes after the pass as before it.

mod generate;
mod interpret;

use genx::llvm::{Function, Module};
use genx_llvm_link as _;
use genx_pass::{Context, Options};
use genx_region_collapsing::PASS;
use std::io::Write;
use std::ops::Range;
use std::process::{Command, Stdio};

fn parse(text: &str) -> Module {
    Module::parse(text.as_bytes(), "nests").unwrap()
}

fn collapse(module: &Module, style: &'static str) -> Context {
    let context = Context::default();
    (PASS.create)(&Options(vec![("style", style)])).run(module, &context).unwrap();
    module.verify().unwrap();
    context
}

/// The functions of `before` whose results differ in `after`.
fn changed<'m>(before: &'m Module, after: &Module, poison: bool) -> Vec<Function<'m>> {
    let agrees = |function: Function<'_>| {
        let wanted = interpret::run(function, poison).unwrap();
        let found = interpret::run(after.function(&function.name()).unwrap(), poison);
        found.is_ok_and(|found| found.len() == wanted.len() && wanted.iter().zip(found).all(|(x, y)| x.allows(y)))
    };
    before.definitions().filter(|&function| !agrees(function)).collect()
}

fn assert_same_results(stages: &[&Module], poison: bool) {
    let mut wrong = changed(stages[0], stages[stages.len() - 1], poison);
    wrong.sort_by_key(|function| function.instructions().count());
    let history = |function: &Function<'_>| {
        let text = |module: &&Module| module.function(&function.name()).unwrap().as_value().to_string();
        stages.iter().map(text).collect::<Vec<_>>().join("\n; became\n")
    };
    let examples: Vec<_> = wrong.iter().take(8).map(history).collect();
    assert!(wrong.is_empty(), "{} functions changed their results, such as\n{}", wrong.len(), examples.join("\n\n"));
}

/// `GENX_REGION_SEEDS` asks for a longer run.
fn seeds() -> Range<u64> {
    0..std::env::var("GENX_REGION_SEEDS").map_or(3000, |count| count.parse().unwrap())
}

#[test]
fn every_rewrite_keeps_the_bytes_and_adds_no_poison() {
    let text = generate::module(seeds());
    for style in ["tuned", "reference"] {
        let after = parse(&text);
        let counts = collapse(&after, style).counts.into_inner();
        assert_same_results(&[&parse(&text), &after], true);
        for rewrite in ["read of a read collapsed", "write of a write collapsed", "read of a write forwarded"] {
            assert!(counts[rewrite] >= 50, "too few nests exercise the pass: {counts:#?}");
        }
    }
}

#[test]
fn a_second_run_changes_nothing() {
    let module = parse(&generate::module(seeds()));
    collapse(&module, "tuned");
    let once = parse(&module.to_text());
    collapse(&module, "tuned");
    for (first, second) in once.definitions().zip(module.definitions()) {
        assert_eq!(first.as_value().to_string(), second.as_value().to_string());
    }
}

/// What is left of `module` after InstCombine and region collapsing, as Intel's driver runs them.
fn through_driver(module: &Module) -> Module {
    let mut peer = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../bench/peer/igc-opt"));
    peer.args(["-instcombine", "-GenXRegionCollapsing", "-S"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = peer.spawn().unwrap();
    child.stdin.take().unwrap().write_all(module.to_text().replace("memory(none)", "readnone").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "Intel's passes failed");
    parse(&String::from_utf8(output.stdout).unwrap())
}

#[test]
#[ignore = "needs Intel's compiler: apt-get install g++ llvm-14-dev intel-opencl-icd"]
fn intels_driver_gets_our_output_right() {
    let ours = parse(&generate::module(seeds()));
    collapse(&ours, "tuned");
    assert_same_results(&[&ours, &through_driver(&ours)], false);
}
