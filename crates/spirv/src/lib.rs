//! Reads and writes kernel SPIR-V.
