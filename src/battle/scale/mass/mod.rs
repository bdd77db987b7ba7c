//! The mass battle, where one figure is 20 men and units fight in ranks.

pub mod aftermath;
pub mod approach;
pub mod contact;
pub mod continuation;
pub mod cover;
pub mod join;
pub mod lap_round;
pub mod post_melee;
pub mod refuse;
pub mod round;
mod saved;
pub mod shooting;
pub mod slide;

use crate::battle::core::agenda::lowest_id;
use crate::battle::core::check::ActionPlan;
use crate::battle::core::fire::pooling;
use crate::battle::core::melee::fighters;
use crate::battle::core::movement;
use crate::battle::core::prelude::*;
use crate::battle::core::scale::{ScaleFacts, ScaleRules, Straight};

steps! {
    MassStep:
    Engage(Pair) => contact::engage,
    Close((UnitId, Contact)) => contact::close,
    Meet((UnitId, Contact)) => contact::meet,
    CloseUp(Pair) => contact::close_up,
    OfferRunOn(UnitId) => continuation::offer_run_on,
    ContinueCharge((UnitId, Option<UnitId>)) => continuation::continue_charge,
    AfterRunOn(UnitId) => continuation::after_run_on,
    OfferRefusal(UnitId) => refuse::offer_refusal,
    Refuse(Pair) => refuse::refuse_melee,
    OfferJoin(UnitId) => join::offer_join,
    Join(Pair) => join::join_melee,
    NextMelee(()) => round::next_melee,
    BeginRound(round::Round) => round::begin_round,
    OfferLap(UnitId) => lap_round::offer_lap,
    LapRound(UnitId) => lap_round::lap_round,
    OfferAssignment(UnitId) => round::offer_assignment,
    Assign(Pair) => round::assign,
    Fight(round::Round) => round::fight; rolls(5, |round| lowest_id(&round.units)),
    PostMelee(round::Report) => post_melee::post_melee_morale; rolls(6, |report| report.parts.iter().map(|part| part.unit.0).min()),
    AfterRound(round::Report) => aftermath::after_round,
}

pub struct Mass;

