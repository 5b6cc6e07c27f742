//! Word operations as LLVM instructions, one for one and in the order asked.

use super::names::Names;
use crate::operation::{logic_opcode, predicate};
use genx::llvm::{Function, Module, Opcode, Type, Value};
use genx::{Builder, Intrinsic, Target};
use genx_recipes::{Compare, Known, Logic, Op, Words};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cell::RefCell;

/// A word is always a vector, of one lane for a scalar.
pub struct Emitter<'m> {
    pub builder: Builder<'m>,
    pub target: Target,
    pub strict: bool,
    pub lanes: u32,
    pub word_type: Type<'m>,
    pub names: Names,
    splats: RefCell<FxHashMap<(u32, u32), Value<'m>>>,
    /// By lanes and role, the callee and arguments of the first such call.
    models: RefCell<FxHashMap<(u32, Role), (Function<'m>, Arguments<'m>)>>,
}

type Arguments<'m> = SmallVec<Value<'m>, 8>;

/// The calls that make up most of the output.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    ReadLo,
    ReadHi,
    WriteLo,
    WriteHi,
    Carrying(Intrinsic),
}

impl<'m> Emitter<'m> {
    pub fn new(module: &'m Module, target: Target, strict: bool) -> Self {
        let (builder, word_type) = (Builder::new(module), module.int_type(32).vector(1));
        let (names, splats, models) = Default::default();
        Self { builder, target, strict, lanes: 1, word_type, names, splats, models }
    }

    /// Emits in the place of `instruction` from now on, with its lanes, its name and its debug location.
    pub fn start(&mut self, instruction: Value<'m>) {
        self.builder.before(instruction);
        self.names.start(instruction);
        let lanes = instruction.ty().lanes().max(instruction.operand(0).ty().lanes());
        if lanes != self.lanes {
            (self.lanes, self.word_type) = (lanes, self.word_type.scalar().vector(lanes));
        }
    }

    /// Makes a call with `build` once, and from then on copies it with other `leading` arguments, which looks up nothing.
    pub fn repeat(&self, role: Role, leading: &[Value<'m>], build: impl FnOnce() -> Value<'m>) -> Value<'m> {
        let mut models = self.models.borrow_mut();
        if let Some((callee, arguments)) = models.get_mut(&(self.lanes, role)) {
            arguments[..leading.len()].copy_from_slice(leading);
            return self.builder.call(*callee, arguments);
        }
        let call = build();
        models.insert((self.lanes, role), (call.callee().expect("a direct call"), call.arguments().collect()));
        call
    }

    /// A vector of `bits`-wide integers with the lanes of a word.
    pub fn integers(&self, bits: u32) -> Type<'m> {
        self.word_type.with_int(bits)
    }

    pub fn floats(&self) -> Type<'m> {
        self.word_type.with_scalar(self.builder.module().float_type(32))
    }

    /// Calls an intrinsic whose name gives the types of its result and its first operand.
    pub fn call(&self, intrinsic: Intrinsic, result: Type<'m>, operands: &[Value<'m>]) -> Value<'m> {
        self.builder.intrinsic(intrinsic, &[result, operands[0].ty()], result, operands)
    }

    /// Calls an intrinsic whose name gives one type.
    fn call_unary(&self, intrinsic: Intrinsic, x: Value<'m>) -> Value<'m> {
        self.builder.intrinsic(intrinsic, &[x.ty()], x.ty(), &[x])
    }

    fn with_carry(&self, intrinsic: Intrinsic, x: Value<'m>, y: Value<'m>) -> (Value<'m>, Value<'m>) {
        let pair = self.repeat(Role::Carrying(intrinsic), &[x, y], || {
            let types = [self.word_type; 2];
            self.builder.intrinsic(intrinsic, &types, self.builder.module().struct_type(&types, false), &[x, y])
        });
        (self.builder.extract_value(pair, 1), self.builder.extract_value(pair, 0))
    }
}

impl<'m> Words for Emitter<'m> {
    type Word = Value<'m>;
    type Flag = Value<'m>;

