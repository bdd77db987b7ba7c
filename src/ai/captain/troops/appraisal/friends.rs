//! How the appraised unit's position helps or hinders its friends.

use super::Appraisal;
use crate::ai::captain::plan::is_line_foot;
use crate::ai::captain::prelude::*;
use crate::ai::captain::troops::foe::{self, Approach, Foe};
use crate::battle::COMMAND_RANGE;
use crate::battle::core::fire::missile;
use crate::battle::scale::mass::join::NEARBY;

/// In inches: the furthest to one side that a neighbor in the line is, and how far a unit may get ahead of him.
const NEIGHBOR: f64 = 14.0;
const MAX_LEAD: f64 = 1.5;
/// A friend within so many inches of a flank guards it, and can join a melee.
const BESIDE: f64 = 2.9;
/// A friend who is not moving is worth going round if he is within so many inches ahead.
const LOOK_AHEAD: f64 = 8.0;
/// What each inch of a commander's move costs. It keeps him from riding between places that are nearly as good.
const RIDING: f64 = 0.3;

impl<'a> Appraisal<'a> {
    pub(super) fn line(&self) -> Option<(Vector, f64)> {
        let Briefing { unit, plan, .. } = self.briefing;
        let axis = (self.foes.first()?.unit.body.center - unit.body.center).normalize_or_zero();
        let beside = self.friends.iter().filter(|friend| {
            let apart = (friend.body.center - unit.body.center).perp_dot(axis).abs()
                - friend.body.half.x
                - unit.body.half.x;
            is_line_foot(friend) && apart < NEIGHBOR && !plan.is_detached(friend)
        });
        let depths = beside.map(|friend| {
            let is_free = !friend.activity.marched && !friend.in_melee() && plan.station(friend).is_none();
            self.expected(friend).front().dot(axis) + if is_free { friend.march().get() } else { 0.0 }
        });
        let keeps_line = unit.troop().has_ranks()
            && !unit.troop().splits_move()
            && !plan.is_detached(unit)
            && !plan.envelops(unit)
            && self.briefing.station().is_none();
        Some((axis, depths.reduce(f64::max).filter(|_| keeps_line)? + MAX_LEAD))
    }

    /// Where a friend will stand at the end of the move, as far as that is known.
    fn expected(&self, friend: &Unit) -> Rect {
        let station =
            self.briefing.plan.station(friend).filter(|_| !friend.activity.marched && !friend.in_melee());
        station.map_or(friend.body, |station| Rect { center: station.at, ..friend.body })
    }

    /// A friend who would guard a flank of foot standing at `body`, if the enemy is near enough for that to matter.
    pub fn supporter(&self, body: &Rect) -> Option<UnitId> {
        (self.look.is_some() && self.briefing.unit.troop().is_foot_in_ranks()).then_some(())?;
        let flanks = [Aspect::Left, Aspect::Right].map(|edge| body.middle_of(edge));
        let mut friends = self
            .friends
            .iter()
            .filter(|friend| friend.troop().has_ranks() && !friend.is_fleeing() && !friend.is_shooter());
        let is_beside = |there: Rect| flanks.iter().any(|&flank| there.distance_to(flank) < BESIDE);
        friends.find(|friend| is_beside(self.expected(friend))).map(|friend| friend.id)
    }

    /// Whether a friend would be near enough to join a melee at `body`.
    pub(super) fn has_neighbor(&self, body: &Rect) -> bool {
        let is_near =
            |friend: &&Unit| foe::would_join(friend) && self.expected(friend).is_within(body, NEARBY);
        self.in_line || self.friends.iter().any(is_near)
    }

    /// How a friend who has yet to move could attack `enemy`.
    fn attack_by(&self, friend: &Unit, enemy: &Unit) -> Option<Approach> {
        let view = self.briefing.view;
        movement::free_to_march(view, friend).ok()?;
        foe::approach(
            view,
            (friend, &friend.body),
            (&enemy.body, enemy),
            foe::may_charge(friend, view.turn()),
        )
    }

    /// The friends who could add their attack to one on `enemy` that ends at `body`, and his who could join the melee.
    pub fn joiners(&self, body: &Rect, enemy: &Unit) -> [Vec<&'a Unit>; 2] {
        let view = self.briefing.view;
        let can_join = |unit: &Unit| {
            !unit.used_over_half(view.options())
                && [body, &enemy.body].iter().any(|it| unit.body.is_within(it, NEARBY))
        };
        let can_attack = |friend: &Unit| self.attack_by(friend, enemy).is_some();
        let ours =
            self.friends.iter().copied().filter(|it| foe::would_join(it) && (can_join(it) || can_attack(it)));
        let his = self
            .foes
            .iter()
            .map(|foe| foe.unit)
            .filter(|it| it.id != enemy.id && foe::would_join(it) && can_join(it));
        [ours.take(2).collect(), his.take(2).collect()]
    }

    /// What a friend who has yet to move could add to an attack on `enemy`, as a share of the unit's worth.
    pub fn follow_up(&self, enemy: &Unit) -> f64 {
        let shares = self.friends.iter().filter(|friend| !friend.is_shooter()).filter_map(|friend| {
            let approach = self.attack_by(friend, enemy)?;
            let share = (worth::of(friend) / self.unit_value.whole.max(1.0)).min(1.0);
            Some(if approach.edge == Aspect::Front { 0.5 * share } else { share })
        });
        shares.fold(0.0, f64::max)
    }

