//! Keeps Intel's driver, which collapses regions again, from miscompiling those that are left.

use crate::casts::{cast_chain, uncast};
use crate::collapser::{Collapser, Role, Write};
use genx::llvm::{Opcode, Type, Value};
use genx::{Intrinsic, RegionCall};
use genx_region::stock::{self, Verdict};

impl<'m> Collapser<'m> {
    pub fn guard(&self, site: Value<'m>, role: Role) {
        match role {
            Role::Read => self.guard_read(site),
            Role::Write => self.guard_write(site),
            Role::Bitcast if self.tuned => self.guard_cast_of_read(site),
            _ => None,
        };
    }

    fn guard_read(&self, site: Value<'m>) -> Option<()> {
        site.operands().next().filter(|whole| whole.is_instruction())?;
        let nest = self.read_nest(&self.as_read(site)?)?;
        let resized = nest.inner.whole != site.operand(0);
        self.guard_nest(&nest.outer, &nest.inner, if resized { site.operand(0) } else { site }, 0);
        Some(())
    }

    fn guard_write(&self, site: Value<'m>) -> Option<()> {
        let write = self.as_write(site)?;
        for inner in self.inner_writes(&write).filter(|inner| self.may_start_nest(inner)) {
            self.guard_nest(&write.at, &inner.at, site, 1);
        }
        let Write { at, .. } = write;
        let is_misread = |source: Value<'m>| self.is_misread_as(&at, source.ty());
        if self.tuned && cast_chain(site.operand(1)).skip(1).any(is_misread) {
            self.fence(site, 1, at.element_bytes);
        }
        Some(())
    }

    /// The driver merges a write with the one around it if it starts from a read or a constant.
    fn may_start_nest(&self, inner: &Write<'m>) -> bool {
        let old = uncast(inner.at.whole);
        old.is_constant() || self.as_read(old).is_some()
    }

    /// Operand `link` of `user` leads from one region to the other.
    fn guard_nest(&self, outer: &RegionCall<'m>, inner: &RegionCall<'m>, user: Value<'m>, link: u32) {
        if inner.address.is_some() || stock::nest(outer.typed(), inner.typed()) != Verdict::Miscompiles {
            return;
        }
        if outer.element_bytes != inner.element_bytes {
            return self.fence(user, link, outer.element_bytes.min(inner.element_bytes));
        }
        let region = stock::in_rows(inner.region);
        let first = if inner.written.is_some() { 2 } else { 1 };
        self.module.set_operand(inner.call, first, self.builder.word(region.vstride));
        self.module.set_operand(inner.call, first + 1, self.builder.word(region.width as i32));
        self.report(inner.call, "region respelt, since Intel's driver would merge it wrongly", None);
    }

    fn guard_cast_of_read(&self, cast: Value<'m>) -> Option<()> {
        let read = self.as_read(uncast(cast))?;
        let bytes = self.element_bytes(cast.ty()).filter(|&bytes| bytes != read.element_bytes)?;
        let spoils_nest = || {
            let nest = self.read_nest(&read).filter(|_| read.address.is_none())?;
            Some(stock::nest(nest.outer.typed(), stock::retype(read.typed(), bytes)?) == Verdict::Miscompiles)
        };
        if self.is_misread_as(&read, cast.ty()) || spoils_nest() == Some(true) {
            self.fence(cast, 0, read.element_bytes.min(bytes));
        }
        Some(())
    }

    /// Whether the driver would give `call` the elements of `ty` although they do not line up with its own.
    fn is_misread_as(&self, call: &RegionCall<'m>, ty: Type<'m>) -> bool {
        self.element_bytes(ty).is_some_and(|bytes| {
            let ragged = !(call.whole.ty().lanes() * call.element_bytes).is_multiple_of(bytes);
            stock::misaligns(call.typed(), bytes) || ragged && stock::retype(call.typed(), bytes).is_some()
        })
    }

    fn element_bytes(&self, ty: Type<'m>) -> Option<u32> {
        let bits = ty.scalar().int_bits().or(ty.scalar().float_bits());
        bits.filter(|bits| matches!(bits, 8 | 16 | 32 | 64)).map(|bits| bits / 8)
    }

    /// Sends an operand through `umax(x, 0)` on elements of `bytes`. The driver does not see through that, and it takes
    /// the place of the move that the region needs anyway.
    fn fence(&self, user: Value<'m>, operand: u32, bytes: u32) {
        let value = user.operand(operand);
        self.builder.before(user);
        let narrow = self.view_as(value, self.module.int_type(bytes * 8));
        let ty = narrow.ty();
        let copy = self.builder.intrinsic(Intrinsic::UMax, &[ty, ty], ty, &[narrow, ty.zero()]);
        self.module.set_operand(user, operand, self.builder.cast(Opcode::BitCast, copy, value.ty()));
        self.erase_if_unused(value);
        self.report(user, "bitcast fenced, since Intel's driver would move it wrongly", None);
    }
}
