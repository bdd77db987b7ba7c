//! Overlays that preview shots and highlight the units involved in a question.

use super::move_overlay::{ghost, prospect};
use super::prelude::*;
use crate::battle::core::fire::blast::{self, Call};
use crate::battle::core::fire::pooling::{self, Pooled};
use crate::battle::core::fire::{self, Aim, cannon, missile};
use crate::battle::modules::baggage;
use crate::battle::modules::fantasy::monster;
use crate::battle::scale::mass::{continuation, join, lap_round};
use crate::battle::{BlastKind, Decision, Offer, Question, Shot};
use crate::geometry::Rect;
use crate::rules::Inches;
use crate::scene::{modules, signs};
use crate::ui::controls::Controls;

pub fn under(canvas: &mut Canvas, view: &View, controls: &Controls, declared: &[Shot]) {
    if let Some(unit) = controls.selected.map(|unit| &view[unit]) {
        match view.nearest_enemy(unit).filter(|_| unit.window().ranges_to_enemy) {
            Some(enemy) => {
                signs::ranges(view, unit, enemy.body.center, false).iter().for_each(|sign| canvas.sign(sign))
            }
            None => reach::of_fire(unit).iter().for_each(|band| canvas.band(band, Color32::WHITE, 0.06)),
        }
    }
    for &shot in declared {
        let unit = &view[shot.unit()];
        let to = match shot {
            Shot::Volley { target, .. } | Shot::AtHorse { target, .. } | Shot::Enchanted { target, .. } => {
                view[target].body.nearest(unit.pose.at())
            }
            Shot::Aimed { at, .. } => at.vector(),
        };
        canvas.arrow(unit.pose.at(), to, (1.5, theme::side(unit.side())));
    }
}

pub fn over(canvas: &mut Canvas, view: &View, controls: &Controls, decision: &Decision) {
    match &decision.question {
        Question::Fire { artillery, .. } => {
            for unit in fire::shooters(view, decision.side, *artillery) {
                canvas.ring(
                    &unit.body,
                    if controls.selected == Some(unit.id) { theme::GOLD } else { Color32::WHITE },
                );
            }
            planned_shots(canvas, view, controls);
        }
        Question::PassThrough { mover, shooters } => {
            match view[*mover].window().one_figure {
                true => canvas.ring(&view[*mover].body, Color32::WHITE),
                false => canvas.spot(view[*mover].pose.at(), theme::side(decision.side)),
            }
            canvas.label(Label::beside(view[*mover].body, "Half-way point", theme::GOLD));
            for &unit in shooters {
                let fires = controls.shooters.contains(&unit);
                canvas.ring(&view[unit].body, if fires { theme::GOLD } else { Color32::WHITE });
                if fires {
                    let pools = pooling::at(view, &controls.shooters, *mover);
                    let pool = pooled_with(&pools, unit, Some(*mover)).next();
                    volley(
                        canvas,
                        missile::aim(view, &view[unit], &view[*mover]).ok(),
                        pool,
                        "",
                        theme::GOLD,
                    );
                }
            }
        }
        Question::Offer(offer) => self::offer(canvas, view, *offer),
        Question::NextMelee { melees } => {
            melees.iter().flatten().for_each(|&unit| canvas.ring(&view[unit].body, theme::GOLD))
        }
        Question::Assign { unit, enemies } => {
            canvas.ring(&view[*unit].body, Color32::WHITE);
            enemies.iter().for_each(|&enemy| canvas.ring(&view[enemy].body, theme::GOLD));
        }
        Question::Target { unit, choices } => {
            canvas.ring(&view[*unit].body, Color32::WHITE);
            choices.iter().for_each(|choice| canvas.ring(&view[choice.0].body, theme::GOLD));
        }
        Question::Baggage { places } => {
            for (place, ends) in places.iter().enumerate() {
                // Neighboring positions may overlap, so only the hovered one is shown at full length.
                let (pointed, [from, to]) = (controls.place == Some(place), ends.map(|end| end.vector()));
                let margin = if pointed { 0.0 } else { 0.2 };
                let stretch = Rect::along(from.lerp(to, margin), to.lerp(from, margin), 2.0);
                canvas.patch(
                    &stretch.corners(),
                    theme::GOLD.with_opacity(if pointed { 0.7 } else { 0.2 }),
                    (1.5, theme::GOLD),
                );
                if pointed {
                    canvas.dashed_loop(&reach::around(&stretch, baggage::ALARM), (1.5, Color32::WHITE));
                    canvas.label(Label::beside(
                        stretch,
                        "If it is looted, your units inside the line run to save it",
                        theme::GOLD,
                    ));
                }
            }
        }
        Question::Heal { unit, patients } => {
            canvas.ring(&view[*unit].body, Color32::WHITE);
            patients.iter().for_each(|patient| canvas.ring(&view[patient.0].body, theme::GOLD));
        }
        Question::Harass => harassing(canvas, view, decision.side),
        Question::Command => super::war_overlay::show(canvas, view, decision.side, controls),
        Question::FirstOrLast | Question::Module(_) | Question::Move | Question::Magic { .. } => {}
    }
}

