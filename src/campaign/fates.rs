//! Reads from a finished battle what each man of a band did, and what became of him.

use super::prelude::*;
use crate::analysis::report::Report;
use crate::battle::Unit;
use crate::muster::{Fates, fates};
use crate::scenario::UnitId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Stood,
    Fled,
    Taken,
    Fell,
}

/// One man's part in a battle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    pub ending: Ending,
    pub kills: u32,
    /// Those that he killed, as far as the battle names them, and whether each led or was a monster.
    pub victims: Vec<(String, bool)>,
    pub felled_by: Option<String>,
    pub horse_is_dead: bool,
}

fn ending(fates: &Fates) -> Ending {
    match fates {
        Fates { dead: 1.., .. } => Ending::Fell,
        Fates { taken: 1.., .. } => Ending::Taken,
        Fates { fled: 1.., .. } => Ending::Fled,
        _ => Ending::Stood,
    }
}

/// The parts of a band's fit men, in their order. `dice` say which men the losses of a mass battle fall on.
pub fn of(game: &Game, side: Side, men: usize, dice: &mut Random) -> Vec<Part> {
    let (table, scenario) = (game.table(), &game.table().scenario);
    let (all, report) = (fates::of_all(table, game.events()), Report::of(scenario, game.events()));
    let is_notable = |id: UnitId| {
        let unit = scenario.unit(id);
        unit.troop.fantastic().is_some() || unit.single.as_ref().is_some_and(|single| single.man.leader)
    };
    let part = |unit: &Unit| {
        let (fates, name) = (&all[unit.id.index()], |id: UnitId| scenario.unit(id).name.clone());
        let victims = report.slain.iter().filter(|slain| slain.0 == unit.id);
        Part {
            ending: ending(fates),
            kills: report.kills[unit.id.index()],
            victims: victims.map(|slain| (name(slain.1), is_notable(slain.1))).collect(),
            felled_by: report.slain.iter().find(|slain| slain.1 == unit.id).map(|slain| name(slain.0)),
            horse_is_dead: fates.horse_is_dead,
        }
    };
    let units: Vec<_> = table.starting_units(side).collect();
    let (Scale::Mass, [.., band, captain]) = (scenario.scale, &units[..]) else {
        return units.into_iter().take(men).map(part).collect();
    };
    let Fates { dead, taken, fled, .. } = all[band.id.index()];
    // A figure is a man and twenty followers, and he shares the fate of every other one that is lost.
    let losses = [
        (Ending::Fell, dead.div_ceil(2)),
        (Ending::Taken, taken.div_ceil(2)),
        (Ending::Fled, fled),
        (Ending::Stood, men as u32),
    ];
    let endings =
        losses.into_iter().flat_map(|(ending, figures)| std::iter::repeat_n(ending, figures as usize));
    let endings = dice.shuffled(endings.take(men - 1).collect());
    let captain = Part { kills: 0, ..part(captain) };
    [captain]
        .into_iter()
        .chain(endings.into_iter().map(|ending| Part { ending, ..Part::default() }))
        .collect()
}
