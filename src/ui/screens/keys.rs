//! The dialog that lists every mouse gesture and key.

use crate::ui::prelude::*;

/// Each action, with its key or gesture.
type Rows = &'static [(&'static str, &'static str)];

const COLUMNS: [&[(&str, Rows)]; 4] = [
    &[("Moving", MOVING), ("Formation", FORMATION)],
    &[("A group", GROUP), ("Deciding", DECIDING)],
    &[("Shooting", SHOOTING), ("Real dice", REAL_DICE), ("The War Round", WAR_ROUND), ("Fingers", FINGERS)],
    &[("Looking", LOOKING), ("Timeline", TIMELINE), ("Jousts", JOUSTS)],
];

const MOVING: Rows = &[
    ("Move, or charge an enemy", "Drag"),
    ("Leave a waypoint", "Shift, let go"),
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
    ("Play on, in a siege", "G"),
    ("Undo", "Ctrl+Z"),
];
const GROUP: Rows = &[
    ("Select one", "Drag a box"),
    ("Add to it", "Shift-click"),
    ("Select all unmoved", "Ctrl+A"),
    ("Move, or charge", "Drag a unit"),
    ("Wheel", "Drag a handle, W"),
    ("Draw its front", "D, drag"),
    ("Charge, face about", "C, F"),
    ("Keep it", "Ctrl+1 to 9"),
    ("Select it again", "1 to 9"),
];
const FORMATION: Rows =
    &[("Change it", "G"), ("Line, column", "L, K"), ("Square, loose", "Q, O"), ("Narrower, wider", "< >")];
const DECIDING: Rows = &[
    ("The colored button", "Enter"),
    ("The other answer", "N"),
    ("Always answer so", "A"),
    ("Leave it to my men", "L"),
    ("A hint, and follow it", "I, J"),
    ("Cancel", "Esc, right click"),
];
const SHOOTING: Rows = &[
    ("Change a target", "Click, click"),
    ("A second shot's own", "Shift-click"),
    ("Hold fire", "H"),
    ("Best shots", "B"),
    ("At the horse", "T"),
    ("Enchanted arrow", "E"),
    ("Choose a spell", "1 to 7"),
];
const REAL_DICE: Rows = &[("Enter a face", "1 to 6"), ("Take one back", "Backspace"), ("Roll for me", "R")];
const LOOKING: Rows = &[
    ("Zoom", "Wheel, + −"),
    ("Pan", "Right drag, arrows"),
    ("The whole table", "Home"),
    ("Ruler", "X"),
    ("Skip, speed", "Space, V"),
    ("Rules, these keys", "F1, F3"),
    ("Next tip, no tips, its rule", "Tab, F4, F5"),
    ("The computer's reasons", "Y"),
    ("Save a copy", "Ctrl+S"),
    ("Menu, mute", "Esc, F8"),
];
const WAR_ROUND: Rows = &[("Hold, fall back", "H, B"), ("Ask my staff", "S")];
const FINGERS: Rows =
    &[("Point", "Long press"), ("Zoom, pan", "Two fingers"), ("Right click", "Tap with two")];
const TIMELINE: Rows = &[
    ("Open it", "F2"),
    ("Recap the other's move", "P"),
    ("Watch or pause", "Space"),
    ("A step, a turn", "← →, PgUp PgDn"),
    ("Play on from here", "B"),
];

const JOUSTS: Rows = &[("Aim", "H, QWE, ASD, X"), ("Position", "1 to 6")];

/// Returns whether to close the dialog.
pub fn show(ui: &Ui) -> bool {
    widgets::titled_dialog(ui, "keys", "Keys", 1200.0, |ui| {
        ui.columns(COLUMNS.len(), |columns| {
            for (ui, sections) in columns.iter_mut().zip(COLUMNS) {
                for (title, rows) in sections {
                    widgets::card(ui, theme::NEUTRAL, |ui| {
                        ui.title(*title, 16.0);
                        rows.iter().for_each(|&(what, how)| {
                            widgets::row(ui, what, widgets::for_this_keyboard(ui, how))
                        });
                    });
                }
            }
        });
    })
}
