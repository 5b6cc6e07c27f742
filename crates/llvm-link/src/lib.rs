//! Links LLVM statically. Tools and tests say `use genx_llvm_link as _;`. The plugin does not: it uses `opt`'s LLVM.

// Its build script tells ours which LLVM to link.
use genx_llvm as _;

/// The folder with this LLVM's own tools.
pub const TOOLS: &str = env!("GENX_LLVM_TOOLS");
