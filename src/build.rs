//! Makes Cargo rebuild when a bundled file is added or removed, which `include_dir!` cannot notice.

fn main() {
    for folder in ["assets", "puzzles", "scripts"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