    fn word(&self, bits: u32) -> Value<'m> {
        *self.splats.borrow_mut().entry((self.lanes, bits)).or_insert_with(|| self.word_type.int(bits.into()))
    }

    fn apply(&self, op: Op, operands: &[Value<'m>]) -> Value<'m> {
        let (builder, x) = (&self.builder, operands[0]);
        let binary = |opcode| builder.binary(opcode, x, operands[1]);
        let pick = |compare| self.select(self.compare(compare, x, operands[1]), x, operands[1]);
        let float = |index: usize| builder.bitcast(operands[index], self.floats());
        let result = match op {
            Op::Add => return binary(Opcode::Add),
            Op::Sub => return binary(Opcode::Sub),
            Op::Mul => return binary(Opcode::Mul),
            Op::And => return binary(Opcode::And),
            Op::Or => return binary(Opcode::Or),
            Op::Xor => return binary(Opcode::Xor),
            Op::Shl => return binary(Opcode::Shl),
            Op::LShr => return binary(Opcode::LShr),
            Op::AShr => return binary(Opcode::AShr),
            Op::Carry => self.add_carry(x, operands[1]).1,
            Op::Borrow => self.sub_borrow(x, operands[1]).1,
            Op::MulHighUnsigned => self.call(Intrinsic::UMulH, self.word_type, operands),
            Op::MulHighSigned => self.call(Intrinsic::SMulH, self.word_type, operands),
            // Not `llvm.fshl`, which Intel's compiler gets wrong for a count of 0.
            Op::Funnel => {
                let count = self.and(operands[2], self.word(31));
                let crossing = self.lshr(self.lshr(operands[1], self.word(1)), self.xor(count, self.word(31)));
                self.or(self.shl(x, count), crossing)
            }
            Op::UMin => pick(Compare::Ult),
            Op::UMax => pick(Compare::Ugt),
            Op::SMin => pick(Compare::Slt),
            Op::SMax => pick(Compare::Sgt),
            Op::Abs => self.call_unary(Intrinsic::AbsI, x),
            Op::LeadingZeros => self.call_unary(Intrinsic::Lzd, x),
            Op::LowestBit => self.call_unary(Intrinsic::Fbl, x),
            Op::CountOnes => self.call(Intrinsic::CBit, self.word_type, operands),
            Op::ReverseBits => self.call_unary(Intrinsic::BfRev, x),
            Op::UnsignedToFloat => builder.cast(Opcode::UIToFP, x, self.floats()),
            Op::SignedToFloat => builder.cast(Opcode::SIToFP, x, self.floats()),
            Op::FloatToUnsigned => self.call(Intrinsic::FpToUiSat, self.word_type, &[float(0)]),
            Op::FloatToSigned => self.call(Intrinsic::FpToSiSat, self.word_type, &[float(0)]),
            Op::FloatAdd => builder.binary(Opcode::FAdd, float(0), float(1)),
            Op::FloatMul => builder.binary(Opcode::FMul, float(0), float(1)),
            Op::FloatMulAdd => {
                builder.call(builder.module().intrinsic("llvm.fma", &[self.floats()]), &[0, 1, 2].map(float))
            }
            Op::Reciprocal => self.call_unary(Intrinsic::Inv, float(0)),
        };
        builder.bitcast(result, self.word_type)
    }

    fn compare(&self, compare: Compare, x: Value<'m>, y: Value<'m>) -> Value<'m> {
        self.builder.icmp(predicate(compare), x, y)
    }

    fn logic(&self, logic: Logic, x: Value<'m>, y: Value<'m>) -> Value<'m> {
        self.builder.binary(logic_opcode(logic), x, y)
    }

    fn invert(&self, flag: Value<'m>) -> Value<'m> {
        self.logic(Logic::Xor, flag, flag.ty().int(1))
    }

    fn select(&self, flag: Value<'m>, then: Value<'m>, otherwise: Value<'m>) -> Value<'m> {
        // The driver may turn a select into a masked write, and then apply a scalar flag to the first lane only.
        // A constant flag folds away before that.
        let is_uniform = then.ty().lanes() > 1 && !flag.ty().is_vector() && flag.as_splat_int().is_none();
        self.builder.select(
            if is_uniform { self.builder.spread_flag(flag, then.ty().lanes()) } else { flag },
            then,
            otherwise,
        )
    }

    fn known(&self, word: Value<'m>) -> Known {
        word.as_splat_int().map_or(Known::NOTHING, |bits| Known::exactly(bits as u32))
    }

    fn named(&self, word: Value<'m>, name: &'static str) -> Value<'m> {
        self.names.fixed(word, name)
    }

    fn add_carry(&self, x: Value<'m>, y: Value<'m>) -> (Value<'m>, Value<'m>) {
        self.with_carry(Intrinsic::AddC, x, y)
    }

    fn sub_borrow(&self, x: Value<'m>, y: Value<'m>) -> (Value<'m>, Value<'m>) {
        self.with_carry(Intrinsic::SubB, x, y)
    }
}
