//! Shooting: the artillery and missile phases, and fire during movement.

pub mod blast;
pub mod catapult;
pub mod missile;
pub mod pass_through;
pub(super) mod sight;
pub mod split_move;
pub mod thrown;
pub mod wizard;

use super::prelude::*;
use super::{BlastKind, Phase, Shot};
use crate::geometry::Point;

/// A fire phase part-way through: both sides name every target before anything is rolled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Declaring {
    /// Who declares next; with nobody left, the shots are made.
    pub side: Option<Side>,
    pub artillery: bool,
    pub declared: Vec<Shot>,
}

/// The shots that a unit has in the artillery phase, or in the missile phase.
pub fn shots_left(view: &View, unit: &Unit, artillery: bool) -> Result<u32, Refusal> {
    match blast::kind(unit) {
        _ if view.progress.phase == Phase::HalfMove => {
            pass_through::shot_at_half_move(view, unit).map(|()| 1)
        }
        Some(BlastKind::Stone) if artillery => catapult::ready(view, unit).map(|()| 1),
        Some(BlastKind::Stone) => Err(Refusal::NotNow),
        _ if artillery => Err(Refusal::NotNow),
        Some(_) => wizard::ready(view, unit).map(|()| 1),
        None => missile::shots_left(view, unit),
    }
}

pub fn check_aim(view: &View, unit: &Unit, at: Point) -> Result<(), Refusal> {
    match blast::kind(unit).ok_or(Refusal::NoMissile)? {
        BlastKind::Stone => catapult::check_aim(unit, at),
        BlastKind::Fireball | BlastKind::Lightning => wizard::check_aim(unit, at),
    }?;
    let called = blast::template(unit, at.vector(), 0);
    Refusal::first([
        (view.standing().any(|other| other.in_melee() && called.touches(&other.body)), Refusal::IntoMelee),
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

pub fn declare_fire(
    In(Declaring { side, artillery, mut declared }): In<Declaring>,
    view: Res<View>,
    mut referee: Referee,
) {
    // Templates pick their victims by place and volleys only by number, so templates go first.
    declared.sort_by_key(|shot| shot.target().is_some());
    match side {
        Some(side) if shooters(&view, side, artillery).next().is_some() => {
            referee.ask(side, Question::Fire { artillery, declared });
        }
        Some(side) => {
            let side = (view.progress.first_mover == Some(side)).then_some(side.other());
            referee.then(Step::DeclareFire(Declaring { side, artillery, declared }));
        }
        None => referee.then_all(declared.into_iter().map(|shot| match shot {
            _ if view.progress.phase == Phase::HalfMove => Step::FireAtHalfMove(shot),
            Shot::AtHorse { unit, target } => Step::ShootHorse((unit, target)),
            Shot::Volley { unit, target } => Step::MissileFire((unit, target)),
            Shot::Aimed { unit, at } => match blast::kind(&view[unit]) {
                Some(BlastKind::Fireball) => Step::Fireball((unit, at)),
                Some(BlastKind::Lightning) => Step::LightningBolt((unit, at)),
                _ => Step::ScatterShot((unit, at)),
            },
        })),
    }
}
