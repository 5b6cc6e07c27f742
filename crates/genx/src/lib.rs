//! The GenX dialect of LLVM IR: targets, intrinsics, and region reads and writes.
#![forbid(unsafe_code)]

mod builder;
pub mod driver;
mod intrinsic;
mod region_call;
mod target;

pub use builder::{Address, Builder};
pub use genx_llvm as llvm;
pub use genx_region::Region;
pub use intrinsic::{Intrinsic, Signs};
pub use region_call::RegionCall;
pub use target::{Feature, Target, TargetError};

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let scored =
        candidates.into_iter().map(|candidate| (strsim::jaro_winkler(&name, &candidate.to_lowercase()), candidate));
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, candidate)| candidate)
}
