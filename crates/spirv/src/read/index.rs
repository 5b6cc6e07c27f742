//! One pass over the instructions that sorts them, and refuses what a kernel module cannot have.

use super::is_line;
use crate::Id;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::format::binary::{Binary, Instruction, split_string};
use crate::format::grammar::{self, Piece};
use crate::tables::decoration::ARGUMENT_ATTRIBUTE;
use crate::tables::{capability, opencl};
use rspirv::dr::Operand;
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{AddressingModel, Capability, Decoration, ExecutionModel, MemoryModel, Op};

#[derive(Clone, Copy)]
pub struct Decorated<'w> {
    pub decoration: Decoration,
    /// As many as the grammar requires, at least.
    pub operands: &'w [u32],
    pub instruction: Instruction<'w>,
}

pub struct FunctionParts<'w> {
    pub header: Instruction<'w>,
    pub parameters: Vec<Instruction<'w>>,
    /// From the first label on, without what has no meaning.
    pub code: Vec<Instruction<'w>>,
    /// The line in force before the first label.
    pub line: Option<Instruction<'w>>,
}

impl FunctionParts<'_> {
    pub fn id(&self) -> Id {
        self.header.operands[1]
    }
}

pub struct Kernel<'w> {
    pub entry: Instruction<'w>,
    pub name: String,
    pub modes: Vec<Instruction<'w>>,
}

#[derive(Default)]
pub struct Index<'w> {
    pub address_bits: u32,
    pub is_vector_compute: bool,
    pub has_debug_information: bool,
    pub source: [u32; 2],
    pub opencl_sets: FxHashSet<Id>,
    pub strings: FxHashMap<Id, String>,
    /// The strings that list the arguments of kernels, by their kind and kernel.
    pub argument_lists: FxHashMap<String, String>,
    pub globals: Vec<Instruction<'w>>,
    pub functions: Vec<FunctionParts<'w>>,
    pub kernels: Vec<Kernel<'w>>,
    /// The entry points that only call a function of their own name, with that function. The two are read as one.
    pub forwarders: FxHashMap<Id, Id>,
    /// The place in `kernels` of each function that is one.
    pub kernel_places: FxHashMap<Id, usize>,
    /// For each call through a pointer, the index and the attribute of each argument that has one.
    pub argument_attributes: FxHashMap<Id, Vec<[u32; 2]>>,
    pub global_places: FxHashMap<Id, usize>,
    function_places: FxHashMap<Id, usize>,
    debug_sets: FxHashSet<Id>,
    words: &'w [u32],
    /// For each id, where in `words` its name starts, or 0.
    names: Vec<u32>,
    decorations: FxHashMap<Id, Vec<Decorated<'w>>>,
    checked_decorations: FxHashSet<&'w [u32]>,
    open: Option<FunctionParts<'w>>,
    line: Option<Instruction<'w>>,
}

impl<'w> Index<'w> {
    pub fn new(binary: &'w Binary) -> Result<Self> {
        let mut defined = vec![false; binary.bound() as usize];
        let mut index = Self { words: &binary.words, names: vec![0; defined.len()], ..Self::default() };
        for instruction in binary.instructions() {
            let instruction = instruction?;
            let checked = match instruction.result().map(|id| (id, defined.get_mut(id as usize))) {
                Some((id @ 0, _) | (id, None)) => Err(invalid!("%{id} is outside the id bound of {}", binary.bound())),
                Some((id, Some(seen))) => {
                    if std::mem::replace(seen, true) {
                        Err(invalid!("%{id} is defined twice"))
                    } else {
                        Ok(())
                    }
                }
                None => Ok(()),
            };
            checked.and_then(|()| index.add(instruction)).map_err(|error| instruction.blame(error))?;
        }
        let end = binary.words.len() * 4;
        ensure!(index.open.is_none(), "byte {end}: the file ends inside a function");
        ensure!(index.address_bits != 0, "byte {end}: the file ends without an OpMemoryModel");
        // A file cut between two instructions is well formed but for what it names.
        let named = (0..)
            .zip(&index.names)
            .filter(|named| *named.1 != 0)
            .map(|named| named.0)
            .chain(index.decorations.keys().copied());
        if let Some(id) = named.filter(|&id| defined.get(id as usize) != Some(&true)).min() {
            return Err(invalid!("byte {end}: the file ends without defining %{id}, which it names or decorates"));
        }
        index.merge_forwarders()?;
        Ok(index)
    }

