//! Standard assembly, as `spirv-dis --raw-id` prints it and `spirv-as` reads it.

use super::binary::{Binary, Instruction};
use super::grammar::{self, Piece};
use super::{quoted, without_byte_order_mark};
use crate::Id;
use crate::error::Result;
use crate::tables::opencl;
use rspirv::binary::Disassemble;
use rustc_hash::FxHashMap;
use spirv::{Op, OpenclStd100Op};
use std::fmt::Write;

/// Whether `bytes` look like standard assembly.
pub fn is_assembly(bytes: &[u8]) -> bool {
    let mut lines = without_byte_order_mark(bytes).split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    lines.find(|line| !line.is_empty() && !line.starts_with(b";")).is_some_and(|line| line.starts_with(b"OpCapability"))
}

/// Prints a binary as standard assembly.
pub fn to_assembly(bytes: &[u8]) -> Result<String> {
    let binary = Binary::new(bytes)?;
    let mut printer = Printer::default();
    let _ = writeln!(printer.text, "; SPIR-V\n; Version: {}\n; Bound: {}", binary.version(), binary.bound());
    for instruction in binary.instructions() {
        let instruction = instruction?;
        printer.print(instruction).map_err(|error| instruction.blame(error))?;
    }
    Ok(printer.text)
}

#[derive(Clone, Copy)]
enum Number {
    Unsigned(u32),
    Signed(u32),
    Float(u32),
}

#[derive(Default)]
struct Printer {
    text: String,
    /// The number types, and the values that have one.
    numbers: FxHashMap<Id, Number>,
    opencl_sets: Vec<Id>,
}

impl Printer {
    fn print(&mut self, instruction: Instruction<'_>) -> Result<()> {
        let (op, inputs) = (instruction.op, instruction.inputs());
        self.opencl_sets.extend(opencl::imported_by(instruction));
        let number = match op {
            Op::TypeInt if inputs[1] == 0 => Some(Number::Unsigned(inputs[0])),
            Op::TypeInt => Some(Number::Signed(inputs[0])),
            Op::TypeFloat => Some(Number::Float(inputs[0])),
            _ => instruction.result_type().and_then(|ty| self.numbers.get(&ty).copied()),
        };
        self.numbers.extend(instruction.result().zip(number));

        let result = instruction.result().map(|id| format!("%{id} =")).unwrap_or_default();
        let ty = instruction.result_type().map(|id| format!(" %{id}")).unwrap_or_default();
        let _ = write!(self.text, "{result:>14} Op{op:?}{ty}");
        let extended =
            (op == Op::ExtInst && self.opencl_sets.contains(&inputs[0])).then(|| OpenclStd100Op::from_u32(inputs[1]));
        match (op, number, extended.flatten()) {
            (Op::Constant | Op::SpecConstant, Some(number), _) => self.number(number, inputs),
            (Op::Switch, ..) => {
                let number = self.numbers.get(&inputs[0]).copied().unwrap_or(Number::Unsigned(32));
                let width = if matches!(number, Number::Signed(33..) | Number::Unsigned(33..)) { 2 } else { 1 };
                grammar::pieces(instruction, width)?;
                self.pieces([Piece::Id(inputs[0]), Piece::Id(inputs[1])]);
                for case in inputs[2..].chunks_exact(width + 1) {
                    self.number(number, &case[..width]);
                    self.pieces([Piece::Id(case[width])]);
                }
            }
            (.., Some(extended)) => {
                let _ = write!(self.text, " %{} {extended:?}", inputs[0]);
                self.pieces(grammar::extended_pieces(extended, &inputs[2..])?);
            }
            _ => self.pieces(grammar::pieces(instruction, 1)?),
        }
        self.text.push('\n');
        Ok(())
    }

    fn pieces(&mut self, pieces: impl IntoIterator<Item = Piece>) {
        for piece in pieces {
            let _ = match piece {
                Piece::Id(id) => write!(self.text, " %{id}"),
                Piece::Literal(word) => write!(self.text, " {word}"),
                Piece::String(text) => write!(self.text, " {}", quoted(&text)),
                Piece::Enumerant(_, operand) => write!(self.text, " {}", operand.disassemble()),
            };
        }
    }

    fn number(&mut self, number: Number, words: &[u32]) {
        let bits = words.iter().take(2).rfold(0, |high, &low| high << 32 | u64::from(low));
        let _ = match number {
            Number::Unsigned(..=64) => write!(self.text, " {bits}"),
            Number::Signed(width @ 1..=64) => write!(self.text, " {}", (bits << (64 - width)) as i64 >> (64 - width)),
            Number::Float(32) if f32::from_bits(bits as u32).is_normal() => {
                write!(self.text, " {:?}", f32::from_bits(bits as u32))
            }
            Number::Float(64) if f64::from_bits(bits).is_normal() => write!(self.text, " {:?}", f64::from_bits(bits)),
            Number::Float(16) => write!(self.text, " {}", hexadecimal_float(bits, 5, 10)),
            Number::Float(32) => write!(self.text, " {}", hexadecimal_float(bits, 8, 23)),
            Number::Float(64) => write!(self.text, " {}", hexadecimal_float(bits, 11, 52)),
            _ => words.iter().try_for_each(|word| write!(self.text, " !{word}")),
        };
    }
}

/// Infinities and NaNs come out with an exponent one past the largest, which is how the assembler takes them.
fn hexadecimal_float(bits: u64, exponent_bits: u32, fraction_bits: u32) -> String {
    let sign = if bits >> (exponent_bits + fraction_bits) & 1 == 1 { "-" } else { "" };
    let (exponent, fraction) = (bits >> fraction_bits & ((1 << exponent_bits) - 1), bits & ((1 << fraction_bits) - 1));
    if exponent == 0 && fraction == 0 {
        return format!("{sign}0");
    }
    let digits = fraction_bits.div_ceil(4);
    let power = exponent.max(1) as i64 - ((1 << (exponent_bits - 1)) - 1);
    let (lead, fraction, digits) = (u8::from(exponent != 0), fraction << (digits * 4 - fraction_bits), digits as usize);
    format!("{sign}0x{lead}.{fraction:0digits$x}p{power:+}")
}
