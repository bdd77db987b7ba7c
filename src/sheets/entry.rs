//! The units that the sheets list, and the numbers that join the rosters to the map.

use super::prelude::*;
use crate::rules::Inches;
use crate::scenario::Reserve;

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub number: usize,
    pub unit: &'a Unit,
}

impl<'a> Entry<'a> {
    /// Red's units and then Blue's. An illusion and its original are listed from left to right, so that their order
    /// does not reveal which is real.
    pub fn all(view: &'a View) -> Vec<Self> {
        let mut units = Vec::new();
        for unit in view.units.iter() {
            match unit.spec.reserve {
                None => {
                    let twin = view.scenario.has_secrets.then(|| view.scenario.twin(unit.id)).flatten();
                    let both = [unit].into_iter().chain(twin.map(|twin| &view[twin]));
                    let mut seen: Vec<_> = both.filter(|unit| unit.is_alive()).collect();
                    seen.sort_by_key(|unit| unit.body.center.to_array().map(Inches::new));
                    units.extend(if seen.is_empty() { vec![view.real(unit)] } else { seen });
                }
                Some(Reserve::Phantasm(_)) => {}
                Some(_) => units.extend(unit.is_alive().then_some(unit)),
            }
        }
        units.sort_by_key(|unit| unit.spec.side);
        (1..).zip(units).map(|(number, unit)| Self { number, unit }).collect()
    }

    /// The troop type, with only the spells that the reader of the sheets may know of.
    pub fn troop(&self) -> Troop {
        let unit = self.unit;
        let mut troop = if unit.person.is_some() { unit.troop() } else { &*unit.spec.troop }.clone();
        troop.abilities.retain(|ability| !matches!(ability, Ability::Knows(_)));
        troop.abilities.extend(unit.spells().map(Ability::Knows));
        troop
    }

    /// A single figure's arms: as they are now, or as they began if he is hidden.
    pub fn man(&self) -> Option<&'a crate::rules::man_to_man::Man> {
        self.unit.man().or(self.unit.spec.single.as_ref().map(|single| &single.man))
    }

    /// The figures lost, with any that have been killed and not yet taken off.
    pub fn lost(&self) -> u32 {
        self.unit.lost() + self.unit.figures.iter().filter(|figure| figure.struck).count() as u32
    }
}

/// How a side's units and their numbers are painted: Red's are black, and Blue's white.
pub fn inks(side: Side, size: f64) -> (Ink, Style) {
    let (fill, gray) = [(0.12, 1.0), (1.0, 0.0)][side];
    (Ink::line(0.7, 0.0).filled(fill), Style { gray, ..Style::new(Face::Bold, size) })
}
