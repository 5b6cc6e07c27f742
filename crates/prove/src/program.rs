//! A recipe written down as a list of word operations, to be run many times and in many ways.

use crate::Shape;
use genx_recipes::{Compare, Halves, Known, Logic, Op, Words};
use indexmap::IndexSet;
use std::cell::RefCell;

/// Operands are places of earlier steps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// The low and high words of the three operands, in order.
    Input(usize),
    Word(u32),
    Apply(Op, Vec<usize>),
    Compare(Compare, [usize; 2]),
    Logic(Logic, [usize; 2]),
    Invert([usize; 1]),
    Select([usize; 3]),
}

impl Step {
    fn operands(&self) -> &[usize] {
        match self {
            Self::Input(_) | Self::Word(_) => &[],
            Self::Apply(_, operands) => operands,
            Self::Compare(_, operands) | Self::Logic(_, operands) => operands,
            Self::Invert(operands) => operands,
            Self::Select(operands) => operands,
        }
    }
}

/// Takes three 64-bit operands to two 64-bit results.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    /// `None` stands where no result needs the step.
    steps: Vec<Option<Step>>,
    results: [Halves<usize>; 2],
}

impl Program {
    pub fn record(
        shapes: [Shape; 3],
        recipe: impl FnOnce(&Recorder, [Halves<usize>; 3]) -> [Halves<usize>; 2],
    ) -> Self {
        let recorder = Recorder { steps: RefCell::default(), facts: shapes.map(Shape::known) };
        let operands = [0, 1, 2].map(|operand| {
            shapes[operand].operand(&recorder, |half, _| recorder.push(Step::Input(2 * operand + half)))
        });
        let results = recipe(&recorder, operands);

        let mut steps: Vec<_> = recorder.steps.into_inner().into_iter().map(Some).collect();
        let mut needed = vec![false; steps.len()];
        results.iter().flat_map(|result| [result.lo, result.hi]).for_each(|word| needed[word] = true);
        for (place, step) in steps.iter_mut().enumerate().rev() {
            step.take_if(|_| !needed[place]);
            step.iter().flat_map(Step::operands).for_each(|&operand| needed[operand] = true);
        }
        Self { steps, results }
    }

    pub fn replay<B: Words>(&self, b: &B, operands: [Halves<B::Word>; 3]) -> [Halves<B::Word>; 2] {
        let (mut words, mut flags) = (vec![None; self.steps.len()], vec![None; self.steps.len()]);
        for (place, step) in self.steps.iter().enumerate() {
            let word = |place: usize| -> B::Word { words[place].expect("a word that came before") };
            let flag = |place: usize| -> B::Flag { flags[place].expect("a flag that came before") };
            match *step {
                None => {}
                Some(Step::Input(half)) => {
                    words[place] = Some([operands[half / 2].lo, operands[half / 2].hi][half % 2])
                }
                Some(Step::Word(bits)) => words[place] = Some(b.word(bits)),
                Some(Step::Apply(op, ref places)) => {
                    let padded = [0, 1, 2].map(|index: usize| word(places[index.min(places.len() - 1)]));
                    words[place] = Some(b.apply(op, &padded[..places.len()]));
                }
                Some(Step::Compare(compare, [x, y])) => flags[place] = Some(b.compare(compare, word(x), word(y))),
                Some(Step::Logic(logic, [x, y])) => flags[place] = Some(b.logic(logic, flag(x), flag(y))),
                Some(Step::Invert([x])) => flags[place] = Some(b.invert(flag(x))),
                Some(Step::Select([chosen, x, y])) => words[place] = Some(b.select(flag(chosen), word(x), word(y))),
            }
        }
        self.results.map(|result| result.map(|place| words[place].expect("a result")))
    }
}

/// Writes down what a recipe does. It knows the shapes of the operands and integer constants, and infers nothing else.
pub struct Recorder {
    steps: RefCell<IndexSet<Step>>,
    facts: [Halves<Known>; 3],
}

impl Recorder {
    fn push(&self, step: Step) -> usize {
        self.steps.borrow_mut().insert_full(step).0
    }
}

impl Words for Recorder {
    type Word = usize;
    type Flag = usize;

    fn word(&self, bits: u32) -> usize {
        self.push(Step::Word(bits))
    }

    fn apply(&self, op: Op, operands: &[usize]) -> usize {
        assert_eq!(operands.len(), op.operand_count(), "{op:?}");
        let constants: Option<Vec<_>> = operands.iter().map(|&operand| self.known(operand).constant()).collect();
        match constants.filter(|_| !crate::numbers::is_float(op)).and_then(|constants| op.evaluate(&constants)) {
            Some(bits) => self.word(bits),
            None => self.push(Step::Apply(op, operands.to_vec())),
        }
    }

    fn compare(&self, compare: Compare, x: usize, y: usize) -> usize {
        self.push(Step::Compare(compare, [x, y]))
    }

    fn logic(&self, logic: Logic, x: usize, y: usize) -> usize {
        self.push(Step::Logic(logic, [x, y]))
    }

    fn invert(&self, flag: usize) -> usize {
        self.push(Step::Invert([flag]))
    }

    fn select(&self, flag: usize, then: usize, otherwise: usize) -> usize {
        self.push(Step::Select([flag, then, otherwise]))
    }

    fn known(&self, word: usize) -> Known {
        match self.steps.borrow()[word] {
            Step::Word(bits) => Known::exactly(bits),
            Step::Input(half) => [self.facts[half / 2].lo, self.facts[half / 2].hi][half % 2],
            _ => Known::NOTHING,
        }
    }

    fn is_sign_extended(&self, x: Halves<usize>) -> bool {
        x.hi == self.sign(x.lo) || self.known(x.hi).is_zero() && self.known(x.lo).is_non_negative()
    }
}
