//! The GenX intrinsics that passes understand.

use genx_llvm::{Function, Value};

/// The `XY` of `XYadd` and its kin: whether the result, and the operands, are signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signs {
    pub result: bool,
    pub operands: bool,
}

const SS: Signs = Signs { result: true, operands: true };
const SU: Signs = Signs { result: true, operands: false };
const US: Signs = Signs { result: false, operands: true };
const UU: Signs = Signs { result: false, operands: false };

macro_rules! intrinsics {
    (plain { $($plain:ident $stem:literal,)* } signed { $($signed:ident $tail:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Intrinsic {
            $($plain,)*
            $($signed(Signs),)*
        }

        impl Intrinsic {
            /// The part of the name between `llvm.genx.` and the types.
            pub fn stem(self) -> &'static str {
                match self {
                    $(Self::$plain => $stem,)*
                    $(Self::$signed(SS) => concat!("ss", $tail),
                    Self::$signed(SU) => concat!("su", $tail),
                    Self::$signed(US) => concat!("us", $tail),
                    Self::$signed(UU) => concat!("uu", $tail),)*
                }
            }

            fn with_stem(stem: &str) -> Option<Self> {
                Some(match stem {
                    $($stem => Self::$plain,)*
                    $(concat!("ss", $tail) => Self::$signed(SS),
                    concat!("su", $tail) => Self::$signed(SU),
                    concat!("us", $tail) => Self::$signed(US),
                    concat!("uu", $tail) => Self::$signed(UU),)*
                    _ => return None,
                })
            }
        }
    };
}

intrinsics! {
    plain {
        RdRegionI "rdregioni",
        RdRegionF "rdregionf",
        WrRegionI "wrregioni",
        WrRegionF "wrregionf",
        WrConstRegion "wrconstregion",
        RdPredRegion "rdpredregion",
        WrPredRegion "wrpredregion",
        WrPredPredRegion "wrpredpredregion",
        AddC "addc",
        SubB "subb",
        UMulH "umulh",
        SMulH "smulh",
        UIMad "uimad",
        SIMad "simad",
        Add3 "add3",
        Bfn "bfn",
        Rol "rol",
        Ror "ror",
        Lzd "lzd",
        Fbl "fbl",
        CBit "cbit",
        BfRev "bfrev",
        AbsI "absi",
        SMin "smin",
        SMax "smax",
        UMin "umin",
        UMax "umax",
        Inv "inv",
        FpToSiSat "fptosi.sat",
        FpToUiSat "fptoui.sat",
        SvmGather "svm.gather",
        SvmScatter "svm.scatter",
        VLoad "vload",
        VStore "vstore",
        ReadPredefReg "read.predef.reg",
        WritePredefReg "write.predef.reg",
        SimdGoto "simdcf.goto",
        SimdJoin "simdcf.join",
    }
    signed {
        Add "add",
        AddSat "add.sat",
        Mul "mul",
        MulSat "mul.sat",
        Mad "mad",
        MadSat "mad.sat",
        Shl "shl",
        ShlSat "shl.sat",
        TruncSat "trunc.sat",
    }
}

impl Intrinsic {
    /// Goes by the longest known stem, since real modules carry suffixes that do not fit their types.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.strip_prefix("llvm.genx.")?;
        let mut ends = name.bytes().enumerate().filter(|&(_, byte)| byte == b'.').map(|(at, _)| at).chain([name.len()]);
        let first = Self::with_stem(&name[..ends.next()?]);
        if let Some(Self::RdRegionI | Self::WrRegionI) = first {
            return first;
        }
        ends.take(2).fold(first, |shorter, end| Self::with_stem(&name[..end]).or(shorter))
    }

    pub fn of(function: Function<'_>) -> Option<Self> {
        function.inspect_name(Self::from_name)
    }

    /// The intrinsic that `value` calls.
    pub fn called_by(value: Value<'_>) -> Option<Self> {
        Self::of(value.callee()?)
    }

    /// Whether a call only computes its result from its operands, whatever attributes its declaration has.
    pub fn is_pure(self) -> bool {
        use Intrinsic::*;
        !matches!(self, SvmGather | SvmScatter | VLoad | VStore | ReadPredefReg | WritePredefReg | SimdGoto | SimdJoin)
    }
}
