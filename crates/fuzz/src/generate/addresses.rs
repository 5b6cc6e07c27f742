//! Pointers that stay inside their buffers.

use super::{Generator, OUT_BYTES, Type, Value};
use genx::llvm::Pointers;

const MAX_ALIGNMENT: u32 = 64;
const RECORD: &str = "{ i8, i64, [5 x i32], { i16, i64 } }";
const RECORD_BYTES: u32 = 56;

/// A pointer, or a vector of them, into one buffer.
#[derive(Clone)]
pub struct Pointer {
    pub name: String,
    pub pointee: String,
    pub space: u32,
    /// Only its lanes count.
    pub shape: Type,
    /// What its offset in the buffer is a multiple of, and the most that the offset can be.
    pub alignment: u32,
    pub reach: u32,
}

impl Pointer {
    /// After a step of a multiple of `stride`, and at most `most`.
    pub fn after(self, name: String, stride: u32, most: u32) -> Self {
        let alignment = (self.alignment | stride).isolate_lowest_one();
        Self { name, alignment, reach: self.reach + most, ..self }
    }
}

impl Generator {
    pub(super) fn type_of(&self, pointer: &Pointer) -> String {
        pointer.shape.of(&self.pointer_to(&pointer.pointee, pointer.space))
    }

    pub(super) fn buffer(&self, name: &str) -> Pointer {
        let (pointee, space) = ("i8".to_owned(), if name == "%local" { 3 } else { 1 });
        Pointer { name: name.into(), pointee, space, shape: Type::int(64), alignment: MAX_ALIGNMENT, reach: 0 }
    }

    pub(super) fn retyped(&self, pointer: Pointer, pointee: &str) -> Pointer {
        let (from, to) = (self.type_of(&pointer), Pointer { pointee: pointee.into(), ..pointer });
        if self.pointers == Pointers::Opaque || from == self.type_of(&to) {
            return to;
        }
        Pointer { name: self.assign(format!("bitcast {from} {} to {}", to.name, self.type_of(&to))), ..to }
    }

    /// The name of a `getelementptr` with the text of `indices`.
    pub(super) fn gep(&self, base: &Pointer, indices: impl std::fmt::Display, is_inbounds: bool) -> String {
        let flag = if is_inbounds && self.percent(70) { " inbounds" } else { "" };
        self.assign(format!("getelementptr{flag} {}, {} {}, {indices}", base.pointee, self.type_of(base), base.name))
    }

    pub(super) fn at_byte(&self, base: Pointer, offset: u32) -> Pointer {
        if offset == 0 {
            return base;
        }
        let base = self.retyped(base, "i8");
        let name = self.gep(&base, Type::int(self.any(&[32, 64, 64])).splat(offset.into()), true);
        base.after(name, offset, offset)
    }

    pub(super) fn to_integer(&self, pointer: &Pointer, bits: u32) -> Value {
        let ty = pointer.shape.with_int(bits);
        self.emit(ty, format!("ptrtoint {} {} to {ty}", self.type_of(pointer), pointer.name))
    }

    /// An index from 0 to at most `limit`, and the most that it can be.
    fn index(&self, shape: Type, limit: u32) -> (Value, u32) {
        let counted = self.any_of(self.scope.borrow().loops.iter().filter(|it| it.most_trips <= limit).cloned());
        let (mut index, mut most) = match counted.filter(|_| self.percent(75)) {
            Some(counted) => (self.trip(&counted), counted.most_trips - 1),
            None => {
                let (most, ty) =
                    ((limit.min(15) + 1).isolate_highest_one() - 1, shape.with_int(self.any(&[8, 16, 32, 32, 64, 64])));
                (self.with("and", &self.variable(ty), most.into()), most)
            }
        };
        for _ in 0..self.range(0..=3) {
            let (flags, number) = (self.any_flags(), self.range(1..=3));
            (index, most) = match self.range(0..6) {
                0 if most + number <= limit.min(127) => {
                    (self.with(&format!("add{flags}"), &index, number.into()), most + number)
                }
                1 if most * number <= limit.min(127) => {
                    (self.with(&format!("mul{flags}"), &index, number.into()), most * number)
                }
                2 if 2 * most < limit.min(127) => (
                    self.with(self.any(&["or", "add"]), &self.with(&format!("shl{flags}"), &index, 1), 1),
                    2 * most + 1,
                ),
                // Out and back again, wrapping on the way.
                3 => {
                    let detour = self.number(index.ty.bits());
                    (self.with("sub", &self.with("add", &index, detour), detour), most)
                }
                4 => (self.binary("sub", &index.ty.splat(most.into()), &index), most),
                _ => (self.resize(&index, self.any(&[32, 64, 64]), self.any_extension()), most),
            };
        }
        (if index.ty.lanes == shape.lanes { index } else { self.broadcast(&index, shape) }, most)
    }

