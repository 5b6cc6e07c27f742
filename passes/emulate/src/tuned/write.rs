//! Writes a program as IR, and joins the results that the rest of the function reads.

use super::phis::HalfPhi;
use super::read::{Export, Lowered, Origin, Reading};
use super::views::{Shape, Views};
use crate::halves::interleave;
use crate::operation::{logic_opcode, predicate};
use genx::llvm::{Cfg, Opcode, Type, Value, fetching_ahead};
use genx::{Builder, Intrinsic, Region, RegionCall, Signs};
use genx_graph::{Action, Instruction, Operand, Program, Source};
use genx_recipes::{Halves, Op};
use smallvec::SmallVec;

/// Views are made afresh after so many steps of a block, which keeps their tables in the cache.
const VIEW_STEPS: u32 = 4096;

/// Gives each exported instruction with the value that replaces it.
pub fn write<'m>(
    builder: &Builder<'m>,
    cfg: &Cfg<'m>,
    reading: &Reading<'m>,
    program: &Program,
) -> Vec<(Value<'m>, Value<'m>)> {
    let mut views = Views::new(builder, program, &reading.origins);
    let (mut replacements, mut phis, mut block) = (Vec::new(), Vec::new(), None);
    let mut order =
        program.order.iter().map(|&index| (index as usize, &program.instructions[index as usize])).peekable();
    let mut exports = reading.exports.iter().filter(|export| export.sink.is_none()).peekable();
    for (&anchor, step) in fetching_ahead(reading.anchors.iter(), |&anchor| anchor).zip(0..) {
        if std::mem::replace(&mut block, anchor.block()) != block || step % VIEW_STEPS == 0 {
            views.forget();
        }
        builder.before(anchor);
        while let Some((index, instruction)) = order.next_if(|(_, instruction)| instruction.step == step) {
            views.results[index] = match views.origin(Source::Result(index as u32)) {
                Some(Origin::Phi(old)) => {
                    let phi = builder.before(old).phi(views.ty(Shape { lanes: instruction.lanes, bits: 32 }));
                    builder.before(anchor);
                    phis.push(HalfPhi { phi, old, instruction });
                    Some(phi)
                }
                Some(Origin::Move(old)) => Some(views.moved_lanes(old, instruction)),
                Some(_) => None,
                None => Some(views.instruction(instruction)),
            };
        }
        if let Some(export) = exports.next_if(|export| export.step == step) {
            replacements.push((export.instruction, views.export(export)));
        }
    }
    for export in &reading.exports {
        if let Some(user) = export.sink {
            views.forget();
            builder.before(user);
            replacements.push((export.instruction, views.export(export)));
        }
    }
    views.fill(&phis, cfg);
    replacements
}

/// The lane that a shuffle repeats, if a region's offset can reach it.
fn only_lane(shuffle: Value<'_>) -> Option<u32> {
    let mut lanes = shuffle.shuffle_mask().flatten();
    lanes.next().filter(|&first| i16::try_from(4 * first).is_ok() && lanes.all(|lane| lane == first))
}

