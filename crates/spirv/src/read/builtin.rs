//! Instructions that LLVM lacks, as calls of `__spirv_*` functions or of LLVM's intrinsics.

use super::Reader;
use super::types::{is_float, is_integer};
use crate::error::{Result, ensure, unsupported};
use crate::format::binary::Instruction;
use crate::format::grammar::{self, Piece};
use crate::mangle::{CType, Qualifiers, Scalar, mangle};
use crate::tables::builtin::{self, Holds};
use crate::tables::decoration::ROUNDING_SUFFIXES;
use crate::tables::operator::{EXACT_INTRINSICS, OTHER_INTRINSICS};
use crate::tables::{left, opencl};
use crate::{Environment, Id};
use genx::llvm::detail::{Convention, MemoryUse};
use genx::llvm::{Type, TypeKind, Value};
use spirv::{Decoration, FPRoundingMode, Op, OpenclStd100Op as Cl};

#[derive(Clone)]
pub struct Argument<'m> {
    pub value: Value<'m>,
    pub declared: CType,
}

impl Argument<'_> {
    pub fn unsigned(&mut self) {
        self.declared.make_unsigned();
    }

    /// Changes the qualifiers of what it points to.
    pub fn qualify(&mut self, change: impl FnOnce(&mut Qualifiers, &mut CType)) {
        if let CType::Pointer(pointee) = &self.declared {
            let (mut qualifiers, mut inner) = match &**pointee {
                CType::Qualified(qualifiers, inner) => (*qualifiers, (**inner).clone()),
                plain => (Qualifiers::default(), plain.clone()),
            };
            change(&mut qualifiers, &mut inner);
            self.declared = inner.pointer(qualifiers);
        }
    }
}

/// The OpenCL C name of a scalar or a vector of numbers, such as `uint4`.
pub fn number_name(ty: Type<'_>, unsigned: bool) -> Option<String> {
    Some(
        Scalar::of(ty, unsigned)?.name.to_owned()
            + &if ty.is_vector() { ty.lanes().to_string() } else { String::new() },
    )
}

fn number_type(ty: Type<'_>, unsigned: bool) -> CType {
    let scalar = Scalar::of(ty, unsigned).map_or_else(|| CType::Named(ty.scalar().to_string()), CType::Scalar);
    if ty.is_vector() { CType::Vector(ty.lanes(), Box::new(scalar)) } else { scalar }
}

