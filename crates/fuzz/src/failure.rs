//! A kernel that a pipeline gets wrong.

use crate::judge::{judge, run_flags};
use crate::shrink::shrink;
use crate::variant::Variant;
use genx_pass::{Invocation, Step};
use std::mem::discriminant;

pub enum Symptom {
    /// The results differ.
    Wrong(String),
    /// A pass failed, crashed, or left IR that is invalid or cannot be run.
    Broken(String),
}

pub struct Failure {
    pub number: u64,
    /// A module with that kernel, alone if that is enough.
    pub text: String,
    /// The pipeline up to the first pass after which it goes wrong on the CPU.
    pub variant: Variant,
    pub symptom: Symptom,
}

impl Failure {
    pub(crate) fn find(text: String, number: u64, variant: &Variant) -> Option<Self> {
        let symptom = judge(&text, number, variant).err()?;
        // What the driver makes of half a pipeline is another matter.
        if variant.device.is_some() {
            return Some(Self { number, text, variant: variant.clone(), symptom });
        }
        let mut prefixes = (1..=variant.steps.len()).map(|count| variant.cut(count));
        let (symptom, variant) = prefixes.find_map(|prefix| Some((judge(&text, number, &prefix).err()?, prefix)))?;
        Some(Self { number, text, variant, symptom })
    }

    /// The name of the pass that is to blame, or of the device.
    pub fn culprit(&self) -> String {
        let invocations = self.variant.steps.iter().flat_map(Step::invocations);
        self.variant.device.as_deref().or(invocations.last().map(Invocation::name)).unwrap_or_default().to_owned()
    }

    /// A small kernel with the same kind of symptom, from that pass alone if it can be.
    pub fn shrunk(mut self) -> Self {
        let (number, kind) = (self.number, discriminant(&self.symptom));
        let symptom =
            |text: &str, variant: &Variant| judge(text, number, variant).err().filter(|it| discriminant(it) == kind);
        let last = self.variant.steps.len() - 1;
        let alone = Variant { steps: self.variant.steps[last..].to_vec(), ..self.variant.clone() };
        let handed = self.variant.cut(last).apply(&self.text).map(|module| module.to_text());
        if let Some(text) = [self.text.clone()]
            .into_iter()
            .chain(handed)
            .find(|text| alone.device.is_none() && symptom(text, &alone).is_some())
        {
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
        if matches!(self.symptom, Symptom::Wrong(_)) || self.variant.device.is_some() {
            lines.push(format!("genx-run {name} --against after.ll {}", run_flags(self.number, &self.variant)));
        }
        lines.iter().map(|line| format!("; {line}\n")).chain([self.text.clone()]).collect()
    }
}
