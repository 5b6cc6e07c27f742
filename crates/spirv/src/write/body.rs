//! The blocks of a function: their order, phis, branches, loop controls and source lines.

use super::output::push;
use super::{Object, Section, Writer};
use crate::Id;
use crate::error::{Result, unsupported};
use crate::tables::decoration::{ALIAS_LISTS, LOOP_CONTROLS, has_parameter};
use genx::llvm::detail::{Metadata, SourceFile};
use genx::llvm::{Block, Cfg, Function, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{LoopControl, Op};

#[derive(Default)]
pub struct Body<'m> {
    pub values: FxHashMap<Value<'m>, Object>,
    /// The label of the block being written. An expansion may have started one of its own.
    pub label: Id,
    /// Whether that block may run more than once in a call.
    pub is_in_loop: bool,
    /// The function's variables, which go first in its first block.
    pub variables: Vec<u32>,
    /// The results that make promises, to be decorated unless they turn out to be frozen.
    pub promising: Vec<(Value<'m>, Id)>,
    pub frozen: Vec<Value<'m>>,
    /// Every `fmul` of the module so far.
    pub float_products: Vec<Value<'m>>,
    labels: FxHashMap<Block<'m>, Id>,
    phis: FxHashMap<Value<'m>, Phi>,
    /// What each block gives to the phis of its successors.
    outgoing: FxHashMap<Block<'m>, Vec<(Value<'m>, Value<'m>)>>,
    merges: FxHashSet<Block<'m>>,
    /// Merge blocks that nothing reaches.
    idle_merges: Vec<Id>,
    line: Option<(SourceFile<'m>, u32, u32)>,
    files: FxHashMap<SourceFile<'m>, Id>,
}

#[derive(Default)]
struct Phi {
    ty: Option<Id>,
    edges: usize,
    /// Where in the code its pairs go.
    offset: usize,
    pairs: Vec<u32>,
}

/// The reachable blocks in layout order, but with each after its dominator.
fn block_order<'m>(function: Function<'m>, cfg: &Cfg<'m>) -> Vec<Block<'m>> {
    let (mut order, mut placed) = (Vec::new(), FxHashSet::default());
    let mut waiting: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for block in function.blocks().filter(|&block| cfg.is_reachable(block)) {
        if let Some(dominator) = cfg.immediate_dominator(block).filter(|dominator| !placed.contains(dominator)) {
            waiting.entry(dominator).or_default().push(block);
            continue;
        }
        let mut ready = vec![block];
        while let Some(block) = ready.pop() {
            order.push(block);
            placed.insert(block);
            ready.extend(waiting.remove(&block).into_iter().flatten().rev());
        }
    }
    order
}

fn phis(block: Block<'_>) -> impl Iterator<Item = Value<'_>> {
    block.instructions().take_while(|instruction| instruction.is(Opcode::Phi))
}

impl<'m> Writer<'m> {
    pub(super) fn function_body(&mut self, function: Function<'m>, parameters: &[Object]) -> Result<()> {
        let cfg = Cfg::new(function);
        let order = block_order(function, &cfg);
        self.plan_phis(&order, &cfg);
        let mut variables_offset = 0;
        for &block in &order {
            let label = self.label(block);
            self.start_block(label);
            self.out.name(label, &block.as_value().name());
            self.body.is_in_loop = cfg.loop_of(block).is_some();
            if block == order[0] {
                variables_offset = self.out.section(Section::Code).len();
                for ((parameter, &object), index) in function.parameters().zip(parameters).zip(0..) {
                    let object = self.original_parameter(function, index, parameter, object)?;
                    self.body.values.insert(parameter, object);
                }
            }
            for instruction in block.instructions() {
                match instruction.opcode() {
                    Some(Opcode::Phi) => self.phi(instruction)?,
                    Some(Opcode::Br | Opcode::Switch | Opcode::Ret | Opcode::Unreachable) => {
                        self.terminator(instruction, block, &cfg)?
                    }
                    // Its loads go straight to the variable, and any other use computes it anew.
                    Some(Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::GetElementPtr)
                        if self.builtin_place(instruction).is_some() => {}
                    _ => self.statement(instruction)?,
                }
            }
        }
        for label in std::mem::take(&mut self.body.idle_merges) {
            self.start_block(label);
            self.act(Op::Unreachable, &[]);
        }

        let code = self.out.section(Section::Code);
        for phi in std::mem::take(&mut self.body.phis).into_values() {
            code[phi.offset..][..phi.pairs.len()].copy_from_slice(&phi.pairs);
        }
        code.splice(variables_offset..variables_offset, self.body.variables.drain(..));
        self.keep_unfrozen_promises();
        (self.body.values, self.body.labels, self.body.merges) = Default::default();
        Ok(())
    }

    fn plan_phis(&mut self, order: &[Block<'m>], cfg: &Cfg<'m>) {
        for phi in order.iter().copied().flat_map(phis) {
            let mut edges = 0;
            for (value, from) in phi.incoming().filter(|&(_, from)| cfg.is_reachable(from)) {
                let given = self.body.outgoing.entry(from).or_default();
                if given.last().is_none_or(|last| last.0 != phi) {
                    given.push((phi, value));
                    edges += 1;
                }
            }
            self.body.phis.insert(phi, Phi { edges, ..Phi::default() });
        }
    }

    /// SPIR-V has no `freeze`. What reaches one loses its flags, so that they cannot make it poison.
    fn keep_unfrozen_promises(&mut self) {
        let mut frozen = FxHashSet::default();
        while let Some(value) = self.body.frozen.pop() {
            if value.is_instruction() && !value.is(Opcode::Load) && frozen.insert(value) {
                self.body.frozen.extend(value.operands());
            }
        }
        for (instruction, id) in std::mem::take(&mut self.body.promising) {
            if !frozen.contains(&instruction) {
                self.promises(id, instruction);
            }
        }
    }

    fn label(&mut self, block: Block<'m>) -> Id {
        *self.body.labels.entry(block).or_insert_with(|| self.out.new_id())
    }

    pub(super) fn start_block(&mut self, label: Id) {
        (self.body.label, self.body.line) = (label, None);
        self.act(Op::Label, &[label]);
    }

    fn locate(&mut self, instruction: Value<'m>) {
        let line = instruction.source_line();
        match line {
            _ if line == self.body.line => {}
            None => self.act(Op::NoLine, &[]),
            Some((file, line, column)) => {
                let file = *self.body.files.entry(file).or_insert_with(|| self.out.string(&file.path()));
                self.act(Op::Line, &[file, line, column]);
            }
        }
        self.body.line = line;
    }

    fn statement(&mut self, instruction: Value<'m>) -> Result<()> {
        self.locate(instruction);
        let last_old_id = self.out.last_id;
        let Some(object) = self.instruction(instruction)? else { return Ok(()) };
        self.body.values.insert(instruction, object);
        if object.id <= last_old_id || self.out.definition(object.id).0 != Op::Nop {
            return Ok(());
        }
        self.out.name(object.id, &instruction.name());
        if instruction.has_attachments() {
            self.listed_decorations(object.id, instruction)?;
            for (kind, _, decoration) in ALIAS_LISTS.into_iter().filter(|_| instruction.is(Opcode::Call)) {
                if let Some(list) = self.alias_list(instruction, kind) {
                    self.out.add(Section::Decorations, Op::DecorateId, [object.id, decoration as u32, list]);
                }
            }
        }
        Ok(())
    }

    /// Anything but a phi or a terminator.
    pub(super) fn instruction(&mut self, instruction: Value<'m>) -> Result<Option<Object>> {
        use Opcode::*;
        let opcode = instruction.opcode().ok_or_else(|| unsupported!("the instruction {instruction}"))?;
        Ok(Some(match opcode {
            Call => return self.call(instruction),
            Store | Fence => return self.memory_effect(instruction).map(|()| None),
            Alloca => self.alloca(instruction)?,
            Load => self.load(instruction)?,
            AtomicRmw | AtomicCmpXchg => self.atomic_update(instruction)?,
            GetElementPtr => self.access_chain(instruction)?,
            ExtractElement | InsertElement | ShuffleVector | ExtractValue | InsertValue => {
                self.composite(opcode, instruction)?
            }
            Freeze => {
                let (operand, ty) = (instruction.operand(0), self.result_type(instruction)?);
                self.body.frozen.push(operand);
                if operand.is_undef() { self.simple_constant(Op::ConstantNull, ty) } else { self.operand(operand)? }
            }
            _ => self.arithmetic(opcode, instruction)?,
        }))
    }

    fn phi(&mut self, phi: Value<'m>) -> Result<()> {
        let (ty, edges) = (self.phi_type(phi, None)?, self.body.phis[&phi].edges);
        let object = self.op(Op::Phi, ty, &vec![0; 2 * edges]);
        let offset = self.out.section(Section::Code).len() - 2 * edges;
        self.body.phis.entry(phi).or_default().offset = offset;
        self.body.values.insert(phi, object);
        self.out.name(object.id, &phi.name());
        Ok(())
    }

    /// An opaque pointer takes the type of the first value that reaches it.
    fn phi_type(&mut self, phi: Value<'m>, incoming: Option<Value<'m>>) -> Result<Id> {
        if let Some(ty) = self.body.phis[&phi].ty {
            return Ok(ty);
        }
        let first = incoming.and_then(|value| self.body.values.get(&value)).map(|object| object.ty);
        let ty = first.map_or_else(|| self.result_type(phi), Ok)?;
        self.body.phis.entry(phi).or_default().ty = Some(ty);
        Ok(ty)
    }

    fn terminator(&mut self, terminator: Value<'m>, block: Block<'m>, cfg: &Cfg<'m>) -> Result<()> {
        self.locate(terminator);
        let successors: Vec<_> = block.successors().collect();
        // A phi names each predecessor once, so several edges to one block share a block of their own.
        let (mut seen, mut bridges) = (FxHashSet::default(), FxHashMap::default());
        for &successor in &successors {
            if !seen.insert(successor) && phis(successor).next().is_some() {
                bridges.entry(successor).or_insert_with(|| self.out.new_id());
            }
        }
        for (phi, value) in self.body.outgoing.remove(&block).unwrap_or_default() {
            let ty = self.phi_type(phi, Some(value))?;
            let from = phi.block().and_then(|successor| bridges.get(&successor).copied()).unwrap_or(self.body.label);
            let pair = [self.operand_as(value, ty)?.id, from];
            self.body.phis.entry(phi).or_default().pairs.extend(pair);
        }
        let targets: Vec<_> =
            successors.iter().map(|&to| bridges.get(&to).copied().unwrap_or_else(|| self.label(to))).collect();

        let (op, operands) = match (terminator.opcode(), &targets[..]) {
            (Some(Opcode::Ret), _) if terminator.operand_count() == 0 => (Op::Return, vec![]),
            (Some(Opcode::Ret), _) => {
                let ty = self.signature(block.function())?.result;
                (Op::ReturnValue, vec![self.operand_as(terminator.operand(0), ty)?.id])
            }
            (Some(Opcode::Br), &[then, otherwise]) if then != otherwise => {
                (Op::BranchConditional, vec![self.operand(terminator.operand(0))?.id, then, otherwise])
            }
            (Some(Opcode::Br), _) => (Op::Branch, vec![targets[0]]),
            (Some(Opcode::Switch), _) => {
                let selector = self.operand(terminator.operand(0))?;
                let mut operands = vec![self.without_booleans(selector, false).id, targets[0]];
                for (case, &target) in terminator.case_values().zip(&targets[1..]) {
                    operands.extend(case.as_words().into_iter().flatten().chain([target]));
                }
                (Op::Switch, operands)
            }
            _ => (Op::Unreachable, vec![]),
        };
        if op != Op::Switch && cfg.loop_of(block) == Some(block) && self.body.label == self.label(block) {
            self.loop_merge(block, cfg);
        }
        self.act(op, &operands);
        for successor in successors {
            if let Some(bridge) = bridges.remove(&successor) {
                let target = self.label(successor);
                self.start_block(bridge);
                self.act(Op::Branch, &[target]);
            }
        }
        Ok(())
    }

    fn loop_merge(&mut self, header: Block<'m>, cfg: &Cfg<'m>) {
        let latches = header.predecessors().filter(|&block| cfg.dominates(header, block));
        let hinted = latches
            .filter_map(|latch| {
                Some((latch, loop_control(latch.terminator()?.attachment("llvm.loop")?, self.options.max_version.0)))
            })
            .next();
        let Some((latch, control)) = hinted.filter(|(_, control)| control[0] != 0) else { return };
        let mut exits =
            header.successors().chain(latch.successors()).filter(|&block| !cfg.loop_contains(header, block));
        let merge = match exits.find(|&exit| cfg.dominates(header, exit) && self.body.merges.insert(exit)) {
            Some(exit) => self.label(exit),
            None => {
                self.body.idle_merges.push(self.out.new_id());
                self.out.last_id
            }
        };
        let operands = [merge, self.label(latch)];
        push(self.out.section(Section::Code), Op::LoopMerge, operands.into_iter().chain(control));
    }
}

/// The mask and its parameters, for the hints of `!llvm.loop` that this version of SPIR-V has.
fn loop_control(node: Metadata<'_>, minor_version: u8) -> Vec<u32> {
    let newest = match minor_version {
        0 => LoopControl::DONT_UNROLL,
        1..=3 => LoopControl::DEPENDENCY_LENGTH,
        _ => LoopControl::PARTIAL_COUNT,
    };
    let (mut mask, mut parameters) = (LoopControl::NONE, Vec::new());
    for &(name, control) in LOOP_CONTROLS.iter().filter(|row| row.1.bits() <= newest.bits()) {
        let hint = node.operands().find(|hint| hint.get(0).and_then(Metadata::as_string).as_deref() == Some(name));
        let unrolling = LoopControl::UNROLL | LoopControl::PEEL_COUNT | LoopControl::PARTIAL_COUNT;
        let conflicts = control == LoopControl::DONT_UNROLL && mask.intersects(unrolling)
            || mask.contains(LoopControl::DONT_UNROLL) && unrolling.contains(control);
        let number = hint.and_then(|hint| hint.get(1)?.as_int());
        if hint.is_some() && !conflicts && has_parameter(control) == number.is_some() {
            mask |= control;
            parameters.extend(number.map(|number| number as u32));
        }
    }
    [mask.bits()].into_iter().chain(parameters).collect()
}
