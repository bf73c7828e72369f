//! Makes Cargo rebuild when a bundled file is added or removed, which `include_dir!` cannot notice,
//! and gives Microsoft's linker its options.

use std::env;

/// The main thread's stack on Linux and macOS, which the limits on a script's depth are set for.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    for path in ["assets", "puzzles", "scripts", "src/windows.manifest"] {
        println!("cargo::rerun-if-changed={path}");
    }
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|target| target == "msvc") {
        let package = env!("CARGO_MANIFEST_DIR");
        println!("cargo::rustc-link-arg-bins=/MANIFEST:EMBED");
        println!("cargo::rustc-link-arg-bins=/MANIFESTINPUT:{package}/src/windows.manifest");
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}");
    }
}
