//! Calls of code in this process.

use crate::builder::UNNAMED;
use crate::sys::core::*;
use crate::{Builder, Type, Value, raw_slice};

impl<'m> Builder<'m> {
    /// Calls the code at `address` in this process.
    pub fn call_address(&self, signature: Type<'m>, address: usize, arguments: &[Value<'m>]) -> Value<'m> {
        let address = self.module().int_type(usize::BITS).int(address as u64);
        let callee = unsafe { LLVMConstIntToPtr(address.raw(), signature.pointer(0).raw()) };
        let (arguments, count) = raw_slice(arguments);
        self.built(unsafe { LLVMBuildCall2(self.raw, signature.raw(), callee, arguments, count, UNNAMED) })
    }
}
