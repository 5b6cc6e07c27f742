//! SPIR-V to LLVM IR.
//!
//! The input is not trusted and LLVM's builder checks nothing, so every operand is checked before it is used.
//! What only the whole can show, such as dominance, is left to LLVM's verifier.

mod body;
mod builtin;
mod call;
mod composite;
mod constant;
mod decoration;
mod function;
mod global;
mod image;
mod index;
mod kernel;
mod masked;
mod memory;
mod opencl;
mod operation;
mod synchronization;
mod types;

use crate::error::{Result, ensure, invalid};
use crate::format::binary::{Binary, Instruction};
use crate::tables::decoration::{GENERATOR, SOURCE};
use crate::{Environment, Id, ReadOptions};
use genx::llvm::detail::{LineTable, Metadata};
use genx::llvm::{Block, Builder, Function, Module, Type, Value};
use index::Index;
use rustc_hash::FxHashMap;
use spirv::{Op, SourceLanguage};

const LAYOUT: &str = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";

/// Translates a binary module. The result has passed LLVM's verifier.
pub fn read(bytes: &[u8], options: &ReadOptions<'_>) -> Result<Module> {
    let binary = Binary::new(bytes)?;
    let index = Index::new(&binary)?;
    let mut module = Module::new("", options.pointers);
    let (triple, pointers) = if index.address_bits == 32 { ("spir", "p:32:32-") } else { ("spir64", "") };
    module.set_triple(&format!("{triple}-unknown-unknown"));
    module.set_data_layout(&format!("e-{pointers}{LAYOUT}"));
    Reader::new(&module, &binary, &index, options).module(&binary)?;
    module.sweep();
    module.verify().map_err(|complaint| invalid!("the module is not valid: {complaint}"))?;
    if index.has_debug_information {
        (options.warn)("debug information on scopes, variables and types is dropped; source lines are kept");
    }
    Ok(module)
}

/// A value with its SPIR-V type, which knows more than its LLVM type does.
#[derive(Clone, Copy)]
struct Object<'m> {
    value: Value<'m>,
    ty: Id,
}

