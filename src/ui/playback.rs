//! Animates events. The displayed table lags behind the engine until each step's events have played.

use std::borrow::Cow;
use std::time::Duration;

use super::platform::clock::Instant;
use super::prelude::*;
use crate::battle::{BattleEvent, EventFilter, Phase, Viewer};
use crate::record::{PendingRoll, Steppable};
use crate::rules::Rule;
use crate::scene::calls::{self, Call};
use crate::scene::figures::Fallen;
use crate::scene::motion;
use crate::scene::narration::{self, Entry, narrate, reasons};

/// The engine's time budget per frame, which keeps the window responsive.
const WORK_PER_FRAME: Duration = Duration::from_millis(25);

pub struct Playback {
    /// The table before the step whose events are playing.
    pub shown: View,
    pub log: Vec<Logged>,
    pub fallen: Vec<Fallen>,
    filter: EventFilter,
    /// The number of events that have started playing.
    begun: usize,
    /// The latest event as this viewer sees it, if that differs from the real event.
    seen: Option<BattleEvent>,
    /// How many of the computer's remarks are logged. `secret` is set if more would reveal its secret orders.
    remarks: usize,
    secret: bool,
    /// The elapsed and total seconds of the current event.
    clock: (f32, f32),
    settled: bool,
}

pub struct Logged {
    /// The event's index and rule. `None` for a computer's reason or a take-back.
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
        let mut playback = Self {
            shown: game.table().seen_by(viewer),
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
        while playback.begin_next(game) {}
        playback.clock = (0.0, 0.0);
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

    fn begin_next(&mut self, game: &Game) -> bool {
        let Some(event) = game.events().get(self.begun) else { return false };
        if let BattleEvent::PhaseBegan(phase) = event {
            self.secret = matches!(phase, Phase::Orders(_));
        }
        let scenario = &self.shown.scenario;
        let remarks = game.remarks().iter().skip(self.remarks);
        for remark in remarks.take_while(|remark| remark.at <= self.begun && !self.secret) {
            if self.filter.hears_reasons(scenario, remark.side) {
                self.log.push(Logged { is_reason: true, ..Logged::new(None, reasons::entry(remark)) });
            }
            self.remarks += 1;
        }
        self.clock = (0.0, 0.0);
        if let Some(event) = self.filter.sees(scenario, event) {
            let entry = narrate(scenario, &event).map(|entry| entry.for_viewer(scenario, &self.filter));
            self.log.extend(entry.map(|entry| Logged::new(Some((self.begun, event.rule())), entry)));
            self.fallen.extend(Fallen::in_event(scenario, &event));
            self.clock.1 = motion::seconds(scenario, &event);
            self.seen = if let Cow::Owned(event) = event { Some(event) } else { None };
        }
        self.begun += 1;
        self.log_rewinds(game);
        true
    }

    /// Plays `seconds` of animation, running the battle on as each step's events finish.
    pub fn play(&mut self, battle: &mut impl Steppable, mut seconds: f32) {
        self.settled = false;
        let started = Instant::now();
        while started.elapsed() < WORK_PER_FRAME {
            let played = seconds.min(self.clock.1 - self.clock.0);
            if played < self.clock.1 - self.clock.0 {
                self.clock.0 += played;
                return;
            }
            (seconds, self.clock) = (seconds - played, (0.0, 0.0));
            if !self.begin_next(battle.game()) {
                self.shown = battle.game().table().seen_by(self.viewer());
                if !battle.step() {
                    self.settled = true;
                    return;
                }
            }
        }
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
            entry: logged.map(|logged| &logged.entry),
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
