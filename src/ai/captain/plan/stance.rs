//! Chooses how much risk the army accepts, from the score, the time left and the exchange of missiles.

use super::balance::{closing_progress, foot_are_fighting, strength};
use super::objectives::is_covered;
use super::{Cause, Plan, Planner, Strategy};
use crate::ai::captain::{Character, turns_left};
use crate::ai::modules::{AllModules, ModuleTactics};
use crate::ai::scale::ScaleTactics;
use crate::scenario::UnitId;

/// A stance's own threshold is multiplied by this while it is being kept.
const STAYING: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Hold,
    Shoot,
    Advance,
    Storm,
}

impl Plan {
    pub(super) fn choose_stance(
        &self,
        planner @ Planner { view, side, weights, character }: Planner,
        before: Option<Stance>,
    ) -> (Stance, Cause) {
        if character == Character::Recruit {
            return (Stance::Advance, Cause::Habit);
        }
        if let Some(stance) = AllModules::stance(view, side) {
            return (stance, Cause::Habit);
        }
        let (enemy, left, assault, edge) =
            (side.other(), turns_left(view), weights.assault_turns, self.fire_edge);
        let lost = |side| view.points_lost(side) / view.scenario.points(side);
        let lead = self.posts.len().cmp(&self.his_posts.len());
        if lead.is_gt() && left < assault && self.enemy.is_coming && self.is_lead_open(view, side) {
            return (Stance::Storm, Cause::ObjectivesThreatened);
        }
        let winning = lead.is_gt() || (lead.is_eq() && lost(enemy) > lost(side) && left < assault);
        let staying = |stance| if before == Some(stance) { STAYING } else { 1.0 };
        let (gathered, moves) = closing_progress(view, side);
        let can_bear_it = self.enemy.is_coming
            || -edge * left * staying(Stance::Hold) <= weights.endurance * (0.5 - lost(side)).max(0.1);
        // A line that has nearly crossed the enemy's fire would lose more by going back than by going on.
        let is_committed =
            before == Some(Stance::Storm) && ScaleTactics::of(view.scenario.scale).forms_lines && moves < 2.0;
        if is_committed && edge < 0.0 && left >= assault && !self.enemy.is_coming {
            return (Stance::Storm, Cause::Outshot);
        }
        // Hold when winning, unless the fire of an enemy who waits would cost too much, or he is weak enough to finish off.
        if winning
            && (can_bear_it || self.is_possible(planner, Strategy::FallBack))
            && (self.army < weights.finish_off * strength(view, enemy) || left < assault)
        {
            return (Stance::Hold, Cause::Ahead);
        } else if character == Character::Grabber && left >= moves.min(assault) {
            return (Stance::Hold, Cause::Habit);
        }
        let late = !winning && left < assault + moves;
        let fighting = foot_are_fighting(view, side);
        // An army that has begun to shoot or to storm goes on, until that is plainly wrong.
        let outshoots = match before {
            Some(Stance::Shoot) => {
                edge > -STAYING * weights.outshot && !late && (edge > 0.0 || self.enemy.is_coming)
            }
            Some(Stance::Storm) => edge > 0.0 && STAYING * edge * (left - assault) > weights.shooting_edge,
            _ => edge > 0.0 && edge * (left - assault) > weights.shooting_edge,
        };
        let patience =
            f64::from(view.scenario.file.turns) * weights.patience * if lead.is_lt() { 0.66 } else { 1.0 };
        let will_not_come = !self.enemy.is_coming || f64::from(view.turn()) > patience;
        let is_storming = before == Some(Stance::Storm);
        let is_safe = |errand: &&(UnitId, usize)| {
            !is_covered(view, enemy, view.scenario.objectives[errand.1].1, weights)
        };
        let safe_errands: Vec<_> = self.errands.iter().filter(is_safe).copied().collect();
        let errands_will_do = self.leads_after(&safe_errands) && !fighting && !is_storming;
        if outshoots && !fighting {
            (Stance::Shoot, Cause::Outshooting)
        } else if errands_will_do && !self.enemy.is_coming {
            (Stance::Hold, Cause::ObjectivesOpen)
        } else if late {
            (Stance::Storm, Cause::TimeIsShort)
        } else if self.outshot_by > weights.outshot * staying(Stance::Storm) {
            (Stance::Storm, Cause::Outshot)
        } else if (gathered && will_not_come && !errands_will_do) || is_storming {
            (Stance::Storm, Cause::EnemyWaits)
        } else {
            (Stance::Advance, Cause::Even)
        }
    }
}
