//! The builtins of OpenCL C, and the instructions that they stand for.

use crate::Id;
use crate::format::binary::{Instruction, string_words};
use spirv::{Op, OpenclStd100Op as Cl};

pub const SET_NAME: &str = "OpenCL.std";

/// The id that the instruction gives to OpenCL.std, if it imports that.
pub fn imported_by(instruction: Instruction<'_>) -> Option<Id> {
    instruction.result().filter(|_| {
        instruction.op == Op::ExtInstImport && string_words(SET_NAME).eq(instruction.inputs().iter().copied())
    })
}

/// Whether the instruction is one of the `vload` and `vstore` families.
pub fn is_vector_access(op: Cl) -> bool {
    (Cl::vloadn as u32..=Cl::vstorea_halfn_r as u32).contains(&(op as u32))
}
