//! Runs a kernel's machine code in the memory that its IR would have.

use crate::kernel::{Kernel, Outcome};
use crate::launch::{Grid, Launch};
use crate::machine::Machine;
use crate::memory::Memory;
use crate::output::Output;
use genx_isa::{MachineCode, Stop};

impl genx_isa::Memory for Memory {
    fn access(&mut self, address: u64, length: usize, alignment: u64, writes: bool) -> Result<&mut [u8], String> {
        let verb = if writes { "writes" } else { "reads" };
        let (object, range) = Memory::access(self, verb, address, length, alignment).map_err(|it| it.to_string())?;
        Ok(&mut object.bytes[range])
    }
}

impl Kernel<'_> {
    /// Runs the kernel called `name` in `code`, with the arguments laid out for this one.
    pub(crate) fn run_compiled(self, code: &MachineCode, name: &str, launch: &Launch) -> Result<Outcome, Stop> {
        if launch.grid != Grid::default() || self.interface().uses_grid {
            return Err(Stop::Unmodelled("thread and group ids".into()));
        }
        let mut registers = self.program.registers.borrow_mut();
        let mut machine = Machine::new(&mut registers, [].iter(), Memory(Vec::new()), launch.noise);
        self.bind(self.interface(), launch, &mut machine);
        let arguments: Vec<_> = self.slots().map(|slot| machine.registers.bytes[slot.range()].to_vec()).collect();
        code.run(name, &arguments, &mut machine.memory, launch.max_steps)?;
        let outputs = machine.memory.0.into_iter().map(Output::from).collect();
        Ok(Outcome { outputs, steps: 0, undefined_choice: None, late_uses: machine.late_uses })
    }
}
