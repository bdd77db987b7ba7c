//! The current screen, and navigation between screens.

use bevy::prelude::Resource;
use bevy_egui::egui::Vec2;

use super::lesson::LessonScreen;
use super::prelude::*;
use super::saves;
use super::screens::battle::BattleScreen;
use super::screens::builder::Builder;
use super::screens::editor::Editor;
use super::screens::failure::Failure;
use super::screens::picker::Picker;
use super::screens::quick::QuickBattle;
use super::screens::seats::Seats;
use super::screens::setting_up::SettingUp;
use super::screens::{house_rules, keys, lab, lessons, load, rules, settings, title};
use crate::record::{Stamp, catch_panic};

/// The minimum size of the layout. A smaller window scales everything down to fit.
const LEAST_ROOM: (f32, f32) = (1280.0, 720.0);

/// Extra frames drawn after a change. A change in one panel reaches the others a frame later, and each frame is
/// displayed while the next is being built.
const SETTLING_FRAMES: u8 = 3;

pub enum Screen {
    Title(title::Title),
    Picker,
    Quick,
    SettingUp(Box<SettingUp>),
    Builder(Box<Builder>),
    Editor(Box<Editor>),
    Lab,
    Load(load::Load),
    Battle(Box<BattleScreen>),
    Lessons(lessons::Lessons),
    Lesson(Box<LessonScreen>),
    Failed(Failure),
    Closed,
}

/// A dialog that can open over any screen and pauses it.
enum Overlay {
    Rules(rules::Reader),
    Settings,
    Keys,
    HouseRules(Arc<Scenario>),
}

#[derive(Resource)]
pub struct Client {
    pub screen: Screen,
    overlay: Option<Overlay>,
    pub settings: Settings,
    /// The settings as last read from or written to disk.
    stored: Settings,
    /// An error from the settings or from opening a file, shown until the next click.
    pub(super) error: Option<String>,
    folder: Folder,
    atlas: Atlas,
    stock: Vec<Backdrop>,
    seats: Seats,
    picker: Picker,
    quick: QuickBattle,
    pub(super) lab: lab::Lab,
    /// The lab or editor screen that opened the current battle. Leaving the battle returns to it.
    waiting: Option<Screen>,
    /// Set for the real window. See `platform::exit`.
    pub(super) keeps_work_when_dropped: bool,
    themed: bool,
    size: Vec2,
    frames_left: u8,
}

