//! The timeline: scrub through the battle, replay it, resume from an earlier point, or mark a stretch for a lesson.

use std::ops::Range;

use crate::analysis::report::Report;
use crate::battle::{BattleEvent, EventFilter, Phase, Viewer};
use crate::lesson::draft::Stretch;
use crate::record::{Divergence, Steppable, Timeline};
use crate::scene::signs::Sign;
use crate::ui::lesson::from_battle;
use crate::ui::panels::chart;
use crate::ui::playback::Playback;
use crate::ui::prelude::*;
use crate::ui::table::TableScene;

pub struct Replay {
    timeline: Timeline,
    pub playback: Playback,
    pub running: bool,
    /// Whether the replay closes automatically on reaching the present.
    recap: bool,
    /// A comment on the moment at which the replay was opened, and the playback's position at that moment.
    comment: Option<(Comment, usize)>,
    /// The event count at each log entry and, in `turns`, at the start of each turn.
    entries: Vec<usize>,
    turns: Vec<usize>,
    strength: Vec<[f64; 2]>,
    /// The event counts at which a lesson is to start and end, where the player has marked them.
    marks: (Option<usize>, Option<usize>),
}

/// Words for the panel and signs for the table, about one moment of the battle.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Comment {
    pub words: String,
    pub signs: Vec<Sign>,
}

pub enum Leave {
    Back,
    Branch,
    /// Make a lesson of this stretch, or of the latest turns.
    Record(Option<Stretch>),
}

/// For a player about to move: the side whose move he may have missed, and the event to replay from.
pub fn recap(session: &Session) -> Option<(Side, usize)> {
    let decision = session.decision().filter(|it| it.question == Question::Move && !session.game.can_undo());
    let side = decision?.side;
    let events = session.game.events();
    let phases = events.iter().enumerate().rev().filter_map(|(at, event)| match event {
        BattleEvent::PhaseBegan(phase) => Some((at, *phase)),
        _ => None,
    });
    let since: Vec<_> = phases.skip(1).take_while(|phase| phase.1.mover() != Some(side)).collect();
    let has_moved = since.iter().any(|phase| phase.1 == Phase::Movement(side.other()));
    has_moved.then_some((side.other(), since.last()?.0))
}

impl Replay {
    pub fn of(game: &Game, viewer: Viewer) -> Result<Self, Divergence> {
        let timeline = Timeline::of(game)?;
        let playback = Playback::caught_up(timeline.game(), viewer);
        let began =
            game.events().iter().zip(1..).filter(|(event, _)| matches!(event, BattleEvent::TurnBegan(_)));
        let scenario = &game.table().scenario;
        let mut filter = EventFilter::new(scenario, viewer);
        let seen = game.events().iter().filter_map(|event| Some(filter.sees(scenario, event)?.into_owned()));
        let seen: Vec<_> = seen.collect();
        Ok(Self {
            entries: playback.log.iter().filter_map(|logged| Some(logged.event?.0 + 1)).collect(),
            turns: began.map(|(_, events)| events).collect(),
            strength: Report::of(scenario, &seen).strength,
            timeline,
            playback,
            running: false,
            recap: false,
            comment: None,
            marks: (None, None),
        })
    }

    fn end(&self) -> usize {
        self.timeline.events().len()
    }

    fn seek(&mut self, events: usize) {
        self.timeline.seek(events);
        (self.playback, self.running, self.recap) =
            (Playback::caught_up(self.timeline.game(), self.playback.viewer()), false, false);
    }

    pub fn play_from(&mut self, events: usize) {
        self.seek(events);
        self.running = true;
    }

    pub fn look_at(&mut self, events: usize, comment: &Comment) {
        self.seek(events);
        self.comment = Some((comment.clone(), self.playback.position()));
    }

    pub fn recap_from(&mut self, events: usize) {
        self.play_from(events);
        self.recap = true;
    }

    /// Seeks to the latest of `stops` that actually moves back, since several stops can fall in one step.
    fn go_back(&mut self, stops: &[usize]) {
        let here = self.playback.position();
        let moved = stops.iter().rev().filter(|&&stop| stop < here).any(|&stop| {
            self.seek(stop);
            self.playback.position() < here
        });
        if !moved {
            self.seek(0);
        }
    }

