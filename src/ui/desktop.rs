//! What works on every screen: the mute key, dropped files and notices.

use bevy::prelude::World;

use super::prelude::*;
use super::screens::battle::BattleScreen;
use super::settings::MUTE_KEY;
use super::{files, navigation, notice, saves, spoken};

/// Call at the end of each frame, so that a screen may first take the key or the file for itself.
pub fn show(world: &mut World, ui: &Ui) {
    if widgets::key_pressed(ui, MUTE_KEY) {
        let mut client = world.resource_mut::<Client>();
        client.settings.muted ^= true;
        notice::post(ui.ctx(), if client.settings.muted { "Sound is off." } else { "Sound is on." });
    }
    if let Some(path) = files::take_dropped(ui) {
        match open(world, &path) {
            Ok(go) => navigation::go(world, go),
            Err(why) => world.resource_mut::<Client>().error = Some(why),
        }
        ui.ctx().request_repaint();
    }
    notice::show(ui);
    spoken::name_window(ui.ctx());
}

/// Opens a dropped file, unless that would lose what is on the screen.
fn open(world: &mut World, path: &Path) -> Result<Go, String> {
    match navigation::screen(world) {
        Screen::Editor | Screen::Builder => {
            return Err("Choose Open first, and then drop the file.".to_owned());
        }
        Screen::SettingUp => {
            return Err("Finish setting up, or go back, and then drop the file.".to_owned());
        }
        Screen::Battle => world
            .resource_mut::<BattleScreen>()
            .session
            .keep()
            .map_err(|error| format!("This battle cannot be kept, so it stays open. {error}"))?,
        _ => {}
    }
    saves::load(path).map_err(|error| error.to_string())
}
