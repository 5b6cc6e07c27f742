//! Instructions that compute a value.

use super::layout::is_aggregate;
use super::{Result, Translator};
use crate::lanewise::Operation;
use crate::runtime;
use crate::slot::{Scalar, Slot};
use genx::llvm::jit::{Promises, UNPICKED_LANE_IS_POISON};
use genx::llvm::{Opcode, Value};
use std::ops::Range;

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
            ShuffleVector => return self.shuffle(value),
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
        if matches!(opcode, UDiv | URem | SDiv | SRem | FPToUI | FPToSI | UIToFP | SIToFP) {
            require_library_width(opcode.name(), [to, operands[0]])?;
        }
        if matches!(opcode, UDiv | URem | SDiv | SRem) {
            self.emit(runtime::check_division(operands[0], operands[1], matches!(opcode, SDiv | SRem)));
        }
        let operation =
            value.predicate_name().map_or(Operation::Plain(opcode), |name| Operation::Compare(opcode, name));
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

    /// Lanes that are always poison or undefined are set once, as constants are. Neighbours move together.
    fn shuffle(&mut self, shuffle: Value<'s>) -> Result<Slot> {
        let (to, sources) = (self.allocate_for(shuffle.ty())?, [shuffle.operand(0), shuffle.operand(1)]);
        let [x, y] = sources.map(|it| {
            if it.is_undef() {
                Ok(Source::Open { is_poison: it.is_poison() })
            } else {
                self.slot(it).map(Source::Lanes)
            }
        });
        let (operands, count) = ([x?, y?], sources[0].ty().lanes() as usize);
        let mut moves: Vec<(usize, Range<usize>)> = Vec::new();
        for (lane, pick) in to.each_lane().zip(shuffle.shuffle_mask()) {
            let unpicked = (Source::Open { is_poison: UNPICKED_LANE_IS_POISON }, 0);
            let from = match pick.map_or(unpicked, |pick| (operands[pick as usize / count], pick as usize % count)) {
                (Source::Lanes(slot), index) => slot.lane(index).range(),
                (Source::Open { is_poison }, _) => {
                    self.leave_open(lane, is_poison);
                    continue;
                }
            };
            match moves.last_mut() {
                Some((at, last)) if last.end == from.start && *at + last.len() == lane.at() => last.end = from.end,
                _ => moves.push((lane.at(), from)),
            }
        }
        if let [(_, from)] = &moves[..]
            && from.len() == to.range().len()
        {
            return Ok(Slot::new(from.start, to.scalar(), to.lanes()));
        }
        self.emit(runtime::shuffle(moves));
        Ok(to)
    }
}

/// Wide divisions and float conversions call the C library, which has none above 128 bits.
pub fn require_library_width(operation: &str, slots: [Slot; 2]) -> Result<()> {
    if slots.iter().any(|slot| slot.scalar().bits > 128) {
        return Err(format!("{operation} of more than 128 bits is not modelled"));
    }
    Ok(())
}

/// An operand of a `shufflevector`.
#[derive(Clone, Copy)]
enum Source {
    Lanes(Slot),
    Open { is_poison: bool },
}
