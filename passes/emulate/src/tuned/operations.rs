//! Operations of any width as words of the graph.

use super::read::{Lowered, Reader};
use crate::dispatch::{self, Outcome, has_signed_operands};
use crate::halves::is_wide;
use crate::operation::{Arithmetic, Operation};
use genx::llvm::Value;
use genx_recipes::basic::{self, Shift};
use genx_recipes::{Compare, Op, Words};

impl<'m> Reader<'_, 'm> {
    pub fn wide_operation(&mut self, instruction: Value<'m>, operation: Operation) -> Lowered {
        let (b, result) = (self.graph, instruction.ty().scalar());
        let wide = if operation == Operation::Select {
            let [then, otherwise] = [1, 2].map(|index| self.wide(instruction.operand(index), false));
            basic::select(b, self.flag(instruction.operand(0)), then, otherwise)
        } else {
            match dispatch::apply(b, operation, instruction, |operand, signed| self.wide(operand, signed)) {
                Outcome::Bits(wide) => wide,
                Outcome::Float(word) => return Lowered::Word(word),
                Outcome::Flag(flag) => return Lowered::Flag(flag),
                Outcome::WithOverflow(wide, overflowed) => return Lowered::WithOverflow(wide, overflowed),
            }
        };
        match self.module.bits_of(result) {
            64 => Lowered::Wide(wide),
            1 => Lowered::Flag(b.compare(Compare::Ne, b.and(wide.lo, b.word(1)), b.word(0))),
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
            Operation::Abs => b.apply(Op::Abs, &[x]),
            Operation::Resize { .. } => x,
            _ => unreachable!("the scope takes no other operation on words"),
        })
    }
}
