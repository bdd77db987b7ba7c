//! How the window differs between a mass battle and a skirmish.

use super::panels::{answer_odds, duel_odds, fight_odds, man_card, standings, unit_card};
use super::prelude::*;
use super::screens::picker::Category;
use crate::battle::MovePlan;

/// Lengths are in inches.
pub struct ScaleWindow {
    /// The odds of a move that ends in melee.
    pub attack_odds: fn(&mut Ui, &View, &MovePlan),
    /// The odds of the melee that a unit is in.
    pub melee_odds: fn(&mut Ui, &View, &Unit),
    /// The odds of each answer when a unit may counter-charge an enemy, and when it may refuse one.
    pub counter_charge_odds: fn(&mut Ui, &View, &Unit, &Unit),
    pub refusal_odds: fn(&mut Ui, &View, &Unit, &Unit),
    pub card: fn(&mut Ui, &View, &Unit),
    /// How near each army is to breaking.
    pub standings: fn(&mut Ui, &View),
    /// Whether each unit is one named figure. Odds and results are then worded for an individual.
    pub one_figure: bool,
    /// Whether a drag onto an enemy heads straight for him. If not, it follows the pointer and snaps to straight ahead.
    pub drags_to_enemy: bool,
    /// Every zone of control in reach is outlined. Otherwise those near the end of the move are shaded.
    pub outlines_zones: bool,
    /// Ranges are drawn toward the nearest enemy. Otherwise they are drawn as an arc.
    pub ranges_to_enemy: bool,
    /// The picker category for battles at this scale.
    pub category: Category,
    pub noun: &'static str,
    pub fire_note: &'static str,
    pub army_name: &'static str,
    pub catalog_note: &'static str,
    pub budget_step: f64,
    pub points_step: f64,
    /// The size of a new table in the editor, and the depth of its deployment zones.
    pub blank_table: (Vector, f64),
    pub terrain_size: Vector,
    pub snaps_per_inch: f64,
}

static MASS: ScaleWindow = ScaleWindow {
    attack_odds: fight_odds::of_move,
    melee_odds: fight_odds::of_next_round,
    counter_charge_odds: fight_odds::of_counter_charge,
    refusal_odds: answer_odds::of_unit_refusing,
    card: unit_card::show,
    standings: standings::of_armies,
    one_figure: false,
    drags_to_enemy: false,
    outlines_zones: false,
    ranges_to_enemy: false,
    category: Category::Battles,
    noun: "unit",
    fire_note: "Figures expected to fall",
    army_name: "My army",
    catalog_note: "Click to add a unit. The prices are the book's, but for a few creatures.",
    budget_step: 25.0,
    points_step: 50.0,
    blank_table: (Vector::new(72.0, 44.0), 8.0),
    terrain_size: Vector::new(12.0, 8.0),
    snaps_per_inch: 2.0,
};

static SKIRMISH: ScaleWindow = ScaleWindow {
    attack_odds: |ui, view, plan| match duel_odds::predicted(view, plan) {
        Some(_) => duel_odds::of_attack(ui, view, plan),
        None => fight_odds::of_move(ui, view, plan),
    },
    melee_odds: duel_odds::of_locks,
    counter_charge_odds: answer_odds::of_man_counter_charging,
    refusal_odds: answer_odds::of_man_refusing,
    card: |ui, view, unit| match unit.troop().fights_as_a_man() {
        true => man_card::show(ui, view, unit),
        false => unit_card::show(ui, view, unit),
    },
    standings: standings::of_bands,
    one_figure: true,
    drags_to_enemy: true,
    outlines_zones: true,
    ranges_to_enemy: true,
    category: Category::Skirmishes,
    noun: "man",
    fire_note: "The chance of a kill, or for a template the men expected to fall",
    army_name: "My band",
    catalog_note: "Click to add a figure. Our ruling: a man costs what his class and weapons would in a mass battle.",
    budget_step: 2.0,
    points_step: 6.0,
    blank_table: (Vector::new(44.0, 28.0), 4.0),
    terrain_size: Vector::new(6.0, 4.0),
    snaps_per_inch: 4.0,
};

impl Scale {
    pub(super) fn window(self) -> &'static ScaleWindow {
        match self {
            Self::Mass => &MASS,
            Self::Skirmish => &SKIRMISH,
        }
    }
}

impl Unit {
    pub(super) fn window(&self) -> &'static ScaleWindow {
        self.spec.scale().window()
    }
}
