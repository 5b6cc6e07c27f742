//! Operands of selected instructions as IR: the regions, extensions and broadcasts that the driver folds into the
//! instruction that reads them.

use super::read::Origin;
use crate::halves::as_words;
use genx::llvm::{Opcode, Type, Value};
use genx::{Builder, Region};
use genx_graph::{Action, Operand, Piece, Program, Source};
use rustc_hash::FxHashMap;

/// What an operand is read as.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    pub lanes: u32,
    pub bits: u8,
}

pub struct Views<'a, 'm> {
    pub builder: &'a Builder<'m>,
    pub program: &'a Program,
    pub origins: &'a [Origin<'m>],
    /// The result of each instruction written so far.
    pub results: Vec<Option<Value<'m>>>,
    constants: FxHashMap<(u32, Shape), Value<'m>>,
    /// Valid only from where they were made on, so [`Self::forget`] drops them.
    views: FxHashMap<(Operand, Shape), Value<'m>>,
    /// Values recast as vectors of narrower elements, by the step that first needed them.
    casts: FxHashMap<(Value<'m>, u32, u8), Value<'m>>,
}

impl<'a, 'm> Views<'a, 'm> {
    pub fn new(builder: &'a Builder<'m>, program: &'a Program, origins: &'a [Origin<'m>]) -> Self {
        let (constants, views, casts) = Default::default();
        Self { builder, program, origins, results: vec![None; program.instructions.len()], constants, views, casts }
    }

    /// Call it on moving to another block.
    pub fn forget(&mut self) {
        // New maps, since clearing takes as long as a map was ever large.
        (self.views, self.casts) = Default::default();
    }

    pub fn ty(&self, Shape { lanes, bits }: Shape) -> Type<'m> {
        let scalar = self.builder.module().int_type(bits.into());
        if lanes == 1 { scalar } else { scalar.vector(lanes) }
    }

    pub fn origin(&self, source: Source) -> Option<Origin<'m>> {
        let Source::Result(index) = source else { return None };
        let Action::Input(number) = self.program.instructions[index as usize].action else { return None };
        Some(self.origins[number as usize])
    }

    pub fn lanes(&self, operand: Operand) -> u32 {
        match operand.source {
            Source::Const(_) => 1,
            Source::Result(index) => self.program.instructions[index as usize].lanes,
        }
    }

    /// `operand` as an integer of `shape`: a scalar if that has one lane.
    pub fn read(&mut self, operand: Operand, shape: Shape) -> Value<'m> {
        let index = match operand.source {
            Source::Const(bits) => {
                let ty = self.constants.get(&(bits, shape)).copied().ok_or_else(|| self.ty(shape));
                return ty.unwrap_or_else(|ty| *self.constants.entry((bits, shape)).or_insert(ty.int(bits.into())));
            }
            Source::Result(index) => index as usize,
        };
        let instruction = &self.program.instructions[index];
        let is_as_made = instruction.lanes == shape.lanes
            && operand.piece.bits == shape.bits
            && operand.piece.index == 0
            && !operand.negated;
        if let Some(result) = self.results[index]
            .filter(|result| is_as_made && result.ty().scalar().int_bits() == Some(shape.bits.into()))
        {
            return result;
        }
        if let Some(&view) = self.views.get(&(operand, shape)) {
            return view;
        }
        let view = if operand.negated {
            let positive = self.read(Operand { negated: false, ..operand }, shape);
            self.builder.binary(Opcode::Sub, positive.ty().zero(), positive)
        } else {
            // Reading fewer bits than the piece has is reading a smaller piece.
            let Piece { bits, index: at, signed } = operand.piece;
            let piece = if shape.bits < bits {
                Piece { bits: shape.bits, index: at * (bits / shape.bits), signed }
            } else {
                operand.piece
            };
            let piece = self.piece(index, piece, shape.lanes);
            self.builder.resize(piece, self.ty(shape), signed)
        };
        self.views.insert((operand, shape), view);
        view
    }

    /// `operand` as a flag of `lanes`.
    pub fn flag(&mut self, operand: Operand, lanes: u32) -> Value<'m> {
        let shape = Shape { lanes, bits: 1 };
        let Source::Result(index) = operand.source else { return self.read(operand, shape) };
        let flag = self.made(index as usize);
        if flag.ty().lanes() == lanes {
            return flag;
        }
        *self.views.entry((operand, shape)).or_insert_with(|| self.builder.spread_flag(flag, lanes))
    }

    pub fn float(&mut self, operand: Operand, lanes: u32) -> Value<'m> {
        let ty = self.ty(Shape { lanes, bits: 32 }).with_scalar(self.builder.module().float_type(32));
        if let Source::Result(index) = operand.source
            && operand.piece == Piece::WHOLE
            && let Some(float) = self.results[index as usize].filter(|result| result.ty() == ty && !operand.negated)
        {
            return float;
        }
        let bits = self.read(operand, Shape { lanes, bits: 32 });
        self.builder.bitcast(bits, ty)
    }

    /// The result of an instruction, or the value of an input, as a scalar if it has one lane.
    fn made(&mut self, index: usize) -> Value<'m> {
        if let Some(result) = self.results[index] {
            return result;
        }
        let Some(Origin::Value { value, signed }) = self.origin(Source::Result(index as u32)) else {
            unreachable!("an operand comes before its user")
        };
        let (builder, scalar) = (self.builder, value.ty().scalar());
        let value = if value.ty().lanes() == 1 { builder.bitcast(value, scalar) } else { value };
        match (scalar.int_bits(), scalar.float_bits()) {
            (Some(1 | 8 | 16 | 32), _) | (_, Some(32)) => value,
            (Some(_), _) => builder.resize(value, value.ty().with_int(32), signed),
            (_, Some(_)) => builder.cast(Opcode::FPExt, value, value.ty().with_scalar(builder.module().float_type(32))),
            _ => builder.cast(Opcode::PtrToInt, value, value.ty().with_int(32)),
        }
    }

    /// A piece of each lane, spread over `lanes` if there is only one.
    fn piece(&mut self, index: usize, piece: Piece, lanes: u32) -> Value<'m> {
        let instruction = &self.program.instructions[index];
        let (whole, skipped) = match self.origin(Source::Result(index as u32)) {
            Some(Origin::Half { whole, index }) => (whole, index * (32 / piece.bits)),
            _ => (self.made(index), 0),
        };
        let (builder, result) = (self.builder, self.ty(Shape { lanes, bits: piece.bits }));
        let lane_bits = builder.module().bits_of(whole.ty().scalar()) as u32;
        let per_lane = lane_bits / u32::from(piece.bits);
        if per_lane == 1 && instruction.lanes == lanes {
            return builder.bitcast(whole, result);
        }
        let elements = *self.casts.entry((whole, instruction.step, piece.bits)).or_insert_with(|| {
            let is_pointer = whole.ty().scalar().address_space().is_some();
            let whole = if is_pointer { builder.cast(Opcode::PtrToInt, whole, whole.ty().with_int(64)) } else { whole };
            match (lane_bits, piece.bits) {
                (64, 32) => as_words(builder, whole),
                _ => builder.bitcast(whole, result.scalar().vector(instruction.lanes * per_lane)),
            }
        });
        let stride = if instruction.lanes == 1 { 0 } else { per_lane as i32 };
        builder.read_region_as(result, elements, Region::row(lanes, stride, (skipped + piece.index).into()), None)
    }
}
