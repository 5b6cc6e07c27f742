//! The operations whose text Intel's tests check.

use super::Emitter;
use super::convert::bits;
use crate::halves::constant_lanes;
use crate::operation::{Arithmetic, Operation};
use genx::llvm::{Opcode, Type, Value};
use genx::{Feature, Intrinsic, Signs};
use genx_recipes::basic::{self, Shift};
use genx_recipes::extended::{self, Integer};
use genx_recipes::reference::{self, Counts, Sum};
use genx_recipes::{Compare, Halves, Logic, Words};

impl<'m> Emitter<'m> {
    /// Emits what takes the place of `instruction`.
    pub fn expand(&self, operation: Operation, instruction: Value<'m>) -> Value<'m> {
        let (ty, operand) = (instruction.ty(), |index| instruction.operand(index));
        let x = operand(0);
        let result = match operation {
            Operation::Arithmetic(Arithmetic::Add) => {
                let sum = reference::add(self, self.split_loosely(x), self.split_loosely(operand(1)));
                self.join_sum(sum, ["add_hi.part", "add_hi", "add3.add_hi"])
            }
            Operation::Arithmetic(Arithmetic::Sub) => self.subtract(x, operand(1)),
            Operation::Logic(logic) => self.bitwise(logic, x, operand(1)),
            Operation::Shift(shift) => self.shift(shift, x, operand(1)),
            Operation::Compare(compare) => self.compare_whole(compare, instruction),
            Operation::Select => {
                let [then, otherwise] = [1, 2].map(|index| self.as_integers(operand(index)));
                let chosen = self.builder.bitcast(self.choose(x, then, otherwise), then.ty());
                return self.builder.cast(Opcode::IntToPtr, chosen, ty);
            }
            Operation::MinMax(order) => {
                let [x, y] = [x, operand(1)].map(|value| self.defined(self.resize(value, 64, order.is_signed())));
                let flag = reference::compare(self, order, self.split(x), self.split(y));
                self.resize(self.choose(flag, x, y), bits(ty), false)
            }
            Operation::Abs => {
                let x = self.defined(self.resize(x, 64, true));
                let halves = self.split(x);
                let negated = self.split(self.subtract(x.ty().zero(), x));
                self.narrow(reference::abs(self, halves, negated), bits(ty))
            }
            Operation::Resize { signed } => self.resize(x, bits(ty), signed),
            Operation::PointerCast => self.cast_pointer(x, ty),
            Operation::Saturating(Arithmetic::Add, signs) if signs.result == signs.operands => {
                self.saturating_add(x, operand(1), signs, ty)
            }
            Operation::SaturatingResize(signs) => self.saturate(x, signs, bits(ty)),
            _ => self.expand_unchecked(operation, instruction),
        };
        self.builder.bitcast(result, ty)
    }

    /// `value` with 0 in its undefined lanes, so that every reading of it agrees.
    fn defined(&self, value: Value<'m>) -> Value<'m> {
        let Some(lanes) = constant_lanes(value).filter(|lanes| lanes.contains(&None)) else { return value };
        let lanes: Vec<_> = lanes.iter().map(|lane| value.ty().scalar().int(lane.unwrap_or(0))).collect();
        Value::const_vector(&lanes)
    }

    fn join_sum(&self, sum: Sum<Value<'m>>, [part_name, name, add3_name]: [&'static str; 3]) -> Value<'m> {
        let [first, second, third] = sum.hi_terms;
        let hi = if self.target.has(Feature::Add3) {
            self.named(self.call(Intrinsic::Add3, self.word_type, &sum.hi_terms), add3_name)
        } else {
            self.named(self.add(self.named(self.add(first, second), part_name), third), name)
        };
        self.join(Halves { lo: sum.lo, hi })
    }

