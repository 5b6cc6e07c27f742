//! The slots of operands: constants, global variables, and the results of earlier instructions.

use super::layout::{is_aggregate, member_count};
use super::{Result, Translator};
use crate::memory::Object;
use crate::runtime;
use crate::slot::{POISON, Scalar, Slot, UNDEFINED};
use genx::llvm::{Function, Value};

/// Global variables and `alloca`s lie here, where a 32-bit pointer reaches them, below every buffer.
pub const STATIC_ADDRESSES: std::ops::Range<u64> = 0x0100_0000..0x1100_0000;
const GUARD_BYTES: u64 = 4096;

impl<'s, 'h> Translator<'s, 'h> {
    pub(super) fn slot(&mut self, value: Value<'s>) -> Result<Slot> {
        if let Some(&slot) = self.slots.get(&value) {
            return Ok(slot);
        }
        // An expression is computed where it is used, so its slot is good for that use only.
        if value.is_constant_expression() {
            return self.operation(value);
        }
        let slot = self.allocate_for(value.ty())?;
        if !value.is_constant() || self.fill(slot, value)? {
            self.slots.insert(value, slot);
        }
        Ok(slot)
    }

    /// Puts a constant in `slot`, and says whether other uses may share it.
    fn fill(&mut self, slot: Slot, constant: Value<'s>) -> Result<bool> {
        let ty = constant.ty();
        if constant.is_undef() {
            self.leave_open(slot, constant.is_poison());
            return Ok(constant.is_poison());
        }
        if constant.is_zero() || constant.copy_number_to(&mut self.registers.bytes[slot.range()]) {
            return Ok(true);
        }
        if constant.is_constant_expression() || constant.is_global_variable() {
            let computed = self.slot(constant)?;
            self.emit(runtime::copy(slot, computed));
            return Ok(false);
        }
        let mut is_shared = true;
        for index in 0..if is_aggregate(ty) { member_count(ty) } else { ty.lanes() } {
            let element = constant.const_element(index);
            let element = element.ok_or_else(|| format!("the address of @{} is not modelled", constant.name()))?;
            let place = if is_aggregate(ty) { self.member(slot, ty, &[index])? } else { slot.lane(index as usize) };
            is_shared &= self.fill(place, element)?;
        }
        Ok(is_shared)
    }

    pub(super) fn leave_open(&mut self, slot: Slot, is_poison: bool) {
        self.registers.marks[slot.range()].fill(if is_poison { POISON } else { UNDEFINED });
        match self.start.undefined.last_mut() {
            _ if is_poison => {}
            Some(last) if last.end == slot.at() => last.end = slot.range().end,
            _ => self.start.undefined.push(slot.range()),
        }
    }

    pub(super) fn number(&mut self, scalar: Scalar, number: u64) -> Result<Slot> {
        let slot = self.allocate(scalar, 1)?;
        self.registers.write(slot, number.into());
        Ok(slot)
    }

    /// Makes the object of a global variable or an `alloca`, and gives the slot with its address.
    pub(super) fn object(&mut self, value: Value<'s>, name: String, count: u64) -> Result<Slot> {
        let ty = value.held_type().filter(|ty| ty.is_sized()).ok_or_else(|| format!("{name} has no size"))?;
        let size = self.source.stride_of(ty).saturating_mul(count);
        let address =
            (self.free_address + GUARD_BYTES).next_multiple_of(GUARD_BYTES.max(value.alignment().unwrap_or(1).into()));
        if address.saturating_add(size) > STATIC_ADDRESSES.end {
            return Err(format!("{name} is too large to run"));
        }
        self.free_address = address + size;
        let is_result = value.is_global_variable() && !value.is_internal_variable();
        self.start.objects.push(Object::new(name, address, vec![0; size as usize], is_result));
        self.number(self.shape(value.ty(), 0)?.scalar(), address)
    }

    /// A variable in address space 0 belongs to a thread, and any other to the whole grid.
    pub(super) fn globals(&mut self, shared: Function<'h>, private: Function<'h>) -> Result<()> {
        let globals: Vec<_> = self.source.globals().filter(|global| !global.name().starts_with("llvm.")).collect();
        let mut outcome = globals.iter().try_for_each(|&global| {
            let slot = self.object(global, format!("@{}", global.name()), 1)?;
            self.slots.insert(global, slot);
            Ok(())
        });
        for (host, is_private) in [(shared, false), (private, true)] {
            self.begin(host);
            for &global in globals.iter().filter(|global| (global.ty().address_space() == Some(0)) == is_private) {
                if let Some(first_value) = global.operands().next() {
                    outcome = outcome.and_then(|()| self.store(first_value, global, 1));
                }
            }
            self.builder.ret(None);
        }
        outcome
    }
}
