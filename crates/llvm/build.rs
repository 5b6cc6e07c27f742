use std::{env, fs, process::Command};

fn query(tool: &str, flag: &str) -> Option<String> {
    let output = Command::new(tool).arg(flag).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn main() {
    let (major, prefix) = match env::var_os("CARGO_FEATURE_LLVM22") {
        Some(_) => ("22", "LLVM_SYS_221_PREFIX"),
        None => ("16", "LLVM_SYS_160_PREFIX"),
    };
    println!("cargo::rerun-if-env-changed={prefix}");
    println!("cargo::rerun-if-changed=shim");

    let in_prefix = env::var(prefix).map(|prefix| format!("{prefix}/bin/llvm-config"));
    let tool = (in_prefix.into_iter().chain([format!("llvm-config-{major}"), "llvm-config".to_owned()]))
        .find(|tool| query(tool, "--version").is_some_and(|version| version.starts_with(major)))
        .unwrap_or_else(|| panic!("LLVM {major} was not found: install llvm-{major}-dev, or set {prefix}"));
    println!("cargo::metadata=config={tool}");

    let mut sources: Vec<_> =
        fs::read_dir("shim").expect("the shim folder").flatten().map(|file| file.path()).collect();
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "cpp"));
    sources.sort();

    let mut shim = cc::Build::new();
    for flag in query(&tool, "--cxxflags").expect("llvm-config --cxxflags").split_whitespace() {
        shim.flag(flag);
    }
    // The C++ library comes with LLVM: from genx-llvm-link, or from the host of the plugin.
    shim.cpp_link_stdlib(None);
    // LLVM's headers are only usable with its own assertion setting, and are slow unoptimized.
    shim.cpp(true).warnings(false).debug(false).opt_level(2).define("NDEBUG", None).files(sources).compile("genx_shim");
}
