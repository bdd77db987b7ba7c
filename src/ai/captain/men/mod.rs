//! Chooses the order for a single figure.

mod attack;
mod detour;
mod goal;
mod hazards;
mod steps;
mod teamwork;

use goal::Goal;
use hazards::Hazards;
use teamwork::Teamwork;

use super::Weights;
use super::plan::prize_at;
use super::prelude::*;
use super::scores::{Criterion, Scores, least_gain, pick};
use crate::ai::{duel_odds, monsters};
use crate::battle::core::fire::{self, blast, missile, split_move};
use crate::battle::scale::man_to_man::{actions, doors, duels, walls};
use crate::battle::{Action, Plan, Stop};
use crate::rules::TerrainKind;

pub use attack::best_gain;

fn can_hurt(view: &View, unit: &Unit, enemy: &Unit) -> bool {
    let by_hand = || unit.can_get_at(enemy) && monsters::chances(view, [unit, enemy]).now[0] > 0.0;
    enemy.troop().fantastic().is_none() || unit.troop().caster().is_some() || by_hand()
}

/// The state for choosing one figure's move.
struct MoveChooser<'a> {
    hazards: Hazards<'a>,
    teamwork: Teamwork<'a>,
    goal: Goal,
    /// The distance to the goal before moving, in inches.
    start: f64,
    prizes: Vec<(usize, Vector, f64)>,
}

impl<'a> MoveChooser<'a> {
    fn new(briefing: Briefing<'a>) -> Option<Self> {
        Some(Self::toward(briefing, Goal::of(briefing, !briefing.unit.is_shooter())?))
    }

    fn toward(briefing: Briefing<'a>, goal: Goal) -> Self {
        let Briefing { view, unit, plan, weights } = briefing;
        let hazards = Hazards::new(briefing);
        Self {
            teamwork: if goal.is_a_fight { Teamwork::default() } else { Teamwork::new(&hazards) },
            hazards,
            start: goal.to_go(unit.body.center),
            goal,
            prizes: plan.prizes(view, unit, &weights),
        }
    }

    /// Whether he keeps his distance to shoot.
    fn shoots(&self) -> bool {
        self.hazards.briefing.unit.is_shooter() && !self.goal.is_a_fight
    }

    /// The state for a shooter who goes to help friends who are fighting, because `step` would give him no shot.
    fn without_a_shot(&self, step: &Choice) -> Option<Self> {
        let briefing @ Briefing { view, unit, weights, .. } = self.hazards.briefing;
        let may_join = weights.shooters_help > 0.0 && self.hazards.friends_fight;
        (may_join && unit.is_shooter() && unit.troop().caster().is_none()).then_some(())?;
        let end = match step.order.as_ref().map(|order| check(view, order)) {
            Some(Ok(Plan::Move(plan))) => plan.end(),
            _ => unit.pose,
        };
        (!unit.history.unloaded && best_shot(view, &unit.at(end)).is_none()).then_some(())?;
        let goal = Goal::of(briefing, true).filter(|goal| goal.is_a_fight)?;
        let weights = Weights {
            zeal: weights.zeal + weights.shooters_restraint,
            help: weights.help * weights.shooters_help,
            fire: 0.0,
            fire_later: 0.0,
            ..weights
        };
        Some(Self::toward(Briefing { weights, ..briefing }, goal))
    }

    fn worth_for_haste(&self) -> f64 {
        let Hazards { briefing: Briefing { unit, weights, .. }, own, .. } = self.hazards;
        if unit.troop().fantastic().is_some() { own.min(weights.monsters_haste) } else { own }
    }

    fn progress(&self, body: &Rect) -> f64 {
        let Briefing { unit, weights, plan, .. } = self.hazards.briefing;
        let waits = (plan.stance == Stance::Shoot && plan.errand(unit).is_none()) || unit.is_paused();
        let usual = if self.shoots() { weights.shooters_haste } else { 1.0 };
        let usual = if self.goal.why == Why::Wall { weights.guard_haste } else { usual };
        let urgency =
            if waits { 0.3 } else { usual } * plan.errand(unit).map_or(1.0, |_| weights.errand_haste);
        let urgency = plan.mission(unit).map_or(urgency, |mission| mission.urgency);
        weights.haste * urgency * self.worth_for_haste() * (self.start - self.goal.to_go(body.center))
    }

