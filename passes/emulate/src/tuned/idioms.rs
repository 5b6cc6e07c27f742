//! Operations that source code spells with several instructions.

use super::read::{Lowered, Reader};
use crate::operation::Operation;
use genx::llvm::Value;

impl<'m> Reader<'_, 'm> {
    pub fn idiom(&mut self, _instruction: Value<'m>, _operation: Operation) -> Option<Lowered> {
        None
    }
}
