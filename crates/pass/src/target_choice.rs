use genx::llvm::Module;
use genx::{Target, TargetError};

/// What the user said of the GPU. The module supplies the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TargetChoice {
    pub cpu: Option<String>,
    /// Switches such as `+emulate_i64`. A later one wins.
    pub features: Vec<String>,
}

impl TargetChoice {
    /// From the values of `-mcpu` and `-mattr`.
    pub fn new(cpu: Option<&str>, features: &str) -> Result<Self, TargetError> {
        let target = Target::new(cpu.unwrap_or("generic"), features)?;
        let features = features.split(',').map(str::trim).filter(|switch| !switch.is_empty());
        Ok(Self { cpu: cpu.map(|_| target.name().to_owned()), features: features.map(str::to_owned).collect() })
    }

    /// `self`, overridden by whatever `later` says.
    pub fn and(&self, later: &Self) -> Self {
        let cpu = later.cpu.clone().or_else(|| self.cpu.clone());
        Self { cpu, features: [&self.features[..], &later.features].concat() }
    }

    /// The target for `module`. With no CPU chosen, it is the one in the functions' attributes.
    /// The error says why there is none.
    pub fn resolve(&self, module: &Module) -> Result<Target, String> {
        let features = self.features.join(",");
        if let Some(cpu) = &self.cpu {
            return Target::new(cpu, &features).map_err(|error| error.to_string());
        }
        let mut stated: Vec<_> = (module.in_scope())
            .filter_map(|function| {
                Some((function.string_attribute("target-cpu")?, function.string_attribute("target-features")))
            })
            .collect();
        stated.dedup();
        let mut targets = stated.into_iter().map(|(cpu, own)| {
            // A front end may list features that are newer than we are.
            let own = own.iter().flat_map(|own| own.split(',')).filter(|switch| Target::new("generic", switch).is_ok());
            Target::new(&cpu, &own.chain([features.as_str()]).collect::<Vec<_>>().join(","))
                .map_err(|_| format!("the module's target-cpu, '{cpu}', is no known GPU"))
        });
        let first = targets.next().ok_or("the module names none")??;
        match targets.find(|other| other.as_ref() != Ok(&first)) {
            Some(other) => Err(format!("the module's functions disagree ({} and {})", first.name(), other?.name())),
            None => Ok(first),
        }
    }
}
