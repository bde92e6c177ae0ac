fn main() -> std::process::ExitCode {
    modgrove::cli::main()
}
