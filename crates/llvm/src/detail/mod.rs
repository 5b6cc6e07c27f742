//! The rest of the IR, which only translators need: attributes, metadata, globals, atomics and inline assembly.
