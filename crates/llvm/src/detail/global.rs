//! Global variables, aliases, linkage and calling conventions.

use crate::sys::{LLVMCallConv, LLVMDLLStorageClass, LLVMLinkage, LLVMValueKind, core::*, prelude::*};
use crate::text::c_string;
use crate::{Function, Module, Opcode, Type, Value};

unsafe extern "C" {
    fn GenXRemoveDeadConstantUsers(global: LLVMValueRef);
    fn GenXStripOffset(module: LLVMModuleRef, pointer: LLVMValueRef, offset: &mut i64) -> LLVMValueRef;
}

/// LLVM's kinds of linkage, as far as GPU linkers tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    Internal,
    External,
    /// Any of the kinds that let several modules define the symbol.
    LinkOnce,
    AvailableExternally,
    Appending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    SpirFunction,
    SpirKernel,
}

impl Module {
    /// Adds a declaration. LLVM gives it another name if `name` is taken.
    pub fn add_global<'m>(&'m self, name: &str, ty: Type<'m>, address_space: u32) -> Value<'m> {
        self.note_edit();
        Value::new(unsafe { LLVMAddGlobalInAddressSpace(self.raw, ty.raw(), c_string(name).as_ptr(), address_space) })
    }

    /// Removes a global variable or a function if nothing uses it. Its handle, and those of its parts, must not be used
    /// afterwards.
    pub fn remove_if_unused(&self, global: Value<'_>) {
        assert!(global.is_global());
        unsafe { GenXRemoveDeadConstantUsers(global.raw()) };
        match global.as_function() {
            _ if global.is_used() => {}
            Some(_) => unsafe { LLVMDeleteFunction(global.raw()) },
            None if global.is_global_variable() => unsafe { LLVMDeleteGlobal(global.raw()) },
            None => {}
        }
    }

    /// What a scalar pointer is derived from by casts and constant offsets, and their sum in bytes.
    pub fn strip_offset<'m>(&'m self, pointer: Value<'m>) -> (Value<'m>, i64) {
        assert!(pointer.ty().address_space().is_some());
        let mut offset = 0;
        (Value::new(unsafe { GenXStripOffset(self.raw, pointer.raw(), &mut offset) }), offset)
    }
}

impl<'m> Value<'m> {
    /// Whether this is a global variable, a function or an alias.
    pub fn is_global(self) -> bool {
        unsafe { !LLVMIsAGlobalValue(self.raw()).is_null() }
    }

    pub fn aliasee(self) -> Option<Self> {
        (self.kind() == LLVMValueKind::LLVMGlobalAliasValueKind)
            .then(|| Self::new(unsafe { LLVMAliasGetAliasee(self.raw()) }))
    }

    pub fn initializer(self) -> Option<Self> {
        self.is_global_variable().then(|| Self::nullable(unsafe { LLVMGetInitializer(self.raw()) }))?
    }

    pub fn set_initializer(self, initializer: Self) {
        assert!(self.is_global_variable() && initializer.is_constant() && self.held_type() == Some(initializer.ty()));
        unsafe { LLVMSetInitializer(self.raw(), initializer.raw()) }
    }

    pub fn is_read_only_global(self) -> bool {
        self.is_global_variable() && unsafe { LLVMIsGlobalConstant(self.raw()) } != 0
    }

    pub fn make_read_only(self) {
        assert!(self.is_global_variable());
        unsafe { LLVMSetGlobalConstant(self.raw(), 1) }
    }

    pub fn linkage(self) -> Linkage {
        use LLVMLinkage::*;
        assert!(self.is_global());
        match unsafe { LLVMGetLinkage(self.raw()) } {
            LLVMInternalLinkage | LLVMPrivateLinkage => Linkage::Internal,
            LLVMLinkOnceAnyLinkage | LLVMLinkOnceODRLinkage | LLVMWeakAnyLinkage | LLVMWeakODRLinkage => {
                Linkage::LinkOnce
            }
            LLVMAvailableExternallyLinkage => Linkage::AvailableExternally,
            LLVMAppendingLinkage => Linkage::Appending,
            _ => Linkage::External,
        }
    }

    pub fn set_linkage(self, linkage: Linkage) {
        assert!(self.is_global());
        let linkage = match linkage {
            Linkage::Internal => LLVMLinkage::LLVMInternalLinkage,
            Linkage::External => LLVMLinkage::LLVMExternalLinkage,
            Linkage::LinkOnce => LLVMLinkage::LLVMLinkOnceODRLinkage,
            Linkage::AvailableExternally => LLVMLinkage::LLVMAvailableExternallyLinkage,
            Linkage::Appending => LLVMLinkage::LLVMAppendingLinkage,
        };
        unsafe { LLVMSetLinkage(self.raw(), linkage) }
    }

    /// Sets the convention of a function or a call.
    pub fn set_convention(self, convention: Convention) {
        let convention = match convention {
            Convention::SpirFunction => LLVMCallConv::LLVMSPIRFUNCCallConv,
            Convention::SpirKernel => LLVMCallConv::LLVMSPIRKERNELCallConv,
        } as u32;
        if self.as_function().is_some() {
            unsafe { LLVMSetFunctionCallConv(self.raw(), convention) }
        } else if self.is(Opcode::Call) {
            unsafe { LLVMSetInstructionCallConv(self.raw(), convention) }
        }
    }
}

impl<'m> Function<'m> {
    pub fn parameter(self, index: u32) -> Value<'m> {
        assert!(index < unsafe { LLVMCountParams(self.raw()) });
        Value::new(unsafe { LLVMGetParam(self.raw(), index) })
    }

    /// Marks it `dllexport`.
    pub fn export(self) {
        unsafe { LLVMSetDLLStorageClass(self.raw(), LLVMDLLStorageClass::LLVMDLLExportStorageClass) }
    }

    /// Whether it is an intrinsic that this LLVM knows.
    pub fn is_known_intrinsic(self) -> bool {
        unsafe { LLVMGetIntrinsicID(self.raw()) != 0 }
    }
}