/// Marks the arguments that the instruction takes as unsigned or as constant.
fn declare_signs(op: Op, arguments: &mut [Argument<'_>]) {
    use Op::*;
    let count = arguments.len();
    let unsigned = match op {
        ConvertUToF | UConvert | SatConvertUToS | UMulExtended | SubgroupBlockReadINTEL | SubgroupBlockWriteINTEL => {
            0..count
        }
        AtomicUMin | AtomicUMax => {
            arguments[0].unsigned();
            3..count
        }
        GroupUMin
        | GroupUMax
        | GroupNonUniformUMin
        | GroupNonUniformUMax
        | GroupBroadcast
        | GroupNonUniformBroadcast => 2..count,
        GroupNonUniformShuffle | GroupNonUniformShuffleXor | GroupNonUniformShuffleUp | GroupNonUniformShuffleDown => {
            2..count
        }
        GroupNonUniformInverseBallot
        | GroupNonUniformBallotBitExtract
        | GroupNonUniformBallotFindLSB
        | GroupNonUniformBallotFindMSB => 1..count,
        GroupNonUniformBallotBitCount | SubgroupImageBlockWriteINTEL => 2..count,
        SubgroupShuffleINTEL | SubgroupShuffleDownINTEL | SubgroupShuffleUpINTEL | SubgroupShuffleXorINTEL => {
            count - 1..count
        }
        GroupAsyncCopy => 3..5,
        _ if grammar::shape(op).grammar.opname.starts_with("GroupNonUniform") => count.min(3)..count,
        _ => 0..0,
    };
    arguments[unsigned].iter_mut().for_each(Argument::unsigned);
    match op {
        SubgroupBlockReadINTEL => arguments[0].qualify(|qualifiers, _| qualifiers.is_const = true),
        GroupAsyncCopy => arguments[2].qualify(|qualifiers, _| qualifiers.is_const = true),
        _ => {}
    }
}

fn declare_extended_signs(op: Cl, arguments: &mut [Argument<'_>]) {
    let name = grammar::extended(op).opname;
    let unsigned = match op {
        _ if name.starts_with("u_") => 0..arguments.len(),
        Cl::nan => 0..1,
        _ if name.starts_with("vload") => 0..1,
        Cl::s_upsample | Cl::shuffle | Cl::prefetch => 1..2,
        _ if name.starts_with("vstore") => 1..2,
        Cl::shuffle2 => 2..3,
        _ => 0..0,
    };
    arguments[unsigned].iter_mut().for_each(Argument::unsigned);
    if name.starts_with("vload") || op == Cl::prefetch {
        arguments[usize::from(op != Cl::prefetch)].qualify(|qualifiers, _| qualifiers.is_const = true);
    }
}

impl<'m> Reader<'m> {
    /// An argument that is a number or a vector of them.
    pub(super) fn plain_argument(&self, value: Value<'m>, unsigned: bool) -> Argument<'m> {
        Argument { value, declared: number_type(value.ty(), unsigned) }
    }

    fn arguments(&mut self, pieces: Vec<Piece>) -> Result<Vec<Argument<'m>>> {
        let arguments = pieces.iter().map(|piece| match piece {
            Piece::Id(id) => {
                self.object(*id).map(|object| Argument { value: object.value, declared: self.c_type(object.ty, 0) })
            }
            _ => Ok(self.plain_argument(self.i32(self.literal(piece)?), false)),
        });
        arguments.collect()
    }

    fn c_type(&self, id: Id, depth: u32) -> CType {
        let Ok(ty) = self.ty(id) else { return CType::Named("unknown".to_owned()) };
        if let Some(handle) = self.handle(id) {
            let opencl_name = handle.short_name().filter(|_| self.is_opencl()).map(|name| format!("ocl_{name}"));
            let qualifiers = Qualifiers { address_space: handle.address_space(), ..Qualifiers::default() };
            return opencl_name.map_or_else(
                || CType::Named(format!("__{}", handle.spirv_name().replace('.', "_"))).pointer(qualifiers),
                CType::Named,
            );
        }
        match (ty.address_space(), self.pointee_id(id)) {
            (Some(address_space), Ok(pointee)) if depth < 8 => {
                self.c_type(pointee, depth + 1).pointer(Qualifiers { address_space, ..Qualifiers::default() })
            }
            _ if ty.scalar().int_bits().is_some() || is_float(ty) => number_type(ty, false),
            _ => ty
                .struct_name()
                .map(CType::Named)
                .or(Scalar::named("void").map(CType::Scalar))
                .expect("void is a scalar"),
        }
    }

    pub(super) fn is_opencl(&self) -> bool {
        matches!(self.options.environment, Environment::Cl12 | Environment::Cl20)
    }

    pub(super) fn call_builtin(
        &mut self,
        name: &str,
        result: Type<'m>,
        arguments: &[Argument<'m>],
        memory: MemoryUse,
    ) -> Value<'m> {
        let (values, declared): (Vec<_>, Vec<_>) =
            arguments.iter().map(|argument| (argument.value, argument.declared.clone())).unzip();
        self.call_symbol(mangle(name, &declared), result, &values, memory)
    }

    pub(super) fn call_symbol(
        &mut self,
        symbol: String,
        result: Type<'m>,
        arguments: &[Value<'m>],
        memory: MemoryUse,
    ) -> Value<'m> {
        let signature = result.function(&arguments.iter().map(|argument| argument.ty()).collect::<Vec<_>>(), false);
        self.call_declared(symbol, signature, arguments, memory)
    }

    pub(super) fn call_declared(
        &mut self,
        symbol: String,
        signature: Type<'m>,
        arguments: &[Value<'m>],
        memory: MemoryUse,
    ) -> Value<'m> {
        let module = self.module;
        let function = *self.builtins.entry((symbol, signature)).or_insert_with_key(|(symbol, _)| {
            module
                .function(symbol)
                .filter(|function| function.signature() == signature && !function.is_spir_kernel())
                .unwrap_or_else(|| {
                    let function = module.add_function(symbol, signature);
                    function.as_value().set_convention(Convention::SpirFunction);
                    function.add_attribute("nounwind", 0);
                    function.limit_memory_use(memory);
                    // Barriers and group operations must stay where all work-items reach them.
                    function.add_attribute(if memory == MemoryUse::Any { "convergent" } else { "willreturn" }, 0);
                    function
                })
        });
        let call = self.builder.call(function, arguments);
        call.set_convention(Convention::SpirFunction);
        call
    }

    /// Such as `_sat_rte`, for a conversion that LLVM's casts cannot stand for.
    pub(super) fn conversion_suffix(&self, instruction: Instruction<'m>) -> Option<String> {
        let id = instruction.result().filter(|_| builtin::is_conversion(instruction.op))?;
        let rounding = self
            .index
            .decoration(id, Decoration::FPRoundingMode)
            .and_then(|mode| left(ROUNDING_SUFFIXES, FPRoundingMode::from_u32(mode[0])?));
        let saturation = self.index.decoration(id, Decoration::SaturatedConversion).map(|_| "sat");
        Some([saturation, rounding].into_iter().flatten().map(|word| format!("_{word}")).collect())
            .filter(|suffix: &String| !suffix.is_empty())
    }

    pub(super) fn builtin(&mut self, instruction: Instruction<'m>) -> Result<Value<'m>> {
        let (op, inputs) = (instruction.op, instruction.inputs());
        let result = instruction.result_type().map_or(Ok(self.module.void_type()), |ty| self.ty(ty))?;
        ensure!(result.kind() == TypeKind::Void || super::types::is_value(result), "it cannot give {result}");
        if op == Op::ExtInst {
            ensure!(self.index.opencl_sets.contains(&inputs[0]), "%{} is not an instruction set", inputs[0]);
            let op = Cl::from_u32(inputs[1]).ok_or_else(|| unsupported!("OpenCL.std instruction {}", inputs[1]))?;
            return self.extended(op, result, &inputs[2..]);
        } else if !builtin::is_callable(op) {
            return Err(unsupported!("this instruction"));
        }
        let mut arguments = self.arguments(grammar::pieces(instruction, 1)?)?;
        declare_signs(op, &mut arguments);
        let intrinsic = match op {
            Op::BitReverse => self.intrinsic("bitreverse", result, &arguments),
            Op::BitCount if self.is_native() => self.intrinsic("ctpop", result, &arguments),
            _ => None,
        };
        let suffix = self.conversion_suffix(instruction).unwrap_or_default();
        if let Some(value) =
            intrinsic.or_else(|| self.is_opencl().then(|| self.opencl_instruction(op, result, &arguments, &suffix))?)
        {
            return Ok(value);
        }

        // Mangling leaves the result out, so the name has it where the arguments do not settle it.
        let name = grammar::shape(op).grammar.opname;
        let is_open = builtin::is_conversion(op)
            || name.contains("BlockRead")
            || name.starts_with("Image")
            || name.contains("Dot") && op != Op::Dot;

        let result_suffix = number_name(result, builtin::gives_unsigned(op))
            .filter(|_| is_open)
            .map(|name| format!("_R{name}"))
            .unwrap_or_default();
        let name = format!("{}{name}{result_suffix}{suffix}", builtin::PREFIX);
        let only_computes = (Op::ConvertFToU as u32..=Op::BitCount as u32).contains(&(op as u32));
        let call =
            self.call_builtin(&name, result, &arguments, if only_computes { MemoryUse::None } else { MemoryUse::Any });
        if op == Op::SampledImage && self.is_opencl() {
            self.sampled_images.insert(call, arguments);
        }
        Ok(call)
    }

    fn extended(&mut self, op: Cl, result: Type<'m>, words: &[u32]) -> Result<Value<'m>> {
        let mut arguments = self.arguments(grammar::extended_pieces(op, words)?)?;
        declare_extended_signs(op, &mut arguments);
        let intrinsic = left(EXACT_INTRINSICS, op)
            .or(left(OTHER_INTRINSICS, op).filter(|_| op == Cl::sqrt))
            .filter(|_| self.is_native());
        if let Some(value) = intrinsic.and_then(|name| self.intrinsic(name, result, &arguments)) {
            return Ok(value);
        } else if let (Cl::rotate, true, [x, count]) = (op, self.is_native(), &arguments[..])
            && let Some(value) = self.intrinsic("fshl", result, &[x.clone(), x.clone(), count.clone()])
        {
            return Ok(value);
        }
        let is_open = op == Cl::nan || opencl::is_vector_access(op);
        let suffix = number_name(result, false).filter(|_| is_open).map(|name| format!("_R{name}")).unwrap_or_default();
        let name = format!("{}{}{suffix}", builtin::EXTENDED_PREFIX, grammar::extended(op).opname);
        let touches_memory = arguments.iter().any(|argument| argument.value.ty().address_space().is_some());
        let memory = if touches_memory { MemoryUse::Any } else { MemoryUse::None };
        let opencl = self.is_opencl().then(|| self.opencl_extended(op, result, &arguments, memory)).flatten();
        Ok(opencl.unwrap_or_else(|| self.call_builtin(&name, result, &arguments, memory)))
    }

    /// Calls an intrinsic whose arguments all have the type of its result, if they do.
    fn intrinsic(&self, name: &str, result: Type<'m>, arguments: &[Argument<'m>]) -> Option<Value<'m>> {
        let takes_floats = name.starts_with('f') && name != "fshl"
            || matches!(name, "ceil" | "trunc" | "rint" | "round" | "copysign" | "maxnum" | "minnum" | "sqrt");
        let fits = if takes_floats { is_float(result) } else { is_integer(result) };
        let mut values: Vec<_> = arguments.iter().map(|argument| argument.value).collect();
        (fits && values.iter().all(|value| value.ty() == result)).then(|| {
            // The flag that would make zero or the least number poison.
            values.extend(matches!(name, "abs" | "ctlz" | "cttz").then(|| self.module.int_type(1).zero()));
            self.builder.call(self.module.intrinsic(&format!("llvm.{name}"), &[result]), &values)
        })
    }

    /// A load from a builtin variable as calls, where its place is known.
    pub(super) fn read_builtin_variable(&mut self, pointer: Value<'m>, ty: Type<'m>) -> Option<Value<'m>> {
        if self.builtin_variables.is_empty() || self.is_native() {
            return None;
        }
        let (global, offset) = self.module.strip_offset(pointer);
        let (variable, held) = (crate::tables::right(&self.builtin_variables, global)?, global.held_type()?);
        let &(_, opencl_name, holds) = builtin::VARIABLES.iter().find(|row| row.0 == variable)?;
        let name =
            if self.is_opencl() { opencl_name.to_owned() } else { format!("{}{variable:?}", builtin::VARIABLE_PREFIX) };
        if holds != Holds::Sizes {
            return (offset == 0 && ty == held).then(|| self.call_builtin(&name, ty, &[], MemoryUse::None));
        }
        let size = held.element().filter(|&size| size == ty.scalar())?.int_bits()?.div_ceil(8);
        let first =
            u32::try_from(offset).ok().filter(|offset| offset % size == 0 && offset / size + ty.lanes() <= 3)? / size;
        let read = |reader: &mut Self, lane| {
            let dimension = reader.plain_argument(reader.i32(first + lane), reader.is_opencl());
            reader.call_builtin(&name, ty.scalar(), &[dimension], MemoryUse::None)
        };
        if !ty.is_vector() {
            return Some(read(self, 0));
        }
        Some((0..ty.lanes()).fold(ty.undef(), |whole, lane| {
            let value = read(self, lane);
            self.builder.insert_element(whole, value, self.i32(lane))
        }))
    }
}
