//! What the enemy could do to the appraised unit.

use super::{Appraisal, NEAREST, max_plus_share};
use crate::ai::captain::prelude::*;
use crate::ai::captain::troops::foe::{self, Approach, Foe, Kills};
use crate::ai::captain::troops::places::Place;
use crate::battle::core::fire::{self, catapult, missile, pass_through};

/// The chance that an enemy who needs two moves to take the commander gets them, and a clear way.
const TWO_MOVES: f64 = 0.15;
/// The chance that an enemy gets past troops who screen the commander.
const PAST_A_SCREEN: f64 = 0.3;
/// The inches that the commander must keep behind troops for them to screen him: if they are free, and in melee.
const SCREEN_GAP: [f64; 2] = [3.0, 7.0];

impl<'a> Appraisal<'a> {
    /// The turn in which the enemy next moves.
    fn his_turn(&self) -> u32 {
        self.briefing.view.turn() + u32::from(!self.briefing.enemy_to_move())
    }

    pub(super) fn best_attack_elsewhere(&self, foe: &Foe<'a>) -> Option<(f64, &'a Unit, Approach)> {
        let (view, enemy) = (self.briefing.view, foe.unit);
        *foe.best_attack.get_or_init(|| {
            let attacks = self.friends.iter().filter_map(|&friend| {
                let (gain, approach) = foe::attack_in(view, enemy, friend, self.his_turn())?;
                (gain > 0.0).then_some((gain, friend, approach))
            });
            best(attacks, |attack| attack.0)
        })
    }

    fn best_shot_elsewhere(&self, foe: &Foe) -> f64 {
        let (view, enemy) = (self.briefing.view, foe.unit);
        *foe.best_shot.get_or_init(|| {
            let shots = self.friends.iter().filter(|friend| !friend.in_melee()).map(|&friend| {
                let line = (enemy.body.front(), friend.body.nearest(enemy.body.front()));
                let shots = self.shots_by(foe, line).0;
                let kills = || Kills::default().along(view, [enemy, friend], line, std::iter::empty());
                if shots > 0.0 { UnitValue::of(friend).cost(shots * kills()) } else { 0.0 }
            });
            shots.fold(0.0, f64::max)
        })
    }

    /// The shots that `foe` would have along a line: this turn, and next turn if he has already moved in this one.
    fn shots_by(&self, foe: &Foe, (from, to): (Vector, Vector)) -> (f64, f64) {
        let (view, enemy) = (self.briefing.view, foe.unit);
        let (way, distance) = (to - from).normalize_and_length();
        if distance > foe.range + enemy.stride() || self.briefing.unit.is_hidden() {
            return (0.0, 0.0);
        }
        let possible = foe.possible_shots(view, way, distance);
        if self.briefing.enemy_to_move() {
            return (if enemy.history.unloaded { 0.0 } else { possible }, 0.0);
        }
        let in_range = distance <= foe.range + 0.01 && foe::in_arc(enemy, &enemy.body, way);
        let shots = if in_range { fire::shots_left(view, enemy, false).map_or(0.0, f64::from) } else { 0.0 };
        let hasty = shots > 0.0 && missile::must_win_roll(view, enemy);
        (if hasty { missile::HASTY_SHOT } else { shots }, possible)
    }

    /// The expected loss to missile fire at `body`, and the worst shooter. A shooter with other targets counts less.
    pub fn arrows(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Briefing { view, unit, weights, .. } = self.briefing;
        let harms = self.foes.iter().filter(|foe| foe.free && foe.range > 0.0).filter_map(|foe| {
            let (enemy, from) = (foe.unit, foe.unit.body.front());
            let line = (from, body.nearest(from));
            let (now, later) = Some(self.shots_by(foe, line)).filter(|&shots| shots != (0.0, 0.0))?;
            let exposure = if self.has_walls && self.is_covered(from, body) { 0.5 } else { 1.0 };
            let (now, later) = (now * exposure, later * exposure);
            let kills = foe.his_kills.along(view, [enemy, unit], line, self.others(enemy));
            let clear = || foe.his_kills.along(view, [enemy, unit], (from, from), std::iter::empty());
            // An enemy with no line of fire may get one by moving.
            let after_moving = if kills > 0.0 { kills } else { 0.4 * clear() };
            let kills_now = if self.briefing.enemy_to_move() { after_moving } else { kills };
            let later = if turns_left(view) > 0.0 { self.unit_value.cost(later * after_moving) } else { 0.0 };
            let harm = self.unit_value.cost(now * kills_now);
            let shared =
                if harm > 0.0 { weights.shared * harm.min(self.best_shot_elsewhere(foe)) } else { 0.0 };
            Some((harm - shared + weights.arrows_later * later, enemy.id))
        });
        max_plus_share(harms, 0.8)
    }

