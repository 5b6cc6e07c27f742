//! Where a kernel expects its arguments, from the patch tokens that `ocloc disasm` lists.

use crate::messages::PRIVATE_MEMORY;
use crate::registers::{REGISTER_BYTES, Registers};
use crate::{Stop, unmodelled};

const DATA_PARAMETER: u32 = 17;
const GLOBAL_POINTER: u32 = 30;
const CONSTANT_POINTER: u32 = 31;
const PRIVATE_POINTER: u32 = 38;
/// The kind of data parameter that holds an argument's own bytes.
const BY_VALUE: u32 = 1;
/// After the thread's header and its local ids.
const START: usize = 2 * REGISTER_BYTES;

/// Bytes of an argument, or with no argument the address of private memory, and their place in the payload.
struct Piece {
    argument: Option<usize>,
    from: usize,
    to: usize,
    length: usize,
}

pub struct Payload {
    pieces: Vec<Piece>,
    /// The module has data of its own in memory, whose addresses the runtime would patch in.
    has_globals: bool,
}

impl Payload {
    /// Each kernel's name and payload.
    pub fn of_kernels(listing: &str) -> Vec<(String, Self)> {
        let mut sections = listing.split("Kernel #");
        let has_globals = sections.next().is_some_and(|program| program.contains("Token"));
        let kernel = |section: &str| {
            let name = field(section, "KernelName ")?.to_owned();
            Some((name, Self { pieces: section.split("PatchToken:").filter_map(piece).collect(), has_globals }))
        };
        // The table of symbols is listed as a kernel without code.
        sections.filter(|section| field(section, "KernelHeapSize") != Some("0")).filter_map(kernel).collect()
    }

    /// The registers that a thread starts with.
    pub fn registers(&self, arguments: &[Vec<u8>]) -> Result<Registers, Stop> {
        if self.has_globals {
            return unmodelled("global variables in memory");
        }
        let (mut registers, private) = (Registers::default(), PRIVATE_MEMORY.start.to_le_bytes());
        registers.general(0, START)?.fill(0);
        for &Piece { argument, from, to, length } in &self.pieces {
            let whole = argument.map_or(Some(&private[..]), |index| arguments.get(index).map(Vec::as_slice));
            // The driver gives a pointer to local memory more bytes than the module may.
            let bytes = whole.unwrap_or_default().iter().copied().chain(std::iter::repeat(0)).skip(from);
            registers.general(START + to, length)?.iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
        }
        Ok(registers)
    }
}

/// The rest of the line that has `name`.
fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    Some(text.split_once(name)?.1.lines().next()?.trim())
}

fn piece(token: &str) -> Option<Piece> {
    let bytes: Vec<_> = field(token, "Hex")?.split(' ').filter_map(|byte| u8::from_str_radix(byte, 16).ok()).collect();
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let (argument, from, to, length) = match (field(token, "Token ")?.parse().ok()?, &words[..]) {
        (DATA_PARAMETER, &[BY_VALUE, argument, to, length, from, ..]) => (Some(argument), from, to, length),
        (GLOBAL_POINTER | CONSTANT_POINTER, &[argument, _, to, length, ..]) => (Some(argument), 0, to, length),
        (PRIVATE_POINTER, &[_, to, length, ..]) => (None, 0, to, length),
        _ => return None,
    };
    let [from, to, length] = [from, to, length].map(|number| number as usize);
    Some(Piece { argument: argument.map(|index| index as usize), from, to, length })
}
