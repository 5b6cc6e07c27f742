//! Words as SMT terms, each with a term that says when it is poison.

use crate::{Claim, Shape, Spec};
use genx_recipes::{Compare, Halves, Logic, Op, Words};
use std::cell::RefCell;

/// How words are written, and what is known of their operations.
pub trait Theory {
    const WORD: &str;
    const WIDE: &str;

    /// Declarations that the terms and claims rely on.
    fn prelude(&self) -> Vec<String>;
    fn word(&self, bits: u32) -> String;
    fn join(&self, halves: Halves<String>) -> String;
    /// That `word` is a word. Its sort may hold more.
    fn is_word(&self, word: &str) -> String;
    fn has_shape(&self, wide: &str, shape: Shape) -> String;
    /// What holds of `result`, which is `op` of the operands.
    fn apply(&self, op: Op, operands: &[Operand], result: &str) -> Meaning;
    fn compare(&self, compare: Compare, x: &str, y: &str) -> String;
    /// That the results `r` and `s` are right for the operands `x`, `y` and `z`.
    fn claim(&self, spec: Spec) -> String;
}

pub enum Meaning {
    Equals(String),
    /// Some word of which this holds. It must hold of the true result, or every claim would follow.
    Satisfies(String),
}

#[derive(Clone)]
pub struct Operand {
    pub name: String,
    pub constant: Option<u32>,
}

pub struct Script<T> {
    theory: T,
    commands: RefCell<Vec<String>>,
    /// Term `i` is poison where `p{i}` holds.
    terms: RefCell<Vec<Operand>>,
}

impl<T: Theory> Script<T> {
    /// Commands that can be satisfied only if `claim` may fail.
    pub fn denial(claim: &Claim, theory: T) -> Vec<String> {
        let script = Self { commands: theory.prelude().into(), theory, terms: RefCell::default() };
        let operands = [0, 1, 2].map(|index| script.operand(["x", "y", "z"][index], claim.shapes[index]));
        let results = claim.program.replay(&script, operands);
        for (name, result) in ["r", "s"].into_iter().zip(results) {
            script.define(name, T::WIDE, &script.theory.join(result.map(|word| script.name(word))));
        }
        let poison = any_poison(&[results[0].lo, results[0].hi, results[1].lo, results[1].hi]);
        script.assert(&format!("(or {poison} (not {}))", script.theory.claim(claim.spec)));
        script.commands.into_inner()
    }

    fn assert(&self, fact: &str) {
        self.commands.borrow_mut().push(format!("(assert {fact})"));
    }

    fn define(&self, name: &str, sort: &str, value: &str) {
        self.commands.borrow_mut().push(format!("(define-fun {name} () {sort} {value})"));
    }

    fn name(&self, term: usize) -> String {
        self.terms.borrow()[term].name.clone()
    }

    fn operand(&self, name: &str, shape: Shape) -> Halves<usize> {
        let halves = shape.known().map(|known| match known.constant() {
            Some(bits) => self.word(bits),
            None => self.term(T::WORD, "false", |_| Meaning::Satisfies("true".into())),
        });
        self.define(name, T::WIDE, &self.theory.join(halves.map(|word| self.name(word))));
        self.assert(&self.theory.has_shape(name, shape));
        halves
    }

    fn term(&self, sort: &str, poison: &str, meaning: impl FnOnce(&str) -> Meaning) -> usize {
        let term = self.terms.borrow().len();
        let name = format!("t{term}");
        match meaning(&name) {
            Meaning::Equals(value) => self.define(&name, sort, &value),
            Meaning::Satisfies(fact) => {
                self.commands.borrow_mut().push(format!("(declare-const {name} {sort})"));
                self.assert(&format!("(and {} {fact})", self.theory.is_word(&name)));
            }
        }
        self.define(&format!("p{term}"), "Bool", poison);
        self.terms.borrow_mut().push(Operand { name, constant: None });
        term
    }

    fn flag(&self, operands: &[usize], value: String) -> usize {
        self.term("Bool", &any_poison(operands), |_| Meaning::Equals(value))
    }
}

fn any_poison(terms: &[usize]) -> String {
    terms.iter().fold("(or false".to_owned(), |text, term| format!("{text} p{term}")) + ")"
}

impl<T: Theory> Words for Script<T> {
    type Word = usize;
    type Flag = usize;

    fn word(&self, bits: u32) -> usize {
        let term = self.term(T::WORD, "false", |_| Meaning::Equals(self.theory.word(bits)));
        self.terms.borrow_mut()[term].constant = Some(bits);
        term
    }

    fn apply(&self, op: Op, operands: &[usize]) -> usize {
        let mut poison = any_poison(operands);
        if matches!(op, Op::Shl | Op::LShr | Op::AShr) {
            let too_far = self.theory.compare(Compare::Ugt, &self.name(operands[1]), &self.theory.word(31));
            poison = format!("(or {poison} {too_far})");
        }
        let operands: Vec<_> = operands.iter().map(|&operand| self.terms.borrow()[operand].clone()).collect();
        self.term(T::WORD, &poison, |result| self.theory.apply(op, &operands, result))
    }

    fn compare(&self, compare: Compare, x: usize, y: usize) -> usize {
        self.flag(&[x, y], self.theory.compare(compare, &self.name(x), &self.name(y)))
    }

    fn logic(&self, logic: Logic, x: usize, y: usize) -> usize {
        self.flag(&[x, y], format!("({} t{x} t{y})", format!("{logic:?}").to_lowercase()))
    }

    fn invert(&self, flag: usize) -> usize {
        self.flag(&[flag], format!("(not t{flag})"))
    }

    fn select(&self, flag: usize, then: usize, otherwise: usize) -> usize {
        let poison = format!("(or p{flag} (ite t{flag} p{then} p{otherwise}))");
        self.term(T::WORD, &poison, |_| Meaning::Equals(format!("(ite t{flag} t{then} t{otherwise})")))
    }
}
