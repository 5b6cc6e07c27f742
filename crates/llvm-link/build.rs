use std::{env, process::Command};

const COMPONENTS: &str = "core irreader bitwriter linker passes transformutils mcjit native";

fn llvm_config(arguments: &str) -> String {
    let tool = env::var("DEP_GENX_LLVM_CONFIG").expect("genx-llvm names its llvm-config");
    let output = Command::new(&tool).args(arguments.split(' ')).output().expect("llvm-config ran for genx-llvm");
    assert!(output.status.success(), "{tool} {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=GENX_LLVM_TOOLS={}", llvm_config("--bindir"));
    println!("cargo::rustc-link-search=native={}", llvm_config("--libdir"));
    for library in llvm_config(&format!("--link-static --libs {COMPONENTS}")).split_whitespace() {
        println!("cargo::rustc-link-lib=static:-bundle={}", library.trim_start_matches("-l"));
    }
    // Loading libstdc++ would be a good part of a short run.
    for library in ["static:-bundle=stdc++", "z", "zstd", "tinfo"] {
        println!("cargo::rustc-link-lib={library}");
    }
}