    /// The expected loss to pass-through fire at the pause of a split move.
    pub fn pass_through_loss(&self, pause: &Place) -> f64 {
        let Briefing { view, unit, .. } = self.briefing;
        let kills = self.foes.iter().filter(|foe| foe.range > 0.0).map(|foe| {
            let (enemy, from) = (foe.unit, foe.unit.body.front());
            let to = pause.body.nearest(from);
            let (way, distance) = (to - from).normalize_and_length();
            let can = distance <= foe.range
                && foe::in_arc(enemy, &enemy.body, way)
                && pass_through::is_ready(view, enemy);
            if can { foe.his_kills.along(view, [enemy, unit], (from, to), self.others(enemy)) } else { 0.0 }
        });
        self.unit_value.cost(kills.sum())
    }

    /// The expected loss to melee attacks at `body`, and the worst attacker. `engaged` is left out.
    pub fn danger(&self, body: &Rect, engaged: Option<UnitId>) -> Option<(f64, UnitId)> {
        let Briefing { view, unit, weights, .. } = self.briefing;
        if unit.troop().is_commander() {
            return self.capture(body);
        }
        let later = weights.attack_later * turns_left(view).min(1.0);
        let soon = if self.briefing.enemy_to_move() { 1.0 } else { later };
        // A hidden unit cannot be charged, but attacking reveals it.
        let soon = if unit.is_hidden() && engaged.is_none() { 0.2 * soon } else { soon };
        let approaches: [_; NEAREST] = std::array::from_fn(|at| {
            let foe = self.foes.get(at).filter(|foe| foe.free && Some(foe.unit.id) != engaged)?;
            let may_charge = foe::may_charge(foe.unit, self.his_turn());
            Some((foe, foe::approach(view, (foe.unit, &foe.unit.body), (body, unit), may_charge)?))
        });
        approaches.iter().flatten().next()?;
        let fighters = approaches.iter().flatten().filter(|(foe, _)| foe::would_join(foe.unit)).count();
        // Troops who have gone over half a move cannot join a melee in this turn.
        let is_spent = self.briefing.enemy_to_move()
            && body.center.distance(unit.body.center) > unit.march().get() / 2.0;
        let is_backed = !is_spent && engaged.is_none() && self.has_neighbor(body);
        let helped = [fighters > 1 || engaged.is_some(), is_backed];
        let harms = approaches.into_iter().flatten().filter_map(|(foe, approach)| {
            let enemy = foe.unit;
            let gain =
                Some(foe.his_gains.with_help(view, [enemy, unit], approach.edge, approach.charging, helped))
                    .filter(|&gain| gain > 0.0)?;
            let gain = gain - if engaged.is_none() { self.defensive_fire(foe, body, &approach) } else { 0.0 };
            let gain = gain.max(0.0) * if enemy.is_shooter() { weights.shooters_attacks } else { 1.0 };
            let elsewhere = self.best_attack_elsewhere(foe).map_or(0.0, |attack| attack.0);
            let harm = soon * (gain - weights.shared * gain.min(elsewhere));
            Some((harm * self.path_clearness(enemy, enemy, &approach), enemy.id))
        });
        max_plus_share(harms, weights.second_attacker)
    }

