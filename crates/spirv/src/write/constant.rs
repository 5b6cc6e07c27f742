//! Constants, and operands in general.

use super::pointee::is_opaque_pointer;
use super::{Object, Writer};
use crate::Id;
use crate::error::{Result, invalid, unsupported};
use genx::llvm::{Type, Value};
use spirv::{Decoration, Op};

fn is_opaque_string(value: Value<'_>) -> bool {
    let is_bytes = |held: Type<'_>| held.array_length().is_some() && held.element().and_then(Type::int_bits) == Some(8);
    value.is_read_only_global() && is_opaque_pointer(value) && value.held_type().is_some_and(is_bytes)
}

impl<'m> Writer<'m> {
    pub(super) fn operand(&mut self, value: Value<'m>) -> Result<Object> {
        match self.body.values.get(&value) {
            Some(&object) => Ok(object),
            None if value.is_constant_expression() && !self.in_constant => self.expression(value),
            // The driver's `printf` knows a string by its type, and an opaque pointer would point to the whole array.
            None if self.options.intel_driver && !self.in_constant && is_opaque_string(value) => {
                let (array, byte) = (self.constant(value)?, self.int(8));
                self.pointing_to(array, byte)
            }
            None if value.is_constant() => self.constant(value),
            None => {
                let address =
                    self.builtin_place(value).map(|_| self.nested(|writer| writer.instruction(value))).transpose()?;
                address.flatten().ok_or_else(|| unsupported!("the operand {value}"))
            }
        }
    }

    /// An operand with the pointee that its user needs.
    pub(super) fn operand_as(&mut self, value: Value<'m>, ty: Id) -> Result<Object> {
        if value.is_undef() || value.is_zero() && value.ty().scalar().address_space().is_some() {
            return Ok(self.simple_constant(if value.is_undef() { Op::Undef } else { Op::ConstantNull }, ty));
        }
        let object = self.operand(value)?;
        self.coerce(object, ty)
    }

    pub(super) fn operands(&mut self, values: impl IntoIterator<Item = Value<'m>>) -> Result<Vec<Object>> {
        values.into_iter().map(|value| self.operand(value)).collect()
    }

    fn expression(&mut self, value: Value<'m>) -> Result<Object> {
        let result = self.nested(|writer| value.with_instruction(|instruction| writer.instruction(instruction)))?;
        result.ok_or_else(|| unsupported!("the constant {value}"))
    }

    pub(super) fn constant(&mut self, value: Value<'m>) -> Result<Object> {
        if let Some(&object) = self.constants.get(&value) {
            return Ok(object);
        }
        let outer = std::mem::replace(&mut self.in_constant, true);
        let object = self.nested(|writer| writer.new_constant(value));
        self.in_constant = outer;
        self.constants.insert(value, object?);
        Ok(self.constants[&value])
    }

    fn new_constant(&mut self, value: Value<'m>) -> Result<Object> {
        if value.is_constant_expression() {
            return self.expression(value);
        } else if value.is_global() {
            return self.global(value);
        }
        let ty = self.result_type(value)?;
        if value.is_undef() {
            return Ok(self.simple_constant(Op::Undef, ty));
        } else if let Some(words) = value.as_words() {
            return Ok(self.scalar_constant(ty, &words.collect::<Vec<_>>()));
        } else if value.is_zero() {
            return Ok(self.simple_constant(Op::ConstantNull, ty));
        }
        let elements: Vec<_> = (0..).map_while(|index| value.const_element(index)).collect();
        let mut objects: Vec<Object> = Vec::with_capacity(elements.len());
        for (index, &element) in elements.iter().enumerate() {
            let object = match objects.last() {
                Some(&last) if elements[index - 1] == element => last,
                _ => self.result_type(element).and_then(|ty| self.operand_as(element, ty))?,
            };
            objects.push(object);
        }
        match objects[..] {
            [] => Err(unsupported!("the constant {value}")),
            [only] if value.ty().is_vector() => Ok(only),
            _ => Ok(self.composite_constant(ty, &objects)),
        }
    }

    pub(super) fn composite_constant(&mut self, ty: Id, parts: &[Object]) -> Object {
        let is_open = |part: &Object| {
            use Op::*;
            matches!(
                self.out.definition(part.id).0,
                SpecConstant | SpecConstantTrue | SpecConstantFalse | SpecConstantComposite | SpecConstantOp
            )
        };
        let op = if parts.iter().any(is_open) { Op::SpecConstantComposite } else { Op::ConstantComposite };
        Object { id: self.out.shared(op, Some(ty), &parts.iter().map(|part| part.id).collect::<Vec<_>>()), ty }
    }

    pub(super) fn simple_constant(&mut self, op: Op, ty: Id) -> Object {
        // The driver's translator takes no null for a scalar number.
        if op == Op::ConstantNull && matches!(self.out.definition(ty).0, Op::TypeInt | Op::TypeFloat | Op::TypeBool) {
            return self.number(ty, 0);
        }
        Object { id: self.out.shared(op, Some(ty), &[]), ty }
    }

    fn scalar_constant(&mut self, ty: Id, words: &[u32]) -> Object {
        match self.kind(ty) {
            Op::TypeBool => self.simple_constant(if words[0] == 0 { Op::ConstantFalse } else { Op::ConstantTrue }, ty),
            _ => Object { id: self.out.shared(Op::Constant, Some(ty), words), ty },
        }
    }

    /// The low bits of `bits`, extended by their sign if need be, in every lane of a number type.
    pub(super) fn number(&mut self, ty: Id, bits: u64) -> Object {
        let width = self.bits(ty);
        let word = |low: u32| (bits as i64 >> low.min(63)) as u32 & u32::MAX >> 32u32.saturating_sub(width - low);
        let scalar = self.scalar_constant(self.scalar_of(ty), &(0..width).step_by(32).map(word).collect::<Vec<_>>());
        match self.lanes(ty) {
            1 => scalar,
            lanes => self.composite_constant(ty, &vec![scalar; lanes as usize]),
        }
    }

    /// A constant with a number of the type `scalar` in each lane.
    pub(super) fn numbers(&mut self, scalar: Id, lanes: u32, bits: impl Fn(u64) -> u64) -> Object {
        let parts: Vec<_> = (0..lanes).map(|lane| self.number(scalar, bits(lane.into()))).collect();
        let ty = self.vector(scalar, lanes);
        if lanes == 1 { parts[0] } else { self.composite_constant(ty, &parts) }
    }

    pub(super) fn word(&mut self, word: u32) -> Object {
        let ty = self.int(32);
        self.number(ty, word.into())
    }

    pub(super) fn spec_constant(&mut self, spec_id: Value<'m>, default: Value<'m>) -> Result<Object> {
        let parts = spec_id.as_int().zip(default.as_words());
        let (spec_id, words) =
            parts.ok_or_else(|| invalid!("a specialization constant needs a constant id and default"))?;
        let (spec_id, words, ty) = (spec_id as u32, words.collect::<Vec<_>>(), self.result_type(default)?);
        let (op, words) = match words[..] {
            [0] if self.kind(ty) == Op::TypeBool => (Op::SpecConstantFalse, &[][..]),
            _ if self.kind(ty) == Op::TypeBool => (Op::SpecConstantTrue, &[][..]),
            _ => (Op::SpecConstant, &words[..]),
        };
        Ok(*self.spec_constants.entry((spec_id, default)).or_insert_with(|| {
            let id = self.out.new_id();
            self.out.define(id, op, [ty, id].iter().chain(words).copied());
            self.out.decorate(id, Decoration::SpecId, &[spec_id]);
            Object { id, ty }
        }))
    }
}
