//! The upper part of the side panel: what is about to happen.

use super::{
    answer_odds, duel_odds, group_card, morale, prompt, real_dice, shot_odds, spells, standings, war_round,
};
use crate::battle::Phase;
use crate::ui::controls::Intent;
use crate::ui::prelude::*;

/// Returns any order chosen in this panel.
pub fn show(ui: &mut Ui, session: &Session, controls: &mut Controls) -> Option<Order> {
    let view = session.shown();
    if let Some(call) = session.call() {
        real_dice::preview(ui, &call, &session.faces);
        return None;
    }
    match crate::ui::siege::panel::show(ui, session, controls) {
        (true, order) | (_, order @ Some(_)) => return order,
        _ => {}
    }
    match session.decision() {
        Some(&Decision { question: Question::Magic { unit }, .. }) if !controls.harassing => {
            return spells::show(ui, view, &view[unit], &mut controls.spell_selection);
        }
        Some(Decision { question: Question::Command, side }) => {
            return war_round::show(ui, view, *side, controls);
        }
        Some(Decision { question, side }) if *question == Question::Harass || controls.harassing => {
            return morale::harassing(ui, view, *side);
        }
        Some(&Decision { question: Question::Move, side }) if !controls.group.units.is_empty() => {
            group_card::selected(ui, view, side, controls);
            if controls.group.is_busy() {
                return None;
            }
            group_card::stored(ui, view, side, controls);
            ui.separator();
        }
        Some(&Decision { question: Question::Move, side }) if controls.intent.is_none() => {
            group_card::stored(ui, view, side, controls)
        }
        _ => {}
    }
    let intent = controls.intent.as_ref().or(controls.hint.intent()).filter(|_| session.decision().is_some());
    let hinted = controls.hint.unit().filter(|_| controls.intent.is_none());
    let selected = hinted.or(controls.selected).filter(|_| session.decision().is_some());
    let plan = intent.and_then(Intent::move_plan);
    let order = intent.and_then(|intent| intent.order.as_ref());
    let unit = controls
        .hovered
        .filter(|_| controls.intent.is_none())
        .or(selected)
        .filter(|&unit| view[unit].is_alive());
    match (session.decision(), plan) {
        (_, Some(plan)) if plan.contact.is_some() => {
            (view.scenario.scale.window().attack_odds)(ui, view, plan)
        }
        (Some(Decision { question: Question::Fire { artillery, .. }, side }), _) => {
            let half_move = view.progress.phase == Phase::HalfMove;
            let what = match (half_move, artillery) {
                (true, _) => "fire at the half move",
                (false, true) => "artillery",
                (false, false) => "missiles",
            };
            ui.title(format!("{}'s {what}", side.title()), 19.0);
            if half_move {
                ui.label(
                    "Those who stand may spend one shot on an enemy who is moving, and those who \
                     split their move shoot now.",
                );
            }
            shot_odds::of_phase(ui, view, controls);
        }
        (Some(decision), _) if decision.question != Question::Move => {
            return question(ui, view, decision, controls);
        }
        (_, Some(plan)) if let Some(&Order::SplitMove { unit, target, .. }) = order => {
            ui.title("Split-move and fire", 19.0);
            shot_odds::of_volley(ui, view, &view[unit].at(plan.last()), &view[target], 1);
            shot_odds::on_the_way(ui, view, plan);
            ui.note("They then turn free, and may ride up to half a move more.");
        }
        _ if let Some(unit) = unit => {
            super::door_odds::show(ui, view, &view[unit]);
            (view[unit].window().card)(ui, view, &view[unit]);
            selected
                .into_iter()
                .for_each(|shooter| shot_odds::from_here(ui, view, &view[shooter], &view[unit]));
            plan.into_iter().for_each(|plan| shot_odds::on_the_way(ui, view, plan));
        }
        _ => {
            if view.writer().is_some() {
                ui.title("Secret orders", 19.0);
                ui.label(
                    "Nothing moves until both sides have written. Then all move at once, and \
                     stop where they meet: the enemy may not be where you see him.",
                );
                ui.add_space(6.0);
            }
            standings::show(ui, view);
        }
    }
    None
}

fn question(ui: &mut Ui, view: &View, decision: &Decision, controls: &Controls) -> Option<Order> {
    let prompt = prompt::of(view, decision, controls);
    ui.title(prompt.title, 19.0);
    ui.label(prompt.explanation);
    ui.add_space(4.0);
    match decision.question {
        Question::PassThrough { mover, ref shooters } => {
            answer_odds::of_pass_through(ui, view, &controls.shooters, mover);
            if shooters.len() > 1 {
                ui.note("Click a ringed unit to hold its fire, or to let it shoot.");
            }
        }
        Question::Offer(offer) => answer_odds::of_offer(ui, view, offer),
        Question::Assign { unit, ref enemies } => answer_odds::of_assigning(ui, view, &view[unit], enemies),
        Question::Target { unit, ref choices } => {
            return duel_odds::of_targets(ui, view, &view[unit], choices);
        }
        Question::FirstOrLast => standings::show(ui, view),
        Question::Heal { ref patients, .. } => {
            return patients.iter().fold(None, |chosen, &patient| healing(ui, view, patient).or(chosen));
        }
        _ => {}
    }
    None
}

/// A button for each amount of healing that the patient can receive.
fn healing(ui: &mut Ui, view: &View, (patient, most): (UnitId, u32)) -> Option<Order> {
    let health = view[patient].man()?.health;
    let row = ui.horizontal_wrapped(|ui| {
        ui.label(format!("{}, {} of {}", view[patient].name(), health.left, health.most));
        (1..=most).fold(None, |chosen, points| {
            let button = Button::new(format!("+{points}")).about(view[patient].name()).size(36.0, 26.0);
            button.show(ui).then_some(Order::Heal(patient, points)).or(chosen)
        })
    });
    row.inner
}
