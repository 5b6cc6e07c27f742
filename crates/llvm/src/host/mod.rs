//! Living with the rest of LLVM: its passes, its diagnostics and `opt`.
