//! The weights that a computer player gives each consideration. The captain's were tuned by self-play, and then made a
//! little bolder, since the strongest ones hang back and make a dull game.

use super::Aggression;
use super::prelude::*;
use crate::ai::scale::ScaleTactics;

/// Unless its comment says otherwise, each field multiplies a value in army points.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// For each inch of progress, as a share of the unit's own worth.
    pub haste: f64,
    /// Expected losses to enemy melee attacks (`caution`) and missile fire (`arrows`).
    pub caution: f64,
    pub arrows: f64,
    /// The fraction of each that counts if it cannot happen until next turn.
    pub attack_later: f64,
    pub arrows_later: f64,
    /// The fraction of each that is discounted if the enemy has an equally good target elsewhere.
    pub shared: f64,
    pub pass_through: f64,
    /// Its own shots, this turn and next.
    pub fire: f64,
    pub fire_later: f64,
    /// An attack that it could make next turn.
    pub threat: f64,
    /// Bonuses for any attack (`zeal`) and for one that helps a friend (`help`), as shares of the unit's worth.
    pub zeal: f64,
    pub help: f64,
    /// What other enemies could do to it once it has attacked.
    pub exposure: f64,
    pub run_on: f64,
    pub objective: f64,
    /// Shielding friendly shooters from the enemy (`screen`), and blocking their line of fire (`mask`).
    pub screen: f64,
    pub mask: f64,
    /// Shares of its worth: per inch ahead of its neighbors (`line`), for fatigue (`rest`) and for a hill (`hill`).
    pub line: f64,
    pub rest: f64,
    pub hill: f64,
    /// What moving last is worth, as a share of the army.
    pub last_word: f64,
    /// The multiplier on `caution` in the `Storm` stance.
    pub storming: f64,
}

impl Weights {
    pub const MASS: Self = Self {
        haste: 0.012,
        caution: 0.95,
        arrows: 1.7,
        attack_later: 0.43,
        arrows_later: 0.21,
        shared: 0.61,
        pass_through: 0.76,
        fire: 1.60,
        fire_later: 0.12,
        threat: 0.22,
        zeal: 0.0,
        help: 0.11,
        exposure: 0.45,
        run_on: 0.60,
        objective: 0.07,
        screen: 0.28,
        mask: 1.20,
        line: 0.017,
        rest: 0.28,
        hill: 0.020,
        last_word: 0.26,
        storming: 0.65,
    };

    /// In a skirmish these are shares of a man's worth: `threat` is the cost of any enemy in reach, `line` the cost of
    /// each enemy by which he is outnumbered, and `exposure` an attack's bonus for each friend more than the enemies.
    pub const SKIRMISH: Self = Self {
        haste: 0.016,
        caution: 0.60,
        arrows: 1.3,
        attack_later: 0.59,
        pass_through: 0.30,
        fire: 1.37,
        fire_later: 0.074,
        threat: 0.23,
        zeal: 0.12,
        help: 0.094,
        exposure: 0.063,
        objective: 0.45,
        line: 0.12,
        last_word: 0.011,
        storming: 0.32,
        ..Self::MASS
    };

    pub fn captain(view: &View) -> Self {
        ScaleTactics::of(view.scenario.scale).weights
    }

    /// The recruit's weights, which ignore nearly everything but a unit's immediate attack or shot.
    pub fn recruit(view: &View) -> Self {
        let captain = Self::captain(view);
        Self {
            haste: 0.03,
            caution: 0.1,
            arrows: 0.1,
            fire: 1.0,
            objective: 0.2,
            zeal: 0.4,
            attack_later: 0.0,
            arrows_later: 0.0,
            pass_through: 0.0,
            threat: 0.0,
            help: 0.0,
            exposure: 0.0,
            run_on: 0.0,
            screen: 0.0,
            mask: 0.0,
            line: 0.0,
            rest: 0.0,
            hill: 0.0,
            ..captain
        }
    }

    pub fn warier(self, times: f64) -> Self {
        Self { caution: self.caution * times, arrows: self.arrows * times, ..self }
    }

    pub fn with_aggression(self, aggression: Aggression) -> Self {
        match aggression {
            Aggression::Even => self,
            Aggression::Wary => Self { zeal: self.zeal - 0.3, ..self.warier(3.0) },
            Aggression::Eager => Self { zeal: self.zeal + 0.5, ..self },
        }
    }

    pub fn in_stance(self, stance: Stance, unit: &Unit) -> Self {
        let shoots = unit.is_shooter() || unit.troop().caster().is_some() || !unit.troop().fights();
        match stance {
            Stance::Hold | Stance::Shoot => Self { zeal: 0.0, ..self },
            Stance::Advance => self,
            Stance::Storm if shoots => Self { haste: 2.0 * self.haste, ..self.warier(0.5) },
            // If the army must cross enemy fire, it should cross quickly and all together.
            Stance::Storm => Self {
                zeal: self.zeal + 0.25,
                haste: 3.0 * self.haste,
                arrows: 0.15,
                // Troops who stand still are shot as often as those who are shot on the way.
                pass_through: self.pass_through * if unit.troop().has_ranks() { 0.1 } else { 1.0 },
                caution: self.storming * self.caution,
                ..self
            },
        }
    }
}