    fn add(&mut self, instruction: Instruction<'w>) -> Result<()> {
        let Instruction { op, operands, .. } = instruction;
        match (op, &mut self.open) {
            (Op::Nop, _) => {}
            (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, _) if self.debug_sets.contains(&operands[2]) => {
                self.has_debug_information = true
            }
            (Op::Function, None) => {
                self.function_places.insert(operands[1], self.functions.len());
                self.open = Some(FunctionParts {
                    header: instruction,
                    parameters: Vec::new(),
                    code: Vec::new(),
                    line: self.line.take(),
                });
            }
            (Op::FunctionEnd, Some(_)) => self.functions.extend(self.open.take()),
            (Op::FunctionParameter, Some(function)) if function.code.is_empty() => {
                function.parameters.push(instruction)
            }
            (_, Some(function)) if op == Op::Label || !function.code.is_empty() => function.code.push(instruction),
            (Op::Line | Op::NoLine, Some(function)) => function.line = Some(instruction),
            (_, Some(_)) => return Err(invalid!("it is in a function but in no block")),
            (Op::Line | Op::NoLine, None) => self.line = Some(instruction),
            (_, None) => self.add_outside_functions(instruction)?,
        }
        Ok(())
    }

    fn add_outside_functions(&mut self, instruction: Instruction<'w>) -> Result<()> {
        let operands = instruction.operands;
        match instruction.op {
            Op::Capability => {
                let declared =
                    Capability::from_u32(operands[0]).ok_or_else(|| unsupported!("capability {}", operands[0]))?;
                ensure!(
                    !matches!(declared, Capability::Shader | Capability::Matrix),
                    "this is a graphics shader (capability {declared:?}), not a kernel"
                );
                capability::source(declared).ok_or_else(|| unsupported!("capability {declared:?}"))?;
                self.is_vector_compute |= declared == Capability::VectorComputeINTEL;
            }
            // Whatever an extension adds is refused where it is used.
            Op::Extension | Op::SourceExtension | Op::ModuleProcessed | Op::MemberName | Op::DecorationGroup => {}
            Op::SourceContinued => self.has_debug_information = true,
            Op::Source => {
                self.source = [operands[0], operands[1]];
                self.has_debug_information |= operands.len() > 3;
            }
            Op::ExtInstImport => {
                let name = split_string(&operands[1..])?.0;
                let is_debug = ["NonSemantic.", "OpenCL.DebugInfo", "SPIRV.debug", "DebugInfo"]
                    .iter()
                    .any(|prefix| name.starts_with(prefix));
                match opencl::imported_by(instruction) {
                    Some(id) => self.opencl_sets.insert(id),
                    None if is_debug => self.debug_sets.insert(operands[0]),
                    None => return Err(unsupported!("the instruction set {name:?}")),
                };
            }
            Op::MemoryModel => {
                self.address_bits = match (AddressingModel::from_u32(operands[0]), MemoryModel::from_u32(operands[1])) {
                    (Some(AddressingModel::Physical32), Some(MemoryModel::OpenCL | MemoryModel::Simple)) => 32,
                    (
                        Some(AddressingModel::Physical64 | AddressingModel::Logical),
                        Some(MemoryModel::OpenCL | MemoryModel::Simple),
                    ) => 64,
                    (Some(addressing), Some(memory)) => {
                        return Err(unsupported!("the memory model {addressing:?} {memory:?}"));
                    }
                    _ => return Err(invalid!("unknown memory model {} {}", operands[0], operands[1])),
                }
            }
            Op::EntryPoint => {
                ensure!(operands[0] == ExecutionModel::Kernel as u32, "this is a graphics shader, not a kernel");
                let name = split_string(&operands[2..])?.0;
                if self.kernel_places.insert(operands[1], self.kernels.len()).is_some() {
                    return Err(unsupported!("a second name, {name:?}, for one kernel"));
                }
                self.kernels.push(Kernel { entry: instruction, name, modes: Vec::new() });
            }
            Op::ExecutionMode | Op::ExecutionModeId => {
                grammar::pieces(instruction, 1)?;
                let place = self
                    .kernel_places
                    .get(&operands[0])
                    .ok_or_else(|| invalid!("%{} is not an entry point", operands[0]))?;
                self.kernels[*place].modes.push(instruction);
            }
            Op::String => {
                let text = split_string(&operands[1..])?.0;
                if let Some((key, list)) = text.starts_with("kernel_arg_type").then(|| text.rsplit_once('.')).flatten()
                {
                    self.argument_lists.insert(key.to_owned(), list.to_owned());
                }
                self.strings.insert(operands[0], text);
            }
            Op::Name => {
                ensure!(operands[1..].iter().any(|word| word.to_le_bytes().contains(&0)), "its string has no end");
                *self
                    .names
                    .get_mut(operands[0] as usize)
                    .ok_or_else(|| invalid!("%{} is outside the id bound", operands[0]))? = instruction.start + 2;
            }
            Op::Decorate if operands[1] == ARGUMENT_ATTRIBUTE => {
                self.argument_attributes.entry(operands[0]).or_default().push(super::first(&operands[2..])?)
            }
            Op::Decorate | Op::DecorateId | Op::DecorateString => self.decorate(instruction)?,
            Op::GroupDecorate => {
                let group = self.decorations.get(&operands[0]).cloned().unwrap_or_default();
                for &target in &operands[1..] {
                    let decorations = self.decorations.entry(target).or_default();
                    ensure!(decorations.len() + group.len() <= 256, "%{target} has more than 256 decorations");
                    decorations.extend_from_slice(&group);
                }
            }
            // An annotation of a field has no effect on what the code does.
            Op::MemberDecorate | Op::MemberDecorateString if operands[2] == Decoration::UserSemantic as u32 => {
                self.has_debug_information = true
            }
            _ => {
                self.global_places.extend(instruction.result().map(|id| (id, self.globals.len())));
                self.globals.push(instruction);
                self.line = None;
            }
        }
        Ok(())
    }

