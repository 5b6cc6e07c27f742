//! Runs two programs on the same inputs, and asks whether the second refines the first.

use crate::fault::FaultKind;
use crate::inputs::make_up;
use crate::interface::Parameter;
use crate::kernel::{Kernel, Outcome};
use crate::launch::{Argument, Grid, Launch};
use crate::output::show_number;
use crate::program::Program;
use crate::refinement::{difference, late_use, leaves_all_open};
use genx_isa::{MachineCode, Stop};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use std::fmt;

/// The second version may take this many times the steps of the first before it counts as endless.
const SLOWDOWN: u64 = 1000;

#[derive(Clone, Debug)]
pub struct Settings {
    /// How messages name the two programs.
    pub names: [String; 2],
    pub seed: u64,
    /// How many inputs each kernel gets.
    pub trials: u32,
    /// The size of each made-up buffer.
    pub buffer_bytes: usize,
    pub max_steps: u64,
    /// By default, one thread, or a few if the kernel reads its ids.
    pub grid: Option<Grid>,
}

impl Default for Settings {
    fn default() -> Self {
        let names = ["the input".into(), "the output".into()];
        Self { names, seed: 0, trials: 24, buffer_bytes: 64 << 10, max_steps: 1_000_000, grid: None }
    }
}

/// In order of gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Same,
    CannotJudge,
    Different,
}

/// The verdict on one kernel.
#[derive(Clone, Debug)]
pub struct Finding {
    pub kernel: String,
    pub verdict: Verdict,
    pub detail: String,
}

#[derive(Clone, Debug)]
pub struct Comparison(pub Vec<Finding>);

impl Comparison {
    /// The gravest of its findings. With no kernel, there is nothing to judge by.
    pub fn verdict(&self) -> Verdict {
        self.0.iter().map(|finding| finding.verdict).max().unwrap_or(Verdict::CannotJudge)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.verdict {
            Verdict::Same => "same",
            Verdict::CannotJudge => "cannot judge",
            Verdict::Different => "different",
        };
        write!(f, "@{}: {verdict}: {}", self.kernel, self.detail)
    }
}

