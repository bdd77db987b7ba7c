//! How the computer plays for a scenario's victory conditions, and against the enemy's.

use super::{Mission, ModuleTactics};
use crate::ai::captain::{Stance, turns_left};
use crate::ai::prelude::*;
use crate::battle::modules::goals::{self, Status, Verdict, statuses};
use crate::scenario::Destination;
use crate::scenario::goal::Goal;

/// The percentage of the army that is sent away beyond what is needed, to allow for losses.
const SPARE: f64 = 12.0;
/// How far an escort keeps from its ward's way, and ahead of its ward, in inches.
const SCREEN: f64 = 3.0;
/// The urgency of a run for an exit, and of any other task that wins or saves the battle.
pub(super) const RUNNING: f64 = 4.0;
const PRESSING: f64 = 2.0;

/// An escort forms for battle when an enemy is this many moves away.
const OPPOSED: f64 = 2.5;

pub struct Tactics;

fn open(view: &View, side: Side) -> impl Iterator<Item = Status<'_>> {
    statuses(view, side).filter(|it| it.verdict == Verdict::Open && !it.goal.is_to_last())
}

fn is_getting_away(view: &View, side: Side) -> bool {
    open(view, side).any(|it| matches!(it.goal, Goal::Leave { .. } | Goal::Escort { .. }))
}

/// The point of a destination that is nearest to a unit.
pub(super) fn place(view: &View, unit: &Unit, to: Destination) -> Vector {
    match to {
        Destination::Edge(edge) => {
            edge.line(view.ground().size).nearest(unit.body.center) - edge.outward() * 0.6
        }
        Destination::Objective(at) => view.scenario.objectives[at].1,
    }
}

fn moves_to(unit: &Unit, at: Vector) -> f64 {
    unit.body.distance_to(at) / unit.stride()
}

/// The missions of one side, as they are handed out.
struct Roster<'a> {
    view: &'a View,
    side: Side,
    missions: Vec<Mission>,
}

impl<'a> Roster<'a> {
    fn send(&mut self, unit: &Unit, at: Vector, (radius, urgency): (f64, f64), why: &'static str) {
        let avoids_battle = urgency == RUNNING;
        self.missions.push(Mission {
            unit: unit.id,
            at,
            radius,
            urgency,
            avoids_battle,
            why: Why::Module(why),
        });
    }

    /// The steady units that have no mission, the soonest at `place` first. Those in ambush wait until it is near.
    fn free(&self, place: impl Fn(&Unit) -> Vector) -> Vec<&'a Unit> {
        let is_free = |unit: &&Unit| {
            let waits = unit.is_hidden() && unit.spec.in_ambush && moves_to(unit, place(unit)) > 1.5;
            unit.is_steady()
                && !waits
                && unit.troop().engine().is_none()
                && self.missions.iter().all(|it| it.unit != unit.id)
        };
        let mut units: Vec<_> = self.view.army(self.side).filter(is_free).collect();
        units.sort_by_cached_key(|unit| Inches::new(moves_to(unit, place(unit))));
        units
    }

    /// Sends this share of those who fight hand to hand, the nearest first.
    fn send_fighters(&mut self, share: f64, place: impl Fn(&Unit) -> Vector, radius: f64, why: &'static str) {
        let mut units = self.free(&place);
        units.retain(|unit| !unit.is_shooter() && unit.troop().caster().is_none());
        let count = (units.len() as f64 * share).ceil() as usize;
        units[..count].iter().for_each(|unit| self.send(unit, place(unit), (radius, PRESSING), why));
    }

    fn leave(&mut self, status: Status, to: Destination) {
        let (view, mut gone) = (self.view, f64::from(status.done));
        // Those who are nearest go, and the rest cover them until their own time is nearly up.
        for unit in self.free(|unit| place(view, unit, to)) {
            let at = place(view, unit, to);
            let is_late = turns_left(view) < moves_to(unit, at) + 1.0;
            if !unit.in_melee() && (gone < f64::from(status.needs) + SPARE || is_late) {
                gone += 100.0 * unit.spec.worth(unit.strength()) / view.scenario.points(self.side);
                self.send(unit, at, (0.0, RUNNING), "make for the edge, to get away");
            }
        }
    }

    fn escort(&mut self, wards: &[&Unit], to: Destination) {
        let view = self.view;
        let is_opposed = is_opposed(view, self.side);
        for ward in wards {
            // A ward on foot follows its escort while there is a fight ahead. A wagon's driver judges that for himself.
            let waits = is_opposed && !ward.spec.is_wagon && !is_nearly_there(view, ward, to);
            match self.shelter(ward).filter(|_| waits) {
                Some(at) => self.send(ward, at, (1.0, RUNNING), "keep behind the escort"),
                None => self.send(ward, place(view, ward, to), (0.0, RUNNING), "press on to safety"),
            }
        }
        // The escort clears the way as an army would, and marches with its wards once it is clear.
        let commanders =
            view.army(self.side).filter(|it| it.troop().is_commander() && it.joined_to.is_none());
        for unit in self.free(|unit| unit.body.center).into_iter().chain(commanders).filter(|_| !is_opposed) {
            let Some(ward) = best(wards, |ward| -moves_to(ward, place(view, ward, to))) else { return };
            let (from, goal) = (ward.body.center, place(view, ward, to));
            // It keeps beside its ward's way, so as not to block it.
            let (way, clear) = (Rect::along(from, goal, 0.0), SCREEN + unit.body.half.x);
            let lead = if unit.troop().is_commander() { 0.0 } else { 3.0 * SCREEN };
            let ahead = from.move_towards(goal, ward.stride() + lead);
            let aside = way.right() * clear.copysign(way.local(unit.body.center).x);
            self.send(unit, ahead + aside, (1.0, PRESSING), "march beside those under escort");
        }
    }

    /// A place behind the middle of the escort, on the side away from the nearest enemy.
    fn shelter(&self, ward: &Unit) -> Option<Vector> {
        let escort = self.view.army(self.side).filter(|it| it.is_steady() && it.id != ward.id);
        let (sum, count) =
            escort.fold((Vector::ZERO, 0.0), |(sum, count), it| (sum + it.body.center, count + 1.0));
        let (middle, enemy) = ((count > 0.0).then(|| sum / count)?, self.view.nearest_enemy(ward)?);
        Some(middle + (middle - enemy.body.center).normalize_or_zero() * SCREEN)
    }
}

