//! `-print-passes`.

use genx::{Target, llvm::host};
use genx_opt::Registry;
use genx_pipeline::preset;

pub fn passes_and_targets(registry: &Registry) -> String {
    let mut lines = vec!["GenX passes, which all take cpu=CPU and feature=+NAME:".to_owned()];
    for pass in registry.definitions() {
        let flag = pass.flag.map(|(flag, _)| format!(" (-{flag})")).unwrap_or_default();
        lines.push(format!("  {:<28}{}{flag}", pass.name, pass.summary));
        for choice in pass.options {
            lines.push(format!("    {:<26}{}", format!("{}={}", choice.name, choice.values.join("|")), choice.help));
        }
    }
    lines.push(format!("  {:<28}{} (-O2)", preset::NAME, preset::PASSES));
    lines.push(format!("  {:<28}Runs passes until nothing changes, at most N times", "repeat<N>(...)"));
    lines.push("GPUs:".to_owned());
    lines.push(format!("  {}", Target::names().collect::<Vec<_>>().join(" ")));
    lines.push(format!("Passes of LLVM {}:", genx::llvm::VERSION));
    lines.extend(host::pass_names().iter().map(|name| format!("  {name}")));
    lines.join("\n") + "\n"
}
