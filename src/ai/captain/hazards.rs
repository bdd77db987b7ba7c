//! What a place, or a fight, is worth to a single figure.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::ai::worth;
use crate::battle::fire::{missile, pass_through};
use crate::battle::movement::{MovePlan, Purpose};
use crate::battle::skirmish::{engagement, walls};
use crate::battle::{Unit, View, when_charged};
use crate::rules::MissileKind;
use crate::rules::man_to_man::{Role, Stance};
use crate::scenario::UnitId;

/// Men this near a fight can be in it by the next round.
const SUPPORT: f64 = 10.0;

/// One man's reckoning, with the duels that he has already worked out.
pub struct Hazards<'a> {
    view: &'a View,
    /// By enemy, and whether the man would be above him. Only ever looked up.
    charged_by: RefCell<HashMap<(UnitId, bool), f64>>,
}

fn is_free_to_fight(unit: &Unit) -> bool {
    !unit.in_melee() && !unit.is_fleeing() && !unit.is_stunned() && !unit.troop().is_missile_troop()
}

impl<'a> Hazards<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, charged_by: RefCell::default() }
    }

    /// The chance that he is shot here this turn. The enemy's arrows are shared among all whom they can reach.
    pub fn of_arrows(&self, unit: &Unit) -> f64 {
        let view = self.view;
        let shooters = view.enemies_of(unit).filter(|enemy| !enemy.in_melee() && !enemy.history.unloaded);
        let spared = shooters.filter_map(|enemy| {
            let chance = missile::aim(view, enemy, unit).ok()?.roll.mean_kills();
            let twice = enemy.troop().missile().is_some_and(|missile| missile.kind == MissileKind::Bow);
            Some((1.0 - chance).powi(1 + i32::from(twice)))
        });
        (1.0 - spared.product::<f64>()) / (view.army(unit.side()).count() as f64).sqrt()
    }

    /// What standing here is expected to cost him.
    pub fn of_place(&self, unit: &Unit) -> f64 {
        let view = self.view;
        let threats = view.enemies_of(unit).filter(|enemy| {
            is_free_to_fight(enemy)
                && enemy.body.is_within(&unit.body, enemy.troop().pace.charge.get())
                && walls::between(view, enemy.body.center, unit.body.center).is_none()
        });
        let losses = threats.map(|enemy| {
            let key = (enemy.id, walls::is_above(view, unit, enemy));
            *self.charged_by.borrow_mut().entry(key).or_insert_with(|| {
                let faced = unit.at(unit.facing(enemy.body.center));
                let duel = engagement::meeting(view, enemy, &faced, !key.1);
                let [he_wins, we_win] = duel.map_or([0.0; 2], |duel| duel.chances([Stance::default(); 2]));
                he_wins * worth::of(unit) - we_win * worth::of(enemy)
            })
        });
        0.6 * losses.fold(0.0, f64::max) + self.of_arrows(unit) * worth::of(unit)
    }

    /// What it costs to be within the enemy's charge here, with no friend who could come to help.
    pub fn of_going_alone(&self, unit: &Unit) -> f64 {
        let view = self.view;
        let reaches = |enemy: &&Unit| {
            enemy.body.is_within(&unit.body, enemy.troop().pace.charge.get())
                && walls::between(view, enemy.body.center, unit.body.center).is_none()
        };
        let enemies =
            view.enemies_of(unit).filter(|enemy| is_free_to_fight(enemy)).filter(reaches).count().min(3);
        let keeps_up = |friend: &&Unit| {
            friend.body.is_within(
                &unit.body,
                friend.move_left(view.options()).get() * f64::from(u8::from(!friend.activity.marched)) + 4.0,
            )
        };
        let friends =
            view.army(unit.side()).filter(|friend| is_free_to_fight(friend)).filter(keeps_up).count();
        let band = view.army(unit.side()).filter(|friend| is_free_to_fight(friend)).count();
        0.12 * worth::of(unit) * enemies.min(band).saturating_sub(friends) as f64
    }

    /// What he gains by a move that ends in melee, less what he risks.
    pub fn of_attack(&self, plan: &MovePlan) -> f64 {
        let view = self.view;
        let unit = view[plan.unit].at(plan.end());
        let own = worth::of(&unit);
        let fights = engagement::met_at(view, &unit, &unit.body).into_iter().filter_map(|foe| {
            let charged = plan.purpose == Purpose::Charge { target: foe.id };
            let duel = engagement::meeting(view, &unit, foe, charged)?;
            let [wins, loses] = duel.chances([Stance::default(); 2]);
            let friends = foe.foes().count() as f64;
            let gain = if friends > 0.0 {
                // The foe can answer only one of them, so the others' blows are free.
                let unanswered = [Stance::default(), Stance { elsewhere: true, ..Stance::default() }];
                (0.15 + duel.round_chances(unanswered)[Role::Attacker]) * worth::of(foe) / friends
                    - 0.25 * loses * own
            } else {
                let check = when_charged(view, foe, &unit, duel.from).filter(|_| charged);
                let stands = check.map_or(1.0, |check| check.chance());
                let silenced = if foe.troop().is_missile_troop() { 0.2 } else { 0.0 };
                stands * ((wins + silenced) * worth::of(foe) - loses * own)
                    + (1.0 - stands) * 0.5 * worth::of(foe)
            };
            Some((gain, if friends > 0.0 { 0.1 } else { 0.6 } * loses * own))
        });
        // He can strike only one of them, and the rest strike at him.
        let fights: Vec<_> = fights.collect();
        let risks: f64 = fights.iter().map(|fight| fight.1).sum();
        let best = fights.iter().map(|(gain, risk)| gain + risk - risks).fold(f64::MIN, f64::max);

        let near = |other: &&Unit| {
            other.id != unit.id && is_free_to_fight(other) && other.body.is_within(&unit.body, SUPPORT)
        };
        let can_come = |friend: &&Unit| !friend.activity.marched;
        let friends = view.army(unit.side()).filter(near).filter(can_come).count().min(3) as f64;
        let enemies = view.enemies_of(&unit).filter(near).count().saturating_sub(fights.len()).min(3) as f64;
        best + (0.08 * (friends - enemies) - self.on_the_way(plan)) * own
    }

    /// The chance that pass-through fire kills him. A shot taken now is one that is not taken later.
    pub fn on_the_way(&self, plan: &MovePlan) -> f64 {
        let shots = pass_through::against(self.view, plan);
        0.4 * (1.0 - shots.iter().map(|(_, aim)| 1.0 - aim.roll.mean_kills()).product::<f64>())
    }
}
