//! Setting a recorded lesson's dice.

use super::*;

#[test]
fn a_die_that_is_set_to_the_face_that_it_has_changes_nothing() {
    each_seed(KINDS.len() as u64, |seed| {
        let mut editing = Editing::of(&some_battle(seed));
        let (before, face) = (shown(&editing.1), editing.1.parts[0].recording.dice[0]);
        assert_eq!(editing.set_dice(&[(0, face)]), reroll::Rerolled::default());
        assert_eq!(shown(&editing.1), before);
    });
}

#[test]
fn a_miss_that_becomes_another_miss_keeps_everything_and_marks_its_caption() {
    let mut editing = Editing::of(&duel());
    editing.say("Needs 10, rolls 7", "He rolls {roll}, and misses.");
    editing.say("Needs 8, rolls 3", "Hugh replies.");
    let beats = editing.captions().len();
    assert_eq!(editing.set_dice(&[(2, 1)]).sentences(), ["1 caption needs checking, and is marked."]);
    assert_eq!(
        (editing.beat("Hugh replies.") - editing.beat("He rolls 5"), editing.captions().len()),
        (1, beats)
    );
    editing.set_dice(&[(2, 3)]);
    assert!(editing.0.parts[0].beats.iter().all(|beat| beat.written_for.is_none()));
}

#[test]
fn a_kill_sets_later_captions_aside_and_the_old_die_brings_them_back() {
    let mut editing = Editing::of(&duel());
    editing.say("Needs 8, rolls 3", "Hugh replies.");
    editing.say("Blue wins the initiative", "A new turn.");
    let before = shown(&editing.1);
    // The spear's 3 becomes a 6, which makes the 10 that it needs.
    assert_eq!(editing.set_dice(&[(2, 6)]).beats.set_aside, 2);
    assert!(editing.captions()[editing.beat("Needs 10, rolls 10")].contains("Hugh is killed"));
    let spares: Vec<_> = editing.0.parts[0].spare.iter().map(|spare| &*spare.say).collect();
    assert_eq!(spares, ["Hugh replies.", "A new turn."]);
    assert_eq!(editing.set_dice(&[(2, 3)]).beats.returned, 2);
    assert_eq!(shown(&editing.1), before);
    assert_eq!((editing.0.parts[0].spare.len(), &editing.0.parts[0].as_played), (0, &None));
}

#[test]
fn later_rolls_keep_their_dice_when_an_earlier_roll_takes_more() {
    let mut editing = Editing::of(&duel());
    // A tie is rolled again, with two more dice.
    editing.set_dice(&[(0, 2)]);
    let is_tie =
        |event: &BattleEvent| matches!(event, BattleEvent::Initiative { rolls } if rolls[0] == [2, 2]);
    assert!(editing.events().iter().any(is_tie));
    assert!(editing.beat("Needs 10, rolls 7") < editing.beat("Blue wins the initiative, 5 to 1"));
}

#[test]
fn when_the_initiative_changes_hands_each_side_keeps_the_orders_that_still_fit() {
    let walk =
        |unit, x| Order::Move { unit: UnitId(unit), route: crate::battle::Route::to(Vector::new(x, 7.0)) };
    let mut editing = Editing::of(&played(two_men(), &[6, 2, 1, 5], &[walk(0, 10.0), walk(1, 19.0)], 2));
    editing.say("Hugh moves", "Hugh steps up.");
    assert!(editing.beat("Hugh steps up.") < editing.beat("Ned moves"));
    let rerolled = editing.set_dice(&[(0, 2), (1, 6)]);
    assert_eq!(rerolled, reroll::Rerolled::default());
    assert!(editing.beat("Hugh steps up.") > editing.beat("Ned moves"));
}

#[test]
fn an_order_that_no_longer_fits_is_counted_and_returns_with_the_old_die() {
    let walk = Order::Move { unit: UnitId(1), route: crate::battle::Route::to(Vector::new(13.0, 7.0)) };
    let mut editing = Editing::of(&played(two_men(), &[2, 6, 3, 4, 1, 2, 2, 2, 1, 5], &[walk, CHARGE], 2));
    editing.say("charges", "Hugh charges in.");
    let before = shown(&editing.1);
    // Moving first, Hugh charges into melee, so Ned cannot walk.
    let rerolled = editing.set_dice(&[(0, 6), (1, 2)]);
    assert_eq!(rerolled.sentences()[0], "1 order no longer fits, and is left out.");
    assert_eq!(editing.beat("Hugh charges in."), 2);
    assert!(editing.captions().iter().all(|caption| !caption.contains("Ned moves")));
    editing.set_dice(&[(0, 2), (1, 6)]);
    assert_eq!(shown(&editing.1), before);
}
