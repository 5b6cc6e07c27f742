//! The operations whose text no test checks, which take the tuned style's recipes.

use super::Emitter;
use super::convert::bits;
use crate::operation::{Arithmetic, Operation};
use genx::Region;
use genx::llvm::{Opcode, Type, Value};
use genx_recipes::basic;
use genx_recipes::extended::{self, Integer};

impl<'m> Emitter<'m> {
    pub fn expand_unchecked(&self, operation: Operation, instruction: Value<'m>) -> Value<'m> {
        let before = instruction.previous();
        let result = self.apply_recipe(operation, instruction);
        // A recipe makes every word that a caller might want, such as the remainder beside the quotient.
        let mut last = instruction.previous();
        while let Some(made) = last.filter(|_| last != before) {
            last = made.previous();
            if made != result && !made.is_used() {
                self.builder.module().erase(made);
            }
        }
        result
    }

    fn apply_recipe(&self, operation: Operation, instruction: Value<'m>) -> Value<'m> {
        let ty = instruction.ty();
        let extended_by = |index, signed| self.widen(instruction.operand(index), signed);
        let operand = |index| extended_by(index, false);
        let count = |word| basic::extend(self, word, false);
        let funnel = |left| if left { basic::funnel_left } else { basic::funnel_right };
        let halves = match operation {
            Operation::Arithmetic(Arithmetic::Mul) => basic::mul(self, operand(0), operand(1)),
            Operation::WideningMul(signs) => {
                basic::mul(self, extended_by(0, signs.operands), extended_by(1, signs.operands))
            }
            Operation::Funnel { left } => funnel(left)(self, operand(0), operand(1), operand(2).lo),
            Operation::Rotate { left } => {
                let x = operand(0);
                funnel(left)(self, x, x, operand(1).lo)
            }
            Operation::Divide { signed, remainder } => {
                let division = extended::divide(self, operand(0), operand(1), signed);
                if remainder { division.remainder } else { division.quotient }
            }
            Operation::Saturating(Arithmetic::Add, signs) => {
                let [x, y] = [0, 1].map(|index| extended_by(index, signs.operands));
                extended::saturating_add(self, x, y, signs.operands, Integer { bits: bits(ty), signed: signs.result })
            }
            Operation::Saturating(Arithmetic::Sub, signs) => {
                extended::saturating_sub(self, operand(0), operand(1), signs.operands)
            }
            Operation::SaturatingShift { signed } => {
                extended::saturating_shift(self, operand(0), operand(1).lo, signed)
            }
            Operation::LeadingZeros => count(extended::leading_zeros(self, operand(0))),
            Operation::TrailingZeros => count(extended::trailing_zeros(self, operand(0))),
            Operation::CountOnes => count(extended::count_ones(self, operand(0))),
            Operation::SwapBytes => return self.swap_bytes(instruction.operand(0)),
            Operation::ReverseBits => extended::reverse_bits(self, operand(0)),
            Operation::FromFloat { signed, saturating } => {
                let x = instruction.operand(0);
                if x.ty().scalar().float_bits() == Some(64) {
                    extended::from_double(self, self.split(x), signed, saturating)
                } else {
                    let floats = self.builder.cast(Opcode::FPExt, self.as_vector(x), self.floats());
                    extended::from_float(self, self.builder.bitcast(floats, self.word_type), signed, saturating)
                }
            }
            Operation::ToFloat { signed } => return self.to_float(instruction.operand(0), signed, ty),
            Operation::Overflowing { arithmetic, signed } => {
                let recipe = match arithmetic {
                    Arithmetic::Add => extended::overflowing_add,
                    Arithmetic::Sub => extended::overflowing_sub,
                    Arithmetic::Mul => extended::overflowing_mul,
                };
                let (result, overflowed) = recipe(self, operand(0), operand(1), signed);
                let fields = [self.join(result), overflowed].into_iter().zip(ty.fields());
                return (0..).zip(fields).fold(ty.undef(), |pair, (index, (field, ty))| {
                    self.builder.insert_value(pair, self.builder.bitcast(field, ty), index)
                });
            }
            _ => unreachable!("{operation:?} has a checked form"),
        };
        self.narrow(halves, bits(ty))
    }

    /// As a region, since the driver would turn the recipe's shifts into a 32-bit `llvm.bswap`, which it cannot compile.
    fn swap_bytes(&self, x: Value<'m>) -> Value<'m> {
        let lanes = 8 * self.lanes;
        let bytes = self.builder.bitcast(x, self.builder.module().int_type(8).vector(lanes));
        self.builder.read_region(bytes, Region { lanes, vstride: 8, width: 8, stride: -1, offset: 7 })
    }

    fn to_float(&self, x: Value<'m>, signed: bool, to: Type<'m>) -> Value<'m> {
        let x = self.split(x);
        let word = match to.scalar().float_bits() {
            Some(64) => return self.join(extended::to_double(self, x, signed)),
            Some(32) => extended::to_float(self, x, signed),
            _ => extended::to_float_for_half(self, x, signed),
        };
        let floats = self.builder.bitcast(word, self.floats());
        self.builder.cast(Opcode::FPTrunc, floats, to.scalar().vector(self.lanes))
    }
}
