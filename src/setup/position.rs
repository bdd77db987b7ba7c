//! Makes a scenario from a battle's current position. Fatigue, morale, wounds and active spells are not kept.

use super::prelude::*;
use super::{find_room, names};
use crate::battle::modules::goals;
use crate::battle::scale::man_to_man::doors;
use crate::battle::{Unit, View};
use crate::rules::Inches;
use crate::rules::man_to_man::Weapon;

/// The scenario holds only what `view` shows, so it reveals nothing hidden.
pub fn scenario_of(view: &View) -> ScenarioFile {
    let (scenario, turn) = (&view.scenario, view.turn().max(1));
    let mut file = ScenarioFile {
        turns: (scenario.file.turns + 1).saturating_sub(turn).max(1),
        rules: scenario.options.changes(),
        terrain: terrain(view),
        siege: super::siege::as_it_stands(view),
        ..scenario.file.clone()
    };
    if view.turn() > 0 {
        file.name = format!("{}, turn {turn}", file.name);
    }
    for (objective, held) in file.objectives.iter_mut().zip(&view.progress.held) {
        objective.held = held.map(|side| side.name().to_owned());
    }
    let as_written: Vec<_> =
        Side::BOTH.into_iter().flat_map(|side| scenario.file.army(side).recruits()).collect();
    Side::BOTH.into_iter().for_each(|side| file.army_mut(side).rewrite(|_, _| None));
    // Fliers and figures that have joined a unit come last, so that they are the ones moved if bases overlap.
    let mut units: Vec<_> =
        view.units.iter().filter(|unit| unit.is_alive() && !unit.presence.illusory).collect();
    // An undetected illusion is written as a copy of its original. The two are sorted by position, so that the order
    // does not reveal which is real.
    let original = |unit: &Unit| scenario.original(unit.id);
    let comes_last = |unit: &Unit| unit.joined_to.is_some() || unit.is_aloft();
    units.sort_by_key(|unit| (comes_last(unit), original(unit), Inches::new(unit.body.center.element_sum())));
    for unit in units {
        let recruit =
            as_written.get(original(unit).index()).cloned().unwrap_or_else(|| Recruit::plain(&unit.spec));
        let recruit = match with_current_state(recruit, unit) {
            Recruit::Figure(man) => Recruit::Figure(names::give_name(man, &[], &[&file.red, &file.blue])),
            unit => unit,
        };
        let center = view.bearer(unit).body.center;
        file.army_mut(unit.side()).push(recruit.placed_at(Some((center, unit.pose.facing.degrees()))));
    }
    for (unit, recruit) in view.units.iter().zip(&as_written).filter(|(unit, _)| unit.is_to_come()) {
        file.army_mut(unit.side()).push(recruit.clone());
    }
    keep_references(&mut file, view);
    make_room(&mut file, scenario);
    file
}

/// Counts the turns of goals and reinforcements from now, and drops whatever names a unit that has gone.
fn keep_references(file: &mut ScenarioFile, view: &View) {
    let (past, left) = (view.turn().max(1) - 1, file.turns);
    for side in Side::BOTH {
        let army = file.army_mut(side);
        army.free_leaderless_units();
        army.reinforcements
            .iter_mut()
            .for_each(|group| group.turn = group.turn.map(|turn| turn.saturating_sub(past).clamp(1, left)));
        for (goal, status) in army.goals.iter_mut().zip(goals::statuses(view, side)) {
            let rest = status.needs.saturating_sub(status.done).max(1);
            match goal {
                GoalFile::Hold { turns, .. } => *turns = rest.min(left),
                GoalFile::Escort { units, count, .. } => {
                    *units = status
                        .goal
                        .units()
                        .iter()
                        .map(|&id| &view[id])
                        .filter(|it| it.is_alive() || it.is_to_come())
                        .map(|it| it.name().to_owned())
                        .collect();
                    *count = Some(rest.min(units.len() as u32));
                }
                _ => {}
            }
        }
    }
    let validator = Validator::of(file.clone(), view.scenario.rulebook.clone(), view.scenario.scale);
    for problem in validator.problems.iter().rev() {
        match problem.place {
            Place::Goal(side, at) => _ = file.army_mut(side).goals.remove(at),
            Place::Reinforcement(side, at) => {
                let army = file.army_mut(side);
                // Its trigger names a unit that has gone, or else all of it has arrived.
                army.reinforcements[at].after = None;
                if army.recruits().all(|recruit| army.reinforcement_of(&recruit) != Ok(Some(at))) {
                    army.reinforcements.remove(at);
                }
            }
            _ => {}
        }
    }
}

