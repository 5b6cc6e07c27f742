//! Works out the capabilities, the extensions and the version from the instructions that were written.

use super::output::{Output, push};
use crate::error::{Result, unsupported};
use crate::format::binary::{Instruction, instructions, string_words};
use crate::format::grammar::{self, Piece};
use crate::tables::builtin;
use crate::tables::capability::{self, Source};
use crate::{Error, Id, Version, WriteOptions};
use rspirv::dr::Operand;
use rustc_hash::FxHashSet;
use spirv::{AccessQualifier, BuiltIn, Capability, Dim, ExecutionMode, GroupOperation, MAGIC_NUMBER, Op, StorageClass};

/// Ours is not a registered generator, and the driver asks for none.
const GENERATOR: u32 = 0;

/// The whole module.
pub fn finish(mut out: Output, options: &WriteOptions<'_>, imports_gathers: bool) -> Result<Vec<u32>> {
    if let Some(op) = out.too_long {
        return Err(unsupported!("an Op{op:?} of more than 65535 words"));
    }
    let mut needs = Needs {
        options,
        imports_gathers,
        out: &out,
        capabilities: Vec::new(),
        extensions: Vec::new(),
        version: Version(0),
        seen_ops: Default::default(),
        seen_operands: Default::default(),
        half_types: Default::default(),
        accesses: Default::default(),
    };
    for &capability in &out.capabilities {
        needs.capability(capability, &|| format!("{capability:?}"))?;
    }
    if let Some((version, feature)) = out.least_version {
        needs.source(Source { version: Some(version), extension: None }, &|| feature.to_owned())?;
    }
    for section in &out.sections {
        instructions(section, 0).try_for_each(|instruction| needs.instruction(instruction?))?;
    }
    let Needs { mut capabilities, mut extensions, version, .. } = needs;
    capabilities.sort();
    extensions.sort();

    let mut words = vec![MAGIC_NUMBER, 1 << 16 | u32::from(version.0) << 8, GENERATOR, out.last_id + 1, 0];
    for capability in capabilities {
        push(&mut words, Op::Capability, [capability as u32]);
    }
    for extension in extensions {
        push(&mut words, Op::Extension, string_words(extension));
    }
    if version < Version(4) {
        list_only_inputs(&mut out)?;
    }
    out.sections.iter().for_each(|section| words.extend_from_slice(section));
    Ok(words)
}

/// Before version 1.4, an entry point may not list its other variables.
fn list_only_inputs(out: &mut Output) -> Result<()> {
    let all = std::mem::take(out.section(super::Section::EntryPoints));
    for entry in instructions(&all, 0) {
        let operands = entry?.operands;
        let listed = crate::format::binary::split_string(&operands[2..])?.1;
        let inputs = listed.iter().filter(|&&id| out.definition(id).1[2] == StorageClass::Input as u32);
        let kept: Vec<_> = operands[..operands.len() - listed.len()].iter().chain(inputs).copied().collect();
        out.add(super::Section::EntryPoints, Op::EntryPoint, kept);
    }
    Ok(())
}

struct Needs<'a> {
    options: &'a WriteOptions<'a>,
    imports_gathers: bool,
    out: &'a Output,
    capabilities: Vec<Capability>,
    extensions: Vec<&'static str>,
    version: Version,
    seen_ops: FxHashSet<Op>,
    seen_operands: FxHashSet<Operand>,
    half_types: FxHashSet<Id>,
    /// The masks of the loads and stores seen, which are too many to decode each.
    accesses: FxHashSet<Option<u32>>,
}

type Feature<'a> = &'a dyn Fn() -> String;

