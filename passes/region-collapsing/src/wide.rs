//! Writes of 64-bit elements on a target that moves them as two words.

use crate::calls::Write;
use crate::casts::uncast;
use crate::collapser::Collapser;
use genx::llvm::{Opcode, Value};
use genx::{Feature, Region};

impl<'m> Collapser<'m> {
    /// The driver doubles a stride of 4 to one that no instruction can hold, and then writes one element only. It gets two
    /// writes of words right.
    pub fn split_wide_write(&self, site: Value<'m>) -> Option<()> {
        let Write { at, new, mask } = self.as_write(site).filter(|write| write.at.element_bytes == 8)?;
        let Region { lanes, vstride, width, stride, offset } = at.region;
        let moves_words = self.context.target.is_some_and(|target| target.has(Feature::EmulateI64));
        if !self.tuned || !moves_words || lanes == 1 || (if width == 1 { vstride } else { stride }) != 4 {
            return None;
        }
        // The first write must not change what the second reads.
        self.copy_register_part(uncast(new));
        let new = site.operand(1);
        let (builder, word) = (&self.builder, self.module.int_type(32));
        builder.before(site);
        let words = |value: Value<'m>| {
            let is_pointer = value.ty().scalar().address_space().is_some();
            self.view_as(
                if is_pointer { builder.cast(Opcode::PtrToInt, value, value.ty().with_int(64)) } else { value },
                word,
            )
        };
        // A stride that no lane uses may be any number.
        let (new, [vstride, stride]) = (words(new), [vstride, stride].map(|step| step.wrapping_mul(2)));
        let written = [0, 1].into_iter().fold(words(at.whole), |whole, half| {
            let region = Region { vstride, stride, offset: 2 * offset + half, ..at.region };
            let moved = |address: Value<'m>| builder.binary(Opcode::Add, address, address.ty().int(4 * half as u64));
            let address = at.address.map(|address| (moved(address), None));
            builder.write_region_if(mask, whole, builder.read_region(new, Region::row(lanes, 2, half)), region, address)
        });
        let result = match site.ty().scalar().address_space() {
            Some(_) => builder.cast(Opcode::IntToPtr, builder.bitcast(written, site.ty().with_int(64)), site.ty()),
            None => builder.bitcast(written, site.ty()),
        };
        self.report(site, "write of every fourth 64-bit element split into words", None);
        self.replace(site, result);
        Some(())
    }
}
