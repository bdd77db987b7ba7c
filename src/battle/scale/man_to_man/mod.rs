//! The man-to-man scale, where one figure is one man. Each is a unit of one figure, and uses the mass battle's turn,
//! movement and rates of fire. This module has the differences.

pub mod actions;
pub mod berserk;
pub mod blows;
pub mod charge;
pub mod creatures;
pub mod doors;
pub mod duels;
pub mod engagement;
pub mod fight;
pub mod healing;
pub mod morale;
pub mod refuse;
mod saved;
pub mod shooting;
pub mod walls;
pub mod wayfinding;

use super::man_to_man::engagement::Locking;
use crate::battle::core::agenda::lowest_id;
use crate::battle::core::check::ActionPlan;
use crate::battle::core::movement::Stride;
use crate::battle::core::prelude::*;
use crate::battle::core::scale::{ScaleFacts, ScaleRules, Straight};

steps! {
    ManToManStep:
    Lock(engagement::Locking) => engagement::lock; rolls(8, |_| 0),
    GoBerserk(UnitId) => berserk::go_berserk,
    Act((UnitId, Action)) => actions::act; rolls(40, |act| (act.1 == Action::BatterDoor).then_some(act.0.0)),
    OfferStepBack(UnitId) => refuse::offer_step_back,
    DrawBack(Pair) => refuse::refuse_melee,
    NextFight(()) => fight::next_fight,
    SquareUp(Vec<UnitId>) => fight::square_up,
    AskTarget((UnitId, Vec<UnitId>)) => fight::ask_target,
    NameTarget((UnitId, UnitId, Mark)) => fight::name_target,
    OfferParry((UnitId, Role)) => fight::offer_parry,
    Parry(Pair) => fight::parry,
    OrderBlows(Vec<UnitId>) => fight::order_blows,
    Exchange(Exchange) => blows::exchange,
    Strike(blows::Strike) => blows::strike; rolls(9, |strike| strike.unit.0),
    BreakWeapon(UnitId) => blows::break_weapon,
    Throw((UnitId, Option<UnitId>, bool)) => blows::throw; rolls(10, |input| input.0.0),
    EndRound(Vec<UnitId>) => fight::end_round,
    RunOn(UnitId) => charge::continue_charge,
    FightOn(UnitId) => charge::fight_on,
    CheckBand(Side) => morale::check_band; rolls(11, |side| *side as u32),
    Recover(()) => blows::recover,
    CreatureRound(Vec<UnitId>) => creatures::round; rolls(5, |units| lowest_id(units)),
    OfferHealing(UnitId) => healing::offer,
    Heal((UnitId, UnitId, u32)) => healing::heal,
}

/// How far short of engaging the firer a moving figure is when he is shot at.
const JUST_BEFORE: f64 = 0.02;

/// Whether a man is clear of walls after `gone` inches of his move.
fn is_in_the_open(view: &View, plan: &MovePlan, gone: f64) -> bool {
    let man = &view[plan.unit];
    Mover::of(view, man).closed_under(&man.layout.body(plan.pose_after(gone))).is_none()
}

pub struct ManToMan;

