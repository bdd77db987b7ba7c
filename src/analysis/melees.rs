//! How the melees of some battles went.

use serde::Serialize;

use super::tally::{Counts, add_counts};
use crate::battle::{BattleEvent, Blows};
use crate::rules::melee::Aspect;
use crate::rules::morale::MoraleResult;
use crate::scenario::{Scenario, Side, UnitId};

/// A first round is "glancing" if a side has at least `MANY` figures and at most `FEW` of them fight. It is also
/// "corners" if at most `FEW` fight on the other side. Other glancing rounds are mostly thin lines struck in flank.
const FEW: u32 = 2;
const MANY: u32 = 6;

/// Melee statistics. Each map holds counts by name, and lists every name even if its count is 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Melees {
    /// Each meeting of two units, by the side struck.
    pub contacts: Counts,
    /// Each test of post-melee morale, by its result.
    pub melee_results: Counts,
    /// Counts of first rounds between units: all of them, the "glancing" ones, and the "corners" ones.
    pub fighting: Counts,
}

impl Default for Melees {
    fn default() -> Self {
        let zero = |name| (name, 0);
        let results = MoraleResult::ALL.map(MoraleResult::name).into_iter().chain(["fights-on"]);
        Self {
            contacts: ["front", "flank", "rear"].map(zero).into(),
            melee_results: results.map(zero).collect(),
            fighting: ["rounds", "glancing", "corners"].map(zero).into(),
        }
    }
}

impl Melees {
    pub(super) fn of(scenario: &Scenario, events: &[BattleEvent]) -> Self {
        let mut melees = Self::default();
        let mut figures: Vec<u32> = scenario.units.iter().map(|unit| unit.figures).collect();
        for event in events {
            let (counts, name) = match *event {
                BattleEvent::Engaged { aspect, .. } | BattleEvent::Locked { aspect, .. } => {
                    let side = match aspect {
                        Aspect::Front => "front",
                        Aspect::Left | Aspect::Right => "flank",
                        Aspect::Rear => "rear",
                    };
                    (&mut melees.contacts, side)
                }
                BattleEvent::PostMelee { ref units, ref test } => {
                    // Lone figures ignore post-melee morale.
                    let heeds =
                        |side: usize| units[side].iter().any(|&unit| !scenario.unit(unit).troop.is_lone());
                    let result = test.result.filter(|result| heeds(result.0));
                    (&mut melees.melee_results, result.map_or("fights-on", |result| result.1.name()))
                }
                BattleEvent::Round { number: 1, ref blows, ref losses } if !scenario.is_skirmish() => {
                    let sides = sides(scenario, &figures, losses, blows);
                    let is_glancing = |(fighting, present)| (1..=FEW).contains(&fighting) && MANY <= present;
                    let glancing = sides.into_iter().any(is_glancing);
                    let corners = glancing && sides.iter().all(|side| side.0 <= FEW);
                    *melees.fighting.entry("glancing").or_default() += u64::from(glancing);
                    *melees.fighting.entry("corners").or_default() += u64::from(corners);
                    (&mut melees.fighting, "rounds")
                }
                BattleEvent::Fell { unit, figures: ref fallen } => {
                    figures[unit.index()] = figures[unit.index()].saturating_sub(fallen.len() as u32);
                    continue;
                }
                BattleEvent::Detached { unit, figures: gone, .. } => {
                    figures[unit.index()] = figures[unit.index()].saturating_sub(gone);
                    continue;
                }
                _ => continue,
            };
            *counts.entry(name).or_default() += 1;
        }
        melees
    }

    pub(super) fn plus(mut self, other: Self) -> Self {
        add_counts(&mut self.contacts, other.contacts);
        add_counts(&mut self.melee_results, other.melee_results);
        add_counts(&mut self.fighting, other.fighting);
        self
    }
}

/// For each side of a round: the figures that fight, and those that it has in the melee.
fn sides(scenario: &Scenario, figures: &[u32], losses: &[(UnitId, u32)], blows: &[Blows]) -> [(u32, u32); 2] {
    Side::BOTH.map(|side| {
        let is_ours = |unit: UnitId| scenario.unit(unit).side == side;
        let fighting = blows.iter().filter(|blow| is_ours(blow.unit)).map(|blow| blow.roll.pool.figures);
        let present = losses.iter().filter(|loss| is_ours(loss.0)).map(|loss| figures[loss.0.index()]);
        (fighting.sum(), present.sum())
    })
}