    /// The first friend whom `body` would run into within `inches` straight ahead.
    pub fn friend_in_the_way(&self, body: &Rect, inches: f64) -> Option<&'a Unit> {
        let friends = self.friends.iter().filter(|friend| friend.is_aloft() == self.briefing.unit.is_aloft());
        let met =
            friends.filter_map(|&friend| Some((-body.sweep(body.forward, inches, &friend.body)?, friend)));
        highest(met).map(|(_, friend)| friend)
    }

    /// The inches that it costs to get round a friend, for a unit that has `left` to go straight ahead from `body`.
    pub(super) fn detour(&self, body: &Rect, left: f64) -> f64 {
        let Some(friend) =
            self.friend_in_the_way(body, (left - 2.0).clamp(0.0, LOOK_AHEAD)).filter(|_| left > 2.0)
        else {
            return 0.0;
        };
        let is_moving = !friend.in_melee() && self.briefing.view.is_this_or_last_turn(friend.history.moved);
        let overlap = body.half.x + friend.body.extent(body.right()) - body.local(friend.body.center).x.abs();
        let is_close = friend.body.is_within(body, 2.0);
        overlap.max(0.0) * if is_close { 1.0 } else { 0.5 } * if is_moving { 0.5 } else { 2.0 }
    }

    /// Whether the unit is foot with a station in a line, and no reason to leave it.
    pub(super) fn keeps_its_place(&self) -> bool {
        let unit = self.briefing.unit;
        let is_beside = |foe: &Foe| {
            let matters = foe.unit.in_melee() || (foe.free && foe.unit.troop().fights());
            let reach = if foe.free { foe.unit.charge_reach() } else { unit.march().get() };
            matters
                && unit.body.sector(foe.unit.body.center) != Aspect::Front
                && foe.unit.body.is_within(&unit.body, reach)
                && (!foe.free || unit.body.side_struck_from(foe.unit.pose.at()) != Aspect::Front)
        };
        self.briefing.station().is_some_and(|station| station.in_line) && !self.foes.iter().any(is_beside)
    }

    /// How far the unit can advance without getting ahead of its neighbors.
    pub fn room_in_line(&self) -> Option<f64> {
        self.line.map(|(axis, depth)| depth - self.briefing.unit.body.front().dot(axis))
    }

    /// The ground in front of the friends who have still to move. In an army that waits, only detached units move.
    pub(super) fn paths(&self) -> Vec<(Rect, f64, UnitId)> {
        let plan = self.briefing.plan;
        let will_move = |friend: &Unit| {
            let is_free = friend.troop().has_ranks() && !friend.activity.marched && !friend.in_melee();
            is_free && (!plan.waits() || plan.is_detached(friend))
        };
        let paths = self.friends.iter().filter(|friend| will_move(friend)).map(|friend| {
            let (front, march) = (friend.body.front(), friend.march().get());
            let path = Rect::along(front, front + friend.body.forward * march, friend.body.width());
            (path, worth::of(friend) * march / 3.0, friend.id)
        });
        paths.collect()
    }

    /// The lines along which friendly shooters have their best shots.
    pub(super) fn lanes(&self) -> Vec<(Rect, f64, UnitId)> {
        let view = self.briefing.view;
        let shoots = |friend: &Unit| friend.is_shooter() && missile::shots_left(view, friend).is_ok();
        let lanes = self.friends.iter().filter(|friend| shoots(friend)).filter_map(|friend| {
            let shots = missile::targets(view, friend);
            let (gain, aim) =
                highest(shots.map(|(target, aim)| (UnitValue::of(target).cost(aim.roll.mean_kills()), aim)))?;
            Some((Rect::along(aim.from, aim.to, 0.0), gain, friend.id))
        });
        lanes.collect()
    }

    /// The lanes along which the enemy could attack friendly shooters, engines and lone figures.
    pub(super) fn screens(&self) -> &[(Rect, f64, UnitId)] {
        self.screens.get_or_init(|| {
            let attacks =
                self.foes.iter().filter(|foe| foe.free).filter_map(|foe| self.best_attack_elsewhere(foe));
            let on_the_frail = attacks.filter(|(_, ward, _)| ward.is_shooter() || !ward.troop().has_ranks());
            on_the_frail.map(|(gain, ward, approach)| (approach.lane(), gain, ward.id)).collect()
        })
    }

    /// The value of a commander's +1 to the troops near `body`, less penalties for standing in their way and for riding there.
    pub fn command(&self, body: &Rect) -> f64 {
        let view = self.briefing.view;
        let troops = self.friends.iter().filter(|friend| friend.troop().has_ranks());
        let gains = troops.map(|friend| {
            let (gap, ahead) = (friend.body.distance_to(body.center), friend.body.local(body.center));
            let in_the_way = gap < 9.0 && ahead.y > 0.0 && ahead.x.abs() < friend.body.half.x + 3.0;
            let bonus = if friend.in_melee() { 0.2 } else { 0.08 };
            let led = if gap > COMMAND_RANGE
                || !view.heeds_commander(friend)
                || !self.briefing.unit.commands(friend)
            {
                0.0
            } else {
                bonus
            };
            self.briefing.weights.command * led * worth::of(friend) - if in_the_way { 8.0 } else { 0.0 }
        });
        gains.sum::<f64>() - RIDING * body.center.distance(self.briefing.unit.body.center)
    }
}
