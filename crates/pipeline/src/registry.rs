//! The passes that have names, and what a pipeline's text means.

use crate::grammar::{self, Element, Fault, fault};
use crate::{Diagnostic, preset};
use genx::llvm::host;
use genx::nearest;
use genx_pass::{Definition, Invocation, Options, Step, TargetChoice};

const BUILT_IN: &[&Definition] = &[
    &genx_addressing::PASS,
    &genx_gep_lowering::PASS,
    &genx_emulate::PASS,
    &genx_region_collapsing::PASS,
    &genx_to_generic::PASS,
];

const DEFAULT_ROUNDS: u32 = 8;
const MAX_ROUNDS: u32 = 1000;

/// The passes that a pipeline can name, besides LLVM's. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry {
    definitions: Vec<&'static Definition>,
}

impl Default for Registry {
    fn default() -> Self {
        Self { definitions: BUILT_IN.to_vec() }
    }
}

impl Registry {
    /// Adds a pass. It hides an earlier one of the same name.
    pub fn with(mut self, definition: &'static Definition) -> Self {
        self.definitions.push(definition);
        self
    }

    pub fn definitions(&self) -> &[&'static Definition] {
        &self.definitions
    }

    /// The pass with this name, or with this as Intel's flag for it.
    pub fn find(&self, name: &str) -> Option<&'static Definition> {
        let matches = |pass: &&Definition| pass.name == name || pass.flag.is_some_and(|(flag, _)| flag == name);
        self.definitions.iter().copied().rfind(matches)
    }

    /// Whether `name` is a pass of ours or of LLVM's. The error suggests one.
    pub fn check_name(&self, name: &str) -> Result<(), String> {
        if name == preset::NAME || self.find(name).is_some() {
            return Ok(());
        }
        let llvm = host::pass_names();
        if llvm.iter().any(|known| known == name) {
            return Ok(());
        }
        let ours = self.definitions.iter().map(|pass| pass.name).chain([preset::NAME, "repeat"]);
        // `emulate` is nearer to many of LLVM's names than to `genx-emulate`.
        let unprefixed = ours.clone().find(|known| known.strip_prefix("genx-") == Some(name));
        let nearest = unprefixed.or_else(|| nearest(name, ours.chain(llvm.iter().map(String::as_str))));
        Err(format!("unknown pass '{name}'; the nearest is '{}'", nearest.unwrap_or_default()))
    }

    /// Parses the value of `-passes`.
    pub fn parse(&self, text: &str) -> Result<Vec<Step>, Diagnostic> {
        grammar::parse(text).and_then(|elements| self.steps(&elements, false)).map_err(|fault| {
            Diagnostic::new(fault.message).at("-passes", text, fault.culprit.as_ptr().addr() - text.as_ptr().addr())
        })
    }

    fn steps<'t>(&self, elements: &[Element<'t>], in_function: bool) -> Result<Vec<Step>, Fault<'t>> {
        let mut steps = Vec::new();
        for element in elements {
            match (element.name, &element.inner) {
                ("repeat", Some(inner)) => {
                    let repeat = Step::Repeat { limit: rounds(element)?, steps: self.steps(inner, in_function)? };
                    if most_rounds(&repeat) > MAX_ROUNDS {
                        return Err(fault(
                            element.name,
                            format_args!("nested repeats may have {MAX_ROUNDS} rounds in all"),
                        ));
                    }
                    steps.push(repeat);
                }
                ("repeat", None) => return Err(fault(element.name, "repeat needs passes, as in 'repeat<4>(a,b)'")),
                _ if !self.mentions_ours(element) => steps.push(self.llvm_step(element, in_function)?),
                // Our passes visit each function themselves, so these groups dissolve.
                ("module" | "function", Some(inner)) => steps.extend(self.steps(inner, element.name == "function")?),
                (name, Some(_)) => return Err(fault(name, format_args!("a GenX pass cannot go inside '{name}(...)'"))),
                (name, None) => match self.find(name) {
                    Some(definition) => steps.push(own_step(definition, element)?),
                    None => {
                        let mut preset = self.parse(preset::PASSES).expect("the preset is a valid pipeline");
                        retarget(&mut preset, &options(&[], element)?.1);
                        steps.extend(preset);
                    }
                },
            }
        }
        Ok(steps)
    }

    fn mentions_ours(&self, element: &Element<'_>) -> bool {
        let is_ours = element.name == preset::NAME || self.find(element.name).is_some();
        is_ours || element.inner.iter().flatten().any(|inner| self.mentions_ours(inner))
    }

    fn llvm_step<'t>(&self, element: &Element<'t>, in_function: bool) -> Result<Step, Fault<'t>> {
        let text = if in_function { format!("function({element})") } else { element.to_string() };
        match host::check_pipeline(&text) {
            Ok(()) => Ok(Step::Pass(Invocation::Llvm(text))),
            Err(message) => Err(self.misspelling(element).unwrap_or_else(|| fault(element.name, message.trim_end()))),
        }
    }

    fn misspelling<'t>(&self, element: &Element<'t>) -> Option<Fault<'t>> {
        match &element.inner {
            Some(inner) => inner.iter().find_map(|inner| self.misspelling(inner)),
            None => self.check_name(element.name).err().map(|message| fault(element.name, message)),
        }
    }
}

