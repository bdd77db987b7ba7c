//! Turns pointer input into selections, previews and orders.

mod besieging;
mod grouping;

use bevy_egui::egui::{CursorIcon, PointerButton, Response};

use super::Camera;
use crate::ai::melee_choices;
use crate::battle::core::fire::{self, missile};
use crate::battle::modules::war_round::command;
use crate::battle::{Plan, check};
use crate::ui::controls::{Tool, unit_at};
use crate::ui::group::{self, Group};
use crate::ui::prelude::*;
use grouping::Handled;

/// How far outside a base, in inches, still counts as on it. A finger is allowed more than a mouse.
fn grace(response: &Response, camera: &Camera) -> f64 {
    let points = if response.ctx.input(|input| input.has_touch_screen()) { 14.0 } else { 5.0 };
    f64::from(points / camera.scale())
}

/// What the pointer did on the table in this frame.
struct Gesture {
    at: Option<Vector>,
    /// The press position, if a drag began in this frame.
    began: Option<Vector>,
    clicked: bool,
    released: bool,
    shift: bool,
    grace: f64,
    /// Points to an inch.
    scale: f32,
}

fn pointer(response: &Response, camera: &Camera) -> Option<Vector> {
    let point = response.interact_pointer_pos().or(response.hover_pos());
    point.filter(|&point| response.rect.contains(point)).map(|point| camera.place(point))
}

/// The unit under the pointer.
pub fn unit_under(view: &View, response: &Response, camera: &Camera) -> Option<UnitId> {
    unit_at(view, pointer(response, camera)?, grace(response, camera)).map(|unit| unit.id)
}

/// The state of the current mouse press.
#[derive(Default)]
pub struct Press {
    /// Whether this press skipped an animation. If so, its release is not a click, though it may still drag.
    skipped: bool,
    dragging: bool,
}

impl Press {
    pub fn handle(
        &mut self,
        ui: &Ui,
        response: &Response,
        camera: &Camera,
        session: &mut Session,
        controls: &mut Controls,
    ) {
        let (pressed, origin, shift) = ui.input(|input| {
            (input.pointer.primary_pressed(), input.pointer.press_origin(), input.modifiers.shift)
        });
        let waiting = session.decision().is_none();
        if pressed {
            *self = Self { skipped: waiting, dragging: false };
            if !session.is_waiting() && response.contains_pointer() && ui.is_enabled() {
                session.skip();
            }
        }
        let begins = !waiting
            && response.dragged_by(PointerButton::Primary)
            && !std::mem::replace(&mut self.dragging, true);
        let gesture = Gesture {
            at: pointer(response, camera),
            began: origin.filter(|_| begins).map(|point| camera.place(point)),
            clicked: response.clicked() && !self.skipped,
            released: response.drag_stopped_by(PointerButton::Primary) && (!self.skipped || self.dragging),
            shift,
            grace: grace(response, camera),
            scale: camera.scale(),
        };
        respond(ui, response, &gesture, session, controls);
    }
}

