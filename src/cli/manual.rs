//! Manual pages and shell completions, written from the arguments themselves for a package.

use std::fs;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Failure};

pub(super) fn write(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder)?;
    // The generators would offer this hidden command too, which a shipped binary lacks.
    let all = Cli::command();
    let commands = all.get_subcommands().filter(|it| !it.is_hide_set());
    let mut shipped = clap::Command::new("tristone")
        .version(env!("CARGO_PKG_VERSION"))
        .about(all.get_about().cloned().unwrap_or_default())
        .long_about(all.get_long_about().cloned().unwrap_or_default())
        .args(all.get_arguments())
        .subcommands(commands);
    clap_mangen::generate_to(shipped.clone(), folder)?;
    for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut shipped, "tristone", folder)?;
    }
    Ok(())
}
