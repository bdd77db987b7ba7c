//! What an ambush, a rearguard action, an escort and a relief add to a quick battle.

use super::Goal;
use super::goal::OBJECTIVE_POSITIONS;
use super::prelude::*;
use crate::geometry::Angle;

/// The percentage of its army that must get past a rearguard, and the turns for which a relief's manor must be held.
pub const BREAKTHROUGH: u32 = 40;
pub const RELIEF_HOLD: u32 = 2;
const WAGONS: [&str; 3] = ["Corn Wagon", "Wine Wagon", "Pay Wagon"];
const ENVOY: &str = "The Envoy";
const RELIEF: &str = "the relief";
/// The most men who hide in one patch of brush.
const MOST_HIDDEN: usize = 7;

pub fn hiding_places(table: Vector) -> [Vector; 3] {
    OBJECTIVE_POSITIONS.map(|share| table * Vector::new(share, 0.5))
}

/// Adds those who are to be escorted.
pub fn add_wards(file: &mut ScenarioFile, goal: Goal, defender: Side, scale: Scale) {
    let army = file.army_mut(defender);
    match (goal, scale) {
        (Goal::Escort, Scale::Mass) => army.units.extend(WAGONS.map(|name| UnitFile {
            troops: "wagon".to_owned(),
            name: Some(name.to_owned()),
            ..UnitFile::default()
        })),
        (Goal::Escort, Scale::Skirmish) => army.figures.push(FigureFile {
            name: ENVOY.to_owned(),
            pace: Some((6.0, 6.0)),
            ..FigureFile::default()
        }),
        _ => {}
    }
}

/// Sets the victory conditions, the reinforcements and the ambush. `home` is the defender's edge.
pub fn set(file: &mut ScenarioFile, goal: Goal, defender: Side, home: Edge, seed: u64) {
    let far = if home == Edge::North { Edge::South } else { Edge::North };
    let (attacker, to) = (defender.other(), far.name().to_owned());
    match goal {
        Goal::Pitched | Goal::Hill | Goal::Crossing | Goal::Raid => {}
        Goal::Ambush => hide(file, attacker, home, seed),
        Goal::Rearguard => {
            file.army_mut(attacker).goals =
                vec![GoalFile::Leave { edge: home.name().to_owned(), percent: BREAKTHROUGH }];
            file.army_mut(defender).goals = vec![GoalFile::Survive];
        }
        Goal::Escort => {
            let (names, count) =
                if file.scale() == Scale::Mass { (&WAGONS[..], Some(2)) } else { (&[ENVOY][..], None) };
            let units = names.iter().map(|&name| name.to_owned()).collect();
            file.army_mut(defender).goals = vec![GoalFile::Escort { units, to, count }];
        }
        Goal::Relief => {
            let objective = file.objectives[0].name.clone();
            file.army_mut(attacker).goals = vec![GoalFile::Hold { objective, turns: RELIEF_HOLD }];
            hold_back(file.army_mut(defender), home);
        }
    }
}

/// Makes every other unit a part of the relief.
fn hold_back(army: &mut ArmyFile, edge: Edge) {
    army.goals = vec![GoalFile::Survive];
    let mut has_relief = false;
    army.rewrite(|at, mut recruit| {
        let is_commander = matches!(&recruit, Recruit::Unit(unit) if unit.troops == "commander");
        *recruit.entrance_mut().1 = (at % 2 == 1 && !is_commander).then(|| RELIEF.to_owned());
        has_relief |= recruit.arrives().is_some();
        Some(recruit)
    });
    let edge = Some(edge.name().to_owned());
    let relief =
        ReinforcementFile { name: RELIEF.to_owned(), turn: Some(2), roll: Some(3), edge, after: None };
    army.reinforcements.extend(has_relief.then_some(relief));
}

/// Hides some of a side's foot in two of the patches of brush, chosen by lot, facing the enemy's edge.
fn hide(file: &mut ScenarioFile, side: Side, enemy: Edge, seed: u64) {
    let validator = Validator::off_the_table(file.clone(), Rulebook::stock(), file.scale());
    let (ground, facing) = (&validator.scenario.ground, Angle::of(enemy.outward()));
    let patches = Random::new(seed, Purpose::Sides).shuffled(hiding_places(ground.size).into());
    let spots: Vec<_> = match file.scale() {
        Scale::Mass => patches[..2].to_vec(),
        Scale::Skirmish => {
            let round = |step: usize| Angle::new(360.0 * step as f64 / MOST_HIDDEN as f64).forward() * 1.8;
            (0..MOST_HIDDEN).flat_map(|step| [patches[0] + round(step), patches[1] + round(step)]).collect()
        }
    };
    let on_foot = |unit: &UnitSpec| {
        !unit.troop.is_horse()
            && unit.troop.base().0 <= 1.0
            && unit.layout().width() <= 12.0
            && !unit.troop.is_on_wheels()
    };
    let mut units: Vec<_> =
        validator.units().filter(|(_, unit)| unit.side == side && on_foot(unit)).collect();
    // Missile troops are the first to be hidden.
    units.sort_by_key(|(_, unit)| !unit.troop.is_missile_troop());
    units.truncate(file.army(side).len().div_ceil(3));
    for (((_, at), unit), spot) in units.into_iter().zip(spots) {
        let body = crate::geometry::Rect { center: spot, forward: facing.forward(), ..unit.body() };
        let Some(mut recruit) = file.army(side).get(at).filter(|_| unit.barred_by(ground, &body).is_none())
        else {
            continue;
        };
        *recruit.entrance_mut().0 = true;
        file.army_mut(side).set(at, &recruit.placed_at(Some((spot, facing.degrees()))));
    }
}
