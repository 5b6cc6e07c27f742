//! The command line, which is that of `llvm-spirv`.

use clap::{Parser, ValueEnum};
use genx_spirv::{Environment, Version};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  genx-spirv kernel.ll --for-driver -o kernel.spv
  genx-spirv -r kernel.spv -S -o -
  genx-spirv --spirv-tools-dis kernel.spv";

/// Translates between LLVM IR and kernel SPIR-V. Long options take one dash or two.
#[derive(Parser)]
#[command(name = "genx-spirv", version, after_help = EXAMPLES, args_override_self = true)]
pub struct Arguments {
    /// LLVM IR as text or bitcode, or SPIR-V as a binary or as .spt text
    #[arg(default_value = "-")]
    pub input: PathBuf,
    /// The output, or - for stdout [default: the input with the output's extension]
    #[arg(short, long, alias = "o", value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Translate SPIR-V to LLVM bitcode
    #[arg(short, group = "action")]
    pub reverse: bool,
    /// Convert a SPIR-V binary to .spt text
    #[arg(long, group = "action")]
    pub to_text: bool,
    /// Convert .spt text to a SPIR-V binary
    #[arg(long, group = "action")]
    pub to_binary: bool,
    /// Check that LLVM IR can be translated, and write it as bitcode
    #[arg(short = 's', group = "action")]
    pub check_only: bool,
    /// Write SPIR-V as .spt text
    #[arg(long)]
    pub spirv_text: bool,
    /// Write text: LLVM IR with -r, and otherwise standard SPIR-V assembly
    #[arg(short = 'S', long = "spirv-tools-dis", conflicts_with_all = ["to_text", "to_binary", "spirv_text"])]
    pub assembly: bool,

    /// Allow or forbid extensions, as in +SPV_INTEL_subgroups or +all,-SPV_INTEL_optnone
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        allow_hyphen_values = true,
        help_heading = "Writing SPIR-V"
    )]
    pub spirv_ext: Vec<String>,
    /// The newest version that may be written or read
    #[arg(long, value_name = "VERSION", default_value = "1.6", help_heading = "Writing SPIR-V")]
    pub spirv_max_version: Version,
    /// Import the intrinsics that have no translation: all, or those with these prefixes
    #[arg(long, value_name = "PREFIXES", value_delimiter = ',', num_args = 0..=1, require_equals = true, default_missing_value = "", help_heading = "Writing SPIR-V")]
    pub spirv_allow_unknown_intrinsics: Vec<String>,
    /// Write as genx-opt does for Intel's driver, in place of the three options above
    #[arg(long, conflicts_with_all = ["spirv_ext", "spirv_max_version", "spirv_allow_unknown_intrinsics"], help_heading = "Writing SPIR-V")]
    pub for_driver: bool,
    /// Use this triple in place of the module's, which sets the width of addresses
    #[arg(long, value_name = "TRIPLE", help_heading = "Writing SPIR-V")]
    pub mtriple: Option<String>,
    /// Keep the names of the kernels' argument types
    #[arg(long = "preserve-ocl-kernel-arg-type-metadata-through-string", help_heading = "Writing SPIR-V")]
    pub argument_type_names: bool,

    /// How builtins are spelt
    #[arg(
        long,
        value_name = "ENVIRONMENT",
        default_value = "CL1.2",
        ignore_case = true,
        help_heading = "Reading SPIR-V"
    )]
    pub spirv_target_env: TargetEnvironment,
    /// Write `ptr` and target types, in place of typed pointers
    #[arg(long, help_heading = "Reading SPIR-V")]
    pub emit_opaque_pointers: bool,
    /// Set specialization constants, as in "1:i32:64 2:f32:0.5"
    #[arg(long, value_name = "LIST", value_delimiter = ' ', value_parser = spec_constant, help_heading = "Reading SPIR-V")]
    pub spec_const: Vec<(u32, u64)>,

    /// Has no effect, since the input shows which pointers it has
    #[arg(long = "opaque-pointers", hide = true, num_args = 0..=1, require_equals = true)]
    _opaque_pointers: Option<Option<String>>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TargetEnvironment {
    #[value(name = "CL1.2")]
    Cl12,
    #[value(name = "CL2.0")]
    Cl20,
    #[value(name = "SPV-IR")]
    SpirvIr,
}

impl From<TargetEnvironment> for Environment {
    fn from(environment: TargetEnvironment) -> Self {
        match environment {
            TargetEnvironment::Cl12 => Self::Cl12,
            TargetEnvironment::Cl20 => Self::Cl20,
            TargetEnvironment::SpirvIr => Self::SpirvIr,
        }
    }
}

/// The id and the bits of `ID:TYPE:VALUE`.
fn spec_constant(text: &str) -> Result<(u32, u64), String> {
    let parse = || {
        let [id, ty, value] = text.split(':').collect::<Vec<_>>().try_into().ok()?;
        let bits = match ty {
            "f16" => half::f16::from_f64(value.parse().ok()?).to_bits().into(),
            "f32" => value.parse::<f32>().ok()?.to_bits().into(),
            "f64" => value.parse::<f64>().ok()?.to_bits(),
            _ => {
                let width: u32 = ty.strip_prefix('i')?.parse().ok().filter(|width| (1..=64).contains(width))?;
                value.parse::<i128>().ok().filter(|number| (-(1 << (width - 1))..1 << width).contains(number))? as u64
            }
        };
        Some((id.parse().ok()?, bits))
    };
    parse().ok_or_else(|| "expected ID:TYPE:VALUE, with a value that fits i1 to i64, f16, f32 or f64".to_owned())
}
