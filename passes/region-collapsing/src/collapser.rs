//! The walk over a function, and what every rewrite needs.

use crate::refusal::Refusal;
use crate::registers::{self, Registers};
use genx::llvm::{Function, Module, Opcode, Value};
use genx::{Builder, Intrinsic, RegionCall};
use genx_pass::{Context, RemarkKind};
use rustc_hash::FxHashMap;

/// How many writes a search may look back through. It keeps the time linear.
pub const REACH: usize = 32;
/// Collapsing reads can expose a nest of writes, and the other way round. Real code settles in two rounds.
const ROUNDS: usize = 4;

/// What an instruction means to this pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Read,
    Write,
    Bitcast,
    Extract,
    LoadsRegister,
    /// A register that was loaded before it may hold something else after it.
    Clobbers,
    /// SIMD control flow that is not yet lowered, which will mask each store by the shape of the writes that feed it.
    MarksSimdBranch,
}

pub struct Collapser<'m> {
    pub module: &'m Module,
    pub context: &'m Context,
    pub builder: Builder<'m>,
    pub tuned: bool,
    pub registers: Registers<'m>,
    pub has_execution_masks: bool,
    /// For a write, whether all its uses are reads that can do without it.
    pub dissolves: FxHashMap<Value<'m>, bool>,
    callees: FxHashMap<Function<'m>, Role>,
    refusals: Vec<(Value<'m>, Refusal)>,
}

impl<'m> Collapser<'m> {
    /// `None` if the module has no regions.
    pub fn new(module: &'m Module, context: &'m Context, tuned: bool) -> Option<Self> {
        let callees: FxHashMap<_, _> = module.functions().filter_map(|f| Some((f, role_of_callee(f)?))).collect();
        callees.values().any(|role| matches!(role, Role::Read | Role::Write)).then(|| Self {
            module,
            context,
            builder: Builder::new(module),
            tuned,
            registers: Registers::default(),
            has_execution_masks: module
                .functions()
                .any(|f| f.inspect_name(|name| name.starts_with("llvm.genx.simdcf."))),
            dissolves: FxHashMap::default(),
            callees,
            refusals: Vec::new(),
        })
    }

    pub fn run(&mut self, function: Function<'m>) {
        let mut sites = self.sites(function);
        if let Some(&(branch, _)) = sites.iter().find(|(_, role)| *role == Role::MarksSimdBranch) {
            return self.context.missed(branch, || "regions left alone: SIMD control flow is not lowered yet".into());
        }
        for _ in 0..ROUNDS {
            let edits = self.module.edits();
            self.refusals.clear();
            // Writes go first, since a nest of writes is recognised by the reads that it starts from.
            self.sweep(&sites, |this, site, role| match role {
                Role::Write => this.visit_write(site),
                Role::Bitcast => this.drop_needless_bitcast(site),
                _ => {}
            });
            self.dissolves = FxHashMap::default();
            self.sweep(&sites, |this, site, role| match role {
                Role::Read => this.visit_read(site),
                Role::Bitcast => this.cast_before_reading(site),
                Role::Extract => this.read_scalar(site),
                _ => {}
            });
            if self.module.edits() == edits {
                break;
            }
            sites = self.sites(function);
        }
        for (site, refusal) in self.refusals.drain(..).filter(|(site, _)| !site.is_erased()) {
            self.context.count("nests left", 1);
            self.context.missed(site, || format!("nested regions not collapsed: {}", refusal.reason()));
        }
        self.sweep(&sites, |this, site, role| this.guard(site, role));
    }

    /// The instructions that matter, each after those that it uses.
    fn sites(&mut self, function: Function<'m>) -> Vec<(Value<'m>, Role)> {
        let mut sites = Vec::new();
        for block in function.reverse_postorder() {
            for instruction in block.instructions() {
                let role = match instruction.opcode() {
                    Some(Opcode::Call) => match instruction.callee() {
                        Some(callee) => self.callees.get(&callee).copied().or_else(|| role_of_callee(callee)),
                        None => Some(Role::Clobbers),
                    },
                    Some(Opcode::BitCast) => Some(Role::Bitcast),
                    Some(Opcode::ExtractElement) => Some(Role::Extract),
                    Some(Opcode::Load) if registers::is_register(instruction) => Some(Role::LoadsRegister),
                    Some(Opcode::Store) => Some(Role::Clobbers),
                    _ => None,
                };
                sites.extend(role.map(|role| (instruction, role)));
            }
            sites.extend(block.terminator().map(|end| (end, Role::Clobbers)));
        }
        sites
    }

