//! The tuned style: a function's 64-bit arithmetic is read into a word graph, and written back as the program that
//! the graph compiles to. Halves are joined only for the users that need a value whole.

mod clamp;
mod idioms;
mod need;
mod operands;
mod operations;
mod phis;
mod read;
mod scope;
mod views;
mod write;

use crate::halves::{as_words, touches_wide};
use crate::operation::Operation;
use genx::llvm::{Cfg, Function, Module, Value, fetching_ahead};
use genx::{Builder, Feature, Intrinsic, Target};
use genx_graph::{Costs, Graph};
use genx_pass::{Context, PassError};
use read::Reader;
use scope::Scope;

/// About what adds, shifts and logic come to.
const NODES_PER_MEMBER: usize = 8;

pub fn run(module: &Module, context: &Context) -> Result<(), PassError> {
    let builder = Builder::new(module);
    for function in context.functions(module) {
        if function.instructions().any(|instruction| is_wide_arithmetic(module, instruction)) {
            emulate(&builder, function, context.target()?, context);
        }
    }
    Ok(())
}

fn is_wide_arithmetic(module: &Module, instruction: Value<'_>) -> bool {
    touches_wide(module, instruction)
        && (Operation::of(instruction).is_some() || need::is_other_arithmetic(instruction))
}

fn costs(target: Target) -> Costs {
    Costs {
        register_bytes: target.register_bytes(),
        add3: target.has(Feature::Add3),
        bfn: target.has(Feature::Bfn),
        rotate: target.has(Feature::Rotate32),
    }
}

fn emulate<'m>(builder: &Builder<'m>, function: Function<'m>, target: Target, context: &Context) {
    let module = builder.module();
    let cfg = Cfg::new(function);
    let scope = Scope::new(module, &cfg, target, context);
    scope.whole_logic.iter().for_each(|&instruction| logic_on_words(builder, instruction));
    if scope.members.is_empty() {
        return;
    }
    let dominates = |first: u32, second: u32| cfg.dominates(cfg.order()[first as usize], cfg.order()[second as usize]);
    let graph = Graph::new(costs(target), &dominates);
    graph.reserve(NODES_PER_MEMBER * scope.members.len());
    let reading = Reader::new(module, &cfg, &scope, &graph).read();
    let program = graph.compile(&reading.outputs);
    let replacements = write::write(builder, &cfg, &reading, &program);
    context.count("32-bit operations selected", program.operation_count());

    // Last first, since a replacement may be an earlier member that was read as a finished value.
    for (old, new) in replacements.into_iter().rev() {
        module.replace_uses(old, new);
    }
    let mut leftovers = reading.looked_through;
    for member in fetching_ahead(scope.members.iter().rev(), |member| member.instruction) {
        leftovers.extend(
            member.instruction.operands().filter(|&operand| operand.is_instruction() && !scope.contains(operand)),
        );
        module.erase(member.instruction);
    }
    module.erase_unused(leftovers, is_removable);
}

fn logic_on_words<'m>(builder: &Builder<'m>, logic: Value<'m>) {
    let module = builder.before(logic).module();
    let [x, y] = [0, 1].map(|index| as_words(builder, logic.operand(index)));
    let words = builder.binary(logic.opcode().expect("logic is an instruction"), x, y);
    module.replace_uses(logic, builder.bitcast(words, logic.ty()));
    module.erase(logic);
}

fn is_removable(instruction: Value<'_>) -> bool {
    !instruction.is_described()
        && Intrinsic::called_by(instruction).map_or_else(|| instruction.is_removable(), Intrinsic::is_pure)
}
