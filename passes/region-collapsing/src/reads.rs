//! Reads of whole vectors, and reads of reads.

use crate::casts::{can_view_as, element_bytes, serves_only, uncast};
use crate::collapser::{Collapser, STEPS};
use crate::constants::direct_region;
use crate::merge::{Merged, slack};
use crate::refusal::Refusal;
use crate::registers::is_register;
use genx::RegionCall;
use genx::llvm::{Opcode, Type, Value};
use genx_region::Access;

/// What a read became.
pub struct Rewritten<'m> {
    pub value: Value<'m>,
    /// The new read that `value` is, or is a cast of.
    pub read: Option<Value<'m>>,
}

impl<'m> Rewritten<'m> {
    fn to(value: Value<'m>) -> Self {
        Self { value, read: None }
    }
}

/// A read of another read, with bitcasts in between and at most one change of each lane's width next to the inner one.
pub struct ReadNest<'m> {
    pub outer: RegionCall<'m>,
    /// As if it came before the resize.
    pub inner: RegionCall<'m>,
    pub resize: Option<Value<'m>>,
}

impl<'m> Collapser<'m> {
    pub fn visit_read(&mut self, mut site: Value<'m>) {
        for _ in 0..STEPS {
            let Some(read) = self.as_read(site) else { return };
            if !site.is_used() {
                return self.erase_if_unused(site);
            }
            let Some((what, rewritten)) = self.rewrite_read(&read) else { return };
            self.report(site, what, rewritten.read);
            self.replace(site, rewritten.value);
            let Some(next) = rewritten.read else { return };
            site = next;
        }
    }

    fn rewrite_read(&mut self, read: &RegionCall<'m>) -> Option<(&'static str, Rewritten<'m>)> {
        let (site, ty) = (read.call, read.call.ty());
        if let Some(constant) = self.fold_read(read) {
            return Some(("read of a constant folded", Rewritten::to(constant)));
        }
        if let Some(region) = direct_region(read) {
            self.builder.before(site);
            let value = self.builder.read_region_as(ty, read.whole, region, None);
            return Some(("constant offsets made a direct region", Rewritten { value, read: Some(value) }));
        }
        if read.address.is_none() && read.region.is_whole(read.whole.ty().lanes()) && !is_register(read.whole) {
            self.builder.before(site);
            return Some(("read of a whole vector removed", Rewritten::to(self.recast(read.whole, ty))));
        }
        let Some(nest) = self.read_nest(read) else {
            return self.forward(read).map(|rewritten| ("read of a write forwarded", rewritten));
        };
        let merged = self.merge_reads(&nest).map_err(|refusal| self.refuse(site, refusal)).ok()?;
        Some(("read of a read collapsed", merged))
    }

    pub fn read_nest(&self, read: &RegionCall<'m>) -> Option<ReadNest<'m>> {
        let resize =
            matches!(read.whole.opcode(), Some(Opcode::SExt | Opcode::ZExt | Opcode::Trunc)).then_some(read.whole);
        let Some(resize) = resize else {
            return Some(ReadNest { outer: self.as_read(uncast(read.whole))?, inner: *read, resize: None });
        };
        let whole = resize.operand(0);
        let outer = self.as_read(uncast(whole))?;
        let element_bytes = element_bytes(whole.ty())?;
        Some(ReadNest { outer, inner: RegionCall { whole, element_bytes, ..*read }, resize: Some(resize) })
    }

    fn merge_reads(&self, nest: &ReadNest<'m>) -> Result<Rewritten<'m>, Refusal> {
        let ReadNest { outer, inner, resize } = nest;
        let (site, element) = (inner.call, inner.whole.ty().scalar());
        if ![Some(outer.whole), outer.address].into_iter().flatten().all(|value| self.registers.allow_use_of(value)) {
            return Err(Refusal::Register);
        }
        if !can_view_as(outer.whole, element) || resize.is_some() && inner.address.is_some() {
            return Err(Refusal::CannotRetype);
        }
        let merged = Merged::of(outer, inner)?;
        let outer_dies = match *resize {
            Some(resize) => resize.only_user() == Some(site) && serves_only(inner.whole, resize),
            None => serves_only(inner.whole, site),
        };
        if outer.address.is_some() && !outer_dies {
            return Err(Refusal::SharedAddress);
        }
        if outer.address.is_some() && inner.region.step() == Some(0) {
            return Err(Refusal::IndirectSplat);
        }
        let merged = self.widened(merged, outer.whole, inner.element_bytes);
        if self.tuned
            && let Some(slack) = slack(outer, inner)
        {
            // An outer read in another block may run far less often.
            let saved =
                if outer_dies && outer.call.block() == site.block() { outer.typed().slots(Access::Read) } else { 0 };
            let repeats_resize = resize.is_some() && !outer_dies;
            if repeats_resize || merged.typed.slots(Access::Read) > inner.typed().slots(Access::Read) + saved + slack {
                return Err(Refusal::Dearer);
            }
        }
        self.builder.before(site);
        let mut rewritten = self.build_read(outer.whole, &merged, site.ty().with_scalar(element));
        if let Some(opcode) = resize.and_then(Value::opcode) {
            rewritten.value = self.builder.cast(opcode, rewritten.value, site.ty());
        }
        Ok(rewritten)
    }

    /// `merged` in elements of `bytes`, if both it and the vector divide into them.
    pub fn widened(&self, merged: Merged<'m>, whole: Value<'m>, bytes: u32) -> Merged<'m> {
        let divides = || self.module.bits_of(whole.ty()).is_multiple_of(u64::from(bytes) * 8);
        let possible = merged.typed.bytes != bytes && merged.is_direct() && divides();
        possible.then(|| merged.typed.retype(bytes)).flatten().map_or(merged, Merged::direct)
    }

    /// Reads `merged` of `whole` as `ty`. Its elements are those of `ty`, or else those of `whole`.
    pub fn build_read(&self, whole: Value<'m>, merged: &Merged<'m>, ty: Type<'m>) -> Rewritten<'m> {
        let region = merged.typed.region;
        let in_own_type = self.module.bits_of(ty.scalar()) == u64::from(merged.typed.bytes) * 8;
        let part = if in_own_type { ty } else { whole.ty().scalar().vector(region.lanes) };
        let is_all = self.module.bits_of(whole.ty()) == self.module.bits_of(ty) && region.is_whole(region.lanes);
        if is_all && merged.is_direct() && !is_register(whole) {
            return Rewritten::to(self.recast(whole, ty));
        }
        let source = self.view_as(whole, part.scalar());
        let read = self.builder.read_region_as(part, source, region, self.address_of(merged));
        Rewritten { value: self.builder.bitcast(read, ty), read: Some(read) }
    }
}
