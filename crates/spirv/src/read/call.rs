//! Calls of functions, function pointers and inline assembly.

use super::{Entry, Reader, first};
use crate::Id;
use crate::error::{Result, ensure, invalid};
use crate::tables::decoration::{PARAMETER_ATTRIBUTES, holds_type};
use genx::llvm::detail::{Convention, Place};
use genx::llvm::{TypeKind, Value};
use smallvec::SmallVec;
use spirv::Op;

impl<'m> Reader<'m> {
    pub(super) fn call(&mut self, op: Op, [ty, id]: [Id; 2], inputs: &[u32]) -> Result<Value<'m>> {
        let [target] = first(inputs)?;
        if let Some(writes) = self.masked_import(target).filter(|_| op == Op::FunctionCall) {
            return self.masked_call(writes, ty, first(&inputs[1..])?);
        }
        let (callee, signature) = match (op, self.entry(target)) {
            (Op::FunctionCall, _) => {
                self.function(target).map(|function| (function.as_value(), function.signature()))?
            }
            (Op::AsmCallINTEL, Entry::Assembly(callee, signature)) => (callee, signature),
            (Op::AsmCallINTEL, _) => return Err(invalid!("%{target} is not inline assembly")),
            _ => {
                let pointer = self.object(target)?;
                let (signature, space) = (self.pointee(pointer.ty)?, pointer.value.ty().address_space());
                let space = space
                    .filter(|_| signature.kind() == TypeKind::Function)
                    .ok_or_else(|| invalid!("%{target} is not a function pointer"))?;
                (self.builder.bitcast(pointer.value, signature.pointer(space)), signature)
            }
        };
        let parameters = signature.parameters();
        ensure!(parameters.len() == inputs.len() - 1, "it passes {} arguments to {signature}", inputs.len() - 1);
        let arguments =
            inputs[1..].iter().zip(parameters).map(|(&id, ty)| self.value(id).and_then(|value| self.adapt(value, ty)));
        let arguments = arguments.collect::<Result<SmallVec<_, 8>>>()?;
        let call = self.builder.call_value(signature, callee, &arguments);

        let function = callee.as_function();
        if op != Op::AsmCallINTEL
            && !function.is_some_and(|function| function.inspect_name(|name| name.starts_with("llvm.")))
        {
            call.set_convention(if function.is_some_and(|function| function.is_spir_kernel()) {
                Convention::SpirKernel
            } else {
                Convention::SpirFunction
            });
            // A call must repeat how its arguments are passed.
            for (place, _) in (0..)
                .map(Place::Parameter)
                .zip(&arguments)
                .filter(|(_, argument)| argument.ty().address_space().is_some())
            {
                for &(name, _) in PARAMETER_ATTRIBUTES.iter().filter(|row| function.is_some() && holds_type(row.1)) {
                    callee.type_attribute(place, name).inspect(|&held| call.add_type_attribute(place, name, held));
                }
            }
        }
        for &[index, attribute] in self.index.argument_attributes.get(&id).into_iter().flatten() {
            let argument =
                self.object(*inputs[1..].get(index as usize).ok_or_else(|| invalid!("it has no argument {index}"))?)?;
            self.parameter_attribute(call, Place::Parameter(index), argument.value.ty(), argument.ty, attribute)?;
        }
        self.adapt(call, self.ty(ty)?)
    }
}
