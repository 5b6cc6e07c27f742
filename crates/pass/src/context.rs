use crate::PassError;
use genx::Target;
use genx::llvm::host::LlvmRemark;
use genx::llvm::{Function, Location, Module, Value};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::cell::RefCell;

/// The `-stats` counters, by name.
pub type Counts = IndexMap<&'static str, u64, FxBuildHasher>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemarkKind {
    Applied,
    Missed,
}

/// What a pass did to an instruction, or why it left it.
#[derive(Clone, Debug)]
pub struct Remark {
    pub kind: RemarkKind,
    pub function: String,
    pub location: Option<Location>,
    pub message: String,
    /// For a collapsed region: the length of its vector, and the elements that it selects.
    pub lanes: Option<(u32, Vec<u32>)>,
}

impl From<LlvmRemark> for Remark {
    fn from(LlvmRemark { missed, function, location, message }: LlvmRemark) -> Self {
        let kind = if missed { RemarkKind::Missed } else { RemarkKind::Applied };
        Self { kind, function, location, message, lanes: None }
    }
}

impl From<Remark> for LlvmRemark {
    fn from(Remark { kind, function, location, message, .. }: Remark) -> Self {
        Self { missed: kind == RemarkKind::Missed, function, location, message }
    }
}

/// What one run of a pass may ask for, and where it reports.
#[derive(Debug, Default)]
pub struct Context {
    pub target: Option<Target>,
    /// The pass is optional here, so it leaves `optnone` functions alone.
    pub skip_optnone: bool,
    /// An LLVM pass or SPIR-V output follows, so the result must be right under LLVM's rules and not only on the GPU.
    pub strict: bool,
    pub wants_remarks: bool,
    pub remarks: RefCell<Vec<Remark>>,
    pub counts: RefCell<Counts>,
}

impl Context {
    pub fn target(&self) -> Result<Target, PassError> {
        self.target.ok_or(PassError::NoTarget)
    }

    /// The functions that the pass should work on.
    pub fn functions<'m>(&self, module: &'m Module) -> impl Iterator<Item = Function<'m>> {
        module.in_scope().filter(|function| !(self.skip_optnone && function.has_attribute("optnone")))
    }

    /// Adds to a `-stats` counter, named like "reads of reads collapsed".
    pub fn count(&self, what: &'static str, amount: usize) {
        if amount > 0 {
            *self.counts.borrow_mut().entry(what).or_default() += amount as u64;
        }
    }

    /// Call it while `instruction` is still in its function. `message` runs only if someone is listening.
    pub fn applied(&self, instruction: Value<'_>, message: impl FnOnce() -> String) {
        self.remark(RemarkKind::Applied, instruction, || (message(), None));
    }

    pub fn missed(&self, instruction: Value<'_>, message: impl FnOnce() -> String) {
        self.remark(RemarkKind::Missed, instruction, || (message(), None));
    }

    /// A remark whose `details` are its message and its lanes.
    pub fn remark(
        &self,
        kind: RemarkKind,
        instruction: Value<'_>,
        details: impl FnOnce() -> (String, Option<(u32, Vec<u32>)>),
    ) {
        if self.wants_remarks {
            let function = instruction.block().map(|block| block.function().name()).unwrap_or_default();
            let (message, lanes) = details();
            self.remarks.borrow_mut().push(Remark { kind, function, location: instruction.location(), message, lanes });
        }
    }
}
