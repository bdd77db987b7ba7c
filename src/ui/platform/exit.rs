//! Keeps the player's work however the program ends.

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::prelude::*;

use crate::record::catch_panic;
use crate::ui::client::Client;

pub(super) fn plugin(app: &mut App) {
    // Bevy's own handler does not wake an idle window. If this one cannot be set, the autosaves remain.
    let wake = super::waker(app.world());
    let _ = ctrlc::set_handler(move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        wake();
    });
    app.add_systems(Update, TerminalCtrlCHandlerPlugin::exit_on_flag)
        .add_systems(Startup, |mut client: ResMut<Client>| client.keeps_work_when_dropped = true);
}

/// Cmd+Q, a lost graphics device and a panic in the renderer all end the program with no further frame. Each drops the
/// world's resources, as closing the window does.
impl Drop for Client {
    fn drop(&mut self) {
        if self.keeps_work_when_dropped {
            let _ = catch_panic(|| self.keep_work());
        }
    }
}

/// Whether Bevy stopped because of the graphics device. A signal gives another code.
pub fn is_graphics_failure(exit: &AppExit) -> bool {
    *exit == AppExit::error()
}
