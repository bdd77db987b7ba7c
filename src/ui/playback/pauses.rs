//! Which events are played at normal speed even when the player skips, and the banner that is showing.

use crate::battle::{BattleEvent, Fate, Gait, View};
use crate::scenario::UnitId;
use crate::scene::banners::{self, Banner, Kind};

/// The seconds of each pause in a turn. Later banners get none, or a large battle would be mostly pauses.
const PAUSES: [f32; 8] = [1.8, 1.8, 1.8, 0.7, 0.7, 0.7, 0.7, 0.7];
/// These pauses are always made.
const COMMANDER_PAUSE: f32 = 3.5;
const OBJECTIVE_PAUSE: f32 = 1.8;
/// How many flight moves in a turn cannot be skipped, and the most seconds that each takes.
const FLIGHTS: usize = 6;
const FLIGHT_SECONDS: f32 = 0.7;
/// The seconds for which a banner stays after play has resumed.
const LINGERING: f32 = 1.5;

#[derive(Default)]
pub struct Pauses {
    /// The banner, and the seconds that it has left.
    banner: Option<(Banner, f32)>,
    /// Whether the banner is about the current event.
    is_current: bool,
    /// The counts for this turn.
    banners: usize,
    flights: usize,
    /// The men of the last morale check that several took together. If they flee, they share one banner.
    checked_together: Vec<UnitId>,
}

impl Pauses {
    /// Begins an event that usually takes `seconds`. If it must not be hurried, returns how long it takes.
    pub fn begin(&mut self, view: &View, event: &BattleEvent, seconds: f32) -> Option<f32> {
        if let BattleEvent::BandCheck { men, .. } = event {
            self.checked_together = if men.len() > 1 { men.clone() } else { Vec::new() };
        }
        let is_announced = matches!(event, BattleEvent::Removed { unit, fate: Fate::FailedCheck } if self.checked_together.contains(unit));
        let banner = banners::of_event(view, event).filter(|_| !is_announced);
        self.is_current = banner.is_some();
        if let Some(banner) = banner {
            let pause = match banner.kind {
                Kind::Commander => Some(COMMANDER_PAUSE),
                Kind::Objective => Some(OBJECTIVE_PAUSE),
                Kind::Rout | Kind::Surrender | Kind::Departure => {
                    self.banners += 1;
                    PAUSES.get(self.banners - 1).copied()
                }
            };
            self.banner = Some((banner, LINGERING));
            return pause;
        }
        match event {
            BattleEvent::TurnBegan(_) => (self.banners, self.flights) = (0, 0),
            BattleEvent::Moved { gait: Gait::Flight(_), .. } if self.flights < FLIGHTS => {
                self.flights += 1;
                return Some(seconds.min(FLIGHT_SECONDS));
            }
            _ => {}
        }
        None
    }

    pub fn age(&mut self, seconds: f32) {
        self.banner =
            self.banner.take().map(|(banner, left)| (banner, left - seconds)).filter(|banner| banner.1 > 0.0);
    }

    pub fn banner(&self) -> Option<&Banner> {
        self.banner.as_ref().map(|banner| &banner.0)
    }

    pub fn announces_the_current_event(&self) -> bool {
        self.is_current && self.banner.is_some()
    }
}
