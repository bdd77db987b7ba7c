//! Day of Battle's morale: making a check and applying its result.
//!
//! Uses: `magic`.

pub mod advance;
pub mod banner;
pub mod harassing;
mod resume;
mod saved;
pub mod situation;
pub mod triggers;

use crate::battle::core::morale;
use crate::battle::core::prelude::*;
use crate::rules::options::MoraleSystem;
use crate::rules::variants::day_of_battle::{Factor, Reading, SAVING_DIE, Test, is_knight, is_skirmisher};

steps! {
    DayOfBattleStep:
    Notice(Vec<(UnitId, triggers::Trigger)>) => triggers::notice,
    Grade((UnitId, Cause)) => check; rolls(3, |input| input.0.0),
    Disorder(Pair) => disorder,
    Steady(()) => steady,
    FightAtOnce(UnitId) => advance::fight_at_once,
    OfferHarassing(Side) => harassing::offer,
    Harass((Side, UnitId, harassing::Ground)) => harassing::harass,
    SettleCall((Side, bool)) => harassing::settle_call,
    Resume(Decision) => resume::resume,
    TakeBanner(banner::Capture) => banner::take,
}

/// Each field has Red's and then Blue's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Armies {
    pub calls: [harassing::Calls; 2],
    pub banners_taken: [bool; 2],
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Condition {
    pub disordered: bool,
    pub broken: bool,
    /// `lost_before` and `has_charged` are the values at the start of the turn.
    pub lost_before: u32,
    pub has_charged: bool,
    /// The last turn in which each thing happened to the unit.
    pub retired: Option<u32>,
    pub alarmed: Option<u32>,
    pub shot_at: Option<u32>,
    pub beaten: Option<u32>,
}

pub fn is_played(view: &View) -> bool {
    view.options().is_day_of_battle()
}

options! { "no-rash-advance" no_rash_advance: bool }

pub struct Plugin;

impl Hooks for Plugin {
    fn after_events(view: &View, events: &[BattleEvent]) -> Vec<Step> {
        if is_played(view) { triggers::after(view, events) } else { Vec::new() }
    }

    fn before_melee(view: &View) -> Vec<Step> {
        let sides = view.sides_in_order().into_iter().filter(|_| is_advanced(view));
        to_steps(sides.map(DayOfBattleStep::OfferHarassing))
    }

    fn turn_ends(view: &View) -> Vec<Step> {
        to_steps(is_played(view).then_some(DayOfBattleStep::Steady(())))
    }

    fn check(view: &View, decision: &Decision, order: &Order) -> Option<Legal<Vec<Step>>> {
        let Order::Harass(unit) = *order else {
            return (decision.question == Question::Harass && *order == Order::Done)
                .then_some(Ok(Vec::new()));
        };
        let again = match decision.question {
            _ if harassing::is_midway(view) => DayOfBattleStep::Resume(decision.clone()).into(),
            Question::Harass => DayOfBattleStep::OfferHarassing(decision.side).into(),
            _ => Step::AskForMoves(decision.side),
        };
        Some(harassing::plan(view, decision.side, unit).map(|call| vec![call, again]))
    }

    fn is_outmatched(view: &View, pair: [(&Unit, &Fighter); 2]) -> bool {
        situation::is_outmatched(view, pair)
    }

    fn flees_into(view: &View, units: Pair) -> Option<Step> {
        is_played(view).then(|| DayOfBattleStep::Disorder((units.1, units.0)).into())
    }

    fn instead_of_rally(view: &View, unit: &Unit) -> Option<Step> {
        unit.modules.day_of_battle.broken.then(|| match view.command(unit) {
            Command::Joined => Step::Rally((unit.id, true)),
            Command::Near | Command::None => Step::Remove((unit.id, Fate::Broken)),
        })
    }

    fn hash_morale(unit: &Unit, key: &mut dyn std::hash::Hasher) {
        let Condition { disordered, broken, lost_before, .. } = unit.modules.day_of_battle;
        [disordered.into(), broken.into(), lost_before].into_iter().for_each(|part| key.write_u32(part));
    }

