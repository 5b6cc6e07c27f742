//! Images, samplers, events and buffer surfaces, and the names that they go by in LLVM.

use super::{left, right};
use spirv::{AccessQualifier, Dim, Op};

const KINDS: &[(&str, Op)] = &[
    ("Image", Op::TypeImage),
    ("SampledImage", Op::TypeSampledImage),
    ("Sampler", Op::TypeSampler),
    ("Event", Op::TypeEvent),
    ("BufferSurfaceINTEL", Op::TypeBufferSurfaceINTEL),
];

/// OpenCL C's images: dimensions, depth, arrayed and multisampled.
const IMAGES: &[(&str, [u32; 4])] = &[
    ("image1d", [Dim::Dim1D as u32, 0, 0, 0]),
    ("image1d_array", [Dim::Dim1D as u32, 0, 1, 0]),
    ("image1d_buffer", [Dim::DimBuffer as u32, 0, 0, 0]),
    ("image2d", [Dim::Dim2D as u32, 0, 0, 0]),
    ("image2d_array", [Dim::Dim2D as u32, 0, 1, 0]),
    ("image2d_depth", [Dim::Dim2D as u32, 1, 0, 0]),
    ("image2d_array_depth", [Dim::Dim2D as u32, 1, 1, 0]),
    ("image2d_msaa", [Dim::Dim2D as u32, 0, 0, 1]),
    ("image2d_array_msaa", [Dim::Dim2D as u32, 0, 1, 1]),
    ("image2d_msaa_depth", [Dim::Dim2D as u32, 1, 0, 1]),
    ("image2d_array_msaa_depth", [Dim::Dim2D as u32, 1, 1, 1]),
    ("image3d", [Dim::Dim3D as u32, 0, 0, 0]),
];

/// The suffixes of type names, and the qualifiers in full.
pub const ACCESS: [(&str, &str, AccessQualifier); 3] = [
    ("ro", "read_only", AccessQualifier::ReadOnly),
    ("wo", "write_only", AccessQualifier::WriteOnly),
    ("rw", "read_write", AccessQualifier::ReadWrite),
];

/// OpenCL C's types for pipes and device-side enqueue, and their SPIR-V names.
const OUT_OF_SCOPE: [&str; 12] = [
    "opencl.pipe",
    "opencl.reserve_id",
    "opencl.queue",
    "opencl.clk_event",
    "opencl.intel_sub_group_avc",
    "spirv.Pipe",
    "spirv.ReserveId",
    "spirv.Queue",
    "spirv.DeviceEvent",
    "spirv.Avc",
    "spirv.VmeImage",
    "spirv.JointMatrix",
];

