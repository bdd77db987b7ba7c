//! What each side may know. The table, the events and the results of orders are all filtered here before a player sees
//! them, and all text shown to him is made from the filtered data.

mod filter;
mod table;

pub use filter::EventFilter;

use super::prelude::*;
use crate::rules::ability::Invisibility;
use crate::scenario::{Ground, UnitSpec};

/// Who is looking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Viewer {
    #[default]
    Referee,
    Side(Side),
    /// Both players at once. They see only what each of them may see.
    Both,
}

impl Viewer {
    pub fn is_privy_to(self, side: Side) -> bool {
        self == Self::Referee || self == Self::Side(side)
    }
}

pub fn is_in_cover(ground: &Ground, body: &Rect) -> bool {
    ground.has(body.center, TerrainKind::is_soft_cover)
}

pub fn starts_hidden(scenario: &Scenario, spec: &UnitSpec) -> bool {
    let in_cover = || is_in_cover(&scenario.ground, &spec.layout().body(spec.pose));
    let is_invisible =
        spec.troop.invisibility().is_some_and(|how| how != Invisibility::InCover || in_cover());
    spec.reserve.is_none() && spec.arrives.is_none() && (spec.in_ambush || is_invisible)
}

/// Tracks which unit ids are phantasms, by reading a battle's events.
#[derive(Clone, Debug, Default)]
pub struct Phantasms(Vec<UnitId>);

impl Phantasms {
    pub fn note(&mut self, event: &BattleEvent) {
        if let BattleEvent::Summoned { unit, illusory: true, original, exchanged, .. } = *event {
            self.0.retain(|&other| other != unit);
            self.0.push(original.filter(|_| exchanged).unwrap_or(unit));
        }
    }

    pub fn contains(&self, unit: UnitId) -> bool {
        self.0.contains(&unit)
    }
}
