//! Decorations as attributes, flags and metadata. One that has no other form is listed in metadata for the writer.

use super::index::Decorated;
use super::{Entry, Reader};
use crate::Id;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::format::binary::Instruction;
use crate::format::grammar::Piece;
use crate::tables::decoration::*;
use crate::tables::{float_control, left};
use genx::llvm::detail::{FastMath, Metadata, Place};
use genx::llvm::{Opcode, Type, Value};
use spirv::{Decoration, FPFastMathMode, FunctionParameterAttribute};

pub fn checked_alignment(bytes: u64) -> Result<u32> {
    ensure!(bytes.is_power_of_two() && bytes <= 1 << 31, "the alignment {bytes} is not a power of two");
    Ok(bytes as u32)
}

impl<'m> Reader<'m> {
    pub(super) fn check_type_decorations(&self, id: Id) -> Result<()> {
        let other = self
            .index
            .decorations(id)
            .iter()
            .find(|found| !matches!(found.decoration, Decoration::CPacked | Decoration::UserSemantic));
        other.map_or(Ok(()), |found| Err(unsupported!("the decoration {:?} on a type", found.decoration)))
    }

    /// `ty` with the vector of one lane that a decoration of `id` tells of, if `restores`.
    pub(super) fn one_lane_restored(&self, id: Id, ty: Type<'m>, restores: bool) -> Type<'m> {
        let Some(operands) = self.index.decoration(id, Decoration::SingleElementVectorINTEL).filter(|_| restores)
        else {
            return ty;
        };
        let levels: Vec<_> = std::iter::successors(Some(ty), |ty| ty.pointee()).collect();
        let inside = levels.len() - 1 - (operands.first().map_or(0, |&depth| depth as usize)).min(levels.len() - 1);
        let element = levels[inside];
        let is_hidden = element.address_space().is_some()
            && element.pointee().is_none()
            && operands.first().is_none_or(|&depth| depth == 0);
        if is_hidden
            || element.is_vector()
            || element.int_bits().or(element.float_bits()).or(element.address_space()).is_none()
        {
            return ty;
        }
        levels[..inside]
            .iter()
            .rfold(element.vector(1), |pointee, level| pointee.pointer(level.address_space().unwrap_or_default()))
    }

    /// Decorates an instruction, a global, or a function as a whole.
    pub(super) fn decorate(&mut self, owner: Value<'m>, definition: Instruction<'m>) -> Result<()> {
        let rest = self.apply_decorations(owner, super::first(definition.operands)?, Place::Whole)?;
        if !rest.is_empty() {
            owner.set_attachment(DECORATIONS, self.module.metadata_node(&rest));
        }
        Ok(())
    }

    /// Gives the nodes for the decorations that have no other form. `declared` is the type of `id`.
    pub(super) fn apply_decorations(
        &mut self,
        owner: Value<'m>,
        [declared, id]: [Id; 2],
        place: Place,
    ) -> Result<Vec<Metadata<'m>>> {
        let (decorations, mut rest) = (self.index.decorations(id), Vec::new());
        if decorations.is_empty() {
            return Ok(rest);
        }
        let control = owner.as_function().filter(|_| place == Place::Whole).and_then(|_| {
            float_control::decode(
                &decorations.iter().map(|found| &found.instruction.operands[1..]).collect::<Vec<_>>(),
                false,
            )
        });
        let settings = control.map(|control| {
            owner.add_text_attribute(place, float_control::NAMES[0], &control.to_string());
            float_control::encode(control, false)
        });
        for found in decorations {
            let is_setting = settings.iter().flatten().any(|setting| *setting == found.instruction.operands[1..]);
            if !is_setting
                && !self
                    .apply_decoration(owner, declared, place, found)
                    .map_err(|error| found.instruction.blame(error))?
            {
                let node = self.numbers_node(None, found.pieces()?).map_err(|error| found.instruction.blame(error))?;
                if rest.last() != Some(&node) {
                    rest.push(node);
                }
            }
        }
        Ok(rest)
    }