pub fn is_out_of_scope(name: &str) -> bool {
    OUT_OF_SCOPE.iter().any(|prefix| name.starts_with(prefix))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handle {
    pub op: Op,
    /// The OpenCL C name of what an image holds.
    pub sampled: Option<&'static str>,
    /// The literals of the type, or for a sampled image those of its image.
    pub numbers: Vec<u32>,
}

impl Handle {
    pub fn plain(op: Op) -> Self {
        Self { op, sampled: None, numbers: Vec::new() }
    }

    /// From a name such as `image2d_array`, `buffer` or `sampler`.
    pub fn with_access(name: &str, access: AccessQualifier) -> Option<Self> {
        Some(match name {
            "sampler" => Self::plain(Op::TypeSampler),
            "event" => Self::plain(Op::TypeEvent),
            "buffer" => Self { numbers: vec![access as u32], ..Self::plain(Op::TypeBufferSurfaceINTEL) },
            _ => Self {
                op: Op::TypeImage,
                sampled: Some("void"),
                numbers: [&right(IMAGES, name)?[..], &[0, 0, access as u32]].concat(),
            },
        })
    }

    /// From the name of an opaque struct, or of a type in a mangled name.
    pub fn named(name: &str) -> Option<Self> {
        if let Some(name) = name.strip_prefix("spirv.").or(name.strip_prefix("__spirv_")) {
            let mut words = name.split(['.', '_']).filter(|word| !word.is_empty());
            let op = right(KINDS, words.next()?)?;
            let is_image = matches!(op, Op::TypeImage | Op::TypeSampledImage);
            let sampled = if is_image { Some(crate::mangle::Scalar::named(words.next()?)?.name) } else { None };
            let numbers = words.map(|word| word.parse().ok()).take(Self::number_count(op)).collect::<Option<_>>()?;
            return Some(Self { op, sampled, numbers }).filter(Self::is_complete);
        }
        let name =
            ["opencl.", "intel.", "ocl_"].iter().find_map(|prefix| name.strip_prefix(prefix))?.split('.').next()?;
        let name = name.trim_suffix("_t");
        let suffixed = ACCESS
            .iter()
            .find_map(|&(suffix, _, access)| Some((name.strip_suffix(suffix)?.strip_suffix('_')?, access)));
        let (name, access) = suffixed.unwrap_or((name, AccessQualifier::ReadOnly));
        Self::with_access(name, access)
    }

    /// From the parts of a `target("spirv.…")` type.
    pub fn from_target(name: &str, sampled: Option<&'static str>, numbers: Vec<u32>) -> Option<Self> {
        Some(Self { op: right(KINDS, name.strip_prefix("spirv.")?)?, sampled, numbers }).filter(Self::is_complete)
    }

    fn number_count(op: Op) -> usize {
        match op {
            Op::TypeImage | Op::TypeSampledImage => 7,
            Op::TypeBufferSurfaceINTEL => 1,
            _ => 0,
        }
    }

    pub fn is_complete(&self) -> bool {
        let count = Self::number_count(self.op);
        self.numbers.len() == count
            && self.sampled.is_some() == (count > 1)
            && self.numbers.last().is_none_or(|&access| access < 3)
    }

    pub fn target_name(&self) -> String {
        format!("spirv.{}", left(KINDS, self.op).unwrap_or_default())
    }

    /// The name of its opaque struct in the `SPV-IR` environment.
    pub fn spirv_name(&self) -> String {
        let words = self.sampled.map(str::to_owned).into_iter().chain(self.numbers.iter().map(u32::to_string));
        let suffix: String = words.map(|word| format!("_{word}")).collect();
        if suffix.is_empty() { self.target_name() } else { format!("{}.{suffix}", self.target_name()) }
    }

    /// Such as `image2d`, if OpenCL C has the type.
    pub fn base_name(&self) -> Option<&'static str> {
        match (self.op, &self.numbers[..]) {
            (Op::TypeSampler, _) => Some("sampler"),
            (Op::TypeEvent, _) => Some("event"),
            (Op::TypeBufferSurfaceINTEL, _) => Some("buffer"),
            (Op::TypeImage, &[a, b, c, d, 0, 0, _]) if self.sampled == Some("void") => left(IMAGES, [a, b, c, d]),
            _ => None,
        }
    }

    /// Such as `image2d_ro`.
    pub fn short_name(&self) -> Option<String> {
        let access = self.numbers.last().map(|&access| format!("_{}", ACCESS[access as usize].0));
        Some(self.base_name()?.to_owned() + &access.unwrap_or_default())
    }

    /// The name of its opaque struct in OpenCL C and in vector-compute modules.
    pub fn opencl_name(&self) -> Option<String> {
        Some(format!(
            "{}.{}_t",
            if self.op == Op::TypeBufferSurfaceINTEL { "intel" } else { "opencl" },
            self.short_name()?
        ))
    }

    pub fn address_space(&self) -> u32 {
        match self.op {
            Op::TypeSampler => 2,
            Op::TypeEvent => 0,
            _ => 1,
        }
    }

    /// How many dimensions an image has, and whether it is an array.
    pub fn extent(numbers: &[u32]) -> (u32, bool) {
        let dimensions = match Dim::from_u32(numbers[0]) {
            Some(Dim::Dim2D) => 2,
            Some(Dim::Dim3D) => 3,
            _ => 1,
        };
        (dimensions, numbers[2] != 0)
    }
}
