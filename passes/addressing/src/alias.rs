//! Which instructions may touch the same memory.

use crate::Editor;
use crate::access::Access;
use genx::Intrinsic;
use genx::llvm::detail::Place;
use genx::llvm::{Function, Opcode, Value, ValueSet};

/// The memory that an address lies in, as far as it can be told from other memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Object<'m> {
    Unknown,
    /// That of the parameters without `noalias`.
    Shared,
    /// That of this `noalias` parameter.
    Own(Value<'m>),
}

impl Object<'_> {
    pub fn may_overlap(self, other: Self) -> bool {
        self == other || self == Self::Unknown || other == Self::Unknown
    }
}

/// The `noalias` parameters of a function.
pub struct Aliases<'m>(ValueSet<'m>);

impl<'m> Aliases<'m> {
    pub fn new(function: Function<'m>) -> Self {
        let is_marked = |index| function.as_value().number_attribute(Place::Parameter(index), "noalias").is_some();
        Self((0..).zip(function.parameters()).filter(|&(index, _)| is_marked(index)).map(|(_, value)| value).collect())
    }

    /// By the parameter that the address is derived from, if a short walk finds one.
    fn object_of(&self, access: Access<'m>) -> Object<'m> {
        let derived = |pointer: &Value<'_>| matches!(pointer.opcode(), Some(Opcode::GetElementPtr | Opcode::BitCast));
        let chain =
            std::iter::successors(Some(access.address()), |pointer| derived(pointer).then(|| pointer.operand(0)));
        match chain.take(8).find(|pointer| pointer.is_argument()) {
            Some(parameter) if self.0.contains(&parameter) => Object::Own(parameter),
            Some(_) => Object::Shared,
            None => Object::Unknown,
        }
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
    pub fn of(editor: &Editor<'_, 'm>, instruction: Value<'m>) -> Option<Self> {
        let is_pure = |callee: Function<'m>| {
            Intrinsic::of(callee).is_some_and(Intrinsic::is_pure) || callee.has_attribute("speculatable")
        };
        let access = match instruction.opcode() {
            Some(Opcode::Load | Opcode::Store) => {
                Access::of(editor.module, instruction).filter(|access| access.is_simple())
            }
            Some(Opcode::Call) if instruction.callee().is_some_and(is_pure) => return None,
            Some(Opcode::Call | Opcode::Fence | Opcode::AtomicCmpXchg | Opcode::AtomicRmw) | None => None,
            _ => return None,
        };
        let object = access.map_or(Object::Unknown, |access| editor.aliases.object_of(access));
        Some(Self { access, object, writes: !instruction.is_removable() })
    }
}
