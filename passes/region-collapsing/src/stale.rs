//! Values that Intel's driver reads only after it has overwritten them.

use crate::casts::element_bytes;
use crate::collapser::{Collapser, REACH};
use crate::registers::{is_predefined, is_register};
use genx::llvm::{Opcode, Value};
use rustc_hash::FxHashMap;

impl<'m> Collapser<'m> {
    /// The driver merges the nest at `site`, although the volatile global under it may have changed in between.
    pub fn guard_register_nest(&self, site: Value<'m>) -> Option<()> {
        self.copy_register_part(self.read_nest(&self.as_read(site)?)?.outer.call)
    }

    /// Makes `part` a true copy, if it is a read of a volatile global.
    pub fn copy_register_part(&self, part: Value<'m>) -> Option<()> {
        let read = self.as_read(part).filter(|read| is_register(read.whole) && !is_predefined(read.whole))?;
        self.report(part, "part of a register copied, since Intel's driver would read it too late", None);
        self.fence_uses(part, part.next()?, read.element_bytes);
        Some(())
    }

    /// If both a loop's phi and its next value leave through phis, the driver may give two of the three one register, and
    /// then make its copies in the wrong order.
    pub fn guard_lost_copy(&self, phi: Value<'m>) -> Option<()> {
        // The back end matches the blocks of SIMD control flow by their shape.
        let bytes = element_bytes(phi.ty()).filter(|_| !self.has_execution_masks)?;
        let leaves_too = |next: Value<'m>| {
            let is_sibling = |user: Value<'m>| user != phi && user.is(Opcode::Phi) && user.block() == phi.block();
            next.is_instruction() && next.users().take(REACH).any(is_sibling)
        };
        // Every edge from one block must carry the same value.
        let mut copies = FxHashMap::default();
        for (index, (old, from)) in (0..).zip(phi.incoming()) {
            if old.is(Opcode::Phi) && old.block() != phi.block() && old.operands().take(REACH).any(leaves_too) {
                let end = from.terminator()?;
                self.set_operand(phi, index, *copies.entry(end).or_insert_with(|| self.fenced(old, end, bytes)));
                self.report(
                    phi,
                    "phi copied as it leaves its loop, since Intel's driver would overwrite it first",
                    None,
                );
            }
        }
        Some(())
    }
}
