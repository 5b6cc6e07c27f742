//! Gives the phis of halves their incoming values.

use super::views::{Shape, Views};
use genx::llvm::{Block, Cfg, Value};
use genx::{Intrinsic, Signs};
use genx_graph::{Instruction, Operand};
use rustc_hash::FxHashMap;

pub struct HalfPhi<'a, 'm> {
    pub phi: Value<'m>,
    /// The 64-bit phi that it is a half of.
    pub old: Value<'m>,
    pub instruction: &'a Instruction,
}

/// The first and the next value of a variable that a loop carries, and its lanes.
type Variable = (Operand, Operand, u32);

impl<'m> HalfPhi<'_, 'm> {
    /// Each way to see a phi of two values as a variable, with the blocks that the two come from.
    fn readings(&self) -> impl Iterator<Item = (Variable, Block<'m>, Block<'m>)> {
        let blocks: Vec<_> = self.old.incoming().take(3).map(|(_, from)| from).collect();
        let (operands, lanes) = (&self.instruction.operands, self.instruction.lanes);
        let orders = if blocks.len() == 2 { &[(0, 1), (1, 0)][..] } else { &[] };
        orders.iter().map(move |&(first, next)| ((operands[first], operands[next], lanes), blocks[first], blocks[next]))
    }
}

impl<'m> Views<'_, 'm> {
    pub fn fill(&mut self, phis: &[HalfPhi<'_, 'm>], cfg: &Cfg<'m>) {
        let copies = self.own_first_values(phis, cfg);
        for half in phis {
            // A block that comes twice must give one value.
            let mut arrivals: FxHashMap<_, _> = (half.readings())
                .filter_map(|(variable, from, _)| copies.get(&variable).map(|&(copy, at)| (from, copy, at)))
                .filter_map(|(from, copy, at)| cfg.dominates(at, from).then_some((from, copy)))
                .collect();
            for ((_, from), &operand) in half.old.incoming().zip(&half.instruction.operands) {
                let value =
                    *arrivals.entry(from).or_insert_with(|| self.read_at_end(from, operand, half.instruction.lanes));
                self.builder.module().add_incoming(half.phi, value, from);
            }
        }
    }

    fn read_at_end(&mut self, block: Block<'m>, operand: Operand, lanes: u32) -> Value<'m> {
        self.forget();
        self.builder.before(block.terminator().expect("a predecessor has a terminator"));
        self.read(operand, Shape { lanes, bits: 32 })
    }

    /// Variables of a loop that may be skipped often start alike, as the halves of a zero do. The driver would copy
    /// that value on the edge round the loop, and the block for the copy splits the loop in two, which costs about ten
    /// instructions a round. So each further variable gets its own copy before the branch, as `0 * k + value`, which
    /// the driver cannot merge with another.
    fn own_first_values(
        &mut self,
        phis: &[HalfPhi<'_, 'm>],
        cfg: &Cfg<'m>,
    ) -> FxHashMap<Variable, (Value<'m>, Block<'m>)> {
        let is_back_edge =
            |half: &HalfPhi<'_, 'm>, from| half.old.block().is_some_and(|block| cfg.dominates(block, from));
        let mut entries = FxHashMap::default();
        for half in phis {
            entries.extend(
                half.readings()
                    .filter(|&(.., next)| is_back_edge(half, next))
                    .map(|(variable, from, _)| (variable, from)),
            );
        }
        let (mut sharers, mut copies) = (FxHashMap::default(), FxHashMap::default());
        for half in phis {
            for (variable @ (first, _, lanes), guard, next) in half.readings() {
                if is_back_edge(half, next) || !entries.get(&variable).is_some_and(|&entry| cfg.dominates(guard, entry))
                {
                    continue;
                }
                let earlier: &mut u64 = sharers.entry((first, lanes)).or_default();
                // The driver cuts a longer vector into parts, and would merge the like parts of a copy instead.
                let is_cut = lanes > 16 && self.lanes(first) == 1;
                if *earlier > 0 && !is_cut && !copies.contains_key(&variable) {
                    let value = self.read_at_end(guard, first, lanes);
                    let (ty, mad) = (value.ty(), Intrinsic::Mad(Signs { result: false, operands: false }));
                    let copy = self.builder.intrinsic(mad, &[ty, ty], ty, &[ty.zero(), ty.int(*earlier + 1), value]);
                    copies.insert(variable, (copy, guard));
                }
                *earlier += 1;
            }
        }
        copies
    }
}
