//! The `.spt` text of `llvm-spirv`: each instruction is its word count, its name without `Op`, and bare numbers.

use super::binary::{Binary, HEADER_WORDS, Instruction, string_words, to_bytes};
use super::grammar::{self, Piece};
use super::{quoted, without_byte_order_mark};
use crate::error::{Result, ensure, invalid};
use crate::tables::opencl;
use rspirv::dr::Operand;
use rustc_hash::FxHashMap;
use spirv::{Capability, Decoration, LinkageType, MAGIC_NUMBER, Op, OpenclStd100Op};
use std::fmt::Write;

/// Where the format's names are not the grammar's.
const SPELLINGS: [(&str, &str); 4] = [
    ("FuncParamIOKindINTEL", "FuncParamIOKind"),
    ("OptNoneEXT", "OptNoneINTEL"),
    ("ArbitraryPrecisionIntegersALTERA", "ArbitraryPrecisionIntegersINTEL"),
    ("USMStorageClassesALTERA", "USMStorageClassesINTEL"),
];

/// Whether `bytes` start as `.spt` text does.
pub fn is_text(bytes: &[u8]) -> bool {
    Tokens::new(&String::from_utf8_lossy(without_byte_order_mark(bytes))).next() == Some(&MAGIC_NUMBER.to_string())
}

/// Prints a binary as `.spt` text.
pub fn to_text(bytes: &[u8]) -> Result<String> {
    let binary = Binary::new(bytes)?;
    let mut text: String = binary.words[..HEADER_WORDS].iter().map(|word| format!("{word} ")).collect();
    let mut opencl_sets = Vec::new();
    for instruction in binary.instructions() {
        let instruction = instruction?;
        opencl_sets.extend(opencl::imported_by(instruction));
        print(instruction, &opencl_sets, &mut text).map_err(|error| instruction.blame(error))?;
    }
    Ok(text + "\n")
}

fn print(instruction: Instruction<'_>, opencl_sets: &[u32], text: &mut String) -> Result<()> {
    let Instruction { op, operands, .. } = instruction;
    let gap = if matches!(op, Op::Function | Op::Label | Op::FunctionEnd) { "\n" } else { "" };
    let _ = write!(text, "\n{gap}{} {op:?} ", operands.len() + 1);
    let mut words = operands;
    let mut put = |words: &mut &[u32], count: usize, name: Option<&str>| {
        let _ = match name {
            Some(name) => write!(
                text,
                "{} ",
                SPELLINGS.iter().find(|spelling| spelling.0 == name).map_or(name, |spelling| spelling.1)
            ),
            None => words[..count].iter().try_for_each(|word| write!(text, "{word} ")),
        };
        *words = &words[count..];
    };
    put(&mut words, operands.len() - instruction.inputs().len(), None);
    // A switch is all numbers, and the walk would need the width of its cases.
    let pieces = if op == Op::Switch { Vec::new() } else { grammar::pieces(instruction, 1)? };
    for piece in pieces {
        match piece {
            // Bytes that are not UTF-8 would change, and so stay numbers.
            Piece::String(string) if !string_words(&string).eq(words.iter().copied().take(string.len() / 4 + 1)) => {
                break;
            }
            Piece::String(string) => put(&mut words, string.len() / 4 + 1, Some(&quoted(&string))),
            Piece::Enumerant(
                _,
                named @ (Operand::Capability(_) | Operand::Decoration(_) | Operand::LinkageType(_)),
            ) => put(&mut words, 1, Some(&named.to_string())),
            Piece::Literal(number) if op == Op::ExtInst && opencl_sets.contains(&operands[2]) => {
                put(&mut words, 1, OpenclStd100Op::from_u32(number).map(|op| grammar::extended(op).opname));
            }
            _ => put(&mut words, 1, None),
        }
    }
    let rest = words.len();
    put(&mut words, rest, None);
    Ok(())
}

