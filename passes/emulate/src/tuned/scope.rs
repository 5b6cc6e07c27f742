//! Which instructions of a function go into the graph.
//!
//! The 64-bit operations that the target lacks must. Where every such operation is emulated, their neighbours follow:
//! phis, casts and shuffles, so that halves stay apart, and 32-bit vector arithmetic, so that it folds with them.

use crate::halves::is_wide;
use crate::operation::{Arithmetic, Operation};
use genx::llvm::{Cfg, Module, Opcode, Type, Value};
use genx::{Feature, Intrinsic, RegionCall, Target};
use genx_pass::Context;
use rustc_hash::{FxHashMap, FxHashSet};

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
    positions: FxHashMap<Value<'m>, u32>,
    /// Values that name a register and are no copy of it. They must be read where the input reads them.
    aliases: FxHashSet<Value<'m>>,
}

impl<'m> Scope<'m> {
    pub fn new(module: &'m Module, cfg: &Cfg<'m>, target: Target, context: &Context) -> Self {
        let mut all = Vec::new();
        for (block, index) in cfg.order().iter().zip(0..) {
            all.extend(block.instructions().map(|instruction| (instruction, index, Operation::of(instruction))));
        }
        let emulates_all = target.has(Feature::EmulateI64);
        let mut roles = FxHashMap::with_capacity_and_hasher(all.len(), Default::default());
        let (mut aliases, mut pending) = (FxHashSet::default(), Vec::new());
        for &(instruction, _, operation) in &all {
            match operation.filter(|_| touches_wide(module, instruction)) {
                Some(operation) if is_needed(module, instruction, operation, target) => {
                    match obstacle(module, instruction, operation) {
                        Some(reason) => leave(context, instruction, reason),
                        None => {
                            roles.insert(instruction, Role::Wide(operation));
                            pending.push(instruction);
                        }
                    }
                }
                Some(_) => {}
                None if is_alias(instruction, &aliases) => drop(aliases.insert(instruction)),
                None if emulates_all && lacks_recipe(module, instruction) => {
                    leave(context, instruction, "it has no recipe")
                }
                None => {}
            }
        }
        context.count("64-bit operations split", pending.len());

        while let Some(member) = pending.pop() {
            for user in member.users() {
                if !roles.contains_key(&user)
                    && user.block().is_some_and(|block| cfg.is_reachable(block))
                    && let Some(role) =
                        follower(module, user, member, &roles).filter(|&role| emulates_all || role == Role::Field)
                {
                    roles.insert(user, role);
                    pending.push(user);
                }
            }
        }
        for &(instruction, _, operation) in all.iter().rev().filter(|_| emulates_all) {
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
        Self { members, positions, aliases }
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

fn leave(context: &Context, instruction: Value<'_>, reason: &str) {
    context.count("64-bit operations left", 1);
    context.missed(instruction, || {
        let name = instruction
            .callee()
            .map_or_else(|| instruction.opcode().map_or("", Opcode::name).to_owned(), |callee| callee.name());
        format!("a 64-bit {name} is left to the driver: {reason}")
    });
}

fn touches_wide(module: &Module, instruction: Value<'_>) -> bool {
    is_wide(module, instruction.ty()) || is_wide(module, instruction.operand(0).ty())
}

fn is_pointer(ty: Type<'_>) -> bool {
    ty.scalar().address_space().is_some()
}

/// A cast or a choice of pointers is only a move, and splitting it would hide the pointer from the driver.
fn is_needed(module: &Module, instruction: Value<'_>, operation: Operation, target: Target) -> bool {
    !operation.is_native(target)
        && match operation {
            Operation::PointerCast => !is_plain_cast(module, instruction),
            Operation::Select => !is_pointer(instruction.ty()),
            _ => true,
        }
}

fn is_plain_cast(module: &Module, cast: Value<'_>) -> bool {
    is_wide(module, cast.ty()) && is_wide(module, cast.operand(0).ty())
}

/// Why a recipe does not apply.
fn obstacle(module: &Module, instruction: Value<'_>, operation: Operation) -> Option<&'static str> {
    let result = instruction.ty().field(0).unwrap_or(instruction.ty());
    let is_integer = |ty: Type<'_>| {
        let bits = ty.scalar().int_bits().or_else(|| Some(module.pointer_bits(ty.scalar().address_space()?)));
        matches!(bits, Some(..=32 | 64))
    };
    let fits = |ty: Type<'_>, is_float: bool| {
        ty.lanes() == result.lanes() && if is_float { ty.scalar().float_bits().is_some() } else { is_integer(ty) }
    };
    let mut data =
        instruction.operands().take(operation.operand_count() as usize).skip((operation == Operation::Select).into());
    let changes_type = matches!(
        operation,
        Operation::Compare(_)
            | Operation::Resize { .. }
            | Operation::PointerCast
            | Operation::ToFloat { .. }
            | Operation::FromFloat { .. }
            | Operation::Saturating(..)
            | Operation::SaturatingResize(_)
            | Operation::WideningMul(_)
            | Operation::MinMax(_)
    );
    let from_float = matches!(operation, Operation::FromFloat { .. });
    if !fits(result, matches!(operation, Operation::ToFloat { .. }))
        || !data.all(|operand| fits(operand.ty(), from_float) && (changes_type || operand.ty() == result))
    {
        Some("no recipe takes its types")
    } else if matches!(operation, Operation::Saturating(Arithmetic::Mul, _)) {
        Some("it has no recipe")
    } else {
        feeds_predicate_write(instruction).then_some("a partial predicate write needs it as one compare")
    }
}

fn feeds_predicate_write(instruction: Value<'_>) -> bool {
    let writes =
        |user| matches!(Intrinsic::called_by(user), Some(Intrinsic::WrPredRegion | Intrinsic::WrPredPredRegion));
    instruction.is(Opcode::ICmp) && instruction.users().any(writes)
}

fn lacks_recipe(module: &Module, instruction: Value<'_>) -> bool {
    use Intrinsic::*;
    matches!(Intrinsic::called_by(instruction), Some(Add(_) | MulSat(_) | Mad(_) | MadSat(_) | Shl(_) | ShlSat(_)))
        && touches_wide(module, instruction)
}

fn is_alias<'m>(instruction: Value<'m>, aliases: &FxHashSet<Value<'m>>) -> bool {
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
fn follower<'m>(
    module: &'m Module,
    user: Value<'m>,
    member: Value<'m>,
    roles: &FxHashMap<Value<'m>, Role>,
) -> Option<Role> {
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
            Some(operation) => is_word_operation(user, operation).then_some(Role::Word(operation)),
            None => {
                let read = RegionCall::of(module, user)?;
                (picks_lanes() && read.written.is_none() && read.address.is_none()).then_some(Role::Move)
            }
        },
    }
}