fn respond(ui: &Ui, response: &Response, gesture: &Gesture, session: &mut Session, controls: &mut Controls) {
    let view = session.shown();

    controls.pointer = gesture.at;
    let Some(decision) = session.decision() else { return };
    if response.secondary_clicked() {
        controls.cancel(view);
    }
    let is_for_a_siege =
        matches!(decision.question, Question::Move | Question::Module(_)) && !controls.harassing;
    match is_for_a_siege.then(|| besieging::handle(view, decision.side, gesture, controls)).flatten() {
        Some(Ok(orders)) if orders.is_empty() => return,
        Some(Ok(orders)) => return session.order_group(orders),
        Some(Err(why)) => return session.tell(why),
        None => {}
    }
    let outcome = match &decision.question {
        question if *question == Question::Harass || controls.harassing => {
            let order = controls.hovered.filter(|_| gesture.clicked).map(Order::Harass);
            order.map(|order| check(view, &order).map(|_| order).map_err(|why| format!("{why}.")))
        }
        Question::Command => commanding(view, decision, gesture, controls),
        Question::Heal { patients, .. } => {
            let patient =
                patients.iter().find(|patient| gesture.clicked && controls.hovered == Some(patient.0));
            patient.map(|&(patient, points)| Ok(Order::Heal(patient, points)))
        }
        Question::Move => {
            controls.group.review_last_move(session);
            match grouping::handle(view, decision.side, gesture, controls) {
                Handled::Yes => None,
                Handled::Give => return controls.group.give(session),
                Handled::No => moving(view, decision, gesture, controls),
            }
        }
        Question::Fire { artillery, .. } => {
            aiming(view, decision, *artillery, gesture, controls);
            None
        }
        Question::NextMelee { melees: choices } => pick(gesture, controls, &choices.concat()),
        Question::Assign { enemies, .. } => pick(gesture, controls, enemies),
        Question::Target { unit, choices } => {
            let at_him: Vec<_> =
                choices.iter().copied().filter(|choice| controls.hovered == Some(choice.0)).collect();
            let best = (gesture.clicked && !at_him.is_empty())
                .then(|| melee_choices::best_target(view, &view[*unit], &at_him));
            best.map(|(foe, mark)| Ok(Order::Strike(foe, mark)))
        }
        Question::PassThrough { shooters, .. } => {
            if let Some(unit) = controls.hovered.filter(|unit| gesture.clicked && shooters.contains(unit)) {
                controls.toggle_shooter(unit);
            }
            None
        }
        &Question::Magic { unit } => {
            controls.spell_selection.point(view, &view[unit], gesture.at, controls.hovered);
            let trial = controls.spell_selection.trial.clone().filter(|_| gesture.clicked);
            trial.map(|(magic, allowed)| {
                allowed.map(|()| Order::Magic(magic)).map_err(|why| why.words(view.scenario.scale) + ".")
            })
        }
        Question::Baggage { places } => {
            let gaps = places.iter().enumerate().filter_map(|(place, ends)| {
                Some((place, ends[0].vector().midpoint(ends[1].vector()).distance(gesture.at?)))
            });
            controls.place =
                gaps.filter(|gap| gap.1 < 10.0).min_by(|a, b| a.1.total_cmp(&b.1)).map(|gap| gap.0);
            controls.place.filter(|_| gesture.clicked).map(|place| Ok(Order::Choose(place as u32)))
        }
        Question::FirstOrLast | Question::Offer(_) | Question::Harass | Question::Module(_) => None,
    };
    if controls.grab.is_some() || controls.group.held.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    } else if controls.hovered.is_some_and(|unit| view[unit].side() == decision.side) {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    match outcome {
        Some(Ok(order)) => match crate::ui::siege::rest_of_the_way(view, &order) {
            Some(standing) => session.order_group([order, standing]),
            None => session.order(order),
        },
        Some(Err(why)) => session.tell(why),
        None => {}
    }
}

/// An order to give, or something to tell the player.
type Outcome = Option<Result<Order, String>>;

fn pick(gesture: &Gesture, controls: &Controls, choices: &[crate::scenario::UnitId]) -> Outcome {
    controls
        .hovered
        .filter(|unit| gesture.clicked && choices.contains(unit))
        .map(|unit| Ok(Order::Pick(unit)))
}

