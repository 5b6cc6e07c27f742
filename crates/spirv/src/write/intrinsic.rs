//! LLVM's intrinsics that become an instruction, an import, or nothing.

use super::bfloat::{integer_form, passes_bfloat};
use super::call::Callee;
use super::types::parts;
use super::{Object, Writer, expansion};
use crate::Id;
use crate::error::{Result, invalid, unsupported};
use crate::tables::decoration::ROUNDING_ARGUMENTS;
use crate::tables::operator::*;
use crate::tables::{capability, right};
use genx::llvm::{Function, Opcode, Type, Value};
use spirv::{Decoration, FunctionControl, Op, OpenclStd100Op as Cl};

/// Hints and debug information.
const IGNORED: [&str; 8] = [
    "dbg",
    "experimental.noalias.scope.decl",
    "invariant.end",
    "var.annotation",
    "donothing",
    "sideeffect",
    "prefetch",
    "instrprof",
];

/// Those that give their first argument back.
const IDENTITIES: [&str; 7] = [
    "expect",
    "annotation",
    "ptr.annotation",
    "ssa.copy",
    "arithmetic.fence",
    "launder.invariant.group",
    "strip.invariant.group",
];

const OTHERS: [&str; 13] = [
    "assume",
    "lifetime.start",
    "lifetime.end",
    "invariant.start",
    "is.constant",
    "objectsize",
    "memcpy",
    "memmove",
    "memset",
    "stacksave",
    "stackrestore",
    "experimental.constrained",
    "canonicalize",
];

const GATHERS: [&str; 2] = ["masked.gather", "masked.scatter"];
const MASKED_BLOCKS: [&str; 2] = ["masked.load", "masked.store"];

/// Intel's vector compiler has an instruction for these, where it has OpenCL.std as calls into a library.
const NATIVE_TO_INTEL: [&str; 7] = ["fma", "fmuladd", "fabs", "maxnum", "minnum", "sqrt", "readcyclecounter"];
/// The same, for `float` and for integers of up to 32 bits.
const NATIVE_IF_NARROW: [&str; 7] = ["ceil", "floor", "trunc", "ctpop", "bitreverse", "uadd.sat", "usub.sat"];

/// SPIR-V cannot stop a kernel, and to drop these would let it run on. They are always imported.
const TRAPS: [&str; 2] = ["trap", "debugtrap"];

/// The longest of `stems` that is `name` or is followed by a dot in it.
pub fn stem_of(name: &str, stems: impl IntoIterator<Item = &'static str>) -> Option<&'static str> {
    let fits = |stem: &&str| name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    stems.into_iter().filter(fits).max_by_key(|stem| stem.len())
}

/// Spelt as shifts, one of them could merge with a multiply before it, which would then be done twice.
fn funnels_by_constants(function: Function<'_>, name: &str) -> bool {
    let has_constant_count = |call: Value<'_>| {
        call.callee() == Some(function) && call.operand(2).is_constant() && genx::driver::gets_funnel_right(call)
    };
    stem_of(name, ["fshl", "fshr"]).is_some()
        && function.signature().result().scalar().int_bits() == Some(64)
        && function.as_value().users().all(has_constant_count)
}

impl<'m> Writer<'m> {
    /// `name` is without `llvm.`.
    pub(super) fn classify_intrinsic(&self, function: Function<'m>, name: &str) -> Callee {
        let signature = function.signature();
        let extended = EXACT_INTRINSICS.iter().chain(OTHER_INTRINSICS).map(|row| row.0);
        let masked = GATHERS.into_iter().chain(MASKED_BLOCKS.into_iter().filter(|_| self.options.intel_driver));
        let known = extended.chain(IGNORED).chain(IDENTITIES).chain(OTHERS).chain(masked).chain(expansion::NAMES);
        let stem = stem_of(name, known).filter(|_| function.is_known_intrinsic());
        let only_moves =
            |stem: &str| stem.starts_with("masked.") || stem == "is.constant" || IDENTITIES.contains(&stem);
        if passes_bfloat(signature) && !stem.is_some_and(only_moves) && integer_form(function).is_none() {
            return Callee::Bfloat(stem);
        }
        let lane = signature.result().scalar();
        let is_narrow = lane.int_bits().is_some_and(|bits| (8..=32).contains(&bits)) || lane.float_bits() == Some(32);
        let native = NATIVE_TO_INTEL.into_iter().chain(NATIVE_IF_NARROW.into_iter().filter(|_| is_narrow));
        let is_native = || stem_of(name, native).is_some() || funnels_by_constants(function, name);
        // The name of one of LLVM's own must fit the types that it is read with.
        let is_for_driver = || {
            let keeps_type = |ty: &Type<'_>| ty.scalar().address_space().is_none() || ty.scalar().pointee().is_some();
            self.options.intel_driver && function.as_value().is_used() && parts(signature).iter().all(keeps_type)
        };
        let is_allowed = || self.options.unknown_intrinsics.iter().any(|prefix| function.name().starts_with(prefix));
        match stem {
            _ if stem_of(name, TRAPS).is_some() || self.for_intel && is_native() => Callee::Function,
            Some(stem) => Callee::Intrinsic(stem),
            None if is_allowed() || is_for_driver() => Callee::Function,
            None => Callee::UnknownIntrinsic,
        }
    }

    pub(super) fn extended(&mut self, op: Cl, ty: Id, operands: impl IntoIterator<Item = u32>) -> Object {
        let operands: Vec<_> = [self.opencl_set, op as u32].into_iter().chain(operands).collect();
        self.op(Op::ExtInst, ty, &operands)
    }

