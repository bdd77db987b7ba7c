//! What it costs to turn and to change formation.

use super::prelude::*;

named_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub enum Formation: name {
        Line = "line",
        Column = "column",
        Square = "square",
        Loose = "loose",
    }
}

impl Formation {
    /// Whether `figures` standing `files` wide make this formation.
    pub fn allows(self, figures: u32, files: u32) -> bool {
        (1..=figures).contains(&files)
            && match self {
                Self::Line => files >= figures.div_ceil(files),
                Self::Column => files < figures.div_ceil(files),
                Self::Square => files == self.usual_files(figures),
                Self::Loose => true,
            }
    }

    /// The frontage taken when the owner names none.
    pub fn usual_files(self, figures: u32) -> u32 {
        match self {
            Self::Line | Self::Loose if figures <= 6 => figures,
            Self::Line | Self::Loose => figures.div_ceil(2),
            Self::Column if figures > 4 => 2,
            Self::Column => 1,
            Self::Square => (1..=figures).find(|files| files * files >= figures).unwrap_or(1),
        }
    }
}

/// A turn's name and its price in moves, by the total angle turned in one move.
pub fn turn(degrees: f64, options: &Options) -> Option<(&'static str, f64)> {
    // Headings come from rounded positions, so a turn of exactly 45° may measure slightly more.
    match degrees - 0.05 {
        ..=0.0 => None,
        ..=22.5 if options.free_turn => None,
        ..=45.0 => Some(("oblique", 0.25)),
        ..=90.0 => Some(("face", 0.5)),
        _ => Some(("about face", 1.0)),
    }
}

pub fn turn_cost(troop: &Troop, degrees: f64, options: &Options) -> Inches {
    turn(degrees, options).map_or(Inches::ZERO, |(_, moves)| price(troop, moves, options))
}

pub fn formation_cost(troop: &Troop, from: Formation, to: Formation, options: &Options) -> Inches {
    use Formation::{Line, Loose, Square};
    let moves = match (from, to) {
        (Square, Loose) => 1.0,
        (_, Loose) => 0.0,
        (Line | Loose, Square) | (Square, Line) => 2.0,
        _ => 1.0,
    };
    price(troop, moves, options)
}

fn price(troop: &Troop, moves: f64, options: &Options) -> Inches {
    let training = match (troop.is_poorly_trained(), troop.is_horse() || troop.has(Ability::Swiss)) {
        (true, _) => 2.0,
        (false, true) => 0.5,
        (false, false) => 1.0,
    };
    match options.turn_cost {
        TurnCost::Fractions => troop.pace.march.times(moves * training),
        TurnCost::Inches => Inches::new(moves * training),
    }
}
