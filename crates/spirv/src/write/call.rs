//! Calls, sorted by what is called.

use super::bfloat::passes_bfloat;
use super::builtin::Builtin;
use super::decoration::attributes;
use super::{Object, Section, Writer};
use crate::error::{Result, invalid, unsupported};
use crate::format::binary::string_words;
use crate::tables::decoration::{ARGUMENT_ATTRIBUTE, affects_passing};
use genx::llvm::detail::{Assembly, Place};
use genx::llvm::{Function, Type, Value};
use spirv::{Decoration, Op};
use std::rc::Rc;

pub enum Callee {
    /// It is defined or imported, and called as it is.
    Function,
    /// The name after `llvm.`, without the types.
    Intrinsic(&'static str),
    UnknownIntrinsic,
    /// An intrinsic or a builtin that computes with `bfloat`, with the name that it would have as an `Intrinsic`.
    Bfloat(Option<&'static str>),
    Builtin(Builtin),
}

impl<'m> Writer<'m> {
    pub(super) fn callee(&mut self, function: Function<'m>) -> Rc<Callee> {
        if let Some(callee) = self.callees.get(&function) {
            return callee.clone();
        }
        let name = function.name();
        let callee = Rc::new(match name.strip_prefix("llvm.") {
            _ if !function.is_declaration() => Callee::Function,
            Some(intrinsic) => self.classify_intrinsic(function, intrinsic),
            None => match Builtin::of(function) {
                Some(_) if passes_bfloat(function.signature()) => Callee::Bfloat(None),
                // The driver has names that only look like an instruction's, and finds them in its library.
                Some(builtin) if self.options.intel_driver && builtin.lacks_arguments(function) => Callee::Function,
                builtin => builtin.map_or(Callee::Function, Callee::Builtin),
            },
        });
        self.callees.insert(function, callee.clone());
        callee
    }

    pub(super) fn call(&mut self, call: Value<'m>) -> Result<Option<Object>> {
        let (target, called_as) = call.call_target().ok_or_else(|| invalid!("{call} calls nothing"))?;
        let Some(function) = target.as_function().filter(|function| function.signature() == called_as) else {
            return self.indirect_call(call, target, called_as).map(Some);
        };
        match &*self.callee(function) {
            Callee::Intrinsic(name) => self.intrinsic(name, call),
            &Callee::Bfloat(stem) => self.bfloat_call(&function.name(), stem, call).map(Some),
            Callee::UnknownIntrinsic => Err(invalid!(
                "the intrinsic @{} has no translation; to import it, use --spirv-allow-unknown-intrinsics",
                function.name()
            )),
            Callee::Builtin(builtin) => {
                self.builtin(builtin, call).map_err(|error| error.at(format_args!("calling @{}", function.name())))
            }
            Callee::Function => {
                let signature = self.signature(function)?;
                let arguments =
                    call.arguments().zip(&signature.parameters).map(|(argument, &ty)| self.operand_as(argument, ty));
                let arguments = arguments.collect::<Result<smallvec::SmallVec<_, 8>>>()?;
                Ok(Some(self.call_function(signature.id, signature.result, &arguments)))
            }
        }
    }

    fn indirect_call(&mut self, call: Value<'m>, target: Value<'m>, called_as: Type<'m>) -> Result<Object> {
        let (signature, result) = (self.ty(called_as)?, self.result_type(call)?);
        let (op, target) = match target.as_assembly() {
            Some(_) if passes_bfloat(called_as) => return Err(unsupported!("bfloat in inline assembly")),
            Some(assembly) => (Op::AsmCallINTEL, self.assembly(target, &assembly, signature, result)),
            None => (
                Op::FunctionPointerCallINTEL,
                self.operand(target).and_then(|pointer| self.pointing_to(pointer, signature))?,
            ),
        };
        let arguments = call.arguments().map(|argument| Ok(self.typed_operand(argument)?.id));
        let operands = [Ok(target.id)].into_iter().chain(arguments).collect::<Result<Vec<_>>>()?;
        let result = self.op(op, result, &operands);
        for index in (0..call.argument_count()).filter(|_| op == Op::FunctionPointerCallINTEL) {
            for attribute in attributes(call, Place::Parameter(index)).filter(|&attribute| affects_passing(attribute)) {
                self.out.add(
                    Section::Decorations,
                    Op::Decorate,
                    [result.id, ARGUMENT_ATTRIBUTE, index, attribute as u32],
                );
            }
        }
        Ok(result)
    }

    fn assembly(&mut self, value: Value<'m>, assembly: &Assembly, signature: crate::Id, result: crate::Id) -> Object {
        if let Some(&object) = self.constants.get(&value) {
            return object;
        }
        let target =
            self.out.shared(Op::AsmTargetINTEL, None, &string_words(&self.module.triple()).collect::<Vec<_>>());
        let id = self.out.new_id();
        let strings = string_words(&assembly.code).chain(string_words(&assembly.constraints));
        self.out.define(id, Op::AsmINTEL, [result, id, signature, target].into_iter().chain(strings));
        if assembly.has_side_effects {
            self.out.decorate(id, Decoration::SideEffectsINTEL, &[]);
        }
        self.constants.insert(value, Object { id, ty: result });
        self.constants[&value]
    }
}
