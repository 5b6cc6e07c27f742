//! Questions about instructions. Each has a harmless answer for any other value.

use crate::sys::{LLVMValueKind, core::*, prelude::*};
use crate::text::borrowed;
use crate::{Block, FloatPredicate, Function, Opcode, Predicate, Type, Value};

unsafe extern "C" {
    fn GenXIsRemovable(instruction: LLVMValueRef) -> bool;
}

/// A place in the program's source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

impl<'m> Value<'m> {
    /// The opcode of an instruction.
    #[inline]
    pub fn opcode(self) -> Option<Opcode> {
        self.is_instruction().then(|| Opcode::from_raw(unsafe { LLVMGetInstructionOpcode(self.raw()) }))?
    }

    /// The opcode of an instruction or of a constant expression.
    pub fn operator(self) -> Option<Opcode> {
        match self.kind() {
            LLVMValueKind::LLVMConstantExprValueKind => Opcode::from_raw(unsafe { LLVMGetConstOpcode(self.raw()) }),
            _ => self.opcode(),
        }
    }

    #[inline]
    pub fn is(self, opcode: Opcode) -> bool {
        self.opcode() == Some(opcode)
    }

    #[inline]
    pub fn block(self) -> Option<Block<'m>> {
        self.is_instruction().then(|| Block::nullable(unsafe { LLVMGetInstructionParent(self.raw()) }))?
    }

    pub fn is_erased(self) -> bool {
        self.is_instruction() && self.block().is_none()
    }

    pub fn next(self) -> Option<Self> {
        self.block().and_then(|_| Self::nullable(unsafe { LLVMGetNextInstruction(self.raw()) }))
    }

    pub fn previous(self) -> Option<Self> {
        self.block().and_then(|_| Self::nullable(unsafe { LLVMGetPreviousInstruction(self.raw()) }))
    }

    /// Whether this is an instruction that could go if nothing used it.
    pub fn is_removable(self) -> bool {
        self.block().is_some() && unsafe { GenXIsRemovable(self.raw()) }
    }

    pub fn predicate(self) -> Option<Predicate> {
        self.is(Opcode::ICmp).then(|| Predicate::from_raw(unsafe { LLVMGetICmpPredicate(self.raw()) }))?
    }

    pub fn float_predicate(self) -> Option<FloatPredicate> {
        self.is(Opcode::FCmp).then(|| FloatPredicate::from_raw(unsafe { LLVMGetFCmpPredicate(self.raw()) }))?
    }

    /// The function that a direct call names.
    #[inline]
    pub fn callee(self) -> Option<Function<'m>> {
        self.is(Opcode::Call).then(|| Self::nullable(unsafe { LLVMGetCalledValue(self.raw()) }))??.as_function()
    }

    pub fn argument_count(self) -> u32 {
        if self.is(Opcode::Call) { unsafe { LLVMGetNumArgOperands(self.raw()) } } else { 0 }
    }

    pub fn arguments(self) -> impl Iterator<Item = Self> {
        self.operands().take(self.argument_count() as usize)
    }

    /// The values of a phi, each with the block that it comes from.
    pub fn incoming(self) -> impl Iterator<Item = (Self, Block<'m>)> {
        (0..).map_while(move |index| self.incoming_block(index).map(|block| (self.operand(index), block)))
    }

    /// The block that an operand of a phi comes from.
    pub fn incoming_block(self, index: u32) -> Option<Block<'m>> {
        (self.is(Opcode::Phi) && index < self.operand_count())
            .then(|| Block::new(unsafe { LLVMGetIncomingBlock(self.raw(), index) }))
    }

    /// The type that a `getelementptr` steps over.
    pub fn gep_source_type(self) -> Option<Type<'m>> {
        (self.operator()? == Opcode::GetElementPtr)
            .then(|| Type::new(unsafe { LLVMGetGEPSourceElementType(self.raw()) }))
    }

    pub fn is_inbounds(self) -> bool {
        self.operator() == Some(Opcode::GetElementPtr) && unsafe { LLVMIsInBounds(self.raw()) } != 0
    }

    /// The path of an `extractvalue` or an `insertvalue`.
    pub fn indices(self) -> &'m [u32] {
        match self.opcode() {
            Some(Opcode::ExtractValue | Opcode::InsertValue) => unsafe {
                std::slice::from_raw_parts(LLVMGetIndices(self.raw()), LLVMGetNumIndices(self.raw()) as usize)
            },
            _ => &[],
        }
    }

    /// The lane that a `shufflevector` picks for each of its own, or `None` for an undefined one.
    pub fn shuffle_mask(self) -> impl Iterator<Item = Option<u32>> {
        let count = if self.is(Opcode::ShuffleVector) { unsafe { LLVMGetNumMaskElements(self.raw()) } } else { 0 };
        (0..count).map(move |lane| u32::try_from(unsafe { LLVMGetMaskValue(self.raw(), lane) }).ok())
    }

    /// The alignment of a load, a store, an `alloca` or a global variable.
    pub fn alignment(self) -> Option<u32> {
        let has_one = matches!(self.opcode(), Some(Opcode::Load | Opcode::Store | Opcode::Alloca));
        (has_one || self.is_global_variable()).then(|| unsafe { LLVMGetAlignment(self.raw()) })
    }

    pub fn is_volatile(self) -> bool {
        matches!(self.opcode(), Some(Opcode::Load | Opcode::Store)) && unsafe { LLVMGetVolatile(self.raw()) } != 0
    }

    pub fn location(self) -> Option<Location> {
        self.block()?;
        let (mut length, raw) = (0, self.raw());
        let line = unsafe { LLVMGetDebugLocLine(raw) };
        (line != 0).then(|| unsafe {
            let file = borrowed(LLVMGetDebugLocFilename(raw, &mut length), length as usize).into_owned();
            Location { file, line, column: LLVMGetDebugLocColumn(raw) }
        })
    }
}
