//! A mass battle, and the screens round it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::ui::hotseat::Pause;

#[test]
fn a_battle_is_two_clicks_from_launch() {
    let mut window = Window::open();
    window.press("New battle").press("The Ford: Play");
    assert_eq!(window.session().players, PlayerKind::SOLO);
    assert!(window.shows("Turn 1 of 12"));
}

#[test]
fn a_drag_moves_a_unit_stops_at_its_limit_and_can_be_undone() {
    let mut window = Window::on(horse_and_foot());
    window.drag((51.0, 61.0), (51.0, 56.0));
    assert_near(window.unit(0).pose.at(), (50.0, 55.0));
    window.press("Undo");
    assert_near(window.unit(0).pose.at(), (50.0, 60.0));
    assert!(!window.shows("move 5″"), "the log forgets it too");
    window.drag((51.0, 61.0), (51.0, 20.0));
    assert_near(window.unit(0).pose.at(), (50.0, 48.0));
}

#[test]
fn escape_or_letting_go_over_a_panel_cancels_a_drag() {
    let mut window = Window::on(horse_and_foot());
    window.hold((50.0, 61.0), (50.0, 55.0)).key(Key::Escape).release((50.0, 55.0));
    window.hold((50.0, 61.0), (50.0, 55.0)).button(pos2(1500.0, 700.0), false);
    window.settle();
    assert_near(window.unit(0).pose.at(), (50.0, 60.0));
}

#[test]
fn a_drag_onto_an_enemy_shows_the_odds_and_then_charges() {
    let mut window = Window::on(horse_and_foot());
    window.hold((50.0, 61.0), (50.0, 44.0));
    // 9 or more on 2d6 is 10 throws in 36, and 24 dice that kill on 5 average 8.
    for words in
        ["Heavy Horse charge", "They must stand: 9+ on 2d6", "28%", "You roll 24 dice, kill on 5+", "8.0"]
    {
        assert!(window.shows(words), "{words}");
    }
    window.release((50.0, 44.0)).press("Stand");
    assert_eq!((window.times(Rule::Charge), window.unit(0).in_melee()), (1, true));
}

#[test]
fn a_split_move_is_a_ride_a_target_and_a_second_ride() {
    let mut window = Window::on(armies(&[("horse-archers", (6, 6), (50.0, 70.0))], &[FOOT]));
    window.click((50.0, 71.0)).press("Split-move").click((50.0, 61.0)).click((50.0, 44.0));
    window.drag((50.0, 61.0), (50.0, 72.0));
    assert_eq!((window.times(Rule::SplitMoveFire), window.unit(1).lost()), (1, 2));
    assert_near(window.unit(0).body.center, (50.0, 72.0));
}

#[test]
fn formation_and_facing_are_changed_with_their_tools() {
    let mut window = Window::on(horse_and_foot());
    window.click((50.0, 61.0)).press("Formation").press("Column").press("Change formation");
    window.press("Face").click((70.0, 63.0));
    let unit = window.unit(0);
    assert_eq!((unit.ranks.formation, unit.pose.facing.degrees()), (Formation::Column, 90.0));
}

#[test]
fn a_wizard_throws_where_the_table_is_clicked() {
    let mut window = Window::on(armies(&[("wizard-lightning", (1, 1), (50.0, 60.0))], &[FOOT]));
    window.key(Key::Enter).key(Key::Enter).click((52.0, 40.0)).press("Fire 1 shot");
    let mut events = window.session().game.events().iter();
    let blast =
        events.find_map(|event| if let BattleEvent::Blast(blast) = event { Some(blast) } else { None });
    assert_near(blast.unwrap().aim.vector(), (52.0, 40.0));
}

#[test]
fn an_always_answer_is_not_asked_again() {
    let knights = [46.0, 54.0].map(|x| ("knights", (6, 6), (x, 58.0)));
    let archers = [(46.0, 45.0), (68.0, 42.0)].map(|at| ("archers", (8, 4), at));
    let mut window = Window::on(armies(&knights, &archers));
    window.drag((46.0, 59.0), (46.0, 57.0)).press("Always").press("Hold fire");
    window.drag((54.0, 59.0), (54.0, 57.0));
    assert_eq!(window.session().decision().map(|decision| &decision.question), Some(&Question::Move));
    assert_near(window.unit(1).pose.at(), (54.0, 56.0));
}

