//! Calls of `__spirv_*` functions, which name their instruction and pass its operands as the grammar orders them.

use super::opencl::{Family, literal};
use super::pointee::is_opaque_pointer;
use super::{Object, Writer};
use crate::Id;
use crate::error::{Result, ensure, invalid};
use crate::format::grammar;
use crate::mangle::{CType, demangle};
use crate::tables::builtin::{self, Holds};
use crate::tables::decoration::ROUNDING_SUFFIXES;
use crate::tables::handle::Handle;
use crate::tables::{opencl, right};
use genx::llvm::detail::Place;
use genx::llvm::{Function, TypeKind, Value};
use rspirv::grammar::{LogicalOperand, OperandKind, OperandQuantifier};
use spirv::{BuiltIn, Decoration, FPRoundingMode, Op, OpenclStd100Op as Cl, SamplerAddressingMode};

pub struct Builtin {
    pub kind: Kind,
    /// As the mangled name has them.
    pub parameters: Vec<CType>,
    pub rounding: Option<FPRoundingMode>,
    pub saturates: bool,
}

pub enum Kind {
    Instruction(Op),
    Extended(Cl),
    Variable(BuiltIn),
    SpecConstant,
    SpecComposite,
    Sampler,
    OpenCl(Family),
}

impl Builtin {
    /// What a declaration stands for, if it is more than an import.
    pub fn of(function: Function<'_>) -> Option<Self> {
        let symbol = function.name();
        let (name, parameters) = demangle(&symbol);
        let name = name.split('.').next()?;
        let rounding = name.split('_').find_map(|word| right(ROUNDING_SUFFIXES, word));
        let kind = if name == builtin::SAMPLER_INITIALIZER {
            Kind::Sampler
        } else if let Some(variable) = builtin::variable_named(name) {
            Kind::Variable(variable)
        } else if let Some(name) = name.strip_prefix(builtin::EXTENDED_PREFIX) {
            Kind::Extended(grammar::extended_named(name.split("_R").next()?.trim_end_matches('_'))?)
        } else if let Some(name) = name.strip_prefix(builtin::PREFIX) {
            match grammar::op_named(name.split('_').next()?)? {
                Op::SpecConstant => Kind::SpecConstant,
                Op::SpecConstantComposite => Kind::SpecComposite,
                op => Kind::Instruction(Some(op).filter(|&op| builtin::is_callable(op))?),
            }
        } else {
            Kind::OpenCl(Family::of(name, symbol.starts_with("_Z"), rounding)?)
        };

        Some(Self { kind, parameters, rounding, saturates: name.split('_').any(|word| word == "sat") })
    }

    pub fn lacks_arguments(&self, function: Function<'_>) -> bool {
        matches!(self.kind, Kind::Extended(op) if function.parameters().count() < required(grammar::extended(op).operands))
    }
}

fn required(operands: &[LogicalOperand]) -> usize {
    operands.iter().filter(|operand| operand.quantifier == OperandQuantifier::One).count()
}

/// An argument that the call does not have.
pub fn missing() -> crate::Error {
    invalid!("an argument is missing")
}

impl<'m> Writer<'m> {
    pub(super) fn builtin(&mut self, builtin: &Builtin, call: Value<'m>) -> Result<Option<Object>> {
        let ty = self.result_type(call)?;
        let arguments: Vec<_> = call.arguments().collect();
        Ok(Some(match (&builtin.kind, &arguments[..]) {
            (&Kind::Instruction(op), _) => return self.named_instruction(op, builtin, call),
            (&Kind::Extended(op), _) => {
                let operands = self.grammar_operands(grammar::extended(op).operands, builtin, &arguments, 0)?;
                self.extended_call(op, ty, operands)?
            }
            (&Kind::Variable(variable), _) => self.read_variable(variable, ty, arguments.first().copied())?,
            (Kind::OpenCl(family), _) => return self.opencl(family, builtin, ty, &arguments),
            (Kind::SpecConstant, &[id, default]) => self.spec_constant(id, default)?,
            (Kind::SpecComposite, _) => {
                let parts = self.operands(arguments)?;
                ensure!(
                    parts.iter().all(|part| self.out.definition(part.id).0 != Op::Nop),
                    "its arguments must be constants"
                );
                if call.ty().is_vector() && parts.len() == 1 { parts[0] } else { self.composite_constant(ty, &parts) }
            }
            (Kind::Sampler, &[bits]) => self.sampler(bits)?,
            _ => return Err(missing()),
        }))
    }

