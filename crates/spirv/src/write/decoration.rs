//! Attributes, flags and metadata as decorations.

use super::{Section, Writer};
use crate::Id;
use crate::error::{Result, invalid};
use crate::format::binary::string_words;
use crate::tables::capability;
use crate::tables::decoration::*;
use genx::llvm::detail::{Metadata, Place};
use genx::llvm::{Type, Value};
use spirv::{Decoration, FPFastMathMode, FunctionParameterAttribute, Op};

/// The words for the numbers and strings of a node, from operand `first` on.
pub fn metadata_words(node: Metadata<'_>, first: usize) -> Result<Vec<u32>> {
    let words = node.operands().skip(first).map(|operand| match (operand.as_int(), operand.as_string()) {
        (Some(number), _) => Ok(vec![number as u32]),
        (_, Some(text)) => Ok(string_words(&text).collect()),
        _ => Err(invalid!("SPIR-V metadata may hold only numbers and strings")),
    });
    Ok(words.collect::<Result<Vec<_>>>()?.concat())
}

/// The number that the first of these attributes to be present holds.
pub fn attribute_number(owner: Value<'_>, place: Place, names: &[&str]) -> Result<Option<u32>> {
    let found = names.iter().find_map(|name| Some((name, owner.text_attribute(place, name)?)));
    found.map(|(name, text)| text.parse().map_err(|_| invalid!("\"{name}\" needs a number, not {text:?}"))).transpose()
}

/// Those that a function or a call has at `place`.
pub fn attributes(owner: Value<'_>, place: Place) -> impl Iterator<Item = FunctionParameterAttribute> {
    let is_present = move |&&(name, attribute): &&(&str, _)| match holds_type(attribute) {
        true => owner.type_attribute(place, name).is_some(),
        false => owner.number_attribute(place, name).is_some(),
    };
    PARAMETER_ATTRIBUTES.iter().filter(is_present).map(|row| row.1)
}

impl<'m> Writer<'m> {
    pub(super) fn text_attributes(
        &mut self,
        id: Id,
        owner: Value<'m>,
        place: Place,
        table: &[TextAttribute],
    ) -> Result<()> {
        for row in table.iter().filter(|row| row.names.iter().any(|name| owner.text_attribute(place, name).is_some())) {
            let number = if row.has_number { attribute_number(owner, place, row.names)? } else { None };
            self.out.decorate(id, row.decoration, number.as_slice());
        }
        Ok(())
    }

    /// Notes that what is now a scalar, or points to one, was a vector of one lane.
    pub(super) fn one_lane(&mut self, id: Id, owner: Value<'m>, place: Place, ty: Type<'m>) {
        let pointer_depth = |ty| std::iter::successors(Some(ty), |ty: &Type<'_>| ty.pointee()).count() as u32 - 1;
        let is_pointer = |ty: Type<'_>| owner.is_global_variable() || ty.scalar().address_space().is_some();
        let innermost = std::iter::successors(Some(ty), |ty| ty.pointee()).last().unwrap_or(ty);
        let depth = match owner.text_attribute(place, ONE_LANE) {
            Some(text) => text.parse().unwrap_or(0),
            None if self.is_vector_compute && innermost.is_vector() && innermost.lanes() == 1 => {
                pointer_depth(innermost.scalar()).max(innermost.scalar().address_space().is_some().into())
            }
            None => return,
        };
        self.out.decorate(id, Decoration::SingleElementVectorINTEL, is_pointer(ty).then_some(depth).as_slice());
    }

    pub(super) fn parameter_attributes(&mut self, id: Id, function: Value<'m>, place: Place) {
        for attribute in
            attributes(function, place).filter(|&attribute| place != Place::Result || affects_passing(attribute))
        {
            self.out.decorate(id, Decoration::FuncParamAttr, &[attribute as u32]);
        }
        for &(name, decoration) in POINTER_NUMBERS.iter().filter(|_| place != Place::Result) {
            let number = function.number_attribute(place, name).and_then(|number| u32::try_from(number).ok());
            if let Some(number) = number.filter(|_| decoration == Decoration::Alignment || self.allows_version(1)) {
                self.out.decorate(id, decoration, &[number]);
            }
        }
    }

    pub(super) fn alignment(&mut self, id: Id, variable: Value<'m>) {
        if let Some(alignment @ 1..) = variable.alignment() {
            self.out.decorate(id, Decoration::Alignment, &[alignment]);
        }
    }

    pub(super) fn listed_decorations(&mut self, id: Id, owner: Value<'m>) -> Result<()> {
        owner.attachment(DECORATIONS).map_or(Ok(()), |list| self.decoration_list(id, list))
    }

    pub(super) fn decoration_list(&mut self, id: Id, list: Metadata<'m>) -> Result<()> {
        for node in list.operands() {
            self.out.add_once(Section::Decorations, Op::Decorate, [id].into_iter().chain(metadata_words(node, 0)?));
        }
        Ok(())
    }

    /// The promises that an arithmetic instruction makes, as far as they can be written.
    pub(super) fn promises(&mut self, id: Id, instruction: Value<'m>) {
        let (flags, fast_math) = (instruction.flags(), instruction.fast_math());
        if (flags.nsw || flags.nuw) && (self.allows_version(4) || self.allows(capability::NO_WRAP)) {
            for (is_set, decoration) in [(flags.nsw, Decoration::NoSignedWrap), (flags.nuw, Decoration::NoUnsignedWrap)]
            {
                if is_set {
                    self.out.add(Section::Decorations, Op::Decorate, [id, decoration as u32]);
                }
            }
        }
        let modes = FAST_MATH.iter().filter(|row| fast_math.contains(row.0)).map(|row| row.1);
        let mode = match modes.fold(FPFastMathMode::NONE, FPFastMathMode::union) {
            mode if mode.contains(FPFastMathMode::FAST) => FPFastMathMode::FAST.bits(),
            mode if mode.is_empty() || self.allows(capability::FAST_MATH) => mode.bits(),
            mode => mode.bits() & 0xffff,
        };
        if mode != 0 {
            self.out.add(Section::Decorations, Op::Decorate, [id, Decoration::FPFastMathMode as u32, mode]);
        }
    }

    /// The list for `!alias.scope` or `!noalias`. They are only hints, so without the extension there is none.
    pub(super) fn alias_list(&mut self, instruction: Value<'m>, kind: &str) -> Option<Id> {
        let list = instruction.attachment(kind).filter(|_| self.allows(capability::ALIASING))?;
        Some(self.alias_node(list, Op::AliasScopeListDeclINTEL))
    }

    fn alias_node(&mut self, node: Metadata<'m>, op: Op) -> Id {
        if let Some(&id) = self.alias_nodes.get(&node) {
            return id;
        }
        let parts: Vec<_> = match op {
            Op::AliasScopeListDeclINTEL => {
                node.operands().map(|scope| self.alias_node(scope, Op::AliasScopeDeclINTEL)).collect()
            }
            Op::AliasScopeDeclINTEL => {
                node.get(1).map(|domain| self.alias_node(domain, Op::AliasDomainDeclINTEL)).into_iter().collect()
            }
            _ => Vec::new(),
        };
        let id = self.out.new_id();
        self.out.add(Section::Aliasing, op, [id].into_iter().chain(parts));
        self.alias_nodes.insert(node, id);
        id
    }
}