    /// Moves `base` forward by at most `room`, by a step of the given shape.
    fn advanced(&self, base: Pointer, shape: Type, access: Type, room: u32) -> Pointer {
        let lanes = Type { lanes: shape.lanes.or(base.shape.lanes), ..shape };
        let natural =
            (access.bytes().is_power_of_two() && access.bits() > 1).then(|| (access.to_string(), access.bytes()));
        let others = [("i8", 1), ("i32", 4), ("i64", 8), ("[3 x i32]", 12), ("[8 x i64]", 64)]
            .map(|(ty, size)| (ty.to_owned(), size));
        let (pointee, size) = natural.filter(|_| self.percent(60)).unwrap_or_else(|| self.any(&others));
        match self.range(0..10) {
            0 if room >= 3 * RECORD_BYTES => {
                let (base, (row, most)) = (self.retyped(base, RECORD), self.index(shape, room / RECORD_BYTES - 1));
                let column = self.index(self.any(&[shape, shape.element()]), 4).0;
                let paths =
                    [("i32 1".into(), "i64"), ("i32 3, i32 1".into(), "i64"), (format!("i32 2, {column}"), "i32")];
                let (path, pointee) = self.any(&paths);
                let name = self.gep(&base, format!("{row}, {path}"), true);
                Pointer { pointee: pointee.into(), shape: lanes, ..base.after(name, 4, (most + 1) * RECORD_BYTES) }
            }
            1 | 2 if base.shape.lanes == lanes.lanes && shape.lanes == lanes.lanes => {
                let (address, (index, most)) = (self.to_integer(&base, 64), self.index(shape, room / size));
                let moved =
                    self.commuted("add", &address, &self.with("mul", &self.resize(&index, 64, "zext"), size.into()));
                let name = self.assign(format!("inttoptr {moved} to {}", self.type_of(&base)));
                base.after(name, size, most * size)
            }
            // Far away and back, or ahead and back by a negative index.
            3 => {
                let (base, (index, most)) = (self.retyped(base, &pointee), self.index(shape, room / size));
                let index = self.resize(&index, self.any(&[32, 64]), "zext");
                let detour = self.any(&[most.into(), self.number(index.ty.bits()) >> (65 - index.ty.bits())]);
                let away = Pointer { name: self.gep(&base, Type::int(64).splat(detour), false), ..base };
                let name = self.gep(&away, self.with("sub", &index, detour), false);
                Pointer { shape: lanes, ..away.after(name, size, most * size) }
            }
            4 if base.shape.lanes.is_none() && shape.lanes.is_none() => {
                let (first, step) = (self.retyped(base, "i8"), room.min(size));
                let (second, ty) = (self.at_byte(first.clone(), step), self.type_of(&first));
                let condition = self.variable(Type::int(1));
                let name = self.assign(format!("select {condition}, {ty} {}, {ty} {}", first.name, second.name));
                Pointer { name, ..second }
            }
            _ => {
                let (base, (index, most)) = (self.retyped(base, &pointee), self.index(shape, room / size));
                let name = self.gep(&base, index, true);
                Pointer { shape: lanes, ..base.after(name, size, most * size) }
            }
        }
    }

    /// A pointer to `access` in each lane of `shape`, from `base` up to `end`.
    pub(super) fn wander(&self, mut base: Pointer, shape: Type, access: Type, end: u32) -> Pointer {
        let room = |base: &Pointer| end.saturating_sub(base.reach + access.bytes());
        for _ in 0..self.any(&[0, 0, 1]) {
            base = self.advanced(base.clone(), shape.element(), access, room(&base) / 2);
        }
        base = self.advanced(base.clone(), shape, access, room(&base));
        if self.percent(40) {
            base = self.at_byte(base.clone(), (self.range(1..4) * access.bytes()).min(room(&base)));
        }
        self.retyped(base, &access.to_string())
    }

    /// A scalar pointer that may be read from, in its first half.
    pub(super) fn source(&self) -> Pointer {
        let stream = self.any_of(self.scope.borrow().streams.iter().cloned());
        stream
            .filter(|_| self.percent(60))
            .unwrap_or_else(|| self.buffer(self.weighted(&[(8, "%in"), (1, "%local"), (1, "%out")])))
    }

    /// Pointer arithmetic on any index, seen as a number and never followed.
    pub(super) fn wild_address(&self, base: Pointer, ty: Type) -> Value {
        let base = self.retyped(base, self.any(&["i8", "i32", "[3 x i32]", RECORD]));
        let wild = || Pointer {
            name: self.gep(&base, self.operand(ty.with_int(self.any(&[16, 32, 32, 64]))), false),
            shape: ty,
            ..base.clone()
        };
        let first = wild();
        if self.percent(70) {
            return self.to_integer(&first, ty.bits());
        }
        let comparison =
            format!("icmp {} {} {}, {}", self.any_predicate(), self.type_of(&first), first.name, wild().name);
        self.resize(&self.emit(ty.with_int(1), comparison), ty.bits(), self.any_extension())
    }

    /// A part of `%out` that nothing else has, while there is room.
    pub(super) fn reserve(&self, bytes: u32) -> Pointer {
        let start = if self.free.get() + bytes > OUT_BYTES as u32 { 0 } else { self.free.get() };
        self.free.set((start + bytes).next_multiple_of(MAX_ALIGNMENT));
        self.at_byte(self.buffer("%out"), start)
    }

    /// The start of a pointer that a loop moves by `step` bytes, at most `trips` times, forward or back.
    pub(super) fn stream(&self, trips: u32, step: i32) -> Pointer {
        let span = trips * step.unsigned_abs();
        let start = self.retyped(self.at_byte(self.buffer("%in"), if step < 0 { span } else { 0 }), "i8");
        start.clone().after(start.name, step.unsigned_abs(), if step < 0 { 0 } else { span })
    }
}
