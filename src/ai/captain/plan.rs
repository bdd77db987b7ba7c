//! The battle plan: whether to attack or wait, and who goes for which objective. It is made afresh for each move.

use super::memory::Memory;
use super::prelude::*;
use super::raid::Raid;
use crate::battle::Outcome;
use crate::battle::core::fire::{blast, missile};
use crate::rules::MissileKind;

/// The turns that an assault takes, once the lines have met.
const ASSAULT: f64 = 3.0;
/// Roughly how many figures a stone or a wizard's missile kills.
pub const BLAST: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// It would win if time ran out, so waits to be attacked.
    Hold,
    /// It is winning by missile fire alone.
    Shoot,
    Advance,
    /// An all-out attack, because it is losing the missile exchange, or is behind with little time left.
    Storm,
}

/// An adjustment to the captain's usual aggression, for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggression {
    Even,
    Wary,
    Eager,
}

#[derive(Clone)]
pub struct Plan {
    pub stance: Stance,
    pub aggression: Aggression,
    /// Whether the enemy's line is on the move.
    enemy_moves: bool,
    /// The objectives that the side holds, or stands on while nobody holds them.
    posts: Vec<usize>,
    errands: Vec<(UnitId, usize)>,
    pub raid: Raid,
    /// Where enemies who have vanished were last seen.
    trails: Vec<Vector>,
    /// The whole army's worth.
    army: f64,
}

pub fn turns_left(view: &View) -> f64 {
    f64::from(view.scenario.file.turns.saturating_sub(view.turn()))
}

pub fn is_at(unit: &Unit, objective: Vector) -> bool {
    unit.body.distance_to(objective) <= Outcome::OBJECTIVE_RANGE && unit.is_steady()
}

fn posts(view: &View, side: Side) -> Vec<usize> {
    let places = view.scenario.objectives.iter().zip(&view.progress.held).enumerate();
    let ours = places.filter(|&(_, (&(_, at), held))| {
        held.map_or_else(|| view.army(side).any(|unit| is_at(unit, at)), |holder| holder == side)
    });
    ours.map(|(objective, _)| objective).collect()
}

/// The shots that it has in a turn, if it stands.
pub fn rate_of_fire(unit: &Unit) -> f64 {
    match unit.troop().missile().map(|missile| missile.kind) {
        Some(MissileKind::Bow) => 2.0,
        Some(MissileKind::HeavyCrossbow | MissileKind::Arquebus) => 0.5,
        Some(MissileKind::Crossbow | MissileKind::Thrown) => 1.0,
        None => 0.0,
    }
}

/// The value that a side's shooters would destroy in a turn, if nobody moved.
fn firepower(view: &View, side: Side) -> f64 {
    let shooters = view.army(side).filter(|unit| !unit.in_melee() && unit.is_shooter());
    let volleys = shooters.map(|unit| {
        let costs = missile::targets(view, unit).map(|(target, aim)| {
            UnitValue::of(target).cost(worth::hits_as_figures(target, aim.roll.mean_kills()))
        });
        rate_of_fire(unit) * costs.fold(0.0, f64::max)
    });
    let blasts = view.army(side).filter(|unit| blast::kind(unit).is_some() && !unit.in_melee()).map(|unit| {
        let marks = view
            .enemies_of(unit)
            .filter(|enemy| enemy.troop().has_ranks() && blast::might_reach(view, unit, enemy));
        let every = unit.troop().engine().map_or(1, |engine| engine.every);
        marks.map(|enemy| UnitValue::of(enemy).cost(BLAST / f64::from(every))).fold(0.0, f64::max)
    });
    volleys.chain(blasts).sum()
}

fn strength(view: &View, side: Side) -> f64 {
    view.army(side).filter(|unit| unit.is_steady()).map(worth::of).sum::<f64>().max(1.0)
        + worth::of_the_unseen(view, side)
}

fn moves_to(unit: &Unit, at: Vector) -> f64 {
    (unit.body.distance_to(at) - Outcome::OBJECTIVE_RANGE).max(0.0) / unit.stride()
}

/// Those who fight hand to hand.
fn fighters(view: &View, side: Side) -> impl Iterator<Item = &Unit> {
    view.army(side).filter(|unit| unit.is_steady() && unit.troop().fights() && !unit.is_shooter())
}

