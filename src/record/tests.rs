use std::sync::Arc;

use super::*;
use crate::ai::PlayerKind;
use crate::analysis::Match;
use crate::battle::tests::{EAST, Field, WEST, stock};
use crate::battle::{Order, Route};
use crate::geometry::Vector;
use crate::scenario::source::Source;
use crate::scenario::{Scenario, Side, UnitId};

pub fn text(game: &Game) -> String {
    Contents::of(game, ["human", "captain"]).text().unwrap()
}

pub fn reload(text: &str) -> Result<Game, String> {
    match open(&Source::new("save.ron", text)).map_err(|error| error.to_string())? {
        Opened::Save(save) => Ok(save.game),
        Opened::Scenario(_) => Err("read as a scenario".to_owned()),
    }
}

pub fn timeline_at(game: &Game, events: usize) -> Timeline {
    let mut timeline = Timeline::of(game).unwrap();
    timeline.seek(events);
    timeline
}

/// Gives an order, and runs to the next decision.
pub fn give(game: &mut Game, order: Order) {
    game.order(order).unwrap();
    game.advance().unwrap();
}

fn with_sequence(name: &str, sequence: &str) -> Arc<Scenario> {
    Field(stock(name).file.clone()).rule("sequence", sequence).scenario()
}

#[test]
fn saving_and_reloading_at_every_decision_gives_the_same_events() {
    for (name, players, seed) in [
        ("first-battle", [PlayerKind::Random; 2], 1),
        ("first-battle", [PlayerKind::Captain; 2], 2),
        ("the-ford", [PlayerKind::Captain, PlayerKind::Random], 3),
        ("wizards-field", [PlayerKind::Random, PlayerKind::Captain], 4),
        ("road-ambush", [PlayerKind::Captain, PlayerKind::Random], 5),
        ("five-hosts", [PlayerKind::Captain, PlayerKind::Random], 1),
        ("dragons-hoard", [PlayerKind::Random, PlayerKind::Captain], 8),
        ("pike-and-shot", [PlayerKind::Captain; 2], 2),
        ("stockade", [PlayerKind::Random; 2], 1),
        ("tower-stair", [PlayerKind::Captain; 2], 6),
        ("the-ford", [PlayerKind::Captain, PlayerKind::Random], 7),
    ] {
        let sequence = if seed > 5 { "simultaneous" } else { "move-countermove" };
        let scenario = with_sequence(name, sequence);
        let unbroken = Match { scenario: scenario.clone(), players }.play(seed).unwrap();
        let mut game = Game::new(scenario, seed);
        for order in &unbroken.orders {
            game.advance().unwrap();
            game = reload(&text(&game)).unwrap();
            game.order(order.clone()).unwrap();
        }
        game.advance().unwrap();
        assert_eq!(game.events(), unbroken.events(), "{name}");
        assert_eq!(game.verify(), Ok(()));
    }
}

/// A save is played again when it is opened, so reloading at every decision of these long battles would be slow.
#[test]
fn a_siege_that_is_reloaded_at_each_of_its_own_questions_and_in_each_turn_gives_the_same_events() {
    for name in ["bodenburg", "dwarf-wall"] {
        let unbroken = Match { scenario: stock(name), players: [PlayerKind::Random; 2] }.play(1).unwrap();
        let mut game = Game::new(stock(name), 1);
        for order in &unbroken.orders {
            game.advance().unwrap();
            let question = game.view().decision.as_ref().map(|decision| &decision.question);
            if matches!(
                question,
                Some(crate::battle::Question::Module(_) | crate::battle::Question::FirstOrLast)
            ) {
                game = reload(&text(&game)).unwrap();
            }
            game.order(order.clone()).unwrap();
        }
        game.advance().unwrap();
        assert_eq!(game.events(), unbroken.events(), "{name}");
    }
}

#[test]
fn a_position_restored_between_any_two_steps_plays_on_the_same() {
    for (name, seed) in
        (0..6).flat_map(|seed| [("the-ford", seed), ("wizards-field", seed), ("road-ambush", seed)])
    {
        let unbroken = Match { scenario: stock(name), players: [PlayerKind::Captain, PlayerKind::Random] }
            .play(seed)
            .unwrap();
        let mut game = Game::new(stock(name), seed);
        while game.step_or_order(&unbroken.orders) {
            let snapshot = game.battle.snapshot();
            game.battle.restore(&snapshot);
            assert_eq!(game.battle.snapshot(), snapshot);
        }
        assert_eq!(game.events(), unbroken.events());
    }
}

fn red_to_move(scenario: Arc<Scenario>) -> Game {
    let mut game = Game::new(scenario, 1);
    game.advance().unwrap();
    game.order(Order::MoveFirst(game.view().decision.as_ref().unwrap().side == Side::Red)).unwrap();
    game.advance().unwrap();
    game
}

fn march(game: &mut Game, unit: u32, inches: f64) {
    let route = Route::to(game.view()[UnitId(unit)].body.center + Vector::X * inches);
    game.order_undoably(Order::Move { unit: UnitId(unit), route }).unwrap();
    game.advance().unwrap();
}

