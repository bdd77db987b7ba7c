//! What each hotseat player has not yet been shown, because the other had the screen.

use crate::battle::{BattleEvent, BlastKind, FireTiming, Phase, Viewer};
use crate::record::Steppable;
use crate::scene::narration::Entry;
use crate::ui::playback::{Playback, Tables};
use crate::ui::prelude::*;

pub struct Missed {
    /// For each side, the number of events that had played when it last had the screen, shared or not.
    watched: [usize; 2],
    /// The same, for when it last had the screen to itself.
    watched_alone: [usize; 2],
    /// The true table before each step that someone has missed.
    tables: Tables,
}

/// A game that is played on in front of one player. It stops after a step that both should watch.
pub struct InPrivate<'a> {
    game: &'a mut Game,
    tables: &'a mut Tables,
    pub has_stopped: bool,
}

/// Whether an event comes after the last of a series of secret choices.
fn is_for_both(event: &BattleEvent) -> bool {
    use BattleEvent as E;
    match event {
        E::Volley { occasion, .. } | E::Shot { occasion, .. } => *occasion == FireTiming::MissilePhase,
        E::Blast(blast) => blast.kind != BlastKind::Cloud,
        E::PhaseBegan(phase) => matches!(phase, Phase::Melee | Phase::RestOfMove),
        E::TurnBegan(_) | E::Ended(_) => true,
        _ => false,
    }
}

impl Steppable for InPrivate<'_> {
    fn game(&self) -> &Game {
        self.game
    }

    fn step(&mut self) -> bool {
        let (before, table) = (self.game.events().len(), self.game.table().clone());
        if !self.game.step() {
            return false;
        }
        let events = &self.game.events()[before..];
        if !events.is_empty() {
            self.tables.push_back((before, Arc::new(table)));
        }
        self.has_stopped = events.iter().any(is_for_both);
        !self.has_stopped
    }
}

impl Missed {
    /// A save does not record who has seen what, so the secret rolls of this turn and the last count as missed.
    pub fn new(game: &Game) -> Self {
        let events = game.events();
        let turns = (0..events.len()).filter(|&at| matches!(events[at], BattleEvent::TurnBegan(_)));
        let last_turn = turns.rev().nth(1).unwrap_or(0);
        Self { watched: [events.len(); 2], watched_alone: [last_turn; 2], tables: Tables::new() }
    }

    pub fn in_private<'a>(&'a mut self, game: &'a mut Game) -> InPrivate<'a> {
        InPrivate { game, tables: &mut self.tables, has_stopped: false }
    }

    /// Records what the viewers of `playback` have seen, as they give up the screen.
    pub fn leave(&mut self, playback: &Playback) {
        match playback.viewer() {
            Viewer::Side(side) => {
                (self.watched[side], self.watched_alone[side]) = (playback.position(), playback.position())
            }
            Viewer::Both | Viewer::Referee => self.watched = [playback.position(); 2],
        }
        let earliest = self.watched[0].min(self.watched[1]);
        self.tables.retain(|table| table.0 >= earliest);
    }

    /// A playback that begins with the first event that `viewer` has missed.
    pub fn playback(&self, game: &Game, viewer: Viewer) -> Playback {
        let from = match viewer {
            Viewer::Side(side) => self.watched[side],
            Viewer::Both | Viewer::Referee => self.watched[0].min(self.watched[1]),
        };
        let tables = self.tables.iter().filter(|table| table.0 >= from).cloned().collect();
        Playback::resuming(game, viewer, from, tables)
    }

    /// Takes the side's secret rolls that were left out while it shared the screen.
    pub fn take_secret_rolls(&mut self, game: &Game, side: Side) -> Vec<Entry> {
        let shared = std::mem::replace(&mut self.watched_alone[side], self.watched[side])..self.watched[side];
        let rolls = |viewer| -> Vec<(usize, Entry)> {
            let log = Playback::caught_up(game, viewer).log.into_iter();
            let entries = log.filter_map(|logged| Some((logged.event?.0, logged.entry)));
            let has_dice = |entry: &Entry| entry.lines.iter().any(|line| !line.dice.is_empty());
            entries.filter(|(at, entry)| shared.contains(at) && has_dice(entry)).collect()
        };
        let public = rolls(Viewer::Both);
        let own = rolls(Viewer::Side(side)).into_iter();
        own.filter(|roll| public.iter().all(|seen| seen.0 != roll.0)).map(|roll| roll.1).collect()
    }

    /// Forgets the events that an undo has removed.
    pub fn truncate(&mut self, events: usize) {
        self.tables.retain(|table| table.0 < events);
        for watched in self.watched.iter_mut().chain(&mut self.watched_alone) {
            *watched = events.min(*watched);
        }
    }
}
