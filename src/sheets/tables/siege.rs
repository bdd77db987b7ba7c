//! The table for a siege.

use super::Present;
use crate::rules::siege::{self, PieceKind};
use crate::sheets::grid::RuleTable;
use crate::sheets::prelude::*;

impl Present<'_> {
    pub(super) fn battering(&self) -> Option<RuleTable> {
        let gear = &self.view.scenario.siege.as_ref()?.gear;
        let is_present = |kind| gear.iter().any(|piece| piece.kind == kind);
        let pieces = PieceKind::ALL.into_iter().filter(|&kind| kind.damage() > 0 && is_present(kind));
        let pieces = pieces.map(|kind| (capital(kind.name()), kind.damage()));
        let creatures =
            self.book.troops.iter().filter_map(|it| Some((it.title.clone(), siege::creature_damage(it)?)));
        let casters = self
            .any(|it| it.caster().is_some())
            .then(|| ("A fireball or a bolt".to_owned(), siege::WIZARD_DAMAGE));
        let men = [("A dropped rock, or a man, on gear".to_owned(), siege::ROCK_DAMAGE)];
        let rows = pieces
            .chain(creatures)
            .chain(casters)
            .chain(men)
            .map(|(by, damage)| vec![by, damage.to_string()]);
        let (crew, disabled, topples) = (siege::RAM_CREW, siege::DISABLES_RAM, siege::TOPPLES);
        let [second, third] = siege::SURVIVES_ROCK;
        let ram = format!(
            "A ram strikes with {crew} men. The defenders have one try to disable it, on {disabled}+ with 2d6."
        );
        let ladders = format!(
            "Three men climb a ladder in a turn. Killing the top man topples it on {topples}+. A dropped rock kills the \
             first man; the second survives on 1 to {second}, and the third on 1 to {third}."
        );
        let table = RuleTable::new("Battering", &["Each hit by", "Damage"], rows);
        Some(
            table
                .noting_if(is_present(PieceKind::Ram), &ram)
                .noting_if(is_present(PieceKind::Ladder), &ladders),
        )
    }
}
