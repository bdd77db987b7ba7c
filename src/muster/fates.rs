//! Counts what became of each unit's figures, from a battle's events and its last position.

use crate::battle::modules::prisoners;
use crate::battle::{BattleEvent, Detachment, Fate, ModuleEvent, Phantasms, Unit, View};
use crate::rules::man_to_man::Weapon;
use crate::scenario::UnitId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fates {
    pub began: u32,
    pub dead: u32,
    pub taken: u32,
    /// Mercenaries who went home, or over to the enemy.
    pub deserted: u32,
    /// Those who left the field in flight, or were still fleeing at the end. They are among the survivors.
    pub fled: u32,
    pub horse_is_dead: bool,
    pub broken_weapons: Vec<Weapon>,
    /// The figures that were killed one by one.
    pub fallen: Vec<crate::battle::FigureId>,
    /// Figures that have left it alive and free, before it met its own fate.
    away: u32,
    /// The last enemy to beat it kills his prisoners.
    gets_no_quarter: bool,
    /// The unit that a commander has joined, or the roc that carries a man.
    bearer: Option<UnitId>,
}

impl Fates {
    pub fn survivors(&self) -> u32 {
        self.began.saturating_sub(self.dead + self.taken + self.deserted)
    }

    fn capture(&mut self, figures: u32) {
        *(if self.gets_no_quarter { &mut self.dead } else { &mut self.taken }) += figures;
    }

    fn detach(&mut self, figures: u32, why: Detachment, has_lost: bool) {
        match why {
            Detachment::Captured => self.capture(figures),
            // The paralyzed lie where they were left, for whoever holds the field.
            Detachment::Paralyzed if has_lost => self.taken += figures,
            Detachment::Paralyzed | Detachment::Guards => self.away += figures,
            Detachment::Stragglers => (self.away, self.fled) = (self.away + figures, self.fled + figures),
        }
    }

    /// Counts the figures that were still with the unit at its end, or at the battle's.
    fn close(&mut self, unit: &Unit, fate: Option<Fate>, has_lost: bool) {
        self.dead += unit.figures.iter().filter(|figure| figure.struck).count() as u32;
        let rest = self.survivors().saturating_sub(self.away);
        match fate {
            None if unit.is_fleeing() => self.fled += rest,
            None if has_lost => self.taken += unit.paralyzed().min(rest),
            None
            | Some(Fate::Left | Fate::Withdrew | Fate::Digging | Fate::Looting | Fate::SavingBaggage) => {}
            Some(Fate::Destroyed | Fate::LostWithUnit | Fate::Dismissed) => self.dead += rest,
            Some(Fate::Surrendered) => self.capture(rest),
            Some(Fate::CutOff | Fate::Taken | Fate::Disarmed) => self.taken += rest,
            Some(Fate::Deserted) => self.deserted += rest,
            Some(
                Fate::FledTable
                | Fate::NeverRallied
                | Fate::FailedCheck
                | Fate::RuinousLosses
                | Fate::Broken
                | Fate::Abandoned,
            ) => self.fled += rest,
        }
    }
}

/// The fates of every unit, by the id that it began with.
pub fn of_all(table: &View, events: &[BattleEvent]) -> Vec<Fates> {
    let scenario = &table.scenario;
    let mut all: Vec<_> =
        scenario.units.iter().map(|unit| Fates { began: unit.figures, ..Fates::default() }).collect();
    let winner = table.progress.outcome.and_then(|outcome| outcome.winner);
    let has_lost = |unit: &Unit| winner == Some(unit.side().other());
    let mut phantasms = Phantasms::default();
    for event in events {
        phantasms.note(event);
        let mut change = |id: UnitId, change: &dyn Fn(&mut Fates)| {
            if !phantasms.contains(id) {
                change(&mut all[scenario.original(id).index()]);
            }
        };
        match *event {
            BattleEvent::Fell { unit, ref figures } => change(unit, &|it| {
                it.dead += figures.len() as u32;
                it.fallen.extend(figures.iter().map(|figure| figure.0));
            }),
            BattleEvent::Detached { unit, figures, why } => {
                change(unit, &|it| it.detach(figures, why, has_lost(&table[unit])));
            }
            BattleEvent::Module(ModuleEvent::Prisoners(prisoners::Event::Prisoners {
                enemy,
                killed,
                ..
            })) => {
                change(enemy, &|it| it.gets_no_quarter = killed);
            }
            BattleEvent::Rallied { unit, .. } => change(unit, &|it| it.gets_no_quarter = false),
            BattleEvent::CommanderJoined { commander, unit } => {
                change(commander, &|it| it.bearer = Some(unit))
            }
            BattleEvent::Thrown { unit, dead_horse: Some(_), .. } => {
                change(unit, &|it| it.horse_is_dead = true)
            }
            BattleEvent::WeaponBroke { unit, weapon, .. } => {
                change(unit, &|it| it.broken_weapons.push(weapon))
            }
            _ => {}
        }
    }
    for unit in table.units.iter().filter(|unit| unit.spec.reserve.is_none()) {
        let (at, unit) = (unit.id.index(), table.real(unit));
        let mut fate = unit.morale.fate;
        if let Some(bearer) = all[at].bearer.filter(|_| fate == Some(Fate::LostWithUnit)) {
            // A commander flees or is taken with his unit, but does not desert with it.
            fate = table[bearer]
                .morale
                .fate
                .map(|fate| if fate == Fate::Deserted { Fate::FledTable } else { fate });
            all[at].gets_no_quarter = all[scenario.original(bearer).index()].gets_no_quarter;
        }
        all[at].close(unit, fate, has_lost(unit));
    }
    all
}