/// Whether a ward can finish its journey in this move, or must make a run for it now.
fn is_nearly_there(view: &View, ward: &Unit, to: Destination) -> bool {
    let moves = moves_to(ward, place(view, ward, to));
    moves <= 1.0 || turns_left(view) < moves + 0.5
}

/// Whether any steady enemy is within `OPPOSED` of his moves of the side's units.
fn is_opposed(view: &View, side: Side) -> bool {
    let is_near = |enemy: &Unit| gap_to_nearest(view, side, enemy.body.center) < OPPOSED * enemy.stride();
    view.army(side.other()).any(|enemy| enemy.is_steady() && is_near(enemy))
}

impl ModuleTactics for Tactics {
    fn plan(view: &View, side: Side) -> Option<Why> {
        Some(Why::Module(match (Self::stance(view, side)?, open(view, side).next().map(|it| it.goal)) {
            (_, Some(Goal::Leave { .. })) => "send enough troops away, and cover them with the rest",
            (_, Some(Goal::Escort { .. })) => "clear the way for those under escort",
            (_, Some(Goal::Hold { .. })) => "take the place that must be held, and keep the enemy from it",
            (_, Some(_)) => "cut a way to the one who must be killed",
            (Stance::Hold, None) => "stand fast, since time is on this side",
            (_, None) => "attack at once, before the enemy gets away",
        }))
    }

    fn stance(view: &View, side: Side) -> Option<Stance> {
        match (open(view, side).next().map(|it| it.goal), open(view, side.other()).next()) {
            (Some(&Goal::Hold { objective, .. }), _) if view.progress.held[objective] == Some(side) => {
                Some(Stance::Hold)
            }
            (Some(Goal::Hold { .. } | Goal::Kill(_)), _) => Some(Stance::Storm),
            (Some(Goal::Escort { .. }), _) => Some(Stance::Advance),
            (Some(_), _) => Some(Stance::Hold),
            (None, _) if is_getting_away(view, side.other()) => Some(Stance::Storm),
            (None, Some(_)) => Some(Stance::Hold),
            (None, None) => None,
        }
    }

    fn missions(view: &View, side: Side) -> Option<Vec<Mission>> {
        goals::are_played(&view.scenario).then_some(())?;
        let mut roster = Roster { view, side, missions: Vec::new() };
        let on_table = |units: &[UnitId]| -> Vec<_> {
            units.iter().map(|&id| view.bearer(&view[id])).filter(|unit| unit.is_on_table()).collect()
        };
        let nearest_of = |units: &[&Unit], unit: &Unit| {
            best(units, |it| -it.body.distance_to(unit.body.center))
                .map_or(unit.body.center, |it| it.body.center)
        };
        for status in open(view, side) {
            let named = on_table(status.goal.units());
            match *status.goal {
                Goal::Leave { edge, .. } => roster.leave(status, Destination::Edge(edge)),
                Goal::Escort { to, .. } => roster.escort(&named, to),
                Goal::Hold { objective, .. } => roster.send_fighters(
                    0.5,
                    |_| view.scenario.objectives[objective].1,
                    2.0,
                    "go for the place that must be held",
                ),
                Goal::Kill(_) if !named.is_empty() => roster.send_fighters(
                    0.4,
                    |unit| nearest_of(&named, unit),
                    0.0,
                    "go for the one who must be killed",
                ),
                _ => {}
            }
        }
        for status in open(view, side.other()) {
            let named = on_table(status.goal.units());
            match *status.goal {
                Goal::Escort { .. } if !named.is_empty() => roster.send_fighters(
                    0.34,
                    |unit| nearest_of(&named, unit),
                    0.0,
                    "go for those under escort",
                ),
                Goal::Hold { objective, .. } => {
                    let at = view.scenario.objectives[objective].1;
                    let is_threatened =
                        view.army(side.other()).any(|enemy| enemy.is_steady() && moves_to(enemy, at) < 1.5);
                    let share = if status.done > 0 { 1.0 } else { 0.34 };
                    if is_threatened {
                        roster.send_fighters(share, |_| at, 2.0, "stop the enemy from holding the place");
                    }
                }
                _ => {}
            }
        }
        Some(roster.missions)
    }

    fn lead(view: &View, side: Side) -> Option<f64> {
        let progress =
            |side| open(view, side).map(|it| f64::from(it.done) / f64::from(it.needs)).fold(0.0, f64::max);
        goals::are_played(&view.scenario).then(|| progress(side) - progress(side.other()))
    }
}
