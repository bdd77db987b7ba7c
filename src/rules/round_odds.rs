//! The exact chances of a round of melee and its post-melee morale, from the same code that a battle uses.

use super::fantasy::harm;
use super::melee::{HitValue, Pool};
use super::morale::{MoraleResult, MoraleScore, Sum};
use super::prelude::*;

/// How one round ends, for the attacker (0) and the defender (1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RoundEnd {
    FightsOn,
    GivesWay(usize, MoraleResult),
    Destroyed(usize),
    BothDestroyed,
}

const ENDS: usize = 14;

impl RoundEnd {
    pub fn all() -> impl Iterator<Item = Self> {
        let gives_way = |side| MoraleResult::ALL.map(|verdict| Self::GivesWay(side, verdict));
        let destroyed = [Self::Destroyed(0), Self::Destroyed(1), Self::BothDestroyed];
        [Self::FightsOn].into_iter().chain(gives_way(0)).chain(gives_way(1)).chain(destroyed)
    }

    /// The index of this ending in `all`.
    fn index(self) -> usize {
        match self {
            Self::FightsOn => 0,
            Self::GivesWay(side, verdict) => 1 + side * MoraleResult::ALL.len() + verdict as usize,
            Self::Destroyed(side) => ENDS - 3 + side,
            Self::BothDestroyed => ENDS - 1,
        }
    }

    /// The ending if either side is destroyed, or `None` if both have figures left.
    pub fn by_losses(destroyed: [bool; 2]) -> Option<Self> {
        match destroyed {
            [false, false] => None,
            [true, true] => Some(Self::BothDestroyed),
            [_, defender] => Some(Self::Destroyed(usize::from(defender))),
        }
    }

    /// The ending that post-melee morale gives. Lone figures ignore the result.
    pub fn by_morale(result: Option<(usize, MoraleResult)>, lone: [bool; 2]) -> Self {
        result
            .filter(|&(side, _)| !lone[side])
            .map_or(Self::FightsOn, |(side, verdict)| Self::GivesWay(side, verdict))
    }
}

/// The chance of each number of hits that `pools` come to, from none up.
pub fn hits<'a>(pools: impl IntoIterator<Item = &'a Pool>) -> Vec<f64> {
    let (whole, weighted): (Vec<_>, Vec<_>) =
        pools.into_iter().partition(|pool| pool.weight == HitValue::Whole);
    let halves = weighted.iter().fold(vec![1.0], |sum, pool| {
        sum_of(&sum, &regrouped(&pool.chances(), |kills| kills * pool.weight.halves()))
    });
    whole.iter().fold(regrouped(&halves, |halves| halves / 2), |sum, pool| sum_of(&sum, &pool.chances()))
}

/// The chance of each number of figures that a unit with `wounds` loses to `pools`, from none up.
pub fn losses<'a>(
    troop: &Troop,
    (figures, wounds): (u32, u32),
    pools: impl IntoIterator<Item = &'a Pool>,
) -> Vec<f64> {
    regrouped(&hits(pools), |hits| harm::of_hits(troop, figures, wounds, hits).0)
}

/// One side of a round.
pub struct RoundSide {
    figures: u32,
    lone: bool,
    never_surrenders: bool,
    /// For each number lost, from none up: its chance, and the side's morale score after it.
    after: Vec<(f64, MoraleScore)>,
}

impl RoundSide {
    pub fn new(troop: &Troop, figures: u32, losses: &[f64], score: impl Fn(u32) -> MoraleScore) -> Self {
        let after = (0..).zip(losses).map(|(lost, &chance)| (chance, score(lost))).collect();
        Self { figures, lone: troop.is_lone(), never_surrenders: troop.has(Ability::NeverSurrenders), after }
    }

    /// A side of several units, each with its figures and the chance of each loss. `score` is given each unit's loss.
    /// `None` if there are more than `most` combinations of losses.
    pub fn of_several(
        units: &[(&Troop, u32, &[f64])],
        most: usize,
        score: impl Fn(&[u32]) -> MoraleScore,
    ) -> Option<Self> {
        let mut ways: Vec<(f64, Vec<u32>)> = vec![(1.0, Vec::new())];
        for (.., losses) in units {
            if ways.len() * losses.len() > most {
                return None;
            }
            let further = ways.iter().flat_map(|(chance, lost)| {
                (0..).zip(*losses).map(move |(more, share)| (chance * share, [&lost[..], &[more]].concat()))
            });
            ways = further.collect();
        }
        // Post-melee morale depends only on these three numbers, so merge combinations that share them.
        let mut after = BTreeMap::new();
        for (chance, lost) in ways {
            let score = score(&lost);
            let rated: u32 = score.units.iter().map(|(left, rating)| left * rating).sum();
            after.entry((score.lost, score.survivors(), rated)).or_insert((0.0, score)).0 += chance;
        }
        let (figures, lone) =
            (units.iter().map(|unit| unit.1).sum(), units.iter().all(|unit| unit.0.is_lone()));
        let never_surrenders = units.iter().all(|unit| unit.0.has(Ability::NeverSurrenders));
        Some(Self { figures, lone, never_surrenders, after: after.into_values().collect() })
    }
}

/// Each way that the round can end, with its chance. Pairs of losses no likelier than `floor` are left out.
pub fn ends(
    tables: &Tables,
    options: &Options,
    [attacker, defender]: &[RoundSide; 2],
    floor: f64,
) -> Vec<(RoundEnd, f64)> {
    let mut chances = [0.0; ENDS];
    for (our_chance, ours) in &attacker.after {
        for (their_chance, theirs) in &defender.after {
            let chance = our_chance * their_chance;
            if chance <= floor {
                continue;
            }
            let destroyed = [ours.lost >= attacker.figures, theirs.lost >= defender.figures];
            if let Some(end) = RoundEnd::by_losses(destroyed) {
                chances[end.index()] += chance;
                continue;
            }
            for die in 1..=6 {
                let result = Sum::new(options, [ours, theirs], Some(die)).result(tables);
                chances[RoundEnd::by_morale(result, [attacker.lone, defender.lone]).index()] += chance / 6.0;
            }
        }
    }
    for (side, _) in [attacker, defender].iter().enumerate().filter(|party| party.1.never_surrenders) {
        let [routs, surrenders] =
            [MoraleResult::Routs, MoraleResult::Surrenders].map(|end| RoundEnd::GivesWay(side, end).index());
        chances[routs] += std::mem::take(&mut chances[surrenders]);
    }
    RoundEnd::all().zip(chances).filter(|end| end.1 > 0.0).collect()
}
