//! The builtins of OpenCL C, and the instructions that they stand for.

use crate::Id;
use crate::format::binary::{Instruction, string_words};
use crate::format::grammar;
use spirv::{GroupOperation, MemorySemantics, Op, OpenclStd100Op as Cl, Scope};

pub const SET_NAME: &str = "OpenCL.std";

/// The id that the instruction gives to OpenCL.std, if it imports that.
pub fn imported_by(instruction: Instruction<'_>) -> Option<Id> {
    instruction.result().filter(|_| {
        instruction.op == Op::ExtInstImport && string_words(SET_NAME).eq(instruction.inputs().iter().copied())
    })
}

/// What the arguments of an overloaded builtin are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavor {
    Signed,
    Unsigned,
    Float,
}

/// Builtins that are one instruction for each [`Flavor`], in its order.
pub type Overloads = &'static [(&'static str, [Op; 3])];

pub fn overload_name(table: Overloads, op: Op) -> Option<&'static str> {
    table.iter().find(|row| row.1.contains(&op)).map(|row| row.0)
}

const FLOAT_NAMES: &[(&str, Cl)] = &[("clamp", Cl::fclamp), ("max", Cl::fmax_common), ("min", Cl::fmin_common)];

pub fn extended_named(name: &str, flavor: Flavor) -> Option<Cl> {
    let overloaded = match flavor {
        Flavor::Signed => grammar::extended_named(&format!("s_{name}")),
        Flavor::Unsigned => grammar::extended_named(&format!("u_{name}")),
        Flavor::Float => super::right(FLOAT_NAMES, name),
    };
    overloaded.or_else(|| grammar::extended_named(name).filter(|&op| extended_name(op) == name))
}

pub fn extended_name(op: Cl) -> &'static str {
    let name = grammar::extended(op).opname;
    super::left(FLOAT_NAMES, op).or(name.strip_prefix("s_")).or(name.strip_prefix("u_")).unwrap_or(name)
}

/// Whether the instruction is one of the `vload` and `vstore` families.
pub fn is_vector_access(op: Cl) -> bool {
    (Cl::vloadn as u32..=Cl::vstorea_halfn_r as u32).contains(&(op as u32))
}

pub const RELATIONS: &[(&str, Op)] = &[
    ("isequal", Op::FOrdEqual),
    ("isnotequal", Op::FUnordNotEqual),
    ("isgreater", Op::FOrdGreaterThan),
    ("isgreaterequal", Op::FOrdGreaterThanEqual),
    ("isless", Op::FOrdLessThan),
    ("islessequal", Op::FOrdLessThanEqual),
    ("islessgreater", Op::FOrdNotEqual),
    ("isordered", Op::Ordered),
    ("isunordered", Op::Unordered),
    ("isfinite", Op::IsFinite),
    ("isinf", Op::IsInf),
    ("isnan", Op::IsNan),
    ("isnormal", Op::IsNormal),
    ("signbit", Op::SignBitSet),
    ("any", Op::Any),
    ("all", Op::All),
];

/// Builtins whose arguments are the instruction's operands.
pub const DIRECT: &[(&str, Op)] = &[
    ("dot", Op::Dot),
    ("bit_reverse", Op::BitReverse),
    ("intel_sub_group_shuffle", Op::SubgroupShuffleINTEL),
    ("intel_sub_group_shuffle_down", Op::SubgroupShuffleDownINTEL),
    ("intel_sub_group_shuffle_up", Op::SubgroupShuffleUpINTEL),
    ("intel_sub_group_shuffle_xor", Op::SubgroupShuffleXorINTEL),
    ("get_image_num_mip_levels", Op::ImageQueryLevels),
    ("get_image_num_samples", Op::ImageQuerySamples),
];

/// Each with its instruction for a buffer and for an image. The names end in the type and length of the data.
pub const BLOCK_ACCESSES: [(&str, [Op; 2]); 2] = [
    ("intel_sub_group_block_read", [Op::SubgroupBlockReadINTEL, Op::SubgroupImageBlockReadINTEL]),
    ("intel_sub_group_block_write", [Op::SubgroupBlockWriteINTEL, Op::SubgroupImageBlockWriteINTEL]),
];