#[derive(Clone, Copy)]
enum Entry<'m> {
    Undefined,
    Type(types::Known<'m>),
    Object(Object<'m>),
    /// A constant that only instructions can compute, by its place among the globals.
    Deferred(u32),
    /// With its place in the order of reading. One that nothing reaches has no block.
    Block(Option<(Block<'m>, u32)>),
    Node(Metadata<'m>),
    Assembly(Value<'m>, Type<'m>),
}

struct Reader<'m> {
    module: &'m Module,
    builder: Builder<'m>,
    index: &'m Index<'m>,
    options: &'m ReadOptions<'m>,
    /// For each id, its place in `entries`. The two steps keep a large bound cheap.
    slots: Vec<u32>,
    entries: Vec<Entry<'m>>,
    /// Structs that a pointer named before their definition.
    early_structs: FxHashMap<Id, Type<'m>>,
    functions: FxHashMap<Id, Function<'m>>,
    builtins: FxHashMap<(String, Type<'m>), Function<'m>>,
    builtin_variables: Vec<(Value<'m>, spirv::BuiltIn)>,
    /// The image and the sampler of each `OpSampledImage`, which OpenCL C passes apart.
    sampled_images: FxHashMap<Value<'m>, Vec<builtin::Argument<'m>>>,
    /// Internal globals get their names last, so that they take none that linking needs.
    late_names: Vec<(Value<'m>, String)>,
    /// How deep each constant nests.
    depths: FxHashMap<Id, u32>,
    lines: Option<LineTable<'m>>,
    body: body::Body<'m>,
}

impl<'m> Reader<'m> {
    fn new(module: &'m Module, binary: &Binary, index: &'m Index<'m>, options: &'m ReadOptions<'m>) -> Self {
        Self {
            module,
            builder: Builder::new(module),
            index,
            options,
            slots: vec![0; binary.bound() as usize],
            entries: vec![Entry::Undefined],
            early_structs: Default::default(),
            functions: Default::default(),
            builtins: Default::default(),
            builtin_variables: Vec::new(),
            sampled_images: Default::default(),
            late_names: Vec::new(),
            depths: Default::default(),
            lines: None,
            body: Default::default(),
        }
    }

    fn module(mut self, binary: &Binary) -> Result<()> {
        let index = self.index;
        self.globals()?;
        for function in &index.functions {
            if self.masked_import(function.id()).is_none() {
                self.function(function.id()).map_err(|error| function.header.blame(error))?;
            }
        }
        for function in index
            .functions
            .iter()
            .filter(|function| !function.code.is_empty() && !index.forwarders.contains_key(&function.id()))
        {
            self.function_body(function).map_err(|error| function.header.blame(error))?;
        }
        for kernel in &index.kernels {
            self.kernel(kernel).map_err(|error| kernel.entry.blame(error))?;
        }
        for (value, name) in &self.late_names {
            value.named(&name.replace("llvm.", "llvm_"));
        }
        self.remove_builtin_variables();
        self.remove_sampled_images();
        self.describe(binary.generator());
        Ok(())
    }

    /// The module-wide metadata that consumers of OpenCL's IR look for.
    fn describe(&self, generator: u32) {
        let (module, index) = (self.module, self.index);
        let add = |name, numbers: [u32; 2]| {
            module
                .extend_named_list(name, Some(module.metadata_node(&numbers.map(|number| module.metadata_i32(number)))))
        };
        add("spirv.MemoryModel", [index.address_bits / 32, spirv::MemoryModel::OpenCL as u32]);
        let [language, version] = index.source;
        add(SOURCE, index.source);
        add(GENERATOR, [generator >> 16, generator & 0xffff]);
        if language == SourceLanguage::OpenCL_C as u32 || language == SourceLanguage::OpenCL_CPP as u32 {
            add("opencl.spir.version", if version >= 200_000 { [2, 0] } else { [1, 2] });
            add("opencl.ocl.version", [version / 100_000, version / 1000 % 100]);
        }
        let forbids_contraction =
            |mode: &Instruction<'_>| mode.operands[1] == spirv::ExecutionMode::ContractionOff as u32;
        if !index.kernels.iter().flat_map(|kernel| &kernel.modes).any(forbids_contraction) {
            module.extend_named_list("opencl.enable.FP_CONTRACT", None);
        }
    }

    fn is_native(&self) -> bool {
        self.options.environment == Environment::Native
    }

    fn entry(&self, id: Id) -> Entry<'m> {
        self.slots.get(id as usize).map_or(Entry::Undefined, |&slot| self.entries[slot as usize])
    }

    /// The index has checked that `id` is in bounds and has one definition.
    fn define(&mut self, id: Id, entry: Entry<'m>) {
        self.slots[id as usize] = self.entries.len() as u32;
        self.entries.push(entry);
    }

    fn object(&mut self, id: Id) -> Result<Object<'m>> {
        match self.entry(id) {
            Entry::Object(object) => Ok(object),
            Entry::Deferred(place) => self.materialize(id, place),
            Entry::Undefined => Err(invalid!("%{id} is not defined here")),
            _ => Err(invalid!("%{id} is not a value")),
        }
    }

    fn value(&mut self, id: Id) -> Result<Value<'m>> {
        Ok(self.object(id)?.value)
    }

    /// A value of this type, or a pointer that can be cast to it.
    fn value_as(&mut self, id: Id, ty: Type<'m>) -> Result<Value<'m>> {
        let value = self.value(id)?;
        let is_pointer = |ty: Type<'_>| ty.scalar().address_space().is_some();
        ensure!(
            value.ty() == ty || is_pointer(ty) && value.can_bitcast(ty),
            "%{id} is {}, where {ty} is needed",
            value.ty()
        );
        Ok(self.builder.bitcast(value, ty))
    }

    fn i32(&self, number: u32) -> Value<'m> {
        self.module.int_type(32).int(number.into())
    }
}

/// The first `N` words, where the grammar does not promise them.
fn first<const N: usize>(words: &[u32]) -> Result<[u32; N]> {
    words.first_chunk().copied().ok_or_else(|| invalid!("an operand is missing"))
}

fn is_line(op: Op) -> bool {
    matches!(op, Op::Line | Op::NoLine)
}
