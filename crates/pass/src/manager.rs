use crate::{Context, Invocation, Observer, Outcome, PassError, Remark, Step, TargetChoice};
use genx::llvm::Module;
use std::time::Instant;

/// Passes work lane by lane, and a type such as `<4000000000 x i64>` takes only a few bytes to write.
const MAX_LANES: u32 = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("the module is not valid LLVM IR: {0}")]
    InvalidInput(String),
    #[error("{function} has a vector of {lanes} lanes, and the limit is {MAX_LANES}")]
    TooManyLanes { function: String, lanes: u32 },
    #[error("{pass} depends on the GPU, and {reason}; pass -mcpu, for example -mcpu=XeLP")]
    NoTarget { pass: String, reason: String },
    /// The input is valid IR that the pass cannot do its job on.
    #[error("{pass}: {message}")]
    Unsupported { pass: String, message: String },
    /// A bug in a pass.
    #[error("{culprit} left invalid IR: {message}")]
    InvalidOutput { culprit: String, message: String },
}

/// Runs passes over one module.
#[derive(Default)]
pub struct Manager<'a> {
    pub target: TargetChoice,
    /// Trusts the input, and does not check the output.
    pub skip_verify: bool,
    pub verify_each: bool,
    /// The result goes on to a consumer that follows LLVM's rules, as SPIR-V does.
    pub strict_output: bool,
    pub observers: Vec<&'a mut dyn Observer>,
}

fn verify(module: &Module) -> Result<(), String> {
    tracing::info_span!("verify").in_scope(|| module.verify())
}

impl Manager<'_> {
    /// Verifies `module`, runs `steps` and verifies the result. Returns whether anything changed.
    pub fn run(&mut self, steps: &[Step], module: &mut Module) -> Result<bool, RunError> {
        if !self.skip_verify {
            verify(module).map_err(RunError::InvalidInput)?;
        }
        if let Some(function) = module.in_scope().find(|function| function.most_lanes() > MAX_LANES) {
            return Err(RunError::TooManyLanes { function: function.name(), lanes: function.most_lanes() });
        }
        let changed = self.run_steps(steps, module, self.strict_output)?;
        if changed && !self.skip_verify && !self.verify_each {
            verify(module).map_err(|message| RunError::InvalidOutput { culprit: "a pass".to_owned(), message })?;
        }
        Ok(changed)
    }

    fn run_steps(&mut self, steps: &[Step], module: &mut Module, strict_after: bool) -> Result<bool, RunError> {
        let uses_llvm = |step: &Step| step.invocations().into_iter().any(Invocation::is_llvm_transform);
        let last_llvm = steps.iter().rposition(uses_llvm);
        let mut changed = false;
        for (index, step) in steps.iter().enumerate() {
            // Inclusive, since the end of a repeated group comes before its start.
            let strict = strict_after || last_llvm.is_some_and(|last| index <= last);
            match step {
                Step::Pass(pass) => changed |= self.run_observed(pass, module, strict)?,
                Step::Repeat { limit, steps } => {
                    for _ in 0..*limit {
                        if !self.run_steps(steps, module, strict)? {
                            break;
                        }
                        changed = true;
                    }
                }
            }
        }
        Ok(changed)
    }

    fn run_observed(&mut self, pass: &Invocation, module: &mut Module, strict: bool) -> Result<bool, RunError> {
        if !pass.is_required() && !self.observers.iter_mut().all(|observer| observer.allows(pass)) {
            return Ok(false);
        }
        self.observers.iter_mut().for_each(|observer| observer.before(pass, module));
        let outcome = tracing::info_span!("pass", detail = %pass).in_scope(|| self.run_pass(pass, module, strict))?;
        if self.verify_each {
            verify(module).map_err(|message| RunError::InvalidOutput { culprit: pass.to_string(), message })?;
        }
        self.observers.iter_mut().for_each(|observer| observer.after(pass, module, &outcome));
        Ok(outcome.changed)
    }

    fn run_pass(&self, pass: &Invocation, module: &mut Module, strict: bool) -> Result<Outcome, RunError> {
        let (start, edits) = (Instant::now(), module.edits());
        let unsupported = |message| RunError::Unsupported { pass: pass.name().to_owned(), message };
        let mut context = Context {
            strict,
            skip_optnone: !pass.is_required(),
            wants_remarks: self.observers.iter().any(|observer| observer.wants_remarks()),
            ..Context::default()
        };
        match pass {
            Invocation::Llvm(text) => {
                let mut remarks = Vec::new();
                module.run_llvm_passes(text, context.wants_remarks.then_some(&mut remarks)).map_err(unsupported)?;
                context.remarks.get_mut().extend(remarks.into_iter().map(Remark::from));
            }
            Invocation::GenX { definition, options, target } => {
                let target = self.target.and(target).resolve(module);
                context.target = target.as_ref().ok().copied();
                // Before a pass and not after, since what the last one erased need never be freed.
                module.sweep();
                let result = (definition.create)(options).run(module, &context);
                result.map_err(|error| match (error, target) {
                    (PassError::NoTarget, Err(reason)) => RunError::NoTarget { pass: pass.name().to_owned(), reason },
                    (error, _) => unsupported(error.to_string()),
                })?;
            }
        }
        Ok(Outcome {
            changed: module.edits() != edits,
            elapsed: start.elapsed(),
            counts: context.counts.into_inner(),
            remarks: context.remarks.into_inner(),
        })
    }
}
