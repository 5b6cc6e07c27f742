//! LLVM IR to SPIR-V, in one walk that leaves the module as it is.
//!
//! Ids are given out on first use. Each value is kept with its SPIR-V type, which may differ from what a user needs:
//! an opaque pointer has whatever pointee made it, and is cast where another is wanted. `<1 x T>` becomes `T`.

mod access;
mod arithmetic;
mod bfloat;
mod body;
mod builtin;
mod call;
mod constant;
mod copy;
mod decoration;
mod expansion;
mod function;
mod global;
mod image;
mod intrinsic;
mod kernel;
mod masked;
mod memory;
mod opencl;
mod output;
mod pointee;
mod requirements;
mod synchronization;
mod types;
mod vector;

use crate::error::Result;
use crate::format::binary::{self, string_words};
use crate::tables::{decoration as names, opencl::SET_NAME};
use crate::{Id, MAX_NESTING, Version, WriteOptions, error::unsupported};
use genx::llvm::detail::{Metadata, Place};
use genx::llvm::{Function, Module, Value};
use output::{Output, Section};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{AddressingModel, Capability, MemoryModel, Op, SourceLanguage};
use std::rc::Rc;

/// Translates a valid module.
pub fn write(module: &Module, options: &WriteOptions<'_>) -> Result<Vec<u8>> {
    let mut writer = Writer::new(module, options);
    writer.module()?;
    if module.has_full_debug_info() {
        (options.warn)("debug information on variables and types is dropped; source lines are kept");
    }
    Ok(binary::to_bytes(&requirements::finish(writer.out, options, writer.imports_gathers)?))
}

/// A SPIR-V value.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Object {
    id: Id,
    ty: Id,
}

struct Writer<'m> {
    module: &'m Module,
    options: &'m WriteOptions<'m>,
    out: Output,
    opencl_set: Id,
    address_bits: u32,
    is_vector_compute: bool,
    /// Whether this is vector-compute code for Intel's compiler.
    for_intel: bool,
    /// Whether to do without the extension for gathers and vectors of pointers, which Intel's older releases refuse.
    imports_gathers: bool,
    /// Whether the module says which functions and globals are vector-compute code. Otherwise all are.
    marks_vector_compute: bool,
    /// The nodes of `!genx.kernels`.
    kernel_nodes: FxHashMap<Function<'m>, Metadata<'m>>,
    kernel_names: FxHashSet<String>,
    types: types::Types<'m>,
    constants: FxHashMap<Value<'m>, Object>,
    spec_constants: FxHashMap<(u32, Value<'m>), Object>,
    signatures: FxHashMap<Function<'m>, Rc<function::Signature>>,
    callees: FxHashMap<Function<'m>, Rc<call::Callee>>,
    /// Declarations that the module does not have itself, by name.
    imports: FxHashMap<String, Id>,
    alias_nodes: FxHashMap<Metadata<'m>, Id>,
    variables: Vec<Object>,
    builtin_globals: FxHashSet<Value<'m>>,
    body: body::Body<'m>,
    /// Whether operations are now part of a constant.
    in_constant: bool,
    nesting: u32,
}

impl<'m> Writer<'m> {
    fn new(module: &'m Module, options: &'m WriteOptions<'m>) -> Self {
        let triple = module.triple();
        let kernel_nodes: FxHashMap<_, _> = module
            .named_list("genx.kernels")
            .filter_map(|node| Some((node.get(0)?.as_value()?.as_function()?, node)))
            .collect();
        let marked = |value: Value<'_>, name| value.text_attribute(Place::Whole, name).is_some();
        let marks = module.functions().any(|function| marked(function.as_value(), names::VC_FUNCTION));
        let is_vector_compute = marks
            || triple.starts_with("genx")
            || !kernel_nodes.is_empty()
            || module.globals().any(|global| marked(global, names::VC_GLOBAL))
            || module.functions().any(|function| function.inspect_name(|name| name.starts_with("llvm.genx.")));
        let address_bits = match triple.split('-').next().unwrap_or_default() {
            "spir" => 32,
            architecture if architecture.starts_with("spirv32") || architecture == "genx32" => 32,
            architecture if architecture.contains("64") => 64,
            _ => module.pointer_bits(1),
        };
        let mut out = Output::default();
        // As in `spirv64v1.3-unknown-unknown`.
        let asked =
            triple.split('-').next().and_then(|architecture| architecture.rsplit_once('v')?.1.parse::<Version>().ok());
        out.least_version = asked.map(|version| (version, "the module's triple"));
        Self {
            module,
            options,
            opencl_set: out.new_id(),
            out,
            address_bits,
            is_vector_compute,
            for_intel: is_vector_compute && options.intel_driver,
            imports_gathers: options.intel_driver && (is_vector_compute || !triple.starts_with("spir")),
            marks_vector_compute: !is_vector_compute || marks && kernel_nodes.is_empty(),
            kernel_nodes,
            kernel_names: Default::default(),
            types: Default::default(),
            constants: Default::default(),
            spec_constants: Default::default(),
            signatures: Default::default(),
            callees: Default::default(),
            imports: Default::default(),
            alias_nodes: Default::default(),
            variables: Vec::new(),
            builtin_globals: Default::default(),
            body: Default::default(),
            in_constant: false,
            nesting: 0,
        }
    }

