//! `-pass-remarks`, `-pass-remarks-missed` and `-pass-remarks-output`.

use crate::arguments::Arguments;
use genx::llvm::Module;
use genx_pass::{Invocation, Observer, Outcome, RemarkKind};
use serde_json::json;
use std::{cell::RefCell, fmt::Write};

pub struct Remarks<'a> {
    pub arguments: &'a Arguments,
    pub file: &'a str,
    pub log: &'a RefCell<String>,
    pub json: &'a mut String,
}

impl Observer for Remarks<'_> {
    fn wants_remarks(&self) -> bool {
        let Arguments { pass_remarks, pass_remarks_missed, pass_remarks_output, .. } = self.arguments;
        pass_remarks.is_some() || pass_remarks_missed.is_some() || pass_remarks_output.is_some()
    }

    fn after(&mut self, pass: &Invocation, _: &Module, outcome: &Outcome) {
        for remark in &outcome.remarks {
            let (kind, pattern) = match remark.kind {
                RemarkKind::Applied => ("applied", &self.arguments.pass_remarks),
                RemarkKind::Missed => ("missed", &self.arguments.pass_remarks_missed),
            };
            let (function, message, location) = (&remark.function, &remark.message, remark.location.as_ref());
            if pattern.as_ref().is_some_and(|pattern| pass.names().any(|name| pattern.is_match(name))) {
                let place =
                    location.map_or(self.file.to_owned(), |it| format!("{}:{}:{}", it.file, it.line, it.column));
                let _ = writeln!(
                    self.log.borrow_mut(),
                    "remark: {place}: in {function}: {message} [{}, {kind}]",
                    pass.name()
                );
            }
            if self.arguments.pass_remarks_output.is_some() {
                let record = json!({
                    "input": self.file,
                    "pass": pass.name(),
                    "kind": kind,
                    "function": function,
                    "location": location.map(|it| json!({ "file": it.file, "line": it.line, "column": it.column })),
                    "message": message,
                    "lanes": remark.lanes.as_ref().map(|(length, selected)| json!({ "of": length, "selected": selected })),
                });
                let _ = writeln!(self.json, "{record}");
            }
        }
    }
}
