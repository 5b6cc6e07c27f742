//! How many operations of each kind a function holds.

use genx::RegionCall;
use genx::llvm::{Function, Module, Opcode, Value};

pub const KINDS: [&str; 5] =
    ["instructions", "64-bit arithmetic", "getelementptr", "region reads and writes", "other calls"];

/// A count for each of [`KINDS`].
#[derive(Clone, Copy, Default)]
pub struct Census(pub [u64; KINDS.len()]);

impl Census {
    pub fn of<'m>(module: &'m Module, functions: impl IntoIterator<Item = Function<'m>>) -> Self {
        let mut census = Self::default();
        for instruction in functions.into_iter().flat_map(Function::instructions).filter(|&it| !is_debug(it)) {
            let is_region = RegionCall::of(module, instruction).is_some();
            let is_call = instruction.is(Opcode::Call) && !is_region;
            let kinds =
                [true, is_wide_arithmetic(instruction), instruction.is(Opcode::GetElementPtr), is_region, is_call];
            census += Self(kinds.map(u64::from));
        }
        census
    }
}

impl std::ops::AddAssign for Census {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(total, count)| *total += count);
    }
}

fn callee_starts_with(instruction: Value<'_>, test: fn(&str) -> bool) -> bool {
    instruction.callee().is_some_and(|callee| callee.inspect_name(test))
}

fn is_debug(instruction: Value<'_>) -> bool {
    callee_starts_with(instruction, |name| name.starts_with("llvm.dbg."))
}

fn is_wide_arithmetic(instruction: Value<'_>) -> bool {
    use Opcode::*;
    let computes = matches!(
        instruction.opcode(),
        Some(Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | And | Or | Xor | ICmp | Select)
    );
    computes && instruction.operand(1).ty().scalar().int_bits() == Some(64)
}
