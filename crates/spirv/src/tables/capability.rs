//! The capabilities and extensions that are supported, and the versions that things came in.

use crate::Version;
use rspirv::dr::Operand;
use spirv::{Capability, Decoration, ExecutionMode, Op};

pub const ALIASING: &str = "SPV_INTEL_memory_access_aliasing";
pub const BIT_INSTRUCTIONS: &str = "SPV_KHR_bit_instructions";
pub const EXPECT_ASSUME: &str = "SPV_KHR_expect_assume";
pub const FAST_MATH: &str = "SPV_INTEL_fp_fast_math_mode";
pub const LINK_ONCE: &str = "SPV_KHR_linkonce_odr";
pub const NO_WRAP: &str = "SPV_KHR_no_integer_wrap_decoration";
pub const OPTNONE: &str = "SPV_INTEL_optnone";
pub const VECTOR_COMPUTE: &str = "SPV_INTEL_vector_compute";

/// Where a feature is to be had: in the core from some version on, in an extension, or in either.
#[derive(Clone, Copy)]
pub struct Source {
    pub version: Option<Version>,
    pub extension: Option<&'static str>,
}

const fn core(minor: u8) -> Source {
    Source { version: Some(Version(minor)), extension: None }
}

pub const fn extension(name: &'static str) -> Source {
    Source { version: None, extension: Some(name) }
}

const fn either(minor: u8, name: &'static str) -> Source {
    Source { version: Some(Version(minor)), extension: Some(name) }
}

#[rustfmt::skip]
const SUPPORTED: &[(Source, &[Capability])] = {
    use Capability::*;
    &[
        (core(0), &[
            Addresses, Linkage, Kernel, Vector16, Float16Buffer, Float16, Float64, Int64, Int64Atomics, Int16, Int8,
            GenericPointer, Groups, ImageBasic, ImageReadWrite, ImageMipmap, LiteralSampler, Sampled1D, Image1D,
            SampledBuffer, ImageBuffer,
        ]),
        (core(1), &[SubgroupDispatch]),
        (core(3), &[
            GroupNonUniform, GroupNonUniformVote, GroupNonUniformArithmetic, GroupNonUniformBallot,
            GroupNonUniformShuffle, GroupNonUniformShuffleRelative, GroupNonUniformClustered,
        ]),
        (core(6), &[UniformDecoration]),
        (either(4, "SPV_KHR_float_controls"), &[
            DenormPreserve, DenormFlushToZero, SignedZeroInfNanPreserve, RoundingModeRTE, RoundingModeRTZ,
        ]),
        (either(6, "SPV_KHR_integer_dot_product"), &[
            DotProduct, DotProductInputAll, DotProductInput4x8Bit, DotProductInput4x8BitPacked,
        ]),
        (extension(ALIASING), &[MemoryAccessAliasingINTEL]),
        (extension(BIT_INSTRUCTIONS), &[BitInstructions]),
        (extension(EXPECT_ASSUME), &[ExpectAssumeKHR]),
        (extension(FAST_MATH), &[FPFastMathModeINTEL]),
        (extension("SPV_INTEL_masked_gather_scatter"), &[MaskedGatherScatterINTEL]),
        (extension(LINK_ONCE), &[]),
        (extension(NO_WRAP), &[]),
        (extension(OPTNONE), &[OptNoneEXT]),
        (extension(VECTOR_COMPUTE), &[VectorComputeINTEL, VectorAnyINTEL]),
        (extension("SPV_EXT_shader_atomic_float_add"), &[AtomicFloat32AddEXT, AtomicFloat64AddEXT]),
        (extension("SPV_EXT_shader_atomic_float16_add"), &[AtomicFloat16AddEXT]),
        (extension("SPV_EXT_shader_atomic_float_min_max"), &[
            AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT, AtomicFloat16MinMaxEXT,
        ]),
        (extension("SPV_INTEL_arbitrary_precision_integers"), &[ArbitraryPrecisionIntegersALTERA]),
        (extension("SPV_INTEL_bfloat16_conversion"), &[BFloat16ConversionINTEL]),
        (extension("SPV_INTEL_float_controls2"), &[
            RoundToInfinityINTEL, FloatingPointModeINTEL, FunctionFloatControlINTEL,
        ]),
        (extension("SPV_INTEL_function_pointers"), &[FunctionPointersINTEL, IndirectReferencesINTEL]),
        (extension("SPV_INTEL_inline_assembly"), &[AsmINTEL]),
        (extension("SPV_INTEL_media_block_io"), &[SubgroupImageMediaBlockIOINTEL]),
        (extension("SPV_INTEL_split_barrier"), &[SplitBarrierINTEL]),
        (extension("SPV_INTEL_subgroups"), &[
            SubgroupShuffleINTEL, SubgroupBufferBlockIOINTEL, SubgroupImageBlockIOINTEL,
        ]),
        (extension("SPV_INTEL_unstructured_loop_controls"), &[UnstructuredLoopControlsINTEL]),
        (extension("SPV_INTEL_usm_storage_classes"), &[USMStorageClassesALTERA]),
        (extension("SPV_INTEL_variable_length_array"), &[VariableLengthArrayINTEL]),
        (extension("SPV_KHR_subgroup_rotate"), &[GroupNonUniformRotateKHR]),
        (extension("SPV_KHR_uniform_group_instructions"), &[GroupUniformArithmeticKHR]),
    ]
};

