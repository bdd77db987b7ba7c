//! How the captain keeps a lead in objectives.

use super::army::{after_a_turns_march, blue_line, line, plan};
use super::*;
use PlayerKind::Captain;

/// Red's captain plays so many turns, while Blue's three units of foot advance by `inches` in each. It gives his plans.
fn against_an_advance(play: &mut Play, inches: f64, turns: u32) -> Vec<(Strategy, Cause)> {
    let (mut computer, mut plans) = (Captain.computer(Side::Red, 1).unwrap(), Vec::new());
    let is_asked = |decision: &Decision| decision.side == Side::Red || decision.question == Question::Move;
    while let Some(decision) =
        play.pass_until(is_asked).view().decision.clone().filter(|_| play.view().turn() <= turns)
    {
        if decision.side == Side::Red {
            let order = play.ask(&mut computer);
            plans.extend(
                computer
                    .reasons()
                    .iter()
                    .any(|it| matches!(it.why, Why::Plan(..)))
                    .then(|| plan(computer.reasons())),
            );
            play.order(order);
        } else {
            for unit in 3..6 {
                if play.refusal(play.ahead(unit, inches)).is_none() {
                    play.advance(unit, inches);
                }
            }
            play.order(Order::EndMove);
        }
    }
    plans
}

#[test]
fn a_line_that_holds_does_not_creep_forward() {
    let mut play = blue_line(line(Field::new().objective((50.0, 82.0)), 80.0)).start();
    against_an_advance(&mut play, 4.0, 4);
    assert!((play.front(1).y - 80.0).abs() < 0.1, "{}", play.front(1));
}

#[test]
fn an_enemy_who_shuffles_an_inch_a_turn_is_taken_to_be_waiting() {
    let causes = |inches| {
        let mut play = blue_line(line(Field::new().objective((50.0, 60.0)), 96.0)).start();
        against_an_advance(&mut play, inches, 4).into_iter().map(|plan| plan.1).collect::<Vec<_>>()
    };
    assert!(causes(1.0).contains(&Cause::ObjectivesOpen), "{:?}", causes(1.0));
    assert!(!causes(4.0).contains(&Cause::ObjectivesOpen));
}

#[test]
fn ahead_it_sends_nobody_for_an_objective_that_the_enemy_guards() {
    let field = Field::new().objective((42.0, 61.0)).objective((58.0, 61.0)).objective((50.0, 31.0));
    let mut play =
        blue_line(line(field, 60.0).red("medium-horse", (6, 6), (68.0, 60.0), NORTH)).turns(3).start();
    play.played_by(Captain, 2);
    assert_eq!(play.view().progress.held, [Side::Red, Side::Red, Side::Blue].map(Some));
    assert!(play.front(3).y > 50.0, "{}", play.front(3));
}

#[test]
fn ahead_it_sends_nobody_for_an_objective_under_the_catapult_of_an_enemy_who_waits() {
    // The catapult's stones reach 36". By turn 3 it is plain that Blue is waiting.
    let holder_with_the_catapult_at = |y| {
        let field = line(Field::new().objective((50.0, 81.0)).objective((80.0, 55.0)), 80.0);
        let field = blue_line(field.red("medium-horse", (6, 6), (80.0, 84.0), NORTH));
        let mut play = field.blue("light-catapult", (1, 1), (80.0, y), SOUTH).start();
        play.next_turn().next_turn().played_by(Captain, 4).view().progress.held[1]
    };
    assert_eq!([30.0, 8.0].map(holder_with_the_catapult_at), [None, Some(Side::Red)]);
}

#[test]
fn an_army_that_has_fallen_back_keeps_to_that_plan_while_the_enemy_waits() {
    let field =
        line(Field::new().objective((50.0, 67.0)), 74.0).blue("longbowmen", (10, 5), (50.0, 48.0), SOUTH);
    let mut play = after_a_turns_march(field);
    let plans = against_an_advance(play.next_turn(), 0.0, 6);
    assert_eq!(plans[0], (Strategy::FallBack, Cause::Ahead));
    assert_eq!(plans[1..], [(Strategy::FallBack, Cause::Unchanged); 3]);
}

