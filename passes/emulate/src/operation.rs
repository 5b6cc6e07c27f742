//! The arithmetic that the pass knows, and which of it a target lacks.

use crate::halves::touches_wide;
use genx::llvm::{Module, Opcode, Predicate, Value};
use genx::{Feature, Intrinsic, Signs, Target};
use genx_recipes::basic::Shift;
use genx_recipes::{Compare, Logic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
}

/// A lane-wise operation, however it is spelt: as an instruction, an LLVM intrinsic or a GenX one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Arithmetic(Arithmetic),
    Logic(Logic),
    Shift(Shift),
    Funnel {
        left: bool,
    },
    Rotate {
        left: bool,
    },
    Divide {
        signed: bool,
        remainder: bool,
    },
    Compare(Compare),
    Select,
    /// The first operand where the comparison holds, and the second elsewhere.
    MinMax(Compare),
    Abs,
    /// `trunc`, `zext` or `sext`.
    Resize {
        signed: bool,
    },
    /// `ptrtoint` or `inttoptr`.
    PointerCast,
    ToFloat {
        signed: bool,
    },
    FromFloat {
        signed: bool,
        saturating: bool,
    },
    /// The exact result, clamped to the result's type, which may be of another width than the operands.
    Saturating(Arithmetic, Signs),
    SaturatingResize(Signs),
    SaturatingShift {
        signed: bool,
    },
    /// Gives `{result, overflowed}`.
    Overflowing {
        arithmetic: Arithmetic,
        signed: bool,
    },
    /// GenX's `XYmul`, whose result may be wider than its operands.
    WideningMul(Signs),
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    SwapBytes,
    ReverseBits,
}

impl Operation {
    /// What `instruction` does, at any width.
    pub fn of(instruction: Value<'_>) -> Option<Self> {
        Some(match instruction.opcode()? {
            Opcode::Add => Self::Arithmetic(Arithmetic::Add),
            Opcode::Sub => Self::Arithmetic(Arithmetic::Sub),
            Opcode::Mul => Self::Arithmetic(Arithmetic::Mul),
            Opcode::And => Self::Logic(Logic::And),
            Opcode::Or => Self::Logic(Logic::Or),
            Opcode::Xor => Self::Logic(Logic::Xor),
            Opcode::Shl => Self::Shift(Shift::Left),
            Opcode::LShr => Self::Shift(Shift::LogicalRight),
            Opcode::AShr => Self::Shift(Shift::ArithmeticRight),
            Opcode::UDiv => Self::Divide { signed: false, remainder: false },
            Opcode::SDiv => Self::Divide { signed: true, remainder: false },
            Opcode::URem => Self::Divide { signed: false, remainder: true },
            Opcode::SRem => Self::Divide { signed: true, remainder: true },
            Opcode::ICmp => Self::Compare(comparison(instruction.predicate()?)),
            Opcode::Select => Self::Select,
            Opcode::Trunc | Opcode::ZExt => Self::Resize { signed: false },
            Opcode::SExt => Self::Resize { signed: true },
            Opcode::PtrToInt | Opcode::IntToPtr => Self::PointerCast,
            Opcode::UIToFP => Self::ToFloat { signed: false },
            Opcode::SIToFP => Self::ToFloat { signed: true },
            Opcode::FPToUI => Self::FromFloat { signed: false, saturating: false },
            Opcode::FPToSI => Self::FromFloat { signed: true, saturating: false },
            Opcode::Call => {
                let called = instruction.callee()?.inspect_name(Self::called)?;
                // Anyone can declare a GenX intrinsic, with any signature.
                return (instruction.argument_count() >= called.operand_count()).then_some(called);
            }
            _ => return None,
        })
    }

    /// What `instruction` does, if a 64-bit integer or pointer goes in or comes out.
    pub fn wide(module: &Module, instruction: Value<'_>) -> Option<Self> {
        Self::of(instruction).filter(|_| touches_wide(module, instruction))
    }

    /// The operands that hold data. `llvm.abs` and the zero counts have one more, a constant.
    pub fn operand_count(self) -> u32 {
        use Operation::*;
        match self {
            Funnel { .. } | Select => 3,
            Abs | Resize { .. } | PointerCast | ToFloat { .. } | FromFloat { .. } | SaturatingResize(_) => 1,
            LeadingZeros | TrailingZeros | CountOnes | SwapBytes | ReverseBits => 1,
            _ => 2,
        }
    }

