use genx::llvm::Module;
use genx_pass::{Context, PassError};

pub fn run(_: &Module, _: &Context) -> Result<(), PassError> {
    Ok(())
}
