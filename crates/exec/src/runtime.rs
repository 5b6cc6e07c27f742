//! What compiled code calls to move lanes, to reach memory and to have its steps checked.

use crate::fault::{FaultKind, Site};
use crate::machine::Machine;
use crate::memory::Object;
use crate::registers::Registers;
use crate::slot::{POISON, Slot, UNDEFINED, is_clear};
use crate::step::Action;
use genx_to_generic::Query;
use rand::Rng;
use std::ops::Range;

/// Defines each routine as a function that binds its parameters. A body may return a fault early.
macro_rules! routines {
    ($($(#[$doc:meta])* fn $name:ident($machine:ident $(, $parameter:ident: $ty:ty)*) $body:block)*) => {$(
        $(#[$doc])*
        pub fn $name($($parameter: $ty),*) -> Action {
            Box::new(move |$machine| {
                $body;
                Ok(())
            })
        }
    )*};
}

routines! {
    fn copy(machine, to: Slot, from: Slot) {
        machine.registers.copy(to, from);
    }

    fn shuffle(machine, moves: Vec<(usize, Range<usize>)>) {
        machine.registers.copy_each(&moves);
    }

    fn extract(machine, to: Slot, vector: Slot, index: Slot) {
        let (lane, marks) = indexed(machine, vector, index);
        machine.registers.copy(to, lane);
        machine.registers.mark(to, marks);
    }

    fn insert(machine, to: Slot, vector: Slot, element: Slot, index: Slot) {
        let (lane, marks) = indexed(machine, to, index);
        machine.registers.copy(to, vector);
        machine.registers.copy(lane, element);
        machine.registers.mark(to, marks);
    }

    /// A `select` of whole values.
    fn choose(machine, to: Slot, condition: Slot, then: Slot, otherwise: Slot) {
        let registers = &mut machine.registers;
        registers.copy(to, if registers.read(condition) == 1 { then } else { otherwise });
        registers.mark(to, registers.marks[condition.at()]);
    }

    fn bitcast(machine, to: Slot, from: Slot) {
        let (from_bits, to_bits) = (from.scalar().bits as usize, to.scalar().bits as usize);
        if from_bits.is_multiple_of(8) && to_bits.is_multiple_of(8) && is_clear(&machine.registers.marks[from.range()]) {
            machine.registers.copy(to, from);
            return Ok(());
        }
        let (mut bytes, mut marks) = (vec![0; packed_size(from)], vec![0; packed_size(from)]);
        machine.registers.pack(from, &mut bytes, &mut marks);
        machine.registers.unpack(to, &bytes, &marks);
        // Marks are by byte there, which is too coarse between lanes narrower than one.
        if !from_bits.is_multiple_of(8) && !to_bits.is_multiple_of(8) {
            for (index, lane) in to.each_lane().enumerate() {
                let sources = index * to_bits / from_bits..((index + 1) * to_bits).div_ceil(from_bits);
                let marks = &mut machine.registers.marks;
                marks[lane.at()] = sources.fold(0, |all, source| all | marks[from.lane(source).at()]);
            }
        }
    }

    fn freeze(machine, to: Slot, from: Slot) {
        machine.registers.copy(to, from);
        for lane in to.each_lane() {
            if machine.registers.marks[lane.at()] & POISON != 0 {
                machine.garbage.fill_bytes(&mut machine.registers.bytes[lane.range()]);
                machine.registers.marks[lane.at()] = UNDEFINED;
            }
        }
    }

    /// Makes poison of each pointer that an `inbounds` step took out of its base's object.
    fn confine(machine, pointers: Slot, bases: Slot) {
        for (index, pointer) in pointers.each_lane().enumerate() {
            let [from, to] = [bases.lane(index), pointer].map(|lane| machine.registers.read(lane) as u64);
            if machine.memory.0.iter().any(|object| object.reaches(from) && !object.reaches(to)) {
                machine.registers.mark(pointer, POISON);
            }
        }
    }

    fn load(machine, to: Slot, pointer: Slot, offset: u64, alignment: u64) {
        read(machine, to, pointer, offset, alignment)?;
    }

    fn store(machine, from: Slot, pointer: Slot, offset: u64, alignment: u64) {
        write(machine, from, pointer, offset, alignment)?;
    }

    /// Leaves the lanes that `mask` disables as they are.
    fn gather(machine, to: Slot, pointers: Slot, mask: Slot) {
        each_enabled(machine, to, pointers, mask, read)?;
    }

    fn scatter(machine, from: Slot, pointers: Slot, mask: Slot) {
        each_enabled(machine, from, pointers, mask, write)?;
    }

    fn copy_memory(machine, to: Slot, from: Slot, length: Slot) {
        let length = machine.decide(length, "a length")? as usize;
        if length > 0 {
            let (_, source, range) = reach(machine, "reads", from, 0, length, 1)?;
            let (bytes, marks) = (source.bytes[range.clone()].to_vec(), source.marks[range].to_vec());
            let (_, target, range) = reach(machine, "writes", to, 0, length, 1)?;
            target.bytes[range.clone()].copy_from_slice(&bytes);
            target.marks[range].copy_from_slice(&marks);
        }
    }

    fn fill_memory(machine, to: Slot, byte: Slot, length: Slot) {
        let length = machine.decide(length, "a length")? as usize;
        if length > 0 {
            let (registers, target, range) = reach(machine, "writes", to, 0, length, 1)?;
            target.bytes[range.clone()].fill(registers.bytes[byte.at()]);
            target.marks[range].fill(registers.marks[byte.at()]);
        }
    }

    /// Makes an object undefined, as an `alloca` starts.
    fn forget(machine, address: u64) {
        let (object, _) = machine.memory.access("allocates", address, 0, 1)?;
        machine.garbage.fill_bytes(&mut object.bytes);
        object.marks.fill(UNDEFINED);
    }

    fn count_stores(machine, to: Slot, global: Slot) {
        let (registers, object, _) = reach(machine, "reads", global, 0, 0, 1)?;
        registers.write(to, object.stores.into());
    }

    /// `user` is late if `global` has had more `stores` since it was loaded.
    fn note_use(machine, user: Site, global: Slot, stores: Slot) {
        let (registers, object, _) = reach(machine, "reads", global, 0, 0, 1)?;
        if registers.read(stores) != object.stores.into() {
            let name = object.name.clone();
            machine.late_uses.entry(name).or_insert(user);
        }
    }

    fn check_division(machine, dividends: Slot, divisors: Slot, is_signed: bool) {
        let minus_one = u128::MAX >> (128 - divisors.scalar().bits);
        for lane in 0..divisors.lanes() {
            let divisor = machine.decide(divisors.lane(lane), "a divisor")?;
            if divisor == 0 {
                return Err(FaultKind::DivisionByZero(lane));
            }
            let may_overflow = is_signed && divisor == minus_one;
            if may_overflow && machine.decide(dividends.lane(lane), "a dividend of -1")? == minus_one / 2 + 1 {
                return Err(FaultKind::DivisionOverflow(lane));
            }
        }
    }

    /// The test of a branch.
    fn condition(machine, flag: Slot) {
        machine.test_holds = machine.decide(flag, "a branch condition")? == 1;
    }

    fn assume(machine, flag: Slot) {
        if machine.decide(flag, "an assumption or the offset of a region write")? == 0 {
            return Err(FaultKind::FalseAssumption);
        }
    }

    /// Counts steps, and tests whether to go on.
    fn proceed(machine, steps: u64) {
        (machine.steps, machine.test_holds) = (machine.steps + steps, true);
        if machine.steps > machine.max_steps {
            return Err(FaultKind::Endless(machine.max_steps));
        }
    }

    fn ask(machine, to: Slot, query: Query, operand: Slot) {
        let operand = machine.decide(operand, "a surface")? as u64;
        let axis = |all: [u32; 3]| all.get(operand as usize).copied().unwrap_or(0).into();
        let surface = || {
            let found = machine.memory.0.iter().find_map(|object| {
                object.surface.filter(|&(index, _)| index == operand).map(|(_, image)| (object.address, image))
            });
            found.ok_or(FaultKind::NoSurface(operand))
        };
        let answer = match query {
            Query::GroupId => axis(machine.group),
            Query::GroupCount => axis(machine.grid.groups),
            Query::LocalId => axis(machine.thread),
            Query::LocalSize => axis(machine.grid.threads),
            Query::SurfaceAddress => surface()?.0,
            Query::SurfaceWidth => surface()?.1.row_bytes as u64,
            Query::SurfaceHeight => surface()?.1.rows as u64,
            Query::SurfacePixel => surface()?.1.pixel_bytes as u64,
            Query::Noise => machine.noise,
        };
        machine.registers.write(to, answer.into());
    }
}

pub fn unreachable() -> Action {
    Box::new(|_| Err(FaultKind::Unreachable))
}

/// The lane that `index` names, and the marks that this choice gives to a result.
fn indexed(machine: &Machine, vector: Slot, index: Slot) -> (Slot, u8) {
    let (lane, marks) = (machine.registers.read(index), machine.registers.marks[index.at()]);
    if lane < vector.lanes() as u128 { (vector.lane(lane as usize), marks) } else { (vector.lane(0), POISON) }
}

fn packed_size(slot: Slot) -> usize {
    (slot.lanes() * slot.scalar().bits as usize).div_ceil(8)
}

fn reach<'a>(
    machine: &'a mut Machine,
    verb: &'static str,
    pointer: Slot,
    offset: u64,
    bytes: usize,
    alignment: u64,
) -> Result<(&'a mut Registers, &'a mut Object, Range<usize>), FaultKind> {
    // Bounds come first: a pointer that has left its object is often poison too, which says less.
    let is_sound = machine.decide(pointer, "an address");
    let address = (machine.registers.read(pointer) as u64).wrapping_add(offset);
    let (object, range) = machine.memory.access(verb, address, bytes, alignment)?;
    is_sound.map(|_| (&mut *machine.registers, object, range))
}

fn read(machine: &mut Machine, to: Slot, pointer: Slot, offset: u64, alignment: u64) -> Result<(), FaultKind> {
    let (registers, object, range) = reach(machine, "reads", pointer, offset, packed_size(to), alignment)?;
    registers.unpack(to, &object.bytes[range.clone()], &object.marks[range]);
    Ok(())
}

fn write(machine: &mut Machine, from: Slot, pointer: Slot, offset: u64, alignment: u64) -> Result<(), FaultKind> {
    let (registers, object, range) = reach(machine, "writes", pointer, offset, packed_size(from), alignment)?;
    registers.pack(from, &mut object.bytes[range.clone()], &mut object.marks[range]);
    (object.stored, object.stores) = (Some(from.scalar()), object.stores + 1);
    Ok(())
}

fn each_enabled(
    machine: &mut Machine,
    data: Slot,
    pointers: Slot,
    mask: Slot,
    access: fn(&mut Machine, Slot, Slot, u64, u64) -> Result<(), FaultKind>,
) -> Result<(), FaultKind> {
    for lane in 0..data.lanes() {
        if machine.decide(mask.lane(lane), "a mask")? == 1 {
            access(machine, data.lane(lane), pointers.lane(lane), 0, 1)?;
        }
    }
    Ok(())
}
