//! The controls and the buttons for each step of a ride.

use super::chooser::Chooser;
use super::layout::{main_button, side_button, two_columns};
use super::play::{Play, Step};
use super::{hint, outcome};
use crate::joust::Format;
use crate::ui::prelude::*;
use crate::ui::spoken;

pub fn controls(ui: &mut Ui, play: &mut Play, shows_hint: bool) {
    match (play.step, play.joust.last_ride()) {
        (Step::Choosing(side), _) => {
            prompt(ui, play, side);
            let joust = &play.joust;
            let hint = |ui: &mut Ui, draft: &mut _| {
                if shows_hint {
                    hint::show(ui, joust, side, *draft);
                }
            };
            two_columns(
                ui,
                &mut play.draft,
                |ui, draft| Chooser { joust, side, draft, shows_hint }.show(ui),
                hint,
            );
        }
        (Step::Handover, _) => {
            ui.add_space(30.0);
            ui.vertical_centered(|ui| {
                ui.title("Red has chosen", 26.0);
                ui.label(RichText::new("Hand the screen to Blue, and let Red look away.").size(17.0));
            });
        }
        (Step::Result, Some(ride)) => two_columns(
            ui,
            play,
            |ui, play| outcome::account(ui, play, ride),
            |ui, _| outcome::table(ui, ride),
        ),
        (Step::Riding { .. } | Step::Result, _) => {}
    }
}

/// Who is choosing, and who is held.
fn prompt(ui: &mut Ui, play: &Play, side: Side) {
    let names = play.names();
    let secret = if play.is_hotseat() {
        format!(", while {} looks away", side.other().title())
    } else {
        String::new()
    };
    let held = match [side, side.other()].map(|side| play.joust.is_held(side)) {
        [true, true] => " You must both take the steady seat.",
        [true, false] => " You must take the steady seat.",
        [false, true] => " He must take the steady seat.",
        [false, false] => "",
    };
    let prompt = format!("{} chooses{secret}.{held}", names[side]);
    widgets::card(ui, theme::side(side), |ui| spoken::announce_changes(&ui.label(prompt)));
}

/// The buttons for this step, from right to left. Returns whether to begin a new contest.
pub fn buttons(ui: &mut Ui, play: &mut Play, hides_hint: &mut bool) -> bool {
    match play.step {
        Step::Choosing(side) => {
            let label = if side == Side::Red && play.is_hotseat() { "Seal it" } else { "Ride" };
            let missing =
                if play.draft.aim.is_none() { "Choose an aim first" } else { "Choose a position first" };
            let sealed = main_button(ui, label).disabled_if(play.draft.choice().is_none(), missing).show(ui);
            if side_button(ui, "Suggest", Key::J).tip("Selects a pair as the captain would").show(ui) {
                play.suggest(side);
            }
            *hides_hint ^=
                side_button(ui, if *hides_hint { "Show hint" } else { "Hide hint" }, Key::I).show(ui);
            if sealed {
                play.seal(side);
            }
        }
        Step::Handover => {
            // Use Space, since Enter has just sealed Red's choice.
            if main_button(ui, "Blue is ready").key(Key::Space).fill(theme::side(Side::Blue)).show(ui) {
                play.ask(Side::Blue);
            }
        }
        Step::Riding { .. } => {
            if main_button(ui, "Skip").key(Key::Space).fill(None).show(ui)
                || widgets::key_pressed(ui, Key::Enter)
            {
                play.skip();
            }
        }
        // Not Enter, which could pass over the final result unseen.
        Step::Result if play.contest.is_over() => {
            let label = if play.champion.is_some() { "Back to the road" } else { "Play again" };
            return main_button(ui, label).key(Key::N).show(ui);
        }
        Step::Result => {
            let label = match play.contest.format() {
                _ if !play.joust.is_over() => "Next ride",
                Format::Challenge => "Ride afresh",
                Format::Single | Format::Tourney => "Next joust",
            };
            if main_button(ui, label).show(ui) {
                play.next_ride();
            }
        }
    }
    false
}