impl<'m> Views<'_, 'm> {
    fn instruction(&mut self, instruction: &Instruction) -> Value<'m> {
        let &Instruction { action, ref operands, bits, lanes, .. } = instruction;
        let (builder, shape) = (self.builder, Shape { lanes, bits });
        let ty = self.ty(shape);
        let read_all =
            |views: &mut Self| operands.iter().map(|&operand| views.read(operand, shape)).collect::<SmallVec<_, 4>>();
        match action {
            Action::Input(_) => unreachable!("inputs are read where they are used"),
            Action::Op(op) => self.operation(op, operands, shape),
            Action::RotateRight => builder.intrinsic(Intrinsic::Ror, &[ty, ty], ty, &read_all(self)),
            Action::Copy => {
                let word = self.read(Operand { negated: false, ..operands[0] }, shape);
                let sign = ty.int(if operands[0].negated { u64::MAX } else { 1 });
                builder.intrinsic(Intrinsic::Mul(Signs { result: true, operands: true }), &[ty, ty], ty, &[word, sign])
            }
            Action::MulAdd => self.multiply_add(operands, shape),
            Action::WideMul { signed } => {
                let (mut arguments, pair) = (read_all(self), builder.module().struct_type(&[ty, ty], false));
                arguments.push(ty.zero());
                let imad = if signed { Intrinsic::SIMad } else { Intrinsic::UIMad };
                builder.extract_value(builder.intrinsic(imad, &[ty, ty], pair, &arguments), 1)
            }
            Action::HighWord => builder.extract_value(self.read(operands[0], shape).operand(0), 0),
            Action::Broadcast => builder.fence(self.read(operands[0], shape)),
            Action::Add3 => builder.intrinsic(Intrinsic::Add3, &[ty, ty], ty, &read_all(self)),
            Action::BitFunction(table) => {
                let mut arguments = read_all(self);
                arguments.push(builder.module().int_type(8).int(table.into()));
                builder.intrinsic(Intrinsic::Bfn, &[ty, ty], ty, &arguments)
            }
            Action::Compare(compare) | Action::Mask(compare) => {
                let sides = read_all(self);
                let flag = builder.icmp(predicate(compare), sides[0], sides[1]);
                if action == Action::Mask(compare) { builder.cast(Opcode::SExt, flag, ty) } else { flag }
            }
            Action::Logic(logic) => {
                let opcode = logic_opcode(logic);
                builder.binary(opcode, self.flag(operands[0], lanes), self.flag(operands[1], lanes))
            }
            Action::Invert => builder.binary(Opcode::Xor, self.flag(operands[0], lanes), ty.int(1)),
            // The driver may turn a select into a masked write, and then apply a scalar flag to the first lane only.
            Action::Select => builder.select(
                self.flag(operands[0], lanes),
                self.read(operands[1], shape),
                self.read(operands[2], shape),
            ),
            Action::Insert(index) => {
                let word = self.read(operands[0], shape);
                let halves = builder.bitcast(word, builder.module().int_type(16).vector(2 * lanes));
                builder.bitcast(self.write_half(halves, operands[1], index), ty)
            }
            Action::Pack => {
                let low = self.write_half(builder.module().int_type(16).vector(2 * lanes).undef(), operands[0], 0);
                builder.bitcast(self.write_half(low, operands[1], 1), ty)
            }
        }
    }

    fn write_half(&mut self, halves: Value<'m>, half: Operand, index: u8) -> Value<'m> {
        let lanes = halves.ty().lanes() / 2;
        let half = self.read(half, Shape { lanes, bits: 16 });
        self.builder.write_region(halves, half, Region::row(lanes, 2, index.into()))
    }

    fn multiply_add(&mut self, operands: &[Operand], shape: Shape) -> Value<'m> {
        // The driver folds an extension or a negation only into a `mad` of the same signedness.
        let signed =
            operands.iter().any(|operand| operand.piece.signed || operand.negated) || !operands[1].fits_half(false);
        let (ty, arguments) = (self.ty(shape), [0, 1, 2].map(|index| self.read(operands[index], shape)));
        self.builder.intrinsic(Intrinsic::Mad(Signs { result: signed, operands: signed }), &[ty, ty], ty, &arguments)
    }

    fn operation(&mut self, op: Op, operands: &[Operand], shape: Shape) -> Value<'m> {
        let (builder, ty) = (self.builder, self.ty(shape));
        let float = || ty.with_scalar(builder.module().float_type(32));
        let reads_floats = matches!(
            op,
            Op::FloatToUnsigned | Op::FloatToSigned | Op::FloatAdd | Op::FloatMul | Op::FloatMulAdd | Op::Reciprocal
        );
        let read = |operand: &Operand| {
            if reads_floats { self.float(*operand, shape.lanes) } else { self.read(*operand, shape) }
        };
        let values: SmallVec<_, 3> = operands.iter().map(read).collect();
        let binary = |opcode| builder.binary(opcode, values[0], values[1]);
        let call = |intrinsic, overloads: &[Type<'m>]| builder.intrinsic(intrinsic, overloads, overloads[0], &values);
        match op {
            Op::Add => binary(Opcode::Add),
            Op::Sub => binary(Opcode::Sub),
            // A factor may turn out to be -1 once the driver has inlined or unrolled, and `mul` would become a negation.
            Op::Mul
                if operands.iter().all(|factor| factor.as_const().is_none())
                    && operands.iter().any(|factor| factor.piece.signed || factor.piece.bits >= shape.bits) =>
            {
                let signed = operands.iter().any(|factor| factor.piece.signed);
                call(Intrinsic::Mul(Signs { result: signed, operands: signed }), &[ty, ty])
            }
            Op::Mul => binary(Opcode::Mul),
            Op::And => binary(Opcode::And),
            Op::Or => binary(Opcode::Or),
            Op::Xor => binary(Opcode::Xor),
            Op::Shl => binary(Opcode::Shl),
            Op::LShr => binary(Opcode::LShr),
            Op::AShr => binary(Opcode::AShr),
            Op::FloatAdd => binary(Opcode::FAdd),
            Op::FloatMul => binary(Opcode::FMul),
            Op::MulHighUnsigned => call(Intrinsic::UMulH, &[ty, ty]),
            Op::MulHighSigned => call(Intrinsic::SMulH, &[ty, ty]),
            Op::Funnel => call(Intrinsic::Rol, &[ty, ty]),
            Op::UMin => call(Intrinsic::UMin, &[ty, ty]),
            Op::UMax => call(Intrinsic::UMax, &[ty, ty]),
            Op::SMin => call(Intrinsic::SMin, &[ty, ty]),
            Op::SMax => call(Intrinsic::SMax, &[ty, ty]),
            Op::CountOnes => call(Intrinsic::CBit, &[ty, ty]),
            // The driver makes `absi` a modifier, and then takes every operand beside it as signed.
            Op::Abs => {
                let negated = builder.binary(Opcode::Sub, ty.zero(), values[0]);
                builder.intrinsic(Intrinsic::SMax, &[ty, ty], ty, &[values[0], negated])
            }
            Op::LeadingZeros => call(Intrinsic::Lzd, &[ty]),
            Op::LowestBit => call(Intrinsic::Fbl, &[ty]),
            Op::ReverseBits => call(Intrinsic::BfRev, &[ty]),
            Op::FloatToUnsigned => call(Intrinsic::FpToUiSat, &[ty, float()]),
            Op::FloatToSigned => call(Intrinsic::FpToSiSat, &[ty, float()]),
            Op::Reciprocal => call(Intrinsic::Inv, &[float()]),
            Op::FloatMulAdd => builder.call(builder.module().intrinsic("llvm.fma", &[float()]), &values),
            Op::UnsignedToFloat => builder.cast(Opcode::UIToFP, values[0], float()),
            Op::SignedToFloat => builder.cast(Opcode::SIToFP, values[0], float()),
            Op::Carry | Op::Borrow => unreachable!("selection never gives {op:?}"),
        }
    }

    /// What `old` does to 64-bit lanes, done to one of their halves.
    fn moved_lanes(&mut self, old: Value<'m>, instruction: &Instruction) -> Value<'m> {
        let (builder, word) = (self.builder, self.builder.module().int_type(32));
        let (lanes, result) = (old.operand(0).ty().lanes(), self.ty(Shape { lanes: instruction.lanes, bits: 32 }));
        let read =
            |&operand: &Operand| builder.bitcast(self.read(operand, Shape { lanes, bits: 32 }), word.vector(lanes));
        let sources: SmallVec<_, 2> = instruction.operands.iter().map(read).collect();
        match RegionCall::of(builder.module(), old) {
            Some(read) => builder.read_region_as(result, sources[0], read.region, None),
            None if old.is(Opcode::ExtractElement) => builder.extract_element(sources[0], old.operand(1)),
            // The driver would move a compare in front of a splat, and it gets a splat of any flag but the first wrong.
            None if let Some(lane @ 1..) = only_lane(old) => {
                let region = Region::row(instruction.lanes, 0, (lane % lanes) as i32);
                builder.read_region_as(result, sources[(lane / lanes) as usize], region, None)
            }
            None => builder.bitcast(builder.shuffle(sources[0], sources[1], old.shuffle_mask()), result),
        }
    }

    fn export(&mut self, export: &Export<'m>) -> Value<'m> {
        let (builder, ty) = (self.builder, export.instruction.ty());
        let outputs = &self.program.outputs[export.first_output..];
        builder.locate_as(export.instruction);
        let flag = |views: &mut Self, operand, ty: Type<'m>| builder.bitcast(views.flag(operand, ty.lanes()), ty);
        match export.words {
            Lowered::Wide(_) => self.join(outputs, ty),
            Lowered::Flag(_) => flag(self, outputs[0], ty),
            Lowered::WithOverflow(..) => {
                let [result, overflowed] = [0, 1].map(|index| ty.field(index).expect("a result and a flag"));
                let partial = builder.insert_value(ty.undef(), self.join(outputs, result), 0);
                builder.insert_value(partial, flag(self, outputs[2], overflowed), 1)
            }
            Lowered::Word(_) if ty.scalar().float_bits().is_some() => {
                let float = builder
                    .bitcast(self.float(outputs[0], ty.lanes()), ty.with_scalar(builder.module().float_type(32)));
                builder.cast(Opcode::FPTrunc, float, ty)
            }
            Lowered::Word(_) => {
                let bits = ty.scalar().int_bits().filter(|bits| matches!(bits, 8 | 16)).unwrap_or(32);
                let word = builder
                    .bitcast(self.read(outputs[0], Shape { lanes: ty.lanes(), bits: bits as u8 }), ty.with_int(bits));
                builder.cast(
                    if ty.scalar().address_space().is_some() { Opcode::IntToPtr } else { Opcode::Trunc },
                    word,
                    ty,
                )
            }
        }
    }

    fn join(&mut self, outputs: &[Operand], ty: Type<'m>) -> Value<'m> {
        let (builder, halves) = (self.builder, Halves { lo: outputs[0], hi: outputs[1] });
        let bits = match halves.map(Operand::as_const) {
            Halves { lo: Some(lo), hi: Some(hi) } => ty.with_int(64).int(Halves { lo, hi }.into()),
            _ => interleave(builder, halves.map(|half| self.read(half, Shape { lanes: ty.lanes(), bits: 32 }))).1,
        };
        match ty.scalar().address_space() {
            Some(_) => builder.cast(Opcode::IntToPtr, builder.bitcast(bits, ty.with_int(64)), ty),
            None => builder.bitcast(bits, ty),
        }
    }
}
