//! Makes a failing module small.

use crate::variant::{Variant, parse};
use genx::Intrinsic;
use genx::llvm::{Builder, Module, Opcode, Value};

/// Keeps each simplification after which the module `still_fails`, until none is left. Each makes the module smaller
/// by [`size`], so it ends.
pub fn shrink(mut text: String, still_fails: impl Fn(&str) -> bool) -> String {
    let tidy = ["simplifycfg", "adce", "globaldce"].map(|pass| Variant::new(pass, "generic", "").expect("LLVM has it"));
    loop {
        let before = size(&parse(&text));
        let keep = |text: &mut String, candidate: Module| {
            let is_smaller = candidate.verify().is_ok() && size(&candidate) < size(&parse(text));
            let candidate = is_smaller.then(|| candidate.to_text()).filter(|candidate| still_fails(candidate));
            candidate.map(|candidate| *text = candidate).is_some()
        };
        for pass in &tidy {
            if let Ok(candidate) = pass.apply(&text) {
                keep(&mut text, candidate);
            }
        }
        // From the end, where dropping one store drops all that fed it.
        let mut from_end = 0;
        while from_end < instructions(&parse(&text)).len() {
            let source = text.clone();
            let mut candidates = (0..).map_while(|choice| simplified(&source, from_end, choice));
            if !candidates.any(|candidate| keep(&mut text, candidate)) {
                from_end += 1;
            }
        }
        if size(&parse(&text)) == before {
            return text;
        }
    }
}

fn instructions(module: &Module) -> Vec<Value<'_>> {
    module.definitions().flat_map(|function| function.instructions()).collect()
}

/// Instructions other than loads, all instructions, operands that are not constants, and symbols.
fn size(module: &Module) -> [usize; 4] {
    let all = instructions(module);
    let computing = all.iter().filter(|it| !matches!(it.opcode(), Some(Opcode::Load | Opcode::BitCast)));
    let variables = all.iter().flat_map(|it| it.operands()).filter(|operand| !operand.is_constant());
    [computing.count(), all.len(), variables.count(), module.functions().count() + module.globals().count()]
}

/// The module with one instruction gone or simpler, in the way numbered `choice`.
fn simplified(text: &str, from_end: usize, choice: usize) -> Option<Module> {
    let mut module = parse(text);
    let all = instructions(&module);
    let instruction = *all.iter().rev().nth(from_end)?;
    if instruction.block()?.terminator() == Some(instruction) {
        let is_conditional = instruction.is(Opcode::Br) && instruction.operand_count() == 3;
        let flag = module.int_type(1).int(choice as u64);
        (is_conditional && choice < 2).then(|| module.set_operand(instruction, 0, flag))?;
    } else if instruction.is_used() && choice == 0 {
        keep_only(&module, instruction);
    } else if instruction.is_used() {
        let stand_in = stand_ins(&module, instruction).nth(choice - 1)?;
        module.replace_uses(instruction, stand_in);
        module.erase(instruction);
    } else {
        (choice == 0).then(|| module.erase(instruction))?;
    }
    let is_pure = |value: Value| value.is_removable() || Intrinsic::called_by(value).is_some_and(Intrinsic::is_pure);
    module.erase_unused(instructions(&module), is_pure);
    module.sweep();
    Some(module)
}

/// Makes `instruction` the kernel's one result, since a wrong value may show only far from where it is made.
fn keep_only<'m>(module: &'m Module, instruction: Value<'m>) -> Option<()> {
    let (ty, block) = (instruction.ty(), instruction.block()?);
    let (out, end) = (block.function().parameters().next()?, block.terminator()?);
    ty.scalar().int_bits().or(ty.scalar().float_bits())?;
    instructions(module).into_iter().filter(|it| it.is(Opcode::Store)).for_each(|store| module.erase(store));
    let builder = Builder::new(module);
    builder.before(end).store(instruction, builder.bitcast(out, ty.pointer(1)), 1);
    Some(())
}

/// What could take the place of `instruction`: a value that it comes from, a load of an input, or a constant.
fn stand_ins<'m>(module: &'m Module, instruction: Value<'m>) -> impl Iterator<Item = Value<'m>> {
    let ty = instruction.ty();
    let operands = move || instruction.operands().filter(|operand| !operand.is_constant());
    let sources = operands().chain(operands().flat_map(Value::operands));
    let sources = sources.filter(move |&source| source.ty() == ty && source != instruction);
    let is_number = ty.scalar().int_bits().or(ty.scalar().float_bits()).is_some();
    let input =
        instruction.block().and_then(|block| Some((block.function().parameters().nth(1)?, block.first_non_phi()?)));
    let load = input.filter(|_| is_number).map(|(input, place)| {
        let builder = Builder::new(module);
        builder.before(place).load(ty, builder.bitcast(input, ty.pointer(1)), 1)
    });
    let one = ty.scalar().int_bits().map(|_| ty.int(1));
    sources.chain(load).chain(is_number.then(|| ty.zero())).chain(one)
}
