//! Rewrites GenX intrinsics as plain LLVM IR, so that any LLVM back end can run a kernel.
//!
//! ```text
//! ; before
//! %odd = <4 x i32> rdregion(<8 x i32> %v, 0, 4, 2, 4)
//! ; after
//! %odd = shufflevector <8 x i32> %v, <8 x i32> undef, <i32 1, i32 3, i32 5, i32 7>
//! ```
//!
//! Required; preserves the CFG. What only the launcher knows, such as thread ids, comes from a [`Query`].
//!
//! This is the model that the other passes are checked against. It shares no table, view or region algebra with them,
//! so that one mistake cannot hide itself.
#![forbid(unsafe_code)]

mod arithmetic;
mod call;
mod host;
mod memory;
mod predicates;
mod regions;
mod surfaces;

pub use host::Query;

use call::{Call, Lowered, Refusal};
use genx::llvm::{Builder, Function, Module, Opcode, Value};
use genx_pass::{Context, Definition, Pass, PassError};

pub const PASS: Definition = Definition {
    name: "genx-to-generic",
    summary: "Rewrites GenX intrinsics as plain LLVM IR",
    flag: None,
    options: &[],
    required: true,
    preserves_cfg: true,
    create: |_| Box::new(ToGeneric),
};

struct ToGeneric;

impl Pass for ToGeneric {
    fn run(&self, module: &Module, context: &Context) -> Result<(), PassError> {
        for function in module.definitions() {
            let lowered = lower(module, function)
                .map_err(|reason| PassError::Unsupported(format!("in @{}, {reason}", function.name())))?;
            context.count("intrinsic calls rewritten", lowered);
        }
        Ok(())
    }
}

/// Rewrites the GenX calls of one function and counts them, or names the first one that has no model.
pub fn lower<'m>(module: &'m Module, function: Function<'m>) -> Result<usize, String> {
    let builder = Builder::new(module);
    let is_genx = |callee: Function| callee.inspect_name(|name| name.starts_with("llvm.genx."));
    let calls: Vec<_> = function.instructions().filter(|value| value.callee().is_some_and(is_genx)).collect();
    for &value in &calls {
        let name = value.callee().map(Function::name).unwrap_or_default();
        builder.before(value);
        match model(stem(&name), &Call { b: &builder, value }) {
            Ok(lowered) => replace(&builder, value, lowered),
            Err(Refusal::Unknown) => return Err(format!("llvm.genx.{} is not modelled", stem(&name))),
            Err(Refusal::Form(why)) => return Err(format!("{name} is not modelled in this form: {why}")),
        }
    }
    Ok(calls.len())
}

fn model<'m>(stem: &str, call: &Call<'_, 'm>) -> call::Result<Lowered<'m>> {
    let families = [regions::lower, arithmetic::lower, predicates::lower, memory::lower, surfaces::lower, host::lower];
    let mut answers = families.iter().map(|family| family(stem, call));
    let lowered = answers.find(|answer| !matches!(answer, Err(Refusal::Unknown))).ok_or(Refusal::Unknown)??;
    let ty = call.ty();
    let fits = match lowered {
        Lowered::Nothing => ty == call.module().void_type(),
        Lowered::Value(value) => ty == value.ty(),
        Lowered::Pair(fields) => ty.fields().eq(fields.map(Value::ty)),
    };
    call::require(fits, "its result has an unexpected type").map(|()| lowered)
}

fn replace<'m>(builder: &Builder<'m>, call: Value<'m>, lowered: Lowered<'m>) {
    let module = builder.module();
    let new = match lowered {
        Lowered::Nothing => None,
        Lowered::Value(value) => Some(value),
        Lowered::Pair(fields) => {
            for user in call.users().filter(|user| user.is(Opcode::ExtractValue)).collect::<Vec<_>>() {
                module.replace_uses(user, fields[user.indices()[0] as usize]);
                module.erase(user);
            }
            let with_field = |pair, (index, field)| builder.insert_value(pair, field, index);
            call.is_used().then(|| (0..).zip(fields).fold(call.ty().poison(), with_field))
        }
    };
    // In unreachable code, a call can be its own operand.
    if let Some(new) = new.filter(|&new| new != call) {
        if new.is_instruction() && !new.is_used() && new.name().is_empty() {
            new.take_name(call);
        }
        module.replace_uses(call, new);
    }
    module.erase(call);
}

/// The part of an intrinsic's name between `llvm.genx.` and its types.
fn stem(name: &str) -> &str {
    let name = name.trim_prefix("llvm.genx.");
    let is_type = |word: &str| {
        let letters = word.find(|c: char| c.is_ascii_digit()).map(|at| &word[..at]);
        word.is_empty() || matches!(letters, Some("" | "v" | "i" | "f" | "p" | "a" | "s" | "bf" | "si" | "vi"))
    };
    let length: usize = name.split('.').take_while(|word| !is_type(word)).map(|word| word.len() + 1).sum();
    &name[..length.saturating_sub(1)]
}

#[cfg(test)]
mod tests {
    use genx_llvm_link as _;

    #[test]
    fn a_stem_ends_at_the_first_type() {
        for (name, stem) in [
            ("llvm.genx.add3.v8i32.v8i32", "add3"),
            ("llvm.genx.local.id16.v3i16", "local.id16"),
            ("llvm.genx.uutrunc.sat.si64.si16", "uutrunc.sat"),
            ("llvm.genx.addc.", "addc"),
            ("llvm.genx.group.id.x", "group.id.x"),
        ] {
            assert_eq!(super::stem(name), stem);
        }
    }
}
