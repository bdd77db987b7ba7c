//! The upper part of the side panel: what is about to happen.

use bevy_egui::egui::{Label, RichText, Ui};

use super::{fight_odds, prompt, shot_odds, unit_card};
use crate::battle::melee::forecast::Forecast;
use crate::battle::melee::join;
use crate::battle::{Decision, Offer, Order, Question, Shot, View};
use crate::scenario::Side;
use crate::ui::controls::{Controls, Intent};
use crate::ui::session::Session;
use crate::ui::{theme, widgets};

pub fn show(ui: &mut Ui, session: &Session, controls: &Controls) {
    let view = session.shown();
    let intent = controls.intent.as_ref().filter(|_| session.decision().is_some());
    let selected = controls.selected.filter(|_| session.decision().is_some());
    let plan = intent.and_then(Intent::move_plan);
    match (session.decision(), plan.and_then(|plan| Some((plan, Forecast::new(view, plan)?)))) {
        (_, Some((plan, forecast))) => fight_odds::of_attack(ui, view, plan, &forecast),
        (Some(Decision { question: Question::Fire { artillery, .. }, side }), _) => {
            ui.label(theme::heading(
                format!("{}'s {}", side.title(), if *artillery { "artillery" } else { "missiles" }),
                19.0,
            ));
            shot_odds::of_phase(ui, view, controls);
        }
        (Some(decision), _) if decision.question != Question::Move => question(ui, view, decision, controls),
        _ => match (intent.and_then(|intent| intent.order.as_ref()), plan) {
            (Some(&Order::SplitMove { unit, target, .. }), Some(plan)) => {
                ui.label(theme::heading("Split-move and fire", 19.0));
                shot_odds::of_volley(ui, view, &view[unit].at(plan.last()), &view[target], 1);
                shot_odds::on_the_way(ui, view, plan);
                ui.label(theme::note("They then turn free, and may ride up to half a move more."));
            }
            _ => match controls
                .hovered
                .filter(|_| intent.is_none())
                .or(selected)
                .filter(|&unit| view[unit].is_alive())
            {
                Some(unit) => {
                    unit_card::show(ui, view, &view[unit]);
                    selected
                        .into_iter()
                        .for_each(|shooter| shot_odds::from_here(ui, view, &view[shooter], &view[unit]));
                    plan.into_iter().for_each(|plan| shot_odds::on_the_way(ui, view, plan));
                }
                None => standings(ui, view),
            },
        },
    }
}

fn question(ui: &mut Ui, view: &View, decision: &Decision, controls: &Controls) {
    let prompt = prompt::of(view, decision, controls);
    ui.label(theme::heading(prompt.title, 19.0));
    ui.label(prompt.explanation);
    ui.add_space(4.0);
    match decision.question {
        Question::PassThrough { mover, ref shooters } => {
            controls
                .shooters
                .iter()
                .for_each(|&unit| shot_odds::of_shot(ui, view, Shot::Volley { unit, target: mover }, 1));
            if shooters.len() > 1 {
                ui.label(theme::note("Click a ringed unit to hold its fire, or to let it shoot."));
            }
        }
        Question::Offer(Offer::Join { unit, other }) => {
            let forecast =
                join::plan(view, &view[unit], &view[other]).and_then(|plan| Forecast::new(view, &plan));
            forecast.iter().for_each(|forecast| fight_odds::blows(ui, forecast));
        }
        Question::FirstOrLast => standings(ui, view),
        _ => {}
    }
}

/// How near each army is to breaking, and who holds what.
fn standings(ui: &mut Ui, view: &View) {
    ui.label(theme::heading("How it stands", 17.0));
    for side in Side::BOTH {
        let share = view.points_lost(side) / view.scenario.points(side);
        widgets::bar(
            ui,
            &format!("{} has lost", side.title()),
            share * 2.0,
            theme::side(side),
            &widgets::percent(share),
        );
    }
    ui.label(theme::note("An army that has lost over half is broken."));
    for ((name, _), held) in view.scenario.objectives.iter().zip(&view.progress.held) {
        ui.horizontal(|ui| {
            ui.label(RichText::new("⚑").color(held.map_or(theme::TEXT, theme::side)));
            ui.add(Label::new(format!("{} holds {name}", held.map_or("Nobody", Side::title))).truncate());
        });
    }
}
