//! The attributes and metadata that stand for decorations, execution modes and control masks.

use genx::llvm::detail::FastMath;
use spirv::{
    Decoration, ExecutionMode, FPFastMathMode, FPRoundingMode, FunctionControl, FunctionParameterAttribute,
    LoopControl, MemoryAccess,
};

/// Decorations that have no other form, on an instruction, a function or a global: `!{!{i32 decoration, operands}}`.
pub const DECORATIONS: &str = "spirv.Decorations";
/// The same, with a list for each parameter.
pub const PARAMETER_DECORATIONS: &str = "spirv.ParameterDecorations";
/// Execution modes that have no other form: `!{kernel, i32 mode, operands}`.
pub const EXECUTION_MODES: &str = "spirv.ExecutionMode";
/// Every open specialization constant, used or not: `!{i32 id, default}`.
pub const SPEC_CONSTANTS: &str = "spirv.SpecConstants";
/// Marks a module that was read from SPIR-V.
pub const GENERATOR: &str = "spirv.Generator";
pub const SOURCE: &str = "spirv.Source";
/// The metadata that `OpString`s keep, as `kind.kernel.first,second,`.
pub const ARGUMENT_NAMES: [&str; 2] = ["kernel_arg_type", "kernel_arg_type_qual"];

/// `ArgumentAttributeINTEL`, which the grammar lacks: an argument of a call through a pointer, and its attribute.
pub const ARGUMENT_ATTRIBUTE: u32 = 6409;

pub const VC_FUNCTION: &str = "VCFunction";
pub const VC_GLOBAL: &str = "VCGlobalVariable";
pub const ONE_LANE: &str = "VCSingleElementVector";

/// A quoted attribute that stands for a decoration. The reader gives the first of its names.
pub struct TextAttribute {
    pub names: &'static [&'static str],
    pub decoration: Decoration,
    pub has_number: bool,
}

const fn flag(names: &'static [&'static str], decoration: Decoration) -> TextAttribute {
    TextAttribute { names, decoration, has_number: false }
}

const fn number(names: &'static [&'static str], decoration: Decoration) -> TextAttribute {
    TextAttribute { names, decoration, has_number: true }
}

pub const ON_FUNCTIONS: &[TextAttribute] = &[
    flag(&[VC_FUNCTION], Decoration::VectorComputeFunctionINTEL),
    flag(&["VCStackCall", "CMStackCall"], Decoration::StackCallINTEL),
    flag(&["VCCallable", "CMCallable"], Decoration::VectorComputeCallableFunctionINTEL),
    flag(&["referenced-indirectly"], Decoration::ReferencedIndirectlyINTEL),
    number(&["VCSIMTCall", "CMGenxSIMT"], Decoration::SIMTCallINTEL),
];

pub const ON_PARAMETERS: &[TextAttribute] = &[
    number(&["VCArgumentIOKind"], Decoration::FuncParamIOKindINTEL),
    flag(&["VCMediaBlockIO"], Decoration::MediaBlockIOINTEL),
];

pub const ON_GLOBALS: &[TextAttribute] = &[
    flag(&[VC_GLOBAL], Decoration::VectorComputeVariableINTEL),
    flag(&["VCVolatile", "genx_volatile"], Decoration::Volatile),
    number(&["VCByteOffset", "genx_byte_offset"], Decoration::GlobalVariableOffsetINTEL),
];

pub const PARAMETER_ATTRIBUTES: &[(&str, FunctionParameterAttribute)] = &[
    ("zeroext", FunctionParameterAttribute::Zext),
    ("signext", FunctionParameterAttribute::Sext),
    ("byval", FunctionParameterAttribute::ByVal),
    ("sret", FunctionParameterAttribute::Sret),
    ("noalias", FunctionParameterAttribute::NoAlias),
    ("nocapture", FunctionParameterAttribute::NoCapture),
    ("readonly", FunctionParameterAttribute::NoWrite),
    // The translator in drivers aborts on `NoReadWrite`.
    ("readnone", FunctionParameterAttribute::NoWrite),
];

/// Whether the attribute holds the type that its parameter points to.
pub fn holds_type(attribute: FunctionParameterAttribute) -> bool {
    matches!(attribute, FunctionParameterAttribute::ByVal | FunctionParameterAttribute::Sret)
}

/// Whether the caller and the callee must agree on the attribute.
pub fn affects_passing(attribute: FunctionParameterAttribute) -> bool {
    holds_type(attribute) || matches!(attribute, FunctionParameterAttribute::Zext | FunctionParameterAttribute::Sext)
}

