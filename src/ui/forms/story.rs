//! The fields for a victory condition and for a group of reinforcements.

use super::entrance::own_name;
use super::{capital, list, named, number, optional_list, switch, text};
use crate::scenario::{Edge, GoalFile, ReinforcementFile, TriggerFile};
use crate::ui::prelude::*;

/// Replaces `value` with any of `names` that the player chooses.
fn one_of<'a>(ui: &mut Ui, label: &str, value: &mut String, names: impl Iterator<Item = &'a str>) {
    if let Some(name) = list(ui, label, &capital(value), names.map(|name| (capital(name), name))) {
        name.clone_into(value);
    }
}

fn objectives(scenario: &Scenario) -> impl Iterator<Item = &str> {
    scenario.objectives.iter().map(|it| it.0.as_str())
}

fn units(scenario: &Scenario, side: Side) -> impl Iterator<Item = &str> {
    scenario.army(side).map(|unit| unit.name.as_str())
}

fn edges<'a>() -> impl Iterator<Item = &'a str> {
    Edge::ALL.into_iter().map(|edge| edge.name())
}

/// One victory condition of each kind that the scenario has the flags and the troops for.
pub fn new_goals(scenario: &Scenario, side: Side) -> Vec<(String, GoalFile)> {
    let chief = |side| {
        let is_chief =
            |unit: &&crate::scenario::UnitSpec| unit.troop.is_commander() || unit.troop.is_lone_creature();
        scenario.army(side).find(is_chief).or(scenario.army(side).next()).map(|unit| unit.name.clone())
    };
    let wagons: Vec<_> =
        scenario.army(side).filter(|unit| unit.is_wagon).map(|unit| unit.name.clone()).collect();
    let wards = if wagons.is_empty() { chief(side).map(|name| vec![name]) } else { Some(wagons) };
    let edge = [Edge::North, Edge::South][side].name().to_owned();
    let goals = [
        (
            "Hold a place",
            objectives(scenario)
                .next()
                .map(|name| GoalFile::Hold { objective: name.to_owned(), turns: scenario.file.turns.min(3) }),
        ),
        ("Leave by an edge", Some(GoalFile::Leave { edge: edge.clone(), percent: 50 })),
        ("Escort", wards.map(|units| GoalFile::Escort { units, to: edge, count: None })),
        ("Kill", chief(side.other()).map(GoalFile::Kill)),
        ("Protect", chief(side).map(GoalFile::Protect)),
        ("Survive", Some(GoalFile::Survive)),
    ];
    goals.into_iter().filter_map(|(title, goal)| Some((title.to_owned(), goal?))).collect()
}

pub fn goal(ui: &mut Ui, goal: &mut GoalFile, scenario: &Scenario, side: Side) {
    match goal {
        GoalFile::Hold { objective, turns } => {
            one_of(ui, "Hold", objective, objectives(scenario));
            number(ui, "Turns running", turns, 1..=scenario.file.turns.max(1), 1.0);
        }
        GoalFile::Leave { edge, percent } => {
            one_of(ui, "Leave by", edge, edges());
            number(ui, "Percent", percent, 1..=100, 10.0);
        }
        GoalFile::Escort { units: wards, to, count } => {
            one_of(ui, "Escort to", to, edges().chain(objectives(scenario)));
            ui.horizontal_wrapped(|ui| wards.retain(|name| !switch(ui, name, &mut true)));
            let mut added = None;
            own_name(
                ui,
                "Add",
                &mut added,
                "Choose whom",
                units(scenario, side).filter(|name| !wards.iter().any(|it| it == name)),
            );
            wards.extend(added);
            let all = wards.len().max(1) as u32;
            count.take_if(|count| *count >= all);
            super::optional_number(ui, "Must arrive", count, all, 1..=all);
        }
        GoalFile::Kill(name) => one_of(ui, "Kill", name, units(scenario, side.other())),
        GoalFile::Protect(name) => one_of(ui, "Protect", name, units(scenario, side)),
        GoalFile::Survive => _ = ui.label("Survive to the end of the last turn."),
    }
}

fn trigger_title(trigger: &TriggerFile) -> String {
    match trigger {
        TriggerFile::FirstBlood => "First blood".to_owned(),
        TriggerFile::Losses(percent) => format!("Losing {percent}%"),
        TriggerFile::Fall(name) => format!("The fall of {name}"),
        TriggerFile::Taken(name) => format!("The taking of {name}"),
    }
}

pub fn reinforcement(ui: &mut Ui, group: &mut ReinforcementFile, scenario: &Scenario) {
    text(ui, "Name", &mut group.name);
    super::optional_number(ui, "From turn", &mut group.turn, 1, 1..=scenario.file.turns.max(1));
    let on = |roll: u8| format!("{roll}+ on a die, each turn");
    if let Some(roll) = optional_list(
        ui,
        "Needs",
        &group.roll.map_or("No roll".to_owned(), on),
        "No roll",
        (2..=6).map(|roll| (on(roll), roll)),
    ) {
        group.roll = roll;
    }
    let losses = [10, 25, 40].map(TriggerFile::Losses);
    let taken = objectives(scenario).map(|name| TriggerFile::Taken(name.to_owned()));
    let falls = scenario
        .starting_units()
        .filter(|unit| unit.arrives.is_none())
        .map(|unit| TriggerFile::Fall(unit.name.clone()));
    let triggers = [TriggerFile::FirstBlood]
        .into_iter()
        .chain(losses)
        .chain(taken)
        .chain(falls)
        .map(|it| (trigger_title(&it), it));
    if let Some(after) = optional_list(
        ui,
        "Only after",
        &group.after.as_ref().map_or("Nothing".to_owned(), trigger_title),
        "Nothing",
        triggers,
    ) {
        group.after = after;
    }
    named(ui, "By the edge", &mut group.edge, "None: where they stand", edges());
}
