//! The battle screen: the table, with the top bar above, the action bar below and one panel beside it.

mod systems;

pub use systems::{Systems, plugin};

use super::review::Review;
use super::timeline::{self, Replay};
use crate::analysis::report::Report;
use crate::record::Stamp;
use crate::ui::client::Page;
use crate::ui::hotseat::Pause;
use crate::ui::lesson::from_battle;
use crate::ui::panels::top_bar::{self, Asked};
use crate::ui::panels::{
    announcements, bar, campaign_buttons, in_private, initiative_order, log, preview, real_dice,
};
use crate::ui::prelude::*;
use crate::ui::tips::Tips;

const TOP_BAR: f32 = 54.0;
const BAR: f32 = 56.0;
const PANEL: f32 = 320.0;
/// The preview has a fixed height, so that the log under it does not move.
const PREVIEW_SHARE: f32 = 0.5;
const LEAST_PREVIEW: f32 = 400.0;

enum Dialog {
    Menu,
    Result(Box<Report>),
}

/// The action chosen in a dialog.
pub enum Choice {
    Close,
    Watch,
    /// Open the displayed position in the table editor.
    Edit,
    /// Open the timeline after this many events, with a comment.
    LookAt(usize, timeline::Comment),
    Go(Go),
}

#[derive(Resource)]
pub struct BattleScreen {
    /// Set for the real window. See `platform::exit`.
    pub keeps_work_when_dropped: bool,
    pub session: Session,
    pub table: Table,
    pub controls: Controls,
    /// The open replay, if any. The battle is paused meanwhile.
    pub replay: Option<Replay>,
    /// The decision that `controls` were made for.
    controls_for: Option<u64>,
    /// The decision count when the log was last scrolled to its end.
    log_for: u64,
    tips: Tips,
    lit: Vec<UnitId>,
    dialog: Option<Dialog>,
    review: Option<Review>,
    result_shown: bool,
    /// Whether this frame began with a hand-over, and whether it began with a dialog.
    is_hidden: bool,
    is_covered: bool,
}

struct Regions {
    top_bar: Rect,
    /// The order of action, under individual initiative.
    order: Option<Rect>,
    /// The scenario's own victory conditions.
    goals: Option<Rect>,
    table: Rect,
    bar: Rect,
    preview: Rect,
    log: Rect,
}

impl Regions {
    fn of(window: Rect, view: &View) -> Self {
        let (top, rest) = window.split_top_bottom_at_y(window.top() + TOP_BAR);
        let (left, panel) = rest.split_left_right_at_x(rest.right() - PANEL);
        let (table, bottom) = left.split_top_bottom_at_y(left.bottom() - BAR);
        let has_goals = crate::battle::modules::goals::are_played(&view.scenario);
        let (goals, table) = table.split_top_bottom_at_y(
            table.top() + if has_goals { crate::ui::panels::goals::HEIGHT } else { 0.0 },
        );
        let has_order = view.options().is_individual();
        let (order, table) =
            table.split_top_bottom_at_y(table.top() + if has_order { initiative_order::HEIGHT } else { 0.0 });
        let fold = panel.top() + (panel.height() * PREVIEW_SHARE).max(LEAST_PREVIEW);
        let (preview, log) = panel.shrink2(vec2(14.0, 10.0)).split_top_bottom_at_y(fold);
        Self {
            top_bar: top.shrink2(vec2(18.0, 0.0)),
            order: has_order.then_some(order),
            goals: has_goals.then_some(goals),
            table,
            bar: bottom.shrink2(vec2(14.0, 0.0)),
            preview,
            log,
        }
    }
}

impl BattleScreen {
    /// `autosave` is the one that the battle was opened from, if it was.
    pub fn new(
        game: Game,
        players: [PlayerKind; 2],
        folder: Folder,
        autosave: Option<(PathBuf, Stamp)>,
    ) -> Self {
        let session = Session::new(game, players, folder, autosave);
        Self {
            table: Table::new(session.shown()),
            session,
            controls: Controls::default(),
            replay: None,
            controls_for: None,
            log_for: 0,
            tips: Tips::default(),
            lit: Vec::new(),
            dialog: None,
            review: None,
            result_shown: false,
            keeps_work_when_dropped: false,
            is_hidden: false,
            is_covered: false,
        }
    }

