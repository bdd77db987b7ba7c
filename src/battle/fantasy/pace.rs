//! Working out, as each phase begins, what is speeding or slowing each unit.

use super::light;
use crate::battle::magic::Variety;
use crate::battle::prelude::*;
use crate::rules::ability::{DiesTo, Element, Wings};
use crate::rules::fantasy::Spell;
use crate::rules::{Pace, TerrainKind};

/// A water elemental's move in water.
const SWIMMING: f64 = 18.0;

impl PaceEffects {
    /// `wings` are those that it is flying on.
    pub fn pace(&self, own: Pace, wings: Option<Wings>) -> Pace {
        let all = |inches: Inches| Pace { march: inches, road: Inches::ZERO, charge: inches };
        let pace = match wings {
            _ if self.levitated => all(Inches::ZERO),
            Some(wings) => all(wings.pace),
            None if self.swimming => all(Inches::new(SWIMMING)),
            None => self.shape.map_or(own, |shape| shape.pace),
        };
        let by_spell = match (self.hasted, self.slowed) {
            (true, false) => 1.5,
            (false, true) => 0.5,
            _ => 1.0,
        };
        let mired = self.mired && wings.is_none();
        let rate = by_spell * if mired { 0.5 } else { 1.0 } * if self.benighted { 0.5 } else { 1.0 };
        let road = if mired { Inches::ZERO } else { pace.road.times(rate) };
        Pace { march: pace.march.times(rate), road, charge: pace.charge.times(rate) }
    }

    fn of(view: &View, unit: &Unit) -> Self {
        let (sorcery, troop) = (&view.progress.sorcery, unit.troop());
        let under = |spell| sorcery.of(spell).find(|running| running.affects.contains(&unit.id));
        let shape = under(Spell::Polymorph).and_then(|running| {
            let Variety::Shape(at) = running.casting.variety else { return None };
            let like = view.scenario.rulebook.troops.get(at as usize)?;
            Some(Shape { pace: like.pace, wings: like.wings() })
        });
        Self {
            hasted: under(Spell::Haste).is_some(),
            slowed: under(Spell::Slowness).is_some(),
            confused: under(Spell::Confusion).is_some_and(|running| running.since < view.turn()),
            levitated: under(Spell::Levitate).is_some(),
            mired: view.progress.weather.is_some_and(|weather| weather.mud),
            benighted: !troop.has(Ability::NightSight) && light::is_unlit(view, &unit.body),
            swimming: troop.element() == Some(Element::Water)
                && view.ground().has(unit.body.center, TerrainKind::is_wet),
            shape,
        }
    }
}

/// Hits that must come all at once are forgotten now, too.
pub fn reckon(_: In<()>, view: Res<View>, mut pace_effects: Units<PaceEffects>, mut hurts: Units<Injuries>) {
    for unit in view.units.iter().filter(|unit| unit.is_alive()) {
        let tempo = PaceEffects::of(&view, unit);
        if tempo != unit.tempo {
            *pace_effects.of(unit.id) = tempo;
        }
        if unit.hurts.wounds > 0
            && unit.troop().fantastic().is_some_and(|row| matches!(row.dies_to, DiesTo::AtOnce(_)))
        {
            hurts.of(unit.id).wounds = 0;
        }
    }
}