    fn subtract(&self, x: Value<'m>, y: Value<'m>) -> Value<'m> {
        let difference = reference::sub(self, self.split_loosely(x), self.split_loosely(y));
        self.join_sum(difference, ["sub_hi.part", "sub_hi", "add3.sub_hi"])
    }

    /// One operation on twice the lanes.
    fn bitwise(&self, logic: Logic, x: Value<'m>, y: Value<'m>) -> Value<'m> {
        let words = self.logic(logic, self.all_words(x), self.all_words(y));
        if logic == Logic::Xor && [x, y].iter().any(|value| value.as_splat_int() == Some(u64::MAX)) {
            self.names.suffixed(words, ".not");
        }
        self.names.suffixed(self.builder.bitcast(words, x.ty()), ".recast")
    }

    fn shift(&self, shift: Shift, x: Value<'m>, count: Value<'m>) -> Value<'m> {
        let lanes = constant_lanes(count.as_splat().unwrap_or(count));
        let all_in = |range: std::ops::Range<u64>| {
            lanes.as_ref().is_some_and(|lanes| lanes.iter().all(|lane| range.contains(&lane.unwrap_or(0))))
        };
        let (x, count) = (self.split(x), self.split(count).lo);
        self.join(if all_in(1..32) {
            reference::shift_near(self, shift, x, count)
        } else if all_in(32..64) {
            reference::shift_far(self, shift, x, count)
        } else {
            // LLVM folds a shift by a constant above 31 to poison at the first chance, and its mask costs nothing.
            let counts = if self.strict || count.is_constant() { Counts::Masked } else { Counts::Raw };
            reference::shift(self, shift, x, count, counts)
        })
    }

    fn compare_whole(&self, compare: Compare, instruction: Value<'m>) -> Value<'m> {
        let [x, y] = [0, 1].map(|index| self.as_integers(instruction.operand(index)));
        if instruction.users().any(|user| Intrinsic::called_by(user) == Some(Intrinsic::WrPredRegion)) {
            reference::compare_as_last_step(self, compare, self.split_opaquely(x), self.split_opaquely(y))
        } else {
            reference::compare(self, compare, self.split(x), self.split(y))
        }
    }

    fn choose(&self, flag: Value<'m>, then: Value<'m>, otherwise: Value<'m>) -> Value<'m> {
        let [then, otherwise] = [then, otherwise].map(|value| self.split_loosely(value));
        let chosen = basic::select(self, flag, then, otherwise);
        self.join(chosen.zip(Halves { lo: "sel.lo", hi: "sel.hi" }, |half, name| self.named(half, name)))
    }

    fn cast_pointer(&self, value: Value<'m>, to: Type<'m>) -> Value<'m> {
        let Some(space) = to.scalar().address_space() else {
            return self.resize(self.as_integers(self.as_vector(value)), bits(to), false);
        };
        let address = self.resize(value, self.builder.module().pointer_bits(space), false);
        self.builder.cast(Opcode::IntToPtr, address, to.scalar().vector(self.lanes))
    }

    fn saturating_add(&self, x: Value<'m>, y: Value<'m>, signs: Signs, to: Type<'m>) -> Value<'m> {
        let signed = signs.operands;
        let (x, y) = (self.widen(x, signed), self.widen(y, signed));
        if !signed && matches!(bits(to), 8 | 16 | 32) {
            return self.call(Intrinsic::TruncSat(signs), to, &[reference::saturating_add_to_word(self, x, y)]);
        }
        let sum = self.join(reference::saturating_add(self, x, y, signed));
        if bits(to) == 64 { sum } else { self.saturate(self.builder.bitcast(sum, to.with_int(64)), signs, bits(to)) }
    }

    /// Recipes get down to a word, and the hardware saturates from there.
    fn saturate(&self, x: Value<'m>, signs: Signs, width: u32) -> Value<'m> {
        let x = self.widen(self.as_vector(x), signs.operands);
        if matches!(width, 8 | 16) {
            let word = extended::saturate(self, x, signs.operands, Integer { bits: 32, signed: signs.operands }).lo;
            return self.call(Intrinsic::TruncSat(signs), self.integers(width), &[word]);
        }
        self.narrow(extended::saturate(self, x, signs.operands, Integer { bits: width, signed: signs.result }), width)
    }
}
