//! What works on every screen: the mute key, dropped files and notices.

use super::client::{Client, Screen};
use super::prelude::*;
use super::settings::MUTE_KEY;
use super::{files, notice, saves, spoken};

/// Call at the end of each frame, so that a screen may first take the key or the file for itself.
pub fn show(client: &mut Client, ui: &Ui) {
    if widgets::key_pressed(ui, MUTE_KEY) {
        client.settings.muted ^= true;
        notice::post(ui.ctx(), if client.settings.muted { "Sound is off." } else { "Sound is on." });
    }
    if let Some(path) = files::take_dropped(ui) {
        match open(&mut client.screen, &path) {
            Ok(go) => client.go(go),
            Err(why) => client.error = Some(why),
        }
        ui.ctx().request_repaint();
    }
    notice::show(ui);
    spoken::name_window(ui.ctx());
}

/// Opens a dropped file, unless that would lose what is on the screen.
fn open(screen: &mut Screen, path: &Path) -> Result<Go, String> {
    match screen {
        Screen::Editor(_) | Screen::Builder(_) => {
            return Err("Choose Open first, and then drop the file.".to_owned());
        }
        Screen::SettingUp(_) => {
            return Err("Finish setting up, or go back, and then drop the file.".to_owned());
        }
        Screen::Battle(battle) => battle
            .session
            .keep()
            .map_err(|error| format!("This battle cannot be kept, so it stays open. {error}"))?,
        _ => {}
    }
    saves::load(path).map_err(|error| error.to_string())
}
