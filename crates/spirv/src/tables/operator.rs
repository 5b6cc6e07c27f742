//! Instructions, intrinsics and address spaces that have a direct counterpart.

use genx::llvm::detail::Ordering;
use genx::llvm::{FloatPredicate, Opcode, Predicate};
use spirv::{MemorySemantics, Op, OpenclStd100Op as Cl, Scope, StorageClass};

pub const INTEGER: &[(Opcode, Op)] = &[
    (Opcode::Add, Op::IAdd),
    (Opcode::Sub, Op::ISub),
    (Opcode::Mul, Op::IMul),
    (Opcode::And, Op::BitwiseAnd),
    (Opcode::Or, Op::BitwiseOr),
    (Opcode::Xor, Op::BitwiseXor),
    (Opcode::Shl, Op::ShiftLeftLogical),
    (Opcode::LShr, Op::ShiftRightLogical),
    (Opcode::AShr, Op::ShiftRightArithmetic),
    (Opcode::UDiv, Op::UDiv),
    (Opcode::SDiv, Op::SDiv),
    (Opcode::URem, Op::UMod),
    (Opcode::SRem, Op::SRem),
];

pub const FLOAT: &[(Opcode, Op)] = &[
    (Opcode::FAdd, Op::FAdd),
    (Opcode::FSub, Op::FSub),
    (Opcode::FMul, Op::FMul),
    (Opcode::FDiv, Op::FDiv),
    (Opcode::FRem, Op::FRem),
];

/// Arithmetic on `i1`.
pub const LOGICAL: &[(Opcode, Op)] = &[
    (Opcode::And, Op::LogicalAnd),
    (Opcode::Or, Op::LogicalOr),
    (Opcode::Xor, Op::LogicalNotEqual),
    (Opcode::Add, Op::LogicalNotEqual),
    (Opcode::Sub, Op::LogicalNotEqual),
    (Opcode::Mul, Op::LogicalAnd),
];

pub const CONVERSIONS: &[(Opcode, Op)] = &[
    (Opcode::ZExt, Op::UConvert),
    (Opcode::Trunc, Op::UConvert),
    (Opcode::SExt, Op::SConvert),
    (Opcode::FPExt, Op::FConvert),
    (Opcode::FPTrunc, Op::FConvert),
    (Opcode::FPToUI, Op::ConvertFToU),
    (Opcode::FPToSI, Op::ConvertFToS),
    (Opcode::UIToFP, Op::ConvertUToF),
    (Opcode::SIToFP, Op::ConvertSToF),
    (Opcode::PtrToInt, Op::ConvertPtrToU),
    (Opcode::IntToPtr, Op::ConvertUToPtr),
];

pub const COMPARISONS: &[(Predicate, Op)] = &[
    (Predicate::Eq, Op::IEqual),
    (Predicate::Ne, Op::INotEqual),
    (Predicate::Ugt, Op::UGreaterThan),
    (Predicate::Uge, Op::UGreaterThanEqual),
    (Predicate::Ult, Op::ULessThan),
    (Predicate::Ule, Op::ULessThanEqual),
    (Predicate::Sgt, Op::SGreaterThan),
    (Predicate::Sge, Op::SGreaterThanEqual),
    (Predicate::Slt, Op::SLessThan),
    (Predicate::Sle, Op::SLessThanEqual),
];

pub const FLOAT_COMPARISONS: &[(FloatPredicate, Op)] = &[
    (FloatPredicate::Oeq, Op::FOrdEqual),
    (FloatPredicate::Ogt, Op::FOrdGreaterThan),
    (FloatPredicate::Oge, Op::FOrdGreaterThanEqual),
    (FloatPredicate::Olt, Op::FOrdLessThan),
    (FloatPredicate::Ole, Op::FOrdLessThanEqual),
    (FloatPredicate::One, Op::FOrdNotEqual),
    (FloatPredicate::One, Op::LessOrGreater),
    (FloatPredicate::Ord, Op::Ordered),
    (FloatPredicate::Uno, Op::Unordered),
    (FloatPredicate::Ueq, Op::FUnordEqual),
    (FloatPredicate::Ugt, Op::FUnordGreaterThan),
    (FloatPredicate::Uge, Op::FUnordGreaterThanEqual),
    (FloatPredicate::Ult, Op::FUnordLessThan),
    (FloatPredicate::Ule, Op::FUnordLessThanEqual),
    (FloatPredicate::Une, Op::FUnordNotEqual),
];

