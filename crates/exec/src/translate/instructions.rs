//! Instructions that compute a value.

use super::layout::is_aggregate;
use super::{Result, Translator};
use crate::lanewise::Operation;
use crate::runtime;
use crate::slot::{Scalar, Slot};
use genx::llvm::jit::{Promises, UNPICKED_LANE_IS_POISON};
use genx::llvm::{Opcode, Value};

impl<'s> Translator<'s, '_> {
    /// The slot of an instruction or a constant expression. Where no bits change, it is part of an operand's slot.
    pub(super) fn operation(&mut self, value: Value<'s>) -> Result<Slot> {
        use Opcode::*;
        let refusal = || format!("`{value}` is not modelled");
        let opcode = value.operator().ok_or_else(refusal)?;
        match opcode {
            Alloca => return self.alloca(value),
            Load => return self.load(value),
            GetElementPtr => return self.gep(value),
            Fence | AtomicCmpXchg | AtomicRmw => return Err(format!("{} is not modelled", opcode.name())),
            ShuffleVector if value.is_constant() => return Err(refusal()),
            _ => {}
        }
        let operands = value.operands().map(|operand| self.slot(operand)).collect::<Result<Vec<_>>>()?;
        let (first, shape) = (operands[0], self.shape(value.ty(), operands[0].at())?);
        let known_lane = || value.operand(1).as_int().filter(|&lane| lane < first.lanes() as u64);
        match opcode {
            PtrToInt | IntToPtr | AddrSpaceCast => return self.resize(first, shape.scalar(), ZExt),
            BitCast if shape.lanes() == first.lanes() => return Ok(shape),
            ExtractValue => return self.member(first, value.operand(0).ty(), value.indices()),
            ExtractElement if let Some(lane) = known_lane() => return Ok(first.lane(lane as usize)),
            _ => {}
        }

        let to = self.allocate_like(shape)?;
        let call = match opcode {
            BitCast => runtime::bitcast(to, first),
            ExtractElement => runtime::extract(to, first, operands[1]),
            InsertElement => runtime::insert(to, first, operands[1], operands[2]),
            ShuffleVector => runtime::shuffle(to, self.picks(value, first, operands[1])?),
            Select if is_aggregate(value.ty()) => runtime::choose(to, first, operands[1], operands[2]),
            InsertValue => {
                self.emit(runtime::copy(to, first));
                runtime::copy(self.member(to, value.ty(), value.indices())?, operands[1])
            }
            Freeze => {
                for ((to, _), (from, _)) in
                    self.leaves(to, value.ty())?.into_iter().zip(self.leaves(first, value.ty())?)
                {
                    self.emit(runtime::freeze(to, from));
                }
                return Ok(to);
            }
            _ => return self.arithmetic(value, opcode, to, &operands).map(|()| to),
        };
        self.emit(call);
        Ok(to)
    }

    fn arithmetic(&mut self, value: Value<'s>, opcode: Opcode, to: Slot, operands: &[Slot]) -> Result<()> {
        use Opcode::*;
        // The C library has no routines for these.
        let needs_library = matches!(opcode, UDiv | URem | SDiv | SRem | FPToUI | FPToSI | UIToFP | SIToFP);
        if needs_library && to.scalar().bits.max(operands[0].scalar().bits) > 128 {
            return Err(format!("{} of more than 128 bits is not modelled", opcode.name()));
        }
        if matches!(opcode, UDiv | URem | SDiv | SRem) {
            self.emit(runtime::check_division(
                self.site,
                operands[0],
                operands[1],
                matches!(opcode, SDiv | SRem).into(),
            ));
        }
        let predicate = value.predicate().map(|it| it.name()).or(value.float_predicate().map(|it| it.name()));
        let operation = match predicate {
            Some(predicate) => Operation::Compare(opcode, predicate),
            None if matches!(opcode, ICmp | FCmp) => return Err(format!("`{value}` is not modelled")),
            None => Operation::Plain(opcode),
        };
        self.lanewise(operation, value.promises(), to, operands);
        Ok(())
    }

    pub(super) fn resize(&mut self, from: Slot, scalar: Scalar, extend: Opcode) -> Result<Slot> {
        if from.scalar() == scalar {
            return Ok(from);
        }
        let to = self.allocate(scalar, from.lanes())?;
        let opcode = if scalar.bits < from.scalar().bits { Opcode::Trunc } else { extend };
        self.lanewise(Operation::Plain(opcode), Promises::default(), to, &[from]);
        Ok(to)
    }

    /// The offset of the lane that each lane of a `shufflevector` copies.
    fn picks(&mut self, shuffle: Value<'s>, x: Slot, y: Slot) -> Result<Slot> {
        let picks = self.allocate(Scalar::int(32), shuffle.ty().lanes() as usize)?;
        for (pick, lane) in picks.each_lane().zip(shuffle.shuffle_mask()) {
            let source = match lane.map(|lane| lane as usize) {
                Some(lane) if lane < x.lanes() => x.lane(lane),
                Some(lane) => y.lane(lane - x.lanes()),
                None => {
                    let open = self.allocate(x.scalar(), 1)?;
                    self.leave_open(open, UNPICKED_LANE_IS_POISON);
                    open
                }
            };
            self.start.registers.write(pick, source.at() as u128);
        }
        Ok(picks)
    }
}
