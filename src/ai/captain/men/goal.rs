//! Where the side's plan sends a single figure.

use super::can_hurt;
use crate::ai::captain::Strategy;
use crate::ai::captain::navigator::Way;
use crate::ai::captain::prelude::*;
use crate::ai::modules::{AllModules, Errand, ModuleTactics};
use crate::battle::Outcome;

/// Inches from his post that a guard may stray.
const POST: f64 = 10.0;
/// The inches between a man and the wall that he holds.
const BEHIND_A_WALL: f64 = 0.3;

pub struct Goal {
    pub way: Way,
    radius: f64,
    pub why: Why,
    /// He goes to help friends who are fighting, and leaves any wall or caster to do it.
    pub is_a_fight: bool,
}

impl Goal {
    /// `may_fight` is whether he would go to help friends who are fighting.
    pub fn of(Briefing { view, unit, plan, .. }: Briefing, may_fight: bool) -> Option<Self> {
        let goal =
            |at, radius, why| Some(Self { way: Way::to(view, unit, at), radius, why, is_a_fight: false });
        let objective = |objective: usize, radius| {
            goal(view.scenario.objectives[objective].1, radius, Why::Objective { objective, there: false })
        };
        let gap = |enemy: &Unit| enemy.body.center.distance(unit.body.center);
        let fights = view.enemies_near(unit, unit.body, 2.5 * POST).filter(|enemy| {
            enemy.in_melee() && gap(enemy) < 2.5 * POST && may_fight && can_hurt(view, unit, enemy)
        });
        if let Some(Errand { at, radius, why }) = AllModules::errand(view, unit) {
            goal(at, radius, why)
        } else if let Some(mission) = plan.mission(unit) {
            goal(mission.at, mission.radius, mission.why)
        } else if let Some(errand) = plan.errand(unit) {
            objective(errand, Outcome::OBJECTIVE_RANGE - 1.0)
        } else if let Some(enemy) = best(fights, |enemy| -gap(enemy)) {
            let why = if unit.is_shooter() { Why::NoShot(enemy.id) } else { Why::Advance(enemy.id) };
            Some(Self { is_a_fight: true, ..goal(enemy.body.center, 0.0, why)? })
        } else if plan.strategy == Strategy::FallBack && !unit.is_shooter() {
            goal(unit.spec.pose.at(), POST / 2.0, Why::FallBack)
        } else if let Some(post) = plan.post(view, unit).filter(|_| plan.stance == Stance::Hold) {
            match place_at_a_wall(view, unit, view.scenario.objectives[post].1) {
                Some(at) => goal(at, 0.0, Why::Wall),
                None => objective(post, if unit.is_shooter() { POST } else { POST / 2.0 }),
            }
        } else if plan.waits() && !unit.is_shooter() {
            goal(unit.body.center, POST, Why::Wait)
        } else {
            let marks = view
                .units
                .nearest(unit.side().other(), unit.body.center, 1, |enemy| can_hurt(view, unit, enemy));
            // A man who can hurt no enemy in sight can still take an objective.
            let place =
                || objectives_to_take(view, unit.side()).map(|it| it.0).next().or(plan.post(view, unit));
            if let Some(enemy) = best(marks, |enemy| -enemy.body.distance_to(unit.body.center)) {
                goal(enemy.body.center, 0.0, Why::Advance(enemy.id))
            } else if let Some(place) = view.nearest_enemy(unit).and_then(|_| place()) {
                objective(place, Outcome::OBJECTIVE_RANGE - 1.0)
            } else {
                goal(plan.where_to_look(view, unit), 2.0, Why::Search)
            }
        }
    }

    pub fn to_go(&self, from: Vector) -> f64 {
        (self.way.distance(from) - self.radius).max(0.0)
    }
}

/// The nearest place behind a low wall or a hedge that stands between `post` and the enemy.
fn place_at_a_wall(view: &View, unit: &Unit, post: Vector) -> Option<Vector> {
    let enemies = view.units.nearest(unit.side().other(), post, 1, |enemy| !enemy.is_shooter());
    let enemy = best(enemies.map(|enemy| enemy.body.center), |at| -at.distance(post))?;
    let walls = view.ground().along(post, post, POST).filter(|feature| feature.kind.is_low());
    let places = walls.filter_map(|wall| {
        let [at, by_the_post] = [unit.body.center, post].map(|from| wall.region.crest(from));
        let inward = (post - by_the_post).try_normalize()?;
        let is_between = (enemy - at).normalize_or_zero().dot(inward) < -0.5 && at.distance(post) < POST;
        let (behind, now) =
            (wall.region.breadth() / 2.0 + unit.body.half.x + BEHIND_A_WALL, unit.body.center - at);
        // `inward` may slant along the wall, so a man who is already there would otherwise creep along it.
        let is_there = now.length() < behind + BEHIND_A_WALL && now.dot(inward) > 0.0;
        is_between.then_some(at + if is_there { now } else { inward * behind })
    });
    best(places, |at| -at.distance(unit.body.center))
}
