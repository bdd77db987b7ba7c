//! The exact chances of each end to a joust.

use super::{Choice, Joust, Level, Ride};
use crate::scenario::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chances {
    /// Red's and Blue's.
    pub wins: [f64; 2],
    pub draw: f64,
}

fn weighted(parts: impl Iterator<Item = (Chances, f64)>) -> Chances {
    parts.fold(Chances::default(), |sum, (part, weight)| Chances {
        wins: Side::BOTH.map(|side| sum.wins[side] + part.wins[side] * weight),
        draw: sum.draw + part.draw * weight,
    })
}

/// The chances if Red and Blue ride the rest of `joust` at these levels.
pub fn of_joust(joust: &Joust, levels: [Level; 2]) -> Chances {
    if joust.is_over() {
        let winner = joust.winner();
        return Chances {
            wins: Side::BOTH.map(|side| (winner == Some(side)).into()),
            draw: winner.is_none().into(),
        };
    }
    let mix = levels[Side::Red].mix(joust, Side::Red).into_iter();
    weighted(mix.map(|(choice, chance)| (of_choice(joust, Side::Red, choice, levels), chance)))
}

/// The same, if `side` makes this choice for the next ride. It must be open to him.
pub fn of_choice(joust: &Joust, side: Side, choice: Choice, levels: [Level; 2]) -> Chances {
    let replies = levels[side.other()].mix(joust, side.other()).into_iter();
    weighted(replies.filter_map(|(reply, chance)| {
        let ride = Ride(Side::BOTH.map(|each| if each == side { choice } else { reply }));
        Some((of_joust(&joust.after(ride).ok()?, levels), chance))
    }))
}
