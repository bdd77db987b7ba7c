//! What units, losses and shots are worth, in army points.

use crate::battle::fire::missile::Shooting;
use crate::battle::fire::pass_through;
use crate::battle::movement::MovePlan;
use crate::battle::{Unit, View};
use crate::rules::checks::{self, Check, Losses};

/// A commander costs nothing, but his loss shakes the whole army.
const COMMANDER: f64 = 90.0;
/// The share of its worth that a unit loses by having lost all that it can bear.
const WEAR: f64 = 0.35;

/// What is left of a unit.
pub fn of(unit: &Unit) -> f64 {
    match unit.man() {
        // In a skirmish every death counts toward a morale check, whoever it is.
        Some(man) => 2.0 + unit.troop().points / 2.0 + f64::from(u8::from(man.leader)),
        None if unit.troop().is_commander() => COMMANDER,
        None => unit.muster.worth(unit.strength()),
    }
}

/// What a unit stands to lose.
#[derive(Clone, Copy)]
pub struct Stake<'a> {
    unit: &'a Unit,
    per_figure: f64,
    lone: bool,
    /// What it can still be counted on for.
    pub whole: f64,
}

impl<'a> Stake<'a> {
    pub fn of(unit: &'a Unit) -> Self {
        let per_figure = of(unit) / f64::from(unit.strength().max(1));
        let stake = Self { unit, per_figure, lone: unit.troop().is_lone(), whole: 0.0 };
        Self { whole: stake.left_after(0), ..stake }
    }

    /// With the risk of losing the rest to excess casualties.
    pub fn left_after(&self, figures: u32) -> f64 {
        let unit = self.unit;
        let left = self.per_figure * f64::from(unit.strength().saturating_sub(figures));
        if self.lone {
            return left;
        }
        let (troop, lost, began) = (unit.troop(), unit.lost() + figures, unit.muster.figures);
        let stays = match checks::weigh_losses(troop, lost, began) {
            Losses::Ruinous => return 0.0,
            Losses::Excess if !unit.nerve.checked => Check::chance_of(troop.morale.needs),
            _ => 1.0,
        };
        left * stays * (1.0 - WEAR * f64::from(lost * troop.morale.one_in) / f64::from(2 * began))
    }

    /// Of losing so many figures on average.
    pub fn cost(&self, figures: f64) -> f64 {
        if figures <= 0.0 {
            return 0.0;
        }
        let (fewer, part) = (figures as u32, figures - f64::from(figures as u32));
        self.whole - self.left_after(fewer) * (1.0 - part) - self.left_after(fewer + 1) * part
    }
}

/// A volley at a unit that is expected to lose `already` to others.
pub fn of_volley(target: &Unit, volley: &Shooting, already: f64) -> f64 {
    if target.body.round {
        return of(target)
            * volley.mean_kills()
            * (1.0 - already)
            * if volley.is_at_horse() { 0.5 } else { 1.0 };
    }
    let stake = Stake::of(target);
    let after = volley.chances().into_iter().zip(0..);
    after.map(|(chance, kills)| chance * stake.cost(already + f64::from(kills))).sum::<f64>()
        - stake.cost(already)
}

/// What pass-through fire is expected to cost a move.
pub fn of_fire_on_the_way(view: &View, plan: &MovePlan) -> f64 {
    let shots = pass_through::against(view, plan);
    Stake::of(&view[plan.unit]).cost(shots.iter().map(|(_, aim)| aim.roll.mean_kills()).sum())
}
