//! Whether a unit may move at all.

use crate::battle::core::commander;
use crate::battle::core::prelude::*;

/// Whether a unit may turn, change formation or march.
pub fn free_to_move(unit: &Unit) -> Legal<()> {
    Refusal::first([
        (!unit.is_alive(), Refusal::NoSuchUnit),
        (unit.is_stunned(), Refusal::Stunned),
        (unit.is_helpless(), Refusal::Paralyzed),
        (unit.activity.idle, Refusal::Idle),
        (Modules::is_waiting(unit), Refusal::Waiting),
        (unit.allegiance.impulse.is_some(), Refusal::OutOfHand),
        (unit.in_melee() && !may_step_out(unit), Refusal::InMelee),
        (unit.is_fleeing(), Refusal::Fleeing),
        (unit.activity.halted, Refusal::Halted),
        (unit.activity.pass_through, Refusal::HeldForPassThrough),
        (unit.ranks.changing.is_some(), Refusal::StillChanging),
        (unit.activity.charge.is_some(), Refusal::AlreadyMoved),
    ])
}

/// Whether a unit may still make its one move from place to place.
pub fn free_to_march(view: &View, unit: &Unit) -> Legal<()> {
    free_to_move(unit)?;
    let host = unit.joined_to.map(|host| &view[host]);
    refuse_if(unit.is_schiltron(), Refusal::Schiltron)?;
    refuse_if(host.is_some_and(Unit::in_melee), Refusal::InMelee)?;
    refuse_if(host.is_some_and(Unit::is_aloft), Refusal::Aloft)?;
    if let Some(turn) = commander::free_from(view, unit) {
        return Err(Refusal::MustStay(turn));
    }
    let carried = host.is_some_and(|host| host.activity.marched || host.activity.split_move);
    refuse_if(unit.activity.marched || carried, Refusal::AlreadyMoved)?;
    // A flier with no ground move can still take off.
    let only_flies = unit.march() == Inches::ZERO && unit.wings().is_some() && !unit.pace_effects.levitated;
    refuse_if(unit.move_left(view.options()) == Inches::ZERO && !only_flies, Refusal::Stopped(Stop::Spent))
}

/// Whether this unit might be able to take an order in its side's move.
pub fn may_be_ordered(unit: &Unit) -> bool {
    let held = (unit.in_melee() && !may_step_out(unit)) || unit.is_stunned() || unit.is_helpless();
    unit.is_alive() && !held && !unit.activity.pass_through && !Modules::is_waiting(unit)
}

/// Consecutive rounds with no casualty after which either man may leave the melee.
const STAND_OFF_ROUNDS: u32 = 3;

pub fn may_step_out(unit: &Unit) -> bool {
    let locks = &unit.engagement.locks;
    !locks.is_empty()
        && locks.iter().all(|lock| lock.quiet >= STAND_OFF_ROUNDS)
        && unit.man().is_some_and(|man| !man.berserker)
}
