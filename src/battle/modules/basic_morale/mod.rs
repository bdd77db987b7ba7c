//! Basic D&D's morale, as Moldvay and Denning give it: a check at the first death, and another at half.

mod saved;

use crate::battle::core::morale;
use crate::battle::core::prelude::*;
use crate::battle::scale::man_to_man::morale::dead_and_total;
use crate::rules::options::MoraleSystem;
use crate::rules::variants::basic_morale::{CRAVEN, FEARLESS, Roll, Test};

steps! {
    BasicMoraleStep:
    CheckScore(UnitId) => check_unit; rolls(3, |unit| unit.0),
    CheckSide(Side) => check_side; rolls(11, |side| *side as u32),
    Shirk(()) => refuse_to_fight,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Checks {
    /// How many of its two checks a unit has made.
    pub made: u32,
    pub fanatic: bool,
}

pub struct Plugin;

impl Hooks for Plugin {
    fn after_events(view: &View, events: &[BattleEvent]) -> Vec<Step> {
        let units = if is_played(view) { morale::with_new_losses(events) } else { Vec::new() };
        to_steps(units.into_iter().map(BasicMoraleStep::CheckScore))
    }

    fn before_melee(view: &View) -> Vec<Step> {
        to_steps(is_played(view).then_some(BasicMoraleStep::Shirk(())))
    }

    fn band_check(view: &View, side: Side) -> Option<Step> {
        is_played(view).then(|| BasicMoraleStep::CheckSide(side).into())
    }

    fn next_band_check(view: &View, side: Side) -> Option<u32> {
        is_played(view).then(|| score_of_band(view, side))??;
        next_check(view.progress.band_checks[side], dead_and_total(view, side).1)
    }

    fn hash_morale(unit: &Unit, key: &mut dyn std::hash::Hasher) {
        key.write_u32(unit.modules.basic_morale.made);
    }

    fn giving_way(view: &View, units: [&Unit; 2], _: bool, most: u32) -> Option<Vec<GivingWay>> {
        let after = |lost| {
            [(MoraleResult::Back, 0.0), (MoraleResult::Retreats, 1.0 - chance_to_hold(view, units[0], lost))]
        };
        is_played(view).then(|| (0..most).map(after).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// A check for one unit, or for a whole side of single figures.
    Basic { units: Vec<UnitId>, why: Call, roll: Roll },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::BasicMorale
    }

    fn filter(&mut self, scenario: &Scenario, filter: &EventFilter) -> bool {
        let Self::Basic { units, .. } = self;
        filter.list_as_originals(scenario, units);
        true
    }

    fn check_made(&self) -> Option<(UnitId, bool, f64)> {
        let Self::Basic { units, roll, .. } = self;
        Some((units[0], roll.passed(), roll.test.chance()))
    }
}

/// The number of checks that a unit makes. A fanatic counts as having made them all.
pub const CHECKS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    FirstDeath,
    HalfDown,
    WillNotFight,
}

pub fn is_played(view: &View) -> bool {
    matches!(view.options().morale, MoraleSystem::Moldvay | MoraleSystem::Denning)
}

pub fn test(view: &View, score: u32) -> Test {
    Test { score, denning: view.options().morale == MoraleSystem::Denning }
}

/// The losses that trigger the next check, for `of` figures that have already `made` that many checks.
pub fn next_check(made: u32, of: u32) -> Option<u32> {
    [1, of.div_ceil(2)].get(made as usize).copied()
}

fn due(made: u32, lost: u32, of: u32) -> Option<Call> {
    next_check(made, of).filter(|&due| lost >= due).map(|_| [Call::FirstDeath, Call::HalfDown][made as usize])
}

/// The chance of passing every check that `more` further losses would trigger.
pub fn chance_to_hold(view: &View, unit: &Unit, more: u32) -> f64 {
    let (test, lost) = (test(view, unit.spec.ratings.score), unit.lost() + more);
    let due =
        (unit.modules.basic_morale.made..CHECKS).filter(|&made| due(made, lost, unit.spec.figures).is_some());
    let fanatic = test.chance_of_fanatics();
    due.filter(|_| more > 0 && !unit.troop().is_lone())
        .fold(1.0, |later, _| fanatic + (test.chance() - fanatic) * later)
}

fn retreat(view: &View, unit: &Unit, activities: &mut Units<Activity>) -> Step {
    activities.of(unit.id).halt();
    Break::step(unit.id, FleeingKind::Retreat, morale::line_of_retreat(view, unit), 1.0)
}

pub fn check_unit(
    In(id): In<UnitId>,
    view: Res<View>,
    (mut all_checks, mut activities): (Units<Checks>, Units<Activity>),
    mut referee: Referee,
) {
    let (unit, score) = (&view[id], view[id].spec.ratings.score);
    let why = due(unit.modules.basic_morale.made, unit.lost(), unit.spec.figures);
    let Some(why) = why.filter(|_| morale::heeds_morale(unit) && score < FEARLESS) else { return };
    let (roll, checks) = (test(&view, score).roll(&mut referee.dice), all_checks.of(id));
    (checks.made, checks.fanatic) =
        (if roll.is_fanatic() { CHECKS } else { checks.made + 1 }, roll.is_fanatic());
    referee.report(Event::Basic { units: vec![id], why, roll });
    referee.then(if roll.passed() {
        BasicMoraleStep::CheckScore(id).into()
    } else {
        retreat(&view, unit, &mut activities)
    });
}

/// The units that check morale. Player characters, berserkers and fantastic figures never do.
pub fn followers(view: &View, side: Side) -> impl Iterator<Item = &Unit> {
    view.army(side).filter(|unit| {
        let ratings = unit.spec.ratings;
        let ordinary = unit.troop().fantastic().is_none() && !unit.is_berserk() && !unit.presence.illusory;
        ordinary && !ratings.player_character && ratings.score < FEARLESS
    })
}

/// A skirmish side's morale score: its leader's while he lives, and then the most common one.
pub fn score_of_band(view: &View, side: Side) -> Option<u32> {
    let score = |unit: &Unit| unit.spec.ratings.score;
    let alike = |unit: &&Unit| {
        let others = followers(view, side).filter(|other| score(other) == score(unit));
        (unit.man().is_some_and(|man| man.leader), others.count(), score(unit))
    };
    followers(view, side).max_by_key(alike).map(score)
}

pub fn check_side(In(side): In<Side>, view: Res<View>, mut progress: ResMut<Progress>, mut referee: Referee) {
    let ((dead, of), made) = (dead_and_total(&view, side), &mut progress.band_checks[side]);
    let Some((why, score)) = due(*made, dead, of).zip(score_of_band(&view, side)) else { return };
    let (roll, units): (_, Vec<_>) =
        (test(&view, score).roll(&mut referee.dice), followers(&view, side).map(|unit| unit.id).collect());
    *made = if roll.is_fanatic() { CHECKS } else { *made + 1 };
    referee
        .then_all(units.iter().filter(|_| !roll.passed()).map(|&id| Step::Remove((id, Fate::FailedCheck))));
    referee.report(Event::Basic { units, why, roll });
    referee.then(BasicMoraleStep::CheckSide(side));
}

/// Units with the lowest morale score leave any melee before a blow is struck.
pub fn refuse_to_fight(_: In<()>, view: Res<View>, mut activities: Units<Activity>, mut referee: Referee) {
    let craven = |unit: &&Unit| unit.spec.ratings.score <= CRAVEN && unit.in_melee() && !unit.is_fleeing();
    for unit in Side::BOTH.into_iter().flat_map(|side| followers(&view, side)).filter(craven) {
        let roll = test(&view, CRAVEN).roll(&mut referee.dice);
        referee.report(Event::Basic { units: vec![unit.id], why: Call::WillNotFight, roll });
        referee.then(retreat(&view, unit, &mut activities));
    }
}
