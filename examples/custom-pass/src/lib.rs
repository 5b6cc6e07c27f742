//! A pass in a crate of its own. It turns `add %x, %x` into `shl %x, 1`.
#![forbid(unsafe_code)]

use genx::llvm::{Builder, Module, Opcode};
use genx_pass::{Context, Definition, Pass, PassError};

pub const PASS: Definition = Definition {
    name: "double-to-shift",
    summary: "Turns x + x into x << 1",
    flag: None,
    options: &[],
    required: false,
    preserves_cfg: true,
    create: |_| Box::new(DoubleToShift),
};

struct DoubleToShift;

impl Pass for DoubleToShift {
    fn run(&self, module: &Module, context: &Context) -> Result<(), PassError> {
        let builder = Builder::new(module);
        for add in context.functions(module).flat_map(|function| function.instructions()) {
            if !add.is(Opcode::Add) || add.operand(0) != add.operand(1) || add.operand(0).is_constant() {
                continue;
            }
            if add.ty().scalar().int_bits() == Some(1) {
                context.missed(add, || "shifting one bit by 1 would be poison".to_owned());
                continue;
            }
            let shift = builder.before(add).binary(Opcode::Shl, add.operand(0), add.ty().int(1));
            context.applied(add, || "doubled by a shift".to_owned());
            context.count("additions turned into shifts", 1);
            shift.take_name(add);
            module.replace_uses(add, shift);
            module.erase(add);
        }
        Ok(())
    }
}
