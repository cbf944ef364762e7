//! Learning from a game, as a script does it.

mod faults;
mod review;

use std::path::Path;
use std::process::Command;

fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tristone"));
    command.env("TRISTONE_DATA_DIR", folder).args(args);
    command
}
