//! Split-move and fire: horse archers move up to half, shoot at once, and move up to half again.

use super::archery::Archery;
use super::missile;
use crate::battle::core::movement;
use crate::battle::core::prelude::*;

/// The movement that a unit may spend before it pauses to shoot.
pub fn first_half(view: &View, unit: &Unit) -> Legal<Inches> {
    refuse_if(!unit.troop().splits_move(), Refusal::CannotSplitMove)?;
    refuse_if(Modules::forbids_reactions(view), Refusal::ShotsWait)?;
    movement::free_to_march(view, unit)?;
    missile::shots_left(view, unit)?;
    refuse_if(unit.used_over_half(view.options()), Refusal::AlreadyMoved)?;
    Ok((unit.march().half() - unit.used(view.options())).max(Inches::ZERO))
}

/// Plans the first half of a split move, before a target is chosen.
pub fn plan_ride(view: &View, unit: &Unit, route: &Route) -> Legal<MovePlan> {
    movement::plan_route(view, unit, route, Purpose::SplitMove { target: unit.id }, first_half(view, unit)?)
}

pub fn plan(view: &View, unit: &Unit, route: &Route, target: &Unit) -> Legal<MovePlan> {
    let ride = plan_ride(view, unit, route)?;
    if view.progress.phase == Phase::Movement(unit.side()) {
        missile::aim(view, &unit.at(ride.last()), target)?;
    }
    Ok(MovePlan { purpose: Purpose::SplitMove { target: target.id }, ..ride })
}

/// Makes the shot at the pause. Its losses are removed together with those of any return fire.
pub fn split_move_fire(In((id, target)): In<Pair>, mut archery: Archery) {
    archery.activities.of(id).pause(&archery.view[id], archery.view.options());
    archery.shoot((id, target), FireTiming::SplitMove);
}
