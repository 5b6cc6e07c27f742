use crate::Version;

/// Why a module was refused.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input breaks the rules of its format.
    #[error("{0}")]
    Invalid(String),
    #[error("{0} is not supported")]
    Unsupported(String),
    /// Worded as `llvm-spirv` has it, since build scripts look for these lines.
    #[error(
        "RequiresExtension: Feature requires the following SPIR-V extension:\n{extension}\nNOTE: LLVM module contains {feature}, translation of which requires this extension"
    )]
    RequiresExtension { extension: &'static str, feature: String },
    #[error("{feature} needs SPIR-V {needed}, which is above the version allowed")]
    RequiresVersion { needed: Version, feature: String },
    /// A fault with its place: a byte offset, a line or a function.
    #[error("{place}: {cause}")]
    At { place: String, cause: Box<Error> },
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Invalid(_) | Self::Unsupported(_) => Self::At { place: place.to_string(), cause: Box::new(self) },
            _ => self,
        }
    }
}

macro_rules! invalid {
    ($($message:tt)*) => { $crate::Error::Invalid(format!($($message)*)) };
}

macro_rules! unsupported {
    ($($what:tt)*) => { $crate::Error::Unsupported(format!($($what)*)) };
}

/// Returns [`Error::Invalid`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::error::invalid!($($message)*));
        }
    };
}

pub(crate) use {ensure, invalid, unsupported};
