//! Where the side's plan sends a unit.

use super::foe::{self, Foe};
use crate::ai::captain::Strategy;
use crate::ai::captain::navigator::Way;
use crate::ai::captain::plan::covers;
use crate::ai::captain::prelude::*;

/// How near to its post a guard stays, and how far behind his troops a commander does.
const POST: f64 = 5.0;
const BEHIND: f64 = 7.0;
/// What a target loses, as a share of the unit's worth, for each friend after the first who would get to him sooner.
const CROWDING: f64 = 0.25;
/// The inches from a target within which a friend counts for that.
const CROWD: f64 = 8.0;
/// The urgency of a raid, which is worth nothing unless it is quick.
const RAIDING: f64 = 4.0;

pub struct Goal {
    pub way: Way,
    /// The unit has arrived when its center is this near.
    pub radius: f64,
    /// A multiplier on the value of progress toward this goal.
    pub urgency: f64,
    pub why: Why,
}

/// The best enemy for the unit to attack, and the point to head for: his center, or beside his flank.
fn best_target<'a>(
    Briefing { view, unit, weights, plan }: Briefing,
    foes: &[Foe<'a>],
    own: f64,
) -> Option<(&'a Unit, Vector)> {
    let sides = foes.iter().filter(|foe| unit.can_get_at(foe.unit)).flat_map(|foe| {
        let (enemy, body) = (foe.unit, foe.unit.body);
        let side = if body.local(unit.body.center).x < 0.0 { Aspect::Left } else { Aspect::Right };
        let gap = |unit: &Unit| unit.body.center.distance(body.center);
        let is_nearer = |friend: &&Unit| foe::would_join(friend) && gap(friend) < gap(unit);
        let crowd = view.enemies_near(enemy, body, CROWD).filter(is_nearer).count() + enemy.foes().count();
        // A flank is worth trying only if the enemy is in melee or slower. Otherwise he turns to face.
        let open =
            weights.threat > 0.0 && (enemy.in_melee() || unit.march() > enemy.march() || plan.envelops(unit));
        let flank = (side, body.middle_of(side) + body.normal(side) * (2.0 + unit.body.half.y));
        let flank = (open && body.side_struck_from(unit.body.front()) == Aspect::Front).then_some(flank);
        let direct = (body.side_struck_from(unit.body.front()), body.center);
        [direct].into_iter().chain(flank).map(move |(edge, at)| {
            let charging = edge != Aspect::Front || enemy.troop().pole_arm().is_none();
            let helped = [enemy.in_melee(), foe.has_neighbor(view)];
            let gain = foe.our_gains.with_help(view, [unit, enemy], edge, charging, helped);
            let moves = at.distance(unit.body.center) / unit.stride();
            let elusive = enemy.march() > unit.march().times(1.3) && !enemy.in_melee();
            let going_round = if plan.envelops(unit) { -weights.flanking } else { weights.flanking };
            let delay = weights.delay * moves
                + CROWDING * crowd.saturating_sub(1) as f64
                + if elusive { 0.4 } else { 0.0 }
                + if at == body.center { 0.0 } else { going_round };
            ((gain / own).clamp(-1.0, 0.5) - delay, (enemy, at))
        })
    });
    highest(sides).map(|(_, target)| target)
}

impl Goal {
    /// The goal of a unit whose line is choosing how far to advance. Only its urgency counts.
    pub fn of_line(Briefing { unit, plan, weights, .. }: Briefing) -> Self {
        let urgency = match plan.errand(unit) {
            Some(_) => weights.errand_haste,
            None if plan.stance == Stance::Shoot => 0.3,
            None if plan.stance == Stance::Hold && plan.is_late => weights.guard_haste,
            None => 1.0,
        };
        Self { way: Way::straight(unit.body.center), radius: 0.0, urgency, why: Why::KeepLine }
    }

    /// Whether the next `inches` of the way to the goal touch woods or a building.
    pub fn enters_woods(&self, view: &View, unit: &Unit, inches: f64) -> bool {
        let from = unit.body.center;
        let inches = inches.min(self.way.distance(from) - self.radius).max(0.0);
        let to = from + self.way.heading(from) * (inches + unit.body.half.y);
        let lane = Rect::along(from, to, unit.body.width());
        let mut features = view.features_along(from, to, unit.body.half.x);
        features.any(|it| it.kind.needs_loose_order() && it.region.overlaps(&lane))
    }

