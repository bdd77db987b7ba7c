//! How each victory condition stands.

use crate::battle::core::prelude::*;
use crate::scenario::goal::Goal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Open,
    Met,
    Failed,
}

#[derive(Clone, Copy, Debug)]
pub struct Status<'a> {
    /// Its index among its side's goals.
    pub index: usize,
    pub goal: &'a Goal,
    pub verdict: Verdict,
    /// The turns, the percentage or the units so far, and how many are needed.
    pub done: u32,
    pub needs: u32,
}

pub(super) fn turns_held(view: &View, side: Side, objective: usize) -> u32 {
    view.progress.modules.goals[side].get(objective).copied().unwrap_or(0)
}

fn status<'a>(view: &View, side: Side, index: usize, goal: &'a Goal) -> Status<'a> {
    let fate = |unit: UnitId| view.real(&view[unit]).morale.fate;
    let is_lost = |unit: UnitId| fate(unit).is_some_and(Fate::is_a_loss);
    let percent = |points: f64| (100.0 * points / view.scenario.points(side) + 1e-6) as u32;
    let (done, needs, is_hopeless) = match *goal {
        Goal::Hold { objective, turns } => (turns_held(view, side, objective), turns, false),
        Goal::Leave { percent: needs, .. } => {
            let gone = view.starting_units(side).filter(|unit| unit.morale.fate == Some(Fate::Left));
            let away = percent(gone.map(|unit| unit.spec.worth(unit.allegiance.detached)).sum());
            (away, needs, percent(view.scenario.points(side) - view.points_lost(side)) < needs)
        }
        Goal::Escort { ref units, count, .. } => {
            let safe = units.iter().filter(|&&unit| fate(unit) == Some(Fate::Left)).count() as u32;
            let coming = units.iter().filter(|&&unit| fate(unit).is_none()).count() as u32;
            (safe, count, safe + coming < count)
        }
        Goal::Kill(unit) => (u32::from(is_lost(unit)), 1, fate(unit).is_some()),
        Goal::Protect(unit) => (0, 1, is_lost(unit)),
        Goal::Survive => (0, 1, false),
    };
    let verdict = match done >= needs {
        true => Verdict::Met,
        false if is_hopeless => Verdict::Failed,
        false => Verdict::Open,
    };
    Status { index, goal, verdict, done, needs }
}

pub fn statuses(view: &View, side: Side) -> impl Iterator<Item = Status<'_>> {
    view.scenario.goals[side].iter().enumerate().map(move |(index, goal)| status(view, side, index, goal))
}