#[test]
fn a_solo_battle_ends_on_the_result_screen() {
    // A captain might only take the crossroads from a player who never moves, and no shot would be fired.
    let players = [PlayerKind::Human, PlayerKind::Rush];
    let mut window = Window::playing(Game::new(stock("first-battle"), 5), players);
    while !window.session().is_over() {
        window.key(Key::Enter);
    }
    for words in
        ["Lost ", "The Baron of the Vale", "Strength by turn, ending at", "Hits by missiles", "dice favored"]
    {
        assert!(window.shows(words), "{words}");
    }
    window.press("Another battle");
    assert!(window.shows("Mass battles"));
}

#[test]
fn random_drags_clicks_and_keys_leave_a_battle_that_verifies() {
    use Key::*;
    for (seed, name) in
        (0..).zip(["the-ford", "wizards-field", "road-ambush", "tower-stair", "first-battle", "five-hosts"])
    {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let sequence = if (3..5).contains(&seed) { "simultaneous" } else { "move-countermove" };
        let scenario = Field(stock(name).file.clone()).rule("sequence", sequence).scenario();
        let mut window = Window::playing(Game::new(scenario, seed), HOTSEAT);
        for _ in 0..400 {
            let units: Vec<_> = window.session().shown().on_table().map(|unit| unit.body.center).collect();
            let [from, to] = [0.4, 4.0].map(|stray| {
                *units.choose(&mut dice).unwrap() + Vector::new(dice.random(), dice.random()) * stray
            });
            match dice.random_range(0..10) {
                _ if window.session().is_over() => break,
                _ if window.session().pause() == Some(Pause::Review) => window.key(Enter),
                _ if window.session().pause().is_some() => window.key(Space),
                0..4 => window.drag(from.into(), to.into()),
                4..6 => window.click(from.into()),
                _ => window.key(
                    *[Enter, Enter, Space, D, T, N, M, C, F, G, S, K, Q, O, L, H, B, R, Comma, Period, Tab]
                        .choose(&mut dice)
                        .unwrap(),
                ),
            };
        }
        assert!(window.times(Rule::Movement) + window.times(Rule::SimultaneousMovement) > 5, "{name}");
        assert_eq!(window.session().game.verify(), Ok(()));
    }
}

#[test]
fn every_initiative_roll_and_choice_gives_the_order_of_play_that_the_top_bar_and_the_log_announce() {
    let mut window = Window::open();
    for (red, blue, first) in
        (1..=6).flat_map(|red| (1..=6).flat_map(move |blue| [(red, blue, true), (red, blue, false)]))
    {
        // A tie is rolled again, and then Blue wins.
        let game = Game::with_dice(horse_and_foot().scenario(), vec![red, blue, 2, 5], 0);
        window.go(Go::battle(game, HOTSEAT));
        let winner = if red > blue { Side::Red } else { Side::Blue };
        let (choice, mover) = if first { ("first", winner) } else { ("last", winner.other()) };
        assert!(window.shows(&format!("{}: Move first or last?", winner.title())), "{red} to {blue}");
        assert_eq!(window.shows("After a tie, "), red == blue);
        window.press(&format!("Move {choice}"));
        assert!(window.key(Key::F9).shows(&format!("Red {red}, Blue {blue}")));
        window.key(Key::F9);
        assert!(window.shows(&format!("{} chooses to move {choice}.", winner.title())));
        let left = |words: &str| window.harness.get_by_label_contains(words).rect().left();
        let moves = |side: Side| format!("{} moves", side.title());
        assert!(left(&moves(mover)) < left(&moves(mover.other())));
        for side in [mover, mover.other()] {
            assert!(window.shows(&format!("Now: {}", moves(side))), "{red} to {blue}, moving {choice}");
            let asked = window.session().decision().map(|decision| (decision.side, &decision.question));
            assert_eq!(asked, Some((side, &Question::Move)));
            window.key(Key::Enter);
        }
        assert!(window.shows("Turn 2 of"));
    }
}
