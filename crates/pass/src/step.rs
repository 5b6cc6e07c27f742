use crate::{Definition, Options, TargetChoice};
use std::fmt;

/// One item of a pipeline. It prints as the text that parses to it.
#[derive(Clone, Debug)]
pub enum Step {
    Pass(Invocation),
    /// Runs `steps` until a round changes nothing, and at most `limit` times.
    Repeat {
        limit: u32,
        steps: Vec<Step>,
    },
}

/// A pass with its options.
#[derive(Clone, Debug)]
pub enum Invocation {
    GenX {
        definition: &'static Definition,
        options: Options,
        target: TargetChoice,
    },
    /// Text for LLVM's own parser, such as `instcombine` or `loop-mssa(licm)`.
    Llvm(String),
}

impl Invocation {
    /// The name without options. For LLVM's `function(a,b)` it is `function`.
    pub fn name(&self) -> &str {
        self.names().next().unwrap_or_default()
    }

    /// Its name, and for a group of LLVM's passes the names inside it.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let text = match self {
            Self::GenX { definition, .. } => definition.name,
            Self::Llvm(text) => text,
        };
        text.split(['(', ',', ')']).filter_map(|word| word.split('<').next()).filter(|name| !name.is_empty())
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    pub fn is_required(&self) -> bool {
        matches!(self, Self::GenX { definition, .. } if definition.required)
    }

    /// Whether it may take advantage of LLVM's rules on poison.
    pub fn is_llvm_transform(&self) -> bool {
        matches!(self, Self::Llvm(_)) && !matches!(self.name(), "verify" | "print")
    }
}

impl Step {
    /// Every pass in the step, once and in order.
    pub fn invocations(&self) -> Vec<&Invocation> {
        match self {
            Self::Pass(invocation) => vec![invocation],
            Self::Repeat { steps, .. } => steps.iter().flat_map(Self::invocations).collect(),
        }
    }

    /// `steps` as a value for `-passes`.
    pub fn list(steps: &[Self]) -> String {
        steps.iter().map(Self::to_string).collect::<Vec<_>>().join(",")
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass(invocation) => invocation.fmt(f),
            Self::Repeat { limit, steps } => write!(f, "repeat<{limit}>({})", Self::list(steps)),
        }
    }
}

impl fmt::Display for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Llvm(text) => f.write_str(text),
            Self::GenX { definition, options, target } => {
                let options: Vec<_> = (options.0.iter().map(|(name, value)| format!("{name}={value}")))
                    .chain(target.cpu.iter().map(|cpu| format!("cpu={cpu}")))
                    .chain(target.features.iter().map(|switch| format!("feature={switch}")))
                    .collect();
                f.write_str(definition.name)?;
                if options.is_empty() { Ok(()) } else { write!(f, "<{}>", options.join(";")) }
            }
        }
    }
}