/// Whether most melee troops have closed to just outside enemy missile range, and their mean moves to the enemy.
fn closing_progress(view: &View, side: Side) -> (bool, f64) {
    let bowshot =
        |unit: &Unit| unit.troop().missile().map(|missile| missile.range.get() + unit.march().get() / 2.0);
    let edge = view.army(side.other()).filter_map(bowshot).fold(15.0, f64::max) + 4.0;
    let enemies: Vec<_> = view.army(side.other()).map(|enemy| enemy.body.center).collect();
    let (mut count, mut near, mut moves) = (0.0, 0.0, 0.0);
    for unit in fighters(view, side) {
        let gap =
            enemies.iter().map(|at| at.distance_squared(unit.body.center)).fold(f64::MAX, f64::min).sqrt();
        (count, near, moves) = (count + 1.0, near + f64::from(gap < edge), moves + gap / unit.stride());
    }
    (near >= 0.6 * count, moves / f64::max(count, 1.0))
}

fn may_be_sent(view: &View, unit: &Unit) -> bool {
    (unit.troop().has_ranks() || unit.tactics().walks_as_a_man)
        && unit.troop().caster().is_none()
        && view.scenario.unit(view.scenario.original(unit.id)).reserve.is_none()
        && !unit.is_hidden()
        && unit.is_steady()
        && !unit.in_melee()
}

/// What standing at `body` is worth, if it takes one of `prizes`.
pub fn prize_at(prizes: &[(usize, Vector, f64)], body: &Rect) -> Option<(f64, Why)> {
    let prize = prizes.iter().find(|prize| body.distance_to(prize.1) < Outcome::OBJECTIVE_RANGE)?;
    Some((prize.2, Why::Objective { objective: prize.0, there: true }))
}

impl Plan {
    pub fn new(view: &View, side: Side, memory: &Memory) -> Self {
        let (posts, army) = (posts(view, side), strength(view, side));
        let moved = |unit: &Unit| view.is_this_or_last_turn(unit.history.moved);
        let enemy_moves = view.turn() < 2 || fighters(view, side.other()).any(moved);
        let mut plan = Self {
            stance: Stance::Advance,
            aggression: Aggression::Even,
            enemy_moves,
            posts,
            errands: Vec::new(),
            raid: Raid::default(),
            trails: memory.trails(view),
            army,
        };
        plan.errands = plan.errands(view, side);
        plan.stance = plan.stance(view, side);
        plan.raid =
            Raid::plan(view, side, &memory.unsearched(view, side), |unit| plan.errand(unit).is_none());
        plan
    }

    fn stance(&self, view: &View, side: Side) -> Stance {
        let (enemy, left) = (side.other(), turns_left(view));
        let (theirs, his_posts) = (strength(view, enemy), posts(view, enemy).len());
        let edge = firepower(view, side) / theirs - firepower(view, enemy) / self.army;
        let lost = |side| view.points_lost(side) / view.scenario.points(side);
        let lead = self.posts.len().cmp(&his_posts);
        let winning = lead.is_gt() || (lead.is_eq() && lost(enemy) > lost(side) && left < ASSAULT);
        let fighting = view.army(side).any(Unit::in_melee);
        // Hold when winning, unless enemy fire would cost too much or the enemy is weak enough to finish off.
        if winning && edge * left > -0.5 && (self.army < 1.5 * theirs || left < ASSAULT) {
            return Stance::Hold;
        } else if edge * (left - ASSAULT) > 0.3 && !fighting {
            return Stance::Shoot;
        }
        let (gathered, moves) = closing_progress(view, side);
        let patience = f64::from(view.scenario.file.turns) * if lead.is_lt() { 0.33 } else { 0.5 };
        let will_not_come = !self.enemy_moves || f64::from(view.turn()) > patience;
        let errands_will_do = self.posts.len() + self.errands.len() > his_posts && !fighting;
        let late = !winning && left < ASSAULT + moves;
        let outshot = edge < -0.1 && (self.enemy_moves || !errands_will_do);
        let stalled = gathered && will_not_come && !errands_will_do;
        if outshot || late || stalled { Stance::Storm } else { Stance::Advance }
    }

