//! Resolves the names by which one part of a scenario refers to another: sub-commanders, goals and reinforcements.

use super::goal::MOST_GOALS;
use super::prelude::*;
use super::reinforcement::MOST_REINFORCEMENTS;

/// `written` gives each unit's side and its place in that army.
pub fn resolve(scenario: &mut Scenario, written: &[(Side, usize)], problems: &mut Vec<Problem>) {
    chain_of_command(scenario, written, problems);
    for side in Side::BOTH {
        let army = scenario.file.army(side).clone();
        let mut note = |place: Place, result: Result<(), String>| problems.extend(place.blame(result).err());
        let edge = army.withdraws.as_deref().map(Edge::find).transpose();
        note(Place::Withdraws(side), edge.map(|edge| scenario.withdraws_by[side] = edge));
        note(
            Place::Goal(side, MOST_GOALS),
            bounded("the number of a side's goals", army.goals.len(), 0..=MOST_GOALS).map(drop),
        );
        for (at, raw) in army.goals.iter().enumerate().take(MOST_GOALS) {
            let goal = raw.checked(scenario, side).map(|goal| {
                goal.units()
                    .iter()
                    .for_each(|id| Arc::make_mut(&mut scenario.units[id.index()]).is_named_in_a_goal = true);
                scenario.goals[side].push(goal);
            });
            note(Place::Goal(side, at), goal);
        }
        let count = bounded(
            "the number of a side's reinforcements",
            army.reinforcements.len(),
            0..=MOST_REINFORCEMENTS,
        );
        note(Place::Reinforcement(side, MOST_REINFORCEMENTS), count.map(drop));
        for (at, raw) in army.reinforcements.iter().enumerate().take(MOST_REINFORCEMENTS) {
            let group = raw.checked(scenario);
            // A group with a fault keeps its place, since units refer to it by its index.
            scenario.reinforcements[side].push(group.clone().unwrap_or_default());
            let is_used = army.recruits().any(|recruit| army.reinforcement_of(&recruit) == Ok(Some(at)));
            let unused = || format!("nobody `arrives` with \"{}\"", raw.name);
            note(
                Place::Reinforcement(side, at),
                group.and_then(|_| is_used.then_some(()).ok_or_else(unused)),
            );
        }
    }
}

/// A commander is a sub-commander if any unit is under him. An army has only one who is not.
fn chain_of_command(scenario: &mut Scenario, written: &[(Side, usize)], problems: &mut Vec<Problem>) {
    for (index, &(side, at)) in written.iter().enumerate() {
        let Some(Recruit::Unit(UnitFile { under: Some(name), .. })) = scenario.file.army(side).get(at) else {
            continue;
        };
        let chief = scenario.unit_named(&[side], &name).and_then(|chief| {
            require!(scenario.unit(chief).troop.is_commander(), "\"{name}\" is not a commander");
            require!(!scenario.units[index].troop.is_commander(), "a commander is not `under` another");
            Ok(chief)
        });
        match Place::Unit(side, at).blame(chief) {
            Ok(chief) => {
                Arc::make_mut(&mut scenario.units[index]).under = Some(chief);
                Arc::make_mut(&mut scenario.units[chief.index()]).is_sub_commander = true;
            }
            Err(problem) => problems.push(problem),
        }
    }
    for side in Side::BOTH {
        let units = written.iter().zip(&scenario.units);
        let chiefs = units
            .filter(|(_, unit)| unit.side == side && unit.troop.is_commander() && !unit.is_sub_commander);
        let cause =
            "an army has only one commander; put some units `under` this one to make him a sub-commander";
        problems.extend(
            chiefs
                .skip(1)
                .map(|(&(_, at), _)| Problem { place: Place::Unit(side, at), cause: cause.to_owned() }),
        );
    }
}

impl ScenarioFile {
    /// Changes every reference to a unit that has been given a new name.
    pub fn rename_unit(&mut self, owner: Side, was: &str, now: &str) {
        for side in Side::BOTH {
            let ArmyFile { goals, reinforcements, units, .. } = self.army_mut(side);
            let named = goals.iter_mut().flat_map(|goal| match goal {
                GoalFile::Escort { units, .. } if side == owner => &mut units[..],
                GoalFile::Protect(name) if side == owner => std::slice::from_mut(name),
                GoalFile::Kill(name) if side != owner => std::slice::from_mut(name),
                _ => &mut [],
            });
            let falls = reinforcements.iter_mut().filter_map(|it| {
                if let Some(TriggerFile::Fall(name)) = &mut it.after { Some(name) } else { None }
            });
            let chiefs = units.iter_mut().filter(|_| side == owner).filter_map(|unit| unit.under.as_mut());
            named
                .chain(falls)
                .chain(chiefs)
                .filter(|name| *name == was)
                .for_each(|name| now.clone_into(name));
        }
    }

    /// Changes every reference to an objective that has been given a new name.
    pub fn rename_objective(&mut self, was: &str, now: &str) {
        for ArmyFile { goals, reinforcements, .. } in [&mut self.red, &mut self.blue] {
            let named = goals.iter_mut().filter_map(|goal| match goal {
                GoalFile::Hold { objective: name, .. } | GoalFile::Escort { to: name, .. } => Some(name),
                _ => None,
            });
            let taken = reinforcements.iter_mut().filter_map(|it| {
                if let Some(TriggerFile::Taken(name)) = &mut it.after { Some(name) } else { None }
            });
            named.chain(taken).filter(|name| *name == was).for_each(|name| now.clone_into(name));
        }
    }
}
