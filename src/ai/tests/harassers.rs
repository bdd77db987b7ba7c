//! How an army that holds its ground answers missile troops who shoot at it.

use super::army::{after_a_turns_march, blue_line, line, plan};
use super::stations::ahead;
use super::*;
use PlayerKind::Captain;

/// Red's horse stand on its right, 26" from archers who have its left within their 15".
fn horse_and_archers() -> Field {
    let field = ahead(80.0).red("medium-horse", (6, 6), (68.0, 80.0), NORTH);
    field.blue("archers", (10, 5), (40.0, 66.0), SOUTH)
}

#[test]
fn horse_go_out_against_archers_who_have_no_foot_near_them() {
    let mut play = blue_line(horse_and_archers()).start();
    assert_eq!(why(&play.moved_by(Captain), 3), Why::DriveOff(UnitId(4)));
    assert!(play.unit(3).body.is_within(&play.unit(4).body, 16.0), "{}", play.front(3));
}

#[test]
fn archers_beside_their_own_foot_draw_no_sortie() {
    let mut play = blue_line(horse_and_archers().blue("pikemen", (12, 6), (33.0, 60.0), SOUTH)).start();
    assert_ne!(why(&play.moved_by(Captain), 3), Why::DriveOff(UnitId(4)));
    assert!(!play.unit(3).body.is_within(&play.unit(4).body, 16.0), "{}", play.front(3));
}

#[test]
fn archers_whom_a_wizard_covers_draw_no_sortie() {
    let is_sent = |y| {
        let mut play = blue_line(horse_and_archers().blue("wizard-fire", (1, 1), (36.0, y), SOUTH)).start();
        why(&play.moved_by(Captain), 3) == Why::DriveOff(UnitId(4))
    };
    // His fireballs reach 24", and the horse would meet the archers at about 67".
    assert_eq!([36.0, 48.0].map(is_sent), [true, false]);
}

#[test]
fn longbows_go_out_against_horse_archers() {
    let field = ahead(80.0).red("longbowmen", (10, 5), (66.0, 80.0), NORTH);
    let mut play = blue_line(field.blue("horse-archers", (4, 4), (36.0, 66.0), SOUTH)).start();
    assert_eq!(why(&play.moved_by(Captain), 3), Why::DriveOff(UnitId(4)));
}

#[test]
fn a_line_out_of_range_stands_while_one_unit_in_range_falls_back_to_it() {
    // A stone can land 36" from the catapult, at 71". Only the middle unit goes inside that, and it takes the objective.
    let field =
        line(Field::new().objective((50.0, 67.0)), 80.0).blue("light-catapult", (1, 1), (50.0, 35.0), SOUTH);
    let mut play = after_a_turns_march(field);
    play.advance(1, 6.0).next_turn();
    assert_eq!(plan(&play.moved_by(Captain)).0, Strategy::FallBack);
    assert!(play.front(1).y > 70.5, "{}", play.front(1));
    assert!([0, 2].iter().all(|&unit| (play.front(unit).y - 74.0).abs() < 0.1), "{}", play.front(0));
}
