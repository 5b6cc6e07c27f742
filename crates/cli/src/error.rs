use genx_pass::RunError;
use std::fmt::Display;

/// Whose fault an error is. The value is the tools' exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ErrorKind {
    /// A file cannot be read, understood or written.
    Input = 1,
    /// The command line makes no sense.
    Usage = 2,
    /// A bug of ours.
    Internal = 101,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
}

impl Error {
    pub fn input(message: impl Display) -> Self {
        Self { kind: ErrorKind::Input, message: message.to_string() }
    }

    pub fn usage(message: impl Display) -> Self {
        Self { kind: ErrorKind::Usage, message: message.to_string() }
    }

    pub fn internal(message: impl Display) -> Self {
        Self { kind: ErrorKind::Internal, message: message.to_string() }
    }

    /// Puts the name of a file before the message.
    pub fn in_file(self, name: impl Display) -> Self {
        Self { message: format!("{name}: {}", self.message), ..self }
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        match error {
            RunError::InvalidOutput { .. } => Self::internal(error),
            _ => Self::input(error),
        }
    }
}
