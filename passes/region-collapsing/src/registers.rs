//! Values that name a register and are not a copy of it: loads of volatile globals, and predefined registers.

use crate::casts::uncast;
use genx::Intrinsic;
use genx::llvm::{Opcode, Value, ValueMap};

/// Tracks which loads of volatile globals still hold at the point that a walk has reached.
#[derive(Default)]
pub struct Registers<'m> {
    clobbers: u64,
    loaded_at: ValueMap<'m, u64>,
}

impl<'m> Registers<'m> {
    pub fn load(&mut self, load: Value<'m>) {
        self.loaded_at.insert(load, self.clobbers);
    }

    pub fn clobber(&mut self) {
        self.clobbers += 1;
    }

    /// Whether `value` may get a new use here. A predefined register never may: the back end expects its one read.
    pub fn allow_use_of(&self, value: Value<'m>) -> bool {
        !is_register(value) || self.loaded_at.get(&uncast(value)) == Some(&self.clobbers)
    }
}

pub fn is_register(value: Value<'_>) -> bool {
    let value = uncast(value);
    match value.opcode() {
        Some(Opcode::Load) => value.is_volatile() || is_global(value.operand(0)),
        Some(Opcode::Call) => matches!(register_access(value), Some(Intrinsic::VLoad | Intrinsic::ReadPredefReg)),
        // There were too many casts to see the end of.
        Some(Opcode::BitCast) => true,
        _ => false,
    }
}

pub fn is_predefined(value: Value<'_>) -> bool {
    register_access(uncast(value)) == Some(Intrinsic::ReadPredefReg)
}

/// Whether `value` goes into a register. The back end turns such a write and its store into one instruction.
pub fn is_stored_to_register(value: Value<'_>) -> bool {
    value.users().any(|user| match user.opcode() {
        Some(Opcode::Store) => user.is_volatile() || is_global(user.operand(1)),
        _ => matches!(register_access(user), Some(Intrinsic::VStore | Intrinsic::WritePredefReg)),
    })
}

fn is_global(pointer: Value<'_>) -> bool {
    let base = |pointer: &Value<'_>| {
        use Opcode::{AddrSpaceCast, BitCast, GetElementPtr};
        matches!(pointer.operator(), Some(BitCast | AddrSpaceCast | GetElementPtr))
    };
    let bases = std::iter::successors(Some(pointer), |pointer| base(pointer).then(|| pointer.operand(0)));
    bases.take(4).any(Value::is_global_variable)
}

/// None of the intrinsics that load or store a register has more than two arguments, which saves reading most names.
fn register_access(value: Value<'_>) -> Option<Intrinsic> {
    (value.argument_count() <= 2).then(|| Intrinsic::called_by(value))?
}
