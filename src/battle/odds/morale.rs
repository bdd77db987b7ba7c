//! How a round of melee can end under any morale but Chainmail's.

use crate::battle::core::prelude::*;
use crate::rules::round_odds::RoundEnd;

/// Each way that a round between two can end under any morale but Chainmail's, given the chance of each loss.
pub fn ends(view: &View, units: [&Unit; 2], losses: &[Vec<f64>; 2], placed: bool) -> Vec<(RoundEnd, f64)> {
    let ways = [0, 1].map(|side| {
        Modules::giving_way(view, [units[side], units[1 - side]], placed, losses[side].len() as u32)
    });
    let mut ends = std::collections::BTreeMap::new();
    let mut note = |end, chance: f64| *ends.entry(end).or_insert(0.0) += chance;
    for lost in (0..losses[0].len()).flat_map(|ours| (0..losses[1].len()).map(move |theirs| [ours, theirs])) {
        let mut chance = losses[0][lost[0]] * losses[1][lost[1]];
        if let Some(end) = RoundEnd::by_losses([0, 1].map(|side| lost[side] as u32 >= units[side].strength()))
        {
            note(end, chance);
            continue;
        }
        for side in if lost[1] > lost[0] { [1, 0] } else { [0, 1] } {
            let Some(ways) = &ways[side] else { continue };
            let [back, flees] = ways[lost[side]];
            note(RoundEnd::GivesWay(side, back.0), chance * back.1);
            note(RoundEnd::GivesWay(side, flees.0), chance * flees.1);
            chance *= 1.0 - back.1 - flees.1;
        }
        note(RoundEnd::FightsOn, chance);
    }
    ends.into_iter().filter(|end| end.1 > 1e-12).collect()
}
