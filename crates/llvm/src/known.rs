//! What LLVM knows of a value's bits.

use crate::sys::{prelude::*, target::LLVMTargetDataRef};
use crate::{Module, Opcode, Value};

unsafe extern "C" {
    fn GenXKnownBits(value: LLVMValueRef, layout: LLVMTargetDataRef, zeros: &mut u64, ones: &mut u64);
}

/// How far behind a value LLVM looks.
const DEPTH: u32 = 6;
/// LLVM goes through all of a phi's values at every question, so a wider phi would make a pass quadratic.
const WIDEST_PHI: u32 = 64;

impl Module {
    /// The bits that are known to be zero, and to be one, in every lane of an integer or a pointer.
    pub fn known_bits(&self, value: Value<'_>) -> (u64, u64) {
        let (mut zeros, mut ones) = (0, 0);
        let scalar = value.ty().scalar();
        if (scalar.int_bits().is_some() || scalar.address_space().is_some()) && !follows_wide_phi(value, DEPTH) {
            unsafe { GenXKnownBits(value.raw(), self.layout(), &mut zeros, &mut ones) };
        }
        (zeros, ones)
    }
}

fn follows_wide_phi(value: Value<'_>, depth: u32) -> bool {
    let any_operand = |depth| value.operands().any(|operand| follows_wide_phi(operand, depth));
    match value.opcode().filter(|_| depth > 0) {
        None | Some(Opcode::Load) => false,
        // Behind a phi, it looks only one step further.
        Some(Opcode::Phi) => value.operand_count() > WIDEST_PHI || any_operand(1.min(depth - 1)),
        Some(_) => any_operand(depth - 1),
    }
}
