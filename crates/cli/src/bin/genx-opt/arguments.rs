//! The command line.

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, CommandFactory, Parser, ValueEnum};
use genx_opt::{Error, Format, Pipeline, Registry, plain_text, tool};
use genx_pass::TargetChoice;
use genx_pipeline::{Arch, preset};
use regex_lite::Regex;
use std::{ffi::OsStr, num::NonZeroUsize, path::PathBuf};

const EXAMPLES: &str = "\
Options take one dash or two. Passes run in the order given.

Examples:
  genx-opt -O2 -mcpu=XeLP kernel.ll -o out.ll
  genx-opt -O2 -mcpu=XeHPG --check kernel.spv -o kernel.opt.spv
  genx-opt -passes='genx-emulate<style=reference>,instcombine' -mcpu=Gen11 -S < kernel.ll
  genx-opt --config pipeline.toml kernels/*.bc --out-dir optimized";

/// Optimizes vector-compute kernels for Intel GPUs: LLVM text, bitcode or SPIR-V
#[derive(Debug, Parser)]
#[command(name = "genx-opt", version, after_help = EXAMPLES, args_override_self = true)]
pub struct Arguments {
    /// Modules to read; stdin if none
    #[arg(value_name = "FILE")]
    pub inputs: Vec<PathBuf>,

    /// Write here, in the format of the extension; stdout if not given
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// Write LLVM text
    #[arg(short = 'S', conflicts_with = "emit", help_heading = "Output")]
    pub text: bool,
    /// Write ll, bc or spv
    #[arg(long, value_name = "FORMAT", hide_possible_values = true, help_heading = "Output")]
    pub emit: Option<Format>,
    /// Write each input's result here, working side by side
    #[arg(long, value_name = "DIR", conflicts_with = "output", help_heading = "Output")]
    pub out_dir: Option<PathBuf>,
    /// Work on this many files at once; one per core if not given
    #[arg(short, long, value_name = "N", help_heading = "Output")]
    pub jobs: Option<NonZeroUsize>,
    /// Write no module
    #[arg(long, help_heading = "Output")]
    pub disable_output: bool,

    /// Run these, as in 'a,b<option=x>,repeat<4>(c,d)'
    #[arg(long, short, value_name = "PIPELINE", help_heading = "Passes")]
    pub passes: Vec<String>,
    /// Take the target and passes from TOML; flags override it
    #[arg(long, value_name = "FILE", help_heading = "Passes")]
    pub config: Option<PathBuf>,
    /// Print the config file for this command line, and exit
    #[arg(long, help_heading = "Passes")]
    pub print_config: bool,
    /// Print the passes that would run, and exit
    #[arg(long, help_heading = "Passes")]
    pub print_pipeline_passes: bool,
    /// List every pass and GPU, and exit
    #[arg(long, help_heading = "Passes")]
    pub print_passes: bool,

    /// The GPU, such as XeLP or dg2; the module's if not given
    #[arg(long, value_name = "CPU", help_heading = "Target")]
    pub mcpu: Option<String>,
    /// Turn features on or off, as in +emulate_i64,-add64
    #[arg(long, value_name = "FEATURES", help_heading = "Target")]
    pub mattr: Vec<String>,
    /// genx64 or genx32, for a module with no data layout
    #[arg(long, value_name = "ARCH", help_heading = "Target")]
    pub march: Option<Arch>,
    /// Replace the module's triple
    #[arg(long, value_name = "TRIPLE", help_heading = "Target")]
    pub mtriple: Option<String>,

    /// Run the kernels on the CPU before and after; write nothing if a result changed
    #[arg(long, help_heading = "Checking")]
    pub check: bool,
    /// Verify the module after each pass
    #[arg(long, help_heading = "Checking")]
    pub verify_each: bool,
    /// Verify neither input nor output
    #[arg(long, help_heading = "Checking")]
    pub disable_verify: bool,
    /// Run only the first N optional passes; -1 runs and numbers all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(-1..), help_heading = "Checking")]
    pub opt_bisect_limit: Option<i64>,

    /// Print the module before these passes
    #[arg(long, value_name = "PASSES", value_delimiter = ',', help_heading = "Looking inside")]
    pub print_before: Vec<String>,
    /// Print the module after these passes
    #[arg(long, value_name = "PASSES", value_delimiter = ',', help_heading = "Looking inside")]
    pub print_after: Vec<String>,
    /// Print the module before every pass
    #[arg(long, help_heading = "Looking inside")]
    pub print_before_all: bool,
    /// Print the module after every pass
    #[arg(long, help_heading = "Looking inside")]
    pub print_after_all: bool,
    /// Print each pass's diff; cdiff forces colour, quiet omits idle passes
    #[arg(long, value_name = "HOW", num_args = 0..=1, require_equals = true, default_missing_value = "diff")]
    #[arg(hide_possible_values = true, help_heading = "Looking inside")]
    pub print_changed: Option<DiffStyle>,
    /// Print only these functions
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = "Looking inside")]
    pub filter_print_funcs: Vec<String>,
    /// Say what the matching passes did
    #[arg(long, value_name = "REGEX", help_heading = "Looking inside")]
    pub pass_remarks: Option<Regex>,
    /// Say what the matching passes left, and why
    #[arg(long, value_name = "REGEX", help_heading = "Looking inside")]
    pub pass_remarks_missed: Option<Regex>,
    /// Write every remark as a line of JSON
    #[arg(long, value_name = "FILE", help_heading = "Looking inside")]
    pub pass_remarks_output: Option<PathBuf>,
    /// Write a web page of what each pass did
    #[arg(long, value_name = "FILE", help_heading = "Looking inside")]
    pub report: Option<PathBuf>,
    /// Count operations before and after, and what each pass did
    #[arg(long, help_heading = "Looking inside")]
    pub stats: bool,
    /// Print the time of each pass
    #[arg(long, help_heading = "Looking inside")]
    pub time_passes: bool,
    /// Write a Chrome trace to OUTPUT.time-trace
    #[arg(long, help_heading = "Looking inside")]
    pub time_trace: bool,
    /// Write a Chrome trace here
    #[arg(long, value_name = "FILE", help_heading = "Looking inside")]
    pub time_trace_file: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum DiffStyle {
    Diff,
    Cdiff,
    #[value(alias = "diff-quiet")]
    Quiet,
    CdiffQuiet,
}

/// Takes any text, and has names to offer to a shell's completion.
#[derive(Clone)]
struct Suggested(Vec<&'static str>);

impl TypedValueParser for Suggested {
    type Value = String;

    fn parse_ref(&self, command: &Command, option: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, option, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

impl Arguments {
    pub fn from_command_line(registry: &Registry) -> Self {
        // These become `--passes=NAME` before parsing, which keeps their order. They are declared for the help.
        let flag = |name, help| Arg::new(name).long(name).help(help).action(ArgAction::SetTrue).help_heading("Passes");
        let intel_flags = registry.definitions().iter().filter_map(|pass| Some(flag(pass.flag?.0, pass.summary)));
        let command = Self::command().arg(flag("O2", "Run the tuned pipeline for the GPU")).args(intel_flags);
        let offering =
            |names: Vec<_>| move |option: Arg| option.value_parser(Suggested(names)).hide_possible_values(true);
        let passes: Vec<_> = registry.definitions().iter().map(|pass| pass.name).collect();
        let command = command
            .mut_arg("passes", offering([&passes[..], &[preset::NAME]].concat()))
            .mut_arg("print_before", offering(passes.clone()))
            .mut_arg("print_after", offering(passes))
            .mut_arg("mcpu", offering(genx::Target::names().collect()));
        let own: Vec<_> = command.get_arguments().filter_map(Arg::get_long).map(str::to_owned).collect();
        tool::parse_arguments(command, |flag| {
            let may_be_llvm = flag.len() > 2 && !flag.contains('=') && !own.iter().any(|own| own == flag);
            match flag {
                "O0" => Some("--passes=".to_owned()),
                "O2" => Some(format!("--passes={}", preset::NAME)),
                _ if registry.find(flag).is_some() || may_be_llvm && registry.check_name(flag).is_ok() => {
                    Some(format!("--passes={flag}"))
                }
                _ => None,
            }
        })
    }

    /// The config file, with the flags on top.
    pub fn pipeline(&self, registry: &Registry) -> Result<Pipeline, Error> {
        let mut pipeline = match &self.config {
            Some(path) => {
                let (name, bytes) = (tool::input_name(path), tool::read_file(path)?);
                Pipeline::from_config(&String::from_utf8_lossy(&plain_text(&bytes)), &name, registry)
                    .map_err(Error::input)?
            }
            None => Pipeline::default(),
        };
        if !self.passes.is_empty() {
            let steps: Result<Vec<_>, _> = self.passes.iter().map(|passes| registry.parse(passes)).collect();
            pipeline.steps = steps.map_err(Error::usage)?.concat();
        } else if let Some(path) = self.config.as_ref().filter(|_| pipeline.steps.is_empty()) {
            tool::warn(crate::TOOL, format_args!("{} names no passes", path.display()));
        }
        let target = TargetChoice::new(self.mcpu.as_deref(), &self.mattr.join(",")).map_err(Error::usage)?;
        pipeline.target = pipeline.target.and(&target);
        pipeline.triple = self.mtriple.clone().or(pipeline.triple);
        pipeline.arch = self.march.or(pipeline.arch);
        Ok(pipeline)
    }

    /// The passes that the printing flags name must exist. Their names become the ones that the manager uses.
    pub fn resolve_pass_names(&mut self, registry: &Registry) -> Result<(), Error> {
        for name in self.print_before.iter_mut().chain(&mut self.print_after) {
            registry.check_name(name).map_err(Error::usage)?;
            if name == preset::NAME {
                return Err(Error::usage(format_args!("{name} is a pipeline; name one of {}", preset::PASSES)));
            }
            if let Some(pass) = registry.find(name) {
                *name = pass.name.to_owned();
            }
        }
        for pattern in self.pass_remarks.iter().chain(&self.pass_remarks_missed) {
            let ours = registry.definitions().iter().any(|pass| pattern.is_match(pass.name));
            if !ours && !genx::llvm::host::pass_names().iter().any(|name| pattern.is_match(name)) {
                let names = registry.definitions().iter().map(|pass| pass.name);
                let nearest = genx::nearest(pattern.as_str(), names).unwrap_or_default();
                return Err(Error::usage(format_args!("'{pattern}' matches no pass; the nearest is '{nearest}'")));
            }
        }
        Ok(())
    }
}
