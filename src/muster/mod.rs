//! The survivors of a battle as an army, and what became of the rest.

pub mod fates;
mod survivors;
#[cfg(test)]
mod tests;

use crate::battle::{BattleEvent, Unit, View};
use crate::rules::names;
use crate::scenario::army::BUDGETS;
use crate::scenario::{Army, ArmyFile, Place, Recruit, Scale, Side, TroopFile, UnitFile, points};
use crate::scene::working::{count, list};
pub use fates::Fates;

/// One unit or single figure, after the battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub name: String,
    pub fates: Fates,
    /// The figures of it that are in the new army.
    pub mustered: u32,
    /// What else has changed, such as a horse killed or arrows spent.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Muster {
    pub army: Army,
    pub points: f64,
    /// The side's own units as written, and then any that came over from the enemy.
    pub lines: Vec<Line>,
    pub is_over: bool,
}

/// The scenario's own troop types that `army` uses, and those that they are defined by.
fn own_troops(army: &ArmyFile, all: &[TroopFile]) -> Vec<TroopFile> {
    let figures = army.figures.iter().filter_map(|figure| figure.troops.as_ref());
    let mut wanted: Vec<_> = army.units.iter().map(|unit| &unit.troops).chain(figures).collect();
    let mut used = Vec::new();
    // A type is defined by earlier ones only.
    for troop in all.iter().rev() {
        if wanted.iter().any(|name| names::same(name, &troop.name)) {
            wanted.extend([&troop.like].into_iter().chain(&troop.look));
            used.insert(0, troop.clone());
        }
    }
    used
}

impl Muster {
    /// `table` is the whole truth, and `events` all that has happened. Summoned creatures and illusions are left out.
    pub fn of(table: &View, events: &[BattleEvent], side: Side) -> Result<Self, String> {
        let (scenario, fates) = (&table.scenario, fates::of_all(table, events));
        let nation = scenario.file.army(side).nation.clone();
        let troops = ArmyFile { name: scenario.army_name(side).to_owned(), nation, ..ArmyFile::default() };
        let mut army = Army { budget: 1.0, troops, own_troops: scenario.file.troops.clone() };
        let mut lines = Vec::new();
        let as_written = |side| table.starting_units(side).zip(scenario.file.army(side).recruits());
        let turncoats = as_written(side.other()).filter(|(unit, _)| unit.side() == side);
        for (unit, written) in as_written(side).chain(turncoats) {
            let fates = fates[scenario.original(unit.id).index()].clone();
            let (mut line, recruit) = survivors::of(unit, written, fates, side);
            if let Some(recruit) = recruit {
                army.troops.push(recruit);
                refuse_if_unfit(&mut army, &mut line, unit, side);
            }
            lines.push(line);
        }
        mend_chain_of_command(&mut army, &mut lines);
        army.own_troops = own_troops(&army.troops, &scenario.file.troops);
        let validator = army.validate_alone(scenario.scale);
        if let Some(problem) = validator.problems.first() {
            let unit = if let Place::Unit(_, at) = problem.place { army.troops.get(at) } else { None };
            let name = unit.map(|unit| match unit {
                Recruit::Unit(unit) => unit.name.unwrap_or(unit.troops),
                Recruit::Figure(figure) => figure.name,
            });
            return Err(format!("\"{}\" cannot be mustered: {problem}", name.unwrap_or(army.troops.name)));
        }
        // The budget is the army's first strength, so that the builder shows how much can be replaced.
        let points = validator.scenario.points(Side::Red);
        army.budget = scenario.points(side).max(points).ceil().clamp(*BUDGETS.start(), *BUDGETS.end());
        Ok(Self { army, points, lines, is_over: table.progress.outcome.is_some() })
    }

    pub fn total(&self, of: impl Fn(&Line) -> u32) -> u32 {
        self.lines.iter().map(of).sum()
    }

    pub fn figures(&self) -> u32 {
        self.total(|line| line.mustered)
    }

    /// Such as "31 figures, 62 points. 9 dead, 4 taken prisoner, 12 fled."
    pub fn summary(&self) -> String {
        let left = match self.figures() {
            0 => "Nobody is left.".to_owned(),
            figures => format!("{}, {} points.", count(figures, "figure", "figures"), points(self.points)),
        };
        let fates = [
            (self.total(|line| line.fates.dead), "dead"),
            (self.total(|line| line.fates.taken), "taken prisoner"),
            (self.total(|line| line.fates.deserted), "deserted"),
            (self.total(|line| line.fates.fled), "fled"),
        ];
        match list(
            fates.into_iter().filter(|it| it.0 > 0).map(|(number, what)| format!("{number} {what}")),
            ", ",
        ) {
            none if none.is_empty() => format!("{left} No losses."),
            fates => format!("{left} {fates}."),
        }
    }
}

/// Frees the troops of a sub-commander who is lost. One who has lost all his troops is given another unit, or else retires.
fn mend_chain_of_command(army: &mut Army, lines: &mut [Line]) {
    army.troops.free_leaderless_units();
    let validator = army.validate_alone(Scale::Mass);
    let is_chief = |unit: &UnitFile| validator.troop(&unit.troops).is_some_and(|it| it.is_commander());
    let (units, name) = (&mut army.troops.units, |unit: &UnitFile| unit.name.clone().unwrap_or_default());
    let chiefs: Vec<_> = units.iter().filter(|unit| is_chief(unit)).map(name).collect();
    let has_troops =
        |chief: &str| units.iter().any(|unit| unit.under.as_ref().is_some_and(|it| names::same(it, chief)));
    let spare: Vec<_> = chiefs.into_iter().filter(|chief| !has_troops(chief)).collect();
    // A sub-commander always has a name, and the army's commander may have none.
    let commander = spare.iter().position(String::is_empty).unwrap_or(0);
    for (_, chief) in spare.into_iter().enumerate().filter(|it| it.0 != commander) {
        match units.iter_mut().find(|unit| unit.under.is_none() && !is_chief(unit)) {
            Some(unit) => unit.under = Some(chief),
            None => {
                units.retain(|unit| name(unit) != chief);
                for line in lines.iter_mut().filter(|line| line.name == chief) {
                    line.mustered = 0;
                    line.notes.push("retires, having no troops to lead".to_owned());
                }
            }
        }
    }
}

/// Takes the newest entry out again if it came over from the enemy and this army cannot have it, as with a second
/// commander, or bows that only the enemy's nation gives.
fn refuse_if_unfit(army: &mut Army, line: &mut Line, unit: &Unit, side: Side) {
    let last = army.troops.len() - 1;
    let validator = (unit.spec.side != side).then(|| army.validate_alone(unit.spec.scale()));
    if let Some(problem) = validator.as_ref().and_then(|it| it.problem_at(&Place::Unit(Side::Red, last))) {
        army.troops.remove(last);
        line.mustered = 0;
        line.notes.push(format!("cannot join this army: {problem}"));
    }
}

impl Line {
    /// What became of it, in a few words.
    pub fn story(&self) -> String {
        let Fates { began, dead, taken, deserted, fled, .. } = self.fates;
        let back = if self.mustered > 0 { "fled and came back" } else { "fled" };
        let fates = [(dead, "dead"), (taken, "taken prisoner"), (deserted, "deserted"), (fled, back)];
        let fates = fates.into_iter().filter(|fate| fate.0 > 0);
        let fates =
            fates.map(|(number, what)| if began == 1 { what.to_owned() } else { format!("{number} {what}") });
        list(fates.chain(self.notes.iter().cloned()), ", ")
    }
}
