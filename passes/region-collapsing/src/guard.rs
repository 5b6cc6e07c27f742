//! Keeps Intel's driver, which collapses regions again, from miscompiling those that are left.

use crate::calls::{Role, Write};
use crate::casts::{element_bytes, uncast};
use crate::collapser::Collapser;
use genx::llvm::{Block, Opcode, Value};
use genx::{Intrinsic, RegionCall};
use genx_region::stock::{self, Verdict};

/// How many writes in a nest a bitcast is followed through.
const CASCADE: u32 = 4;

impl<'m> Collapser<'m> {
    pub fn guard(&self, site: Value<'m>, role: Role) {
        match role {
            Role::Read => self.guard_read(site),
            Role::Write => {
                self.guard_uniform_choice(site);
                self.guard_write(site)
            }
            Role::BitFunction => self.guard_bit_function(site),
            Role::Bitcast if self.tuned => self.guard_cast_of_read(site),
            _ => None,
        };
    }

    fn guard_read(&self, site: Value<'m>) -> Option<()> {
        let read = self.as_read(site)?;
        self.guard_row_offsets(&read, 4);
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

    /// The driver may make a written select the mask of the write, and a scalar mask enables the first lane only.
    fn guard_uniform_choice(&self, site: Value<'m>) -> Option<()> {
        let Write { at, new, .. } = self.as_write(site)?;
        let choice = Some(uncast(new)).filter(|choice| choice.ty().is_vector())?;
        match choice.opcode()? {
            Opcode::Select if !choice.operand(0).ty().is_vector() => {
                let flags = self.builder.before(choice).splat(choice.operand(0), choice.ty().lanes());
                self.report(choice, "flag of a written select spread over its lanes", None);
                self.replace(choice, self.builder.select(flags, choice.operand(1), choice.operand(2)));
            }
            Opcode::Phi if self.tuned && may_become_select(choice) => self.fence(site, 1, at.element_bytes),
            _ => {}
        }
        Some(())
    }

    /// The driver loses the truth table of a `bfn` that it must split for the rows of an operand.
    fn guard_bit_function(&self, call: Value<'m>) -> Option<()> {
        let is_moved = |value: Value<'m>| value.is(Opcode::ShuffleVector) || self.as_read(value).is_some();
        for (index, operand) in (0..3).zip(call.arguments()) {
            let may_have_rows = match self.as_read(uncast(operand)) {
                Some(read) => {
                    read.region.step().is_none() || read.region.step() != Some(0) && is_moved(uncast(read.whole))
                }
                None => is_moved(uncast(operand)),
            };
            if may_have_rows {
                self.fence(call, index, element_bytes(operand.ty())?);
            }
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
        self.set_operand(user, operand, builder.cast(Opcode::IntToPtr, copy, value.ty()));
        self.erase_if_unused(value);
        self.report(user, "region fenced off from Intel's driver, which would miscompile it", None);
    }
}

/// Whether the driver may flatten the branches that `phi` joins. It keeps any that stores, calls or loops.
fn may_become_select(phi: Value<'_>) -> bool {
    const MOST_FLATTENED: usize = 32;
    let is_arm = |block: Block<'_>| {
        let mut work = block.instructions().take_while(|&it| Some(it) != block.terminator()).enumerate();
        block.successors().count() == 1 && work.all(|(place, it)| place < MOST_FLATTENED && it.is_removable())
    };
    phi.incoming().take(MOST_FLATTENED).any(|(_, from)| is_arm(from))
}

fn miscompiles(outer: &RegionCall<'_>, inner: &RegionCall<'_>) -> bool {
    inner.address.is_none() && stock::nest(outer.typed(), inner.typed()) == Verdict::Miscompiles
}

/// Whether the driver would give `call` elements of `bytes` although they do not line up with its own.
fn is_misaligned(call: &RegionCall<'_>, bytes: u32) -> bool {
    let is_ragged = !(call.whole.ty().lanes() * call.element_bytes).is_multiple_of(bytes);
    stock::misaligns(call.typed(), bytes) || is_ragged && stock::retype(call.typed(), bytes).is_some()
}
