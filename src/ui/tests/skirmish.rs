//! Single figures, from the window.

use super::*;
use crate::battle::Shot;
use crate::battle::tests::{EAST, WEST};

fn man_to_man(red: &str, blue: &str) -> Field {
    let mut field = Field::new().red_man(red, (10.0, 10.0), EAST).blue_man(blue, (18.0, 10.0), WEST);
    (field.0.table.width, field.0.table.depth) = (32.0, 20.0);
    (field.0.red.figures[0].name, field.0.blue.figures[0].name) = ("Hugh".to_owned(), "Ned".to_owned());
    field
}

impl Window {
    fn question(&self) -> Question {
        self.session().decision().unwrap().question.clone()
    }
}

#[test]
fn before_he_commits_a_player_is_shown_who_strikes_first_why_and_what_each_needs() {
    let mut window = Window::on(man_to_man("sword/chain-shield", "spear/leather-shield"));
    window.hold((10.0, 10.0), (18.0, 10.0));
    let reason = "spear, class 8, is 2 or more above sword, class 4";
    // The spear kills on 10, which is 6 throws in 36.
    for words in [
        "Hugh charges",
        "Ned strikes first",
        reason,
        "needs 10",
        "Hugh, 2 blows",
        "needs 9",
        "Dies this round 17%",
    ] {
        assert!(window.shows(words), "{words}");
    }
    assert_eq!(window.times(Rule::Charge), 0);
    window.release((18.0, 10.0));
    assert_eq!(window.question(), Question::Move);
    window.key(Key::Enter);
    assert_eq!(window.question(), Question::Offer(Offer::Parry { unit: UnitId(0), other: UnitId(1) }));
    assert!(window.shows("If he parries"));
    window.press("Parry");
    assert_eq!(window.times(Rule::Parry), 1);
}

#[test]
fn a_man_on_foot_chooses_to_unhorse_and_then_leaves_it_to_his_men() {
    let field = man_to_man("dagger/plate-shield", "dagger/plate-shield/horse");
    let mut window = Window::rolling(field, &[6, 1, 1, 1, 1, 1, 6, 1]);
    window.drag((10.0, 10.0), (15.0, 10.0)).key(Key::Enter);
    assert!(window.shows("Strike Ned's horse"));
    window.press("Unhorse Ned");
    while matches!(window.question(), Question::Offer(_)) {
        window.press("Strike");
    }
    assert!(
        window.session().playback.log.iter().any(|logged| logged.entry.to_string().contains("unhorses on"))
    );
    window.press("Move first").press("Leave it to my men");
    assert!(window.session().auto_answers.left_to_the_men[Side::Red]);
}

#[test]
fn a_drag_goes_round_a_wall_and_a_door_is_opened_with_its_button() {
    let field =
        || man_to_man("sword/chain", "sword/chain").strip("high-wall", &[(12.0, 8.0), (12.0, 11.0)], 0.6);
    let mut window = Window::on(field());
    assert_near(window.drag((10.0, 10.0), (13.5, 10.0)).unit(0).body.center, (13.5, 10.0));
    let with_door = field().strip("door", &[(12.0, 11.0), (12.0, 14.0)], 0.6);
    let mut window = Window::on(with_door.strip("high-wall", &[(12.0, 14.0), (12.0, 21.0)], 0.6));
    window.drag((10.0, 10.0), (11.1, 12.5)).press("Open the door").drag((11.1, 12.5), (12.6, 12.5));
    assert_near(window.unit(0).body.center, (12.6, 12.5));
}

#[test]
fn an_archer_turns_his_shots_from_a_rider_to_the_horse() {
    let mut window = Window::on(man_to_man("longbow/leather", "lance/chain/horse"));
    window.key(Key::Enter).key(Key::Enter);
    assert!(window.shows("short range, against chain: kills on 6"));
    window.press("At the horse");
    assert_eq!(window.battle().controls.shots, [Shot::AtHorse { unit: UnitId(0), target: UnitId(1) }; 2]);
    assert!(window.shows("short range, against horse: kills on 7"));
}

#[test]
fn a_skirmish_is_picked_and_played_to_its_result() {
    let mut window = Window::open();
    window.press("New battle").press("Skirmishes").press("The Clearing: Play");
    while !window.session().is_over() {
        window.key(Key::Enter);
    }
    assert!(window.shows("The Goblins") && window.shows("Fight it again"));
}

#[test]
fn a_man_with_two_foes_is_told_what_the_one_he_does_not_face_can_do() {
    let field = man_to_man("sword/chain-shield", "spear/leather-shield");
    let mut field = field.blue_man("spear/leather", (19.5, 12.5), WEST);
    field.0.blue.figures[1].name = "Sim".to_owned();
    let mut window = Window::on(field);
    window.drag((10.0, 10.0), (18.0, 10.0)).key(Key::Enter);
    // A spear kills chain and shield on 10, which is 6 throws in 36.
    assert!(window.shows("Unanswered, these would kill him this round: Ned 17%, Sim 17%"));
}

#[test]
fn a_barred_door_is_battered_with_its_button_and_its_odds_are_shown() {
    let mut field =
        man_to_man("battle-axe/chain", "sword/chain").strip("door", &[(11.0, 8.5), (11.0, 11.5)], 0.6);
    field.0.terrain[0].barred = Some("east".to_owned());
    let mut window = Window::on(field);
    window.click((10.0, 10.0));
    assert!(window.shows("needs 5+ on one die, with an axe") && window.shows("3 more hits: 9.0 tries"));
    assert_eq!(window.press("Batter the door").times(crate::rules::Rule::Door), 1);
}

#[test]
fn the_standings_count_a_man_who_has_fled() {
    // One of three is killed, so the rest check by troop type: the man in leather fails, and the man in plate stays.
    let field = Field::new()
        .red_man("longbow/none", (10.0, 10.0), EAST)
        .blue_man("sword/none", (15.0, 10.0), WEST)
        .blue_man("sword/leather", (40.0, 10.0), WEST)
        .blue_man("sword/plate", (40.0, 14.0), WEST);
    let shot = crate::battle::tests::volleys(&[(0, 1)]);
    let orders = [Order::MoveFirst(true), Order::EndMove, Order::EndMove, shot];
    let mut game = game_after(field, &[6, 1, 6, 6, 1, 1, 6, 6], orders);
    game.advance().unwrap();
    let window = Window::playing(game, HOTSEAT);
    assert!(window.shows("1 dead, 1 fled or yielded"));
}
