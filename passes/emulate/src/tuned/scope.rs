//! Which instructions of a function go into the graph.
//!
//! The 64-bit operations that the target lacks must. Where every such operation is emulated, their neighbours follow:
//! phis, casts and shuffles, so that halves stay apart, and 32-bit vector arithmetic, so that it folds with them.

use super::need::{Need, feeds_predicate_write, is_plain_cast, is_pointer, leave, need, obstacle};
use crate::halves::is_wide;
use crate::operation::Operation;
use genx::llvm::{Cfg, Module, Opcode, Value, ValueMap, ValueSet, fetching_ahead};
use genx::{Feature, Intrinsic, RegionCall, Target};
use genx_pass::Context;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Wide(Operation),
    /// An operation on 32-bit vectors or on flags.
    Word(Operation),
    Phi,
    /// A cast that changes no bits and no lanes.
    Cast,
    /// Picks lanes of 64-bit vectors.
    Move,
    /// Takes the result or the flag of an operation that reports overflow.
    Field,
}

#[derive(Clone, Copy)]
pub struct Member<'m> {
    pub instruction: Value<'m>,
    pub role: Role,
    /// An index into the order of the CFG.
    pub block: u32,
}

pub struct Scope<'m> {
    /// Each after its operands, but for phis.
    pub members: Vec<Member<'m>>,
    /// 64-bit logic that touches no member, and so is best done on whole registers.
    pub whole_logic: Vec<Value<'m>>,
    positions: ValueMap<'m, u32>,
    /// Values that name a register and are no copy of it. They must be read where the input reads them.
    aliases: ValueSet<'m>,
}

impl<'m> Scope<'m> {
    pub fn new(module: &'m Module, cfg: &Cfg<'m>, target: Target, context: &Context) -> Self {
        let mut all = Vec::new();
        for (block, index) in cfg.order().iter().zip(0..) {
            all.extend(block.instructions().map(|instruction| (instruction, index, Operation::of(instruction))));
        }
        let emulates_all = target.has(Feature::EmulateI64);
        let mut roles = ValueMap::with_capacity_and_hasher(all.len(), Default::default());
        let (mut aliases, mut logic, mut pending) = (ValueSet::default(), ValueMap::default(), Vec::new());
        for &(instruction, _, operation) in fetching_ahead(all.iter(), |entry| entry.0) {
            match need(module, instruction, operation, target) {
                Need::Split(operation) => {
                    roles.insert(instruction, Role::Wide(operation));
                    pending.push(instruction);
                }
                Need::Words(operation) => drop(logic.insert(instruction, Role::Wide(operation))),
                Need::Left(reason) => leave(context, instruction, reason),
                Need::Nothing if operation.is_none() && is_alias(instruction, &aliases) => {
                    aliases.insert(instruction);
                }
                Need::Nothing => {}
            }
        }
        context.count("64-bit operations replaced", pending.len() + logic.len());

        while let Some(member) = pending.pop() {
            // Logic is split if anything next to it is.
            for operand in member.operands().take(if logic.is_empty() { 0 } else { usize::MAX }) {
                if let Some(role) = logic.remove(&operand) {
                    roles.insert(operand, role);
                    pending.push(operand);
                }
            }
            for user in member.users() {
                let follows =
                    || follower(module, user, member, &roles).filter(|&role| emulates_all || role == Role::Field);
                if !roles.contains_key(&user)
                    && user.block().is_some_and(|block| cfg.is_reachable(block))
                    && let Some(role) = logic.remove(&user).or_else(follows)
                {
                    roles.insert(user, role);
                    pending.push(user);
                }
            }
        }
        for &(instruction, _, operation) in fetching_ahead(all.iter().rev(), |entry| entry.0).filter(|_| emulates_all) {
            if let Some(operation) = operation.filter(|&operation| is_word_operation(instruction, operation))
                && instruction.is_used()
                && instruction.users().all(|user| roles.contains_key(&user))
            {
                roles.entry(instruction).or_insert(Role::Word(operation));
            }
        }

        let member = |&(instruction, block, _)| Some(Member { instruction, role: *roles.get(&instruction)?, block });
        let members: Vec<_> = all.iter().filter_map(member).collect();
        let positions = members.iter().map(|member| member.instruction).zip(0..).collect();
        let whole_logic =
            all.iter().map(|entry| entry.0).filter(|instruction| logic.contains_key(instruction)).collect();
        Self { members, whole_logic, positions, aliases }
    }

