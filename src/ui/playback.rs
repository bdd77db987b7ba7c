//! Animates events. The displayed table lags behind the engine until each step's events have played.

mod pauses;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::time::Duration;

use super::platform::clock::Instant;
use super::prelude::*;
use crate::battle::{BattleEvent, EventFilter, Phase, Viewer};
use crate::record::{PendingRoll, Steppable};
use crate::rules::Rule;
use crate::scene::banners::Banner;
use crate::scene::calls::{self, Call};
use crate::scene::figures::Fallen;
use crate::scene::motion;
use crate::scene::narration::{self, Entry, narrate, reasons};
use crate::scene::turn_summary::{self, Summary, Tally};
use pauses::Pauses;

/// The engine's time budget per frame, which keeps the window responsive.
const WORK_PER_FRAME: Duration = Duration::from_millis(25);
/// The seconds that a hotseat player is given to turn back to the screen.
const TIME_TO_LOOK: f32 = 2.5;
/// A click can cut a pause short after this many seconds, so that a stray one does not.
const SHORTEST_PAUSE: f32 = 0.8;

/// The true table before each of a series of steps, with the number of events before that step.
pub type Tables = VecDeque<(usize, Arc<View>)>;

pub struct Playback {
    /// The table before the step whose events are playing.
    pub shown: View,
    pub log: Vec<Logged>,
    pub fallen: Vec<Fallen>,
    /// The last turn's summary and each side's score, until the next turn is under way.
    pub summary: Option<(Summary, [String; 2])>,
    filter: EventFilter,
    tally: Tally,
    pauses: Pauses,
    /// The steps that the battle has run, and this viewer has still to watch.
    missed: Tables,
    /// The seconds left before anything is played.
    delay: f32,
    /// The number of events that have started playing.
    begun: usize,
    /// The latest event as this viewer sees it, if that differs from the real event.
    seen: Option<BattleEvent>,
    /// How many of the computer's remarks are logged. `secret` is set if more would reveal its secret orders.
    remarks: usize,
    secret: bool,
    /// The elapsed and total seconds of the current event.
    clock: (f32, f32),
    /// Whether the current event is played at normal speed, whatever speed is asked for.
    is_unhurried: bool,
    settled: bool,
}

pub struct Logged {
    /// The event's index and rule. `None` for a computer's reason, a take-back or a turn's summary.
    pub event: Option<(usize, Rule)>,
    pub entry: Entry,
    /// Whether this entry is one of the computer's reasons.
    pub is_reason: bool,
    /// The entry's height when last drawn, so that it can be skipped when off screen.
    pub height: Option<f32>,
}

impl Logged {
    fn new(event: Option<(usize, Rule)>, entry: Entry) -> Self {
        Self { event, entry, is_reason: false, height: None }
    }
}

impl Playback {
    /// A playback with all events so far already played.
    pub fn caught_up(game: &Game, viewer: Viewer) -> Self {
        Self::resuming(game, viewer, game.events().len(), Tables::new())
    }

    /// A playback with `played` events already played. `missed` holds the steps that the game has run since.
    pub fn resuming(game: &Game, viewer: Viewer, played: usize, missed: Tables) -> Self {
        let mut playback = Self {
            shown: missed.front().map_or(game.table(), |table| &*table.1).seen_by(viewer),
            summary: None,
            tally: Tally::default(),
            pauses: Pauses::default(),
            missed,
            delay: 0.0,
            is_unhurried: false,
            filter: EventFilter::new(&game.table().scenario, viewer),
            seen: None,
            log: Vec::new(),
            fallen: Vec::new(),
            begun: 0,
            remarks: 0,
            secret: false,
            clock: (0.0, 0.0),
            settled: false,
        };
        playback.log_rewinds(game);
        while playback.begun < played && playback.begin_next(game, false) {}
        playback
    }

    fn log_rewinds(&mut self, game: &Game) {
        let here = game.rewinds().iter().filter(|rewind| rewind.at == self.begun);
        self.log.extend(here.map(|rewind| Logged::new(None, narration::rewind(rewind))));
    }

    pub fn viewer(&self) -> Viewer {
        self.filter.viewer
    }

    /// The next roll of real dice. Its purpose is hidden if the viewer may not know it.
    pub fn call(&self, trial: &PendingRoll) -> Option<Call> {
        let (scenario, mut thrown) = (&self.shown.scenario, 0);
        let call = calls::next(scenario, trial)?;
        let event = trial.events.iter().find(|event| {
            thrown += calls::of_event(scenario, event).iter().map(|call| call.dice).sum::<usize>();
            thrown > trial.given
        })?;
        if self.filter.may_watch(scenario, event) {
            return Some(call);
        }
        let (title, what) =
            ("A secret roll".to_owned(), "Only its own side is told what it is for".to_owned());
        Some(Call { title, what, units: Vec::new(), ..call })
    }

    /// The number of events that have started playing.
    pub fn position(&self) -> usize {
        self.begun
    }