/// Highlights the units that can be harassed, and labels those that could give way.
pub fn harassing(canvas: &mut Canvas, view: &View, side: Side) {
    for choice in modules::harassing(view, side).into_iter().flat_map(|it| it.choices) {
        let unit = &view[choice.unit];
        canvas.ring(
            &unit.body,
            if choice.shaky.is_some() && unit.side() != side { theme::GOLD } else { Color32::WHITE },
        );
        canvas.labels.extend(choice.shaky.map(|words| Label::beside(unit.body, words, theme::GOLD)));
    }
}

/// Previews the result of accepting an offer.
fn offer(canvas: &mut Canvas, view: &View, offer: Offer) {
    let (unit, other) = offer.units();
    let (unit, other) = (&view[unit], &view[other]);
    canvas.ring(&other.body, Color32::WHITE);
    canvas.ring(&unit.body, theme::GOLD);
    let left = unit.activity.charge.as_ref().map_or(Inches::ZERO, |charge| charge.left);
    let ends_at = match offer {
        Offer::Refuse { .. } => view.scale().refusal(view, unit),
        Offer::Join { .. } => join::plan(view, unit, other).map(|plan| plan.end()),
        Offer::RunOn { .. } => continuation::run_on_toward(view, unit, left, other).map(|plan| plan.end()),
        Offer::LapRound { .. } => {
            for (_, pose, _) in lap_round::plan(view, unit) {
                canvas.patch(
                    &unit.spec.base(pose).corners(),
                    theme::side(unit.side()).with_opacity(0.6),
                    (1.2, Color32::WHITE),
                );
            }
            None
        }
        Offer::CounterCharge { .. }
        | Offer::Withdraw { .. }
        | Offer::Parry { .. }
        | Offer::Counter { .. } => None,
    };
    if let Some(pose) = ends_at {
        ghost(canvas, unit, pose);
    }
}

/// With more shots than this, only the selected unit's are labeled. The side panel lists them all.
const MOST_LABELS: usize = 4;

fn planned_shots(canvas: &mut Canvas, view: &View, controls: &Controls) {
    let trial = controls.trial_shot.clone().and_then(Result::ok);
    let pools = pooling::named(view, &controls.shots);
    let is_crowded = controls.shots.chunk_by(|a, b| a == b).count() > MOST_LABELS;
    for same in controls.shots.chunk_by(|a, b| a == b) {
        let selected = controls.selected == Some(same[0].unit());
        match same[0] {
            Shot::Volley { .. } | Shot::AtHorse { .. } | Shot::Enchanted { .. } => {
                let shared: Vec<_> = pooled_with(&pools, same[0].unit(), same[0].target()).collect();
                // A unit's second shot is pooled only with other units that shoot twice.
                let proviso = match shared[..] {
                    [first, second] if first.units != second.units => {
                        format!(", then {}", prospect(&second.aim.roll))
                    }
                    [_] if same.len() > 1 => ", then once alone".to_owned(),
                    _ => proviso(view, same[0], same.len()),
                };
                match missile::aim_shot(view, same[0]).ok() {
                    Some(aim) if is_crowded && !selected => {
                        canvas.arrow(aim.from, aim.to, (2.5, theme::GOLD))
                    }
                    aim => volley(canvas, aim, shared.first().copied(), &proviso, theme::GOLD),
                }
            }
            Shot::Aimed { unit, at, color } => aimed(
                canvas,
                view,
                &view[unit],
                Call { at: at.vector(), color },
                selected && trial.is_none(),
                theme::GOLD,
            ),
        }
    }
    match (trial.filter(|trial| !controls.shots.contains(trial)), &controls.trial_shot) {
        (Some(shot), _) if shot.target().is_some() => {
            volley(canvas, missile::aim_shot(view, shot).ok(), None, &proviso(view, shot, 1), Color32::WHITE)
        }
        (_, Some(Ok(Shot::Aimed { unit, at, color }))) => {
            aimed(canvas, view, &view[*unit], Call { at: at.vector(), color: *color }, true, Color32::WHITE)
        }
        (_, Some(Err(refusal))) => {
            let pointer = canvas.pointer;
            canvas
                .labels
                .extend(pointer.map(|at| Label::at(at, refusal.words(view.scenario.scale), theme::WARNING)));
        }
        _ => {}
    }
}

