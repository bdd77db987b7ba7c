//! How the captain keeps his commander alive, and takes the enemy's.

use super::army::{blue_line, line};
use super::*;
use crate::ai::general::General;
use PlayerKind::Captain;

/// Red's reason for moving first or last, when he wins the initiative in turn 2.
fn first_or_last(field: Field) -> Why {
    let (mut play, mut computer) = (field.start(), Captain.computer(Side::Red, 1).unwrap());
    let order = play.dice(&[6, 1]).end_turn().ask(&mut computer);
    let why = computer.reasons()[0].why;
    assert_eq!(order, Order::MoveFirst(why != Why::MoveLast));
    why
}

#[test]
fn he_moves_first_if_an_enemy_has_a_clear_way_to_his_commander() {
    // Heavy foot charge 12".
    let with_foot_at = |y| {
        let field = line(Field::new(), 80.0).red("commander", (1, 1), (20.0, 60.0), NORTH);
        field.blue("heavy-foot", (12, 6), (20.0, y), SOUTH)
    };
    assert_eq!(first_or_last(with_foot_at(50.0)), Why::MoveFirstToEscape);
    assert_eq!(first_or_last(with_foot_at(45.0)), Why::MoveLast);
    let screened = with_foot_at(50.0).red("heavy-foot", (12, 6), (20.0, 55.0), NORTH);
    assert_eq!(first_or_last(screened), Why::MoveLast);
}

#[test]
fn he_moves_first_to_take_a_commander_who_is_alone() {
    let with_his_commander_at = |y| {
        let field = line(Field::new(), 80.0).red("commander", (1, 1), (50.0, 90.0), NORTH);
        let field = field.red("heavy-foot", (12, 6), (20.0, 60.0), NORTH);
        first_or_last(blue_line(field).blue("commander", (1, 1), (20.0, y), SOUTH))
    };
    assert_eq!([50.0, 45.0].map(with_his_commander_at), [Why::MoveFirst { attack: true }, Why::MoveLast]);
}

#[test]
fn of_two_units_a_commander_prefers_the_one_that_no_catapult_can_hit() {
    // The catapult is 30" from one unit, and 44" from the other.
    for (x, safe) in [(25.0, 1), (75.0, 0)] {
        let foot = |field: Field, x| field.red("heavy-foot", (12, 6), (x, 60.0), NORTH);
        let field = [40.0, 60.0].into_iter().fold(Field::new(), foot);
        let field = field.red("commander", (1, 1), (50.0, 66.0), NORTH);
        let play = field.blue("light-catapult", (1, 1), (x, 35.0), SOUTH).start();
        let choices = General::choices(play.view(), play.unit(2));
        let first = choices.iter().filter_map(|choice| choice.why).find(|why| matches!(why, Why::Lead(_)));
        assert_eq!(first, Some(Why::Lead(UnitId(safe))));
    }
}

#[test]
fn the_unit_that_the_commander_rides_with_is_not_sent_for_an_objective() {
    let is_the_further_unit_sent = |joins: bool| {
        let horse = |field: Field, x| field.red("medium-horse", (6, 6), (x, 85.0), NORTH);
        let field = [75.0, 88.0].into_iter().fold(Field::new().objective((75.0, 58.0)), horse);
        let mut play = blue_line(field.red("commander", (1, 1), (75.0, 92.0), NORTH)).start();
        if joins {
            play.order(Order::Move { unit: UnitId(2), route: Route::to(play.center(0)) });
        }
        matches!(why(&play.next_turn().moved_by(Captain), 1), Why::Objective { .. })
    };
    assert_eq!([false, true].map(is_the_further_unit_sent), [false, true]);
}
