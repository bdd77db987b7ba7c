//! What works on every screen: the mute key, dropped files, links and notices.

use bevy::prelude::World;

use super::prelude::*;
use super::screens::battle::BattleScreen;
use super::settings::MUTE_KEY;
use super::{files, link, navigation, notice, platform, saves, spoken};

/// Call at the end of each frame, so that a screen may first take the key or the file for itself.
pub fn show(world: &mut World, ui: &Ui) {
    if widgets::key_pressed(ui, MUTE_KEY) {
        let mut client = world.resource_mut::<Client>();
        client.settings.muted ^= true;
        notice::post(ui.ctx(), if client.settings.muted { "Sound is off." } else { "Sound is on." });
    }
    if let Some(path) = files::take_dropped(ui) {
        let refusal = ("Choose Open first, and then drop the file.", "drop the file");
        open(world, ui, refusal, || saves::load(&path).map_err(|error| error.to_string()));
    }
    if let Some(fragment) = platform::take_link() {
        let refusal = ("Go back to the title screen, and then follow the link.", "follow the link");
        open(world, ui, refusal, || link::open(&fragment));
    }
    world.resource_mut::<Client>().exporting.take_if(|exporting| exporting.finish(ui));
    notice::show(ui);
    spoken::name_window(ui.ctx());
}

/// Opens a file or a link, unless that would lose what is on the screen. `while_editing` is the refusal in the editors,
/// and `action` is what the player has just done.
fn open(
    world: &mut World,
    ui: &Ui,
    (while_editing, action): (&str, &str),
    load: impl FnOnce() -> Result<Go, String>,
) {
    let may_leave = match navigation::screen(world) {
        Screen::Editor | Screen::Builder => Err(while_editing.to_owned()),
        Screen::LessonEditor => Err(format!("Leave the lesson editor, and then {action}.")),
        Screen::SettingUp => Err(format!("Finish setting up, or go back, and then {action}.")),
        Screen::Battle => {
            let kept = world.resource_mut::<BattleScreen>().session.keep();
            kept.map_err(|error| format!("This battle cannot be kept, so it stays open. {error}"))
        }
        _ => Ok(()),
    };
    match may_leave.and_then(|()| load()) {
        Ok(go) => navigation::go(world, go),
        Err(why) => world.resource_mut::<Client>().error = Some(why),
    }
    ui.ctx().request_repaint();
}
