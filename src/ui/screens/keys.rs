//! The dialog that lists every mouse gesture and key.

use bevy_egui::egui::Ui;

use crate::ui::{theme, widgets};

type Section = (&'static str, &'static [(&'static str, &'static str)]);

const COLUMNS: [&[Section]; 3] = [
    &[
        (
            "Moving",
            &[
                ("Move, or charge an enemy", "Drag"),
                ("Leave a waypoint", "Shift, let go"),
                ("Select a group", "Drag a box"),
                ("Add to a group", "Shift-click"),
                ("Select all unmoved", "Ctrl+A"),
                ("Next unmoved unit", "N"),
                ("Move, charge, face", "M, C, F"),
                ("Aim a charge", "Hold Shift"),
                ("Split-move and fire", "S"),
                ("Flee on", "R"),
                ("Open or batter a door", "O"),
                ("Mount or dismount", "D"),
                ("Take off or land", "T"),
                ("Stakes, feint, trees", "K"),
                ("Harass", "U"),
                ("Undo", "Ctrl+Z"),
            ],
        ),
        (
            "Formation",
            &[
                ("Change it", "G"),
                ("Line, column", "L, K"),
                ("Square, loose", "Q, O"),
                ("Narrower, wider", "< >"),
            ],
        ),
    ],
    &[
        (
            "Deciding",
            &[
                ("The colored button", "Enter"),
                ("The other answer", "N"),
                ("Always answer so", "A"),
                ("Leave it to my men", "L"),
                ("A hint, and follow it", "I, J"),
                ("Cancel", "Esc, right click"),
            ],
        ),
        (
            "Shooting",
            &[
                ("Change a target", "Click, click"),
                ("A second shot's own", "Shift-click"),
                ("Hold fire", "H"),
                ("Best shots", "B"),
                ("At the horse", "T"),
                ("Enchanted arrow", "E"),
                ("Choose a spell", "1 to 7"),
            ],
        ),
        ("Real dice", &[("Enter a face", "1 to 6"), ("Take one back", "Backspace"), ("Roll for me", "R")]),
    ],
    &[
        (
            "Looking",
            &[
                ("Zoom", "Wheel, + −"),
                ("Pan", "Right drag, arrows"),
                ("The whole table", "Home"),
                ("Ruler", "X"),
                ("Skip, speed", "Space, V"),
                ("Rules, these keys", "F1, F3"),
                ("Next tip, no tips, its rule", "Tab, F4, F5"),
                ("The computer's reasons", "Y"),
                ("Save a copy", "Ctrl+S"),
                ("Menu", "Esc"),
            ],
        ),
        ("The War Round", &[("Hold, fall back", "H, B"), ("Ask my staff", "S")]),
        (
            "Timeline",
            &[
                ("Open it", "F2"),
                ("Recap the other's move", "P"),
                ("Watch or pause", "Space"),
                ("A step, a turn", "← →, PgUp PgDn"),
                ("Play on from here", "B"),
            ],
        ),
    ],
];

/// Returns whether to close the dialog.
pub fn show(ui: &Ui) -> bool {
    let sheet = widgets::dialog(ui, "keys", 1020.0, |ui| {
        let close = widgets::sheet_title(ui, "Keys");
        ui.columns(COLUMNS.len(), |columns| {
            for (ui, sections) in columns.iter_mut().zip(COLUMNS) {
                for (title, rows) in sections {
                    widgets::card(ui, theme::NEUTRAL, |ui| {
                        ui.label(theme::heading(*title, 16.0));
                        rows.iter().for_each(|&(what, how)| widgets::row(ui, what, how));
                    });
                }
            }
        });
        close
    });
    sheet.should_close() || sheet.inner
}