/// Turns `.spt` text into a binary.
pub fn from_text(bytes: &[u8]) -> Result<Vec<u8>> {
    let text = String::from_utf8_lossy(without_byte_order_mark(bytes));
    let mut tokens = Tokens::new(&text);
    let words = parse(&mut tokens).map_err(|error| error.at(format_args!("line {}", tokens.line)))?;
    Ok(to_bytes(&words))
}

fn parse(tokens: &mut Tokens<'_>) -> Result<Vec<u32>> {
    let mut words = (0..HEADER_WORDS).map(|_| number(tokens.expect()?)).collect::<Result<Vec<_>>>()?;
    ensure!(words[0] == MAGIC_NUMBER, "this is not SPIR-V text: it does not start with {MAGIC_NUMBER}");
    let mut ops = FxHashMap::default();
    while let Some(count) = tokens.next() {
        let (count, name) = (number(count)?, tokens.expect()?);
        let op = ops
            .entry(name)
            .or_insert_with(|| grammar::op_named(name))
            .ok_or_else(|| invalid!("unknown instruction {name}"))?;
        ensure!((1..=0xffff).contains(&count), "{name} cannot have {count} words");
        let end = words.len() + count as usize;
        words.push(count << 16 | op as u32);
        while words.len() < end {
            let token = tokens.expect()?;
            match token.strip_prefix('"') {
                Some(string) => words.extend(string_words(&unquoted(string)?)),
                None => words.push(number(token).or_else(|error| named(op, token).ok_or(error))?),
            }
        }
        ensure!(words.len() == end, "the string is longer than the {count} words of {name} allow");
    }
    Ok(words)
}

fn number(token: &str) -> Result<u32> {
    token.parse().map_err(|_| invalid!("expected a number, found {token:?}"))
}

fn named(op: Op, name: &str) -> Option<u32> {
    let name = SPELLINGS.iter().find(|spelling| spelling.1 == name).map_or(name, |spelling| spelling.0);
    match op {
        Op::Capability => name.parse::<Capability>().ok().map(|capability| capability as u32),
        Op::ExtInst => grammar::extended_named(name).map(|op| op as u32),
        _ => (name.parse::<Decoration>().map(|decoration| decoration as u32))
            .or(name.parse::<LinkageType>().map(|linkage| linkage as u32))
            .ok(),
    }
}

/// `token` is without its opening quote.
fn unquoted(token: &str) -> Result<String> {
    let (mut text, mut characters) = (String::new(), token.chars().peekable());
    loop {
        match characters.next().ok_or_else(|| invalid!("a string has no end"))? {
            '"' => return Ok(text),
            '\\' => text.push(characters.next_if(|next| matches!(next, '"' | '\\')).unwrap_or('\\')),
            character => text.push(character),
        }
    }
}

struct Tokens<'t> {
    rest: &'t str,
    line: usize,
}

impl<'t> Tokens<'t> {
    fn new(text: &'t str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn take(&mut self, length: Option<usize>) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    fn next(&mut self) -> Option<&'t str> {
        loop {
            self.take(self.rest.find(|character: char| !character.is_whitespace()));
            let mut escaped = false;
            let ends_string = |&(_, byte): &(usize, u8)| {
                let was_escaped = std::mem::replace(&mut escaped, false);
                escaped = byte == b'\\' && !was_escaped;
                byte == b'"' && !was_escaped
            };
            match self.rest.bytes().next()? {
                b';' => self.take(self.rest.find('\n')),
                b'"' => {
                    return Some(
                        self.take(self.rest.bytes().enumerate().skip(1).find(ends_string).map(|(at, _)| at + 1)),
                    );
                }
                _ => return Some(self.take(self.rest.find(char::is_whitespace))),
            };
        }
    }

    fn expect(&mut self) -> Result<&'t str> {
        self.next().ok_or_else(|| invalid!("the text ends early"))
    }
}
