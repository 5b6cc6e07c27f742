//! What corresponds to what between LLVM and SPIR-V. The reader and the writer both go by these tables.

pub mod builtin;
pub mod capability;
pub mod decoration;
pub mod float_control;
pub mod handle;
pub mod opencl;
pub mod operator;

/// The right side of the first row with this left side.
pub fn right<L: PartialEq, R: Copy>(table: &[(L, R)], left: L) -> Option<R> {
    table.iter().find(|row| row.0 == left).map(|row| row.1)
}

/// The left side of the first row with this right side.
pub fn left<L: Copy, R: PartialEq>(table: &[(L, R)], right: R) -> Option<L> {
    table.iter().find(|row| row.1 == right).map(|row| row.0)
}
