//! One run of a kernel.

use crate::fault::{Fault, FaultKind, Site};
use crate::interface::{Binding, Interface, Parameter, Role};
use crate::launch::{Argument, Image, Launch};
use crate::machine::Machine;
use crate::memory::{Addresses, Memory, Object};
use crate::output::Output;
use crate::program::{Entry, Program};
use crate::slot::Slot;
use crate::translate::{PRIVATE_SETUP, SHARED_SETUP, host_name};
use std::collections::BTreeMap;

/// The surface index that the first parameter gets, above those that kernels name by constants.
const FIRST_SURFACE: u64 = 1000;

/// A function that can be launched.
#[derive(Clone, Copy)]
pub struct Kernel<'p> {
    pub(crate) program: &'p Program,
    pub(crate) entry: &'p Entry,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    /// The buffers in the order of their parameters, then the rest.
    pub outputs: Vec<Output>,
    /// The most that one thread took.
    pub steps: u64,
    /// The first thing that an undefined value decided, such as a branch.
    pub undefined_choice: Option<&'static str>,
    /// For each volatile global, the first use of a load of it that came after a store to it.
    pub(crate) late_uses: BTreeMap<String, Site>,
}

fn points([x, y, z]: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    (0..z).flat_map(move |z| (0..y).flat_map(move |y| (0..x).map(move |x| [x, y, z])))
}

impl<'p> Kernel<'p> {
    pub fn parameters(self) -> &'p [Parameter] {
        &self.entry.interface.parameters
    }

    pub(crate) fn interface(self) -> &'p Interface {
        &self.entry.interface
    }

    /// Whether a launch of `other` suits this kernel too.
    pub(crate) fn is_called_like(self, other: Self) -> bool {
        let shapes = |kernel: Self| {
            let slots = kernel.slots().map(Some).chain([kernel.entry.result]);
            slots.map(|slot| slot.map(|slot| (slot.scalar(), slot.lanes())))
        };
        shapes(self).eq(shapes(other))
    }

    pub(crate) fn slots(self) -> impl Iterator<Item = Slot> {
        self.parameters().iter().map_while(|parameter| match parameter.binding {
            Binding::Slot(slot) => Some(slot),
            Binding::Surface(_) => None,
        })
    }

    /// Runs the threads of the grid, one after another.
    pub fn run(self, launch: &Launch) -> Result<Outcome, Fault> {
        self.run_as(self.interface(), launch)
    }

    /// Runs it with the arguments laid out for another kernel of the same signature.
    pub(crate) fn run_as(self, interface: &Interface, launch: &Launch) -> Result<Outcome, Fault> {
        let program = self.program;
        let starts =
            || [&program.globals].into_iter().chain(self.entry.functions.iter().map(|&at| &program.starts[at]));
        let memory = Memory(starts().flat_map(|start| start.objects.iter().cloned()).collect());
        let (statics, mut registers) = (memory.0.len(), program.registers.borrow_mut());
        let mut machine =
            Machine::new(&mut registers, starts().flat_map(|start| &start.undefined), memory, launch.noise);
        (machine.grid, machine.max_steps) = (launch.grid, launch.max_steps);
        self.bind(interface, launch, &mut machine);
        self.code(SHARED_SETUP)(&mut machine);

        let (setup, kernel, mut steps) = (self.code(PRIVATE_SETUP), self.code(&host_name(self.entry.functions[0])), 0);
        for ids in points(launch.grid.groups).flat_map(|group| points(launch.grid.threads).map(move |id| (group, id))) {
            ((machine.group, machine.thread), machine.steps) = (ids, 0);
            setup(&mut machine);
            kernel(&mut machine);
            steps = steps.max(machine.steps);
            if let Some((site, kind)) = machine.fault.take() {
                return Err(self.fault(site, kind, &machine));
            }
        }

        let mut all = machine.memory.0;
        all.rotate_left(statics);
        let mut outputs: Vec<_> = all.into_iter().filter(|object| object.is_result).map(Output::from).collect();
        outputs.extend(self.entry.result.map(|slot| Output::returned(machine.registers, slot)));
        Ok(Outcome { outputs, steps, undefined_choice: machine.undefined_choice, late_uses: machine.late_uses })
    }

    fn code(self, function: &str) -> extern "C" fn(&mut Machine) {
        let address = self.program.engine.address(function).expect("the host module defines it");
        // SAFETY: `translate` gives every host function this type. Its code only hands the machine to `Step::perform`, with
        // steps that live as long as the engine, and `reachable` has ruled out recursion.
        unsafe { std::mem::transmute(address) }
    }

    pub(crate) fn describe(self, site: Site) -> String {
        const MAX_LENGTH: usize = 160;
        let (function, instruction) = site.places();
        let function = self.program.source.definitions().nth(function);
        let Some((function, instruction)) = function.and_then(|it| Some((it, it.instructions().nth(instruction)?)))
        else {
            return String::new();
        };
        let mut text = instruction.to_string();
        if text.len() > MAX_LENGTH {
            text.replace_range(text.floor_char_boundary(MAX_LENGTH).., "...");
        }
        let line = instruction.location().map(|at| format!(" ({}:{}:{})", at.file, at.line, at.column));
        format!("in @{}{}: {text}", function.name(), line.unwrap_or_default())
    }

    fn fault(self, site: Site, kind: FaultKind, machine: &Machine) -> Fault {
        let mut place = self.describe(site);
        if machine.grid != Default::default() {
            place = format!("thread {:?} of group {:?}, {place}", machine.thread, machine.group);
        }
        Fault { kind, place }
    }

    pub(crate) fn bind(self, interface: &Interface, launch: &Launch, machine: &mut Machine) {
        assert_eq!(interface.parameters.len(), launch.arguments.len(), "each parameter needs an argument");
        let mut addresses = Addresses::new(interface.alignment, launch.noise);
        let mut slots = self.slots();
        for (position, (parameter, argument)) in (0..).zip(interface.parameters.iter().zip(&launch.arguments)) {
            let slot = slots.next();
            let (bytes, stream, image) = match (argument, slot) {
                (Argument::Buffer(buffer), _) => (buffer.bytes.clone(), None, buffer.image),
                (Argument::MadeUp(stream, image), _) => (Vec::new(), Some(stream.clone()), *image),
                (Argument::Value(bytes), Some(slot)) => {
                    machine.registers.bytes[slot.range()].copy_from_slice(bytes);
                    machine.registers.marks[slot.range()].fill(0);
                    continue;
                }
                (Argument::Value(_), None) => continue,
            };
            let is_surface = matches!(parameter.role, Role::Surface | Role::Image);
            let is_wide = !is_surface && parameter.scalar.bits == 64 && interface.has_wide_addresses;
            let length = stream.as_ref().map_or(bytes.len(), |stream| stream.length);
            let address = addresses.next(length as u64, is_wide);
            let mut object = Object { length, stream, ..Object::new(parameter.label(), address, bytes, true) };
            let index = if let Binding::Surface(index) = parameter.binding { index } else { FIRST_SURFACE + position };
            let one_row = Image { row_bytes: length, rows: 1, pixel_bytes: 1 };
            object.surface = Some((index, image.unwrap_or(one_row)));
            machine.memory.0.push(object);
            // The lanes of a vector of pointers are spread over one buffer.
            for (lane, place) in (0..).zip(slot.into_iter().flat_map(Slot::each_lane)) {
                let value = if is_surface { index } else { address + lane * interface.alignment.max(8) };
                machine.registers.write(place, value.into());
            }
        }
    }
}
