//! A kernel that a pipeline gets wrong.

use crate::variant::{Variant, parse};
use crate::{judge, run_flags, shrink::shrink};
use genx_exec::Program;
use genx_pass::Step;
use std::mem::discriminant;

pub enum Symptom {
    /// The results differ.
    Wrong(String),
    /// A pass failed, crashed, or left IR that is invalid or cannot be run.
    Broken(String),
}

impl Symptom {
    fn of(text: &str, number: u64, variant: &Variant) -> Option<Self> {
        let after = match variant.apply(text) {
            Ok(module) => Program::from_owned(module),
            Err(message) => return Some(Self::Broken(message)),
        };
        judge([&Program::from_owned(parse(text)), &after], number).err()
    }
}

pub struct Failure {
    pub number: u64,
    /// A module with that kernel, alone if that is enough.
    pub text: String,
    /// The pipeline up to the first pass after which it goes wrong.
    pub variant: Variant,
    pub symptom: Symptom,
}

impl Failure {
    pub(crate) fn find(text: String, number: u64, variant: &Variant) -> Option<Self> {
        Symptom::of(&text, number, variant)?;
        let mut prefixes = (1..=variant.steps.len()).map(|count| variant.cut(count));
        let (symptom, variant) = prefixes.find_map(|prefix| Some((Symptom::of(&text, number, &prefix)?, prefix)))?;
        Some(Self { number, text, variant, symptom })
    }

    /// The name of the pass that is to blame.
    pub fn culprit(&self) -> String {
        let invocations = self.variant.steps.iter().flat_map(Step::invocations);
        invocations.last().map(|invocation| invocation.name().to_owned()).unwrap_or_default()
    }

    /// A small kernel with the same kind of symptom, from that pass alone if it can be.
    pub fn shrunk(mut self) -> Self {
        let (number, kind) = (self.number, discriminant(&self.symptom));
        let symptom =
            |text: &str, variant: &Variant| Symptom::of(text, number, variant).filter(|it| discriminant(it) == kind);
        let last = self.variant.steps.len() - 1;
        let alone = Variant { steps: self.variant.steps[last..].to_vec(), ..self.variant.clone() };
        let handed = self.variant.cut(last).apply(&self.text).map(|module| module.to_text());
        if let Some(text) = [self.text.clone()].into_iter().chain(handed).find(|text| symptom(text, &alone).is_some()) {
            (self.text, self.variant) = (text, alone);
        }
        self.text = shrink(self.text, |text| symptom(text, &self.variant).is_some());
        Self { symptom: symptom(&self.text, &self.variant).unwrap_or(self.symptom), ..self }
    }

    /// The module, under comments that say what is wrong and how to see it, for a file called `name`.
    pub fn report(&self, name: &str) -> String {
        let (Symptom::Wrong(message) | Symptom::Broken(message)) = &self.symptom;
        let mut lines: Vec<_> = message.lines().take(8).map(str::to_owned).collect();
        lines.push(format!("genx-opt {} -S {name} -o after.ll", self.variant.flags()));
        if matches!(self.symptom, Symptom::Wrong(_)) {
            lines.push(format!("genx-run {name} --against after.ll {}", run_flags(self.number)));
        }
        lines.iter().map(|line| format!("; {line}\n")).chain([self.text.clone()]).collect()
    }
}
