//! Three lines on what changed in a turn, and the score.

use super::prelude::*;
use crate::battle::{Fate, FleeingKind};

/// A line names at most this many units, and counts the rest.
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub title: String,
    /// What became of Red's army, of Blue's, and of the objectives.
    pub lines: [String; 3],
}

/// What has become of a unit, the most serious first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    CommanderLost,
    Destroyed,
    Surrendered,
    Left,
    Routed,
    Retreated,
    Rallied,
}

impl Change {
    fn words(self) -> &'static str {
        match self {
            Self::CommanderLost => "lost",
            Self::Destroyed => "fell",
            Self::Surrendered => "surrendered",
            Self::Left => "left the field",
            Self::Routed => "routed",
            Self::Retreated => "retreated",
            Self::Rallied => "rallied",
        }
    }
}

/// The changes so far in the current turn. It reads the events that one viewer may see.
#[derive(Default)]
pub struct Tally {
    turn: u32,
    killed: [u32; 2],
    changes: Vec<(Change, UnitId)>,
    objectives: Vec<(Side, usize)>,
    headlines: Vec<String>,
}

impl Tally {
    /// Counts an event. If it ends a turn, returns that turn's summary.
    pub fn note(&mut self, scenario: &Scenario, event: &BattleEvent) -> Option<Summary> {
        use BattleEvent as E;
        match *event {
            E::TurnBegan(turn) => {
                return std::mem::replace(self, Self { turn, ..Self::default() }).summary(scenario);
            }
            E::Ended(_) => return self.summary(scenario),
            E::Fell { unit, ref figures } => self.killed[scenario.unit(unit).side] += figures.len() as u32,
            E::Broke { unit, kind: FleeingKind::Rout, .. } => self.change(unit, Change::Routed),
            E::Broke { unit, .. } => self.change(unit, Change::Retreated),
            E::Rallied { unit, .. } | E::RallyUnderAttack { unit, rallied: true, .. } => {
                self.change(unit, Change::Rallied)
            }
            E::Removed { fate: Fate::Dismissed, .. } => {}
            E::Removed { unit, fate } => {
                let change = match fate {
                    _ if scenario.unit(unit).troop.is_commander() => Change::CommanderLost,
                    Fate::Destroyed | Fate::LostWithUnit => Change::Destroyed,
                    Fate::Surrendered | Fate::CutOff | Fate::Taken | Fate::Disarmed => Change::Surrendered,
                    _ => Change::Left,
                };
                self.change(unit, change)
            }
            E::Module(ref event) => self.headlines.extend(super::modules::words(event).headline(scenario)),
            E::ObjectiveTaken { objective, side } => self.objectives.push((side, objective as usize)),
            _ => {}
        }
        None
    }

    /// Only a unit's latest change is kept.
    fn change(&mut self, unit: UnitId, change: Change) {
        self.changes.retain(|other| other.1 != unit);
        self.changes.push((change, unit));
    }

    fn summary(&self, scenario: &Scenario) -> Option<Summary> {
        let [red, blue] = Side::BOTH.map(|side| self.army(scenario, side));
        let title = format!("{} {} in brief", scenario.options.turn_title(), self.turn);
        (self.turn > 0).then(|| Summary { title, lines: [red, blue, self.ground(scenario)] })
    }

    fn army(&self, scenario: &Scenario, side: Side) -> String {
        let mut changes: Vec<_> =
            self.changes.iter().copied().filter(|change| scenario.unit(change.1).side == side).collect();
        changes.sort();
        let killed = match self.killed[side] {
            0 => "nobody killed".to_owned(),
            killed => format!("{} killed", count(killed, "figure", "figures")),
        };
        let (named, others) = changes.split_at(changes.len().min(MOST_NAMED));
        let named =
            named.iter().map(|&(change, unit)| format!("{} {}", scenario.unit(unit).name, change.words()));
        let counted = others
            .chunk_by(|a, b| a.0 == b.0)
            .map(|alike| format!("{} more {}", alike.len(), alike[0].0.words()));
        format!("{} had {}.", side.title(), list([killed].into_iter().chain(named).chain(counted), "; "))
    }

    fn ground(&self, scenario: &Scenario) -> String {
        let took = Side::BOTH.into_iter().filter_map(|side| {
            let taken = self.objectives.iter().filter(|taken| taken.0 == side);
            let names = list(taken.map(|taken| &scenario.objectives[taken.1].0), " and ");
            (!names.is_empty()).then(|| format!("{} took {names}.", side.title()))
        });
        let took = list(self.headlines.iter().cloned().chain(took), " ");
        if !took.is_empty() {
            took
        } else if scenario.objectives.is_empty() {
            let turn = scenario.options.turn_title().to_lowercase();
            format!(
                "{} of at most {} fought.",
                count(self.turn, &turn, &format!("{turn}s")),
                scenario.file.turns
            )
        } else {
            "No objective changed hands.".to_owned()
        }
    }
}

impl Summary {
    pub fn entry(&self) -> Entry {
        Entry::new(None, &self.title, &[], self.lines.iter().map(Line::result))
    }
}

/// The two things that decide the battle: the objectives that a side holds, and the share of its points lost.
pub fn score(view: &View, side: Side) -> String {
    let lost = percent(view.points_lost(side) / view.scenario.points(side));
    let held = view.progress.held.iter().filter(|&&holder| holder == Some(side)).count();
    match view.progress.held.len() {
        0 => format!("{} has lost {lost} of its points", side.title()),
        all => {
            let all = count(all as u32, "objective", "objectives");
            format!("{} holds {held} of {all}, and has lost {lost}", side.title())
        }
    }
}
