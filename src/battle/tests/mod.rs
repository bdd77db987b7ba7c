//! Rules tested in real battles, set up in a few lines with scripted dice. Expected values are the rulebook's.

mod bestiary;
mod book;
mod characters;
mod charge_if_charged;
mod charges;
mod contact;
mod cover;
mod creatures;
mod crowded;
mod doors;
mod duels;
mod fantasy_examples;
mod field;
mod fire;
mod goals;
mod individual;
mod invariants;
mod layers;
mod limits;
mod melee;
mod mixed_units;
mod morale;
mod movement;
mod night;
mod odds;
mod other_morale;
mod play;
mod playback;
mod reinforcements;
mod scrum;
pub mod secrets;
mod seeding;
mod set_up;
mod siege;
mod simultaneous;
mod skirmish;
mod snapshots;
mod soak;
mod spells;
mod splitting;
mod templates;
mod unit_list;
mod victory;
mod wagons;
mod war;
mod withdrawal;

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub use play::Play;
pub use seeding::{each_seed, seeds};
pub use set_up::Field;

use crate::ai::PlayerKind;
use crate::battle::core::fire::missile;
use crate::battle::core::referee::Roller;
use crate::battle::scale::man_to_man;
use crate::battle::*;
use crate::geometry::{Angle, Vector};
use crate::rules::fantasy::Spell;
use crate::rules::man_to_man::{Duel, MissileWeapon};
use crate::rules::melee::Aspect;
use crate::rules::{Dice, Formation, Inches, Options, Rule, Rulebook, TerrainKind};
use crate::scenario::source::Source;
use crate::scenario::{
    FeatureFile, FigureFile, Layout, ObjectiveFile, Scenario, ScenarioFile, ShapeFile, Side, TableFile,
    UnitFile, UnitId,
};
use crate::scene::narration::{Entry, narrate};

pub const NORTH: f64 = 0.0;
pub const EAST: f64 = 90.0;
pub const SOUTH: f64 = 180.0;
pub const WEST: f64 = 270.0;

/// The scenario with each option, at this chance, set at random to any value that the others allow.
fn under_random_options(file: ScenarioFile, chance: f64, dice: &mut Xoshiro256PlusPlus) -> Arc<Scenario> {
    let scenario = Scenario::new(file, Rulebook::stock()).unwrap();
    let mut options = scenario.options.clone();
    for (name, values) in Options::all() {
        let mut other = options.clone();
        other.set(name, values.choose(dice).unwrap()).unwrap();
        if dice.random_bool(chance) && scenario.refuses(&other).is_none() {
            options = other;
        }
    }
    Arc::new(scenario.under(&options).unwrap())
}

pub fn stock(name: &str) -> Arc<Scenario> {
    Arc::new(Scenario::load(&crate::scenario::stock::find(name).unwrap()).unwrap())
}

#[track_caller]
pub fn assert_near(actual: Vector, (x, y): (f64, f64)) {
    assert!(actual.distance(Vector::new(x, y)) < 0.01, "{actual} is not ({x}, {y})");
}

pub fn charge(unit: u32, target: u32) -> Order {
    Order::Charge { unit: UnitId(unit), target: UnitId(target), aim: None }
}

fn go(unit: u32, to: (f64, f64)) -> Order {
    Order::Move { unit: UnitId(unit), route: Route::to(to.into()) }
}

pub fn volleys(shots: &[(u32, u32)]) -> Order {
    let volley = |&(unit, target): &(u32, u32)| Shot::Volley { unit: UnitId(unit), target: UnitId(target) };
    Order::Fire(shots.iter().map(volley).collect())
}

pub fn aimed(unit: u32, at: impl Into<Vector>) -> Order {
    Order::Fire(vec![Shot::Aimed { unit: UnitId(unit), at: at.into().into(), color: None }])
}

/// `count` dice, of which `sixes` are sixes and the rest ones.
pub fn throw(count: usize, sixes: usize) -> Vec<u8> {
    (0..count).map(|at| if at < sixes { 6 } else { 1 }).collect()
}

pub fn special_move(unit: u32, special_move: SpecialMove) -> Order {
    Order::Do { unit: UnitId(unit), special_move }
}

pub fn cast(spell: Spell, aim: SpellAim) -> Order {
    Order::Magic(Magic::Cast(Casting { spell, variety: Variety::Plain, aim }))
}
