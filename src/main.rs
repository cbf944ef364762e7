fn main() -> std::process::ExitCode {
    tristone::run(&tristone::platform::Platform::desktop())
}
