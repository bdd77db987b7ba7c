//! Opens the lesson editor on a stretch of the battle that is being played.

use super::editor::Opening;
use crate::battle::Viewer;
use crate::lesson::draft::{Draft, Stretch};
use crate::ui::prelude::*;

/// Whether nothing is secret from whoever is at the screen: he only watches, or tests both sides of his own table.
fn knows_all(session: &Session) -> bool {
    session.playback.viewer() == Viewer::Referee || (session.is_a_play_test && session.is_hotseat())
}

pub fn why_not(session: &Session) -> Option<String> {
    let why = forms::sentence(&Draft::why_not(&session.game, knows_all(session))?);
    let could_know = session.is_a_play_test && Draft::why_not(&session.game, true).is_none();
    Some(if could_know { why + " Or take both sides, in the editor's Test tab." } else { why })
}

pub fn button(why_not: Option<String>) -> Button {
    let tip = "Caption what has been played, set its dice, and export it as a GIF or a page";
    Button::new("Make a lesson").key(Key::L).tip(tip).disabled(why_not)
}

/// `None` takes the latest turns that have been seen. If there can be no lesson, the player is told why.
pub fn record(session: &mut Session, stretch: Option<Stretch>) -> Option<Go> {
    let stretch = stretch.unwrap_or(Stretch::Before(session.playback.position()));
    match Draft::record(&session.game, stretch, knows_all(session)) {
        Ok(draft) => Some(Go::EditLesson(Opening::New(Box::new(draft)))),
        Err(why) => {
            session.tell(format!("No lesson can be made: {why}."));
            None
        }
    }
}
