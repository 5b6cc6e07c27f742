//! What the address passes ask of loops and globals.

use crate::sys::prelude::LLVMValueRef;
use crate::{Block, Cfg, Value};

unsafe extern "C" {
    fn GenXIsRegisterGlobal(value: LLVMValueRef) -> bool;
}

impl<'m> Cfg<'m> {
    /// Whether `value` is computed inside the loop of `header`.
    pub fn varies_in(&self, header: Block<'m>, value: Value<'m>) -> bool {
        value.block().is_some_and(|block| self.loop_contains(header, block))
    }
}

impl Value<'_> {
    /// Whether this is a volatile global, which names a register and has no address.
    pub fn is_register_global(self) -> bool {
        unsafe { GenXIsRegisterGlobal(self.raw()) }
    }
}
