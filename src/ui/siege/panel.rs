//! The side panel in a siege: what is asked, the thing that is pointed at, and the tasks for the chosen men.

use super::play_on::Delegated;
use super::{Trial, proposal};
use crate::battle::modules::siege::{Floor, Piece, SiegeOrder, SiegeQuestion, Site, Structure, Task};
use crate::rules::names::capital;
use crate::rules::siege::{PieceKind, RAM_CREW, TURNS_TO_HOLD};
use crate::scene::modules::siege::task_words;
use crate::ui::prelude::*;

/// A gate or a breach within this many inches of a chosen man has a button.
const NEARBY: f64 = 12.0;

/// Shown above the usual panel. Returns whether that should be left out, and any order that was chosen here.
pub fn show(ui: &mut Ui, session: &Session, controls: &mut Controls) -> (bool, Option<Order>) {
    let (Some(site), Some(decision)) = (Site::of(session.shown()), session.decision()) else {
        return (false, None);
    };
    let question = SiegeQuestion::asked(site.view);
    if question.is_none() && (decision.question != Question::Move || controls.intent.is_some()) {
        return (false, None);
    }
    question.into_iter().for_each(|question| explain(ui, site, decision.side, question));
    match controls.siege.trial.as_ref().map(|trial| &trial.words) {
        Some(Ok(words)) => _ = ui.label(words),
        Some(Err(refusal)) => forms::warning(ui, refusal),
        None => {}
    }
    let men: Vec<_> = controls
        .group
        .units
        .iter()
        .copied()
        .chain(controls.selected)
        .filter(|_| question.is_none())
        .collect();
    let pointed = controls.pointer.filter(|_| men.is_empty() && controls.hovered.is_none());
    let piece =
        pointed.and_then(|at| proposal::piece_at(site, at)).or(controls.siege.piece.map(|id| site.piece(id)));
    let structure = pointed.and_then(|at| site.structures().find(|structure| structure.contains(at)));
    let (mut choices, has_a_card) = (tasks(site, &men), structure.is_some() || piece.is_some());
    match (structure, piece.filter(|_| men.is_empty())) {
        (Some(structure), _) => structure_card(ui, site, structure),
        (_, Some(piece)) => {
            piece_card(ui, site, piece);
            choices.extend(
                piece
                    .state
                    .destination
                    .map(|_| ("Halt".to_owned(), SiegeOrder::Send { piece: piece.id, to: None })),
            );
            choices.extend(
                piece
                    .state
                    .aim
                    .map(|_| ("Hold fire".to_owned(), SiegeOrder::AimAt { piece: piece.id, at: None })),
            );
        }
        _ if question.is_none() && men.is_empty() && controls.hovered.is_none() => {
            standing(ui, site, decision.side)
        }
        _ => {}
    }
    if let [man] = men[..]
        && let Some(task) = site.view[man].modules.siege.task
    {
        ui.note(format!("He will {}.", task_words(site.siege, decision.side, task)));
    }
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for (label, order) in choices
            .into_iter()
            .filter(|choice| Trial::sifted(site, decision.side, std::slice::from_ref(&choice.1)).1.is_none())
        {
            chosen = Button::new(label).height(26.0).show(ui).then(|| order.into()).or(chosen.take());
        }
    });
    (controls.hovered.is_none() && men.is_empty() && (has_a_card || question.is_some()), chosen)
}

/// The button in the bottom bar.
pub fn play_on(ui: &mut Ui, game: &Game, side: Side, has_room: bool) -> Option<Delegated> {
    let tip = "Play on by the standing orders, until someone dies, engages or arrives, or something opens, burns or falls";
    let button = Button::new("Play on").key(Key::G).tip(tip);
    (game.view().scenario.siege.is_some() && if has_room { button.show(ui) } else { button.key_pressed(ui) })
        .then(|| Delegated::play_on(game, side))
}

fn explain(ui: &mut Ui, site: Site, side: Side, question: SiegeQuestion) {
    let (title, words) = match question {
        SiegeQuestion::Siting if site.siege.shafts > 0 => (
            "siege works",
            "The garrison sees every shaft, but not which are mines. A mine brings its section down unless a counter-mine is within 6″. Drag a piece to site it, or drag an engine to a structure to aim it.",
        ),
        SiegeQuestion::Siting => (
            "siege works",
            "The engines bombard before the first turn, and what falls begins barricaded. A ram or a siege tower crosses a ditch only by a bridge or a causeway. Drag a piece to site it, or drag an engine to a structure to aim it.",
        ),
        SiegeQuestion::Manning => (
            "garrison",
            "Drag men to their posts. A man sees, and is seen from, the ground only within 1″ of the edge. The enemy does not know where your cauldrons and counter-mines are.",
        ),
        SiegeQuestion::Deploying => (
            "deployment",
            "Drag men and pieces to where they begin, at least 12″ from the wall. A piece takes along the men who are at it.",
        ),
        SiegeQuestion::Dropping => (
            "rocks and oil",
            "A ringed man may use one in place of shooting. A rock kills a ladder's top man, the second on 4+ and the third on 6. Oil kills all in a 4″ by 3″ pool who have no roof, and fires wood.",
        ),
    };
    ui.title(format!("{}'s {title}", side.title()), 19.0);
    ui.note(words);
    ui.separator();
}

