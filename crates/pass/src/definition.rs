use crate::Context;
use genx::llvm::Module;

/// A transformation with its options fixed. One value serves many modules, on many threads.
pub trait Pass: Send + Sync {
    fn run(&self, module: &Module, context: &Context) -> Result<(), PassError>;
}

#[derive(Debug, thiserror::Error)]
pub enum PassError {
    #[error("it depends on the GPU, and the module names none; pass -mcpu, for example -mcpu=XeLP")]
    NoTarget,
    /// The input is valid IR that the pass cannot do its job on.
    #[error("{0}")]
    Unsupported(String),
}

/// An option of a pass that takes one of a few words.
#[derive(Debug)]
pub struct Choice {
    pub name: &'static str,
    pub help: &'static str,
    /// The first is the default.
    pub values: &'static [&'static str],
}

/// The value of each of a pass's [`Choice`]s, already checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options(pub Vec<(&'static str, &'static str)>);

impl Options {
    pub fn get(&self, choice: &Choice) -> &'static str {
        self.0.iter().rfind(|(name, _)| *name == choice.name).map_or(choice.values[0], |&(_, value)| value)
    }
}

/// What the registry knows of a pass. Each pass crate exports one as `PASS`.
#[derive(Debug)]
pub struct Definition {
    /// Its name in a pipeline.
    pub name: &'static str,
    pub summary: &'static str,
    /// Intel's flag for it, without the dash, and the options that the flag stands for.
    pub flag: Option<(&'static str, &'static [(&'static str, &'static str)])>,
    pub options: &'static [Choice],
    /// A required pass is a lowering: it runs on `optnone` functions, and bisection never skips it.
    pub required: bool,
    pub preserves_cfg: bool,
    pub create: fn(&Options) -> Box<dyn Pass>,
}
