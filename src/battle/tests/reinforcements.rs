use super::*;
use crate::scenario::{ReinforcementFile, TriggerFile};

const RELIEF: u32 = 2;

/// Red's archers face light foot at 10", and Red's unit 2 arrives on these terms.
fn awaiting(terms: ReinforcementFile) -> Play {
    let mut field = Field::facing(("archers", 10, 10), ("light-foot", 40, 10), 10.0).objective((50.0, 45.0));
    let arrives = Some("the relief".to_owned());
    field.0.red.units.push(UnitFile { arrives, ..Field::unit("heavy-foot", (8, 4), (70.0, 70.0), NORTH) });
    field.0.red.reinforcements.push(ReinforcementFile { name: "the relief".to_owned(), ..terms });
    field.start()
}

fn has_come(play: &mut Play) -> bool {
    play.next_turn().truth(RELIEF).is_on_table()
}

#[test]
fn troops_come_at_their_turn_to_their_place_and_may_move_at_once() {
    let mut play = awaiting(ReinforcementFile { turn: Some(3), ..Default::default() });
    assert_eq!([has_come(&mut play), has_come(&mut play)], [false, true]);
    assert_near(play.advance(RELIEF, 9.0).front(RELIEF), (70.0, 61.0));
    assert!(play.whole_log().contains("he relief"));
}

#[test]
fn troops_who_come_by_an_edge_stand_against_it_and_face_in() {
    let mut play =
        awaiting(ReinforcementFile { turn: Some(2), edge: Some("east".to_owned()), ..Default::default() });
    let unit = play.next_turn().unit(RELIEF);
    assert_near(unit.body.forward, (-1.0, 0.0));
    assert!((unit.body.center.x + unit.layout.depth() / 2.0 - 100.0).abs() < 0.01);
}

#[test]
fn a_die_is_rolled_each_turn_until_it_brings_them() {
    let mut play = awaiting(ReinforcementFile { turn: Some(2), roll: Some(5), ..Default::default() });
    assert_eq!([4, 5].map(|die| has_come(play.dice(&[die, 6, 1]))), [false, true]);
}

#[test]
fn an_event_brings_them_in_the_next_turn() {
    let mut play = awaiting(ReinforcementFile { after: Some(TriggerFile::FirstBlood), ..Default::default() });
    assert!(!has_come(&mut play));
    assert!(has_come(play.await_fire().dice(&[4]).order(volleys(&[(0, 3)]))));
    let after = Some(TriggerFile::Taken("flag 0".to_owned()));
    assert!(has_come(
        awaiting(ReinforcementFile { after, ..Default::default() }).blue_to_move().advance(3, 4.0)
    ));
}
