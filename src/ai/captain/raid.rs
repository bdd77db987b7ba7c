//! Placing our baggage and raiding the enemy's. A looter leaves the battle for good, so a raid pays only if the guards
//! that it draws off are worth more than he is.

use rand::SeedableRng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::Xoshiro256PlusPlus;

use super::prelude::*;
use crate::battle::modules::baggage::{self, would_leave};
use crate::battle::modules::compulsion::may_be_compelled;
use crate::geometry::Point;

/// The expected value of the guards drawn off must be this many times the raider's own.
const WORTH_IT: f64 = 1.5;
/// The chance, per move, that the raider survives and the guards stay where they are.
const LASTS: f64 = 0.75;
/// The inches that a raider tries to keep from the enemy.
const BERTH: f64 = 12.0;
/// Inches from an objective within which a unit is there to guard it.
const ON_GUARD: f64 = 8.0;

/// A stretch of the enemy's edge, and the worth of those who would leave to save it.
#[derive(Clone)]
struct Stretch {
    line: Rect,
    guards: f64,
}

#[derive(Clone, Default)]
pub struct Raid {
    /// At most one raider for each flank, with his goal on the enemy's edge.
    raiders: Vec<(UnitId, Vector)>,
    unsearched: Vec<Stretch>,
}

/// Whether this enemy is likely to be where he is when the raider comes: he guards an objective, or has shown that he
/// is not advancing.
fn will_stay(view: &View, enemy: &Unit) -> bool {
    let mut posts = view.scenario.objectives.iter().zip(&view.progress.held);
    let guards =
        posts.any(|(&(_, at), &held)| held == Some(enemy.side()) && enemy.body.distance_to(at) < ON_GUARD);
    guards || (view.turn() > 1 && !view.is_this_or_last_turn(enemy.history.advanced))
}

/// The length of the path in inches, plus a penalty for each enemy that it passes near.
fn cost_of_the_way(view: &View, unit: &Unit, to: Vector) -> f64 {
    let lane = Rect::along(unit.body.center, to, unit.body.width());
    let brushes = view.enemies_of(unit).map(|enemy| (BERTH - enemy.body.distance(&lane)).max(0.0));
    unit.body.distance_to(to) + brushes.sum::<f64>()
}

impl Raid {
    /// `places` are where the baggage may still be.
    pub fn plan(view: &View, side: Side, places: &[[Point; 2]], is_free: impl Fn(&Unit) -> bool) -> Self {
        if places.is_empty() {
            return Self::default();
        }
        let stretches = places.iter().map(baggage::line).map(|line| {
            let guards = baggage::guards(view, side.other(), line).filter(|enemy| will_stay(view, enemy));
            Stretch { line, guards: guards.map(worth::of).sum() }
        });
        let unsearched: Vec<_> = stretches.collect();
        let hope = unsearched.iter().map(|stretch| stretch.guards).sum::<f64>() / unsearched.len() as f64;
        let may_raid =
            |unit: &&Unit| would_leave(view, unit) && !may_be_compelled(view, unit) && is_free(unit);
        let raids = view.army(side).filter(may_raid).filter_map(|unit| {
            let gates = unsearched.iter().flat_map(|stretch| {
                [-0.5, 0.5].map(|half| stretch.line.world(Vector::Y * half * stretch.line.half.y))
            });
            let gate = best(gates, |&gate| -cost_of_the_way(view, unit, gate))?;
            // On average, he must search half of the remaining edge.
            let search = baggage::STRETCH * (unsearched.len() - 1) as f64 / 2.0;
            let moves = (unit.body.distance_to(gate) + search) / unit.march().get().max(1.0);
            let gain = hope * libm::pow(LASTS, moves) - WORTH_IT * worth::of(unit);
            (gain > 0.0 && moves < turns_left(view)).then_some((gain, unit.id, gate))
        });
        let mut raids: Vec<_> = raids.collect();
        raids.sort_by(|a, b| b.0.total_cmp(&a.0));
        let first = raids.first();
        let other_flank = first
            .and_then(|first| raids.iter().find(|raid| first.2.distance(raid.2) > 2.0 * baggage::STRETCH));
        let raiders = first.into_iter().chain(other_flank).map(|raid| (raid.1, raid.2)).collect();
        Self { raiders, unsearched }
    }

    pub fn goal_of(&self, unit: &Unit) -> Option<Vector> {
        self.raiders.iter().find(|raider| raider.0 == unit.id).map(|raider| raider.1)
    }
}

/// Chooses the place for `side`'s baggage at random, so that the enemy cannot predict it. A place is likelier if a raid
/// there would cost less: few guards would be drawn off, and no enemy can get there soon.
pub fn hide(view: &View, side: Side, places: &[[Point; 2]], seed: u64) -> u32 {
    let risk = |line: Rect| {
        let guards = baggage::guards(view, side, line).map(worth::of);
        let raiders = view.army(side.other()).filter(|enemy| would_leave(view, enemy));
        let moves = raiders.map(|enemy| enemy.body.distance(&line) / enemy.march().get().max(1.0));
        1.0 + guards.sum::<f64>() * moves.map(|moves| libm::pow(LASTS, moves)).fold(0.0, f64::max)
    };
    let lots = WeightedIndex::new(places.iter().map(|ends| risk(baggage::line(ends)).recip()));
    lots.map_or(0, |lots| lots.sample(&mut Xoshiro256PlusPlus::seed_from_u64(seed)) as u32)
}

/// A raider's move that ends on the enemy's edge, touching as many unsearched stretches as possible.
pub fn search(Briefing { view, unit, plan, .. }: Briefing) -> Option<Choice> {
    let raid = plan.raid.goal_of(unit).map(|_| &plan.raid)?;
    let near =
        raid.unsearched.iter().filter(|stretch| unit.body.is_within(&stretch.line, unit.march().get()));
    let routes = near.flat_map(|Stretch { line, .. }| {
        let places =
            [line.front(), line.center * 2.0 - line.front(), line.center, line.nearest(unit.body.center)];
        // Try moving straight to each place, and moving parallel to the edge.
        let inland = line.right() * line.local(unit.body.center).x;
        places.into_iter().flat_map(move |at| [at, at + inland]).flat_map(|to| [(to, false), (to, true)])
    });
    let searches = routes.filter_map(|(to, sidestep)| {
        let (order, ride) = moves::checked_march(view, unit, Route::default().then(to, sidestep))?;
        let there = unit.at(ride.end());
        let touched = raid.unsearched.iter().filter(|stretch| baggage::searches(view, &there, &stretch.line));
        let hope = touched.map(|stretch| 1.0 + stretch.guards).sum::<f64>();
        (ride.contact.is_none() && hope > 0.0).then_some((hope, order))
    });
    highest(searches).map(|(_, order)| Choice::new(order, Why::Raid))
}
