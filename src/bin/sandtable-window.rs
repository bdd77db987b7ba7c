//! Starts the `sandtable` program that is beside this one. On Windows, no console opens.
//!
//! A Windows program either has a console or cannot print, and `sandtable` must print.

#![windows_subsystem = "windows"]

use std::env;
use std::process::{Command, ExitCode, Stdio};

/// Returns the program's error message if it fails.
fn play() -> Result<(), String> {
    let here = env::current_exe().map_err(|error| error.to_string())?;
    let program = here.with_file_name(format!("sandtable{}", env::consts::EXE_SUFFIX));
    let mut command = Command::new(&program);
    command.args(env::args_os().skip(1)).stdin(Stdio::null()).stdout(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    let output =
        command.output().map_err(|error| format!("{} cannot be started: {error}", program.display()))?;
    if output.status.success() {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    Err(if said.trim().is_empty() {
        format!("Sand Table stopped: {}", output.status)
    } else {
        said.into_owned()
    })
}

fn main() -> ExitCode {
    let Err(message) = play() else { return ExitCode::SUCCESS };
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Sand Table");
    dialog.set_description(message).show();
    ExitCode::FAILURE
}
