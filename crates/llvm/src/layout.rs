//! Sizes and offsets, by the module's data layout.

use crate::sys::{core::*, prelude::*, target::*};
use crate::text::c_string;
use crate::{Module, Type, Value};

unsafe extern "C" {
    fn GenXKnownBits(value: LLVMValueRef, layout: LLVMTargetDataRef, zeros: &mut u64, ones: &mut u64);
}

impl Module {
    fn layout(&self) -> LLVMTargetDataRef {
        unsafe { LLVMGetModuleDataLayout(self.raw) }
    }

    /// LLVM aborts on a malformed layout, so pass only known ones.
    pub fn set_data_layout(&self, layout: &str) {
        unsafe { LLVMSetDataLayout(self.raw, c_string(layout).as_ptr()) }
    }

    pub fn pointer_bits(&self, address_space: u32) -> u32 {
        unsafe { LLVMPointerSizeForAS(self.layout(), address_space) * 8 }
    }

    /// The bits in a value of a sized type, without padding.
    pub fn bits_of(&self, ty: Type<'_>) -> u64 {
        assert!(ty.is_sized(), "{ty} has no size");
        unsafe { LLVMSizeOfTypeInBits(self.layout(), ty.raw()) }
    }

    /// The bytes from one array element of a sized type to the next.
    pub fn stride_of(&self, ty: Type<'_>) -> u64 {
        assert!(ty.is_sized(), "{ty} has no size");
        unsafe { LLVMABISizeOfType(self.layout(), ty.raw()) }
    }

    pub fn alignment_of(&self, ty: Type<'_>) -> u32 {
        assert!(ty.is_sized(), "{ty} has no size");
        unsafe { LLVMABIAlignmentOfType(self.layout(), ty.raw()) }
    }

    pub fn field_offset(&self, structure: Type<'_>, field: u32) -> u64 {
        assert!(structure.field(field).is_some(), "{structure} has no field {field}");
        unsafe { LLVMOffsetOfElement(self.layout(), structure.raw(), field) }
    }

    /// The bits that LLVM knows to be zero, and to be one, in every lane of an integer or a pointer.
    pub fn known_bits(&self, value: Value<'_>) -> (u64, u64) {
        let (mut zeros, mut ones) = (0, 0);
        let scalar = value.ty().scalar();
        if scalar.int_bits().is_some() || scalar.address_space().is_some() {
            unsafe { GenXKnownBits(value.raw(), self.layout(), &mut zeros, &mut ones) };
        }
        (zeros, ones)
    }
}
