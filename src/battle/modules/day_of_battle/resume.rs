//! Resuming a question that a harassing check interrupted. It is rebuilt, since the table may have changed.

use crate::battle::core::agenda::Agenda;
use crate::battle::core::fire::{self, Declaring, missile};
use crate::battle::core::prelude::*;
use crate::battle::modules::magic::MagicStep;
use crate::battle::scale::mass::MassStep;

/// The tolerance, in inches, for a move that was planned to end touching something.
const SLACK: f64 = 0.05;

fn can_still_be_made(view: &View, shot: Shot, artillery: bool) -> bool {
    let unit = &view[shot.unit()];
    let aimed = || match shot {
        Shot::Aimed { at, .. } => fire::check_aim(view, unit, at).is_ok(),
        _ => missile::aim_shot(view, shot).is_ok(),
    };
    unit.is_on_table() && fire::shots_left(view, unit, artillery).is_ok() && aimed()
}

fn is_clear(view: &View, unit: &Unit, path: &[Pose]) -> bool {
    let as_mover = Mover { formed: false, ..Mover::of(view, unit) };
    path.windows(2).all(|leg| {
        let [from, to] = [leg[0], leg[1]].map(|pose| unit.layout.body(pose));
        let (way, length) = (to.center - from.center).normalize_and_length();
        as_mover.room_for(&to).is_ok()
            && (length < SLACK || as_mover.clear_run(&from, way, length).0 > length - SLACK)
    })
}

fn offer_again(view: &View, offer: Offer) -> Option<Step> {
    let pair @ (unit, other) = offer.units();
    view[unit].is_on_table().then_some(())?;
    Some(match offer {
        Offer::Refuse { .. } => MassStep::OfferRefusal(unit).into(),
        Offer::Join { .. } => MassStep::OfferJoin(unit).into(),
        Offer::LapRound { .. } => MassStep::OfferLap(unit).into(),
        Offer::RunOn { .. } => MassStep::OfferRunOn(unit).into(),
        _ if !view[other].is_on_table() => return None,
        Offer::CounterCharge { .. } => Step::OfferCounterCharge(pair),
        Offer::Withdraw { .. } => Step::OfferWithdrawal(pair),
        Offer::Counter { .. } => MagicStep::OfferCounter(pair).into(),
        // Day of Battle is not played man to man.
        Offer::Parry { .. } => return None,
    })
}

pub fn resume(
    In(Decision { side, question }): In<Decision>,
    view: Res<View>,
    mut activities: Units<Activity>,
    mut agenda: ResMut<Agenda>,
) {
    let step = match question {
        Question::PassThrough { mover, .. } => {
            // If a unit has fallen back into the rest of the mover's path, the mover stops here.
            let rest = agenda.stack.iter().enumerate().rev().find_map(|(at, step)| match step {
                Step::Travel(travel) => Some((at, travel.path_of(mover)?)),
                _ => None,
            });
            if let Some((at, _)) = rest.filter(|rest| !is_clear(&view, &view[mover], rest.1)) {
                agenda.stack.remove(at);
                activities.of(mover).halt();
            }
            Some(Step::OfferPassThrough(mover))
        }
        Question::Fire { artillery, mut declared } => {
            declared.retain(|&shot| can_still_be_made(&view, shot, artillery));
            Some(Step::DeclareFire(Declaring { side: Some(side), artillery, declared }))
        }
        Question::Offer(offer) => offer_again(&view, offer),
        Question::Assign { unit, .. } => Some(MassStep::OfferAssignment(unit).into()),
        Question::Magic { unit } => Some(MagicStep::OfferMagic(unit).into()),
        // The step that asks this question is already back on the agenda.
        Question::NextMelee { .. } => None,
        Question::FirstOrLast
        | Question::Move
        | Question::Target { .. }
        | Question::Baggage { .. }
        | Question::Heal { .. }
        | Question::Harass
        | Question::Module(_)
        | Question::Command => {
            agenda.decision = Some(Decision { side, question });
            None
        }
    };
    agenda.queued.extend(step);
}
