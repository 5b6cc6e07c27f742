//! How many operations of each kind a function holds.

use genx::RegionCall;
use genx::llvm::{Function, Module, Opcode, Value};
use std::collections::BTreeMap;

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

/// How often each operation occurs, by names such as `add i64` and `genx.rdregioni`.
pub fn operations(function: Function<'_>) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for instruction in function.instructions().filter(|&it| !is_debug(it)) {
        let name = match instruction.callee().map(Function::name).as_deref().and_then(|it| it.strip_prefix("llvm.")) {
            Some(intrinsic) => {
                intrinsic.split('.').take_while(|part| !is_type_suffix(part)).collect::<Vec<_>>().join(".")
            }
            None => instruction.opcode().map(|opcode| format!("{opcode:?}").to_lowercase()).unwrap_or_default(),
        };
        *counts.entry(if is_wide_arithmetic(instruction) { name + " i64" } else { name }).or_default() += 1;
    }
    counts
}

/// Such as `v8i32`, `i16`, `f32` or `p1`.
fn is_type_suffix(part: &str) -> bool {
    matches!(part.as_bytes(), [b'v' | b'i' | b'f' | b'p', b'0'..=b'9', ..])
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
