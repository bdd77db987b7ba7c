//! Special moves, such as taking off, planting stakes or feigning flight.

use super::movement::{self, flying};
use super::prelude::*;

impl SpecialMove {
    /// The special moves that a unit is capable of, whether or not it may make them now.
    pub fn open_to(view: &View, unit: &Unit) -> impl Iterator<Item = Self> + use<> {
        let winged = unit.wings().is_some() && !unit.pace_effects.levitated;
        let flying = winged.then_some(if unit.is_aloft() { Self::Land } else { Self::TakeOff });
        flying.into_iter().chain(Modules::special_moves(view, unit))
    }
}

pub fn plan(view: &View, unit: &Unit, special_move: SpecialMove) -> Legal<Plan> {
    movement::free_to_move(unit)?;
    Refusal::first([(unit.joined_to.is_some(), Refusal::Carried), (unit.in_melee(), Refusal::InMelee)])?;
    match special_move {
        SpecialMove::TakeOff => flying::may_take_off(view, unit).map(drop)?,
        SpecialMove::Land => flying::may_land(view, unit)?,
        _ => return Modules::plan_special_move(view, unit, special_move).unwrap_or(Err(Refusal::NotNow)),
    }
    Ok(Plan::Do(unit.id, special_move))
}

/// Makes the special move, unless a written order has become impossible since it was written.
pub fn carry_out(In((id, special_move)): In<(UnitId, SpecialMove)>, view: Res<View>, mut referee: Referee) {
    if view[id].is_on_table() && plan(&view, &view[id], special_move).is_ok() {
        referee.then_all(match special_move {
            SpecialMove::TakeOff => Some(Step::TakeOff(id)),
            SpecialMove::Land => Some(Step::Alight((id, true))),
            _ => Modules::special_move(id, special_move),
        });
    }
}
