//! An address or an index as a constant plus multiples of other values, modulo 2^64.
//!
//! An extension moves inside an operation only where that cannot wrap. If its flags lie, it was poison.

use genx::Builder;
use genx::llvm::{Module, Opcode, Type, Value};
use smallvec::SmallVec;

/// How many operations are looked through. It keeps a long chain from being walked once for each link.
const FUEL: u32 = 24;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extend {
    /// No more bits are wanted than the value has.
    None,
    Zero,
    Sign,
}

/// `extend(value + bias)`, where the sum wraps at the value's own width.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Atom<'m> {
    pub value: Value<'m>,
    pub bias: u64,
    pub extend: Extend,
}

pub type Terms<'m> = SmallVec<(Atom<'m>, u64), 3>;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Linear<'m> {
    pub terms: Terms<'m>,
    pub constant: u64,
}

impl Extend {
    /// Whether extending the operands of `operation` gives the same as extending its result.
    pub fn distributes_over(self, operation: Value<'_>) -> bool {
        match self {
            Self::None => true,
            Self::Zero => operation.flags().nuw,
            Self::Sign => operation.flags().nsw,
        }
    }

    fn constant(self, value: Value<'_>) -> Option<u64> {
        let scalar = value.as_splat()?;
        if self == Self::Zero { scalar.as_int() } else { scalar.as_signed().map(|number| number as u64) }
    }
}

impl<'m> Atom<'m> {
    pub fn new(value: Value<'m>, extend: Extend) -> Self {
        Self { value, bias: 0, extend }
    }

    fn emit(self, builder: &Builder<'m>, bits: u32) -> Value<'m> {
        let ty = self.value.ty().with_int(bits);
        match self.value.ty().scalar().address_space() {
            Some(_) => builder.cast(Opcode::PtrToInt, self.value, ty),
            None => builder.resize(add_constant(builder, self.value, self.bias), ty, self.extend == Extend::Sign),
        }
    }
}

impl<'m> Linear<'m> {
    /// Takes `value` apart, but for the operations that `is_opaque` names.
    pub fn of(module: &'m Module, value: Value<'m>, extend: Extend, is_opaque: impl Fn(Value<'m>) -> bool) -> Self {
        let mut sum = Self::default();
        let mut pending: SmallVec<_, 8> = [(value, extend, 1u64)].into();
        let mut fuel = FUEL;
        while let Some((value, extend, scale)) = pending.pop() {
            if let Some(number) = extend.constant(value) {
                sum.add_number(number, scale);
            } else if fuel == 0 || !value.is_instruction() || is_opaque(value) {
                sum.add_atom(Atom::new(value, extend), scale);
            } else if let Some(parts) = parts(module, value, extend) {
                fuel -= 1;
                pending.extend(parts.into_iter().rev().map(|(part, how, by)| (part, how, by.wrapping_mul(scale))));
            } else {
                let (atom, rest) = without_low_bits(module, value, extend);
                sum.add_atom(atom, scale);
                sum.add_number(rest, scale);
            }
        }
        sum
    }

    pub fn of_address(module: &'m Module, address: Value<'m>) -> Self {
        Self::of(module, address, Extend::None, |_| false)
    }

    pub fn add_number(&mut self, number: u64, scale: u64) {
        self.constant = self.constant.wrapping_add(number.wrapping_mul(scale));
    }

    pub fn add_atom(&mut self, atom: Atom<'m>, scale: u64) {
        match self.terms.iter_mut().find(|(other, _)| *other == atom) {
            Some((_, total)) => *total = total.wrapping_add(scale),
            None => self.terms.push((atom, scale)),
        }
        self.terms.retain(|&(_, scale)| scale != 0);
    }

    pub fn add(&mut self, other: &Self, scale: u64) {
        self.add_number(other.constant, scale);
        for &(atom, by) in &other.terms {
            self.add_atom(atom, by.wrapping_mul(scale));
        }
    }

    pub fn as_constant(&self) -> Option<u64> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// Computes it as `ty`. The atoms must have that shape.
    pub fn emit(&self, builder: &Builder<'m>, ty: Type<'m>) -> Value<'m> {
        let bits = ty.scalar().int_bits().expect("an integer type");
        let products = self.terms.iter().map(|&(atom, scale)| match (atom.emit(builder, bits), scale) {
            (value, 1) => value,
            (value, _) if scale.is_power_of_two() && scale.ilog2() < bits => {
                builder.binary(Opcode::Shl, value, ty.int(scale.ilog2().into()))
            }
            (value, _) => builder.binary(Opcode::Mul, value, ty.int(scale)),
        });
        match products.reduce(|sum, product| builder.binary(Opcode::Add, sum, product)) {
            Some(sum) => add_constant(builder, sum, self.constant),
            None => ty.int(self.constant),
        }
    }
}

pub fn add_constant<'m>(builder: &Builder<'m>, value: Value<'m>, number: u64) -> Value<'m> {
    if number == 0 { value } else { builder.binary(Opcode::Add, value, value.ty().int(number)) }
}

/// Whether `link` only casts an address, or moves it by a constant.
pub fn is_constant_step(link: Value<'_>) -> bool {
    use Opcode::*;
    matches!(link.opcode(), Some(GetElementPtr | BitCast | IntToPtr | PtrToInt | Add))
        && link.operands().skip(1).all(Value::is_constant)
}

type Parts<'m> = SmallVec<(Value<'m>, Extend, u64), 4>;

