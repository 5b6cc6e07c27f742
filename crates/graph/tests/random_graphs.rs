//! Whatever a graph compiles to gives what its operations give, and is poison only where they are.

use genx_graph::{Action, Costs, Graph, Output, Replayed, Storage};
use genx_prove::{Numbers, Rounding};
use genx_recipes::{Compare, Known, Logic, Op, Words};
use rand::prelude::*;

const OPS: &[Op] = {
    use Op::*;
    &[
        Add,
        Add,
        Add,
        Sub,
        Sub,
        Carry,
        Carry,
        Borrow,
        Mul,
        Mul,
        MulHighUnsigned,
        MulHighSigned,
        And,
        And,
        And,
        Or,
        Or,
        Xor,
        Xor,
        Shl,
        Shl,
        LShr,
        LShr,
        AShr,
        Funnel,
        Funnel,
        UMin,
        UMax,
        SMin,
        SMax,
        Abs,
        LeadingZeros,
        LowestBit,
        CountOnes,
        ReverseBits,
    ]
};

/// Operands are indices of earlier words or flags.
#[derive(Debug)]
enum Step {
    Const(u32),
    Apply(Op, [usize; 3]),
    Compare(Compare, usize, usize),
    Logic(Logic, usize, usize),
    Invert(usize),
    Select(usize, usize, usize),
}

fn bits(random: &mut SmallRng) -> u32 {
    let run = u32::MAX >> random.random_range(0..32);
    let edges = [0, 1, 0xff, 0xffff, 0x1_0000, 0xffff_0000, 1 << 31, u32::MAX];
    let bits = match random.random_range(0..6) {
        0 => random.random(),
        1 => random.random::<u32>() & run,
        2 => run << random.random_range(0..32),
        3 => run.wrapping_add(random.random_range(0..3)),
        _ => *edges.choose(random).unwrap(),
    };
    if random.random_ratio(1, 6) { !bits } else { bits }
}

fn steps(random: &mut SmallRng, inputs: usize) -> Vec<Step> {
    let mut steps = vec![Step::Compare(Compare::Ult, 0, 1)];
    let (mut words, mut flags) = (inputs, 1);
    // A few operations for each graph, so that they meet often.
    let ops: Vec<_> = (0..random.random_range(2..12)).map(|_| *OPS.choose(random).unwrap()).collect();
    for _ in 0..random.random_range(1..16) {
        let mut recent = |count: usize| count - 1 - random.random_range(0..count).min(random.random_range(0..count));
        let ([x, mut y, mut z], [f, g]) = ([(); 3].map(|()| recent(words)), [(); 2].map(|()| recent(flags)));
        let op = *ops.choose(random).unwrap();
        let is_shift = matches!(op, Op::Shl | Op::LShr | Op::AShr | Op::Funnel);
        for operand in [&mut y, &mut z] {
            if random.random_ratio(if is_shift { 3 } else { 2 }, 5) {
                let count = if random.random() { random.random_range(0..32) } else { 8 * random.random_range(0..4) };
                steps.push(Step::Const(if is_shift { count } else { bits(random) }));
                (*operand, words) = (words, words + 1);
            }
        }
        let step = match random.random_range(0..16) {
            0 | 1 => Step::Compare(*Compare::ALL.choose(random).unwrap(), x, y),
            2 => Step::Logic(*[Logic::And, Logic::Or, Logic::Xor].choose(random).unwrap(), f, g),
            3 => Step::Invert(f),
            4 | 5 => Step::Select(f, z, y),
            _ => Step::Apply(op, [x, y, z]),
        };
        *(if matches!(step, Step::Apply(..) | Step::Select(..)) { &mut words } else { &mut flags }) += 1;
        steps.push(step);
    }
    steps
}