/// One finding after another.
impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("cannot judge: there is no kernel to run");
        }
        f.write_str(&self.0.iter().map(Finding::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// Compares every kernel of `before` with its namesake in `after`, on made-up inputs.
pub fn compare(before: &Program, after: &Program, settings: &Settings) -> Comparison {
    Comparison(before.kernel_names().map(|name| Finding::new([before, after], name, &[], settings)).collect())
}

impl Finding {
    /// Compares one kernel. `given` may hold an argument for each of its parameters, and the rest are made up.
    pub fn new(programs: [&Program; 2], kernel: &str, given: &[Option<Argument>], settings: &Settings) -> Self {
        let [first, second] = &settings.names;
        let (verdict, detail) = match programs.map(|program| program.kernel(kernel)) {
            [None, _] => (Verdict::CannotJudge, format!("{first} has no such kernel")),
            [_, None] => (Verdict::Different, format!("{second} has no such kernel")),
            [Some(Err(reason)), _] => (Verdict::CannotJudge, format!("in {first}, {reason}")),
            [_, Some(Err(reason))] => (Verdict::CannotJudge, format!("in {second}, {reason}")),
            [Some(Ok(before)), Some(Ok(after))] if after.is_called_like(before) => {
                trials(before, given, settings, |launch, expected| {
                    Ok(match after.run_as(before.interface(), launch) {
                        Ok(actual) => late_use(&expected, &actual, after, second)
                            .or_else(|| difference(expected, actual, &settings.names)),
                        Err(fault) => Some(format!("only {second} {fault}")),
                    })
                })
            }
            _ => (Verdict::Different, "its signature differs".into()),
        };
        Self { kernel: kernel.to_owned(), verdict, detail }
    }

    /// As [`Self::new`], where the second program is machine code.
    pub fn of_machine_code(
        before: &Program,
        after: &MachineCode,
        kernel: &str,
        given: &[Option<Argument>],
        settings: &Settings,
    ) -> Self {
        let [first, second] = &settings.names;
        let (verdict, detail) = match before.kernel(kernel) {
            None => (Verdict::CannotJudge, format!("{first} has no such kernel")),
            Some(Err(reason)) => (Verdict::CannotJudge, format!("in {first}, {reason}")),
            Some(Ok(before)) => {
                trials(before, given, settings, |launch, expected| match before.run_compiled(after, kernel, launch) {
                    Ok(actual) if actual.outputs.len() < expected.outputs.len() => {
                        Err("has results other than its buffers, which machine code does not show".into())
                    }
                    Ok(actual) => Ok(difference(expected, actual, &settings.names)),
                    Err(Stop::Fault(fault)) => Ok(Some(format!("only {second} {fault}"))),
                    Err(Stop::Unmodelled(what)) => Err(format!("needs what the simulator has no model of: {what}")),
                })
            }
        };
        Self { kernel: kernel.to_owned(), verdict, detail }
    }
}

fn launch(kernel: Kernel<'_>, trial: u32, given: &[Option<Argument>], settings: &Settings) -> Launch {
    let mut random = SmallRng::seed_from_u64(settings.seed.rotate_left(32) ^ u64::from(trial));
    let arguments = kernel.parameters().iter().enumerate().map(|(position, parameter)| {
        let given = given.get(position).cloned().flatten();
        given.unwrap_or_else(|| make_up(parameter, trial, settings.buffer_bytes, &mut random))
    });
    let few = kernel.interface().uses_grid.then_some(Grid { groups: [2, 2, 1], threads: [2, 1, 1] });
    let (arguments, grid) = (arguments.collect(), settings.grid.or(few).unwrap_or_default());
    Launch { arguments, grid, max_steps: settings.max_steps, noise: random.random::<u64>() | 1 }
}

/// `differs` runs the second program, and gives its difference from what is expected, or why the input does not suit.
fn trials(
    before: Kernel<'_>,
    given: &[Option<Argument>],
    settings: &Settings,
    differs: impl Fn(&Launch, Outcome) -> Result<Option<String>, String>,
) -> (Verdict, String) {
    const MAX_ENDLESS_RUNS: u32 = 8;
    let [first, _] = &settings.names;
    let (mut judged, mut endless, mut obstacle) = (0, 0, None);
    for trial in 0..settings.trials {
        let mut launch = launch(before, trial, given, settings);
        let expected = match before.run(&launch) {
            Ok(Outcome { undefined_choice: Some(purpose), .. }) => Err(format!("uses an undefined value as {purpose}")),
            Ok(outcome) if leaves_all_open(&outcome, &launch) => Err("gives only poison or undefined values".into()),
            Ok(outcome) => Ok(outcome),
            Err(fault) => {
                endless += u32::from(matches!(fault.kind, FaultKind::Endless(_)));
                Err(fault.to_string())
            }
        };
        let compared = expected.and_then(|expected| {
            launch.max_steps = launch.max_steps.max(expected.steps.saturating_mul(SLOWDOWN));
            differs(&launch, expected)
        });
        match compared {
            Ok(None) => judged += 1,
            Ok(Some(difference)) => {
                let (seed, values) = (settings.seed, describe(before.parameters(), &launch));
                return (Verdict::Different, format!("{difference}\n  on input {trial} of seed {seed}{values}"));
            }
            Err(reason) => _ = obstacle.get_or_insert(reason),
        }
        if endless == MAX_ENDLESS_RUNS && judged == 0 {
            break;
        }
    }
    match obstacle {
        Some(reason) if judged == 0 => {
            (Verdict::CannotJudge, format!("no input suits it; on the first, {first} {reason}"))
        }
        Some(reason) => {
            let (reason, trials) = (reason.lines().next().unwrap_or_default(), settings.trials);
            (Verdict::Same, format!("{judged} of {trials} inputs; the rest do not suit {first}, as when it {reason}"))
        }
        None => (Verdict::Same, format!("{judged} inputs")),
    }
}

/// The scalar arguments.
fn describe(parameters: &[Parameter], launch: &Launch) -> String {
    let scalars = parameters.iter().zip(&launch.arguments).filter_map(|(parameter, argument)| match argument {
        Argument::Value(bytes) if parameter.lanes == 1 => {
            Some(format!(", {} = {}", parameter.label(), show_number(parameter.scalar, bytes)))
        }
        _ => None,
    });
    scalars.collect()
}
