//! Keeps Intel's driver from miscompiling what is selected.
//!
//! The driver folds a negation or a sign extension into the instruction that reads it, as a modifier that the hardware
//! applies with more than 32 bits. It does so even where that changes the result, and its own optimizer uncovers more of
//! both first. An [`Action::Copy`] in between stops it.

use super::{Nodes, Selector};
use crate::graph::{Id, Kind, Node};
use crate::{Action, Instruction, Operand, Source};
use genx_recipes::Op;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;
use std::hash::BuildHasher;

impl Selector<'_> {
    /// The operands for `action`, with a copy of each that it must not read directly.
    pub(super) fn guarded(&mut self, action: Action, bits: u8, operands: &[Operand]) -> SmallVec<Operand, 3> {
        use Op::*;
        let takes_negations = match (action, operands) {
            // LLVM would make an absolute value of `x < 0 ? -x : x`, and one negation of two.
            (Action::Select, &[flag, then, otherwise]) => {
                let tested = self.producer(flag).map_or(&[][..], |compare| &compare.operands);
                then.negated != otherwise.negated && tested.iter().all(|side| side.source != then.source)
            }
            _ => matches!(action, Action::Copy | Action::MulAdd | Action::Add3),
        };
        let extends_sign = |operand: &Operand| operand.piece.signed && operand.piece.bits < bits;
        let are_all_extended = |data: &[Operand]| data.iter().all(|it| extends_sign(it) || it.as_const().is_some());
        let takes_extensions = match action {
            Action::Op(UMin | UMax | UnsignedToFloat | MulHighSigned) => false,
            // LLVM would do these on the narrow values and extend the result, which any reader might then fold.
            Action::Op(And | Or | Xor | AShr | LShr) => !are_all_extended(operands),
            Action::Select => !are_all_extended(&operands[1..]),
            _ => true,
        };
        let misreads_negations = matches!(
            action,
            Action::Compare(_)
                | Action::Mask(_)
                | Action::Op(UMin | UMax | SMin | SMax | LShr | AShr | UnsignedToFloat | SignedToFloat)
                | Action::Op(MulHighUnsigned | MulHighSigned)
        );
        if misreads_negations {
            operands.iter().for_each(|&operand| self.hide_subtraction(operand));
        }
        let guard = |&operand: &Operand| {
            // The first of its two multiplies would get the low half with the sign left in.
            if action == Action::Op(MulHighSigned) && operand.as_const() >= Some(0xffff_8000) {
                return self.push(Action::Broadcast, bits, [operand].into());
            }
            let needs_copy = operand.negated && !takes_negations
                || extends_sign(&operand) && !takes_extensions
                || misreads_negations && self.is_low_bit_mask(operand)
                || action == Action::Select && self.would_saturate(operands, operand)
                || action == Action::Add3 && self.producer(operand).is_some_and(becomes_byte);
            if needs_copy { self.push(Action::Copy, bits, [operand].into()) } else { operand }
        };
        operands.iter().map(guard).collect()
    }

    /// Whether a select of `arm` may be `x < c ? 0 : x - c`. LLVM makes that a saturating sum, in which the driver takes
    /// `x` as signed if the constant is negative.
    fn would_saturate(&self, select: &[Operand], arm: Operand) -> bool {
        let (Some(compare), Some(sum)) = (self.producer(select[0]), self.producer(arm)) else { return false };
        sum.action == Action::Op(Op::Add)
            && sum.operands.iter().any(|addend| addend.as_const().is_some_and(|bits| (bits as i32) < 0))
            && sum.operands.iter().any(|addend| addend.as_const().is_none() && compare.operands.contains(addend))
            && select[1..].iter().any(|other| matches!(other.as_const(), Some(0 | u32::MAX)))
    }

    /// Makes a `mad` of `x - y` and of `!y`. Either is a negation if the driver finds the right thing out about its operands.
    fn hide_subtraction(&mut self, operand: Operand) {
        const MINUS_ONE: Operand = Operand::constant(u32::MAX);
        let Source::Result(index) = operand.source else { return };
        let difference = &mut self.instructions[index as usize];
        if let (Action::Op(Op::Sub), &[x, y]) | (Action::Op(Op::Xor), &[y, x @ MINUS_ONE]) =
            (difference.action, &difference.operands[..])
            && operand.piece.bits == difference.bits
        {
            (difference.action, difference.operands) = (Action::MulAdd, [y, MINUS_ONE, x].into());
        }
    }

    /// Notes whether `operand`, which was selected for `id`, is a lowest bit spread over the word.
    pub(super) fn note_low_bit_mask(&mut self, id: Id, operand: Operand) {
        let (graph, node) = (self.graph, &self.graph[id]);
        let spreads_low_bit = match (node.kind, &graph[node.operands[0]]) {
            (Kind::Op(Op::AShr), shifted) => shifted.known.zeros == i32::MAX as u32,
            (Kind::Select, Node { kind: Kind::Compare(_), operands: [tested, ..], .. }) => {
                node.known.signed == (-1, 0) && graph[*tested].known.max() == 1
            }
            _ => false,
        };
        if let Source::Result(index) = operand.source
            && spreads_low_bit
        {
            self.low_bit_masks.insert(index);
        }
    }

    /// LLVM writes such a mask as `-(x & 1)`.
    fn is_low_bit_mask(&self, operand: Operand) -> bool {
        matches!(operand.source, Source::Result(index) if self.low_bit_masks.contains(&index))
    }

    /// The `sum` that was selected for `id`, or its copy if the driver would find a negation in it.
    pub(super) fn guarded_sum(&mut self, id: Id, sum: Operand) -> Operand {
        if self.is_negation[id.index()] && !sum.negated { self.emit(Action::Copy, 32, &[sum]) } else { sum }
    }

    /// An operand for readers that we do not select.
    pub(super) fn settled(&mut self, id: Id, is_only_moved: bool) -> Operand {
        match self.get(id) {
            operand if operand.negated || (operand.piece.signed || self.is_low_bit_mask(operand)) && !is_only_moved => {
                self.at(id, |selector| selector.emit(Action::Copy, 32, &[operand]))
            }
            operand if is_only_moved => operand,
            operand => {
                self.hide_subtraction(operand);
                operand
            }
        }
    }
}

