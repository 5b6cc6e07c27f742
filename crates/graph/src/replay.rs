//! What a program means, in terms of words. Tests run it on numbers, and the prover on SMT terms.

use crate::{Action, Operand, Piece, Program, Source};
use genx_recipes::{Compare, Op, Words};

pub enum Replayed<B: Words> {
    Word(B::Word),
    Flag(B::Flag),
}

impl<B: Words> Clone for Replayed<B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B: Words> Copy for Replayed<B> {}

impl<B: Words> Replayed<B> {
    /// A flag gives 0 or 1.
    pub fn word(self, b: &B) -> B::Word {
        match self {
            Self::Word(word) => word,
            Self::Flag(flag) => b.select(flag, b.word(1), b.word(0)),
        }
    }

    pub fn flag(self, b: &B) -> B::Flag {
        match self {
            Self::Word(word) => b.compare(Compare::Ne, word, b.word(0)),
            Self::Flag(flag) => flag,
        }
    }
}

fn extract<B: Words>(b: &B, word: B::Word, Piece { bits, index, signed }: Piece) -> B::Word {
    let (bits, index) = (u32::from(bits), u32::from(index));
    let at_top = b.shl(word, b.word(32 - bits * (index + 1)));
    b.apply(if signed { Op::AShr } else { Op::LShr }, &[at_top, b.word(32 - bits)])
}

impl Program {
    /// The outputs of a program without phis, from its inputs by number.
    pub fn replay<B: Words>(&self, b: &B, inputs: &[Replayed<B>]) -> Vec<Replayed<B>> {
        let mut results = vec![Replayed::Word(b.word(0)); self.instructions.len()];
        let read = |results: &[Replayed<B>], operand: Operand| match operand.source {
            Source::Const(bits) => Replayed::Word(b.word(bits)),
            Source::Result(index) if operand.piece == Piece::WHOLE && !operand.negated => results[index as usize],
            Source::Result(index) => {
                let word = extract(b, results[index as usize].word(b), operand.piece);
                Replayed::Word(if operand.negated { b.sub(b.word(0), word) } else { word })
            }
        };
        for &index in &self.order {
            let instruction = &self.instructions[index as usize];
            let word = |at: usize| read(&results, instruction.operands[at]).word(b);
            let flag = |at: usize| read(&results, instruction.operands[at]).flag(b);
            let half = |word, index: u8| b.shl(b.and(word, b.word(0xffff)), b.word(16 * u32::from(index)));
            // Seen at the top of a word, a 16-bit number orders as it does in a 16-bit instruction.
            let raised = |at| b.shl(word(at), b.word(32 - u32::from(instruction.bits)));
            let lowered = |word| b.lshr(word, b.word(32 - u32::from(instruction.bits)));
            use Replayed::{Flag, Word};
            results[index as usize] = match instruction.action {
                Action::Input(number) => inputs[number as usize],
                Action::Op(Op::Funnel) => Word(b.funnel(word(0), word(0), word(1))),
                Action::Op(op @ (Op::LShr | Op::AShr)) => Word(lowered(b.apply(op, &[raised(0), word(1)]))),
                Action::Op(op @ (Op::UMin | Op::UMax | Op::SMin | Op::SMax)) => {
                    Word(lowered(b.apply(op, &[raised(0), raised(1)])))
                }
                Action::Op(op) => Word(b.apply(op, &(0..op.operand_count()).map(word).collect::<Vec<_>>())),
                Action::RotateRight => Word(b.funnel(word(0), word(0), b.sub(b.word(0), word(1)))),
                Action::WideMul { .. } => Word(b.mul(word(0), word(1))),
                Action::HighWord => {
                    let Source::Result(low) = instruction.operands[0].source else {
                        unreachable!("a product is an instruction")
                    };
                    let product = &self.instructions[low as usize];
                    let op = if product.action == (Action::WideMul { signed: true }) {
                        Op::MulHighSigned
                    } else {
                        Op::MulHighUnsigned
                    };
                    Word(b.apply(op, &[0, 1].map(|at| read(&results, product.operands[at]).word(b))))
                }
                Action::Copy | Action::Broadcast => Word(word(0)),
                Action::MulAdd => Word(b.add(b.mul(word(0), word(1)), word(2))),
                Action::Add3 => Word(b.add(b.add(word(0), word(1)), word(2))),
                Action::BitFunction(table) => {
                    Word((0..8).filter(|row| table >> row & 1 != 0).fold(b.word(0), |bits, row| {
                        let literal = |at: usize| if row >> at & 1 != 0 { word(at) } else { b.not(word(at)) };
                        b.or(bits, b.and(b.and(literal(0), literal(1)), literal(2)))
                    }))
                }
                Action::Compare(compare) => Flag(b.compare(compare, raised(0), raised(1))),
                Action::Mask(compare) => {
                    Word(b.select(b.compare(compare, raised(0), raised(1)), b.word(u32::MAX), b.word(0)))
                }
                Action::Logic(logic) => Flag(b.logic(logic, flag(0), flag(1))),
                Action::Invert => Flag(b.invert(flag(0))),
                Action::Select => Word(b.select(flag(0), word(1), word(2))),
                Action::Insert(index) => {
                    Word(b.or(b.and(word(0), b.word(0xffff_0000 >> (16 * index))), half(word(1), index)))
                }
                Action::Pack => Word(b.or(half(word(0), 0), half(word(1), 1))),
            };
        }
        self.outputs.iter().map(|&output| read(&results, output)).collect()
    }
}
