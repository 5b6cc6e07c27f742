//! What compiled code calls to move lanes, to reach memory and to have its steps checked.

use crate::fault::{FaultKind, Site};
use crate::machine::{Machine, Registers};
use crate::memory::Object;
use crate::slot::{POISON, Slot, UNDEFINED};
use genx_to_generic::Query;
use rand::RngCore;
use std::ops::Range;

/// A call for the translator to emit. The routine takes the machine and then `arguments`, and returns an `i64`.
pub struct Call {
    pub address: usize,
    pub arguments: Vec<u64>,
}

impl From<Slot> for u64 {
    fn from(slot: Slot) -> u64 {
        slot.0
    }
}

impl From<Site> for u64 {
    fn from(site: Site) -> u64 {
        site.0
    }
}

/// Defines each routine, under a function of the same parameters that describes a call of it.
macro_rules! routines {
    ($($(#[$doc:meta])* fn $name:ident($machine:ident $(, $parameter:ident: $ty:ty)*) $(-> $result:ty)? $body:block)*) => {$(
        $(#[$doc])*
        pub fn $name($($parameter: $ty),*) -> Call {
            extern "C" fn routine($machine: &mut Machine $(, $parameter: $ty)*) $(-> $result)? $body
            Call { address: routine as *const () as usize, arguments: vec![$($parameter.into()),*] }
        }
    )*};
}

routines! {
    fn copy(machine, to: Slot, from: Slot) {
        machine.registers.copy(to, from);
    }

    /// `picks` holds, for each lane of `to`, the offset of the lane to copy.
    fn shuffle(machine, to: Slot, picks: Slot) {
        for (lane, pick) in to.each_lane().zip(picks.each_lane()) {
            let from = Slot::new(machine.registers.read(pick) as usize, to.scalar(), 1);
            machine.registers.copy(lane, from);
        }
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
        let (mut bytes, mut marks) = (vec![0; packed_size(from)], vec![0; packed_size(from)]);
        machine.registers.pack(from, &mut bytes, &mut marks);
        machine.registers.unpack(to, &bytes, &marks);
        // Marks are by byte there, which is too coarse between lanes narrower than one.
        let (from_bits, to_bits) = (from.scalar().bits as usize, to.scalar().bits as usize);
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

    fn load(machine, site: Site, to: Slot, pointer: Slot, offset: u64, alignment: u64) {
        machine.attempt(site, |machine| read(machine, to, pointer, offset, alignment));
    }

    fn store(machine, site: Site, from: Slot, pointer: Slot, offset: u64, alignment: u64) {
        machine.attempt(site, |machine| write(machine, from, pointer, offset, alignment));
    }

    /// Leaves the lanes that `mask` disables as they are.
    fn gather(machine, site: Site, to: Slot, pointers: Slot, mask: Slot) {
        machine.attempt(site, |machine| each_enabled(machine, to, pointers, mask, read));
    }

    fn scatter(machine, site: Site, from: Slot, pointers: Slot, mask: Slot) {
        machine.attempt(site, |machine| each_enabled(machine, from, pointers, mask, write));
    }

    fn copy_memory(machine, site: Site, to: Slot, from: Slot, length: Slot) {
        machine.attempt(site, |machine| {
            let length = machine.decide(length, "a length")? as usize;
            if length > 0 {
                let (_, source, range) = reach(machine, "reads", from, 0, length, 1)?;
                let (bytes, marks) = (source.bytes[range.clone()].to_vec(), source.marks[range].to_vec());
                let (_, target, range) = reach(machine, "writes", to, 0, length, 1)?;
                target.bytes[range.clone()].copy_from_slice(&bytes);
                target.marks[range].copy_from_slice(&marks);
            }
            Ok(())
        });
    }

    fn fill_memory(machine, site: Site, to: Slot, byte: Slot, length: Slot) {
        machine.attempt(site, |machine| {
            let length = machine.decide(length, "a length")? as usize;
            if length > 0 {
                let (registers, target, range) = reach(machine, "writes", to, 0, length, 1)?;
                target.bytes[range.clone()].fill(registers.bytes[byte.at()]);
                target.marks[range].fill(registers.marks[byte.at()]);
            }
            Ok(())
        });
    }

    /// Makes an object undefined, as an `alloca` starts.
    fn forget(machine, object: u64) {
        let object = &mut machine.memory.0[object as usize];
        machine.garbage.fill_bytes(&mut object.bytes);
        object.marks.fill(UNDEFINED);
    }

    fn check_division(machine, site: Site, dividends: Slot, divisors: Slot, is_signed: u64) {
        let minus_one = u128::MAX >> (128 - divisors.scalar().bits);
        machine.attempt(site, |machine| {
            for lane in 0..divisors.lanes() {
                let divisor = machine.decide(divisors.lane(lane), "a divisor")?;
                if divisor == 0 {
                    return Err(FaultKind::DivisionByZero(lane));
                }
                let may_overflow = is_signed == 1 && divisor == minus_one;
                if may_overflow && machine.decide(dividends.lane(lane), "a dividend of -1")? == minus_one / 2 + 1 {
                    return Err(FaultKind::DivisionOverflow(lane));
                }
            }
            Ok(())
        });
    }

    fn condition(machine, site: Site, flag: Slot) -> u64 {
        machine.attempt(site, |machine| machine.decide(flag, "a branch condition").map(drop));
        machine.registers.read(flag) as u64
    }

    fn assume(machine, site: Site, flag: Slot) {
        let holds = |machine: &mut Machine| machine.decide(flag, "an assumption or the offset of a region write");
        machine.attempt(site, |machine| if holds(machine)? == 1 { Ok(()) } else { Err(FaultKind::FalseAssumption) });
    }

    fn unreachable(machine, site: Site) {
        machine.attempt(site, |_| Err(FaultKind::Unreachable));
    }

    /// Counts steps, and says whether to go on.
    fn proceed(machine, site: Site, steps: u64) -> u64 {
        machine.steps += steps;
        if machine.steps > machine.max_steps {
            machine.attempt(site, |machine| Err(FaultKind::Endless(machine.max_steps)));
        }
        machine.fault.is_none().into()
    }

    fn ask(machine, site: Site, to: Slot, query: u64, operand: Slot) {
        machine.attempt(site, |machine| {
            let operand = machine.decide(operand, "a surface")? as u64;
            let axis = |all: [u32; 3]| all.get(operand as usize).copied().unwrap_or(0).into();
            let surface = || {
                let found = machine.memory.0.iter().find_map(|object| {
                    object.surface.filter(|&(index, _)| index == operand).map(|(_, image)| (object.address, image))
                });
                found.ok_or(FaultKind::NoSurface(operand))
            };
            let answer = match Query::ALL[query as usize] {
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
            Ok(())
        });
    }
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
    is_sound.map(|_| (&mut machine.registers, object, range))
}

fn read(machine: &mut Machine, to: Slot, pointer: Slot, offset: u64, alignment: u64) -> Result<(), FaultKind> {
    let (registers, object, range) = reach(machine, "reads", pointer, offset, packed_size(to), alignment)?;
    registers.unpack(to, &object.bytes[range.clone()], &object.marks[range]);
    Ok(())
}

fn write(machine: &mut Machine, from: Slot, pointer: Slot, offset: u64, alignment: u64) -> Result<(), FaultKind> {
    let (registers, object, range) = reach(machine, "writes", pointer, offset, packed_size(from), alignment)?;
    registers.pack(from, &mut object.bytes[range.clone()], &mut object.marks[range]);
    object.stored = Some(from.scalar());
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
