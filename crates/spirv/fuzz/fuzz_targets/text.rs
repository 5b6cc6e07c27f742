//! Any text is parsed or refused. What is parsed, and can be printed, comes back from its printed form unchanged.
#![no_main]

use genx_llvm_link as _;
use genx_spirv::format::{from_text, to_text};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(binary) = from_text(text)
        && let Ok(printed) = to_text(&binary)
    {
        assert_eq!(from_text(printed.as_bytes()).expect("printed text parses"), binary);
    }
});
