//! Where missile troops, strays, engines and the commander stand with a line.

use super::army::{blue_line, line};
use super::*;
use PlayerKind::Captain;

/// Red's line holds the only objective, and so need not attack.
pub(super) fn ahead(y: f64) -> Field {
    let mut field = Field::new().objective((50.0, y + 1.0)).turns(20);
    field.0.objectives[0].held = Some("red".to_owned());
    line(field, y)
}

#[test]
fn archers_out_of_range_march_level_with_the_line() {
    let mut play =
        blue_line(line(Field::new(), 80.0).red("longbowmen", (10, 5), (66.0, 80.0), NORTH)).start();
    assert_eq!(why(&play.moved_by(Captain), 3), Why::KeepLine);
    // They could have gone 12", and the armored foot only 6".
    assert!(play.front(3).distance(Vector::new(66.0, play.front(1).y)) < 1.0, "{}", play.front(3));
}

#[test]
fn a_line_leaves_open_the_gap_in_which_its_archers_stand() {
    let field = Field::new().red("heavy-foot", (12, 6), (42.0, 80.0), NORTH).red(
        "heavy-foot",
        (12, 6),
        (54.0, 80.0),
        NORTH,
    );
    let mut play = blue_line(field.red("archers", (10, 5), (48.0, 80.0), NORTH)).start();
    play.moved_by(Captain);
    assert!(
        (play.front(0).x - 42.0).abs() < 0.1 && play.front(2).y < 78.0,
        "{} {}",
        play.front(0),
        play.front(2)
    );
}

#[test]
fn foot_who_have_strayed_go_back_to_the_line() {
    let mut play = blue_line(ahead(80.0).red("heavy-foot", (12, 6), (76.0, 80.0), WEST)).start();
    assert_eq!(why(&play.moved_by(Captain), 3), Why::Rejoin);
    play.next_turn().played_by(Captain, 4);
    let (end, stray) = (&play.unit(2).body, &play.unit(3).body);
    assert!(stray.is_within(end, 3.0) && stray.forward.dot(end.forward) > 0.95, "{end:?} {stray:?}");
}

#[test]
fn an_army_that_holds_leaves_its_catapult_ready_to_shoot() {
    let mut play = blue_line(ahead(70.0).red("light-catapult", (1, 1), (66.0, 90.0), NORTH)).start();
    play.played_by(Captain, 5);
    assert_eq!(play.unit(3).history.moved, None);
}

#[test]
fn a_commander_behind_a_long_line_does_not_ride_to_and_fro() {
    let places = (0..12).map(|at| (11.5 + 7.0 * f64::from(at), 80.0));
    let field = places.fold(Field::new().turns(20), |field, at| field.red("heavy-foot", (12, 6), at, NORTH));
    let mut play = blue_line(field.red("commander", (1, 1), (50.0, 88.0), NORTH)).start();
    for _ in 0..3 {
        play.played_by(Captain, 1);
        let (commander, middle) = (play.center(12), play.center(5).midpoint(play.center(6)));
        assert!(commander.distance(middle) < 12.0 && commander.y > middle.y, "{commander} {middle}");
    }
}

#[test]
fn horse_behind_the_end_of_a_line_ride_out_to_the_wing() {
    let mut play = blue_line(ahead(70.0).red("medium-horse", (6, 6), (57.0, 80.0), NORTH)).start();
    assert_eq!(why(&play.moved_by(Captain), 3), Why::Wing(Wing::Right));
    play.next_turn().played_by(Captain, 3);
    assert!(play.front(3).x > 62.0 && (play.front(3).y - play.front(2).y).abs() < 2.0, "{}", play.front(3));
}

#[test]
fn horse_in_reserve_pass_their_own_engine_to_follow_the_line() {
    let places = (0..7).map(|at| (29.0 + 7.0 * f64::from(at), 55.0));
    let mut field = Field::new().objective((50.0, 56.0)).turns(20);
    field.0.objectives[0].held = Some("red".to_owned());
    let field = places.fold(field, |field, at| field.red("heavy-foot", (12, 6), at, NORTH));
    let field = field.red("medium-horse", (4, 4), (50.0, 77.0), NORTH);
    let mut play = blue_line(field.red("light-catapult", (1, 1), (50.0, 72.0), NORTH)).start();
    play.played_by(Captain, 3);
    assert!(play.front(7).y < 66.0, "{}", play.front(7));
}
