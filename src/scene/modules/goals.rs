//! Log text and display for `battle::modules::goals`.

use crate::battle::modules::goals::{AT_THE_EDGE, Event, Status, Verdict, statuses};

use crate::scenario::goal::Goal;
use crate::scenario::{Destination, Edge};
use crate::scene::prelude::*;

/// A victory condition, as an order.
pub fn in_words(scenario: &Scenario, goal: &Goal) -> String {
    let (name, place) =
        (|unit: UnitId| scenario.unit(unit).name.as_str(), |at: usize| &scenario.objectives[at].0);
    match *goal {
        Goal::Hold { objective, turns } => {
            format!("hold {} for {}", place(objective), count(turns, "turn", "turns"))
        }
        Goal::Leave { edge, percent } => format!("get {percent}% away to the {}", edge.name()),
        Goal::Escort { ref units, to, count } => {
            let whom = match units[..] {
                [unit] => name(unit).to_owned(),
                _ if units.iter().all(|&unit| scenario.unit(unit).is_wagon) => {
                    format!("{count} of {} wagons", units.len())
                }
                _ => format!("{count} of {}", list(units.iter().map(|&unit| name(unit)), ", ")),
            };
            match to {
                Destination::Edge(edge) => format!("escort {whom} to the {} edge", edge.name()),
                Destination::Objective(at) => format!("escort {whom} to {}", place(at)),
            }
        }
        Goal::Kill(unit) => format!("kill {}", name(unit)),
        Goal::Protect(unit) => format!("protect {}", name(unit)),
        Goal::Survive => format!("last to the end of turn {}", scenario.file.turns),
    }
}

/// How a victory condition stands, in a word or two.
pub fn standing(view: &View, status: Status) -> String {
    let Status { done, needs, .. } = status;
    match (status.verdict, status.goal) {
        (Verdict::Met, _) => "done".to_owned(),
        (Verdict::Failed, _) => "failed".to_owned(),
        (_, Goal::Hold { .. }) => format!("{done} of {needs}"),
        (_, Goal::Leave { .. }) => format!("{done}% so far"),
        (_, Goal::Escort { units, .. }) => {
            let lost = units
                .iter()
                .filter(|&&unit| view[unit].morale.fate.is_some_and(|fate| fate.is_a_loss()))
                .count();
            format!("{done} safe, {lost} lost")
        }
        (_, Goal::Kill(_) | Goal::Protect(_)) => "alive".to_owned(),
        (_, Goal::Survive) => {
            format!("{} to go", view.scenario.file.turns + 1 - view.turn().clamp(1, view.scenario.file.turns))
        }
    }
}

pub(super) fn exit(view: &View, side: Side, edge: Edge) -> [Sign; 2] {
    let (line, ink) = (edge.line(view.ground().size), Ink::Of(side));
    let band = Rect {
        center: line.center - edge.outward() * AT_THE_EDGE / 2.0,
        half: line.half.with_x(AT_THE_EDGE / 2.0),
        ..line
    };
    let at = band.center + line.forward * line.half.y / 2.0;
    [
        Sign::Area { outline: band.corners().to_vec(), ink, fill: 0.18 },
        Sign::Label { at, text: format!("{}'s way out", side.title()), ink },
    ]
}

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        let (Self::Held { side, .. } | Self::Decided { side, .. }) = *self;
        Some(Entry::new(Some(side), "Victory condition", &[], [Line::result(self.headline(narrator.0)?)]))
    }

    fn headline(&self, scenario: &Scenario) -> Option<String> {
        Some(match *self {
            Self::Held { side, objective, turns, needs } => {
                let (side, place) = (side.title(), &scenario.objectives[objective as usize].0);
                if turns == 0 {
                    format!("{side}'s hold on {place} is broken.")
                } else {
                    format!("{side} has held {place} for {turns} of {}.", count(needs, "turn", "turns"))
                }
            }
            Self::Decided { side, goal, is_met } => {
                let task = in_words(scenario, &scenario.goals[side][goal as usize]);
                format!("{} has {} to {task}.", side.title(), if is_met { "managed" } else { "failed" })
            }
        })
    }

    fn condition(view: &View, unit: &Unit) -> Option<&'static str> {
        (unit.spec.is_named_in_a_goal && !unit.spec.is_wagon).then_some(())?;
        let mut goals = view
            .scenario
            .goals
            .iter()
            .flatten()
            .filter(|goal| goal.units().contains(&view.scenario.original(unit.id)));
        goals.next().map(|goal| if matches!(goal, Goal::Escort { .. }) { "escorted" } else { "must live" })
    }

    fn table_signs(view: &View) -> Vec<Sign> {
        let exits = Side::BOTH.into_iter().flat_map(|side| {
            statuses(view, side).filter_map(move |it| match *it.goal {
                Goal::Leave { edge, .. } | Goal::Escort { to: Destination::Edge(edge), .. } => {
                    Some(exit(view, side, edge))
                }
                _ => None,
            })
        });
        exits.flatten().collect()
    }
}
