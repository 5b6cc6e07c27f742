//! A part of a vector that is read out, written to, and put back.
//!
//! ```text
//! %part = rdregion(%v, OUTER)
//! %more = wrregion(%part, %x, INNER)     =>    %w = wrregion(%v, %x, INNER of OUTER)
//! %w    = wrregion(%v, %more, OUTER)
//! ```

use crate::calls::{Write, same_place};
use crate::casts::{can_view_as, serves_only, uncast};
use crate::collapser::{Collapser, REACH};
use crate::merge::{Merged, slack};
use crate::refusal::Refusal;
use crate::registers::{is_register, is_stored_to_register};
use genx::llvm::{Opcode, Value};
use genx_region::Access;

impl<'m> Collapser<'m> {
    /// The writes that make the new value of `outer`, last first.
    pub fn inner_writes(&self, outer: &Write<'m>) -> impl Iterator<Item = Write<'m>> {
        let earlier = |write: &Write<'m>| self.as_write(uncast(write.at.whole));
        std::iter::successors(self.as_write(uncast(outer.new)), earlier).take(REACH)
    }

    /// The inner writes of `outer`, if they start from what it overwrites.
    pub fn write_nest(&self, outer: &Write<'m>) -> Option<Vec<Write<'m>>> {
        let mut nest = Vec::new();
        for inner in self.inner_writes(outer).take_while(|inner| !self.reads_predefined(inner.new)) {
            nest.push(inner);
            if self.is_already_there(uncast(inner.at.whole), outer) {
                return Some(nest);
            }
        }
        None
    }

    /// Whether `outer` would change nothing if it wrote `part`.
    fn is_already_there(&self, part: Value<'m>, outer: &Write<'m>) -> bool {
        let old = outer.at.whole;
        if part.is_constant() {
            let same_splat = || part.as_splat().is_some_and(|element| old.as_splat() == Some(element));
            return part.is_poison()
                || part.is_undef() && self.is_never_poison(old)
                || part.is_zero() && old.is_zero()
                || same_splat();
        }
        let operand = |cast: Value<'m>| cast.is(Opcode::BitCast).then(|| (cast.operand(0), cast.ty()));
        let is_old = |whole| whole == old || operand(whole).is_some_and(|same| operand(old) == Some(same));
        self.as_read(part).is_some_and(|read| is_old(read.whole) && same_place(&read, &outer.at))
    }

    pub fn merge_writes(&self, outer: &Write<'m>, nest: &[Write<'m>]) -> Result<Value<'m>, Refusal> {
        if outer.at.is_masked() {
            return Err(Refusal::MaskedOuter);
        }
        let plans = nest.iter().map(|inner| self.plan_write(outer, inner)).collect::<Result<Vec<_>, _>>()?;
        let unshared = serves_only(outer.new, outer.at.call)
            && nest[..nest.len() - 1].iter().all(|inner| serves_only(inner.at.whole, inner.at.call));
        let slack = if let [inner] = nest { slack(&outer.at, &inner.at) } else { Some(0) };
        if !unshared && slack.is_some() {
            return Err(Refusal::StillUsed);
        }
        if self.tuned
            && let Some(slack) = slack
        {
            let here = nest.iter().filter(|inner| inner.at.call.block() == outer.at.call.block());
            let before: u32 = here.chain([outer]).map(|write| write.at.typed().slots(Access::Write)).sum();
            if plans.iter().map(|plan| plan.typed.slots(Access::Write)).sum::<u32>() > before + slack {
                return Err(Refusal::Dearer);
            }
        }

        self.builder.before(outer.at.call);
        let mut whole = outer.at.whole;
        for (inner, plan) in nest.iter().zip(&plans).rev() {
            // Wider elements would spread poison between lanes that nothing writes, so the narrower type wins.
            let narrower = if inner.at.element_bytes < outer.at.element_bytes { inner } else { outer };
            let element = narrower.at.whole.ty().scalar();
            let new = if inner.new.ty().scalar() == element { inner.new } else { self.view_as(inner.new, element) };
            let old = self.view_as(whole, element);
            whole = self.builder.write_region_if(inner.mask, old, new, plan.typed.region, self.address_of(plan));
        }
        Ok(self.recast(whole, outer.at.call.ty()))
    }

    fn plan_write(&self, outer: &Write<'m>, inner: &Write<'m>) -> Result<Merged<'m>, Refusal> {
        let moved = [Some(outer.at.whole), Some(inner.new), inner.at.address];
        if !moved.into_iter().flatten().all(|value| self.registers.allow_use_of(value)) {
            return Err(Refusal::Register);
        }
        if self.has_execution_masks && !inner.mask.is_constant() {
            return Err(Refusal::ExecutionMask);
        }
        let [around, within] = [outer, inner].map(|write| write.at.whole.ty().scalar());
        let can_retype = || {
            let splits_lanes = inner.at.element_bytes > outer.at.element_bytes && inner.mask.ty().is_vector();
            let is_pinned = is_register(outer.at.whole) || is_stored_to_register(outer.at.call);
            !splits_lanes && !is_pinned && can_view_as(outer.at.whole, within) && can_view_as(inner.new, around)
        };
        if around != within && !can_retype() {
            return Err(Refusal::CannotRetype);
        }
        Merged::of(&outer.at, &inner.at)
    }
}
