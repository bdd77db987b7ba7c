//! The bar during a move: the tools, and the change of formation.

use super::{grouping, main_button, split};
use crate::battle::core::fire::split_move;
use crate::battle::core::movement::{self, charge};
use crate::battle::scale::man_to_man::doors;
use crate::battle::{Action, Refusal, SpecialMove, check};
use crate::rules::Formation;
use crate::rules::options::StakesEffect;
use crate::ui::controls::{Intent, Tool, is_unmoved};
use crate::ui::group::{Group, GroupTool};
use crate::ui::panels::group_card;
use crate::ui::prelude::*;
use crate::ui::siege;

/// In the order of `Formation::NAMES`.
pub const FORMATIONS: [(&str, Key); 4] =
    [("Line", Key::L), ("Column", Key::K), ("Square", Key::Q), ("Loose", Key::O)];

pub fn show(
    ui: &mut Ui,
    session: &mut Session,
    controls: &mut Controls,
    decision: &Decision,
) -> Option<Order> {
    let view = session.shown();
    let unmoved: Vec<_> =
        view.army(decision.side).filter(|unit| is_unmoved(view, unit)).map(|unit| unit.id).collect();
    let (end, idle) =
        if view.writer().is_some() { ("Seal orders", "stand") } else { ("End move", "unmoved") };
    // A group's tools need the room that the count and the Next button take.
    let grouped = !controls.group.units.is_empty();
    let label = if unmoved.is_empty() || grouped {
        end.to_owned()
    } else {
        format!("{end} ({} {idle})", unmoved.len())
    };
    group_card::keys(ui, view, decision.side, controls);
    let (mut order, mut undo, mut group_reforms, mut group_turns) = (None, false, false, false);
    let group_reforming = matches!(controls.group.tool, GroupTool::Formation(_))
        .then(|| grouping::why_no_change(&controls.group));
    let reforming =
        controls.intent.as_ref().filter(|_| matches!(controls.tool, Tool::Formation(..))).cloned();
    let main = |ui: &mut Ui| match reforming {
        _ if let Some(why_not) = &group_reforming => {
            group_reforms = main_button(decision, "Change formation").disabled(why_not.as_ref()).show(ui);
            None
        }
        Some(Intent { plan, order, .. }) => {
            let pressed = main_button(decision, "Change formation").disabled(plan.err()).show(ui);
            order.filter(|_| pressed)
        }
        None => main_button(decision, label).show(ui).then_some(Order::EndMove),
    };
    let mut delegated = None;
    let ended = split(ui, main, |ui| {
        let unit = controls.selected.map(|unit| &view[unit]);
        if let (Some(unit), Tool::Formation(formation, files)) = (unit, controls.tool.clone()) {
            formations(ui, view, unit, controls, formation, files);
            return String::new();
        }
        if let GroupTool::Formation(chosen) = controls.group.tool {
            grouping::formations(ui, view, &mut controls.group, chosen);
            return String::new();
        }
        match grouped {
            true => group_turns = grouping::tools(ui, view, &mut controls.group),
            false => order = tools(ui, view, unit, controls),
        }
        let all_moved = unmoved.is_empty().then_some("Every unit has moved");
        let next = Button::new("Next").key(Key::N).tip("Select the next unit that has not moved");
        if if grouped { next.key_pressed(ui) } else { next.disabled(all_moved).show(ui) } {
            let next = unmoved.iter().find(|&&unit| Some(unit) > controls.selected).or(unmoved.first());
            controls.select(view, next.copied());
        }
        let tip = "Select every unit that has not moved, to drag them together";
        let all = Button::new("All").command(Key::A).tip(tip);
        if if unit.is_none() { all.disabled(all_moved).show(ui) } else { all.key_pressed(ui) } {
            controls.select_group(view, Group::of(view, decision.side, None));
        }
        delegated = siege::panel::play_on(ui, &session.game, decision.side, unit.is_none() && !grouped);
        let why = "No move of this phase can be taken back. The timeline goes further back.";
        let button = Button::new("Undo").command(Key::Z).tip("Going back past a roll is marked in the log");
        let is_barred = !session.may_replay() && session.game.undo_may_pass_a_roll();
        undo = button
            .disabled((!session.game.can_undo()).then_some(why).or(is_barred.then_some(Session::NO_REPLAYS)))
            .show(ui);
        guidance(view, unit, controls)
    });
    delegated.into_iter().for_each(|delegated| session.delegate(delegated));
    if undo {
        session.undo();
    } else if group_reforms || group_turns {
        controls.group.give(session);
    }
    ended.or(order)
}

