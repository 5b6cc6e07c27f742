//! The instructions that compute each lane from the same lane of their sources.

use crate::number::Number::{self, Float, Integer};
use crate::number::{Class, Type};
use crate::registers::Registers;
use crate::syntax::{Instruction, Operand, Place, integer};
use crate::{Stop, unmodelled};
use std::cmp::Ordering;

const WORD: i128 = 0xffff_ffff;

/// One lane of one instruction.
#[derive(Clone, Copy)]
struct Lane<'a> {
    instruction: &'a Instruction,
    destination: &'a Operand,
    sources: &'a [Operand],
    index: usize,
    is_enabled: bool,
}

pub fn execute(instruction: &Instruction, registers: &mut Registers) -> Result<(), Stop> {
    let Some([destination, sources @ ..]) = instruction.operands.as_deref().filter(|operands| operands.len() > 1)
    else {
        return unmodelled(&instruction.text);
    };
    // These two use the predicate, or the condition, to choose.
    let chooses = matches!(&*instruction.mnemonic, "sel" | "csel");
    let mut results = Vec::new();
    for (index, is_enabled) in registers.enabled(instruction).into_iter().enumerate() {
        if is_enabled || instruction.mnemonic == "sel" {
            results.push((index, Lane { instruction, destination, sources, index, is_enabled }.bits(registers)?));
        }
    }
    for (index, bits) in results {
        registers.write(destination, index, bits)?;
        if let Some((test, flag)) = instruction.condition.as_ref().filter(|_| !chooses) {
            let is_set =
                if instruction.mnemonic == "cmp" { bits != 0 } else { holds(test, sign(destination.ty.decode(bits)))? };
            registers.set_flag(flag + instruction.first_channel + index, is_set);
        }
    }
    Ok(())
}

fn sign(number: Number) -> Option<Ordering> {
    match number {
        Integer(integer) => Some(integer.cmp(&0)),
        Float(float) => float.partial_cmp(&0.0),
    }
}

fn holds(test: &str, order: Option<Ordering>) -> Result<bool, Stop> {
    Ok(match test {
        "eq" => order.is_some_and(Ordering::is_eq),
        "ne" => !order.is_some_and(Ordering::is_eq),
        "lt" => order.is_some_and(Ordering::is_lt),
        "le" => order.is_some_and(Ordering::is_le),
        "gt" => order.is_some_and(Ordering::is_gt),
        "ge" => order.is_some_and(Ordering::is_ge),
        _ => return unmodelled(format_args!("the condition ({test})")),
    })
}

