//! Atomics, switches, inline assembly, fast-math flags and the rarer ways to build.

use super::Text;
use crate::builder::UNNAMED;
use crate::sys::{LLVMValueKind, core::*, prelude::*};
use crate::{Block, Builder, Opcode, Type, TypeKind, Value, raw_slice};

unsafe extern "C" {
    fn GenXCastIsValid(value: LLVMValueRef, to: LLVMTypeRef) -> bool;
    fn GenXAsInstruction(expression: LLVMValueRef) -> LLVMValueRef;
    fn GenXFastMath(value: LLVMValueRef) -> u32;
    fn GenXSetFastMath(value: LLVMValueRef, flags: u32);
    fn GenXAtomicParts(instruction: LLVMValueRef, orderings: &mut [u32; 2]) -> Text;
    fn GenXAtomicOperation(update: LLVMValueRef) -> Text;
    fn GenXCaseValue(switch: LLVMValueRef, index: u32) -> LLVMValueRef;
    fn GenXAssemblyParts(assembly: LLVMValueRef, parts: &mut [Text; 2]) -> bool;
    fn GenXAssembly(signature: LLVMTypeRef, code: Text, constraints: Text, effects: bool) -> LLVMValueRef;
    fn GenXBuildGather(
        builder: LLVMBuilderRef,
        pointers: LLVMValueRef,
        alignment: u32,
        mask: LLVMValueRef,
        fill: LLVMValueRef,
    ) -> LLVMValueRef;
    fn GenXBuildScatter(
        builder: LLVMBuilderRef,
        value: LLVMValueRef,
        pointers: LLVMValueRef,
        alignment: u32,
        mask: LLVMValueRef,
    ) -> LLVMValueRef;
    fn GenXBuildCopy(
        builder: LLVMBuilderRef,
        to: LLVMValueRef,
        to_alignment: u32,
        from: LLVMValueRef,
        from_alignment: u32,
        size: LLVMValueRef,
        volatile: bool,
    ) -> LLVMValueRef;
    fn GenXBuildLifetime(builder: LLVMBuilderRef, pointer: LLVMValueRef, size: u64, start: bool);
}

/// A set of fast-math flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FastMath(pub u32);

impl FastMath {
    pub const NO_NANS: Self = Self(1);
    pub const NO_INFINITIES: Self = Self(2);
    pub const NO_SIGNED_ZEROS: Self = Self(4);
    pub const RECIPROCAL: Self = Self(8);
    pub const CONTRACT: Self = Self(16);
    pub const REASSOCIATE: Self = Self(32);
    pub const ALL: Self = Self(127);

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ordering {
    Relaxed,
    Acquire,
    Release,
    AcquireRelease,
    Sequential,
}

pub struct Atomicity {
    pub ordering: Ordering,
    /// The ordering of a `cmpxchg` that fails.
    pub on_failure: Ordering,
    /// The name in `syncscope`, which is empty for the whole system.
    pub scope: String,
}

pub struct Assembly {
    pub code: String,
    pub constraints: String,
    pub has_side_effects: bool,
}

/// LLVM reads past the end of a constraint that has no code, or whose `^` or `@` promises more letters than follow.
fn is_whole(constraint: &str) -> bool {
    let mut rest = constraint.trim_start_matches(['=', '~', '!']).as_bytes();
    let has_code = !rest.is_empty();
    loop {
        let length = match rest {
            [] => return has_code,
            [b'{', ..] => rest.iter().position(|&byte| byte == b'}').unwrap_or(rest.len()) + 1,
            [b'^', ..] => 3,
            [b'@', count @ b'1'..=b'9', ..] => 2 + usize::from(count - b'0'),
            [b'@', ..] => return false,
            _ => 1,
        };
        let Some(after) = rest.get(length..) else { return false };
        rest = after;
    }
}

impl Assembly {
    /// The value to call, if the constraints fit `signature`.
    pub fn with_signature<'m>(&self, signature: Type<'m>) -> Option<Value<'m>> {
        let (code, constraints) = (Text::new(&self.code), Text::new(&self.constraints));
        (signature.kind() == TypeKind::Function && self.constraints.split_terminator(',').all(is_whole)).then(|| {
            Value::nullable(unsafe { GenXAssembly(signature.raw(), code, constraints, self.has_side_effects) })
        })?
    }
}

impl<'m> Value<'m> {
    pub fn can_bitcast(self, to: Type<'m>) -> bool {
        unsafe { GenXCastIsValid(self.raw(), to.raw()) }
    }

    /// Lends `read` the instruction that would compute this constant expression. `read` must not keep it.
    pub fn with_instruction<T>(self, read: impl FnOnce(Self) -> T) -> T {
        assert!(self.is_constant_expression());
        let instruction = unsafe { GenXAsInstruction(self.raw()) };
        let result = read(Self::new(instruction));
        unsafe { LLVMDeleteInstruction(instruction) };
        result
    }

    pub fn fast_math(self) -> FastMath {
        FastMath(unsafe { GenXFastMath(self.raw()) })
    }

    /// Does nothing to a value that cannot have such flags.
    pub fn set_fast_math(self, flags: FastMath) {
        unsafe { GenXSetFastMath(self.raw(), flags.0) }
    }

