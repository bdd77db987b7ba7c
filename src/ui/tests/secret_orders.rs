//! Written orders and hidden things in the window, where one screen must keep two players' secrets.

use bevy_egui::egui::Shape;

use super::*;
use crate::battle::tests::secrets::pairs;
use crate::battle::tests::seeds;

fn writing(players: [PlayerKind; 2], blue_wins: bool) -> Window {
    let field = armies(&[("heavy-horse", (6, 6), (50.0, 70.0))], &[FOOT]).rule("sequence", "simultaneous");
    Window::playing(game_after(field, if blue_wins { &[1, 6] } else { &[6, 1] }, []), players)
}

impl Window {
    /// Every shape and word on the screen, with the pointer out of the way. The ground is painted in its own time.
    fn picture(&mut self) -> String {
        self.point_at(pos2(700.0, 3.0));
        self.harness.run_steps(8);
        let shapes = self.harness.output().shapes.iter().map(|clipped| match &clipped.shape {
            Shape::Text(text) => format!("{:?} {}", text.pos, text.galley.text()),
            Shape::Mesh(mesh) => format!("{:?}", mesh.vertices),
            shape => format!("{shape:?}"),
        });
        let tables = self.get::<DrawnTables>().0.iter().map(|table| format!("{:?}", table.list));
        shapes.chain(tables).collect()
    }
}

#[test]
fn the_handover_screen_hides_everything() {
    let mut window = writing(HOTSEAT, false);
    window.press("Red is ready").drag((50.0, 71.0), (50.0, 62.0));
    assert_near(window.unit(0).pose.at(), (50.0, 61.0));
    window.key(Key::Enter).key(Key::Enter);
    let picture = window.picture();
    assert!(picture.contains("Blue's orders for turn 1"));
    assert!(!picture.contains("Heavy") && !picture.contains("Vertex"));
    window.press("Blue is ready");
    assert_near(window.unit(0).pose.at(), (50.0, 70.0));
    assert!(!window.key(Key::Enter).picture().contains("Heavy"), "nothing moves until both are looking");
    window.press("Show the moves");
    assert_near(window.unit(0).pose.at(), (50.0, 61.0));
    assert!(window.picture().contains("Heavy"));
    assert!(!window.press("On to the orders").picture().contains("Heavy"));
}

#[test]
fn two_games_that_differ_only_in_the_enemys_orders_look_the_same() {
    let pictures = [None, Some((50.0, 62.0)), Some((60.0, 72.0))].map(|to| {
        let mut window = writing(HOTSEAT, false);
        window.press("Red is ready");
        if let Some(to) = to {
            window.drag((50.0, 71.0), to).key(Key::Plus);
        }
        window.key(Key::Enter).press("Blue is ready");
        let at_first = window.picture();
        let pointing = window.hold((50.0, 44.0), (50.0, 52.0)).release((50.0, 52.0)).picture();
        (at_first, pointing)
    });
    assert!(pictures[0].0.contains("Blue writes") && pictures[0].0 != pictures[0].1);
    assert!(pictures[0] == pictures[1] && pictures[1] == pictures[2]);
}

#[test]
fn the_computers_orders_are_never_shown_while_it_writes() {
    let pictures = [PlayerKind::Hold, PlayerKind::Rush]
        .map(|computer| writing([PlayerKind::Human, computer], true).picture());
    assert!(pictures[0].contains("Red writes") && pictures[0] == pictures[1]);

    let scenario = writing(PlayerKind::SOLO, true).session().shown().scenario.clone();
    let (game, players) = (Game::with_dice(scenario, vec![1, 6], 1), [PlayerKind::Human, PlayerKind::Rush]);
    let mut session = Session::new(game, players, Folder("unused".into()), None);
    let mut drafted = false;
    while session.decision().is_none() {
        session.tick(0.1, &Settings::default());
        drafted |= !session.game.view().pencilled.is_empty();
        assert_near(session.shown()[UnitId(1)].pose.at(), (50.0, 45.0));
    }
    assert!(drafted);
}

/// The log and every word on the screen, whenever the keeper's enemy may look, and as he points at each enemy unit.
fn read_in_hotseat(half: &pairs::Half, seed: u64) -> Vec<String> {
    let mut window = Window::playing(Game::new(half.scenario.clone(), seed), HOTSEAT);
    let mut read = Vec::new();
    while !half.is_over(window.session().game.table(), 2) {
        let session = window.session();
        let (pause, decision) = (session.pause(), session.decision().cloned());
        let in_private = pause.is_none()
            && (session.playback.viewer().is_privy_to(half.keeper)
                || session.shown().writer() == Some(half.keeper));
        if !in_private {
            read.extend(session.playback.log.iter().map(|logged| format!("{:?}", logged.entry)));
            let points = decision.as_ref().is_some_and(|decision| decision.question == Question::Move);
            let enemies = session.shown().army(half.keeper).filter(|_| points);
            let places: Vec<_> = enemies.map(|unit| window.pixel(unit.body.center.into())).collect();
            for place in places.into_iter().chain([pos2(700.0, 3.0)]) {
                window.point_at(place);
                window.harness.step();
                let shapes = window.harness.output().shapes.iter();
                read.extend(shapes.filter_map(|clipped| match &clipped.shape {
                    Shape::Text(text) => Some(text.galley.text().to_owned()),
                    _ => None,
                }));
            }
        }
        let battle = window.get_mut::<BattleScreen>();
        match decision {
            Some(decision) if decision.side == half.keeper => {
                battle.session.order(half.order(battle.session.deciding_game().view()))
            }
            Some(decision) => battle.session.order(decision.question.declined()),
            None => battle.session.end_pause(),
        }
        // A notice fades with the frames, of which the keeper has had his own number.
        battle.session.notice = None;
        window.settle();
    }
    read
}

#[test]
fn two_games_that_differ_only_in_a_secret_read_the_same_in_the_window() {
    for (secret, seed) in
        pairs::Secret::ALL.into_iter().flat_map(|secret| seeds(1).map(move |seed| (secret, seed)))
    {
        let seed = seed + secret as u64;
        let [first, second] = pairs::pair(secret, seed).map(|half| read_in_hotseat(&half, seed));
        assert!(first.iter().any(|words| words.contains("Heavy Foot")));
        pairs::assert_read_alike([&first, &second], &format!("{secret:?}, seed {seed}"));
    }
}
