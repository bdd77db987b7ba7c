//! A legal shot of any kind, and what it will roll.

use crate::battle::core::prelude::*;
use crate::rules::fantasy::{Strike, Stroke, harm};
use crate::rules::man_to_man::SingleShot;
use crate::rules::melee::HitValue;
use crate::rules::variants::armor::{Attack, Health, Survival};
use crate::rules::{regrouped, sum_of};

/// A shot's line of fire, and its dice.
#[derive(Clone, Debug, PartialEq)]
pub struct Aim {
    pub from: Vector,
    pub to: Vector,
    pub roll: Shooting,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shooting {
    Volley(Volley),
    Single(SingleShot),
    /// An enchanted arrow at a fantastic figure, or a hero's shot at a dragon.
    Fantasy {
        strike: Strike,
        enchanted: bool,
    },
    /// An enchanted arrow at an ordinary figure, which always kills.
    Unerring,
    /// A shot in a hit-point skirmish, with the target's current health.
    Wounding(Attack, Health),
}

impl Shooting {
    /// The chance of each number of kills, from none up. A kill on a fantastic figure is only a hit.
    pub fn chances(&self) -> Vec<f64> {
        match self {
            Self::Volley(volley) => volley.chances(),
            Self::Single(shot) => vec![1.0 - shot.check.chance(), shot.check.chance()],
            _ => vec![1.0 - self.mean_kills(), self.mean_kills()],
        }
    }

    pub fn mean_kills(&self) -> f64 {
        match self {
            Self::Volley(volley) => volley.mean_kills(),
            Self::Single(shot) => shot.check.chance(),
            Self::Fantasy { strike, .. } => strike.chance(Stroke::Kills),
            Self::Unerring => 1.0,
            Self::Wounding(attack, health) => attack.chance_to_fell(health.left),
        }
    }

    /// The fewest and the most that it can kill.
    pub fn spread(&self) -> (u32, u32) {
        if let Self::Volley(volley) = self { volley.spread() } else { (0, 1) }
    }

    /// The mean fraction of a figure that it takes, counting wounds that do not kill.
    pub fn harm(&self) -> f64 {
        let Self::Wounding(attack, health) = self else { return self.mean_kills() };
        attack.mean(|loss| loss.wound.min(health.left)) / f64::from(health.left.max(1))
    }

    pub fn is_at_horse(&self) -> bool {
        matches!(self, Self::Single(shot) if shot.is_at_horse())
    }

    pub fn is_enchanted(&self) -> bool {
        matches!(self, Self::Fantasy { enchanted: true, .. } | Self::Unerring)
    }

    /// Whether it is the shooter's only shot of the turn. Such a shot kills outright.
    pub fn takes_the_turn(&self) -> bool {
        matches!(self, Self::Fantasy { .. } | Self::Unerring)
    }

    /// The order that makes this shot.
    pub fn order(&self, unit: UnitId, target: UnitId) -> Shot {
        if self.is_enchanted() {
            Shot::Enchanted { unit, target }
        } else if self.is_at_horse() {
            Shot::AtHorse { unit, target }
        } else {
            Shot::Volley { unit, target }
        }
    }
}

pub fn arrows_left(unit: &Unit) -> u32 {
    unit.troop().arrows().map_or(0, |arrows| arrows.saturating_sub(unit.used_up.arrows))
}

pub fn counts_double(view: &View, unit: &Unit, target: &Unit) -> bool {
    HitValue::of(unit.troop(), target.troop(), view.options()) == HitValue::Double
}

/// The chance of each number of figures that `target` loses to all these shots, from none up.
pub fn losses<'a>(target: &Unit, shots: impl IntoIterator<Item = &'a Shooting>) -> Vec<f64> {
    let (kills, hits): (Vec<_>, Vec<_>) = shots.into_iter().partition(|shot| shot.takes_the_turn());
    let wounding = hits.iter().filter_map(|shot| {
        if let Shooting::Wounding(attack, health) = shot { Some((attack, *health)) } else { None }
    });
    if let Some((_, health)) = wounding.clone().next() {
        let mut man = Survival::of(health);
        wounding.for_each(|(attack, _)| man.suffer(|_| attack.damage_chances()));
        let lives = kills.iter().fold(man.chance(), |lives, shot| lives * (1.0 - shot.mean_kills()));
        return vec![lives, 1.0 - lives];
    }
    let hits = hits.iter().fold(vec![1.0], |sum, shot| sum_of(&sum, &shot.chances()));
    let lost = regrouped(&hits, |hits| {
        harm::of_hits(target.troop(), target.strength(), target.injuries.wounds, hits).0
    });
    regrouped(&kills.iter().fold(lost, |sum, shot| sum_of(&sum, &shot.chances())), |lost| {
        lost.min(target.strength())
    })
}