    pub fn of(briefing: Briefing, foes: &[Foe], friends: &[&Unit], own: f64) -> Self {
        let Briefing { view, unit, plan, weights } = briefing;
        let goal = |at, radius, urgency, why| Self { way: Way::to(view, unit, at), radius, urgency, why };
        let objective = |objective: usize| view.scenario.objectives[objective].1;
        let (here, range) = (view.bearer(unit).body.center, unit.fire_range());
        let post = || plan.post(view, unit).filter(|_| plan.stance == Stance::Hold);
        if let Some(mission) = plan.mission(unit) {
            goal(mission.at, mission.radius, mission.urgency, mission.why)
        } else if unit.troop().is_commander() {
            let is_his = |friend: &Unit| {
                if unit.spec.is_sub_commander {
                    unit.commands(friend)
                } else {
                    friend.troop().is_foot_in_ranks()
                }
            };
            let troops = friends.iter().filter(|friend| is_his(friend));
            let (sum, count) = troops
                .fold((Vector::ZERO, 0.0), |(sum, count), friend| (sum + friend.body.center, count + 1.0));
            let nearest = friends.first().map_or(here, |friend| friend.body.center);
            let middle = if count > 0.0 { sum / count } else { nearest };
            let away =
                foes.first().map_or(Vector::ZERO, |foe| (middle - foe.unit.body.center).normalize_or_zero());
            goal(middle + away * BEHIND, 2.5, 0.35, Why::Command)
        } else if let Some(station) = briefing.station() {
            let urgency = weights.station / weights.haste;
            Self { way: Way::straight(station.at), radius: 0.0, urgency, why: station.why }
        } else if let Some(errand) = plan.errand(unit) {
            goal(
                objective(errand),
                2.0,
                weights.errand_haste,
                Why::Objective { objective: errand, there: false },
            )
        } else if let Some(enemy) = plan.sent_against(unit) {
            goal(view[enemy].body.center, weights.shooting_range * range, 1.0, Why::DriveOff(enemy))
        } else if let Some(edge) = plan.raid.goal_of(unit) {
            goal(edge, 0.0, RAIDING, Why::Raid)
        } else if plan.waits() {
            let is_retiring = plan.strategy == Strategy::FallBack
                && view.enemies_of(unit).any(|enemy| covers(view, enemy, &unit.body));
            goal(
                if is_retiring { unit.spec.pose.at() } else { here },
                POST,
                1.0,
                if is_retiring { Why::FallBack } else { Why::Wait },
            )
        } else if let Some(post) = post() {
            goal(objective(post), POST + range / 3.0, 1.0, Why::Objective { objective: post, there: false })
        } else if range > 0.0 && unit.troop().rocks().is_none() && !foes.is_empty() {
            let all_lone = foes.iter().all(|foe| foe.unit.troop().is_lone());
            let marks = foes.iter().filter(|foe| all_lone || !foe.unit.troop().is_lone());
            let nearness = |foe: &&Foe| {
                // Under the enemy's fire, it goes after his missile troops.
                let answers = plan.is_outshot() && foe.range > 0.0 && !foe.unit.troop().is_horse();
                -foe.unit.body.distance_to(here)
                    + 12.0 * (f64::from(answers) - f64::from(foe.unit.in_melee()))
            };
            let (at, why) = best(marks, nearness)
                .map_or((here, Why::Wait), |foe| (foe.unit.body.center, Why::Advance(foe.unit.id)));
            // The goal is well inside the unit's range, so one that has no shot yet keeps advancing.
            goal(at, weights.shooting_range * range, 0.8, why)
        } else {
            let why = if plan.envelops(unit) { Why::Envelop } else { Why::Advance };
            let target = best_target(briefing, foes, own).map(|(enemy, at)| (at, why(enemy.id)));
            let (at, why) = target.unwrap_or((plan.where_to_look(view, unit), Why::Search));
            goal(at, 0.0, if plan.stance == Stance::Shoot { 0.3 } else { 1.0 }, why)
        }
    }
}
