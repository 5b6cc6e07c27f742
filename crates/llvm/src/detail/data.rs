//! Named structs, target types, and constants of every kind.

use super::Text;
use crate::sys::{LLVMValueKind, core::*, prelude::*};
use crate::text::{c_string, copied};
use crate::{Module, Type, TypeKind, Value, raw_slice};

unsafe extern "C" {
    fn GenXTargetType(
        context: LLVMContextRef,
        name: Text,
        ty: LLVMTypeRef,
        numbers: *const u32,
        count: usize,
    ) -> LLVMTypeRef;
    fn GenXTargetTypeParts(
        ty: LLVMTypeRef,
        parameter: &mut LLVMTypeRef,
        numbers: &mut *const u32,
        count: &mut usize,
    ) -> Text;
    fn GenXConstantWord(constant: LLVMValueRef, index: u32) -> u32;
}

/// The parts of `target("name", parameter, numbers...)`.
pub struct TargetType<'m> {
    pub name: String,
    pub parameter: Option<Type<'m>>,
    pub numbers: Vec<u32>,
}

impl Module {
    /// A new struct with no body yet. LLVM gives it another name if `name` is taken.
    pub fn add_struct(&self, name: &str) -> Type<'_> {
        Type::new(unsafe { LLVMStructCreateNamed(self.context(), c_string(name).as_ptr()) })
    }

    pub fn named_struct(&self, name: &str) -> Option<Type<'_>> {
        Type::nullable(unsafe { LLVMGetTypeByName2(self.context(), c_string(name).as_ptr()) })
    }

    pub fn target_type<'m>(&'m self, parts: &TargetType<'m>) -> Type<'m> {
        let (parameter, numbers) = (parts.parameter.map_or(std::ptr::null_mut(), Type::raw), &parts.numbers);
        Type::new(unsafe {
            GenXTargetType(self.context(), Text::new(&parts.name), parameter, numbers.as_ptr(), numbers.len())
        })
    }
}

impl<'m> Type<'m> {
    pub fn struct_name(self) -> Option<String> {
        let name = (self.kind() == TypeKind::Struct).then(|| unsafe { LLVMGetStructName(self.raw()) })?;
        (!name.is_null()).then(|| unsafe { copied(name) })
    }

    pub fn is_opaque_struct(self) -> bool {
        self.kind() == TypeKind::Struct && unsafe { LLVMIsOpaqueStruct(self.raw()) } != 0
    }

    pub fn is_packed(self) -> bool {
        self.kind() == TypeKind::Struct && unsafe { LLVMIsPackedStruct(self.raw()) } != 0
    }

    pub fn set_fields(self, fields: &[Self], packed: bool) {
        assert!(self.is_opaque_struct());
        let (fields, count) = raw_slice(fields);
        unsafe { LLVMStructSetBody(self.raw(), fields, count, packed.into()) }
    }

    pub fn is_variadic(self) -> bool {
        self.kind() == TypeKind::Function && unsafe { LLVMIsFunctionVarArg(self.raw()) } != 0
    }

    pub fn as_target(self) -> Option<TargetType<'m>> {
        (self.kind() == TypeKind::TargetExtension).then(|| unsafe {
            let (mut parameter, mut numbers, mut count) = (std::ptr::null_mut(), std::ptr::null(), 0);
            let name = GenXTargetTypeParts(self.raw(), &mut parameter, &mut numbers, &mut count).copied();
            let numbers = (0..count).map(|index| *numbers.add(index)).collect();
            TargetType { name, parameter: Type::nullable(parameter), numbers }
        })
    }

    /// The scalar integer or float with these bits, lowest word first.
    pub fn with_words(self, words: &[u32]) -> Value<'m> {
        let integer = self.with_int(self.int_bits().or(self.float_bits()).expect("a scalar number"));
        let wide: Vec<_> =
            words.chunks(2).map(|pair| pair.iter().rfold(0, |high, &low| high << 32 | u64::from(low))).collect();
        assert!(!wide.is_empty());
        Value::new(unsafe {
            LLVMConstBitCast(
                LLVMConstIntOfArbitraryPrecision(integer.raw(), wide.len() as u32, wide.as_ptr()),
                self.raw(),
            )
        })
    }

    /// The constant vector, array or struct of this type, if `elements` fit it.
    #[allow(deprecated, reason = "LLVM 16 has only the 32-bit form")]
    pub fn aggregate(self, elements: &[Value<'m>]) -> Option<Value<'m>> {
        let types = elements.iter().map(|element| element.is_constant().then(|| element.ty()));
        let (raw, count) = raw_slice(elements);
        let uniform = || types.clone().all(|ty| ty == self.element());
        Some(Value::new(match self.kind() {
            TypeKind::Vector if self.lanes() == count && uniform() => unsafe { LLVMConstVector(raw, count) },
            TypeKind::Array if self.array_length() == Some(count) && uniform() => unsafe {
                LLVMConstArray(self.element()?.raw(), raw, count)
            },
            TypeKind::Struct if self.is_sized() && types.clone().eq(self.fields().map(Some)) => unsafe {
                LLVMConstNamedStruct(self.raw(), raw, count)
            },
            _ => return None,
        }))
    }
}

impl Value<'_> {
    /// The bits of a scalar integer or float constant, lowest word first.
    pub fn as_words(self) -> Option<impl Iterator<Item = u32>> {
        let is_number =
            matches!(self.kind(), LLVMValueKind::LLVMConstantIntValueKind | LLVMValueKind::LLVMConstantFPValueKind);
        let ty = is_number.then(|| self.ty())?;
        let bits = ty.int_bits().or(ty.float_bits()).or((ty.kind() == TypeKind::BFloat).then_some(16))?;
        Some((0..bits.div_ceil(32)).map(move |index| unsafe { GenXConstantWord(self.raw(), index) }))
    }
}
