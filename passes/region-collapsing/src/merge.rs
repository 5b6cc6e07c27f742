//! Turns an outer and an inner region, either of which may have a run-time offset, into one.

use crate::collapser::Collapser;
use crate::constants::has_short_offset;
use crate::refusal::Refusal;
use genx::llvm::{Opcode, Value};
use genx::{Address, Region, RegionCall};
use genx_region::stock::{self, Verdict};
use genx_region::{Access, Typed};

/// A plan for one region. Making it changes no IR.
#[derive(Clone, Copy)]
pub struct Merged<'m> {
    pub typed: Typed,
    parent_width: Option<u32>,
    outer_address: Option<Value<'m>>,
    /// A byte offset into the lanes of this outer region.
    inner_address: Option<(Value<'m>, Region)>,
}

impl<'m> Merged<'m> {
    pub fn direct(typed: Typed) -> Self {
        Self { typed, parent_width: None, outer_address: None, inner_address: None }
    }

    pub fn is_direct(&self) -> bool {
        self.outer_address.is_none() && self.inner_address.is_none()
    }

    pub fn of(outer: &RegionCall<'m>, inner: &RegionCall<'m>) -> Result<Self, Refusal> {
        if [outer, inner].iter().any(|call| call.address.is_some_and(|address| address.ty().is_vector())) {
            return Err(Refusal::AddressPerRow);
        }
        let merged = match inner.address {
            None => Self::with_direct_inner(outer, inner)?,
            Some(address) => Self::with_indirect_inner(outer, inner, address)?,
        };
        let length = u64::from(outer.whole.ty().lanes()) * u64::from(outer.element_bytes);
        let fits = has_short_offset(merged.typed) && (merged.is_direct() || length <= 1 << 15);
        if fits { Ok(merged) } else { Err(Refusal::TooFar) }
    }

    fn with_direct_inner(outer: &RegionCall<'m>, inner: &RegionCall<'m>) -> Result<Self, Refusal> {
        let typed = outer.typed().compose(inner.typed()).ok_or(Refusal::NoRegion)?;
        // The outer region's promise covers any row that lies within one of its own.
        let rows_stay_inside = || {
            let (width, row) = (typed.region.width, |k| inner.region.element(k) / i64::from(outer.region.width));
            outer.element_bytes == inner.element_bytes && (0..typed.region.lanes).all(|k| row(k) == row(k - k % width))
        };
        let parent_width = outer.address.and(outer.parent_width).filter(|_| rows_stay_inside());
        Ok(Self { typed, parent_width, outer_address: outer.address, inner_address: None })
    }

    fn with_indirect_inner(
        outer: &RegionCall<'m>,
        inner: &RegionCall<'m>,
        address: Value<'m>,
    ) -> Result<Self, Refusal> {
        let narrowed = outer.typed().retype(inner.element_bytes).filter(|_| outer.element_bytes >= inner.element_bytes);
        let (around, within) = (narrowed.ok_or(Refusal::CannotRetype)?.region.canonical(), inner.region);
        let vstride = if within.rows() == 1 { 0 } else { within.vstride };
        let vstride = if around.rows() == 1 {
            vstride.checked_mul(around.stride)
        } else {
            let promised = inner.parent_width.is_some_and(|parent| around.width.is_multiple_of(parent));
            let rows_stay_inside = promised || within.width == 1 || within.stride == 0;
            if !rows_stay_inside || vstride % around.width as i32 != 0 {
                return Err(Refusal::MayLeaveRow);
            }
            if !around.width.is_power_of_two() {
                return Err(Refusal::Dearer);
            }
            (vstride / around.width as i32).checked_mul(around.vstride)
        };
        let (vstride, stride) = vstride.zip(within.stride.checked_mul(around.stride)).ok_or(Refusal::TooFar)?;
        let keeps_promise = |&parent: &u32| {
            let aligned = |elements: i32| elements % parent as i32 == 0;
            outer.address.is_none() && around.stride == 1 && aligned(around.offset) && aligned(around.vstride)
        };
        Ok(Self {
            typed: Typed {
                region: Region { vstride, stride, offset: around.offset, ..within },
                bytes: inner.element_bytes,
            },
            parent_width: inner.parent_width.filter(keeps_promise),
            outer_address: outer.address,
            inner_address: Some((address, around)),
        })
    }
}

/// How many more slots than the nest itself its merged form may take, or `None` if the driver would merge it anyway.
pub fn slack(outer: &RegionCall<'_>, inner: &RegionCall<'_>) -> Option<u32> {
    match inner.address.map_or_else(|| stock::nest(outer.typed(), inner.typed()), |_| Verdict::Merges) {
        Verdict::Merges => None,
        Verdict::Leaves => Some(0),
        // The nest could stay only behind a fence.
        Verdict::Miscompiles => Some(outer.typed().slots(Access::Read) + 1),
    }
}

impl<'m> Collapser<'m> {
    /// Builds the run-time byte offset of `merged`, if it has one.
    pub fn address_of(&self, merged: &Merged<'m>) -> Option<Address<'m>> {
        let ty = merged.outer_address.or(merged.inner_address.map(|(address, _)| address))?.ty();
        let with = |opcode, x, number: i64| self.builder.binary(opcode, x, ty.int(number as u64));
        let times = |x, factor: i32| if factor == 1 { x } else { with(Opcode::Mul, x, factor.into()) };
        let bytes = i64::from(merged.typed.bytes);

        let mut terms = Vec::from_iter(merged.outer_address);
        match merged.inner_address {
            Some((address, outer)) if outer.rows() == 1 => terms.push(times(address, outer.stride)),
            Some((address, outer)) => {
                let row_bytes = i64::from(outer.width) * bytes;
                let row = with(Opcode::LShr, address, row_bytes.ilog2().into());
                terms.push(with(Opcode::Mul, row, i64::from(outer.vstride) * bytes));
                terms.push(times(with(Opcode::And, address, row_bytes - 1), outer.stride));
            }
            None => {}
        }
        // The constant comes last, where the back end folds it into the operand.
        let offset = i64::from(merged.typed.region.offset) * bytes;
        terms.extend((offset != 0).then(|| ty.int(offset as u64)));
        let sum = terms.into_iter().reduce(|sum, term| self.builder.binary(Opcode::Add, sum, term))?;
        Some((sum, merged.parent_width))
    }
}
