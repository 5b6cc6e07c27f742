//! Changes to existing IR. Each is counted, so that no pass keeps a "changed" flag.

use crate::sys::{core::*, prelude::*};
use crate::{Block, Module, Opcode, Value};

unsafe extern "C" {
    fn GenXDetach(instruction: LLVMValueRef);
    fn GenXMoveBefore(instruction: LLVMValueRef, next: LLVMValueRef);
    fn GenXSplitEdge(from: LLVMBasicBlockRef, to: LLVMBasicBlockRef) -> LLVMBasicBlockRef;
}

impl Module {
    /// Grows with every change, so two equal readings mean that nothing changed between them.
    pub fn edits(&self) -> u64 {
        self.edits.get()
    }

    pub(crate) fn note_edit(&self) {
        self.edits.set(self.edits.get() + 1);
    }

    /// Points every use of `old`, debug uses too, at `new`.
    #[track_caller]
    pub fn replace_uses<'m>(&'m self, old: Value<'m>, new: Value<'m>) {
        assert!(old != new && old.ty() == new.ty(), "{old} cannot be replaced by {new}");
        self.note_edit();
        unsafe { LLVMReplaceAllUsesWith(old.raw(), new.raw()) }
    }

    #[track_caller]
    pub fn set_operand<'m>(&'m self, instruction: Value<'m>, index: u32, value: Value<'m>) {
        assert!(instruction.is_instruction() && instruction.operand(index).ty() == value.ty());
        self.note_edit();
        unsafe { LLVMSetOperand(instruction.raw(), index, value.raw()) }
    }

    pub fn add_incoming<'m>(&'m self, phi: Value<'m>, value: Value<'m>, from: Block<'m>) {
        assert!(phi.is(Opcode::Phi));
        self.note_edit();
        unsafe { LLVMAddIncoming(phi.raw(), &mut value.raw(), &mut from.raw(), 1) }
    }

    pub fn move_before<'m>(&'m self, instruction: Value<'m>, next: Value<'m>) {
        assert!(instruction != next && instruction.block().is_some() && next.block().is_some());
        self.note_edit();
        unsafe { GenXMoveBefore(instruction.raw(), next.raw()) }
    }

    /// A new block on an edge that a `br` makes.
    pub fn split_edge<'m>(&'m self, from: Block<'m>, to: Block<'m>) -> Block<'m> {
        assert!(from.successors().any(|successor| successor == to));
        self.note_edit();
        Block::new(unsafe { GenXSplitEdge(from.raw(), to.raw()) })
    }

    /// Removes an instruction, if it is still there. Its debug values are rewritten in terms of its operands where
    /// LLVM knows how, and any remaining use becomes poison.
    pub fn erase<'m>(&'m self, instruction: Value<'m>) {
        if instruction.block().is_some() {
            self.note_edit();
            unsafe { GenXDetach(instruction.raw()) };
            self.erased.borrow_mut().push(instruction.raw());
        }
    }

    /// Erases each of `candidates` that is unused and `removable`, then whatever that leaves so.
    /// [`Value::is_removable`] is the usual test.
    pub fn erase_unused<'m>(
        &'m self,
        candidates: impl IntoIterator<Item = Value<'m>>,
        removable: impl Fn(Value<'m>) -> bool,
    ) {
        let mut pending: Vec<_> = candidates.into_iter().collect();
        while let Some(value) = pending.pop() {
            if value.block().is_some() && !value.is_used() && removable(value) {
                pending.extend(value.operands().filter(|operand| operand.is_instruction()));
                self.erase(value);
            }
        }
    }

    /// Frees the erased instructions.
    pub fn sweep(&mut self) {
        for &instruction in crate::fetching_ahead(std::mem::take(self.erased.get_mut()).iter(), |&raw| Value::new(raw))
        {
            unsafe { LLVMDeleteInstruction(instruction) }
        }
    }
}
