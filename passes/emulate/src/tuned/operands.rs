//! Operands as words of the graph: results of earlier members, constants, and inputs.

use super::read::{Lowered, Origin, Reader};
use crate::halves::{constant_lanes, is_wide};
use crate::operation::{Arithmetic, Operation};
use genx::RegionCall;
use genx::llvm::{Opcode, Value};
use genx_graph::{Id, Storage};
use genx_recipes::{Compare, Halves, Known, Op, Words, basic};

/// How many modifiers are read one inside another.
const DEEPEST_MODIFIER: u32 = 3;

impl<'m> Reader<'_, 'm> {
    /// `value` as 64 bits, extended if it has fewer.
    pub fn wide(&mut self, value: Value<'m>, signed: bool) -> Halves<Id> {
        match self.words(value, signed) {
            Lowered::Wide(halves) | Lowered::WithOverflow(halves, _) => halves,
            narrow => basic::extend(self.graph, self.extended(narrow, value, signed), signed),
        }
    }

    /// The low 32 bits of `value`, extended if it has fewer.
    pub fn word(&mut self, value: Value<'m>, signed: bool) -> Id {
        let words = self.words(value, signed);
        self.extended(words, value, signed)
    }

    pub fn flag(&mut self, value: Value<'m>) -> Id {
        match self.words(value, false) {
            Lowered::Flag(flag) => flag,
            other => self.graph.compare(Compare::Ne, self.extended(other, value, false), self.graph.word(0)),
        }
    }

    fn extended(&self, words: Lowered, value: Value<'m>, signed: bool) -> Id {
        let graph = self.graph;
        match (words, value.ty().scalar().int_bits()) {
            (Lowered::Wide(halves) | Lowered::WithOverflow(halves, _), _) => halves.lo,
            (Lowered::Flag(flag), _) => {
                graph.select(flag, graph.word(if signed { u32::MAX } else { 1 }), graph.word(0))
            }
            (Lowered::Word(word), Some(bits @ ..32)) => {
                let (known, spare) = (graph.known(word), graph.word(32 - bits));
                match signed {
                    true if known.signed.0 >> (bits - 1) >= -1 && known.signed.1 >> (bits - 1) <= 0 => word,
                    true => graph.apply(Op::AShr, &[graph.shl(word, spare), spare]),
                    false => graph.and(word, graph.word((1 << bits) - 1)),
                }
            }
            (Lowered::Word(word), _) => word,
        }
    }

    fn words(&mut self, value: Value<'m>, signed: bool) -> Lowered {
        if let Some(position) = self.scope.position(value).filter(|&position| !self.is_isolated(position)) {
            return self.results[position];
        }
        let signed = signed && value.ty().scalar().int_bits().is_some_and(|bits| bits < 32);
        if let Some(&words) = self.imports[usize::from(signed)].get(&value) {
            return words;
        }
        // These may make nodes, which are available only below this place, so they are not remembered.
        if let Some(scalar) = self.splat_source(value) {
            self.reading.looked_through.push(value);
            return self.words(scalar, signed);
        } else if let Some(word) = self.modified_word(value) {
            return word;
        }
        let words = self.import(value, signed);
        if !self.scope.is_alias(value) {
            self.imports[usize::from(signed)].insert(value, words);
        }
        words
    }

    /// What the driver may fold into its reader as a modifier is read into the graph, which knows where that goes wrong.
    fn modified_word(&mut self, value: Value<'m>) -> Option<Lowered> {
        let (operation, bits) = (Operation::of(value)?, value.ty().scalar().int_bits()?);
        let source = value.operand(0).ty();
        let negates = matches!(value.opcode(), Some(Opcode::Mul | Opcode::SDiv))
            && bits == 32
            && value.operand(1).as_splat_int() == Some(u32::MAX.into());
        let is_modifier = match operation {
            Operation::Resize { signed } if bits <= 32 && source.scalar().int_bits() < Some(bits) => {
                signed || source.scalar().int_bits() == Some(8)
            }
            Operation::Abs => matches!(bits, 8 | 16 | 32) && source == value.ty(),
            Operation::Arithmetic(Arithmetic::Sub) => bits == 32 && source == value.ty(),
            _ => negates,
        };
        if !is_modifier
            || self.modifiers == DEEPEST_MODIFIER
            || self.scope.reads_alias(value)
            || self.scope.contains(value)
        {
            return None;
        }
        self.reading.looked_through.push(value);
        self.modifiers += 1;
        let word = match negates {
            true => Lowered::Word(self.graph.sub(self.graph.word(0), self.word(value.operand(0), false))),
            false => self.word_operation(value, operation),
        };
        self.modifiers -= 1;
        Some(word)
    }

    /// The scalar that every lane of `vector` holds.
    fn splat_source(&self, vector: Value<'m>) -> Option<Value<'m>> {
        let first_lane = match vector.opcode()? {
            Opcode::ShuffleVector if vector.shuffle_mask().all(|lane| lane.is_none_or(|lane| lane == 0)) => {
                vector.operand(0)
            }
            Opcode::Call => {
                RegionCall::of(self.module, vector)
                    .filter(|read| read.written.is_none() && read.whole.ty().lanes() == 1)?
                    .whole
            }
            _ => return None,
        };
        let scalar = match first_lane.opcode()? {
            Opcode::InsertElement if first_lane.operand(2).is_zero() => first_lane.operand(1),
            Opcode::BitCast => first_lane.operand(0),
            _ => return None,
        };
        let is_plain = scalar.ty() == vector.ty().scalar() && vector.ty().is_vector() && !self.scope.is_alias(scalar);
        is_plain.then_some(scalar)
    }

    fn import(&mut self, value: Value<'m>, signed: bool) -> Lowered {
        let (ty, lanes) = (value.ty().scalar(), value.ty().lanes());
        let constant = match value.as_splat_int() {
            Some(bits) => Some(vec![Some(bits)]),
            None => ty.int_bits().and_then(|_| constant_lanes(value)),
        };
        if is_wide(self.module, ty) || ty.float_bits() == Some(64) {
            let indices = Halves { lo: 0, hi: 1 };
            return Lowered::Wide(match constant {
                Some(lanes) => {
                    indices.map(|index: u8| self.constant(value, &lanes, |bits| (bits >> (32 * index)) as u32))
                }
                None if value.is_zero() || value.is_undef() => self.graph.constant(0),
                None => indices.zip(self.known_halves(value), |index, known| {
                    self.input(Origin::Half { whole: value, index }, Storage::Interleaved, lanes, known)
                }),
            });
        }
        let origin = Origin::Value { value, signed };
        let spare = 32 - ty.int_bits().unwrap_or(32);
        let extend = |bits: u32| if signed { ((bits << spare) as i32 >> spare) as u32 } else { bits };
        match (ty.int_bits(), constant) {
            (Some(1), _) if let Some(bit) = value.as_splat_int() => Lowered::Flag(self.graph.word(bit as u32)),
            (Some(1), _) => Lowered::Flag(self.input(origin, Storage::Flag, lanes, Known::between(0, 1))),
            (_, Some(lanes)) => Lowered::Word(self.constant(value, &lanes, |bits| extend(bits as u32))),
            (bits, None) => {
                let Known { zeros, ones, .. } = self.known_halves(value).lo;
                let range = match signed {
                    true => Known::between(i64::from(i32::MIN >> spare), i64::from(i32::MAX >> spare)),
                    false => Known::between(0, i64::from(u32::MAX >> spare)),
                };
                let storage = match bits {
                    Some(bits @ (8 | 16)) => Storage::Narrow { bits: bits as u8, signed },
                    _ => Storage::Word,
                };
                Lowered::Word(self.input(
                    origin,
                    storage,
                    lanes,
                    range.and(Known::from_bits(extend(zeros), extend(ones))),
                ))
            }
        }
    }

    /// A word of each lane of a constant. An undefined lane takes the value of a defined one.
    fn constant(&mut self, value: Value<'m>, lanes: &[Option<u64>], word: impl Fn(u64) -> u32) -> Id {
        let filler = lanes.iter().flatten().next().copied().unwrap_or(0);
        let words = || lanes.iter().map(|lane| word(lane.unwrap_or(filler)));
        if words().all(|bits| bits == word(filler)) {
            return self.graph.word(word(filler));
        }
        let vector = self.module.int_type(32).ints(words().map(u64::from));
        let known = words().map(Known::exactly).reduce(Known::or).unwrap_or(Known::NOTHING);
        self.input(Origin::Value { value: vector, signed: false }, Storage::Word, value.ty().lanes(), known)
    }

    pub fn known_halves(&self, value: Value<'m>) -> Halves<Known> {
        // LLVM knows nothing of GenX's intrinsics, and little of what memory holds.
        let is_opaque = value.is(Opcode::Load) || value.is(Opcode::BitCast) && value.operand(0).is(Opcode::Call);
        let (zeros, ones) = if is_opaque { (0, 0) } else { self.module.known_bits(value) };
        Halves::from(zeros).zip(Halves::from(ones), Known::from_bits)
    }
}