fn rounds<'t>(repeat: &Element<'t>) -> Result<u32, Fault<'t>> {
    let Some(text) = repeat.options else { return Ok(DEFAULT_ROUNDS) };
    let limit = text.trim().parse().ok().filter(|limit| (1..=MAX_ROUNDS).contains(limit));
    limit.ok_or_else(|| fault(text, format_args!("expected a number of rounds from 1 to {MAX_ROUNDS}")))
}

fn most_rounds(step: &Step) -> u32 {
    match step {
        Step::Pass(_) => 1,
        Step::Repeat { limit, steps } => limit * steps.iter().map(most_rounds).max().unwrap_or(1),
    }
}

fn own_step<'t>(definition: &'static Definition, element: &Element<'t>) -> Result<Step, Fault<'t>> {
    let (mut options, target) = options(definition.options, element)?;
    if let Some((_, implied)) = definition.flag.filter(|(flag, _)| *flag == element.name) {
        options.0.splice(..0, implied.iter().copied());
    }
    Ok(Step::Pass(Invocation::GenX { definition, options, target }))
}

/// Every pass takes `cpu` and `feature` beside its own `choices`.
fn options<'t>(choices: &[genx_pass::Choice], element: &Element<'t>) -> Result<(Options, TargetChoice), Fault<'t>> {
    let (mut options, mut target) = (Options::default(), TargetChoice::default());
    for option in element.options.iter().flat_map(|list| list.split(';')).map(str::trim).filter(|it| !it.is_empty()) {
        let (name, value) =
            option.split_once('=').ok_or_else(|| fault(option, "expected an option as 'name=value'"))?;
        let (name, value) = (name.trim(), value.trim());
        let mut choose = |cpu, features| {
            target = target.and(&TargetChoice::new(cpu, features).map_err(|error| fault(value, error))?);
            Ok(())
        };
        match (name, choices.iter().find(|choice| choice.name == name)) {
            ("cpu", None) => choose(Some(value), "")?,
            ("feature", None) => choose(None, value)?,
            (_, Some(choice)) => {
                let known = choice.values.iter().find(|known| known.eq_ignore_ascii_case(value)).ok_or_else(|| {
                    fault(value, format_args!("unknown {name} '{value}'; use '{}'", choice.values.join("' or '")))
                })?;
                options.0.push((choice.name, known));
            }
            (_, None) => {
                let nearest = nearest(name, choices.iter().map(|choice| choice.name).chain(["cpu", "feature"]));
                let (pass, nearest) = (element.name, nearest.unwrap_or_default());
                return Err(fault(name, format_args!("{pass} has no option '{name}'; the nearest is '{nearest}'")));
            }
        }
    }
    Ok((options, target))
}

fn retarget(steps: &mut [Step], choice: &TargetChoice) {
    for step in steps {
        match step {
            Step::Pass(Invocation::GenX { target, .. }) => *target = target.and(choice),
            Step::Pass(Invocation::Llvm(_)) => {}
            Step::Repeat { steps, .. } => retarget(steps, choice),
        }
    }
}
