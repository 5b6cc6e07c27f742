//! Sizes and offsets, by the module's data layout.

use crate::sys::{core::*, target::*};
use crate::text::c_string;
use crate::{Module, Type};

impl Module {
    pub(crate) fn layout(&self) -> LLVMTargetDataRef {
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
}
