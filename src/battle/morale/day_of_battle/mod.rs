//! Day of Battle's morale on the table: a check, and what comes of it.

pub mod advance;
pub mod banner;
pub mod harassing;
pub mod situation;
pub mod triggers;

use super::fleeing::Break;
use super::system::{self, Event};
use crate::battle::Detachment;
use crate::battle::prelude::*;
use crate::rules::options::MoraleSystem;
use crate::rules::variants::day_of_battle::{Factor, Reading, SAVING_DIE, Test, is_knight, is_skirmisher};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cause {
    Fire,
    Melee,
    LeaderLost,
    DisorderedAgain,
    Harassed(Side),
    /// In the middle of other business, which an Advance may not break into.
    HarassedMidway(Side),
    BannerTaken,
}

/// What a result comes to on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Effect {
    Flees,
    FallsBack,
    Halts,
    CarriesOn,
    Advances,
    Restrained(advance::Restraint),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    let exposed = cause == Cause::Melee && is_exposed(view, unit, unit.foes().map(|foe| &view[foe]));
    let tables = &view.variants().day_of_battle;
    let test = tables.test(unit.spec.ratings.grade, unit.spec.ratings.training, is_advanced(view));
    Test { exposed, ..test.with(tables, situation::around(view, unit)).with(tables, situation::own(unit, 0)) }
}

/// By the figures that it loses to `foe` in a round, the chances that a unit falls back and that it flees.
pub(super) fn in_melee(view: &View, unit: &Unit, foe: &Unit, placed: bool) -> impl Fn(u32) -> [f64; 2] {
    let (tables, ratings) = (&view.variants().day_of_battle, unit.spec.ratings);
    // Wherever it fights, it is likely to have a friend at hand.
    let around = match placed {
        true => situation::around(view, unit).into_iter().filter(|it| it.0 != Factor::Horse).collect(),
        false => vec![(Factor::BattleLine, 1)],
    };
    let horse = [(Factor::Horse, u32::from(situation::dreads(unit, foe)))];
    let exposed = if placed {
        is_exposed(view, unit, [foe].into_iter())
    } else {
        is_skirmisher(unit.troop()) || is_knight(foe.troop())
    };
    let test = Test {
        exposed,
        ..tables
            .test(ratings.grade, ratings.training, is_advanced(view))
            .with(tables, around)
            .with(tables, horse)
    };
    move |lost| {
        let test = test.clone().with(tables, situation::own(unit, lost));
        [Reading::Fail, Reading::Break].map(|reading| test.chance(reading))
    }
}

pub fn check(
    In((id, cause)): In<(UnitId, Cause)>,
    view: Res<View>,
    (mut morales, mut activities): (Units<MoraleState>, Units<Activity>),
    mut roller: ResMut<Roller>,
    mut referee: Referee,
) {
    let unit = &view[id];
    // A phantasm that is harassed does as real troops would, or the call would show what it is.
    let feigns = unit.presence.illusory
        && unit.is_on_table()
        && matches!(cause, Cause::Harassed(_) | Cause::HarassedMidway(_));
    if !system::heeds_morale(unit) && !feigns {
        return;
    }
    let test = test(&view, unit, cause);
    let die = test.has_saving_throw().then(|| roller.die(SAVING_DIE));
    let effect = match test.reading(die) {
        Reading::Break => Effect::Flees,
        Reading::Fail if cause != Cause::Melee && unit.charging().is_some() => Effect::Halts,
        Reading::Fail => Effect::FallsBack,
        Reading::CarryOn => Effect::CarriesOn,
        Reading::Advance => {
            advance::plan(&view, unit, cause).map_or_else(Effect::Restrained, |_| Effect::Advances)
        }
    };
    let (spirit, heading) = (&mut morales.of(id).spirit, system::line_of_retreat(&view, unit));
    let straggler = Step::Detach((id, 1, Detachment::Stragglers));
    match effect {
        Effect::Flees => {
            (spirit.disordered, spirit.broken) = (true, true);
            let one_charge = unit.pace().charge.max(unit.march()).get() / unit.march().get().max(1.0);
            let moves =
                if is_skirmisher(unit.troop()) { one_charge } else { view.variants().day_of_battle.flight };
            referee.then_all([Step::Break(Break::new(id, FleeingKind::Rout, heading, moves)), straggler]);
            referee.then_all(banner::lost_with(&view, unit));
        }
        Effect::FallsBack => {
            referee.then_all([Step::FallBack((id, heading, 1.0)), straggler]);
            let again = std::mem::replace(&mut spirit.disordered, true) && cause != Cause::DisorderedAgain;
            referee.then_all(again.then_some(Step::Grade((id, Cause::DisorderedAgain))));
        }
        Effect::Advances => {
            referee.then_all(advance::plan(&view, unit, cause).map(Step::Move));
            referee.then(Step::FightAtOnce(id));
        }
        Effect::Halts | Effect::CarriesOn | Effect::Restrained(_) => {}
    }
    if matches!(effect, Effect::Flees | Effect::FallsBack | Effect::Halts) {
        activities.of(id).halt();
    }
    let carried_on = test.reading(die) == Reading::CarryOn || matches!(effect, Effect::Restrained(_));
    referee.report(BattleEvent::Morale(Event::Graded(Checked { unit: id, cause, test, die, effect })));
    if let Cause::Harassed(side) | Cause::HarassedMidway(side) = cause {
        referee.then(Step::SettleCall((side, carried_on)));
    }
}

/// Fleeing friends have run into it.
pub fn disorder(
    In((id, by)): In<(UnitId, UnitId)>,
    view: Res<View>,
    mut morales: Units<MoraleState>,
    mut referee: Referee,
) {
    if !system::heeds_morale(&view[id]) {
        return;
    }
    referee.report(BattleEvent::Morale(Event::Disordered { unit: id, by }));
    if std::mem::replace(&mut morales.of(id).spirit.disordered, true) {
        referee.then(Step::Grade((id, Cause::DisorderedAgain)));
    }
}

/// At the end of a turn. One with no move and no melee puts a unit back in order.
pub fn steady(_: In<()>, view: Res<View>, mut morales: Units<MoraleState>, mut referee: Referee) {
    for unit in view.in_order() {
        let spirit = &mut morales.of(unit.id).spirit;
        (spirit.lost_before, spirit.has_charged) = (unit.lost(), unit.history.charged.is_some());
        let busy = unit.in_melee() || unit.is_fleeing() || unit.activity.fought || unit.activity.halted;
        if spirit.disordered && !busy && !unit.activity.marched && unit.history.moved != Some(view.turn()) {
            (spirit.disordered, spirit.broken) = (false, false);
            referee.report(BattleEvent::Morale(Event::Steadied { unit: unit.id }));
        }
    }
}
