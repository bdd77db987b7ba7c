//! A move before it is made: reach, the ghost and its ruler, and what the enemy can do about it.

use bevy_egui::egui::{Color32, Stroke};

use super::canvas::Canvas;
use super::labels::Label;
use crate::battle::fire::{missile, pass_through};
use crate::battle::movement::{MovePlan, Purpose, Stop, charge};
use crate::battle::{Change, Order, Plan, Unit, View};
use crate::geometry::{Pose, Rect, Vector};
use crate::rules::{Inches, drill};
use crate::scene::figures::{Layers, commander_seat};
use crate::scene::reach;
use crate::ui::controls::{Controls, Intent, Tool};
use crate::ui::theme;
use crate::ui::theme::Veil;

/// "2", or "1–3".
pub fn spread((least, most): (u32, u32)) -> String {
    if least == most { most.to_string() } else { format!("{least}–{most}") }
}

/// Drawn on the ground, under the figures.
pub fn under(canvas: &mut Canvas, view: &View, controls: &Controls) {
    let plan = controls.intent.as_ref().and_then(Intent::move_plan);
    // An enemy under the pointer shows what he threatens.
    let watched = controls
        .hovered
        .map(|unit| &view[unit])
        .filter(|unit| Some(unit.id) != controls.selected && unit.is_standing());
    if let Some(unit) =
        watched.filter(|unit| controls.intent.is_none() && !unit.in_melee() && !unit.is_fleeing())
    {
        reach::of_fire(unit).iter().for_each(|band| canvas.band(band, theme::side(unit.side()), 0.13));
        if unit.troop().pace.charge > Inches::ZERO
            && unit.troop().has_ranks()
            && !unit.troop().is_missile_troop()
        {
            canvas.band(&reach::of_charge(unit), theme::side(unit.side()), 0.13);
        }
    }
    let (Some(unit), Some(reach)) = (controls.selected.map(|unit| &view[unit]), &controls.reach) else {
        return;
    };
    let charging = plan.is_some_and(|plan| matches!(plan.purpose, Purpose::Charge { .. }));
    if let Some(band) = reach.band.as_ref().filter(|_| !charging) {
        canvas.band(band, Color32::WHITE, 0.08);
    }
    if controls.tool == Tool::Charge && charge::may_charge(view, unit).is_ok() {
        canvas.band(&reach::of_charge(unit), theme::GOLD, 0.14);
    }
    if !unit.in_melee() && plan.is_none_or(|plan| plan.contact.is_none()) {
        let shooter = unit.at(plan.map_or(unit.pose, MovePlan::last));
        reach::of_fire(&shooter).iter().for_each(|band| canvas.band(band, theme::side(unit.side()), 0.07));
    }
    let Some(plan) = plan else { return };
    let end = unit.layout.body(plan.end());
    for enemy in view.enemies_of(unit).filter(|enemy| enemy.body.is_within(&end, 8.0)) {
        let zone = reach::around(&enemy.body, enemy.zone.0.get());
        canvas.patch(&zone, theme::side(enemy.side()).veil(0.22), Stroke::NONE);
        canvas.dashed_loop(&zone, (1.2, Color32::WHITE));
    }
    for (shooter, _) in pass_through::against(view, plan) {
        reach::of_fire(&view[shooter])
            .iter()
            .for_each(|band| canvas.band(band, theme::side(unit.side().other()), 0.15));
    }
    let color = if charging { theme::GOLD } else { Color32::WHITE };
    for pair in plan.path.windows(2).filter(|pair| pair[0].facing == pair[1].facing) {
        let (from, to) = (unit.layout.body(pair[0]), unit.layout.body(pair[1]));
        let width = 2.0 * from.extent((to.center - from.center).normalize_or_zero().perp());
        canvas.patch(
            &Rect::along(from.center, to.center, width).corners(),
            color.veil(if charging { 0.24 } else { 0.09 }),
            (1.2, color.veil(0.8)),
        );
    }
}

/// Drawn over the figures.
pub fn over(canvas: &mut Canvas, view: &View, controls: &Controls) {
    let Some(unit) = controls.selected.map(|unit| &view[unit]) else { return };
    match unit.escort {
        Some(host) => canvas.circle(
            commander_seat(&view[host].body).center,
            0.9,
            Color32::TRANSPARENT,
            (2.5, Color32::WHITE),
        ),
        None => canvas.ring(&unit.body, theme::GOLD),
    }
    for &enemy in
        controls.reach.iter().flat_map(|reach| &reach.chargeable).filter(|_| controls.intent.is_none())
    {
        canvas.dashed_loop(&reach::around(&view[enemy].body, 0.3), (2.5, theme::GOLD));
    }
    let Some(intent) = &controls.intent else { return };
    let pointer =
        canvas.painter.ctx().pointer_latest_pos().filter(|&point| canvas.painter.clip_rect().contains(point));
    let pointer = pointer.map_or(unit.body.center, |point| canvas.camera.place(point));
    if let Some(why) = &intent.no_charge {
        canvas.label(Label::at(pointer, format!("Not a charge. {why}"), theme::WARNING));
    }
    match &intent.plan {
        Err(refusal) => canvas.label(Label::at(pointer, refusal.to_string(), theme::WARNING)),
        Ok(Plan::Move(plan)) => {
            planned_move(canvas, view, unit, plan);
            split_shot(canvas, view, unit, plan, intent);
            let excuse = plan.stop.filter(|stop| {
                !matches!(stop, Stop::Spent) && plan.contact.is_none() && plan.joins.is_none()
            });
            canvas.labels.extend(excuse.map(|stop| Label::at(pointer, stop.to_string(), theme::WARNING)));
        }
        Ok(Plan::Change(plan)) => {
            let mut changed = Unit { layout: plan.layout, ..unit.clone() };
            if let Change::Formation { formation, .. } = plan.change {
                changed.state.ranks.formation = formation;
            }
            let body = ghost(canvas, &changed, plan.pose);
            let owed = if plan.owed > Inches::ZERO {
                format!(", {} of it in later turns", plan.owed)
            } else {
                String::new()
            };
            let text = if plan.cost == Inches::ZERO {
                "Free".to_owned()
            } else {
                format!("Costs {}{owed}", plan.cost)
            };
            canvas.label(Label::beside(body, text, theme::GOLD));
        }
        Ok(Plan::RallyFacing(_, facing)) => {
            let body = ghost(canvas, unit, Pose::centered(unit.body.center, *facing, unit.layout.depth()));
            canvas.label(Label::beside(body, "Face this way on rallying", theme::GOLD));
        }
        Ok(Plan::FleeOn(_) | Plan::Answer(_)) => {}
    }
}

