//! Sets the shape of the module's memory, which `worker.js` must agree with.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        // The worker makes the memory, so that it can set a ceiling.
        println!("cargo::rustc-link-arg=--import-memory");
        // As much stack as the command has, since rules are walked by recursion.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
        println!("cargo::rustc-link-arg=--initial-memory={}", 10 << 20);
    }
}
