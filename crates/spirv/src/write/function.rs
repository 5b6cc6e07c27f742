//! The signatures and headers of functions.

use super::bfloat::integer_form;
use super::call::Callee;
use super::decoration::attribute_number;
use super::{Object, Section, Writer};
use crate::Id;
use crate::error::{Result, unsupported};
use crate::tables::decoration::*;
use crate::tables::{capability, float_control};
use genx::llvm::Function;
use genx::llvm::detail::{MemoryUse, Place};
use spirv::{Decoration, FunctionControl, LinkageType, Op};
use std::rc::Rc;

pub struct Signature {
    pub id: Id,
    pub ty: Id,
    pub result: Id,
    pub parameters: Vec<Id>,
}

impl<'m> Writer<'m> {
    pub(super) fn signature(&mut self, function: Function<'m>) -> Result<Rc<Signature>> {
        if let Some(signature) = self.signatures.get(&function) {
            return Ok(signature.clone());
        }
        if let Some(twin) = self.integer_twin(function) {
            return self.signature(twin);
        } else if function.signature().is_variadic() {
            return Err(unsupported!("the variadic function @{}", function.name()));
        }
        let result = self.ty(function.signature().result())?;
        let parameters =
            function.parameters().zip(0..).map(|(parameter, index)| match self.adapted_parameter(function, index)? {
                Some(ty) => Ok(ty),
                None => self.parameter_type(function, index, parameter),
            });
        let parameters = parameters.collect::<Result<Vec<_>>>()?;
        let ty = self.out.shared(Op::TypeFunction, None, &[&[result], &parameters[..]].concat());
        let signature = Rc::new(Signature { id: self.out.new_id(), ty, result, parameters });
        self.signatures.insert(function, signature.clone());
        Ok(signature)
    }

