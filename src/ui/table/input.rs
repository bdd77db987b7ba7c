//! Turns pointer input into selections, previews and orders.

use bevy_egui::egui::{CursorIcon, PointerButton, Response};

use super::Camera;
use crate::ai::melee_choices;
use crate::battle::core::fire::{self, missile};
use crate::battle::modules::war_round::command;
use crate::battle::{Plan, check};
use crate::ui::controls::{Tool, is_unmoved, unit_at};
use crate::ui::group::{self, Group};
use crate::ui::prelude::*;

/// How far outside a base, in points, still counts as on it.
const GRACE: f32 = 5.0;

/// What the pointer did on the table in this frame.
struct Gesture {
    at: Option<Vector>,
    /// The press position, if a drag began in this frame.
    began: Option<Vector>,
    clicked: bool,
    released: bool,
    shift: bool,
    grace: f64,
}

fn pointer(response: &Response, camera: &Camera) -> Option<Vector> {
    let point = response.interact_pointer_pos().or(response.hover_pos());
    point.filter(|&point| response.rect.contains(point)).map(|point| camera.place(point))
}

/// The unit under the pointer.
pub fn unit_under(view: &View, response: &Response, camera: &Camera) -> Option<UnitId> {
    unit_at(view, pointer(response, camera)?, f64::from(GRACE / camera.scale())).map(|unit| unit.id)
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
            grace: f64::from(GRACE / camera.scale()),
        };
        respond(ui, response, &gesture, session, controls);
    }
}

fn respond(ui: &Ui, response: &Response, gesture: &Gesture, session: &mut Session, controls: &mut Controls) {
    let view = session.shown();
    let Some(decision) = session.decision() else { return };
    if response.secondary_clicked() {
        controls.cancel(view);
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
        Question::Move => match grouping(view, decision, gesture, controls) {
            Some(orders) if orders.is_empty() => None,
            Some(orders) => return session.order_group(orders),
            None => moving(view, decision, gesture, controls),
        },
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
        Question::FirstOrLast | Question::Offer(_) | Question::Harass => None,
    };
    if controls.grab.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    } else if controls.hovered.is_some_and(|unit| view[unit].side() == decision.side) {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    match outcome {
        Some(Ok(order)) => session.order(order),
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

/// Handles group selection and movement. Returns the resulting orders, or `None` if no group is involved.
fn grouping(
    view: &View,
    decision: &Decision,
    gesture: &Gesture,
    controls: &mut Controls,
) -> Option<Vec<Order>> {
    if let Some(pressed) = gesture.began.filter(|_| !controls.is_aiming()) {
        match unit_at(view, pressed, gesture.grace) {
            None => controls.group.boxing = Some([pressed; 2]),
            Some(unit) if controls.group.units.contains(&unit.id) => controls.group.held_at = Some(pressed),
            Some(_) => {}
        }
    }
    let added = controls.hovered.filter(|&unit| {
        gesture.clicked
            && gesture.shift
            && !controls.is_aiming()
            && view[unit].side() == decision.side
            && is_unmoved(view, &view[unit])
    });
    if let Some([from, to]) = controls.group.boxing {
        let corners = [from, gesture.at.unwrap_or(to)];
        controls.group.boxing = Some(corners);
        if gesture.released {
            controls.select_group(view, Group::of(view, decision.side, Some(group::boxed(corners))));
        }
    } else if let Some(held_at) = controls.group.held_at {
        controls.group.aim(view, gesture.at.map_or(Vector::ZERO, |at| at - held_at));
        if gesture.released {
            controls.group.held_at = None;
            return Some(controls.group.moves.drain(..).map(|(order, _)| order).collect());
        }
    } else {
        let (added, mut group) = (added?, std::mem::take(&mut controls.group));
        group.units.extend(controls.selected.filter(|&unit| is_unmoved(view, &view[unit])));
        group.toggle(added);
        controls.select_group(view, group);
    }
    Some(Vec::new())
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
    controls.intent = controls.intend(view, unit, gesture.at);
    if !controls.is_aiming() || !(gesture.clicked || gesture.released) {
        return None;
    }
    controls.grab = None;
    let intent = controls.intent.take()?;
    match (intent.plan, intent.order) {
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
