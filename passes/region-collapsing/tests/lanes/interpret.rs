//! Runs a function of regions byte by byte, from the definition of a region and with none of the pass's code.

use genx::llvm::{Function, Opcode, Type, Value};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Byte {
    Poison,
    Undef,
    Is(u8),
}

impl Byte {
    /// Whether a program that gave this may give `other` in its place.
    pub fn allows(self, other: Self) -> bool {
        self == other || self == Self::Poison || self == Self::Undef && other != Self::Poison
    }
}

/// An `i1` takes a byte.
fn lane_bytes(ty: Type<'_>) -> usize {
    ty.scalar().int_bits().unwrap().div_ceil(8) as usize
}

fn bytes(number: u64, count: usize) -> impl Iterator<Item = Byte> {
    number.to_le_bytes().into_iter().take(count).map(Byte::Is)
}

/// A lane as an unsigned and as a signed number. Undefined bytes may be anything, so they are 0.
fn number(lane: &[Byte]) -> (i64, i64) {
    let unsigned =
        lane.iter().rfold(0, |sum, &byte| sum << 8 | if let Byte::Is(bits) = byte { bits.into() } else { 0 });
    let spare = 64 - 8 * lane.len();
    (unsigned, unsigned << spare >> spare)
}

struct Frame<'m>(HashMap<Value<'m>, Vec<Byte>>);

/// All that `function` passes to its sinks, or the rule that it broke. With `poison`, some lanes of its arguments are poison.
pub fn run(function: Function<'_>, poison: bool) -> Result<Vec<Byte>, String> {
    let mut rng = SmallRng::seed_from_u64(0);
    let mut frame = Frame(HashMap::new());
    for parameter in function.parameters() {
        let (ty, mut value) = (parameter.ty(), Vec::new());
        for _ in 0..ty.lanes() {
            match ty.scalar().int_bits() {
                _ if !ty.is_vector() => value.extend(bytes(0, 2)),
                Some(1) => value.push(Byte::Is(rng.random_range(0..2))),
                _ if poison && rng.random_ratio(1, 8) => value.extend(vec![Byte::Poison; lane_bytes(ty)]),
                _ => value.extend(bytes(rng.random(), lane_bytes(ty))),
            }
        }
        frame.0.insert(parameter, value);
    }
    let mut results = Vec::new();
    for instruction in function.instructions().filter(|instruction| !instruction.is(Opcode::Ret)) {
        if instruction.callee().is_some_and(|callee| callee.name().starts_with("sink")) {
            results.extend(frame.get(instruction.operand(0)));
        } else {
            let value = frame.evaluate(instruction)?;
            frame.0.insert(instruction, value);
        }
    }
    Ok(results)
}

