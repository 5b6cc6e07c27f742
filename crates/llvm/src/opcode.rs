use crate::sys::{LLVMIntPredicate, LLVMOpcode, LLVMRealPredicate};

/// Declares an enum that mirrors one of LLVM's, with each variant's spelling in IR text.
macro_rules! mirror {
    ($(#[$doc:meta])* $name:ident: $raw:ident { $($variant:ident $text:literal = $theirs:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            #[allow(unreachable_patterns, reason = "some of LLVM's enums are mirrored whole")]
            #[inline]
            pub(crate) fn from_raw(raw: $raw) -> Option<Self> {
                match raw {
                    $($raw::$theirs => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub(crate) fn raw(self) -> $raw {
                match self {
                    $(Self::$variant => $raw::$theirs,)*
                }
            }
        }
    };
}

mirror! {
    /// The opcodes of GPU code. Exception handling and the like have none here.
    Opcode: LLVMOpcode {
        Ret "ret" = LLVMRet,
        Br "br" = LLVMBr,
        Switch "switch" = LLVMSwitch,
        Unreachable "unreachable" = LLVMUnreachable,
        FNeg "fneg" = LLVMFNeg,
        Add "add" = LLVMAdd,
        FAdd "fadd" = LLVMFAdd,
        Sub "sub" = LLVMSub,
        FSub "fsub" = LLVMFSub,
        Mul "mul" = LLVMMul,
        FMul "fmul" = LLVMFMul,
        UDiv "udiv" = LLVMUDiv,
        SDiv "sdiv" = LLVMSDiv,
        FDiv "fdiv" = LLVMFDiv,
        URem "urem" = LLVMURem,
        SRem "srem" = LLVMSRem,
        FRem "frem" = LLVMFRem,
        Shl "shl" = LLVMShl,
        LShr "lshr" = LLVMLShr,
        AShr "ashr" = LLVMAShr,
        And "and" = LLVMAnd,
        Or "or" = LLVMOr,
        Xor "xor" = LLVMXor,
        Alloca "alloca" = LLVMAlloca,
        Load "load" = LLVMLoad,
        Store "store" = LLVMStore,
        GetElementPtr "getelementptr" = LLVMGetElementPtr,
        Trunc "trunc" = LLVMTrunc,
        ZExt "zext" = LLVMZExt,
        SExt "sext" = LLVMSExt,
        FPToUI "fptoui" = LLVMFPToUI,
        FPToSI "fptosi" = LLVMFPToSI,
        UIToFP "uitofp" = LLVMUIToFP,
        SIToFP "sitofp" = LLVMSIToFP,
        FPTrunc "fptrunc" = LLVMFPTrunc,
        FPExt "fpext" = LLVMFPExt,
        PtrToInt "ptrtoint" = LLVMPtrToInt,
        IntToPtr "inttoptr" = LLVMIntToPtr,
        BitCast "bitcast" = LLVMBitCast,
        AddrSpaceCast "addrspacecast" = LLVMAddrSpaceCast,
        ICmp "icmp" = LLVMICmp,
        FCmp "fcmp" = LLVMFCmp,
        Phi "phi" = LLVMPHI,
        Call "call" = LLVMCall,
        Select "select" = LLVMSelect,
        ExtractElement "extractelement" = LLVMExtractElement,
        InsertElement "insertelement" = LLVMInsertElement,
        ShuffleVector "shufflevector" = LLVMShuffleVector,
        ExtractValue "extractvalue" = LLVMExtractValue,
        InsertValue "insertvalue" = LLVMInsertValue,
        Freeze "freeze" = LLVMFreeze,
        Fence "fence" = LLVMFence,
        AtomicCmpXchg "cmpxchg" = LLVMAtomicCmpXchg,
        AtomicRmw "atomicrmw" = LLVMAtomicRMW,
    }
}

mirror! {
    /// What an `icmp` asks.
    Predicate: LLVMIntPredicate {
        Eq "eq" = LLVMIntEQ,
        Ne "ne" = LLVMIntNE,
        Ugt "ugt" = LLVMIntUGT,
        Uge "uge" = LLVMIntUGE,
        Ult "ult" = LLVMIntULT,
        Ule "ule" = LLVMIntULE,
        Sgt "sgt" = LLVMIntSGT,
        Sge "sge" = LLVMIntSGE,
        Slt "slt" = LLVMIntSLT,
        Sle "sle" = LLVMIntSLE,
    }
}

mirror! {
    /// What an `fcmp` asks.
    FloatPredicate: LLVMRealPredicate {
        False "false" = LLVMRealPredicateFalse,
        Oeq "oeq" = LLVMRealOEQ,
        Ogt "ogt" = LLVMRealOGT,
        Oge "oge" = LLVMRealOGE,
        Olt "olt" = LLVMRealOLT,
        Ole "ole" = LLVMRealOLE,
        One "one" = LLVMRealONE,
        Ord "ord" = LLVMRealORD,
        Uno "uno" = LLVMRealUNO,
        Ueq "ueq" = LLVMRealUEQ,
        Ugt "ugt" = LLVMRealUGT,
        Uge "uge" = LLVMRealUGE,
        Ult "ult" = LLVMRealULT,
        Ule "ule" = LLVMRealULE,
        Une "une" = LLVMRealUNE,
        True "true" = LLVMRealPredicateTrue,
    }
}
