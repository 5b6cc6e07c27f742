//! Choices between vectors by one flag.
//!
//! Intel's driver may make a written select the mask of the write, and a scalar mask then enables the first lane only.

use crate::casts::{element_bytes, uncast};
use crate::collapser::Collapser;
use genx::Intrinsic;
use genx::llvm::{Block, Opcode, Value};
use smallvec::SmallVec;

/// The driver flattens no branch with more instructions, nor a join of more branches.
const MOST_FLATTENED: usize = 32;
/// How far before a write a select is looked for.
const MOST_FOLDED: usize = 4;

impl<'m> Collapser<'m> {
    pub fn guard_written_select(&self, site: Value<'m>) -> Option<()> {
        // The driver moves what has no other variable operand into the arms of a select of constants.
        let before = |value: &Value<'m>| {
            let computes = !matches!(value.opcode()?, Opcode::Load | Opcode::Phi | Opcode::Call);
            value.operands().next().filter(|_| computes && value.operands().skip(1).all(Value::is_constant))
        };
        let mut chain = std::iter::successors(Some(uncast(self.as_write(site)?.new)), before).take(MOST_FOLDED);
        let select = chain.find(|value| value.is(Opcode::Select))?;
        let [flag, then, otherwise] = [0, 1, 2].map(|index| select.operand(index));
        (select.ty().lanes() > 1 && !flag.ty().is_vector()).then(|| {
            self.builder.before(select);
            let flags = self.builder.spread_flag(flag, select.ty().lanes());
            self.report(select, "flag of a written select spread over its lanes", None);
            self.replace(select, self.builder.select(flags, then, otherwise));
        })
    }

    /// The driver makes such a select of a phi, and folds into it whatever follows if an arm is constant.
    pub fn guard_join(&self, phi: Value<'m>) -> Option<()> {
        let is_written = |user: Value<'m>| user.is(Opcode::BitCast) || self.as_write(user).is_some();
        let is_exposed = || phi.operands().any(Value::is_constant) || phi.users().any(is_written);
        let bytes =
            element_bytes(phi.ty()).filter(|_| phi.ty().lanes() > 1 && is_exposed() && may_become_select(phi))?;
        self.fence_uses(phi, phi.block()?.first_non_phi()?, bytes);
        self.report(phi, "phi fenced off from Intel's driver, which would miscompile it", None);
        Some(())
    }
}

/// Whether `phi` joins a short arm with the block that it forked from, or with a sibling.
fn may_become_select(phi: Value<'_>) -> bool {
    let from: SmallVec<_, 4> = phi.incoming().map(|(_, from)| from).take(MOST_FLATTENED).collect();
    let meets = |arm, fork| from.iter().any(|&other| other != arm && (other == fork || fork_of(other) == Some(fork)));
    from.iter().any(|&arm| fork_of(arm).is_some_and(|fork| meets(arm, fork)))
}

/// The one block before `arm`, if `arm` is short, only computes, and has one way out.
fn fork_of(arm: Block<'_>) -> Option<Block<'_>> {
    let only_computes = |it: Value<'_>| it.is_removable() || Intrinsic::called_by(it).is_some_and(Intrinsic::is_pure);
    let mut work = arm.instructions().take_while(|&it| Some(it) != arm.terminator()).enumerate();
    let is_straight = arm.predecessors().nth(1).is_none() && arm.successors().nth(1).is_none();
    arm.predecessors()
        .next()
        .filter(|_| is_straight && work.all(|(place, it)| place < MOST_FLATTENED && only_computes(it)))
}
