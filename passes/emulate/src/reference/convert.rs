//! Between whole values and words: splits, joins and changes of width.

use super::emitter::{Emitter, Role};
use crate::halves::{as_words, constant_lanes, regions};
use genx::Region;
use genx::llvm::{Opcode, Type, Value};
use genx_recipes::{Halves, Words, basic};

/// The width of the integers in `ty`.
pub fn bits(ty: Type<'_>) -> u32 {
    ty.scalar().int_bits().expect("an integer type")
}

impl<'m> Emitter<'m> {
    /// The halves of 64-bit integers or doubles. An undefined lane becomes 0, since a recipe may read it twice.
    pub fn split(&self, wide: Value<'m>) -> Halves<Value<'m>> {
        self.split_with(wide, self.builder.word(0))
    }

    /// For a recipe that reads each half once, and so may keep an undefined lane undefined.
    pub fn split_loosely(&self, wide: Value<'m>) -> Halves<Value<'m>> {
        self.split_with(wide, self.word_type.scalar().undef())
    }

    fn split_with(&self, wide: Value<'m>, undefined: Value<'m>) -> Halves<Value<'m>> {
        if !wide.is_constant() {
            return self.read_halves(as_words(&self.builder, wide));
        }
        let wide = self.builder.bitcast(wide, wide.ty().with_int(64));
        if let Some(number) = wide.as_splat_int() {
            return self.constant(number);
        }
        let half = |lane: Value<'m>, shift| match shift {
            _ if lane.is_undef() => undefined,
            0 => self.builder.resize(lane, undefined.ty(), false),
            _ => self.builder.resize(
                self.builder.binary(Opcode::LShr, lane, lane.ty().int(shift)),
                undefined.ty(),
                false,
            ),
        };
        let Some(lanes) = wide.const_lanes() else { return self.read_halves(as_words(&self.builder, wide)) };
        // Inserts fold to one constant, wherever LLVM has a constant expression for the half of an address.
        Halves { lo: 0, hi: 32 }.map(|shift| {
            (0..).zip(&lanes).fold(self.word_type.undef(), |vector, (index, &lane)| {
                self.builder.insert_element(vector, half(lane, shift), self.builder.word(index))
            })
        })
    }

    /// Splits with instructions even a constant, so that nothing made from it folds away.
    pub fn split_opaquely(&self, wide: Value<'m>) -> Halves<Value<'m>> {
        if !wide.is_constant() {
            return self.split(wide);
        }
        let (module, stand_in) = (self.builder.module(), self.builder.freeze(wide));
        let words = as_words(&self.builder, stand_in);
        module.set_operand(words, 0, wide);
        module.erase(stand_in);
        self.read_halves(words)
    }

    fn read_halves(&self, words: Value<'m>) -> Halves<Value<'m>> {
        let halves = regions(self.lanes).zip(Halves { lo: Role::ReadLo, hi: Role::ReadHi }, |region, role| {
            self.repeat(role, &[words], || self.builder.read_region(words, region))
        });
        self.names.operand(&[(words, ".iv32cast"), (halves.lo, ".LoSplit"), (halves.hi, ".HiSplit")]);
        halves
    }

    /// Both halves of each lane, side by side.
    pub fn all_words(&self, wide: Value<'m>) -> Value<'m> {
        let Some(lanes) = constant_lanes(wide) else {
            let words = as_words(&self.builder, wide);
            self.names.operand(&[(words, ".cast")]);
            return words;
        };
        let word = self.word_type.scalar();
        let halves = |lane: Option<u64>| [0, 32].map(|shift| lane.map_or(word.undef(), |lane| word.int(lane >> shift)));
        Value::const_vector(&lanes.into_iter().flat_map(halves).collect::<Vec<_>>())
    }

    /// A vector of 64-bit integers.
    pub fn join(&self, halves: Halves<Value<'m>>) -> Value<'m> {
        let (word, regions) = (self.word_type.scalar(), regions(self.lanes));
        let write =
            |role, old, new, region| self.repeat(role, &[old, new], || self.builder.write_region(old, new, region));
        let partial = write(Role::WriteLo, word.vector(2 * self.lanes).undef(), halves.lo, regions.lo);
        self.builder.bitcast(write(Role::WriteHi, partial, halves.hi, regions.hi), self.integers(64))
    }

    pub fn as_vector(&self, value: Value<'m>) -> Value<'m> {
        self.builder.bitcast(value, value.ty().scalar().vector(self.lanes))
    }

    /// Pointers as integers of their own width. Anything else stays.
    pub fn as_integers(&self, value: Value<'m>) -> Value<'m> {
        let Some(space) = value.ty().scalar().address_space() else { return value };
        self.builder.cast(Opcode::PtrToInt, value, value.ty().with_int(self.builder.module().pointer_bits(space)))
    }

    /// The halves of integers of any width.
    pub fn widen(&self, value: Value<'m>, signed: bool) -> Halves<Value<'m>> {
        match bits(value.ty()) {
            64 => self.split(value),
            _ => basic::extend(self, self.builder.resize(self.as_vector(value), self.word_type, signed), signed),
        }
    }

    /// The low `width` bits of `halves`, as a vector.
    pub fn narrow(&self, halves: Halves<Value<'m>>, width: u32) -> Value<'m> {
        if width == 64 { self.join(halves) } else { self.builder.resize(halves.lo, self.integers(width), false) }
    }

    /// Extends to 64 bits, or truncates from them.
    pub fn resize(&self, value: Value<'m>, width: u32, signed: bool) -> Value<'m> {
        if bits(value.ty()) == width {
            return value;
        }
        if width == 64 {
            return self.join(self.widen(value, signed));
        }
        let (lanes, piece) = (self.lanes, width.next_power_of_two().max(8));
        let stride = 64 / piece;
        let pieces = self.builder.bitcast(value, self.builder.module().int_type(piece).vector(lanes * stride));
        let lowest = Region { vstride: (lanes * stride) as i32, ..Region::row(lanes, stride as i32, 0) };
        self.builder.resize(self.builder.read_region(pieces, lowest), self.integers(width), false)
    }
}
