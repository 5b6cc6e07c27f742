//! A [`Pipeline`] as a TOML file.

use crate::{Diagnostic, Pipeline, Registry};
use genx::nearest;
use genx_pass::{Step, TargetChoice};
use serde::Deserialize;
use std::fmt::{Display, Write};
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Value};

/// The format's version. It rises only when a file that was valid would come to mean something else, and files of
/// every earlier version keep their meaning. A file that states none is of version 1.
const VERSION: u32 = 1;

const KEYS: [&str; 3] = ["version", "passes", "target"];
const TARGET_KEYS: [&str; 4] = ["cpu", "features", "triple", "arch"];

#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<u32>>,
}

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    passes: Vec<Spanned<String>>,
    #[serde(default)]
    target: TargetTable,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "a [target] table")]
struct TargetTable {
    cpu: Option<Spanned<String>>,
    #[serde(default)]
    features: Vec<Spanned<String>>,
    triple: Option<String>,
    arch: Option<Spanned<String>>,
}

struct Source<'a> {
    name: &'a str,
    text: &'a str,
}

impl Source<'_> {
    fn error(&self, offset: usize, message: impl Display) -> Diagnostic {
        Diagnostic::new(message).at(self.name, self.text, offset)
    }

    fn toml_error(&self, error: &toml::de::Error) -> Diagnostic {
        Diagnostic::in_text(error.message(), self.name, self.text, error.span().unwrap_or_default().start)
    }

    fn decode<T: for<'de> Deserialize<'de>>(&self) -> Result<T, Diagnostic> {
        toml::from_str(self.text).map_err(|error| self.toml_error(&error))
    }

    fn check_version(&self) -> Result<(), Diagnostic> {
        match self.decode::<Header>()?.version {
            Some(version) if !(1..=VERSION).contains(version.get_ref()) => {
                let message =
                    format!("this genx-opt reads config files of version {VERSION}, not {}", version.get_ref());
                Err(self.error(version.span().start, message))
            }
            _ => Ok(()),
        }
    }

    fn check_keys(&self, table: &DeTable<'_>, known: &[&str]) -> Result<(), Diagnostic> {
        for (key, value) in table {
            let name: &str = key.get_ref();
            if !known.contains(&name) {
                let hint = if TARGET_KEYS.contains(&name) {
                    "it belongs under [target]".to_owned()
                } else if KEYS.contains(&name) {
                    "it belongs above [target]".to_owned()
                } else {
                    format!("the nearest is '{}'", nearest(name, known.iter().copied()).unwrap_or_default())
                };
                return Err(self.error(key.span().start, format_args!("unknown key '{name}'; {hint}")));
            }
            if let ("target", DeValue::Table(target)) = (name, value.get_ref()) {
                self.check_keys(target, &TARGET_KEYS)?;
            }
        }
        Ok(())
    }

    fn steps(&self, registry: &Registry, passes: &Spanned<String>) -> Result<Vec<Step>, Diagnostic> {
        registry.parse(passes.get_ref()).map_err(|error| {
            // Columns carry over only from a string on one line with no escapes.
            let is_plain = passes.span().len() == passes.get_ref().len() + 2;
            let column = error.column().filter(|_| is_plain).unwrap_or_default();
            self.error(passes.span().start + column, error.message)
        })
    }

    fn target(&self, table: &TargetTable) -> Result<TargetChoice, Diagnostic> {
        let cpu = table.cpu.iter().map(|cpu| (cpu, TargetChoice::new(Some(cpu.get_ref()), "")));
        let features = table.features.iter().map(|switch| (switch, TargetChoice::new(None, switch.get_ref())));
        cpu.chain(features).try_fold(TargetChoice::default(), |target, (place, choice)| {
            Ok(target.and(&choice.map_err(|error| self.error(place.span().start, error))?))
        })
    }
}

impl Pipeline {
    /// Reads a config file, which goes by `name` in messages.
    pub fn from_config(text: &str, name: &str, registry: &Registry) -> Result<Self, Diagnostic> {
        let source = Source { name, text: text.trim_start_matches('\u{feff}') };
        // First, since a later version may have other keys.
        source.check_version()?;
        source.check_keys(DeTable::parse(source.text).map_err(|error| source.toml_error(&error))?.get_ref(), &KEYS)?;

        let File { passes, target } = source.decode()?;
        let steps = passes.iter().map(|passes| source.steps(registry, passes)).collect::<Result<Vec<_>, _>>()?;
        let arch =
            |arch: &Spanned<String>| arch.get_ref().parse().map_err(|error| source.error(arch.span().start, error));
        Ok(Self {
            steps: steps.concat(),
            target: source.target(&target)?,
            arch: target.arch.as_ref().map(arch).transpose()?,
            triple: target.triple,
        })
    }

    /// The config file that reads back as this pipeline.
    pub fn to_config(&self) -> String {
        let mut text = format!("version = {VERSION}\npasses = [\n");
        for step in &self.steps {
            let _ = writeln!(text, "    {},", Value::from(step.to_string()));
        }
        text += "]\n\n[target]\n";
        let features = &self.target.features;
        let values = [
            self.target.cpu.as_deref().map(Value::from),
            (!features.is_empty()).then(|| Value::from(features.clone())),
            self.triple.as_deref().map(Value::from),
            self.arch.map(|arch| Value::from(arch.name())),
        ];
        for (key, value) in TARGET_KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?))) {
            let _ = writeln!(text, "{key} = {value}");
        }
        text
    }
}
