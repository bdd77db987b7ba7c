//! The bar during a fire phase.

use super::{main_button, with_button};
use crate::ai::gunnery;
use crate::battle::Shot;
use crate::battle::core::fire::blast::Call;
use crate::battle::core::fire::{self, cannon, missile};
use crate::rules::gunpowder::Color;
use crate::ui::prelude::*;

/// A button that switches the selected man's target between a rider and his horse.
fn at_the_horse(ui: &mut Ui, view: &View, controls: &mut Controls) {
    let at_rider = |shot: &Shot| {
        Some(shot.unit()) == controls.selected
            && shot.target().is_some_and(|target| view[target].is_mounted())
    };
    let Some(shot) = controls.shots.iter().copied().find(at_rider) else { return };
    let (other, lit) = match shot {
        Shot::Volley { unit, target } => (Shot::AtHorse { unit, target }, false),
        Shot::AtHorse { unit, target } => (Shot::Volley { unit, target }, true),
        Shot::Aimed { .. } | Shot::Enchanted { .. } => return,
    };
    let why_not = missile::aim_shot(view, other).err().map(|why| why.words(view.scenario.scale));
    let button = Button::new("At the horse").key(Key::T).tip("Killing his horse throws a rider");
    if button.selected(lit).disabled(why_not).show(ui) {
        controls.shots.iter_mut().filter(|planned| **planned == shot).for_each(|planned| *planned = other);
    }
}

/// A button that toggles whether the selected unit uses an enchanted arrow.
fn enchanted(ui: &mut Ui, view: &View, controls: &mut Controls) {
    let Some(unit) = controls.selected.filter(|&unit| fire::arrows_left(&view[unit]) > 0) else { return };
    let Some(shot) = controls.shots.iter().copied().find(|shot| shot.unit() == unit) else { return };
    let Some(target) = shot.target() else { return };
    let lit = matches!(shot, Shot::Enchanted { .. });
    let other = if lit { Shot::Volley { unit, target } } else { Shot::Enchanted { unit, target } };
    let label = format!("Enchanted arrow ({})", fire::arrows_left(&view[unit]));
    let refusal = missile::aim_shot(view, other).err();
    let why_not = refusal.as_ref().filter(|_| !lit).map(|why| why.words(view[unit].spec.scale()));
    if Button::new(label)
        .key(Key::E)
        .tip("It is their only shot this turn")
        .selected(lit)
        .disabled(why_not)
        .show(ui)
    {
        // If an ordinary arrow cannot be shot at this target, cancel the shot.
        match refusal {
            Some(_) => controls.shots.retain(|shot| shot.unit() != unit),
            None => controls.set_shot(view, other, false, false),
        }
    }
}

/// Buttons for the selected gun's call: short or long.
fn colors(ui: &mut Ui, view: &View, controls: &mut Controls) {
    let planned = controls.shots.iter_mut().find(|shot| Some(shot.unit()) == controls.selected);
    let Some(Shot::Aimed { unit, at, color }) = planned else { return };
    let (unit, at) = (&view[*unit], at.vector());
    let Some(gun) = unit.troop().gun().filter(|_| !cannon::lobs(view, unit, at)) else { return };
    let called = cannon::color(unit, gun, Call { at, color: *color });
    for (label, key, choice) in [("Call short", Key::S, Color::White), ("Call long", Key::L, Color::Black)] {
        let tip =
            "Short is the rod's white sections, and long its black. Figures under the color called die.";
        if Button::new(label).key(key).tip(tip).selected(called == choice).show(ui) {
            *color = Some(choice);
        }
    }
}

pub fn show(
    ui: &mut Ui,
    view: &View,
    controls: &mut Controls,
    decision: &Decision,
    artillery: bool,
) -> Option<Order> {
    let label = match controls.shots.len() {
        0 => "Hold all fire".to_owned(),
        shots => format!("Fire {}", count(shots as u32, "shot", "shots")),
    };
    let fire = with_button(ui, main_button(decision, label), |ui| {
        let selected = controls.selected;
        let idle = !controls.shots.iter().any(|shot| Some(shot.unit()) == selected);
        if Button::new("Hold fire").key(Key::H).disabled_if(idle, "Select a unit that is shooting").show(ui) {
            controls.shots.retain(|shot| Some(shot.unit()) != selected);
        }
        let tip = "Aim every unit where it should do most harm";
        if Button::new("Best shots").key(Key::B).tip(tip).show(ui) {
            controls.shots = gunnery::best_shots(view, decision.side, artillery);
        }
        at_the_horse(ui, view, controls);
        enchanted(ui, view, controls);
        colors(ui, view, controls);
        let retarget = "Click a ringed unit, then an enemy, to change its target. \
                        Shift-click changes only a second shot.";
        match selected.map(|unit| view[unit].troop().missile()) {
            None => "",
            Some(None) => "Click the table to aim somewhere else, or click another ringed unit.",
            Some(Some(_)) => retarget,
        }
    });
    fire.then(|| Order::Fire(controls.shots.clone()))
}
