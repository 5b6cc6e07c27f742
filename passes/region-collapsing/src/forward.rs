//! Reads of writes.

use crate::calls::same_place;
use crate::casts::{can_view_as, serves_only, uncast};
use crate::collapser::{Collapser, REACH};
use crate::constants::has_short_offset;
use crate::merge::Merged;
use crate::reads::Rewritten;
use crate::registers::is_register;
use genx::llvm::{Opcode, Value};
use genx::{Region, RegionCall};
use genx_region::{Access, Overlap, Typed};

/// Where the data of a read was before it went through some writes.
struct Origin<'m> {
    value: Value<'m>,
    merged: Merged<'m>,
    /// Each write on the way is used only by the next.
    unshared: bool,
}

impl<'m> Collapser<'m> {
    /// Reads from the value that was written, or from the vector as it was before writes that do not matter.
    pub fn forward(&mut self, read: &RegionCall<'m>) -> Option<Rewritten<'m>> {
        let last = uncast(read.whole);
        let origin = self.origin(read)?;
        // While a write stays, a second use of its operand costs a copy: the operand can no longer be computed in place.
        let is_free = origin.value.as_splat().is_some();
        if self.tuned && !is_free && !self.dissolves(last) {
            self.try_again(read.call);
            return None;
        }
        self.builder.before(read.call);
        Some(self.build_read(origin.value, &origin.merged, read.call.ty()))
    }

    fn origin(&self, read: &RegionCall<'m>) -> Option<Origin<'m>> {
        let mut write = self.as_write(uncast(read.whole))?;
        let (mut found, mut unshared) = (None, true);
        for _ in 0..REACH {
            if !write.at.is_masked()
                && same_place(&write.at, read)
                && !read.address.is_some_and(|at| at.ty().is_vector())
            {
                let all = Typed { region: Region::row(read.region.lanes, 1, 0), bytes: read.element_bytes };
                found = Some((write.new, all, unshared));
                break;
            }
            if read.address.is_some() || write.at.address.is_some() {
                break;
            }
            match read.typed().overlap(write.at.typed()) {
                Overlap::All(Some(lanes)) if !write.at.is_masked() => {
                    found = Some((write.new, lanes, unshared));
                    break;
                }
                Overlap::None => found = Some((write.at.whole, read.typed(), unshared)),
                _ => break,
            }
            unshared &= serves_only(write.at.whole, write.at.call);
            let Some(earlier) = self.as_write(uncast(write.at.whole)) else { break };
            write = earlier;
        }
        let (value, typed, unshared) = found?;
        let merged = self.widened(Merged::direct(typed), value, read.element_bytes);
        let possible = !is_register(value)
            && !self.reads_predefined(value)
            && can_view_as(value, read.call.ty().scalar())
            && has_short_offset(typed);
        let is_cheap = || merged.typed.slots(Access::Read) <= read.typed().slots(Access::Read);
        (possible && (!self.tuned || is_cheap())).then_some(Origin { value, merged, unshared })
    }

    /// Whether `write` would go once all its reads were forwarded.
    fn dissolves(&mut self, write: Value<'m>) -> bool {
        if let Some(&known) = self.dissolves.get(&write) {
            return known;
        }
        let mut views = vec![write];
        let mut all_forward = true;
        while all_forward && let Some(view) = views.pop() {
            all_forward = view.users().all(|user| {
                if user.is(Opcode::BitCast) {
                    views.push(user);
                    return true;
                }
                self.as_read(user).and_then(|read| self.origin(&read)).is_some_and(|origin| origin.unshared)
            });
        }
        self.dissolves.insert(write, all_forward);
        all_forward
    }
}
