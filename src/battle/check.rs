//! The one judge of orders, shared by previews, the computer and the engine.

use crate::battle::deed::{self, Deed};
use crate::battle::fantasy::hatred;
use crate::battle::fantasy::invisibility::Exposure;
use crate::battle::field::peasants;
use crate::battle::morale::day_of_battle::harassing;
use crate::battle::movement::{self, MovePlan, charge, formation};
use crate::battle::prelude::*;
use crate::battle::skirmish::actions;
use crate::battle::war_round::{command, luck, targets};
use crate::battle::{Decision, Order, Shot, fire, magic, melee};
use crate::rules::options::Sequence;

/// What a legal order will do.
#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    Move(MovePlan),
    /// A change of formation, or a turn that costs more than is left of the move.
    Change(formation::ChangePlan),
    Act(actions::ActionPlan),
    Do(UnitId, Deed),
    RallyFacing(UnitId, Angle),
    FleeOn(UnitId),
    Answer(Answer),
}

/// The steps that follow from answering a question.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer(Vec<Step>);

fn own(view: &View, side: Side, id: UnitId) -> Result<&Unit, Refusal> {
    let unit = view.units.get(id.index()).filter(|unit| unit.is_alive()).ok_or(Refusal::NoSuchUnit)?;
    if unit.side() == side { Ok(unit) } else { Err(Refusal::NotYours) }
}

fn enemy(view: &View, side: Side, id: UnitId) -> Result<&Unit, Refusal> {
    let unit = view.units.get(id.index()).filter(|unit| unit.is_on_table()).ok_or(Refusal::NoSuchUnit)?;
    if unit.side() == side { Err(Refusal::NotAnEnemy) } else { Ok(unit) }
}

/// An order to one of a side's units, in that side's move.
pub(super) fn check_move(view: &View, side: Side, order: &Order) -> Result<Plan, Refusal> {
    let (own, enemy) = (|id| own(view, side, id), |id| enemy(view, side, id));
    let plan = match *order {
        Order::Do { unit, deed } => deed::plan(view, own(unit)?, deed),
        Order::Move { unit, ref route } => movement::plan_order(view, own(unit)?, route),
        Order::Charge { unit, target, aim } => {
            charge::plan(view, own(unit)?, enemy(target)?, aim.map(|aim| aim.vector())).map(Plan::Move)
        }
        Order::SplitMove { unit, ref route, target } => {
            fire::split_move::plan(view, own(unit)?, route, enemy(target)?).map(Plan::Move)
        }
        Order::Reform { unit, .. }
            if own(unit)?.is_paused() && view.options().sequence == Sequence::Simultaneous =>
        {
            Err(Refusal::AlreadyMoved)
        }
        Order::Reform { unit, formation, files } => {
            formation::plan(view, own(unit)?, Change::Formation { formation, files }).map(Plan::Change)
        }
        Order::Act { unit, action } => actions::plan(view, own(unit)?, action).map(Plan::Act),
        Order::Flee { unit } => match own(unit)? {
            unit if unit.in_melee() => Err(Refusal::InMelee),
            unit if unit.nerve.flight.is_some_and(|flight| flight.rallying) => Ok(Plan::FleeOn(unit.id)),
            _ => Err(Refusal::NotRallying),
        },
        _ => Err(Refusal::NotNow),
    }?;
    if let Plan::Move(plan) = &plan {
        hatred::allows(view, plan)?;
    }
    Ok(plan)
}

