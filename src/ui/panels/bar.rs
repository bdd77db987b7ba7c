//! The bottom bar: what the player can do now.

use bevy_egui::egui::{Align, Align2, Key, Label, Layout, RichText, Ui, vec2};

use super::prompt;
use crate::ai::{PlayerKind, fencing, gunnery};
use crate::battle::fire::{missile, split_move};
use crate::battle::movement::{self, charge};
use crate::battle::skirmish::actions::{self, Action};
use crate::battle::{Decision, Order, Question, Refusal, Shot, Unit, View, check};
use crate::rules::Formation;
use crate::scene::working::count;
use crate::ui::controls::{Controls, Tool, is_unmoved};
use crate::ui::group::Group;
use crate::ui::session::Session;
use crate::ui::settings::Settings;
use crate::ui::standing::Reaction;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

const MAIN_WIDTH: f32 = 170.0;

/// The main button goes on the right, then `left` lays out the rest and gives a hint to follow it.
pub(super) fn split<R>(
    ui: &mut Ui,
    right: impl FnOnce(&mut Ui) -> R,
    left: impl FnOnce(&mut Ui) -> String,
) -> R {
    let laid = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let main = right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let hint = left(ui);
            if ui.available_width() > (hint.len() as f32 * 3.6).max(110.0) {
                ui.add(Label::new(theme::note(hint)).wrap());
            } else if !hint.is_empty() && ui.is_enabled() {
                let above = ui.max_rect().left_top() + vec2(10.0, -4.0);
                widgets::banner(ui, hint, Align2::LEFT_BOTTOM, above, 600.0, theme::NEUTRAL);
            }
        });
        main
    });
    laid.inner
}

fn main_button(decision: &Decision, label: impl Into<String>) -> Button {
    Button::new(label).key(Key::Enter).fill(theme::side(decision.side)).size(MAIN_WIDTH, 34.0)
}

pub fn show(ui: &mut Ui, session: &mut Session, controls: &mut Controls, settings: &mut Settings) {
    let Some(decision) = session.decision().cloned() else { return waiting(ui, session) };
    let order = match &decision.question {
        Question::Move => moving(ui, session, controls, &decision),
        Question::Fire { artillery, .. } => firing(ui, session.shown(), controls, &decision, *artillery),
        _ => answering(ui, session, controls, settings, &decision),
    };
    if let Some(order) = order {
        session.order(order);
    }
}

fn waiting(ui: &mut Ui, session: &mut Session) {
    if session.pause().is_some() {
        let on = Button::new("On to the orders").key(Key::Enter).fill(theme::GOLD).size(MAIN_WIDTH, 34.0);
        if split(
            ui,
            |ui| on.show(ui),
            |_| "Both players may look. The next orders are written in secret.".to_owned(),
        ) {
            session.end_pause();
        }
        return;
    }
    let computer = session.shown().decision.as_ref().map(|decision| decision.side).or(session
        .shown()
        .progress
        .phase
        .mover());
    let hint = match computer.filter(|&side| session.players[side] != PlayerKind::Human) {
        Some(side) => format!("{} is playing. Click the table to skip ahead.", side.title()),
        None => "Click the table to skip ahead.".to_owned(),
    };
    if split(ui, |ui| Button::new("Skip").key(Key::Space).size(MAIN_WIDTH, 34.0).show(ui), |_| hint) {
        session.skip();
    }
}

