//! Calls that the plain builder has no method for.

use crate::builder::UNNAMED;
use crate::sys::core::*;
use crate::{Builder, Type, VERSION, Value, raw_slice};

impl<'m> Builder<'m> {
    /// Calls the code at `address` in this process.
    pub fn call_address(&self, signature: Type<'m>, address: usize, arguments: &[Value<'m>]) -> Value<'m> {
        let address = self.module().int_type(usize::BITS).int(address as u64);
        let callee = unsafe { LLVMConstIntToPtr(address.raw(), signature.pointer(0).raw()) };
        let (arguments, count) = raw_slice(arguments);
        self.built(unsafe { LLVMBuildCall2(self.raw, signature.raw(), callee, arguments, count, UNNAMED) })
    }

    /// `llvm.masked.gather`, with no promise of alignment.
    pub fn masked_gather(&self, pointers: Value<'m>, mask: Value<'m>, otherwise: Value<'m>) -> Value<'m> {
        let callee = self.module().intrinsic("llvm.masked.gather", &[otherwise.ty(), pointers.ty()]);
        self.call(callee, &[&[pointers], &self.alignment_operand()[..], &[mask, otherwise]].concat())
    }

    /// `llvm.masked.scatter`, with no promise of alignment.
    pub fn masked_scatter(&self, values: Value<'m>, pointers: Value<'m>, mask: Value<'m>) -> Value<'m> {
        let callee = self.module().intrinsic("llvm.masked.scatter", &[values.ty(), pointers.ty()]);
        self.call(callee, &[&[values, pointers], &self.alignment_operand()[..], &[mask]].concat())
    }

    /// LLVM 22 made it an attribute.
    fn alignment_operand(&self) -> Vec<Value<'m>> {
        (VERSION < 22).then(|| self.module().int_type(32).int(1)).into_iter().collect()
    }
}