#[test]
fn undo_takes_back_moves_one_at_a_time() {
    let mut game = red_to_move(stock("first-battle"));
    let before = text(&game);
    assert!(!game.can_undo());
    march(&mut game, 1, 5.0);
    let between = text(&game);
    march(&mut game, 2, 5.0);
    game.undo();
    assert_eq!(text(&game), between);
    game.undo();
    assert_eq!(text(&game), before);
}

#[test]
fn undo_goes_as_far_back_after_a_save_is_loaded() {
    let mut game = red_to_move(stock("first-battle"));
    let mut earlier = Vec::new();
    for unit in [1, 2, 0] {
        earlier.push(text(&game));
        march(&mut game, unit, 3.0);
        // The last move is made after loading, and the others before.
        game = if unit == 0 { game } else { reload(&text(&game)).unwrap() };
    }
    for earlier in earlier.iter().rev() {
        assert!(game.can_undo());
        game.undo();
        assert_eq!(text(&game), *earlier);
    }
    assert!(!game.can_undo());
}

#[test]
fn loading_is_marked_behind_a_roll_or_sealed_orders_and_not_otherwise() {
    let marks = |save: &str, furthest| {
        let mut game = reload(save).unwrap();
        game.mark_if_behind(furthest);
        game.rewinds().iter().map(|rewind| rewind.dice).collect::<Vec<_>>()
    };
    let field =
        Field::new().red("knights", (4, 4), (20.0, 50.0), EAST).blue("knights", (4, 4), (80.0, 50.0), WEST);
    let mut game = Game::with_dice(field.rule("sequence", "simultaneous").scenario(), vec![6, 1, 5, 2], 1);
    game.advance().unwrap();
    let writing = text(&game);
    march(&mut game, 0, 3.0);
    assert!(marks(&writing, LatestPlay::default().after(game.seen())).is_empty());

    let mut seal = || {
        give(&mut game, Order::EndMove);
        (text(&game), LatestPlay::default().after(game.seen()))
    };
    let (sealed, furthest) = seal();
    assert_eq!((marks(&writing, furthest), marks(&sealed, furthest)), (vec![0], vec![]));
    // Turn 2 begins with two dice for initiative.
    let (latest, furthest) = seal();
    assert_eq!((marks(&sealed, furthest), marks(&latest, furthest)), (vec![2], vec![]));

    // The line that has been marked is taken up again with no further mark, but the save without the mark is not.
    let mut back = reload(&sealed).unwrap();
    assert!(back.mark_if_behind(furthest));
    let furthest = furthest.after(back.seen());
    assert_eq!(
        [&text(&back), &sealed, &latest].map(|save| marks(save, furthest)),
        [vec![2], vec![2], vec![]]
    );
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_through_its_links_and_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [file, link, outer, ring] = ["file", "link", "outer", "ring"].map(|name| folder.path().join(name));
    let mode = || file.metadata().unwrap().permissions().mode() & 0o777;
    for (target, link) in [("file", &link), ("link", &outer), ("ring", &ring)] {
        symlink(target, link).unwrap();
    }
    replace_file(&outer, b"first").unwrap();
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    replace_file(&outer, b"second").unwrap();
    assert!(outer.is_symlink() && link.is_symlink());
    assert_eq!((std::fs::read_to_string(&file).unwrap().as_str(), mode()), ("second", 0o600));

    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o444)).unwrap();
    assert!(replace_file(&link, b"third").unwrap_err().to_string().contains("read-only"));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "second");
    overwrite_file(&link, b"third").unwrap();
    assert_eq!((std::fs::read_to_string(&file).unwrap().as_str(), mode()), ("third", 0o444));
    assert!(replace_file(&ring, b"").unwrap_err().to_string().contains("loop"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
}

#[test]
fn undo_past_a_roll_brings_the_same_dice_again_and_is_marked() {
    let field =
        Field::new().red("knights", (4, 4), (30.0, 50.0), EAST).blue("archers", (8, 4), (45.0, 50.0), WEST);
    let mut game = red_to_move(field.scenario());
    let (position, at) = (game.battle.snapshot(), game.events().len());
    let ride_through_the_arrows = |game: &mut Game| {
        march(game, 0, 10.0);
        give(game, Order::PassThrough(vec![UnitId(1)]));
        game.events().to_vec()
    };
    let first_time = ride_through_the_arrows(&mut game);
    game.undo();
    assert_eq!((game.battle.snapshot(), game.events().len()), (position, at));
    assert_eq!(ride_through_the_arrows(&mut game), first_time);
    assert_eq!(reload(&text(&game)).unwrap().rewinds(), [Rewind { at, from_turn: 1, dice: 1 }]);
    assert_eq!(game.verify(), Ok(()));
}

fn played(name: &str, sequence: &str) -> Game {
    let scenario = with_sequence(name, sequence);
    Match { scenario, players: [PlayerKind::Captain, PlayerKind::Rush] }.play(3).unwrap()
}

#[test]
fn a_branch_from_any_point_given_the_same_orders_is_the_same_battle() {
    for (name, sequence) in [("the-ford", "move-countermove"), ("road-ambush", "simultaneous")] {
        let whole = played(name, sequence);
        for at in (0..whole.events().len()).step_by(23) {
            let mut timeline = timeline_at(&whole, at / 2);
            timeline.seek(at);
            let mut branch = reload(&text(&timeline.branch(&whole).unwrap())).unwrap();
            assert!(branch.events().len() >= at && whole.events().starts_with(branch.events()));
            assert!(
                !branch.rewinds().is_empty() || branch.battle.dice_rolled() == whole.battle.dice_rolled()
            );
            branch.replay(&whole.orders).unwrap();
            branch.advance().unwrap();
            assert_eq!(branch.events(), whole.events());
        }
    }
}

#[test]
fn going_back_is_marked_past_revealed_orders_or_a_real_throw_and_not_otherwise() {
    let marks_from = |game: &Game, events| {
        let branch = timeline_at(game, events).branch(game).unwrap();
        branch.rewinds().iter().map(|rewind| rewind.dice).collect::<Vec<_>>()
    };
    let mut game = Game::new(with_sequence("first-battle", "simultaneous"), 1);
    game.advance().unwrap();
    let writing = game.events().len();
    give(&mut game, Order::EndMove);
    assert!(marks_from(&game, writing).is_empty());
    game.order(Order::EndMove).unwrap();
    game.step();
    assert_eq!(marks_from(&game, writing), [0]);

    // A tie has been thrown, and the step is waiting for two more dice.
    let mut game = Game::new(stock("first-battle"), 1);
    game.use_real_dice(true);
    game.advance().unwrap();
    game.throw(&[3, 3]);
    game.advance().unwrap();
    assert_eq!(marks_from(&game, 0), [2]);
}

#[test]
fn going_back_further_does_not_rub_out_the_mark_of_going_back() {
    let mut game = played("first-battle", "move-countermove");
    for at in [40, 0] {
        game = timeline_at(&game, at).branch(&game).unwrap();
    }
    assert_eq!(game.rewinds().iter().map(|rewind| rewind.at).collect::<Vec<_>>(), [0, 0]);
}

#[test]
fn real_dice_are_asked_for_roll_by_roll_and_give_the_battle_that_those_faces_give() {
    for name in ["the-ford", "wizards-field", "road-ambush", "bandit-camp", "five-hosts", "night-raid"] {
        let whole = played(name, "move-countermove");
        let (mut game, mut faces) = (Game::new(whole.table().scenario.clone(), 3), whole.first_dice());
        let (mut orders, mut asked) = (whole.orders.iter(), 0);
        loop {
            // The program rolls in turn 1, and the players from then on.
            game.use_real_dice(game.table().turn() > 1);
            if game.step() {
                continue;
            } else if let Some(trial) = game.wants_dice() {
                let call = crate::scene::calls::next(&game.table().scenario, trial).unwrap();
                if asked == 0 {
                    faces.handful(game.battle.dice_rolled() as u32);
                }
                game.throw(&faces.handful(call.dice as u32));
                asked += 1;
            } else if let Some(order) = orders.next() {
                game.order(order.clone()).unwrap();
            } else {
                break;
            }
        }
        assert!(asked > 5 && game.events() == whole.events(), "{name}");
        assert_eq!(game.script.len() as u64, game.battle.dice_rolled(), "no die is asked for and not used");
        assert_eq!(reload(&text(&game)).unwrap().verify(), Ok(()));
    }
}

#[test]
fn a_bad_save_is_named_with_its_line_and_cause() {
    let good = text(&red_to_move(stock("first-battle")));
    let seed_line = good.lines().position(|line| line.contains("seed: 1")).unwrap() + 1;
    for (from, to, line, cause) in [
        ("save_format: 2", "save_format: 9, more: 1", 3, "a newer one may have written"),
        ("turns: 8", "turns: 9", 4, "changed or damaged"),
        ("seed: 1", "seed: one", seed_line, "Expected integer"),
    ] {
        let error = reload(&good.replacen(from, to, 1)).err().unwrap();
        assert!(error.contains(&format!("save.ron:{line}:")) && error.contains(cause), "{error}");
    }
    assert!(reload(&good[..good.len() / 2]).is_err_and(|error| error.contains("save.ron:")));
    assert!(reload(&good.replace('\n', "\r\n")).is_ok());
}

#[test]
fn verifying_finds_a_record_that_the_orders_do_not_give() {
    let mut game = red_to_move(stock("first-battle"));
    march(&mut game, 1, 5.0);
    game.orders[1] = Order::Move { unit: UnitId(1), route: Route::to(Vector::new(9.0, 17.0)) };
    assert_eq!(game.verify(), Err(game::Divergence::Event(game.events().len())));
}

#[test]
fn a_failed_write_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let game = red_to_move(stock("first-battle"));
    let error = Save::write(&game, ["human"; 2], folder.path()).unwrap_err().to_string();
    assert!(error.contains(&folder.path().display().to_string()), "{error}");
    assert!(error.contains("cannot be written"), "{error}");
}
