//! The fields for a D&D character's class and level.

use super::{capital, list, number};
use crate::rules::character::{Character, LEVELS};
use crate::ui::prelude::*;

/// Returns false, and shows nothing, if `troops` does not name a character.
pub fn show(ui: &mut Ui, troops: &mut String, book: &Rulebook) -> bool {
    let Some(Ok(was)) = book.character(troops).filter(|_| book.troop(troops).is_err()) else { return false };
    let classes = book.characters.iter().map(|class| (capital(&class.names[0]), class));
    let mut now = Character {
        class: list(ui, "Class", &capital(&was.class.names[0]), classes).unwrap_or(was.class),
        ..was
    };
    number(ui, "Level", &mut now.level, LEVELS, 1.0);
    if now != was {
        *troops = now.name();
    }
    let row = now.class.rows.iter().rfind(|row| row.from <= now.level);
    let counts_as = row.map(|row| match (row.heroic, row.men) {
        (false, Some(men)) => count(men, "man", "men"),
        _ => format!("a {}", book.troop(&row.like).map_or("", |troop| &troop.title)),
    });
    ui.note(format!(
        "By our own mapping, which is not the book's, he counts as {}.",
        counts_as.unwrap_or_default()
    ));
    true
}