fn moving(ui: &mut Ui, session: &mut Session, controls: &mut Controls, decision: &Decision) -> Option<Order> {
    let view = session.shown();
    let unmoved: Vec<_> =
        view.army(decision.side).filter(|unit| is_unmoved(view, unit)).map(|unit| unit.id).collect();
    let (end, idle) =
        if view.writer().is_some() { ("Seal orders", "stand") } else { ("End move", "unmoved") };
    let label = if unmoved.is_empty() { end.to_owned() } else { format!("{end} ({} {idle})", unmoved.len()) };
    let (mut order, mut undo) = (None, false);
    let reforming =
        controls.intent.as_ref().filter(|_| matches!(controls.tool, Tool::Formation(..))).cloned();
    let main = |ui: &mut Ui| match reforming {
        Some(intent) => main_button(decision, "Change formation")
            .barred(intent.plan.err())
            .show(ui)
            .then_some(intent.order)
            .flatten(),
        None => main_button(decision, label).show(ui).then_some(Order::EndMove),
    };
    let ended = split(ui, main, |ui| {
        let unit = controls.selected.map(|unit| &view[unit]);
        if let (Some(unit), Tool::Formation(formation, files)) = (unit, controls.tool.clone()) {
            formations(ui, view, unit, controls, (formation, files));
            return String::new();
        }
        order = tools(ui, view, unit, controls);
        if Button::new("Next")
            .key(Key::N)
            .tip("Select the next unit that has not moved")
            .barred(unmoved.is_empty().then_some("Every unit has moved"))
            .show(ui)
        {
            controls.select(
                view,
                unmoved.iter().find(|&&unit| Some(unit) > controls.selected).or(unmoved.first()).copied(),
            );
        }
        let all = Button::new("All")
            .command(Key::A)
            .tip("Select every unit that has not moved, to drag them together");
        if if unit.is_none() {
            all.barred(unmoved.is_empty().then_some("Every unit has moved")).show(ui)
        } else {
            all.key_pressed(ui)
        } {
            controls.select_group(view, Group::of(view, decision.side, None));
        }
        let nothing = (!session.game.can_undo())
            .then_some("No move has been made in this phase. The timeline goes further back.");
        undo = Button::new("Undo")
            .command(Key::Z)
            .tip("Going back past a roll is marked in the log")
            .barred(nothing)
            .show(ui);
        hint(view, unit, controls)
    });
    if undo {
        session.undo();
    }
    ended.or(order)
}

fn hint(view: &View, unit: Option<&Unit>, controls: &Controls) -> String {
    if !controls.group.units.is_empty() {
        return format!("Drag any of the {} to move them together.", controls.group.units.len());
    }
    let Some(unit) = unit else {
        let what = if view.scenario.is_skirmish() { "man" } else { "unit" };
        return format!("Drag a {what}, or a box round several.");
    };
    let charging =
        controls.intent.as_ref().is_some_and(|intent| matches!(intent.order, Some(Order::Charge { .. })));
    let hint = match &controls.tool {
        Tool::Face => "Click the way to face.",
        Tool::Charge => "Click a ringed enemy to charge.",
        Tool::SplitMove => "Click where to pause and shoot.",
        Tool::SplitTarget(_) => "Click a ringed enemy to shoot.",
        _ if controls.is_aiming() && charging => "Release to charge. Esc cancels.",
        _ if controls.is_aiming() => "Shift adds a waypoint. Esc cancels.",
        _ if unit.is_paused() => "Drag on from the pause: turning is free here.",
        _ => match movement::free_to_march(view, unit) {
            Ok(()) => "Drag to move, or onto an enemy to charge.",
            Err(_) if view.pencilled.iter().any(|plan| plan.unit == unit.id) => {
                "The order is written. Undo takes it back."
            }
            Err(why) => return why.words(unit.body.round) + ".",
        },
    };
    hint.to_owned()
}

