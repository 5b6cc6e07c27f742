//! The corners of LLVM IR that only a translator of whole modules needs.

mod attribute;
mod data;
mod global;
mod instruction;
mod lines;
mod metadata;

pub use attribute::{MemoryUse, Place};
pub use data::TargetType;
pub use global::{Convention, Linkage};
pub use instruction::{Assembly, Atomicity, FastMath, Ordering};
pub use lines::{LineTable, SourceFile};
pub use metadata::Metadata;

/// A string that is lent across the C boundary. Mirrors `Text` in shim/detail.cpp.
#[derive(Clone, Copy)]
#[repr(C)]
struct Text(*const std::ffi::c_char, usize);

impl Text {
    fn new(text: &str) -> Self {
        Self(text.as_ptr().cast(), text.len())
    }

    /// # Safety
    /// What the text points to is still there.
    unsafe fn copied(self) -> String {
        unsafe { crate::text::borrowed(self.0, self.1) }.into_owned()
    }
}