pub fn ghost(canvas: &mut Canvas, unit: &Unit, pose: Pose) -> Rect {
    let (mut layers, body) = (Layers::default(), unit.layout.body(pose));
    layers.add(unit, pose, 0.8, 0.0);
    canvas.layers(layers);
    canvas.patch(&body.corners(), Color32::TRANSPARENT, (1.2, Color32::WHITE));
    canvas.occupied.push(body);
    body
}

/// What the ruler reads.
pub fn ruler(unit: &Unit, plan: &MovePlan) -> String {
    let turn = drill::turn(unit.activity.turned + plan.turned).filter(|_| plan.turn_cost > Inches::ZERO);
    let turn = turn.map_or(String::new(), |(name, _)| format!(" + {} {name}", plan.turn_cost));
    match plan.purpose {
        Purpose::Charge { .. } => format!("Charge {} of {}", plan.spent, plan.allowance),
        _ if plan.spent == Inches::ZERO && turn.is_empty() && plan.path.len() > 1 => "A free turn".to_owned(),
        _ if plan.spent == Inches::ZERO && !turn.is_empty() => {
            format!("Turn: {} of {}", plan.turn_cost, plan.allowance)
        }
        Purpose::March if plan.spent > plan.distance + Inches::new(0.1) => {
            format!("Move {}, costing {}{turn} of {}", plan.distance, plan.spent, plan.allowance)
        }
        Purpose::March => format!("Move {}{turn} of {}", plan.spent, plan.allowance),
        Purpose::Road => format!("By road {} of {}", plan.spent, plan.allowance),
        Purpose::SplitMove { .. } => format!("Ride {}{turn} of {}, then shoot", plan.spent, plan.allowance),
    }
}

fn planned_move(canvas: &mut Canvas, view: &View, unit: &Unit, plan: &MovePlan) {
    let end = ghost(canvas, unit, plan.end());
    canvas.label(Label::beside(end, ruler(unit, plan), theme::GOLD));
    if let Some(host) = plan.joins {
        canvas.label(Label::beside(view[host].body, format!("Joins the {}", view[host].name()), theme::GOLD));
    }

    let shots = pass_through::against(view, plan);
    if let Some(half_way) = plan.half_way().filter(|_| !shots.is_empty()) {
        let enemy = theme::side(unit.side().other());
        shots.iter().for_each(|(_, aim)| canvas.dots(aim.from, half_way.at(), Color32::WHITE));
        canvas.spot(half_way.at(), enemy);
        canvas.occupied.push(Rect { center: half_way.at(), half: Vector::splat(0.4), ..end });
        let (least, most) = shots
            .iter()
            .map(|(_, aim)| aim.volley.spread())
            .fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let lost = spread((least.min(unit.strength()), most.min(unit.strength())));
        let when =
            if matches!(plan.purpose, Purpose::SplitMove { .. }) { "At the pause" } else { "Half move" };
        canvas.label(Label::at(half_way.at(), format!("{when}: pass-through fire, {lost} lost"), enemy));
    }
    if matches!(plan.purpose, Purpose::Charge { .. }) && plan.unspent().get() >= 0.05 {
        let tip = end.front() + end.forward * plan.unspent().get();
        canvas.arrow(end.front(), tip, (2.5, theme::GOLD));
        canvas.label(Label::at(tip, format!("Runs on {} if it wins", plan.unspent()), theme::GOLD));
    }
}

fn split_shot(canvas: &mut Canvas, view: &View, unit: &Unit, plan: &MovePlan, intent: &Intent) {
    if !matches!(plan.purpose, Purpose::SplitMove { .. }) {
        return;
    }
    for (target, aim) in missile::targets(view, &unit.at(plan.last())) {
        canvas.ring(&target.body, theme::GOLD);
        if matches!(intent.order, Some(Order::SplitMove { target: chosen, .. }) if chosen == target.id) {
            canvas.arrow(aim.from, aim.to, (2.5, theme::GOLD));
            canvas.label(Label::beside(
                target.body,
                format!("Kills {}", spread(aim.volley.spread())),
                theme::GOLD,
            ));
        }
    }
}
