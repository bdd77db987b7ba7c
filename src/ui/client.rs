//! Which screen is up, and the way from one to another.

use bevy::prelude::Resource;
use bevy_egui::egui::Ui;

use super::lesson::LessonScreen;
use super::saves::Folder;
use super::screens::battle::BattleScreen;
use super::screens::{Go, lessons, load, picker, title};
use super::table::{Atlas, Diorama};
use super::theme;

/// The layout needs this much room, so a smaller window shrinks everything to fit.
const LEAST_ROOM: (f32, f32) = (1280.0, 720.0);

/// Frames drawn after anything changes. What one panel does shows in the others a frame later, and a newly
/// drawn letter reaches the graphics card a frame after that.
const SETTLING_FRAMES: u8 = 3;

pub enum Screen {
    Title,
    Picker,
    Load(load::Load),
    Battle(Box<BattleScreen>),
    Lessons(lessons::Lessons),
    Lesson(Box<LessonScreen>),
    Closed,
}

#[derive(Resource)]
pub struct Client {
    pub screen: Screen,
    saves: Folder,
    atlas: Atlas,
    stock: Vec<Diorama>,
    choices: picker::Choices,
    themed: bool,
    frames_owed: u8,
}

impl Client {
    pub fn new(saves: Folder, first: Go) -> Self {
        let stock = Diorama::of_stock_battles();
        let mut client = Self {
            screen: Screen::Title,
            saves,
            atlas: Atlas::default(),
            stock,
            choices: picker::Choices::default(),
            themed: false,
            frames_owed: SETTLING_FRAMES,
        };
        client.go(first);
        client
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.themed, true) {
            theme::install(ui.ctx());
            return ui.ctx().request_repaint();
        }
        let room = ui.max_rect().size() * ui.ctx().zoom_factor();
        let zoom = (room.x / LEAST_ROOM.0).min(room.y / LEAST_ROOM.1).clamp(0.4, 1.0);
        if (zoom - ui.ctx().zoom_factor()).abs() > 0.005 {
            ui.ctx().set_zoom_factor(zoom);
        }
        let go = match &mut self.screen {
            Screen::Title => title::show(ui, &mut self.stock, &mut self.atlas),
            Screen::Picker => picker::show(ui, &mut self.stock, &mut self.atlas, &mut self.choices),
            Screen::Load(load) => load.show(ui),
            Screen::Battle(battle) => battle.show(ui, &mut self.atlas),
            Screen::Lessons(lessons) => lessons.show(ui, &mut self.atlas),
            Screen::Lesson(lesson) => lesson.show(ui, &mut self.atlas),
            Screen::Closed => None,
        };
        if let Some(go) = go {
            self.go(go);
        }
        let busy = match &self.screen {
            Screen::Battle(battle) => battle.is_busy(),
            Screen::Lesson(lesson) => {
                lesson.viewer.running || lesson.viewer.leading || lesson.viewer.is_animating()
            }
            _ => false,
        };
        let changing = busy || ui.input(|input| !input.events.is_empty());
        self.frames_owed = if changing { SETTLING_FRAMES } else { self.frames_owed.saturating_sub(1) };
        if self.frames_owed > 0 {
            ui.ctx().request_repaint();
        }
    }

    pub fn go(&mut self, go: Go) {
        self.screen = match go {
            Go::Title => Screen::Title,
            Go::Picker => Screen::Picker,
            Go::Load => Screen::Load(load::Load::new(self.saves.clone())),
            Go::Battle(game, players) => {
                Screen::Battle(Box::new(BattleScreen::new(*game, players, self.saves.clone())))
            }
            Go::Lessons => Screen::Lessons(lessons::Lessons::stock()),
            Go::Lesson(lesson) => Screen::Lesson(Box::new(LessonScreen::new(*lesson))),
            Go::Quit => Screen::Closed,
        };
    }

    pub fn wants_to_quit(&self) -> bool {
        matches!(self.screen, Screen::Closed)
    }

    /// Closing the window in the middle of a battle saves it.
    pub fn keep_unsaved_battle(&mut self) {
        if let Screen::Battle(battle) = &mut self.screen {
            match battle.session.save_if_unsaved() {
                Some(Ok(path)) => eprintln!("The battle is saved as {}", path.display()),
                Some(Err(error)) => eprintln!("error: {error}"),
                None => {}
            }
        }
    }
}
