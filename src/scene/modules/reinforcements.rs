//! Log text and display for `battle::modules::reinforcements`.

use crate::battle::modules::reinforcements::{Event, Group, expected, waiting};
use crate::rules::names::capital;
use crate::scenario::{Reinforcement, Trigger};
use crate::scene::prelude::*;

fn of(scenario: &Scenario, (side, at): Group) -> &Reinforcement {
    &scenario.reinforcements[side][at as usize]
}

/// When a group comes, such as "from turn 3, on 4+".
pub fn terms(scenario: &Scenario, group: &Reinforcement) -> String {
    let turn = match group.roll.is_none() && group.after.is_none() {
        true => Some(format!("on turn {}", group.turn)),
        false => (group.turn > 1).then(|| format!("from turn {}", group.turn)),
    };
    let after = group.after.map(|trigger| match trigger {
        Trigger::FirstBlood => "after first blood".to_owned(),
        Trigger::Losses(percent) => format!("after {percent}% losses"),
        Trigger::Fall(unit) => format!("after the fall of {}", scenario.unit(unit).name),
        Trigger::Taken(objective) => format!("once {} is taken", scenario.objectives[objective].0),
    });
    list([turn, after, group.roll.map(|roll| format!("on {roll}+"))].into_iter().flatten(), ", ")
}

impl Words for Event {
    fn entry(&self, narrator: &Narrator) -> Option<Entry> {
        match *self {
            Self::Called { group, die, comes } => {
                let Reinforcement { name, roll, edge, .. } = of(narrator.0, group);
                let roll =
                    die.zip(*roll).map(|(die, needs)| Line::hits([(die, comes)], format!("needs {needs}+")));
                let way = edge.map_or(String::new(), |edge| format!(" from the {}", edge.name()));
                let news = if comes {
                    format!("Reinforcements arrive{way}: {name}.")
                } else {
                    format!("No sign yet of {name}.")
                };
                Some(Entry::new(
                    Some(group.0),
                    "Reinforcements",
                    &[],
                    roll.into_iter().chain([Line::result(news)]),
                ))
            }
            Self::Arrived { unit, .. } => narrator.remark(&[unit], "come on to the table"),
        }
    }

    fn seconds(&self) -> f32 {
        if matches!(self, Self::Arrived { .. }) { 0.25 } else { 1.4 }
    }

    fn headline(&self, scenario: &Scenario) -> Option<String> {
        let Self::Called { group, comes: true, .. } = *self else { return None };
        Some(format!("{} is reinforced by {}.", group.0.title(), of(scenario, group).name))
    }

    fn calls(&self, prompter: &RollPrompter) -> Vec<Call> {
        let Self::Called { group, die: Some(_), .. } = *self else { return Vec::new() };
        let Reinforcement { name, roll, .. } = of(prompter.0, group);
        vec![Call {
            side: Some(group.0),
            ..prompter.open("Reinforcements", 1, format!("{name}: {}+ arrives", roll.unwrap_or(1)))
        }]
    }

    /// Marks where each group will come.
    fn table_signs(view: &View) -> Vec<Sign> {
        let signs = expected(view).filter_map(|(group, it)| {
            let (body, ink) = (waiting(view, group).next()?.spec.body(), Ink::Of(group.0));
            let text = format!("{}, {}", capital(&it.name), terms(&view.scenario, it));
            let arrow = Sign::Arrow {
                from: body.center - body.forward * body.half.y,
                to: body.front() + body.forward * 1.5,
                ink,
            };
            Some([arrow, Sign::Label { at: body.center, text, ink }])
        });
        signs.flatten().collect()
    }
}
