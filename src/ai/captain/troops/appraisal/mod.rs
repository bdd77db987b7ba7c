//! Scores positions for one unit, assuming that all other units stay where they are.

mod chances;
mod danger;
mod friends;

use std::cell::OnceCell;

use super::foe::{self, Foe};
use super::goal::Goal;
use super::places::Place;
use crate::ai::captain::plan::{Station, is_line_foot, is_wing_horse, prize_at};
use crate::ai::captain::prelude::*;
use crate::ai::captain::scores::{Criterion, Scores};
use crate::battle::Outcome;
use crate::battle::core::fire;
use crate::battle::scale::mass::cover;
use crate::rules::TerrainKind;

/// How many of the nearest units of each side are considered.
const NEAREST: usize = 7;
/// How many friends a commander considers. With fewer, each move would show him others, and he would ride to and fro.
const COMMANDED: usize = 20;
/// Inches, beyond its own move, within which a unit faces an enemy.
const FACING_RANGE: f64 = 26.0;
/// A unit keeps itself fresh when an enemy is within so many of its charge moves.
const FIGHT_RANGE: f64 = 1.3;
/// The worth of a place behind a wall, as a multiple of a hill's.
const WALL_COVER: f64 = 2.0;

pub struct Appraisal<'a> {
    pub briefing: Briefing<'a>,
    pub unit_value: UnitValue<'a>,
    pub foes: Vec<Foe<'a>>,
    friends: Vec<&'a Unit>,
    pub goal: Goal,
    /// The point that the unit should face.
    pub look: Option<Vector>,
    /// Whether the unit goes to its station in a line of foot, and considers no other place.
    pub in_line: bool,
    /// Whether a low wall, a hedge or a building is within its move.
    has_walls: bool,
    range: f64,
    /// The shots that the unit has if it does not move.
    shots: f64,
    /// The distance to the goal before moving, in inches.
    start: f64,
    prizes: Vec<(usize, Vector, f64)>,
    /// The direction of the nearest enemy, and how far along it the unit may go and still be in line.
    line: Option<(Vector, f64)>,
    /// Areas to stand in (`screens`) or keep out of (`lanes`, `paths`), each with its value and the friend concerned.
    screens: OnceCell<Vec<(Rect, f64, UnitId)>>,
    lanes: Vec<(Rect, f64, UnitId)>,
    paths: Vec<(Rect, f64, UnitId)>,
}

/// The largest of `harms` plus the share `rest` of the others, and the unit that does the largest.
fn max_plus_share(harms: impl Iterator<Item = (f64, UnitId)>, rest: f64) -> Option<(f64, UnitId)> {
    let mut sum = 0.0;
    let (worst, by) = highest(harms.filter(|harm| harm.0 > 0.0).inspect(|harm| sum += harm.0))?;
    Some((worst + rest * (sum - worst), by))
}

/// The enemy who would gain most by a flank attack, or else the nearest.
fn point_to_face(view: &View, unit: &Unit, foes: &[Foe]) -> Option<Vector> {
    let (here, march) = (view.bearer(unit).body.center, unit.march().get());
    let foes = || foes.iter().filter(|foe| !foe.unit.troop().is_commander());
    let flankers = foes().filter(|foe| foe.free && foe.range == 0.0 && unit.fire_range() == 0.0);
    let flank_gains = flankers.filter_map(|foe| {
        let gap = foe.unit.body.distance_to(here);
        (gap < foe.unit.pace().charge.get() + march).then_some(())?;
        let [flank, front] = [Aspect::Left, Aspect::Front]
            .map(|edge| foe.his_gains.of(view, foe.unit, unit, edge, edge == Aspect::Left));
        Some(((flank - front.max(0.0)) / (6.0 + gap), foe.unit.body.center))
    });
    let nearest = foes().find(|foe| !foe.unit.is_fleeing()).map(|foe| foe.unit.body.center);
    let nearest = nearest.filter(|at| at.distance(here) < FACING_RANGE + march);
    highest(flank_gains).filter(|&(gain, _)| gain > 0.0).map(|(_, at)| at).or(nearest)
}

