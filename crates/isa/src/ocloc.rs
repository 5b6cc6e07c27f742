//! Runs Intel's offline compiler.

use crate::payload::Payload;
use crate::syntax::Listing;
use crate::{Memory, Stop, thread, unmodelled};
use std::path::Path;
use std::process::Command;
use std::{fs, io};

/// The driver can loop for ever.
const MOST_SECONDS: &str = "120";

#[derive(Debug, thiserror::Error)]
pub enum CompileError {
    #[error("cannot run ocloc, which Debian has in intel-opencl-icd: {0}")]
    Setup(#[from] io::Error),
    #[error("ocloc fails on it: {0}")]
    Refused(String),
}

/// The kernels of one module, compiled for one device. Each has a listing if the disassembler could read it.
pub struct MachineCode(Vec<(String, Option<Listing>, Payload)>);

fn ocloc(folder: &Path, arguments: &str, device: &str) -> Result<(), CompileError> {
    let mut command = Command::new("timeout");
    command.args([MOST_SECONDS, "ocloc"]).args(arguments.split(' ')).args(["-device", device]).current_dir(folder);
    let output = command.output()?;
    let said = String::from_utf8_lossy_owned([output.stderr, output.stdout].concat());
    let reason = said.lines().find(|line| !line.trim().is_empty() && !line.starts_with("Command was"));
    match output.status.code() {
        Some(0) => Ok(()),
        Some(126 | 127) => Err(io::Error::other(said.trim()).into()),
        _ => Err(CompileError::Refused(reason.map_or(output.status.to_string(), str::to_owned))),
    }
}

impl MachineCode {
    /// `device` is one of `ocloc`'s names, such as `tgllp` or `dg2`.
    pub fn compile(spirv: &[u8], device: &str) -> Result<Self, CompileError> {
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        fs::write(folder.join("in.spv"), spirv)?;
        ocloc(
            folder,
            "compile -q -spirv_input -file in.spv -options -vc-codegen -output out -output_no_suffix",
            device,
        )?;
        ocloc(folder, "disasm -file out -dump dump", device)?;
        let kernel = |(name, payload): (String, Payload)| {
            let listing = fs::read_to_string(folder.join(format!("dump/{name}_KernelHeap.asm")));
            (name, listing.ok().map(|listing| Listing::parse(&listing)), payload)
        };
        let payloads = Payload::of_kernels(&fs::read_to_string(folder.join("dump/PTM.txt"))?);
        Ok(Self(payloads.into_iter().map(kernel).collect()))
    }

    /// Runs one thread of `kernel`, given the bytes of each argument, for at most `max_steps` instructions.
    pub fn run(
        &self,
        kernel: &str,
        arguments: &[Vec<u8>],
        memory: &mut dyn Memory,
        max_steps: u64,
    ) -> Result<(), Stop> {
        match self.0.iter().find(|(name, ..)| name == kernel) {
            Some((_, Some(listing), payload)) => thread::run(listing, payload.registers(arguments)?, memory, max_steps),
            Some(_) => unmodelled("code that ocloc does not disassemble, for which it needs libigc-dev"),
            None => unmodelled("a function that is no kernel"),
        }
    }
}
