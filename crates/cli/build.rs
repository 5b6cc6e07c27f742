fn main() {
    // Relocating LLVM's tables would take longer than optimizing a kernel.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    println!("cargo::rerun-if-changed=build.rs");
}
