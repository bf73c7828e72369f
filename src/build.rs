//! Rebuilds when a bundled file is added or removed, which `include_dir!` cannot notice.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=puzzles");
    println!("cargo::rerun-if-changed=scripts");
}
