use crate::tables::capability;
use genx::llvm::Pointers;
use std::{collections::BTreeSet, fmt, str::FromStr};

/// SPIR-V 1.x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u8);

impl Version {
    pub const LATEST: Self = Self(6);
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let version = text.strip_prefix("1.").and_then(|minor| minor.parse().ok()).map(Self);
        version.filter(|&version| version <= Self::LATEST).ok_or(format!("expected 1.0 to {}", Self::LATEST))
    }
}

/// The extensions that the writer may use.
#[derive(Clone, Debug, Default)]
pub struct Extensions(BTreeSet<&'static str>);

impl Extensions {
    pub fn all() -> Self {
        Self(capability::supported_extensions().collect())
    }

    /// Applies `+NAME` or `-NAME`, where `all` names every extension.
    pub fn change(&mut self, request: &str) -> Result<(), String> {
        let Some((sign @ ("+" | "-"), name)) = request.split_at_checked(1) else {
            return Err(format!("expected +{request} or -{request}"));
        };
        let named: Vec<_> =
            capability::supported_extensions().filter(|&known| name == "all" || name == known).collect();
        if named.is_empty() && !capability::is_registered_extension(name) {
            let nearest = genx::nearest(name, capability::supported_extensions()).unwrap_or_default();
            return Err(format!("unknown extension {name}; did you mean {nearest}?"));
        }
        if sign == "+" {
            self.0.extend(named);
        } else {
            self.0.retain(|extension| !named.contains(extension));
        }
        Ok(())
    }

    pub(crate) fn allow(&self, extension: &str) -> bool {
        self.0.contains(extension)
    }
}

/// How the reader spells what LLVM has no instruction for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Environment {
    /// OpenCL C 1.2 builtins.
    Cl12,
    /// OpenCL C 2.0 builtins.
    Cl20,
    /// `__spirv_*` calls.
    SpirvIr,
    /// LLVM's own intrinsics and one-lane vectors wherever they mean the same, and otherwise `__spirv_*` calls.
    /// The writer turns this form back into the same interface.
    Native,
}

#[derive(Clone, Debug)]
pub enum SpecConstants {
    /// Each takes the bits given here for its `SpecId`, or else its default.
    Fix(Vec<(u32, u64)>),
    /// They stay open, as calls of `__spirv_SpecConstant`.
    Keep,
}

#[derive(Clone)]
pub struct ReadOptions<'a> {
    pub environment: Environment,
    pub pointers: Pointers,
    pub spec_constants: SpecConstants,
    /// Hears of debug information that is dropped.
    pub warn: &'a dyn Fn(&str),
}

impl<'a> ReadOptions<'a> {
    /// For a module that will be optimized and written again.
    pub fn for_optimizing(warn: &'a dyn Fn(&str)) -> Self {
        Self { environment: Environment::Native, pointers: Pointers::Typed, spec_constants: SpecConstants::Keep, warn }
    }

    /// For a module that will be run. Specialization constants take their defaults.
    pub fn for_running() -> Self {
        Self { spec_constants: SpecConstants::Fix(Vec::new()), ..Self::for_optimizing(&|_| ()) }
    }
}

#[derive(Clone)]
pub struct WriteOptions<'a> {
    pub extensions: Extensions,
    /// The output has the lowest version that serves, up to this.
    pub max_version: Version,
    /// Intrinsics without a translation are imported as functions if their name starts with one of these.
    pub unknown_intrinsics: Vec<String>,
    /// Writes vector-compute modules in the forms that Intel's compiler takes, where those differ from the standard's.
    pub intel_driver: bool,
    /// Keeps the `kernel_arg_type` metadata, in `OpString`s.
    pub argument_type_names: bool,
    /// Hears of debug information that is dropped.
    pub warn: &'a dyn Fn(&str),
}

impl<'a> WriteOptions<'a> {
    /// Standard SPIR-V with no extension.
    pub fn portable(warn: &'a dyn Fn(&str)) -> Self {
        Self {
            extensions: Extensions::default(),
            max_version: Version::LATEST,
            unknown_intrinsics: Vec::new(),
            intel_driver: false,
            argument_type_names: false,
            warn,
        }
    }

    /// For Intel's stock driver: any extension that the module needs, and a version that the driver accepts.
    pub fn for_driver(warn: &'a dyn Fn(&str)) -> Self {
        Self {
            extensions: Extensions::all(),
            max_version: Version(4),
            unknown_intrinsics: vec!["llvm.genx.".to_owned(), "llvm.vc.".to_owned()],
            intel_driver: true,
            argument_type_names: true,
            warn,
        }
    }
}
