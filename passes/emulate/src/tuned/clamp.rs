//! A value held between two constants that fit a word, as fixed-point code does before it narrows a result.

use super::read::{Lowered, Reader};
use crate::operation::Operation;
use genx::llvm::{Opcode, Value};
use genx_recipes::extended::{self, Integer};
use genx_recipes::{Compare, Op, Words, basic};

/// A signed minimum or maximum of a value and a constant.
struct Bound<'m> {
    value: Value<'m>,
    limit: i64,
    is_upper: bool,
}

impl<'m> Reader<'_, 'm> {
    pub fn clamp(&mut self, instruction: Value<'m>) -> Option<Lowered> {
        let outer = self.bound(instruction)?;
        let inner = self.bound(outer.value).filter(|inner| inner.is_upper != outer.is_upper)?;
        let (least, greatest) = if outer.is_upper { (inner.limit, outer.limit) } else { (outer.limit, inner.limit) };
        let [low, high] = [i32::try_from(least).ok()?, i32::try_from(greatest).ok().filter(|_| least <= greatest)?];
        let (b, x) = (self.graph, self.wide(inner.value, false));
        let [low, high] = [low, high].map(|limit| b.word(limit as u32));

        // If the limits, scaled back, are multiples of 2^32, the high word before the shift decides alone.
        let (unshifted, count) = self.shifted(inner.value);
        let clamped = match [least, greatest + 1].map(|limit| i128::from(limit) << count).map(i64::try_from) {
            [Ok(from), Ok(to)] if from as u32 == 0 && to as u32 == 0 => {
                let hi = self.wide(unshifted, false).hi;
                let [from, to] = [from, to].map(|limit| b.word((limit >> 32) as u32));
                b.select(b.compare(Compare::Slt, hi, from), low, b.select(b.compare(Compare::Slt, hi, to), x.lo, high))
            }
            _ => {
                let word = extended::saturate(b, x, true, Integer { bits: 32, signed: true }).lo;
                b.apply(Op::SMax, &[b.apply(Op::SMin, &[word, high]), low])
            }
        };
        Some(Lowered::Wide(basic::extend(b, clamped, least < 0)))
    }

    /// `value` as another, shifted right arithmetically.
    fn shifted(&self, value: Value<'m>) -> (Value<'m>, u32) {
        let by_constant =
            |(x, count): (Value<'m>, Value<'m>)| Some((x, count.as_splat_int().filter(|&count| count < 64)? as u32));
        self.binary(Opcode::AShr, value).and_then(by_constant).unwrap_or((value, 0))
    }

    fn bound(&self, instruction: Value<'m>) -> Option<Bound<'m>> {
        let constant = |value: Value<'m>| value.as_splat()?.as_signed();
        let operation = Operation::of(instruction).filter(|_| self.can_see_through(instruction))?;
        let first = u32::from(operation == Operation::Select);
        if !matches!(operation, Operation::Select | Operation::MinMax(_))
            || instruction.operand(first).ty() != instruction.ty()
        {
            return None;
        }
        let [then, otherwise] = [0, 1].map(|index| instruction.operand(first + index));
        let (value, limit) =
            constant(otherwise).map(|limit| (then, limit)).or_else(|| Some((otherwise, constant(then)?)))?;
        if let Operation::MinMax(order) = operation {
            return order.is_signed().then_some(Bound { value, limit, is_upper: order == Compare::Slt });
        }

        let (tested, threshold) = self.binary(Opcode::ICmp, instruction.operand(0))?;
        let Operation::Compare(compare) = Operation::of(instruction.operand(0))? else { return None };
        let keeps = Some(if value == then { compare } else { compare.inverted() }).filter(|keeps| keeps.is_signed())?;
        // LLVM moves such a test to before a shift.
        let count = if tested == value { 0 } else { Some(self.shifted(value)).filter(|&(x, _)| x == tested)?.1 };
        // The test changes between `turn - 1` and `turn`. At the limit itself, either answer gives the same.
        let turn = i128::from(constant(threshold)?) + i128::from(matches!(keeps, Compare::Sle | Compare::Sgt));
        let at_limit = i128::from(limit) << count..=(i128::from(limit) + 1) << count;
        at_limit.contains(&turn).then_some(Bound {
            value,
            limit,
            is_upper: matches!(keeps, Compare::Slt | Compare::Sle),
        })
    }
}
