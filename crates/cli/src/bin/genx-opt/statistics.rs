//! `-stats`.

use crate::census::{Census, KINDS};
use genx::llvm::Module;
use genx_pass::{Invocation, Observer, Outcome};
use indexmap::IndexMap;
use std::fmt::Write;

#[derive(Default)]
pub struct Statistics {
    before: Option<Census>,
    after: Census,
    counts: Vec<(String, &'static str, u64)>,
}

impl Observer for Statistics {
    fn before(&mut self, _: &Invocation, module: &Module) {
        self.before.get_or_insert_with(|| Census::of(module, module.definitions()));
    }

    fn after(&mut self, pass: &Invocation, module: &Module, outcome: &Outcome) {
        self.after = Census::of(module, module.definitions());
        self.counts.extend(outcome.counts.iter().map(|(&what, &count)| (pass.name().to_owned(), what, count)));
    }
}

/// The totals over all modules.
pub fn table<'a>(modules: impl Iterator<Item = &'a Statistics>) -> String {
    let (mut before, mut after, mut counts) = (Census::default(), Census::default(), IndexMap::<_, u64>::new());
    for module in modules {
        before += module.before.unwrap_or_default();
        after += module.after;
        for (pass, what, count) in &module.counts {
            *counts.entry((pass, what)).or_default() += count;
        }
    }
    let mut table = format!("=== Statistics ===\n{:>8} {:>8}\n", "before", "after");
    for ((kind, before), after) in KINDS.iter().zip(before.0).zip(after.0) {
        let _ = writeln!(table, "{before:>8} {after:>8}  {kind}");
    }
    table.push('\n');
    for ((pass, what), count) in counts {
        let _ = writeln!(table, "{count:>8} {pass} - {what}");
    }
    table
}
