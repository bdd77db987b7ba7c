//! The one place where a battle's morale system is chosen. Chainmail's own checks ask only whether it is theirs.

use super::{basic, day_of_battle, unnerving};
use crate::battle::prelude::*;
use crate::rules::Rule;
use crate::rules::checks::CheckRoll;
use crate::rules::morale::Verdict;
use crate::rules::options::MoraleSystem;
use crate::rules::round_odds::RoundEnd;
use crate::rules::variants::basic_morale;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Event {
    /// For one unit, or for all of a band of single figures.
    Basic {
        units: Vec<UnitId>,
        why: basic::Call,
        roll: basic_morale::Roll,
    },
    Unnerved {
        unit: UnitId,
        why: unnerving::Shock,
        roll: CheckRoll,
    },
    Graded(day_of_battle::Checked),
    Harassed {
        side: Side,
        unit: UnitId,
        ground: day_of_battle::harassing::Ground,
    },
    /// What has become of a harassing call.
    Called {
        side: Side,
        spent: bool,
    },
    Disordered {
        unit: UnitId,
        by: UnitId,
    },
    Steadied {
        unit: UnitId,
    },
    BannerTaken {
        unit: UnitId,
        by: UnitId,
    },
}

impl Event {
    pub fn rule(&self) -> Rule {
        match self {
            Self::Basic { .. } => Rule::BasicMorale,
            Self::Unnerved { .. } => Rule::UnnervingCheck,
            Self::Harassed { .. } | Self::Called { .. } => Rule::Harassing,
            Self::Graded(_) | Self::Disordered { .. } | Self::Steadied { .. } | Self::BannerTaken { .. } => {
                Rule::DayOfBattle
            }
        }
    }

    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Unnerved { unit, .. }
            | Self::Graded(day_of_battle::Checked { unit, .. })
            | Self::Disordered { unit, .. }
            | Self::Steadied { unit } => Some(unit),
            _ => None,
        }
    }
}

/// Troops in ranks, who are still facing the enemy.
pub fn heeds_morale(unit: &Unit) -> bool {
    unit.is_on_table() && !unit.troop().is_lone() && !unit.presence.illusory && !unit.is_fleeing()
}

/// The units that have just lost figures, the hardest hit first: theirs is the first check.
pub(super) fn with_new_losses(events: &[BattleEvent]) -> Vec<UnitId> {
    let fell = |event: &BattleEvent| match event {
        BattleEvent::Fell { unit, figures } => Some((std::cmp::Reverse(figures.len()), *unit)),
        _ => None,
    };
    let mut units: Vec<_> = events.iter().filter_map(fell).collect();
    units.sort_by_key(|unit| unit.0);
    units.into_iter().map(|unit| unit.1).collect()
}

/// What follows from the events of a step, once all that it asked for has been done.
pub fn after(view: &View, events: &[BattleEvent]) -> Vec<Step> {
    match view.options().morale {
        MoraleSystem::Chainmail if view.options().unnerving_checks.is_on() => unnerving::after(view, events),
        MoraleSystem::Chainmail | MoraleSystem::None => Vec::new(),
        MoraleSystem::Moldvay | MoraleSystem::Denning => {
            with_new_losses(events).into_iter().map(Step::CheckScore).collect()
        }
        MoraleSystem::DayOfBattle | MoraleSystem::DayOfBattleAdvanced => {
            day_of_battle::triggers::after(view, events)
        }
    }
}

/// When all have moved and shot.
pub fn before_blows(view: &View) -> Vec<Step> {
    let first = view.progress.first_mover.unwrap_or_default();
    match view.options().morale {
        MoraleSystem::Chainmail if view.options().unnerving_checks.is_on() => vec![Step::Unnerve(())],
        MoraleSystem::Moldvay | MoraleSystem::Denning => vec![Step::Shirk(())],
        MoraleSystem::DayOfBattleAdvanced => [first, first.other()].map(Step::OfferHarassing).into(),
        MoraleSystem::Chainmail | MoraleSystem::DayOfBattle | MoraleSystem::None => Vec::new(),
    }
}

pub fn as_turn_ends(view: &View) -> Option<Step> {
    let unnerved = view.options().unnerving_checks.is_on().then_some(Step::Unnerve(()));
    unnerved.or(view.options().is_day_of_battle().then_some(Step::Steady(())))
}

/// At the end of a phase of a skirmish, under any morale but Chainmail's.
pub fn for_a_band(view: &View, side: Side) -> Option<Step> {
    basic::is_played(view).then_some(Step::CheckSide(side))
}

/// By the figures that it loses in a round, the chances that a unit falls back and that it flees. Unless it is
/// `placed`, where it stands is left out of account.
fn giving_way(view: &View, unit: &Unit, foe: &Unit, placed: bool) -> impl Fn(u32) -> [f64; 2] {
    let graded = (view.options().is_day_of_battle() && !unit.troop().is_lone())
        .then(|| day_of_battle::in_melee(view, unit, foe, placed));
    move |lost| match &graded {
        Some(graded) if lost > 0 => graded(lost),
        None if basic::is_played(view) => [0.0, 1.0 - basic::chance_to_hold(view, unit, lost)],
        _ => [0.0; 2],
    }
}

/// Each way that a round between two can end under any morale but Chainmail's, given the chance of each loss.
pub fn ends(view: &View, units: [&Unit; 2], losses: [&[f64]; 2], placed: bool) -> Vec<(RoundEnd, f64)> {
    let ways = [0, 1].map(|side| {
        let way = giving_way(view, units[side], units[1 - side], placed);
        (0..losses[side].len() as u32).map(way).collect::<Vec<_>>()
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
            let [back, flees] = ways[side][lost[side]];
            let flight = if view.options().is_day_of_battle() { Verdict::Routs } else { Verdict::Retreats };
            note(RoundEnd::GivesWay(side, Verdict::Back), chance * back);
            note(RoundEnd::GivesWay(side, flight), chance * flees);
            chance *= 1.0 - back - flees;
        }
        note(RoundEnd::FightsOn, chance);
    }
    ends.into_iter().filter(|end| end.1 > 1e-12).collect()
}

/// Straight away from whoever is most to be feared.
pub fn line_of_retreat(view: &View, unit: &Unit) -> Angle {
    match view.nearest_enemy(unit) {
        _ if unit.in_melee() => crate::battle::melee::fighters::line_of_retreat(view, unit),
        Some(enemy) => Angle::of(-unit.body.normal(unit.body.sector(enemy.body.center))),
        None => unit.pose.facing.turned(180.0),
    }
}
