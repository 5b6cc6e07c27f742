//! Operations that source code spells with several instructions: funnel shifts, the parallel bit count, a remainder
//! from its quotient, and the carry out of an add.

use super::read::{Lowered, Reader};
use crate::operation::{Arithmetic, Operation};
use genx::llvm::{Opcode, Value};
use genx_recipes::basic::{self, Shift};
use genx_recipes::{Compare, Logic, Words, extended};

impl<'m> Reader<'_, 'm> {
    pub fn idiom(&mut self, instruction: Value<'m>, operation: Operation) -> Option<Lowered> {
        if self.scope.reads_alias(instruction) {
            return None;
        }
        match operation {
            Operation::Logic(Logic::Or) => self.funnel_shift(instruction),
            _ if instruction.operand(1.min(operation.operand_count() - 1)).ty().scalar().int_bits() != Some(64) => None,
            Operation::Shift(Shift::LogicalRight) => self.bit_count(instruction),
            Operation::Arithmetic(Arithmetic::Sub) => self.remainder(instruction),
            Operation::Compare(compare) => self.carry_out(instruction, compare),
            Operation::Select | Operation::MinMax(_) => self.clamp(instruction),
            _ => None,
        }
    }

    /// Whether an idiom may read the operands of `value` in its place.
    pub fn can_see_through(&self, value: Value<'m>) -> bool {
        self.scope.contains(value) && !self.scope.reads_alias(value)
    }

    pub fn binary(&self, opcode: Opcode, value: Value<'m>) -> Option<(Value<'m>, Value<'m>)> {
        (value.is(opcode) && self.can_see_through(value)).then(|| (value.operand(0), value.operand(1)))
    }

    /// `x`, if `value` is `x opcode constant`.
    fn by(&self, opcode: Opcode, constant: u64, value: Value<'m>) -> Option<Value<'m>> {
        self.binary(opcode, value).filter(|(_, y)| y.as_splat_int() == Some(constant)).map(|(x, _)| x)
    }

    /// What `matches` makes of the operands of a commutative instruction, in either order.
    fn either_way<T>(
        &self,
        opcode: Opcode,
        value: Value<'m>,
        matches: impl Fn(Value<'m>, Value<'m>) -> Option<T>,
    ) -> Option<T> {
        let (x, y) = self.binary(opcode, value)?;
        matches(x, y).or_else(|| matches(y, x))
    }

    /// `high << n | low >> (bits - n)`, and the spellings of it that are defined for `n = 0`.
    fn funnel_shift(&mut self, or: Value<'m>) -> Option<Lowered> {
        let bits = u64::from(or.ty().scalar().int_bits()?);
        let subtracted_from = |constant, value| {
            self.binary(Opcode::Sub, value).filter(|(x, _)| x.as_splat_int() == Some(constant)).map(|(_, y)| y)
        };
        let unmasked = |count| self.by(Opcode::And, bits - 1, count).unwrap_or(count);
        let (high, low, count, left) = self.either_way(Opcode::Or, or, |upper, lower| {
            let ((high, up), (low, down)) = (self.binary(Opcode::Shl, upper)?, self.binary(Opcode::LShr, lower)?);
            [(up, down, true), (down, up, false)].into_iter().find_map(|(count, rest, left)| {
                let negated = self
                    .by(Opcode::And, bits - 1, rest)
                    .and_then(|rest| subtracted_from(0, rest).or(subtracted_from(bits, rest)));
                if subtracted_from(bits, rest) == Some(count)
                    || high == low && negated.map(unmasked) == Some(unmasked(count))
                {
                    return Some((high, low, count, left));
                }
                self.by(Opcode::Xor, bits - 1, rest)
                    .or(subtracted_from(bits - 1, rest))
                    .filter(|&other| other == count)?;
                match left {
                    true => Some((high, self.by(Opcode::LShr, 1, low)?, count, left)),
                    false => Some((self.by(Opcode::Shl, 1, high)?, low, count, left)),
                }
            })
        })?;
        Some(self.funnel([high, low, count], left))
    }

    /// Sums of 2, 4 and 8 bits in parallel, then of all bytes by a multiply.
    fn bit_count(&mut self, top_byte: Value<'m>) -> Option<Lowered> {
        let repeated = |byte: u64| byte * 0x0101_0101_0101_0101;
        let bytes = self.by(Opcode::Mul, repeated(1), self.by(Opcode::LShr, 56, top_byte)?)?;
        let nibbles = self.either_way(Opcode::Add, self.by(Opcode::And, repeated(0x0f), bytes)?, |x, shifted| {
            self.by(Opcode::LShr, 4, shifted).filter(|&same| same == x)
        })?;
        let pairs = self.either_way(Opcode::Add, nibbles, |even, odd| {
            let odd = self.by(Opcode::LShr, 2, self.by(Opcode::And, repeated(0x33), odd)?)?;
            self.by(Opcode::And, repeated(0x33), even).filter(|&same| same == odd)
        })?;
        let (x, odd_bits) = self.binary(Opcode::Sub, pairs)?;
        self.by(Opcode::LShr, 1, self.by(Opcode::And, repeated(0x55), odd_bits)?).filter(|&same| same == x)?;
        let count = extended::count_ones(self.graph, self.wide(x, false));
        Some(Lowered::Wide(basic::extend(self.graph, count, false)))
    }

    /// `x - x / y * y`. The division has the remainder already, and knows its range.
    fn remainder(&mut self, difference: Value<'m>) -> Option<Lowered> {
        let x = difference.operand(0);
        let (y, signed) = self.either_way(Opcode::Mul, difference.operand(1), |quotient, y| {
            let signed = quotient.is(Opcode::SDiv);
            (self.binary(if signed { Opcode::SDiv } else { Opcode::UDiv }, quotient)? == (x, y)).then_some((y, signed))
        })?;
        let [x, y] = [x, y].map(|operand| self.wide(operand, false));
        Some(Lowered::Wide(extended::divide(self.graph, x, y, signed).remainder))
    }

    /// `x + y < x`, however it is turned round.
    fn carry_out(&mut self, comparison: Value<'m>, compare: Compare) -> Option<Lowered> {
        let (sum, addend, carried) = match compare {
            Compare::Ult | Compare::Uge => (comparison.operand(0), comparison.operand(1), compare == Compare::Ult),
            Compare::Ugt | Compare::Ule => (comparison.operand(1), comparison.operand(0), compare == Compare::Ugt),
            _ => return None,
        };
        let other = self.either_way(Opcode::Add, sum, |x, y| (x == addend).then_some(y))?;
        let [sum, x, y] = [sum, addend, other].map(|value| self.wide(value, false));
        let carry = basic::carried(self.graph, x, y, sum);
        Some(Lowered::Flag(if carried { carry } else { self.graph.invert(carry) }))
    }
}
