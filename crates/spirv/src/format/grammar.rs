//! What the words of an instruction are, by the specification's grammar.

use super::binary::{Instruction, split_string};
use crate::error::{Result, ensure, invalid};
use crate::tables::decoration::ARGUMENT_ATTRIBUTE;
use rspirv::dr::Operand;
use rspirv::grammar::{
    self, INSTRUCTION_TABLE, LogicalOperand, OPENCL_STD_100_INSTRUCTION_TABLE, OperandKind, OperandQuantifier,
};
use spirv::{Decoration, Op, OpenclStd100Op};
use std::sync::LazyLock;

#[derive(Clone, Copy)]
pub struct Shape {
    pub grammar: &'static grammar::Instruction<'static>,
    pub has_type: bool,
    pub has_result: bool,
    /// Whether any operand is an enumerant or a mask.
    pub has_enumerants: bool,
    pub required_words: usize,
}

/// By opcode, since the grammar's own look-up is a linear search.
static SHAPES: LazyLock<Vec<Option<Shape>>> = LazyLock::new(|| {
    let mut shapes = vec![None; INSTRUCTION_TABLE.iter().map(|grammar| grammar.opcode as usize + 1).max().unwrap_or(0)];
    for grammar in INSTRUCTION_TABLE.iter() {
        let has = |kind| grammar.operands.iter().any(|operand| operand.kind == kind);
        shapes[grammar.opcode as usize] = Some(Shape {
            grammar,
            has_type: has(OperandKind::IdResultType),
            has_result: has(OperandKind::IdResult),
            has_enumerants: grammar.operands.iter().any(|operand| is_enumerant(operand.kind)),
            required_words: grammar
                .operands
                .iter()
                .filter(|operand| operand.quantifier == OperandQuantifier::One)
                .count(),
        });
    }
    shapes
});

pub fn shape(op: Op) -> &'static Shape {
    SHAPES[op as usize].as_ref().expect("the grammar has every opcode")
}

/// `name` is without `Op`.
pub fn op_named(name: &str) -> Option<Op> {
    INSTRUCTION_TABLE.iter().find(|grammar| grammar.opname == name).map(|grammar| grammar.opcode)
}

pub fn extended(op: OpenclStd100Op) -> &'static grammar::ExtendedInstruction<'static> {
    OPENCL_STD_100_INSTRUCTION_TABLE.lookup_opcode(op as u32).expect("the grammar has every instruction")
}

pub fn extended_named(name: &str) -> Option<OpenclStd100Op> {
    OpenclStd100Op::from_u32(
        OPENCL_STD_100_INSTRUCTION_TABLE.iter().find(|grammar| grammar.opname == name)?.opcode.into(),
    )
}

pub fn is_id(kind: OperandKind) -> bool {
    use OperandKind::*;
    matches!(kind, IdRef | IdResult | IdResultType | IdScope | IdMemorySemantics)
}

macro_rules! enumerants {
    (values: $($value:ident)*; masks: $($mask:ident)*) => {
        fn is_enumerant(kind: OperandKind) -> bool {
            matches!(kind, $(OperandKind::$value)|* | $(OperandKind::$mask)|*)
        }

        fn enumerant(kind: OperandKind, word: u32) -> Option<Operand> {
            match kind {
                $(OperandKind::$value => spirv::$value::from_u32(word).map(Operand::$value),)*
                $(OperandKind::$mask => spirv::$mask::from_bits(word).map(Operand::$mask),)*
                _ => None,
            }
        }
    };
}

enumerants! {
    values: SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim SamplerAddressingMode
        SamplerFilterMode ImageFormat FPRoundingMode FPDenormMode FPOperationMode LinkageType AccessQualifier
        HostAccessQualifier FunctionParameterAttribute Decoration BuiltIn GroupOperation Capability PackedVectorFormat
        LoadCacheControl StoreCacheControl NamedMaximumNumberOfRegisters FPEncoding;
    masks: ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemoryAccess
}

pub enum Piece {
    Id(u32),
    Literal(u32),
    String(String),
    Enumerant(u32, Operand),
}

/// The operands of `instruction` after its result. The width of a `switch`'s cases is taken to be `case_words`.
pub fn pieces(instruction: Instruction<'_>, case_words: usize) -> Result<Vec<Piece>> {
    let shape = shape(instruction.op);
    let expected = &shape.grammar.operands[usize::from(shape.has_type) + usize::from(shape.has_result)..];
    let mut walk = Walk { words: instruction.inputs(), pieces: Vec::new(), case_words };
    walk.operands(expected)?;
    Ok(walk.pieces)
}

