use crate::Error;
use genx::llvm::{Module, is_bitcode};
use genx_spirv::{WriteOptions, is_spirv};
use std::path::Path;

/// A way to store a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[value(name = "ll")]
    Text,
    #[value(name = "bc")]
    Bitcode,
    #[value(name = "spv")]
    Spirv,
}

impl Format {
    /// By content. Whatever has no magic number is text.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        match bytes {
            _ if is_bitcode(bytes) => Self::Bitcode,
            _ if is_spirv(bytes) => Self::Spirv,
            _ => Self::Text,
        }
    }

    /// By extension.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Text, Self::Bitcode, Self::Spirv].into_iter().find(|it| extension.eq_ignore_ascii_case(it.extension()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "ll",
            Self::Bitcode => "bc",
            Self::Spirv => "spv",
        }
    }

    /// `warn` hears of debug information that SPIR-V cannot hold.
    pub fn write(self, module: &Module, warn: &dyn Fn(&str)) -> Result<Vec<u8>, Error> {
        let _span = tracing::info_span!("write").entered();
        match self {
            Self::Text => Ok(module.to_text().into_bytes()),
            Self::Bitcode => Ok(module.to_bitcode()),
            Self::Spirv => genx_spirv::write(module, &WriteOptions::for_driver(warn)).map_err(Error::input),
        }
    }
}
