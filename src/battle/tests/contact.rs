//! Which side is struck, and how units are squared up.

use super::*;
use crate::lesson::Lesson;

fn sides_struck(play: &Play) -> Vec<Aspect> {
    play.pick(|event| if let BattleEvent::Engaged { aspect, .. } = *event { Some(aspect) } else { None })
}

/// Twelve of Blue's stand 4 wide and 3 deep. Red's front is so far to their right and ahead of their front center, and
/// faces so many degrees from the way that they do. The whole table is turned by `rotation`.
fn around(troops: &str, (right, ahead): (f64, f64), facing: f64, rotation: f64) -> Field {
    let forward = Angle::new(rotation).forward();
    let front = Vector::splat(50.0) + forward.perp() * right + forward * ahead;
    let field = Field::new().red(troops, (8, 4), front.into(), (rotation + facing) % 360.0);
    field.blue("heavy-foot", (12, 4), (50.0, 50.0), rotation)
}

#[test]
fn knights_who_begin_wholly_in_front_meet_the_front() {
    let source = Source::new("swivel.ron", include_str!("../../../tests/cases/swivel.ron"));
    let lesson = Lesson::load(&source, &[]).unwrap();
    assert!(format!("{lesson:?}").contains("Engaged { unit: UnitId(0), enemy: UnitId(1), aspect: Front }"));

    let field = Field::new().red("knights", (8, 8), (40.0, 16.0), NORTH);
    let mut play = field.blue("heavy-foot", (21, 7), (30.0, 11.5), SOUTH).start();
    assert_eq!(sides_struck(play.charge(0, 1)), [Aspect::Front]);
    assert!((play.front(0).x - 30.0).abs() <= 0.51, "all seven files are met");
}

#[test]
fn a_tenth_of_an_inch_ahead_of_the_line_strikes_the_front_and_behind_it_the_flank_at_any_rotation() {
    for rotation in (0..360).step_by(7).map(f64::from) {
        for (ahead, side) in [(0.1, Aspect::Front), (0.0, Aspect::Front), (-0.1, Aspect::Right)] {
            let field = around("heavy-foot", (6.0, ahead), WEST, rotation);
            assert_eq!(sides_struck(field.clone().start().charge(0, 1)), [side], "{rotation}°, {ahead}");
            assert_eq!(sides_struck(field.start().advance(0, 9.0)), [side], "{rotation}°, {ahead}");
        }
    }
}

#[test]
fn the_rear_is_within_45_degrees_of_straight_behind_a_rear_corner() {
    // The left rear corner is 2″ to the left and 3″ back.
    let struck = |place| sides_struck(around("light-horse", place, 45.0, 0.0).start().charge(0, 1));
    assert_eq!([struck((-7.9, -9.0)), struck((-8.1, -9.0))], [[Aspect::Rear], [Aspect::Left]]);
}

#[test]
fn a_march_round_the_flank_in_one_move_does_not_strike_it() {
    let mut play = around("light-horse", (8.0, 3.0), SOUTH, 0.0).start();
    let route = Route::to(Vector::new(58.0, 52.0)).then(Vector::new(50.0, 52.0), false);
    assert!(!sides_struck(play.order(Order::Move { unit: UnitId(0), route })).contains(&Aspect::Right));
}

#[test]
fn a_unit_does_not_slide_round_a_front_that_friends_fill() {
    let field = Field::new().red("heavy-foot", (8, 4), (50.0, 50.0), NORTH);
    let field = field.red("heavy-foot", (8, 4), (56.0, 56.0), NORTH);
    let play = field.blue("heavy-foot", (12, 4), (50.0, 50.0), SOUTH).start();
    assert!(play.refusal(charge(1, 2)).is_some());
    let past = go(1, (54.5, 57.0));
    assert_eq!(play.plan(past).contact, None);
    let field = Field::new().red("heavy-foot", (8, 4), (50.0, 50.0), NORTH);
    let field = field.red("heavy-foot", (8, 4), (54.5, 56.0), NORTH);
    let mut play = field.blue("heavy-foot", (12, 4), (50.0, 50.0), SOUTH).start();
    assert!(!play.advance(1, 9.0).unit(1).in_melee());
}