    fn module(&mut self) -> Result<()> {
        let addressing =
            if self.address_bits == 32 { AddressingModel::Physical32 } else { AddressingModel::Physical64 };
        self.out.require(Capability::Addresses);
        self.out.require(Capability::Kernel);
        self.out.add(Section::Preamble, Op::ExtInstImport, [self.opencl_set].into_iter().chain(string_words(SET_NAME)));
        self.out.add(Section::Preamble, Op::MemoryModel, [addressing as u32, MemoryModel::OpenCL as u32]);

        let module = self.module;
        for node in module.named_list(names::SPEC_CONSTANTS) {
            if let Some((id, default)) =
                node.get(0).and_then(Metadata::as_value).zip(node.get(1).and_then(Metadata::as_value))
            {
                self.spec_constant(id, default)?;
            }
        }
        for global in module.globals().filter(|&global| !global::is_bookkeeping(global)) {
            self.constant(global).map_err(|error| error.at(format_args!("in @{}", global.name())))?;
        }
        for function in module.functions() {
            self.function(function).map_err(|error| error.at(format_args!("in @{}", function.name())))?;
        }
        self.entry_points()?;
        if self.out.section(Section::EntryPoints).is_empty() {
            self.out.require(Capability::Linkage);
        }
        self.source();
        Ok(())
    }

    fn source(&mut self) {
        let pair = |name| {
            let node = self.module.named_list(name).next()?;
            Some([node.get(0)?.as_int()? as u32, node.get(1)?.as_int()? as u32])
        };
        let opencl = pair("opencl.ocl.version").map(|[major, minor]| {
            [SourceLanguage::OpenCL_C as u32, major.wrapping_mul(100).wrapping_add(minor).wrapping_mul(1000)]
        });
        let source = pair(names::SOURCE).filter(|source| SourceLanguage::from_u32(source[0]).is_some()).or(opencl);
        self.out.add(Section::Strings, Op::Source, source.unwrap_or_default());
    }

    fn allows(&self, extension: &str) -> bool {
        self.options.extensions.allow(extension)
    }

    fn allows_version(&self, minor: u8) -> bool {
        self.options.max_version.0 >= minor
    }

    /// Runs one level of a recursion over types or constants.
    fn nested<T>(&mut self, translate: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            return Err(unsupported!("nesting of types or constants more than {MAX_NESTING} deep"));
        }
        self.nesting += 1;
        let result = translate(self);
        self.nesting -= 1;
        result
    }

    /// Adds an instruction with a result.
    fn op(&mut self, op: Op, ty: Id, operands: &[u32]) -> Object {
        let id = self.out.new_id();
        let operands = operands.iter().copied();
        if self.in_constant {
            self.out.define(id, Op::SpecConstantOp, [ty, id, op as u32].into_iter().chain(operands));
        } else {
            self.out.add(Section::Code, op, [ty, id].into_iter().chain(operands));
        }
        Object { id, ty }
    }

    /// Adds an instruction without a result.
    fn act(&mut self, op: Op, operands: &[u32]) {
        self.out.add(Section::Code, op, operands.iter().copied());
    }

    /// An operation whose result has the type of `x`.
    fn apply(&mut self, op: Op, x: Object, y: Object) -> Object {
        self.op(op, x.ty, &[x.id, y.id])
    }

    fn result_type(&mut self, value: Value<'m>) -> Result<Id> {
        self.ty(value.ty())
    }
}