fn with_current_state(mut recruit: Recruit, unit: &Unit) -> Recruit {
    let (hidden, arrives) = recruit.entrance_mut();
    (*hidden, *arrives) = (*hidden && unit.is_hidden(), None);
    if unit.presence.spells_unknown {
        *recruit.gear_mut().1 = unit.spells().map(|spell| spell.name().to_owned()).collect();
    }
    match (&mut recruit, unit.man()) {
        (Recruit::Unit(raw), _) if !unit.troop().is_lone() => {
            let (figures, files, formation) = (unit.strength(), unit.layout.files, unit.ranks.formation);
            raw.figures = Some(figures);
            raw.keep_mixed_figures(&unit.figures.iter().map(|it| unit.type_of(it.id)).collect::<Vec<_>>());
            if unit.troop().has_ranks() {
                // Losses can leave a square or a column too small to be one.
                let kept = formation != Formation::Line && formation.allows(figures, files);
                (raw.files, raw.formation) = (Some(files), kept.then(|| formation.name().to_owned()));
            }
            raw.name = (unit.name() != unit.troop().title).then(|| unit.name().to_owned());
        }
        (Recruit::Figure(raw), Some(man)) if raw.mount.is_some() && man.mount.is_none() => {
            let weapons = man.weapons.iter().filter(|&&weapon| weapon != Weapon::Dagger);
            let mut weapons = weapons.map(|weapon| weapon.name().to_owned());
            (raw.weapon, raw.spares) = (weapons.next(), weapons.collect());
            (raw.mount, raw.barded, raw.pace) = (None, false, None);
            raw.troops.take_if(|_| unit.troop().rides().is_none());
            raw.with.retain(|piece| !crate::rules::names::same(piece, "knight"));
        }
        _ => {}
    }
    recruit
}

/// The current terrain: it includes planted stakes, the damage to each door's bar, and what spells have moved or
/// hidden.
fn terrain(view: &View) -> Vec<FeatureFile> {
    let (mut terrain, changes) = (view.scenario.file.terrain.clone(), view.scenario.terrain_changes());
    for (at, door) in (0..).zip(&mut terrain) {
        if view.progress.open_doors.contains(&at) {
            (door.barred, door.defense) = (None, None);
        } else if view.progress.door_hits.contains(&at) {
            door.defense = doors::defense_left(view, at);
        }
    }
    changes.moved.iter().for_each(|&(at, by)| terrain[at as usize].shape.shift(by.vector()));
    let shown = (0..).zip(terrain).filter(|(at, _)| !changes.hidden.contains(at)).map(|(_, feature)| feature);
    shown
        .chain(changes.added.iter().filter(|added| added.kind != TerrainKind::Barricade).map(patch))
        .collect()
}

fn patch(patch: &Patch) -> FeatureFile {
    let region = patch.region();
    let shape = if matches!(patch.kind, TerrainKind::Stakes | TerrainKind::Rubble | TerrainKind::Bridge) {
        ShapeFile::Polygon(region.outline().iter().copied().map(written).collect())
    } else {
        let size = (patch.size.0.get(), patch.size.1.get());
        ShapeFile::Oval { at: written(region.middle()), size, angle: patch.pose.facing.degrees() }
    };
    FeatureFile::new(if patch.kind == TerrainKind::Rubble { TerrainKind::Rough } else { patch.kind }, shape)
}

/// Moves any unit that stands where none may start, such as a flier, a rider or a man in a doorway, to the nearest
/// free place.
fn make_room(file: &mut ScenarioFile, scenario: &Scenario) {
    for _ in 0..file.red.len() + file.blue.len() {
        let validator = Validator::of(file.clone(), scenario.rulebook.clone(), scenario.scale);
        let moved = validator.problems.iter().find_map(|problem| {
            let Place::Unit(side, at) = problem.place else { return None };
            let stand = file.army(side).get(at)?.stand()?;
            Some((side, at, find_room(&validator, validator.spec(side, at)?, stand)?, stand.1))
        });
        let Some((side, at, center, facing)) = moved else { return };
        file.army_mut(side).place(at, center, facing);
    }
}