impl<'m> Frame<'m> {
    fn get(&self, value: Value<'m>) -> Vec<Byte> {
        if value.is_constant_expression() {
            return self.evaluate(value).unwrap();
        }
        let Some(lanes) = value.const_lanes() else { return self.0[&value].clone() };
        let size = lane_bytes(value.ty());
        let lane = |lane: Value<'m>| match lane.as_int() {
            Some(number) => bytes(number, size).collect(),
            None if lane.is_constant_expression() => self.get(lane),
            None => vec![if lane.is_poison() { Byte::Poison } else { Byte::Undef }; size],
        };
        lanes.into_iter().flat_map(lane).collect()
    }

    fn evaluate(&self, value: Value<'m>) -> Result<Vec<Byte>, String> {
        let (mut first, size) = (self.get(value.operand(0)), lane_bytes(value.ty()));
        let opcode = value.operator().unwrap();
        let name = value.callee().map(|callee| callee.name()).unwrap_or_default();
        match opcode {
            Opcode::Call if name.contains("rdregion") => {
                let starts = self.starts(value, 1, value.ty().lanes())?;
                return Ok(starts.into_iter().flat_map(|start| first[start..start + size].to_vec()).collect());
            }
            Opcode::Call if name.contains("wrregion") => {
                let (new, mask) = (self.get(value.operand(1)), self.get(value.operand(7)));
                for (k, start) in self.starts(value, 2, value.operand(1).ty().lanes())?.into_iter().enumerate() {
                    if mask[k % mask.len()] == Byte::Is(1) {
                        first[start..start + size].copy_from_slice(&new[k * size..][..size]);
                    }
                }
            }
            Opcode::Call => {
                let least = value.operand(1).as_splat_int();
                assert!(name.contains("smax") && least == Some(1 << (8 * size - 1)), "{value}");
            }
            Opcode::BitCast => {}
            Opcode::ExtractElement => {
                first = first[value.operand(1).as_int().unwrap() as usize * size..][..size].to_vec()
            }
            Opcode::Trunc | Opcode::ZExt | Opcode::SExt => {
                let resize = |lane: &[Byte]| {
                    let fill = match lane[lane.len() - 1] {
                        Byte::Is(top) if opcode == Opcode::SExt => Byte::Is((top as i8 >> 7) as u8),
                        unknown if opcode == Opcode::SExt => unknown,
                        _ => Byte::Is(0),
                    };
                    lane.iter().copied().chain(std::iter::repeat(fill)).take(size).collect::<Vec<_>>()
                };
                first = first.chunks(lane_bytes(value.operand(0).ty())).flat_map(resize).collect();
            }
            _ => {
                let second = self.get(value.operand(1));
                let lanes = first.chunks(size).zip(second.chunks(size));
                first = lanes.flat_map(|(x, y)| bytes(arithmetic(opcode, x, y) as u64, size)).collect();
            }
        }
        first.chunks_mut(size).filter(|lane| lane.contains(&Byte::Poison)).for_each(|lane| lane.fill(Byte::Poison));
        Ok(first)
    }

    /// The first byte of each lane of the region whose operands begin at `first`.
    fn starts(&self, call: Value<'m>, first: u32, lanes: u32) -> Result<Vec<usize>, String> {
        if call.arguments().take(first as usize).any(|vector| vector.ty().scalar() != call.ty().scalar()) {
            return Err(format!("the types do not fit in {call}"));
        }
        let [vstride, width, stride] = [0, 1, 2].map(|index| call.operand(first + index).as_signed().unwrap());
        let (offset, size) = (call.operand(first + 3), lane_bytes(call.ty()) as i64);
        let (rows, length) = (
            Vec::from_iter(self.get(offset).chunks(2).map(|lane| number(lane).1)),
            i64::from(call.operand(0).ty().lanes()) * size,
        );
        let parent = call.operand(first + 4).as_signed().filter(|&parent| parent > 0 && !offset.is_constant());
        let start = |k: i64| {
            let row =
                if offset.ty().is_vector() { rows[(k / width) as usize] } else { rows[0] + k / width * vstride * size };
            let start = row + k % width * stride * size;
            let keeps_promise = parent.is_none_or(|parent| row / size / parent == start / size / parent);
            let is_valid = keeps_promise && start % size == 0 && (0..length).contains(&start);
            is_valid.then_some(start as usize).ok_or_else(|| format!("lane {k} breaks the rules in {call}"))
        };
        (0..lanes.into()).map(start).collect()
    }
}

/// For offsets, and for the masks and shifts that InstCombine makes of casts.
fn arithmetic(opcode: Opcode, x: &[Byte], y: &[Byte]) -> i64 {
    let ((unsigned, x), (_, y)) = (number(x), number(y));
    match opcode {
        Opcode::Add => x + y,
        Opcode::Sub => x - y,
        Opcode::Mul => x * y,
        Opcode::And => x & y,
        Opcode::Or => x | y,
        Opcode::Xor => x ^ y,
        Opcode::Shl => x << y,
        Opcode::AShr => x >> y,
        Opcode::LShr => (unsigned as u64 >> y) as i64,
        Opcode::UDiv => unsigned / y,
        Opcode::URem => unsigned % y,
        _ => panic!("{opcode:?} is not expected"),
    }
}
