//! A pipeline and a target to try.

use genx::llvm::{Module, host::guarded};
use genx_pass::{Manager, Step, TargetChoice};
use genx_pipeline::Registry;

/// Intel's three passes, in the reference style.
pub const REFERENCE: &str = "genx-gep-lowering,genx-emulate<style=reference>,genx-region-collapsing";

#[derive(Clone)]
pub struct Variant {
    pub steps: Vec<Step>,
    pub target: TargetChoice,
    /// One of `ocloc`'s devices, if the result is judged by its machine code.
    pub device: Option<String>,
}

/// The generator and the shrinker write only valid modules.
pub fn parse(text: &str) -> Module {
    let module = Module::parse(text.as_bytes(), "fuzz")
        .unwrap_or_else(|error| panic!("{error} at {:?} in\n{text}", error.position));
    module.verify().unwrap_or_else(|error| panic!("{error} in\n{text}"));
    module
}

impl Variant {
    /// From the values of `-passes`, `-mcpu` and `-mattr`.
    pub fn new(passes: &str, cpu: &str, features: &str) -> Result<Self, String> {
        let target = TargetChoice::new(Some(cpu), features).map_err(|error| error.to_string())?;
        Ok(Self { steps: Registry::default().parse(passes).map_err(|error| error.to_string())?, target, device: None })
    }

    /// `-O2` for each kind of target, and Intel's three passes in the reference style.
    pub fn usual() -> Vec<Self> {
        let variants = [
            ("genx-O2", "XeLP", ""),
            ("genx-O2", "XeHPG", ""),
            ("genx-O2", "Gen9", ""),
            ("genx-O2", "Gen9", "+emulate_i64"),
            ("genx-O2", "XeHPC", ""),
            (REFERENCE, "XeLP", ""),
            (REFERENCE, "XeHPC", ""),
        ];
        variants.map(|(passes, cpu, features)| Self::new(passes, cpu, features).expect("these exist")).into()
    }

    /// `passes` for `device`, and then Intel's driver.
    pub fn through_driver(passes: &str, device: &str) -> Result<Self, String> {
        Ok(Self { device: Some(device.to_owned()), ..Self::new(passes, device, "")? })
    }

    /// The same with its first `count` steps only.
    pub fn cut(&self, count: usize) -> Self {
        Self { steps: self.steps[..count].to_vec(), ..self.clone() }
    }

    /// The optimized module, or what went wrong.
    pub fn apply(&self, text: &str) -> Result<Module, String> {
        let optimize = || {
            let mut module = parse(text);
            let mut manager = Manager { target: self.target.clone(), strict_output: true, ..Manager::default() };
            manager.run(&self.steps, &mut module).map(|_| module).map_err(|error| error.to_string())
        };
        guarded(optimize).unwrap_or_else(|crash| Err(format!("a pass crashed: {crash}")))
    }

    /// As flags of `genx-opt`.
    pub fn flags(&self) -> String {
        let features: String = self.target.features.iter().map(|switch| format!(" -mattr={switch}")).collect();
        format!(
            "-passes='{}' -mcpu={}{features}",
            Step::list(&self.steps),
            self.target.cpu.as_deref().unwrap_or_default()
        )
    }
}
