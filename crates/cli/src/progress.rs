//! Tells a crash on corrupt input from a bug in a pass.

use crate::read::unreadable;
use crate::{Error, Format};
use genx::llvm::{Module, host::Crash};
use genx_pass::{Invocation, Observer, Outcome};

/// How far a run got.
#[derive(Default)]
pub struct Progress {
    running: Option<String>,
    changed: bool,
}

impl Observer for Progress {
    fn before(&mut self, pass: &Invocation, _: &Module) {
        self.running = Some(pass.name().to_owned());
    }

    fn after(&mut self, _: &Invocation, _: &Module, outcome: &Outcome) {
        *self = Self { running: None, changed: self.changed || outcome.changed };
    }
}

impl Progress {
    /// Whose fault a crash at this point is.
    pub fn explain(&self, crash: &Crash, input: &[u8]) -> Error {
        match (&self.running, crash) {
            (None, _) if !self.changed => unreadable(crash, Format::of_bytes(input)),
            (Some(pass), Crash::Failed(reason)) => Error::internal(format_args!("{pass} failed ({reason})")),
            (None, Crash::Failed(reason)) => Error::internal(format_args!("writing the result failed ({reason})")),
            _ => Error::input(crash),
        }
    }
}