/// The multiples of its operands that `extend(operation)` is the sum of.
fn parts<'m>(module: &'m Module, operation: Value<'m>, extend: Extend) -> Option<Parts<'m>> {
    let operand = |index| operation.operand(index);
    let bits = |value: Value<'m>| module.bits_of(value.ty().scalar());
    let exact = || extend.distributes_over(operation);
    Some(match operation.opcode()? {
        Opcode::Add if exact() => [(operand(0), extend, 1), (operand(1), extend, 1)].into(),
        Opcode::Sub if exact() => [(operand(0), extend, 1), (operand(1), extend, u64::MAX)].into(),
        Opcode::Or if operand(1).as_splat_int()? & !module.known_bits(operand(0)).0 == 0 => {
            [(operand(0), extend, 1), (operand(1), extend, 1)].into()
        }
        Opcode::Mul if exact() => [(operand(0), extend, extend.constant(operand(1))?)].into(),
        Opcode::Shl if exact() => {
            [(operand(0), extend, 1 << operand(1).as_splat_int().filter(|&count| count < 64)?)].into()
        }
        Opcode::ZExt => [(operand(0), Extend::Zero, 1)].into(),
        Opcode::SExt if extend != Extend::Zero => [(operand(0), Extend::Sign, 1)].into(),
        Opcode::Trunc if extend == Extend::None && bits(operand(0)) <= 64 => [(operand(0), extend, 1)].into(),
        Opcode::BitCast if operation.ty().address_space().and(operand(0).ty().address_space()).is_some() => {
            [(operand(0), extend, 1)].into()
        }
        Opcode::PtrToInt | Opcode::IntToPtr if bits(operation) == 64 && bits(operand(0)) == 64 => {
            [(operand(0), extend, 1)].into()
        }
        Opcode::GetElementPtr => {
            let extension = |index| if bits(index) < 64 { Extend::Sign } else { Extend::None };
            let offsets = module.gep_offsets(operation).map(|(index, scale)| (index, extension(index), scale));
            std::iter::once((operand(0), extend, 1)).chain(offsets).collect()
        }
        _ => return None,
    })
}

/// Splits `extend(x + c)` where `c` meets the zero low bits of `x`: that part of `c` cannot carry.
fn without_low_bits<'m>(module: &'m Module, value: Value<'m>, extend: Extend) -> (Atom<'m>, u64) {
    let Some(number) = value.is(Opcode::Add).then(|| value.operand(1).as_splat_int()).flatten() else {
        return (Atom::new(value, extend), 0);
    };
    let below_sign = module.bits_of(value.ty().scalar()) as u32 - 1;
    let low = number & ((1 << module.known_bits(value.operand(0)).0.trailing_ones().min(below_sign)) - 1);
    (Atom { value: value.operand(0), bias: number - low, extend }, low)
}
