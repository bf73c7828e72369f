//! The `slidebox` program. All of its work is done by the library's `cli` module.

fn main() -> std::process::ExitCode {
    slidebox::cli::main()
}
