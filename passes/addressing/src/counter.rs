//! Drops induction variables that addresses no longer need, and makes a bare trip counter count down.
//!
//! The add that reaches zero sets the flag itself, so the compare goes. The new counter has 32 bits.

use crate::Editor;
use crate::linear::Extend;
use crate::recurrence::Loop;
use genx::llvm::{Flags, Opcode, Predicate, Value};

/// `next = phi + 1`, where the loop goes round again if `next` compares to `limit` by `predicate`.
pub struct Counter<'m> {
    phi: Value<'m>,
    first: Value<'m>,
    next: Value<'m>,
    limit: Value<'m>,
    test: Value<'m>,
    predicate: Predicate,
    repeats_if_true: bool,
}

impl<'m> Counter<'m> {
    pub fn of(editor: &Editor<'_, 'm>, cycle: Loop<'m>) -> Option<Self> {
        use Predicate::*;
        let test = Some(cycle.latch_branch().operand(0)).filter(|test| test.is(Opcode::ICmp))?;
        let repeats_if_true = cycle.latch.successors().next() == Some(cycle.header);
        let swapped = !editor.cfg.varies_in(cycle.header, test.operand(0));
        let (next, limit) = (test.operand(swapped.into()), test.operand((!swapped).into()));
        let predicate = match (test.predicate()?, repeats_if_true, swapped) {
            (Ne, true, _) | (Eq, false, _) => Ne,
            (Ult, true, false) | (Ugt, true, true) | (Uge, false, false) | (Ule, false, true) => Ult,
            (Slt, true, false) | (Sgt, true, true) | (Sge, false, false) | (Sle, false, true) => Slt,
            _ => return None,
        };
        let phi = (next.is(Opcode::Add) && next.operand(1).as_int() == Some(1)).then(|| next.operand(0))?;
        let (first, _) = cycle.phi_inputs(phi).filter(|&(_, again)| again == next)?;
        let counter = Self { phi, first, next, limit, test, predicate, repeats_if_true };
        (!editor.cfg.varies_in(cycle.header, limit)).then_some(counter)
    }

    /// Whether `phi` is this counter, and never passes the greatest value that `extend` reads it as.
    pub fn fits(&self, phi: Value<'m>, extend: Extend) -> bool {
        // After the first trip it is below the limit.
        let bounded =
            matches!((self.predicate, extend), (Predicate::Ult, Extend::Zero) | (Predicate::Slt, Extend::Sign));
        let starts_low = self.first.as_signed().is_some_and(|first| (0..127).contains(&first));
        phi == self.phi && bounded && starts_low && phi.ty().int_bits() >= Some(8)
    }

    fn is_countable(&self, editor: &Editor<'_, 'm>, cycle: Loop<'m>) -> bool {
        let is_word = |value| editor.module.known_bits(value).0.leading_ones() >= 32;
        let extend = if self.predicate == Predicate::Slt { Extend::Sign } else { Extend::Zero };
        match (self.phi.ty().int_bits(), self.predicate) {
            (Some(32), Predicate::Ne) => true,
            (Some(32), _) => extend.distributes_over(self.next) || self.fits(self.phi, extend),
            // One that starts at or past the limit runs into poison, unless it may wrap or has another way out.
            (Some(64), Predicate::Ne) if self.next.flags() == Flags::default() || cycle.header != cycle.latch => false,
            (Some(64), _) => is_word(self.first) && is_word(self.limit),
            _ => false,
        }
    }

    fn is_bare(&self) -> bool {
        self.phi.only_user().is_some()
            && self.test.only_user().is_some()
            && self.next.users().all(|user| user == self.phi || user == self.test)
    }
}

pub fn simplify<'m>(editor: &Editor<'_, 'm>, cycle: Loop<'m>) {
    let phis: Vec<_> = cycle.header.instructions().take_while(|phi| phi.is(Opcode::Phi)).collect();
    for phi in phis {
        let feeds_only_itself = |next: &Value<'m>| next.only_user() == Some(phi) && next.is_removable();
        if let Some(next) = phi.only_user().filter(feeds_only_itself) {
            phi.operands().chain(next.operands()).for_each(|operand| editor.bypass(operand));
            editor.module.erase(next);
            editor.module.erase(phi);
        }
    }
    if let Some(counter) =
        Counter::of(editor, cycle).filter(|counter| counter.is_bare() && counter.is_countable(editor, cycle))
    {
        count_down(editor, cycle, &counter);
    }
}

fn count_down<'m>(editor: &Editor<'_, 'm>, cycle: Loop<'m>, counter: &Counter<'m>) {
    let (module, builder, word) = (editor.module, editor.builder, editor.module.int_type(32));
    builder.before(cycle.entry_branch());
    let [first, limit] = [counter.first, counter.limit].map(|value| builder.resize(value, word, false));
    let mut trips = if first.is_zero() { limit } else { builder.binary(Opcode::Sub, limit, first) };
    if counter.predicate != Predicate::Ne {
        // The body runs once even if the counter starts at the limit. Behind a guard, the driver folds this.
        let below = if counter.phi.ty() == word { counter.predicate } else { Predicate::Ult };
        trips = builder.select(builder.icmp(below, first, limit), trips, word.int(1));
    }

    let left = cycle.new_phi(builder, trips).named("trips.left");
    let fewer =
        builder.before(cycle.latch_branch()).locate_as(counter.test).binary(Opcode::Add, left, builder.word(-1));
    let predicate = if counter.repeats_if_true { Predicate::Ne } else { Predicate::Eq };
    module.set_operand(cycle.latch_branch(), 0, builder.icmp(predicate, fewer, word.zero()));
    module.add_incoming(left, fewer, cycle.latch);
    editor.context.applied(counter.test, || "made the loop count down to zero".into());
    editor.context.count("loops counted down", 1);

    // Only a debugger still reads the old counter, so the driver drops what is left here for it.
    builder.before(cycle.header.first_non_phi().expect("a block ends in a terminator")).locate_as(counter.phi);
    let done = builder.resize(builder.binary(Opcode::Sub, trips, left), counter.phi.ty(), false);
    let described = if counter.first.is_zero() { done } else { builder.binary(Opcode::Add, done, counter.first) };
    module.replace_uses(counter.phi, described);
    module.erase(counter.phi);
    module.erase_unused([counter.test], |value| !value.is_described() && value.is_removable());
}