    pub fn atomicity(self) -> Option<Atomicity> {
        let mut raw = [0; 2];
        let scope = self.is_instruction().then(|| unsafe { GenXAtomicParts(self.raw(), &mut raw) })?;
        let [ordering, on_failure] = raw.map(|raw| match raw {
            4 => Ordering::Acquire,
            5 => Ordering::Release,
            6 => Ordering::AcquireRelease,
            7 => Ordering::Sequential,
            _ => Ordering::Relaxed,
        });
        (raw[0] != 0).then(|| Atomicity { ordering, on_failure, scope: unsafe { scope.copied() } })
    }

    /// The operation of an `atomicrmw`, as IR text spells it.
    pub fn atomic_operation(self) -> Option<String> {
        self.is(Opcode::AtomicRmw).then(|| unsafe { GenXAtomicOperation(self.raw()).copied() })
    }

    /// The values of a `switch`, in the order of its block's successors after the default.
    pub fn case_values(self) -> impl Iterator<Item = Self> {
        let count = if self.is(Opcode::Switch) { unsafe { LLVMGetNumSuccessors(self.raw()) - 1 } } else { 0 };
        (0..count).map(move |index| Self::new(unsafe { GenXCaseValue(self.raw(), index) }))
    }

    /// What a call calls, directly or not, and with which signature.
    pub fn call_target(self) -> Option<(Self, Type<'m>)> {
        self.is(Opcode::Call).then(|| unsafe {
            (Self::new(LLVMGetCalledValue(self.raw())), Type::new(LLVMGetCalledFunctionType(self.raw())))
        })
    }

    pub fn as_assembly(self) -> Option<Assembly> {
        (self.kind() == LLVMValueKind::LLVMInlineAsmValueKind).then(|| unsafe {
            let mut parts = [Text::new(""); 2];
            let has_side_effects = GenXAssemblyParts(self.raw(), &mut parts);
            Assembly { code: parts[0].copied(), constraints: parts[1].copied(), has_side_effects }
        })
    }

    /// The metadata that a call's argument wraps.
    pub fn as_metadata_argument(self) -> Option<super::Metadata<'m>> {
        (self.ty().kind() == TypeKind::Metadata).then(|| super::Metadata::of(self))
    }

    /// Does nothing to a value that has no alignment.
    pub fn set_alignment(self, alignment: u32) {
        assert!(alignment.is_power_of_two());
        if self.alignment().is_some() {
            unsafe { LLVMSetAlignment(self.raw(), alignment) }
        }
    }

    pub fn make_volatile(self) {
        assert!(self.is(Opcode::Load) || self.is(Opcode::Store));
        unsafe { LLVMSetVolatile(self.raw(), 1) }
    }
}

impl<'m> Builder<'m> {
    pub fn switch(&self, value: Value<'m>, default: Block<'m>, cases: &[(Value<'m>, Block<'m>)]) -> Value<'m> {
        let switch = self.built(unsafe { LLVMBuildSwitch(self.raw, value.raw(), default.raw(), cases.len() as u32) });
        for (case, block) in cases {
            unsafe { LLVMAddCase(switch.raw(), case.raw(), block.raw()) }
        }
        switch
    }

    /// Calls a function pointer or inline assembly.
    pub fn call_value(&self, signature: Type<'m>, callee: Value<'m>, arguments: &[Value<'m>]) -> Value<'m> {
        let (arguments, count) = raw_slice(arguments);
        self.built(unsafe { LLVMBuildCall2(self.raw, signature.raw(), callee.raw(), arguments, count, UNNAMED) })
    }

    /// Turns a constant expression into an instruction, and leaves any other value as it is.
    pub fn unfold(&self, value: Value<'m>) -> Value<'m> {
        if !value.is_constant_expression() {
            return value;
        }
        let instruction = self.built(unsafe { GenXAsInstruction(value.raw()) });
        unsafe { LLVMInsertIntoBuilder(self.raw, instruction.raw()) };
        instruction
    }

    pub fn array_alloca(&self, ty: Type<'m>, count: Value<'m>) -> Value<'m> {
        self.built(unsafe { LLVMBuildArrayAlloca(self.raw, ty.raw(), count.raw(), UNNAMED) })
    }

    pub fn gather(&self, pointers: Value<'m>, alignment: u32, mask: Value<'m>, fill: Value<'m>) -> Value<'m> {
        self.built(unsafe { GenXBuildGather(self.raw, pointers.raw(), alignment, mask.raw(), fill.raw()) })
    }

    pub fn scatter(&self, value: Value<'m>, pointers: Value<'m>, alignment: u32, mask: Value<'m>) -> Value<'m> {
        self.built(unsafe { GenXBuildScatter(self.raw, value.raw(), pointers.raw(), alignment, mask.raw()) })
    }

    /// `llvm.memcpy`. Each pointer comes with its alignment, or 0.
    pub fn copy(&self, to: (Value<'m>, u32), from: (Value<'m>, u32), size: Value<'m>, volatile: bool) -> Value<'m> {
        self.built(unsafe { GenXBuildCopy(self.raw, to.0.raw(), to.1, from.0.raw(), from.1, size.raw(), volatile) })
    }

    /// Marks the start or the end of a variable's life, where this LLVM can.
    pub fn lifetime(&self, pointer: Value<'m>, size: u64, start: bool) {
        unsafe { GenXBuildLifetime(self.raw, pointer.raw(), size, start) }
    }
}

impl<'m> Block<'m> {
    pub fn last(self) -> Option<Value<'m>> {
        Value::nullable(unsafe { LLVMGetLastInstruction(self.raw()) })
    }
}
