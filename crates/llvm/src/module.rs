use crate::sys::{analysis::*, core::*, prelude::*};
use crate::text::{c_string, copied, taken};
use crate::{Function, Type, Value, walk};
use inkwell::context::Context;
use std::cell::{Cell, RefCell};

/// Whether pointer types name their pointee (`i32*`) or not (`ptr`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointers {
    Typed,
    Opaque,
}

/// An LLVM module with a context of its own, so that modules can be worked on side by side.
pub struct Module {
    pub(crate) raw: LLVMModuleRef,
    /// `None` when a host such as `opt` owns the module.
    context: Option<Context>,
    /// Null, unless a host runs us as a function pass.
    pub(crate) focus: LLVMValueRef,
    pub(crate) edits: Cell<u64>,
    pub(crate) erased: RefCell<Vec<LLVMValueRef>>,
}

/// LLVM 22 has opaque pointers only, and upgrades typed ones as it reads.
pub(crate) fn new_context(pointers: Pointers) -> Context {
    let context = Context::create();
    #[cfg(not(feature = "llvm22"))]
    unsafe {
        LLVMContextSetOpaquePointers(context.raw(), (pointers == Pointers::Opaque).into());
    }
    #[cfg(feature = "llvm22")]
    let _ = pointers;
    context
}

impl Module {
    pub fn new(name: &str, pointers: Pointers) -> Self {
        let context = new_context(pointers);
        let raw = unsafe { LLVMModuleCreateWithNameInContext(c_string(name).as_ptr(), context.raw()) };
        Self::wrap(raw, Some(context))
    }

    pub(crate) fn wrap(raw: LLVMModuleRef, context: Option<Context>) -> Self {
        Self { raw, context, focus: std::ptr::null_mut(), edits: Cell::new(0), erased: RefCell::default() }
    }

    pub(crate) fn context(&self) -> LLVMContextRef {
        unsafe { LLVMGetModuleContext(self.raw) }
    }

    pub fn pointers(&self) -> Pointers {
        if self.int_type(8).pointer(0).pointee().is_some() { Pointers::Typed } else { Pointers::Opaque }
    }

    pub fn triple(&self) -> String {
        unsafe { copied(LLVMGetTarget(self.raw)) }
    }

    pub fn set_triple(&self, triple: &str) {
        unsafe { LLVMSetTarget(self.raw, c_string(triple).as_ptr()) }
    }

    /// Gives the module this data layout, unless it states its own.
    pub fn assume_data_layout(&self, layout: &str) {
        if unsafe { copied(LLVMGetDataLayoutStr(self.raw)) }.is_empty() {
            unsafe { LLVMSetDataLayout(self.raw, c_string(layout).as_ptr()) }
        }
    }

    /// Definitions and declarations, in order.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        let first = Function::nullable(unsafe { LLVMGetFirstFunction(self.raw) });
        walk(first, |function| Function::nullable(unsafe { LLVMGetNextFunction(function.raw()) }))
    }

    /// The functions that have a body.
    pub fn definitions(&self) -> impl Iterator<Item = Function<'_>> {
        self.functions().filter(|function| !function.is_declaration())
    }

    /// The definitions that a pass may change: all, or only one when a host such as `opt` runs it in `function(...)`.
    pub fn in_scope(&self) -> impl Iterator<Item = Function<'_>> {
        let focus = Function::nullable(self.focus);
        focus.into_iter().chain(self.definitions().take_while(move |_| focus.is_none()))
    }

    pub fn function(&self, name: &str) -> Option<Function<'_>> {
        Function::nullable(unsafe { LLVMGetNamedFunction(self.raw, c_string(name).as_ptr()) })
    }

    /// Adds a declaration. LLVM gives it another name if `name` is taken.
    pub fn add_function<'m>(&'m self, name: &str, signature: Type<'m>) -> Function<'m> {
        self.note_edit();
        Function::new(unsafe { LLVMAddFunction(self.raw, c_string(name).as_ptr(), signature.raw()) })
    }

    /// The declaration of one of LLVM's own intrinsics, such as `llvm.ctpop`.
    pub fn intrinsic<'m>(&'m self, name: &str, overloads: &[Type<'m>]) -> Function<'m> {
        let id = unsafe { LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len()) };
        assert_ne!(id, 0, "LLVM has no intrinsic {name}");
        let (types, count) = crate::raw_slice(overloads);
        Function::new(unsafe { LLVMGetIntrinsicDeclaration(self.raw, id, types, count as usize) })
    }

    pub fn globals(&self) -> impl Iterator<Item = Value<'_>> {
        let first = Value::nullable(unsafe { LLVMGetFirstGlobal(self.raw) });
        walk(first, |global| Value::nullable(unsafe { LLVMGetNextGlobal(global.raw()) }))
    }

    /// Runs LLVM's verifier, and gives its complaints as the error.
    pub fn verify(&self) -> Result<(), String> {
        let mut message = std::ptr::null_mut();
        let action = LLVMVerifierFailureAction::LLVMReturnStatusAction;
        let broken = unsafe { LLVMVerifyModule(self.raw, action, &mut message) } != 0;
        let message = unsafe { taken(message) };
        if broken { Err(message.trim_end().to_owned()) } else { Ok(()) }
    }
}

impl Drop for Module {
    fn drop(&mut self) {
        self.sweep();
        if self.context.is_some() {
            unsafe { LLVMDisposeModule(self.raw) }
        }
    }
}