    /// The argument at `index`. An opaque pointer gets the type that the builtin's name gives it.
    pub(super) fn argument(&mut self, builtin: &Builtin, arguments: &[Value<'m>], index: usize) -> Result<Object> {
        let value = *arguments.get(index).ok_or_else(missing)?;
        let declared = builtin
            .parameters
            .get(index)
            .filter(|_| is_opaque_pointer(value))
            .and_then(|declared| self.c_type(declared));
        match declared.map(|ty| (ty, self.target(ty))) {
            Some((_, Some((_, pointee)))) => self.operand(value).and_then(|pointer| self.pointing_to(pointer, pointee)),
            Some((handle, None)) if value.is_constant() => self.operand_as(value, handle),
            _ => self.operand(value),
        }
    }

    /// The arguments from `first` on, each as an id or a literal.
    fn grammar_operands(
        &mut self,
        expected: &[LogicalOperand],
        builtin: &Builtin,
        arguments: &[Value<'m>],
        first: usize,
    ) -> Result<Vec<Object>> {
        let required = required(expected);
        ensure!(arguments.len() - first >= required, "it takes at least {required} arguments");
        let operands = (first..arguments.len()).map(|index| {
            let kind = match (expected.get(index - first), expected.last()) {
                (Some(operand), _) => operand.kind,
                (_, Some(last)) if last.kind == OperandKind::ImageOperands => OperandKind::IdRef,
                (_, Some(last))
                    if last.kind == OperandKind::MemoryAccess || last.quantifier == OperandQuantifier::ZeroOrMore =>
                {
                    last.kind
                }
                _ => return Err(invalid!("it takes at most {} arguments", expected.len())),
            };
            if grammar::is_id(kind) {
                return self.argument(builtin, arguments, index);
            }
            let word =
                arguments[index].as_int().ok_or_else(|| invalid!("argument {} must be a constant", index + 1))?;
            Ok(literal(word as u32))
        });
        operands.collect()
    }

    fn named_instruction(&mut self, op: Op, builtin: &Builtin, call: Value<'m>) -> Result<Option<Object>> {
        let (shape, arguments) = (grammar::shape(op), call.arguments().collect::<Vec<_>>());
        let returned = call.callee().and_then(|callee| callee.as_value().type_attribute(Place::Parameter(0), "sret"));
        let ty = self.ty(returned.unwrap_or(call.ty()))?;
        let expected = &shape.grammar.operands[2 * usize::from(shape.has_type)..];
        let operands = self.grammar_operands(expected, builtin, &arguments, returned.is_some().into())?;
        let result = self.builtin_instruction(op, ty, operands)?;
        if let Some(result) = result {
            self.conversion_decorations(result, builtin.saturates, builtin.rounding);
            if returned.is_some() {
                let place = self.operand(arguments[0]).and_then(|place| self.pointing_to(place, ty))?;
                self.act(Op::Store, &[place.id, result.id]);
                return Ok(None);
            }
            ensure!(call.ty().kind() != TypeKind::Void, "Op{op:?} has a result");
        }
        Ok(result)
    }

    pub(super) fn conversion_decorations(&mut self, result: Object, saturates: bool, rounding: Option<FPRoundingMode>) {
        if saturates {
            self.out.decorate(result.id, Decoration::SaturatedConversion, &[]);
        }
        if let Some(rounding) = rounding {
            self.out.decorate(result.id, Decoration::FPRoundingMode, &[rounding as u32]);
        }
    }

    /// Adds an instruction, after fitting its pointers and Booleans to what SPIR-V asks of them.
    pub(super) fn builtin_instruction(
        &mut self,
        op: Op,
        mut ty: Id,
        mut operands: Vec<Object>,
    ) -> Result<Option<Object>> {
        let shape = grammar::shape(op);
        ensure!(operands.len() + 2 * usize::from(shape.has_type) >= shape.required_words, "an argument is missing");
        let data = if shape.has_type { ty } else { operands.last().map_or(ty, |data| data.ty) };
        match op {
            Op::AtomicFlagTestAndSet | Op::AtomicFlagClear => {}
            _ if builtin::is_atomic(op) || op == Op::Load => operands[0] = self.pointing_to(operands[0], data)?,
            Op::SubgroupBlockReadINTEL | Op::SubgroupBlockWriteINTEL => {
                operands[0] = self.pointing_to(operands[0], self.scalar_of(data))?
            }
            Op::Store => operands[0] = self.pointing_to(operands[0], operands[1].ty)?,
            Op::PtrEqual | Op::PtrNotEqual | Op::PtrDiff => operands[1] = self.coerce(operands[1], operands[0].ty)?,
            Op::SampledImage => ty = self.out.shared(Op::TypeSampledImage, None, &[operands[0].ty]),
            Op::GroupAsyncCopy | Op::GroupWaitEvents => {
                let (event, last) = (self.handle(&Handle::plain(Op::TypeEvent)), operands.len() - 1);
                operands[last] = match self.out.definition(operands[last].id).0 {
                    _ if op == Op::GroupWaitEvents => self.pointing_to(operands[last], event)?,
                    Op::ConstantNull => self.simple_constant(Op::ConstantNull, event),
                    _ => operands[last],
                };
                ty = event;
            }
            _ => {}
        }
        if let Some(index) = builtin::boolean_operand(op).filter(|&index| self.kind(operands[index].ty) == Op::TypeInt)
        {
            operands[index] = self.compare_with(Op::INotEqual, operands[index], 0);
        }
        let words: Vec<_> = operands.iter().map(|operand| operand.id).collect();
        if !shape.has_type {
            self.act(op, &words);
            return Ok(None);
        }
        let boolean = builtin::gives_boolean(op).then(|| self.with_int(ty, 1)).filter(|&boolean| boolean != ty);
        let result = self.op(op, boolean.unwrap_or(ty), &words);
        Ok(Some(if boolean.is_some() { self.extend_boolean(result, ty, self.lanes(ty) > 1) } else { result }))
    }

    /// Adds an OpenCL.std instruction, after giving its pointer the pointee that it asks for.
    pub(super) fn extended_call(&mut self, op: Cl, ty: Id, mut operands: Vec<Object>) -> Result<Object> {
        if let Some(index) = operands.iter().position(|operand| self.target(operand.ty).is_some()) {
            let pointee = match op {
                Cl::fract | Cl::modf | Cl::sincos => Some(ty),
                Cl::frexp | Cl::lgamma_r | Cl::remquo => Some(self.with_int(ty, 32)),
                Cl::vloadn => Some(self.scalar_of(ty)),
                Cl::vstoren => Some(self.scalar_of(operands[0].ty)),
                Cl::printf => Some(self.int(8)),
                _ if opencl::is_vector_access(op) => Some(self.ty(self.module.float_type(16))?),
                _ => None,
            };
            operands[index] =
                pointee.map_or(Ok(operands[index]), |pointee| self.pointing_to(operands[index], pointee))?;
        }
        Ok(self.extended(op, ty, operands.iter().map(|operand| operand.id)))
    }

    pub(super) fn read_variable(&mut self, variable: BuiltIn, ty: Id, dimension: Option<Value<'m>>) -> Result<Object> {
        let whole = if dimension.is_some() { self.vector(ty, 3) } else { ty };
        let pointer = self.builtin_variable(variable, whole);
        let all = self.op(Op::Load, whole, &[pointer.id]);
        let Some(dimension) = dimension else { return Ok(all) };
        // Past the third dimension, OpenCL has sizes of 1 and ids of 0.
        let is_size = builtin::VARIABLES.iter().any(|row| {
            row.0 == variable && row.2 == Holds::Sizes && (row.1.ends_with("size") || row.1.contains("num"))
        });
        Ok(match dimension.as_int() {
            Some(lane @ 0..3) => self.lane(all, lane as u32),
            Some(_) => self.number(ty, is_size.into()),
            None => {
                let dimension = self.operand(dimension)?;
                let (exists, first) = (self.compare_with(Op::ULessThan, dimension, 3), self.number(dimension.ty, 0));
                let lane = self.select(exists, dimension, first);
                let (found, beyond) =
                    (self.op(Op::VectorExtractDynamic, ty, &[all.id, lane.id]), self.number(ty, is_size.into()));
                self.select(exists, found, beyond)
            }
        })
    }

    /// A sampler from OpenCL C's bit field, which may be loaded from a constant.
    pub(super) fn sampler(&mut self, bits: Value<'m>) -> Result<Object> {
        let loaded =
            bits.is(genx::llvm::Opcode::Load).then(|| bits.operand(0)).filter(|global| global.is_read_only_global());
        let bits = loaded
            .and_then(Value::initializer)
            .unwrap_or(bits)
            .as_int()
            .ok_or_else(|| invalid!("a sampler must be a constant"))? as u32;
        let addressing =
            SamplerAddressingMode::from_u32(bits >> 1 & 7).ok_or_else(|| invalid!("{bits:#x} is not a sampler"))?;
        let ty = self.handle(&Handle::plain(Op::TypeSampler));
        Ok(Object {
            id: self.out.shared(Op::ConstantSampler, Some(ty), &[addressing as u32, bits & 1, bits >> 5 & 1]),
            ty,
        })
    }
}
