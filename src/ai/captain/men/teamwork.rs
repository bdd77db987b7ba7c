//! What a man gains by standing beside a friend, behind a wall or a door, or in front of a caster.

use super::can_hurt;
use super::hazards::Hazards;
use crate::ai::captain::prelude::*;
use crate::ai::captain::scores::{Criterion, Scores};
use crate::battle::scale::man_to_man::walls;
use crate::rules::TerrainKind;

/// The widest gap, in inches, between two men who fight as a pair, and between a man and the wall that he holds.
const BESIDE: f64 = 1.5;
/// The inches by which men stand back from a door, so that an enemy must step through it, where all can reach him.
const BACK_FROM_A_DOOR: f64 = 2.7;
/// The inches from a caster at which a man shields him.
const SHIELDING: f64 = 3.0;
/// Enemies further away than this do not affect where a man stands.
const NEAR: f64 = 24.0;

#[derive(Default)]
pub struct Teamwork<'a> {
    /// The nearest enemy who fights hand to hand.
    enemy: Option<&'a Unit>,
    /// The nearest friends who fight hand to hand and have made their move.
    partners: Vec<&'a Unit>,
    /// The place between a friendly caster and the enemy nearest to him, and that caster.
    shield: Option<(Vector, &'a Unit)>,
    /// The place behind the wall or door that lies between the man and the enemy.
    wall: Option<Vector>,
}

/// For each low wall or door between two points, the inches from the first point to where a man holds it. He holds
/// a door only while his side holds its ground, since otherwise he means to go through it.
fn barriers(Briefing { view, plan, .. }: Briefing, from: Vector, to: Vector) -> impl Iterator<Item = f64> {
    view.ground().along(from, to, 0.0).filter_map(move |it| {
        let back = if it.kind == TerrainKind::Door && plan.stance == Stance::Hold {
            BACK_FROM_A_DOOR
        } else {
            it.kind.is_low().then_some(0.0)?
        };
        Some(it.region.spans(from, to).first()?.0 - back)
    })
}

impl<'a> Teamwork<'a> {
    pub fn new(hazards: &Hazards<'a>) -> Self {
        let Briefing { view, unit, plan, .. } = hazards.briefing;
        let here = unit.body.center;
        let is_near =
            |enemy: &&Unit| !enemy.is_shooter() && !enemy.is_fleeing() && enemy.body.distance_to(here) < NEAR;
        let Some(enemy) = hazards.nearest.iter().copied().find(is_near).filter(|_| !unit.is_shooter()) else {
            return Self::default();
        };
        let reach = unit.stride() + SHIELDING;
        let friends =
            view.friends_near(unit, &unit.body, reach).filter(|friend| friend.body.distance_to(here) < reach);
        let (casters, mut partners): (Vec<_>, Vec<_>) =
            friends.partition(|friend| friend.troop().caster().is_some());
        partners.retain(|friend| friend.activity.marched && friend.is_unengaged() && !friend.is_shooter());
        partners.sort_by(|a, b| a.body.distance_to(here).total_cmp(&b.body.distance_to(here)));
        partners.truncate(3);

        let shield = casters.first().and_then(|&caster| {
            let enemy = view.nearest_enemy(caster).filter(|enemy| can_hurt(view, unit, enemy))?;
            let way = (enemy.body.center - caster.body.center).normalize_or_zero();
            let at = caster.body.center + way * SHIELDING;
            partners.iter().all(|friend| friend.body.distance_to(at) > BESIDE).then_some((at, caster))
        });

        let way = (enemy.body.center - here).normalize_or_zero();
        let wall = barriers(hazards.briefing, here, enemy.body.center)
            .reduce(f64::min)
            .filter(|_| plan.stance != Stance::Storm)
            .map(|far| here + way * (far - unit.body.half.x - 0.3));
        Self { enemy: Some(enemy), partners, shield, wall }
    }

    /// The places worth trying.
    pub fn places(&self) -> impl Iterator<Item = Vector> {
        let beside = self.partners.iter().take(1).zip(self.enemy).flat_map(|(friend, enemy)| {
            let across = (enemy.body.center - friend.body.center).normalize_or_zero().perp();
            [-1.0, 1.0].map(|side| friend.body.center + across * side * (friend.body.width() + 0.6))
        });
        beside.chain(self.shield.map(|shield| shield.0)).chain(self.wall)
    }

    fn holds_a_wall(&self, briefing: Briefing, body: &Rect) -> bool {
        let Some(enemy) = self.enemy.filter(|_| self.wall.is_some()) else { return false };
        let reach = body.half.x + BESIDE;
        let to = body.center.move_towards(enemy.body.center, reach + BACK_FROM_A_DOOR);
        barriers(briefing, body.center, to).any(|far| (0.0..=reach).contains(&far))
    }

    pub fn score(&self, hazards: &Hazards, body: &Rect, scores: &mut Scores) {
        let Hazards { briefing: Briefing { weights, plan, .. }, own, .. } = *hazards;
        if let Some(friend) = self.partners.iter().find(|friend| friend.body.is_within(body, BESIDE)) {
            scores.set(Criterion::Support, weights.support * own, Why::Support(friend.id));
        }
        if let Some((_, caster)) = self.shield.filter(|shield| body.distance_to(shield.0) < 0.5) {
            scores.set(Criterion::Screen, weights.screen * worth::of(caster), Why::Screen(caster.id));
        }
        if self.holds_a_wall(hazards.briefing, body) {
            let holding = if plan.stance == Stance::Hold { 3.0 } else { 1.0 };
            scores.set(Criterion::Cover, holding * weights.cover * own, Why::Wall);
        }
    }

    /// The cost of going over a wall to attack `foe`, as a share of the man's worth, while his side holds its ground.
    pub fn cost_of_leaving(&self, hazards: &Hazards, foe: &Unit) -> f64 {
        let Briefing { view, unit, weights, plan } = hazards.briefing;
        let is_beyond = || {
            walls::between(view, unit.body.center, foe.body.center).is_some()
                && !foe.body.is_within(&unit.body, 2.0 * BESIDE)
        };
        if plan.stance == Stance::Hold && !foe.in_melee() && is_beyond() { 3.0 * weights.cover } else { 0.0 }
    }
}
