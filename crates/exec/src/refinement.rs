//! What the results of one run allow of another's.

use crate::kernel::{Kernel, Outcome};
use crate::launch::{Argument, Launch};
use crate::output::Output;
use crate::slot::{POISON, Scalar};
use std::ops::Range;

/// Whether a run gave results, and any second version would agree with all of them.
pub fn leaves_all_open(outcome: &Outcome, launch: &Launch) -> bool {
    let mut buffers = launch.arguments.iter().filter_map(|argument| match argument {
        Argument::Buffer(buffer) => Some(buffer.bytes.clone()),
        Argument::MadeUp(stream, _) => Some(stream.prefix(0).to_vec()),
        Argument::Value(_) => None,
    });
    let has_marks = |output: &Output| output.stored.is_some() && output.marks.iter().any(|&marks| marks != 0);
    outcome.outputs.iter().any(has_marks)
        && outcome.outputs.iter().all(|output| {
            let before = buffers.next().unwrap_or_default();
            let is_news = |at: usize| output.marks[at] == 0 && before.get(at) != Some(&output.bytes[at]);
            output.stored.is_none() || !(0..output.bytes.len()).any(is_news)
        })
}

/// A late use of a volatile global in the run of `kernel`, where `expected` has none.
pub fn late_use(expected: &Outcome, actual: &Outcome, kernel: Kernel<'_>, name: &str) -> Option<String> {
    let (global, &site) = actual.late_uses.iter().find(|(global, _)| !expected.late_uses.contains_key(*global))?;
    Some(format!("only {name} uses a load of the volatile {global} after a store to it\n  {}", kernel.describe(site)))
}

pub fn difference(mut expected: Outcome, mut actual: Outcome, names: &[String; 2]) -> Option<String> {
    expected.outputs.iter_mut().chain(&mut actual.outputs).for_each(Output::catch_up);
    let namesake = |output: &Output| actual.outputs.iter().find(|other| other.name == output.name);
    expected.outputs.iter().find_map(|output| wrong_lane(output, namesake(output), names))
}

/// The first lane where `actual` is not one of the values that `expected` allows.
fn wrong_lane(expected: &Output, actual: Option<&Output>, [first, second]: &[String; 2]) -> Option<String> {
    let name = &expected.name;
    let Some(actual) = actual.filter(|actual| actual.bytes.len() == expected.bytes.len()) else {
        return Some(format!("{name} is missing from {second}, or has another size there"));
    };
    if expected.bytes == actual.bytes && expected.marks == actual.marks {
        return None;
    }
    let scalar = expected.stored.or(actual.stored).unwrap_or(Scalar::BYTE);
    let is_nan = |output: &Output, lane: &Range<usize>| {
        scalar.is_nan(&output.bytes[lane.clone()]) && !output.is_poison(lane.clone())
    };
    let differs = |at: usize| {
        expected.marks[at] == 0 && (expected.bytes[at] != actual.bytes[at] || actual.marks[at] & POISON != 0)
    };
    let mut lanes = (expected.lanes(scalar).enumerate())
        .filter(|(_, lane)| lane.clone().any(differs) && !(is_nan(expected, lane) && is_nan(actual, lane)));
    let (mut index, mut lane) = lanes.next()?;
    // A lane that is partly open was stored in smaller pieces.
    let mut scalar = scalar;
    if expected.marks[lane.clone()].iter().any(|&marks| marks != 0) {
        index = lane.find(|&at| differs(at))?;
        (scalar, lane) = (Scalar::BYTE, index..index + 1);
    }
    let others = Some(lanes.count()).filter(|&count| count > 0).map(|count| format!(", and {count} more"));
    let width = first.len().max(second.len());
    let [expected, actual] = [expected, actual].map(|output| output.show(scalar, lane.clone()));
    Some(format!(
        "{name}, lane {index} ({scalar} at byte {}){}\n  {first:width$}  {expected}\n  {second:width$}  {actual}",
        lane.start,
        others.unwrap_or_default()
    ))
}
