//! Horse who guard a friend under written orders.

use super::*;

const ARCHERS: UnitId = UnitId(0);

/// Knights charge archers from 17". At the half move they are `gap` inches from the medium horse, who guard the archers.
fn guarded(gap: f64) -> Play {
    let width = Layout::new(Rulebook::stock().troop("knights").unwrap(), 4, 4).width();
    let field = Field::new().red("archers", (12, 12), (50.0, 50.0), NORTH);
    let field = field.red("medium-horse", (4, 4), (50.0 + width / 2.0 + gap, 42.0), WEST).red_reserve();
    let field = field.blue("knights", (4, 4), (50.0, 33.0), SOUTH).blue_reserve();
    let mut play = field.rule("sequence", "simultaneous").start();
    play.order(special_move(1, SpecialMove::ChargeIfCharged(ARCHERS))).order(Order::EndMove);
    play.charge(3, 0).dice(&[6; 12]).order(Order::EndMove);
    play.end_turn();
    play
}

#[test]
fn at_11_inches_medium_horse_meet_the_knights_and_both_check_at_plus_2() {
    let play = guarded(11.0);
    let checks = play.pick(|event| match event {
        BattleEvent::ChargeCheck { unit, roll, .. } => {
            Some((unit.0, roll.check.modifiers.iter().map(|it| it.0).sum::<i32>()))
        }
        _ => None,
    });
    assert_eq!(checks[..2], [(1, 2), (3, 2)]);
    assert!(play.whole_log().contains("Medium Horse") && play.times(Rule::ChargeIfCharged) == 2);
}

#[test]
fn at_13_inches_they_stay_put() {
    let play = guarded(13.0);
    assert_eq!(play.times(Rule::ChargeIfCharged), 1, "only the order is logged");
    assert_eq!(play.truth(1).pose, play.truth(1).spec.pose);
}

#[test]
fn the_order_is_only_for_horse_under_written_orders() {
    let field = Field::new().red("archers", (6, 6), (50.0, 50.0), NORTH).red(
        "medium-horse",
        (4, 4),
        (60.0, 50.0),
        NORTH,
    );
    let is_taken = |sequence, unit| {
        let order = special_move(unit, SpecialMove::ChargeIfCharged(ARCHERS));
        field.clone().rule("sequence", sequence).start().refusal(order).is_none()
    };
    assert_eq!(
        [is_taken("simultaneous", 1), is_taken("simultaneous", 0), is_taken("move-countermove", 1)],
        [true, false, false]
    );
}