fn tools(ui: &mut Ui, view: &View, unit: Option<&Unit>, controls: &mut Controls) -> Option<Order> {
    let barred = |test: &dyn Fn(&Unit) -> Result<(), Refusal>| match unit {
        Some(unit) => test(unit).err().map(|why| why.words(unit.body.round)),
        None => Some("Select one of your units first".to_owned()),
    };
    let rallying = unit.filter(|unit| unit.nerve.flight.is_some_and(|flight| flight.rallying));
    let reforms = |unit: &Unit| {
        if unit.troop().has_ranks() { movement::free_to_move(unit) } else { Err(Refusal::NoRanks) }
    };
    let formation = unit.map_or(Tool::Move, |unit| Tool::Formation(unit.ranks.formation, unit.layout.files));
    let mut tools = vec![
        ("Move", Key::M, Tool::Move, barred(&|unit| movement::free_to_march(view, unit))),
        ("Charge", Key::C, Tool::Charge, barred(&|unit| charge::may_charge(view, unit))),
        ("Face", Key::F, Tool::Face, barred(&movement::free_to_move).filter(|_| rallying.is_none())),
    ];
    if !view.scenario.is_skirmish() {
        tools.push(("Formation", Key::G, formation, barred(&reforms)));
    }
    if unit.is_some_and(|unit| unit.troop().splits_move()) && rallying.is_none() {
        tools.push((
            "Split-move",
            Key::S,
            Tool::SplitMove,
            barred(&|unit| split_move::first_half(view, unit).map(drop)),
        ));
    }
    let in_hand = match (&controls.tool, controls.intent.as_ref().and_then(|intent| intent.order.as_ref())) {
        (_, Some(Order::Charge { .. })) => Tool::Charge,
        (Tool::SplitTarget(_), _) => Tool::SplitMove,
        (tool, _) => tool.clone(),
    };
    for (label, key, tool, barred) in tools {
        if Button::new(label).key(key).lit(tool == in_hand).barred(barred).show(ui) {
            controls.take_up(view, tool);
        }
    }
    if let Some(order) = unit.and_then(|unit| actions(ui, view, unit)) {
        return Some(order);
    }
    let flee = Order::Flee { unit: rallying?.id };
    let button = Button::new("Flee on")
        .key(Key::R)
        .tip("Run again instead of rallying. Each flight makes rallying harder.");
    button.barred(check(view, &flee).err()).show(ui).then_some(flee)
}

/// What a single figure can do for half a move, where he has a door or a horse at hand.
fn actions(ui: &mut Ui, view: &View, unit: &Unit) -> Option<Order> {
    let offered = [
        (actions::door_at_hand(view, unit).is_some(), "Open the door", Key::O, Action::OpenDoor),
        (unit.is_mounted(), "Dismount", Key::D, Action::Dismount),
        (unit.person.as_ref()?.loose_horse.is_some(), "Mount", Key::D, Action::Mount),
    ];
    offered.into_iter().filter(|offer| offer.0).fold(None, |chosen, (_, label, key, action)| {
        let order = Order::Act { unit: unit.id, action };
        let barred = check(view, &order).err().map(|why| why.words(true));
        Button::new(label)
            .key(key)
            .tip("Takes half a move")
            .barred(barred)
            .show(ui)
            .then_some(order)
            .or(chosen)
    })
}

/// Turns the selected man's shots from a rider to his horse, or back.
fn at_the_horse(ui: &mut Ui, view: &View, controls: &mut Controls) {
    let at_rider = |shot: &Shot| {
        Some(shot.unit()) == controls.selected
            && shot.target().is_some_and(|target| view[target].is_mounted())
    };
    let Some(shot) = controls.shots.iter().copied().find(at_rider) else { return };
    let (other, lit) = match shot {
        Shot::Volley { unit, target } => (Shot::AtHorse { unit, target }, false),
        Shot::AtHorse { unit, target } => (Shot::Volley { unit, target }, true),
        Shot::Aimed { .. } => return,
    };
    let barred = missile::aim_shot(view, other).err().map(|why| why.words(true));
    if Button::new("At the horse")
        .key(Key::T)
        .lit(lit)
        .tip("Killing his horse throws a rider")
        .barred(barred)
        .show(ui)
    {
        controls.shots.iter_mut().filter(|planned| **planned == shot).for_each(|planned| *planned = other);
    }
}

