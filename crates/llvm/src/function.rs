use crate::sys::{LLVMAttributeFunctionIndex, LLVMCallConv, LLVMValue, core::*, prelude::*};
use crate::text::{borrowed, c_string};
use crate::{Block, Type, Value, handle, walk};

handle! {
    /// A function, defined or declared.
    Function(LLVMValue)
}

unsafe extern "C" {
    fn GenXMostLanes(function: LLVMValueRef) -> u32;
}

fn attribute_kind(name: &str) -> u32 {
    unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) }
}

impl<'m> Function<'m> {
    pub fn as_value(self) -> Value<'m> {
        Value::new(self.raw())
    }

    pub fn name(self) -> String {
        self.as_value().name()
    }

    /// Lends the name to `read` without copying it. `read` must not rename the function.
    pub fn inspect_name<T>(self, read: fn(&str) -> T) -> T {
        self.as_value().with_name(|name| read(&name))
    }

    pub fn signature(self) -> Type<'m> {
        Type::new(unsafe { LLVMGlobalGetValueType(self.raw()) })
    }

    pub fn is_declaration(self) -> bool {
        unsafe { LLVMIsDeclaration(self.raw()) != 0 }
    }

    /// Whether it has the `spir_kernel` calling convention.
    pub fn is_spir_kernel(self) -> bool {
        unsafe { LLVMGetFunctionCallConv(self.raw()) == LLVMCallConv::LLVMSPIRKERNELCallConv as u32 }
    }

    pub fn parameters(self) -> impl Iterator<Item = Value<'m>> {
        (0..unsafe { LLVMCountParams(self.raw()) })
            .map(move |index| Value::new(unsafe { LLVMGetParam(self.raw(), index) }))
    }

    pub fn entry(self) -> Option<Block<'m>> {
        Block::nullable(unsafe { LLVMGetFirstBasicBlock(self.raw()) })
    }

    pub fn blocks(self) -> impl Iterator<Item = Block<'m>> {
        walk(self.entry(), |block| Block::nullable(unsafe { LLVMGetNextBasicBlock(block.raw()) }))
    }

    /// In layout order. See [`Block::instructions`] for what may change on the way.
    pub fn instructions(self) -> impl Iterator<Item = Value<'m>> {
        self.blocks().flat_map(Block::instructions)
    }

    /// The length of the longest vector that an instruction takes or gives.
    pub fn most_lanes(self) -> u32 {
        unsafe { GenXMostLanes(self.raw()) }
    }

    pub fn append_block(self, name: &str) -> Block<'m> {
        let context = self.signature().context();
        Block::new(unsafe { LLVMAppendBasicBlockInContext(context, self.raw(), c_string(name).as_ptr()) })
    }

    /// Whether it has one of LLVM's own function attributes, such as `optnone`.
    pub fn has_attribute(self, name: &str) -> bool {
        unsafe { !LLVMGetEnumAttributeAtIndex(self.raw(), LLVMAttributeFunctionIndex, attribute_kind(name)).is_null() }
    }

    /// Adds one of LLVM's own function attributes. `memory` takes LLVM's encoding, where 0 is `memory(none)`.
    pub fn add_attribute(self, name: &str, value: u64) {
        let kind = attribute_kind(name);
        assert_ne!(kind, 0, "LLVM has no attribute {name}");
        self.attach(unsafe { LLVMCreateEnumAttribute(self.signature().context(), kind, value) });
    }

    /// The value of a function attribute such as `"target-cpu"`.
    pub fn string_attribute(self, key: &str) -> Option<String> {
        let index = LLVMAttributeFunctionIndex;
        let found = unsafe { LLVMGetStringAttributeAtIndex(self.raw(), index, key.as_ptr().cast(), key.len() as u32) };
        let mut length = 0;
        (!found.is_null())
            .then(|| unsafe { borrowed(LLVMGetStringAttributeValue(found, &mut length), length as usize).into_owned() })
    }

    fn attach(self, attribute: LLVMAttributeRef) {
        unsafe { LLVMAddAttributeAtIndex(self.raw(), LLVMAttributeFunctionIndex, attribute) }
    }
}
