use super::*;

fn wagon(field: Field) -> Field {
    field.red("wagon", (1, 1), (50.0, 50.0), NORTH).red_reserve()
}

#[test]
fn a_wagon_goes_12_inches_on_a_road_and_3_uphill_and_stops_at_a_marsh() {
    let gone = |field| (50.0 - wagon(field).start().advance(0, 20.0).front(0).y).round();
    let road = Field::new().strip("road", &[(50.0, 90.0), (50.0, 10.0)], 4.0);
    let hill = Field::new().terrain("hill", (30.0, 10.0), (70.0, 56.0));
    let marsh = Field::new().terrain("marsh", (30.0, 10.0), (70.0, 48.0));
    assert_eq!([Field::new(), road, hill, marsh].map(gone), [6.0, 12.0, 3.0, 2.0]);
}

#[test]
fn an_enemy_who_touches_a_wagon_takes_it_unless_a_friend_touches_it_too() {
    let fate = |field: Field, raiders| {
        let mut play = field.blue("light-foot", (4, 4), (50.0, 45.0), SOUTH).blue_reserve().start();
        play.blue_to_move().advance(raiders, 9.0).end_turn();
        (play.unit(0).morale.fate, play.rounds().len())
    };
    let rear = wagon(Field::new()).start().unit(0).layout.depth() + 50.0;
    assert_eq!(fate(wagon(Field::new()), 2), (Some(Fate::Taken), 0));
    assert_eq!(fate(wagon(Field::new()).red("heavy-foot", (2, 2), (50.0, rear), NORTH), 3), (None, 0));
}
