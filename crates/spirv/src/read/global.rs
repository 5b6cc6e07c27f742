//! Everything that is declared outside functions.

use super::types::address_space;
use super::{Entry, Object, Reader};
use crate::Id;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::format::binary::{Instruction, split_string};
use crate::format::grammar;
use crate::tables::builtin;
use genx::llvm::detail::{Assembly, Linkage};
use genx::llvm::{Opcode, Value};
use spirv::{BuiltIn, Decoration, LinkageType, Op, StorageClass};

impl<'m> Reader<'m> {
    pub(super) fn globals(&mut self) -> Result<()> {
        // The builder needs a place for whatever does not fold to a constant.
        let scratch = self.module.add_function("", self.module.void_type().function(&[], false));
        self.builder.at_end(scratch.append_block(""));
        let index = self.index;
        let mut is_started = vec![false; index.globals.len()];
        for first in 0..index.globals.len() {
            // Older translators use some globals before defining them, so each waits for what it needs.
            let mut pending = vec![(first, false)];
            while let Some((place, is_ready)) = pending.pop() {
                let instruction = index.globals[place];
                if is_ready {
                    self.global(instruction, place as u32).map_err(|error| instruction.blame(error))?;
                } else if !std::mem::replace(&mut is_started[place], true) {
                    let needed = self.needs(instruction).map_err(|error| instruction.blame(error))?;
                    let missing = needed.into_iter().filter(|&id| matches!(self.entry(id), Entry::Undefined));
                    pending.push((place, true));
                    pending.extend(missing.filter_map(|id| Some((*index.global_places.get(&id)?, false))));
                }
            }
        }
        // Last, since a variable may hold its own address.
        for &variable in index.globals.iter().filter(|global| global.op == Op::Variable) {
            self.initialize(variable).map_err(|error| variable.blame(error))?;
        }
        self.module.remove_if_unused(scratch.as_value());
        Ok(())
    }

    /// The ids that must be defined before this global.
    fn needs(&self, instruction: Instruction<'m>) -> Result<Vec<Id>> {
        let mut ids = match instruction.op {
            Op::TypeForwardPointer | Op::Variable | Op::Constant => Vec::new(),
            Op::ConstantFunctionPointerINTEL => vec![self.index.function(instruction.operands[2])?.header.operands[3]],
            _ => grammar::ids(instruction)?,
        };
        ids.extend(instruction.result_type());
        Ok(ids)
    }

    fn global(&mut self, instruction: Instruction<'m>, place: u32) -> Result<()> {
        let (module, name) = (self.module, grammar::shape(instruction.op).grammar.opname);
        let node = |reader: &Self, id| match reader.entry(id) {
            Entry::Node(node) => Ok(node),
            _ => Err(invalid!("%{id} is not an alias scope or domain")),
        };
        let entry = match (instruction.op, instruction.inputs()) {
            _ if name.starts_with("Type") && !instruction.operands.is_empty() => return self.declare_type(instruction),
            (Op::Variable, _) => return self.variable(instruction),
            (Op::AsmTargetINTEL, _) => return Ok(()),
            (Op::AsmINTEL, [signature, _, strings @ ..]) => {
                let (code, rest) = split_string(strings)?;
                let has_side_effects =
                    self.index.decoration(instruction.operands[1], Decoration::SideEffectsINTEL).is_some();
                let (assembly, signature) =
                    (Assembly { code, constraints: split_string(rest)?.0, has_side_effects }, self.ty(*signature)?);
                let callee = assembly
                    .with_signature(signature)
                    .ok_or_else(|| invalid!("the constraints {:?} do not fit {signature}", assembly.constraints))?;
                Entry::Assembly(callee, signature)
            }
            (Op::AliasDomainDeclINTEL, _) => Entry::Node(module.self_node(&[])),
            (Op::AliasScopeDeclINTEL, &[domain, ..]) => Entry::Node(module.self_node(&[node(self, domain)?])),
            (Op::AliasScopeListDeclINTEL, scopes) => Entry::Node(
                module.metadata_node(&scopes.iter().map(|&scope| node(self, scope)).collect::<Result<Vec<_>>>()?),
            ),
            (op, _) if op == Op::Undef || name.contains("Constant") && instruction.result_type().is_some() => {
                self.global_constant(instruction, place)?
            }
            _ => return Err(unsupported!("this instruction, outside a function,")),
        };
        self.define(instruction.result().ok_or_else(|| invalid!("it has no result"))?, entry);
        Ok(())
    }

