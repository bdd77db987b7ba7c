//! The arquebus, and the cannon's rod.

use super::prelude::*;

/// Inches that the rod's far end moves for each step of variation.
pub const STEP: f64 = 1.5;
/// Each variation of the rod, in steps to the right, with its chance.
pub const VARIATIONS: [(i32, f64); 5] =
    [(-2, 1.0 / 6.0), (-1, 1.0 / 6.0), (0, 2.0 / 6.0), (1, 1.0 / 6.0), (2, 1.0 / 6.0)];

pub fn variation(die: u8) -> i32 {
    [-2, -1, 0, 0, 1, 2][usize::from(die - 1)]
}

/// What each arquebusier's die must show: a third of the range is 2+, two thirds 4+, and the rest 5+.
pub fn arquebus_needs(distance: Inches, range: Inches) -> i32 {
    let within = |thirds: f64| distance <= range.times(thirds / 3.0);
    [(1.0, 2), (2.0, 4)].into_iter().find(|band| within(band.0)).map_or(5, |band| band.1)
}

named_enum! {
    /// The sections of the rod that a gunner calls.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Color: title {
        White = "short (white)",
        Black = "long (black)",
    }
}

impl Gun {
    pub fn color_at(&self, distance: Inches) -> Color {
        let section = self.sections.iter().position(|&end| distance <= end).unwrap_or(1);
        Color::ALL[section % 2]
    }

    /// Where each section of one color begins and ends. Some may have no length.
    pub fn sections_of(&self, color: Color) -> [(Inches, Inches); 3] {
        [0, 2, 4].map(|pair| {
            let at = pair + color as usize;
            (at.checked_sub(1).map_or(Inches::ZERO, |before| self.sections[before]), self.sections[at])
        })
    }
}
