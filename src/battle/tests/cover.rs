//! Walls, hedges, buildings and ambushes.

use super::*;

/// A wall or a hedge across the table, with its middle at y = 40.5.
fn across(field: Field, kind: &str) -> Field {
    field.strip(kind, &[(20.0, 40.5), (80.0, 40.5)], 0.5)
}

fn kills(field: Field) -> usize {
    field.start().await_fire().dice(&[4]).order(volleys(&[(0, 2)])).end_turn().dead(2)
}

#[test]
fn ten_archers_who_roll_4_kill_5_light_foot_in_the_open_and_2_behind_a_wall() {
    let shot = |gap| Field::facing(("archers", 10, 10), ("light-foot", 40, 10), gap);
    assert_eq!(kills(shot(10.0)), 5);
    assert_eq!(["low-wall", "hedge"].map(|kind| kills(across(shot(10.0), kind))), [2, 2]);
    assert_eq!(kills(across(shot(11.0), "low-wall")), 5, "they are more than 1 inch behind it");
    assert_eq!(kills(shot(10.0).terrain("rampart", (40.0, 30.0), (60.0, 41.0))), 2);
}

#[test]
fn a_wall_stops_a_charge_and_costs_half_a_move() {
    let horse = across(Field::facing(("medium-horse", 4, 4), ("light-foot", 10, 10), 10.0), "low-wall");
    assert!(horse.start().refusal(charge(0, 2)).is_some());
    let gone = |field: Field| {
        44.0 - field.red("light-foot", (4, 4), (50.0, 44.0), NORTH).start().advance(0, 20.0).front(0).y
    };
    // Half of their 9" pays for the hedge, which is itself half an inch wide.
    assert_eq!(
        [gone(Field::new()), gone(across(Field::new(), "hedge"))].map(|it| (it * 10.0).round()),
        [90.0, 50.0]
    );
}

#[test]
fn a_wall_is_closed_to_engines_and_wagons() {
    for troops in ["wagon", "light-gun"] {
        let mut play =
            across(Field::new(), "low-wall").red(troops, (1, 1), (50.0, 42.0), NORTH).red_reserve().start();
        assert!(play.advance(0, 6.0).front(0).y > 40.7, "{troops}");
    }
}

#[test]
fn a_building_admits_only_loose_foot_at_half_speed_and_hides_what_is_behind_it() {
    let house = |field: Field| field.terrain("building", (40.0, 40.0), (60.0, 49.0));
    let front = |troops, formation| {
        let field = house(Field::new()).red(troops, (4, 4), (50.0, 50.0), NORTH).formation(formation);
        field.start().advance(0, 30.0).front(0).y.round()
    };
    // 1" in the open, and 8" of move for 4" inside.
    assert_eq!(
        [front("light-foot", "loose"), front("light-foot", "line"), front("light-horse", "loose")],
        [45.0, 49.0, 49.0]
    );
    let play = house(Field::facing(("archers", 10, 10), ("light-foot", 10, 10), 12.0)).start();
    assert!(missile::targets(play.view(), play.unit(0)).next().is_none());
}

#[test]
fn archers_in_ambush_appear_when_they_shoot_or_an_enemy_comes_within_an_inch() {
    let field = Field::new().terrain("brush", (40.0, 49.0), (60.0, 56.0));
    let field =
        field.red("archers", (6, 6), (50.0, 50.0), NORTH).formation("loose").last(|unit| unit.hidden = true);
    let field = field.red_reserve().blue("light-foot", (20, 5), (50.0, 45.0), SOUTH).blue_reserve();
    let mut play = field.clone().start();
    assert!(!play.blue_to_move().unit(0).is_on_table(), "Blue does not see them");
    assert!(play.advance(2, 2.0).truth(0).is_hidden());
    assert!(!play.await_fire().order(volleys(&[(0, 2)])).end_turn().truth(0).is_hidden());
    assert!(!play.next_turn().next_turn().truth(0).is_hidden(), "they stay revealed");
    assert!(!field.start().blue_to_move().advance(2, 9.0).truth(0).is_hidden());
}

#[test]
fn a_man_enters_a_house_only_by_its_door() {
    let house = Field::new().terrain("building", (40.0, 40.0), (50.0, 48.0));
    let house = house.strip("door", &[(44.0, 48.0), (46.0, 48.0)], 0.5).strip(
        "window",
        &[(40.0, 43.0), (40.0, 45.0)],
        0.5,
    );
    let start = |at, facing| {
        house
            .clone()
            .red_man("sword/leather", at, facing)
            .blue_man("sword/leather", (90.0, 10.0), SOUTH)
            .start()
    };
    assert!(start((38.5, 41.5), EAST).advance(0, 3.0).center(0).x < 40.0);
    let mut play = start((45.0, 48.75), NORTH);
    play.order(Order::Act { unit: UnitId(0), action: Action::OpenDoor }).next_turn();
    assert_near(play.advance(0, 4.0).center(0), (45.0, 44.75));
}
