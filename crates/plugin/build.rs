fn main() {
    // `opt` closes its plugins before it destroys its options, and we have given one of those a callback.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
}
