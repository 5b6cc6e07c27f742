//! Which instructions may touch the same memory.

use crate::access::Access;
use genx::Intrinsic;
use genx::llvm::detail::Place;
use genx::llvm::{Function, Module, Opcode, Value};

/// The parameter that an address is derived from, if a short walk finds one.
pub type Object<'m> = Option<Value<'m>>;

pub fn object_of(access: Access<'_>) -> Object<'_> {
    let derived = |pointer: &Value<'_>| matches!(pointer.opcode(), Some(Opcode::GetElementPtr | Opcode::BitCast));
    let chain = std::iter::successors(Some(access.address()), |pointer| derived(pointer).then(|| pointer.operand(0)));
    chain.take(8).find(|pointer| pointer.is_argument())
}

/// The `noalias` parameters of a function.
pub struct Aliases<'m>(Vec<Value<'m>>);

impl<'m> Aliases<'m> {
    pub fn new(function: Function<'m>) -> Self {
        let is_marked = |index| function.as_value().number_attribute(Place::Parameter(index), "noalias").is_some();
        Self((0..).zip(function.parameters()).filter(|&(index, _)| is_marked(index)).map(|(_, value)| value).collect())
    }

    pub fn may_overlap(&self, x: Object<'m>, y: Object<'m>) -> bool {
        x.zip(y).is_none_or(|(x, y)| x == y || !self.0.contains(&x) && !self.0.contains(&y))
    }
}

/// What an instruction does to memory.
#[derive(Clone, Copy)]
pub struct Effect<'m> {
    /// Set for a load or a store that is neither volatile nor atomic.
    pub access: Option<Access<'m>>,
    pub object: Object<'m>,
    /// It may write, order other accesses, or never return.
    pub writes: bool,
}

impl<'m> Effect<'m> {
    pub fn of(module: &'m Module, instruction: Value<'m>) -> Option<Self> {
        let is_pure = |callee: Function<'m>| {
            Intrinsic::of(callee).is_some_and(Intrinsic::is_pure) || callee.has_attribute("speculatable")
        };
        let access = match instruction.opcode() {
            Some(Opcode::Load | Opcode::Store) => Access::of(module, instruction).filter(|access| access.is_simple()),
            Some(Opcode::Call) if instruction.callee().is_some_and(is_pure) => return None,
            Some(Opcode::Call | Opcode::Fence | Opcode::AtomicCmpXchg | Opcode::AtomicRmw) | None => None,
            _ => return None,
        };
        Some(Self { access, object: access.and_then(object_of), writes: !instruction.is_removable() })
    }
}
