//! The benchmark kernels and the cases, before and after `-O2`, and against plain Rust.

use super::{buffer, launch};
use crate::support::{repo, repo_files};
use genx_exec::{Argument, Program, Settings, Verdict, compare};
use genx_opt::{Format, Pipeline, optimize, read_module};
use genx_pass::TargetChoice;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use std::fs;

const TARGETS: [(&str, &str); 5] = [("Gen9", ""), ("Gen9", "+emulate_i64"), ("XeLP", ""), ("XeHPG", ""), ("XeHPC", "")];

fn program(bytes: &[u8]) -> Program {
    Program::from_owned(read_module(bytes, "kernel").unwrap())
}

fn optimized(source: &[u8], (cpu, features): (&str, &str)) -> Program {
    let target = TargetChoice::new(Some(cpu), features).unwrap();
    let pipeline = Pipeline { target, ..Pipeline::new("genx-O2", None).unwrap() };
    program(&optimize(source, &pipeline, Format::Bitcode).unwrap())
}

fn same_after_o2(folder: &str) {
    // Room for 8 trips of any kernel, and few enough steps that a huge count is soon given up.
    let settings = Settings { trials: 12, max_steps: 5_000, ..Settings::default() };
    for file in repo_files(folder, "ll") {
        let source = fs::read(&file).unwrap();
        let before = program(&source);
        for target in TARGETS {
            let comparison = compare(&before, &optimized(&source, target), &settings);
            assert_eq!(comparison.verdict(), Verdict::Same, "{} for {target:?}: {comparison}", file.display());
        }
    }
}

#[test]
fn o2_keeps_the_results_of_the_kernels() {
    same_after_o2("bench/kernels");
}

#[test]
fn o2_keeps_the_results_of_the_cases() {
    same_after_o2("tests/cases");
}

const LANES: usize = 16;
const TRIPS: usize = 5;

/// `model` takes one lane of each vector of `in`, and gives that lane of each vector of `out`, `size` bytes wide.
fn matches_rust(name: &str, size: usize, model: impl Fn(&[u64]) -> Vec<u64>) {
    let mut random = SmallRng::seed_from_u64(1);
    let input: Vec<u64> = (0..16 * LANES).map(|_| random.random()).collect();
    let lanes: Vec<_> =
        (0..LANES).map(|lane| model(&Vec::from_iter(input[lane..].iter().copied().step_by(LANES)))).collect();
    let vectors = (0..lanes[0].len()).flat_map(|vector| lanes.iter().map(move |lane| lane[vector]));
    let expected: Vec<u8> = vectors.flat_map(|word| word.to_le_bytes().into_iter().take(size)).collect();

    let (out, trips) = (buffer(vec![0; expected.len()]), Argument::Value((TRIPS as u32).to_le_bytes().into()));
    let launch = launch(vec![out, buffer(input.iter().flat_map(|word| word.to_le_bytes())), trips]);
    let source = fs::read(repo(&format!("bench/kernels/{name}.ll"))).unwrap();
    for version in [program(&source)].into_iter().chain(TARGETS.map(|target| optimized(&source, target))) {
        assert_eq!(version.kernel(name).unwrap().unwrap().run(&launch).unwrap().outputs[0].bytes, expected);
    }
}

#[test]
fn splitmix64() {
    matches_rust("splitmix64", 8, |input| {
        let mix = |trip: u64| {
            let z = input[0].wrapping_add(trip.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            z ^ z >> 31
        };
        (1..=TRIPS as u64).map(mix).collect()
    });
}

#[test]
fn hamming() {
    matches_rust("hamming", 4, |input| {
        input[1..=TRIPS].iter().map(|word| (word ^ input[0]).count_ones().into()).collect()
    });
}

#[test]
fn div_calendar() {
    matches_rust("div_calendar", 4, |input| {
        let seconds = input[..TRIPS].iter().map(|nanoseconds| nanoseconds / 1_000_000_000);
        seconds.flat_map(|seconds| [seconds / 86400, seconds / 3600 % 24, seconds % 60]).collect()
    });
}

#[test]
fn div_general() {
    matches_rust("div_general", 8, |input| {
        let pairs = input.chunks(2).take(TRIPS).map(|pair| (pair[0], pair[1] >> (pair[0] % 64) | 1));
        pairs.flat_map(|(x, y)| [x / y, x % y]).collect()
    });
}
