fn main() -> std::process::ExitCode {
    slidebox::cli::main()
}