fn run<B: Words>(b: &B, steps: &[Step], mut words: Vec<B::Word>) -> Vec<B::Word> {
    let mut flags = Vec::new();
    for step in steps {
        match *step {
            Step::Const(bits) => words.push(b.word(bits)),
            Step::Apply(op, operands) => words.push(b.apply(op, &operands.map(|at| words[at])[..op.operand_count()])),
            Step::Select(flag, then, otherwise) => words.push(b.select(flags[flag], words[then], words[otherwise])),
            Step::Compare(compare, x, y) => flags.push(b.compare(compare, words[x], words[y])),
            Step::Logic(logic, x, y) => flags.push(b.logic(logic, flags[x], flags[y])),
            Step::Invert(flag) => flags.push(b.invert(flags[flag])),
        }
    }
    words
}

fn narrow(random: &mut SmallRng, signed: bool) -> Storage {
    Storage::Narrow { bits: if random.random() { 8 } else { 16 }, signed }
}

fn check(seed: u64) {
    let random = &mut SmallRng::seed_from_u64(seed);
    let modern = random.random();
    let costs = Costs { register_bytes: 32, add3: modern, bfn: modern, rotate: modern || random.random() };
    let (graph, lanes) = (Graph::new(costs, &|_, _| true), *[8, 16, 16].choose(random).unwrap());

    let inputs: Vec<_> = (0..3)
        .map(|_| {
            let signed = random.random();
            let storage =
                *[Storage::Word, Storage::Merged, Storage::Interleaved, narrow(random, signed)].choose(random).unwrap();
            let known = match storage {
                Storage::Narrow { bits, signed: true } => Known::between(-1 << (bits - 1), (1 << (bits - 1)) - 1),
                Storage::Narrow { bits, .. } => Known::between(0, (1 << bits) - 1),
                _ if signed => Known::NOTHING,
                _ => Known::from_bits(bits(random), 0),
            };
            (
                graph.input(
                    storage,
                    if random.random_ratio(1, 5) { 1 } else { lanes },
                    known,
                    random.random_range(0..2),
                ),
                known,
            )
        })
        .collect();
    let steps = steps(random, inputs.len());
    let words = run(&graph, &steps, inputs.iter().map(|input| input.0).collect());
    let chosen = [words.len() - 1, random.random_range(0..words.len())];
    let outputs = chosen.map(|at| Output {
        id: words[at],
        storage: *[Storage::Word, Storage::Interleaved, narrow(random, false)].choose(random).unwrap(),
    });
    let program = graph.compile(&outputs[..random.random_range(1..=2)]);

    for instruction in &program.instructions {
        let reads_bytes = instruction.operands.iter().any(|operand| operand.piece.bits == 8);
        assert!(!matches!(instruction.action, Action::Op(Op::Carry | Op::Borrow)), "seed {seed}: not lowered");
        assert!(!(instruction.action == Action::Add3 && reads_bytes), "seed {seed}: the driver fails on this");
    }

    let numbers = Numbers { rounding: Rounding::Nearest, reciprocal_error: 0 };
    for _ in 0..12 {
        let values: Vec<_> = (inputs.iter())
            .map(|&(_, known)| {
                let (least, greatest) = known.range(true);
                let value = (i64::from(bits(random) as i32)).clamp(least, greatest) as u32 & !known.zeros;
                (!random.random_ratio(1, 20)).then_some(value)
            })
            .collect();
        let expected = run(&numbers, &steps, values.clone());
        let results = program.replay(&numbers, &values.iter().map(|&value| Replayed::Word(value)).collect::<Vec<_>>());
        for ((result, output), at) in results.into_iter().zip(outputs).zip(chosen) {
            let kept = if let Storage::Narrow { bits, .. } = output.storage { (1 << bits) - 1 } else { u32::MAX };
            let [got, expected] = [result.word(&numbers), expected[at]].map(|word| word.map(|word| word & kept));
            assert!(
                expected.is_none() || got == expected,
                "seed {seed}: word {at} is {got:x?}, not {expected:x?}, from {values:x?}\n{steps:x?}\n{program:x?}"
            );
        }
    }
}

#[test]
fn compiled_graphs_refine_their_operations() {
    let count = std::env::var("GENX_GRAPHS").map_or(20_000, |count| count.parse().expect("a number of graphs"));
    (0..count).for_each(check);
}
