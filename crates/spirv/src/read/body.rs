//! The blocks of a function. They are read in an order that has definitions first, whatever their order in the file.

use super::index::FunctionParts;
use super::types::{is_integer, is_value};
use super::{Entry, Object, Reader, is_line};
use crate::Id;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::format::binary::Instruction;
use crate::tables::decoration::{LOOP_CONTROLS, has_parameter};
use genx::llvm::detail::{LineTable, Metadata, SourceFile};
use genx::llvm::{Block, Builder, Function, TypeKind, Value};
use rustc_hash::FxHashMap;
use spirv::{LoopControl, Op};

#[derive(Default)]
pub struct Body<'m> {
    pub materialized: FxHashMap<Id, Object<'m>>,
    /// Builds at the start of the function.
    pub prologue: Option<Builder<'m>>,
    phis: Vec<(Value<'m>, Instruction<'m>)>,
    /// The `!llvm.loop` of each header.
    loops: FxHashMap<Id, Metadata<'m>>,
    /// The source file of the last line, with its string.
    file: Option<(Id, SourceFile<'m>)>,
}

/// The places of the blocks that the first one reaches, each after its dominators.
fn reading_order(successors: &[Vec<usize>]) -> Vec<usize> {
    let (mut seen, mut order, mut path) = (vec![false; successors.len()], Vec::new(), vec![(0, successors[0].iter())]);
    seen[0] = true;
    while let Some((block, rest)) = path.last_mut() {
        match rest.rfind(|&&next| !std::mem::replace(&mut seen[next], true)) {
            Some(&next) => path.push((next, successors[next].iter())),
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

impl<'m> Reader<'m> {
    pub(super) fn function_body(&mut self, parts: &'m FunctionParts<'m>) -> Result<()> {
        let function = self.function(parts.id())?;
        if function.is_known_intrinsic() {
            return Ok(());
        }
        let blocks: Vec<_> = parts.code.chunk_by(|_, next| next.op != Op::Label).collect();
        let order = reading_order(&self.successors(parts, &blocks)?);
        let first_entry = self.entries.len();
        let mut ranks = vec![None; blocks.len()];
        order.iter().zip(0..).for_each(|(&place, rank)| ranks[place] = Some(rank));
        for (code, rank) in blocks.iter().zip(ranks) {
            let label = code[0].operands[0];
            self.define(
                label,
                Entry::Block(
                    rank.map(|rank| (function.append_block(&self.index.name(label).unwrap_or_default()), rank)),
                ),
            );
        }

        // Deferred constants go before a placeholder, since the start of a block is no place that stays put.
        self.builder = Builder::new(self.module);
        let placeholder = self.builder.at_end(self.block(blocks[0][0].operands[0])?).freeze(self.i32(0));
        let prologue = Builder::new(self.module);
        prologue.before(placeholder);
        self.body.prologue = Some(prologue);
        for (parameter, value) in parts.parameters.iter().zip(function.parameters()) {
            let (ty, id) = (parameter.operands[0], parameter.operands[1]);
            value.named(&self.index.name(id).unwrap_or_default());
            self.define(id, Entry::Object(Object { value: self.adapt(value, self.ty(ty)?)?, ty }));
        }
        let first_line = parts.line.iter().chain(&parts.code).find(|instruction| instruction.op == Op::Line).copied();
        for place in order {
            self.builder.at_end(self.block(blocks[place][0].operands[0])?);
            first_line.map_or(Ok(()), |line| self.locate(function, line, false))?;
            self.read_block(function, blocks[place])?;
        }
        self.fill_phis()?;
        self.module.erase(placeholder);
        self.body = Body::default();
        self.entries[first_entry..].fill(Entry::Undefined);
        Ok(())
    }

    fn successors(&self, parts: &FunctionParts<'m>, blocks: &[&[Instruction<'m>]]) -> Result<Vec<Vec<usize>>> {
        let places: FxHashMap<_, _> = blocks.iter().map(|code| code[0].operands[0]).zip(0..).collect();
        let mut types: Option<FxHashMap<Id, Id>> = None;
        let of_block = |code: &&[Instruction<'m>]| {
            let last = code.iter().rfind(|instruction| !is_line(instruction.op)).unwrap_or(&code[0]);
            let labels = match last.op {
                Op::Branch => last.operands[..1].to_vec(),
                Op::BranchConditional => last.operands[1..3].to_vec(),
                Op::Switch => {
                    let all = || {
                        parts
                            .parameters
                            .iter()
                            .chain(&parts.code)
                            .filter_map(|it| it.result().zip(it.result_type()))
                            .collect()
                    };
                    let ty = types
                        .get_or_insert_with(all)
                        .get(&last.operands[0])
                        .copied()
                        .or_else(|| self.index.global(last.operands[0])?.result_type());
                    let bits = ty
                        .and_then(|ty| self.ty(ty).ok()?.int_bits())
                        .ok_or_else(|| last.blame(invalid!("its selector is not an integer")))?;
                    last.operands[1..].iter().copied().step_by(1 + bits.div_ceil(32) as usize).collect()
                }
                Op::Return | Op::ReturnValue | Op::Unreachable => Vec::new(),
                _ => return Err(last.blame(invalid!("a block cannot end with it"))),
            };
            labels
                .iter()
                .map(|label| {
                    places
                        .get(label)
                        .copied()
                        .ok_or_else(|| last.blame(invalid!("%{label} is not a block of this function")))
                })
                .collect()
        };
        blocks.iter().map(of_block).collect()
    }

    fn ranked_block(&self, label: Id) -> Result<(Block<'m>, u32)> {
        match self.entry(label) {
            Entry::Block(Some(ranked)) => Ok(ranked),
            _ => Err(invalid!("%{label} is not a block that can be reached")),
        }
    }

    fn block(&self, label: Id) -> Result<Block<'m>> {
        Ok(self.ranked_block(label)?.0)
    }

    /// Gives what follows the place that `line` names, or only its file.
    fn locate(&mut self, function: Function<'m>, line: Instruction<'m>, has_line: bool) -> Result<()> {
        let string = line.operands[0];
        let path = self.index.strings.get(&string).ok_or_else(|| line.blame(invalid!("%{string} is not a string")))?;
        let lines = self.lines.get_or_insert_with(|| LineTable::new(self.module, path));
        let file = self.body.file.filter(|file| file.0 == string).map_or_else(|| lines.file(path), |file| file.1);
        self.body.file = Some((string, file));
        let [line, column] = if has_line { [line.operands[1], line.operands[2]] } else { [0, 0] };
        lines.locate(&self.builder, function, file, line, column);
        Ok(())
    }

    fn read_block(&mut self, function: Function<'m>, code: &[Instruction<'m>]) -> Result<()> {
        let (label, mut line) = (code[0].operands[0], None);
        let block = self.block(label)?;
        for &instruction in &code[1..] {
            match instruction.op {
                Op::Line => self.locate(function, *line.insert(instruction), true),
                Op::NoLine => line.map_or(Ok(()), |line| self.locate(function, line, false)),
                Op::SelectionMerge => Ok(()),
                Op::LoopMerge => self.loop_hints(label, &instruction.operands[2..]),
                Op::LoopControlINTEL => self.loop_hints(label, instruction.operands),
                Op::Branch | Op::BranchConditional | Op::Switch | Op::Return | Op::ReturnValue | Op::Unreachable => {
                    let is_last = code
                        .iter()
                        .rfind(|other| !is_line(other.op))
                        .is_some_and(|last| last.start == instruction.start);
                    if is_last {
                        self.terminator(function, label, instruction)
                    } else {
                        Err(invalid!("it is in the middle of a block"))
                    }
                }
                _ => self.statement(instruction, block),
            }
            .map_err(|error| instruction.blame(error))?;
        }
        Ok(())
    }

    fn statement(&mut self, instruction: Instruction<'m>, block: Block<'m>) -> Result<()> {
        let (op, inputs) = (instruction.op, instruction.inputs());
        let before = block.last();
        let Some((ty, id)) = instruction.result_type().zip(instruction.result()) else {
            return if self.memory_effect(instruction)? { Ok(()) } else { self.builtin(instruction).map(drop) };
        };
        let value = match op {
            Op::Undef => self.constant(instruction)?,
            Op::Phi => {
                let phi = self.builder.phi(self.value_type(ty)?);
                self.body.phis.push((phi, instruction));
                phi
            }
            Op::FunctionCall | Op::FunctionPointerCallINTEL | Op::AsmCallINTEL => self.call(op, [ty, id], inputs)?,
            Op::Variable | Op::VariableLengthArrayINTEL | Op::SaveMemoryINTEL | Op::Load | Op::MaskedGatherINTEL => {
                self.memory_value(op, ty, inputs)?
            }
            _ if self.conversion_suffix(instruction).is_some() => self.builtin(instruction)?,
            _ => match self.operation(op, ty, inputs)? {
                Some(value) => self.builder.unfold(value),
                None => self.builtin(instruction)?,
            },
        };
        let expected = self.ty(ty)?;
        ensure!(value.ty() == expected || expected.kind() == TypeKind::Void, "it gives {}, not {expected}", value.ty());
        // The result may be an operand, or be followed by the store that initializes it.
        let is_new =
            value.is_instruction() && Some(value) != before && (op == Op::Variable || block.last() == Some(value));
        if is_new {
            self.decorate(value, instruction)?;
        }
        if is_value(expected) {
            if let Some(name) = self.index.name(id).filter(|_| is_new) {
                value.named(&name);
            }
            self.define(id, Entry::Object(Object { value, ty }));
        }
        Ok(())
    }

    fn loop_hints(&mut self, header: Id, words: &[u32]) -> Result<()> {
        let (&mask, mut parameters) =
            words.split_first().map(|(mask, rest)| (mask, rest.iter())).unwrap_or((&0, [].iter()));
        let (module, mut left, mut hints) = (self.module, LoopControl::from_bits_retain(mask), Vec::new());
        for &(name, control) in LOOP_CONTROLS {
            if left.contains(control) {
                left -= control;
                let number = has_parameter(control)
                    .then(|| parameters.next().ok_or_else(|| invalid!("a loop control lacks its number")))
                    .transpose()?;
                let operands: Vec<_> = [module.metadata_string(name)]
                    .into_iter()
                    .chain(number.map(|&number| module.metadata_i32(number)))
                    .collect();
                hints.push(module.metadata_node(&operands));
            }
        }
        if !left.is_empty() {
            return Err(unsupported!("the loop control {left:?}"));
        }
        self.body.loops.extend((!hints.is_empty()).then(|| (header, module.self_node(&hints))));
        Ok(())
    }

    fn terminator(&mut self, function: Function<'m>, label: Id, instruction: Instruction<'m>) -> Result<()> {
        let (operands, result) = (instruction.operands, function.signature().result());
        let (branch, targets) = match instruction.op {
            Op::Branch => (self.builder.branch(self.block(operands[0])?), &operands[..1]),
            Op::BranchConditional => {
                let condition = self.value_as(operands[0], self.module.int_type(1))?;
                (self.builder.branch_if(condition, self.block(operands[1])?, self.block(operands[2])?), &operands[1..3])
            }
            Op::Switch => {
                let selector = self.value(operands[0])?;
                let width = selector.ty().int_bits().unwrap_or(1).div_ceil(32) as usize;
                ensure!(
                    is_integer(selector.ty()) && (operands.len() - 2).is_multiple_of(width + 1),
                    "its cases do not fit its selector"
                );
                let cases = operands[2..]
                    .chunks(width + 1)
                    .map(|case| Ok((selector.ty().with_words(&case[..width]), self.block(case[width])?)));
                (
                    self.builder.switch(selector, self.block(operands[1])?, &cases.collect::<Result<Vec<_>>>()?),
                    &operands[1..2],
                )
            }
            Op::ReturnValue => {
                let value = self.value(operands[0]).and_then(|value| self.adapt(value, result))?;
                (self.builder.ret(Some(value)), &[][..])
            }
            Op::Return => (self.builder.ret(None), &[][..]),
            _ => (self.builder.unreachable(), &[][..]),
        };
        for target in targets {
            if let Some(&hints) = self.body.loops.get(target)
                && self.ranked_block(*target)?.1 <= self.ranked_block(label)?.1
            {
                branch.set_attachment("llvm.loop", hints);
            }
        }
        Ok(())
    }

    /// LLVM wants a value for each edge, where SPIR-V has one for each predecessor.
    fn fill_phis(&mut self) -> Result<()> {
        let mut edges: (Option<Block<'m>>, FxHashMap<Block<'m>, usize>) = Default::default();
        for (phi, instruction) in std::mem::take(&mut self.body.phis) {
            if edges.0 != phi.block() {
                edges = (phi.block(), FxHashMap::default());
                phi.block()
                    .into_iter()
                    .flat_map(Block::predecessors)
                    .for_each(|from| *edges.1.entry(from).or_default() += 1);
            }
            let mut left = edges.1.clone();
            for &[value, label] in instruction.inputs().as_chunks().0 {
                let Some((from, count)) = self.block(label).ok().and_then(|from| left.remove_entry(&from)) else {
                    continue;
                };
                if let Some(terminator) = from.terminator() {
                    self.builder.before(terminator);
                }
                let value = self.value_as(value, phi.ty()).map_err(|error| instruction.blame(error))?;
                (0..count).for_each(|_| self.module.add_incoming(phi, value, from));
            }
            if !left.is_empty() {
                return Err(instruction.blame(invalid!("it lacks a value for one of its block's predecessors")));
            }
        }
        Ok(())
    }
}
