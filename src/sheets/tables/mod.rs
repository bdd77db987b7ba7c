//! Chooses the rule tables that a battle needs, and cuts them to the troops and weapons that are in it.

mod fantasy;
mod fire;
mod man_to_man;
mod melee;
mod morale;
mod siege;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::grid::{self, RuleTable};
use super::prelude::*;
use crate::rules::Rulebook;
use crate::rules::fantasy::Spell;
use crate::rules::man_to_man::Man;
use crate::rules::options::Sequence;
use crate::scene::reference::{Grid, Table};

/// Who is in the battle.
struct Present<'a> {
    view: &'a View,
    options: &'a Options,
    entries: &'a [Entry<'a>],
    /// Each entry's troop type and side, then those that may be summoned, then a siege's engines.
    troops: Vec<(Troop, Side)>,
    /// The rulebook, with only those troop types.
    book: Rulebook,
    /// It is one army, which may meet any enemy.
    is_alone: bool,
}

fn has(labels: impl IntoIterator<Item = impl ToString>) -> impl Fn(&str) -> bool {
    let labels: BTreeSet<_> = labels.into_iter().map(|label| label.to_string()).collect();
    move |label| labels.contains(label)
}

impl<'a> Present<'a> {
    fn new(view: &'a View, entries: &'a [Entry<'a>]) -> Self {
        let scenario = &view.scenario;
        let mut troops: Vec<_> = entries.iter().map(|entry| (entry.troop(), entry.unit.side())).collect();
        let parts = entries
            .iter()
            .flat_map(|it| it.unit.spec.types.iter().map(|part| (Troop::clone(&part.0), it.unit.side())));
        troops.extend(parts);
        // These come from the known spells and not from the scenario's reserves, which would reveal a secret spell.
        let summoned = |(master, side): &(Troop, Side)| {
            let conjures = master.spells().any(|spell| spell == Spell::ConjureElemental);
            let is_tree = |troop: &Troop| troop.has(Ability::Burns) && troop.rouses().is_none();
            let comes = |troop: &&Arc<Troop>| {
                (conjures && troop.element().is_some()) || (master.rouses().is_some() && is_tree(troop))
            };
            scenario
                .rulebook
                .troops
                .iter()
                .filter(comes)
                .map(|troop| (Troop::clone(troop), *side))
                .collect::<Vec<_>>()
        };
        let summoned: Vec<_> = troops.iter().flat_map(summoned).collect();
        let gear = scenario.siege.iter().flat_map(|siege| &siege.gear);
        troops.extend(
            summoned
                .into_iter()
                .chain(gear.filter_map(|it| Some((Troop::clone(it.engine.as_ref()?), it.side)))),
        );
        let mut book = Rulebook { troops: Vec::new(), ..Rulebook::clone(&scenario.rulebook) };
        for (troop, _) in &troops {
            if book.troops.iter().all(|other| other.title != troop.title || other.morale != troop.morale) {
                book.troops.push(Arc::new(troop.clone()));
            }
        }
        let is_alone = scenario.army(Side::Blue).next().is_none();
        Self { view, options: view.options(), entries, troops, book, is_alone }
    }

    fn troops(&self) -> impl Iterator<Item = &Troop> {
        self.troops.iter().map(|(troop, _)| troop)
    }

    fn any(&self, test: impl Fn(&Troop) -> bool) -> bool {
        self.troops().any(test)
    }

    fn men(&self) -> impl Iterator<Item = &Man> {
        self.entries.iter().filter_map(Entry::man)
    }

    /// The units that those who pass `shoots` may shoot at.
    fn targets(&self, shoots: impl Fn(&Troop) -> bool) -> impl Iterator<Item = &Entry<'a>> {
        let sides = Side::BOTH.map(|side| self.troops.iter().any(|it| it.1 == side && shoots(&it.0)));
        let may_turn = self.any(|troop| troop.has(Ability::Mercenary));
        self.entries.iter().filter(move |entry| sides[entry.unit.side().other()] || may_turn)
    }

    fn table(&self, title: &'static str, table: Table) -> RuleTable {
        let Grid { caption, head, rows } = table.grid(&self.book, self.options);
        RuleTable { title, head, rows, note: caption.to_owned() }
    }

    fn turn(&self) -> Option<RuleTable> {
        let movement = match self.options.sequence {
            Sequence::MoveCountermove => "One side moves, and then the other",
            Sequence::Simultaneous => "Write orders. All move half, and then the rest",
            Sequence::Individual | Sequence::WarRound => return None,
        };
        let steps = [
            (true, "Roll a die each for the initiative"),
            (true, movement),
            (self.is_alone || self.any(|troop| troop.engine().is_some()), "Artillery fires"),
            (self.any(|troop| troop.caster().is_some()), "Spells are cast"),
            (self.is_alone || self.any(|troop| troop.missile().is_some()), "Missile troops shoot"),
            (true, "Melees are fought, and morale checked"),
        ];
        let rows = (1..).zip(steps.into_iter().filter(|step| step.0));
        Some(RuleTable::new(
            "The turn",
            &["In this order"],
            rows.map(|(number, step)| vec![format!("{number}. {}", step.1)]),
        ))
    }
}

pub(super) fn needed(view: &View, entries: &[Entry]) -> Vec<RuleTable> {
    let (present, mut tables) = (Present::new(view, entries), Vec::new());
    tables.extend(present.turn());
    tables.extend(present.melee());
    if view.scenario.is_skirmish() {
        tables.extend(present.man_to_man());
    } else {
        tables.extend(present.missiles());
        tables.push(present.arquebus());
        tables.extend(present.morale());
    }
    tables.extend(present.against_horse());
    tables.extend(present.artillery());
    tables.extend(present.battering());
    tables.extend(present.fantasy());
    tables.extend(present.drill());
    tables.retain(|table| !table.rows.is_empty());
    tables
}

pub fn add(pages: &mut Pages, view: &View, entries: &[Entry]) {
    let mut heading = Drawing::default();
    heading.stack_text(WIDTH, "Rule tables", Style::HEADING, 5.0);
    pages.gap(14.0);
    grid::add_all(pages, heading, &needed(view, entries));
}
