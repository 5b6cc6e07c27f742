//! Matches `--arg` and `--out` to a kernel's parameters.

use crate::data::{Data, numbers};
use genx_exec::{Argument, Parameter, Role};

/// The arguments that the command line gives.
pub struct Given<'p> {
    parameters: &'p [Parameter],
    data: Vec<Option<Data>>,
}

fn describe(parameter: &Parameter) -> String {
    let Parameter { name, role, scalar, lanes, .. } = parameter;
    match role {
        Role::Value if *lanes == 1 => format!("{name} ({scalar})"),
        Role::Value => format!("{name} ({lanes} x {scalar})"),
        Role::Address | Role::Surface => format!("{name} (a buffer)"),
        Role::Image => format!("{name} (an image)"),
    }
}

fn list<'p>(parameters: impl IntoIterator<Item = &'p Parameter>) -> String {
    parameters.into_iter().map(describe).collect::<Vec<_>>().join(", ")
}

pub fn position_of(parameters: &[Parameter], name: &str) -> Result<usize, String> {
    let numbered = || name.parse().ok().filter(|&position| position < parameters.len());
    let position = parameters.iter().position(|parameter| parameter.name == name).or_else(numbered);
    position.ok_or_else(|| format!("there is no parameter '{name}'; the kernel takes: {}", list(parameters)))
}

fn parse(parameter: &Parameter, text: &str) -> Result<Data, String> {
    let is_numbers = text
        .split(',')
        .all(|word| word.trim().parse::<f64>().is_ok() || word.trim_start_matches([' ', '-']).starts_with("0x"));
    let size = parameter.scalar.bytes();
    let mut data = match parameter.role {
        Role::Value if is_numbers => Data::raw(numbers(text, parameter.scalar)?),
        _ if is_numbers => return Err(format!("it needs a file, zeros:SIZE or a typed list such as u32:{text}")),
        _ => Data::parse(text)?,
    };
    if parameter.role == Role::Value {
        if data.bytes.len() == size {
            data.bytes = data.bytes.repeat(parameter.lanes);
        }
        if data.bytes.len() != size * parameter.lanes {
            return Err(format!("it needs {} bytes, and was given {}", size * parameter.lanes, data.bytes.len()));
        }
    }
    if parameter.role == Role::Image && data.image().is_none() {
        return Err("it needs a PNG, an array of two or three dimensions, or zeros:WIDTHxHEIGHTxBYTES".into());
    }
    Ok(data)
}

impl<'p> Given<'p> {
    pub fn new(parameters: &'p [Parameter], flags: &[(String, String)]) -> Result<Self, String> {
        let mut data = vec![None; parameters.len()];
        for (name, text) in flags {
            let position = position_of(parameters, name)?;
            let parsed = parse(&parameters[position], text);
            data[position] =
                Some(parsed.map_err(|error| format!("argument {}: {error}", describe(&parameters[position])))?);
        }
        Ok(Self { parameters, data })
    }

    pub fn data(&self, position: usize) -> Option<&Data> {
        self.data[position].as_ref()
    }

    /// A result that was not given starts as zeros. An image is shaped like the first one that was given.
    pub fn provide_result(&mut self, position: usize, buffer_bytes: usize) -> Result<(), String> {
        let parameter = &self.parameters[position];
        let zeros = match parameter.role {
            Role::Value => return Err(format!("{} is not a buffer, so it cannot be saved", describe(parameter))),
            Role::Address | Role::Surface => Some(Data::raw(vec![0; buffer_bytes])),
            Role::Image => (self.data.iter().flatten().find(|data| data.image().is_some()))
                .map(|model| Data { bytes: vec![0; model.bytes.len()], ..model.clone() }),
        };
        self.data[position] = self.data[position].take().or(zeros);
        Ok(())
    }

    pub fn arguments(&self) -> Vec<Option<Argument>> {
        let argument = |parameter: &Parameter, data: &Data| match parameter.role {
            Role::Value => Argument::Value(data.bytes.clone()),
            _ => Argument::Buffer(data.to_buffer()),
        };
        self.parameters
            .iter()
            .zip(&self.data)
            .map(|(parameter, data)| Some(argument(parameter, data.as_ref()?)))
            .collect()
    }

    pub fn all_arguments(&self) -> Result<Vec<Argument>, String> {
        let missing = self.parameters.iter().zip(&self.data).filter(|(_, data)| data.is_none());
        let arguments: Option<Vec<_>> = self.arguments().into_iter().collect();
        arguments.ok_or_else(|| format!("give --arg NAME=VALUE for: {}", list(missing.map(|(parameter, _)| parameter))))
    }
}