    fn called(name: &str) -> Option<Self> {
        if name.starts_with("llvm.genx.") {
            return Self::genx(Intrinsic::from_name(name)?);
        }
        let mut words = name.strip_prefix("llvm.")?.split('.');
        let (stem, variant) = (words.next()?, words.next()?);
        let signed = stem.starts_with('s');
        let arithmetic = match stem.get(1..) {
            Some("add") => Some(Arithmetic::Add),
            Some("sub") => Some(Arithmetic::Sub),
            Some("mul") => Some(Arithmetic::Mul),
            _ => None,
        };
        Some(match (stem, variant) {
            ("fshl" | "fshr", _) => Self::Funnel { left: stem == "fshl" },
            ("smin", _) => Self::MinMax(Compare::Slt),
            ("smax", _) => Self::MinMax(Compare::Sgt),
            ("umin", _) => Self::MinMax(Compare::Ult),
            ("umax", _) => Self::MinMax(Compare::Ugt),
            ("abs", _) => Self::Abs,
            ("ctlz", _) => Self::LeadingZeros,
            ("cttz", _) => Self::TrailingZeros,
            ("ctpop", _) => Self::CountOnes,
            ("bswap", _) => Self::SwapBytes,
            ("bitreverse", _) => Self::ReverseBits,
            ("fptosi" | "fptoui", "sat") => Self::FromFloat { signed: stem == "fptosi", saturating: true },
            ("sshl" | "ushl", "sat") => Self::SaturatingShift { signed },
            (_, "sat") => Self::Saturating(arithmetic?, Signs { result: signed, operands: signed }),
            (_, "with") => Self::Overflowing { arithmetic: arithmetic?, signed },
            _ => return None,
        })
    }

    fn genx(intrinsic: Intrinsic) -> Option<Self> {
        Some(match intrinsic {
            Intrinsic::SMin => Self::MinMax(Compare::Slt),
            Intrinsic::SMax => Self::MinMax(Compare::Sgt),
            Intrinsic::UMin => Self::MinMax(Compare::Ult),
            Intrinsic::UMax => Self::MinMax(Compare::Ugt),
            Intrinsic::AbsI => Self::Abs,
            Intrinsic::Rol => Self::Rotate { left: true },
            Intrinsic::Ror => Self::Rotate { left: false },
            Intrinsic::AddSat(signs) => Self::Saturating(Arithmetic::Add, signs),
            Intrinsic::TruncSat(signs) => Self::SaturatingResize(signs),
            Intrinsic::Mul(signs) => Self::WideningMul(signs),
            Intrinsic::FpToSiSat => Self::FromFloat { signed: true, saturating: true },
            Intrinsic::FpToUiSat => Self::FromFloat { signed: false, saturating: true },
            _ => return None,
        })
    }

    /// Whether `target` has an instruction for this on 64 bits, or its driver a short sequence.
    pub fn is_native(self, target: Target) -> bool {
        use Operation::*;
        let partial = target.has(Feature::PartialI64);
        match self {
            _ if target.has(Feature::EmulateI64) => false,
            Divide { .. } | SaturatingShift { .. } | Overflowing { .. } => false,
            LeadingZeros | TrailingZeros | CountOnes | SwapBytes | ReverseBits => false,
            Logic(_) | Select | Compare(_) | MinMax(_) | Abs | Saturating(..) => !partial,
            Arithmetic(self::Arithmetic::Add | self::Arithmetic::Sub) => !partial || target.has(Feature::Add64),
            _ => true,
        }
    }
}

const COMPARISONS: [(Predicate, Compare); 10] = [
    (Predicate::Eq, Compare::Eq),
    (Predicate::Ne, Compare::Ne),
    (Predicate::Ult, Compare::Ult),
    (Predicate::Ule, Compare::Ule),
    (Predicate::Ugt, Compare::Ugt),
    (Predicate::Uge, Compare::Uge),
    (Predicate::Slt, Compare::Slt),
    (Predicate::Sle, Compare::Sle),
    (Predicate::Sgt, Compare::Sgt),
    (Predicate::Sge, Compare::Sge),
];

fn comparison(predicate: Predicate) -> Compare {
    COMPARISONS.iter().find(|pair| pair.0 == predicate).expect("every predicate is listed").1
}

pub fn predicate(compare: Compare) -> Predicate {
    COMPARISONS.iter().find(|pair| pair.1 == compare).expect("every comparison is listed").0
}

pub fn logic_opcode(logic: Logic) -> Opcode {
    match logic {
        Logic::And => Opcode::And,
        Logic::Or => Opcode::Or,
        Logic::Xor => Opcode::Xor,
    }
}
