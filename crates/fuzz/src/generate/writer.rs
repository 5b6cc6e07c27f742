//! The text of instructions.

use super::{Generator, Type, Value};
use genx::llvm::Pointers;
use std::fmt::{Display, Write};

impl Generator {
    pub(super) fn fresh(&self, prefix: &str) -> String {
        format!("{prefix}{}", self.names.replace(self.names.get() + 1))
    }

    pub(super) fn line(&self, text: impl Display) {
        writeln!(self.text.borrow_mut(), "  {text}").expect("a string takes any text");
    }

    pub(super) fn begin(&self, block: &str) {
        *self.text.borrow_mut() += &format!("{block}:\n");
        self.block.replace(block.to_owned());
    }

    /// Writes an instruction, and gives the name of its result.
    pub(super) fn assign(&self, instruction: String) -> String {
        let name = self.fresh("%v");
        self.line(format_args!("{name} = {instruction}"));
        name
    }

    pub(super) fn emit(&self, ty: Type, instruction: String) -> Value {
        ty.named(&self.assign(instruction))
    }

    pub(super) fn binary(&self, operation: &str, x: &Value, y: &Value) -> Value {
        self.emit(x.ty, format!("{operation} {x}, {}", y.name))
    }

    /// With the operands in either order.
    pub(super) fn commuted(&self, operation: &str, x: &Value, y: &Value) -> Value {
        if self.percent(70) { self.binary(operation, x, y) } else { self.binary(operation, y, x) }
    }

    pub(super) fn with(&self, operation: &str, x: &Value, number: i64) -> Value {
        self.binary(operation, x, &x.ty.splat(number))
    }

    pub(super) fn icmp(&self, predicate: &str, x: &Value, y: &Value) -> Value {
        self.emit(x.ty.with_int(1), format!("icmp {predicate} {x}, {}", y.name))
    }

    pub(super) fn select(&self, condition: &Value, then: &Value, otherwise: &Value) -> Value {
        self.emit(then.ty, format!("select {condition}, {then}, {otherwise}"))
    }

    pub(super) fn cast(&self, operation: &str, x: &Value, to: Type) -> Value {
        if x.ty == to { x.clone() } else { self.emit(to, format!("{operation} {x} to {to}")) }
    }

    pub(super) fn resize(&self, x: &Value, bits: u32, extend: &str) -> Value {
        self.cast(if bits < x.ty.bits() { "trunc" } else { extend }, x, x.ty.with_int(bits))
    }

    pub(super) fn any_extension(&self) -> &'static str {
        self.any(&["zext", "sext"])
    }

    /// For arithmetic on numbers too small to wrap.
    pub(super) fn any_flags(&self) -> &'static str {
        self.any(&["", " nuw", " nsw", " nuw nsw"])
    }

    /// Declares `name` and gives the text of a call. Each argument is a type and a value.
    pub(super) fn call_text(&self, result: &str, name: &str, arguments: &[(String, &str)], attributes: &str) -> String {
        let types: Vec<_> = arguments.iter().map(|(ty, _)| ty.as_str()).collect();
        self.declarations.borrow_mut().insert(format!("declare {result} @{name}({}){attributes}\n", types.join(", ")));
        let arguments: Vec<_> = arguments.iter().map(|(ty, value)| format!("{ty} {value}")).collect();
        format!("call {result} @{name}({})", arguments.join(", "))
    }

    /// The text of a call of `llvm.STEM`, which is overloaded on `overloads`.
    pub(super) fn intrinsic_text(&self, result: &str, stem: &str, overloads: &[Type], arguments: &[&Value]) -> String {
        let suffixes: String = overloads.iter().map(|ty| format!(".{}", ty.suffix())).collect();
        let arguments: Vec<_> = arguments.iter().map(|value| (value.ty.to_string(), &*value.name)).collect();
        let is_pure = stem.starts_with("genx.") && !stem.starts_with("genx.svm");
        self.call_text(
            result,
            &format!("llvm.{stem}{suffixes}"),
            &arguments,
            if is_pure { " nounwind readnone" } else { "" },
        )
    }

    pub(super) fn intrinsic(&self, result: Type, stem: &str, overloads: &[Type], arguments: &[&Value]) -> Value {
        self.emit(result, self.intrinsic_text(&result.to_string(), stem, overloads, arguments))
    }

    /// Calls an intrinsic whose result, and only overload, is the type of its first operand.
    pub(super) fn simple(&self, stem: &str, arguments: &[&Value]) -> Value {
        self.intrinsic(arguments[0].ty, stem, &[arguments[0].ty], arguments)
    }

    /// Calls an intrinsic that returns two fields.
    pub(super) fn pair(&self, fields: [Type; 2], stem: &str, overloads: &[Type], arguments: &[&Value]) -> [Value; 2] {
        let ty = format!("{{ {}, {} }}", fields[0], fields[1]);
        let both = self.assign(self.intrinsic_text(&ty, stem, overloads, arguments));
        [0, 1].map(|field| self.remember(self.emit(fields[field], format!("extractvalue {ty} {both}, {field}"))))
    }

    pub(super) fn pointer_to(&self, pointee: impl Display, space: u32) -> String {
        match self.pointers {
            Pointers::Typed => format!("{pointee} addrspace({space})*"),
            Pointers::Opaque => format!("ptr addrspace({space})"),
        }
    }

    pub(super) fn pointer_suffix(&self, pointee: Type, space: u32) -> String {
        format!("p{space}{}", if self.pointers == Pointers::Typed { pointee.suffix() } else { String::new() })
    }
}
