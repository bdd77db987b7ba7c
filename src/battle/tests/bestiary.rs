//! Every troop type and creature against every other, at both scales.

use rayon::prelude::*;

use super::*;
use crate::rules::Ability;

/// Far more steps than three turns can need, with every melee fought to its end.
const STEPS: usize = 20_000;

/// Gives whether the two came to blows.
fn fought(field: Field, seed: u64) -> bool {
    let scenario = field.turns(3).rule("rounds", "repeat").rule("light", "dusk").scenario();
    let mut battle = Battle::new(scenario, Dice::seeded(seed));
    let (mut players, mut events) =
        (Side::BOTH.map(|side| PlayerKind::Rush.computer(side, seed).unwrap()), Vec::new());
    for _ in 0..STEPS {
        if let Some(new) = battle.step() {
            events.extend(new);
        } else if let Some(decision) = &battle.view().decision {
            let order = players[decision.side].decide(battle.view(), &|| battle.as_known()).unwrap();
            battle.order(&order).unwrap();
        } else {
            invariants::hold(battle.table(), &events);
            use BattleEvent::{Engaged, Fell, Locked, Removed};
            return events
                .iter()
                .any(|it| matches!(it, Engaged { .. } | Locked { .. } | Fell { .. } | Removed { .. }));
        }
    }
    panic!("the fight never ends");
}

/// Gives the share of the pairs that came to blows.
fn every_pair(names: &[String], field: impl Fn(&str, &str) -> Field + Sync) -> f64 {
    let pairs =
        names.iter().enumerate().flat_map(|(at, red)| names[at..].iter().map(move |blue| (red, blue)));
    let pairs: Vec<_> = pairs.collect();
    let fight = |(seed, (red, blue)): (usize, &(&String, &String))| {
        let fight = std::panic::AssertUnwindSafe(|| fought(field(red, blue), seed as u64));
        std::panic::catch_unwind(fight).unwrap_or_else(|_| panic!("{red} against {blue}"))
    };
    pairs.par_iter().enumerate().map(fight).filter(|&fought| fought).count() as f64 / pairs.len() as f64
}

#[test]
fn every_pair_fights_a_mass_battle_to_an_end() {
    let rulebook = Rulebook::stock();
    let troops = rulebook.troops.iter().filter(|troop| !troop.is_commander() && !troop.has(Ability::Wagon));
    let names: Vec<_> = troops.map(|troop| troop.name.clone()).collect();
    let ranks = |name: &str| match rulebook.troop(name).unwrap() {
        troop if troop.is_lone() => (1, 1),
        _ => (4, 2),
    };
    let share = every_pair(&names, |red, blue| {
        Field::new().red(red, ranks(red), (50.0, 50.0), NORTH).blue(blue, ranks(blue), (50.0, 48.0), SOUTH)
    });
    assert!(share > 0.9, "only engines and those who cannot see each other keep apart: {share}");
}

#[test]
fn every_pair_fights_man_to_man_to_an_end() {
    let rulebook = Rulebook::stock();
    let men = rulebook.troops.iter().filter(|troop| !troop.is_commander() && !troop.is_on_wheels());
    let names: Vec<_> = men.map(|troop| troop.name.clone()).collect();
    let share = every_pair(&names, |red, blue| {
        Field::new().single(Side::Red, red, (50.0, 50.0), NORTH).single(Side::Blue, blue, (50.0, 43.0), SOUTH)
    });
    assert!(share > 0.9, "only those who cannot see each other keep apart: {share}");
}
