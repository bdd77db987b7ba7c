//! Units that a spell or a treant may bring onto the table. Each has its id from the start, so ids never change.

use super::prelude::*;
use crate::rules::fantasy::Spell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reserve {
    /// An elemental that this caster can conjure.
    Elemental(UnitId),
    /// A tree that this treant can rouse.
    Tree(UnitId),
    /// The double of this unit.
    Phantasm(UnitId),
}

impl Scenario {
    /// The id that a unit began with, given that or its double's.
    pub fn original(&self, id: UnitId) -> UnitId {
        if let Some(Reserve::Phantasm(of)) = self.unit(id).reserve { of } else { id }
    }

    /// The other of the two ids that a unit and its double have.
    pub fn twin(&self, id: UnitId) -> Option<UnitId> {
        match self.unit(id).reserve {
            Some(Reserve::Phantasm(of)) => Some(of),
            Some(_) => None,
            None => {
                let mut units = (0..).map(UnitId).zip(&self.units);
                units.find(|(_, unit)| unit.reserve == Some(Reserve::Phantasm(id))).map(|(double, _)| double)
            }
        }
    }
}

fn creature(troop: &Arc<Troop>, master: &UnitSpec, reserve: Reserve, rulebook: &Rulebook) -> UnitSpec {
    let mut spec = UnitSpec { reserve: Some(reserve), ..UnitSpec::new(master.side, troop.clone()) };
    if master.single.is_some() {
        spec.troop = Arc::new(troop.single(None));
        spec.single = Some(single::plain(&spec.troop, rulebook));
    }
    spec
}

pub(super) fn of(units: &[Arc<UnitSpec>], rulebook: &Rulebook) -> Vec<Arc<UnitSpec>> {
    let knows = |unit: &UnitSpec, spell| unit.troop.spells().any(|known| known == spell);
    let illusionists = Side::BOTH
        .map(|side| units.iter().any(|unit| unit.side == side && knows(unit, Spell::PhantasmalForces)));
    let tree = rulebook.troops.iter().find(|troop| troop.has(Ability::Burns) && troop.rouses().is_none());
    // Casters' doubles come last, since some saves have none, and the other ids must stay as they are in those.
    let (mut reserves, mut casters) = (Vec::new(), Vec::new());
    for (id, unit) in (0..).map(UnitId).zip(units) {
        if knows(unit, Spell::ConjureElemental) {
            let elementals = rulebook.troops.iter().filter(|troop| troop.element().is_some());
            reserves.extend(elementals.map(|troop| creature(troop, unit, Reserve::Elemental(id), rulebook)));
        }
        let trees = 0..unit.troop.rouses().map_or(0, |rousing| rousing.trees);
        reserves.extend(trees.filter_map(|_| Some(creature(tree?, unit, Reserve::Tree(id), rulebook))));
        if illusionists[unit.side] && !unit.troop.is_commander() && !unit.is_wagon {
            let doubles = if unit.troop.caster().is_some() { &mut casters } else { &mut reserves };
            doubles.push(UnitSpec {
                reserve: Some(Reserve::Phantasm(id)),
                arrives: None,
                ..(**unit).clone()
            });
        }
    }
    reserves.into_iter().chain(casters).map(Arc::new).collect()
}
