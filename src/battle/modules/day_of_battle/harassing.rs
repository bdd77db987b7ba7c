//! Harassing checks: a leader spends calls, limited by his rank, to make a unit of either side check its morale.

use super::{Cause, DayOfBattleStep, Event, is_advanced, situation};
use crate::battle::core::morale;
use crate::battle::core::prelude::*;
use crate::rules::variants::day_of_battle::{Reading, is_skirmisher};

/// Why a unit can be made to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    Charged,
    Charging,
    Beaten,
    ShotAt,
    Alarmed,
    Threatened,
    Alone,
}

/// The calls that a leader has used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Calls {
    pub(super) in_all: u32,
    /// The latest turn in which he spent any, and how many.
    pub(super) lately: (u32, u32),
    /// The turn and phase in which he has a free call.
    pub(super) free: Option<(u32, Phase)>,
}

/// The calls that a leader has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallsLeft {
    pub this_turn: u32,
    pub in_all: u32,
    pub free: bool,
}

/// An army whose commander is lost has no calls.
pub fn calls_left(view: &View, side: Side) -> CallsLeft {
    let leaderless = view.is_leaderless(side);
    if leaderless || !is_advanced(view) {
        return CallsLeft { this_turn: 0, in_all: 0, free: false };
    }
    let (Calls { in_all, lately, free }, turn) =
        (view.progress.modules.day_of_battle.calls[side], view.turn());
    let (a_turn, a_game) = view.variants().day_of_battle.calls(view.scenario.army_ratings[side].rank);
    let this_turn = (a_turn - if lately.0 == turn { lately.1 } else { 0 }).min(a_game - in_all);
    CallsLeft { this_turn, in_all: a_game - in_all, free: free == Some((turn, view.progress.phase)) }
}

fn is_alone(view: &View, unit: &Unit) -> bool {
    let is_at_hand = |link: &Unit| {
        link.body.is_within(&unit.body, unit.march().get()) && situation::sees(view, unit, link)
    };
    let led = view.commander(unit.side()).is_some_and(|commander| commander.joined_to == Some(unit.id));
    !led && !is_skirmisher(unit.troop())
        && !situation::battle_line(view, unit.side()).into_iter().any(|link| is_at_hand(link.0))
}

pub fn ground(view: &View, unit: &Unit) -> Legal<Ground> {
    let condition = unit.modules.day_of_battle;
    refuse_if(!morale::heeds_morale(unit) || unit.is_hidden(), Refusal::NoGroundToHarass)?;
    let threatens = |enemy: &Unit| {
        let reach = enemy.pace().charge.get();
        reach > 0.0 && !enemy.is_fleeing() && !enemy.is_hidden() && enemy.body.is_within(&unit.body, reach)
    };
    let grounds = [
        (view.enemies_of(unit).any(|enemy| situation::is_charging_at(enemy, unit)), Ground::Charged),
        (unit.charging().is_some(), Ground::Charging),
        (view.is_this_or_last_turn(condition.beaten), Ground::Beaten),
        (view.is_this_or_last_turn(condition.shot_at), Ground::ShotAt),
        (view.is_this_or_last_turn(condition.alarmed), Ground::Alarmed),
        (view.enemies_of(unit).any(threatens), Ground::Threatened),
    ];
    let ground = grounds.into_iter().find(|ground| ground.0).map(|ground| ground.1);
    ground.or_else(|| is_alone(view, unit).then_some(Ground::Alone)).ok_or(Refusal::NoGroundToHarass)
}

/// Whether a call now would interrupt something. It does not in his own move or just before the melees.
pub fn is_midway(view: &View) -> bool {
    let asked = view.decision.as_ref().map(|decision| &decision.question);
    view.writer().is_some() || !matches!(asked, Some(Question::Move | Question::Harass))
}

/// The `Cause` of a check that `side` calls now.
pub fn cause(view: &View, side: Side) -> Cause {
    if is_midway(view) { Cause::HarassedMidway(side) } else { Cause::Harassed(side) }
}

pub fn may_call(view: &View, side: Side) -> Legal<()> {
    let calls_left = calls_left(view, side);
    Refusal::first([
        (view.turn() == 0, Refusal::NotNow),
        // His written orders have changed his draft, but not yet the real table.
        (view.is_written_on, Refusal::OrdersBegun),
        (calls_left.this_turn == 0 && !calls_left.free, Refusal::NoCallLeft),
    ])
}

/// The units that `side` could force to check now.
pub fn marks(view: &View, side: Side) -> Vec<(&Unit, Ground)> {
    let units = may_call(view, side).into_iter().flat_map(|()| view.on_table());
    units.filter_map(|unit| Some((unit, ground(view, unit).ok()?))).collect()
}

/// Whether a check that `side` called now could do anything to this unit.
pub fn could_have_effect(view: &View, side: Side, unit: &Unit) -> bool {
    let cause = cause(view, side);
    let test = super::test(view, unit, cause);
    test.chance_to_give_way() > 0.0
        || (test.chance(Reading::Advance) > 0.0 && super::advance::plan(view, unit, cause).is_ok())
}

pub fn plan(view: &View, side: Side, id: UnitId) -> Legal<Step> {
    may_call(view, side)?;
    let ground = ground(view, view.units.get(id.index()).ok_or(Refusal::NoSuchUnit)?)?;
    Ok(DayOfBattleStep::Harass((side, id, ground)).into())
}

pub fn offer(In(side): In<Side>, view: Res<View>, mut referee: Referee) {
    if !marks(&view, side).is_empty() {
        referee.ask(side, Question::Harass);
    }
}

pub fn harass(In((side, unit, ground)): In<(Side, UnitId, Ground)>, mut referee: Referee) {
    referee.report(Event::Harassed { side, unit, ground });
    let resumes =
        |step: &Step| matches!(step, Step::Module(ModuleStep::DayOfBattle(DayOfBattleStep::Resume(_))));
    let interrupts = referee.pending().iter().any(resumes);
    let cause = if interrupts { Cause::HarassedMidway } else { Cause::Harassed };
    referee.then(DayOfBattleStep::Grade((unit, cause(side))));
}

/// The call is spent if the unit carried on. Otherwise the leader keeps it and also gains a free call.
pub fn settle_call(
    In((side, spent)): In<(Side, bool)>,
    view: Res<View>,
    mut progress: ResMut<Progress>,
    mut referee: Referee,
) {
    let (turn, calls) = (view.turn(), &mut progress.modules.day_of_battle.calls[side]);
    if spent && !calls_left(&view, side).free {
        (calls.in_all, calls.lately) =
            (calls.in_all + 1, (turn, if calls.lately.0 == turn { calls.lately.1 + 1 } else { 1 }));
    }
    calls.free = (!spent).then_some((turn, view.progress.phase));
    referee.report(Event::Called { side, spent });
}