impl Client {
    pub fn new(folder: Folder, first: Go) -> Self {
        let read = Settings::read(&folder.settings());
        let error = read.as_ref().err().map(|error| format!("The usual settings are in use. {error}"));
        let settings = read.unwrap_or_default();
        let mut client = Self {
            screen: Screen::Closed,
            overlay: None,
            stored: settings.clone(),
            seats: Seats::under(settings.house_rules.clone()),
            picker: Picker::default(),
            quick: QuickBattle::default(),
            settings,
            error,
            folder,
            atlas: Atlas::default(),
            stock: Backdrop::of_stock_battles(),
            keeps_work_when_dropped: false,
            themed: false,
            lab: lab::Lab::default(),
            waiting: None,
            size: Vec2::ZERO,
            frames_left: SETTLING_FRAMES,
        };
        client.go(first);
        client
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.themed, true) {
            theme::install(ui.ctx());
            return ui.ctx().request_repaint();
        }
        theme::use_color_blind_palette(self.settings.color_blind);
        let room = ui.max_rect().size() * ui.ctx().zoom_factor();
        let fits = (room.x / LEAST_ROOM.0).min(room.y / LEAST_ROOM.1);
        let zoom = fits.clamp(0.4, self.settings.scale as f32 / 100.0);
        if (zoom - ui.ctx().zoom_factor()).abs() > 0.005 {
            ui.ctx().set_zoom_factor(zoom);
        }
        let shown = catch_panic(|| {
            let go = self.show_screen(&mut widgets::under(ui, self.overlay.is_some()));
            self.show_overlay(ui, fits);
            go.into_iter().for_each(|go| self.go(go));
            super::desktop::show(self, ui);
        });
        let stuck =
            if let Screen::Battle(battle) = &mut self.screen { battle.session.failure.take() } else { None };
        shown.err().or(stuck).into_iter().for_each(|cause| self.fail(cause));
        widgets::note_typing(ui, self.overlay.is_none() && ui.ctx().text_edit_focused());
        self.keep_settings(ui);
        self.ask_for_frames(ui);
    }

    fn fail(&mut self, cause: String) {
        let kept = match &mut self.screen {
            Screen::Battle(battle) => battle.session.save_after_failure(&cause),
            Screen::Builder(builder) => builder.army.save_unsaved_copy().ok().flatten(),
            Screen::Editor(editor) => editor.file.save_unsaved_copy().ok().flatten(),
            _ => None,
        };
        (self.screen, self.overlay) = (Screen::Failed(Failure { cause, kept }), None);
    }

    fn show_screen(&mut self, ui: &mut Ui) -> Option<Go> {
        let go = match &mut self.screen {
            Screen::Title(title) => title.show(ui, &mut self.stock, &mut self.atlas),
            Screen::Picker => self.picker.show(ui, &mut self.stock, &mut self.atlas, &mut self.seats),
            Screen::Quick => self.quick.show(ui, &mut self.atlas, &mut self.seats),
            Screen::SettingUp(setting_up) => setting_up.show(ui, &mut self.atlas),
            Screen::Builder(builder) => builder.show(ui, &mut self.atlas),
            Screen::Editor(editor) => editor.show(ui, &mut self.atlas),
            Screen::Load(load) => load.show(ui, &mut self.atlas),
            Screen::Battle(battle) => battle.show(ui, &mut self.atlas, &mut self.settings),
            Screen::Lessons(lessons) => lessons.show(ui, &mut self.atlas),
            Screen::Lesson(lesson) => lesson.show(ui, &mut self.atlas),
            Screen::Lab => self.lab.show(ui, &self.stock),
            Screen::Failed(failure) => failure.show(ui),
            Screen::Closed => None,
        };
        let pressed = |key| widgets::key_pressed(ui, key);
        go.or_else(|| pressed(Key::F1).then_some(Go::Rules(None)))
            .or_else(|| pressed(Key::F3).then_some(Go::Keys))
    }

    /// `fits` is the largest zoom that the window has room for.
    fn show_overlay(&mut self, ui: &Ui, fits: f32) {
        let scenario = match &self.screen {
            Screen::Battle(battle) => Some(&*battle.session.shown().scenario),
            _ => None,
        };
        let close = match &mut self.overlay {
            Some(Overlay::Rules(reader)) => reader.show(ui, scenario),
            Some(Overlay::Settings) => settings::show(ui, &mut self.settings, fits),
            Some(Overlay::Keys) => keys::show(ui),
            Some(Overlay::HouseRules(battle)) => {
                house_rules::show(ui, battle, &mut self.seats.rules, &mut self.settings.house_rules)
            }
            None => false,
        };
        if close {
            self.overlay = None;
        }
    }

    fn keep_settings(&mut self, ui: &Ui) {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.error = None;
        }
        if self.settings != self.stored {
            self.stored.clone_from(&self.settings);
            let failure = self.settings.write(&self.folder.settings()).err();
            self.error = failure.map(|error| format!("The settings will not be remembered. {error}"));
        }
        if let Some(error) = self.error.clone() {
            let at = ui.max_rect().center_bottom() - vec2(0.0, 20.0);
            widgets::banner(ui, error, Align2::CENTER_BOTTOM, at, 900.0, theme::WARNING);
        }
    }

    fn ask_for_frames(&mut self, ui: &Ui) {
        let playing_games = match &self.screen {
            Screen::Lab => self.lab.is_busy(),
            Screen::Editor(editor) => editor.balance.is_busy(),
            _ => false,
        };
        if playing_games {
            ui.ctx().request_repaint_after(std::time::Duration::from_millis(250));
        }
        let busy = match &self.screen {
            _ if self.overlay.is_some() => false,
            Screen::Battle(battle) => battle.is_busy(),
            Screen::Lesson(lesson) => lesson.viewer.is_busy(),
            _ => false,
        };
        let resized = std::mem::replace(&mut self.size, ui.max_rect().size()) != ui.max_rect().size();
        let changing = busy || resized || ui.input(|input| !input.events.is_empty());
        self.frames_left = if changing { SETTLING_FRAMES } else { self.frames_left.saturating_sub(1) };
        if self.frames_left > 0 {
            ui.ctx().request_repaint();
        }
    }

    pub fn go(&mut self, go: Go) {
        let folder = self.folder.clone();
        let battle = |game, players, autosave| open_battle(game, players, &folder, autosave);
        self.screen = match go {
            Go::Title => {
                self.waiting.take().unwrap_or_else(|| Screen::Title(title::Title::new(&self.folder)))
            }
            Go::Picker if matches!(self.waiting, Some(Screen::Editor(_))) => return self.go(Go::Title),
            Go::Lab => Screen::Lab,
            Go::Replay(game, players) => {
                let mut battle = battle(*game, players, None);
                battle.watch_from_the_start();
                self.waiting = Some(Screen::Lab);
                Screen::Battle(battle)
            }
            Go::PlayTest(game, players) => {
                self.waiting = Some(std::mem::replace(&mut self.screen, Screen::Closed));
                let mut battle = battle(*game, players, None);
                battle.session.is_a_play_test = true;
                battle.session.tell("A play-test. The menu (Esc) leads back to the editor.".to_owned());
                Screen::Battle(battle)
            }
            Go::Picker => {
                self.waiting = None;
                self.picker.read(&self.folder);
                Screen::Picker
            }
            Go::Quick(army) => {
                self.quick.visit(&self.folder, army.map(|army| *army));
                Screen::Quick
            }
            Go::SetUp(setting_up) => Screen::SettingUp(setting_up),
            Go::Builder => Screen::Builder(Box::new(Builder::new(Scale::Mass, self.folder.clone()))),
            Go::Editor(file) => {
                let kept = self.open_screens().try_for_each(Screen::keep);
                if let Err(error) = kept {
                    return self.report("What is open cannot be kept, so it has not been left. ", error);
                }
                self.waiting = None;
                Screen::Editor(Box::new(Editor::new(file.map(|file| *file), self.folder.clone())))
            }
            Go::EditFile(path) => match Editor::open(&path, self.folder.clone()) {
                Ok(editor) => Screen::Editor(Box::new(editor)),
                Err(error) => return self.report("It must be mended in a text editor first.\n", error),
            },
            Go::RecoverTable(copy) => match Editor::recover(&copy, folder) {
                Ok(editor) => Screen::Editor(Box::new(editor)),
                Err(error) => return self.report("It cannot be recovered.\n", error),
            },
            Go::RecoverArmy(copy) => match Builder::recover(&copy, folder) {
                Ok(builder) => Screen::Builder(Box::new(builder)),
                Err(error) => return self.report("It cannot be recovered.\n", error),
            },
            Go::Load => Screen::Load(load::Load::new(self.folder.clone())),
            Go::Battle(game, players) => Screen::Battle(battle(*game, players, None)),
            Go::Saved { save, path, watch } => {
                let autosave = self.folder.is_autosave(&path).then_some((path, save.stamp));
                let mut battle = battle(save.game, PlayerKind::pair(&save.players), autosave);
                if watch {
                    battle.watch_from_the_start();
                }
                Screen::Battle(battle)
            }
            Go::Lessons => Screen::Lessons(lessons::Lessons::stock()),
            Go::Lesson(lesson) => Screen::Lesson(Box::new(LessonScreen::new(*lesson))),
            Go::Quit => Screen::Closed,
            Go::Rules(article) => return self.overlay = Some(Overlay::Rules(rules::Reader::at(article))),
            Go::Settings => return self.overlay = Some(Overlay::Settings),
            Go::Keys => return self.overlay = Some(Overlay::Keys),
            Go::HouseRules(battle) => return self.overlay = Some(Overlay::HouseRules(battle)),
        };
    }

    fn report(&mut self, preface: &str, error: FileError) {
        self.error = Some(format!("{preface}{error}"));
    }

    fn open_screens(&mut self) -> impl Iterator<Item = &mut Screen> {
        self.waiting.iter_mut().chain([&mut self.screen])
    }

    pub fn wants_to_quit(&self) -> bool {
        matches!(self.screen, Screen::Closed)
    }

    /// Saves the battle, or any changes to an army or table, when the window closes.
    pub fn keep_work(&mut self) {
        for error in self.open_screens().filter_map(|screen| screen.keep().err()) {
            crate::terminal::print_error(&format!("error: {error}"));
        }
    }
}