    fn decorate(&mut self, instruction: Instruction<'w>) -> Result<()> {
        let operands = instruction.operands;
        let decoration = Decoration::from_u32(operands[1]).ok_or_else(|| unsupported!("decoration {}", operands[1]))?;
        if self.checked_decorations.insert(&operands[1..]) {
            let needed = Operand::Decoration(decoration).required_capabilities();
            if !needed.is_empty() && !needed.iter().any(|&needed| capability::source(needed).is_some()) {
                return Err(unsupported!("the decoration {decoration:?}"));
            }
            grammar::pieces(instruction, 1)?;
        }
        self.decorations.entry(operands[0]).or_default().push(Decorated {
            decoration,
            operands: &operands[2..],
            instruction,
        });
        Ok(())
    }

    fn merge_forwarders(&mut self) -> Result<()> {
        for place in 0..self.kernels.len() {
            let (entry, id) = (self.kernels[place].entry, self.kernels[place].entry.operands[1]);
            let outer = self.function(id).map_err(|error| entry.blame(error))?;
            let code: Vec<_> = outer.code.iter().filter(|instruction| !is_line(instruction.op)).take(4).collect();
            let [_, call @ Instruction { op: Op::FunctionCall, .. }, Instruction { op: Op::Return, .. }] = code[..]
            else {
                continue;
            };
            let Ok(inner) = self.function(call.operands[2]) else { continue };
            let passes_all =
                outer.parameters.iter().map(|parameter| parameter.operands[1]).eq(call.operands[3..].iter().copied());
            let is_namesake =
                self.linkage(inner.id()).map(|linkage| linkage.0).or_else(|| self.name(inner.id())).as_ref()
                    == Some(&self.kernels[place].name);
            let is_alike = inner.header.operands[3] == outer.header.operands[3] && !inner.code.is_empty();
            if passes_all && is_namesake && is_alike && !self.kernel_places.contains_key(&inner.id()) {
                let results = |function: &FunctionParts<'_>| {
                    [&function.header]
                        .into_iter()
                        .chain(&function.parameters)
                        .map(|part| part.operands[1])
                        .collect::<Vec<_>>()
                };
                let (inner_id, pairs) = (inner.id(), results(outer).into_iter().zip(results(inner)));
                for (from, to) in pairs {
                    let moved = self.decorations.remove(&from).unwrap_or_default();
                    self.decorations.entry(to).or_default().extend(moved);
                }
                self.forwarders.insert(id, inner_id);
                self.kernel_places.insert(inner_id, place);
            }
        }
        Ok(())
    }

    pub fn function(&self, id: Id) -> Result<&FunctionParts<'w>> {
        self.function_places
            .get(&id)
            .map(|&place| &self.functions[place])
            .ok_or_else(|| invalid!("%{id} is not a function"))
    }

    pub fn global(&self, id: Id) -> Option<Instruction<'w>> {
        self.global_places.get(&id).map(|&place| self.globals[place])
    }

    pub fn name(&self, id: Id) -> Option<String> {
        let start = self.names.get(id as usize).filter(|&&start| start != 0)?;
        Some(split_string(&self.words[*start as usize..]).ok()?.0)
    }

    pub fn decorations(&self, id: Id) -> &[Decorated<'w>] {
        self.decorations.get(&id).map_or(&[], |decorations| decorations)
    }

    /// The operands of a decoration, if `id` has it.
    pub fn decoration(&self, id: Id, decoration: Decoration) -> Option<&'w [u32]> {
        self.decorations(id).iter().find(|found| found.decoration == decoration).map(|found| found.operands)
    }

    pub fn linkage(&self, id: Id) -> Option<(String, spirv::LinkageType)> {
        let (name, rest) = split_string(self.decoration(id, Decoration::LinkageAttributes)?).ok()?;
        Some((name, spirv::LinkageType::from_u32(*rest.first()?)?))
    }
}

impl Decorated<'_> {
    /// The decoration and its operands.
    pub fn pieces(&self) -> Result<impl Iterator<Item = Piece>> {
        Ok(grammar::pieces(self.instruction, 1)?.into_iter().skip(1))
    }
}
