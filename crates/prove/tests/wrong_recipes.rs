//! Both judges can say no: each of these recipes is wrong on purpose.

use genx_prove::{Arithmetic, Claim, Lemma, Program, Recorder, Shape, Spec, Verdict, prove, test};
use genx_recipes::basic::{self, Shift};
use genx_recipes::extended::{self, Integer, Magic};
use genx_recipes::reference::{self, Counts};
use genx_recipes::{Compare, Halves, Op, Words};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(600);

type Wide = Halves<usize>;

fn claim(spec: Spec, shape: Shape, recipe: impl Fn(&Recorder, Wide, Wide) -> [Wide; 2]) -> Claim {
    let program = Program::record([shape; 3], |b, [x, y, _]| recipe(b, x, y));
    Claim { name: format!("{spec:?}"), spec, shapes: [shape; 3], program }
}

/// Gives the prover's counterexample.
#[track_caller]
fn assert_refuted(spec: Spec, recipe: impl Fn(&Recorder, Wide, Wide) -> Wide) -> String {
    let claim = claim(spec, Shape::ANY, |b, x, y| [recipe(b, x, y), b.constant(0)]);
    assert!(test(&claim, 2000).is_err(), "the evaluator found no fault");
    match prove(&claim, PATIENCE).expect("z3 runs") {
        Verdict::Refuted(counterexample) => counterexample,
        verdict => panic!("{verdict:?}"),
    }
}

#[test]
fn a_lost_carry() {
    assert_refuted(Spec::Wrapping(Arithmetic::Add), |b, x, y| x.zip(y, |x, y| b.add(x, y)));
}

#[test]
fn low_words_compared_as_signed() {
    assert_refuted(Spec::Pick(Compare::Slt), |b, x, y| {
        let tie = b.compare(Compare::Eq, x.hi, y.hi);
        let less = b.compare(Compare::Slt, b.select(tie, x.lo, x.hi), b.select(tie, y.lo, y.hi));
        basic::select(b, less, x, y)
    });
}

#[test]
fn poison_that_a_mask_hides_on_the_gpu() {
    let spec = Spec::Shift(Shift::Left);
    let counterexample = assert_refuted(spec, |b, x, y| reference::shift(b, Shift::Left, x, y.lo, Counts::Raw));
    assert!(counterexample.contains("poison"), "{counterexample}");
}

#[test]
fn no_clamp_between_types_of_one_width() {
    assert_refuted(Spec::Saturate { signed: false, to: Integer { bits: 64, signed: true } }, |_, x, _| x);
}

#[test]
fn a_conversion_that_rounds_twice() {
    assert_refuted(Spec::ToFloat { signed: false, bits: 32 }, |b, x, _| {
        basic::extend(b, extended::to_float_for_half(b, x, false), false)
    });
}

#[test]
fn a_missing_cross_product() {
    assert_refuted(Spec::Wrapping(Arithmetic::Mul), |b, x, y| basic::mul(b, x, basic::extend(b, y.lo, false)));
}

#[test]
fn a_division_that_trusts_the_reciprocal() {
    let claim = claim(Spec::Divide { signed: false }, Shape::unsigned(8), |b, x, y| {
        let [dividend, divisor] = [x, y].map(|operand| b.apply(Op::UnsignedToFloat, &[operand.lo]));
        let estimate = b.apply(Op::FloatMul, &[dividend, b.apply(Op::Reciprocal, &[divisor])]);
        let quotient = b.apply(Op::FloatToUnsigned, &[estimate]);
        [quotient, b.sub(x.lo, b.mul(quotient, y.lo))].map(|word| basic::extend(b, word, false))
    });
    assert!(test(&claim, 2000).is_err());
    assert_ne!(prove(&claim, PATIENCE).expect("z3 runs"), Verdict::Proved);
}

#[test]
fn lemmas_with_the_wrong_constants() {
    let without_increment = Magic { increment: false, ..Magic::new(7, u64::MAX, 64) };
    for lemma in [Lemma::magic(without_increment, 7, u64::MAX, 64), Lemma::estimate(1.0 - 8.0 * f32::EPSILON)] {
        std::assert_matches!(lemma.prove(PATIENCE).expect("z3 runs"), Verdict::Refuted(_), "{}", lemma.name);
    }
}