/// Opens a new or loaded battle. If it has been played past this save, the log records a take-back.
fn open_battle(
    mut game: Game,
    players: [PlayerKind; 2],
    folder: &Folder,
    autosave: Option<(PathBuf, Stamp)>,
) -> Box<BattleScreen> {
    let furthest = saves::read_furthest(&folder.furthest(&mut game));
    let notice = if game.mark_if_behind(furthest) {
        Some("This battle has been played further than this save, and the log says so.".to_owned())
    } else {
        let goes_on = game.is_all_earlier_play() && game.table().progress.outcome.is_none();
        game.earlier_play().filter(|_| goes_on).map(|earlier| {
            format!(
                "This battle was begun under {}. It goes on under today's, with the options that it had.",
                earlier.rules()
            )
        })
    };
    let mut battle = Box::new(BattleScreen::new(game, players, folder.clone(), autosave));
    notice.into_iter().for_each(|notice| battle.session.tell(notice));
    battle
}

impl Screen {
    fn keep(&mut self) -> Result<(), FileError> {
        match self {
            Self::Battle(battle) => battle.session.keep(),
            Self::Builder(builder) => builder.army.save_unsaved_copy().map(drop),
            Self::Editor(editor) => editor.file.save_unsaved_copy().map(drop),
            _ => Ok(()),
        }
    }
}