/// Intrinsics, without `llvm.`, that can stand for an OpenCL.std instruction and be written as it again.
pub const EXACT_INTRINSICS: &[(&str, Cl)] = &[
    ("fabs", Cl::fabs),
    ("ceil", Cl::ceil),
    ("floor", Cl::floor),
    ("trunc", Cl::trunc),
    ("rint", Cl::rint),
    ("round", Cl::round),
    ("copysign", Cl::copysign),
    ("fma", Cl::fma),
    ("fmuladd", Cl::mad),
    ("maxnum", Cl::fmax),
    ("minnum", Cl::fmin),
    ("abs", Cl::s_abs),
    ("ctlz", Cl::clz),
    ("cttz", Cl::ctz),
    ("ctpop", Cl::popcount),
    ("smax", Cl::s_max),
    ("smin", Cl::s_min),
    ("umax", Cl::u_max),
    ("umin", Cl::u_min),
    ("sadd.sat", Cl::s_add_sat),
    ("uadd.sat", Cl::u_add_sat),
    ("ssub.sat", Cl::s_sub_sat),
    ("usub.sat", Cl::u_sub_sat),
];

/// Intrinsics that an OpenCL.std instruction stands for, though not the other way round.
pub const OTHER_INTRINSICS: &[(&str, Cl)] = &[
    ("nearbyint", Cl::rint),
    ("roundeven", Cl::rint),
    ("sqrt", Cl::sqrt),
    ("sin", Cl::sin),
    ("cos", Cl::cos),
    ("tan", Cl::tan),
    ("exp", Cl::exp),
    ("exp2", Cl::exp2),
    ("exp10", Cl::exp10),
    ("log", Cl::log),
    ("log2", Cl::log2),
    ("log10", Cl::log10),
    ("pow", Cl::pow),
    ("powi", Cl::pown),
    ("ldexp", Cl::ldexp),
];

/// The operations of `atomicrmw`.
pub const ATOMIC_UPDATES: &[(&str, Op)] = &[
    ("xchg", Op::AtomicExchange),
    ("add", Op::AtomicIAdd),
    ("sub", Op::AtomicISub),
    ("and", Op::AtomicAnd),
    ("or", Op::AtomicOr),
    ("xor", Op::AtomicXor),
    ("max", Op::AtomicSMax),
    ("min", Op::AtomicSMin),
    ("umax", Op::AtomicUMax),
    ("umin", Op::AtomicUMin),
    ("fadd", Op::AtomicFAddEXT),
    ("fmax", Op::AtomicFMaxEXT),
    ("fmin", Op::AtomicFMinEXT),
];

pub const ORDERINGS: &[(Ordering, MemorySemantics)] = &[
    (Ordering::Relaxed, MemorySemantics::RELAXED),
    (Ordering::Acquire, MemorySemantics::ACQUIRE),
    (Ordering::Release, MemorySemantics::RELEASE),
    (Ordering::AcquireRelease, MemorySemantics::ACQUIRE_RELEASE),
    (Ordering::Sequential, MemorySemantics::SEQUENTIALLY_CONSISTENT),
];

/// The names in `syncscope`. Any other is taken for the widest scope.
pub const SYNC_SCOPES: &[(&str, Scope)] = &[
    ("singlethread", Scope::Invocation),
    ("work_item", Scope::Invocation),
    ("subgroup", Scope::Subgroup),
    ("sub_group", Scope::Subgroup),
    ("workgroup", Scope::Workgroup),
    ("device", Scope::Device),
];

pub const ADDRESS_SPACES: &[(u32, StorageClass)] = &[
    (0, StorageClass::Function),
    (1, StorageClass::CrossWorkgroup),
    (2, StorageClass::UniformConstant),
    (3, StorageClass::Workgroup),
    (4, StorageClass::Generic),
    (5, StorageClass::DeviceOnlyALTERA),
    (6, StorageClass::HostOnlyALTERA),
    (7, StorageClass::Input),
    (0, StorageClass::Private),
    (0, StorageClass::CodeSectionINTEL),
    (9, StorageClass::CodeSectionINTEL),
];
