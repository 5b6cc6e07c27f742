//! The GenX passes as a plugin for `opt`. It holds no LLVM of its own.

use genx::llvm::Module;
use genx::llvm::host::LlvmRemark;
use genx::llvm::host::plugin::{HostOptions, HostedPass, Level, PluginInfo};
use genx_pass::{Invocation, Manager, Observer, Outcome, Step, TargetChoice};
use genx_pipeline::Registry;

#[unsafe(export_name = "llvmGetPassPluginInfo")]
extern "C" fn plugin_info() -> PluginInfo {
    let registry = Registry::default();
    let flags = registry.definitions().iter().filter_map(|pass| Some((pass.flag?.0, pass.summary)));
    PluginInfo::new("genx", env!("CARGO_PKG_VERSION"), flags, parse)
}

fn parse(text: &str, level: Level) -> Option<Vec<HostedPass>> {
    let registry = Registry::default();
    let host = HostOptions::get();
    let whole_pipeline = registry.parse(&host.passes).unwrap_or_default();
    let invocations: Vec<_> = whole_pipeline.iter().flat_map(Step::invocations).collect();
    let from_first_of_ours = || invocations.iter().skip_while(|pass| matches!(pass, Invocation::Llvm(_)));

    let name = text.split(['<', '(']).next()?;
    let is_ours = name.starts_with("genx-") || name == "repeat" || registry.find(name).is_some();
    // `opt` asks whether the first pass is a module pass, and if not, nests the whole pipeline at that pass's level.
    // Saying yes keeps `instcombine,genx-emulate` a list of module passes, in which `opt` wraps `instcombine` itself.
    let leads_to_ours =
        level == Level::Module && from_first_of_ours().next().is_some() && invocations[0].name() == name;
    if !is_ours && !leads_to_ours {
        return None;
    }

    // In a host whose pipeline we cannot see, anything may follow.
    let strict = from_first_of_ours().next().is_none() || from_first_of_ours().any(|pass| pass.is_llvm_transform());
    let passes = || -> Result<_, Box<dyn std::error::Error>> {
        let target = TargetChoice::new(Some(host.cpu.as_str()).filter(|cpu| !cpu.is_empty()), &host.features);
        let (steps, target) = (registry.parse(text)?, target?);
        let passes: Vec<_> = steps.into_iter().map(|step| hosted(step, target.clone(), strict)).collect();
        match passes.iter().find(|pass| level == Level::Function && !pass.preserves_cfg) {
            Some(pass) => Err(format!("{} works on a whole module; take it out of 'function(...)'", pass.text).into()),
            None => Ok(passes),
        }
    };
    Some(passes().unwrap_or_else(|error| vec![failing(text, error.to_string())]))
}

fn hosted(step: Step, target: TargetChoice, strict: bool) -> HostedPass {
    let invocations = step.invocations();
    let keeps_cfg =
        |pass: &&Invocation| matches!(pass, Invocation::GenX { definition, .. } if definition.preserves_cfg);
    HostedPass {
        name: if let Step::Pass(pass) = &step { pass.name() } else { "genx-repeat" }.to_owned(),
        text: step.to_string(),
        required: invocations.iter().any(|pass| pass.is_required()),
        preserves_cfg: invocations.iter().all(keeps_cfg),
        run: Box::new(move |module, remarks| {
            let (target, mut remarks) = (target.clone(), Remarks(remarks));
            // The host does the verifying.
            let mut manager = Manager { target, skip_verify: true, strict_output: strict, ..Manager::default() };
            manager.observers.push(&mut remarks);
            manager.run(std::slice::from_ref(&step), module).map(drop).map_err(|error| error.to_string())
        }),
    }
}

/// LLVM lets a parser say only yes or no, so a mistake in a pass's options is reported when its turn comes.
fn failing(text: &str, message: String) -> HostedPass {
    let run = Box::new(move |_: &mut Module, _: Option<&mut Vec<_>>| Err(message.clone()));
    HostedPass { name: text.to_owned(), text: text.to_owned(), required: true, preserves_cfg: true, run }
}

struct Remarks<'a>(Option<&'a mut Vec<LlvmRemark>>);

impl Observer for Remarks<'_> {
    fn wants_remarks(&self) -> bool {
        self.0.is_some()
    }

    fn after(&mut self, _: &Invocation, _: &Module, outcome: &Outcome) {
        if let Some(list) = &mut self.0 {
            list.extend(outcome.remarks.iter().cloned().map(LlvmRemark::from));
        }
    }
}
