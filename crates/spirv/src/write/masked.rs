//! Masked gathers, scatters, loads and stores.

use super::{Object, Writer};
use crate::error::{Result, unsupported};
use genx::llvm::Value;
use genx::llvm::detail::Place;
use spirv::{FunctionControl, Op};

impl<'m> Writer<'m> {
    /// `name` is that of the intrinsic. A load or a store becomes a gather or a scatter.
    pub(super) fn masked_access(&mut self, name: &str, call: Value<'m>) -> Result<Option<Object>> {
        let writes = matches!(name, "masked.scatter" | "masked.store");
        let (place, data) = if writes { (1, call.operand(0)) } else { (0, call.operand(call.argument_count() - 1)) };
        // LLVM 22 has the alignment as an attribute, and the mask in its place.
        let (mut alignment, mask) = match call.operand(place + 1).as_int() {
            Some(alignment) => (alignment, place + 2),
            None => (call.number_attribute(Place::Parameter(place), "align").unwrap_or(0), place + 1),
        };
        let (mut pointers, mut mask) = (self.operand(call.operand(place))?, self.operand(call.operand(mask))?);
        let (lanes, stride) = (data.ty().lanes(), self.module.stride_of(data.ty().scalar()));
        let mut data = self.typed_operand(data)?;
        let ty = data.ty;
        if matches!(name, "masked.load" | "masked.store") {
            if self.kind(ty) != Op::TypePointer && u64::from(self.bits(ty)) != 8 * stride {
                return Err(unsupported!("llvm.{name} of lanes that are not whole bytes"));
            }
            pointers = self.lane_addresses(pointers, lanes, stride);
            alignment = alignment.clamp(1, 1 << stride.trailing_zeros());
        }
        if lanes == 1 {
            // SPIR-V has no vector of one lane, so it gets a second that is off.
            let off = self.number(mask.ty, 0);
            (pointers, data, mask) = (self.splat(pointers, 2), self.splat(data, 2), self.shuffle(mask, off, &[0, 1]));
        }
        if self.imports_gathers && self.target(data.ty).is_some() {
            let byte = self.int(8);
            data = self.pointing_to(data, byte)?;
        }
        let pointers = self.pointing_to(pointers, self.scalar_of(data.ty))?;
        let read = self.gather_or_scatter(writes, data, pointers, alignment as u32, mask);
        let read = read.map(|read| if lanes == 1 { self.lane(read, 0) } else { read });
        read.map(|read| self.coerce(read, ty)).transpose()
    }

    fn gather_or_scatter(
        &mut self,
        writes: bool,
        data: Object,
        pointers: Object,
        alignment: u32,
        mask: Object,
    ) -> Option<Object> {
        if !self.imports_gathers {
            if writes {
                self.act(Op::MaskedScatterINTEL, &[data.id, pointers.id, alignment, mask.id]);
                return None;
            }
            return Some(self.op(Op::MaskedGatherINTEL, data.ty, &[pointers.id, alignment, mask.id, data.id]));
        }
        let (types, alignment) = ([data.ty, pointers.ty].map(|ty| self.overload(ty)).join("."), self.word(alignment));
        let (stem, result, arguments) = match writes {
            true => ("scatter", self.void(), [data, pointers, alignment, mask]),
            false => ("gather", data.ty, [pointers, alignment, mask, data]),
        };
        let name = format!("llvm.masked.{stem}.{types}");
        let call = self.call_import(name, FunctionControl::NONE, result, &arguments);
        (!writes).then_some(call)
    }

    fn lane_addresses(&mut self, first: Object, lanes: u32, stride: u64) -> Object {
        if lanes == 1 {
            return first;
        }
        let integer = self.int(self.address_bits);
        let address = self.op(Op::ConvertPtrToU, integer, &[first.id]);
        let (addresses, offsets) = (self.splat(address, lanes), self.numbers(integer, lanes, |lane| lane * stride));
        let (addresses, ty) = (self.apply(Op::IAdd, addresses, offsets), self.vector(first.ty, lanes));
        self.op(Op::ConvertUToPtr, ty, &[addresses.id])
    }
}
