//! Making and reading constants.

use crate::sys::{LLVMValueKind, core::*, prelude::*};
use crate::{Type, TypeKind, Value, raw_slice};

unsafe extern "C" {
    fn GenXSplatValue(vector: LLVMValueRef) -> LLVMValueRef;
    fn GenXConstSplat(element: LLVMValueRef, lanes: u32) -> LLVMValueRef;
}

impl<'m> Type<'m> {
    pub fn undef(self) -> Value<'m> {
        Value::new(unsafe { LLVMGetUndef(self.raw()) })
    }

    pub fn poison(self) -> Value<'m> {
        Value::new(unsafe { LLVMGetPoison(self.raw()) })
    }

    pub fn zero(self) -> Value<'m> {
        Value::new(unsafe { LLVMConstNull(self.raw()) })
    }

    /// The constant `element` in every lane of this type.
    pub fn splat(self, element: Value<'m>) -> Value<'m> {
        assert!(element.is_constant());
        if self.is_vector() { Value::new(unsafe { GenXConstSplat(element.raw(), self.lanes()) }) } else { element }
    }

    /// The low bits of `bits` in every lane of this integer type.
    pub fn int(self, bits: u64) -> Value<'m> {
        let scalar = self.scalar();
        let width = scalar.int_bits().expect("an integer type").min(64);
        self.splat(Value::new(unsafe { LLVMConstInt(scalar.raw(), bits & (u64::MAX >> (64 - width)), 0) }))
    }

    /// A vector of this integer type, with a lane for each of `numbers`.
    pub fn ints(self, numbers: impl IntoIterator<Item = u64>) -> Value<'m> {
        Value::const_vector(&numbers.into_iter().map(|bits| self.int(bits)).collect::<Vec<_>>())
    }

    /// The nearest value to `number` in every lane of this float type.
    pub fn float(self, number: f64) -> Value<'m> {
        assert!(self.scalar().float_bits().is_some());
        self.splat(Value::new(unsafe { LLVMConstReal(self.scalar().raw(), number) }))
    }
}

impl<'m> Value<'m> {
    /// A vector of constants of one type.
    pub fn const_vector(elements: &[Self]) -> Self {
        assert!(!elements.is_empty() && elements.iter().all(|element| element.is_constant()));
        let (elements, count) = raw_slice(elements);
        Self::new(unsafe { LLVMConstVector(elements, count) })
    }

    /// Globals and constant expressions count as constants.
    pub fn is_constant(self) -> bool {
        unsafe { LLVMIsConstant(self.raw()) != 0 }
    }

    pub fn is_constant_expression(self) -> bool {
        self.kind() == LLVMValueKind::LLVMConstantExprValueKind
    }

    /// True of `poison` too.
    pub fn is_undef(self) -> bool {
        unsafe { LLVMIsUndef(self.raw()) != 0 }
    }

    pub fn is_poison(self) -> bool {
        unsafe { LLVMIsPoison(self.raw()) != 0 }
    }

    pub fn is_zero(self) -> bool {
        unsafe { LLVMIsNull(self.raw()) != 0 }
    }

    /// A scalar integer constant of at most 64 bits, zero-extended.
    pub fn as_int(self) -> Option<u64> {
        let fits = self.kind() == LLVMValueKind::LLVMConstantIntValueKind && self.ty().int_bits()? <= 64;
        fits.then(|| unsafe { LLVMConstIntGetZExtValue(self.raw()) })
    }

    /// A scalar integer constant of at most 64 bits, sign-extended.
    pub fn as_signed(self) -> Option<i64> {
        self.as_int().map(|_| unsafe { LLVMConstIntGetSExtValue(self.raw()) })
    }

    /// The constant in every lane of a constant vector. A scalar constant is its own splat.
    pub fn as_splat(self) -> Option<Self> {
        match self.is_constant() {
            true if self.ty().is_vector() => Self::nullable(unsafe { GenXSplatValue(self.raw()) }),
            true => Some(self),
            false => None,
        }
    }

    /// The integer in every lane, zero-extended.
    pub fn as_splat_int(self) -> Option<u64> {
        self.as_splat()?.as_int()
    }

    /// An element of a constant vector, array or struct. A constant expression has none.
    pub fn const_element(self, index: u32) -> Option<Self> {
        let aggregate = matches!(self.ty().kind(), TypeKind::Vector | TypeKind::Array | TypeKind::Struct);
        (aggregate && self.is_constant())
            .then(|| Self::nullable(unsafe { LLVMGetAggregateElement(self.raw(), index) }))?
    }

    /// Each lane of a constant. A scalar has one.
    pub fn const_lanes(self) -> Option<Vec<Self>> {
        match self.ty().is_vector() {
            true => (0..self.ty().lanes()).map(|lane| self.const_element(lane)).collect(),
            false => self.is_constant().then(|| vec![self]),
        }
    }
}