fn moving(view: &View, decision: &Decision, gesture: &Gesture, controls: &mut Controls) -> Outcome {
    let own = |at: Option<Vector>| {
        at.and_then(|at| unit_at(view, at, gesture.grace)).filter(|unit| unit.side() == decision.side)
    };
    if let (Some(unit), Some(pressed), true) =
        (own(gesture.began), gesture.began, controls.waypoints.waypoints.is_empty())
    {
        controls.select(view, Some(unit.id));
        if matches!(controls.tool, Tool::Formation(..)) {
            controls.choose_tool(view, Tool::Move);
        }
        controls.grab =
            Some(if unit.joined_to.is_some() { Vector::ZERO } else { unit.body.center - pressed });
    }
    let theirs = gesture
        .began
        .and_then(|at| unit_at(view, at, gesture.grace))
        .filter(|unit| unit.side() != decision.side);
    if let Some(unit) = theirs.filter(|_| !controls.is_aiming()) {
        return Some(Err(format!(
            "That is one of {}'s, and this is {}'s move.",
            unit.side().title(),
            decision.side.title()
        )));
    }
    let other_friend =
        own(gesture.at).filter(|unit| Some(unit.id) != controls.selected && controls.tool == Tool::Charge);
    if gesture.clicked && (!controls.is_aiming() || other_friend.is_some()) {
        // Clicking an enemy keeps the selection, so that the charge odds stay visible.
        if controls.hovered.is_none_or(|unit| view[unit].side() == decision.side) {
            controls.select(view, controls.hovered);
        }
        return None;
    }
    let unit = &view[controls.selected?];
    controls.shifting = gesture.shift;
    controls.update_intent(view, unit);
    if !controls.is_aiming() || !(gesture.clicked || gesture.released) {
        return None;
    }
    controls.grab = None;
    let intent = controls.intent.take()?;
    match (intent.plan, intent.order) {
        (Err(refusal), Some(Order::Charge { .. })) => {
            Some(Err(format!("No charge, so no move is spent. {}.", refusal.words(unit.spec.scale()))))
        }
        (Err(refusal), _) => Some(Err(refusal.words(unit.spec.scale()) + ".")),
        (Ok(Plan::Move(plan)), _)
            if gesture.shift && plan.stop.is_none() && !intent.route.waypoints.is_empty() =>
        {
            controls.waypoints = intent.route;
            None
        }
        (Ok(_), Some(order)) => Some(Ok(order)),
        // Under written orders the target is chosen when the unit stops to shoot, so any enemy will do here.
        (Ok(_), None) if controls.tool == Tool::SplitMove && view.writer().is_some() => {
            Some(Ok(Order::SplitMove {
                unit: unit.id,
                route: intent.route,
                target: view.nearest_enemy(unit)?.id,
            }))
        }
        (Ok(Plan::Move(plan)), None) if controls.tool == Tool::SplitMove => {
            if missile::targets(view, &unit.at(plan.last())).next().is_none() {
                return Some(Err("There would be nothing to shoot at from there.".to_owned()));
            }
            controls.choose_tool(view, Tool::SplitTarget(intent.route));
            None
        }
        (Ok(_), None) => None,
    }
}

/// Handles War Round input. `group` holds the units to order, and `selected` is the unit to spend luck on.
fn commanding(view: &View, decision: &Decision, gesture: &Gesture, controls: &mut Controls) -> Outcome {
    let can_be_ordered =
        |unit: &&crate::battle::Unit| unit.side() == decision.side && command::may_order(view, unit);
    if let Some([from, to]) = gesture.began.map(|at| [at; 2]).or(controls.group.boxing) {
        let corners = [from, gesture.at.unwrap_or(to)];
        controls.group.boxing = Some(corners);
        if gesture.released {
            let inside = view
                .on_table()
                .filter(can_be_ordered)
                .filter(|unit| unit.troop().has_ranks() && group::boxed(corners).touches(&unit.body));
            (controls.group, controls.selected) =
                (Group::holding(inside.map(|unit| unit.id).collect()), None);
        }
        return None;
    }
    let (at, clicked) = (gesture.at.filter(|_| gesture.clicked)?, controls.hovered.map(|unit| &view[unit]));
    if controls.group.units.is_empty() || clicked.is_some_and(|unit| unit.side() == decision.side) {
        controls.group.units.retain(|_| gesture.shift);
        clicked.filter(can_be_ordered).into_iter().for_each(|unit| controls.group.toggle(unit.id));
        controls.selected = controls.hovered;
        return None;
    }
    let order = super::war_overlay::order_at(view, &controls.group.units, at, controls.hovered);
    Some(check(view, &order).map_err(|why| format!("{why}.")).map(|_| {
        (controls.group, controls.selected) = Default::default();
        order
    }))
}

fn aiming(view: &View, decision: &Decision, artillery: bool, gesture: &Gesture, controls: &mut Controls) {
    let shooter = |at: Option<Vector>| {
        let unit = unit_at(view, at?, gesture.grace)?.id;
        fire::shooters(view, decision.side, artillery).any(|shooter| shooter.id == unit).then_some(unit)
    };
    let under_pointer = shooter(gesture.at);
    controls.selected =
        shooter(gesture.began).or(under_pointer.filter(|_| gesture.clicked)).or(controls.selected);
    let aimed = controls.selected.zip(gesture.at).filter(|_| under_pointer.is_none());
    controls.trial_shot = aimed.and_then(|(unit, at)| controls.try_shot(view, &view[unit], at));
    if let Some(Ok(shot)) = controls.trial_shot.clone().filter(|_| gesture.clicked || gesture.released) {
        controls.set_shot(view, shot, artillery, gesture.shift);
    }
}
