//! Keeps Intel's driver, which collapses regions again, from miscompiling those that are left.

use crate::casts::{cast_chain, element_bytes, uncast};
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
        let read = self.as_read(site)?;
        self.guard_row_offsets(&read, 4);
        let nest = self.read_nest(&read)?;
        if miscompiles(&nest.outer, &nest.inner) {
            self.fence(nest.resize.unwrap_or(site), 0, nest.outer.element_bytes.min(nest.inner.element_bytes));
        }
        Some(())
    }

    fn guard_write(&self, site: Value<'m>) -> Option<()> {
        let write = self.as_write(site)?;
        self.guard_row_offsets(&write.at, 5);
        // The driver merges a write with the one around it if it starts from a read or a constant.
        let is_wrong_nest = |inner: Write<'m>| {
            let old = uncast(inner.at.whole);
            (old.is_constant() || self.as_read(old).is_some()) && miscompiles(&write.at, &inner.at)
        };
        let is_wrong_cast = |source: Value<'m>| self.tuned && self.is_misread_as(&write.at, source.ty());
        if self.inner_writes(&write).any(is_wrong_nest) || cast_chain(write.new).skip(1).any(is_wrong_cast) {
            self.fence(site, 1, write.at.element_bytes);
        }
        Some(())
    }

    fn guard_row_offsets(&self, call: &RegionCall<'m>, operand: u32) -> Option<()> {
        let lanes = call.address.filter(|_| self.tuned)?.const_lanes()?;
        let offsets: Vec<_> = lanes.into_iter().map(Value::as_signed).collect::<Option<_>>()?;
        stock::may_make_direct(&offsets).then(|| self.fence(call.call, operand, 2))
    }

    fn guard_cast_of_read(&self, cast: Value<'m>) -> Option<()> {
        let read = self.as_read(uncast(cast))?;
        let bytes = element_bytes(cast.ty()).filter(|&bytes| bytes != read.element_bytes)?;
        let spoils_nest = || {
            let nest = self.read_nest(&read).filter(|_| read.address.is_none())?;
            Some(stock::nest(nest.outer.typed(), stock::retype(read.typed(), bytes)?) == Verdict::Miscompiles)
        };
        let is_wrong = self.is_misread_as(&read, cast.ty()) || spoils_nest() == Some(true);
        is_wrong.then(|| self.fence(cast, 0, read.element_bytes))
    }

    /// Whether the driver would give `call` the elements of `ty` although they do not line up with its own.
    fn is_misread_as(&self, call: &RegionCall<'m>, ty: Type<'m>) -> bool {
        element_bytes(ty).is_some_and(|bytes| {
            let ragged = !(call.whole.ty().lanes() * call.element_bytes).is_multiple_of(bytes);
            stock::misaligns(call.typed(), bytes) || ragged && stock::retype(call.typed(), bytes).is_some()
        })
    }

    /// Sends an operand through `umax(x, 0)`, which the driver does not see through. On elements of `bytes`, it takes the
    /// place of a move that the region needs anyway.
    fn fence(&self, user: Value<'m>, operand: u32, bytes: u32) {
        let (value, builder) = (user.operand(operand), &self.builder);
        let is_pointer = value.ty().scalar().address_space().is_some();
        let number_type = if is_pointer { value.ty().with_int(bytes * 8) } else { value.ty() };
        builder.before(user);
        // Few targets have a 64-bit maximum.
        let words =
            self.view_as(builder.cast(Opcode::PtrToInt, value, number_type), self.module.int_type(bytes.min(4) * 8));
        let ty = words.ty();
        let copy = builder.bitcast(builder.intrinsic(Intrinsic::UMax, &[ty, ty], ty, &[words, ty.zero()]), number_type);
        self.module.set_operand(user, operand, builder.cast(Opcode::IntToPtr, copy, value.ty()));
        self.erase_if_unused(value);
        self.report(user, "region fenced off from Intel's driver, which would miscompile it", None);
    }
}

fn miscompiles(outer: &RegionCall<'_>, inner: &RegionCall<'_>) -> bool {
    inner.address.is_none() && stock::nest(outer.typed(), inner.typed()) == Verdict::Miscompiles
}
