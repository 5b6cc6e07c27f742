//! Attributes of functions, parameters, calls and global variables.

use super::Text;
use crate::sys::{LLVMAttributeFunctionIndex, LLVMAttributeReturnIndex, core::*, prelude::*};
use crate::{Function, Opcode, Type, Value};

unsafe extern "C" {
    fn GenXGlobalAttribute(global: LLVMValueRef, key: Text) -> LLVMAttributeRef;
    fn GenXAddGlobalAttribute(global: LLVMValueRef, key: Text, value: Text);
    fn GenXMemoryUse(function: LLVMValueRef) -> u32;
    fn GenXLimitMemoryUse(function: LLVMValueRef, limit: u32);
}

/// The part of a function or a call that an attribute is on. A global variable has only `Whole`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Whole,
    Result,
    Parameter(u32),
}

impl Place {
    fn index(self) -> u32 {
        match self {
            Self::Whole => LLVMAttributeFunctionIndex,
            Self::Result => LLVMAttributeReturnIndex,
            Self::Parameter(index) => index + 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryUse {
    None,
    Read,
    Any,
}

/// LLVM 22 spells `nocapture` as `captures(none)`, whose number is 0.
fn kind(name: &str) -> u32 {
    let name = if crate::VERSION >= 22 && name == "nocapture" { "captures" } else { name };
    let kind = unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
    assert_ne!(kind, 0, "LLVM has no attribute {name}");
    kind
}

impl<'m> Value<'m> {
    fn own_attribute(self, place: Place, name: &str) -> Option<LLVMAttributeRef> {
        let found = match self.as_function() {
            Some(_) => unsafe { LLVMGetEnumAttributeAtIndex(self.raw(), place.index(), kind(name)) },
            None if self.is(Opcode::Call) => unsafe {
                LLVMGetCallSiteEnumAttribute(self.raw(), place.index(), kind(name))
            },
            None => return None,
        };
        (!found.is_null()).then_some(found)
    }

    /// The number that one of LLVM's own attributes holds, such as `align`. It is 0 for a plain flag.
    pub fn number_attribute(self, place: Place, name: &str) -> Option<u64> {
        let number = unsafe { LLVMGetEnumAttributeValue(self.own_attribute(place, name)?) };
        (name != "nocapture" || number == 0).then_some(number)
    }

    /// The type that `byval` or `sret` holds.
    pub fn type_attribute(self, place: Place, name: &str) -> Option<Type<'m>> {
        Type::nullable(unsafe { LLVMGetTypeAttributeValue(self.own_attribute(place, name)?) })
    }

    /// The value of a quoted attribute on a function or a global variable.
    pub fn text_attribute(self, place: Place, key: &str) -> Option<String> {
        let key = Text::new(key);
        let found = match self.as_function() {
            Some(_) => unsafe { LLVMGetStringAttributeAtIndex(self.raw(), place.index(), key.0, key.1 as u32) },
            None if self.is_global_variable() => unsafe { GenXGlobalAttribute(self.raw(), key) },
            None => return None,
        };
        let mut length = 0;
        (!found.is_null())
            .then(|| unsafe { Text(LLVMGetStringAttributeValue(found, &mut length), length as usize).copied() })
    }

    fn add_own_attribute(self, place: Place, attribute: LLVMAttributeRef) {
        if self.as_function().is_some() {
            unsafe { LLVMAddAttributeAtIndex(self.raw(), place.index(), attribute) }
        } else if self.is(Opcode::Call) {
            unsafe { LLVMAddCallSiteAttribute(self.raw(), place.index(), attribute) }
        }
    }

    pub fn add_number_attribute(self, place: Place, name: &str, number: u64) {
        self.add_own_attribute(place, unsafe { LLVMCreateEnumAttribute(self.ty().context(), kind(name), number) });
    }

    pub fn add_type_attribute(self, place: Place, name: &str, ty: Type<'m>) {
        self.add_own_attribute(place, unsafe { LLVMCreateTypeAttribute(ty.context(), kind(name), ty.raw()) });
    }

    pub fn add_text_attribute(self, place: Place, key: &str, value: &str) {
        let (key, value) = (Text::new(key), Text::new(value));
        if self.is_global_variable() {
            return unsafe { GenXAddGlobalAttribute(self.raw(), key, value) };
        }
        self.add_own_attribute(place, unsafe {
            LLVMCreateStringAttribute(self.ty().context(), key.0, key.1 as u32, value.0, value.1 as u32)
        });
    }
}

impl Function<'_> {
    pub fn memory_use(self) -> MemoryUse {
        [MemoryUse::None, MemoryUse::Read, MemoryUse::Any][unsafe { GenXMemoryUse(self.raw()) } as usize]
    }

    pub fn limit_memory_use(self, limit: MemoryUse) {
        unsafe { GenXLimitMemoryUse(self.raw(), limit as u32) }
    }
}