#[test]
fn a_march_slides_an_inch_for_more_frontage_and_a_charge_pays_for_all_of_it() {
    let field = Field::new().red("heavy-foot", (12, 6), (53.0, 56.0), NORTH);
    let field = field.blue("heavy-foot", (12, 6), (50.0, 50.0), SOUTH);
    assert_near(field.clone().start().advance(0, 9.0).front(0), (52.0, 50.0));
    assert_near(field.clone().start().charge(0, 1).front(0), (50.0, 50.0));
    let shifted =
        Order::Charge { unit: UnitId(0), target: UnitId(1), aim: Some(Vector::new(53.0, 50.0).into()) };
    assert_near(field.start().order(shifted).front(0), (52.0, 50.0));
}

#[test]
fn a_slide_of_over_an_inch_is_paid_for_from_the_move() {
    // Corner to corner, with half an inch between the files. One base's width is 1½″ to the side and 0.87″ ahead.
    let contact = |gap: f64| {
        let field = Field::new().red("heavy-foot", (8, 4), (54.5, 50.0 + gap), NORTH);
        let play = field.blue("heavy-foot", (8, 4), (50.0, 50.0), SOUTH).start();
        play.plan(play.ahead(0, 9.0)).contact.map(|contact| contact.pose.at().x.round())
    };
    assert_eq!([contact(5.0), contact(9.0), contact(9.8)], [Some(52.0), Some(53.0), None]);
}

#[test]
fn a_side_that_touches_a_formed_friend_or_closed_ground_is_no_flank() {
    // A deep column, with something against the rear of its right side.
    let column = || {
        let field = Field::new().red("heavy-foot", (4, 2), (57.0, 51.5), WEST);
        field.blue("heavy-foot", (24, 3), (50.0, 50.0), NORTH)
    };
    let friend = || column().blue("heavy-foot", (4, 2), (52.5, 56.0), NORTH);
    let woods = column().terrain("woods", (51.55, 56.0), (60.0, 60.0));
    for (field, side, needs) in [
        (column(), Aspect::Right, 5),
        (friend(), Aspect::Front, 6),
        (friend().formation("loose"), Aspect::Right, 5),
        (woods, Aspect::Front, 6),
    ] {
        let mut play = field.start();
        assert_eq!(sides_struck(play.advance(0, 9.0)), [side]);
        assert_eq!(play.end_turn().rounds()[0][0], (0, 2, needs));
    }
}

#[test]
fn a_neighbor_whose_corner_is_touched_is_met_in_front() {
    let field = Field::new().red("heavy-foot", (8, 4), (50.0, 56.0), NORTH);
    let field = field.blue("heavy-foot", (8, 4), (50.0, 50.0), SOUTH);
    let mut play = field.blue("heavy-foot", (8, 2), (52.0, 49.0), WEST).start();
    assert_eq!(sides_struck(play.charge(0, 1)), [Aspect::Front; 2]);
    assert_eq!(play.end_turn().times(Rule::FlankAttack), 0);
}

#[test]
fn a_charge_from_just_behind_the_summit_is_downhill() {
    let from = |y: f64| {
        let field = Field::new().red("heavy-horse", (4, 4), (50.0, y), NORTH);
        let field = field.terrain("hill", (40.0, 52.0), (60.0, 68.0));
        field.blue("heavy-foot", (8, 4), (50.0, 50.0), SOUTH).start().refusal(charge(0, 1)).is_none()
    };
    assert_eq!([from(59.0), from(60.5), from(62.9), from(66.0)], [true, true, true, false]);
}

#[test]
fn a_rear_with_no_room_cannot_be_attacked_at_a_corner() {
    // A pond lies all along the rear. The attacker comes at the right rear corner from behind.
    let field = around("heavy-foot", (6.0, -9.0), 330.0, 0.0);
    assert_eq!(sides_struck(field.clone().start().charge(0, 1)), [Aspect::Rear]);
    let play = field.terrain("pond", (46.0, 53.05), (51.9, 54.0)).start();
    assert_eq!(play.refusal(charge(0, 1)), Some(Refusal::NoRoomAt(Aspect::Rear)));
}