impl Needs<'_> {
    fn source(&mut self, source: Source, feature: Feature<'_>) -> Result<()> {
        match (source.version, source.extension) {
            (Some(version), _) if version <= self.options.max_version => self.version = self.version.max(version),
            (_, Some(extension)) if self.extensions.contains(&extension) => {}
            (_, Some(extension)) if self.options.extensions.allow(extension) => self.extensions.push(extension),
            (_, Some(extension)) => return Err(Error::RequiresExtension { extension, feature: feature() }),
            (needed, None) => {
                return Err(Error::RequiresVersion { needed: needed.unwrap_or(Version::LATEST), feature: feature() });
            }
        }
        Ok(())
    }

    fn capability(&mut self, capability: Capability, feature: Feature<'_>) -> Result<()> {
        self.any_of(&[capability], feature)
    }

    fn any_of(&mut self, choices: &[Capability], feature: Feature<'_>) -> Result<()> {
        if choices.is_empty() || choices.iter().any(|choice| self.capabilities.contains(choice)) {
            return Ok(());
        }
        let supported = choices.iter().find_map(|&choice| Some((choice, capability::source(choice)?)));
        let (choice, source) = supported.ok_or_else(|| unsupported!("{} (capability {:?})", feature(), choices[0]))?;
        self.capabilities.push(choice);
        self.source(source, feature)
    }

    fn instruction(&mut self, instruction: Instruction<'_>) -> Result<()> {
        let (op, shape) = (instruction.op, grammar::shape(instruction.op));
        let feature = || format!("Op{op:?}");
        self.by_type(instruction)?;
        let is_new = match op {
            Op::Load | Op::Store => {
                self.accesses.insert(instruction.operands.get(2 + usize::from(op == Op::Load)).copied())
            }
            Op::Decorate if instruction.operands.len() == 2 => !self.seen_operands.contains(
                &spirv::Decoration::from_u32(instruction.operands[1])
                    .map_or(Operand::LiteralBit32(0), Operand::Decoration),
            ),
            _ => shape.has_enumerants,
        };
        for piece in
            if is_new { grammar::pieces(instruction, 1).map_err(|error| error.at(feature()))? } else { Vec::new() }
        {
            if let Piece::Enumerant(_, operand) = piece
                && self.seen_operands.insert(operand.clone())
            {
                self.operand(&operand)?;
            }
        }
        if self.seen_ops.insert(op) {
            // Those that depend on the operands have been settled above.
            let is_settled = matches!(op, Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT);
            let choices = shape.grammar.capabilities;
            let is_arithmetic = choices.first() == Some(&Capability::GroupNonUniformArithmetic);
            self.any_of(
                if is_settled {
                    &[]
                } else if is_arithmetic {
                    &choices[..1]
                } else {
                    choices
                },
                &feature,
            )?;
            capability::source_of_op(op).map_or(Ok(()), |source| self.source(source, &feature))?;
        }
        Ok(())
    }

    fn operand(&mut self, operand: &Operand) -> Result<()> {
        let feature = || format!("{operand:?}").replace('(', " ").replace(')', "");
        capability::source_of_operand(operand).map_or(Ok(()), |source| self.source(source, &feature))?;
        match operand {
            // Kernels have these without a capability, or by another than the grammar names.
            Operand::Dim(_)
            | Operand::ImageFormat(_)
            | Operand::BuiltIn(BuiltIn::WorkgroupSize)
            | Operand::Decoration(spirv::Decoration::Uniform) => Ok(()),
            Operand::GroupOperation(GroupOperation::ClusteredReduce) => {
                self.capability(Capability::GroupNonUniformClustered, &feature)
            }
            Operand::FPFastMathMode(mode) if mode.bits() > 0xffff => {
                self.capability(Capability::FPFastMathModeINTEL, &feature)
            }
            Operand::ExecutionMode(
                ExecutionMode::FloatingPointModeALTINTEL | ExecutionMode::FloatingPointModeIEEEINTEL,
            ) => {
                self.capability(Capability::FloatingPointModeINTEL, &feature)?;
                self.any_of(&operand.required_capabilities(), &feature)
            }
            _ => self.any_of(&operand.required_capabilities(), &feature),
        }
    }

    /// What depends on widths, lengths and other types, and so is not in the grammar.
    fn by_type(&mut self, instruction: Instruction<'_>) -> Result<()> {
        use Capability::*;
        let (out, inputs) = (self.out, instruction.inputs());
        let mut need = |capability, feature: &str| self.capability(capability, &|| feature.to_owned());
        let result_type = || instruction.result_type().map_or((Op::Nop, &[][..]), |ty| out.definition(ty));
        match (instruction.op, inputs) {
            (Op::TypeInt, [8, ..]) => need(Int8, "i8"),
            (Op::TypeInt, [16, ..]) => need(Int16, "i16"),
            (Op::TypeInt, [32, ..]) => Ok(()),
            (Op::TypeInt, [64, ..]) => need(Int64, "i64"),
            (Op::TypeInt, [bits, ..]) => need(ArbitraryPrecisionIntegersALTERA, &format!("i{bits}")),
            (Op::TypeFloat, [16]) => {
                self.half_types.extend(instruction.result());
                self.capability(Float16Buffer, &String::new)
            }
            (Op::TypeFloat, [64]) => need(Float64, "double"),
            (Op::TypeVector, &[element, lanes]) => {
                match lanes {
                    2..=4 => {}
                    8 | 16 => need(Vector16, "a long vector")?,
                    _ => need(VectorAnyINTEL, &format!("vector of {lanes} elements"))?,
                }
                if self.half_types.contains(&element) {
                    self.half_types.extend(instruction.result());
                }
                let needs_extension = out.definition(element).0 == Op::TypePointer && !self.imports_gathers;
                self.any_of(if needs_extension { &[MaskedGatherScatterINTEL] } else { &[] }, &|| {
                    "vector of pointers".to_owned()
                })
            }
            (Op::TypeImage, &[_, dimensions, .., access]) => {
                need(ImageBasic, "an image")?;
                match Dim::from_u32(dimensions) {
                    Some(Dim::Dim1D) => need(Sampled1D, "an image")?,
                    Some(Dim::DimBuffer) => need(SampledBuffer, "an image")?,
                    _ => {}
                }
                if access == AccessQualifier::ReadWrite as u32 { need(ImageReadWrite, "an image") } else { Ok(()) }
            }
            (op @ (Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT), _) => {
                let choices = match op {
                    Op::AtomicFAddEXT => [AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT],
                    _ => [AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT],
                };
                need(
                    choices[result_type().1.get(1).map_or(1, |&bits| (bits as usize / 32).min(2))],
                    &format!("Op{op:?}"),
                )
            }
            (op, _) if builtin::is_atomic(op) && matches!(result_type(), (Op::TypeInt, [_, 64, _])) => {
                need(Int64Atomics, "64-bit atomics")
            }
            _ if !self.half_types.is_empty()
                && instruction.result_type().is_some_and(|ty| self.half_types.contains(&ty)) =>
            {
                self.capability(Float16, &String::new)
            }
            _ => Ok(()),
        }
    }
}