    /// What pass-through fire from `body` would cost an attacker. Troops who move have none until the next turn.
    fn defensive_fire(&self, foe: &Foe, body: &Rect, approach: &Approach) -> f64 {
        let Briefing { view, unit, weights, .. } = self.briefing;
        let stands =
            !self.briefing.enemy_to_move() || (*body == unit.body && pass_through::is_ready(view, unit));
        if !(unit.is_shooter() && stands && approach.edge == Aspect::Front) {
            return 0.0;
        }
        let kills =
            foe.our_kills.along(view, [unit, foe.unit], (body.front(), body.front()), std::iter::empty());
        weights.defensive_fire * foe.unit_value.cost(kills)
    }

    /// The expected loss from the commander's capture at `body`, by any enemy who touches him. The estimate is
    /// cautious: troops in the way may go, a charge may continue, and the enemy may move last and then first.
    fn capture(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Briefing { view, unit, .. } = self.briefing;
        let wide = Rect { half: body.half + 1.5, ..*body };
        let risks = self.foes.iter().filter(|foe| !foe.unit.is_fleeing()).filter_map(|foe| {
            let (enemy, gap) = (foe.unit, foe.unit.body.distance_to(body.center));
            let at_once = foe::approach(view, (enemy, &enemy.body), (&wide, unit), true).map(|approach| {
                let gets_by = match self.is_screened(enemy, body) {
                    true => PAST_A_SCREEN,
                    false => self.path_clearness(enemy, enemy, &approach).max(0.4),
                };
                gets_by * if foe.free { 1.0 } else { 0.5 }
            });
            let reach = enemy.charge_reach();
            let head_start = match enemy.charging() {
                Some(charge) => charge.left.get(),
                None if foe.free && self.briefing.enemy_to_move() => reach,
                None => 0.0,
            };
            let later = || TWO_MOVES * if self.is_screened(enemy, body) { PAST_A_SCREEN / 2.0 } else { 1.0 };
            let odds = at_once.or_else(|| (reach > 0.0 && gap < head_start + reach + 2.0).then(later))?;
            // Where no place is safe, prefer the one further from the enemy.
            Some((2.0 * self.unit_value.whole * odds * (1.0 + 3.0 / (3.0 + gap)), enemy.id))
        });
        max_plus_share(risks, 0.5)
    }

    /// Whether steady troops stand between `enemy` and `body`, and would not be driven back over it at once.
    fn is_screened(&self, enemy: &Unit, body: &Rect) -> bool {
        let lane = Rect::along(enemy.body.center, body.center, enemy.body.width());
        let screens = |friend: &&Unit| {
            friend.troop().has_ranks()
                && !friend.is_shooter()
                && friend.is_steady()
                && friend.body.overlaps(&lane)
                && !friend.body.is_within(body, SCREEN_GAP[usize::from(friend.in_melee())])
        };
        enemy.wings().is_none() && self.friends.iter().any(screens)
    }

    /// The expected loss to engines at `body`. They cannot follow a unit, so only their present arc and range count.
    pub fn bombardment(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Briefing { view, unit, weights, plan } = self.briefing;
        let unengaged =
            plan.engines.iter().map(|&id| &view[id]).filter(|it| it.is_on_table() && !it.in_melee());
        let harms = unengaged.filter_map(|engine| {
            let every = f64::from(engine.troop().engine()?.every);
            let soon = if catapult::ready(view, engine).is_ok() { 1.0 } else { 0.5 / every };
            // The engine has other targets, so only a share of the harm counts.
            Some((weights.bombardment * soon * engines::harm(view, engine, unit, body), engine.id))
        });
        max_plus_share(harms, 0.8)
    }

    /// How clear `attacker`'s path is, from 0 to 1, in an attack between the unit and `enemy`.
    pub(super) fn path_clearness(&self, attacker: &Unit, enemy: &Unit, approach: &Approach) -> f64 {
        let lane = approach.lane();
        let blocked =
            attacker.wings().is_none() && self.others(enemy).any(|other| other.body.overlaps(&lane));
        if blocked { 0.25 } else { approach.passable(self.briefing.view, attacker) }
    }
}