    pub(super) fn intrinsic(&mut self, name: &str, call: Value<'m>) -> Result<Option<Object>> {
        let result = match name {
            _ if IGNORED.contains(&name) => return Ok(None),
            "assume" | "lifetime.start" | "lifetime.end" | "memcpy" | "memmove" | "memset" | "stackrestore" => {
                return self.intrinsic_effect(name, call).map(|()| None);
            }
            _ if name.starts_with("masked.") => return self.masked_access(name, call),
            "expect" if self.allows(capability::EXPECT_ASSUME) && !self.options.intel_driver => {
                let (value, expected) = (self.operand(call.operand(0))?, self.operand(call.operand(1))?);
                return Ok(Some(self.apply(Op::ExpectKHR, value, expected)));
            }
            _ if IDENTITIES.contains(&name) => return self.operand(call.operand(0)).map(Some),
            _ => self.result_type(call)?,
        };
        Ok(Some(match name {
            "invariant.start" => self.simple_constant(Op::Undef, result),
            "is.constant" => {
                self.number(result, (call.operand(0).is_constant() && call.operand(0).as_words().is_some()).into())
            }
            "objectsize" => self.number(result, if call.operand(1).is_zero() { u64::MAX } else { 0 }),
            "stacksave" => self.op(Op::SaveMemoryINTEL, result, &[]),
            "experimental.constrained" => self.constrained(call, result)?,
            "canonicalize" => {
                let (x, one) = (self.operand(call.operand(0))?, self.operand(call.ty().float(1.0))?);
                self.apply(Op::FMul, x, one)
            }
            _ => self.operands(call.arguments()).and_then(|arguments| self.computed(name, arguments, result))?,
        }))
    }

    /// An intrinsic that only computes its result from its arguments.
    pub(super) fn computed(&mut self, name: &str, arguments: Vec<Object>, ty: Id) -> Result<Object> {
        if self.for_intel && NATIVE_TO_INTEL.contains(&name) {
            let name = format!("llvm.{name}.{}", self.overload(ty));
            return Ok(self.call_import(name, FunctionControl::PURE, ty, &arguments));
        }
        match self.expansion(name, &arguments, ty)? {
            Some(expanded) => Ok(expanded),
            None => self.extended_intrinsic(name, arguments, ty),
        }
    }

    fn extended_intrinsic(&mut self, name: &str, mut arguments: Vec<Object>, result: Id) -> Result<Object> {
        let op = right(EXACT_INTRINSICS, name)
            .or(right(OTHER_INTRINSICS, name))
            .filter(|_| self.kind(result) != Op::TypeBool);
        let op = op.ok_or_else(|| unsupported!("llvm.{name} on this type"))?;
        match op {
            Cl::clz | Cl::ctz | Cl::s_abs => arguments.truncate(1),
            Cl::pown if self.lanes(arguments[1].ty) == 1 => arguments[1] = self.splat(arguments[1], self.lanes(result)),
            _ => {}
        }
        Ok(self.extended(op, result, arguments.iter().map(|argument| argument.id)))
    }

    fn intrinsic_effect(&mut self, name: &str, call: Value<'m>) -> Result<()> {
        match name {
            "assume" if self.allows(capability::EXPECT_ASSUME) && !self.for_intel => {
                let condition = self.operand(call.operand(0))?;
                self.act(Op::AssumeTrueKHR, &[condition.id]);
            }
            "assume" => {}
            "lifetime.start" | "lifetime.end" => {
                let (variable, offset) = self.module.strip_offset(call.operand(call.argument_count() - 1));
                let size = variable
                    .held_type()
                    .filter(|_| variable.is(Opcode::Alloca) && variable.operand(0).as_int() == Some(1));
                let is_whole = |ty| call.operand(0).as_int().is_none_or(|bytes| bytes >= self.module.stride_of(ty));
                if offset == 0 && size.is_some_and(is_whole) {
                    let variable = self.operand(variable)?;
                    self.act(
                        if name == "lifetime.start" { Op::LifetimeStart } else { Op::LifetimeStop },
                        &[variable.id, 0],
                    );
                }
            }
            "stackrestore" => {
                let saved = self.operand(call.operand(0))?;
                self.act(Op::RestoreMemoryINTEL, &[saved.id]);
            }
            _ => self.block_operation(name, call)?,
        }
        Ok(())
    }

    fn constrained(&mut self, call: Value<'m>, ty: Id) -> Result<Object> {
        let full_name = call.callee().map(Function::name).unwrap_or_default();
        let name = full_name.split('.').nth(3).unwrap_or_default();
        let texts: Vec<_> =
            call.arguments().filter_map(|argument| argument.as_metadata_argument()?.as_string()).collect();
        let arguments = self.operands(call.arguments().filter(|argument| argument.as_metadata_argument().is_none()))?;
        let ids: Vec<_> = arguments.iter().map(|argument| argument.id).collect();
        let result = if let Some(&(_, op)) = FLOAT.iter().chain(CONVERSIONS).find(|row| row.0.name() == name) {
            self.op(op, ty, &ids)
        } else if name.starts_with("fcmp") {
            let row = FLOAT_COMPARISONS.iter().find(|row| texts.iter().any(|text| text == row.0.name()));
            self.op(row.ok_or_else(|| invalid!("@{full_name} has no predicate"))?.1, ty, &ids)
        } else {
            self.extended_intrinsic(name, arguments, ty)?
        };
        if let Some(mode) = texts.iter().find_map(|text| right(ROUNDING_ARGUMENTS, &**text)) {
            self.out.decorate(result.id, Decoration::FPRoundingMode, &[mode as u32]);
        }
        Ok(result)
    }
}
