//! Flags, `-passes` text, config files and `-O2` all become one [`Pipeline`].
#![forbid(unsafe_code)]

mod config;
mod diagnostic;
mod grammar;
pub mod preset;
mod registry;

pub use diagnostic::Diagnostic;
pub use registry::Registry;

use genx::llvm::Module;
use genx_pass::{Step, TargetChoice};

/// The passes to run, and the GPU to run them for.
#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    pub steps: Vec<Step>,
    pub target: TargetChoice,
    /// Replaces the module's triple.
    pub triple: Option<String>,
    pub arch: Option<Arch>,
}

impl Pipeline {
    /// From the values of `-passes` and `-mcpu`, such as `("genx-O2", Some("XeLP"))`.
    pub fn new(passes: &str, cpu: Option<&str>) -> Result<Self, Diagnostic> {
        let target = TargetChoice::new(cpu, "").map_err(Diagnostic::new)?;
        Ok(Self { steps: Registry::default().parse(passes)?, target, ..Self::default() })
    }

    /// Applies the triple and the architecture, which come before any pass.
    pub fn prepare(&self, module: &Module) {
        if let Some(triple) = &self.triple {
            module.set_triple(triple);
        }
        if self.arch == Some(Arch::Genx32) {
            module.assume_data_layout("e-p:32:32-i64:64-n8:16:32");
        }
    }
}

/// The value of `-march`: how wide pointers are in a module that has no data layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arch {
    Genx32,
    Genx64,
}

impl Arch {
    pub fn name(self) -> &'static str {
        match self {
            Self::Genx32 => "genx32",
            Self::Genx64 => "genx64",
        }
    }
}

impl std::str::FromStr for Arch {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = [Self::Genx32, Self::Genx64].into_iter().find(|arch| arch.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("unknown architecture '{name}'; use 'genx64' or 'genx32'"))
    }
}
