//! The GPUs, and what each can do.

use crate::nearest;

macro_rules! features {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// A `-mattr` feature that changes what we emit.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature {
            $($(#[$doc])* $variant,)*
        }

        const FEATURES: &[(Feature, &str)] = &[$((Feature::$variant, $name),)*];
    };
}

features! {
    /// Has 64-bit integers.
    LongLong "longlong",
    /// Every 64-bit integer operation must be split.
    EmulateI64 "emulate_i64",
    /// Logic, select, compare, min/max, abs and saturating add must be split.
    PartialI64 "lightweight_i64_emulation",
    Add64 "add64",
    Add3 "feature_has_add3",
    Bfn "feature_has_bfn",
    Rotate32 "bitrotate",
    Rotate64 "bitrotate64",
    /// Multiplies two 32-bit values to 64 bits in one instruction.
    WideMultiply "mul_ddq",
    Divide32 "divrem32",
    Fp64 "fp64",
    WideRegisters "grf_byte_size_64",
    Lsc "feature_has_lsc",
}

/// Features of Intel's compiler that are accepted and change nothing here.
const INERT_FEATURES: &[&str] = &[
    "fp64_fdiv_fsqrt_emu",
    "ieee_div_sqrt",
    "ocl_runtime",
    "disable_vec_decomp",
    "multi_indirect_byte_regioning",
    "indirect_grf_crossing",
    "indirect_byte_grf_crossing",
    "mad_ddq",
    "efficient_64b",
    "efficient_64b_enabled",
    "feature_has_efficient_simd32",
];

struct Cpu {
    name: &'static str,
    /// Older `-mcpu` spellings, and `ocloc`'s device names.
    aliases: &'static [&'static str],
    features: &'static [Feature],
}

const CPUS: &[Cpu] = {
    use Feature::*;
    const fn cpu(name: &'static str, aliases: &'static [&'static str], features: &'static [Feature]) -> Cpu {
        Cpu { name, aliases, features }
    }
    const GEN9: &[Feature] = &[LongLong, Add64, WideMultiply, Divide32, Fp64];
    const GEN11: &[Feature] = &[EmulateI64, Rotate32, Divide32];
    const XE_LPG: &[Feature] = &[EmulateI64, Add3, Bfn, Rotate32, Fp64, Lsc];
    const XE_HPC: &[Feature] = &[LongLong, PartialI64, Add64, Add3, Bfn, Rotate32, Rotate64, Fp64, WideRegisters, Lsc];
    const XE3P: &[Feature] =
        &[LongLong, PartialI64, Add64, Add3, Bfn, Rotate32, Rotate64, WideMultiply, Fp64, WideRegisters, Lsc];
    &[
        cpu("generic", &["XEHP_SDV"], &[]),
        cpu("Gen8", &["BDW"], &[LongLong, Add64, Divide32, Fp64]),
        cpu("Gen9", &["SKL", "KBL", "CFL"], GEN9),
        cpu("Gen9LP", &["BXT", "GLK", "APL"], GEN9),
        cpu("Gen11", &["ICLLP", "ICL", "EHL", "JSL", "LKF"], GEN11),
        cpu("XeLP", &["TGLLP", "TGL", "RKL", "DG1", "ADLS", "ADLP", "ADLN", "Gen12LP"], GEN11),
        cpu("XeHP", &[], &[LongLong, Add64, Add3, Bfn, Rotate32, Fp64]),
        cpu(
            "XeHPG",
            &["DG2", "DG2-G10", "DG2-G11", "DG2-G12", "ACM-G10", "ACM-G11", "ACM-G12"],
            &[EmulateI64, Add3, Bfn, Rotate32, Lsc],
        ),
        cpu("XeLPG", &["MTL"], XE_LPG),
        cpu("XeLPGPlus", &[], XE_LPG),
        cpu("PVC", &[], &[LongLong, Add3, Bfn, Rotate32, Rotate64, Fp64, WideRegisters, Lsc]),
        cpu("PVCXT_A0", &[], &[LongLong, PartialI64, Add3, Bfn, Rotate32, Rotate64, Fp64, WideRegisters, Lsc]),
        cpu("XeHPC", &["PVCXT"], XE_HPC),
        cpu("XeHPCVG", &[], XE_HPC),
        cpu("Xe2", &["LNL", "BMG"], XE_HPC),
        cpu("Xe3", &["PTL"], XE_HPC),
        cpu("Xe3P", &[], XE3P),
        cpu("Xe3PLPG", &[], XE3P),
    ]
};

#[derive(Debug, thiserror::Error)]
pub enum TargetError {
    #[error("unknown CPU '{name}'; the nearest is '{nearest}'")]
    UnknownCpu { name: String, nearest: &'static str },
    #[error("unknown feature '{name}'; the nearest is '{nearest}'")]
    UnknownFeature { name: String, nearest: &'static str },
}

/// A GPU with its features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    name: &'static str,
    features: u32,
}

impl Target {
    /// The canonical `-mcpu` names.
    pub fn names() -> impl Iterator<Item = &'static str> {
        CPUS.iter().map(|cpu| cpu.name)
    }

    /// From `-mcpu` and `-mattr`, such as `("Gen9", "+emulate_i64")`. Case, `-` and `_` do not matter in `cpu`.
    pub fn new(cpu: &str, features: &str) -> Result<Self, TargetError> {
        let plain = |name: &str| name.replace(['-', '_'], "").to_lowercase();
        let spellings = |cpu: &'static Cpu| [cpu.name].into_iter().chain(cpu.aliases.iter().copied());
        let found = CPUS.iter().find(|known| spellings(known).any(|name| plain(name) == plain(cpu.trim())));
        let found = found.ok_or_else(|| TargetError::UnknownCpu {
            name: cpu.to_owned(),
            nearest: nearest(cpu, CPUS.iter().flat_map(spellings)).unwrap_or_default(),
        })?;

        let mut target = Self { name: found.name, features: 0 };
        target = found.features.iter().fold(target, |target, &feature| target.with(feature, true));
        for switch in features.split(',').map(str::trim).filter(|switch| !switch.is_empty()) {
            let name = switch.trim_prefix(['+', '-']);
            if let Some(&(feature, _)) = FEATURES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)) {
                target = target.with(feature, !switch.starts_with('-'));
            } else if !INERT_FEATURES.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                let known = FEATURES.iter().map(|&(_, name)| name).chain(INERT_FEATURES.iter().copied());
                let nearest = nearest(name, known).unwrap_or_default();
                return Err(TargetError::UnknownFeature { name: name.to_owned(), nearest });
            }
        }
        Ok(target)
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn has(self, feature: Feature) -> bool {
        self.features >> feature as u32 & 1 != 0
    }

    pub fn with(self, feature: Feature, present: bool) -> Self {
        let others = self.features & !(1 << feature as u32);
        Self { features: others | u32::from(present) << feature as u32, ..self }
    }

    /// The size of one register.
    pub fn register_bytes(self) -> u32 {
        if self.has(Feature::WideRegisters) { 64 } else { 32 }
    }
}
