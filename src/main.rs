fn main() -> std::process::ExitCode {
    tristone::run()
}
