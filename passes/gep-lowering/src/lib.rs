//! Turns each `getelementptr` into integer arithmetic.
//!
//! ```text
//! ; before
//! %p = getelementptr { i32, [5 x i64] }, ptr %base, i64 %row, i32 1, i32 %column
//! ; after
//! %p = inttoptr(ptrtoint(%base) + %row * 48 + 8 + (sext(%column) << 3))
//! ```
//!
//! Required; preserves the CFG. One walk, in which each `getelementptr` takes its base from the one before.
#![forbid(unsafe_code)]

mod casts;
mod kept;
mod offsets;
mod walk;

use genx::llvm::{Builder, Module};
use genx_pass::{Choice, Context, Definition, Pass, PassError};

const PRIVATE: Choice = Choice {
    name: "private",
    help: "What to do with pointers that the driver can still trace to a variable or an address space",
    values: &["keep", "lower"],
};

pub const PASS: Definition = Definition {
    name: "genx-gep-lowering",
    summary: "Turns each getelementptr into integer arithmetic",
    flag: Some(("GenXGEPLowering", &[("private", "lower")])),
    options: &[PRIVATE],
    required: true,
    preserves_cfg: true,
    create: |options| Box::new(GepLowering { keeps_private: options.get(&PRIVATE) == "keep" }),
};

struct GepLowering {
    keeps_private: bool,
}

impl Pass for GepLowering {
    fn run(&self, module: &Module, context: &Context) -> Result<(), PassError> {
        let builder = Builder::new(module);
        let kept = kept::pointers(module, self.keeps_private);
        for function in context.functions(module) {
            walk::lower(&builder, function, &kept, context);
        }
        Ok(())
    }
}
