//! Turns plain IR into a host module with the same control flow, whose instructions work on slots.

mod addresses;
mod calls;
mod control;
mod instructions;
mod layout;
mod values;

use crate::fault::Site;
use crate::lanewise::{Operation, Routine};
use crate::machine::Registers;
use crate::memory::Object;
use crate::runtime::Call;
use crate::slot::Slot;
use genx::llvm::jit::Promises;
use genx::llvm::{Builder, Function, Module, Type, Value};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Why something cannot be run.
pub type Result<T> = std::result::Result<T, String>;

/// The host functions that give global variables their first values: once, and for each thread.
pub const SHARED_SETUP: &str = "shared";
pub const PRIVATE_SETUP: &str = "private";

/// The host function for the definition at `index`.
pub fn host_name(index: usize) -> String {
    format!("f{index}")
}

/// What a program starts from on every run.
#[derive(Default)]
pub struct Start {
    pub registers: Registers,
    /// The bytes of `undef` constants.
    pub undefined: Vec<Range<usize>>,
    pub objects: Vec<Object>,
}

/// The slots through which a function is called.
#[derive(Clone)]
pub struct Signature {
    pub parameters: Vec<Slot>,
    pub result: Option<Slot>,
}

/// Fills `host` from `source`. `lower` is given each definition first, and the result has an entry for each.
pub fn translate<'s>(
    source: &'s Module,
    host: &Module,
    lower: impl Fn(Function<'s>) -> Result<()>,
) -> (Start, Vec<Result<Signature>>) {
    let word = host.int_type(64);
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
        word,
        routine_types: std::array::from_fn(|count| {
            word.function(&[vec![machine_type], vec![word; count]].concat(), false)
        }),
        host: shared,
        machine: machine_type.zero(),
        site: Site(0),
        start: Start::default(),
        slots: FxHashMap::default(),
        results: FxHashMap::default(),
        hosts: functions.iter().enumerate().map(|(index, &function)| (function, define(&host_name(index)))).collect(),
    };
    let setup = translator.globals(shared, private);
    let signatures = functions.iter().enumerate().map(|(index, &function)| {
        let lowered = setup.clone().and_then(|()| lower(function));
        translator.function(index, function, lowered)
    });
    let signatures = signatures.collect();
    (translator.start, signatures)
}

struct Translator<'s, 'h> {
    source: &'s Module,
    builder: Builder<'h>,
    word: Type<'h>,
    /// By the number of arguments after the machine.
    routine_types: [Type<'h>; 6],
    /// The function that is being built, and its parameter.
    host: Function<'h>,
    machine: Value<'h>,
    site: Site,
    start: Start,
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

    fn emit(&self, call: Call) -> Value<'h> {
        let constants = call.arguments.iter().map(|&argument| self.word.int(argument));
        let arguments: Vec<_> = [self.machine].into_iter().chain(constants).collect();
        self.builder.call_address(self.routine_types[call.arguments.len()], call.address, &arguments)
    }

    fn lanewise(&self, operation: Operation, promises: Promises, to: Slot, operands: &[Slot]) {
        let scalars = std::array::from_fn(|index| operands.get(index).map(|slot| slot.scalar()));
        let address = Routine { operation, promises, result: to.scalar(), operands: scalars }.address();
        self.emit(Call { address, arguments: [to].iter().chain(operands).map(|slot| slot.0).collect() });
    }
}
