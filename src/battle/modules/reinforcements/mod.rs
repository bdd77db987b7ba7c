//! Reinforcements, which arrive at the start of a turn.

mod saved;

use crate::battle::core::agenda::Agenda;
use crate::battle::core::placing::{self, Summons};
use crate::battle::core::prelude::*;
use crate::scenario::{Reinforcement, Trigger};

steps! {
    ReinforcementsStep:
    CallUp(Group) => call_up; rolls(50, |group| group.1 * 2 + group.0 as u32),
    Arrive(UnitId) => arrive,
}

/// A side, and the index of one of its groups of reinforcements.
pub type Group = (Side, u32);

/// The groups that have come. A unit that found no room waits, and does not roll again.
pub type Come = Vec<Group>;

/// How far from its place a unit looks for room, and how near to an enemy it may be put, in inches.
const ROOM_RANGE: f64 = 18.0;
const ENEMY_GAP: f64 = 3.0;

pub struct Plugin;

impl Hooks for Plugin {
    fn turn_begins(view: &View) -> Vec<Step> {
        to_steps(expected(view).map(|(group, _)| ReinforcementsStep::CallUp(group)))
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        match *event {
            BattleEvent::Module(ModuleEvent::Reinforcements(Event::Called {
                group, comes: true, ..
            })) => table.progress.modules.reinforcements.push(group),
            BattleEvent::Module(ModuleEvent::Reinforcements(Event::Arrived { unit, pose })) => {
                *table.unit(unit) = arrived(table.view, unit, pose).state
            }
            _ => {}
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Called { group: Group, die: Option<u8>, comes: bool },
    Arrived { unit: UnitId, pose: Pose },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::Reinforcements
    }
}

/// The units of a group that are still to come.
pub fn waiting(view: &View, (side, at): Group) -> impl Iterator<Item = &Unit> {
    view.starting_units(side).filter(move |unit| unit.spec.arrives == Some(at as usize) && unit.is_to_come())
}

/// The groups that have units still to come.
pub fn expected(view: &View) -> impl Iterator<Item = (Group, &Reinforcement)> {
    let of_side = move |side: Side| (0..).map(move |at| (side, at)).zip(&view.scenario.reinforcements[side]);
    Side::BOTH.into_iter().flat_map(of_side).filter(|(group, _)| waiting(view, *group).next().is_some())
}

fn has_happened(view: &View, side: Side, trigger: Trigger) -> bool {
    match trigger {
        Trigger::FirstBlood => {
            Side::BOTH.into_iter().flat_map(|side| view.starting_units(side)).any(|unit| unit.lost() > 0)
        }
        Trigger::Losses(percent) => {
            within(f64::from(percent) * view.scenario.points(side), 100.0 * view.points_lost(side))
        }
        Trigger::Fall(unit) => view.real(&view[unit]).morale.fate.is_some_and(Fate::is_a_loss),
        Trigger::Taken(objective) => view.progress.held[objective] != view.scenario.first_holders[objective],
    }
}

pub fn call_up(In(group): In<Group>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let (terms, come) =
        (&view.scenario.reinforcements[group.0][group.1 as usize], &mut progress.modules.reinforcements);
    let is_due = view.turn() >= terms.turn && terms.after.is_none_or(|it| has_happened(&view, group.0, it));
    if is_due && !come.contains(&group) {
        let die = terms.roll.map(|_| referee.dice.d6());
        let comes = die >= terms.roll;
        come.extend(comes.then_some(group));
        referee.report(Event::Called { group, die, comes });
    }
    referee.then_all(
        waiting(&view, group).filter(|_| come.contains(&group)).map(|it| ReinforcementsStep::Arrive(it.id)),
    );
}

fn arrived(view: &View, unit: UnitId, pose: Pose) -> Unit {
    placing::summoned(view, &Summons { unit, by: unit, pose, copy: None, exchanged: false })
}

/// The room nearest to the unit's place that is clear of the enemy.
fn room(view: &View, unit: &Unit) -> Option<Pose> {
    let is_clear = |body: &Rect| {
        view.enemies_near(unit, *body, ENEMY_GAP).all(|enemy| !enemy.body.is_within(body, ENEMY_GAP))
    };
    let edge = unit.spec.arrives.and_then(|at| view.scenario.reinforcements[unit.spec.side][at].edge);
    let along_the_edge = edge.and_then(|edge| {
        let (line, steps) = (edge.line(view.ground().size), (ROOM_RANGE / 0.5) as i32);
        let poses = (0..=steps)
            .flat_map(|step| [step, -step])
            .map(|step| unit.pose.shifted(line.forward * f64::from(step) * 0.5));
        poses
            .map(|pose| (pose, unit.layout.body(pose)))
            .find(|(_, body)| is_clear(body) && Mover::of(view, unit).room_for(body).is_ok())
    });
    along_the_edge
        .map(|it| it.0)
        .or_else(|| placing::room_within(view, unit, unit.body.center, ROOM_RANGE, is_clear))
}

pub fn arrive(In(id): In<UnitId>, world: &mut World) {
    let view = world.resource::<View>();
    let Some(pose) = room(view, &arrived(view, id, view[id].spec.pose)) else { return };
    let unit = arrived(view, id, pose);
    placing::set_down(world, &unit);
    world.resource_mut::<Agenda>().events.push(Event::Arrived { unit: id, pose }.into());
}