fn standing(ui: &mut Ui, site: Site, side: Side) {
    let (attacker, objective) =
        (site.siege.attacker.title(), site.view.scenario.objectives.first().map_or("", |it| &it.0));
    ui.title("The siege", 19.0);
    ui.note(format!(
        "{attacker} wins by holding {objective} alone at the end of {TURNS_TO_HOLD} turns running."
    ));
    widgets::row(ui, "Turns held", format!("{} of {TURNS_TO_HOLD}", site.state.held));

    ui.small_note(match side == site.siege.attacker {
        true => "Drag a piece to the wall, or drag men to a piece. They go on by themselves at the end of each move. To take one man from a piece, click him first.",
        false => "A man within 1″ of a ladder's head guards it. Drag men to a tower to go up, to the gate to open it, or to an enemy piece to wreck it.",
    });
}

fn structure_card(ui: &mut Ui, site: Site, it: Structure) {
    ui.title(capital(&it.name), 19.0);
    match (it.state.fallen, it.state.barricade) {
        (false, _) => {
            let left = it.state.soundness.defense;
            widgets::bar(
                ui,
                &capital(it.kind.name()),
                f64::from(left) / f64::from(it.defense),
                theme::GOLD,
                &left.to_string(),
            );
        }
        (true, Some(barricade)) => ui.note(format!(
            "A barricaded breach. Defense {}, and {} of 3 turns spent on pulling it down.",
            barricade.defense, it.state.work
        )),
        (true, None) => {
            ui.note(format!("A breach: rough ground. {} of 3 turns spent on a barricade.", it.state.work))
        }
    }
    for (what, count) in
        [("Rocks", it.state.rocks), ("Cauldrons", it.state.cauldrons)].into_iter().filter(|it| it.1 > 0)
    {
        widgets::row(ui, what, count.to_string());
    }
    if let Some(shaft) = site.state.shafts.iter().find(|shaft| shaft.section == it.id && !shaft.sprung) {
        ui.note(shaft.finished.map_or("A shaft leads here.".to_owned(), |turn| {
            format!("Your mine here is finished on turn {turn}.")
        }));
    }
}

fn piece_card<'a>(ui: &mut Ui, site: Site<'a>, piece: Piece<'a>) {
    ui.title(capital(&piece.name), 19.0);
    if let Some(most) = piece.kind.defense() {
        let left = piece.state.soundness.defense;
        widgets::bar(ui, "Defense", f64::from(left) / f64::from(most), theme::GOLD, &left.to_string());
    }
    widgets::row(ui, "Men at it", format!("{} of {}", site.crew(piece).count(), piece.places().count()));
    ui.note(match piece.kind {
        _ if piece.is_burning() => "It is on fire, and cannot move or work.".to_owned(),
        PieceKind::Ladder if piece.is_raised() => {
            site.guard(piece).map_or("Raised, and unguarded.".to_owned(), |guard| {
                format!("Raised. {} guards it.", guard.name())
            })
        }
        PieceKind::Ladder => {
            "Two bearers carry it a full move, and one a half. Three men climb it in a turn.".to_owned()
        }
        PieceKind::Mantlet => {
            "The three men behind it are safe from missiles, and the middle one may shoot.".to_owned()
        }
        PieceKind::Ram if piece.state.disabled => "It is disabled for good.".to_owned(),
        PieceKind::Ram => {
            format!("It moves 1″ for two pushers, and with {RAM_CREW} men beneath does 2 damage a turn.")
        }
        PieceKind::SiegeTower => {
            "It moves 1″ for two pushers. Five men ride on its deck, and three on its top.".to_owned()
        }
        _ => {
            let ((nearest, range), turn) = (piece.ranges(), site.view.turn().max(1));
            let state = site.ready_on(piece).map_or("It has no crew".to_owned(), |ready| {
                if ready <= turn { "Loaded".to_owned() } else { format!("Loaded on turn {ready}") }
            });
            format!(
                "{state}. Range {nearest}″ to {range}″, and {} damage a hit. Drag it to aim it.",
                piece.kind.damage()
            )
        }
    });
}

/// The tasks that a drag does not give.
fn tasks(site: Site, men: &[UnitId]) -> Vec<(String, SiegeOrder)> {
    let Some(first) = men.first().map(|&man| &site.view[man]) else { return Vec::new() };
    let near = site
        .structures()
        .filter(|it| !site.is_outside(first.body.center) && it.body.is_within(&first.body, NEARBY));
    let tower = site.post_of(first).map(|post| post.0).filter(|piece| piece.kind == PieceKind::SiegeTower);
    let floors = tower
        .into_iter()
        .flat_map(|tower| [Floor::Ground, Floor::Deck, Floor::Top].map(|floor| Task::Board(tower.id, floor)));
    let tasks = near
        .flat_map(|it| [Task::OpenGate, Task::ShutGate, Task::Barricade].map(|task| task(it.id)))
        .chain(floors)
        .chain([Task::Leave]);
    let has_tasks = men.iter().any(|&man| site.view[man].modules.siege.task.is_some());
    let assign = |task| SiegeOrder::Assign { men: men.to_vec(), task };
    let choices =
        tasks.map(|task| (capital(&task_words(site.siege, first.side(), task)), assign(Some(task))));
    choices.chain(has_tasks.then(|| ("Stop".to_owned(), assign(None)))).collect()
}
