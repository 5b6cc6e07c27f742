//! Turns plain IR into a host module with the same control flow, whose instructions work on slots.

mod addresses;
mod calls;
mod control;
mod instructions;
mod layout;
mod values;

use crate::fault::Site;
use crate::lanewise::{self, Operation};
use crate::memory::Object;
use crate::registers::Registers;
use crate::slot::Slot;
use crate::step::{Action, Step};
use genx::llvm::jit::Promises;
use genx::llvm::{Builder, Function, Module, Value};
use rustc_hash::FxHashMap;
use std::{mem::take, ops::Range, pin::Pin};

/// Why something cannot be run.
pub type Result<T> = std::result::Result<T, String>;

/// The host functions that give global variables their first values: once, and for each thread.
pub const SHARED_SETUP: &str = "shared";
pub const PRIVATE_SETUP: &str = "private";

/// The host function for the definition at `index`.
pub fn host_name(index: usize) -> String {
    format!("f{index}")
}

/// What the global variables or one function need afresh on every run.
#[derive(Default)]
pub struct Start {
    /// The bytes of `undef` constants.
    pub undefined: Vec<Range<usize>>,
    pub objects: Vec<Object>,
}

/// All that the host module relies on.
pub struct Translation {
    /// With the constants in place. A run writes every other slot before it reads it.
    pub registers: Registers,
    /// The host module holds their addresses.
    pub steps: Vec<Pin<Box<Step>>>,
    pub globals: Start,
    /// One for each definition.
    pub functions: Vec<(Result<Signature>, Start)>,
}

/// The slots through which a function is called.
#[derive(Clone)]
pub struct Signature {
    pub parameters: Vec<Slot>,
    pub result: Option<Slot>,
}

/// Fills `host` from `source`. `lower` is given each definition first.
pub fn translate<'s>(source: &'s Module, host: &Module, lower: impl Fn(Function<'s>) -> Result<()>) -> Translation {
    let machine_type = host.int_type(8).pointer(0);
    let define = |name: &str| {
        let function = host.add_function(name, host.void_type().function(&[machine_type], false));
        function.add_attribute("nounwind", 0);
        function
    };
    let functions: Vec<_> = source.definitions().collect();
    let (shared, private) = (define(SHARED_SETUP), define(PRIVATE_SETUP));
    let mut translator = Translator {
        source,
        builder: Builder::new(host),
        host: shared,
        machine: machine_type.zero(),
        site: Site(0),
        registers: Registers::default(),
        steps: Vec::new(),
        start: Start::default(),
        free_address: values::STATIC_ADDRESSES.start,
        slots: FxHashMap::default(),
        results: FxHashMap::default(),
        hosts: functions.iter().enumerate().map(|(index, &function)| (function, define(&host_name(index)))).collect(),
    };
    let setup = translator.globals(shared, private);
    let globals = take(&mut translator.start);
    let functions = functions.iter().enumerate().map(|(index, &function)| {
        let lowered = setup.clone().and_then(|()| lower(function));
        (translator.function(index, function, lowered), take(&mut translator.start))
    });
    let functions = functions.collect();
    Translation { registers: translator.registers, steps: translator.steps, globals, functions }
}

struct Translator<'s, 'h> {
    source: &'s Module,
    builder: Builder<'h>,
    /// The function that is being built, and its parameter.
    host: Function<'h>,
    machine: Value<'h>,
    site: Site,
    registers: Registers,
    steps: Vec<Pin<Box<Step>>>,
    start: Start,
    /// The end of the last global variable or `alloca`.
    free_address: u64,
    slots: FxHashMap<Value<'s>, Slot>,
    results: FxHashMap<Function<'s>, Slot>,
    hosts: FxHashMap<Function<'s>, Function<'h>>,
}

impl<'h> Translator<'_, 'h> {
    fn begin(&mut self, host: Function<'h>) {
        self.host = host;
        self.machine = host.parameters().next().expect("it takes the machine");
        self.builder.at_end(host.append_block(""));
    }

    fn emit(&mut self, action: Action) {
        self.ask(action);
    }

    /// Calls `action`, and gives what [`Step::perform`] does.
    fn ask(&mut self, action: Action) -> Value<'h> {
        let (step, word) = (Box::pin(Step { site: self.site, action }), self.builder.module().int_type(64));
        let arguments = [self.machine, word.int(&raw const *step as u64)];
        self.steps.push(step);
        let signature = word.function(&arguments.map(Value::ty), false);
        self.builder.call_address(signature, Step::perform as *const () as usize, &arguments)
    }

    fn lanewise(&mut self, operation: Operation, promises: Promises, to: Slot, operands: &[Slot]) {
        self.emit(lanewise::bind(operation, promises, to, operands));
    }
}
