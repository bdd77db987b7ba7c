//! What the enemy could do to it.

use super::{Appraisal, chiefly};
use crate::ai::captain::Brief;
use crate::ai::captain::plan::{BLAST, turns_left};
use crate::ai::captain::troops::foe::{self, Foe, Kills, Onset};
use crate::ai::captain::troops::places::Place;
use crate::ai::worth::UnitValue;
use crate::ai::{best, matchup};
use crate::battle::Unit;
use crate::battle::core::fire::{self, blast, catapult, missile, pass_through};
use crate::geometry::{Rect, Vector};
use crate::scenario::UnitId;

/// The chance that an enemy who needs two moves to take the commander gets them, and a clear way.
const TWO_MOVES: f64 = 0.15;

impl<'a> Appraisal<'a> {
    /// The turn in which the enemy next moves.
    fn his_turn(&self) -> u32 {
        self.brief.view.turn() + u32::from(!self.brief.enemy_to_move())
    }

    pub(super) fn best_attack_elsewhere(&self, foe: &Foe<'a>) -> Option<(f64, &'a Unit, Onset)> {
        let (view, enemy) = (self.brief.view, foe.unit);
        *foe.best_attack.get_or_init(|| {
            let attacks = self.friends.iter().filter_map(|&friend| {
                let onset = foe::onset(
                    view,
                    (enemy, &enemy.body),
                    (&friend.body, friend),
                    foe::may_charge(enemy, self.his_turn()),
                )?;
                Some((
                    matchup::supposing(view, enemy, friend, onset.edge, onset.charging).gain,
                    friend,
                    onset,
                ))
            });
            best(attacks.filter(|attack| attack.0 > 0.0), |attack| attack.0).map(|(attack, _)| attack)
        })
    }

