use crate::sys::{LLVMBasicBlock, core::*};
use crate::{Function, Opcode, Value, handle, walk};

handle! {
    /// A basic block.
    Block(LLVMBasicBlock)
}

impl<'m> Block<'m> {
    pub fn as_value(self) -> Value<'m> {
        Value::new(unsafe { LLVMBasicBlockAsValue(self.raw()) })
    }

    pub fn function(self) -> Function<'m> {
        Function::new(unsafe { LLVMGetBasicBlockParent(self.raw()) })
    }

    pub fn first(self) -> Option<Value<'m>> {
        Value::nullable(unsafe { LLVMGetFirstInstruction(self.raw()) })
    }

    pub fn terminator(self) -> Option<Value<'m>> {
        Value::nullable(unsafe { LLVMGetBasicBlockTerminator(self.raw()) })
    }

    /// The current instruction may be erased on the way, and what is inserted beside it is not visited.
    /// To erase others, collect first.
    pub fn instructions(self) -> impl Iterator<Item = Value<'m>> {
        walk(self.first(), Value::next)
    }

    pub fn first_non_phi(self) -> Option<Value<'m>> {
        self.instructions().find(|instruction| !instruction.is(Opcode::Phi))
    }

    pub fn successors(self) -> impl DoubleEndedIterator<Item = Self> {
        let branch = unsafe { LLVMGetBasicBlockTerminator(self.raw()) };
        let count = if branch.is_null() { 0 } else { unsafe { LLVMGetNumSuccessors(branch) } };
        (0..count).map(move |index| Self::new(unsafe { LLVMGetSuccessor(branch, index) }))
    }

    /// One for each edge, so a block may come twice.
    pub fn predecessors(self) -> impl Iterator<Item = Self> {
        self.as_value().users().filter_map(Value::block)
    }
}
