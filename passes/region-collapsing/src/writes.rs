//! Writes that change nothing, that change everything, or that are overwritten.

use crate::calls::{Write, same_place};
use crate::casts::uncast;
use crate::collapser::{Collapser, REACH, STEPS};
use crate::constants::direct_region;
use crate::registers::{is_register, is_stored_to_register};
use genx::llvm::{Opcode, Value};
use genx_region::Overlap;

impl<'m> Collapser<'m> {
    pub fn visit_write(&mut self, mut site: Value<'m>) {
        for _ in 0..STEPS {
            let Some(write) = self.as_write(site) else { return };
            if !site.is_used() {
                return self.erase_if_unused(site);
            }
            if self.skip_overwritten(&write) {
                continue;
            }
            if let Some((what, value)) = self.without_write(&write) {
                self.report(site, what, None);
                return self.replace(site, value);
            }
            let Some((what, value)) = self.rewrite_write(&write) else { return };
            self.report(site, what, Some(uncast(value)));
            self.replace(site, value);
            site = uncast(value);
        }
    }

    /// The value of `write`, if it needs no write at all.
    fn without_write(&self, write: &Write<'m>) -> Option<(&'static str, Value<'m>)> {
        let Write { at, new, mask } = *write;
        let (what, value) = if mask.is_zero() || new.is_poison() || new.is_undef() && self.is_never_poison(at.whole) {
            ("write of nothing removed", at.whole)
        } else if write.is_plain() && at.region.is_whole(at.whole.ty().lanes()) {
            if self.reads_predefined(new) {
                return None;
            }
            ("write of a whole vector removed", new)
        } else if let Some(source) = self.written_back(write) {
            ("write of what was there removed", source)
        } else {
            ("write of constants folded", self.fold_writes(write)?)
        };
        if is_register(value) || is_register(at.whole) || is_stored_to_register(at.call) {
            return None;
        }
        self.builder.before(at.call);
        Some((what, self.recast(value, at.call.ty())))
    }

    fn rewrite_write(&mut self, write: &Write<'m>) -> Option<(&'static str, Value<'m>)> {
        let Write { at, new, mask } = *write;
        if let Some(region) = direct_region(&at).filter(|region| !region.repeats()) {
            self.builder.before(at.call);
            let direct = self.builder.write_region_if(mask, at.whole, new, region, None);
            return Some(("constant offsets made a direct region", direct));
        }
        if let Some(nest) = self.write_nest(write) {
            let merged = self.merge_writes(write, &nest).map_err(|refusal| self.refuse(at.call, refusal)).ok()?;
            return Some(("write of a write collapsed", merged));
        }
        Some(("one-lane bitcast removed", self.write_uncast_lane(write)?))
    }

    /// `undef` may be replaced by any value but poison.
    pub fn is_never_poison(&self, value: Value<'m>) -> bool {
        let source = self.as_read(value).filter(|read| read.address.is_none()).map_or(value, |read| read.whole);
        let is_plain = |element: Value<'m>| !element.is_poison() && !element.is_constant_expression();
        source.is(Opcode::Freeze)
            || source.is_undef() && !source.is_poison()
            || source.as_splat().is_some_and(is_plain)
            || source.is(Opcode::Call) && is_register(source)
    }

    /// The vector that a run of writes puts together again from its own parts.
    fn written_back(&self, last: &Write<'m>) -> Option<Value<'m>> {
        let source_of = |write: &Write<'m>| {
            let read = self.as_read(write.new).filter(|read| same_place(read, &write.at))?;
            (read.whole.ty() == write.at.whole.ty()).then_some(read.whole)
        };
        let source = source_of(last)?;
        let (mut write, mut parts) = (*last, Vec::new());
        for _ in 0..REACH {
            if write.at.whole == source || write.at.whole.is_poison() {
                return Some(source);
            }
            parts.extend(write.is_plain().then_some(write.at.region));
            match self.as_write(write.at.whole) {
                Some(earlier) if source_of(&earlier) == Some(source) => write = earlier,
                _ => break,
            }
        }
        let length = source.ty().lanes();
        let enough = parts.iter().map(|part| part.lanes).sum::<u32>() >= length;
        let covered = enough && (0..length).all(|at| parts.iter().any(|part| part.lane_of(at.into()).is_some()));
        covered.then_some(source)
    }

    /// Drops the write before `write` if nothing else sees it and `write` covers it.
    fn skip_overwritten(&self, write: &Write<'m>) -> bool {
        let Some(earlier) = write.at.whole.only_user().and_then(|_| self.as_write(write.at.whole)) else {
            return false;
        };
        let is_covered = match write.at.address.or(earlier.at.address) {
            Some(_) => same_place(&earlier.at, &write.at),
            None => matches!(earlier.at.typed().overlap(write.at.typed()), Overlap::All(_)),
        };
        let skips = is_covered && !write.at.is_masked() && self.registers.allow_use_of(earlier.at.whole);
        if skips {
            self.report(earlier.at.call, "overwritten write removed", None);
            self.set_operand(write.at.call, 0, earlier.at.whole);
            self.erase_if_unused(earlier.at.call);
        }
        skips
    }
}
