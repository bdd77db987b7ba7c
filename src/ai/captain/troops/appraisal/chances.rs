//! What the appraised unit could do to the enemy.

use super::{Appraisal, max_plus_share};
use crate::ai::captain::plan::rate_of_fire;
use crate::ai::captain::prelude::*;
use crate::ai::captain::troops::foe;
use crate::ai::captain::troops::places::Place;
use crate::battle::core::fire::missile::HASTY_SHOT;

impl Appraisal<'_> {
    /// The value and target of the best attack that the unit could make next turn from `body`.
    pub(super) fn threat(&self, body: &Rect) -> Option<(f64, UnitId)> {
        let Briefing { view, unit, .. } = self.briefing;
        let gains = self.foes.iter().filter(|_| turns_left(view) > 0.0).filter_map(|foe| {
            let approach = foe::approach(view, (unit, body), (&foe.unit.body, foe.unit), true)?;
            let helped = [foe.unit.in_melee() || self.has_neighbor(body), foe.has_neighbor(view)];
            let gain = Some(foe.our_gains.with_help(
                view,
                [unit, foe.unit],
                approach.edge,
                approach.charging,
                helped,
            ))
            .filter(|&gain| gain > 0.0)?;
            // An enemy who is free to move may be gone by then.
            let stays_if_free = if self.briefing.enemy_to_move() { 0.5 } else { 1.0 };
            let stays = if foe.free { stays_if_free } else { 1.5 };
            let gain = gain.min(foe.unit_value.whole).min(2.0 * self.unit_value.whole);
            Some((stays * gain * self.path_clearness(unit, foe.unit, &approach), foe.unit.id))
        });
        max_plus_share(gains, 0.2)
    }

    /// The value and target of the best volley from `place`, with `shots` shots.
    pub fn best_volley(&self, place: &Place, shots: f64) -> Option<(f64, UnitId)> {
        let Briefing { view, unit, .. } = self.briefing;
        let from = place.body.front();
        let volleys = self.foes.iter().filter(|foe| !foe.unit.in_melee()).filter_map(|foe| {
            let to = foe.unit.body.nearest(from);
            let (way, distance) = (to - from).normalize_and_length();
            (distance <= self.range - 0.02 && foe::in_arc(unit, &place.body, way)).then_some(())?;
            let kills = foe.our_kills.along(view, [unit, foe.unit], (from, to), self.others(foe.unit));
            Some((foe.unit_value.cost(kills * shots.max(1.0)) * shots.min(1.0), foe.unit.id))
        });
        max_plus_share(volleys, 0.1)
    }

    pub(super) fn fire(&self, place: &Place) -> Option<(f64, Why)> {
        let Briefing { view, unit, weights, .. } = self.briefing;
        let standing = place.used == Inches::ZERO;
        let shots = match place.used {
            _ if place.has_shot => 0.0,
            Inches::ZERO => self.shots,
            _ if unit.troop().rocks().is_some() => 0.0,
            _ if unit.troop().breath().is_some() => self.shots,
            used if used <= unit.march().half() => self.shots.min(1.0),
            _ if unit.is_shooter() => self.shots.min(1.0) * HASTY_SHOT,
            _ => 0.0,
        };
        let (volley, enemy) = self.best_volley(place, shots.max(1.0))?;
        let later =
            weights.fire_later * turns_left(view).min(1.0) * rate_of_fire(unit).max(1.0) / shots.max(1.0);
        let sure = if self.briefing.enemy_to_move() { 0.8 } else { 1.0 };
        let why = if shots > 0.0 { Why::Shoot { enemy, standing } } else { Why::Threaten(enemy) };
        Some((volley * (weights.fire * sure * shots.min(1.0) + later), why))
    }
}
