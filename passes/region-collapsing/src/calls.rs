//! Tells what an instruction is to this pass, and remembers what it has read from region calls.

use crate::registers;
use crate::sites::Site;
use genx::llvm::{Function, Module, Opcode, Value, ValueMap};
use genx::{Intrinsic, RegionCall};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// What an instruction means to this pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Read,
    Write,
    Bitcast,
    Extract,
    BitFunction,
    /// A phi.
    Join,
    LoadsRegister,
    /// A register that was loaded before it may hold something else after it.
    Clobbers,
    /// SIMD control flow that is not yet lowered, which will mask each store by the shape of the writes that feed it.
    MarksSimdBranch,
}

/// The calls of one function. They lie in the order that they were met in, which keeps a walk in the cache.
#[derive(Default)]
struct Parsed<'m> {
    places: ValueMap<'m, u32>,
    calls: Vec<Option<RegionCall<'m>>>,
}

/// Each rule looks at the calls around its own, so reading a call afresh each time would be most of the pass's work.
pub struct Calls<'m> {
    module: &'m Module,
    callees: RefCell<FxHashMap<Function<'m>, Option<Role>>>,
    /// An earlier call with the same five operands of a region, and the same callee.
    shapes: RefCell<FxHashMap<[Value<'m>; 6], Option<RegionCall<'m>>>>,
    parsed: RefCell<Parsed<'m>>,
}

impl<'m> Calls<'m> {
    /// `None` if the module has no regions.
    pub fn new(module: &'m Module) -> Option<Self> {
        let has_regions =
            module.functions().any(|callee| matches!(role_of_callee(callee), Some(Role::Read | Role::Write)));
        has_regions.then(|| Self {
            module,
            callees: RefCell::default(),
            shapes: RefCell::default(),
            parsed: RefCell::default(),
        })
    }

    pub fn site(&self, instruction: Value<'m>) -> Option<Site<'m>> {
        let role = match instruction.opcode()? {
            Opcode::Call if !instruction.is_erased() => self.role_of_call(instruction)?,
            Opcode::BitCast => Role::Bitcast,
            Opcode::Phi => Role::Join,
            Opcode::ExtractElement => Role::Extract,
            Opcode::Load if registers::is_register(instruction) => Role::LoadsRegister,
            Opcode::Store => Role::Clobbers,
            _ => return None,
        };
        Some((instruction, role))
    }

    fn role_of_call(&self, call: Value<'m>) -> Option<Role> {
        let Some(callee) = call.callee() else { return Some(Role::Clobbers) };
        *self.callees.borrow_mut().entry(callee).or_insert_with(|| role_of_callee(callee))
    }

    /// Whether `value` calls `rdregion` or `wrregion`, by the rules or not.
    pub fn is_region(&self, value: Value<'m>) -> bool {
        matches!(self.role_of_call(value), Some(Role::Read | Role::Write))
    }

    /// `value` as a well-formed region call whose result is defined.
    pub fn get(&self, value: Value<'m>) -> Option<RegionCall<'m>> {
        if !value.is(Opcode::Call) {
            return None;
        }
        let Parsed { places, calls } = &mut *self.parsed.borrow_mut();
        let place = *places.entry(value).or_insert_with(|| {
            calls.push(self.parse(value));
            calls.len() as u32 - 1
        });
        calls[place as usize]
    }

    fn parse(&self, call: Value<'m>) -> Option<RegionCall<'m>> {
        let mut operands = [call; 9];
        let count = operands.iter_mut().zip(call.operands()).map(|(slot, operand)| *slot = operand).count();
        let (written, shape) = match operands[..count] {
            [_, v, w, s, at, parent, callee] => (None, [v, w, s, at, parent, callee]),
            [_, new, v, w, s, at, parent, mask, callee] => (Some((new, mask)), [v, w, s, at, parent, callee]),
            _ => return None,
        };
        let like = *self.shapes.borrow_mut().entry(shape).or_insert_with(|| {
            let has_row_offsets = |call: &RegionCall<'m>| call.address.is_some_and(|address| address.ty().is_vector());
            RegionCall::of(self.module, call)
                .filter(|call| written.is_none() || has_row_offsets(call) || !call.region.repeats())
        });
        Some(RegionCall { call, whole: operands[0], written, ..like? })
    }

    /// Must be called for an instruction whose operands change.
    pub fn forget(&self, value: Value<'m>) {
        self.parsed.borrow_mut().places.remove(&value);
    }

    /// Must be called before the uses of `old` are pointed at `new`.
    pub fn replace(&self, old: Value<'m>, new: Value<'m>) {
        let Parsed { places, calls } = &mut *self.parsed.borrow_mut();
        for user in old.users() {
            match places.get(&user).map(|&place| &mut calls[place as usize]) {
                Some(Some(call)) if call.address != Some(old) => {
                    let written = call.written.iter_mut().flat_map(|(value, mask)| [value, mask]);
                    written
                        .chain([&mut call.whole])
                        .filter(|operand| **operand == old)
                        .for_each(|operand| *operand = new);
                }
                Some(_) => _ = places.remove(&user),
                None => {}
            }
        }
    }

    /// Starts on a function that has about `count` region calls.
    pub fn reset(&self, count: usize) {
        let Parsed { places, calls } = &mut *self.parsed.borrow_mut();
        places.clear();
        places.shrink_to(4 * count);
        places.reserve(count);
        calls.clear();
        calls.reserve(2 * count);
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
        Some(Intrinsic::Bfn) => Some(Role::BitFunction),
        Some(Intrinsic::VLoad) => Some(Role::LoadsRegister),
        Some(intrinsic) => (!intrinsic.is_pure()).then_some(Role::Clobbers),
        None => callee.inspect_name(|name| match name {
            _ if name.starts_with("llvm.dbg.") => None,
            _ if name.starts_with("llvm.genx.simdcf.any") => Some(Role::MarksSimdBranch),
            _ => Some(Role::Clobbers),
        }),
    }
}
