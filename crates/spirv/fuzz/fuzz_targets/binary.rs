//! Any bytes are read or refused, in every environment. What is read is written or refused.
#![no_main]

use genx::llvm::Pointers;
use genx_llvm_link as _;
use genx_spirv::{Environment, ReadOptions, WriteOptions, format};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The generator's word means nothing to the reader, so it chooses the options.
    let choice = usize::from(bytes.get(8).copied().unwrap_or(0));
    let options = ReadOptions {
        environment: [Environment::Native, Environment::SpirvIr, Environment::Cl12, Environment::Cl20][choice % 4],
        pointers: [Pointers::Typed, Pointers::Opaque][choice / 4 % 2],
        ..if choice & 8 == 0 { ReadOptions::for_running() } else { ReadOptions::for_optimizing(&|_| ()) }
    };
    if let Ok(module) = genx_spirv::read(bytes, &options) {
        let _ = genx_spirv::write(&module, &WriteOptions::for_driver(&|_| ()));
    } else if choice & 16 != 0 {
        let _ = format::to_assembly(bytes);
    }
});
