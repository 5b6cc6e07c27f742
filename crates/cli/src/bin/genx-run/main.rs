//! `genx-run`: runs a GenX kernel on the CPU, or compares two versions of a module.
#![forbid(unsafe_code)]

mod arguments;
mod data;
mod npy;
mod options;
mod picture;

use arguments::{Given, position_of};
use data::Data;
use genx::llvm::host::{Crash, guarded};
use genx_alloc as _;
use genx_exec::{Comparison, Finding, Kernel, Launch, MachineCode, Program, Role, Settings, Verdict};
use genx_opt::{Error, ErrorKind, Format, read_module, tool};
use options::Options;
use std::{path::Path, process::ExitCode};

const TOOL: &str = "genx-run";
const CANNOT_JUDGE: u8 = 3;
const STEPS_FOR_A_RUN: u64 = 20_000_000;

enum Failure {
    /// The files or the flags are wrong.
    Input(String),
    /// The kernel uses something that has no model.
    Refused(String),
    Fault(String),
    Crash(Crash),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Input(message)
    }
}

fn main() -> ExitCode {
    let options = tool::parse_options::<Options>();
    let work = || match &options.against {
        Some(other) => compare(&options, other),
        None => run(&options).map(|()| 0),
    };
    let outcome = guarded(work).unwrap_or_else(|crash| Err(Failure::Crash(crash)));
    ExitCode::from(outcome.unwrap_or_else(|failure| {
        let (code, message) = match failure {
            // In a comparison, 1 means "different".
            Failure::Input(message) if options.against.is_some() => (CANNOT_JUDGE, message),
            Failure::Crash(Crash::Failed(message)) => (ErrorKind::Internal as u8, format!("internal error: {message}")),
            Failure::Crash(limit) => (CANNOT_JUDGE, limit.to_string()),
            Failure::Refused(message) => (CANNOT_JUDGE, message),
            Failure::Input(message) | Failure::Fault(message) => (1, message),
        };
        tool::report(TOOL, &Error::input(message));
        code
    }))
}

fn load(path: &Path) -> Result<Program, String> {
    tool::load_module(path).map(Program::from_owned).map_err(|error| error.message)
}

/// The second version in a comparison.
enum Version {
    Ir(Box<Program>),
    Compiled(MachineCode),
}

/// SPIR-V goes to the driver as it is.
fn compile(path: &Path, device: &str) -> Result<MachineCode, Error> {
    let (name, mut bytes) = (tool::input_name(path), tool::read_file(path)?);
    if Format::of_bytes(&bytes) != Format::Spirv {
        bytes = Format::Spirv.write(&tool::verified(read_module(&bytes, &name)?, &name)?, &|_| {})?;
    }
    MachineCode::compile(&bytes, device).map_err(|error| Error::input(error).in_file(name))
}

/// The kernel that `--kernel` names, or all of them.
fn selected<'p>(program: &'p Program, options: &Options) -> Result<Vec<&'p str>, String> {
    let Some(wanted) = options.kernel.as_deref().map(|name| name.trim_start_matches('@')) else {
        return Ok(program.kernel_names().collect());
    };
    let found = program.kernel_names().find(|&name| name == wanted).map(|name| vec![name]);
    found.ok_or_else(|| match genx::nearest(wanted, program.kernel_names()) {
        Some(nearest) => format!("there is no kernel '{wanted}'; the nearest is '{nearest}'"),
        None => "the module has no kernel".into(),
    })
}

