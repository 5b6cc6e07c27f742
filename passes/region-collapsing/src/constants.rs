//! Regions of constants, and constant offsets for each row.

use crate::calls::Write;
use crate::collapser::Collapser;
use genx::llvm::{Opcode, Value};
use genx::{Region, RegionCall};
use genx_region::Typed;

/// A folded write costs its whole vector, so a long vector is folded only if a fair share of it is written.
const SHORT_VECTOR: u32 = 256;
const FAIR_SHARE: u32 = 16;

impl<'m> Collapser<'m> {
    /// The plain constant that a cast of a constant gives.
    pub fn fold_cast(&self, cast: Value<'m>) -> Option<Value<'m>> {
        use Opcode::{BitCast, IntToPtr, SExt, Trunc, ZExt};
        let opcode = cast.opcode().filter(|opcode| matches!(opcode, BitCast | IntToPtr | SExt | ZExt | Trunc))?;
        let source = Some(cast.operand(0)).filter(|source| source.is_constant())?;
        Some(self.builder.before(cast).cast(opcode, source, cast.ty()))
            .filter(|folded| !folded.is_constant_expression())
    }

    pub fn fold_read(&self, read: &RegionCall<'m>) -> Option<Value<'m>> {
        let whole = Some(read.whole).filter(|whole| whole.is_constant()).or_else(|| self.fold_cast(read.whole))?;
        let ty = read.call.ty();
        let Some(elements) = known_elements(read) else {
            let element = if whole.is_undef() { whole.const_element(0) } else { whole.as_splat() };
            return element.map(|element| ty.splat(element));
        };
        let lanes: Vec<_> = elements.into_iter().map(|at| whole.const_element(at)).collect::<Option<_>>()?;
        Some(if ty.is_vector() { Value::const_vector(&lanes) } else { lanes[0] })
    }

    /// Folds a run of constant writes to a constant in one step, at its last write.
    pub fn fold_writes(&self, last: &Write<'m>) -> Option<Value<'m>> {
        let is_constant = |write: &Write<'m>| {
            write.new.is_constant() && write.mask.is_constant() && write.at.address.is_none_or(Value::is_constant)
        };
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
            for (k, (at, new)) in known_elements(&write.at)?.into_iter().zip(write.new.const_lanes()?).enumerate() {
                if mask[k % mask.len()].as_int()? == 1 {
                    elements[at as usize] = new;
                }
            }
        }
        Some(Value::const_vector(&elements))
    }
}

/// The element of each lane, if all are known and inside the vector.
pub fn known_elements(call: &RegionCall<'_>) -> Option<Vec<u32>> {
    let Some(address) = call.address else { return Some(call.region.elements().map(|at| at as u32).collect()) };
    let (Region { width, stride, .. }, bytes) = (call.region, i64::from(call.element_bytes));
    let start = |offset: Value<'_>| offset.as_signed().filter(|at| at % bytes == 0).map(|at| at / bytes);
    let starts: Vec<_> = address.const_lanes()?.into_iter().map(start).collect::<Option<_>>()?;
    let elements =
        starts.into_iter().flat_map(|start| (0..width.into()).map(move |k: i64| start + k * i64::from(stride)));
    elements.map(|at| u32::try_from(at).ok().filter(|&at| at < call.whole.ty().lanes())).collect()
}

/// The direct region that selects what a vector of constant row offsets does.
pub fn direct_region(call: &RegionCall<'_>) -> Option<Region> {
    let elements = call.address.and_then(|_| known_elements(call))?;
    Region::from_fn(call.region.lanes, |k| elements[k as usize].into())
}

pub fn has_short_offset(typed: Typed) -> bool {
    i16::try_from(i64::from(typed.region.offset) * i64::from(typed.bytes)).is_ok()
}
