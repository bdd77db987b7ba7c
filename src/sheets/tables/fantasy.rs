//! The tables of the Fantasy Supplement.

use std::collections::{BTreeMap, BTreeSet};

use super::{Present, has};
use crate::rules::ability::Kin;
use crate::rules::fantasy::{Kind, Spell};
use crate::scene::narration::magic::gist;
use crate::scene::reference::Table;
use crate::sheets::grid::RuleTable;
use crate::sheets::prelude::*;

impl Present<'_> {
    pub(super) fn fantasy(&self) -> Vec<RuleTable> {
        let fantasy = &self.book.fantasy;
        let shoots_as_a_hero = self.any(|troop| troop.arrows().is_some()).then_some(Kind::Hero);
        let rows: BTreeSet<_> =
            self.troops().filter_map(|it| it.fantastic()?.row).chain(shoots_as_a_hero).collect();
        let mut columns: BTreeSet<_> = self.troops().filter_map(Troop::column).collect();
        let is_opposed = Side::BOTH.map(|side| {
            self.troops.iter().any(|(it, own)| {
                *own == side && (it.column().is_some() || it.arrows().is_some() || it.fantastic().is_some())
            })
        });
        // A dragon or an elemental may turn on its own side.
        let may_turn = self.any(|troop| troop.has(Ability::Territorial) || troop.element().is_some());
        if self.is_alone {
            columns = Kind::ALL.into();
        }
        let combat = (self.table("Fantasy Combat Table", Table::FantasyCombat))
            .rows_where(has(rows
                .iter()
                .filter(|_| self.is_alone || may_turn || is_opposed == [true; 2])
                .map(|it| it.title())))
            .columns_where(1, has(columns.iter().map(|kind| kind.title())))
            .noting_if(
                self.any(|troop| troop.caster().is_some_and(|caster| caster.rank > 0)),
                "A lesser caster takes his rank off his own roll, and adds it to his enemy's.",
            );
        let listed = |title, head, is_needed: bool, all: &BTreeMap<Kind, i32>, kinds: &BTreeSet<Kind>| {
            let all = all.iter().filter(|(kind, _)| is_needed && kinds.contains(kind));
            RuleTable::new(
                title,
                &[head, "Kills on 2d6"],
                all.map(|(kind, needs)| vec![kind.title().to_owned(), format!("{needs}+")]),
            )
        };
        let has_elf_swords = self.any(|it| it.magic_sword().is_some() && it.kin() == Some(Kin::Elf));
        let elves =
            listed("Elves with magic swords", "Against", has_elf_swords, &fantasy.elf_sword, &columns);
        let trolls = listed(
            "Killing a true troll",
            "Attacker",
            self.any(|it| it.has(Ability::Regenerates)),
            &fantasy.troll_slaying,
            &rows,
        )
        .noting(&format!("Any magic weapon needs {}.", fantasy.magic_against_trolls));
        let known = has(self.troops().flat_map(Troop::spells).map(Spell::title));
        let mut spells = self.table("Spells", Table::Spells).rows_where(known);
        if !self.options.is_on("spell-complexity") {
            spells = RuleTable {
                note: "To cast a spell or keep it up, he must stand still and be left alone.".to_owned(),
                ..spells
            }
            .columns_where(1, has(["Kept up", "Most turns"]));
        }
        spells.head.push("What it does".to_owned());
        for row in &mut spells.rows {
            let spell = Spell::ALL.into_iter().find(|spell| spell.title() == row[0]);
            row.push(spell.map(gist).unwrap_or_default().to_owned());
        }
        let casters = self.table("Casters", Table::Casters).columns_where(1, has(["Rank", "Spell range"]));
        vec![combat, elves, trolls, casters, spells]
    }
}
