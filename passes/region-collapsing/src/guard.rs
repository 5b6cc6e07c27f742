//! Keeps Intel's driver, which collapses regions again, from miscompiling those that are left.

use crate::calls::{Role, Write};
use crate::casts::{element_bytes, uncast};
use crate::collapser::Collapser;
use genx::RegionCall;
use genx::llvm::{Opcode, Value};
use genx_region::stock::{self, Verdict};

/// How many writes in a nest a bitcast is followed through.
const CASCADE: u32 = 4;

impl<'m> Collapser<'m> {
    pub fn guard(&self, site: Value<'m>, role: Role) {
        match role {
            Role::Read => self.guard_read(site),
            Role::Write => {
                self.guard_written_select(site);
                self.split_wide_write(site).or_else(|| self.guard_write(site))
            }
            Role::Join if self.tuned => {
                self.guard_lost_copy(site);
                self.guard_join(site)
            }
            Role::BitFunction => self.guard_bit_function(site),
            Role::Bitcast if self.tuned => self.guard_cast_of_read(site),
            _ => None,
        };
    }

    fn guard_read(&self, site: Value<'m>) -> Option<()> {
        let read = self.as_read(site)?;
        self.guard_row_offsets(&read, 4);
        self.guard_subtracted_halves(&read);
        let nest = self.read_nest(&read)?;
        self.guard_parent_width(&nest.outer, &read, 5);
        let bytes = nest.outer.element_bytes.min(nest.inner.element_bytes);
        miscompiles(&nest.outer, &nest.inner).then(|| self.fence(nest.resize.unwrap_or(site), 0, bytes))
    }

