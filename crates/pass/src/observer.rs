use crate::{Counts, Invocation, Remark};
use genx::llvm::Module;
use std::time::Duration;

/// What one run of a pass did.
#[derive(Debug, Default)]
pub struct Outcome {
    /// If false, the module is as it was.
    pub changed: bool,
    pub elapsed: Duration,
    pub counts: Counts,
    pub remarks: Vec<Remark>,
}

/// Watches the passes over one module. Printing, statistics, bisection and reports are all observers.
pub trait Observer {
    fn wants_remarks(&self) -> bool {
        false
    }

    /// Asked of each optional pass.
    fn allows(&mut self, _pass: &Invocation) -> bool {
        true
    }

    fn before(&mut self, _pass: &Invocation, _module: &Module) {}

    fn after(&mut self, _pass: &Invocation, _module: &Module, _outcome: &Outcome) {}
}