/// The text appended to a shot's odds, such as ", twice".
fn proviso(view: &View, shot: Shot, times: usize) -> String {
    let unit = &view[shot.unit()];
    match times {
        _ if missile::must_roll_to_shoot(view, unit) => {
            format!(", if the enemy's die is beaten first ({})", percent(missile::HASTY_SHOT))
        }
        1 => String::new(),
        _ => ", twice".to_owned(),
    }
}

/// The rolls that `unit` shares with others.
fn pooled_with(pools: &[Pooled], unit: UnitId, target: Option<UnitId>) -> impl Iterator<Item = &Pooled> {
    pools
        .iter()
        .filter(move |pool| pool.units.len() > 1 && pool.units.contains(&unit) && Some(pool.target) == target)
}

fn volley(canvas: &mut Canvas, aim: Option<Aim>, pool: Option<&Pooled>, proviso: &str, color: Color32) {
    let Some(aim) = aim else { return };
    canvas.arrow(aim.from, aim.to, (2.5, color));

    let kills = pool.map_or(prospect(&aim.roll), |pool| format!("pooled fire {}", prospect(&pool.aim.roll)));
    let text = format!("{}: {kills}{proviso}", Inches::new(aim.from.distance(aim.to)));
    canvas.label(Label::at(aim.from.midpoint(aim.to), text, color));
}

/// Draws the template at the aim point. If `full`, also each landing spot with its chance and the figures at risk.
fn aimed(canvas: &mut Canvas, view: &View, unit: &Unit, call: Call, full: bool, color: Color32) {
    let (from, at) = (blast::origin(unit), call.at);
    canvas.dots(from, at, color);
    let landings = if full { blast::landings(view, unit, call) } else { Vec::new() };
    if full {
        signs::landings(view, unit, call).iter().for_each(|sign| canvas.sign(sign));
    }
    canvas.template(&blast::template(view, unit, call, 0), color.with_opacity(0.3), (2.5, color));
    for &(victim, id, _) in landings.iter().flat_map(|landing| &landing.victims) {
        let victim = &view[victim];
        let mark = if victim.side() == unit.side() { theme::WARNING } else { Color32::WHITE };
        for figure in victim.figures.iter().filter(|figure| figure.id == id) {
            canvas.circle(victim.spec.base(figure.pose).center, 0.17, mark, Stroke::new(1.0, Color32::BLACK));
        }
    }
    let distance = Inches::new(from.distance(at));
    let called = match (blast::kind_toward(view, unit, at), unit.troop().gun()) {
        (Some(BlastKind::Ball), Some(gun)) => format!("Called {}", cannon::color(unit, gun, call).title()),
        (Some(BlastKind::Breath), _) => {
            format!("{} left", count(monster::breaths_left(unit).unwrap_or(0), "breath", "breaths"))
        }
        _ if blast::is_at_the_air(view, unit, at) => format!("Called at {distance}, in the air"),
        _ => format!("Called at {distance}"),
    };
    canvas.label(Label::at(from.lerp(at, 0.4), called, color));
}
