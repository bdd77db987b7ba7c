//! How the computer's play differs between a mass battle and a skirmish.

use super::captain::{Briefing, Scored, Weights, WeightsByScale, men, troops};
use super::general::network::{Network, Networks};
use super::prelude::*;
use crate::scenario::Scale;

pub struct ScaleTactics {
    pub weights: fn(&WeightsByScale) -> Weights,
    pub network: fn(&Networks) -> &Network,
    /// The captain's order for one unit.
    pub choose: fn(Briefing) -> Choice,
    /// A unit's best attack on each enemy that it can reach.
    pub attacks: fn(Briefing) -> Vec<Scored>,
    pub best_gain: fn(&View, &Unit) -> f64,
    /// What so many of a unit's figures are worth.
    pub worth: fn(&Unit, u32) -> f64,
    /// The multiplier on a shot's kills, given the kills already expected from other shots at the target.
    pub fresh_share: fn(f64) -> f64,
    /// Foot stand in lines, with a station for each unit.
    pub forms_lines: bool,
    /// Routes go through doors, over low walls and up stairs.
    pub walks_as_a_man: bool,
    /// A caster keeps his distance, as archers do.
    pub casters_are_shooters: bool,
    /// The multiplier on a fireball or a bolt, against a spell. The spells' rules of thumb suit a mass battle.
    pub missile_preference: f64,
    /// The melee odds in `matchup` apply.
    pub uses_matchups: bool,
    /// How many times as many trials the general makes as in a mass battle, because each is quicker.
    pub search_rate: usize,
    /// The gain in the chance of winning for which the general changes a plan.
    pub plan_gain: f64,
    /// The general divides his trials by this number to get the budget for choosing a plan.
    pub plan_share: usize,
    /// For a unit that does not shoot, the general searches only its choice of foe, and only for this turn. A deeper
    /// search is too noisy. The marshal does the same, and adds no moves.
    pub searches_attacks_only: bool,
    /// The log-odds of winning for a lead in strength, and for one in objectives in the last turn. They were fitted to
    /// battles between captains.
    pub lead_weights: [f64; 2],
    /// An army's collapse is mostly luck, so the general judges by its strength instead.
    pub collapse_is_luck: bool,
}

const MASS: ScaleTactics = ScaleTactics {
    weights: |weights| weights.mass,
    network: |networks| &networks.mass,
    choose: troops::choose,
    attacks: troops::attacks,
    best_gain: troops::best_gain,
    worth: |unit, figures| unit.spec.worth(figures),
    fresh_share: |_| 1.0,
    forms_lines: true,
    walks_as_a_man: false,
    casters_are_shooters: false,
    missile_preference: 1.0,
    uses_matchups: true,
    search_rate: 1,
    plan_gain: 0.025,
    plan_share: 5,
    searches_attacks_only: false,
    lead_weights: [8.5, 1.2],
    collapse_is_luck: false,
};

const SKIRMISH: ScaleTactics = ScaleTactics {
    weights: |weights| weights.skirmish,
    network: |networks| &networks.skirmish,
    choose: men::choose,
    attacks: men::attacks,
    best_gain: men::best_gain,
    worth: |unit, _| worth::of(unit),
    // A single figure dies only once.
    fresh_share: |dead| 1.0 - dead,
    forms_lines: false,
    walks_as_a_man: true,
    casters_are_shooters: true,
    missile_preference: 3.0,
    uses_matchups: false,
    search_rate: 3,
    plan_gain: 0.005,
    plan_share: 2,
    searches_attacks_only: true,
    lead_weights: [5.6, 3.0],
    collapse_is_luck: true,
};

impl ScaleTactics {
    pub fn of(scale: Scale) -> &'static Self {
        match scale {
            Scale::Mass => &MASS,
            Scale::Skirmish => &SKIRMISH,
        }
    }
}

impl Unit {
    pub(super) fn tactics(&self) -> &'static ScaleTactics {
        ScaleTactics::of(self.spec.scale())
    }
}