impl ScaleRules for ManToMan {
    fn facts(&self) -> &'static ScaleFacts {
        &ScaleFacts {
            zone_of_control: 3.0,
            melee_range: 3.0,
            after_movement: &[Phase::Missiles, Phase::Melee],
            // A skirmish side makes morale checks instead, up to two thirds dead.
            breaks_at_half: false,
            pools_volleys: false,
            turns_freely: true,
            walks_on_ramparts: true,
            stakes_always_bar: true,
            slides_into_contact: false,
            forced_move_ends_move: true,
            charges_all_met: false,
            has_standing_cavalry: false,
            reports_flanks: false,
        }
    }

    fn opening(&self) -> Vec<Step> {
        // Men who are set down within reach of each other begin locked.
        to_steps([ManToManStep::Lock(Locking::Any)])
    }

    fn before_moving(&self, view: &View, units: &[UnitId]) -> Vec<Step> {
        to_steps(units.iter().copied().filter(|&unit| view[unit].is_berserk()).map(ManToManStep::GoBerserk))
    }

    fn melee_phase(&self, view: &View) -> Vec<Step> {
        let mut steps = to_steps([ManToManStep::Lock(Locking::Any)]);
        steps.extend(Modules::before_melee(view));
        let clerics = view.ids(|unit| unit.man().is_some_and(|man| man.gifts.healing > 0));
        steps.extend(clerics.map(ManToManStep::OfferHealing).map(Step::from));
        steps.extend([Step::CheckCharges(None), ManToManStep::NextFight(()).into()]);
        steps
    }

    fn phase_ends(&self, view: &View, phase: Phase) -> Vec<Step> {
        let sides = view.sides_in_order();
        let checks =
            sides.into_iter().filter(|_| !matches!(phase, Phase::Orders(_))).map(ManToManStep::CheckBand);
        let all_have_moved = phase == Phase::Movement(sides[1]) || phase == Phase::RestOfMove;
        let archers = view.ids(|unit| all_have_moved && unit.troop().is_missile_troop());
        to_steps(checks.chain(archers.map(ManToManStep::OfferStepBack)))
    }

    fn turn_ends(&self) -> Vec<Step> {
        to_steps([ManToManStep::Recover(()), ManToManStep::Lock(Locking::TurnEnd)])
    }

    fn check(&self, _view: &View, decision: &Decision, order: &Order) -> Option<Legal<Vec<Step>>> {
        let step = match (&decision.question, order) {
            (Question::Heal { unit, patients }, &Order::Heal(patient, points)) => {
                let offered = patients.iter().any(|it| it.0 == patient && (1..=it.1).contains(&points));
                offered.then_some(ManToManStep::Heal((*unit, patient, points)))
            }
            (Question::Heal { .. }, Order::Done) => return Some(Ok(Vec::new())),
            (Question::Target { unit, choices }, &Order::Strike(foe, mark)) => {
                choices.contains(&(foe, mark)).then_some(ManToManStep::NameTarget((*unit, foe, mark)))
            }
            (Question::Offer(offer @ Offer::Parry { .. }), Order::Answer(true)) => {
                Some(ManToManStep::Parry(offer.units()))
            }
            (Question::Offer(offer @ Offer::Refuse { .. }), Order::Answer(true)) => {
                Some(ManToManStep::DrawBack(offer.units()))
            }
            _ => return None,
        };
        Some(step.map(|step| to_steps([step])).ok_or(Refusal::NotOffered))
    }

    fn plan_action(&self, view: &View, unit: &Unit, action: Action) -> Legal<ActionPlan> {
        actions::plan(view, unit, action)
    }

    fn act(&self, plan: &ActionPlan) -> Option<Step> {
        Some(ManToManStep::Act((plan.unit, plan.action)).into())
    }

    fn find_route(&self, mover: &Mover, before: &Route, place: Vector, allowance: Inches) -> Option<Route> {
        let Mover { view, unit, .. } = *mover;
        (!unit.is_aloft()).then(|| wayfinding::route_to(view, unit, before, place, allowance))
    }

    fn vault(&self, mover: &Mover, body: &Rect, direction: Vector) -> Option<(f64, Option<UnitId>)> {
        let far = walls::vault(mover, body, direction)?;
        let met = engagement::met_at(mover.view, mover.unit, &body.shifted(direction * far));
        Some((far, met.into_iter().map(|enemy| enemy.id).find(|&enemy| mover.unit.edge_on(enemy).is_none())))
    }

    fn ledge(&self, mover: &Mover, body: &Rect, direction: Vector, length: f64) -> Option<(f64, Stop)> {
        (!mover.unit.is_aloft()).then(|| walls::ledge(mover.view.ground(), body, direction, length))?
    }

    fn zone_ahead(&self, mover: &Mover, body: &Rect, line: Straight, enemy: &Unit) -> Option<f64> {
        engagement::zone_ahead(mover.view, mover.unit, body, (line.direction, line.open), enemy)
    }

    /// He stops in the zone, unless he was sent straight on to touch the man.
    fn stride(&self, mover: &Mover, body: &Rect, direction: Vector, length: f64, budget: f64) -> Stride {
        let stride = mover.stride(body, direction, length, budget);
        let Some(Stop::Zone(enemy)) = stride.stop else { return stride };
        let on = Mover { through_zones: true, ..*mover }.stride(body, direction, length, budget);
        if on.stop == Some(Stop::Enemy(enemy)) { Stride { stop: stride.stop, ..on } } else { stride }
    }

    fn is_closing_on(&self, unit: &Unit, enemy: &Unit) -> bool {
        let (body, zone) = (unit.body, enemy.zone.0.get());
        body.is_within(&enemy.body, zone)
            && body.sweep(body.forward, zone + body.width(), &enemy.body).is_some()
    }

    fn holds(&self, view: &View, unit: &Unit, enemy: &Unit) -> bool {
        unit.lock_with(enemy.id).is_none() && engagement::in_reach(view, unit, &unit.body, enemy)
    }

    fn is_in_reach(&self, view: &View, unit: &Unit, margin: f64, enemy: &Unit) -> bool {
        engagement::in_reach(view, unit, &Rect { half: unit.body.half + margin, ..unit.body }, enemy)
    }

    fn landing_places(&self, unit: &Unit, target: &Unit) -> Vec<Pose> {
        let (body, depth) = (target.body, unit.layout.depth());
        let (toward, apart) =
            (Angle::of(unit.body.center - body.center), body.half.x + depth / 2.0 + TOLERANCE / 2.0);
        let out = (0..24).map(|step| toward.turned(15.0 * f64::from(step)).forward());
        out.map(|out| Pose::centered(body.center + out * apart, Angle::of(-out), depth)).collect()
    }

    fn away_from(&self, unit: &Unit, enemy: &Unit) -> Angle {
        Angle::of(unit.body.center - enemy.body.center)
    }

    fn main_foe(&self, view: &View, unit: &Unit) -> Option<UnitId> {
        engagement::nearest_foe(view, unit).map(|foe| foe.id)
    }

    fn end_move(&self, mover: &Mover, plan: &mut MovePlan, face: Option<Angle>) {
        let Mover { view, unit, .. } = *mover;
        if plan.distance == Inches::ZERO {
            return;
        }
        // He ends facing the enemy who engages him, or else as ordered, or else facing the nearest enemy.
        let there = unit.at(plan.last());
        let met = engagement::met_at(view, unit, &there.body);
        let held_by =
            met.iter().find(|enemy| plan.stop == Some(Stop::Zone(enemy.id))).or(met.first()).copied();
        let toward = |enemy: &Unit| there.facing(enemy.body.center);
        let told = face.and_then(|facing| mover.pivot(there.pose, facing).ok());
        let end = held_by.map(toward).or(told).or(view.nearest_enemy(&there).map(toward));
        plan.go(end.unwrap_or(there.pose));
        plan.contact = held_by.map(|enemy| charge::contact(unit, plan.last(), enemy));
    }

    fn charge(&self, view: &View, unit: &Unit, target: &Unit, _aim: Option<Vector>) -> Legal<MovePlan> {
        charge::plan(view, unit, target, unit.pace().charge)
    }

    fn landing_contact(&self, _view: &View, unit: &Unit, pose: Pose, target: &Unit) -> Contact {
        charge::contact(unit, pose, target)
    }

    fn make_contact(&self, plan: &MovePlan) -> Option<Step> {
        self.after_forced_move(plan.unit)
    }

    fn after_forced_move(&self, unit: UnitId) -> Option<Step> {
        Some(ManToManStep::Lock(Locking::Move(unit)).into())
    }

    fn meet(&self, _view: &View, unit: &Unit) -> Option<Step> {
        self.after_forced_move(unit.id)
    }

    fn turn_to_face(&self, view: &View, unit: &Unit) -> Option<(Pose, Option<Ranks>)> {
        Some((unit.facing(view[unit.foes().next()?].body.center), None))
    }

    fn after_losses(&self, view: &View) -> Vec<Step> {
        let unhorsed = view.ids(|unit| unit.person.as_ref().is_some_and(|person| person.horse_struck));
        to_steps(unhorsed.map(|unit| ManToManStep::Throw((unit, None, true))))
    }

    fn refusal(&self, view: &View, unit: &Unit) -> Option<Pose> {
        refuse::plan(view, unit).map(|plan| plan.back_to)
    }

    fn shots_a_turn(&self, view: &View, unit: &Unit, kind: MissileKind, stood: bool) -> u32 {
        // Refusing a melee counts as moving, but an option allows a shot after his pass-through shot.
        let second = match unit.activity.refused {
            Some(_) => view.options().shoot_after_refusing && unit.activity.pass_through,
            None => stood,
        };
        shooting::archers(view, unit) * if kind == MissileKind::Bow && second { 2 } else { 1 }
    }

    fn aim(&self, view: &View, unit: &Unit, target: (&Unit, Mark), special: Option<Shooting>) -> Legal<Aim> {
        shooting::aim(view, unit, target, special)
    }

    fn thrown(&self, view: &View, unit: &Unit, charger: &Unit) -> Option<Shooting> {
        shooting::roll(view, unit, (charger, Mark::Man), false, None).ok()
    }

    /// If the half-way point is on a wall, he is shot at just before the wall.
    fn half_way(&self, view: &View, plan: &MovePlan) -> f64 {
        let middle = plan.distance.get() / 2.0;
        let mut places = (0..).map(|step| middle - f64::from(step) * 0.05).take_while(|&gone| gone > 0.0);
        places.find(|&gone| is_in_the_open(view, plan, gone)).unwrap_or(0.0)
    }

    fn early_shot(&self, view: &View, plan: &MovePlan) -> Option<f64> {
        let firer = &view[plan.contact?.enemy];
        let inside = firer.zone.0.get() - view[plan.unit].layout.body(plan.last()).distance(&firer.body);
        let gone = plan.distance.get() - inside - JUST_BEFORE;
        ((0.0..self.half_way(view, plan)).contains(&gone) && is_in_the_open(view, plan, gone)).then_some(gone)
    }

    fn pass_through_fire(&self, _view: &View, firing: &[UnitId], mover: UnitId) -> Vec<Step> {
        to_steps(firing.iter().map(|&unit| Step::PassThroughFire((unit, mover))))
    }
}