    fn giving_way(view: &View, units: [&Unit; 2], placed: bool, most: u32) -> Option<Vec<GivingWay>> {
        let chances = (is_played(view) && !units[0].troop().is_lone())
            .then(|| in_melee(view, units[0], units[1], placed))?;
        let after = |lost| if lost > 0 { chances(lost) } else { [0.0; 2] };
        let results = |[back, flees]: [f64; 2]| [(MoraleResult::Back, back), (MoraleResult::Routs, flees)];
        Some((0..most).map(after).map(results).collect())
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        let BattleEvent::Module(ModuleEvent::DayOfBattle(event)) = event else { return };
        let (unit, disordered, broken) = match *event {
            Event::Graded(Checked { unit, effect: Effect::Flees, .. }) => (unit, true, true),
            Event::Graded(Checked { unit, effect: Effect::FallsBack, .. })
            | Event::Disordered { unit, .. } => (unit, true, table.view[unit].modules.day_of_battle.broken),
            Event::Steadied { unit } => (unit, false, false),
            Event::BannerTaken { unit, .. } => {
                return table.progress.modules.day_of_battle.banners_taken[table.view[unit].side()] = true;
            }
            Event::Graded(_) | Event::Harassed { .. } | Event::Called { .. } => return,
        };
        let condition = &mut table.unit(unit).modules.day_of_battle;
        (condition.disordered, condition.broken) = (disordered, broken);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// A morale check, and what came of it.
    Graded(Checked),
    /// The leader of `side` calls a check on a unit of either side.
    Harassed { side: Side, unit: UnitId, ground: harassing::Ground },
    /// Whether a harassing call was spent.
    Called { side: Side, spent: bool },
    /// `by` is the fleeing friend that ran into it.
    Disordered { unit: UnitId, by: UnitId },
    /// It is back in good order, after a turn with no move and no melee.
    Steadied { unit: UnitId },
    /// `unit` had the banner, and broke or died in melee with `by`.
    BannerTaken { unit: UnitId, by: UnitId },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        match self {
            Self::Harassed { .. } | Self::Called { .. } => Rule::Harassing,
            Self::Graded(_) | Self::Disordered { .. } | Self::Steadied { .. } | Self::BannerTaken { .. } => {
                Rule::DayOfBattle
            }
        }
    }

    fn acting_units(&self) -> [Option<UnitId>; 2] {
        match *self {
            Self::Graded(Checked { unit, .. }) | Self::Disordered { unit, .. } | Self::Steadied { unit } => {
                [Some(unit), None]
            }
            Self::Harassed { .. } | Self::Called { .. } | Self::BannerTaken { .. } => [None; 2],
        }
    }

    fn check_that_illusions_skip(&self) -> Option<([UnitId; 2], bool)> {
        let Self::Graded(Checked { unit, cause, effect, .. }) = *self else { return None };
        let is_called = matches!(cause, Cause::Harassed(_) | Cause::HarassedMidway(_));
        (!is_called).then_some(([unit; 2], matches!(effect, Effect::CarriesOn | Effect::Restrained(_))))
    }