    /// Logs the next event, if there is one. If it is `watched`, also starts its animation and any banner.
    fn begin_next(&mut self, game: &Game, watched: bool) -> bool {
        let Some(event) = game.events().get(self.begun) else { return false };
        if let BattleEvent::PhaseBegan(phase) = event {
            self.secret = matches!(phase, Phase::Orders(_));
        }
        if let Some((_, table)) = self.missed.pop_front_if(|table| table.0 <= self.begun) {
            self.shown = table.seen_by(self.viewer());
        }
        let scenario = &self.shown.scenario.clone();
        let remarks = game.remarks().iter().skip(self.remarks);
        for remark in remarks.take_while(|remark| remark.at <= self.begun && !self.secret) {
            if self.filter.hears_reasons(scenario, remark.side) {
                self.log.push(Logged { is_reason: true, ..Logged::new(None, reasons::entry(remark)) });
            }
            self.remarks += 1;
        }
        if let Some(event) = self.filter.sees(scenario, event) {
            let summary = self.tally.note(scenario, &event);
            self.log.extend(summary.as_ref().map(|summary| Logged::new(None, summary.entry())));
            let entry = narrate(scenario, &event).map(|entry| entry.for_viewer(scenario, &self.filter));
            self.log.extend(entry.map(|entry| Logged::new(Some((self.begun, event.rule())), entry)));
            self.fallen.extend(Fallen::in_event(scenario, &event));
            if watched {
                self.animate(&event, summary);
            }
            self.seen = if let Cow::Owned(event) = event { Some(event) } else { None };
        }
        self.begun += 1;
        self.log_rewinds(game);
        true
    }

    /// Starts an event's animation. `summary` is that of the turn that it ends.
    fn animate(&mut self, event: &BattleEvent, summary: Option<Summary>) {
        let seconds = motion::seconds(&self.shown.scenario, event);
        let pause = self.pauses.begin(&self.shown, event, seconds);
        (self.clock, self.is_unhurried) = ((0.0, pause.unwrap_or(seconds)), pause.is_some());
        match *event {
            // One step may give several objectives, and the next banner must count this one.
            BattleEvent::ObjectiveTaken { objective, side } => self
                .shown
                .progress
                .held
                .get_mut(objective as usize)
                .into_iter()
                .for_each(|it| *it = Some(side)),
            BattleEvent::PhaseBegan(Phase::Missiles | Phase::Melee) => self.summary = None,
            _ => {}
        }
        if let Some(summary) = summary {
            self.summary = Some((summary, Side::BOTH.map(|side| turn_summary::score(&self.shown, side))));
        }
    }

    /// Plays `seconds` of animation, running the battle on as each step's events finish.
    pub fn play(&mut self, battle: &mut impl Steppable, seconds: f32) {
        self.play_at(battle, seconds, 1.0);
    }

    /// Plays for `seconds` at `speed`, which may be infinite. Important events are never played faster than normal.
    pub fn play_at(&mut self, battle: &mut impl Steppable, mut seconds: f32, speed: f32) {
        self.settled = false;
        (self.delay, seconds) = ((self.delay - seconds).max(0.0), seconds - self.delay);
        let started = Instant::now();
        while seconds >= 0.0 && started.elapsed() < WORK_PER_FRAME {
            let speed = if self.is_unhurried { speed.min(1.0) } else { speed };
            let needed = (self.clock.1 - self.clock.0) / speed;
            if !self.is_unhurried {
                self.pauses.age(seconds.min(needed));
            }
            if seconds < needed {
                self.clock.0 += seconds * speed;
                return;
            }
            (seconds, self.clock, self.is_unhurried) = (seconds - needed, (0.0, 0.0), false);
            if !self.begin_next(battle.game(), true) {
                self.shown = battle.game().table().seen_by(self.viewer());
                if !battle.step() {
                    self.pauses.age(seconds);
                    self.settled = true;
                    return;
                }
            }
        }
    }

    /// Lets the rest of a pause be skipped, once there has been time to see it.
    pub fn cut_pause_short(&mut self) {
        self.is_unhurried &= self.clock.0 < SHORTEST_PAUSE;
    }

    /// Counts down the banner's time while nothing is played.
    pub fn age_banner(&mut self, seconds: f32) {
        self.pauses.age(seconds);
    }

    pub fn banner(&self) -> Option<&Banner> {
        self.pauses.banner()
    }

    /// The place on the table that the banner is about, while play is paused for it.
    pub fn banner_place(&self) -> Option<Vector> {
        self.banner()
            .filter(|_| self.is_unhurried && self.pauses.announces_the_current_event())
            .map(|it| it.place)
    }

    /// Plays nothing until a player who was looking away has had time to turn back.
    pub fn wait_for_both(&mut self) {
        self.delay = TIME_TO_LOOK;
    }

    pub fn is_waiting_for_both(&self) -> bool {
        self.delay > 0.0
    }

    /// The table is up to date, and the battle is waiting for a player or is over.
    pub fn is_settled(&self) -> bool {
        self.settled
    }

    pub fn unsettle(&mut self) {
        self.settled = false;
    }

    /// The event that is playing, with its log entry and how far through it is.
    pub fn playing<'a>(&'a self, game: &'a Game) -> Option<Playing<'a>> {
        let at = self.begun.checked_sub(1).filter(|_| self.clock.1 > 0.0)?;
        let logged = self.log.last().filter(|logged| logged.event.is_some_and(|event| event.0 == at));
        Some(Playing {
            event: self.seen.as_ref().or(game.events().get(at))?,
            // The entry is for a caption, which would repeat the banner.
            entry: logged.map(|logged| &logged.entry).filter(|_| !self.pauses.announces_the_current_event()),
            progress: f64::from(self.clock.0 / self.clock.1),
        })
    }
}

#[derive(Clone, Copy)]
pub struct Playing<'a> {
    pub event: &'a BattleEvent,
    pub entry: Option<&'a Entry>,
    pub progress: f64,
}
