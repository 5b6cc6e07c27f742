//! Adds, multiplies and left shifts, flattened to a sum of products and covered with `mad` and `add3`.
//!
//! A shift and an `or` of disjoint bits are one `mad`. A multiple of 2^16 is a 16-bit add into the upper half, which
//! also splits a 32x32 multiply into two cheaper ones.

use super::{Nodes, Selector, Want};
use crate::facts::possible;
use crate::graph::{Id, Kind};
use crate::{Action, Operand};
use genx_recipes::Op;
use smallvec::SmallVec;

/// More terms would keep too many registers waiting for one sum.
const MOST_TERMS: usize = 8;
/// Each takes a register for a whole loop.
const MOST_BROADCASTS: usize = 16;
const MINUS_ONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Factor {
    Word(Id),
    Product(Id, Id),
    Mask { flag: Id, inverted: bool },
}

type Terms = SmallVec<(Factor, u32), MOST_TERMS>;
type Products = SmallVec<[Operand; 2], 4>;

/// What remains to be added up.
#[derive(Default)]
struct Parts {
    /// Each with whether the sum may overwrite it.
    addends: SmallVec<(Operand, bool), MOST_TERMS>,
    products: Products,
    /// 16-bit products for the upper half.
    uppers: Products,
    constant: u32,
}

impl Nodes {
    /// The word and the constant that `id` is the product of.
    fn as_multiple(&self, id: Id) -> Option<(Id, u32)> {
        self.as_op_by_const(Op::Shl, id).map(|(x, count)| (x, 1 << count)).or_else(|| self.as_op_by_const(Op::Mul, id))
    }

    pub(super) fn is_sum(&self, id: Id) -> bool {
        let [x, y, _] = self[id].operands;
        match self[id].kind {
            Kind::Op(Op::Add | Op::Sub | Op::Mul) => true,
            Kind::Op(Op::Shl) => self.as_const(y).is_some(),
            Kind::Op(Op::Or | Op::Xor) => {
                possible(self[x].known) & possible(self[y].known) == 0
                    && self.as_const(y).is_none()
                    && [x, y].into_iter().any(|operand| self.as_multiple(operand).is_some())
            }
            _ => false,
        }
    }
}

