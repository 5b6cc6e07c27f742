//! Regions that an instruction with three sources cannot read. Intel's driver goes wrong as it works round them.

use crate::casts::{element_bytes, uncast};
use crate::collapser::Collapser;
use genx::llvm::{Opcode, Value};
use genx::{RegionCall, driver};

impl<'m> Collapser<'m> {
    /// The driver copies 16-bit elements that lie more than four apart, and negates them in that copy, with 16 bits.
    pub fn guard_subtracted_halves(&self, read: &RegionCall<'m>) {
        // A load that is no block message gives each element a word of its own.
        let is_gathered = |whole: Value<'m>| whole.is(Opcode::Load) && !driver::makes_block(self.module, whole);
        let spread = || if is_gathered(uncast(read.whole)) { 2 } else { 1 };
        let is_close = |step| matches!(step, 0..=2) || (0..=4).contains(&(step * spread()));
        if self.tuned && read.element_bytes == 2 && !read.region.step().is_some_and(is_close) {
            let is_subtracted = |user: &Value<'m>| {
                matches!(user.opcode(), Some(Opcode::ZExt | Opcode::SExt)) && user.users().any(|it| it.is(Opcode::Sub))
            };
            read.call.users().filter(is_subtracted).collect::<Vec<_>>().into_iter().for_each(|it| self.fence(it, 0, 2));
        }
    }

    /// The driver loses the truth table of a `bfn` that it must split for the rows of an operand.
    pub fn guard_bit_function(&self, call: Value<'m>) -> Option<()> {
        let is_moved = |value: Value<'m>| value.is(Opcode::ShuffleVector) || self.as_read(value).is_some();
        for (index, operand) in (0..3).zip(call.arguments()) {
            let may_have_rows = match self.as_read(uncast(operand)) {
                Some(read) => {
                    read.region.step().is_none() || read.region.step() != Some(0) && is_moved(uncast(read.whole))
                }
                None => is_moved(uncast(operand)),
            };
            if may_have_rows {
                self.fence(call, index, element_bytes(operand.ty())?);
            }
        }
        Some(())
    }
}
