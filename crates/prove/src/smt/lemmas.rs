//! The pieces of division, which as a whole is beyond the solver at 64 bits.

use super::{AS_IT_LIKES, Verdict, solve};
use genx_recipes::extended::{ESTIMATE_BIAS, ESTIMATE_BITS, Magic};
use std::{io, time::Duration};

/// That `premise` implies `conclusion`, for all values of the `unknowns`.
pub struct Lemma {
    pub name: String,
    sort: &'static str,
    unknowns: Vec<String>,
    premise: String,
    conclusion: String,
}

impl Lemma {
    pub fn prove(&self, timeout: Duration) -> io::Result<Verdict> {
        let mut commands: Vec<_> =
            self.unknowns.iter().map(|name| format!("(declare-const {name} {})", self.sort)).collect();
        commands.push(format!("(assert (and {} (not {})))", self.premise, self.conclusion));
        solve(&commands, AS_IT_LIKES, timeout, |solver| {
            let model = solver.get_value(self.unknowns.iter().map(|name| solver.atom(name)).collect())?;
            let values =
                model.iter().map(|&(name, value)| format!("{} = {}", solver.display(name), solver.display(value)));
            Ok(Verdict::Refuted(values.collect::<Vec<_>>().join(", ")))
        })
    }

    /// `magic` divides every `x` up to `max`, with a multiplier of `bits` bits.
    pub fn magic(magic: Magic, divisor: u64, max: u64, bits: u32) -> Self {
        let Magic { multiplier, shift, increment } = magic;
        let (scale, greatest) = (1_u128 << (bits + shift), u64::MAX >> (64 - bits));
        let x = format!("(+ (* q {divisor}) r)");
        let factor = format!("(ite (and {increment} (< {x} {greatest})) (+ {x} 1) {x})");
        Self {
            name: format!("lemma: the multiplier for {divisor}, up to {max}"),
            sort: "Int",
            unknowns: ["q", "r"].map(String::from).to_vec(),
            premise: format!("(and (<= 0 q) (<= 0 r) (< r {divisor}) (<= {x} {max}))"),
            conclusion: format!(
                "(and (<= {multiplier} {greatest}) (< (- 1) (- (* {factor} {multiplier}) (* q {scale})) {scale}))"
            ),
        }
    }

    /// With this bias, six roundings and a reciprocal that errs by 8 units give an estimate a little below the truth.
    pub fn estimate(bias: f32) -> Self {
        let exactly = |number: f32| format!("{:.30}", f64::from(number));
        // Each unknown is the ratio of a float to its exact value, and carries the error of the one before it.
        let steps = [("y1", "1.0", 1.0), ("y2", "y1", 1.0), ("x1", "1.0", 1.0), ("x2", "x1", 1.0)];
        let scaled = format!("(* {} inverse)", exactly(bias));
        let rest = [("inverse", "(/ 1.0 y2)", 8.0), ("biased", &scaled, 1.0), ("estimate", "(* x2 biased)", 1.0)];
        let within = |(name, exact, units): &(&str, &str, f32)| {
            let [low, high] = [-units, *units].map(|units| exactly(1.0 + units * f32::EPSILON));
            format!(" (<= (* {low} {exact}) {name} (* {high} {exact}))")
        };
        Self {
            name: "lemma: an estimate is never too large, and nearly right".into(),
            sort: "Real",
            unknowns: steps.iter().chain(&rest).map(|step| step.0.into()).collect(),
            premise: format!("(and{})", steps.iter().chain(&rest).map(within).collect::<String>()),
            conclusion: format!("(and (<= estimate 1.0) (< (* (- 1.0 estimate) {}.0) 1.0))", 1 << ESTIMATE_BITS),
        }
    }

    /// Taking away a digit leaves a rest that is never negative, and shorter by `ESTIMATE_BITS`.
    fn step() -> Self {
        let (shortfall, left) = (format!("{}.0", 1 << ESTIMATE_BITS), "(- rest (* digit y))");
        let is_estimate = format!("(<= (- rest (/ rest {shortfall})) (* estimate y) rest)");
        Self {
            name: "lemma: a digit shortens the rest".into(),
            sort: "Real",
            unknowns: ["rest", "y", "multiple", "estimate", "digit"].map(String::from).to_vec(),
            premise: format!(
                "(and (< 0 y) (<= 0 rest) (< rest (* multiple y)) {is_estimate} (<= digit estimate) (< estimate (+ digit 1)))"
            ),
            conclusion: format!("(and (<= 0 {left}) (< {left} (* (+ (/ multiple {shortfall}) 1) y)))"),
        }
    }
}

pub fn lemmas() -> Vec<Lemma> {
    let mut lemmas = vec![Lemma::estimate(ESTIMATE_BIAS), Lemma::step()];
    let divisors = [3, 7, 10, 60, 641, 1000, 86_400, 1_000_000_000, (1 << 32) - 1, (1 << 32) + 1, (1 << 61) - 1];
    for max in [u32::MAX.into(), 1 << 31, (1 << 48) - 1, 1 << 63, u64::MAX] {
        let bits = if max >> 32 == 0 { 32 } else { 64 };
        let lemma = |divisor| Lemma::magic(Magic::new(divisor, max, bits), divisor, max, bits);
        lemmas.extend(divisors.into_iter().filter(|&divisor| divisor <= max).map(lemma));
    }
    lemmas
}