pub const BLOCK_WIDTHS: &[(&str, u32)] = &[("_uc", 8), ("_us", 16), ("", 32), ("_ul", 64)];

pub const ASYNC_COPY: &str = "async_work_group_strided_copy";
pub const WAIT_EVENTS: &str = "wait_group_events";
pub const WORK_ITEM_FENCE: &str = "atomic_work_item_fence";

/// Each with what OpenCL C adds to the instruction's result.
pub const IMAGE_FORMAT_QUERIES: [(&str, Op, u64); 2] = [
    ("get_image_channel_data_type", Op::ImageQueryFormat, 0x10D0),
    ("get_image_channel_order", Op::ImageQueryOrder, 0x10B0),
];

pub const IMAGE_EXTENTS: [&str; 3] = ["get_image_width", "get_image_height", "get_image_depth"];

/// The casts from generic pointers that can fail, with their address spaces.
pub const CHECKED_CASTS: &[(&str, u32)] = &[("__to_private", 0), ("__to_global", 1), ("__to_local", 3)];

const fn same(op: Op) -> [Op; 3] {
    [op; 3]
}

/// The atomics of OpenCL C 1.2, after `atomic_` or `atom_`.
pub const OLD_ATOMICS: Overloads = &[
    ("add", [Op::AtomicIAdd, Op::AtomicIAdd, Op::AtomicFAddEXT]),
    ("sub", same(Op::AtomicISub)),
    ("xchg", same(Op::AtomicExchange)),
    ("inc", same(Op::AtomicIIncrement)),
    ("dec", same(Op::AtomicIDecrement)),
    ("cmpxchg", same(Op::AtomicCompareExchange)),
    ("min", [Op::AtomicSMin, Op::AtomicUMin, Op::AtomicFMinEXT]),
    ("max", [Op::AtomicSMax, Op::AtomicUMax, Op::AtomicFMaxEXT]),
    ("and", same(Op::AtomicAnd)),
    ("or", same(Op::AtomicOr)),
    ("xor", same(Op::AtomicXor)),
];

/// The atomics of OpenCL C 2.0, after `atomic_`. Those called `fetch_…` are in [`OLD_ATOMICS`].
pub const NEW_ATOMICS: &[(&str, Op)] = &[
    ("load", Op::AtomicLoad),
    ("store", Op::AtomicStore),
    ("exchange", Op::AtomicExchange),
    ("compare_exchange_strong", Op::AtomicCompareExchange),
    ("compare_exchange_weak", Op::AtomicCompareExchange),
    ("flag_test_and_set", Op::AtomicFlagTestAndSet),
    ("flag_clear", Op::AtomicFlagClear),
];

/// The values of `memory_order`.
pub const ORDERS: &[(u32, u32)] = &[
    (0, MemorySemantics::RELAXED.bits()),
    (2, MemorySemantics::ACQUIRE.bits()),
    (3, MemorySemantics::RELEASE.bits()),
    (4, MemorySemantics::ACQUIRE_RELEASE.bits()),
    (5, MemorySemantics::SEQUENTIALLY_CONSISTENT.bits()),
];

/// The values of `memory_scope`.
pub const SCOPES: &[(u32, u32)] = &[
    (0, Scope::Invocation as u32),
    (1, Scope::Workgroup as u32),
    (2, Scope::Device as u32),
    (3, Scope::CrossDevice as u32),
    (4, Scope::Subgroup as u32),
];

/// The bits of `cl_mem_fence_flags`.
pub const FENCE_FLAGS: &[(u32, u32)] = &[
    (1, MemorySemantics::WORKGROUP_MEMORY.bits()),
    (2, MemorySemantics::CROSS_WORKGROUP_MEMORY.bits()),
    (4, MemorySemantics::IMAGE_MEMORY.bits()),
];

pub const FENCES: &[(&str, MemorySemantics)] = &[
    ("mem_fence", MemorySemantics::ACQUIRE_RELEASE),
    ("read_mem_fence", MemorySemantics::ACQUIRE),
    ("write_mem_fence", MemorySemantics::RELEASE),
];

pub const GROUPS: &[(&str, Scope)] = &[("work_group_", Scope::Workgroup), ("sub_group_", Scope::Subgroup)];