    fn open_timeline(&mut self) -> Option<&mut Replay> {
        match Replay::of(&self.session.game, self.session.playback.viewer()) {
            Ok(replay) => self.replay = Some(replay),
            Err(why) => self.session.tell(format!(
                "This battle cannot be watched again, since its orders do not give its log: {why}."
            )),
        }
        self.dialog = None;
        self.replay.as_mut()
    }

    pub fn watch_from_the_start(&mut self) {
        self.open_timeline().into_iter().for_each(|replay| replay.play_from(0));
    }

    fn handover(&self) -> Option<Pause> {
        self.session.pause().filter(|&pause| pause != Pause::Review && self.replay.is_none())
    }

    /// A `Ui` that is disabled while a dialog covers the battle, and the parts of the screen.
    fn surface(&self, page: &mut Page) -> (Ui, Regions) {
        (widgets::under(&mut page.ui, self.is_covered), Regions::of(page.ui.max_rect(), self.view()))
    }

    /// The table on the screen: the replay's, if one is open.
    fn view(&self) -> &View {
        self.replay.as_ref().map_or(self.session.shown(), |replay| &replay.playback.shown)
    }

    fn show_result(&mut self) {
        self.review.get_or_insert_with(|| Review::begin(&self.session));
        let report = Report::of(&self.session.shown().scenario, self.session.game.events());
        self.dialog = Some(Dialog::Result(Box::new(report)));
    }

    /// Whether an animation needs continuous repainting.
    pub fn is_busy(&self) -> bool {
        match &self.replay {
            _ if matches!(self.dialog, Some(Dialog::Menu)) => false,
            Some(replay) => replay.running || self.session.notice.is_some(),
            None => self.session.is_busy(),
        }
    }

    fn lay_out(&mut self, ui: &mut Ui, mut regions: Regions, settings: &mut Settings) -> Option<Go> {
        let view = self.view();
        let scenario = view.scenario.clone();
        let pointed_figure = regions.order.and_then(|strip| initiative_order::show(ui, strip, view));
        regions.goals.into_iter().for_each(|strip| crate::ui::panels::goals::show(ui, strip, view));
        let asked = widgets::horizontal(ui, "top bar", regions.top_bar, |ui| {
            top_bar::show(ui, view, settings, self.replay.is_some())
        });
        let mut recorded = None;
        match self.replay {
            Some(_) => recorded = self.show_replay(ui, settings, &regions),
            None => {
                // A tip uses spare space under the preview before taking any from the log.
                let spare = self.show_live(ui, settings, &regions);
                if self.tips.any(settings) && !self.session.is_over() {
                    regions.log.min.y -= spare.clamp(0.0, Tips::HEIGHT);
                }
            }
        }
        let (mut go, acted) =
            (None, std::mem::replace(&mut self.log_for, self.session.decisions) != self.session.decisions);
        let pointed = widgets::vertical(ui, "log", regions.log, |ui| {
            ui.separator();
            if self.replay.is_none() {
                go = ui.scope(|ui| self.tips.show(ui, &self.session, &self.controls, settings)).inner;
            }
            let playback =
                self.replay.as_mut().map_or(&mut self.session.playback, |replay| &mut replay.playback);
            log::show(ui, &scenario, &mut playback.log, &mut settings.reasons, acted)
        });
        self.lit = pointed.units.into_iter().chain(pointed_figure).collect();
        match asked {
            Some(Asked::Menu) => self.dialog = Some(Dialog::Menu),
            Some(Asked::Save) => self.session.save(),
            Some(Asked::Timeline) if self.replay.is_some() => self.replay = None,
            Some(Asked::Timeline) => _ = self.open_timeline(),
            Some(Asked::Rules) => go = Some(Go::Rules(None)),
            Some(Asked::Speed) => settings.next_speed(),
            None => {}
        }
        if let Some((notice, _)) = &self.session.notice {
            let at = regions.table.center_top() + vec2(0.0, 8.0);
            let width = regions.table.width() - 120.0;
            widgets::banner(ui, notice.clone(), Align2::CENTER_TOP, at, width, theme::GOLD);
        }
        go.or(recorded).or(pointed.article.map(|article| Go::Rules(Some(article))))
    }

