//! Giving up a battle.

use super::*;
use crate::battle::modules::withdrawal::Withdraw;
use crate::scenario::GoalFile;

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

#[test]
fn an_army_that_has_given_up_loses_though_it_meets_its_goal() {
    let mut field = field(Some("south")).objective((50.0, 50.0));
    field.0.red.goals = vec![GoalFile::Hold { objective: "flag 0".to_owned(), turns: 1 }];
    let mut play = field.start();
    play.order(Withdraw.into()).next_turn().next_turn().end_turn();
    assert_eq!(
        play.view().progress.outcome,
        Some(Outcome { winner: Some(Side::Blue), ending: Ending::GaveUp })
    );
}

#[test]
fn an_army_that_has_given_up_loses_though_the_enemy_breaks() {
    let mut field = Field::new().turns(10).red("crossbowmen", (10, 5), (50.0, 50.0), NORTH);
    field.0.red.withdraws = Some("south".to_owned());
    let mut play = field.blue("light-foot", (5, 5), (50.0, 40.0), SOUTH).start();
    play.order(Withdraw.into()).await_fire().dice(&[6]).order(volleys(&[(0, 1)]));
    assert_eq!(play.dead(1), 5);
    assert_eq!(
        play.view().progress.outcome,
        Some(Outcome { winner: Some(Side::Blue), ending: Ending::GaveUp })
    );
}

#[test]
fn if_both_armies_give_up_the_battle_is_drawn() {
    let mut field = field(Some("south"));
    field.0.blue.withdraws = Some("north".to_owned());
    let mut play = field.start();
    play.order(Withdraw.into()).order(Order::EndMove).order(Withdraw.into());
    play.next_turn().next_turn().end_turn();
    assert_eq!(play.view().progress.outcome, Some(Outcome { winner: None, ending: Ending::GaveUp }));
}
