//! Calls: of the module's own functions, of the host, and of LLVM's intrinsics.

use super::instructions::require_library_width;
use super::{Result, Translator};
use crate::fault::Site;
use crate::lanewise::{INTRINSICS, Operation, WITH_OVERFLOW};
use crate::slot::Slot;
use crate::{runtime, volatile};
use genx::llvm::jit::Promises;
use genx::llvm::{Function, Opcode, Value};
use genx_to_generic::Query;

/// Intrinsics that do nothing when run.
const HINTS: [&str; 4] = ["dbg", "lifetime", "experimental.noalias.scope.decl", "donothing"];

const REDUCTIONS: [(&str, Operation); 9] = [
    ("vector.reduce.add", Operation::Plain(Opcode::Add)),
    ("vector.reduce.mul", Operation::Plain(Opcode::Mul)),
    ("vector.reduce.and", Operation::Plain(Opcode::And)),
    ("vector.reduce.or", Operation::Plain(Opcode::Or)),
    ("vector.reduce.xor", Operation::Plain(Opcode::Xor)),
    ("vector.reduce.smin", Operation::Intrinsic("smin", None)),
    ("vector.reduce.smax", Operation::Intrinsic("smax", None)),
    ("vector.reduce.umin", Operation::Intrinsic("umin", None)),
    ("vector.reduce.umax", Operation::Intrinsic("umax", None)),
];

impl<'s> Translator<'s, '_> {
    /// Gives the slot of the result, if there is one.
    pub(super) fn call(&mut self, call: Value<'s>) -> Result<Option<Slot>> {
        let callee = call.callee().filter(|callee| {
            callee.signature().result() == call.ty()
                && call.arguments().map(Value::ty).eq(callee.signature().parameters())
        });
        let callee = callee.ok_or("an indirect call, a variadic call or inline assembly is not modelled")?;
        let name = callee.name();
        let is = |stem: &str| {
            let rest = name.strip_prefix("llvm.").and_then(|name| name.strip_prefix(stem));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        if HINTS.into_iter().any(is) {
            return Ok(None);
        }
        let arguments = call.arguments().map(|argument| self.slot(argument)).collect::<Result<Vec<_>>>()?;
        let result = (call.ty() != self.source.void_type()).then(|| self.allocate_for(call.ty())).transpose()?;
        let none = Promises::default();
        if !callee.is_declaration() {
            return self.call_definition(callee, &arguments, result).map(|()| result);
        }

        match (result, &arguments[..]) {
            (Some(to), &[first, ..]) if let Some(stem) = INTRINSICS.split_whitespace().find(|stem| is(stem)) => {
                if stem.starts_with("fpto") {
                    require_library_width(stem, [to, first])?;
                }
                let flag = matches!(stem, "abs" | "ctlz" | "cttz").then(|| !call.operand(1).is_zero());
                let operands = if flag.is_some() { &arguments[..1] } else { &arguments };
                self.lanewise(Operation::Intrinsic(stem, flag), call.promises(), to, operands);
            }
            (Some(to), _) if let Some((_, opcode, extension)) = WITH_OVERFLOW.into_iter().find(|row| is(row.0)) => {
                for (field, operation) in (0..).zip([Operation::Plain(opcode), Operation::Overflows(opcode, extension)])
                {
                    self.lanewise(operation, none, self.member(to, call.ty(), &[field])?, &arguments);
                }
            }
            (Some(to), &[vector]) if let Some((_, operation)) = REDUCTIONS.into_iter().find(|row| is(row.0)) => {
                self.emit(runtime::copy(to, vector.lane(0)));
                vector.each_lane().skip(1).for_each(|lane| self.lanewise(operation, none, to, &[to, lane]));
            }
            (Some(to), &[pointers, .., mask, otherwise]) if is("masked.gather") => {
                self.emit(runtime::copy(to, otherwise));
                self.emit(runtime::gather(to, pointers, mask));
            }
            (None, &[data, pointers, .., mask]) if is("masked.scatter") => {
                self.emit(runtime::scatter(data, pointers, mask));
            }
            (None, &[to, from, length, _]) if is("memcpy") || is("memmove") => {
                self.emit(runtime::copy_memory(to, from, length));
            }
            (None, &[flag]) if is("assume") => {
                self.emit(runtime::assume(flag));
            }
            (None, &[to, byte, length, _]) if is("memset") => {
                self.emit(runtime::fill_memory(to, byte, length));
            }
            (Some(to), &[operand]) if let Some(query) = Query::from_name(&name) => {
                self.emit(runtime::ask(to, query, operand));
            }
            (Some(to), &[global, _]) if name == volatile::STORES => self.emit(runtime::count_stores(to, global)),
            (_, &[global, stores]) if name == volatile::USE => {
                let (function, place) = self.site.places();
                self.emit(runtime::note_use(Site::new(function, place + 1), global, stores));
            }
            _ if name.starts_with("llvm.") => return Err(format!("{name} is not modelled")),
            _ => return Err(format!("@{name} is called and has no body")),
        }
        Ok(result)
    }

    fn call_definition(&mut self, callee: Function<'s>, arguments: &[Slot], result: Option<Slot>) -> Result<()> {
        let signature = self.signature(callee)?;
        self.count_steps(callee.instructions().count());
        for (&parameter, &argument) in signature.parameters.iter().zip(arguments) {
            self.emit(runtime::copy(parameter, argument));
        }
        self.builder.call(self.hosts[&callee], &[self.machine]);
        if let Some((to, from)) = result.zip(signature.result) {
            self.emit(runtime::copy(to, from));
        }
        Ok(())
    }
}
