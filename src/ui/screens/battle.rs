//! The battle screen: the table, with the rail above, the bar below and one panel beside it.

use bevy_egui::egui::{
    Align, Align2, Key, KeyboardShortcut, Layout, Modifiers, ScrollArea, Ui, UiBuilder, vec2,
};

use super::{Go, handover, menu, result};
use crate::ai::PlayerKind;
use crate::record::Game;
use crate::scenario::UnitId;
use crate::ui::controls::Controls;
use crate::ui::hotseat::Pause;
use crate::ui::panels::{bar, log, preview, rail};
use crate::ui::saves::Folder;
use crate::ui::session::Session;
use crate::ui::table::{Atlas, Camera, Table};
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

const RAIL: f32 = 54.0;
const BAR: f32 = 56.0;
const PANEL: f32 = 320.0;
/// The preview keeps one height, so that the log under it does not jump about.
const PREVIEW_SHARE: f32 = 0.5;
const LEAST_PREVIEW: f32 = 400.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sheet {
    Menu,
    Result,
}

pub struct BattleScreen {
    pub session: Session,
    pub table: Table,
    pub controls: Controls,
    /// The decision that `controls` were made for.
    controls_for: Option<u64>,
    lit: Vec<UnitId>,
    sheet: Option<Sheet>,
    result_shown: bool,
}

impl BattleScreen {
    pub fn new(game: Game, players: [PlayerKind; 2], saves: Folder) -> Self {
        Self {
            table: Table::new(game.view()),
            session: Session::new(game, players, saves),
            controls: Controls::default(),
            controls_for: None,
            lit: Vec::new(),
            sheet: None,
            result_shown: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, atlas: &mut Atlas) -> Option<Go> {
        let seconds = ui.input(|input| input.unstable_dt.min(0.2));
        if self.sheet != Some(Sheet::Menu) {
            self.session.tick(seconds);
        }
        if let Some(pause) = self.session.pause().filter(|&pause| pause != Pause::Review) {
            if handover::show(ui, pause, self.session.shown().turn()) {
                self.session.end_pause();
                // Even where the last player was looking would say something.
                self.table.camera = Camera::new(self.session.shown().ground().size);
                (self.controls, self.lit) = Default::default();
            }
            return None;
        }
        if let Some(decision) =
            self.session.decision().filter(|_| self.controls_for != Some(self.session.decisions))
        {
            self.controls = Controls::for_decision(self.session.shown(), decision, &self.controls);
            self.controls_for = Some(self.session.decisions);
        }
        if self.session.is_over() && !std::mem::replace(&mut self.result_shown, true) {
            self.sheet = Some(Sheet::Result);
        }

        let sheet = self.sheet;
        let mut under =
            ui.new_child(if sheet.is_some() { UiBuilder::new().disabled() } else { UiBuilder::new() });
        under.set_opacity(1.0);
        self.lay_out(&mut under, atlas);
        let (go, close) = match sheet {
            Some(Sheet::Menu) => menu::show(ui, &mut self.session),
            Some(Sheet::Result) => result::show(ui, &mut self.session),
            None => (None, false),
        };
        if close {
            self.sheet = None;
        }
        go
    }

    /// Whether something is moving that needs frames of its own.
    pub fn is_busy(&self) -> bool {
        let waiting = self.session.decision().is_some() || self.session.pause().is_some();
        let running = !waiting && !self.session.is_over() && self.sheet.is_none();
        running || self.session.notice.is_some()
    }

    fn lay_out(&mut self, ui: &mut Ui, atlas: &mut Atlas) {
        let window = ui.max_rect();
        let (top, rest) = window.split_top_bottom_at_y(window.top() + RAIL);
        let (left, panel) = rest.split_left_right_at_x(rest.right() - PANEL);
        let (table, bottom) = left.split_top_bottom_at_y(left.bottom() - BAR);
        let (upper, lower) = panel
            .shrink2(vec2(14.0, 10.0))
            .split_top_bottom_at_y(panel.top() + (panel.height() * PREVIEW_SHARE).max(LEAST_PREVIEW));
        let (across, down) = (Layout::left_to_right(Align::Center), Layout::top_down(Align::Min));

        let escape =
            ui.is_enabled() && widgets::pressed(ui, KeyboardShortcut::new(Modifiers::NONE, Key::Escape));
        let cancelled =
            escape && self.session.decision().is_some() && self.controls.cancel(self.session.shown());
        self.table.show(ui, table, atlas, &mut self.session, &mut self.controls, &self.lit);
        let menu = widgets::region(ui, "rail", top.shrink2(vec2(18.0, 0.0)), across, |ui| {
            rail::show(ui, &mut self.session)
        });
        if menu || (escape && !cancelled) {
            self.sheet = Some(Sheet::Menu);
        }
        widgets::region(ui, "bar", bottom.shrink2(vec2(14.0, 0.0)), across, |ui| {
            if !self.session.is_over() {
                bar::show(ui, &mut self.session, &mut self.controls);
            } else if Button::new("Show the result").key(Key::Enter).fill(theme::GOLD).show(ui) {
                self.sheet = Some(Sheet::Result);
            }
        });
        let chosen = widgets::region(ui, "preview", upper, down, |ui| {
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| preview::show(ui, &self.session, &self.controls))
                .inner
        });
        chosen.into_iter().for_each(|order| self.session.order(order));
        self.lit = widgets::region(ui, "log", lower, down, |ui| {
            ui.separator();
            log::show(ui, &mut self.session.playback.log)
        });
        if let Some((notice, _)) = &self.session.notice {
            let at = table.center_top() + vec2(0.0, 30.0);
            widgets::banner(ui, notice.clone(), Align2::CENTER_TOP, at, table.width() - 120.0, theme::GOLD);
        }
    }
}