impl<'a> Appraisal<'a> {
    pub fn new(briefing: Briefing<'a>) -> Self {
        let mut appraisal = Self::with_goal(briefing, Goal::of);
        appraisal.start = appraisal.to_go(&Place::current(briefing.view, briefing.unit).body);
        (appraisal.line, appraisal.in_line) = (appraisal.line(), appraisal.keeps_its_place());
        if !appraisal.in_line {
            (appraisal.lanes, appraisal.paths) = (appraisal.lanes(), appraisal.paths());
        }
        appraisal
    }

    /// For a unit whose line is choosing how far to advance.
    pub fn in_a_line(briefing: Briefing<'a>) -> Self {
        Self { in_line: true, ..Self::with_goal(briefing, |briefing, _, _, _| Goal::of_line(briefing)) }
    }

    fn with_goal(briefing: Briefing<'a>, goal: fn(Briefing, &[Foe], &[&Unit], f64) -> Goal) -> Self {
        let Briefing { view, unit, plan, weights } = briefing;
        let (here, unit_value) = (view.bearer(unit).body.center, UnitValue::of(unit));
        let foes: Vec<_> = nearest(view, unit.side().other(), here, NEAREST)
            .into_iter()
            .map(|foe| Foe::new(foe, &weights))
            .collect();
        let noticed = if unit.troop().is_commander() { COMMANDED } else { NEAREST };
        let mut friends = nearest(view, unit.side(), here, noticed + 1);
        friends.retain(|friend| friend.id != unit.id);
        let goal = goal(briefing, &foes, &friends, unit_value.whole.max(1.0));
        Self {
            briefing,
            unit_value,
            look: point_to_face(view, unit, &foes).filter(|_| !unit.troop().is_lone()),
            range: unit.fire_range(),
            shots: f64::from(fire::shots_left(view, unit, false).unwrap_or(0)),
            start: 0.0,
            in_line: false,
            has_walls: view
                .ground()
                .along(here, here, unit.march().get() + unit.body.half.x)
                .any(|it| it.kind.is_low() || it.kind == TerrainKind::Building),
            prizes: plan.prizes(view, unit, &weights),
            line: None,
            screens: OnceCell::new(),
            lanes: Vec::new(),
            paths: Vec::new(),
            foes,
            friends,
            goal,
        }
    }

    /// Whether all enemies are so far off that the exact position does not matter.
    pub fn is_quiet(&self) -> bool {
        let unit = self.briefing.unit;
        self.foes.iter().all(|foe| {
            let his = foe.unit.charge_reach().max(foe.range + foe.unit.march().get() / 2.0);
            unit.body.is_out_of_reach(&foe.unit.body, unit.march().get() + his.max(self.range) - 6.0)
        })
    }

    /// Whether a wall or a building would cover `body` from an enemy at `from`.
    fn is_covered(&self, from: Vector, body: &Rect) -> bool {
        let view = self.briefing.view;
        cover::wall_before(view, from, body).is_some() || view.ground().is(TerrainKind::Building, body.center)
    }

    /// Objectives, hilltops and places behind walls that the unit could move to.
    pub fn landmarks(&self) -> impl Iterator<Item = Vector> {
        let Briefing { view, unit, .. } = self.briefing;
        let crests = view.ground().of_kind(TerrainKind::Hill).map(|hill| hill.crest(unit.body.center));
        let crests = crests
            .filter(|crest| self.look.is_some() && crest.distance(unit.body.center) < unit.march().get());
        let here = unit.body.center;
        let walls = view
            .ground()
            .along(here, here, unit.march().get())
            .filter(|it| self.has_walls && it.kind.is_low());
        let walls = walls.filter_map(move |wall| {
            let at = wall.region.crest(here);
            let back = (here - at)
                .try_normalize()
                .filter(|back| self.look.is_some_and(|look| (look - at).dot(*back) < 0.0))?;
            Some(at + back * (wall.region.breadth() / 2.0 + unit.body.half.y + 0.2))
        });
        let just_in_range = Outcome::OBJECTIVE_RANGE + unit.body.half.y - 0.3;
        let objectives =
            self.prizes.iter().flat_map(move |&(_, at, _)| [at, at.move_towards(here, just_in_range)]);
        objectives.chain(crests).chain(walls)
    }

