//! Safe handles over LLVM. This crate owns LLVM's `unsafe` and every difference between its versions.
//!
//! A [`Module`] owns its context. [`Value`], [`Type`], [`Block`] and [`Function`] are `Copy` handles that borrow the
//! module, so none outlives it. An erased instruction stays allocated until [`Module::sweep`], which needs the module
//! exclusively: a stale handle is harmless, and [`Value::is_erased`] tells it from a live one.
//!
//! The builder does not check operand types. Ill-typed IR is a bug that [`Module::verify`] reports.

mod block;
mod builder;
mod cfg;
mod constant;
pub mod detail;
mod edit;
mod flags;
mod function;
mod gep;
pub mod host;
mod instruction;
mod io;
pub mod jit;
mod known;
mod layout;
mod maps;
mod module;
mod opcode;
mod prefetch;
mod text;
mod types;
mod value;

pub use block::Block;
pub use builder::Builder;
pub use cfg::Cfg;
pub use flags::Flags;
pub use function::Function;
pub use instruction::Location;
pub use io::{ParseError, bitcode_version, is_bitcode};
pub use maps::{ValueMap, ValueSet};
pub use module::{Module, Pointers};
pub use opcode::{FloatPredicate, Opcode, Predicate};
pub use prefetch::fetching_ahead;
pub use types::{Type, TypeKind};
pub use value::Value;

pub(crate) use inkwell::llvm_sys as sys;

/// The major version of the LLVM in use.
pub const VERSION: u32 = if cfg!(feature = "llvm22") { 22 } else { 16 };

/// Declares a `Copy` wrapper of an LLVM pointer that borrows its module.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident($raw:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name<'m>(std::ptr::NonNull<$raw>, std::marker::PhantomData<&'m crate::Module>);

        impl $name<'_> {
            pub(crate) fn nullable(raw: *mut $raw) -> Option<Self> {
                std::ptr::NonNull::new(raw).map(|raw| Self(raw, std::marker::PhantomData))
            }

            #[track_caller]
            pub(crate) fn new(raw: *mut $raw) -> Self {
                Self::nullable(raw).expect(concat!("LLVM gave a null ", stringify!($name)))
            }

            pub(crate) fn raw(self) -> *mut $raw {
                self.0.as_ptr()
            }
        }
    };
}
pub(crate) use handle;

/// A slice of handles as the pointer and count that the C API takes. LLVM only reads through the pointer.
pub(crate) fn raw_slice<Handle, Raw>(handles: &[Handle]) -> (*mut *mut Raw, u32) {
    (handles.as_ptr().cast_mut().cast(), handles.len() as u32)
}

/// Walks one of LLVM's lists. The next item is fetched early, so the current one may be erased.
pub(crate) fn walk<T: Copy>(first: Option<T>, next: impl Fn(T) -> Option<T>) -> impl Iterator<Item = T> {
    std::iter::successors(first, move |&item| next(item))
}
