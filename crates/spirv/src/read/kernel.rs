//! What entry points and their execution modes become.

use super::Reader;
use super::index::Kernel;
use crate::Id;
use crate::error::Result;
use crate::format::grammar::{self, Piece};
use crate::mangle::Scalar;
use crate::tables::decoration::*;
use crate::tables::handle::ACCESS;
use crate::tables::{float_control, left};
use genx::llvm::detail::{Metadata, Place};
use genx::llvm::{Function, Type};
use spirv::{Decoration, ExecutionMode, Op};

/// Splits at the commas that are outside any template arguments.
fn split_list(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let separates = |character| {
        depth += i32::from(character == '<') - i32::from(character == '>');
        character == ',' && depth == 0
    };
    list.split_terminator(separates).collect()
}

impl<'m> Reader<'m> {
    pub(super) fn kernel(&mut self, kernel: &Kernel<'m>) -> Result<()> {
        let function = self.function(kernel.entry.operands[1])?;
        let (module, value) = (self.module, function.as_value());
        let is_vector_compute = function.string_attribute(VC_FUNCTION).is_some();
        if is_vector_compute && self.is_native() {
            function.export();
        }
        let present: Vec<_> = kernel.modes.iter().map(|mode| &mode.operands[1..]).collect();
        let control = float_control::decode(&present, true).filter(|_| is_vector_compute);
        let settings = control.map_or_default(|control| float_control::encode(control, true));
        if let Some(control) = control {
            value.add_text_attribute(Place::Whole, float_control::NAMES[0], &control.to_string());
        }
        for &instruction in
            kernel.modes.iter().filter(|mode| !settings.iter().any(|setting| *setting == mode.operands[1..]))
        {
            let pieces = grammar::pieces(instruction, 1)?;
            let words = pieces[1..]
                .iter()
                .map(|piece| self.literal(piece))
                .collect::<Result<Vec<_>>>()
                .map_err(|error| instruction.blame(error))?;
            let (mode, numbers) = (ExecutionMode::from_u32(words[0]), &words[1..]);
            if let Some(name) = mode.and_then(|mode| left(MODE_ATTRIBUTES, mode)) {
                value.add_text_attribute(Place::Whole, name, &numbers[0].to_string());
            } else if let Some(name) = mode.and_then(|mode| left(MODE_METADATA, mode)) {
                value.set_attachment(name, self.numbers_node(None, numbers.iter().copied().map(Piece::Literal))?);
            } else if let Some(ty) =
                mode.filter(|&mode| mode == ExecutionMode::VecTypeHint).and_then(|_| self.hinted_type(numbers[0]))
            {
                value.set_attachment(
                    "vec_type_hint",
                    module.metadata_node(&[Metadata::of(ty.undef()), module.metadata_i32(1)]),
                );
            } else {
                module.extend_named_list(
                    EXECUTION_MODES,
                    Some(self.numbers_node(Some(value), words.into_iter().map(Piece::Literal))?),
                );
            }
        }
        if !is_vector_compute && !self.is_native() {
            self.describe_arguments(function, kernel.entry.operands[1])?;
        }
        for kind in ARGUMENT_NAMES {
            let listed = self.index.argument_lists.get(&format!("{kind}.{}", kernel.name)).map(|list| split_list(list));
            if let Some(names) = listed.filter(|names| names.len() == function.parameters().count()) {
                value.set_attachment(
                    kind,
                    module.metadata_node(&names.iter().map(|name| module.metadata_string(name)).collect::<Vec<_>>()),
                );
            }
        }
        Ok(())
    }

    fn hinted_type(&self, hint: u32) -> Option<Type<'m>> {
        let scalar = Scalar::named(HINTED_SCALARS.get(hint as usize & 0xffff)?)?.ty(self.module);
        Some(if hint >> 16 == 0 { scalar } else { scalar.vector(hint >> 16) })
    }

    /// The `kernel_arg_*` metadata that clang gives an OpenCL kernel.
    fn describe_arguments(&self, function: Function<'m>, id: Id) -> Result<()> {
        let (module, index) = (self.module, self.index);
        let parameters = &index.function(index.forwarders.get(&id).copied().unwrap_or(id))?.parameters;
        let mut lists = [(); 4].map(|()| Vec::new());
        for ((parameter, value), place) in parameters.iter().zip(function.parameters()).zip(0..) {
            let (ty, handle) = (parameter.operands[0], self.handle(parameter.operands[0]));
            let is_image = handle.as_ref().is_some_and(|handle| handle.op == Op::TypeImage);
            let access = handle.and_then(|handle| Some(ACCESS[*handle.numbers.last()? as usize].1));
            let space = if self.pointee_id(ty).is_ok() { value.ty().address_space() } else { is_image.then_some(1) };
            let qualifiers = [
                index.decoration(parameter.operands[1], Decoration::Volatile).map(|_| "volatile"),
                function.as_value().number_attribute(Place::Parameter(place), "noalias").map(|_| "restrict"),
            ];
            lists[0].push(module.metadata_i32(space.unwrap_or(0)));
            lists[1].push(module.metadata_string(access.unwrap_or("none")));
            lists[2].push(module.metadata_string(&self.opencl_type_name(ty)));
            lists[3].push(module.metadata_string(&qualifiers.into_iter().flatten().collect::<Vec<_>>().join(" ")));
        }
        for (kind, list) in [("addr_space", 0), ("access_qual", 1), ("type", 2), ("type_qual", 3), ("base_type", 2)] {
            function.as_value().set_attachment(&format!("kernel_arg_{kind}"), module.metadata_node(&lists[list]));
        }
        Ok(())
    }

    fn opencl_type_name(&self, id: Id) -> String {
        let pointees =
            std::iter::successors(Some(id), |&id| self.pointee_id(id).ok()).take(crate::MAX_NESTING as usize);
        let (stars, id) = pointees.enumerate().last().unwrap_or((0, id));
        let handle = self.handle(id).and_then(|handle| Some(format!("{}_t", handle.base_name()?)));
        let ty = self.ty(id).ok();
        let number = ty.and_then(|ty| super::builtin::number_name(ty, false));
        let named = ty.and_then(Type::struct_name).map(|name| name.replacen('.', " ", 1));
        handle.or(number).or(named).unwrap_or_else(|| "void".to_owned()) + &"*".repeat(stars)
    }
}
