//! Runs the pass in `custom-pass/` beside the built-in ones.
//!
//! `cargo run -p genx-opt --example custom-opt 'double-to-shift,genx-O2<cpu=XeLP>' < examples/kernel.ll`

use genx_opt::{Format, Pipeline, Registry, optimize};
use std::io::{Read, Write, stdin, stdout};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let passes = std::env::args().nth(1).ok_or("give a pipeline")?;
    let registry = Registry::default().with(&genx_custom_pass::PASS);
    let pipeline = Pipeline { steps: registry.parse(&passes)?, ..Pipeline::default() };

    let mut input = Vec::new();
    stdin().read_to_end(&mut input)?;
    Ok(stdout().write_all(&optimize(&input, &pipeline, Format::Text)?)?)
}