    /// The nearby units, other than `enemy`, that might stand between the unit and him.
    fn others(&self, enemy: &Unit) -> impl Iterator<Item = &'a Unit> + use<'a, '_> {
        let id = enemy.id;
        let foes = self.foes.iter().map(|foe| foe.unit).filter(move |other| other.id != id);
        self.friends.iter().copied().chain(foes)
    }

    /// The distance from `body` to the goal, plus the cost of turning toward it, in inches.
    fn to_go(&self, body: &Rect) -> f64 {
        let Briefing { view, unit, .. } = self.briefing;
        let left = (self.goal.way.distance(body.center) - self.goal.radius).max(0.0);
        if let Some(station) = self.briefing.station() {
            return left + 3.0 * (1.0 - station.facing.forward().dot(body.forward));
        }
        let heading = self.goal.way.heading(body.center);
        let look = self.look.or(self.foes.first().map(|foe| foe.unit.body.center)).filter(|_| left == 0.0);
        let look = look.map(|look| (look - body.center).normalize_or_zero());
        let any_facing = unit.troop().is_lone() || (left == 0.0 && look.is_none());
        let cosine = if any_facing { 1.0 } else { look.unwrap_or(heading).dot(body.forward) };
        let detour = self.detour(&Rect { forward: heading, ..*body }, left);
        left + 0.7 * foe::turn_price(view, unit, cosine).min(6.0) + 1.0 - cosine + detour
    }

    pub fn is_at_station(&self) -> bool {
        self.briefing
            .station()
            .is_some_and(|station| station.at.distance(self.briefing.unit.body.center) < 1.0)
    }

    /// The nearest enemy's position, if the unit fights hand to hand and no attack threatens it. Backing away from
    /// missiles only lets the enemy shoot for longer. Horse are fast enough to do so while their army holds.
    pub fn must_not_back_from(&self) -> Option<Vector> {
        let Briefing { unit, plan, .. } = self.briefing;
        let fights = is_line_foot(unit) || (is_wing_horse(unit) && plan.stance != Stance::Hold);
        let stands = fights && self.danger(&unit.body, None).is_none();
        self.foes.first().filter(|_| stands).map(|foe| foe.unit.body.center)
    }

    pub fn progress(&self, body: &Rect) -> f64 {
        let per_inch = self.briefing.weights.haste * self.goal.urgency * self.unit_value.whole;
        per_inch * (self.start - self.to_go(body))
    }

    /// The progress made by an attack that ends at `body`. An attack counts as reaching a unit's station.
    pub fn progress_by_attack(&self, body: &Rect) -> f64 {
        let at_station =
            |station: Station| Rect { center: station.at, forward: station.facing.forward(), ..*body };
        self.progress(&self.briefing.station().map_or(*body, at_station))
    }

    pub fn best_prize(&self) -> f64 {
        self.prizes.iter().map(|prize| prize.2).fold(0.0, f64::max)
    }

    pub fn prize(&self, body: &Rect) -> Option<(f64, Why)> {
        prize_at(&self.prizes, body)
    }

    /// The cost of moving to `body` instead of resting, as a multiple of the `rest` weight.
    fn fatigue_cost(&self, body: &Rect) -> f64 {
        let Briefing { view, unit, plan, .. } = self.briefing;
        let may_fight_after = |moves: f64| {
            let reach = FIGHT_RANGE * unit.charge_reach() + moves * unit.march().get();
            let is_near = |foe: &Foe| !foe.unit.troop().splits_move() && foe.unit.body.is_within(body, reach);
            self.look.is_some() && self.foes.iter().any(is_near)
        };
        let fights = !unit.is_shooter() && !unit.troop().is_lone();
        let share = match unit.fatigue.moves() {
            _ if !view.options().fatigue || turns_left(view) == 0.0 || plan.is_past_the_enemy(view, unit) => {
                0.0
            }
            _ if unit.is_tired() => 2.0,
            4.. => 2.0,
            // After two moves, a charge tires it in one round.
            3 if may_fight_after(1.0) => 0.9,
            1.. if may_fight_after(0.0) => 0.15,
            _ => 0.0,
        };
        share * if fights { 1.0 } else { 0.3 }
    }

    pub fn scores(&self, place: &Place) -> Scores {
        let Briefing { view, unit, weights, .. } = self.briefing;
        let (body, own) = (&place.body, self.unit_value.whole);
        let mut scores = Scores::new();
        let mut set = |criterion, found: Option<(f64, Why)>| {
            found.into_iter().for_each(|(points, why)| scores.set(criterion, points, why))
        };
        let weighed = |weight: f64, why: fn(UnitId) -> Why, found: Option<(f64, UnitId)>| {
            found.map(|(points, unit)| (weight * points, why(unit)))
        };
        let over = |grounds: &[(Rect, f64, UnitId)]| {
            let under = grounds.iter().filter(|ground| ground.0.overlaps(body));
            max_plus_share(under.map(|&(_, value, friend)| (value, friend)), 1.0)
        };
        set(Criterion::Progress, Some((self.progress(body), self.goal.why)));
        set(Criterion::Objective, self.prize(body));
        set(Criterion::Safety, weighed(-weights.caution, Why::Avoid, self.danger(body, None)));
        set(Criterion::Shelter, weighed(-weights.arrows, Why::Shelter, self.arrows(body)));
        set(Criterion::Engines, weighed(-weights.arrows, Why::Shelter, self.bombardment(body)));
        set(Criterion::Peril, Some((-own * special_moves::peril(view, unit, body), Why::Peril)));
        set(Criterion::Lane, weighed(-weights.mask, Why::Unmask, over(&self.lanes)));
        let blocks_an_assault = unit.is_shooter() && self.briefing.plan.stance == Stance::Storm;
        let room = weights.haste * if blocks_an_assault { weights.making_way } else { 1.0 };
        set(Criterion::Room, weighed(-room, Why::MakeWay, over(&self.paths)));
        if self.range > 0.0 {
            set(Criterion::Fire, self.fire(place));
        }
        if unit.troop().is_commander() {
            set(Criterion::Command, Some((self.command(body), Why::Command)));
        } else if !unit.is_shooter() && unit.troop().caster().is_none() {
            set(Criterion::Threat, weighed(weights.threat, Why::Threaten, self.threat(body)));
            set(Criterion::Screen, weighed(weights.screen, Why::Screen, over(self.screens())));
        }
        let ahead = self.line.map_or(0.0, |(axis, depth)| body.front().dot(axis) - depth);
        set(Criterion::Line, (ahead > 0.0).then(|| (-weights.line * own * ahead, Why::KeepLine)));
        set(
            Criterion::Support,
            self.supporter(body).map(|friend| (weights.support * own, Why::Support(friend))),
        );
        let tires = place.spent > unit.activity.spent && !unit.activity.exerted;
        set(Criterion::Rest, tires.then(|| (-weights.rest * own * self.fatigue_cost(body), Why::Rest)));
        let on_a_hill = self.look.is_some() && view.ground().is(TerrainKind::Hill, body.front());
        set(Criterion::Cover, on_a_hill.then_some((weights.cover * own, Why::Hill)));
        let is_walled = self.has_walls
            && !unit.troop().is_horse()
            && self.look.is_some_and(|look| self.is_covered(look, body));
        set(Criterion::Cover, is_walled.then_some((WALL_COVER * weights.cover * own, Why::Wall)));
        scores
    }
}
