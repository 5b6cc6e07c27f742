//! Command lines with LLVM's habit of one dash before a long option.

use super::write_file;
use crate::Error;
use clap::{Arg, ArgAction, Command, Parser, value_parser};
use clap_complete::Shell;
use std::ffi::OsString;
use std::path::Path;
use std::process::exit;

/// Parses the command line, and exits on `--help` or bad usage.
pub fn parse_options<Options: Parser>() -> Options {
    parse_arguments(Options::command(), |_| None)
}

/// As [`parse_options`], for a `command` that builds on that of `Options`. `alias` may give the argument that a flag,
/// without its dashes, stands for.
pub fn parse_arguments<Options: Parser>(command: Command, alias: impl Fn(&str) -> Option<String>) -> Options {
    let for_packagers = |name: &'static str| Arg::new(name).long(name).hide(true).exclusive(true);
    let mut command = command
        .arg(for_packagers("print-man-page").action(ArgAction::SetTrue))
        .arg(for_packagers("print-completions").value_parser(value_parser!(Shell)));
    command.build();
    let matches = command.clone().get_matches_from(with_two_dashes(&command, alias));

    let mut text = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("print-completions") {
        let name = command.get_name().to_owned();
        clap_complete::generate(shell, &mut command, name, &mut text);
    } else if matches.get_flag("print-man-page") {
        clap_mangen::Man::new(command).render(&mut text).expect("a vector takes any write");
    } else {
        return Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    }
    exit(write_file(Path::new("-"), &text).map_or_else(|error: Error| error.kind as i32, |()| 0))
}

fn with_two_dashes(command: &Command, alias: impl Fn(&str) -> Option<String>) -> Vec<OsString> {
    let long = |name: &str| {
        let is_alias = |option: &Arg| option.get_all_aliases().is_some_and(|aliases| aliases.contains(&name));
        command.get_arguments().find(|option| option.get_long() == Some(name) || is_alias(option))
    };
    let short =
        |name: &str| command.get_arguments().find(|option| option.get_short().is_some_and(|it| name.starts_with(it)));
    let wants_value = |option: &Arg| option.get_action().takes_values() && !option.is_require_equals_set();

    let mut given = std::env::args_os();
    let mut arguments = Vec::from_iter(given.next());
    while let Some(argument) = given.next() {
        let text = argument.to_string_lossy();
        if text == "--" {
            arguments.extend([argument].into_iter().chain(given));
            break;
        }
        let Some(flag) = text.strip_prefix("--").or(text.strip_prefix('-')).filter(|flag| !flag.is_empty()) else {
            arguments.push(argument);
            continue;
        };
        let name = flag.split('=').next().unwrap_or(flag);
        // `-j4` is a short option with its value, and `-jobz` a misspelt long one.
        let is_short =
            long(name).is_none() && short(name).is_some() && name.chars().skip(1).all(|it| it.is_ascii_digit());
        if let Some(meaning) = alias(flag) {
            arguments.push(meaning.into());
        } else if is_short {
            arguments.push(argument);
        } else {
            let mut doubled = OsString::from(if text.starts_with("--") { "" } else { "-" });
            doubled.push(&argument);
            // Joined, so that the value may start with a dash, as in `-mattr -add64`.
            if let Some(value) = long(flag).filter(|option| wants_value(option)).and_then(|_| given.next()) {
                doubled.extend(["=".into(), value] as [OsString; 2]);
            }
            arguments.push(doubled);
        }
    }
    arguments
}
