//! The solved mixed strategy, which no opponent can beat on average.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::Aim::{self, Base, ChiefPale as CP, FessPale as FP, Helm};
use super::{Choice, Joust, Position};
use crate::scenario::Side;

/// Pairs to pick from: an aim, the position's number, and a weight.
type Mix = &'static [(Aim, usize, u32)];

const LEVEL: Mix = &[(Helm, 4, 1), (Helm, 6, 1), (CP, 3, 1), (CP, 4, 1), (FP, 3, 1)];
const ONE_AHEAD: Mix = &[(Helm, 6, 4), (CP, 3, 4), (CP, 4, 3), (FP, 3, 4), (FP, 4, 3), (Base, 4, 1)];
const ONE_BEHIND: Mix = &[(Helm, 4, 3), (Helm, 6, 3), (CP, 3, 5), (CP, 4, 1), (FP, 3, 3), (Base, 4, 4)];
const FAR_AHEAD: Mix = &[(CP, 3, 2), (CP, 4, 1), (FP, 3, 2), (FP, 4, 1), (FP, 6, 2), (Base, 4, 1)];
const FAR_BEHIND: Mix = &[(CP, 3, 2), (FP, 3, 1), (FP, 4, 1), (FP, 6, 1), (Base, 4, 2), (Base, 6, 2)];

/// The pairs that this knight should pick from, each with its weight. They do not depend on the number of the ride.
pub fn solved(joust: &Joust, side: Side) -> Vec<(Choice, u32)> {
    let lead = joust.lead(side);
    let mix: Mix = match (joust.is_held(side), joust.is_held(side.other()), lead.cmp(&0)) {
        (false, false, _) => match lead {
            ..-1 => FAR_BEHIND,
            -1 => ONE_BEHIND,
            0 => LEVEL,
            1 => ONE_AHEAD,
            2.. => FAR_AHEAD,
        },
        (false, true, Greater) | (true, true, _) => &[(FP, 4, 1)],
        (false, true, Equal) => &[(FP, 3, 1), (FP, 4, 2), (FP, 6, 1)],
        (false, true, Less) => &[(FP, 3, 1), (FP, 4, 1), (FP, 6, 1)],
        (true, false, Equal) => &[(CP, 4, 1), (FP, 4, 2), (Base, 4, 1)],
        (true, false, Greater | Less) => &[(CP, 4, 1), (FP, 4, 1), (Base, 4, 1)],
    };
    mix.iter()
        .map(|&(aim, number, weight)| (Choice { aim, position: Position::ALL[number - 1] }, weight))
        .collect()
}