    fn check_made(&self) -> Option<(UnitId, bool, f64)> {
        let Self::Graded(Checked { unit, ref test, die: die @ Some(_), .. }) = *self else { return None };
        Some((unit, test.reading(die) == Reading::CarryOn, test.chance(Reading::CarryOn)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Fire,
    Melee,
    LeaderLost,
    DisorderedAgain,
    Harassed(Side),
    /// A harassing call that interrupts something else, so no Advance is allowed.
    HarassedMidway(Side),
    BannerTaken,
}

/// The effect of a check's result on the unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Flees,
    FallsBack,
    Halts,
    CarriesOn,
    Advances,
    Restrained(advance::Restraint),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Checked {
    pub unit: UnitId,
    pub cause: Cause,
    pub test: Test,
    pub die: Option<u8>,
    pub effect: Effect,
}

pub fn is_advanced(view: &View) -> bool {
    view.options().morale == MoraleSystem::DayOfBattleAdvanced
}

fn is_exposed<'a>(view: &View, unit: &Unit, mut foes: impl Iterator<Item = &'a Unit>) -> bool {
    !situation::in_rough(view, unit)
        && (is_skirmisher(unit.troop()) || foes.any(|foe| is_knight(foe.troop())))
}

/// The check that a unit would make as things stand.
pub fn test(view: &View, unit: &Unit, cause: Cause) -> Test {
    let exposed = cause == Cause::Melee && is_exposed(view, unit, view.foes_of(unit));
    let tables = &view.variants().day_of_battle;
    let test = tables.test(unit.spec.ratings.grade, unit.spec.ratings.training, is_advanced(view));
    Test { exposed, ..test.with(tables, situation::around(view, unit)).with(tables, situation::own(unit, 0)) }
}

/// Returns a function from a unit's losses to `foe` in a round to its chances of falling back and of fleeing.
pub fn in_melee(view: &View, unit: &Unit, foe: &Unit, placed: bool) -> impl Fn(u32) -> [f64; 2] {
    let (tables, ratings) = (&view.variants().day_of_battle, unit.spec.ratings);
    // If its position is unknown, assume that it is in the battle line.
    let around = match placed {
        true => situation::around(view, unit).into_iter().filter(|it| it.0 != Factor::Horse).collect(),
        false => vec![(Factor::BattleLine, 1)],
    };
    let horse = [(Factor::Horse, u32::from(situation::fears_horse(unit, foe)))];
    let exposed = if placed {
        is_exposed(view, unit, [foe].into_iter())
    } else {
        is_skirmisher(unit.troop()) || is_knight(foe.troop())
    };
    let test = tables.test(ratings.grade, ratings.training, is_advanced(view));
    let test = Test { exposed, ..test.with(tables, around).with(tables, horse) };
    move |lost| {
        let test = test.clone().with(tables, situation::own(unit, lost));
        [Reading::Fail, Reading::Break].map(|reading| test.chance(reading))
    }
}

pub fn check(
    In((id, cause)): In<(UnitId, Cause)>,
    view: Res<View>,
    (mut conditions, mut activities): (Units<Condition>, Units<Activity>),
    mut referee: Referee,
) {
    let unit = &view[id];
    // A harassed phantasm reacts like real troops, or the call would reveal it.
    let feigns = unit.presence.illusory
        && unit.is_on_table()
        && matches!(cause, Cause::Harassed(_) | Cause::HarassedMidway(_));
    if !morale::heeds_morale(unit) && !feigns {
        return;
    }
    let test = test(&view, unit, cause);
    let die = test.has_saving_throw().then(|| referee.dice.die(SAVING_DIE));
    let effect = match test.reading(die) {
        Reading::Break => Effect::Flees,
        Reading::Fail if cause != Cause::Melee && unit.charging().is_some() => Effect::Halts,
        Reading::Fail => Effect::FallsBack,
        Reading::CarryOn => Effect::CarriesOn,
        Reading::Advance => {
            advance::plan(&view, unit, cause).map_or_else(Effect::Restrained, |_| Effect::Advances)
        }
    };
    let (condition, heading) = (conditions.of(id), morale::line_of_retreat(&view, unit));
    let straggler = Step::Detach((id, 1, Detachment::Stragglers));
    match effect {
        Effect::Flees => {
            (condition.disordered, condition.broken) = (true, true);
            let one_charge = unit.pace().charge.max(unit.march()).get() / unit.march().get().max(1.0);
            let moves =
                if is_skirmisher(unit.troop()) { one_charge } else { view.variants().day_of_battle.flight };
            referee.then_all([Break::step(id, FleeingKind::Rout, heading, moves), straggler]);
            referee.then_all(banner::lost_with(&view, unit));
        }
        Effect::FallsBack => {
            referee.then_all([Step::FallBack((id, heading, 1.0)), straggler]);
            let again = std::mem::replace(&mut condition.disordered, true) && cause != Cause::DisorderedAgain;
            referee.then_all(again.then_some(DayOfBattleStep::Grade((id, Cause::DisorderedAgain))));
        }
        Effect::Advances => {
            referee.then_all(advance::plan(&view, unit, cause).map(Step::Move));
            referee.then(DayOfBattleStep::FightAtOnce(id));
        }
        Effect::Halts | Effect::CarriesOn | Effect::Restrained(_) => {}
    }
    if matches!(effect, Effect::Flees | Effect::FallsBack | Effect::Halts) {
        activities.of(id).halt();
    }
    let carried_on = test.reading(die) == Reading::CarryOn || matches!(effect, Effect::Restrained(_));
    referee.report(Event::Graded(Checked { unit: id, cause, test, die, effect }));
    if let Cause::Harassed(side) | Cause::HarassedMidway(side) = cause {
        referee.then(DayOfBattleStep::SettleCall((side, carried_on)));
    }
}

/// Disorders a unit that fleeing friends have run into.
pub fn disorder(
    In((id, by)): In<Pair>,
    view: Res<View>,
    mut conditions: Units<Condition>,
    mut referee: Referee,
) {
    if !morale::heeds_morale(&view[id]) {
        return;
    }
    referee.report(Event::Disordered { unit: id, by });
    if std::mem::replace(&mut conditions.of(id).disordered, true) {
        referee.then(DayOfBattleStep::Grade((id, Cause::DisorderedAgain)));
    }
}

/// At the end of a turn, a unit that has neither moved nor fought recovers from disorder.
pub fn steady(_: In<()>, view: Res<View>, mut conditions: Units<Condition>, mut referee: Referee) {
    for unit in view.in_order() {
        let condition = conditions.of(unit.id);
        (condition.lost_before, condition.has_charged) = (unit.lost(), unit.history.charged.is_some());
        let busy = unit.in_melee() || unit.is_fleeing() || unit.activity.fought || unit.activity.halted;
        if condition.disordered && !busy && !unit.activity.marched && unit.history.moved != Some(view.turn())
        {
            (condition.disordered, condition.broken) = (false, false);
            referee.report(Event::Steadied { unit: unit.id });
        }
    }
}
