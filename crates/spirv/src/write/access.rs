//! The loads and stores that Intel's vector compiler cannot take as they are.

use super::{Object, Writer};
use crate::Id;
use crate::error::Result;
use genx::llvm::{Block, Opcode, Type, Value};
use spirv::{FunctionControl, Op, StorageClass};

impl<'m> Writer<'m> {
    /// The driver crashes on an address that is a plain number, so that goes through a register.
    pub(super) fn address(&mut self, pointer: Value<'m>) -> Result<Object> {
        let object = self.operand(pointer)?;
        let is_flat = |class| matches!(class, StorageClass::Function | StorageClass::CrossWorkgroup);
        if !self.for_intel || !pointer.is_constant() || !self.target(object.ty).is_some_and(|target| is_flat(target.0))
        {
            return Ok(object);
        }
        let (base, offset) = self.module.strip_offset(pointer);
        let address = match base.operator() {
            Some(Opcode::IntToPtr) => base.operand(0).as_int(),
            _ => (base.is_zero() || base.is_undef()).then_some(0),
        };
        let Some(address) = address else { return Ok(object) };
        let ty = self.int(self.address_bits);
        let address = self.number(ty, address.wrapping_add_signed(offset));
        let name = format!("llvm.genx.constanti.{}", self.overload(ty));
        let address = self.call_import(name, FunctionControl::PURE, ty, &[address]);
        Ok(self.op(Op::ConvertUToPtr, object.ty, &[address.id]))
    }

    /// The bytes that stand for Booleans in memory, which the driver cannot move. It does turn a variable of them into
    /// a predicate, and SIMD control flow relies on that, so a private pointer counts only if it comes from the host.
    pub(super) fn packed_type(&self, pointer: Value<'m>, ty: Type<'m>) -> Option<Type<'m>> {
        let is_memory = || {
            let base = self.module.strip_offset(pointer).0;
            let owner = base.users().next().filter(|_| base.is_argument()).and_then(Value::block).map(Block::function);
            matches!(base.ty().address_space(), Some(1..=3)) || owner.is_some_and(|owner| self.is_kernel(owner))
        };
        (self.for_intel && ty.scalar().int_bits() == Some(1) && is_memory())
            .then(|| self.module.int_type(8).vector(ty.lanes().div_ceil(8)))
    }

    pub(super) fn unpack_booleans(&mut self, bytes: Object, lanes: u32) -> Object {
        let spread = self.shuffle(bytes, bytes, &(0..lanes).map(|lane| lane / 8).collect::<Vec<_>>());
        let places = self.bit_places(lanes);
        let bits = self.apply(Op::BitwiseAnd, spread, places);
        self.compare_with(Op::INotEqual, bits, 0)
    }

    pub(super) fn pack_booleans(&mut self, booleans: Object, ty: Id) -> Object {
        let (lanes, bytes) = (self.lanes(booleans.ty), self.lanes(ty));
        let places = self.bit_places(lanes);
        let zeros = self.number(places.ty, 0);
        let (bits, none) = (self.select(booleans, places, zeros), self.number(ty, 0));
        (0..lanes.min(8)).fold(none, |packed, bit| {
            let mask: Vec<_> = (0..bytes).map(|byte| lanes.min(8 * byte + bit)).collect();
            let column = self.shuffle(bits, zeros, &mask);
            self.apply(Op::BitwiseOr, packed, column)
        })
    }

    /// The bit of each lane within its byte.
    fn bit_places(&mut self, lanes: u32) -> Object {
        let byte = self.int(8);
        self.numbers(byte, lanes, |lane| 1 << (lane % 8))
    }
}
