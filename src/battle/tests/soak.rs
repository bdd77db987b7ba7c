//! Generated battles under options chosen at random, checked after every step.

use super::invariants::play_out;
use super::scrum::any_gear;
use super::*;
use crate::ai::PlayerKind::{Captain, Random, Recruit, Rush};
use crate::scenario::{Army, ArmyFile, Recruit as Entry, Scale};
use crate::setup::{Choice, Recipe, catalog, names};

/// Of anything in the builder's catalog.
fn any_army(scale: Scale, dice: &mut Xoshiro256PlusPlus) -> Army {
    let mut army = Army { budget: 100.0, troops: ArmyFile::default(), own_troops: Vec::new() };
    let parade = army.validate_alone(scale);
    let all = catalog::of(scale, &parade.scenario.rulebook);
    while army.troops.len() < 4 {
        let mut entry: Entry = names::named(all.choose(dice).unwrap().clone(), &[&army.troops]);
        let troop = parade.build_unit(Side::Red, &entry).unwrap().troop;
        let (with, spells) = entry.gear_mut();
        (*with, *spells) = any_gear(dice, &troop, scale == Scale::Skirmish);
        if !troop.is_commander() && parade.build_unit(Side::Red, &entry).is_ok() {
            army.troops.push(entry);
        }
    }
    army
}

fn generated(seed: u64) {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (scale, points) =
        [(Scale::Mass, dice.random_range(50..200)), (Scale::Skirmish, dice.random_range(12..30))]
            [seed as usize % 2];
    let armies = [(); 2].map(|()| {
        if dice.random_bool(0.3) { Choice::Own(Box::new(any_army(scale, &mut dice))) } else { Choice::Any }
    });
    let file = Recipe { points: points.into(), armies, ..Recipe::new(scale, seed) }.generate().unwrap();
    let scenario = under_random_options(file, 0.6, &mut dice);
    let players = [(); 2].map(|()| *[Captain, Captain, Recruit, Rush, Random].choose(&mut dice).unwrap());
    play_out(scenario, players, seed);
}

#[test]
fn generated_armies_under_any_options_keep_the_invariants() {
    each_seed(100, generated);
}

#[test]
fn a_figure_that_grazes_a_friends_corner_is_not_rounded_into_him() {
    generated(3462);
}