    fn sweep(&mut self, sites: &[(Value<'m>, Role)], visit: impl Fn(&mut Self, Value<'m>, Role)) {
        for &(site, role) in sites {
            match role {
                Role::LoadsRegister => self.registers.load(site),
                Role::Clobbers => self.registers.clobber(),
                _ if site.is_erased() => {}
                _ => visit(self, site, role),
            }
        }
    }

    /// `value` as a well-formed read.
    pub fn as_read(&self, value: Value<'m>) -> Option<RegionCall<'m>> {
        RegionCall::of(self.module, value).filter(|call| call.written.is_none())
    }

    /// `value` as a well-formed write whose result is defined.
    pub fn as_write(&self, value: Value<'m>) -> Option<Write<'m>> {
        let call = RegionCall::of(self.module, value)?;
        let (new, mask) = call.written?;
        let has_row_offsets = call.address.is_some_and(|address| address.ty().is_vector());
        (has_row_offsets || !call.region.repeats()).then_some(Write { at: call, new, mask })
    }

    /// Such a read and the write that takes it are how the back end copies a predefined register, so both stay.
    pub fn reads_predefined(&self, value: Value<'m>) -> bool {
        self.as_read(value).is_some_and(|read| registers::is_predefined(read.whole))
    }

    pub fn refuse(&mut self, site: Value<'m>, refusal: Refusal) {
        self.refusals.push((site, refusal));
    }

    /// Counts and reports a rewrite of `site`. `result` is the region call that it became, if any.
    pub fn report(&self, site: Value<'m>, what: &'static str, result: Option<Value<'m>>) {
        self.context.count(what, 1);
        self.context.remark(RemarkKind::Applied, site, || {
            match result.and_then(|call| RegionCall::of(self.module, call)).filter(|call| call.address.is_none()) {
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
        self.module.replace_uses(old, new);
        self.erase_if_unused(old);
    }

    pub fn erase_if_unused(&self, value: Value<'m>) {
        // Region intrinsics are pure even where their declarations do not say so.
        let is_region = |value| {
            use Intrinsic::{RdRegionF, RdRegionI, WrRegionF, WrRegionI};
            matches!(Intrinsic::called_by(value), Some(RdRegionI | RdRegionF | WrRegionI | WrRegionF))
        };
        self.module.erase_unused([value], |value| is_region(value) || value.is_removable());
    }
}

#[derive(Clone, Copy)]
pub struct Write<'m> {
    pub at: RegionCall<'m>,
    pub new: Value<'m>,
    pub mask: Value<'m>,
}

impl Write<'_> {
    /// Whether it is known which elements this writes.
    pub fn is_plain(&self) -> bool {
        self.at.address.is_none() && !self.at.is_masked()
    }
}

/// Whether two calls select the same elements of their vectors.
pub fn same_place<'m>(first: &RegionCall<'m>, second: &RegionCall<'m>) -> bool {
    let shape = |call: &RegionCall<'m>| match call.address {
        Some(address) if address.ty().is_vector() => call.region,
        _ => call.region.canonical(),
    };
    (first.address, first.element_bytes, shape(first)) == (second.address, second.element_bytes, shape(second))
}

fn role_of_callee(callee: Function<'_>) -> Option<Role> {
    match Intrinsic::of(callee) {
        Some(Intrinsic::RdRegionI | Intrinsic::RdRegionF) => Some(Role::Read),
        Some(Intrinsic::WrRegionI | Intrinsic::WrRegionF) => Some(Role::Write),
        Some(Intrinsic::VLoad) => Some(Role::LoadsRegister),
        Some(intrinsic) => (!intrinsic.is_pure()).then_some(Role::Clobbers),
        None => callee.inspect_name(|name| match name {
            _ if name.starts_with("llvm.dbg.") => None,
            _ if name.starts_with("llvm.genx.simdcf.any") => Some(Role::MarksSimdBranch),
            _ => Some(Role::Clobbers),
        }),
    }
}
