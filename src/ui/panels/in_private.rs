//! What a hotseat player is told while he has the screen to himself, and the answers that he leaves behind.

use super::table_card::TableCard;
use crate::ui::auto_answers::{Reaction, Standing};
use crate::ui::prelude::*;
use crate::ui::table::Camera;

/// The card lists at most this many things that the player has missed.
const MOST_NEWS: usize = 5;
const BUTTON_WIDTH: f32 = 380.0;
const BUTTON_HEIGHT: f32 = 26.0;

/// Draws the player's card on the table, if there is anything to tell him. Returns whether there is.
pub fn show(ui: &Ui, table: Rect, camera: &Camera, session: &mut Session, settings: &Settings) -> bool {
    let Some(side) = session.decision().map(|decision| decision.side) else { return false };
    let (news, is_ahead) = (session.secret_news(), session.choosing_ahead().is_some());
    if news.is_empty() && !is_ahead {
        return false;
    }
    let heading = |card: TableCard, text: &str| card.row(ui, text, theme::serif(16.0), theme::GOLD);
    let line = |card: TableCard, text: &String| card.row(ui, text, theme::plain(13.5), theme::TEXT);
    let mut card = TableCard::new(theme::side(side), 420.0);
    if !news.is_empty() {
        card = news.iter().take(MOST_NEWS).fold(heading(card, "What you missed"), line);
    }
    if news.len() > MOST_NEWS {
        card = line(card, &format!("{} more are in the log.", news.len() - MOST_NEWS));
    }
    let has_caster = session.shown().army(side).any(|unit| unit.troop().caster().is_some());
    if is_ahead {
        let text = format!(
            "{} chooses first by the rules. Choose now to save passing the screen back: your spells and \
             shots are carried out in their turn, if they still can be.",
            side.other().title()
        );
        let height = (BUTTON_HEIGHT + 5.0) * if has_caster { 2.0 } else { 1.0 };
        card = line(heading(card, "Choosing ahead"), &text).footer(vec2(BUTTON_WIDTH, height + 2.0));
    }
    let footer = card.paint_fading(ui, "in private", card.clearest_place(table, camera, session.shown()));
    if is_ahead {
        widgets::floating(ui, "choosing ahead", Align2::LEFT_TOP, footer + vec2(0.0, 2.0), |ui| {
            if has_caster {
                standing_answer(ui, session, settings, (side, Reaction::Counter), Key::K);
            }
            let wait = Button::new(format!("Wait to see what {} does", side.other().title()))
                .tip("You are asked at the usual time instead, so the screen is handed over more often");
            if wait.key(Key::W).size(BUTTON_WIDTH, BUTTON_HEIGHT).show(ui) {
                session.put_off_choosing();
            }
        });
    }
    true
}

/// A button that shows how a question is answered while `side` looks away, and steps to the next way.
pub fn standing_answer(
    ui: &mut Ui,
    session: &mut Session,
    settings: &Settings,
    (side, reaction): (Side, Reaction),
    key: Key,
) {
    let (how, next) = match session.auto_answers.standing(settings, side, reaction) {
        Standing::Usual if let Some(condition) = reaction.usual_condition() => (condition, Standing::Always),
        Standing::Usual | Standing::Always => ("always", Standing::Never),
        Standing::Never => ("never", Standing::Ask),
        Standing::Ask => ("call me back", Standing::Usual),
    };
    let button = Button::new(format!("{}: {how}", reaction.title()))
        .tip("The answer that is given for you while you look away. Click for another.");
    if button.key(key).size(BUTTON_WIDTH, BUTTON_HEIGHT).show(ui) {
        session.auto_answers.set(side, reaction, next);
    }
}
