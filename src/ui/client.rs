//! One frame of the window: the open screen, then any dialog over it.

use std::sync::LazyLock;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::{Mut, Schedule, World};
use bevy_egui::egui::Vec2;

use super::export::Exporting;
use super::platform::clock::SystemTime;
use super::prelude::*;
use super::screens::battle::BattleScreen;
use super::screens::seats::Seats;
use super::screens::{house_rules, keys, rules, settings};
use super::table::render::DrawnTables;
use super::{navigation, screens, table};
use crate::record::catch_panic;
use crate::storage;

/// The minimum size of the layout. A smaller window scales everything down to fit.
const LEAST_ROOM: Vec2 = vec2(1280.0, 720.0);
/// Below this zoom, a screen that has a layout for phones uses it.
const LEAST_READABLE: f32 = 0.7;

/// Extra frames drawn after a change. A change in one panel reaches the others a frame later, and each frame is
/// displayed while the next is being built.
const SETTLING_FRAMES: u8 = 3;

/// The schedule of the screens' systems. It runs once in each frame, inside egui's pass.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShowScreen;

/// What the open screen's systems draw on and report to. It exists only while they run.
#[derive(Resource)]
pub struct Page {
    /// It is disabled while a dialog is open over the screen.
    pub ui: Ui,
    pub go: Option<Go>,
    /// Whether an animation needs the next frame at once.
    pub is_busy: bool,
}

/// A dialog that can open over any screen and pauses it.
pub enum Overlay {
    Rules(rules::Reader),
    Settings,
    Keys,
    HouseRules(Arc<Scenario>),
}

/// What all the screens share.
#[derive(Resource)]
pub struct Client {
    pub overlay: Option<Overlay>,
    pub settings: Settings,
    /// The settings as last read from or written to disk.
    stored: Settings,
    /// When their file had last been written, at that time.
    stored_at: Option<SystemTime>,
    /// An error from the settings or from opening a file, shown until the next click.
    pub error: Option<String>,
    pub folder: Folder,
    /// The stock battles. They are loaded on first use, so that the title screen need not wait for them.
    pub stock: LazyLock<Vec<Backdrop>>,
    pub seats: Seats,
    /// The lab or the editor, if it opened the current battle. Leaving the battle returns to it.
    pub returns_to: Option<Screen>,
    pub exporting: Option<Exporting>,
    themed: bool,
    size: Vec2,
    frames_left: u8,
}

/// Adds the screens, and opens the `first`. It needs no window.
pub fn install(app: &mut App, folder: Folder, first: Go) {
    // One thread, so that a panic can be caught and the palette is the one that this frame chose.
    let mut schedule = Schedule::new(ShowScreen);
    schedule.set_executor(SingleThreadedExecutor::new());
    app.add_schedule(schedule).insert_resource(Client::new(folder)).init_resource::<DrawnTables>();
    app.add_plugins(screens::plugin);
    navigation::go(app.world_mut(), first);
}

pub fn show(world: &mut World, ui: &mut Ui) {
    let screen = navigation::screen(world);
    let mut client = world.resource_mut::<Client>();
    client.follow_settings(ui);
    let Some(fits) = client.apply_theme(ui, screen) else { return };
    let shown = show_screen(world, ui).and_then(|page| {
        catch_panic(|| {
            let pressed = |key| widgets::key_pressed(&page.ui, key);
            let go = page.go.or_else(|| pressed(Key::F1).then_some(Go::Rules(None)));
            let go = go.or_else(|| pressed(Key::F3).then_some(Go::Keys));
            world.resource_scope(|world, mut client: Mut<Client>| {
                let battle = world.get_resource::<BattleScreen>();
                client.show_overlay(ui, fits, battle.map(|battle| &*battle.session.shown().scenario));
            });
            let is_busy = page.is_busy || go.is_some();
            go.into_iter().for_each(|go| navigation::go(world, go));
            super::any_screen::show(world, ui);
            is_busy
        })
    });
    world.resource_mut::<DrawnTables>().0 = table::take_drawn(ui.ctx());
    let is_busy = shown != Ok(false);
    let stuck = world.get_resource_mut::<BattleScreen>().and_then(|mut battle| battle.session.failure.take());
    shown.err().or(stuck).into_iter().for_each(|cause| navigation::fail(world, cause));

    let mut client = world.resource_mut::<Client>();
    let has_the_keys = ui.ctx().text_edit_focused() || bevy_egui::egui::Popup::is_any_open(ui.ctx());
    widgets::note_typing(ui, client.overlay.is_none() && has_the_keys);
    client.keep_settings(ui);
    client.ask_for_frames(ui, is_busy);
}