fn guidance(view: &View, unit: Option<&Unit>, controls: &Controls) -> String {
    if controls.harassing {
        return "Click a ringed unit to make it check.".to_owned();
    } else if !controls.group.units.is_empty() {
        return grouping::guidance(view, &controls.group).to_owned();
    }
    let Some(unit) = unit else {
        let what =
            if view.options().is_individual() { "ringed man" } else { view.scenario.scale.window().noun };
        return format!("Drag a {what}, or box several.");
    };
    let hint = match &controls.tool {
        Tool::Face => "Click the way to face.",
        Tool::Charge => "Click a ringed enemy to charge.",
        Tool::SplitMove => "Click where to pause and shoot.",
        Tool::SplitTarget(_) => "Click a ringed enemy to shoot.",
        _ if controls.is_charging() && controls.intent.as_ref().is_some_and(|it| it.plan.is_err()) => {
            "No charge: releasing here does nothing."
        }
        _ if controls.is_aiming() && controls.is_charging() => "Release to charge. Esc cancels.",
        _ if controls.is_aiming() => "Shift adds a waypoint. Esc cancels.",
        _ if unit.is_paused() => "Drag on from the pause: turning is free here.",
        _ => match movement::free_to_march(view, unit) {
            Ok(()) => "Drag to move, or onto an enemy to charge.",
            Err(_) if view.pencilled.iter().any(|plan| plan.unit == unit.id) => {
                "The order is written. Undo takes it back."
            }
            Err(why) => return why.words(unit.spec.scale()) + ".",
        },
    };
    hint.to_owned()
}

fn tools(ui: &mut Ui, view: &View, unit: Option<&Unit>, controls: &mut Controls) -> Option<Order> {
    let why_not = |test: &dyn Fn(&Unit) -> Result<(), Refusal>| match unit {
        Some(unit) => test(unit).err().map(|why| why.words(unit.spec.scale())),
        None => Some("Select one of your units first".to_owned()),
    };
    let rallying = unit.filter(|unit| unit.morale.fleeing.is_some_and(|fleeing| fleeing.rallying));
    let reforms = |unit: &Unit| {
        if unit.troop().has_ranks() { movement::free_to_move(unit) } else { Err(Refusal::NoRanks) }
    };
    let formation = unit.map_or(Tool::Move, |unit| Tool::Formation(unit.ranks.formation, unit.layout.files));
    let mut tools = vec![
        ("Move", Key::M, Tool::Move, why_not(&|unit| movement::free_to_march(view, unit))),
        ("Charge", Key::C, Tool::Charge, why_not(&|unit| charge::may_charge(view, unit))),
        ("Face", Key::F, Tool::Face, why_not(&movement::free_to_move).filter(|_| rallying.is_none())),
    ];
    if unit.map_or(!view.scenario.scale.window().one_figure, |unit| unit.troop().has_ranks()) {
        tools.push(("Formation", Key::G, formation, why_not(&reforms)));
    }
    if unit.is_some_and(|unit| unit.troop().splits_move()) && rallying.is_none() {
        let why = why_not(&|unit| split_move::first_half(view, unit).map(drop));
        tools.push(("Split-move", Key::S, Tool::SplitMove, why));
    }
    let active = match (&controls.tool, controls.intent.as_ref().and_then(|intent| intent.order.as_ref())) {
        (_, Some(Order::Charge { .. })) => Tool::Charge,
        (Tool::SplitTarget(_), _) => Tool::SplitMove,
        (tool, _) => tool.clone(),
    };
    for (label, key, tool, why_not) in tools {
        if Button::new(label).key(key).selected(tool == active).disabled(why_not).show(ui) {
            controls.choose_tool(view, tool);
        }
    }
    if let Some(order) = unit.and_then(|unit| actions(ui, view, unit).or(special_moves(ui, view, unit))) {
        return Some(order);
    }
    let flee = Order::Flee { unit: rallying?.id };
    let tip = "Run again instead of rallying. Each flight makes rallying harder.";
    Button::new("Flee on").key(Key::R).tip(tip).disabled(check(view, &flee).err()).show(ui).then_some(flee)
}

/// Buttons for a single figure's half-move actions: open or batter a door, mount or dismount.
fn actions(ui: &mut Ui, view: &View, unit: &Unit) -> Option<Order> {
    let barred = doors::barred_at_hand(view, unit).is_some();
    let offered = [
        (doors::at_hand(view, unit).is_some() && !barred, "Open the door", Key::O, Action::OpenDoor),
        (barred, "Batter the door", Key::O, Action::BatterDoor),
        (unit.is_mounted(), "Dismount", Key::D, Action::Dismount),
        (unit.person.as_ref()?.loose_horse.is_some(), "Mount", Key::D, Action::Mount),
    ];
    offered.into_iter().filter(|offer| offer.0).fold(None, |chosen, (_, label, key, action)| {
        let order = Order::Act { unit: unit.id, action };
        let why_not = check(view, &order).err().map(|why| why.words(view.scenario.scale));
        let button = Button::new(label).key(key).tip("Takes half a move");
        button.disabled(why_not).show(ui).then_some(order).or(chosen)
    })
}

