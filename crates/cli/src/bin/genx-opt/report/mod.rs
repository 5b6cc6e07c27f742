//! `--report`: what each pass did to each function, recorded and then laid out as one page.

mod page;

pub use page::page;

use crate::census::{Census, operations};
use crate::printing::diff;
use genx::llvm::Module;
use genx_pass::{Invocation, Observer, Outcome, Remark};
use indexmap::IndexMap;
use std::collections::BTreeMap;
use std::time::Duration;

/// A function at one moment.
#[derive(Clone, Default)]
struct Snapshot {
    text: String,
    census: Census,
    operations: BTreeMap<String, u64>,
}

/// What one pass did to one function.
struct Change {
    pass: String,
    diff: String,
    remarks: Vec<Remark>,
}

#[derive(Default)]
struct History {
    first: Snapshot,
    last: Snapshot,
    changes: Vec<Change>,
}

struct PassRun {
    pass: String,
    elapsed: Duration,
    counts: Vec<(&'static str, u64)>,
}

#[derive(Default)]
pub struct Recording {
    passes: Vec<PassRun>,
    functions: IndexMap<String, History>,
}

fn snapshots(module: &Module) -> IndexMap<String, Snapshot> {
    // Printing a function by itself takes time in proportion to the whole module.
    let text = module.to_text();
    let bodies = text.split("\ndefine ").skip(1).map(|rest| rest.split("\n}\n").next().unwrap_or(rest));
    let snapshots = module.definitions().zip(bodies).enumerate().map(|(index, (function, body))| {
        let name = Some(function.name()).filter(|name| !name.is_empty()).unwrap_or(format!("(unnamed {index})"));
        let (census, operations) = (Census::of(module, [function]), operations(function));
        (name, Snapshot { text: format!("define {body}\n}}\n"), census, operations })
    });
    snapshots.collect()
}

impl Observer for Recording {
    fn wants_remarks(&self) -> bool {
        true
    }

    fn before(&mut self, _: &Invocation, module: &Module) {
        if self.passes.is_empty() {
            let start = |first: Snapshot| History { last: first.clone(), first, changes: Vec::new() };
            self.functions = snapshots(module).into_iter().map(|(name, first)| (name, start(first))).collect();
        }
    }

    fn after(&mut self, pass: &Invocation, module: &Module, outcome: &Outcome) {
        let counts = outcome.counts.iter().map(|(&what, &count)| (what, count)).collect();
        self.passes.push(PassRun { pass: pass.to_string(), elapsed: outcome.elapsed, counts });

        let mut remarks = BTreeMap::<_, Vec<_>>::new();
        outcome.remarks.iter().for_each(|remark| remarks.entry(&remark.function).or_default().push(remark.clone()));
        let mut now = snapshots(module);
        for name in now.keys() {
            self.functions.entry(name.clone()).or_default();
        }
        for (name, history) in &mut self.functions {
            let now = now.swap_remove(name).unwrap_or_default();
            let (diff, remarks) = (diff(&history.last.text, &now.text), remarks.remove(name).unwrap_or_default());
            history.changes.push(Change { pass: pass.to_string(), diff, remarks });
            history.last = now;
        }
    }
}
