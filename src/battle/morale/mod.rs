//! Losses and what they do to a unit's nerve: checks, falling back, flight and rally.

pub mod casualties;
pub mod charge_check;
pub mod fall_back;
pub mod flight;
pub mod post_melee;
pub mod rally;

use super::prelude::*;
use crate::rules::checks::Check;

fn morale_check(view: &View, unit: &Unit, needs: i32) -> Check {
    Check::morale(needs, unit.is_tired(), view.command(unit), view.options())
}
