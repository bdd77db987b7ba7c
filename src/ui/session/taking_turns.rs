//! How a hotseat session passes the screen between its two players.
//!
//! A player who is handed the screen keeps it until the other must be asked something or the shooting begins. Meanwhile
//! the other's standing answers, and the choices that he made ahead, answer for him.

use super::Session;
use crate::battle::Viewer;
use crate::ui::auto_answers::{self, Reaction, Standing};
use crate::ui::hotseat::ahead::{self, Ahead};
use crate::ui::hotseat::{self, Pause};
use crate::ui::playback::Playback;
use crate::ui::prelude::*;

impl Session {
    /// The side that has the screen to itself.
    pub(super) fn holder(&self) -> Option<Side> {
        match self.playback.viewer() {
            Viewer::Side(side) if self.is_hotseat() => Some(side),
            _ => None,
        }
    }

    /// The copy of the battle in which the second mover is choosing ahead, if he is.
    pub fn choosing_ahead(&self) -> Option<&Game> {
        self.hotseat.as_ref()?.ahead.as_ref()?.asking()
    }

    /// The game whose view holds the decision on the screen.
    pub fn deciding_game(&self) -> &Game {
        self.choosing_ahead().unwrap_or(&self.game)
    }

    /// Stops choosing ahead. The remaining questions are asked at their usual time, after further handovers.
    pub fn put_off_choosing(&mut self) {
        self.hotseat.iter_mut().flat_map(|hotseat| &mut hotseat.ahead).for_each(Ahead::put_off);
        self.decisions += 1;
        self.playback.unsettle();
    }

    /// What the player who has just taken the screen could not be told while he shared it.
    pub fn secret_news(&self) -> &[String] {
        self.hotseat.as_ref().map_or(&[], |hotseat| &hotseat.news)
    }

    /// Whether the screen has changed hands since this was last called. The camera and the selection must then be
    /// reset, since they could show what the last player was doing.
    pub fn take_change_of_hands(&mut self) -> bool {
        self.hotseat.as_mut().is_some_and(|hotseat| std::mem::take(&mut hotseat.has_changed_hands))
    }

    pub fn end_pause(&mut self) {
        let (Some(pause), Some(hotseat)) = (self.pause(), &mut self.hotseat) else { return };
        hotseat.end(pause, self.playback.shown.turn());
        (self.notice, self.skipping) = (None, false);
        match pause {
            Pause::Secret(side) => {
                hotseat.gather_news(&self.game, side);
                self.hand_to(Viewer::Side(side));
            }
            Pause::Handover(side) => {
                hotseat.missed.leave(&self.playback);
                hotseat.gather_news(&self.game, side);
            }
            Pause::Review | Pause::Reveal => {}
        }
    }

    /// Pauses for a handover to `side`. Nothing secret is left behind the handover screen.
    fn call_for(&mut self, side: Side) {
        let Some(hotseat) = &mut self.hotseat else { return };
        hotseat.missed.leave(&self.playback);
        hotseat.next = Some(side);
        if self.holder().is_some() {
            self.playback = Playback::caught_up(&self.game, Viewer::Both);
        }
    }

    /// Shows the battle to `viewer`, beginning with what he has missed.
    fn hand_to(&mut self, viewer: Viewer) {
        let Some(hotseat) = &mut self.hotseat else { return };
        let left = std::mem::replace(&mut self.playback, hotseat.missed.playback(&self.game, viewer));
        if left.viewer() == Viewer::Both {
            self.playback.summary = left.summary;
        }
        (hotseat.has_changed_hands, hotseat.has_asked) = (true, false);
        (self.notice, self.skipping) = (None, false);
        self.decisions += 1;
    }

    pub(super) fn show_to_both(&mut self) {
        let Some(hotseat) = &mut self.hotseat else { return };
        hotseat.missed.leave(&self.playback);
        hotseat.news.clear();
        self.hand_to(Viewer::Both);
        self.playback.wait_for_both();
    }

    /// The automatic answer to a decision in hotseat. If there is none, brings the right player to the screen.
    pub(super) fn answer_or_hand_over(&mut self, decision: &Decision, settings: &Settings) -> Option<Order> {
        let (holder, table, view) = (self.holder(), self.game.table(), self.game.view());
        let hotseat = self.hotseat.as_mut()?;
        hotseat.ahead.take_if(|ahead| ahead.turn != table.turn());
        let is_holder = holder == Some(decision.side);
        let is_away = holder == Some(decision.side.other());
        // Skipping a question in front of the other player would tell him that there was nothing to ask.
        let may_skip = !table.scenario.has_secrets || (is_holder && hotseat.has_asked);
        if may_skip && auto_answers::has_one_useful_answer(view, decision) {
            return Some(decision.question.declined());
        }
        let ahead = hotseat.ahead.as_ref();
        let automatic = match Reaction::to(&decision.question).filter(|it| is_away && it.comes_while_away()) {
            Some(reaction) => match self.auto_answers.standing(settings, decision.side, reaction) {
                Standing::Usual => auto_answers::usual(view, decision, |unit| ahead?.has_a_use_for(unit)),
                Standing::Ask => None,
                Standing::Always | Standing::Never => self.auto_answers.answer(settings, view, decision),
            },
            None => ahead
                .and_then(|ahead| ahead.order(view, &mut hotseat.dropped[decision.side]))
                .or_else(|| self.auto_answers.answer(settings, view, decision)),
        };
        if automatic.is_some() {
            return automatic;
        }

        let private = hotseat::in_private(table);
        let chooser = ahead::chooser(table, holder).filter(|_| private.is_some() && hotseat.ahead.is_none());
        match (chooser, private) {
            (Some(side), _) if holder == Some(side) => {
                hotseat.ahead = Some(Ahead::begin(&self.game, side, !hotseat.has_asked));
                self.decisions += 1;
                if self.choosing_ahead().is_none() {
                    self.playback.unsettle();
                }
            }
            (Some(side), _) => self.call_for(side),
            (None, Some(side)) if !is_holder => self.call_for(side),
            (None, None) if is_away => self.show_to_both(),
            (None, _) if decision.question == Question::Move => return self.queued.pop_front(),
            (None, _) => {}
        }
        None
    }
}
