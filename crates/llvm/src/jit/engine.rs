use crate::Module;
use crate::sys::{execution_engine::*, target::*};
use crate::text::{c_string, taken};
use std::{ptr::null_mut, sync::Once};

/// A module compiled for this CPU, with no optimization. Its code lives as long as the engine.
pub struct Engine {
    raw: LLVMExecutionEngineRef,
    module: Module,
}

impl Engine {
    /// `module` must be valid, name no target, and refer to no symbol that the C library lacks.
    pub fn new(mut module: Module) -> Result<Self, String> {
        static NATIVE_TARGET: Once = Once::new();
        NATIVE_TARGET.call_once(|| unsafe {
            LLVMLinkInMCJIT();
            LLVM_InitializeNativeTarget();
            LLVM_InitializeNativeAsmPrinter();
        });
        let (mut raw, mut message) = (null_mut(), null_mut());
        let size = size_of::<LLVMMCJITCompilerOptions>();
        let mut options = std::mem::MaybeUninit::uninit();
        unsafe { LLVMInitializeMCJITCompilerOptions(options.as_mut_ptr(), size) };
        let mut options =
            LLVMMCJITCompilerOptions { OptLevel: 0, EnableFastISel: 1, ..unsafe { options.assume_init() } };
        if unsafe { LLVMCreateMCJITCompilerForModule(&mut raw, module.raw, &mut options, size, &mut message) } != 0 {
            // LLVM has freed the module, and freeing null does nothing.
            module.raw = null_mut();
            return Err(unsafe { taken(message) });
        }
        Ok(Self { raw, module })
    }

    /// Where a function starts. The first call compiles the module.
    pub fn address(&self, function: &str) -> Option<usize> {
        let address = unsafe { LLVMGetFunctionAddress(self.raw, c_string(function).as_ptr()) };
        (address != 0).then_some(address as usize)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        unsafe {
            LLVMRemoveModule(self.raw, self.module.raw, &mut null_mut(), &mut null_mut());
            LLVMDisposeExecutionEngine(self.raw);
        }
    }
}
