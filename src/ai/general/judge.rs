//! Estimates a side's chance of winning, at the start of a turn.

use super::features;
use super::network::STOCK_NETWORKS;
use crate::ai::captain::turns_left;
use crate::ai::melee_choices;
use crate::ai::modules::{AllModules, ModuleTactics};
use crate::ai::prelude::*;
use crate::ai::scale::ScaleTactics;
use crate::battle::core::hooks::{Hooks, Modules};
use crate::battle::{BattleEvent, Ending, Fate};
use crate::rules::man_to_man::Effect;

/// The network's share of the marshal's estimate. The rest keeps strength counting when the result is near certain.
const NETWORKS_SHARE: f64 = 0.9;

/// The share of its strength that a figure loses while it is paralyzed.
const PARALYZED: f64 = 0.6;

/// Each side's losses beyond the expected value of the rolls made against it. In a skirmish one roll decides a man's
/// life, so this noise would hide any difference between two sets of orders.
#[derive(Default)]
pub struct BadLuck([f64; 2]);

impl BadLuck {
    pub fn note(&mut self, view: &View, event: &BattleEvent) {
        let mut add = |man: UnitId, lost: bool, chance: f64| {
            self.0[view[man].side()] += (f64::from(lost) - chance) * worth::of(&view[man]);
        };
        match event {
            BattleEvent::Blow { enemy, roll, .. } if view[*enemy].troop().fantastic().is_none() => {
                add(*enemy, roll.effect() == Effect::Kills, roll.blow.chance_to_kill())
            }
            BattleEvent::Shot { target, roll, .. }
                if !roll.shot.is_at_horse() && view[*target].troop().fantastic().is_none() =>
            {
                add(*target, roll.kills(), roll.shot.check.chance())
            }
            BattleEvent::BandCheck { men, roll, .. } => {
                men.iter().for_each(|&man| add(man, !roll.passed(), 1.0 - roll.check.chance()))
            }
            _ => {}
        }
    }

    /// The strengths that the sides would have with average dice.
    fn correct(&self, view: &View, strengths: [f64; 2]) -> [f64; 2] {
        Side::BOTH.map(|side| (strengths[side] + self.0[side] / starting_worth(view, side)).max(0.0))
    }
}

/// What a unit's melees are expected to add to its side's strength.
pub(super) fn of_fights(view: &View, unit: &Unit) -> f64 {
    let foes = unit.foes().map(|foe| &view[foe]);
    if unit.tactics().uses_matchups {
        return 0.4 * foes.map(|foe| matchup::of_next_round(view, unit, foe)).sum::<f64>();
    }
    // The expected loss over two rounds, if each foe divides his blows among those who fight him.
    let harms = foes.map(|foe| melee_choices::harm(view, foe, unit) / foe.foes().count().max(1) as f64);
    -worth::of(unit) * (1.0 - harms.map(|harm| (1.0 - harm).powi(2)).product::<f64>())
}

pub(super) fn starting_worth(view: &View, side: Side) -> f64 {
    view.starting_units(side).map(|unit| (unit.tactics().worth)(unit, unit.spec.figures)).sum()
}

/// 1 if the side holds more objectives than the enemy, and -1 if fewer.
pub(super) fn lead_in_objectives(view: &View, side: Side) -> f64 {
    let held = |side| view.progress.held.iter().filter(|&&held| held == Some(side)).count() as f64;
    (held(side) - held(side.other())).clamp(-1.0, 1.0)
}

/// Each side's remaining fighting value, as a share of its starting value.
pub fn strengths(view: &View) -> [f64; 2] {
    Side::BOTH.map(|side| strength(view, side))
}

fn strength(view: &View, side: Side) -> f64 {
    let left = view.army(side).filter(|unit| !unit.troop().is_commander()).map(|unit| {
        let health = unit.man().map(|man| man.health);
        let health = health.map_or(1.0, |it| 0.4 + 0.6 * f64::from(it.left) / f64::from(it.most.max(1)));
        let order = AllModules::share_kept(unit).unwrap_or(1.0);
        let able = 1.0 - PARALYZED * f64::from(unit.paralyzed()) / f64::from(unit.strength().max(1));
        health * order * able * UnitValue::of(unit).whole * if unit.is_fleeing() { 0.65 } else { 1.0 }
            + of_fights(view, unit)
    });
    let is_absent = |unit: &&Unit| unit.is_to_come() || unit.morale.fate == Some(Fate::Left);
    let absent = view
        .starting_units(side)
        .filter(is_absent)
        .map(|unit| (unit.tactics().worth)(unit, unit.allegiance.detached))
        .sum::<f64>();
    let army = starting_worth(view, side);
    ((left.sum::<f64>() + worth::of_the_unseen(view, side) + absent) / army).max(0.0)
}

/// How a player estimates his chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Judge {
    /// By the armies' strength, and the objectives that they hold.
    Strength,
    /// By a network that also sees where they stand.
    Position,
}

impl Judge {
    /// The judge to use in this battle. The network knows only the usual conditions of victory.
    pub fn in_battle(self, view: &View) -> Self {
        if Modules::instead_of_judging(view).is_some() { Self::Strength } else { self }
    }

    pub fn chance(self, view: &View, side: Side, luck: &BadLuck) -> f64 {
        let strengths = strengths(view);
        let usual = by_strength(view, side, luck.correct(view, strengths));
        if self == Self::Strength {
            return usual;
        }
        // The network sees the losses as they fell, so the correction for luck comes from `usual`.
        usual + NETWORKS_SHARE * (by_position(view, side, strengths) - by_strength(view, side, strengths))
    }
}

fn by_position(view: &View, side: Side, strengths: [f64; 2]) -> f64 {
    if let Some(outcome) = view.progress.outcome {
        return outcome.score(side);
    }
    let (features, network) = (features::of(view, strengths), ScaleTactics::of(view.scenario.scale).network);
    network(&STOCK_NETWORKS).chance([&features[side], &features[side.other()]])
}

pub fn by_strength(view: &View, side: Side, strengths: [f64; 2]) -> f64 {
    let (ours, theirs) = (strengths[side], strengths[side.other()]);
    let stronger = (ours - theirs) / (ours + theirs).max(0.1);
    let by_objectives = || lead_in_objectives(view, side) / (1.0 + turns_left(view));
    let lead = AllModules::lead(view, side).unwrap_or_else(by_objectives);
    let ScaleTactics { lead_weights: [for_strength, for_objectives], collapse_is_luck, .. } =
        *ScaleTactics::of(view.scenario.scale);
    let guess = 1.0 / (1.0 + libm::exp(-for_strength * stronger - for_objectives * lead));

    let counts = |ending| {
        !collapse_is_luck
            || matches!(ending, Ending::Objectives | Ending::Losses | Ending::GoalMet | Ending::GoalFailed)
    };
    let outcome = view.progress.outcome.filter(|outcome| counts(outcome.ending));
    let won = outcome.map(|outcome| outcome.score(side));
    // Strength still counts a little when the result is near certain, but an actual win always scores highest.
    if won == Some(1.0) { 1.0 } else { 0.95 * won.unwrap_or(guess) + 0.02 * (1.0 + stronger) }
}