/// `None` if the capability is not supported.
pub fn source(capability: Capability) -> Option<Source> {
    SUPPORTED.iter().find(|row| row.1.contains(&capability)).map(|row| row.0)
}

pub fn supported_extensions() -> impl Iterator<Item = &'static str> {
    SUPPORTED.iter().filter_map(|row| row.0.extension)
}

/// Whether the specification's grammar knows the extension. It has ALTERA for some that were INTEL's.
pub fn is_registered_extension(name: &str) -> bool {
    let capabilities = (0..=u32::from(u16::MAX)).filter_map(Capability::from_u32);
    capabilities
        .flat_map(|capability| Operand::Capability(capability).required_extensions())
        .any(|known| known == name || known.replace("ALTERA", "INTEL") == name)
}

/// For instructions that need more than their capability says.
pub fn source_of_op(op: Op) -> Option<Source> {
    match op {
        Op::SizeOf => Some(core(1)),
        Op::ExecutionModeId => Some(core(2)),
        Op::DecorateId => Some(either(2, ALIASING)),
        Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff | Op::CopyLogical | Op::DecorateString => Some(core(4)),
        _ => None,
    }
}

/// For enumerants that need more than their capability says.
pub fn source_of_operand(operand: &Operand) -> Option<Source> {
    match operand {
        Operand::Decoration(Decoration::MaxByteOffset) => Some(core(1)),
        Operand::Decoration(Decoration::NoSignedWrap | Decoration::NoUnsignedWrap) => Some(either(4, NO_WRAP)),
        Operand::Decoration(Decoration::UserSemantic) => Some(core(4)),
        Operand::ExecutionMode(ExecutionMode::Initializer | ExecutionMode::Finalizer) => Some(core(1)),
        Operand::LinkageType(spirv::LinkageType::LinkOnceODR) => Some(extension(LINK_ONCE)),
        Operand::LoopControl(mask) if mask.bits() >= spirv::LoopControl::MIN_ITERATIONS.bits() => Some(core(4)),
        Operand::LoopControl(mask) if mask.bits() >= spirv::LoopControl::DEPENDENCY_INFINITE.bits() => Some(core(1)),
        Operand::ImageOperands(mask) if mask.bits() >= spirv::ImageOperands::SIGN_EXTEND.bits() => Some(core(4)),
        _ => None,
    }
}
