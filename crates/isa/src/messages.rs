//! The `send`s that reach memory by 64-bit addresses.

use crate::registers::{REGISTER_BYTES, Registers};
use crate::syntax::{File, Instruction, integer};
use crate::{Memory, Stop, unmodelled};
use std::ops::Range;

/// Where the thread's own stack lies.
pub const PRIVATE_MEMORY: Range<u64> = 1 << 46..(1 << 46) + (1 << 16);

const DATA_PORT_1: i128 = 0xc;
const SCATTERED_READ: usize = 0x10;
const BLOCK_READ: usize = 0x14;
const BLOCK_WRITE: usize = 0x15;
const SCATTERED_WRITE: usize = 0x1a;
/// The surface from which newer GPUs fetch their payload, which is in the registers already.
const PAYLOAD_SURFACE: usize = 0xfd;

pub struct Ports<'a> {
    pub memory: &'a mut dyn Memory,
    pub private: Vec<u8>,
}

/// Bytes that move between an address and the registers, at this distance from the message's data.
struct Transfer {
    address: u64,
    length: usize,
    alignment: u64,
    offset: usize,
}

fn register(word: &str) -> Option<usize> {
    Some(word.strip_prefix('r')?.split(':').next()?.parse::<usize>().ok()? * REGISTER_BYTES)
}

impl Ports<'_> {
    pub fn send(&mut self, send: &Instruction, registers: &mut Registers) -> Result<(), Stop> {
        let [destination, addresses, second @ .., extended, descriptor] = &send.words[..] else {
            return unmodelled(&send.text);
        };
        let (Some(addresses), Some(descriptor)) = (register(addresses), integer(descriptor)) else {
            return unmodelled(&send.text);
        };
        let field = |lowest: u32, bits: u32| (descriptor >> lowest) as usize & ((1 << bits) - 1);
        let is_port_1 = send.mnemonic.ends_with(".dc1") || integer(extended).is_some_and(|it| it & 15 == DATA_PORT_1);
        let mut address = |lane: usize| registers.load(File::General, addresses + 8 * lane, 8).map(|it| it as u64);
        let mut transfers = Vec::new();
        match field(14, 5) {
            _ if send.text.contains("fence") || !is_port_1 && field(0, 8) == PAYLOAD_SURFACE => return Ok(()),
            BLOCK_READ | BLOCK_WRITE if is_port_1 && field(11, 2) < 2 && field(8, 3) != 1 => {
                let (length, alignment) = (16 << field(8, 3).saturating_sub(1), [16, 4][field(11, 2)]);
                transfers.push((0, Transfer { address: address(0)?, length, alignment, offset: 0 }));
            }
            SCATTERED_READ | SCATTERED_WRITE if is_port_1 => {
                let (blocks, channels) = (1 << field(10, 2), 8 << field(12, 1));
                // Bytes are packed in a dword for each lane. Longer blocks lie a whole vector apart.
                let (length, blocks) = if field(8, 2) == 0 { (blocks, 1) } else { (2 << field(8, 2), blocks) };
                for (lane, block) in (0..send.lanes).flat_map(|lane| (0..blocks).map(move |block| (lane, block))) {
                    let address = address(lane)?.wrapping_add((block * length) as u64);
                    let offset = (lane + block * channels) * length.max(4);
                    transfers.push((lane, Transfer { address, length, alignment: 1, offset }));
                }
            }
            _ => return unmodelled(&send.text),
        }
        let writes = matches!(field(14, 5), BLOCK_WRITE | SCATTERED_WRITE);
        let after_addresses =
            addresses + REGISTER_BYTES * if field(14, 5) == BLOCK_WRITE { 1 } else { 2 << field(12, 1) };
        let data = if writes { second.first().and_then(|it| register(it)) } else { register(destination) };
        let enabled = registers.enabled(send);
        for (_, Transfer { address, length, alignment, offset }) in transfers.into_iter().filter(|it| enabled[it.0]) {
            let held = registers.general(data.unwrap_or(after_addresses) + offset, length)?;
            let stored = match PRIVATE_MEMORY.contains(&address) {
                true => (self.private[(address - PRIVATE_MEMORY.start) as usize..].get_mut(..length))
                    .ok_or_else(|| "overruns its stack".to_owned()),
                false => self.memory.access(address, length, alignment, writes),
            };
            let stored = stored.map_err(Stop::Fault)?;
            if writes { stored.copy_from_slice(held) } else { held.copy_from_slice(stored) }
        }
        Ok(())
    }
}
