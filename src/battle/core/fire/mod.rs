//! Shooting: the artillery and missile phases, and fire during movement.

mod aim;
pub mod archery;
pub mod blast;
mod bombardment;
pub mod cannon;
pub mod catapult;
pub mod missile;
pub mod pass_through;
pub mod pooling;
pub mod sight;
pub mod split_move;
pub mod thrown;

pub use aim::{Aim, Shooting, arrows_left, counts_double, losses};

use super::prelude::*;

/// A fire phase in progress. Both sides declare every target before anything is rolled.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaring {
    /// Who declares next; with nobody left, the shots are made.
    pub side: Option<Side>,
    pub artillery: bool,
    pub declared: Vec<Shot>,
}

/// Asks both sides for their shots, the first mover first.
pub fn begin(view: &View, artillery: bool) -> Step {
    Step::DeclareFire(Declaring { side: Some(view.sides_in_order()[0]), artillery, declared: Vec::new() })
}

/// The shots that a unit has in the artillery phase, or in the missile phase.
pub fn shots_left(view: &View, unit: &Unit, artillery: bool) -> Legal<u32> {
    Refusal::first([
        (unit.activity.idle, Refusal::Idle),
        (Modules::is_waiting(unit), Refusal::Waiting),
        (unit.presence.illusory, Refusal::Illusory),
        (unit.is_helpless(), Refusal::Paralyzed),
    ])?;
    match blast::kind(unit) {
        _ if view.progress.phase == Phase::HalfMove => {
            pass_through::shot_at_half_move(view, unit).map(|()| 1)
        }
        Some(BlastKind::Stone | BlastKind::Ball) if artillery => catapult::ready(view, unit).map(|()| 1),
        Some(BlastKind::Stone | BlastKind::Ball) => Err(Refusal::NotNow),
        _ if artillery => Err(Refusal::NotNow),

        Some(_) => Modules::may_aim(view, unit).map(|()| 1),
        None => missile::shots_left(view, unit),
    }
}

/// How many times a unit can make this shot.
pub fn times(view: &View, shot: Shot, artillery: bool) -> usize {
    let once = missile::aim_shot(view, shot).is_ok_and(|aim| aim.roll.takes_the_turn());
    shots_left(view, &view[shot.unit()], artillery).map_or(0, |shots| if once { 1 } else { shots as usize })
}

pub fn check_aim(view: &View, unit: &Unit, at: Point) -> Legal<()> {
    match blast::kind(unit).ok_or(Refusal::NoMissile)? {
        BlastKind::Stone => catapult::check_aim(unit, at),
        BlastKind::Ball => cannon::check_aim(view, unit, at),
        _ => blast::check_range(unit, at),
    }?;
    if matches!(blast::kind(unit), Some(BlastKind::Lightning | BlastKind::Breath)) {
        Modules::allows_sight(view, unit, at.vector())?;
    }
    let (called, high) =
        (blast::template(view, unit, at.vector(), 0), blast::is_at_the_air(view, unit, at.vector()));
    // A rod runs far past its target, so only the unit at the aim point counts as aimed at.
    let is_aimed_at = |other: &Unit| match called {
        Template::Rod { .. } => other.body.distance_to(at.vector()) == 0.0,
        _ => called.touches(&other.body) && other.is_aloft() == high,
    };
    let blind =
        !unit.troop().has(Ability::NightSight) && Modules::is_unlit(view, &Rect::disc(at.vector(), 0.0));
    Refusal::first([
        (blind, Refusal::TooDark),
        (view.on_table().any(|other| other.in_melee() && is_aimed_at(other)), Refusal::IntoMelee),
        (blast::singles_out_commander(view, unit, at.vector()), Refusal::LoneCommander),
    ])
}

/// A side's units that have a shot, and something that they might hit with it.
pub fn shooters(view: &View, side: Side, artillery: bool) -> impl Iterator<Item = &Unit> {
    view.army(side).filter(move |unit| {
        let has_target = || match blast::kind(unit) {
            Some(_) => view.enemies_of(unit).any(|enemy| blast::might_reach(view, unit, enemy)),
            None => missile::targets(view, unit).next().is_some(),
        };
        shots_left(view, unit, artillery).is_ok() && has_target()
    })
}

/// A side with hidden or doubled shooters is always asked to fire, or the enemy could tell when they are in range.
fn has_secret_shooters(view: &View, side: Side, artillery: bool) -> bool {
    let is_secret_shooter = |unit: &Unit| {
        unit.is_secret()
            && !Modules::is_waiting(unit)
            && unit.troop().engine().is_some() == artillery
            && (unit.troop().missile().is_some() || blast::kind(unit).is_some())
    };
    view.scenario.has_secrets && view.army(side).any(is_secret_shooter)
}

pub fn declare_fire(
    In(Declaring { side, artillery, mut declared }): In<Declaring>,
    view: Res<View>,
    mut referee: Referee,
) {
    // Templates kill particular figures and volleys kill the rearmost, so templates go first.
    declared.sort_by_key(|shot| shot.target().is_some());
    let is_asked = |side| {
        shooters(&view, side, artillery).next().is_some() || has_secret_shooters(&view, side, artillery)
    };
    match side {
        Some(side) if is_asked(side) => referee.ask(side, Question::Fire { artillery, declared }),
        Some(side) => {
            let side = (view.progress.first_mover == Some(side)).then_some(side.other());
            referee.then(Step::DeclareFire(Declaring { side, artillery, declared }));
        }
        None => referee.then_all(steps(&view, declared)),
    }
}

/// The steps that make these shots. A pooled volley is rolled when its first unit's shot comes up.
fn steps(view: &View, shots: Vec<Shot>) -> Vec<Step> {
    let half_move = view.progress.phase == Phase::HalfMove;
    let occasion = if half_move { FireTiming::PassThrough } else { FireTiming::MissilePhase };
    let (mut pools, mut steps) = (pooling::named(view, &shots), Vec::new());
    for shot in shots {
        let step = match shot {
            Shot::Volley { unit, target } if view.scale().facts().pools_volleys => {
                let Some(at) = pools.iter().position(|pool| (pool.units[0], pool.target) == (unit, target))
                else {
                    continue;
                };
                Step::Volley((pools.remove(at).units, target, occasion))
            }
            _ if half_move => Step::FireAtHalfMove(shot),
            Shot::AtHorse { unit, target } => Step::ShootHorse((unit, target)),
            Shot::Enchanted { unit, target } => Step::ShootEnchanted((unit, target)),
            Shot::Volley { unit, target } => Step::MissileFire((unit, target)),
            Shot::Aimed { unit, at, color } => match blast::kind(&view[unit]) {
                Some(BlastKind::Ball) => Step::FireCannon(cannon::CannonShot(unit, at, color)),
                kind => kind
                    .and_then(|kind| Modules::aimed_shot(kind, unit, at))
                    .unwrap_or(Step::ScatterShot((unit, at))),
            },
        };
        steps.push(step);
    }
    steps
}
