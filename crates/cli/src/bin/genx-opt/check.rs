//! `--check`: runs the kernels on the CPU before and after, and finds the first pass that changed a result.

use genx::llvm::Module;
use genx_exec::{Comparison, Program, Settings, Verdict, compare};
use genx_opt::{Error, read_module_with};
use genx_pass::{Invocation, Observer, Outcome};
use genx_spirv::{ReadOptions, is_spirv};

pub struct Check {
    input: Option<Program>,
    /// The bitcode after each pass that changed something. It is compiled only if the end result differs.
    stages: Vec<(String, Vec<u8>)>,
}

impl Observer for Check {
    fn before(&mut self, _: &Invocation, module: &Module) {
        self.input.get_or_insert_with(|| Program::new(module));
    }

    fn after(&mut self, pass: &Invocation, module: &Module, outcome: &Outcome) {
        if outcome.changed {
            self.stages.push((pass.to_string(), module.to_bitcode()));
        }
    }
}

fn findings(comparison: &Comparison, verdict: Verdict) -> impl Iterator<Item = String> {
    comparison.0.iter().filter(move |finding| finding.verdict == verdict).map(ToString::to_string)
}

/// SPIR-V is read anew, since running it takes values for its specialization constants.
fn spirv_program(bytes: &[u8]) -> Result<Option<Program>, Error> {
    let read = || read_module_with(bytes, "--check", &ReadOptions::for_running()).map(Program::from_owned);
    is_spirv(bytes).then(read).transpose()
}

impl Check {
    pub fn new(input: &[u8]) -> Result<Self, Error> {
        Ok(Self { input: spirv_program(input)?, stages: Vec::new() })
    }

    /// Compares the input with `result`, or with `output` if that is SPIR-V. `warn` hears what could not be judged.
    pub fn finish(self, result: &Module, output: Option<&[u8]>, warn: &dyn Fn(&str)) -> Result<(), Error> {
        let _span = tracing::info_span!("check").entered();
        let input = self.input.unwrap_or_else(|| Program::new(result));
        let against = |program| compare(&input, &program, &Settings::default());
        let mut comparison =
            against(spirv_program(output.unwrap_or_default())?.unwrap_or_else(|| Program::new(result)));
        if comparison.0.is_empty() {
            warn(&comparison.to_string());
        }
        if comparison.verdict() != Verdict::Different {
            findings(&comparison, Verdict::CannotJudge).for_each(|finding| warn(&finding));
            return Ok(());
        }

        let (mut culprit, unjudged) =
            ("the translation to or from SPIR-V", findings(&comparison, Verdict::CannotJudge).count());
        for (pass, bitcode) in &self.stages {
            let module = Module::parse_as(bitcode, pass, result.pointers()).map_err(Error::internal)?;
            let stage = against(Program::from_owned(module));
            if stage.verdict() == Verdict::Different {
                (culprit, comparison) = (pass, stage);
                break;
            } else if findings(&stage, Verdict::CannotJudge).count() > unjudged {
                culprit = "a pass or the translation to or from SPIR-V";
            }
        }
        let differences: Vec<_> = findings(&comparison, Verdict::Different).collect();
        Err(Error::input(format_args!("{culprit} changed a result, so nothing is written\n{}", differences.join("\n"))))
    }
}
