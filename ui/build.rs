fn main() -> Result<(), slint_build::CompileError> {
    // The tests find controls by their labels, which needs the element tree's debug information.
    let config = slint_build::CompilerConfiguration::new()
        .with_style("fluent".into())
        .with_debug_info(true);
    slint_build::compile_with_config("slint/window.slint", config)
}