    /// Assigns units to objectives. Early in the battle, only a nearby objective is worth leaving the line for.
    fn errands(&self, view: &View, side: Side) -> Vec<(UnitId, usize)> {
        let mut errands: Vec<(UnitId, usize)> = Vec::new();
        let mut wanted: Vec<_> = objectives_to_take(view, side).collect();
        // The nearest objectives are assigned units first.
        wanted.sort_by_cached_key(|&(_, at)| {
            fighters(view, side).map(|unit| Inches::new(unit.body.center.distance(at))).min()
        });
        for (objective, at) in wanted {
            let is_sent = |unit: &Unit| errands.iter().any(|errand| errand.0 == unit.id);
            let free = view.army(side).filter(|unit| may_be_sent(view, unit) && !is_sent(unit));
            // Prefer not to send shooters or formed foot.
            let is_needed = |unit: &Unit| unit.is_shooter() || unit.troop().is_foot_in_ranks();
            let delay = |unit: &&Unit| moves_to(unit, at) + if is_needed(unit) { 1.0 } else { 0.0 };
            let Some(unit) = best(free, |unit| -delay(unit)) else { continue };
            let moves = moves_to(unit, at);
            let unguarded = view.army(side.other()).all(|enemy| moves_to(enemy, at) > moves - 0.5);
            let abandoned = !self.enemy_moves && !view.army(side.other()).any(|enemy| is_at(enemy, at));
            if moves < turns_left(view) + 1.0
                && ((moves < 2.5 && unguarded) || abandoned || turns_left(view) < moves + 3.0)
            {
                errands.push((unit.id, objective));
            }
        }
        errands
    }

    /// A unit sent to an urgent objective storms it. A baggage raider only advances, since he must arrive alive.
    pub fn stance_of(&self, view: &View, unit: &Unit) -> Stance {
        if self.raid.goal_of(unit).is_some() {
            return Stance::Advance;
        }
        let pressing = self.stance != Stance::Hold && (!self.enemy_moves || turns_left(view) < ASSAULT);
        if pressing && self.errand(unit).is_some() { Stance::Storm } else { self.stance }
    }

    /// The goal of a unit that can see no enemy: where one was last seen, or else each objective and enemy starting
    /// position in turn.
    pub fn where_to_look(&self, view: &View, unit: &Unit) -> Vector {
        if let Some(&at) = best(&self.trails, |at| -at.distance(unit.body.center)) {
            return at;
        }
        let objectives = objectives_to_take(view, unit.side()).map(|(_, at)| at);
        let starts = view.scenario.army(unit.side().other()).map(|enemy| enemy.pose.at());
        let places: Vec<_> = objectives.chain(starts).collect();
        places[(unit.id.index() + view.turn() as usize / 4) % places.len()]
    }

    pub fn errand(&self, unit: &Unit) -> Option<usize> {
        self.errands.iter().find(|errand| errand.0 == unit.id).map(|errand| errand.1)
    }

    /// Whether the unit has been sent to an objective or on a raid.
    pub fn is_detached(&self, unit: &Unit) -> bool {
        self.errand(unit).is_some() || self.raid.goal_of(unit).is_some()
    }

    /// Of the objectives that the side holds, the one that most needs this unit.
    pub fn post(&self, view: &View, unit: &Unit) -> Option<usize> {
        let need = |&objective: &usize| {
            let at = view.scenario.objectives[objective].1;
            let threat =
                view.enemies_of(unit).map(|enemy| enemy.body.center.distance(at)).fold(f64::MAX, f64::min);
            -threat - 0.6 * unit.body.center.distance(at)
        };
        best(self.posts.iter().copied(), need)
    }

    /// The objectives that this unit could take or save by ending its move on them, and what each is worth.
    pub fn prizes(&self, view: &View, unit: &Unit) -> Vec<(usize, Vector, f64)> {
        let now = self.army * (0.08 + 1.0 / (1.0 + turns_left(view)).powi(2));
        let objectives = view.scenario.objectives.iter().enumerate().filter(|_| unit.is_steady());
        let in_reach = objectives.filter(|&(_, &(_, at))| moves_to(unit, at) <= 1.0);
        let friends = || view.army(unit.side()).filter(|friend| friend.id != unit.id);
        let settled = |friend: &Unit| friend.activity.marched || friend.in_melee() || friend.id < unit.id;
        let prizes = in_reach.filter_map(|(objective, &(_, at))| {
            let taken = friends().any(|friend| is_at(friend, at) && settled(friend));
            let disputed = view.enemies_of(unit).any(|enemy| enemy.is_steady() && moves_to(enemy, at) <= 1.0);
            let wanted = disputed || view.progress.held[objective] != Some(unit.side());
            (wanted && !taken).then_some((objective, at, if disputed { 0.7 * now } else { now }))
        });
        prizes.collect()
    }
}
