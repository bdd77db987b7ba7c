//! The tables for morale, under each system.

use std::collections::BTreeMap;

use super::{Present, has};
use crate::rules::Class;
use crate::rules::options::{MoraleSystem, Sequence};
use crate::scene::reference::Table;
use crate::scene::working::on_die;
use crate::sheets::grid::RuleTable;
use crate::sheets::prelude::*;

impl Present<'_> {
    pub(super) fn against_horse(&self) -> Option<RuleTable> {
        let is_horse = |troop: &Troop| troop.is_horse() && !troop.is_commander();
        let mut chargers: Vec<_> =
            self.troops().filter(|troop| is_horse(troop)).map(|troop| troop.class).collect();
        if self.is_alone {
            chargers = Class::ALL.to_vec();
        } else if chargers.is_empty() {
            return None;
        }
        let checks = |troop: &Troop| {
            let has_figures = self.entries.iter().any(|entry| entry.unit.troop().title == troop.title);
            has_figures && troop.fantastic().is_none_or(|row| row.in_units) && !troop.is_commander()
        };
        // Troops with the same numbers share a row.
        let mut groups = BTreeMap::<_, Vec<&str>>::new();
        for troop in self.book.troops.iter().filter(|troop| checks(troop)) {
            groups.entry(troop.morale.against_horse).or_default().push(&troop.title);
        }
        let rows = groups.iter().flat_map(|(needs, titles)| {
            let row = |titles: &[&str]| {
                [titles.join(", ")].into_iter().chain(needs.map(|it| it.to_string())).collect()
            };
            titles.chunks(4).map(row).collect::<Vec<_>>()
        });
        // Horse who meet charging foot roll as if against Light Horse.
        let table = RuleTable::new(
            "Standing against horse",
            &["Charged by", "Light Horse", "Medium Horse", "Heavy Horse"],
            rows,
        )
        .columns_where(2, has(chargers.into_iter().map(Class::title)))
        .noting("What each needs on 2d6, or it retreats a move and a half. −1 in the flank, −2 in the rear.")
        .noting("If both are charging both roll, foot adding 1 and horse 2; foot count as Light Horse.");
        self.options.has_chainmail_morale().then_some(table)
    }

    pub(super) fn morale(&self) -> Vec<RuleTable> {
        let options = self.options;
        if options.sequence == Sequence::WarRound {
            return vec![self.table("Dividing an attack", Table::Allocation)];
        }
        let needs = |(at, &needs): (usize, &u8)| {
            vec![(at + 1).to_string(), if needs <= 1 { "no roll".to_owned() } else { on_die(needs.into()) }]
        };
        let rally = RuleTable::new(
            "Rallying",
            &["Turns of flight", "One die"],
            self.book.tables.rally.iter().enumerate().map(needs),
        )
        .noting("Then they are gone. If attacked in flight, they fight on a 1 or 2.");
        match options.morale {
            MoraleSystem::Chainmail => {
                let post_melee = self.table("Morale after melee", Table::PostMelee).noting(
                    "Each side totals its survivors times their Rating. The larger adds the difference in numbers. The \
                     side that lost fewer adds the difference in losses, times one die. Double the difference between \
                     the totals in a melee of under 20 a side.",
                );
                vec![post_melee, rally]
            }
            MoraleSystem::DayOfBattle | MoraleSystem::DayOfBattleAdvanced => {
                let training =
                    self.entries.iter().map(|entry| capital(entry.unit.spec.ratings.training.name()));
                let results = self.table("Morale results", Table::GradeResults);
                let results = match options.morale {
                    MoraleSystem::DayOfBattle => RuleTable { note: "By the total.".to_owned(), ..results }
                        .rows_where(has(["Untrained"]))
                        .columns_where(4, |_| false),
                    _ => RuleTable { note: "By the total.".to_owned(), ..results }.rows_where(has(training)),
                };
                vec![self.table("Modifiers to the grade", Table::GradeModifiers), results]
            }
            MoraleSystem::Moldvay | MoraleSystem::Denning => vec![rally],
            MoraleSystem::None => Vec::new(),
        }
    }
}
