//! Functions, blocks, phis and branches.

use super::{Result, Signature, Translator};
use crate::fault::Site;
use crate::lanewise::Operation;
use crate::runtime;
use crate::slot::{Scalar, Slot};
use crate::step::Action;
use genx::llvm::jit::Promises;
use genx::llvm::{Block, Function, Opcode, Predicate, Value};
use rustc_hash::FxHashMap;

/// A reachable block.
struct Place<'h> {
    host: Block<'h>,
    /// How many instructions come before it in reverse postorder.
    position: usize,
    /// What its phis will be on entry, in order. Each predecessor fills them before it branches.
    arrivals: Vec<Slot>,
}

type Places<'s, 'h> = FxHashMap<Block<'s>, Place<'h>>;

fn phis(block: Block<'_>) -> impl Iterator<Item = Value<'_>> {
    block.instructions().take_while(|instruction| instruction.is(Opcode::Phi))
}

impl<'s, 'h> Translator<'s, 'h> {
    pub(super) fn signature(&mut self, function: Function<'s>) -> Result<Signature> {
        let parameters = function.parameters().map(|parameter| self.slot(parameter)).collect::<Result<_>>()?;
        let ty = function.signature().result();
        if ty != self.source.void_type() && !self.results.contains_key(&function) {
            let slot = self.allocate_for(ty)?;
            self.results.insert(function, slot);
        }
        Ok(Signature { parameters, result: self.results.get(&function).copied() })
    }

    /// The host function is valid even after a refusal, but must not be run then.
    pub(super) fn function(&mut self, index: usize, function: Function<'s>, lowered: Result<()>) -> Result<Signature> {
        let host = self.hosts[&function];
        self.begin(host);
        let signature = lowered.and_then(|()| self.body(index, function)).and_then(|()| self.signature(function));
        for open in host.blocks().filter(|block| block.terminator().is_none()) {
            self.builder.at_end(open).ret(None);
        }
        signature
    }

    fn body(&mut self, index: usize, function: Function<'s>) -> Result<()> {
        let sites: FxHashMap<_, _> = function.instructions().zip((0..).map(|place| Site::new(index, place))).collect();
        let (order, mut places, mut position) = (function.reverse_postorder(), Places::default(), 0);
        for &block in &order {
            let arrivals = phis(block).map(|phi| self.allocate_for(phi.ty())).collect::<Result<_>>()?;
            places.insert(block, Place { host: self.new_block(), position, arrivals });
            position += block.instructions().count();
        }
        self.builder.branch(places[&order[0]].host);

        for block in order {
            self.builder.at_end(places[&block].host);
            for (place, instruction) in block.instructions().enumerate() {
                self.site = sites[&instruction];
                let result = match instruction.opcode() {
                    _ if Some(instruction) == block.terminator() => {
                        self.leave(block, places[&block].position + place, &places).map(|()| None)?
                    }
                    Some(Opcode::Phi) => {
                        let slot = self.allocate_for(instruction.ty())?;
                        self.emit(runtime::copy(slot, places[&block].arrivals[place]));
                        Some(slot)
                    }
                    Some(Opcode::Store) => {
                        let alignment = instruction.alignment().unwrap_or(1);
                        self.store(instruction.operand(0), instruction.operand(1), alignment).map(|()| None)?
                    }
                    Some(Opcode::Call) => self.call(instruction)?,
                    _ => Some(self.operation(instruction)?),
                };
                self.slots.extend(result.map(|slot| (instruction, slot)));
            }
        }
        Ok(())
    }

    fn leave(&mut self, block: Block<'s>, position: usize, places: &Places<'s, 'h>) -> Result<()> {
        let terminator = block.terminator().expect("a valid block has one");
        let successors: Vec<_> = block.successors().collect();
        for successor in &successors {
            for (phi, &arrival) in phis(*successor).zip(&places[successor].arrivals) {
                let (value, _) = phi.incoming().find(|&(_, from)| from == block).expect("a phi has every edge");
                let value = self.slot(value)?;
                self.emit(runtime::copy(arrival, value));
            }
        }
        if let Some(length) = successors.iter().filter_map(|next| position.checked_sub(places[next].position)).max() {
            self.count_steps(length + 1);
        }

        let target = |index: usize| places[&successors[index]].host;
        match terminator.opcode() {
            Some(Opcode::Br) if successors.len() == 1 => _ = self.builder.branch(target(0)),
            Some(Opcode::Br) => {
                let flag = self.slot(terminator.operand(0))?;
                self.branch_on(runtime::condition(flag), target(0), target(1));
            }
            Some(Opcode::Switch) => {
                let (value, flag) = (self.slot(terminator.operand(0))?, self.allocate(Scalar::int(1), 1)?);
                for (index, case) in (1..).zip(terminator.switch_cases()) {
                    let (case, next) = (self.slot(case)?, self.new_block());
                    self.lanewise(Operation::Compare(Opcode::ICmp, "eq"), Promises::default(), flag, &[value, case]);
                    self.branch_on(runtime::condition(flag), target(index), next);
                    self.builder.at_end(next);
                }
                self.builder.branch(target(0));
            }
            Some(Opcode::Ret) => {
                if let Some(result) = self.signature(block.function())?.result {
                    let value = self.slot(terminator.operand(0))?;
                    self.emit(runtime::copy(result, value));
                }
            }
            Some(Opcode::Unreachable) => self.emit(runtime::unreachable()),
            _ => return Err(format!("`{terminator}` is not modelled")),
        }
        Ok(())
    }

    /// Returns from the host function if the kernel has faulted or has taken too long.
    pub(super) fn count_steps(&mut self, steps: usize) {
        let (go_on, stop) = (self.new_block(), self.new_block());
        self.branch_on(runtime::proceed(steps as u64), go_on, stop);
        self.builder.at_end(go_on);
    }

    fn branch_on(&mut self, test: Action, then: Block<'h>, otherwise: Block<'h>) {
        let answer = self.ask(test);
        let holds = self.builder.icmp(Predicate::Ne, answer, answer.ty().zero());
        self.builder.branch_if(holds, then, otherwise);
    }

    /// A block that is left without a terminator returns.
    fn new_block(&self) -> Block<'h> {
        self.host.append_block("")
    }
}
