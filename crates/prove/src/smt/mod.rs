//! Proofs with z3.

mod bits;
mod estimate;
mod integers;
mod lemmas;
mod script;

pub use lemmas::{Lemma, lemmas};

use crate::{Arithmetic, Claim, Numbers, Spec};
use easy_smt::{Context, ContextBuilder};
use script::Script;
use std::{io, time::Duration};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Proved,
    /// With the values on which it fails.
    Refuted(String),
    /// The solver ran out of time, or found a fault that only its abstraction has.
    Undecided,
}

/// Multiplies out, so that equal products become one term.
const ON_INTEGERS: &str =
    "(check-sat-using (then simplify propagate-values solve-eqs (using-params simplify :som true) smt))";
const AS_IT_LIKES: &str = "(check-sat)";

/// Asks z3 for operands on which `claim` fails. It is an error if z3 cannot be run.
pub fn prove(claim: &Claim, timeout: Duration) -> io::Result<Verdict> {
    let (commands, question) = match claim.spec {
        Spec::Wrapping(Arithmetic::Mul)
        | Spec::Overflowing { arithmetic: Arithmetic::Mul, .. }
        | Spec::MulHigh { .. }
        | Spec::Divide { .. } => (Script::denial(claim, integers::Integers::default()), ON_INTEGERS),
        _ => (Script::denial(claim, bits::Bits), AS_IT_LIKES),
    };
    solve(&commands, question, timeout, |solver| {
        let model = solver.get_value(["x", "y", "z"].map(|name| solver.atom(name)).to_vec())?;
        let operands = [0, 1, 2].map(|index| solver.get_u64(model[index].1).expect("a 64-bit number"));
        let confirmed = Numbers::variants().try_for_each(|numbers| claim.check(operands, numbers));
        Ok(confirmed.map_or_else(|fault| Verdict::Refuted(fault.to_string()), |()| Verdict::Undecided))
    })
}

/// Proved if `commands` cannot be satisfied. If they can, `judge_model` decides.
fn solve(
    commands: &[String],
    question: &str,
    timeout: Duration,
    judge_model: impl FnOnce(&mut Context) -> io::Result<Verdict>,
) -> io::Result<Verdict> {
    let arguments = ["-smt2".to_owned(), "-in".to_owned(), format!("-t:{}", timeout.as_millis())];
    let mut solver = ContextBuilder::new().solver("z3").solver_args(arguments).build()?;
    let mut ask = |command: &str| {
        solver.raw_send(solver.atom(command))?;
        solver.raw_recv().map(|answer| solver.display(answer).to_string())
    };
    let unexpected = |command, answer| Err(io::Error::other(format!("it answers {command} with {answer}")));
    for command in commands {
        let answer = ask(command)?;
        if answer != "success" {
            return unexpected(command.as_str(), answer);
        }
    }
    let answer = ask(question)?;
    match answer.as_str() {
        "unsat" => Ok(Verdict::Proved),
        "unknown" => Ok(Verdict::Undecided),
        "sat" => judge_model(&mut solver),
        _ => unexpected(question, answer),
    }
}
