//! The report's HTML. It has no script, and loads nothing.

use super::{Change, History, PassRun};
use crate::census::KINDS;
use crate::job::Finished;
use genx_opt::Pipeline;
use genx_pass::{Remark, RemarkKind, Step};
use maud::{DOCTYPE, Html, html};
use std::collections::{BTreeMap, BTreeSet};

/// These keep the page within what a browser can lay out. Each is for one pass on one function.
const MAX_DIFF_LINES: usize = 3000;
const MAX_REMARKS: usize = 300;
/// A longer vector is drawn only around the elements that are selected.
const MAX_CELLS: u32 = 256;

pub fn page(jobs: &[Finished], pipeline: &Pipeline) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "genx-opt report" }
                style { (Html::from_already_escaped_const(include_str!("page.css"))) }
            }
            body {
                h1 { "genx-opt report" }
                p.muted {
                    code { (Step::list(&pipeline.steps).replace(',', ", ")) }
                    @if let Some(cpu) = &pipeline.target.cpu { " for " (cpu) }
                    " " (pipeline.target.features.join(" "))
                }
                @for job in jobs { (file(job)) }
            }
        }
    };
    page.into_string()
}

fn file(job: &Finished) -> Html {
    let recording = &job.recording;
    html! {
        section {
            h2 { (job.name) }
            @if let Some(error) = &job.error { pre.error { (error.message) } }
            @if recording.passes.is_empty() { p { "No pass ran." } } @else { (times(&recording.passes)) }
            @for (index, (name, history)) in recording.functions.iter().enumerate() {
                (function(name, history, index == 0))
            }
        }
    }
}

fn times(passes: &[PassRun]) -> Html {
    let longest = passes.iter().map(|run| run.elapsed).max().unwrap_or_default().as_secs_f64();
    html! {
        table {
            tr { th { "Pass" } th.number { "Time" } th {} th { "What it did" } }
            @for run in passes {
                tr {
                    td { code { (run.pass) } }
                    td.number { (format!("{:.2} ms", run.elapsed.as_secs_f64() * 1e3)) }
                    td { meter value=(run.elapsed.as_secs_f64()) max=(longest) {} }
                    td { @for (what, count) in &run.counts { div { (what) ": " (count) } } }
                }
            }
        }
    }
}

fn function(name: &str, History { first, last, changes }: &History, open: bool) -> Html {
    let names: BTreeSet<_> = first.operations.keys().chain(last.operations.keys()).collect();
    let count = |operations: &BTreeMap<String, u64>, name| operations.get(name).copied().unwrap_or_default();
    let each = names.iter().map(|&name| (name.as_str(), count(&first.operations, name), count(&last.operations, name)));
    let totals = KINDS.iter().enumerate().map(|(index, &kind)| (kind, first.census.0[index], last.census.0[index]));
    html! {
        details.function open[open] {
            summary {
                h3 { (name) }
                span.muted { (first.census.0[0]) " → " (last.census.0[0]) " instructions" }
            }
            div.tables { (counts("Kind", totals)) (counts("Operation", each)) }
            @for change in changes { (pass(change)) }
        }
    }
}

fn counts<'a>(heading: &str, rows: impl Iterator<Item = (&'a str, u64, u64)>) -> Html {
    html! {
        table {
            tr { th { (heading) } th.number { "Before" } th.number { "After" } }
            @for (what, before, after) in rows {
                tr.muted[before == after] { td { (what) } td.number { (before) } td.number { (after) } }
            }
        }
    }
}

fn pass(Change { pass, diff, remarks }: &Change) -> Html {
    let lines = |sign| diff.lines().filter(|line| line.starts_with(sign)).count();
    html! {
        @if diff.is_empty() && remarks.is_empty() {
            p.idle.muted { code { (pass) } " changed nothing" }
        } @else {
            details.pass {
                summary {
                    code { (pass) } " " ins { "+" (lines('+')) } " " del { "−" (lines('-')) }
                    @if !remarks.is_empty() { span.muted { " remarks: " (remarks.len()) } }
                }
                ul { @for each in remarks.iter().take(MAX_REMARKS) { (remark(each)) } }
                (left_out(remarks.len(), MAX_REMARKS, "remarks; -pass-remarks-output writes them all"))
                pre.diff {
                    @for line in diff.lines().take(MAX_DIFF_LINES) {
                        @match line.bytes().next() {
                            Some(b'+') => ins { (line) "\n" },
                            Some(b'-') => del { (line) "\n" },
                            _ => span.muted { (line) "\n" },
                        }
                    }
                }
                (left_out(diff.lines().count(), MAX_DIFF_LINES, "lines; -print-changed prints them all"))
            }
        }
    }
}

fn left_out(total: usize, shown: usize, what: &str) -> Html {
    html! { @if total > shown { p.muted { (total - shown) " more " (what) "." } } }
}

fn remark(remark: &Remark) -> Html {
    html! {
        li {
            @if remark.kind == RemarkKind::Missed { strong.missed { "missed " } }
            @if let Some(place) = &remark.location { span.muted { (place.file) ":" (place.line) ":" (place.column) " " } }
            (remark.message)
            @if let Some((length, selected)) = &remark.lanes { (lanes(*length, selected)) }
        }
    }
}

/// A cell for each element of the vector. One that is selected shows the lane that it goes to.
fn lanes(length: u32, selected: &[u32]) -> Html {
    let mut takers = BTreeMap::<u32, Vec<String>>::new();
    for (lane, &element) in selected.iter().enumerate() {
        takers.entry(element).or_default().push(lane.to_string());
    }
    let start = if length <= MAX_CELLS { 0 } else { takers.keys().next().map_or(0, |first| first / 16 * 16) };
    let end = length.min(start + MAX_CELLS);
    html! {
        figure {
            div.lanes {
                @for element in start..end {
                    @match takers.get(&element) {
                        Some(lanes) => b title={ "element " (element) ", lane " (lanes.join(", ")) } {
                            (lanes[0]) @if lanes.len() > 1 { "+" }
                        },
                        None => i title={ "element " (element) } {},
                    }
                }
            }
            figcaption.muted {
                "Elements " (start) " to " (end.saturating_sub(1)) " of " (length) ". Numbers are the region's lanes."
            }
        }
    }
}