    /// The declaration that an intrinsic for `bfloat` comes out the same as.
    fn integer_twin(&self, function: Function<'m>) -> Option<Function<'m>> {
        self.module.function(&integer_form(function)?).filter(|&twin| twin != function)
    }

    pub(super) fn function(&mut self, function: Function<'m>) -> Result<()> {
        let is_declaration = function.is_declaration();
        let is_called_only = || function.as_value().users().all(|user| user.callee() == Some(function));
        let is_idle = function.signature().is_variadic() && !function.as_value().is_used()
            || self.integer_twin(function).is_some();
        if is_declaration && (is_idle || !matches!(*self.callee(function), Callee::Function) && is_called_only()) {
            return Ok(());
        }
        let signature = self.signature(function)?;
        let section = if is_declaration { Section::Declarations } else { Section::Code };
        let parameters = self.header(function, signature.id, section)?;
        let import = integer_form(function).filter(|_| is_declaration);
        self.out.name(signature.id, &import.clone().unwrap_or_else(|| function.name()));
        if let Some(name) = import {
            self.link(signature.id, &name, LinkageType::Import);
        } else if !self.is_kernel(function) || self.is_forwarded_to(function) {
            self.linkage(signature.id, function.as_value(), is_declaration);
        }
        if !is_declaration {
            self.function_body(function, &parameters)?;
        }
        self.out.add(section, Op::FunctionEnd, []);
        Ok(())
    }

    /// Opens a function that has the signature and the decorations of `function`, and gives its parameters.
    pub(super) fn header(&mut self, function: Function<'m>, id: Id, section: Section) -> Result<Vec<Object>> {
        let (signature, value) = (self.signature(function)?, function.as_value());
        let control = self.function_control(function);
        self.out.add(section, Op::Function, [signature.result, id, control.bits(), signature.ty]);
        self.text_attributes(id, value, Place::Whole, ON_FUNCTIONS)?;
        let is_genx = function.inspect_name(|name| name.starts_with("llvm.genx."));
        if !self.marks_vector_compute || is_genx {
            self.out.decorate(id, Decoration::VectorComputeFunctionINTEL, &[]);
        }
        if let Some(control) =
            attribute_number(value, Place::Whole, &float_control::NAMES)?.filter(|_| !self.is_kernel(function))
        {
            for words in float_control::encode(control, false) {
                self.out.add(Section::Decorations, Op::Decorate, [id].into_iter().chain(words));
            }
        }
        self.parameter_attributes(id, value, Place::Result);
        self.one_lane(id, value, Place::Result, function.signature().result());
        self.listed_decorations(id, value)?;

        // No decoration can tell of one lane in a struct, so an intrinsic such as `addc` goes over to its scalar form.
        let is_all_scalar =
            is_genx && function.signature().result().fields().any(|field| field.is_vector() && field.lanes() == 1);
        let lists = value.attachment(PARAMETER_DECORATIONS);
        let parameters = function.parameters().zip(&signature.parameters).zip(0..).map(|((parameter, &ty), index)| {
            let (id, place) = (self.out.new_id(), Place::Parameter(index));
            self.out.add(section, Op::FunctionParameter, [ty, id]);
            self.out.name(id, &parameter.name());
            if self.target(ty).is_some() == parameter.ty().scalar().address_space().is_some() {
                self.parameter_attributes(id, value, place);
            }
            self.text_attributes(id, value, place, ON_PARAMETERS)?;
            if !is_all_scalar {
                self.one_lane(id, value, place, parameter.ty());
            }
            self.kernel_parameter_decorations(id, function, index);
            lists.and_then(|lists| lists.get(index)).map_or(Ok(()), |list| self.decoration_list(id, list))?;
            Ok(Object { id, ty })
        });
        parameters.collect()
    }

    fn function_control(&self, function: Function<'m>) -> FunctionControl {
        let present = FUNCTION_CONTROLS.iter().filter(|row| function.has_attribute(row.0)).map(|row| row.1);
        let mut control = present.fold(FunctionControl::NONE, FunctionControl::union);
        if !self.allows(capability::OPTNONE) {
            control -= FunctionControl::OPT_NONE_EXT;
        }
        // The translator in drivers has `Pure` and `Const` the wrong way round. This is true under both readings.
        if function.memory_use() == MemoryUse::None { control | FunctionControl::PURE } else { control }
    }

    /// Calls an intrinsic that the module need not declare itself.
    pub(super) fn call_import(
        &mut self,
        name: String,
        control: FunctionControl,
        result: Id,
        arguments: &[Object],
    ) -> Object {
        let declared =
            self.module.function(&name).filter(|&function| matches!(*self.callee(function), Callee::Function));
        let declared = declared.and_then(|function| self.signature(function).ok()).filter(|signature| {
            signature.result == result
                && signature.parameters.iter().copied().eq(arguments.iter().map(|argument| argument.ty))
        });
        let id = declared.map(|signature| signature.id).or(self.imports.get(&name).copied()).unwrap_or_else(|| {
            let types: Vec<_> = [result].into_iter().chain(arguments.iter().map(|argument| argument.ty)).collect();
            let (ty, id) = (self.out.shared(Op::TypeFunction, None, &types), self.out.new_id());
            self.out.add(Section::Declarations, Op::Function, [result, id, control.bits(), ty]);
            for argument in arguments {
                let parameter = self.out.new_id();
                self.out.add(Section::Declarations, Op::FunctionParameter, [argument.ty, parameter]);
            }
            self.out.add(Section::Declarations, Op::FunctionEnd, []);
            self.out.name(id, &name);
            self.link(id, &name, LinkageType::Import);
            if self.is_vector_compute {
                self.out.decorate(id, Decoration::VectorComputeFunctionINTEL, &[]);
            }
            self.imports.insert(name, id);
            id
        });
        self.call_function(id, result, arguments)
    }

    pub(super) fn call_function(&mut self, function: Id, result: Id, arguments: &[Object]) -> Object {
        let operands: smallvec::SmallVec<_, 10> =
            [function].into_iter().chain(arguments.iter().map(|argument| argument.id)).collect();
        self.op(Op::FunctionCall, result, &operands)
    }
}
