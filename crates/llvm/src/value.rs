use crate::sys::{LLVMValue, LLVMValueKind, core::*, prelude::*};
use crate::text::{borrowed, taken};
use crate::{Function, Type, handle, walk};
use std::{borrow::Cow, fmt};

unsafe extern "C" {
    fn GenXTakeName(to: LLVMValueRef, from: LLVMValueRef);
    fn GenXIsUsedByMetadata(value: LLVMValueRef) -> bool;
}

handle! {
    /// An instruction, an argument, a constant or a global.
    ///
    /// Its hash is its address, so the order of a hash map of values must never reach the output.
    Value(LLVMValue)
}

impl<'m> Value<'m> {
    pub(crate) fn kind(self) -> LLVMValueKind {
        unsafe { LLVMGetValueKind(self.raw()) }
    }

    #[inline]
    pub fn ty(self) -> Type<'m> {
        Type::new(unsafe { LLVMTypeOf(self.raw()) })
    }

    #[inline]
    pub fn is_instruction(self) -> bool {
        self.kind() == LLVMValueKind::LLVMInstructionValueKind
    }

    pub fn is_argument(self) -> bool {
        self.kind() == LLVMValueKind::LLVMArgumentValueKind
    }

    pub fn is_global_variable(self) -> bool {
        self.kind() == LLVMValueKind::LLVMGlobalVariableValueKind
    }

    pub fn as_function(self) -> Option<Function<'m>> {
        (self.kind() == LLVMValueKind::LLVMFunctionValueKind).then(|| Function::new(self.raw()))
    }

    /// Lends the name to `read`, which must not rename the value. An unnamed value has the empty name.
    pub(crate) fn with_name<T>(self, read: impl FnOnce(Cow<'_, str>) -> T) -> T {
        let mut length = 0;
        read(unsafe { borrowed(LLVMGetValueName2(self.raw(), &mut length), length) })
    }

    pub fn name(self) -> String {
        self.with_name(|name| name.into_owned())
    }

    /// Names the value, with a number added if the name is taken. A constant stays unnamed.
    pub fn named(self, name: &str) -> Self {
        unsafe { LLVMSetValueName2(self.raw(), name.as_ptr().cast(), name.len()) };
        self
    }

    pub fn take_name(self, from: Self) {
        unsafe { GenXTakeName(self.raw(), from.raw()) }
    }

    /// Whether a `dbg.value` or other metadata mentions this value.
    pub fn is_described(self) -> bool {
        unsafe { GenXIsUsedByMetadata(self.raw()) }
    }

    /// The user of each use, so a user may come twice. Collect them before changing any.
    pub fn users(self) -> impl Iterator<Item = Self> {
        let some = |link: LLVMUseRef| (!link.is_null()).then_some(link);
        walk(some(unsafe { LLVMGetFirstUse(self.raw()) }), move |link| some(unsafe { LLVMGetNextUse(link) }))
            .map(|link| Self::new(unsafe { LLVMGetUser(link) }))
    }

    #[inline]
    pub fn is_used(self) -> bool {
        unsafe { !LLVMGetFirstUse(self.raw()).is_null() }
    }

    /// The user, if there is exactly one use.
    pub fn only_user(self) -> Option<Self> {
        let mut users = self.users();
        users.next().filter(|_| users.next().is_none())
    }

    #[inline]
    pub fn operand_count(self) -> u32 {
        if unsafe { LLVMIsAUser(self.raw()) }.is_null() { 0 } else { unsafe { LLVMGetNumOperands(self.raw()) as u32 } }
    }

    /// A call's arguments come first, and its callee last.
    #[track_caller]
    #[inline]
    pub fn operand(self, index: u32) -> Self {
        assert!(index < self.operand_count(), "no operand {index} in {self}");
        Self::new(unsafe { LLVMGetOperand(self.raw(), index) })
    }

    /// An erased instruction has none.
    pub fn operands(self) -> impl Iterator<Item = Self> {
        (0..self.operand_count()).map_while(move |index| Self::nullable(unsafe { LLVMGetOperand(self.raw(), index) }))
    }
}

/// Printing numbers the whole function, so it is for messages and not for loops.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_erased() {
            return f.write_str("<erased>");
        }
        f.write_str(unsafe { taken(LLVMPrintValueToString(self.raw())) }.trim())
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
