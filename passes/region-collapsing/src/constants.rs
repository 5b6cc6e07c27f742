//! Regions of constants, and constant offsets for each row.

use crate::collapser::{Collapser, Write};
use genx::llvm::{Opcode, Value};
use genx::{Region, RegionCall};
use genx_region::Typed;

/// A folded write costs its whole vector, so a long vector is folded only if a fair share of it is written.
const SHORT_VECTOR: u32 = 256;
const FAIR_SHARE: u32 = 16;

impl<'m> Collapser<'m> {
    /// The plain constant that a cast of a constant gives.
    pub fn fold_cast(&self, cast: Value<'m>) -> Option<Value<'m>> {
        let opcode = cast.opcode().filter(|opcode| matches!(opcode, Opcode::BitCast | Opcode::IntToPtr))?;
        let source = Some(cast.operand(0)).filter(|source| source.is_constant())?;
        Some(self.builder.before(cast).cast(opcode, source, cast.ty()))
            .filter(|folded| !folded.is_constant_expression())
    }

    pub fn fold_read(&self, read: &RegionCall<'m>) -> Option<Value<'m>> {
        let whole = Some(read.whole).filter(|whole| whole.is_constant()).or_else(|| self.fold_cast(read.whole))?;
        let ty = read.call.ty();
        if read.address.is_some() {
            let element = if whole.is_undef() { whole.const_element(0) } else { whole.as_splat() };
            return element.map(|element| ty.splat(element));
        }
        let lanes: Vec<_> = read.region.elements().map(|at| whole.const_element(at as u32)).collect::<Option<_>>()?;
        Some(if ty.is_vector() { Value::const_vector(&lanes) } else { lanes[0] })
    }

    /// Folds a run of constant writes to a constant in one step, at its last write.
    pub fn fold_writes(&self, last: &Write<'m>) -> Option<Value<'m>> {
        let is_constant =
            |write: &Write<'m>| write.new.is_constant() && write.mask.is_constant() && write.at.address.is_none();
        let constant_write = |value| self.as_write(value).filter(is_constant);
        if !is_constant(last) || last.at.call.only_user().and_then(constant_write).is_some() {
            return None;
        }
        let earlier = |write: &Write<'m>| write.at.whole.only_user().and_then(|_| constant_write(write.at.whole));
        let run: Vec<_> = std::iter::successors(Some(*last), earlier).collect();
        let written: u32 = run.iter().map(|write| write.at.region.lanes).sum();
        let start = run.last()?.at.whole;
        if !start.is_constant() || start.ty().lanes() > SHORT_VECTOR.max(written.saturating_mul(FAIR_SHARE)) {
            return None;
        }
        let mut elements = start.const_lanes()?;
        for write in run.iter().rev() {
            let mask = write.mask.const_lanes()?;
            for (k, (at, new)) in write.at.region.elements().zip(write.new.const_lanes()?).enumerate() {
                if mask[k % mask.len()].as_int()? == 1 {
                    elements[at as usize] = new;
                }
            }
        }
        Some(Value::const_vector(&elements))
    }

    /// The direct region that selects what a vector of constant row offsets does.
    pub fn direct_region(&self, call: &RegionCall<'m>) -> Option<Region> {
        let bytes = i64::from(call.element_bytes);
        let start = |offset: Value<'m>| offset.as_signed().filter(|at| at % bytes == 0).map(|at| at / bytes);
        let offsets = call.address.filter(|address| address.is_constant())?.const_lanes()?;
        let starts: Vec<_> = offsets.into_iter().map(start).collect::<Option<_>>()?;
        let Region { lanes, width, stride, .. } = call.region;
        let region =
            Region::from_fn(lanes, |k| starts[(k / width) as usize] + i64::from(k % width) * i64::from(stride))?;
        let inside = *region.span().start() >= 0 && *region.span().end() < call.whole.ty().lanes().into();
        (inside && has_short_offset(Typed { region, bytes: call.element_bytes })).then_some(region)
    }
}

pub fn has_short_offset(typed: Typed) -> bool {
    i16::try_from(i64::from(typed.region.offset) * i64::from(typed.bytes)).is_ok()
}
