//! The captain against a wraith, and with men whom it has paralyzed.

use super::*;
use crate::ai::general::judge;
use crate::battle::Route;
use PlayerKind::Captain;

/// Red's move, after a wraith has paralyzed Red's first man and gone away. Red's second figure is 10″ behind the first.
fn after_a_wraith(field: Field, second: &str) -> Play {
    let field = field.rule("fear", "on-charge").red_man("sword/chain", (50.0, 60.0), NORTH);
    let field = field.single(Side::Red, second, (50.0, 70.0), NORTH);
    let mut play = field.single(Side::Blue, "wraith", (50.0, 50.0), SOUTH).start();
    play.blue_to_move().advance(2, 10.0);
    // After three rounds with no loss, the wraith may step out of the melee.
    (0..3).for_each(|_| _ = play.dice(&[1; 4]).next_turn());
    for y in [42.0, 25.0] {
        play.blue_to_move()
            .order(Order::Move { unit: UnitId(2), route: Route::to((50.0, y).into()) })
            .next_turn();
    }
    assert!(play.unit(0).is_helpless() && play.unit(2).body.center.y < 30.0, "{}", play.center(2));
    play
}

#[test]
fn a_hero_goes_to_free_a_paralyzed_friend_and_a_man_who_cannot_does_not() {
    for (second, frees) in [("hero", true), ("heavy-foot", false)] {
        let mut play = after_a_wraith(Field::new(), second);
        assert_eq!(why(&play.moved_by(Captain), 1) == Why::Free(UnitId(0)), frees, "{second}");
        assert_eq!(play.end_turn().unit(0).is_helpless(), !frees, "{second}");
    }
}

#[test]
fn the_general_counts_a_paralyzed_man_for_less() {
    let mut play = after_a_wraith(Field::new(), "hero");
    let before = judge::strengths(play.view())[Side::Red];
    let after = judge::strengths(play.played_by(Captain, 1).view())[Side::Red];
    assert!(before < after && (after - 1.0).abs() < 1e-9, "{before} {after}");
}

#[test]
fn a_paralyzed_man_is_not_sent_to_an_objective() {
    let mut play = after_a_wraith(Field::new().turns(8).objective((60.0, 60.0)), "heavy-foot");
    assert!(matches!(why(&play.moved_by(Captain), 1), Why::Objective { .. }));
}

#[test]
fn a_wizard_fights_on_against_a_wraith_and_withdraws_from_a_giant() {
    // A wizard needs 5 against a wraith, which needs 12 against him. He needs 11 against a giant, who needs 10.
    let withdraws = |foe| {
        let field = Field::new().single(Side::Red, "wizard", (50.0, 60.0), NORTH);
        let play = field.single(Side::Blue, foe, (50.0, 50.0), SOUTH).start();
        melee_choices::should_withdraw(play.view(), play.unit(0), play.unit(1))
    };
    assert_eq!(["wraith", "giant"].map(withdraws), [false, true]);
}

#[test]
fn a_seer_does_not_join_a_fight_from_which_he_would_withdraw() {
    // A seer needs 9 against a wraith, which needs 8 against him, and he is worth several wraiths.
    let field = Field::new().single(Side::Red, "seer", (53.0, 58.0), NORTH);
    let field = field.single(Side::Red, "hero", (50.0, 56.0), NORTH);
    let mut play = field.single(Side::Blue, "wraith", (50.0, 50.0), SOUTH).start();
    play.charge(1, 2);
    assert!(play.unit(2).in_melee());
    assert!(!matches!(why(&play.moved_by(Captain), 0), Why::Attack { .. }));
}
