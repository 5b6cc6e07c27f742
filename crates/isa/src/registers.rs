//! The registers of a thread, and the lanes of operands in them.

use crate::Stop;
use crate::number::{Class, Number};
use crate::syntax::{File, Instruction, Operand, Place};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

pub const REGISTER_BYTES: usize = 32;
const GENERAL_BYTES: usize = 128 * REGISTER_BYTES;
const FLAG_BYTES: usize = 4;

pub struct Registers {
    general: Vec<u8>,
    address: [u8; REGISTER_BYTES],
    flags: [u8; 2 * FLAG_BYTES],
    control: [u8; 12],
    /// By byte offset. A lane here keeps the bits that its type has no room for.
    pub accumulator: FxHashMap<usize, i128>,
}

impl Default for Registers {
    /// Full of junk, so that code which reads a register too early goes wrong.
    fn default() -> Self {
        let general = (0..GENERAL_BYTES).map(|at| FxBuildHasher.hash_one(at) as u8).collect();
        let (address, control, accumulator) = Default::default();
        Self { general, address, flags: [0x5a; _], control, accumulator }
    }
}

impl Registers {
    fn bytes(&mut self, file: File, at: usize, length: usize) -> Result<&mut [u8], Stop> {
        let bytes: &mut [u8] = match file {
            File::Address => &mut self.address,
            File::Flag => &mut self.flags,
            File::Control => &mut self.control,
            _ => &mut self.general,
        };
        bytes.get_mut(at..at + length).ok_or_else(|| Stop::Fault("an operand lies outside the registers".into()))
    }

    pub fn general(&mut self, at: usize, length: usize) -> Result<&mut [u8], Stop> {
        self.bytes(File::General, at, length)
    }

    pub fn load(&mut self, file: File, at: usize, length: usize) -> Result<i128, Stop> {
        Ok(match file {
            File::Nothing => 0,
            File::Accumulator => self.accumulator.get(&at).copied().unwrap_or(0),
            _ => self.bytes(file, at, length)?.iter().rev().fold(0, |bits, &byte| bits << 8 | i128::from(byte)),
        })
    }

    /// The file and the byte at which a lane of a register operand lies.
    fn locate(&mut self, operand: &Operand, lane: usize) -> Result<(File, usize), Stop> {
        let (row, size) = (lane / operand.width, operand.ty.bytes);
        let within = (row * operand.vstride.unwrap_or(0) + lane % operand.width * operand.stride) * size;
        Ok(match operand.place {
            Place::Direct { file, register, element } => (
                file,
                register * if file == File::Flag { FLAG_BYTES } else { REGISTER_BYTES } + element * size + within,
            ),
            Place::Indirect { word, offset } => {
                let word = word + if operand.vstride.is_none() { row } else { 0 };
                let start = self.load(File::Address, 2 * word, 2)? + i128::from(offset);
                (File::General, usize::from(start as u16) + within)
            }
            Place::Immediate(_) | Place::Nibbles(_) => (File::Nothing, 0),
        })
    }

    /// The bits of a lane of a source, before its modifiers.
    pub fn bits(&mut self, operand: &Operand, lane: usize) -> Result<i128, Stop> {
        match operand.place {
            Place::Immediate(bits) => Ok(bits),
            Place::Nibbles(all) => {
                let nibble = i128::from(all >> (lane % 8 * 4) & 15);
                Ok(if operand.ty.class == Class::Signed && nibble > 7 { nibble - 16 } else { nibble })
            }
            _ => {
                let (file, at) = self.locate(operand, lane)?;
                self.load(file, at, operand.ty.bytes)
            }
        }
    }

    pub fn read(&mut self, operand: &Operand, lane: usize) -> Result<Number, Stop> {
        let Operand { is_negated, is_inverted, is_absolute, .. } = *operand;
        Ok(match operand.ty.decode(self.bits(operand, lane)?) {
            Number::Integer(integer) => {
                let integer = if is_absolute { integer.abs() } else { integer };
                Number::Integer(if is_negated { -integer } else { integer ^ -i128::from(is_inverted) })
            }
            Number::Float(float) => {
                let float = if is_absolute { float.abs() } else { float };
                Number::Float(if is_negated { -float } else { float })
            }
        })
    }

    pub fn write(&mut self, operand: &Operand, lane: usize, bits: i128) -> Result<(), Stop> {
        let size = operand.ty.bytes;
        match self.locate(operand, lane)? {
            (File::Nothing, _) => {}
            (File::Accumulator, at) => _ = self.accumulator.insert(at, bits),
            (file, at) => self.bytes(file, at, size)?.copy_from_slice(&bits.to_le_bytes()[..size]),
        }
        Ok(())
    }

    pub fn set_flag(&mut self, bit: usize, value: bool) {
        let others = u64::from_le_bytes(self.flags) & !(1 << (bit % 64));
        self.flags = (others | u64::from(value) << (bit % 64)).to_le_bytes();
    }

    /// Whether the predicate of `instruction` holds, for each lane.
    pub fn enabled(&self, instruction: &Instruction) -> Vec<bool> {
        let holds = |channel: usize| {
            instruction.predicate.is_none_or(|predicate| {
                let (needs_all, size) = predicate.group;
                let mask = (1 << size) - 1;
                let bits = u64::from_le_bytes(self.flags) >> predicate.flag >> (channel / size * size) & mask;
                predicate.is_inverted != if needs_all { bits == mask } else { bits != 0 }
            })
        };
        (instruction.first_channel..).take(instruction.lanes).map(holds).collect()
    }

    pub fn rounds_to_nearest(&self) -> bool {
        self.control[0] & 0x30 == 0
    }
}
