//! Whether a band of single figures attacks or waits, and where that sends each man.

use crate::ai::best;
use crate::battle::fire::missile;
use crate::battle::{Outcome, Unit, View};
use crate::geometry::Vector;
use crate::rules::MissileKind;
use crate::scenario::Side;

/// A guard goes no further than this from his post, or to help a friend.
const POST: f64 = 12.0;
/// The turns that an assault takes, which must be left when the shooting stops.
const ASSAULT: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Posture {
    /// It would win on objectives, so waits to be attacked.
    Guard,
    /// Its bows are winning by themselves.
    Shoot,
    /// Waiting gains it nothing.
    Press,
}

/// The objectives that a side holds, or stands on before anyone does.
fn posts(view: &View, side: Side) -> impl Iterator<Item = Vector> {
    let places = view.scenario.objectives.iter().zip(&view.progress.held);
    places.filter_map(move |(&(_, at), held)| {
        let there = || view.army(side).any(|man| man.body.distance_to(at) <= Outcome::OBJECTIVE_RANGE);
        held.map_or_else(there, |holder| holder == side).then_some(at)
    })
}

fn turns_left(view: &View) -> f64 {
    f64::from(view.scenario.file.turns.saturating_sub(view.turn()))
}

/// The share of the enemy that a side's shooters would kill in a turn, if nobody moved.
fn firepower(view: &View, side: Side) -> f64 {
    let kills = view.army(side).filter(|unit| !unit.in_melee()).filter_map(|unit| {
        let rate = match unit.troop().missile()?.kind {
            MissileKind::Bow => 2.0,
            MissileKind::HeavyCrossbow => 0.5,
            MissileKind::Crossbow | MissileKind::Thrown => 1.0,
        };
        Some(rate * missile::targets(view, unit).map(|(_, aim)| aim.roll.mean_kills()).fold(0.0, f64::max))
    });
    kills.sum::<f64>() / view.army(side.other()).count().max(1) as f64
}

impl Posture {
    pub fn of(view: &View, side: Side) -> Self {
        let edge = firepower(view, side) - firepower(view, side.other());
        let fighting = view.army(side).any(Unit::in_melee);
        // Half a band shot down without reply is too dear a price for staying put.
        if posts(view, side).count() > posts(view, side.other()).count() && edge * turns_left(view) > -0.5 {
            Self::Guard
        } else if edge * (turns_left(view) - ASSAULT) > 0.3 && turns_left(view) > ASSAULT && !fighting {
            Self::Shoot
        } else {
            Self::Press
        }
    }

    /// How many inches a guard puts between himself and his post by going to `after`.
    pub fn ground_given(self, view: &View, unit: &Unit, after: &Unit) -> f64 {
        let off = |man: &Unit| {
            let posts = posts(view, unit.side()).map(|at| man.body.distance_to(at));
            posts.fold(f64::MAX, f64::min).max(Outcome::OBJECTIVE_RANGE)
        };
        if self == Self::Guard { (off(after) - off(unit)).max(0.0) } else { 0.0 }
    }

    /// Where a man is making for, if he is not to stay where he is.
    pub fn goal(self, view: &View, unit: &Unit) -> Option<Vector> {
        let here = unit.body.center;
        let nearest = |places: Vec<Vector>| best(places, |at| -at.distance(here)).map(|(at, _)| at);
        let ours: Vec<_> = posts(view, unit.side()).collect();
        if self == Self::Guard {
            let fights =
                view.enemies_of(unit).filter(|enemy| enemy.in_melee() && !unit.troop().is_missile_troop());
            let fight = nearest(fights.map(|enemy| enemy.body.center).collect())
                .filter(|at| at.distance(here) < POST);
            return fight.or(nearest(ours).filter(|at| at.distance(here) > POST));
        }
        let open =
            view.scenario.objectives.iter().map(|objective| objective.1).filter(|at| !ours.contains(at));
        let errand = nearest(open.collect())
            .filter(|at| turns_left(view) < at.distance(here) / unit.march().get() + 1.0);
        errand.or_else(|| view.nearest_enemy(unit).map(|enemy| enemy.body.center))
    }
}
