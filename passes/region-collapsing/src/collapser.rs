//! The rounds over a function, and what every rewrite needs.

use crate::calls::{Calls, Role, Write};
use crate::refusal::Refusal;
use crate::registers::{self, Registers};
use crate::sites::unsettle_users;
use genx::llvm::{Function, Module, Opcode, Value, ValueMap, ValueSet, fetching_ahead};
use genx::{Builder, RegionCall};
use genx_pass::{Context, RemarkKind};
use std::cell::RefCell;

/// How many writes a search may look back through. It keeps the time linear.
pub const REACH: usize = 32;
/// How many times in a row one call may be rewritten.
pub const STEPS: usize = 8;
/// A rewrite that was refused because a value had other uses gets another try once those may have gone.
const ROUNDS: usize = 4;

pub struct Collapser<'m> {
    pub module: &'m Module,
    pub context: &'m Context,
    pub builder: Builder<'m>,
    pub tuned: bool,
    pub registers: Registers<'m>,
    pub has_execution_masks: bool,
    /// For a write, whether all its uses are reads that can do without it.
    pub dissolves: ValueMap<'m, bool>,
    pub calls: Calls<'m>,
    /// The sites that a further round should try: those that wait for other uses to go, and the users of what it changed.
    unsettled: RefCell<ValueSet<'m>>,
    refusals: ValueMap<'m, Refusal>,
    round: usize,
}

impl<'m> Collapser<'m> {
    /// `None` if the module has no regions.
    pub fn new(module: &'m Module, context: &'m Context, tuned: bool) -> Option<Self> {
        Calls::new(module).map(|calls| Self {
            module,
            context,
            builder: Builder::new(module),
            tuned,
            registers: Registers::default(),
            has_execution_masks: module
                .functions()
                .any(|f| f.inspect_name(|name| name.starts_with("llvm.genx.simdcf."))),
            dissolves: ValueMap::default(),
            calls,
            unsettled: RefCell::default(),
            refusals: ValueMap::default(),
            round: 0,
        })
    }

    pub fn run(&mut self, function: Function<'m>) {
        let mut sites = self.sites(function);
        if let Some(&(branch, _)) = sites.iter().find(|(_, role)| *role == Role::MarksSimdBranch) {
            return self.context.missed(branch, || "regions left alone: SIMD control flow is not lowered yet".into());
        }
        self.calls.reset(sites.iter().filter(|(_, role)| matches!(role, Role::Read | Role::Write)).count());
        for round in 0..ROUNDS {
            self.round = round;
            // Writes go first, since a nest of writes is recognised by the reads that it starts from.
            sites = self.sweep(sites, |this, site, role| match role {
                Role::Write => this.visit_write(site),
                Role::Bitcast => _ = this.drop_needless_bitcast(site),
                _ => {}
            });
            let after_writes = self.module.edits();
            self.dissolves = ValueMap::default();
            sites = self.sweep(sites, Self::visit);
            if self.module.edits() == after_writes || self.unsettled.get_mut().is_empty() {
                break;
            }
        }
        let refusals = std::mem::take(&mut self.refusals);
        for &(site, role) in fetching_ahead(sites.iter(), |site| site.0).filter(|(site, _)| !site.is_erased()) {
            if let Some(refusal) = refusals.get(&site) {
                self.context.count("nests left", 1);
                self.context.missed(site, || format!("nested regions not collapsed: {}", refusal.reason()));
                if self.tuned && *refusal == Refusal::Register {
                    self.guard_register_nest(site);
                }
            }
            self.guard(site, role);
        }
        self.unsettled.take();
    }

    /// The first round visits every site.
    pub fn is_due(&mut self, site: Value<'m>) -> bool {
        self.round == 0 || self.unsettled.get_mut().contains(&site)
    }

    fn visit(&mut self, site: Value<'m>, role: Role) {
        if self.round > 0 || role == Role::Write {
            self.unsettled.get_mut().remove(&site);
            self.refusals.remove(&site);
        }
        match role {
            Role::Read => self.visit_read(site),
            Role::Write => self.visit_write(site),
            Role::Bitcast if !self.drop_needless_bitcast(site) => self.cast_before_reading(site),
            Role::Extract => self.read_scalar(site),
            _ => {}
        }
    }

    /// `value` as a well-formed read.
    pub fn as_read(&self, value: Value<'m>) -> Option<RegionCall<'m>> {
        self.calls.get(value).filter(|call| call.written.is_none())
    }

    /// `value` as a well-formed write whose result is defined.
    pub fn as_write(&self, value: Value<'m>) -> Option<Write<'m>> {
        let at = self.calls.get(value)?;
        at.written.map(|(new, mask)| Write { at, new, mask })
    }

    /// Such a read and the write that takes it are how the back end copies a predefined register, so both stay.
    pub fn reads_predefined(&self, value: Value<'m>) -> bool {
        self.as_read(value).is_some_and(|read| registers::is_predefined(read.whole))
    }

    pub fn refuse(&mut self, site: Value<'m>, refusal: Refusal) {
        self.refusals.insert(site, refusal);
        if refusal.depends_on_uses() {
            self.try_again(site);
        }
    }

    /// Leaves `site` for the next round, by when other uses of its operand may have gone.
    pub fn try_again(&mut self, site: Value<'m>) {
        self.unsettled.get_mut().insert(site);
    }

    /// Counts and reports a rewrite of `site`. `result` is the region call that it became, if any.
    pub fn report(&self, site: Value<'m>, what: &'static str, result: Option<Value<'m>>) {
        self.context.count(what, 1);
        self.context.remark(RemarkKind::Applied, site, || {
            match result.and_then(|call| self.calls.get(call)).filter(|call| call.address.is_none()) {
                Some(RegionCall { whole, region, .. }) => {
                    let lanes = (whole.ty().lanes(), region.elements().map(|element| element as u32).collect());
                    (format!("{what}: now {region} of {}", whole.ty()), Some(lanes))
                }
                None => (what.to_owned(), None),
            }
        });
    }

    /// Puts `new` in the place of `old`, and removes what only `old` needed.
    pub fn replace(&self, old: Value<'m>, new: Value<'m>) {
        if new.is_instruction() && !new.is_used() {
            new.take_name(old);
        }
        self.replace_uses(old, new);
        self.erase_if_unused(old);
    }

    pub fn replace_uses(&self, old: Value<'m>, new: Value<'m>) {
        self.calls.replace(old, new);
        if self.round > 0 {
            unsettle_users(&mut self.unsettled.borrow_mut(), old);
        }
        self.module.replace_uses(old, new);
    }

    pub fn set_operand(&self, user: Value<'m>, index: u32, value: Value<'m>) {
        self.calls.forget(user);
        self.module.set_operand(user, index, value);
    }

    pub fn erase_if_unused(&self, value: Value<'m>) {
        self.module.erase_unused([value], |value| {
            // Region intrinsics are pure even where their declarations do not say so.
            value.is(Opcode::BitCast) || self.calls.is_region(value) || value.is_removable()
        });
    }
}
