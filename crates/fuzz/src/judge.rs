//! Whether a pipeline got a kernel right.

use crate::failure::Symptom;
use crate::generate;
use crate::variant::{REFERENCE, Variant, parse};
use genx::{Feature, llvm::Module};
use genx_exec::{Argument, Buffer, CompileError, Finding, MachineCode, Program, Settings, Verdict};
use genx_spirv::WriteOptions;

const TRIALS: u32 = 8;
const MAX_STEPS: u64 = 20_000;

/// The verdict on a kernel of `text`, if it did not go wrong.
pub fn judge(text: &str, number: u64, variant: &Variant) -> Result<Verdict, Symptom> {
    let after = variant.apply(text).map_err(Symptom::Broken)?;
    // The driver takes these only if they fold away.
    let has_doubles = || variant.target.resolve(&after).is_ok_and(|target| target.has(Feature::Fp64));
    let has_foreign_types = text.contains("i128") || text.contains("double") && !has_doubles();
    match &variant.device {
        Some(_) if has_foreign_types => Ok(Verdict::CannotJudge),
        Some(device) => through_driver(text, &after, number, device),
        None => on_cpu([&Program::from_owned(parse(text)), &Program::from_owned(after)], number),
    }
}

pub fn on_cpu(programs: [&Program; 2], number: u64) -> Result<Verdict, Symptom> {
    let name = generate::kernel_name(number);
    // A malformed call of an intrinsic gets past the verifier, and shows here.
    if let [Some(Ok(_)), Some(Err(reason))] = programs.map(|program| program.kernel(&name)) {
        return Err(Symptom::Broken(format!("the output cannot be run: {reason}")));
    }
    symptom(Finding::new(programs, &name, &given(), &settings(number)))
}

/// By the machine code of `after`. The driver has faults of its own, so one counts only if the pipeline brought it on.
fn through_driver(text: &str, after: &Module, number: u64, device: &str) -> Result<Verdict, Symptom> {
    let before = Program::from_owned(parse(text));
    let run = |module: &Module| {
        let spirv = genx_spirv::write(module, &WriteOptions::for_driver(&|_| {}));
        let code = match MachineCode::compile(&spirv.map_err(|error| Symptom::Broken(error.to_string()))?, device) {
            Ok(code) => code,
            Err(error @ CompileError::Refused(_)) => return Err(Symptom::Broken(error.to_string())),
            Err(error) => panic!("{error}"),
        };
        symptom(Finding::of_machine_code(&before, &code, &generate::kernel_name(number), &given(), &settings(number)))
    };
    run(after).or_else(|symptom| {
        // The reference style stands in for a kernel with operations that the driver cannot lower.
        let reference = || Variant::new(REFERENCE, device, "")?.apply(text);
        let is_ours = match (&symptom, run(&parse(text))) {
            (Symptom::Broken(_), plain) => !matches!(plain, Err(Symptom::Broken(_))),
            (_, Err(Symptom::Broken(_))) => reference().is_ok_and(|module| matches!(run(&module), Ok(Verdict::Same))),
            (_, plain) => matches!(plain, Ok(Verdict::Same)),
        };
        if is_ours { Err(symptom) } else { Ok(Verdict::CannotJudge) }
    })
}

fn symptom(Finding { verdict, detail, .. }: Finding) -> Result<Verdict, Symptom> {
    if verdict == Verdict::Different { Err(Symptom::Wrong(detail)) } else { Ok(verdict) }
}

fn given() -> [Option<Argument>; 1] {
    [Some(Argument::Buffer(Buffer { bytes: vec![0; generate::OUT_BYTES], image: None }))]
}

fn settings(seed: u64) -> Settings {
    Settings { seed, trials: TRIALS, buffer_bytes: generate::IN_BYTES, max_steps: MAX_STEPS, ..Settings::default() }
}

/// The flags with which `genx-run` tries the inputs that [`judge`] does.
pub fn run_flags(number: u64, variant: &Variant) -> String {
    let (out, rest) = (generate::OUT_BYTES, generate::IN_BYTES);
    let device: String = variant.device.iter().map(|device| format!(" --device {device}")).collect();
    format!(
        "--arg out=zeros:{out} --buffer-size {rest} --seed {number} --trials {TRIALS} --max-steps {MAX_STEPS}{device}"
    )
}