impl Selector<'_> {
    pub(super) fn sum(&mut self, id: Id) -> Operand {
        let (terms, constant) = self.terms(id);
        if let Some(signed) = self.graph.half_sign(id)
            && self.halves_are_cheaper()
            && (self.may_be_narrow() || terms.len() > 3)
            && !terms.iter().any(|&(factor, _)| matches!(factor, Factor::Word(id) if self.graph.is_interleaved(id)))
        {
            let half = self.add_up(&terms, constant, 16);
            return self.piece(half, 16, 0, signed);
        }
        self.add_up(&terms, constant, 32)
    }

    pub(super) fn low_half_of_sum(&mut self, id: Id) -> Operand {
        let (terms, constant) = self.terms(id);
        let half = self.add_up(&terms, constant, 16);
        self.half(half, 0)
    }

    /// `root` as a constant plus multiples of other things.
    fn terms(&self, root: Id) -> (Terms, u32) {
        let (mut terms, mut constant) = (Terms::new(), 0_u32);
        let mut pending: SmallVec<(Id, u32, bool), MOST_TERMS> = [(root, 1, true)].into();
        while let Some((id, scale, is_own)) = pending.pop() {
            let node = &self.graph[id];
            let [x, y, _] = node.operands;
            // A uniform part is cheaper on its own, as a scalar.
            let is_alike = node.lanes == self.graph[root].lanes;
            let folds = id == root || is_own && is_alike && self.is_foldable(id);
            let has_room = terms.len() + pending.len() + 2 <= MOST_TERMS;
            let (factor, scale) = if let Some(bits) = self.graph.as_const(id) {
                constant = constant.wrapping_add(bits.wrapping_mul(scale));
                continue;
            } else if let Some((x, multiple)) = self.graph.as_multiple(id)
                && let scale = scale.wrapping_mul(multiple)
                // A `mad` costs what an add does, so it may repeat a multiply that others need too.
                && self.usage(id).partner.is_none()
                && (folds || is_own && is_alike && node.place.block == self.graph[root].place.block && Operand::constant(scale).is_narrow())
            {
                pending.push((x, scale, folds));
                continue;
            } else if folds && node.kind == Kind::Op(Op::Mul) && scale == 1 {
                (Factor::Product(x, y), 1)
            } else if folds
                && has_room
                && matches!(scale, 1 | MINUS_ONE)
                && node.kind != Kind::Op(Op::Mul)
                && self.graph.is_sum(id)
            {
                let second = if node.kind == Kind::Op(Op::Sub) { scale.wrapping_neg() } else { scale };
                pending.extend([(y, second, true), (x, scale, true)]);
                continue;
            } else if let Some((flag, inverted, chosen)) = self.as_scaled_mask(id).filter(|_| folds)
                && matches!(scale.wrapping_mul(chosen), 1 | MINUS_ONE)
            {
                (Factor::Mask { flag, inverted }, scale.wrapping_mul(chosen).wrapping_neg())
            } else {
                (Factor::Word(id), scale)
            };
            match terms.iter_mut().find(|(seen, _)| *seen == factor && matches!(factor, Factor::Word(_))) {
                Some((_, total)) => *total = total.wrapping_add(scale),
                None => terms.push((factor, scale)),
            }
        }
        (terms, constant)
    }

    fn add_up(&mut self, terms: &Terms, constant: u32, bits: u8) -> Operand {
        let mut parts = Parts { constant, ..Parts::default() };
        let fit = |selector: &mut Self, operand| if bits == 16 { selector.low_bits(operand) } else { operand };
        for &(factor, scale) in terms {
            let scale = fit(self, Operand::constant(scale));
            match factor {
                _ if scale == Operand::ZERO => {}
                Factor::Word(id) => {
                    let word = self.get(id);
                    let (word, is_spare) = (fit(self, word), self.usage(id).is_foldable);
                    match scale.as_const() {
                        Some(1) => parts.addends.push((word, is_spare)),
                        Some(MINUS_ONE) => parts.addends.push((word.negate(), false)),
                        _ => self.split_product(&mut parts, [word, scale], terms.len() > 1),
                    }
                }
                Factor::Product(x, y) => {
                    let factors = [x, y].map(|id| self.get(id)).map(|word| fit(self, word));
                    self.split_product(&mut parts, factors, terms.len() > 1);
                }
                Factor::Mask { flag, inverted } => {
                    // Read as a narrower piece, the mask is not turned back into a flag and a predicated add.
                    let mask = self.mask(flag, inverted);
                    let mask = self.piece(mask, mask.piece.bits / 2, 0, true);
                    parts.addends.push((if scale.as_const() == Some(1) { mask } else { mask.negate() }, false));
                }
            }
        }
        self.accumulate(parts, bits)
    }

    /// Adds `x * y` to `parts`, as products that have a 16-bit factor if that is cheaper.
    fn split_product(&mut self, parts: &mut Parts, [x, y]: [Operand; 2], has_company: bool) {
        let is_vector = self.graph[self.current].lanes > 1;
        let is_last = self.usage(self.current).want == Want::Interleaved;
        let (cheap, strided_mad) = (self.halves_are_cheaper(), self.graph.costs.has_strided_mad());
        if has_company && !is_last && !cheap && !strided_mad && self.scale_from_register(parts, x, y) {
            return;
        }
        let splits = is_vector
            && match y.as_const() {
                _ if y.is_narrow() => false,
                Some(scale) if scale & 0xffff == 0 => {
                    has_company && (cheap || !is_last && (strided_mad || scale == 1 << 16))
                }
                _ if x.is_narrow() => false,
                Some(_) => has_company || !is_last && (cheap || strided_mad),
                None => has_company && cheap,
            };
        if !splits {
            return parts.products.push(if x.is_narrow() && !y.is_narrow() && y.as_const().is_none() {
                [y, x]
            } else {
                [x, y]
            });
        }
        // `mad` takes a 16-bit factor only from the low half of a packed word.
        let is_input =
            |operand| self.producer(operand).is_some_and(|producer| matches!(producer.action, Action::Input(_)));
        let [x, y] = if is_input(y) && !is_input(x) { [y, x] } else { [x, y] };
        let [low, high] = [0, 1].map(|index| self.half(y, index));
        if low != Operand::ZERO {
            parts.products.push([x, low]);
        }
        parts.uppers.push([self.low_bits(x), high]);
    }

    /// Adds `x * scale` as one or two `mad`s, of which one multiplies the low half of `x` by the upper half of `scale`.
    /// That must fill a register, which a loop sets up once. Gives whether it did.
    fn scale_from_register(&mut self, parts: &mut Parts, x: Operand, scale: Operand) -> bool {
        let Some(bits) = scale
            .as_const()
            .filter(|&bits| bits != 1 << 16 && !scale.is_narrow() && self.is_own_word(x) && self.lanes(x) > 1)
        else {
            return false;
        };
        let upper = bits & 0xffff_0000;
        if !self.broadcasts.contains(&upper) {
            if self.broadcasts.len() == MOST_BROADCASTS {
                return false;
            }
            self.broadcasts.push(upper);
        }
        let register = self.emit(Action::Broadcast, 32, &[Operand::constant(upper)]);
        self.instructions.last_mut().expect("just emitted").lanes = self.lanes(x);
        parts.products.push([register, self.half(x, 0)]);
        parts.products.extend((bits != upper).then(|| [x, Operand::constant(bits & 0xffff)]));
        true
    }

    fn multiply(&mut self, [x, y]: [Operand; 2], bits: u8) -> Operand {
        match y.as_const() {
            Some(1) => x,
            Some(scale) if scale.is_power_of_two() => {
                self.emit(Action::Op(Op::Shl), bits, &[x, Operand::constant(scale.ilog2())])
            }
            _ => self.emit(Action::Op(Op::Mul), bits, &[x, y]),
        }
    }

    fn add(&mut self, x: Operand, y: Operand, bits: u8) -> Operand {
        match (x.negated, y.negated) {
            (true, true) => self.emit(Action::MulAdd, bits, &[y.negate(), Operand::constant(MINUS_ONE), x]),
            (false, true) => self.emit(Action::Op(Op::Sub), bits, &[x, y.negate()]),
            (true, false) => self.emit(Action::Op(Op::Sub), bits, &[y, x.negate()]),
            (false, false) => self.emit(Action::Op(Op::Add), bits, &[x, y]),
        }
    }

    fn accumulate(&mut self, Parts { mut addends, mut products, mut uppers, constant }: Parts, bits: u8) -> Operand {
        let lanes = self.graph[self.current].lanes;
        // A product without a 16-bit factor has no `mad`, and a scalar gains nothing from one with a variable factor.
        products.retain(|&[x, y]| {
            let fuses = y.is_narrow()
                && y.as_const() != Some(1)
                && (lanes > 1 || y.as_const().is_some())
                && self.lanes(x).max(self.lanes(y)) == lanes;
            if !fuses {
                addends.push((self.multiply([x, y], bits), y.as_const() != Some(1)));
            }
            fuses
        });
        let constant = Operand::constant(if bits == 16 { constant as i16 as u32 } else { constant });
        let mut uniform = (constant != Operand::ZERO).then_some(constant);
        addends.retain(|&(addend, _)| {
            let is_uniform = self.lanes(addend) < lanes;
            if is_uniform {
                uniform = Some(uniform.map_or(addend, |sum| self.add(addend, sum, bits)));
            }
            !is_uniform
        });
        // `add3` takes 16-bit pieces only before its last operand, and bytes not at all.
        let has_add3 = self.graph.costs.add3 && bits == 32;
        addends
            .sort_by_key(|&(addend, _)| (has_add3 && addend.piece.bits != 16, addend.piece.bits == 8, addend.negated));
        let before_bytes = addends.iter().take_while(|(addend, _)| addend.piece.bits != 8).count();
        if let Some(uniform) = uniform {
            addends.insert(before_bytes, (uniform, false));
        }
        // Only a plain add is sure to write every other word directly.
        let last = addends.last().map(|&(last, _)| last).filter(|last| {
            bits == 32
                && self.usage(self.current).want == Want::Interleaved
                && (addends.len() > 1 || !products.is_empty() && (last.is_piece() || last.negated))
        });
        let (mut addends, mut products) =
            (&addends[..addends.len() - usize::from(last.is_some())], products.as_slice());

        let (mut sum, mut is_spare) = match (addends, products) {
            ([first, rest @ ..], _) if first.0.as_const().is_none() || products.is_empty() => {
                addends = rest;
                *first
            }
            (_, [first, rest @ ..]) => {
                products = rest;
                (self.multiply(*first, bits), true)
            }
            _ => (Operand::ZERO, false),
        };
        loop {
            let in_place = is_spare && self.is_own_word(sum);
            if !uppers.is_empty() && (in_place || addends.is_empty() && products.is_empty()) {
                sum = self.add_to_upper_half(sum, std::mem::take(&mut uppers), in_place);
            }
            (sum, addends, products) = match (addends, products) {
                ([(x, _), (y, _), rest @ ..], _)
                    if has_add3 && sum.piece.bits.min(x.piece.bits) > 8 && !y.is_piece() =>
                {
                    (self.emit(Action::Add3, bits, &[sum, *x, *y]), rest, products)
                }
                ([(x, _), rest @ ..], _) => (self.add(sum, *x, bits), rest, products),
                (_, [[x, y], rest @ ..]) => (self.emit(Action::MulAdd, bits, &[*x, *y, sum]), addends, rest),
                ([], []) => return last.map_or(sum, |last| self.add(sum, last, bits)),
            };
            is_spare = true;
        }
    }

    fn add_to_upper_half(&mut self, word: Operand, products: Products, in_place: bool) -> Operand {
        let mut parts = Parts { products, ..Parts::default() };
        match self.half(word, 1) {
            high if high.as_const().is_some() => parts.constant = high.as_const().unwrap_or(0),
            high => parts.addends.push((high, false)),
        }
        let high = self.accumulate(parts, 16);
        if in_place { self.emit(Action::Insert(1), 32, &[word, high]) } else { self.pack([word, high]) }
    }
}