fn compare(options: &Options, other: &Path) -> Result<u8, Failure> {
    let before = load(&options.module)?;
    let after = match &options.device {
        Some(device) => Version::Compiled(compile(other, device).map_err(|error| error.message)?),
        None => Version::Ir(load(other)?.into()),
    };
    let defaults = Settings::default();
    let settings = Settings {
        names: [&options.module, other].map(tool::input_name),
        seed: options.seed,
        trials: options.trials,
        buffer_bytes: options.buffer_size,
        max_steps: options.max_steps.unwrap_or(defaults.max_steps),
        grid: options.grid(),
    };
    let findings = selected(&before, options)?.into_iter().map(|name| {
        let parameters = before.kernel(name).and_then(Result::ok).map(Kernel::parameters);
        let given = parameters.map(|parameters| Given::new(parameters, &options.arg)).transpose();
        let given = given.map_err(|error| format!("@{name}: {error}"))?;
        let given = given.map(|given| given.arguments()).unwrap_or_default();
        Ok(match &after {
            Version::Ir(after) => Finding::new([&before, after], name, &given, &settings),
            Version::Compiled(after) => Finding::of_machine_code(&before, after, name, &given, &settings),
        })
    });
    let comparison = Comparison(findings.collect::<Result<_, String>>()?);
    say(&comparison.to_string());
    Ok(match comparison.verdict() {
        Verdict::Same => 0,
        Verdict::Different => 1,
        Verdict::CannotJudge => CANNOT_JUDGE,
    })
}

fn run(options: &Options) -> Result<(), Failure> {
    let program = load(&options.module)?;
    let name = match selected(&program, options)?[..] {
        [name] => name,
        [] => return Err(Failure::Input("the module has no kernel".into())),
        ref names => return Err(format!("choose a kernel with --kernel: {}", names.join(", ")).into()),
    };
    let kernel = program.kernel(name).expect("it was listed");
    let kernel = kernel.map_err(|reason| Failure::Refused(format!("@{name} cannot be run: {reason}")))?;
    let parameters = kernel.parameters();

    let mut given = Given::new(parameters, &options.arg)?;
    let is_parameter = |name: &str| position_of(parameters, name).is_ok() || !name.starts_with('@') && name != "result";
    for (name, _) in options.out.iter().filter(|(name, _)| is_parameter(name)) {
        given.provide_result(position_of(parameters, name)?, options.buffer_size)?;
    }
    let (arguments, grid) = (given.all_arguments()?, options.grid().unwrap_or_default());
    let launch = Launch { arguments, grid, max_steps: options.max_steps.unwrap_or(STEPS_FOR_A_RUN), noise: 0 };
    let outcome = kernel.run(&launch).map_err(|fault| Failure::Fault(format!("@{name} {fault}")))?;
    if let Some(purpose) = outcome.undefined_choice {
        return Err(Failure::Fault(format!("@{name} uses an undefined value as {purpose}")));
    }

    let buffers = (0..parameters.len()).filter(|&position| parameters[position].role != Role::Value);
    let positions = buffers.map(Some).chain(std::iter::repeat(None));
    let results: Vec<_> = outcome.outputs.iter().zip(positions).collect();
    // Nothing is written until everything is ready.
    let files = options.out.iter().map(|(name, path)| {
        let position = position_of(parameters, name).ok();
        let label = if name == "result" { "the result" } else { name };
        let found =
            results.iter().find(|(output, at)| if position.is_some() { *at == position } else { output.name == label });
        let (output, _) = found.ok_or_else(|| format!("the kernel has no result '{name}'"))?;
        let open = output.marks.iter().filter(|&&marks| marks != 0).count();
        if open > 0 {
            tool::warn(TOOL, format_args!("{open} bytes of {} are poison or undefined", output.name));
        }
        let data = Data::after(position.and_then(|position| given.data(position)), output);
        Ok((Path::new(path), data.encode(Path::new(path)).map_err(|error| format!("{path}: {error}"))?))
    });
    for (path, bytes) in files.collect::<Result<Vec<_>, String>>()? {
        tool::write_file(path, &bytes).map_err(|error| error.message)?;
    }
    if options.out.is_empty() {
        results.iter().filter(|(output, _)| output.stored.is_some()).for_each(|(output, _)| say(&output.to_string()));
    }
    Ok(())
}

/// Prints a line, unless the reader has gone.
fn say(line: &str) {
    use std::io::Write;
    writeln!(std::io::stdout(), "{line}").ok();
}