/// Runs the open screen's systems. The error is the message of a panic.
fn show_screen(world: &mut World, ui: &mut Ui) -> Result<Page, String> {
    let ui = widgets::under(ui, world.resource::<Client>().overlay.is_some());
    world.insert_resource(Page { ui, go: None, is_busy: false });
    let shown = world.schedule_scope(ShowScreen, |world, schedule| {
        // After a panic the executor would still count this frame's run conditions as checked.
        catch_panic(|| schedule.run(world))
            .inspect_err(|_| _ = schedule.set_executor(SingleThreadedExecutor::new()))
    });
    let page = world.remove_resource::<Page>().expect("no screen removes the page");
    shown.map(|()| page)
}

impl Client {
    fn new(folder: Folder) -> Self {
        let read = Settings::read(&folder.settings());
        let error = read.as_ref().err().map(|error| format!("The usual settings are in use. {error}"));
        let settings = read.unwrap_or_default();
        Self {
            overlay: None,
            stored: settings.clone(),
            stored_at: storage::modified(&folder.settings()),
            seats: Seats::under(settings.house_rules.clone()),
            settings,
            error,
            folder,
            stock: LazyLock::new(Backdrop::of_stock_battles),
            returns_to: None,
            exporting: None,
            themed: false,
            size: Vec2::ZERO,
            frames_left: SETTLING_FRAMES,
        }
    }

    /// Returns the largest zoom that the window has room for, or `None` while the fonts or the zoom are not ready.
    fn apply_theme(&mut self, ui: &Ui, screen: Screen) -> Option<f32> {
        if !std::mem::replace(&mut self.themed, true) {
            theme::install(ui.ctx());
            ui.ctx().add_plugin(super::touch::Fingers::default());
            // The fonts are ready in the next pass, which this brings into the same frame.
            ui.ctx().request_discard("new fonts");
            return None;
        }
        theme::use_color_blind_palette(self.settings.color_blind);
        let room = ui.max_rect().size() * ui.ctx().zoom_factor();
        let fits = (room / LEAST_ROOM).min_elem();
        let on_a_phone = screen.room_on_a_phone().filter(|_| fits < LEAST_READABLE && self.overlay.is_none());
        let zoom = match on_a_phone {
            Some(least) => (room / least).min_elem().clamp(0.2, 1.0),
            None => fits.clamp(0.2, self.settings.scale as f32 / 100.0),
        };
        let is_far_too_large = zoom < ui.ctx().zoom_factor() / 2.0;
        if (zoom - ui.ctx().zoom_factor()).abs() > 0.005 {
            ui.ctx().set_zoom_factor(zoom);
        }
        (!is_far_too_large).then_some(fits)
    }

    /// Takes up any settings that another window has stored, so that this one's next change does not undo them.
    fn follow_settings(&mut self, ui: &Ui) {
        if ui.input(|input| input.events.is_empty()) || self.settings != self.stored {
            return;
        }
        let (path, before) = (self.folder.settings(), self.stored_at);
        self.stored_at = storage::modified(&path);
        if self.stored_at.is_some()
            && self.stored_at != before
            && let Ok(settings) = Settings::read(&path)
        {
            (self.stored, self.settings) = (settings.clone(), settings);
        }
    }

    fn show_overlay(&mut self, ui: &Ui, fits: f32, scenario: Option<&Scenario>) {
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
            self.stored_at = storage::modified(&self.folder.settings());
            self.error = failure.map(|error| format!("The settings will not be remembered. {error}"));
        }
        if let Some(error) = self.error.clone() {
            let at = ui.max_rect().center_bottom() - vec2(0.0, 20.0);
            widgets::banner(ui, error, Align2::CENTER_BOTTOM, at, 900.0, theme::WARNING);
        }
    }

    fn ask_for_frames(&mut self, ui: &Ui, is_busy: bool) {
        let resized = std::mem::replace(&mut self.size, ui.max_rect().size()) != ui.max_rect().size();
        let changing =
            (is_busy && self.overlay.is_none()) || resized || ui.input(|input| !input.events.is_empty());
        self.frames_left = if changing { SETTLING_FRAMES } else { self.frames_left.saturating_sub(1) };
        if self.frames_left > 0 {
            ui.ctx().request_repaint();
        }
    }
}
