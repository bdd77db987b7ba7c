//! Sieges, from the window.

use super::*;
use crate::battle::BattleEvent;
use crate::battle::modules::siege::{PieceId, SiegeQuestion, Site, StructureId, Task};

impl Window {
    fn besieging(name: &str, players: [PlayerKind; 2]) -> Self {
        Self::playing(Game::with_dice(stock(name), vec![6, 1], 1), players)
    }

    fn site(&self) -> Site<'_> {
        Site::of(self.session().game.table()).unwrap()
    }

    fn siege_question(&self) -> Option<SiegeQuestion> {
        SiegeQuestion::asked(self.session().shown())
    }
}

/// The Stockade, in Red's first move against the computer.
fn assault() -> Window {
    let mut window = Window::besieging("stockade", PlayerKind::SOLO);
    window.press("Bombard").press("Begin the assault").press("Move first");
    window
}

#[test]
fn a_ram_that_is_dragged_to_the_gate_shows_its_risk_and_then_goes_on_by_itself() {
    let mut window = assault();
    window.hold((13.0, 28.5), (13.5, 13.5));
    // Nine or more is 10 throws in 36.
    assert!(window.shows("one try to disable it: 28%"));
    window.release((13.5, 13.5));
    let front = |window: &Window| window.site().piece(PieceId(0)).state.pose.at().y.round();
    assert_eq!(front(&window), 23.0);
    while window.site().piece(PieceId(0)).state.against.is_none() {
        let is_a_move = window.session().decision().unwrap().question == Question::Move;
        window.key(if is_a_move { Key::G } else { Key::Enter });
    }
    assert_eq!((front(&window), window.site().piece(PieceId(0)).state.moved), (15.0, Some(3)));
}

#[test]
fn men_who_are_boxed_and_dragged_to_a_ladder_all_take_it_as_their_task() {
    let mut window = assault();
    window.drag((0.4, 30.7), (11.5, 33.0)).drag((9.0, 31.5), (9.0, 28.5));
    let sent = window
        .site()
        .view
        .army(Side::Red)
        .filter(|man| man.modules.siege.task == Some(Task::Use(PieceId(2))));
    assert!(sent.count() >= 4);
    assert!(window.site().piece(PieceId(2)).state.destination.is_some());
}

#[test]
fn the_attacker_is_shown_the_bombardments_odds_and_aims_every_engine_with_one_click() {
    let mut window = Window::besieging("bodenburg", PlayerKind::SOLO);
    window.click((9.0, 13.5));
    let aimed = window.site().pieces().filter_map(|piece| piece.state.aim?.structure);
    assert_eq!(aimed.collect::<Vec<_>>(), [StructureId(1); 3]);
    assert!(window.shows("that it falls before turn 1"));
    window.press("Causeway (1)").click((35.0, 19.5)).press("Bombard");
    assert_eq!(
        (window.site().state.causeways.len(), window.siege_question()),
        (1, Some(SiegeQuestion::Deploying))
    );
}

#[test]
fn the_garrison_deploys_a_man_and_leaves_its_secrets_to_the_captain() {
    let mut window = Window::besieging("dwarf-wall", [PlayerKind::Captain, PlayerKind::Human]);
    assert_eq!(window.siege_question(), Some(SiegeQuestion::Manning));
    window.drag((2.5, 13.3), (4.0, 6.0));
    assert!(window.site().man_at(Vector::new(4.0, 6.0)).is_some());
    window.press("Choose for me");
    assert_eq!((window.site().cauldrons_left(), window.site().state.counter_mines.len()), (0, 1));
    assert_eq!(window.siege_question(), Some(SiegeQuestion::Manning));
    assert!(window.session().shown().progress.modules.siege.shafts.iter().all(|shaft| !shaft.is_mine));
}

#[test]
fn in_hotseat_the_cauldron_is_placed_in_private_and_then_hidden() {
    let mut window = Window::besieging("stockade", HOTSEAT);
    assert!(window.press("Bombard").session().pause().is_some());
    window.key(Key::Space).click((4.0, 12.6));
    let seen = |window: &Window| window.session().shown().progress.modules.siege.structures[0].cauldrons;
    assert_eq!(seen(&window), 1);
    window.press("Ready");
    if window.session().pause().is_some() {
        window.key(Key::Space);
    }
    assert_eq!((window.siege_question(), seen(&window)), (Some(SiegeQuestion::Deploying), 0));
}

#[test]
fn the_editor_draws_a_wall_and_adds_an_engine_with_its_crew() {
    let mut window = Window::open();
    window.go(Go::Editor(None)).press("Tab: Siege").press("Make this a siege");
    window.press("Curtain wall").drag((2.0, 10.0), (14.0, 10.2)).press("Gate").click((16.0, 10.5));
    window.press("Bombard").click((8.0, 20.0));
    let siege = window.file().siege.as_ref().unwrap();
    assert_eq!(
        siege.castle.iter().map(|it| it.at).collect::<Vec<_>>(),
        [(5.0, 10.0), (11.0, 10.0), (15.5, 10.0)]
    );
    assert_eq!((siege.gear.len(), window.file().red.figures.len()), (1, 4));
}

#[test]
fn a_turns_summary_tells_of_a_wall_that_fell() {
    use crate::battle::modules::siege::{Event, Target};
    let (scenario, mut tally) = (stock("stockade"), crate::scene::turn_summary::Tally::default());
    let fell = Event::Fell { target: Target::Structure(StructureId(2)), killed: Vec::new() };
    let events = [BattleEvent::TurnBegan(1), fell.into(), BattleEvent::TurnBegan(2)];
    let summary = events.iter().filter_map(|event| tally.note(&scenario, event)).last();
    assert_eq!(summary.unwrap().lines[2], "The gate fell.");
}

#[test]
fn a_defender_who_is_dragged_to_a_ladder_goes_to_guard_it() {
    let mut window = Window::besieging("stockade", [PlayerKind::Captain, PlayerKind::Human]);
    let is_moving = |window: &Window| window.session().decision().unwrap().question == Question::Move;
    while !(is_moving(&window) && window.site().pieces().any(|piece| piece.is_raised())) {
        window.key(Key::Enter);
    }
    let site = window.site();
    let head = site.pieces().find(|piece| piece.is_raised()).unwrap().state.pose.at();
    let on_the_wall = site.view.army(Side::Blue).filter(|man| site.top_at(man.body.center).is_some());
    let from = on_the_wall.map(|man| man.body.center).find(|at| at.distance(head) > 2.0).unwrap();
    window.hold(from.into(), (head + Vector::Y * 0.5).into());
    assert!(window.shows("will go to guard ladder"));
}

#[test]
fn quick_battle_makes_a_siege() {
    let mut window = Window::open();
    window.go(Go::Quick(None)).press("Scale: Siege").press("Play");
    assert!(window.session().shown().scenario.siege.is_some());
}
