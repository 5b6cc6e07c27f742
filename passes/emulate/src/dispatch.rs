//! The recipe for each operation, in either style.

use crate::operation::{Arithmetic, Operation};
use genx::llvm::Value;
use genx_recipes::Words;
use genx_recipes::basic::{self, Wide};
use genx_recipes::extended::{self, Integer};

pub enum Outcome<B: Words> {
    /// An integer of any width up to 64 bits, or a double.
    Bits(Wide<B>),
    /// A float, which is yet to be rounded if the result is a half.
    Float(B::Word),
    Flag(B::Flag),
    WithOverflow(Wide<B>, B::Flag),
}

/// Whether operands narrower than 64 bits are sign-extended.
pub fn has_signed_operands(operation: Operation) -> bool {
    match operation {
        Operation::Resize { signed } => signed,
        Operation::Abs => true,
        Operation::MinMax(order) => order.is_signed(),
        Operation::Saturating(_, signs) | Operation::SaturatingResize(signs) | Operation::WideningMul(signs) => {
            signs.operands
        }
        _ => false,
    }
}

/// `operand` gives an operand of `instruction` in 64 bits; a half or a float is a float in the low word.
/// A select is left to the caller, who has its flag.
pub fn apply<'m, B: Words>(
    b: &B,
    operation: Operation,
    instruction: Value<'m>,
    mut operand: impl FnMut(Value<'m>, bool) -> Wide<B>,
) -> Outcome<B> {
    use Operation as Op;
    let [x, y, z] = [0, 1, 2].map(|index| match index < operation.operand_count() {
        true => operand(instruction.operand(index), has_signed_operands(operation)),
        false => b.constant(0),
    });
    let result = instruction.ty().scalar();
    let as_result = |signed| Integer { bits: result.int_bits().unwrap_or(64), signed };
    let unsigned = |word| basic::extend(b, word, false);
    let funnel = |left| if left { basic::funnel_left } else { basic::funnel_right };
    Outcome::Bits(match operation {
        Op::Arithmetic(Arithmetic::Add) => basic::add(b, x, y),
        Op::Arithmetic(Arithmetic::Sub) => basic::sub(b, x, y),
        Op::Arithmetic(Arithmetic::Mul) | Op::WideningMul(_) => basic::mul(b, x, y),
        Op::Logic(logic) => x.zip(y, |x, y| b.apply(logic.on_words(), &[x, y])),
        Op::Shift(shift) => basic::shift(b, shift, x, y.lo),
        Op::Funnel { left } => funnel(left)(b, x, y, z.lo),
        Op::Rotate { left } => funnel(left)(b, x, x, y.lo),
        Op::Divide { signed, remainder: false } => extended::divide(b, x, y, signed).quotient,
        Op::Divide { signed, remainder: true } => extended::divide(b, x, y, signed).remainder,
        Op::Compare(compare) => return Outcome::Flag(basic::compare(b, compare, x, y)),
        Op::Select => unreachable!("the caller selects"),
        Op::MinMax(order) => basic::pick(b, order, x, y),
        Op::Abs => basic::abs(b, x),
        Op::Resize { .. } | Op::PointerCast => x,
        Op::ToFloat { signed } => match result.float_bits() {
            Some(64) => extended::to_double(b, x, signed),
            Some(32) => return Outcome::Float(extended::to_float(b, x, signed)),
            _ => return Outcome::Float(extended::to_float_for_half(b, x, signed)),
        },
        Op::FromFloat { signed, saturating } => match instruction.operand(0).ty().scalar().float_bits() {
            Some(64) => extended::from_double(b, x, signed, saturating),
            _ => extended::from_float(b, x.lo, signed, saturating),
        },
        Op::Saturating(Arithmetic::Sub, signs) => extended::saturating_sub(b, x, y, signs.operands),
        Op::Saturating(_, signs) => extended::saturating_add(b, x, y, signs.operands, as_result(signs.result)),
        Op::SaturatingResize(signs) => extended::saturate(b, x, signs.operands, as_result(signs.result)),
        Op::SaturatingShift { signed } => extended::saturating_shift(b, x, y.lo, signed),
        Op::Overflowing { arithmetic, signed } => {
            let (result, overflowed) = match arithmetic {
                Arithmetic::Add => extended::overflowing_add(b, x, y, signed),
                Arithmetic::Sub => extended::overflowing_sub(b, x, y, signed),
                Arithmetic::Mul => extended::overflowing_mul(b, x, y, signed),
            };
            return Outcome::WithOverflow(result, overflowed);
        }
        Op::LeadingZeros => unsigned(extended::leading_zeros(b, x)),
        Op::TrailingZeros => unsigned(extended::trailing_zeros(b, x)),
        Op::CountOnes => unsigned(extended::count_ones(b, x)),
        Op::SwapBytes => extended::swap_bytes(b, x),
        Op::ReverseBits => extended::reverse_bits(b, x),
    })
}
