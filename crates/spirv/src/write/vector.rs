//! Taking vectors and aggregates apart, and putting them together.

use super::{Object, Writer};
use crate::error::Result;
use genx::llvm::{Opcode, Value};
use spirv::Op;

const UNDEFINED_LANE: u32 = u32::MAX;

impl<'m> Writer<'m> {
    pub(super) fn composite(&mut self, opcode: Opcode, instruction: Value<'m>) -> Result<Object> {
        let (source, ty) = (instruction.operand(0), self.result_type(instruction)?);
        let lanes = source.ty().lanes();
        let x = self.operand(source)?;
        match opcode {
            Opcode::ExtractValue => Ok(self.op(Op::CompositeExtract, ty, &[&[x.id], instruction.indices()].concat())),
            Opcode::InsertValue => {
                let part = self.typed_operand(instruction.operand(1))?;
                Ok(self.op(Op::CompositeInsert, ty, &[&[part.id, x.id], instruction.indices()].concat()))
            }
            Opcode::ExtractElement if lanes == 1 => Ok(x),
            Opcode::InsertElement if lanes == 1 => self.operand(instruction.operand(1)),
            Opcode::ExtractElement => Ok(match instruction.operand(1).as_int() {
                Some(lane) if lane < lanes.into() => self.lane(x, lane as u32),
                _ => {
                    let lane = self.lane_index(instruction.operand(1))?;
                    self.op(Op::VectorExtractDynamic, self.scalar_of(x.ty), &[x.id, lane.id])
                }
            }),
            Opcode::InsertElement => {
                let element = self.operand_as(instruction.operand(1), self.scalar_of(x.ty))?;
                Ok(match instruction.operand(2).as_int() {
                    Some(lane) if lane < lanes.into() => {
                        self.op(Op::CompositeInsert, x.ty, &[element.id, x.id, lane as u32])
                    }
                    _ => {
                        let lane = self.lane_index(instruction.operand(2))?;
                        self.op(Op::VectorInsertDynamic, x.ty, &[x.id, element.id, lane.id])
                    }
                })
            }
            _ => {
                let y = self.operand_as(instruction.operand(1), x.ty)?;
                let mask: Vec<_> = instruction.shuffle_mask().map(|lane| lane.unwrap_or(UNDEFINED_LANE)).collect();
                Ok(self.shuffle(x, y, &mask))
            }
        }
    }

    /// An operand with the type that its LLVM type has by itself, as in a field.
    pub(super) fn typed_operand(&mut self, value: Value<'m>) -> Result<Object> {
        let ty = self.result_type(value)?;
        self.operand_as(value, ty)
    }

    fn lane_index(&mut self, index: Value<'m>) -> Result<Object> {
        let index = self.operand(index)?;
        Ok(self.without_booleans(index, false))
    }

    pub(super) fn lane(&mut self, x: Object, lane: u32) -> Object {
        if self.lanes(x.ty) == 1 { x } else { self.op(Op::CompositeExtract, self.scalar_of(x.ty), &[x.id, lane]) }
    }

    pub(super) fn splat(&mut self, scalar: Object, lanes: u32) -> Object {
        self.shuffle(scalar, scalar, &vec![0; lanes as usize])
    }

    /// The operands and the result may be scalars.
    pub(super) fn shuffle(&mut self, x: Object, y: Object, mask: &[u32]) -> Object {
        let (lanes, ty) = (self.lanes(x.ty), self.vector(self.scalar_of(x.ty), mask.len() as u32));
        match *mask {
            [UNDEFINED_LANE] => self.simple_constant(Op::Undef, ty),
            [lane] => self.lane(if lane < lanes { x } else { y }, lane % lanes),
            _ if lanes == 1 => {
                let undefined = self.simple_constant(Op::Undef, ty);
                let mut pair = self.op(Op::CompositeInsert, ty, &[x.id, undefined.id, 0]);
                if mask.contains(&1) {
                    pair = self.op(Op::CompositeInsert, ty, &[y.id, pair.id, 1]);
                }
                self.shuffle(pair, undefined, mask)
            }
            _ => self.op(Op::VectorShuffle, ty, &[&[x.id, y.id], mask].concat()),
        }
    }

    /// A struct or a vector of these parts. The driver's translator takes only constants in `OpCompositeConstruct`.
    pub(super) fn pack(&mut self, ty: crate::Id, fields: &[Object]) -> Object {
        let undefined = self.simple_constant(Op::Undef, ty);
        fields
            .iter()
            .zip(0..)
            .fold(undefined, |whole, (field, index)| self.op(Op::CompositeInsert, ty, &[field.id, whole.id, index]))
    }
}
