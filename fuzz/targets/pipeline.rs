//! Any text is refused with a message, or parses to steps that print and parse back the same.
#![no_main]

use genx_llvm_link as _;
use genx_pass::Step;
use genx_pipeline::Registry;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let registry = Registry::default();
    match registry.parse(text) {
        Ok(steps) => {
            let printed = Step::list(&steps);
            assert_eq!(Step::list(&registry.parse(&printed).expect("a printed pipeline parses")), printed);
        }
        Err(error) => assert!(error.to_string().ends_with('^')),
    }
});
