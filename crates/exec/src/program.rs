//! A module compiled for the CPU.

use crate::interface::Interface;
use crate::kernel::Kernel;
use crate::registers::Registers;
use crate::slot::Slot;
use crate::step::Step;
use crate::translate::{Signature, Start, Translation, translate};
use crate::volatile;
use genx::llvm::jit::Engine;
use genx::llvm::{Function, Module, Pointers, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::{cell::RefCell, pin::Pin};

/// A snapshot of a module, ready to run.
pub struct Program {
    /// The plain IR, kept to name the instruction of a fault.
    pub(crate) source: Module,
    pub(crate) engine: Engine,
    /// What the engine's code calls.
    _steps: Vec<Pin<Box<Step>>>,
    pub(crate) registers: RefCell<Registers>,
    pub(crate) globals: Start,
    /// For each definition.
    pub(crate) starts: Vec<Start>,
    entries: Vec<(String, Result<Entry, String>)>,
}

pub struct Entry {
    /// The places of the kernel and of all that it calls among the definitions.
    pub functions: Vec<usize>,
    pub interface: Interface,
    pub result: Option<Slot>,
}

impl Program {
    /// Takes a copy of `module`, which must be valid. What cannot be run is reported by [`Self::kernel`].
    pub fn new(module: &Module) -> Self {
        let copy = Module::parse_as(&module.to_bitcode(), "copy", module.pointers());
        Self::from_owned(copy.expect("LLVM reads its own bitcode"))
    }

    pub fn from_owned(source: Module) -> Self {
        let host = Module::new("host", Pointers::Opaque);
        let Translation { registers, steps, globals, functions } = translate(&source, &host, |function| {
            volatile::watch(&source, function);
            genx_to_generic::lower(&source, function).map(drop)
        });
        debug_assert_eq!(host.verify(), Ok(()));
        let (signatures, starts): (Vec<_>, _) = functions.into_iter().unzip();
        let places: FxHashMap<_, _> = source.definitions().zip(0..).collect();
        let entry = |kernel| {
            let functions = reachable(kernel, |function| signatures[places[&function]].as_ref().err())?;
            let Signature { parameters, result } = signatures[places[&kernel]].clone()?;
            let interface = Interface::new(&source, &functions, &parameters);
            Ok(Entry { functions: functions.iter().map(|function| places[function]).collect(), interface, result })
        };
        let kernels =
            source.definitions().filter(|function| function.is_launchable() || !function.as_value().is_used());
        let entries = kernels.map(|kernel| (kernel.name(), entry(kernel))).collect();
        let engine = Engine::new(host).expect("this CPU has a JIT");
        Self { source, engine, _steps: steps, registers: registers.into(), globals, starts, entries }
    }

    /// The kernels, and any other function that nothing calls.
    pub fn kernel_names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    /// `None` if there is no such kernel, or the reason why it cannot be run.
    pub fn kernel(&self, name: &str) -> Option<Result<Kernel<'_>, &str>> {
        let (_, entry) = self.entries.iter().find(|(known, _)| known == name)?;
        Some(entry.as_ref().map(|entry| Kernel { program: self, entry }).map_err(String::as_str))
    }
}

/// `kernel` and every function that it calls, or why one of them cannot be run.
fn reachable<'m, 'r>(
    kernel: Function<'m>,
    refusal: impl Fn(Function<'m>) -> Option<&'r String>,
) -> Result<Vec<Function<'m>>, String> {
    let callees =
        |function: Function<'m>| function.instructions().filter_map(Value::callee).filter(|it| !it.is_declaration());
    let (mut found, mut finished, mut path) = (vec![kernel], FxHashSet::default(), vec![(kernel, callees(kernel))]);
    while let Some((function, calls)) = path.last_mut() {
        if let Some(reason) = refusal(*function) {
            return Err(reason.clone());
        }
        let Some(callee) = calls.find(|callee| !finished.contains(callee)) else {
            finished.insert(*function);
            path.pop();
            continue;
        };
        if path.iter().any(|(caller, _)| *caller == callee) {
            return Err(format!("@{} is recursive, which is not modelled", callee.name()));
        }
        found.push(callee);
        path.push((callee, callees(callee)));
    }
    Ok(found)
}
