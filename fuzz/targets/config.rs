//! Any text is refused with a message, or reads as a pipeline that prints and reads back the same.
#![no_main]

use genx_llvm_link as _;
use genx_pipeline::{Pipeline, Registry};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = |text: &str| Pipeline::from_config(text, "config", &Registry::default());
    match read(text) {
        Ok(pipeline) => {
            let printed = pipeline.to_config();
            assert_eq!(read(&printed).expect("a printed config reads").to_config(), printed);
        }
        Err(error) => assert!(error.to_string().ends_with('^')),
    }
});
