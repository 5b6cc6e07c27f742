//! `-print-before`, `-print-after`, `-print-changed` and `-opt-bisect-limit`, in `opt`'s words.

use crate::arguments::{Arguments, DiffStyle};
use clap::builder::styling::{AnsiColor, Style};
use genx::llvm::Module;
use genx_pass::{Invocation, Observer, Outcome};
use std::{cell::RefCell, fmt::Write, time::Duration};

/// Past this, the rest of a diff is coarser but still right.
const DIFF_TIME: Duration = Duration::from_secs(2);

/// A unified diff without the names of files.
pub fn diff(before: &str, after: &str) -> String {
    similar::TextDiff::configure().timeout(DIFF_TIME).diff_lines(before, after).unified_diff().to_string()
}

pub struct Printer<'a> {
    arguments: &'a Arguments,
    log: &'a RefCell<String>,
    /// The text before the running pass, for `-print-changed`.
    previous: String,
}

impl<'a> Printer<'a> {
    pub fn new(arguments: &'a Arguments, log: &'a RefCell<String>) -> Self {
        Self { arguments, log, previous: String::new() }
    }

    /// A warning for each name in `-filter-print-funcs` that `module` lacks.
    pub fn missing_functions(&self, module: &Module) -> impl Iterator<Item = String> {
        self.arguments.filter_print_funcs.iter().filter(|name| module.function(name).is_none()).map(|name| {
            let names: Vec<_> = module.definitions().map(|function| function.name()).collect();
            let nearest = genx::nearest(name, names.iter().map(String::as_str));
            let hint = nearest.map(|nearest| format!("; the nearest is '{nearest}'")).unwrap_or_default();
            format!("there is no function '{name}' to print{hint}")
        })
    }

    fn text(&self, module: &Module) -> String {
        match &self.arguments.filter_print_funcs[..] {
            [] => module.to_text(),
            names => {
                names.iter().filter_map(|name| module.function(name)).map(|it| format!("{}\n", it.as_value())).collect()
            }
        }
    }

    fn dump(&self, when: &str, pass: &Invocation, body: &str) {
        let _ = write!(self.log.borrow_mut(), "; *** IR Dump {when} {pass} on [module] ***\n{body}");
    }
}

fn coloured(line: &str) -> String {
    let style = match line.bytes().next() {
        Some(b'+') => AnsiColor::Green.on_default(),
        Some(b'-') => AnsiColor::Red.on_default(),
        Some(b'@') => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    };
    format!("{style}{line}{style:#}\n")
}

impl Observer for Printer<'_> {
    fn before(&mut self, pass: &Invocation, module: &Module) {
        if self.arguments.print_before_all || self.arguments.print_before.iter().any(|name| pass.is_named(name)) {
            self.dump("Before", pass, &self.text(module));
        }
        if self.arguments.print_changed.is_some() {
            self.previous = self.text(module);
        }
    }

    fn after(&mut self, pass: &Invocation, module: &Module, _: &Outcome) {
        if self.arguments.print_after_all || self.arguments.print_after.iter().any(|name| pass.is_named(name)) {
            self.dump("After", pass, &self.text(module));
        }
        let Some(style) = self.arguments.print_changed else { return };
        let diff = diff(&self.previous, &self.text(module));
        if !diff.is_empty() {
            self.dump("After", pass, &diff.lines().map(coloured).collect::<String>());
        } else if matches!(style, DiffStyle::Diff | DiffStyle::Cdiff) {
            let _ =
                writeln!(self.log.borrow_mut(), "; *** IR Dump After {pass} on [module] omitted because no change ***");
        }
    }
}

/// Numbers the optional passes of one module, and skips those past the limit.
pub struct Bisection<'a> {
    limit: Option<i64>,
    count: i64,
    log: &'a RefCell<String>,
}

impl<'a> Bisection<'a> {
    pub fn new(limit: Option<i64>, log: &'a RefCell<String>) -> Self {
        Self { limit, count: 0, log }
    }
}

impl Observer for Bisection<'_> {
    fn allows(&mut self, pass: &Invocation) -> bool {
        let Some(limit) = self.limit else { return true };
        self.count += 1;
        let allowed = limit < 0 || self.count <= limit;
        let verb = if allowed { "running" } else { "NOT running" };
        let _ = writeln!(self.log.borrow_mut(), "BISECT: {verb} pass ({}) {pass} on [module]", self.count);
        allowed
    }
}