/// Whether the driver makes a byte of its result. It aborts on a byte in `add3`.
fn becomes_byte(instruction: &Instruction) -> bool {
    match instruction.action {
        Action::Op(Op::AShr) => instruction.operands[1] == Operand::constant(24),
        Action::Op(Op::And | Op::Or | Op::Xor | Op::LShr) => {
            instruction.operands.iter().all(|operand| operand.piece.bits == 8 || operand.as_const().is_some())
        }
        _ => false,
    }
}

/// Which nodes are sums that cancel down to a negation, such as `a - b - a`.
///
/// It evaluates the sums once, with a scrambled number for every other node. A negation always shows, and a chance match
/// only costs a copy.
pub fn find_negations(graph: &Nodes) -> Vec<bool> {
    let mut samples: Vec<u32> = Vec::with_capacity(graph.nodes.len());
    let mut seen = FxHashSet::with_capacity_and_hasher(graph.nodes.len(), FxBuildHasher);
    let is_negation = |(node, index): (&Node, u32)| {
        let operands = || node.operands.map(|id| samples[id.index()]);
        let linear = match (node.kind, graph.as_const(node.operands[1])) {
            (Kind::Const(bits), _) => Some(bits),
            (Kind::Op(op @ (Op::Add | Op::Sub)), _)
            | (Kind::Op(op @ (Op::Mul | Op::Shl)), Some(_))
            | (Kind::Op(op @ Op::Xor), Some(u32::MAX)) => op.evaluate(&operands()),
            _ => None,
        };
        let sample = linear.unwrap_or_else(|| FxBuildHasher.hash_one(FxBuildHasher.hash_one(index)) as u32);
        let is_negation = matches!(node.kind, Kind::Op(Op::Add | Op::Sub)) && seen.contains(&sample.wrapping_neg());
        samples.push(sample);
        seen.insert(sample);
        is_negation
    };
    graph.nodes.iter().zip(0..).map(is_negation).collect()
}
