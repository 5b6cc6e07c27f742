//! Straight runs of calls. Compiled code holds each run as a table, since LLVM takes longer to compile one call than a
//! comparison takes to make it on every input.

use crate::fault::{FaultKind, Site};
use crate::machine::Machine;

/// A routine, bound to its slots.
pub type Action = Box<dyn Fn(&mut Machine) -> Result<(), FaultKind>>;

pub struct Step {
    pub site: Site,
    pub action: Action,
}

pub struct Run(pub Vec<Step>);

impl Run {
    /// Gives what the last test found. After a fault it does nothing and gives 0, which stops the kernel at its next
    /// loop or call.
    pub extern "C" fn perform(machine: &mut Machine, run: &Self) -> u64 {
        if machine.fault.is_none() {
            machine.fault = run.0.iter().find_map(|step| Some((step.site, (step.action)(machine).err()?)));
        }
        (machine.fault.is_none() && machine.test_holds).into()
    }
}
