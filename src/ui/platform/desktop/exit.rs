//! Keeps the player's work however the program ends.

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use crate::record::catch_panic;
use crate::scenario::source::FileError;
use crate::ui::lesson::editor::LessonEditor;
use crate::ui::screens::battle::BattleScreen;
use crate::ui::screens::builder::Builder;
use crate::ui::screens::editor::Editor;
use crate::ui::screens::state::Screen;

pub(super) fn plugin(app: &mut App) {
    // Bevy's own handler does not wake an idle window. If this one cannot be set, the autosaves remain.
    let wake = super::waker(app.world());
    let _ = ctrlc::set_handler(move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        wake();
    });
    app.add_systems(Update, TerminalCtrlCHandlerPlugin::exit_on_flag);
    keep_when_dropped(app, Screen::Battle, |battle: &mut BattleScreen| &mut battle.keeps_work_when_dropped);
    keep_when_dropped(app, Screen::Editor, |editor: &mut Editor| &mut editor.keeps_work_when_dropped);
    keep_when_dropped(app, Screen::Builder, |builder: &mut Builder| &mut builder.keeps_work_when_dropped);
    keep_when_dropped(app, Screen::LessonEditor, |it: &mut LessonEditor| &mut it.keeps_work_when_dropped);
}

/// Cmd+Q, a lost graphics device and a panic in the renderer all end the program with no further frame. Each drops the
/// world's resources, as closing the window does. So a screen saves its work when dropped, unless the player has left it.
fn keep_when_dropped<S: Resource<Mutability = Mutable>>(
    app: &mut App,
    screen: Screen,
    flag: fn(&mut S) -> &mut bool,
) {
    let set = move |keeps: bool| {
        move |data: Option<ResMut<S>>| data.into_iter().for_each(|mut data| *flag(&mut data) = keeps)
    };
    app.add_systems(Last, set(true)).add_systems(OnExit(screen), set(false));
}

fn keep(save: impl FnOnce() -> Result<(), FileError>) {
    if let Ok(Err(error)) = catch_panic(save) {
        crate::terminal::print_error(&format!("error: {error}"));
    }
}

impl Drop for BattleScreen {
    fn drop(&mut self) {
        if self.keeps_work_when_dropped {
            keep(|| self.session.keep());
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if self.keeps_work_when_dropped {
            keep(|| self.file.save_unsaved_copy().map(drop));
        }
    }
}

impl Drop for Builder {
    fn drop(&mut self) {
        if self.keeps_work_when_dropped {
            keep(|| self.army.save_unsaved_copy().map(drop));
        }
    }
}

impl Drop for LessonEditor {
    fn drop(&mut self) {
        if self.keeps_work_when_dropped {
            keep(|| self.file.save_unsaved_copy().map(drop));
        }
    }
}

/// Whether Bevy stopped because of the graphics device. A signal gives another code.
pub fn is_graphics_failure(exit: &AppExit) -> bool {
    *exit == AppExit::error()
}
