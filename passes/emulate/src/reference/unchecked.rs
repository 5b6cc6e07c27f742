//! The operations whose text no test checks, which take the tuned style's recipes.

use super::Emitter;
use super::convert::bits;
use crate::dispatch::{self, Outcome};
use crate::operation::Operation;
use genx::Region;
use genx::llvm::{Opcode, Value};
use genx_recipes::basic;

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
        if operation == Operation::SwapBytes {
            return self.swap_bytes(instruction.operand(0));
        }
        let ty = instruction.ty();
        let operand = |x: Value<'m>, signed| match x.ty().scalar().float_bits() {
            None => self.widen(x, signed),
            Some(64) => self.split(x),
            Some(_) => {
                let floats = self.builder.cast(Opcode::FPExt, self.as_vector(x), self.floats());
                basic::extend(self, self.builder.bitcast(floats, self.word_type), false)
            }
        };
        match dispatch::apply(self, operation, instruction, operand) {
            Outcome::Bits(halves) if ty.scalar().float_bits().is_some() => self.join(halves),
            Outcome::Bits(halves) => self.narrow(halves, bits(ty)),
            Outcome::Flag(flag) => flag,
            Outcome::Float(word) => {
                let floats = self.builder.bitcast(word, self.floats());
                self.builder.cast(Opcode::FPTrunc, floats, ty.scalar().vector(self.lanes))
            }
            Outcome::WithOverflow(result, overflowed) => {
                let fields = [self.join(result), overflowed].into_iter().zip(ty.fields());
                (0..).zip(fields).fold(ty.undef(), |pair, (index, (field, ty))| {
                    self.builder.insert_value(pair, self.builder.bitcast(field, ty), index)
                })
            }
        }
    }

    /// As a region, since the driver would turn the recipe's shifts into a 32-bit `llvm.bswap`, which it cannot compile.
    fn swap_bytes(&self, x: Value<'m>) -> Value<'m> {
        let lanes = 8 * self.lanes;
        let bytes = self.builder.bitcast(x, self.builder.module().int_type(8).vector(lanes));
        self.builder.read_region(bytes, Region { lanes, vstride: 8, width: 8, stride: -1, offset: 7 })
    }
}
