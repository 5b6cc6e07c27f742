//! Words, the header, and the framing of instructions.

use super::grammar;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::{Error, Id, Version};
use spirv::{MAGIC_NUMBER, Op};

pub const HEADER_WORDS: usize = 5;

/// The specification's limit on the id bound. A module with more words than this may have as many ids.
const MAX_BOUND: usize = 4_194_303;

/// Whether `bytes` start as a SPIR-V binary does, in either byte order.
pub fn is_spirv(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC_NUMBER.to_le_bytes()) || bytes.starts_with(&MAGIC_NUMBER.to_be_bytes())
}

/// The version in the header of a binary.
pub fn version(bytes: &[u8]) -> Result<Version> {
    Ok(Binary::new(bytes)?.version())
}

pub fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The words of a string, with its final NUL.
pub fn string_words(text: &str) -> impl Iterator<Item = u32> {
    let bytes = text.as_bytes();
    (0..=bytes.len() / 4)
        .map(move |word| bytes[word * 4..].iter().take(4).rfold(0, |high, &byte| high << 8 | u32::from(byte)))
}

/// The string that `words` start with, and the words after it.
pub fn split_string(words: &[u32]) -> Result<(String, &[u32])> {
    let last =
        words.iter().position(|word| word.to_le_bytes().contains(&0)).ok_or_else(|| invalid!("a string has no end"))?;
    let mut bytes = to_bytes(&words[..=last]);
    bytes.truncate(bytes.iter().position(|&byte| byte == 0).unwrap_or(0));
    let text = String::from_utf8_lossy_owned(bytes);
    Ok((text, &words[last + 1..]))
}

/// A module whose header has been checked.
pub struct Binary {
    pub words: Vec<u32>,
}

impl Binary {
    pub fn new(bytes: &[u8]) -> Result<Self> {
        ensure!(!super::is_assembly(bytes), "this is SPIR-V assembly, not a binary; assemble it with spirv-as");
        ensure!(is_spirv(bytes), "byte 0: this is not SPIR-V: it lacks the magic number {MAGIC_NUMBER:#010x}");
        let (chunks, rest) = bytes.as_chunks();
        ensure!(chunks.len() >= HEADER_WORDS, "byte {}: the file ends inside the header", bytes.len());
        ensure!(rest.is_empty(), "byte {}: the file ends inside a word", bytes.len());
        let mut words: Vec<_> = chunks.iter().map(|&chunk| u32::from_le_bytes(chunk)).collect();
        if words[0] != MAGIC_NUMBER {
            words.iter_mut().for_each(|word| *word = word.swap_bytes());
        }
        let [_, major, minor, _] = words[1].to_be_bytes();
        if major != 1 || Version(minor) > Version::LATEST {
            return Err(unsupported!("SPIR-V {major}.{minor}").at("byte 4"));
        }
        let (bound, limit) = (words[3] as usize, MAX_BOUND.max(words.len()));
        ensure!(bound <= limit, "byte 12: the id bound {bound} is absurd; the limit is {limit}");
        Ok(Self { words })
    }

    pub fn version(&self) -> Version {
        Version((self.words[1] >> 8) as u8)
    }

    pub fn generator(&self) -> u32 {
        self.words[2]
    }

    pub fn bound(&self) -> Id {
        self.words[3]
    }

    pub fn instructions(&self) -> impl Iterator<Item = Result<Instruction<'_>>> {
        instructions(&self.words, HEADER_WORDS)
    }
}

/// The instructions from the word at `start` on. An error ends them.
pub fn instructions(words: &[u32], mut start: usize) -> impl Iterator<Item = Result<Instruction<'_>>> {
    std::iter::from_fn(move || {
        let next = (start < words.len()).then(|| Instruction::at(words, start))?;
        start = next.as_ref().map_or(words.len(), |instruction| start + 1 + instruction.operands.len());
        Some(next)
    })
}

#[derive(Clone, Copy)]
pub struct Instruction<'w> {
    pub op: Op,
    /// The index of its first word.
    pub start: u32,
    /// Every word but the first.
    pub operands: &'w [u32],
}

impl<'w> Instruction<'w> {
    fn at(words: &'w [u32], start: usize) -> Result<Self> {
        let (count, opcode, byte) = ((words[start] >> 16) as usize, words[start] & 0xffff, start * 4);
        let op = Op::from_u32(opcode).ok_or_else(|| invalid!("byte {byte}: unknown opcode {opcode}"))?;
        ensure!(count > 0, "byte {byte}: Op{op:?} has a word count of 0");
        let operands = words
            .get(start + 1..start + count)
            .ok_or_else(|| invalid!("byte {byte}: the file ends inside Op{op:?}"))?;
        let instruction = Self { op, start: start as u32, operands };
        let least = grammar::shape(op).required_words;
        if operands.len() < least {
            return Err(instruction.blame(invalid!("it needs at least {least} operands, and has {}", operands.len())));
        }
        Ok(instruction)
    }

    /// Names this instruction as the place of `error`.
    pub fn blame(&self, error: Error) -> Error {
        error.at(format_args!("byte {}, Op{:?}", self.start as usize * 4, self.op))
    }

    pub fn result_type(&self) -> Option<Id> {
        grammar::shape(self.op).has_type.then(|| self.operands[0])
    }

    pub fn result(&self) -> Option<Id> {
        let shape = grammar::shape(self.op);
        shape.has_result.then(|| self.operands[usize::from(shape.has_type)])
    }

    /// The operands after the result. Those that the grammar requires are sure to be there.
    pub fn inputs(&self) -> &'w [u32] {
        let shape = grammar::shape(self.op);
        &self.operands[usize::from(shape.has_type) + usize::from(shape.has_result)..]
    }
}