    fn guard_write(&self, site: Value<'m>) -> Option<()> {
        let write = self.as_write(site)?;
        let Write { at, new, .. } = write;
        self.guard_row_offsets(&at, 5);
        // The driver merges a write with the one around it if it starts from a read or a constant.
        let starts_nest = |inner: &Write<'m>| {
            let old = uncast(inner.at.whole);
            old.is_constant() || self.as_read(old).is_some()
        };
        let mut is_wrong = false;
        for inner in self.inner_writes(&write).filter(starts_nest) {
            self.guard_parent_width(&at, &inner.at, 6);
            is_wrong |= miscompiles(&at, &inner.at);
        }
        // It gives a write, and so the vector that is written, the elements that its new value was cast from.
        for bytes in
            [0, CASCADE].into_iter().filter(|_| self.tuned).filter_map(|depth| self.bytes_behind_casts(new, depth))
        {
            let spoils_old = || self.as_read(uncast(at.whole)).is_some_and(|read| self.is_misread_as(&read, bytes));
            is_wrong |= is_misaligned(&at, bytes) || stock::retype(at.typed(), bytes).is_some() && spoils_old();
        }
        if is_wrong {
            self.fence(site, 1, at.element_bytes);
        }
        let earlier = self.as_write(uncast(at.whole)).filter(|earlier| earlier.at.call.only_user().is_some())?;
        let drops_earlier =
            earlier.at.address == at.address && stock::takes_for_overwritten(earlier.at.typed(), at.typed());
        drops_earlier.then(|| self.fence(site, 0, at.element_bytes))
    }

    /// The size of the elements that `value` will be a bitcast from, once the driver has moved casts through writes.
    fn bytes_behind_casts(&self, value: Value<'m>, depth: u32) -> Option<u32> {
        let source = uncast(value);
        let moved = self.as_write(source).filter(|_| depth > 0).and_then(|write| {
            self.bytes_behind_casts(write.new, depth - 1)
                .filter(|&bytes| stock::retype(write.at.typed(), bytes).is_some())
        });
        moved.or_else(|| element_bytes(source.ty()).filter(|_| source != value))
    }

    /// The driver keeps the promise of an inner region for the merged one, where it need not hold.
    fn guard_parent_width(&self, outer: &RegionCall<'m>, inner: &RegionCall<'m>, operand: u32) {
        let may_merge = outer.element_bytes != inner.element_bytes || outer.region.step().is_some();
        if inner.address.is_some() && inner.parent_width.is_some() && may_merge {
            self.set_operand(inner.call, operand, inner.call.operand(operand).ty().undef());
        }
    }

    fn guard_row_offsets(&self, call: &RegionCall<'m>, operand: u32) -> Option<()> {
        let address = call.address.filter(|address| self.tuned && address.ty().is_vector())?;
        let may_be_direct = match address.const_lanes() {
            Some(lanes) => {
                stock::may_make_direct(&lanes.into_iter().map(Value::as_signed).collect::<Option<Vec<_>>>()?)
            }
            // The driver folds it to offsets that we have not seen.
            None => address.opcode().is_some_and(|it| it != Opcode::Call) && address.operands().all(Value::is_constant),
        };
        may_be_direct.then(|| self.fence(call.call, operand, 2))
    }

    fn guard_cast_of_read(&self, cast: Value<'m>) -> Option<()> {
        let read = self.as_read(uncast(cast))?;
        let bytes = element_bytes(cast.ty()).filter(|&bytes| bytes != read.element_bytes)?;
        self.is_misread_as(&read, bytes).then(|| self.fence(cast, 0, read.element_bytes))
    }

    /// Whether the driver would go wrong once it has given `read` elements of `bytes`.
    fn is_misread_as(&self, read: &RegionCall<'m>, bytes: u32) -> bool {
        let spoils_nest = || {
            let nest = self.read_nest(read).filter(|_| read.address.is_none())?;
            Some(stock::nest(nest.outer.typed(), stock::retype(read.typed(), bytes)?) == Verdict::Miscompiles)
        };
        is_misaligned(read, bytes) || spoils_nest() == Some(true)
    }

    pub fn fence(&self, user: Value<'m>, operand: u32, bytes: u32) {
        let value = user.operand(operand);
        self.set_operand(user, operand, self.fenced(value, user, bytes));
        self.erase_if_unused(value);
        self.report(user, "region fenced off from Intel's driver, which would miscompile it", None);
    }

    /// Gives every user of `value` one fenced copy, put before `place`.
    pub fn fence_uses(&self, value: Value<'m>, place: Value<'m>, bytes: u32) {
        let users: Vec<_> = value.users().collect();
        let fenced = self.fenced(value, place, bytes);
        for user in users {
            for (index, _) in (0..).zip(user.operands()).filter(|&(_, operand)| operand == value) {
                self.set_operand(user, index, fenced);
            }
        }
    }

    /// `value` after a fence, put before `place`. On elements of `bytes`, it takes the place of a move that a region
    /// needs anyway.
    pub fn fenced(&self, value: Value<'m>, place: Value<'m>, bytes: u32) -> Value<'m> {
        let is_pointer = value.ty().scalar().address_space().is_some();
        let number_type = if is_pointer { value.ty().with_int(bytes * 8) } else { value.ty() };
        let builder = &self.builder;
        builder.before(place);
        // Few targets have a 64-bit maximum.
        let words =
            self.view_as(builder.cast(Opcode::PtrToInt, value, number_type), self.module.int_type(bytes.min(4) * 8));
        builder.cast(Opcode::IntToPtr, builder.bitcast(builder.fence(words), number_type), value.ty())
    }
}

fn miscompiles(outer: &RegionCall<'_>, inner: &RegionCall<'_>) -> bool {
    inner.address.is_none() && stock::nest(outer.typed(), inner.typed()) == Verdict::Miscompiles
}

/// Whether the driver would give `call` elements of `bytes` although they do not line up with its own.
fn is_misaligned(call: &RegionCall<'_>, bytes: u32) -> bool {
    let is_ragged = !(call.whole.ty().lanes() * call.element_bytes).is_multiple_of(bytes);
    stock::misaligns(call.typed(), bytes) || is_ragged && stock::retype(call.typed(), bytes).is_some()
}