/// The ids among the operands after the result.
pub fn ids(instruction: Instruction<'_>) -> Result<Vec<u32>> {
    let id = |piece| if let Piece::Id(id) = piece { Some(id) } else { None };
    Ok(pieces(instruction, 1)?.into_iter().filter_map(id).collect())
}

/// The operands of an OpenCL.std instruction.
pub fn extended_pieces(op: OpenclStd100Op, words: &[u32]) -> Result<Vec<Piece>> {
    let mut walk = Walk { words, pieces: Vec::new(), case_words: 1 };
    walk.operands(extended(op).operands)?;
    ensure!(walk.words.is_empty(), "{op:?} has too many operands");
    Ok(walk.pieces)
}

struct Walk<'w> {
    words: &'w [u32],
    pieces: Vec<Piece>,
    case_words: usize,
}

impl Walk<'_> {
    fn operands(&mut self, expected: &[LogicalOperand]) -> Result<()> {
        for operand in expected {
            match operand.quantifier {
                OperandQuantifier::ZeroOrOne if self.words.is_empty() => {}
                OperandQuantifier::One | OperandQuantifier::ZeroOrOne => self.operand(operand.kind)?,
                OperandQuantifier::ZeroOrMore => self.rest(operand.kind)?,
            }
        }
        Ok(())
    }

    fn rest(&mut self, kind: OperandKind) -> Result<()> {
        while !self.words.is_empty() {
            self.operand(kind)?;
        }
        Ok(())
    }

    fn each(&mut self, kinds: impl IntoIterator<Item = OperandKind>) -> Result<()> {
        kinds.into_iter().try_for_each(|kind| self.operand(kind))
    }

    fn operand(&mut self, kind: OperandKind) -> Result<()> {
        use OperandKind::{IdRef, LiteralInteger};
        let (&word, rest) = self.words.split_first().ok_or_else(|| invalid!("an operand ({kind:?}) is missing"))?;
        match kind {
            OperandKind::PairIdRefIdRef => return self.each([IdRef, IdRef]),
            OperandKind::PairIdRefLiteralInteger => return self.each([IdRef, LiteralInteger]),
            OperandKind::PairLiteralIntegerIdRef => {
                return self.each(std::iter::repeat_n(LiteralInteger, self.case_words).chain([IdRef]));
            }
            OperandKind::Decoration if word == ARGUMENT_ATTRIBUTE => return self.each([LiteralInteger; 3]),
            OperandKind::LiteralContextDependentNumber => return self.rest(LiteralInteger),
            OperandKind::LiteralString => {
                let (text, rest) = split_string(self.words)?;
                self.pieces.push(Piece::String(text));
                self.words = rest;
                return Ok(());
            }
            _ => self.words = rest,
        }
        if is_enumerant(kind) {
            let operand = enumerant(kind, word).ok_or_else(|| invalid!("unknown {kind:?} {word}"))?;
            let parameters = operand.additional_operands();
            self.pieces.push(Piece::Enumerant(word, operand));
            self.parameters(kind, word, &parameters)
        } else if kind == OperandKind::LiteralSpecConstantOpInteger {
            let op = Op::from_u32(word)
                .filter(|&op| op != Op::SpecConstantOp)
                .ok_or_else(|| invalid!("unknown opcode {word}"))?;
            self.pieces.push(Piece::Enumerant(word, Operand::LiteralSpecConstantOpInteger(op)));
            self.operands(shape(op).grammar.operands.get(2..).unwrap_or_default())
        } else {
            self.pieces.push(if is_id(kind) { Piece::Id(word) } else { Piece::Literal(word) });
            Ok(())
        }
    }

    fn parameters(&mut self, kind: OperandKind, word: u32, listed: &[LogicalOperand]) -> Result<()> {
        match kind {
            // The grammar lacks the literal that this has on pointers.
            OperandKind::Decoration if word == Decoration::SingleElementVectorINTEL as u32 => {
                self.rest(OperandKind::LiteralInteger)
            }
            // A mask's parameters come in the order of its bits, which is not the order listed.
            OperandKind::MemoryAccess => (0..32)
                .filter_map(|bit| enumerant(kind, word & 1 << bit))
                .try_for_each(|bit| self.operands(&bit.additional_operands())),
            _ => self.operands(listed),
        }
    }
}