impl ScaleRules for Mass {
    fn facts(&self) -> &'static ScaleFacts {
        &ScaleFacts {
            zone_of_control: 1.0,
            melee_range: 0.0,
            after_movement: &[Phase::Artillery, Phase::Missiles, Phase::Melee],
            breaks_at_half: true,
            pools_volleys: true,
            turns_freely: false,
            walks_on_ramparts: false,
            stakes_always_bar: false,
            slides_into_contact: true,
            forced_move_ends_move: false,
            charges_all_met: true,
            has_standing_cavalry: true,
            reports_flanks: true,
        }
    }

    fn melee_phase(&self, view: &View) -> Vec<Step> {
        let mut steps = to_steps(view.ids(|unit| unit.lost() > 0).map(Step::CheckCasualties));
        steps.extend(view.ids(|unit| unit.charging().is_some()).flat_map(Modules::after_charge));
        steps.extend(Modules::before_melee(view));
        if view.on_table().any(|unit| unit.in_melee() || unit.charging().is_some()) {
            steps.extend(view.ids(Unit::in_melee).map(MassStep::OfferRefusal).map(Step::from));
            steps.push(Step::CheckCharges(None));
            steps.extend(view.ids(|_| true).map(MassStep::OfferJoin).map(Step::from));
            steps.push(MassStep::NextMelee(()).into());
            steps.extend(view.ids(|_| true).map(Step::CheckCasualties));
        }
        steps
    }

    fn check(&self, _view: &View, decision: &Decision, order: &Order) -> Option<Legal<Vec<Step>>> {
        let step = match (&decision.question, order) {
            (Question::NextMelee { melees }, Order::Pick(unit)) => melees
                .iter()
                .find(|units| units.contains(unit))
                .map(|units| MassStep::BeginRound(round::Round::first(units.clone()))),
            (Question::Assign { unit, enemies }, Order::Pick(enemy)) => {
                enemies.contains(enemy).then_some(MassStep::Assign((*unit, *enemy)))
            }
            (&Question::Offer(offer), &Order::Answer(yes)) => Some(match offer {
                Offer::RunOn { unit, other } => MassStep::ContinueCharge((unit, yes.then_some(other))),
                Offer::Refuse { .. } if yes => MassStep::Refuse(offer.units()),
                Offer::Join { .. } if yes => MassStep::Join(offer.units()),
                Offer::LapRound { unit, .. } if yes => MassStep::LapRound(unit),
                _ => return None,
            }),
            _ => return None,
        };
        Some(step.map(|step| to_steps([step])).ok_or(Refusal::NotOffered))
    }

    fn plan_action(&self, _view: &View, unit: &Unit, _action: Action) -> Legal<ActionPlan> {
        movement::free_to_move(unit).and(Err(Refusal::NotNow))
    }

    fn zone_ahead(&self, _mover: &Mover, body: &Rect, line: Straight, enemy: &Unit) -> Option<f64> {
        body.sweep_to_within(line.direction, line.length, &enemy.body, enemy.zone.0.get())
    }

    fn holds(&self, _view: &View, unit: &Unit, enemy: &Unit) -> bool {
        enemy.body.touches(&unit.body) && enemy.is_aloft() == unit.is_aloft()
    }

    fn is_in_reach(&self, _view: &View, unit: &Unit, margin: f64, enemy: &Unit) -> bool {
        enemy.body.is_within(&unit.body, unit.zone.0.get() + margin)
    }

    fn landing_places(&self, _unit: &Unit, target: &Unit) -> Vec<Pose> {
        let along_edge = |edge| {
            let (out, middle) = (target.body.normal(edge), target.body.middle_of(edge));
            [0.0, 0.5, -0.5, 0.9, -0.9].map(|part| {
                Pose::new(middle + out.perp() * target.body.extent(out.perp()) * part, Angle::of(-out))
            })
        };
        Aspect::ALL.into_iter().flat_map(along_edge).collect()
    }

    fn away_from(&self, unit: &Unit, enemy: &Unit) -> Angle {
        Angle::of(-unit.body.normal(unit.edge_on(enemy.id).unwrap_or_default()))
    }

    /// The enemy with the most figures in contact.
    fn main_foe(&self, view: &View, unit: &Unit) -> Option<UnitId> {
        let pressing = |foe: UnitId| {
            let opponents = fighters::opponents(view, &view[foe], &[unit]);
            opponents.iter().filter(|choices| !choices.is_empty()).count()
        };
        unit.foes().min_by_key(|&foe| std::cmp::Reverse(pressing(foe)))
    }

    fn end_move(&self, mover: &Mover, plan: &mut MovePlan, _face: Option<Angle>) {
        if let Some(Stop::Zone(enemy)) = plan.stop
            && let Ok(slide) = slide::after(mover, plan, enemy)
        {
            plan.contact = Some(slide.contact);
            plan.distance +=
                Inches::new(mover.unit.layout.body(plan.last()).distance(&mover.view[enemy].body));
            plan.spent += Inches::new(slide.cost).min(plan.unspent());
        }
    }

    fn charge(&self, view: &View, unit: &Unit, target: &Unit, aim: Option<Vector>) -> Legal<MovePlan> {
        // A lone creature has no ranks to wheel.
        let curve = if unit.troop().is_lone() { 180.0 } else { approach::CURVE };
        approach::approach(Mover::charging(view, unit), target, unit.pace().charge, curve, aim)
    }

    fn landing_contact(&self, view: &View, unit: &Unit, pose: Pose, target: &Unit) -> Contact {
        let edge = target.body.sector(pose.at());
        let from_ahead = target.body.side_struck_from(unit.pose.at()) == Aspect::Front;
        let as_front = edge != Aspect::Front && (from_ahead || contact::is_guarded(view, target, edge));
        Contact { enemy: target.id, edge, pose, began: unit.pose.front, as_front }
    }

    fn make_contact(&self, plan: &MovePlan) -> Option<Step> {
        Some(MassStep::Close((plan.unit, plan.contact?)).into())
    }

    fn meet(&self, view: &View, unit: &Unit) -> Option<Step> {
        let zone = unit.zone.0.get();
        let near =
            view.opponents_near(unit, unit.body, zone).filter(|enemy| enemy.body.is_within(&unit.body, zone));
        let nearest = near.min_by_key(|enemy| enemy.gap_to(unit));
        Some(MassStep::Engage((unit.id, nearest?.id)).into())
    }

    fn turn_to_face(&self, view: &View, unit: &Unit) -> Option<(Pose, Option<Ranks>)> {
        contact::turn_to_face(view, unit)
    }

    fn close_gaps(&self, unit: &Unit) -> Vec<Step> {
        to_steps(unit.foes().map(|foe| MassStep::CloseUp((foe, unit.id))))
    }

    fn refusal(&self, view: &View, unit: &Unit) -> Option<Pose> {
        refuse::plan(view, unit).map(|plan| plan.back_to)
    }

    fn shots_a_turn(&self, _view: &View, _unit: &Unit, kind: MissileKind, stood: bool) -> u32 {
        if kind == MissileKind::Bow && stood { 2 } else { 1 }
    }

    fn aim(&self, view: &View, unit: &Unit, target: (&Unit, Mark), special: Option<Shooting>) -> Legal<Aim> {
        shooting::aim(view, unit, target, special)
    }

    fn thrown(&self, view: &View, unit: &Unit, charger: &Unit) -> Option<Shooting> {
        let throwers = unit.strength().min(2 * unit.layout.files);
        let volley = Volley::new(view.tables(), throwers, MissileKind::Thrown, charger.spec.armor)
            .led(view.command(unit), view.options());
        (!charger.troop().is_commander())
            .then(|| Shooting::Volley(pooling::in_succession(view, [unit, charger], volley, Unit::in_melee)))
    }

    fn pass_through_fire(&self, view: &View, firing: &[UnitId], mover: UnitId) -> Vec<Step> {
        let pools = pooling::at(view, firing, mover).into_iter();
        pools.map(|pool| Step::Volley((pool.units, mover, FireTiming::PassThrough))).collect()
    }
}
