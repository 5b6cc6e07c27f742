//! Instructions and variables that LLVM holds as calls of `__spirv_*` functions.

use super::{capability, left, operator};
use crate::format::grammar;
use spirv::{BuiltIn, Op};

pub const PREFIX: &str = "__spirv_";
pub const VARIABLE_PREFIX: &str = "__spirv_BuiltIn";
pub const EXTENDED_PREFIX: &str = "__spirv_ocl_";
/// Makes a sampler from OpenCL C's bit field.
pub const SAMPLER_INITIALIZER: &str = "__translate_sampler_initializer";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// A `size_t` for each of the three dimensions.
    Sizes,
    Size,
    Int,
    /// Four `uint`s.
    Mask,
}

/// The builtin variables of kernels, each with the OpenCL C function that reads it.
pub const VARIABLES: &[(BuiltIn, &str, Holds)] = &[
    (BuiltIn::GlobalInvocationId, "get_global_id", Holds::Sizes),
    (BuiltIn::LocalInvocationId, "get_local_id", Holds::Sizes),
    (BuiltIn::WorkgroupId, "get_group_id", Holds::Sizes),
    (BuiltIn::GlobalSize, "get_global_size", Holds::Sizes),
    (BuiltIn::WorkgroupSize, "get_local_size", Holds::Sizes),
    (BuiltIn::EnqueuedWorkgroupSize, "get_enqueued_local_size", Holds::Sizes),
    (BuiltIn::NumWorkgroups, "get_num_groups", Holds::Sizes),
    (BuiltIn::GlobalOffset, "get_global_offset", Holds::Sizes),
    (BuiltIn::GlobalLinearId, "get_global_linear_id", Holds::Size),
    (BuiltIn::LocalInvocationIndex, "get_local_linear_id", Holds::Size),
    (BuiltIn::WorkDim, "get_work_dim", Holds::Int),
    (BuiltIn::SubgroupSize, "get_sub_group_size", Holds::Int),
    (BuiltIn::SubgroupMaxSize, "get_max_sub_group_size", Holds::Int),
    (BuiltIn::NumSubgroups, "get_num_sub_groups", Holds::Int),
    (BuiltIn::NumEnqueuedSubgroups, "get_enqueued_num_sub_groups", Holds::Int),
    (BuiltIn::SubgroupId, "get_sub_group_id", Holds::Int),
    (BuiltIn::SubgroupLocalInvocationId, "get_sub_group_local_id", Holds::Int),
    (BuiltIn::SubgroupEqMask, "get_sub_group_eq_mask", Holds::Mask),
    (BuiltIn::SubgroupGeMask, "get_sub_group_ge_mask", Holds::Mask),
    (BuiltIn::SubgroupGtMask, "get_sub_group_gt_mask", Holds::Mask),
    (BuiltIn::SubgroupLeMask, "get_sub_group_le_mask", Holds::Mask),
    (BuiltIn::SubgroupLtMask, "get_sub_group_lt_mask", Holds::Mask),
];

/// The variable that a global or a function called `__spirv_BuiltIn…` stands for.
pub fn variable_named(name: &str) -> Option<BuiltIn> {
    name.strip_prefix(VARIABLE_PREFIX)?.split('.').next()?.parse().ok()
}

/// Whether a call can stand for the instruction: it only computes or touches memory, and kernels may use it.
pub fn is_callable(op: Op) -> bool {
    use Op::*;
    let shape = grammar::shape(op);
    let capabilities = shape.grammar.capabilities;
    let in_kernels = capabilities.is_empty() && shape.grammar.extensions.is_empty() && (op as u32) < 4096
        || capabilities
            .iter()
            .any(|&needed| capability::source(needed).is_some() || needed == spirv::Capability::ImageQuery);
    let declares =
        matches!(op, Undef | ExtInst | Variable | Function | FunctionParameter | FunctionCall | Phi | AsmINTEL)
            || shape.grammar.opname.contains("Constant");
    let acts = matches!(
        op,
        Store
            | CopyMemory
            | CopyMemorySized
            | ImageWrite
            | ControlBarrier
            | MemoryBarrier
            | AtomicStore
            | AtomicFlagClear
            | GroupWaitEvents
            | SubgroupBlockWriteINTEL
            | SubgroupImageBlockWriteINTEL
            | SubgroupImageMediaBlockWriteINTEL
            | ControlBarrierArriveINTEL
            | ControlBarrierWaitINTEL
    );
    in_kernels && (shape.has_type && !declares || acts)
}

pub fn is_atomic(op: Op) -> bool {
    grammar::shape(op).grammar.opname.starts_with("Atomic")
}

pub fn is_conversion(op: Op) -> bool {
    (Op::ConvertFToU as u32..=Op::FConvert as u32).contains(&(op as u32))
        || matches!(op, Op::SatConvertSToU | Op::SatConvertUToS)
}

/// Whether the result is Boolean whatever type a call gives it.
pub fn gives_boolean(op: Op) -> bool {
    use Op::*;
    left(operator::FLOAT_COMPARISONS, op).is_some()
        || left(operator::COMPARISONS, op).is_some()
        || boolean_operand(op).is_some() && !matches!(op, Select | GroupNonUniformBallot)
        || matches!(
            op,
            IsNan | IsInf | IsFinite | IsNormal | SignBitSet | PtrEqual | PtrNotEqual | AtomicFlagTestAndSet
        )
        || matches!(
            op,
            GroupNonUniformElect
                | GroupNonUniformAllEqual
                | GroupNonUniformInverseBallot
                | GroupNonUniformBallotBitExtract
        )
}

/// Which operand is Boolean whatever type a call gives it.
pub fn boolean_operand(op: Op) -> Option<usize> {
    use Op::*;
    match op {
        Any | All | Select => Some(0),
        GroupAll | GroupAny | GroupNonUniformAll | GroupNonUniformAny | GroupNonUniformBallot => Some(1),
        GroupNonUniformLogicalAnd | GroupNonUniformLogicalOr | GroupNonUniformLogicalXor => Some(2),
        GroupLogicalAndKHR | GroupLogicalOrKHR | GroupLogicalXorKHR => Some(2),
        _ => None,
    }
}

pub fn gives_unsigned(conversion: Op) -> bool {
    matches!(conversion, Op::ConvertFToU | Op::UConvert | Op::SatConvertSToU)
}
