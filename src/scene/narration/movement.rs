//! Log entries for moves: how far a unit went, and what stopped it.

use crate::battle::{FleeingKind, SpecialMove, Stop, Track};
use crate::rules::options::StakesEffect;
use crate::scene::prelude::*;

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
            Gait::March if distance == Inches::ZERO && self.0.scale.style().named_figures => return None,
            Gait::March if distance == Inches::ZERO => {
                let turn = path.first()?.facing.turn_to(path.last()?.facing);
                let words = format!("turn {:.0}° {}", turn.abs(), if turn < 0.0 { "left" } else { "right" });
                return self.remark(&[unit], &words).filter(|_| turn.abs() > 0.5);
            }
            Gait::March => "move",
            Gait::Road => "march by road",
            Gait::RunOn => "run on",
            Gait::GoodOrder if distance == Inches::ZERO => {
                return self.remark(&[unit], "have no room to go back");
            }
            Gait::Flight(_) if distance == Inches::ZERO && stop != Some(Stop::Edge) => {
                return self.remark(&[unit], "have no room to flee");
            }
            Gait::Flight(_) if distance == Inches::ZERO => return None,
            Gait::GoodOrder => "go back",
            Gait::Flight(FleeingKind::Retreat) => "retreat",
            Gait::Flight(FleeingKind::Rout) => "rout",
        };
        // Missile troops may lose their shot by going over half a move, so never round the distance to exactly half.
        let troop = &self.0.unit(unit).troop;
        let distance = match troop.is_missile_troop() && gait == Gait::March {
            true => distance.beside(troop.pace.march.half()),
            false => distance.to_string(),
        };
        self.remark(&[unit], &format!("{verb} {distance}{}", self.until(stop)))
    }

    pub(super) fn moved_together(&self, half: bool, tracks: &[Track]) -> Option<Entry> {
        let line = |track: &Track| {
            let verb = if track.gait == Gait::Charge { "charge" } else { "move" };
            let went = match track.stop {
                None if track.distance == Inches::ZERO => "turn".to_owned(),
                stop => format!("{verb} {}{}", track.distance, self.until(stop)),
            };
            Line::note(self.does(track.unit, &went))
        };
        let units: Vec<_> = tracks.iter().map(|track| track.unit).collect();
        let title = if half { "Half moves, all at once" } else { "The rest of the move" };
        let sentence = match *tracks {
            [] => "Nobody moves.".to_owned(),
            [ref track] => line(track).text + ".",
            _ if tracks.len() <= 3 => format!("{} move at the same time.", self.names(&units, " and ")),
            _ => format!("In all, {} move at the same time.", tracks.len()),
        };
        Some(Entry::new(None, title, &units, tracks.iter().map(line)).saying(sentence))
    }

    pub(super) fn special_move(&self, special_move: SpecialMove) -> &'static str {
        match special_move {
            SpecialMove::TakeOff => "take wing",
            SpecialMove::Land => "land",
            SpecialMove::PlantStakes => match self.0.options.stakes_effect {
                StakesEffect::Impale => "begin to plant stakes, which takes this turn and the next",
                StakesEffect::Bar => "plant stakes, which no charge may cross",
            },
            SpecialMove::FeignFlight => "feign flight",
            SpecialMove::RouseTree => "rouse a tree",
            SpecialMove::ChargeIfCharged(_) => "stand ready to charge if charged",
        }
    }

    fn until(&self, stop: Option<Stop>) -> String {
        match stop {
            Some(Stop::Friend(other) | Stop::Enemy(other)) => format!(", as far as {}", self.name(other)),
            Some(Stop::Zone(enemy)) => {
                format!(", to within {} of {}", self.0.scale.style().zone_words, self.name(enemy))
            }
            Some(Stop::Closed(kind) | Stop::NoCharge(kind) | Stop::Ledge(kind)) => {
                format!(", as far as the {}", kind.name())
            }
            Some(Stop::Bank(kind)) => format!(", to the {} bank", kind.name()),
            Some(Stop::Obstacle) => ", as far as an obstacle".to_owned(),
            Some(Stop::Warded) => ", as far as a magic circle".to_owned(),
            Some(Stop::Edge) => ", to the table's edge".to_owned(),
            Some(Stop::Spent | Stop::NoRoomToTurn) | None => String::new(),
        }
    }
}