impl Lane<'_> {
    fn bits(&self, registers: &mut Registers) -> Result<i128, Stop> {
        let Self { instruction, destination, sources, index, .. } = *self;
        let test = instruction.condition.as_ref().map(|(test, _)| test.as_str());
        let mut numbers = [Integer(0); 3];
        for (number, source) in numbers.iter_mut().zip(sources) {
            // For a few dwords, the driver spreads packed numbers out as if each took two words.
            let is_spread = matches!(source.place, Place::Nibbles(_))
                && destination.ty.bytes * destination.stride == 4
                && instruction.lanes < 8;
            *number = registers.read(source, index << u32::from(is_spread))?;
        }
        let [x, y, z] = numbers;
        let chosen = match (&*instruction.mnemonic, test) {
            ("mov", _) => Some(0),
            ("sel", None) => Some(usize::from(!self.is_enabled)),
            // A minimum or a maximum passes over a NaN.
            ("sel", Some(test)) => Some(usize::from(sign(y).is_some() && !holds(test, x.partial_cmp(&y))?)),
            ("csel", Some(test)) => Some(usize::from(!holds(test, sign(z))?)),
            _ => None,
        };
        let is_copy = |source: &&Operand| {
            source.ty == destination.ty && source.ty.class == Class::Float && !source.is_negated && !source.is_absolute
        };
        if let Some(source) = chosen.and_then(|at| sources.get(at)).filter(is_copy).filter(|_| !destination.saturates) {
            return registers.bits(source, index);
        }
        let result = match (chosen, test, numbers) {
            (Some(at), ..) => Some(numbers[at]),
            (_, Some(test), _) if instruction.mnemonic == "cmp" => {
                return Ok(-i128::from(holds(test, x.partial_cmp(&y))?));
            }
            (.., [Integer(x), Integer(y), Integer(z)]) => self.integer([x, y, z], registers).map(Integer),
            _ => self.float(numbers, registers).map(Float),
        };
        let Some(result) = result else { return unmodelled(&instruction.text) };
        let types = sources.iter().map(|source| source.ty).zip(numbers).chain([(destination.ty, result)]);
        if types.into_iter().any(|(ty, number)| ty.is_denormal(number)) {
            return unmodelled("denormal numbers");
        }
        if destination.ty.class == Class::Float && !registers.rounds_to_nearest() {
            return unmodelled("rounding modes");
        }
        Ok(destination.ty.encode(result, destination.saturates))
    }

    /// The lane of the accumulator that `mac` adds.
    fn accumulated(&self, registers: &Registers) -> i128 {
        let at = self.index * self.destination.ty.bytes * self.destination.stride;
        registers.accumulator.get(&at).copied().unwrap_or(0)
    }

    fn float(&self, numbers: [Number; 3], registers: &Registers) -> Option<f64> {
        let (ty, float) = (self.destination.ty, |number| if let Float(float) = number { float } else { 0.0 });
        let [x, y, z] = numbers.map(float);
        let fused = |x: f64, y: f64, z: f64| match ty.bytes {
            4 => (x as f32).mul_add(y as f32, z as f32).into(),
            _ => x.mul_add(y, z),
        };
        Some(match &*self.instruction.mnemonic {
            _ if self.sources.iter().any(|source| source.ty.class != Class::Float) => return None,
            "add" => x + y,
            "mul" => x * y,
            "mad" => fused(y, z, x),
            "mac" => fused(x, y, float(ty.decode(self.accumulated(registers)))),
            "rndz" => x.trunc(),
            "rndd" => x.floor(),
            "rndu" => x.ceil(),
            "rnde" => x.round_ties_even(),
            "math.inv" => x.recip(),
            _ => return None,
        })
    }

    fn integer(&self, [x, y, z]: [i128; 3], registers: &mut Registers) -> Option<i128> {
        let (Self { instruction, destination, index, .. }, first) = (*self, self.sources[0].ty);
        let count = y & if first.bytes == 8 || destination.ty.bytes == 8 { 63 } else { 31 };
        let low = |bits: u32| x & ((1 << bits) - 1);
        let rotated = |left: i128, Type { bytes, .. }| {
            let (bits, left) = (8 * bytes as u32, left.rem_euclid(8 * bytes as i128) as u32);
            low(bits) << left | low(bits) >> (bits - left)
        };
        Some(match &*instruction.mnemonic {
            "add" | "add3" => x + y + z,
            "mul" => x.wrapping_mul(y),
            "mad" => x + y * z,
            "mac" => self.accumulated(registers) + x * y,
            // It finishes a product that `mul` began with the low half of `y`.
            "mach" | "macl" => {
                let product = registers.accumulator.get(&(4 * index))? + ((x * (y >> 16)) << 16);
                if !instruction.has("AccWrEn") {
                    return Some(product);
                }
                registers.accumulator.insert(4 * index, product);
                product >> 32
            }
            mnemonic @ ("addc" | "subb") => {
                let sum = if mnemonic == "addc" { (x & WORD) + (y & WORD) } else { (x & WORD) - (y & WORD) };
                let Place::Direct { element, .. } = destination.place else { return None };
                registers.accumulator.insert(4 * (element % 8 + index), (sum >> 32 != 0).into());
                sum
            }
            "and" => x & y,
            "or" => x | y,
            "xor" => x ^ y,
            "not" => !x,
            "shl" => x << count,
            "shr" => low(first.bits().max(32)) >> count,
            "asr" => x >> count,
            "rol" => rotated(y, first),
            "ror" => rotated(-y, first),
            "lzd" => (x as u32).leading_zeros().into(),
            "fbl" => {
                if x as u32 == 0 {
                    WORD
                } else {
                    x.trailing_zeros().into()
                }
            }
            "cbit" => low(first.bits()).count_ones().into(),
            "bfrev" => (x as u32).reverse_bits().into(),
            "math.iqot" => x.checked_div(y).unwrap_or(-1),
            "math.irem" => x.checked_rem(y).unwrap_or(-1),
            mnemonic => {
                let table = integer(mnemonic.strip_prefix("bfn.")?)?;
                let literal = |row: i128, at: u32, word: i128| if row >> at & 1 == 1 { word } else { !word };
                let rows = (0..8).filter(|row| table >> row & 1 == 1);
                rows.fold(0, |bits, row| bits | literal(row, 0, x) & literal(row, 1, y) & literal(row, 2, z))
            }
        })
    }
}
