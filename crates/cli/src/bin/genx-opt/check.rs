//! `--check`: runs the kernels on the CPU before and after, and finds the first pass that changed a result.

use genx::llvm::Module;
use genx_exec::{Comparison, Program, Settings, Verdict, compare};
use genx_opt::Error;
use genx_pass::{Invocation, Observer, Outcome};

#[derive(Default)]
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

impl Check {
    /// Compares the input with `result`, or with `translated` if that is what the output reads back as.
    /// Gives a warning for whatever could not be judged.
    pub fn finish(self, result: &Module, translated: Option<&Module>) -> Result<Vec<String>, Error> {
        let _span = tracing::info_span!("check").entered();
        let input = self.input.unwrap_or_else(|| Program::new(result));
        let against = |module: &Module| compare(&input, &Program::new(module), &Settings::default());
        let overall = against(translated.unwrap_or(result));
        match overall.verdict() {
            Verdict::Different => {}
            _ if overall.0.is_empty() => return Ok(vec![overall.to_string()]),
            _ => return Ok(findings(&overall, Verdict::CannotJudge).collect()),
        }

        let first_wrong = self.stages.iter().find_map(|(pass, bitcode)| {
            let comparison = against(&Module::parse_as(bitcode, pass, result.pointers()).ok()?);
            (comparison.verdict() == Verdict::Different).then_some((pass.as_str(), comparison))
        });
        let (culprit, comparison) = first_wrong.unwrap_or(("translating the output", overall));
        let differences: Vec<_> = findings(&comparison, Verdict::Different).collect();
        Err(Error::input(format_args!("{culprit} changed a result, so nothing is written\n{}", differences.join("\n"))))
    }
}
