//! The identities applied as each node is made.
//!
//! Every rule gives an operand, a constant, or an operation on nodes further up, so it ends. None adds poison.

use crate::facts::{self, FLAG, possible};
use crate::graph::{Graph, Id, Kind};
use genx_recipes::{Compare, Logic, Op, Words};

/// A rewrite may uncover another further up. Past this many, the rest are left, to keep the stack shallow.
const DEEPEST_REWRITE: u32 = 12;

fn commutes(op: Op) -> bool {
    use Op::*;
    matches!(op, Add | Carry | Mul | MulHighUnsigned | MulHighSigned | And | Or | Xor | UMin | UMax | SMin | SMax)
}

fn is_float(op: Op) -> bool {
    use Op::*;
    matches!(op, UnsignedToFloat | SignedToFloat | FloatAdd | FloatMul | FloatMulAdd | Reciprocal)
}

/// Whether the result does not depend on how the kernel rounds.
fn is_exact(op: Op, operands: [u32; 3]) -> bool {
    let fits = |magnitude: u32| magnitude.leading_zeros() + magnitude.trailing_zeros() + f32::MANTISSA_DIGITS >= 32;
    match op {
        Op::UnsignedToFloat => fits(operands[0]),
        Op::SignedToFloat => fits((operands[0] as i32).unsigned_abs()),
        Op::Reciprocal => false,
        _ => !is_float(op) || operands == [0; 3],
    }
}

