//! Mercenaries, who may do nothing, strike for pay, go home, or change sides.

use crate::battle::prelude::*;
use crate::rules::Command;
use crate::rules::obedience::Mood;

/// At the start of a turn.
pub fn roll(
    In(id): In<UnitId>,
    view: Res<View>,
    (mut services, mut activities): (Units<Service>, Units<Activity>),
    mut roller: ResMut<Roller>,
    mut referee: Referee,
) {
    let (unit, service) = (&view[id], services.of(id));
    service.urge.take_if(|urge| matches!(*urge, Urge::Unpaid(until) if until < view.turn()));
    let exempt = unit.in_melee()
        || unit.is_fleeing()
        || unit.presence.illusory
        || view.turn() < service.next_roll
        || view.command(unit) == Command::Joined;
    if service.urge.is_none() && unit.is_on_table() && !exempt {
        let first = roller.d6();
        let dice: Vec<_> = [first].into_iter().chain((first == 6).then(|| roller.d6())).collect();
        match Mood::of(&dice, view.options()) {
            Mood::Obey => {}
            Mood::Content => service.next_roll = view.turn() + Mood::TURNS,
            Mood::Idle => activities.of(id).idle = true,
            Mood::WantPay => service.urge = Some(Urge::Unpaid(view.turn() + Mood::TURNS - 1)),
            Mood::Desert => service.urge = Some(Urge::Desert),
            Mood::ChangeSides => {
                service.turned = !service.turned;
                referee.then(Step::Reveal((id, crate::battle::fantasy::invisibility::Exposure::InTheOpen)));
            }
        }
        referee.report(BattleEvent::Mercenaries { unit: id, dice });
    }
    activities.of(id).idle |= matches!(service.urge, Some(Urge::Unpaid(_)));
}
