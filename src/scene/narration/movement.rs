//! How far a unit went, and what stopped it.

use super::{Entry, Narrator};
use crate::battle::movement::Stop;
use crate::battle::{FlightKind, Gait};
use crate::geometry::Pose;
use crate::rules::Inches;
use crate::scenario::UnitId;

impl Narrator<'_> {
    pub(super) fn moved(
        &self,
        unit: UnitId,
        gait: Gait,
        path: &[Pose],
        distance: Inches,
        stop: Option<Stop>,
    ) -> Option<Entry> {
        let verb = match gait {
            Gait::Charge | Gait::Join | Gait::Slide | Gait::Refuse => return None,
            Gait::March if distance == Inches::ZERO => {
                let turn = path.first()?.facing.turn_to(path.last()?.facing);
                return self.remark(
                    &[unit],
                    &format!("turn {:.0}° {}", turn.abs(), if turn < 0.0 { "left" } else { "right" }),
                );
            }
            Gait::March => "move",
            Gait::Road => "march by road",
            Gait::RunOn => "run on",
            Gait::GoodOrder => "go back",
            Gait::Flight(FlightKind::Retreat) => "retreat",
            Gait::Flight(FlightKind::Rout) => "rout",
        };
        let until = match stop {
            Some(Stop::Friend(other) | Stop::Enemy(other)) => format!(", as far as {}", self.name(other)),
            Some(Stop::Zone(enemy)) => format!(", to within 1″ of {}", self.name(enemy)),
            Some(Stop::Closed(kind) | Stop::NoCharge(kind)) => format!(", as far as the {}", kind.name()),
            Some(Stop::Bank(kind)) => format!(", to the {} bank", kind.name()),
            Some(Stop::Edge) => ", to the table's edge".to_owned(),
            Some(Stop::Spent | Stop::NoRoomToTurn) | None => String::new(),
        };
        self.remark(&[unit], &format!("{verb} {distance}{until}"))
    }
}