    fn best_shot_elsewhere(&self, foe: &Foe) -> f64 {
        let (view, enemy) = (self.brief.view, foe.unit);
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

    /// The shots that an enemy would have along a line: this turn, and next if he has moved in this one.
    fn shots_by(&self, foe: &Foe, (from, to): (Vector, Vector)) -> (f64, f64) {
        let (view, enemy) = (self.brief.view, foe.unit);
        let (way, distance) = (to - from).normalize_and_length();
        if distance > foe.range + enemy.stride() || self.brief.unit.is_hidden() {
            return (0.0, 0.0);
        }
        let to_be_had = foe::shots_to_be_had(view, enemy, &enemy.body, (way, distance), foe.range);
        if self.brief.enemy_to_move() {
            return (if enemy.history.unloaded { 0.0 } else { to_be_had }, 0.0);
        }
        let has_it = distance <= foe.range + 0.01 && foe::in_arc(enemy, &enemy.body, way);
        let shots =
            has_it.then(|| fire::shots_left(view, enemy, false).ok()).flatten().map_or(0.0, f64::from);
        (
            if shots > 0.0 && missile::must_win_roll(view, enemy) { missile::HASTY_SHOT } else { shots },
            to_be_had,
        )
    }

    /// What the enemy's shooters could do to it. Each has only one best mark, which may be someone else.
    pub fn arrows(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Brief { view, unit, weights, .. } = self.brief;
        let harms = self.foes.iter().filter(|foe| foe.free && foe.range > 0.0).filter_map(|foe| {
            let (enemy, from) = (foe.unit, foe.unit.body.front());
            let line = (from, body.nearest(from));
            let (now, later) = Some(self.shots_by(foe, line)).filter(|&shots| shots != (0.0, 0.0))?;
            let kills = foe.his_kills.along(view, [enemy, unit], line, self.others(enemy));
            let clear = || foe.his_kills.along(view, [enemy, unit], (from, from), std::iter::empty());
            // One who has a move to make may find a way to see it.
            let after_moving = if kills > 0.0 { kills } else { 0.4 * clear() };
            let kills_now = if self.brief.enemy_to_move() { after_moving } else { kills };
            let later = if turns_left(view) > 0.0 {
                weights.arrows_later * self.stake.cost(later * after_moving)
            } else {
                0.0
            };
            let harm = self.stake.cost(now * kills_now);
            let shared =
                if harm > 0.0 { weights.shared * harm.min(self.best_shot_elsewhere(foe)) } else { 0.0 };
            Some((harm - shared + later, enemy.id))
        });
        chiefly(harms, 0.8)
    }

    /// What standing shooters could do at the pause of a split move.
    pub fn reply_at(&self, pause: &Place) -> f64 {
        let Brief { view, unit, .. } = self.brief;
        let kills = self.foes.iter().filter(|foe| foe.range > 0.0).map(|foe| {
            let (enemy, from) = (foe.unit, foe.unit.body.front());
            let to = pause.body.nearest(from);
            let (way, distance) = (to - from).normalize_and_length();
            let can = distance <= foe.range
                && foe::in_arc(enemy, &enemy.body, way)
                && pass_through::is_ready(view, enemy);
            if can { foe.his_kills.along(view, [enemy, unit], (from, to), self.others(enemy)) } else { 0.0 }
        });
        self.stake.cost(kills.sum())
    }

    /// What the enemy could do by attacking it, but for `engaged`, whom it has in hand.
    pub fn danger(&self, body: &Rect, engaged: Option<UnitId>) -> Option<(f64, UnitId)> {
        let Brief { view, unit, weights, .. } = self.brief;
        if unit.troop().is_commander() {
            return self.capture(body);
        }
        let soon =
            if self.brief.enemy_to_move() { 1.0 } else { weights.attack_later * turns_left(view).min(1.0) };
        // Nobody can charge what he cannot see, but to attack is to be seen.
        let soon = if unit.is_hidden() && engaged.is_none() { 0.2 * soon } else { soon };
        let harms =
            self.foes.iter().filter(|foe| foe.free && Some(foe.unit.id) != engaged).filter_map(|foe| {
                let enemy = foe.unit;
                let onset = foe::onset(
                    view,
                    (enemy, &enemy.body),
                    (body, unit),
                    foe::may_charge(enemy, self.his_turn()),
                )?;
                let gain = Some(foe.his_gains.of(view, enemy, unit, onset.edge, onset.charging))
                    .filter(|&gain| gain > 0.0)?;
                let elsewhere = self.best_attack_elsewhere(foe).map_or(0.0, |attack| attack.0);
                Some((
                    soon * (gain - weights.shared * gain.min(elsewhere))
                        * self.openness(enemy, enemy, &onset),
                    enemy.id,
                ))
            });
        chiefly(harms, 0.5)
    }

    /// Any enemy who touches a commander takes him, and would give up anything else to do it. Troops in the way may
    /// be gone by then, a charge may run on, and an enemy who moves last in one turn may move first in the next.
    fn capture(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Brief { view, unit, .. } = self.brief;
        let wide = Rect { half: body.half + 1.5, ..*body };
        let risks = self.foes.iter().filter(|foe| !foe.unit.is_fleeing()).filter_map(|foe| {
            let (enemy, gap) = (foe.unit, foe.unit.body.distance_to(body.center));
            let at_once = foe::onset(view, (enemy, &enemy.body), (&wide, unit), true)
                .map(|onset| self.openness(enemy, enemy, &onset).max(0.4) * if foe.free { 1.0 } else { 0.5 });
            let reach = enemy.charge_reach();
            let head_start = match enemy.charging() {
                Some(charge) => charge.left.get(),
                None if foe.free && self.brief.enemy_to_move() => reach,
                None => 0.0,
            };
            let odds = at_once.or((reach > 0.0 && gap < head_start + reach + 2.0).then_some(TWO_MOVES))?;
            // Where nowhere is safe, further is still better.
            Some((2.0 * self.stake.whole * odds * (1.0 + 3.0 / (3.0 + gap)), enemy.id))
        });
        chiefly(risks, 0.5)
    }

    /// What the enemy's engines could do to it. They cannot follow it, so it is enough to be out of their field.
    pub fn bombardment(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Brief { view, unit, .. } = self.brief;
        let harms = view.enemies_of(unit).filter(|enemy| !enemy.in_melee()).filter_map(|enemy| {
            let (engine, (nearest, furthest)) = (enemy.troop().engine()?, blast::ranges(enemy));
            let in_field = (nearest - 2.0..furthest + 4.0)
                .contains(&blast::origin(enemy).distance(body.center))
                && enemy.pose.has_in_arc(body.center, catapult::ARC + 5.0, catapult::ARC + 5.0);
            let soon = if catapult::ready(view, enemy).is_ok() { 1.0 } else { 0.5 / f64::from(engine.every) };
            // It has other marks, so the harm is shared with them.
            (in_field && unit.troop().has_ranks()).then(|| (0.3 * soon * self.stake.cost(BLAST), enemy.id))
        });
        chiefly(harms, 0.8)
    }

    /// How free the way is for `attacker`, in an attack between the unit and `enemy`.
    pub(super) fn openness(&self, attacker: &Unit, enemy: &Unit, onset: &Onset) -> f64 {
        let lane = onset.lane();
        if attacker.wings().is_none() && self.others(enemy).any(|other| other.body.overlaps(&lane)) {
            0.25
        } else {
            onset.passable(self.brief.view, attacker)
        }
    }
}