#[test]
fn an_army_that_waits_sends_nobody_forward_to_threaten_and_nobody_makes_way() {
    // The light foot are 8" beyond the charge of the horse, and the archers are in front of the line.
    let field =
        line(Field::new().objective((50.0, 81.0)), 80.0).red("medium-horse", (6, 6), (80.0, 80.0), NORTH);
    let field = blue_line(field.red("archers", (10, 5), (50.0, 75.0), NORTH));
    let mut play = field.blue("light-foot", (12, 6), (80.0, 48.0), SOUTH).start();
    let reasons = play.next_turn().next_turn().moved_by(Captain);
    assert_eq!(plan(&reasons), (Strategy::Hold { ridge: false }, Cause::Ahead));
    assert!(!reasons.iter().any(|it| matches!(it.why, Why::Threaten(_) | Why::MakeWay(_))), "{reasons:?}");
    assert!(play.front(3).y > 78.0, "{}", play.front(3));
}

#[test]
fn if_the_unit_that_is_sent_for_an_objective_is_stuck_another_goes() {
    // The nearer horse are shut in a yard.
    let yard = [(75.0, 78.0), (85.0, 78.0), (85.0, 86.0), (75.0, 86.0), (75.0, 78.0)];
    let field = line(Field::new().objective((80.0, 55.0)).strip("high-wall", &yard, 0.5), 92.0);
    let horse = |field: Field, at| field.red("medium-horse", (4, 4), at, NORTH);
    let mut play = blue_line([(80.0, 80.0), (93.0, 92.0)].into_iter().fold(field, horse)).start();
    play.played_by(Captain, 8);
    assert_eq!(play.view().progress.held, [Some(Side::Red)]);
    assert!([0, 1, 2].iter().all(|&unit| play.front(unit).y > 60.0), "{}", play.front(1));
}

#[test]
fn it_contests_an_objective_that_the_enemy_would_take_in_the_last_turns() {
    // Red holds the objective from 12" behind it, and Blue's foot reach it in their second move of 9".
    let mut field = blue_line(line(Field::new().objective((50.0, 50.0)), 62.0)).turns(3);
    field.0.objectives[0].held = Some("red".to_owned());
    let mut play = field.start();
    let plans = against_an_advance(&mut play, 9.0, 3);
    assert!(plans.iter().any(|plan| plan.1 == Cause::ObjectivesThreatened), "{plans:?}");
    assert_eq!(play.view().progress.held, [Some(Side::Red)]);
}

#[test]
fn under_fire_it_falls_back_only_while_it_could_return_to_its_objective_in_time() {
    // On turn 3 the line is 1" inside the longbows' range, and 9" short of being at the objective.
    let on_turn_three = |turns| {
        let mut field = line(Field::new().objective((50.0, 56.0)).turns(turns), 74.0);
        field.0.objectives[0].held = Some("red".to_owned());
        let mut play = after_a_turns_march(field.blue("longbowmen", (10, 5), (50.0, 48.0), SOUTH));
        play.next_turn();
        (plan(&play.moved_by(Captain)), play.front(1).y)
    };
    let [early, late] = [12, 5].map(on_turn_three);
    assert!(early.0 == (Strategy::FallBack, Cause::Ahead) && early.1 > 69.0, "{early:?}");
    assert!(late.0 == (Strategy::Guard(0), Cause::ObjectivesThreatened) && late.1 < 65.0, "{late:?}");
}

#[test]
fn a_man_stays_on_an_objective_until_it_is_his() {
    let field = Field::new().strip("low-wall", &[(44.0, 56.0), (56.0, 56.0)], 0.5).objective((50.0, 63.0));
    let field = field.red_man("sword/chain", (50.0, 63.0), NORTH).red_man("sword/chain", (54.0, 59.0), NORTH);
    let mut play = field.blue_man("sword/chain", (50.0, 40.0), SOUTH).start();
    play.played_by(Captain, 1);
    assert_eq!(play.view().progress.held, [Some(Side::Red)]);
}