pub fn check(view: &View, order: &Order) -> Result<Plan, Refusal> {
    let Decision { side, question } = view.decision.as_ref().ok_or(Refusal::NotNow)?;
    let side = *side;
    let answer = |steps| Ok(Plan::Answer(Answer(steps)));
    match (question, order) {
        (Question::FirstOrLast, &Order::MoveFirst(first)) => {
            answer(vec![Step::SetFirstMover((if first { side } else { side.other() }, Some(side)))])
        }
        (Question::Move, Order::EndMove) => answer(Vec::new()),
        (_, &Order::Harass(unit)) => {
            let again = match question {
                _ if harassing::is_midway(view) => {
                    Step::Resume(Decision { side, question: question.clone() })
                }
                Question::Harass => Step::OfferHarassing(side),
                _ => Step::AskForMoves(side),
            };
            answer(vec![harassing::plan(view, side, unit)?, again])
        }
        (Question::Heal { unit, patients }, &Order::Heal(patient, points)) => {
            let offered = patients.iter().any(|it| it.0 == patient && (1..=it.1).contains(&points));
            answer(vec![offered.then_some(Step::Heal((*unit, patient, points))).ok_or(Refusal::NotOffered)?])
        }
        (Question::Command, Order::Dispatch(orders)) => answer(vec![command::plan(view, side, orders)?]),
        (Question::Command, Order::Targets(unit, enemies)) => {
            answer(vec![targets::plan(view, own(view, side, *unit)?, enemies)?])
        }
        (Question::Command, Order::Luck(boons)) => answer(vec![luck::plan(view, side, boons)?]),
        (Question::Heal { .. } | Question::Harass | Question::Command, Order::Done) => answer(Vec::new()),
        (Question::Move, _) => check_move(view, side, order),
        (Question::PassThrough { mover, shooters }, Order::PassThrough(chosen)) => {
            if chosen.iter().any(|unit| !shooters.contains(unit)) {
                return Err(Refusal::NotOffered);
            }
            let firing = shooters.iter().filter(|unit| chosen.contains(unit));
            answer(match view.scenario.is_skirmish() {
                true => firing.map(|&unit| Step::PassThroughFire((unit, *mover))).collect(),
                false => {
                    let pools = fire::pooling::at(view, &firing.copied().collect::<Vec<_>>(), *mover);
                    pools
                        .into_iter()
                        .map(|pool| Step::Volley((pool.units, *mover, super::Occasion::PassThrough)))
                        .collect()
                }
            })
        }
        (Question::Fire { artillery, declared }, Order::Fire(shots)) => {
            for (at, &shot) in shots.iter().enumerate() {
                let unit = own(view, side, shot.unit())?;
                let earlier = shots[..at].iter().filter(|other| other.unit() == unit.id).count() as u32;
                if earlier >= fire::shots_left(view, unit, *artillery)? {
                    return Err(Refusal::NoShotLeft);
                }
                match shot {
                    Shot::Volley { target, .. }
                    | Shot::AtHorse { target, .. }
                    | Shot::Enchanted { target, .. } => {
                        let aim =
                            enemy(view, side, target).and_then(|_| fire::missile::aim_shot(view, shot))?;
                        let several = shots.iter().filter(|other| other.unit() == unit.id).count() > 1;
                        Refusal::first([(several && aim.roll.takes_the_turn(), Refusal::OneShotOnly)])?
                    }
                    Shot::Aimed { at, .. } => fire::check_aim(view, unit, at)?,
                }
            }
            let next = (view.progress.first_mover == Some(side)).then_some(side.other());
            let declared = [declared.as_slice(), shots].concat();
            let hidden = shots.iter().map(|shot| shot.unit()).filter(|&unit| view[unit].is_hidden());
            let declare = Step::DeclareFire(fire::Declaring { side: next, artillery: *artillery, declared });
            answer(hidden.map(|unit| Step::Reveal((unit, Exposure::Attacked))).chain([declare]).collect())
        }
        (&Question::Offer(offer), &Order::Answer(yes)) => {
            answer(follow_offer(view, offer, yes).into_iter().collect())
        }
        (Question::NextMelee { melees }, Order::Pick(unit)) => {
            let units = melees.iter().find(|units| units.contains(unit)).ok_or(Refusal::NotOffered)?;
            answer(vec![Step::BeginRound(melee::round::Round::first(units.clone()))])
        }
        (Question::Assign { unit, enemies }, Order::Pick(enemy)) if enemies.contains(enemy) => {
            answer(vec![Step::Assign((*unit, *enemy))])
        }
        (Question::Target { unit, choices }, &Order::Strike(foe, mark)) if choices.contains(&(foe, mark)) => {
            answer(vec![Step::NameTarget((*unit, foe, mark))])
        }
        (&Question::Magic { unit }, &Order::Magic(magic)) => answer(magic::plan(view, &view[unit], magic)?),
        (Question::Baggage { places }, &Order::Choose(place)) => {
            answer(vec![Step::PlaceBaggage((side, *places.get(place as usize).ok_or(Refusal::NotOffered)?))])
        }
        (Question::Assign { .. }, Order::Pick(_)) | (Question::Target { .. }, Order::Strike(..)) => {
            Err(Refusal::NotOffered)
        }
        _ => Err(Refusal::NotNow),
    }
}

fn follow_offer(view: &View, offer: Offer, yes: bool) -> Option<Step> {
    let (unit, other) = offer.units();
    match offer {
        Offer::RunOn { .. } => Some(Step::ContinueCharge((unit, yes.then_some(other)))),
        _ if !yes => None,
        Offer::CounterCharge { .. } => Some(Step::CounterCharge((unit, other))),
        Offer::Parry { .. } => Some(Step::Parry((unit, other))),
        Offer::Counter { .. } => Some(Step::Counter((unit, other, None))),
        Offer::Refuse { .. } if view.scenario.is_skirmish() => Some(Step::DrawBack((unit, other))),
        Offer::Refuse { .. } => Some(Step::Refuse((unit, other))),
        Offer::Join { .. } => Some(Step::Join((unit, other))),
        Offer::LapRound { .. } => Some(Step::LapRound(unit)),
        Offer::Withdraw { .. } => {
            Some(Step::FallBack((unit, melee::away_from(view, &view[unit], other), 1.0)))
        }
    }
}

impl Plan {
    /// The unit that is being ordered.
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Move(MovePlan { unit, .. })
            | Self::Change(formation::ChangePlan { unit, .. })
            | Self::Act(actions::ActionPlan { unit, .. })
            | Self::Do(unit, _)
            | Self::RallyFacing(unit, _)
            | Self::FleeOn(unit) => Some(unit),
            Self::Answer(_) => None,
        }
    }

    /// What carries out a unit's order.
    pub(super) fn into_step(self) -> Option<Step> {
        Some(match self {
            Self::Answer(_) => return None,
            Self::Move(plan) => Step::Move(plan),
            Self::Change(plan) => Step::OrderChange((plan.unit, plan.change)),
            Self::Act(plan) => Step::Act((plan.unit, plan.action)),
            Self::Do(unit, deed) => Step::Do((unit, deed)),
            Self::RallyFacing(unit, facing) => Step::SetRallyFacing((unit, facing)),
            Self::FleeOn(unit) => Step::FleeOn(unit),
        })
    }

    pub(super) fn into_steps(self, view: &View) -> Vec<Step> {
        let again = self.unit().map(|unit| Step::AskForMoves(view[unit].side()));
        match self {
            Self::Answer(Answer(steps)) => steps,
            Self::Move(plan) if peasants::check_to_move(view, &plan).is_some() => {
                [Step::Persuade(plan)].into_iter().chain(again).collect()
            }
            order => order.into_step().into_iter().chain(again).collect(),
        }
    }
}