fn formations(
    ui: &mut Ui,
    view: &View,
    unit: &Unit,
    controls: &mut Controls,
    (formation, files): (Formation, u32),
) {
    let mut chosen = (formation, files);
    for ((label, key), (_, choice)) in
        [("Line", Key::L), ("Column", Key::K), ("Square", Key::Q), ("Loose", Key::O)]
            .into_iter()
            .zip(Formation::NAMES)
    {
        let barred =
            (choice == Formation::Square && unit.troop().is_horse()).then_some(Refusal::OnlyFootFormSquare);
        if Button::new(label).key(key).lit(choice == formation).barred(barred).show(ui) {
            let keeps = choice == Formation::Loose
                || (choice != unit.ranks.formation && choice.allows(unit.strength(), unit.layout.files));
            chosen = (choice, if keeps { unit.layout.files } else { choice.usual_files(unit.strength()) });
        }
    }
    for (label, key, files) in [("Narrower", Key::Comma, files - 1), ("Wider", Key::Period, files + 1)] {
        let fits = formation != Formation::Loose && formation.allows(unit.strength(), files);
        if Button::new(label).key(key).barred((!fits).then_some(Refusal::WrongFrontage)).show(ui) {
            chosen.1 = files;
        }
    }
    controls.tool = Tool::Formation(chosen.0, chosen.1);
    if Button::new("Cancel").show(ui) {
        controls.cancel(view);
    }
}

fn firing(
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
    let fire = split(
        ui,
        |ui| main_button(decision, label).show(ui),
        |ui| {
            let selected = controls.selected;
            let idle = !controls.shots.iter().any(|shot| Some(shot.unit()) == selected);
            if Button::new("Hold fire")
                .key(Key::H)
                .barred(idle.then_some("Select a unit that is shooting"))
                .show(ui)
            {
                controls.shots.retain(|shot| Some(shot.unit()) != selected);
            }
            if Button::new("Best shots")
                .key(Key::B)
                .tip("Aim every unit where it should do most harm")
                .show(ui)
            {
                controls.shots = gunnery::best_shots(view, decision.side, artillery);
            }
            at_the_horse(ui, view, controls);
            match selected.map(|unit| view[unit].troop().missile()) {
            Some(None) => "Click the table to aim somewhere else, or click another ringed unit.",
            _ => "Click a ringed unit, then an enemy, to change its target. Shift-click changes only a second shot.",
        }
        .to_owned()
        },
    );
    fire.then(|| Order::Fire(controls.shots.clone()))
}

fn answering(
    ui: &mut Ui,
    session: &mut Session,
    controls: &mut Controls,
    settings: &mut Settings,
    decision: &Decision,
) -> Option<Order> {
    let prompt = prompt::of(session.shown(), decision, controls);
    let reaction = Reaction::to(&decision.question);
    let buttons = |ui: &mut Ui| {
        let mut chosen = None;
        for (at, (label, order)) in prompt.answers.iter().enumerate() {
            let button = match at {
                0 => main_button(decision, label),
                1 => Button::new(label).key(Key::N),
                _ => Button::new(label),
            };
            chosen = button.show(ui).then_some((at, order.clone())).or(chosen);
        }
        chosen
    };
    let (advice, mut leave_it) = (fencing::advice(session.shown(), &decision.question), false);
    let chosen = split(ui, buttons, |ui| {
        ui.label(
            RichText::new(format!("{}: {}", decision.side.title(), prompt.title)).font(theme::bold(15.0)),
        );
        if reaction.is_some() {
            controls.always ^= Button::new("Always")
                .key(Key::A)
                .lit(controls.always)
                .tip(if session.is_hotseat() {
                    "Give the same answer for the rest of the battle"
                } else {
                    "Give the same answer from now on. Settings changes it back."
                })
                .show(ui);
        }
        let tip = "For the rest of the battle, your men choose their own targets and parries by the odds";
        leave_it = advice.is_some() && Button::new("Leave it to my men").key(Key::L).tip(tip).show(ui);
        String::new()
    });
    if leave_it {
        session.standing.left_to_the_men[decision.side] = true;
        return advice;
    }
    let (at, order) = chosen?;
    let yes = if let Order::Answer(yes) = order { yes } else { at == 0 };
    match reaction.filter(|_| controls.always) {
        Some(reaction) if session.is_hotseat() => {
            session.standing.answers.push((decision.side, reaction, yes))
        }
        Some(reaction) => _ = settings.answers.insert(reaction, yes),
        None => {}
    }
    if matches!(decision.question, Question::NextMelee { .. }) {
        session.standing.melees_in_order = Some(session.shown().turn());
    }
    Some(order)
}