pub const POINTER_NUMBERS: &[(&str, Decoration)] =
    &[("align", Decoration::Alignment), ("dereferenceable", Decoration::MaxByteOffset)];

pub const FUNCTION_CONTROLS: &[(&str, FunctionControl)] = &[
    ("alwaysinline", FunctionControl::INLINE),
    ("noinline", FunctionControl::DONT_INLINE),
    ("optnone", FunctionControl::OPT_NONE_EXT),
];

/// Quoted attributes of a kernel that hold a mode's number.
pub const MODE_ATTRIBUTES: &[(&str, ExecutionMode)] = &[
    ("VCSLMSize", ExecutionMode::SharedLocalMemorySizeINTEL),
    ("VCNamedBarrierCount", ExecutionMode::NamedBarrierCountINTEL),
];

/// Metadata of a kernel that holds a mode's numbers.
pub const MODE_METADATA: &[(&str, ExecutionMode)] = &[
    ("reqd_work_group_size", ExecutionMode::LocalSize),
    ("work_group_size_hint", ExecutionMode::LocalSizeHint),
    ("intel_reqd_sub_group_size", ExecutionMode::SubgroupSize),
];

/// The scalar types of `VecTypeHint`, in the order of their numbers.
pub const HINTED_SCALARS: [&str; 7] = ["char", "short", "int", "long", "half", "float", "double"];

pub const FAST_MATH: &[(FastMath, FPFastMathMode)] = &[
    (FastMath::NO_NANS, FPFastMathMode::NOT_NAN),
    (FastMath::NO_INFINITIES, FPFastMathMode::NOT_INF),
    (FastMath::NO_SIGNED_ZEROS, FPFastMathMode::NSZ),
    (FastMath::RECIPROCAL, FPFastMathMode::ALLOW_RECIP),
    (FastMath::ALL, FPFastMathMode::FAST),
    (FastMath::CONTRACT, FPFastMathMode::ALLOW_CONTRACT),
    (FastMath::REASSOCIATE, FPFastMathMode::ALLOW_REASSOC),
];

/// In the order of their bits, which is that of their parameters.
pub const LOOP_CONTROLS: &[(&str, LoopControl)] = &[
    ("llvm.loop.unroll.enable", LoopControl::UNROLL),
    ("llvm.loop.unroll.full", LoopControl::UNROLL),
    ("llvm.loop.unroll.disable", LoopControl::DONT_UNROLL),
    ("llvm.loop.ivdep.enable", LoopControl::DEPENDENCY_INFINITE),
    ("llvm.loop.ivdep.safelen", LoopControl::DEPENDENCY_LENGTH),
    ("llvm.loop.intel.loopcount_min", LoopControl::MIN_ITERATIONS),
    ("llvm.loop.intel.loopcount_max", LoopControl::MAX_ITERATIONS),
    ("llvm.loop.intel.iteration_multiple", LoopControl::ITERATION_MULTIPLE),
    ("llvm.loop.peel.count", LoopControl::PEEL_COUNT),
    ("llvm.loop.unroll.count", LoopControl::PARTIAL_COUNT),
];

pub fn has_parameter(control: LoopControl) -> bool {
    control.bits() >= LoopControl::DEPENDENCY_LENGTH.bits()
}

/// The metadata for alias scopes, with its forms on a memory access and on any other instruction.
pub const ALIAS_LISTS: [(&str, MemoryAccess, Decoration); 2] = [
    ("alias.scope", MemoryAccess::ALIAS_SCOPE_INTEL_MASK, Decoration::AliasScopeINTEL),
    ("noalias", MemoryAccess::NO_ALIAS_INTEL_MASK, Decoration::NoAliasINTEL),
];

/// The suffixes of builtins.
pub const ROUNDING_SUFFIXES: &[(&str, FPRoundingMode)] = &[
    ("rte", FPRoundingMode::RTE),
    ("rtz", FPRoundingMode::RTZ),
    ("rtp", FPRoundingMode::RTP),
    ("rtn", FPRoundingMode::RTN),
];

/// The arguments of constrained intrinsics.
pub const ROUNDING_ARGUMENTS: &[(&str, FPRoundingMode)] = &[
    ("round.tonearest", FPRoundingMode::RTE),
    ("round.towardzero", FPRoundingMode::RTZ),
    ("round.upward", FPRoundingMode::RTP),
    ("round.downward", FPRoundingMode::RTN),
];
