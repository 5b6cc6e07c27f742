//! The three forms of a SPIR-V module: binary, the `.spt` text of `llvm-spirv`, and standard assembly.

mod assembly;
pub(crate) mod binary;
pub(crate) mod grammar;
mod spt;

pub use assembly::{is_assembly, to_assembly};
pub use binary::{is_spirv, version};
pub use spt::{from_text, is_text, to_text};

/// A string in double quotes, as both text forms have it.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.trim_prefix(b"\xEF\xBB\xBF")
}
