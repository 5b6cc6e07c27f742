//! A small batch of random kernels, and proof that the fuzzer can fail.

use genx::Intrinsic;
use genx::llvm::{Builder, Flags, Module, Opcode, Predicate, Value};
use genx_fuzz::{BATCH, Failure, Symptom, Variant, check};
use genx_pass::{Context, Definition, Invocation, Options, Pass, PassError, Step, TargetChoice};

#[test]
fn every_pipeline_keeps_the_results_of_a_batch() {
    let variants = Variant::usual();
    for batch in 0..4 {
        let tally = check(batch * BATCH..(batch + 1) * BATCH, &Vec::from_iter(&variants));
        let reports: String =
            tally.failures.into_iter().take(1).map(|failure| failure.shrunk().report("k.ll")).collect();
        assert!(reports.is_empty(), "{reports}");
        assert!(tally.same > 4 * tally.unjudged, "only {} runs were judged", tally.same);
    }
}

/// Changes an instruction in place, or gives its replacement. The builder is placed before it.
type Rewrite = for<'m> fn(&Builder<'m>, Value<'m>) -> Option<Value<'m>>;

const MISTAKES: [Rewrite; 10] = [
    // Forgets the sign.
    |b, it| it.is(Opcode::AShr).then(|| b.binary(Opcode::LShr, it.operand(0), it.operand(1))),
    // Wrong for equal operands only.
    |b, it| {
        let is_open = it.predicate() == Some(Predicate::Slt) && it.ty().is_vector() && !it.operand(1).is_constant();
        is_open.then(|| b.icmp(Predicate::Sle, it.operand(0), it.operand(1)))
    },
    // Right bits, and a promise that does not hold.
    |_, it| {
        it.is(Opcode::Mul).then(|| it.with_flags(Flags { nsw: true, ..it.flags() }));
        None
    },
    // Drops the carry into the high half of an address.
    |b, it| {
        let is_step = it.is(Opcode::GetElementPtr) && !it.ty().is_vector() && !it.operand(1).is_constant();
        let next = it.next().filter(|_| is_step && it.ty().address_space() == Some(1))?;
        let (users, word): (Vec<_>, _) = (it.users().collect(), b.module().int_type(64));
        let half = |pointer, mask| b.binary(Opcode::And, b.cast(Opcode::PtrToInt, pointer, word), word.int(mask));
        b.before(next);
        let address = b.binary(Opcode::Or, half(it.operand(0), !0 << 32), half(it, !0 >> 32));
        let wrong = b.cast(Opcode::IntToPtr, address, it.ty());
        users.into_iter().filter(|user| user.operand(0) == it).for_each(|user| b.module().set_operand(user, 0, wrong));
        None
    },
    // Ignores the mask of a region write.
    |b, it| {
        let mask = (Intrinsic::called_by(it) == Some(Intrinsic::WrRegionI)).then(|| it.operand(7))?;
        b.module().set_operand(it, 7, mask.ty().int(1));
        None
    },
    // Rounds twice.
    |b, it| {
        let is_narrow = it.is(Opcode::UIToFP) && it.ty().scalar().float_bits() == Some(32);
        let double = it.ty().with_scalar(b.module().float_type(64));
        is_narrow.then(|| b.cast(Opcode::FPTrunc, b.cast(Opcode::UIToFP, it.operand(0), double), it.ty()))
    },
    |_, it| it.is(Opcode::URem).then(|| panic!("a deliberate mistake")),
    // Reads a volatile global's region again where it is used.
    |b, it| {
        let is_late = |read: &Value| {
            Intrinsic::called_by(*read) == Some(Intrinsic::RdRegionI)
                && Intrinsic::called_by(read.operand(0)) == Some(Intrinsic::VLoad)
        };
        let read = it.operands().next().filter(|read| !it.is(Opcode::Phi) && is_late(read))?;
        b.module().set_operand(it, 0, b.call(read.callee()?, &read.arguments().collect::<Vec<_>>()));
        None
    },
    // Wrong in every function but the first.
    |b, it| {
        let is_later = b.module().definitions().next() != Some(it.block()?.function());
        (is_later && it.is(Opcode::Add)).then(|| b.binary(Opcode::Sub, it.operand(0), it.operand(1)))
    },
    // A region of no width, which LLVM's verifier accepts.
    |b, it| {
        let width = (Intrinsic::called_by(it) == Some(Intrinsic::RdRegionI)).then(|| it.operand(2))?;
        b.module().set_operand(it, 2, width.ty().zero());
        None
    },
];

struct Mistaken(Rewrite);

impl Pass for Mistaken {
    fn run(&self, module: &Module, _: &Context) -> Result<(), PassError> {
        let builder = Builder::new(module);
        for instruction in module.definitions().flat_map(|function| function.instructions()).collect::<Vec<_>>() {
            if let Some(wrong) = self.0(builder.before(instruction), instruction) {
                module.replace_uses(instruction, wrong);
                module.erase(instruction);
            }
        }
        Ok(())
    }
}

/// The first failure of a pipeline with a mistake in the middle.
fn caught<const MISTAKE: usize>() -> Failure {
    let definition = &Definition {
        name: "mistaken",
        summary: "",
        flag: None,
        options: &[],
        required: true,
        preserves_cfg: true,
        create: |_| Box::new(Mistaken(MISTAKES[MISTAKE])),
    };
    let mut variant = Variant::new("verify,verify", "XeLP", "").unwrap();
    let (options, target) = (Options::default(), TargetChoice::default());
    variant.steps.insert(1, Step::Pass(Invocation::GenX { definition, options, target }));
    let mut failures = (0..100).flat_map(|batch| check(batch * BATCH..(batch + 1) * BATCH, &[&variant]).failures);
    let failure = failures.next().unwrap_or_else(|| panic!("mistake {MISTAKE} went unnoticed"));
    assert_eq!(failure.culprit(), "mistaken");
    failure
}

#[test]
fn subtle_mistakes_are_caught() {
    for failure in
        [caught::<1>(), caught::<2>(), caught::<3>(), caught::<4>(), caught::<5>(), caught::<7>(), caught::<8>()]
    {
        assert!(matches!(failure.symptom, Symptom::Wrong(_)), "{}", failure.report("k.ll"));
    }
}

#[test]
fn output_that_cannot_be_run_is_a_failure() {
    let report = caught::<9>().report("k.ll");
    assert!(report.contains("the output cannot be run"), "{report}");
}

#[test]
fn a_failure_shrinks_to_a_few_instructions() {
    for (failure, culprit, symptom) in
        [(caught::<0>(), "ashr", "lane"), (caught::<6>(), "urem", "a deliberate mistake")]
    {
        let report = failure.shrunk().report("k.ll");
        let instructions = report.lines().filter(|line| line.starts_with("  ")).count();
        assert!(instructions <= 10 && report.contains(culprit) && report.contains(symptom), "{report}");
        assert!(report.contains("genx-opt -passes='mistaken' -mcpu=XeLP"), "{report}");
    }
}

#[test]
fn the_machine_code_of_a_batch_keeps_its_results() {
    for (batch, device) in (0..).zip(["tgllp", "dg2", "skl"]) {
        let tally = check(batch * BATCH..(batch + 1) * BATCH, &[&Variant::through_driver("genx-O2", device).unwrap()]);
        let reports: String = tally.failures.iter().map(|failure| failure.report("k.ll")).collect();
        assert!(reports.is_empty(), "{reports}");
        assert!(tally.same > tally.unjudged, "only {} runs were judged", tally.same);
    }
}