    /// Scores standing at `body` after using `cost` of the move. `shot` is the best shot from there.
    fn scores(&self, body: &Rect, cost: Inches, shot: Option<(f64, UnitId)>) -> Scores {
        let Hazards { briefing: Briefing { view, unit, weights, .. }, own, .. } = self.hazards;
        let mut scores = Scores::new();
        scores.set(Criterion::Progress, self.progress(body), self.goal.why);
        if let Some((gain, enemy)) = shot {
            let shots = f64::from(fire::shots_left(view, unit, false).unwrap_or(0));
            let shots = if unit.is_bowman_hero() { shots.min(1.0) } else { shots };
            let shots = match cost {
                Inches::ZERO => shots,
                cost => shots.min(1.0) * if cost <= unit.march().half() { 1.0 } else { missile::HASTY_SHOT },
            };
            let why = Why::Shoot { enemy, standing: cost == Inches::ZERO };
            scores.set(Criterion::Fire, gain * (weights.fire * shots + weights.fire_later), why);
        }
        scores.set(Criterion::Peril, -own * special_moves::peril(view, unit, body), Why::Peril);
        let (harm, outnumbered) = self.hazards.of_attack_at(body);
        if let Some((harm, enemy)) = harm {
            let concern =
                if self.hazards.friends_fight && !self.shoots() { weights.rescue_caution } else { 1.0 };
            scores.set(Criterion::Safety, -weights.caution * concern * harm, Why::Avoid(enemy));
        }
        // A fantastic figure ignores being outnumbered.
        let outnumbered = if unit.troop().fantastic().is_some() { 0.0 } else { outnumbered };
        scores.set(Criterion::Line, -weights.line * own * outnumbered, Why::KeepLine);
        if let Some((chance, enemy)) = self.hazards.of_arrows_at(body) {
            // A melee figure cares less about arrows while his friends are fighting.
            let concern = if self.hazards.friends_fight && !self.shoots() { 0.25 } else { 1.0 };
            scores.set(Criterion::Shelter, -weights.arrows * concern * chance * own, Why::Shelter(enemy));
        }
        if let Some((chance, enemy)) = self.hazards.of_blasts_at(body) {
            scores.set(Criterion::Engines, -weights.arrows * chance * own, Why::Shelter(enemy));
        }
        self.teamwork.score(&self.hazards, body, &mut scores);
        if let Some((points, why)) = prize_at(&self.prizes, body) {
            scores.set(Criterion::Objective, points, why);
        }
        scores
    }

    fn best(&self) -> Scored {
        let Hazards { briefing: Briefing { view, unit, weights, .. }, own, .. } = self.hazards;
        let throws = blast::kind(unit).is_some() || unit.is_bowman_hero();
        let shot_from = |there: &Unit| {
            if throws { self.hazards.best_shot_from(&there.body) } else { best_shot(view, there) }
        };
        let standing = self.scores(&unit.body, Inches::ZERO, shot_from(unit));
        let mut boldest = standing;
        let ideas = self.steps(unit.move_left(view.options())).into_iter().map(|(to, far, body)| {
            let scores = self.scores(&body, far, self.hazards.best_shot_from(&body));
            let is_open = || unit.is_aloft() || walls::between(view, unit.body.center, body.center).is_none();
            if scores.of(Criterion::Progress) > boldest.of(Criterion::Progress) && is_open() {
                boldest = scores;
            }
            (scores.total(), (to, far))
        });
        let ideas = ideas.collect();
        let choice = |order, scores: &Scores| Choice::new(order, scores.why(&standing, &boldest));
        pick(ideas, (standing.total(), choice(self.turn_to_face(), &standing)), |(to, far)| {
            let (route, plan) = self.plan(to, far)?;
            let shot = (unit.is_shooter() || throws).then(|| shot_from(&unit.at(plan.end()))).flatten();
            let scores = self.scores(&unit.layout.body(plan.end()), plan.cost(), shot);
            let shot = (weights.pass_through * own * self.hazards.on_the_way(&plan)
                + scores.of(Criterion::Shelter))
            .max(0.0);
            let score = scores.total() - shot - least_gain(&plan) * own;
            Some((score, choice(Some(Order::Move { unit: unit.id, route }), &scores)))
        })
    }

    /// His best attack, if it is worth more than `step`.
    fn attack_or(&self, step: Scored) -> Choice {
        pick(attack::ideas(self), step, |attack| attack::weigh(self, attack)).1
    }

    fn turn_to_face(&self) -> Option<Order> {
        let Briefing { view, unit, .. } = self.hazards.briefing;
        let facing = unit.facing(view.nearest_enemy(unit)?.body.center).facing;
        (unit.pose.facing.turn_to(facing).abs() > 30.0)
            .then(|| Order::Move { unit: unit.id, route: Route::facing(facing) })
    }