    fn go_on(&mut self, stops: &[usize]) {
        self.seek(stops.iter().copied().find(|&stop| stop > self.playback.position()).unwrap_or(self.end()));
    }

    pub fn tick(&mut self, seconds: f32) {
        if self.running {
            self.playback.play(&mut self.timeline, seconds);
            self.running = !self.playback.is_settled();
        }
    }

    /// Returns the timeline, with its cursor at the displayed moment.
    pub fn into_timeline(mut self) -> Timeline {
        self.timeline.seek(self.playback.position());
        self.timeline
    }

    pub fn table_scene(&self) -> TableScene<'_> {
        let playback = &self.playback;
        let playing = playback.playing(self.timeline.game());
        let comment = self.comment.as_ref().filter(|comment| comment.1 == playback.position());
        let signs = comment.map_or(&[][..], |comment| &comment.0.signs);
        TableScene { view: &playback.shown, fallen: &playback.fallen, playing, signs }
    }

    pub fn panel(&mut self, ui: &mut Ui, session: &Session, real_dice: bool) -> Option<Leave> {
        ui.title(if self.recap { "Recap" } else { "Timeline" }, 19.0);
        if let Some((comment, _)) = &self.comment {
            widgets::card(ui, theme::GOLD, |ui| _ = ui.label(&comment.words));
        }
        ui.note("Each army's points on the table");
        let height = if self.comment.is_some() { 80.0 } else { 90.0 };
        chart::strength(ui, &self.strength, height, Some(self.playback.shown.turn()));
        ui.add_space(8.0);
        let wide = |label| Button::new(label).width(ui.available_width());
        let (back, branch) = (wide("Back to the present").primary(), wide("Play on from here").key(Key::B));
        let back = back.show(ui) || (self.recap && self.playback.is_settled());
        let here = self.playback.position();
        let earlier = self.timeline.bars_branching(here).map(|earlier| {
            let rules = earlier.rules();
            format!("This part was played under {rules}, so it can be watched, but not played on from.")
        });
        let present = (here == self.end()).then(|| "Go back to an earlier moment first".to_owned());
        let earlier = (!session.may_replay()).then(|| format!("{}.", Session::NO_REPLAYS)).or(earlier);
        let branch = branch.disabled(earlier.clone().or(present)).show(ui);
        let dice = if real_dice { "You will throw again" } else { "The same dice will fall again" };
        ui.note(earlier.unwrap_or_else(|| {
            format!(
                "The battle that you leave is saved. {dice}, and going back past a roll is marked in the log."
            )
        }));
        let has_room = self.comment.is_none() && !self.recap;
        let record =
            (has_room && self.lesson_buttons(ui, session)).then(|| self.marked().map(Stretch::Between));
        back.then_some(Leave::Back).or(branch.then_some(Leave::Branch)).or(record.map(Leave::Record))
    }

    /// The events between the marks, if either has been set.
    fn marked(&self) -> Option<Range<usize>> {
        let (from, to) = self.marks;
        from.or(to).map(|_| from.unwrap_or(0)..to.unwrap_or(self.end()))
    }

    /// The buttons that mark a stretch. Returns whether a lesson is to be made.
    fn lesson_buttons(&mut self, ui: &mut Ui, session: &Session) -> bool {
        let (here, why_not) = (self.playback.position(), from_battle::why_not(session));
        ui.separator();
        ui.horizontal(|ui| {
            let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
            let mut mark = |label, key, tip, mark: Option<usize>, edge: Option<&str>| {
                let button = Button::new(label).key(key).tip(tip).selected(mark.is_some());
                button.disabled(why_not.as_deref().or(edge)).size(width, 28.0).show(ui)
            };
            let (from, to) = self.marks;
            let is_present = (here == self.end()).then_some("Go back to where the lesson should start");
            if mark("From here", Key::F, "The lesson starts at this moment", from, is_present) {
                self.marks = (Some(here).filter(|_| from != Some(here)), to.filter(|&to| to > here));
            }
            let is_beginning = (here == 0).then_some("Go on to where the lesson should end");
            if mark("To here", Key::E, "The lesson ends at this moment", to, is_beginning) {
                self.marks = (from.filter(|&from| from < here), Some(here).filter(|_| to != Some(here)));
            }
        });
        let is_asked = from_battle::button(why_not).size(ui.available_width(), 28.0).show(ui);
        let turn = |events: usize| self.turns.partition_point(|&began| began <= events).max(1);
        let noun = self.playback.shown.options().turn_title().to_lowercase();
        ui.small_note(match self.marked().map(|events| (turn(events.start), turn(events.end))) {
            None => "Mark a stretch, or take the latest turns.".to_owned(),
            Some((first, last)) if first == last => format!("The lesson is within {noun} {first}."),
            Some((first, last)) => format!("The lesson runs from {noun} {first} to {noun} {last}."),
        });
        is_asked
    }

    pub fn playback_buttons(&mut self, ui: &mut Ui) {
        let here = self.playback.position();
        let first = (here == 0).then_some("This is the beginning");
        let last = (here == self.end()).then_some("This is the present");
        let (entries, turns) = (self.entries.clone(), self.turns.clone());
        if Button::new("« Turn")
            .key(Key::PageUp)
            .tip("Back to the start of the turn")
            .disabled(first)
            .show(ui)
        {
            self.go_back(&turns);
        }
        if Button::new("‹ Step").key(Key::ArrowLeft).disabled(first).show(ui) {
            self.go_back(&entries);
        }
        let label = if self.running { "Pause" } else { "Watch" };
        if Button::new(label).key(Key::Space).width(116.0).show(ui) {
            match (self.running, last) {
                // At the end of the timeline, replay the current turn.
                (false, Some(_)) => {
                    self.play_from(turns.iter().copied().rfind(|&turn| turn + 4 < here).unwrap_or(0))
                }
                _ => self.running ^= true,
            }
        }
        if Button::new("Step ›").key(Key::ArrowRight).disabled(last).show(ui) {
            self.go_on(&entries);
        }
        if Button::new("Turn »").key(Key::PageDown).tip("On to the next turn").disabled(last).show(ui) {
            self.go_on(&turns);
        }
        self.scrubber(ui);
    }

    /// The slider. Each turn's width is proportional to its log entries, so hidden events take no space.
    fn scrubber(&mut self, ui: &mut Ui) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::CLICK | Sense::DRAG);
        widgets::describe(&response, WidgetType::Slider, "The whole battle");
        let (track, end) = (rect.shrink2(vec2(8.0, 6.0)), self.entries.len().max(1) as f32);
        if let Some(pointer) =
            response.interact_pointer_pos().filter(|_| response.drag_motion().x != 0.0 || !response.dragged())
        {
            let entries =
                (((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0) * end).round() as usize;
            self.seek(self.entries.get(entries).map_or(self.end(), |next| next - 1));
        }
        let x = |events: usize| {
            track.left() + track.width() * self.entries.partition_point(|&entry| entry <= events) as f32 / end
        };
        let (painter, now) = (ui.painter(), x(self.playback.position()));
        let starts = self.turns.iter().map(|events| events - 1);
        for ((turn, from), to) in (1..).zip(starts.clone()).zip(starts.skip(1).chain([self.end()])) {
            let stretch = Rect::from_x_y_ranges(x(from)..=(x(to) - 2.0).max(x(from)), track.y_range());
            painter.rect_filled(stretch, 3.0, theme::BUTTON);
            let played = stretch.with_max_x(now.min(stretch.right()));
            painter.rect_filled(played, 3.0, theme::GOLD.with_opacity(0.18));
            if stretch.width() > 16.0 {
                painter.text(stretch.center(), Align2::CENTER_CENTER, turn, theme::plain(13.0), theme::TEXT);
            }
        }
        if let Some(events) = self.marked() {
            let marked = Rect::from_x_y_ranges(x(events.start)..=x(events.end), track.y_range());
            painter.rect_stroke(marked, 3.0, (2.0, theme::TEXT), StrokeKind::Outside);
        }
        let cursor = Rect::from_center_size(pos2(now, rect.center().y), vec2(6.0, rect.height()));
        painter.rect_filled(cursor, 3.0, theme::GOLD);
    }
}
