use crate::Value;
use crate::sys::prelude::LLVMValueRef;

unsafe extern "C" {
    fn GenXFlags(value: LLVMValueRef) -> u32;
    fn GenXSetFlags(value: LLVMValueRef, flags: u32);
}

/// The promises that an integer operation makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    pub nuw: bool,
    pub nsw: bool,
    pub exact: bool,
}

impl Value<'_> {
    pub fn flags(self) -> Flags {
        let bits = unsafe { GenXFlags(self.raw()) };
        Flags { nuw: bits & 1 != 0, nsw: bits & 2 != 0, exact: bits & 4 != 0 }
    }

    /// Sets those of `flags` that this kind of instruction can have.
    pub fn with_flags(self, flags: Flags) -> Self {
        let bits = u32::from(flags.nuw) | u32::from(flags.nsw) << 1 | u32::from(flags.exact) << 2;
        unsafe { GenXSetFlags(self.raw(), bits) };
        self
    }
}