    /// Cancels the ruler, the replay or the current selection. If there is none, opens the menu.
    fn escape(&mut self) {
        let stepped_out = std::mem::take(&mut self.table.ruler).in_hand
            || self.replay.take().is_some()
            || (self.session.decision().is_some() && self.controls.cancel(self.session.shown()));
        if !stepped_out {
            self.dialog = Some(Dialog::Menu);
        }
    }

    /// Draws the panels of the live battle. Returns the unused height under the preview.
    fn show_live(&mut self, ui: &mut Ui, settings: &mut Settings, regions: &Regions) -> f32 {
        if !in_private::show(ui, regions.table, &self.table.camera, &mut self.session, settings) {
            announcements::show(ui, regions.table, &self.table.camera, &self.session.playback);
        }
        widgets::horizontal(ui, "bar", regions.bar, |ui| {
            if let Some(call) = self.session.call() {
                real_dice::bar(ui, &call, &mut self.session);
            } else if !self.session.is_over() {
                bar::show(ui, &mut self.session, &mut self.controls, settings);
            } else if Button::new("Show the result").primary().show(ui) {
                self.show_result();
            }
        });
        let recap = timeline::recap(&self.session).filter(|_| self.controls.intent.is_none());
        let shown = widgets::vertical(ui, "preview", regions.preview, |ui| {
            let contents = |ui: &mut Ui| {
                let recapped = recap.filter(|&(side, _)| {
                    let button = Button::new(format!("Recap {}'s move", side.title()));
                    button.key(Key::P).size(ui.available_width() - 6.0, 28.0).show(ui)
                });
                let followed =
                    self.session.decision().and_then(|_| self.controls.hint.show(ui, self.session.shown()));
                let chosen = preview::show(ui, &self.session, &mut self.controls).or(followed);
                let is_idle = self.controls.selected.is_none() && self.controls.group.units.is_empty();
                self.session.is_left_to_the_captain |=
                    is_idle && campaign_buttons::leave_to_the_captain(ui, &self.session);
                (
                    chosen.or(is_idle.then(|| campaign_buttons::withdraw(ui, &self.session)).flatten()),
                    recapped,
                )
            };
            ScrollArea::vertical().auto_shrink([false, true]).show(ui, contents)
        });
        let (chosen, recapped) = shown.inner;
        chosen.into_iter().for_each(|order| self.session.order(order));
        if let Some((_, from)) = recapped {
            self.open_timeline().into_iter().for_each(|replay| replay.recap_from(from));
        }
        regions.preview.height() - shown.content_size.y - 6.0
    }

    fn show_replay(&mut self, ui: &mut Ui, settings: &Settings, regions: &Regions) -> Option<Go> {
        let mut replay = self.replay.take()?;
        announcements::show(ui, regions.table, &self.table.camera, &replay.playback);
        widgets::horizontal(ui, "controls", regions.bar, |ui| replay.playback_buttons(ui));
        let panel = |ui: &mut Ui| replay.panel(ui, &self.session, settings.real_dice);
        match widgets::vertical(ui, "timeline", regions.preview, panel) {
            None => self.replay = Some(replay),
            Some(timeline::Leave::Back) => {}
            Some(timeline::Leave::Record(stretch)) => {
                self.replay = Some(replay);
                return from_battle::record(&mut self.session, stretch);
            }
            Some(timeline::Leave::Branch) => {
                self.session.branch(replay.into_timeline(), settings);
                (self.controls, self.controls_for, self.result_shown, self.review) = Default::default();
            }
        }
        None
    }
}
