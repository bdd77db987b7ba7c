//! Giving up a battle.

use super::*;
use crate::battle::modules::withdrawal::Withdraw;

/// Red's first unit is 1" from the south edge, and its second far from it.
fn field(edge: Option<&str>) -> Field {
    let mut field = Field::new().turns(10);
    field.0.red.withdraws = edge.map(str::to_owned);
    let rear = field.0.table.depth - 2.0;
    let field =
        field.red("heavy-foot", (6, 6), (20.0, rear), NORTH).red("heavy-foot", (6, 6), (50.0, 50.0), NORTH);
    field.blue("heavy-foot", (6, 6), (90.0, 5.0), SOUTH)
}

#[test]
fn an_army_withdraws_only_if_its_scenario_gives_it_an_edge_and_only_once() {
    assert!(check(field(None).start().view(), &Withdraw.into()).is_err());
    let mut play = field(Some("south")).start();
    assert!(check(play.order(Withdraw.into()).view(), &Withdraw.into()).is_err());
}

#[test]
fn those_at_the_edge_leave_at_once_and_the_rest_after_three_turns_with_no_loss() {
    let fates = |play: &Play| [0, 1].map(|unit| play.unit(unit).morale.fate);
    let mut play = field(Some("south")).start();
    assert_eq!(fates(play.next_turn()), [None, None]);
    assert_eq!(fates(play.order(Withdraw.into()).next_turn().next_turn()), [Some(Fate::Withdrew), None]);
    assert_eq!(fates(play.end_turn()), [Some(Fate::Withdrew); 2]);
    let view = play.view();
    assert_eq!((view.progress.outcome.unwrap().winner, view.turn()), (Some(Side::Blue), 4));
    assert_eq!(view.points_lost(Side::Red), 0.0);
}