    fn variable(&mut self, instruction: Instruction<'m>) -> Result<()> {
        let (ty, id, class) = (instruction.operands[0], instruction.operands[1], instruction.operands[2]);
        let (pointer, held) = (self.ty(ty)?, self.one_lane_restored(id, self.pointee(ty)?, self.is_native()));
        ensure!(pointer.address_space() == Some(address_space(class)?), "its storage class is not that of its type");
        ensure!(super::types::is_value(held) || held.is_opaque_struct(), "a variable cannot hold {held}");
        let global = self.module.add_global("", held, address_space(class)?);
        if let Some(variable) =
            self.index.decoration(id, Decoration::BuiltIn).and_then(|operands| BuiltIn::from_u32(operands[0]))
        {
            global.named(&format!("{}{variable:?}", builtin::VARIABLE_PREFIX)).make_read_only();
            self.builtin_variables.push((global, variable));
        } else {
            self.link(global, id, None)?;
            if class == StorageClass::UniformConstant as u32 {
                global.make_read_only();
            }
        }
        self.decorate(global, instruction)?;
        self.define(id, Entry::Object(Object { value: self.builder.bitcast(global, pointer), ty }));
        Ok(())
    }

    fn initialize(&mut self, instruction: Instruction<'m>) -> Result<()> {
        let id = instruction.operands[1];
        let global = self.value(id).map(|pointer| self.module.strip_offset(pointer).0)?;
        let held = global.held_type().ok_or_else(|| invalid!("%{id} is not a variable"))?;
        let is_imported = self.index.linkage(id).is_some_and(|linkage| linkage.1 == LinkageType::Import);
        if let Some(&initializer) = instruction.operands.get(3) {
            let initializer = self.fixed_constant(initializer, "the initializer of a global")?;
            ensure!(
                initializer.ty() == held || initializer.can_bitcast(held),
                "its initializer is {}, not {held}",
                initializer.ty()
            );
            global.set_initializer(self.builder.bitcast(initializer, held));
            if is_imported {
                global.set_linkage(Linkage::AvailableExternally);
            }
        } else if !is_imported && self.index.decoration(id, Decoration::BuiltIn).is_none() {
            // OpenCL fills global memory with zeros.
            let is_zeroed =
                instruction.operands[2] == StorageClass::CrossWorkgroup as u32 && !self.index.is_vector_compute;
            ensure!(super::types::is_value(held), "a variable cannot hold {held}");
            global.set_initializer(if is_zeroed && held.as_target().is_none() { held.zero() } else { held.undef() });
        }
        Ok(())
    }

    /// Gives a global or a function its name and linkage.
    pub(super) fn link(&mut self, global: Value<'m>, id: Id, kernel_name: Option<&str>) -> Result<()> {
        let linkage = kernel_name.map(|name| (name.to_owned(), LinkageType::Export)).or_else(|| self.index.linkage(id));
        let Some((name, kind)) = linkage else {
            global.set_linkage(Linkage::Internal);
            self.late_names.extend(self.index.name(id).map(|name| (global, name)));
            return Ok(());
        };
        // Several imports of one function, each with its own signature, are how `printf` is written.
        ensure!(
            global.named(&name).name() == name || kind == LinkageType::Import && global.as_function().is_some(),
            "two things are linked as {name:?}"
        );
        global.set_linkage(match kind {
            _ if matches!(&*name, "llvm.global_ctors" | "llvm.global_dtors" | "llvm.used" | "llvm.compiler.used")
                && global.is_global_variable() =>
            {
                Linkage::Appending
            }
            LinkageType::LinkOnceODR => Linkage::LinkOnce,
            _ => Linkage::External,
        });
        Ok(())
    }

    /// Removes the builtin variables whose every load became a call.
    pub(super) fn remove_builtin_variables(&mut self) {
        for (variable, _) in std::mem::take(&mut self.builtin_variables).into_iter().filter(|_| !self.is_native()) {
            let mut derived = vec![variable];
            let mut next = 0;
            while let Some(&pointer) = derived.get(next) {
                let derives = |user: &Value<'_>| {
                    matches!(user.operator(), Some(Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::GetElementPtr))
                        && user.operand(0) == pointer
                };
                derived.extend(pointer.users().filter(derives));
                next += 1;
            }
            self.module.erase_unused(derived, Value::is_removable);
            self.module.remove_if_unused(variable);
        }
    }
}
