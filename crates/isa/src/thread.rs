//! Steps through a kernel.

use crate::messages::{PRIVATE_MEMORY, Ports};
use crate::registers::Registers;
use crate::syntax::Listing;
use crate::{Memory, Stop, arithmetic, unmodelled};

pub fn run(listing: &Listing, mut registers: Registers, memory: &mut dyn Memory, max_steps: u64) -> Result<(), Stop> {
    let mut ports = Ports { memory, private: vec![0; (PRIVATE_MEMORY.end - PRIVATE_MEMORY.start) as usize] };
    let (mut next, mut returns) = (0, Vec::new());
    for _ in 0..max_steps {
        let Some(instruction) = listing.instructions.get(next) else {
            return Err(Stop::Fault("runs past the end of its code".into()));
        };
        next += 1;
        let done = match instruction.mnemonic.split('.').next().unwrap_or_default() {
            _ if instruction.has("EOT") => return Ok(()),
            "nop" | "sync" | "join" => Ok(()),
            "send" | "sends" => ports.send(instruction, &mut registers),
            jump @ ("goto" | "jmpi" | "call" | "ret") => {
                let enabled = registers.enabled(instruction);
                if enabled.contains(&!enabled[0]) {
                    return unmodelled("SIMD control flow");
                } else if enabled[0] {
                    let label = || listing.labels.get(instruction.words.last()?).copied();
                    let target = if jump == "ret" { returns.pop() } else { label() };
                    returns.extend((jump == "call").then_some(next));
                    next = target.map_or_else(|| unmodelled(&instruction.text), Ok)?;
                }
                Ok(())
            }
            _ => arithmetic::execute(instruction, &mut registers),
        };
        done.map_err(|stop| match stop {
            Stop::Fault(what) => Stop::Fault(format!("{what}\n  in: {}", instruction.text)),
            unmodelled => unmodelled,
        })?;
    }
    Err(Stop::Fault(format!("runs more than {max_steps} instructions")))
}
