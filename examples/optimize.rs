//! The library's entry point: bytes and a pipeline in, bytes out.
//!
//! `cargo run -p genx-opt --example optimize < examples/kernel.ll`

use genx_opt::{Format, Pipeline, optimize};
use std::io::{Read, Write, stdin, stdout};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut input = Vec::new();
    stdin().read_to_end(&mut input)?;
    let pipeline = Pipeline::new("genx-O2", Some("XeLP"))?;
    Ok(stdout().write_all(&optimize(&input, &pipeline, Format::Text)?)?)
}
