//! The real program, driven from outside. One binary, since each would link Bevy.

mod at_the_table;
mod campaigns;
mod command_line;
mod files;
mod jousts;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;

use assert_cmd::Command;
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_sandtable");

fn sandtable(words: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(words.split_whitespace()).env_remove("WAYLAND_DISPLAY");
    command
}

fn json(command: &mut Command) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().success().get_output().stdout).unwrap()
}
