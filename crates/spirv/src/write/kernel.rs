//! Entry points, execution modes, and the arguments that `!genx.kernels` describes.

use super::decoration::{attribute_number, metadata_words};
use super::{Object, Section, Writer};
use crate::Id;
use crate::error::{Result, ensure, unsupported};
use crate::format::binary::string_words;
use crate::mangle::Scalar;
use crate::tables::decoration::*;
use crate::tables::float_control;
use crate::tables::handle::{ACCESS, Handle};
use genx::llvm::detail::{FastMath, Metadata, Place};
use genx::llvm::{Function, Opcode, TypeKind, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{
    AccessQualifier, Decoration, ExecutionMode, ExecutionModel, FunctionControl, FunctionParameterAttribute, Op,
    StorageClass,
};

/// The operands of a node of `!genx.kernels`.
#[derive(Clone, Copy)]
enum Slot {
    Name = 1,
    Kinds = 2,
    SharedMemory = 3,
    IoKinds = 5,
    Descriptions = 6,
    NamedBarriers = 7,
}

const GENERAL: u64 = 0;
const SAMPLER: u64 = 1;
const SURFACE: u64 = 2;
const MEDIA_BLOCK: &str = "image2d_media_block_t";

impl<'m> Writer<'m> {
    pub(super) fn is_kernel(&self, function: Function<'m>) -> bool {
        let is_main = || function.string_attribute("CMGenxMain").is_some();
        !function.is_declaration()
            && (function.is_spir_kernel() || self.kernel_nodes.contains_key(&function) || is_main())
    }

    /// An entry point may not be called, so a kernel that is gets an entry point of its own that forwards to it.
    pub(super) fn is_forwarded_to(&self, kernel: Function<'m>) -> bool {
        kernel.as_value().users().any(|user| user.is_instruction())
    }

    fn slot(&self, kernel: Function<'m>, slot: Slot) -> Option<Metadata<'m>> {
        self.kernel_nodes.get(&kernel)?.get(slot as u32)
    }

    fn description(&self, kernel: Function<'m>, index: u32) -> String {
        let described = self.slot(kernel, Slot::Descriptions).and_then(|list| list.get(index)?.as_string());
        described.unwrap_or_default()
    }

    /// The image, sampler or buffer that a parameter is the index of.
    fn indexed_handle(&self, kernel: Function<'m>, index: u32) -> Option<Handle> {
        let description = self.description(kernel, index);
        let words = || description.split_whitespace().map(|word| if word == MEDIA_BLOCK { "image2d_t" } else { word });
        let access =
            ACCESS.iter().find(|row| words().any(|word| word == row.1)).map_or(AccessQualifier::ReadWrite, |row| row.2);
        let image = words()
            .filter(|word| word.starts_with("image"))
            .find_map(|word| Handle::with_access(word.strip_suffix("_t")?, access));
        match self.slot(kernel, Slot::Kinds)?.get(index)?.as_int()? {
            SAMPLER => Some(Handle::plain(Op::TypeSampler)),
            SURFACE => image.or(Handle::with_access("buffer", access)),
            _ => None,
        }
    }

    /// The type that tells a parameter's kind, where its own does not.
    pub(super) fn adapted_parameter(&mut self, kernel: Function<'m>, index: u32) -> Result<Option<Id>> {
        let Some(kind) = self.slot(kernel, Slot::Kinds).and_then(|kinds| kinds.get(index)?.as_int()) else {
            return Ok(None);
        };
        let ty = kernel.signature().parameters()[index as usize];
        let is_address = kind == GENERAL
            && self.description(kernel, index).split_whitespace().any(|word| word == "svmptr_t")
            && kernel.as_value().type_attribute(Place::Parameter(index), "byval").is_none()
            && ty.address_space().map_or(ty.int_bits().is_some(), |space| space != 1);
        let handle =
            self.indexed_handle(kernel, index).filter(|_| ty.int_bits().is_some() || ty.address_space().is_some());
        if handle.is_some() && self.is_forwarded_to(kernel) {
            return Err(unsupported!("calling a kernel that has a surface or sampler argument"));
        }
        Ok(match handle {
            Some(handle) => Some(self.handle(&handle)),
            None if is_address && !self.is_forwarded_to(kernel) => {
                let byte = self.int(8);
                Some(self.pointer(StorageClass::CrossWorkgroup, byte))
            }
            None => None,
        })
    }

    /// What the body sees of a parameter, which differs if [`Self::adapted_parameter`] changed its type.
    pub(super) fn original_parameter(
        &mut self,
        kernel: Function<'m>,
        index: u32,
        parameter: Value<'m>,
        object: Object,
    ) -> Result<Object> {
        if !parameter.is_used() || self.adapted_parameter(kernel, index)?.is_none() {
            return Ok(object);
        }
        let (ty, handle) = (self.result_type(parameter)?, self.indexed_handle(kernel, index));
        let new = handle.and_then(|handle| Some(format!("p{}{}", handle.address_space(), handle.opencl_name()?)));
        Ok(match (parameter.ty().int_bits(), new) {
            (None, _) => self.coerce(object, ty)?,
            (Some(64), None) => self.op(Op::ConvertPtrToU, ty, &[object.id]),
            (Some(bits), new) => {
                let name = format!("llvm.genx.address.convert.i{bits}.{}", new.as_deref().unwrap_or("p1i8"));
                self.call_import(name, FunctionControl::PURE, ty, &[object])
            }
        })
    }

    pub(super) fn kernel_parameter_decorations(&mut self, id: Id, kernel: Function<'m>, index: u32) {
        if let Some(kind) = self.slot(kernel, Slot::IoKinds).and_then(|kinds| kinds.get(index)?.as_int()) {
            self.out.decorate(id, Decoration::FuncParamIOKindINTEL, &[kind as u32]);
        }
        if self.description(kernel, index).contains(MEDIA_BLOCK) {
            self.out.decorate(id, Decoration::MediaBlockIOINTEL, &[]);
        }
        let qualifiers = kernel.as_value().attachment(ARGUMENT_NAMES[1]).and_then(|list| list.get(index)?.as_string());
        for qualifier in qualifiers.unwrap_or_default().split_whitespace() {
            match qualifier {
                "volatile" => self.out.decorate(id, Decoration::Volatile, &[]),
                "restrict" => {
                    self.out.decorate(id, Decoration::FuncParamAttr, &[FunctionParameterAttribute::NoAlias as u32])
                }
                _ => {}
            }
        }
    }

    pub(super) fn entry_points(&mut self) -> Result<()> {
        let module = self.module;
        let uncontracted =
            if module.has_named_list(GENERATOR) { FxHashSet::default() } else { self.uncontracted_functions() };
        let mut listed_modes: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for node in module.named_list(EXECUTION_MODES) {
            listed_modes.entry(node.get(0).and_then(Metadata::as_value)).or_default().push(metadata_words(node, 1)?);
        }
        for kernel in module.functions() {
            if self.is_kernel(kernel) {
                let mut modes = listed_modes.remove(&Some(kernel.as_value())).unwrap_or_default();
                modes.extend(uncontracted.contains(&kernel).then(|| vec![ExecutionMode::ContractionOff as u32]));
                self.entry_point(kernel, modes).map_err(|error| error.at(format_args!("in @{}", kernel.name())))?;
            }
        }
        Ok(())
    }

    fn entry_point(&mut self, kernel: Function<'m>, listed_modes: Vec<Vec<u32>>) -> Result<()> {
        let id = if self.is_forwarded_to(kernel) { self.forwarder(kernel)? } else { self.signature(kernel)?.id };
        let name = self.slot(kernel, Slot::Name).and_then(Metadata::as_string).unwrap_or_else(|| kernel.name());
        ensure!(self.kernel_names.insert(name.clone()), "two kernels are called {name:?}");
        ensure!(kernel.signature().result().kind() == TypeKind::Void, "a kernel cannot return a value");
        if ["CMEntry", "VCFCEntry"].iter().any(|name| kernel.string_attribute(name).is_some()) {
            return Err(unsupported!("a fast-composite kernel (\"CMEntry\")"));
        }
        let interface = self
            .variables
            .iter()
            .map(|variable| variable.id)
            .filter(|&id| self.out.definition(id).1[2] != StorageClass::Function as u32);
        let operands: Vec<_> =
            [ExecutionModel::Kernel as u32, id].into_iter().chain(string_words(&name)).chain(interface).collect();
        self.out.add(Section::EntryPoints, Op::EntryPoint, operands);
        for mode in self.modes(kernel)?.into_iter().chain(listed_modes) {
            self.out.add_once(Section::Modes, Op::ExecutionMode, [id].into_iter().chain(mode));
        }
        for kind in ARGUMENT_NAMES.iter().filter(|_| self.options.argument_type_names) {
            if let Some(list) = kernel.as_value().attachment(kind) {
                let names: String = list.operands().filter_map(Metadata::as_string).map(|name| name + ",").collect();
                self.out.string(&format!("{kind}.{name}.{names}"));
            }
        }
        Ok(())
    }

    fn forwarder(&mut self, kernel: Function<'m>) -> Result<Id> {
        let (signature, id, label) = (self.signature(kernel)?, self.out.new_id(), self.out.new_id());
        let parameters = self.header(kernel, id, Section::Code)?;
        self.act(Op::Label, &[label]);
        self.call_function(signature.id, signature.result, &parameters);
        self.act(Op::Return, &[]);
        self.act(Op::FunctionEnd, &[]);
        Ok(id)
    }

    /// The words of each execution mode that the kernel's attributes and metadata stand for.
    fn modes(&self, kernel: Function<'m>) -> Result<Vec<Vec<u32>>> {
        let (value, mut modes) = (kernel.as_value(), Vec::new());
        let slots =
            [Slot::SharedMemory, Slot::NamedBarriers].map(|slot| self.slot(kernel, slot).and_then(Metadata::as_int));
        for (&(name, mode), slot) in MODE_ATTRIBUTES.iter().zip([slots[0], slots[1].filter(|&count| count != 0)]) {
            let number = slot.map(|number| number as u32).or(attribute_number(value, Place::Whole, &[name])?);
            modes.extend(number.map(|number| vec![mode as u32, number]));
        }
        let subgroup_size = attribute_number(value, Place::Whole, &["oclrt"])?;
        for &(name, mode) in MODE_METADATA {
            let listed = value.attachment(name).map(|node| metadata_words(node, 0)).transpose()?;
            if let Some(mut words) =
                listed.or(subgroup_size.filter(|_| mode == ExecutionMode::SubgroupSize).map(|size| vec![size]))
            {
                words.resize(if mode == ExecutionMode::SubgroupSize { 1 } else { 3 }, 1);
                modes.push([&[mode as u32], &words[..]].concat());
            }
        }
        if let Some(ty) = value.attachment("vec_type_hint").and_then(|node| Some(node.get(0)?.as_value()?.ty())) {
            let scalar = HINTED_SCALARS.iter().position(|&name| Scalar::named(name) == Scalar::of(ty, false));
            let lanes = if ty.is_vector() { ty.lanes() } else { 0 };
            modes.extend(scalar.map(|scalar| vec![ExecutionMode::VecTypeHint as u32, lanes << 16 | scalar as u32]));
        }
        let control = attribute_number(value, Place::Whole, &float_control::NAMES)?;
        modes.extend(control.into_iter().flat_map(|control| float_control::encode(control, true)));
        Ok(modes)
    }

    /// The functions that reach a multiplication and an addition that LLVM may not fuse. SPIR-V's default lets it.
    fn uncontracted_functions(&self) -> FxHashSet<Function<'m>> {
        let forbids = |value: Value<'_>| !value.fast_math().contains(FastMath::CONTRACT);
        let mut pending = self
            .body
            .float_products
            .iter()
            .filter_map(|&product| {
                let fusable = |sum: Value<'_>| {
                    (sum.is(Opcode::FAdd) || sum.is(Opcode::FSub)) && (forbids(sum) || forbids(product))
                };
                product.users().any(fusable).then(|| Some(product.block()?.function()))?
            })
            .collect::<Vec<_>>();
        let mut found = FxHashSet::default();
        while let Some(function) = pending.pop() {
            if found.insert(function) {
                pending.extend(function.as_value().users().filter_map(|user| Some(user.block()?.function())));
            }
        }
        found
    }
}
