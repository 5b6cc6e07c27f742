//! Questions about loops, and changes to them.

use crate::sys::prelude::LLVMBasicBlockRef;
use crate::{Block, Cfg, Module, Value};

unsafe extern "C" {
    fn GenXSplitEdge(from: LLVMBasicBlockRef, to: LLVMBasicBlockRef) -> LLVMBasicBlockRef;
}

impl<'m> Cfg<'m> {
    /// Whether `value` is computed inside the loop of `header`.
    pub fn varies_in(&self, header: Block<'m>, value: Value<'m>) -> bool {
        value.block().is_some_and(|block| self.loop_contains(header, block))
    }
}

impl Module {
    /// A new block on an edge that a `br` makes.
    pub fn split_edge<'m>(&'m self, from: Block<'m>, to: Block<'m>) -> Block<'m> {
        assert!(from.successors().any(|successor| successor == to));
        self.note_edit();
        Block::new(unsafe { GenXSplitEdge(from.raw(), to.raw()) })
    }
}
