//! Intel's value names. A name costs LLVM more than its instruction does, and twice that if it clashes.

use genx::llvm::Value;
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub struct Names {
    /// The name of the instruction being expanded, followed by the last suffix.
    buffer: RefCell<String>,
    stem_length: usize,
    operands: Cell<u32>,
    fixed: RefCell<Vec<&'static str>>,
}

impl Names {
    pub fn start_function(&mut self) {
        self.fixed.get_mut().clear();
    }

    pub fn start(&mut self, instruction: Value<'_>) {
        let buffer = self.buffer.get_mut();
        buffer.clear();
        buffer.push_str(&instruction.name());
        self.stem_length = buffer.len();
        self.operands.set(0);
    }

    /// A name that tells nothing of its instruction goes to the first value in a function that asks for it.
    pub fn fixed<'m>(&self, value: Value<'m>, name: &'static str) -> Value<'m> {
        let mut taken = self.fixed.borrow_mut();
        if taken.contains(&name) {
            return value;
        }
        taken.push(name);
        value.named(name)
    }

    /// Names `value` after the instruction being expanded.
    pub fn suffixed<'m>(&self, value: Value<'m>, suffix: &str) -> Value<'m> {
        self.numbered(value, suffix, None)
    }

    /// Names the parts of one operand. Those of later operands get a digit.
    pub fn operand(&self, parts: &[(Value<'_>, &str)]) {
        let number = self.operands.replace(self.operands.get() + 1);
        for &(value, suffix) in parts {
            self.numbered(value, suffix, char::from_digit(number, 10).filter(|_| number > 0));
        }
    }

    fn numbered<'m>(&self, value: Value<'m>, suffix: &str, digit: Option<char>) -> Value<'m> {
        let mut name = self.buffer.borrow_mut();
        name.truncate(self.stem_length);
        name.push_str(suffix);
        name.extend(digit);
        value.named(&name)
    }
}