/// After the group's prefix. The instruction takes the scope and then the arguments.
pub const GROUP_FUNCTIONS: &[(&str, Op)] = &[
    ("all", Op::GroupAll),
    ("any", Op::GroupAny),
    ("broadcast", Op::GroupBroadcast),
    ("elect", Op::GroupNonUniformElect),
    ("non_uniform_all", Op::GroupNonUniformAll),
    ("non_uniform_any", Op::GroupNonUniformAny),
    ("non_uniform_all_equal", Op::GroupNonUniformAllEqual),
    ("non_uniform_broadcast", Op::GroupNonUniformBroadcast),
    ("broadcast_first", Op::GroupNonUniformBroadcastFirst),
    ("ballot", Op::GroupNonUniformBallot),
    ("inverse_ballot", Op::GroupNonUniformInverseBallot),
    ("ballot_bit_extract", Op::GroupNonUniformBallotBitExtract),
    ("ballot_find_lsb", Op::GroupNonUniformBallotFindLSB),
    ("ballot_find_msb", Op::GroupNonUniformBallotFindMSB),
    ("shuffle", Op::GroupNonUniformShuffle),
    ("shuffle_xor", Op::GroupNonUniformShuffleXor),
    ("shuffle_up", Op::GroupNonUniformShuffleUp),
    ("shuffle_down", Op::GroupNonUniformShuffleDown),
];

const UNIFORM_ARITHMETIC: Overloads = &[
    ("add", [Op::GroupIAdd, Op::GroupIAdd, Op::GroupFAdd]),
    ("min", [Op::GroupSMin, Op::GroupUMin, Op::GroupFMin]),
    ("max", [Op::GroupSMax, Op::GroupUMax, Op::GroupFMax]),
];

const NON_UNIFORM_ARITHMETIC: Overloads = &[
    ("add", [Op::GroupNonUniformIAdd, Op::GroupNonUniformIAdd, Op::GroupNonUniformFAdd]),
    ("mul", [Op::GroupNonUniformIMul, Op::GroupNonUniformIMul, Op::GroupNonUniformFMul]),
    ("min", [Op::GroupNonUniformSMin, Op::GroupNonUniformUMin, Op::GroupNonUniformFMin]),
    ("max", [Op::GroupNonUniformSMax, Op::GroupNonUniformUMax, Op::GroupNonUniformFMax]),
    ("and", same(Op::GroupNonUniformBitwiseAnd)),
    ("or", same(Op::GroupNonUniformBitwiseOr)),
    ("xor", same(Op::GroupNonUniformBitwiseXor)),
    ("logical_and", same(Op::GroupNonUniformLogicalAnd)),
    ("logical_or", same(Op::GroupNonUniformLogicalOr)),
    ("logical_xor", same(Op::GroupNonUniformLogicalXor)),
];

const BIT_COUNT: Overloads = &[("", same(Op::GroupNonUniformBallotBitCount))];

/// After the group's prefix, and before the name of the arithmetic.
pub const GROUP_ARITHMETIC: &[(&str, GroupOperation, Overloads)] = &[
    ("reduce_", GroupOperation::Reduce, UNIFORM_ARITHMETIC),
    ("scan_inclusive_", GroupOperation::InclusiveScan, UNIFORM_ARITHMETIC),
    ("scan_exclusive_", GroupOperation::ExclusiveScan, UNIFORM_ARITHMETIC),
    ("non_uniform_reduce_", GroupOperation::Reduce, NON_UNIFORM_ARITHMETIC),
    ("non_uniform_scan_inclusive_", GroupOperation::InclusiveScan, NON_UNIFORM_ARITHMETIC),
    ("non_uniform_scan_exclusive_", GroupOperation::ExclusiveScan, NON_UNIFORM_ARITHMETIC),
    ("clustered_reduce_", GroupOperation::ClusteredReduce, NON_UNIFORM_ARITHMETIC),
    ("ballot_bit_count", GroupOperation::Reduce, BIT_COUNT),
    ("ballot_inclusive_scan", GroupOperation::InclusiveScan, BIT_COUNT),
    ("ballot_exclusive_scan", GroupOperation::ExclusiveScan, BIT_COUNT),
];