fn effect(view: &View, special_move: SpecialMove) -> &'static str {
    use SpecialMove::*;
    match special_move {
        TakeOff => "Free. Aloft it goes over everything, and only fliers and missiles reach it.",
        Land => "Free. Landing within reach of an enemy attacks him.",
        PlantStakes if view.options().stakes_effect == StakesEffect::Bar => {
            "Takes the whole turn, once a battle. No charge can cross them."
        }
        PlantStakes => {
            "Takes this turn and the next, with no shooting. Horse that charge across are impaled on 4 to 6."
        }
        FeignFlight => {
            "A whole move away. Enemy horse in charging distance follow on 1–4, and knights on 1–5."
        }
        ChargeIfCharged(_) => {
            "They stand. At the half move they charge any enemy in reach who is charging the unit that they guard."
        }
        RouseTree => "A tree of a wood nearby walks and fights, while it stays near him.",
    }
}

/// A list of the units that these horse could guard.
fn charge_if_charged(ui: &mut Ui, view: &View, unit: &Unit) -> Option<Order> {
    let wards = SpecialMove::open_to(view, unit).filter_map(|special_move| {
        let (SpecialMove::ChargeIfCharged(ward), order) =
            (special_move, Order::Do { unit: unit.id, special_move })
        else {
            return None;
        };
        check(view, &order)
            .ok()
            .map(|_| (if ward == unit.id { "Themselves" } else { view[ward].name() }, order))
    });
    let wards: Vec<_> = wards.collect();
    wards.first()?;
    let entries = |ui: &mut Ui| {
        wards.into_iter().rev().fold(None, |chosen, (name, order)| {
            ui.selectable_label(false, name).clicked().then_some(order).or(chosen)
        })
    };
    let list = bevy_egui::egui::ComboBox::from_id_salt("guard")
        .selected_text("Charge if charged")
        .show_ui(ui, entries);
    list.response.on_hover_text(effect(view, SpecialMove::ChargeIfCharged(unit.id)));
    list.inner.flatten()
}

fn special_moves(ui: &mut Ui, view: &View, unit: &Unit) -> Option<Order> {
    SpecialMove::open_to(view, unit).fold(charge_if_charged(ui, view, unit), |chosen, special_move| {
        let (label, key) = match special_move {
            SpecialMove::TakeOff => ("Take off", Key::T),
            SpecialMove::Land => ("Land", Key::T),
            SpecialMove::PlantStakes => ("Plant stakes", Key::K),
            SpecialMove::FeignFlight => ("Feign flight", Key::K),
            SpecialMove::RouseTree => ("Rouse a tree", Key::K),
            SpecialMove::ChargeIfCharged(_) => return chosen,
        };
        let tip = effect(view, special_move);
        let order = Order::Do { unit: unit.id, special_move };
        let why_not = check(view, &order).err().map(|why| why.words(unit.spec.scale()));
        Button::new(label).key(key).tip(tip).disabled(why_not).show(ui).then_some(order).or(chosen)
    })
}

fn formations(
    ui: &mut Ui,
    view: &View,
    unit: &Unit,
    controls: &mut Controls,
    formation: Formation,
    files: u32,
) {
    let mut chosen = (formation, files);
    for ((label, key), (_, choice)) in FORMATIONS.into_iter().zip(Formation::NAMES) {
        let why_not =
            (choice == Formation::Square && unit.troop().is_horse()).then_some(Refusal::OnlyFootFormSquare);
        if Button::new(label).key(key).selected(choice == formation).disabled(why_not).show(ui) {
            let keeps = choice == Formation::Loose
                || (choice != unit.ranks.formation && choice.allows(unit.strength(), unit.layout.files));
            chosen = (choice, if keeps { unit.layout.files } else { choice.usual_files(unit.strength()) });
        }
    }
    for (label, key, files) in [("Narrower", Key::Comma, files - 1), ("Wider", Key::Period, files + 1)] {
        let fits = formation != Formation::Loose && formation.allows(unit.strength(), files);
        if Button::new(label).key(key).disabled_if(!fits, Refusal::WrongFrontage).show(ui) {
            chosen.1 = files;
        }
    }
    controls.tool = Tool::Formation(chosen.0, chosen.1);
    if Button::new("Cancel").show(ui) {
        controls.cancel(view);
    }
}