    pub fn position(&self, value: Value<'m>) -> Option<usize> {
        self.positions.get(&value).map(|&position| position as usize)
    }

    pub fn contains(&self, value: Value<'m>) -> bool {
        self.positions.contains_key(&value)
    }

    pub fn is_alias(&self, value: Value<'m>) -> bool {
        !self.aliases.is_empty() && self.aliases.contains(&value)
    }

    pub fn reads_alias(&self, instruction: Value<'m>) -> bool {
        !self.aliases.is_empty() && instruction.operands().any(|operand| self.aliases.contains(&operand))
    }
}

fn is_alias<'m>(instruction: Value<'m>, aliases: &ValueSet<'m>) -> bool {
    use Intrinsic::*;
    match (instruction.opcode(), Intrinsic::called_by(instruction)) {
        (_, Some(VLoad | ReadPredefReg)) => true,
        (Some(Opcode::Load), _) => instruction.is_volatile() || instruction.operand(0).is_constant(),
        (Some(Opcode::BitCast), _) | (_, Some(RdRegionI | RdRegionF | WrRegionI | WrRegionF)) => {
            !aliases.is_empty() && aliases.contains(&instruction.operand(0))
        }
        _ => false,
    }
}

fn is_word_operation(instruction: Value<'_>, operation: Operation) -> bool {
    let is_words = |value: Value<'_>| value.ty().lanes() > 1 && value.ty().scalar().int_bits() == Some(32);
    let is_llvms = || Intrinsic::called_by(instruction).is_none();
    match operation {
        Operation::Arithmetic(_) | Operation::Logic(_) | Operation::Shift(_) | Operation::Select => {
            is_words(instruction)
        }
        Operation::Funnel { .. } | Operation::MinMax(_) => is_words(instruction) && is_llvms(),
        Operation::Compare(_) => is_words(instruction.operand(0)) && !feeds_predicate_write(instruction),
        _ => false,
    }
}

/// The role that `user` takes on for reading `member`.
fn follower<'m>(module: &'m Module, user: Value<'m>, member: Value<'m>, roles: &ValueMap<'m, Role>) -> Option<Role> {
    let is_flags = |value: Value<'_>| value.ty().scalar().int_bits() == Some(1);
    let picks_lanes = || user.operand(0) == member && is_wide(module, member.ty()) && !is_pointer(member.ty());
    match user.opcode()? {
        Opcode::Phi => is_wide(module, user.ty()).then_some(Role::Phi),
        Opcode::BitCast | Opcode::PtrToInt | Opcode::IntToPtr => is_plain_cast(module, user).then_some(Role::Cast),
        Opcode::ExtractValue => Some(Role::Field),
        Opcode::ExtractElement => (picks_lanes() && user.operand(1).is_constant()).then_some(Role::Move),
        Opcode::ShuffleVector => picks_lanes().then_some(Role::Move),
        Opcode::Select if is_wide(module, user.ty()) => {
            (user.operand(0) != member).then_some(Role::Wide(Operation::Select))
        }
        _ => match Operation::of(user) {
            Some(operation @ Operation::Logic(_)) if is_flags(user) => {
                let is_ours = |operand: Value<'m>| roles.contains_key(&operand) || operand.as_splat_int().is_some();
                user.operands().all(is_ours).then_some(Role::Word(operation))
            }
            Some(operation @ Operation::Resize { .. })
                if is_flags(member) && user.ty().scalar().int_bits() == Some(32) =>
            {
                Some(Role::Word(operation))
            }
            // The driver would saturate whatever makes the operand, before that has wrapped.
            Some(operation @ Operation::SaturatingResize(_)) => {
                obstacle(module, user, operation).is_none().then_some(Role::Wide(operation))
            }
            Some(operation) => is_word_operation(user, operation).then_some(Role::Word(operation)),
            None => {
                let read = RegionCall::of(module, user)?;
                (picks_lanes() && read.written.is_none() && read.address.is_none()).then_some(Role::Move)
            }
        },
    }
}
