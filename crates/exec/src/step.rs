//! The routines that a compiled kernel calls.

use crate::fault::{FaultKind, Site};
use crate::machine::Machine;

/// A routine, bound to its slots.
pub type Action = Box<dyn Fn(&mut Machine) -> Result<(), FaultKind>>;

pub struct Step {
    pub site: Site,
    pub action: Action,
}

impl Step {
    /// Gives what the last test found. After a fault it does nothing and gives 0, which stops the kernel at its next
    /// loop or call.
    pub extern "C" fn perform(machine: &mut Machine, step: &Self) -> u64 {
        if machine.fault.is_none() {
            machine.fault = (step.action)(machine).err().map(|kind| (step.site, kind));
        }
        (machine.fault.is_none() && machine.test_holds).into()
    }
}
