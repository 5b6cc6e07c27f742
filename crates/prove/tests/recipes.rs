//! The shipped recipes: all of them on numbers, and the quick ones with z3.

use genx_prove::{Arithmetic, Claim, Program, Shape, Spec, Verdict, catalogue, lemmas, prove, test};
use genx_recipes::extended::divide;
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use rayon::prelude::*;
use std::time::Duration;

/// Far beyond what a quick proof takes, so that a busy machine fails none.
const PATIENCE: Duration = Duration::from_secs(600);

fn assert_right(claims: &[Claim], samples: usize) {
    let fault = |claim: &Claim| test(claim, samples).err().map(|fault| format!("{}: {fault}", claim.name));
    let faults: Vec<_> = claims.par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn division(shapes: [Shape; 2], signed: bool) -> Claim {
    let shapes = [shapes[0], shapes[1], Shape::exactly(0)];
    let program = Program::record(shapes, |b, [x, y, _]| {
        let division = divide(b, x, y, signed);
        [division.quotient, division.remainder]
    });
    let spec = Spec::Divide { signed };
    Claim { name: format!("{spec:?} of {} by {}", shapes[0], shapes[1]), spec, shapes, program }
}

fn any_width(random: &mut SmallRng) -> Shape {
    [Shape::unsigned, Shape::signed][random.random_range(0..2)](random.random_range(2..=64))
}

#[test]
fn written_recipes_match_native_arithmetic() {
    assert_right(&catalogue::written(), 2000);
}

#[test]
fn compiled_recipes_match_native_arithmetic() {
    assert_right(&catalogue::compiled(), 1000);
}

#[test]
fn division_is_right_for_any_constant() {
    let random = &mut SmallRng::seed_from_u64(1);
    let near_powers = (0..64).flat_map(|power| [-1, 0, 1].map(|step| (1 << power) + step));
    let others: Vec<_> = (0..600).map(|_| (random.random::<u64>() >> random.random_range(0..64)).into()).collect();
    let divisors = (-40..200).chain(near_powers).chain(others).flat_map(|divisor| [(divisor, false), (divisor, true)]);
    let claim = |(divisor, signed)| {
        let dividend = if random.random() { Shape::ANY } else { any_width(random) };
        division([dividend, Shape::exactly(divisor)], signed)
    };
    assert_right(&divisors.map(claim).collect::<Vec<_>>(), 200);
}

#[test]
fn division_is_right_for_any_ranges() {
    let random = &mut SmallRng::seed_from_u64(2);
    let claim = |_| {
        let (dividend, mut divisor) = (any_width(random), any_width(random));
        if random.random() {
            divisor.least = (divisor.greatest >> random.random_range(1..64)) + 1;
        }
        division([dividend, divisor], random.random())
    };
    assert_right(&(0..1000).map(claim).collect::<Vec<_>>(), 300);
}

#[test]
fn division_by_a_variable_withstands_many_operands() {
    assert_right(&[false, true].map(|signed| division([Shape::ANY; 2], signed)), 100_000);
}

#[test]
fn quick_claims_are_proved() {
    let is_quick = |claim: &Claim| match claim.spec {
        Spec::Wrapping(Arithmetic::Mul) | Spec::MulHigh { signed: false } => claim.shapes[..2] == [Shape::ANY; 2],
        Spec::MulHigh { .. } | Spec::Divide { .. } | Spec::Overflowing { arithmetic: Arithmetic::Mul, .. } => false,
        Spec::ToFloat { signed: false, bits: 32 } => claim.shapes[0] == Shape::ANY,
        Spec::ToFloat { .. } | Spec::FromFloat { .. } => false,
        _ => true,
    };
    let is_open = |claim: &&Claim| is_quick(claim) && prove(claim, PATIENCE).expect("z3 runs") != Verdict::Proved;
    let claims = catalogue::written();
    let open: Vec<_> = claims.par_iter().filter(is_open).map(|claim| &claim.name).collect();
    assert!(open.is_empty(), "not proved: {open:#?}");
}

#[test]
fn lemmas_are_proved() {
    lemmas().par_iter().for_each(|lemma| {
        assert_eq!(lemma.prove(PATIENCE).expect("z3 runs"), Verdict::Proved, "{}", lemma.name);
    });
}
