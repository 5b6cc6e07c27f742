//! The recipe for each operation.

use super::read::{Lowered, Reader};
use crate::halves::is_wide;
use crate::operation::{Arithmetic, Operation};
use genx::llvm::Value;
use genx_recipes::basic::{self, Shift};
use genx_recipes::extended::{self, Integer};
use genx_recipes::{Compare, Words};

/// Whether operands narrower than 64 bits are sign-extended.
fn has_signed_operands(operation: Operation) -> bool {
    match operation {
        Operation::Resize { signed } => signed,
        Operation::MinMax(order) => order.is_signed(),
        Operation::Saturating(_, signs) | Operation::SaturatingResize(signs) | Operation::WideningMul(signs) => {
            signs.operands
        }
        _ => false,
    }
}

impl<'m> Reader<'_, 'm> {
    pub fn wide_operation(&mut self, instruction: Value<'m>, operation: Operation) -> Lowered {
        use Operation::*;
        let (b, result) = (self.graph, instruction.ty().scalar());
        let first = u32::from(operation == Select);
        let [x, y] = [0, 1].map(|index| match first + index < operation.operand_count() {
            true => self.wide(instruction.operand(first + index), has_signed_operands(operation)),
            false => b.constant(0),
        });
        let as_result = |signed| Integer { bits: result.int_bits().unwrap_or(64), signed };
        let unsigned = |word| basic::extend(b, word, false);
        let wide = match operation {
            Arithmetic(self::Arithmetic::Add) => basic::add(b, x, y),
            Arithmetic(self::Arithmetic::Sub) => basic::sub(b, x, y),
            Arithmetic(self::Arithmetic::Mul) | WideningMul(_) => basic::mul(b, x, y),
            Logic(logic) => x.zip(y, |x, y| b.apply(logic.on_words(), &[x, y])),
            Shift(shift) => basic::shift(b, shift, x, y.lo),
            Funnel { left } => return self.funnel([0, 1, 2].map(|index| instruction.operand(index)), left),
            Rotate { left } => return self.funnel([0, 0, 1].map(|index| instruction.operand(index)), left),
            Divide { signed, remainder: false } => extended::divide(b, x, y, signed).quotient,
            Divide { signed, remainder: true } => extended::divide(b, x, y, signed).remainder,
            Compare(compare) => return Lowered::Flag(basic::compare(b, compare, x, y)),
            Select => basic::select(b, self.flag(instruction.operand(0)), x, y),
            MinMax(order) => basic::pick(b, order, x, y),
            Abs => basic::abs(b, x),
            Resize { .. } | PointerCast => x,
            ToFloat { signed } => match result.float_bits() {
                Some(64) => return Lowered::Wide(extended::to_double(b, x, signed)),
                Some(32) => return Lowered::Word(extended::to_float(b, x, signed)),
                _ => return Lowered::Word(extended::to_float_for_half(b, x, signed)),
            },
            FromFloat { signed, saturating } => match instruction.operand(0).ty().scalar().float_bits() {
                Some(64) => extended::from_double(b, x, signed, saturating),
                _ => extended::from_float(b, x.lo, signed, saturating),
            },
            Saturating(self::Arithmetic::Sub, signs) => extended::saturating_sub(b, x, y, signs.operands),
            Saturating(_, signs) => extended::saturating_add(b, x, y, signs.operands, as_result(signs.result)),
            SaturatingResize(signs) => extended::saturate(b, x, signs.operands, as_result(signs.result)),
            SaturatingShift { signed } => extended::saturating_shift(b, x, y.lo, signed),
            Overflowing { arithmetic, signed } => {
                let (result, overflowed) = match arithmetic {
                    self::Arithmetic::Add => extended::overflowing_add(b, x, y, signed),
                    self::Arithmetic::Sub => extended::overflowing_sub(b, x, y, signed),
                    self::Arithmetic::Mul => extended::overflowing_mul(b, x, y, signed),
                };
                return Lowered::WithOverflow(result, overflowed);
            }
            LeadingZeros => unsigned(extended::leading_zeros(b, x)),
            TrailingZeros => unsigned(extended::trailing_zeros(b, x)),
            CountOnes => unsigned(extended::count_ones(b, x)),
            SwapBytes => extended::swap_bytes(b, x),
            ReverseBits => extended::reverse_bits(b, x),
        };
        match result.int_bits() {
            _ if is_wide(self.module, result) => Lowered::Wide(wide),
            Some(1) => Lowered::Flag(b.compare(self::Compare::Ne, b.and(wide.lo, b.word(1)), b.word(0))),
            _ => Lowered::Word(wide.lo),
        }
    }

    /// A funnel shift of 32 or 64 bits.
    pub fn funnel(&mut self, operands: [Value<'m>; 3], left: bool) -> Lowered {
        let (b, [high, low, count]) = (self.graph, operands.map(|operand| self.wide(operand, false)));
        match (is_wide(self.module, operands[0].ty()), left) {
            (true, true) => Lowered::Wide(basic::funnel_left(b, high, low, count.lo)),
            (true, false) => Lowered::Wide(basic::funnel_right(b, high, low, count.lo)),
            (false, true) => Lowered::Word(b.funnel(high.lo, low.lo, count.lo)),
            (false, false) => Lowered::Word(b.funnel_right(high.lo, low.lo, b.and(count.lo, b.word(31)))),
        }
    }

    pub fn word_operation(&mut self, instruction: Value<'m>, operation: Operation) -> Lowered {
        let b = self.graph;
        if let (Operation::Logic(logic), Some(1)) = (operation, instruction.ty().scalar().int_bits()) {
            return Lowered::Flag(b.logic(logic, self.flag(instruction.operand(0)), self.flag(instruction.operand(1))));
        }
        let first = u32::from(operation == Operation::Select);
        let [x, y] = [0, 1].map(|index| match first + index < operation.operand_count() {
            true => self.word(instruction.operand(first + index), has_signed_operands(operation)),
            false => b.word(0),
        });
        Lowered::Word(match operation {
            Operation::Arithmetic(Arithmetic::Add) => b.add(x, y),
            Operation::Arithmetic(Arithmetic::Sub) => b.sub(x, y),
            Operation::Arithmetic(Arithmetic::Mul) => b.mul(x, y),
            Operation::Logic(logic) => b.apply(logic.on_words(), &[x, y]),
            Operation::Shift(Shift::Left) => b.shl(x, y),
            Operation::Shift(Shift::LogicalRight) => b.lshr(x, y),
            Operation::Shift(Shift::ArithmeticRight) => b.ashr(x, y),
            Operation::Funnel { left } => return self.funnel([0, 1, 2].map(|index| instruction.operand(index)), left),
            Operation::Compare(compare) => return Lowered::Flag(b.compare(compare, x, y)),
            Operation::Select => b.select(self.flag(instruction.operand(0)), x, y),
            Operation::MinMax(order) => b.select(b.compare(order, x, y), x, y),
            Operation::Resize { .. } => x,
            _ => unreachable!("the scope takes no other operation on words"),
        })
    }
}
