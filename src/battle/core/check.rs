//! Validates orders. Previews, the computer and the engine all use this code.

use super::movement::{self, charge, formation};
use super::prelude::*;
use super::{fire, melee, special_move};

/// What a legal order will do.
#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    Move(MovePlan),
    /// A change of formation, or a turn that costs more than is left of the move.
    Change(formation::ChangePlan),
    Act(ActionPlan),
    Do(UnitId, SpecialMove),
    RallyFacing(UnitId, Angle),
    FleeOn(UnitId),
    Answer(Answer),
}

/// The steps that follow from answering a question.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer(Vec<Step>);

pub fn own(view: &View, side: Side, id: UnitId) -> Legal<&Unit> {
    let unit = view.units.get(id.index()).filter(|unit| unit.is_alive()).ok_or(Refusal::NoSuchUnit)?;
    if unit.side() == side { Ok(unit) } else { Err(Refusal::NotYours) }
}

fn enemy(view: &View, side: Side, id: UnitId) -> Legal<&Unit> {
    let unit = view.unit_on_table(id)?;
    refuse_if(unit.side() == side, Refusal::NotAnEnemy)?;
    refuse_if(
        unit.spec.is_wagon,
        Refusal::Module("A wagon is not attacked. Move up to touch it, and take it"),
    )?;
    Ok(unit)
}

/// Validates an order to one of a side's units during that side's move.
pub fn check_move(view: &View, side: Side, order: &Order) -> Legal<Plan> {
    let (own, enemy) = (|id| own(view, side, id), |id| enemy(view, side, id));
    let plan = match *order {
        Order::Do { unit, special_move } => special_move::plan(view, own(unit)?, special_move),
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
        Order::Act { unit, action } => view.scale().plan_action(view, own(unit)?, action).map(Plan::Act),
        Order::Flee { unit } => match own(unit)? {
            unit if unit.in_melee() => Err(Refusal::InMelee),
            unit if unit.morale.fleeing.is_some_and(|fleeing| fleeing.rallying) => Ok(Plan::FleeOn(unit.id)),
            _ => Err(Refusal::NotRallying),
        },
        _ => Err(Refusal::NotNow),
    }?;
    if let Plan::Move(plan) = &plan {
        Modules::allows_move(view, plan)?;
    }
    Ok(plan)
}

pub fn check(view: &View, order: &Order) -> Legal<Plan> {
    let decision @ Decision { side, question } = view.decision.as_ref().ok_or(Refusal::NotNow)?;
    let side = *side;
    let answer = |steps| Ok(Plan::Answer(Answer(steps)));
    if let Some(steps) =
        Modules::check(view, decision, order).or_else(|| view.scale().check(view, decision, order))
    {
        return answer(steps?);
    }
    match (question, order) {
        (Question::FirstOrLast, &Order::MoveFirst(first)) => {
            answer(vec![Step::SetFirstMover((if first { side } else { side.other() }, Some(side)))])
        }
        (Question::Move, Order::EndMove) => answer(Vec::new()),
        (Question::Move, _) => check_move(view, side, order),
        (Question::PassThrough { mover, shooters }, Order::PassThrough(chosen)) => {
            refuse_if(chosen.iter().any(|unit| !shooters.contains(unit)), Refusal::NotOffered)?;
            let firing: Vec<_> = shooters.iter().copied().filter(|unit| chosen.contains(unit)).collect();
            answer(view.scale().pass_through_fire(view, &firing, *mover))
        }
        (Question::Fire { artillery, declared }, Order::Fire(shots)) => {
            for (at, &shot) in shots.iter().enumerate() {
                let unit = own(view, side, shot.unit())?;
                let earlier = shots[..at].iter().filter(|other| other.unit() == unit.id).count() as u32;
                refuse_if(earlier >= fire::shots_left(view, unit, *artillery)?, Refusal::NoShotLeft)?;
                match shot {
                    Shot::Volley { target, .. }
                    | Shot::AtHorse { target, .. }
                    | Shot::Enchanted { target, .. } => {
                        enemy(view, side, target)?;
                        let aim = fire::missile::aim_shot(view, shot)?;
                        let several = shots.iter().filter(|other| other.unit() == unit.id).count() > 1;
                        refuse_if(several && aim.roll.takes_the_turn(), Refusal::OneShotOnly)?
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
        (&Question::Offer(Offer::CounterCharge { unit, other }), Order::Answer(true)) => {
            answer(vec![Step::CounterCharge((unit, other))])
        }
        (&Question::Offer(Offer::Withdraw { unit, other }), Order::Answer(true)) => {
            answer(vec![Step::FallBack((unit, melee::away_from(view, &view[unit], other), 1.0))])
        }
        (Question::Offer(_), Order::Answer(false)) => answer(Vec::new()),
        _ => Err(Refusal::NotNow),
    }
}

impl Plan {
    /// The unit that is being ordered.
    pub fn unit(&self) -> Option<UnitId> {
        match *self {
            Self::Move(MovePlan { unit, .. })
            | Self::Change(formation::ChangePlan { unit, .. })
            | Self::Act(ActionPlan { unit, .. })
            | Self::Do(unit, _)
            | Self::RallyFacing(unit, _)
            | Self::FleeOn(unit) => Some(unit),
            Self::Answer(_) => None,
        }
    }

    /// The step that carries out a unit's order.
    pub fn into_step(self, view: &View) -> Option<Step> {
        Some(match self {
            Self::Answer(_) => return None,
            Self::Move(plan) => Step::Move(plan),
            Self::Change(plan) => Step::OrderChange((plan.unit, plan.change)),
            Self::Act(plan) => return view.scale().act(&plan),
            Self::Do(unit, special_move) => Step::Do((unit, special_move)),
            Self::RallyFacing(unit, facing) => Step::SetRallyFacing((unit, facing)),
            Self::FleeOn(unit) => Step::FleeOn(unit),
        })
    }

    pub fn into_steps(self, view: &View) -> Vec<Step> {
        let again = self.unit().map(|unit| Step::AskForMoves(view[unit].side()));
        match self {
            Self::Answer(Answer(steps)) => steps,
            Self::Move(plan) => {
                let step = Modules::instead_of_move(view, &plan).unwrap_or(Step::Move(plan));
                [step].into_iter().chain(again).collect()
            }
            order => order.into_step(view).into_iter().chain(again).collect(),
        }
    }
}

/// A single figure's planned action, with the resulting state of the man and of any door.
#[derive(Clone, Debug, PartialEq)]
pub struct ActionPlan {
    pub unit: UnitId,
    pub action: Action,
    pub cost: Inches,
    pub pose: Pose,
    pub person: Person,
    /// The door that it opens.
    pub door: Option<u32>,
}

impl ActionPlan {
    /// Pays for the action. He keeps the unused fraction of his move, at his new movement rate.
    pub fn pay(&self, unit: &Unit, activity: &mut Activity) {
        let pace =
            unit.spec.troop_when(self.person.man.mount.is_some()).pace.march.get() / unit.march().get();
        activity.drilled = (activity.drilled + self.cost).times(pace);
        (activity.spent, activity.marched) = (activity.spent.times(pace), false);
    }
}
