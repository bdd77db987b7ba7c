//! What a unit may do in its move besides going somewhere.

use crate::battle::fantasy::{flying, trees};
use crate::battle::field::{feigned_flight, stakes};
use crate::battle::prelude::*;
use crate::battle::snapshot::UnitState;
use crate::battle::{Plan, movement};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Deed {
    TakeOff,
    Land,
    PlantStakes,
    FeignFlight,
    RouseTree,
}

impl Deed {
    /// Those that a unit has the means for, whether or not it may do them now.
    pub fn open_to(view: &View, unit: &Unit) -> impl Iterator<Item = Self> + use<> {
        let (troop, winged) = (unit.troop(), unit.wings().is_some() && !unit.tempo.levitated);
        let deeds = [
            (winged && !unit.is_aloft(), Self::TakeOff),
            (winged && unit.is_aloft(), Self::Land),
            (stakes::has_any(view, unit), Self::PlantStakes),
            (troop.has(Ability::FeignsFlight) && !unit.body.round, Self::FeignFlight),
            (troop.rouses().is_some(), Self::RouseTree),
        ];
        deeds.into_iter().filter(|deed| deed.0).map(|deed| deed.1)
    }

    /// What it changes in the draft of a side that is writing its orders.
    pub(super) fn pencil_in(self, state: &mut UnitState) {
        match self {
            Self::TakeOff | Self::Land => state.presence.aloft = self == Self::TakeOff,
            Self::PlantStakes => state.activity.idle = true,
            Self::RouseTree => state.activity.roused += 1,
            Self::FeignFlight => {}
        }
    }
}

pub fn plan(view: &View, unit: &Unit, deed: Deed) -> Result<Plan, Refusal> {
    movement::free_to_move(unit)?;
    Refusal::first([(unit.escort.is_some(), Refusal::Carried), (unit.in_melee(), Refusal::InMelee)])?;
    match deed {
        Deed::TakeOff => flying::may_take_off(view, unit).map(drop)?,
        Deed::Land => flying::may_land(view, unit)?,
        Deed::PlantStakes => stakes::may_plant(view, unit)?,
        Deed::FeignFlight => return feigned_flight::plan(view, unit).map(Plan::Move),
        Deed::RouseTree => trees::plan(view, unit).map(drop)?,
    }
    Ok(Plan::Do(unit.id, deed))
}

/// A written order may find that it can no longer be done.
pub fn carry_out(In((id, deed)): In<(UnitId, Deed)>, view: Res<View>, mut referee: Referee) {
    if view[id].is_on_table() && plan(&view, &view[id], deed).is_ok() {
        referee.then(match deed {
            Deed::TakeOff => Step::TakeOff(id),
            Deed::Land => Step::Alight((id, true)),
            Deed::PlantStakes => Step::PlantStakes(id),
            Deed::RouseTree => Step::RouseTree(id),
            Deed::FeignFlight => Step::Lure(id),
        });
    }
}
