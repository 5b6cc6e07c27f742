//! What the address passes ask of loops, parameters and globals.

use crate::sys::{LLVMAtomicOrdering, core::*, prelude::*};
use crate::{Block, Cfg, Function, Module, Opcode, Value};

unsafe extern "C" {
    fn GenXIsRegisterGlobal(value: LLVMValueRef) -> bool;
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

impl Value<'_> {
    /// Whether this is an atomic load or store.
    pub fn is_atomic_access(self) -> bool {
        matches!(self.opcode(), Some(Opcode::Load | Opcode::Store))
            && unsafe { LLVMGetOrdering(self.raw()) } != LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic
    }

    /// Whether this is a volatile global, which names a register and has no address.
    pub fn is_register_global(self) -> bool {
        unsafe { GenXIsRegisterGlobal(self.raw()) }
    }
}

impl<'m> Function<'m> {
    /// The parameters that are marked `noalias`.
    pub fn unaliased_parameters(self) -> impl Iterator<Item = Value<'m>> {
        let kind = unsafe { LLVMGetEnumAttributeKindForName(c"noalias".as_ptr(), c"noalias".count_bytes()) };
        let is_marked = move |index| unsafe { !LLVMGetEnumAttributeAtIndex(self.raw(), index, kind).is_null() };
        (1..).zip(self.parameters()).filter(move |&(index, _)| is_marked(index)).map(|(_, parameter)| parameter)
    }
}
