use crate::{Intrinsic, Region};
use genx_llvm::{Module, Value};
use genx_region::Typed;

/// A well-formed call to `rdregion` or `wrregion`.
#[derive(Clone, Copy, Debug)]
pub struct RegionCall<'m> {
    pub call: Value<'m>,
    /// The vector that is read, or the old value of the one that is written.
    pub whole: Value<'m>,
    /// The value written and its mask; `None` for a read.
    pub written: Option<(Value<'m>, Value<'m>)>,
    /// With an `address`, its offset is 0.
    pub region: Region,
    /// A byte offset that is not one constant: a run-time value, or a vector with an entry for each row.
    pub address: Option<Value<'m>>,
    /// With an `address`, no row crosses a multiple of this many elements.
    pub parent_width: Option<u32>,
    pub element_bytes: u32,
}

impl<'m> RegionCall<'m> {
    /// `None` for any other value, and for a call that breaks the rules of regions or reaches outside its vector.
    pub fn of(module: &'m Module, call: Value<'m>) -> Option<Self> {
        let (first, written) = match (Intrinsic::called_by(call)?, call.argument_count()) {
            (Intrinsic::RdRegionI | Intrinsic::RdRegionF, 6) => (1, None),
            (Intrinsic::WrRegionI | Intrinsic::WrRegionF, 8) => (2, Some((call.operand(1), call.operand(7)))),
            _ => return None,
        };
        let whole = call.operand(0);
        let (whole_type, part_type) = (whole.ty(), written.map_or(call, |(new, _)| new).ty());
        let element = whole_type.scalar();
        let is_number = element.int_bits().or(element.float_bits()).or(element.address_space()).is_some();
        if !is_number || !whole_type.is_vector() || element != part_type.scalar() {
            return None;
        }
        let element_bytes = Some(module.bits_of(element)).filter(|bits| matches!(bits, 8 | 16 | 32 | 64))? as u32 / 8;
        let lanes = part_type.lanes();
        if let Some((_, mask)) = written {
            let fits =
                mask.ty().scalar().int_bits() == Some(1) && (!mask.ty().is_vector() || mask.ty().lanes() == lanes);
            if !fits || call.ty() != whole_type {
                return None;
            }
        }

        let number = |index| i32::try_from(call.operand(first + index).as_signed()?).ok();
        let (vstride, width, stride) = (number(0)?, number(1)?, number(2)?);
        // With both strides 0, a read gives one element whatever its width, and Intel's tools accept a width of 0.
        let width = if written.is_none() && (vstride, width, stride) == (0, 0, 0) { 1 } else { width };
        let width = u32::try_from(width).ok().filter(|&width| width > 0 && lanes % width == 0)?;
        let mut region = Region { lanes, vstride, width, stride, offset: 0 };
        let offset = call.operand(first + 3);
        let address = offset.as_signed().is_none().then_some(offset);
        if address.is_none() {
            let bytes = number(3).filter(|bytes| bytes % element_bytes as i32 == 0)?;
            region.offset = bytes / element_bytes as i32;
            let span = region.span();
            if *span.start() < 0 || *span.end() >= whole_type.lanes().into() {
                return None;
            }
        } else if offset.ty().scalar().int_bits() != Some(16)
            || offset.ty().is_vector() && offset.ty().lanes() != lanes / width
        {
            return None;
        }
        let parent_width = number(4).and_then(|width| u32::try_from(width).ok()).filter(|&width| width > 0);
        Some(Self { call, whole, written, region, address, parent_width, element_bytes })
    }

    /// The region with the size of its elements.
    pub fn typed(&self) -> Typed {
        Typed { region: self.region, bytes: self.element_bytes }
    }

    /// Whether this is a write that may leave some of its lanes alone.
    pub fn is_masked(&self) -> bool {
        self.written.is_some_and(|(_, mask)| mask.as_splat_int() != Some(1))
    }
}
