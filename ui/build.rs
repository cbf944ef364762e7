fn main() -> Result<(), slint_build::CompileError> {
    let mut config = slint_build::CompilerConfiguration::new().with_style("fluent".into());
    // The tests find controls by their labels, which needs the element tree's debug information.
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        config = config.with_debug_info(true);
    }
    slint_build::compile_with_config("slint/window.slint", config)
}
