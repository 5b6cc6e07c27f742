//! A call that is being rewritten, and the shorthand that the models are written in.

use genx::llvm::{Builder, Module, Opcode, Type, TypeKind, Value};
use std::ops::Deref;

pub enum Refusal {
    /// The intrinsic belongs to another family, or to none.
    Unknown,
    /// The call breaks the intrinsic's rules, or uses a mode that has no model.
    Form(&'static str),
}

pub type Result<T> = std::result::Result<T, Refusal>;

pub fn require(holds: bool, otherwise: &'static str) -> Result<()> {
    holds.ok_or(Refusal::Form(otherwise))
}

/// What stands in for a call.
#[derive(Clone, Copy)]
pub enum Lowered<'m> {
    Nothing,
    Value(Value<'m>),
    /// The two fields of a struct.
    Pair([Value<'m>; 2]),
}

pub struct Call<'b, 'm> {
    /// Placed before the call.
    pub b: &'b Builder<'m>,
    pub value: Value<'m>,
}

impl<'m> Deref for Call<'_, 'm> {
    type Target = Builder<'m>;

    fn deref(&self) -> &Builder<'m> {
        self.b
    }
}

/// The width of each lane of an integer or a vector of integers.
pub fn int_bits(ty: Type<'_>) -> Result<u32> {
    ty.scalar().int_bits().ok_or(Refusal::Form("an integer was expected"))
}

pub fn constant(value: Value<'_>) -> Result<i64> {
    let number = value.as_signed().filter(|&number| i32::try_from(number).is_ok());
    number.ok_or(Refusal::Form("an operand that must be a constant is not"))
}

/// The bytes in each lane of a value that can be in a register or in memory.
pub fn lane_bytes(module: &Module, ty: Type<'_>) -> Result<u32> {
    use TypeKind::*;
    let is_data = matches!(ty.scalar().kind(), Int | Half | BFloat | Float | Double | Pointer);
    let bits = if is_data { module.bits_of(ty.scalar()) } else { 0 };
    require(matches!(bits, 8 | 16 | 32 | 64), "its elements are not 1, 2, 4 or 8 bytes").map(|()| bits as u32 / 8)
}

impl<'m> Call<'_, 'm> {
    pub fn ty(&self) -> Type<'m> {
        self.value.ty()
    }

    pub fn operands<const COUNT: usize>(&self) -> Result<[Value<'m>; COUNT]> {
        require(self.value.argument_count() as usize == COUNT, "it has the wrong number of operands")?;
        Ok(std::array::from_fn(|index| self.value.operand(index as u32)))
    }

    pub fn int(&self, bits: u32) -> Type<'m> {
        self.module().int_type(bits)
    }

    /// A vector of constant integers.
    pub fn numbers(&self, bits: u32, numbers: impl IntoIterator<Item = i64>) -> Value<'m> {
        self.int(bits).ints(numbers.into_iter().map(|number| number as u64))
    }

    /// `x` and a constant, in every lane.
    pub fn with_constant(&self, opcode: Opcode, x: Value<'m>, number: i64) -> Value<'m> {
        self.binary(opcode, x, self.resize(x.ty().with_int(64).int(number as u64), x.ty(), true))
    }

    /// Calls one of LLVM's intrinsics that is overloaded on the type of its first operand.
    pub fn llvm(&self, name: &str, operands: &[Value<'m>]) -> Value<'m> {
        self.call(self.module().intrinsic(name, &[operands[0].ty()]), operands)
    }

    pub fn lane(&self, vector: Value<'m>, lane: u32) -> Value<'m> {
        if vector.ty().is_vector() { self.extract_element(vector, self.int(32).int(lane.into())) } else { vector }
    }

    /// A scalar as a vector of one lane.
    pub fn as_vector(&self, value: Value<'m>) -> Value<'m> {
        let ty = value.ty();
        if ty.is_vector() { value } else { self.insert_element(ty.vector(1).poison(), value, self.int(32).zero()) }
    }

    /// `value` as a scalar or a vector, whichever `ty` is.
    pub fn shaped_as(&self, value: Value<'m>, ty: Type<'m>) -> Value<'m> {
        if ty.is_vector() || value.ty().lanes() > 1 { self.as_vector(value) } else { self.lane(value, 0) }
    }

    /// The listed lanes of `vector`. One that it does not have is undefined.
    pub fn pick(&self, vector: Value<'m>, lanes: impl IntoIterator<Item = i64>) -> Value<'m> {
        let vector = self.as_vector(vector);
        let count = vector.ty().lanes();
        let lanes = lanes.into_iter().map(|lane| Some(u32::try_from(lane).map_or(count, |lane| lane.min(count))));
        self.shuffle(vector, vector.ty().undef(), lanes)
    }

    /// `old`, with lane `k` of `new` at `places[k]`. Of two lanes for one place, the later wins.
    pub fn place(&self, old: Value<'m>, new: Value<'m>, places: &[i64]) -> Value<'m> {
        let count = old.ty().lanes();
        let mut sources = vec![None; count as usize];
        for (lane, &place) in (0..).zip(places) {
            if let Some(source) = usize::try_from(place).ok().and_then(|place| sources.get_mut(place)) {
                *source = Some(lane);
            }
        }
        let spread = self.pick(new, sources.iter().map(|source| source.unwrap_or(-1)));
        if old.is_undef() && !old.is_poison() {
            return spread;
        }
        let choices =
            (0..).zip(&sources).map(|(lane, source)| Some(if source.is_some() { count + lane } else { lane }));
        self.shuffle(old, spread, choices)
    }

    /// A predicate with one `i1` for each of `lanes`.
    pub fn mask(&self, mask: Value<'m>, lanes: u32) -> Result<Value<'m>> {
        let given = mask.ty().lanes();
        require(int_bits(mask.ty())? == 1 && (given == 1 || given == lanes), "its mask does not fit its lanes")?;
        Ok(if given == lanes { self.as_vector(mask) } else { self.pick(mask, (0..lanes).map(|_| 0)) })
    }
}
