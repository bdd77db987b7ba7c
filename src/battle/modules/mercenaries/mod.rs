//! Mercenaries, who may do nothing, strike for pay, go home, or change sides.

mod saved;

use crate::battle::core::prelude::*;
use crate::rules::obedience::MercenaryResult;

steps! {
    MercenariesStep:
    PayMercenaries(UnitId) => roll; rolls(15, |unit| unit.0),
}

/// Mercenaries do not roll before this turn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct NextRoll(pub u32);

pub struct Plugin;

impl Hooks for Plugin {
    fn turn_begins(view: &View) -> Vec<Step> {
        let hired = view.on_table().filter(|unit| unit.troop().has(Ability::Mercenary));
        to_steps(hired.map(|unit| MercenariesStep::PayMercenaries(unit.id)))
    }

    fn play_back(table: &mut Rebuild, event: &BattleEvent) {
        if let BattleEvent::Module(ModuleEvent::Mercenaries(Event::Mercenaries { unit, dice })) = event {
            table.unit(*unit).allegiance.turned ^=
                MercenaryResult::of(dice, table.view.options()) == MercenaryResult::ChangeSides;
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Mercenaries { unit: UnitId, dice: Vec<u8> },
}

impl Reportable for Event {
    fn rule(&self) -> Rule {
        Rule::Mercenaries
    }

    fn acting_units(&self) -> [Option<UnitId>; 2] {
        let Self::Mercenaries { unit, .. } = *self;
        [Some(unit), None]
    }

    fn check_that_illusions_skip(&self) -> Option<([UnitId; 2], bool)> {
        let Self::Mercenaries { unit, dice } = self;
        Some(([*unit; 2], matches!(dice[..], [2..=5])))
    }
}

/// Rolls for a mercenary unit at the start of a turn.
pub fn roll(
    In(id): In<UnitId>,
    view: Res<View>,
    (mut allegiances, mut activities): (Units<Allegiance>, Units<Activity>),
    mut next_rolls: Units<NextRoll>,
    mut referee: Referee,
) {
    let (unit, allegiance) = (&view[id], allegiances.of(id));
    allegiance.impulse.take_if(|impulse| matches!(*impulse, Impulse::Unpaid(until) if until < view.turn()));
    let exempt = unit.in_melee()
        || unit.is_fleeing()
        || unit.presence.illusory
        || view.turn() < unit.modules.mercenaries.0
        || view.command(unit) == Command::Joined;
    if allegiance.impulse.is_none() && unit.is_on_table() && !exempt {
        let first = referee.dice.d6();
        let dice: Vec<_> = [first].into_iter().chain((first == 6).then(|| referee.dice.d6())).collect();
        match MercenaryResult::of(&dice, view.options()) {
            MercenaryResult::Obey => {}
            MercenaryResult::Content => next_rolls.of(id).0 = view.turn() + MercenaryResult::TURNS,
            MercenaryResult::Idle => activities.of(id).set_idle(),
            MercenaryResult::WantPay => {
                allegiance.impulse = Some(Impulse::Unpaid(view.turn() + MercenaryResult::TURNS - 1))
            }
            MercenaryResult::Desert => allegiance.impulse = Some(Impulse::Desert),
            MercenaryResult::ChangeSides => {
                allegiance.turned = !allegiance.turned;
                referee.then(Step::Reveal((id, Exposure::InTheOpen)));
            }
        }
        referee.report(Event::Mercenaries { unit: id, dice });
    }
    if let Some(Impulse::Unpaid(_)) = allegiance.impulse {
        activities.of(id).set_idle();
    }
}
