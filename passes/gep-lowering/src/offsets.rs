//! The terms that a `getelementptr` adds up, and the order to add them in.

use genx::llvm::{Builder, Module, Opcode, Type, Value};
use smallvec::SmallVec;

/// `index * scale`, with the index sign-extended or cut to the address's width first.
#[derive(Clone, Copy)]
pub struct Term<'m> {
    pub index: Value<'m>,
    pub scale: u64,
}

pub type Terms<'m> = SmallVec<Term<'m>, 6>;

/// The offsets of `gep` in the order of its indices. Scalar constants are summed into the last.
pub fn of<'m>(module: &'m Module, gep: Value<'m>, address: Type<'m>) -> Terms<'m> {
    let mut terms = Terms::new();
    let mut constant = 0u64;
    for (index, scale) in module.gep_offsets(gep) {
        match index.as_signed() {
            Some(number) if address.int_bits() <= Some(64) => {
                constant = constant.wrapping_add(scale.wrapping_mul(number as u64));
            }
            _ if scale == 0 || index.is_zero() => {}
            _ => terms.push(Term { index, scale }),
        }
    }
    if constant != 0 {
        terms.push(Term { index: address.int(constant), scale: 1 });
    }
    terms
}

impl<'m> Term<'m> {
    /// The two terms of an index that is a sum, if extending them apart gives the same.
    pub fn addends(self, address: Type<'m>) -> Option<[Self; 2]> {
        let sum = self.index.is(Opcode::Add).then_some(self.index)?;
        let exact = sum.ty().scalar().int_bits() >= address.int_bits() || sum.flags().nsw;
        exact.then(|| [0, 1].map(|side| Self { index: sum.operand(side), ..self }))
    }

    fn emit(self, builder: &Builder<'m>, address: Type<'m>) -> Value<'m> {
        let own = self.index.ty();
        let ty = if own == address { own } else { own.with_scalar(address) };
        let index = if own == ty { self.index } else { builder.resize(self.index, ty, true) };
        let shift = self.scale.trailing_zeros();
        match self.scale {
            1 => index,
            scale if scale.is_power_of_two() && Some(shift) < address.int_bits() => {
                builder.binary(Opcode::Shl, index, ty.int(shift.into()))
            }
            scale => builder.binary(Opcode::Mul, index, ty.int(scale)),
        }
    }
}

/// Adds up `terms` from left to right. A scalar is spread over the lanes only when it meets a vector.
pub fn sum<'m>(builder: &Builder<'m>, terms: &[Term<'m>], address: Type<'m>) -> Value<'m> {
    let scalar = address.scalar();
    let values = terms.iter().map(|term| term.emit(builder, scalar));
    let total = values.reduce(|sum, term| {
        let ty = if sum.ty() == address { address } else { term.ty() };
        let (left, right) = if sum.is_constant() { (term, sum) } else { (sum, term) };
        builder.binary(Opcode::Add, spread(builder, left, ty), spread(builder, right, ty))
    });
    spread(builder, total.expect("the base is a term"), address)
}

fn spread<'m>(builder: &Builder<'m>, value: Value<'m>, ty: Type<'m>) -> Value<'m> {
    if value.ty() == ty { value } else { builder.splat(value, ty.lanes()) }
}