    /// A decoration or an execution mode with its operands. One that takes ids becomes its form with literals.
    pub(super) fn numbers_node(
        &self,
        target: Option<Value<'m>>,
        pieces: impl Iterator<Item = Piece>,
    ) -> Result<Metadata<'m>> {
        let operands = pieces.map(|piece| match piece {
            Piece::String(text) => Ok(self.module.metadata_string(&text)),
            _ => Ok(self.module.metadata_i32(self.literal(&piece)?)),
        });
        let operands = target.map(|target| Ok(Metadata::of(target))).into_iter().chain(operands);
        Ok(self.module.metadata_node(&operands.collect::<Result<Vec<_>>>()?))
    }

    pub(super) fn literal(&self, piece: &Piece) -> Result<u32> {
        use rspirv::dr::Operand::{Decoration as Decorates, ExecutionMode as Mode};
        use spirv::ExecutionMode::*;
        Ok(match piece {
            Piece::Id(id) => self.fixed_number(*id, "the operand of a decoration or an execution mode")? as u32,
            Piece::Enumerant(_, Decorates(Decoration::AlignmentId)) => Decoration::Alignment as u32,
            Piece::Enumerant(_, Decorates(Decoration::MaxByteOffsetId)) => Decoration::MaxByteOffset as u32,
            Piece::Enumerant(_, Mode(LocalSizeId)) => LocalSize as u32,
            Piece::Enumerant(_, Mode(LocalSizeHintId)) => LocalSizeHint as u32,
            Piece::Enumerant(_, Mode(SubgroupsPerWorkgroupId)) => SubgroupsPerWorkgroup as u32,
            Piece::Literal(word) | Piece::Enumerant(word, _) => *word,
            Piece::String(_) => return Err(invalid!("a string is where a number is needed")),
        })
    }

    /// Whether the decoration has a form of its own, which it now has been given.
    fn apply_decoration(
        &mut self,
        owner: Value<'m>,
        declared: Id,
        place: Place,
        found: &Decorated<'m>,
    ) -> Result<bool> {
        use Decoration::*;
        let (function, mut flags) = (owner.as_function(), owner.flags());
        let own_place = if function.is_some() && place == Place::Whole { Place::Result } else { place };
        let number = || match found.decoration {
            AlignmentId | MaxByteOffsetId => self.fixed_number(found.operands[0], "an alignment or an offset"),
            _ => Ok(u64::from(found.operands[0])),
        };
        let table = match place {
            Place::Parameter(_) => ON_PARAMETERS,
            _ if function.is_some() => ON_FUNCTIONS,
            _ if owner.is_global_variable() => ON_GLOBALS,
            _ => &[],
        };
        if let Some(row) = table.iter().find(|row| row.decoration == found.decoration) {
            owner.add_text_attribute(
                place,
                row.names[0],
                &if row.has_number { number()?.to_string() } else { String::new() },
            );
            return Ok(true);
        }
        let ty = match (function, own_place) {
            (Some(function), Place::Parameter(index)) => function.parameter(index).ty(),
            (Some(function), _) => function.signature().result(),
            _ => owner.ty(),
        };
        match found.decoration {
            LinkageAttributes | BuiltIn | SpecId => {}
            // The builtin's name has these.
            SaturatedConversion | FPRoundingMode
                if owner.callee().is_some_and(|callee| callee.inspect_name(|name| name.contains("onvert"))) => {}
            UniformId => {}
            NoSignedWrap | NoUnsignedWrap => {
                *(if found.decoration == NoSignedWrap { &mut flags.nsw } else { &mut flags.nuw }) = true;
                owner.with_flags(flags);
            }
            FPFastMathMode => {
                let mode = self::FPFastMathMode::from_bits_truncate(found.operands[0]);
                owner.set_fast_math(FastMath(
                    FAST_MATH.iter().filter(|row| mode.contains(row.1)).fold(0, |flags, row| flags | row.0.0),
                ));
            }
            Constant if owner.is_global_variable() => owner.make_read_only(),
            Alignment | AlignmentId if owner.is(Opcode::Alloca) || owner.is_global_variable() => {
                owner.set_alignment(checked_alignment(number()?)?)
            }
            Alignment | AlignmentId if function.is_some() && ty.address_space().is_some() => {
                owner.add_number_attribute(own_place, "align", checked_alignment(number()?)?.into())
            }
            // Translators mean by it that so many bytes can be read, but the specification does not.
            MaxByteOffset | MaxByteOffsetId
                if !self.is_native() && function.is_some() && ty.address_space().is_some() && number()? > 0 =>
            {
                owner.add_number_attribute(own_place, "dereferenceable", number()?);
            }
            SingleElementVectorINTEL if owner.is_global() => {
                let ty = owner.held_type().unwrap_or(ty);
                let is_restored =
                    std::iter::successors(Some(ty), |ty| ty.pointee()).any(|ty| ty.is_vector() && ty.lanes() == 1);
                if !is_restored {
                    owner.add_text_attribute(own_place, ONE_LANE, &found.operands.first().unwrap_or(&0).to_string());
                }
            }
            FuncParamAttr if function.is_some() => {
                return self.parameter_attribute(owner, own_place, ty, declared, found.operands[0]);
            }
            AliasScopeINTEL | NoAliasINTEL => {
                let kind = ALIAS_LISTS[usize::from(found.decoration == NoAliasINTEL)].0;
                owner.set_attachment(kind, self.alias_list(found.operands[0])?);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn parameter_attribute(
        &self,
        function: Value<'m>,
        place: Place,
        ty: Type<'m>,
        declared: Id,
        attribute: u32,
    ) -> Result<bool> {
        let Some((attribute, name)) = FunctionParameterAttribute::from_u32(attribute)
            .and_then(|attribute| Some((attribute, left(PARAMETER_ATTRIBUTES, attribute)?)))
        else {
            return Ok(false);
        };
        let fits = match name.ends_with("ext") {
            true => ty.int_bits().is_some(),
            false => ty.address_space().is_some() && place != Place::Result,
        };
        match place {
            _ if !fits => return Ok(false),
            Place::Parameter(_) if holds_type(attribute) => {
                let held = ty.pointee().map_or_else(|| self.pointee(declared), Ok)?;
                ensure!(held.is_sized(), "an argument is passed by value, but {held} has no size");
                function.add_type_attribute(place, name, held);
            }
            _ => function.add_number_attribute(place, name, 0),
        }
        Ok(true)
    }

    pub(super) fn alias_list(&self, id: Id) -> Result<Metadata<'m>> {
        match self.entry(id) {
            Entry::Node(list) => Ok(list),
            _ => Err(invalid!("%{id} is not a list of alias scopes")),
        }
    }
}