impl Graph<'_> {
    pub(crate) fn simplified(&self, op: Op, mut operands: [Id; 3]) -> Id {
        let order = |id| (self.as_const(id).is_some(), id);
        if commutes(op) && order(operands[0]) > order(operands[1]) {
            operands.swap(0, 1);
        }
        let constants = operands.map(|id| self.as_const(id));
        if let [Some(x), Some(y), Some(z)] = constants
            && is_exact(op, [x, y, z])
        {
            return self.word(op.evaluate(&[x, y, z]).unwrap_or(0));
        }
        let known = facts::of(op, operands.map(|id| self.known(id)));
        let [x, y, z] = operands;
        let depth = self.nesting.replace(self.nesting.get() + 1);
        let simpler = (known.constant().map(|bits| self.word(bits)))
            .or_else(|| self.by_constant(op, x, constants[1]?))
            .or_else(|| (depth < DEEPEST_REWRITE).then(|| self.by_shape(op, x, y, z))?);
        self.nesting.set(depth);
        (simpler.or_else(|| self.is_lowered.then(|| self.lowered(op, operands))?))
            .unwrap_or_else(|| self.intern(Kind::Op(op), operands, known))
    }

    /// Rules for `x op constant`.
    fn by_constant(&self, op: Op, x: Id, constant: u32) -> Option<Id> {
        use Op::*;
        let apply = |op, x, constant| self.apply(op, &[x, self.word(constant)]);
        if op.operand_count() != 2 || is_float(op) {
            return None;
        }
        // A mask is added for free, while a choice of two constants needs one of them in a register.
        if let Some((flag, then, otherwise)) = self.as_choice_of_constants(x).filter(|_| !matches!(op, Add | Sub)) {
            let [then, otherwise] = [then, otherwise].map(|arm| apply(op, self.word(arm), constant));
            return Some(self.select(flag, then, otherwise));
        }
        let inner = |op| self.as_op_by_const(op, x);
        Some(match (op, constant) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, 0) | (Mul, 1) => x,
            (Shl | LShr | AShr, 32..) => Id::ZERO,
            (AShr, _) if self.known(x).signed == (-1, 0) => x,
            (Sub, _) => apply(Add, x, constant.wrapping_neg()),
            (Mul, u32::MAX) => self.sub(Id::ZERO, x),
            (Mul, _) if constant.is_power_of_two() => apply(Shl, x, constant.ilog2()),
            (MulHighUnsigned, 2..) if constant.is_power_of_two() => apply(LShr, x, 32 - constant.ilog2()),
            (MulHighUnsigned, u32::MAX) => self.sub(x, self.apply(Borrow, &[Id::ZERO, x])),
            (Add | Mul | And | Or | Xor, _) if let Some((x, first)) = inner(op) => {
                apply(op, x, op.evaluate(&[first, constant])?)
            }
            (AShr, _) if let Some((x, first)) = inner(op) => apply(op, x, (first + constant).min(31)),
            (Shl | LShr, _) if let Some((x, first)) = inner(op) => apply(op, x, first + constant),
            (Shl, _)
                if let Some((x, first)) = inner(LShr).or(inner(AShr))
                    && first == constant =>
            {
                apply(And, x, u32::MAX << constant)
            }
            (LShr, _)
                if let Some((x, first)) = inner(Shl)
                    && first == constant =>
            {
                apply(And, x, u32::MAX >> constant)
            }
            (LShr, 31) if let Some((x, _)) = inner(AShr) => apply(LShr, x, 31),
            _ => return None,
        })
    }

    fn by_shape(&self, op: Op, x: Id, y: Id, z: Id) -> Option<Id> {
        use Op::*;
        let either_way = |rule: &dyn Fn(Id, Id) -> Option<Id>| rule(x, y).or_else(|| rule(y, x));
        let negation = |id| self.as_op(Sub, id).filter(|&(zero, _)| zero == Id::ZERO).map(|(_, negated)| negated);
        let other_operand = |op, id, one| {
            let (first, second) = self.as_op(op, id)?;
            if first == one { Some(second) } else { (second == one).then_some(first) }
        };
        match op {
            And | Or | UMin | UMax | SMin | SMax if x == y => Some(x),
            Sub | Xor | Borrow if x == y => Some(Id::ZERO),
            Add if self.are_complementary(x, y) => Some(self.or(x, y)),
            Carry if self.are_complementary(x, y) => Some(Id::ZERO),
            Add => either_way(&|x, y| Some(self.sub(x, negation(y).filter(|_| self.as_const(x).is_none())?))),
            Sub => other_operand(Add, x, y).or_else(|| Some(self.add(x, negation(y)?))),
            And => either_way(&|x, y| {
                if possible(self.known(x)) & !self.known(y).ones == 0 {
                    return Some(x);
                }
                match self.as_choice_of_constants(y).filter(|_| self.known(x).signed != (-1, 0))? {
                    (flag, u32::MAX, 0) => Some(self.select(flag, x, Id::ZERO)),
                    (flag, 0, u32::MAX) => Some(self.select(flag, Id::ZERO, x)),
                    _ => None,
                }
            }),
            Or => either_way(&|x, y| {
                let adds_nothing = possible(self.known(y)) & !self.known(x).ones == 0;
                adds_nothing.then_some(x).or_else(|| self.merged_selects(x, y)).or_else(|| self.rotation(x, y))
            }),
            Xor => either_way(&|x, y| other_operand(Xor, x, y).or_else(|| self.majority(x, y)))
                .or_else(|| self.shifted_together(x, y)),
            AShr if self.known(x).is_non_negative() => Some(self.lshr(x, y)),
            Abs if self.known(x).is_non_negative() => Some(x),
            MulHighSigned if self.known(x).is_non_negative() && self.known(y).is_non_negative() => {
                Some(self.mul_high(x, y))
            }
            UMin | UMax | SMin | SMax => {
                let order = if matches!(op, UMin | UMax) { Compare::Ule } else { Compare::Sle };
                either_way(&|less, more| {
                    (facts::compare(order, self.known(less), self.known(more))?)
                        .then_some(if matches!(op, UMin | SMin) { less } else { more })
                })
            }
            Funnel => self.simpler_funnel(x, y, z),
            _ => None,
        }
    }

    /// Whether they are `a & mask` and `b & !mask`, which LLVM likes to add.
    fn are_complementary(&self, x: Id, y: Id) -> bool {
        let inverts = |a, b| self.as_op_by_const(Op::Xor, a) == Some((b, u32::MAX));
        self.as_op(Op::And, x).zip(self.as_op(Op::And, y)).is_some_and(|(x, y)| {
            [x.0, x.1].into_iter().any(|a| [y.0, y.1].into_iter().any(|b| inverts(a, b) || inverts(b, a)))
        })
    }

    /// `a & (b ^ c) ^ b & c` in a form whose `xor`s are shared when one majority's operands slide into the next.
    fn majority(&self, x: Id, y: Id) -> Option<Id> {
        let ((first, second), pair) = (self.as_op(Op::And, x).filter(|_| !self.costs.bfn)?, self.as_op(Op::And, y)?);
        let is_either = |id| self.as_op(Op::Xor, id) == Some(pair);
        let mut all = [if is_either(first) { second } else { is_either(second).then_some(first)? }, pair.0, pair.1];
        all.sort();
        Some(self.xor(all[1], self.and(self.xor(all[0], all[1]), self.xor(all[1], all[2]))))
    }

    /// `(flag ? a : 0) | (flag ? 0 : b)` is `flag ? a : b`.
    fn merged_selects(&self, x: Id, y: Id) -> Option<Id> {
        match (self.shape(x), self.shape(y)) {
            ((Kind::Select, [flag, then, Id::ZERO]), (Kind::Select, [same, Id::ZERO, otherwise])) if flag == same => {
                Some(self.select(flag, then, otherwise))
            }
            // LLVM turns `word < 0 ? a : 0` into `a & sign(word)`.
            ((Kind::Op(Op::And), [first, second, _]), (Kind::Select, [flag, Id::ZERO, otherwise])) => {
                let (Kind::Compare(Compare::Slt), [word, Id::ZERO, _]) = self.shape(flag) else { return None };
                let is_sign = |id| self.as_op_by_const(Op::AShr, id) == Some((word, 31));
                let then = if is_sign(first) { second } else { is_sign(second).then_some(first)? };
                Some(self.select(flag, then, otherwise))
            }
            _ => None,
        }
    }

    /// `a << n ^ b << n` is `(a ^ b) << n`. With `bfn`, the `xor` that this spares is free anyway.
    fn shifted_together(&self, x: Id, y: Id) -> Option<Id> {
        [Op::Shl, Op::LShr].into_iter().filter(|_| !self.costs.bfn).find_map(|shift| {
            let ((first, count), (second, same)) = (self.as_op(shift, x)?, self.as_op(shift, y)?);
            (count == same && self.as_const(count).is_none())
                .then(|| self.apply(shift, &[self.xor(first, second), count]))
        })
    }

    fn rotation(&self, x: Id, y: Id) -> Option<Id> {
        let ((word, left), (same, right)) = (self.as_op_by_const(Op::Shl, x)?, self.as_op_by_const(Op::LShr, y)?);
        (self.costs.rotate && word == same && left + right == 32).then(|| self.funnel(word, word, self.word(left)))
    }

    /// A funnel by a constant becomes its two shifts, so that each can fold on its own.
    fn simpler_funnel(&self, high: Id, low: Id, count: Id) -> Option<Id> {
        let known = self.known(count);
        if (known.zeros | known.ones) & 31 == 31 {
            return match known.ones & 31 {
                0 => Some(high),
                _ if high == low && self.costs.rotate && self.as_const(count).is_some() => None,
                left => Some(self.or(self.shl(high, self.word(left)), self.lshr(low, self.word(32 - left)))),
            };
        }
        if high == low && self.as_const(high) == Some(u32::MAX) {
            return Some(high);
        }
        if self.known(low).max() <= 1 && high != low || low == Id::ZERO {
            return Some(self.shl(high, self.and(count, self.word(31))));
        }
        if let Some((Id::ZERO, negated)) = self.as_op(Op::Sub, count)
            && let Some((unmasked, 31)) = self.as_op_by_const(Op::And, negated)
        {
            return Some(self.funnel(high, low, self.sub(Id::ZERO, unmasked)));
        }
        let (unmasked, mask) = self.as_op_by_const(Op::And, count)?;
        (mask & 31 == 31).then(|| self.funnel(high, low, unmasked))
    }

    pub(crate) fn as_choice_of_constants(&self, id: Id) -> Option<(Id, u32, u32)> {
        let (Kind::Select, [flag, then, otherwise]) = self.shape(id) else { return None };
        Some((flag, self.as_const(then)?, self.as_const(otherwise)?))
    }

    pub(crate) fn simplified_compare(&self, compare: Compare, x: Id, y: Id) -> Id {
        let same = (x == y).then_some(compare.outcomes()[1]);
        if let Some(answer) = same.or_else(|| facts::compare(compare, self.known(x), self.known(y))) {
            return self.word(answer.into());
        }
        if (self.as_const(x).is_some(), x) > (self.as_const(y).is_some(), y) {
            return self.compare(compare.swapped(), y, x);
        }
        if let (Some((flag, then, otherwise)), Some(constant)) = (self.as_choice_of_constants(x), self.as_const(y)) {
            return match [then, otherwise].map(|arm| compare.evaluate(arm, constant)) {
                [true, false] => flag,
                [false, true] => self.invert(flag),
                [both, _] => self.word(both.into()),
            };
        }
        self.intern(Kind::Compare(compare), [x, y, Id::ZERO], FLAG)
    }

    pub(crate) fn simplified_logic(&self, logic: Logic, x: Id, y: Id) -> Id {
        match (logic, self.as_const(x), self.as_const(y)) {
            (_, Some(_), None) => self.logic(logic, y, x),
            (Logic::And, _, Some(0)) | (Logic::Or, _, Some(1)) => y,
            (Logic::Xor, _, Some(1)) => self.invert(x),
            (_, _, Some(_)) => x,
            (Logic::Xor, ..) if x == y => Id::ZERO,
            _ if x == y => x,
            _ => self.intern(Kind::Logic(logic), [x.min(y), x.max(y), Id::ZERO], FLAG),
        }
    }

    pub(crate) fn simplified_invert(&self, flag: Id) -> Id {
        match self.shape(flag) {
            (Kind::Const(bits), _) => self.word(bits ^ 1),
            (Kind::Invert, [inverted, ..]) => inverted,
            _ => self.intern(Kind::Invert, [flag, Id::ZERO, Id::ZERO], FLAG),
        }
    }

    pub(crate) fn simplified_select(&self, flag: Id, then: Id, otherwise: Id) -> Id {
        let decided = |arm, side: usize| match self.shape(arm) {
            (Kind::Select, operands) if operands[0] == flag => operands[side],
            _ => arm,
        };
        let (then, otherwise) = (decided(then, 1), decided(otherwise, 2));
        match self.shape(flag) {
            _ if then == otherwise => then,
            (Kind::Const(bits), _) => [otherwise, then][bits as usize],
            (Kind::Invert, [inverted, ..]) => self.select(inverted, otherwise, then),
            (Kind::Compare(compare), [x, y, _]) if [x, y] == [then, otherwise] || [y, x] == [then, otherwise] => {
                let [less, _, greater] = if x == then { compare } else { compare.swapped() }.outcomes();
                match (less, greater, compare.is_signed()) {
                    (true, true, _) => then,
                    (false, false, _) => otherwise,
                    (true, false, signed) => self.apply(if signed { Op::SMin } else { Op::UMin }, &[x, y]),
                    (false, true, signed) => self.apply(if signed { Op::SMax } else { Op::UMax }, &[x, y]),
                }
            }
            _ => self.intern(Kind::Select, [flag, then, otherwise], self.known(then).or(self.known(otherwise))),
        }
    }
}