    fn ride_and_shoot(&self) -> Option<Choice> {
        let Hazards { briefing: Briefing { view, unit, .. }, own, .. } = self.hazards;
        let reply = |body: &Rect| 0.3 * own * self.hazards.of_arrows_at(body).map_or(0.0, |arrows| arrows.0);
        let pauses = self.steps(split_move::first_half(view, unit).ok()?).into_iter();
        let ideas = pauses.filter_map(|(to, far, body)| {
            Some((self.hazards.best_shot_from(&body)?.0 - reply(&body), (to, far)))
        });
        let (_, ride) = pick(ideas.collect(), (0.0, Choice::default()), |(to, far)| {
            let (route, plan) = self.plan(to, far)?;
            let there = unit.at(plan.end());
            let (gain, target) = best_shot(view, &there)?;
            let order = Order::SplitMove { unit: unit.id, route, target };
            Some((gain - reply(&there.body), Choice::new(order, Why::SplitMove(target))))
        });
        ride.order.is_some().then_some(ride)
    }

    /// A move out of a melee that the figure is likely to lose, if he is allowed to leave it.
    fn step_out(&self) -> Option<Choice> {
        let Briefing { view, unit, .. } = self.hazards.briefing;
        let chance = |foe| {
            duels::duel(view, unit, foe).map_or_else(
                || f64::from(can_hurt(view, unit, &view[foe])),
                |(duel, role)| duel_odds::chances(view, &duel, Default::default()).in_the_end[role],
            )
        };
        let losing = unit.foes().map(chance).product::<f64>() < 0.3
            && unit.foes().all(|foe| view[foe].foes().count() == 1);
        losing.then_some(())?;
        let ways_out = self.steps(unit.march()).into_iter().filter_map(|(to, far, _)| self.plan(to, far));
        let safety = |(_, plan): &(Route, MovePlan)| {
            plan.distance.get() - 5.0 * self.hazards.of_attack_at(&unit.layout.body(plan.end())).1
        };
        let (route, _) = best(ways_out, safety)?;
        Some(Choice::new(Order::Move { unit: unit.id, route }, Why::StepOut))
    }
    /// An order to open or batter a door that is in the figure's way, or to remount.
    fn act(&self) -> Option<Choice> {
        let Briefing { view, unit, .. } = self.hazards.briefing;
        let at_door = || {
            let march = moves::march(view, unit, self.goal.way.route(view, unit, 4.0), unit.march());
            self.start > 0.0
                && march.is_some_and(|(_, plan)| plan.stop == Some(Stop::Closed(TerrainKind::Door)))
        };
        let can = |action| actions::plan(view, unit, action).is_ok();
        let through = doors::at_hand(view, unit)
            .and_then(|_| [Action::OpenDoor, Action::BatterDoor].into_iter().find(|&action| can(action)));
        let (action, why) = match through.filter(|_| at_door()) {
            Some(action) => (action, Why::Door),
            None => (unit.person.as_ref()?.loose_horse.is_some() && can(Action::Mount))
                .then_some((Action::Mount, Why::Mount))?,
        };
        Some(Choice::new(Order::Act { unit: unit.id, action }, why))
    }
}

/// The value and target of a shooter's best shot from where he stands.
fn best_shot(view: &View, unit: &Unit) -> Option<(f64, UnitId)> {
    unit.is_shooter().then(|| worth::best_volley(view, unit))?
}

pub fn choose(briefing: Briefing) -> Choice {
    let Briefing { view, unit, .. } = briefing;
    let free = movement::free_to_march(view, unit).is_ok();
    let may_act = free || doors::at_hand(view, unit).is_some();
    let Some(chooser) = may_act.then(|| MoveChooser::new(briefing)).flatten() else {
        return Choice::default();
    };
    let other = if unit.in_melee() { chooser.step_out() } else { chooser.act() };
    if other.is_some() || unit.in_melee() || !free {
        return other.unwrap_or_default();
    }
    let (worth, step) = chooser.best();
    if step.order.is_some() && worth > 0.0 && briefing.plan.avoids_battle(unit) {
        return step;
    }
    let ride = chooser.ride_and_shoot();
    if let Some(fighter) = ride.is_none().then(|| chooser.without_a_shot(&step)).flatten() {
        return fighter.attack_or(fighter.best());
    }
    chooser.attack_or((worth, ride.unwrap_or(step)))
}

pub fn attacks(briefing: Briefing) -> Vec<Scored> {
    let Some(chooser) = MoveChooser::new(briefing).filter(|_| !briefing.unit.in_melee()) else {
        return Vec::new();
    };
    let ideas = attack::ideas(&chooser);
    let weigh = |attack| attack::weigh(&chooser, attack);
    let by_enemy = ideas.chunk_by(|a, b| a.1.enemy == b.1.enemy);
    let by_enemy = by_enemy.map(|ideas| pick(ideas.to_vec(), (f64::MIN, Choice::default()), weigh));
    by_enemy.filter(|attack| attack.1.order.is_some()).collect()
}
