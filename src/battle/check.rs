//! The one judge of orders, shared by previews, the computer and the engine.

use super::movement::{self, MovePlan, charge, formation};
use super::prelude::*;
use super::{Decision, Order, fire, melee};

/// What a legal order will do.
#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    Move(MovePlan),
    /// A change of formation, or a turn that costs more than is left of the move.
    Change(formation::ChangePlan),
    RallyFacing(UnitId, Angle),
    FleeOn(UnitId),
    Answer(Answer),
}

/// The steps that follow from answering a question.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer(Vec<Step>);

pub fn check(view: &View, order: &Order) -> Result<Plan, Refusal> {
    let Decision { side, question } = view.decision.as_ref().ok_or(Refusal::NotNow)?;
    let side = *side;
    let own = |id: UnitId| match view.units.get(id.index()).filter(|unit| unit.is_alive()) {
        Some(unit) if unit.side() == side => Ok(unit),
        Some(_) => Err(Refusal::NotYours),
        None => Err(Refusal::NoSuchUnit),
    };
    let enemy = |id: UnitId| match view.units.get(id.index()).filter(|unit| unit.is_standing()) {
        Some(unit) if unit.side() != side => Ok(unit),
        Some(_) => Err(Refusal::NotAnEnemy),
        None => Err(Refusal::NoSuchUnit),
    };
    let answer = |steps| Ok(Plan::Answer(Answer(steps)));
    match (question, order) {
        (Question::FirstOrLast, &Order::MoveFirst(first)) => {
            answer(vec![Step::SetFirstMover((if first { side } else { side.other() }, Some(side)))])
        }
        (Question::Move, Order::Move { unit, route }) => movement::plan_order(view, own(*unit)?, route),
        (Question::Move, &Order::Charge { unit, target, aim }) => {
            charge::plan(view, own(unit)?, enemy(target)?, aim.map(|aim| aim.vector())).map(Plan::Move)
        }
        (Question::Move, Order::SplitMove { unit, route, target }) => {
            fire::split_move::plan(view, own(*unit)?, route, enemy(*target)?).map(Plan::Move)
        }
        (Question::Move, &Order::Reform { unit, formation, files }) => {
            formation::plan(view, own(unit)?, Change::Formation { formation, files }).map(Plan::Change)
        }
        (Question::Move, &Order::Flee { unit }) => match own(unit)? {
            unit if unit.in_melee() => Err(Refusal::InMelee),
            unit if unit.nerve.flight.is_some_and(|flight| flight.rallying) => Ok(Plan::FleeOn(unit.id)),
            _ => Err(Refusal::NotRallying),
        },
        (Question::Move, Order::EndMove) => answer(Vec::new()),
        (Question::PassThrough { mover, shooters }, Order::PassThrough(chosen)) => {
            if chosen.iter().any(|unit| !shooters.contains(unit)) {
                return Err(Refusal::NotOffered);
            }
            let firing = shooters.iter().filter(|unit| chosen.contains(unit));
            answer(firing.map(|&unit| Step::PassThroughFire((unit, *mover))).collect())
        }
        (Question::Fire { artillery, declared }, Order::Fire(shots)) => {
            for (at, &shot) in shots.iter().enumerate() {
                let unit = own(shot.unit())?;
                let earlier = shots[..at].iter().filter(|other| other.unit() == unit.id).count() as u32;
                if earlier >= fire::shots_left(view, unit, *artillery)? {
                    return Err(Refusal::NoShotLeft);
                }
                match shot {
                    super::Shot::Volley { target, .. } => {
                        fire::missile::aim(view, unit, enemy(target)?).map(drop)?
                    }
                    super::Shot::Aimed { at, .. } => fire::check_aim(view, unit, at)?,
                }
            }
            let next = (view.progress.first_mover == Some(side)).then_some(side.other());
            let declared = [declared.as_slice(), shots].concat();
            answer(vec![Step::DeclareFire(fire::Declaring { side: next, artillery: *artillery, declared })])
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
        (Question::Assign { .. }, Order::Pick(_)) => Err(Refusal::NotOffered),
        _ => Err(Refusal::NotNow),
    }
}

fn follow_offer(view: &View, offer: Offer, yes: bool) -> Option<Step> {
    let (unit, other) = offer.units();
    match offer {
        Offer::RunOn { .. } => Some(Step::ContinueCharge((unit, yes.then_some(other)))),
        _ if !yes => None,
        Offer::CounterCharge { .. } => Some(Step::CounterCharge((unit, other))),
        Offer::Refuse { .. } => Some(Step::Refuse((unit, other))),
        Offer::Join { .. } => Some(Step::Join((unit, other))),
        Offer::LapRound { .. } => Some(Step::LapRound(unit)),
        Offer::Withdraw { .. } => Some(Step::FallBack((unit, melee::away_from(&view[unit], other), 1.0))),
    }
}

impl Plan {
    pub(super) fn into_steps(self, view: &View) -> Vec<Step> {
        let (unit, step) = match self {
            Self::Answer(Answer(steps)) => return steps,
            Self::Move(plan) => (plan.unit, Step::Move(plan)),
            Self::Change(plan) => (plan.unit, Step::OrderChange((plan.unit, plan.change))),
            Self::RallyFacing(unit, facing) => (unit, Step::SetRallyFacing((unit, facing))),
            Self::FleeOn(unit) => (unit, Step::FleeOn(unit)),
        };
        vec![step, Step::AskForMoves(view[unit].side())]
    }
}
