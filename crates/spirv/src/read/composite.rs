//! Taking vectors and aggregates apart, and putting them together.

use super::types::{is_integer, is_pointer};
use super::{Reader, first};
use crate::error::{Result, ensure, invalid, unsupported};
use genx::llvm::{Type, TypeKind, Value};
use spirv::Op;

/// LLVM spells a constant array out to change one element, and a copy goes element by element.
const MAX_ELEMENTS: u32 = 1 << 16;

/// The type of a lane, an element or a field.
fn part(whole: Type<'_>, index: u32) -> Result<Type<'_>> {
    let length = if whole.is_vector() { Some(whole.lanes()) } else { whole.array_length() };
    whole
        .field(index)
        .or(whole.element().filter(|_| Some(index) < length))
        .ok_or_else(|| invalid!("{whole} has no part {index}"))
}

impl<'m> Reader<'m> {
    /// `None` if `op` is not such an instruction.
    pub(super) fn composite(&mut self, op: Op, ty: Type<'m>, inputs: &[u32]) -> Result<Option<Value<'m>>> {
        Ok(Some(match op {
            Op::CompositeConstruct => self.construct(ty, inputs)?,
            Op::CompositeExtract => {
                let whole = self.value(first::<1>(inputs)?[0])?;
                inputs[1..].iter().try_fold(whole, |whole, &index| self.extract(whole, index))?
            }
            Op::CompositeInsert => {
                let ([new, whole], path) = (first(inputs)?, &inputs[2..]);
                let mut levels = vec![self.value(whole)?];
                let mut inner = levels[0].ty();
                for (depth, &index) in path.iter().enumerate() {
                    inner = part(inner, index)?;
                    if depth + 1 < path.len() {
                        levels.push(self.extract(levels[depth], index)?);
                    }
                }
                let new = self.value_as(new, inner)?;
                levels.into_iter().zip(path).try_rfold(new, |new, (whole, &index)| self.insert(whole, new, index))?
            }
            Op::VectorExtractDynamic => {
                let vector = self.single(inputs, |ty| ty.is_vector())?;
                let lane = self.single(&inputs[1..], |ty| is_integer(ty) && !ty.is_vector())?;
                self.builder.extract_element(vector, lane)
            }
            Op::VectorInsertDynamic => {
                let (vector, [_, element]) = (self.single(inputs, |ty| ty.is_vector())?, first(inputs)?);
                let (element, lane) = (
                    self.value_as(element, vector.ty().scalar())?,
                    self.single(&inputs[2..], |ty| is_integer(ty) && !ty.is_vector())?,
                );
                self.builder.insert_element(vector, element, lane)
            }
            Op::VectorShuffle => self.shuffle(inputs)?,
            Op::CopyLogical => self.value(first::<1>(inputs)?[0]).and_then(|value| self.adapt(value, ty))?,
            _ => return Ok(None),
        }))
    }

    fn extract(&self, whole: Value<'m>, index: u32) -> Result<Value<'m>> {
        part(whole.ty(), index)?;
        Ok(if whole.ty().is_vector() {
            self.builder.extract_element(whole, self.i32(index))
        } else {
            self.builder.extract_value(whole, index)
        })
    }

    fn insert(&self, whole: Value<'m>, new: Value<'m>, index: u32) -> Result<Value<'m>> {
        if whole.is_constant() && whole.ty().array_length() > Some(MAX_ELEMENTS) {
            return Err(unsupported!("inserting into a constant array of more than {MAX_ELEMENTS} elements"));
        }
        Ok(if whole.ty().is_vector() {
            self.builder.insert_element(whole, new, self.i32(index))
        } else {
            self.builder.insert_value(whole, new, index)
        })
    }

    pub(super) fn construct(&mut self, ty: Type<'m>, ids: &[u32]) -> Result<Value<'m>> {
        let mut parts = Vec::with_capacity(ids.len());
        for &id in ids {
            let (value, expected) = (self.value(id)?, part(ty, parts.len() as u32)?);
            if ty.is_vector() && value.ty().is_vector() && value.ty().scalar() == expected {
                parts.extend((0..value.ty().lanes()).map(|lane| self.builder.extract_element(value, self.i32(lane))));
            } else {
                parts.push(if value.ty() == expected { value } else { self.value_as(id, expected)? });
            }
        }
        let count = parts.len() as u32;
        let is_whole = ty.is_sized() && matches!(ty.kind(), TypeKind::Vector | TypeKind::Array | TypeKind::Struct);
        let length =
            if ty.is_vector() { ty.lanes() } else { ty.array_length().unwrap_or_else(|| ty.fields().count() as u32) };
        ensure!(is_whole && count == length, "{count} parts do not make {ty}");
        if let Some(constant) = ty.aggregate(&parts) {
            return Ok(constant);
        }
        // The constant parts go in at once.
        let constants: Vec<_> =
            parts.iter().map(|part| if part.is_constant() { *part } else { part.ty().undef() }).collect();
        let start = ty.aggregate(&constants).ok_or_else(|| invalid!("its parts do not make {ty}"))?;
        parts
            .into_iter()
            .zip(0..)
            .filter(|(part, _)| !part.is_constant())
            .try_fold(start, |whole, (part, index)| self.insert(whole, part, index))
    }

    fn shuffle(&mut self, inputs: &[u32]) -> Result<Value<'m>> {
        let (x, y) = (self.single(inputs, |ty| ty.is_vector())?, self.single(&inputs[1..], |ty| ty.is_vector())?);
        let (mask, x_lanes, y_lanes) = (&inputs[2..], x.ty().lanes(), y.ty().lanes());
        ensure!(x.ty().scalar() == y.ty().scalar() && !mask.is_empty(), "it cannot shuffle {} with {}", x.ty(), y.ty());
        ensure!(mask.iter().all(|&lane| lane < x_lanes + y_lanes || lane == u32::MAX), "a lane is out of range");
        // LLVM wants both of one length.
        let lanes = x_lanes.max(y_lanes);
        let [x, y] = [x, y].map(|vector| match vector.ty().lanes() {
            own if own == lanes => vector,
            own => {
                self.builder.shuffle(vector, vector.ty().undef(), (0..lanes).map(|lane| (lane < own).then_some(lane)))
            }
        });
        Ok(self.builder.shuffle(
            x,
            y,
            mask.iter()
                .map(|&lane| (lane != u32::MAX).then(|| if lane < x_lanes { lane } else { lane - x_lanes + lanes })),
        ))
    }

    /// The same data as `ty`, which may differ in the names of structs, in pointees and in vectors of one lane.
    pub(super) fn adapt(&self, value: Value<'m>, ty: Type<'m>) -> Result<Value<'m>> {
        let mut budget = MAX_ELEMENTS;
        self.adapt_within(value, ty, &mut budget)
    }

    fn adapt_within(&self, value: Value<'m>, ty: Type<'m>, budget: &mut u32) -> Result<Value<'m>> {
        let from = value.ty();
        let count = |ty: Type<'_>| {
            ty.array_length().or((ty.kind() == TypeKind::Struct && ty.is_sized()).then(|| ty.fields().count() as u32))
        };
        if let Some(parts) = count(ty).filter(|&parts| from != ty && count(from) == Some(parts)) {
            *budget = budget
                .checked_sub(parts.max(1))
                .ok_or_else(|| unsupported!("a copy of more than {MAX_ELEMENTS} parts"))?;
            return (0..parts).try_fold(ty.undef(), |whole, index| {
                let adapted = self.adapt_within(self.extract(value, index)?, part(ty, index)?, budget)?;
                self.insert(whole, adapted, index)
            });
        }
        let is_alike =
            from.lanes() == ty.lanes() && (from.scalar() == ty.scalar() || is_pointer(ty)) && value.can_bitcast(ty);
        ensure!(from == ty || is_alike, "{from} is where {ty} is needed");
        Ok(self.builder.bitcast(value, ty))
    }
}
