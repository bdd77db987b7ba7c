//! The jousting table, and what its results score.

use super::{Aim, Position};

/// A row for each aim, and a column for each position of the man struck.
const TABLE: [[&str; 6]; 8] = [
    ["M", "M", "M", "H", "U", "M"],
    ["U", "B", "M", "B", "B", "M"],
    ["BUI", "U", "G", "B", "BU", "UI"],
    ["G", "M", "B", "G", "G", "U"],
    ["B", "BU", "M", "B", "M", "B"],
    ["BU", "G", "B", "BU", "BUI", "B"],
    ["G", "M", "BU", "G", "G", "G"],
    ["B", "G", "U", "B", "BUI", "B"],
];

/// What one lance does. Every letter applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(&'static str);

impl Cell {
    pub fn at(aim: Aim, position: Position) -> Self {
        Self(TABLE[aim as usize][position as usize])
    }

    pub fn letters(self) -> &'static str {
        self.0
    }

    pub fn misses(self) -> bool {
        self.0.contains('M')
    }

    pub fn glances(self) -> bool {
        self.0.contains('G')
    }

    /// Whether the striker's own lance breaks.
    pub fn breaks_lance(self) -> bool {
        self.0.contains('B')
    }

    pub fn knocks_off_helm(self) -> bool {
        self.0.contains('H')
    }

    pub fn unhorses(self) -> bool {
        self.0.contains('U')
    }

    pub fn injures(self) -> bool {
        self.0.contains('I')
    }

    pub fn striker_scores(self) -> i32 {
        20 * i32::from(self.unhorses()) + 3 * i32::from(self.knocks_off_helm())
            - i32::from(self.breaks_lance())
    }

    pub fn man_struck_scores(self) -> i32 {
        -10 * i32::from(self.injures())
    }
}
