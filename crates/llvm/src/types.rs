use crate::sys::{LLVMType, LLVMTypeKind, core::*, prelude::*};
use crate::text::taken;
use crate::{Module, handle, raw_slice};
use std::fmt;

handle! {
    /// A type. Equal types are the same handle.
    Type(LLVMType)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeKind {
    Void,
    Int,
    Half,
    BFloat,
    Float,
    Double,
    Pointer,
    Vector,
    Array,
    Struct,
    Function,
    Label,
    Metadata,
    TargetExtension,
    Other,
}

impl Module {
    pub fn void_type(&self) -> Type<'_> {
        Type::new(unsafe { LLVMVoidTypeInContext(self.context()) })
    }

    pub fn int_type(&self, bits: u32) -> Type<'_> {
        Type::new(unsafe { LLVMIntTypeInContext(self.context(), bits) })
    }

    /// `half`, `float` or `double`.
    pub fn float_type(&self, bits: u32) -> Type<'_> {
        Type::new(match bits {
            16 => unsafe { LLVMHalfTypeInContext(self.context()) },
            32 => unsafe { LLVMFloatTypeInContext(self.context()) },
            64 => unsafe { LLVMDoubleTypeInContext(self.context()) },
            _ => panic!("no float type has {bits} bits"),
        })
    }

    /// A literal struct.
    pub fn struct_type<'m>(&'m self, fields: &[Type<'m>], packed: bool) -> Type<'m> {
        let (fields, count) = raw_slice(fields);
        Type::new(unsafe { LLVMStructTypeInContext(self.context(), fields, count, packed.into()) })
    }
}

impl<'m> Type<'m> {
    pub(crate) fn context(self) -> LLVMContextRef {
        unsafe { LLVMGetTypeContext(self.raw()) }
    }

    pub fn kind(self) -> TypeKind {
        use LLVMTypeKind::*;
        match unsafe { LLVMGetTypeKind(self.raw()) } {
            LLVMVoidTypeKind => TypeKind::Void,
            LLVMIntegerTypeKind => TypeKind::Int,
            LLVMHalfTypeKind => TypeKind::Half,
            LLVMBFloatTypeKind => TypeKind::BFloat,
            LLVMFloatTypeKind => TypeKind::Float,
            LLVMDoubleTypeKind => TypeKind::Double,
            LLVMPointerTypeKind => TypeKind::Pointer,
            LLVMVectorTypeKind => TypeKind::Vector,
            LLVMArrayTypeKind => TypeKind::Array,
            LLVMStructTypeKind => TypeKind::Struct,
            LLVMFunctionTypeKind => TypeKind::Function,
            LLVMLabelTypeKind => TypeKind::Label,
            LLVMMetadataTypeKind => TypeKind::Metadata,
            LLVMTargetExtTypeKind => TypeKind::TargetExtension,
            _ => TypeKind::Other,
        }
    }

    pub fn is_sized(self) -> bool {
        unsafe { LLVMTypeIsSized(self.raw()) != 0 }
    }

    pub fn is_vector(self) -> bool {
        self.kind() == TypeKind::Vector
    }

    /// The width of a scalar integer.
    pub fn int_bits(self) -> Option<u32> {
        (self.kind() == TypeKind::Int).then(|| unsafe { LLVMGetIntTypeWidth(self.raw()) })
    }

    /// The width of a scalar `half`, `float` or `double`.
    pub fn float_bits(self) -> Option<u32> {
        match self.kind() {
            TypeKind::Half => Some(16),
            TypeKind::Float => Some(32),
            TypeKind::Double => Some(64),
            _ => None,
        }
    }

    /// The address space of a scalar pointer.
    pub fn address_space(self) -> Option<u32> {
        (self.kind() == TypeKind::Pointer).then(|| unsafe { LLVMGetPointerAddressSpace(self.raw()) })
    }

    /// What a typed pointer points to.
    pub fn pointee(self) -> Option<Self> {
        let typed = self.kind() == TypeKind::Pointer && unsafe { LLVMPointerTypeIsOpaque(self.raw()) } == 0;
        typed.then(|| Self::new(unsafe { LLVMGetElementType(self.raw()) }))
    }

    /// The length of a vector; 1 for anything else.
    pub fn lanes(self) -> u32 {
        if self.is_vector() { unsafe { LLVMGetVectorSize(self.raw()) } } else { 1 }
    }

    /// The element of a vector; anything else is its own scalar.
    pub fn scalar(self) -> Self {
        if self.is_vector() { Self::new(unsafe { LLVMGetElementType(self.raw()) }) } else { self }
    }

    /// The element of a vector or an array.
    pub fn element(self) -> Option<Self> {
        matches!(self.kind(), TypeKind::Vector | TypeKind::Array)
            .then(|| Self::new(unsafe { LLVMGetElementType(self.raw()) }))
    }

    #[allow(deprecated, reason = "LLVM 16 has only the 32-bit form")]
    pub fn array_length(self) -> Option<u32> {
        (self.kind() == TypeKind::Array).then(|| unsafe { LLVMGetArrayLength(self.raw()) })
    }

    pub fn field(self, index: u32) -> Option<Self> {
        let exists = self.kind() == TypeKind::Struct && index < unsafe { LLVMCountStructElementTypes(self.raw()) };
        exists.then(|| Self::new(unsafe { LLVMStructGetTypeAtIndex(self.raw(), index) }))
    }

    pub fn fields(self) -> impl Iterator<Item = Self> {
        (0..).map_while(move |index| self.field(index))
    }

    /// A vector of this scalar.
    pub fn vector(self, lanes: u32) -> Self {
        Self::new(unsafe { LLVMVectorType(self.raw(), lanes) })
    }

    #[allow(deprecated, reason = "LLVM 16 has only the 32-bit form")]
    pub fn array(self, length: u32) -> Self {
        Self::new(unsafe { LLVMArrayType(self.raw(), length) })
    }

    /// A pointer to this type, or `ptr` in a module with opaque pointers.
    pub fn pointer(self, address_space: u32) -> Self {
        Self::new(unsafe { LLVMPointerType(self.raw(), address_space) })
    }

    /// This shape, scalar or vector, with another scalar.
    pub fn with_scalar(self, scalar: Self) -> Self {
        if self.is_vector() { scalar.vector(self.lanes()) } else { scalar }
    }

    /// This shape with integers of `bits`.
    pub fn with_int(self, bits: u32) -> Self {
        self.with_scalar(Self::new(unsafe { LLVMIntTypeInContext(self.context(), bits) }))
    }

    /// The type of a function that returns this.
    pub fn function(self, parameters: &[Self], variadic: bool) -> Self {
        let (parameters, count) = raw_slice(parameters);
        Self::new(unsafe { LLVMFunctionType(self.raw(), parameters, count, variadic.into()) })
    }

    /// What a function type returns.
    pub fn result(self) -> Self {
        assert_eq!(self.kind(), TypeKind::Function);
        Self::new(unsafe { LLVMGetReturnType(self.raw()) })
    }

    /// What a function type takes.
    pub fn parameters(self) -> Vec<Self> {
        assert_eq!(self.kind(), TypeKind::Function);
        let mut types = vec![std::ptr::null_mut(); unsafe { LLVMCountParamTypes(self.raw()) } as usize];
        unsafe { LLVMGetParamTypes(self.raw(), types.as_mut_ptr()) };
        types.into_iter().map(Self::new).collect()
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&unsafe { taken(LLVMPrintTypeToString(self.raw())) })
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
