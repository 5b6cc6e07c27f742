//! Facts about IR that decide what it does when run.

use crate::sys::{LLVMDLLStorageClass, LLVMLinkage, core::*, prelude::*};
use crate::{FloatPredicate, Function, Opcode, Predicate, Type, VERSION, Value};

unsafe extern "C" {
    fn GenXConstantBytes(value: LLVMValueRef, bytes: *mut u8, count: usize) -> bool;
    fn GenXSwitchCase(instruction: LLVMValueRef, index: u32) -> LLVMValueRef;
    fn GenXPromises(value: LLVMValueRef) -> u32;
}

/// Whether a `shufflevector` lane that picks nothing is `poison`. It used to be `undef`.
pub const UNPICKED_LANE_IS_POISON: bool = VERSION > 16;

/// The flags that make a result poison when they are untrue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Promises {
    pub nuw: bool,
    pub nsw: bool,
    pub exact: bool,
    pub nnan: bool,
    pub ninf: bool,
    pub disjoint: bool,
    pub nneg: bool,
    pub samesign: bool,
}

impl<'m> Value<'m> {
    pub fn promises(self) -> Promises {
        let bits = unsafe { GenXPromises(self.raw()) };
        let [nuw, nsw, exact, nnan, ninf, disjoint, nneg, samesign] = std::array::from_fn(|bit| bits >> bit & 1 != 0);
        Promises { nuw, nsw, exact, nnan, ninf, disjoint, nneg, samesign }
    }

    /// The predicate of an `icmp` or an `fcmp`, be it an instruction or a constant expression.
    pub fn predicate_name(self) -> Option<&'static str> {
        match self.operator()? {
            Opcode::ICmp => Predicate::from_raw(unsafe { LLVMGetICmpPredicate(self.raw()) }).map(Predicate::name),
            Opcode::FCmp => {
                FloatPredicate::from_raw(unsafe { LLVMGetFCmpPredicate(self.raw()) }).map(FloatPredicate::name)
            }
            _ => None,
        }
    }

    /// Fills `bytes` with a scalar integer or float constant, low byte first. False for any other value.
    pub fn copy_number_to(self, bytes: &mut [u8]) -> bool {
        !self.ty().is_vector() && unsafe { GenXConstantBytes(self.raw(), bytes.as_mut_ptr(), bytes.len()) }
    }

    /// The value that leads a `switch` to each successor after its first.
    pub fn switch_cases(self) -> impl Iterator<Item = Self> {
        (0..).map_while(move |index| Self::nullable(unsafe { GenXSwitchCase(self.raw(), index) }))
    }

    /// The type of what a global variable or an `alloca` holds.
    pub fn held_type(self) -> Option<Type<'m>> {
        match self.is(Opcode::Alloca) {
            true => Some(Type::new(unsafe { LLVMGetAllocatedType(self.raw()) })),
            false => self.is_global_variable().then(|| Type::new(unsafe { LLVMGlobalGetValueType(self.raw()) })),
        }
    }

    /// Whether this is a global variable that only its module can see.
    pub fn is_internal_variable(self) -> bool {
        use LLVMLinkage::*;
        self.is_global_variable()
            && matches!(unsafe { LLVMGetLinkage(self.raw()) }, LLVMInternalLinkage | LLVMPrivateLinkage)
    }
}

impl Function<'_> {
    /// Whether the host can launch it, by any of the marks that front ends use.
    pub fn is_launchable(self) -> bool {
        let exported = unsafe { LLVMGetDLLStorageClass(self.raw()) } == LLVMDLLStorageClass::LLVMDLLExportStorageClass;
        exported || self.is_spir_kernel() || self.string_attribute("CMGenxMain").is_some()
    }

    /// The `align` attribute of a parameter.
    pub fn promised_alignment(self, parameter: u32) -> Option<u64> {
        let kind = unsafe { LLVMGetEnumAttributeKindForName(c"align".as_ptr(), "align".len()) };
        let attribute = unsafe { LLVMGetEnumAttributeAtIndex(self.raw(), parameter + 1, kind) };
        (!attribute.is_null()).then(|| unsafe { LLVMGetEnumAttributeValue(attribute) })
    }
}
