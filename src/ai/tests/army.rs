//! The captain's plans for the whole army, his routes, and his temperaments.

use super::*;
use crate::analysis::Match;
use crate::battle::{Gait, Stop};
use crate::rules::{Formation, Rule};
use crate::scenario::Scenario;
use crate::scenario::source::Source;
use PlayerKind::{Captain, Hold};

/// Three units of Red's foot side by side, with their fronts at `y`.
pub(super) fn line(field: Field, y: f64) -> Field {
    let troops = [("light-foot", 42.0), ("armored-foot", 50.0), ("heavy-foot", 58.0)];
    troops.into_iter().fold(field, |field, (troops, x)| field.red(troops, (12, 6), (x, y), NORTH))
}

pub(super) fn blue_line(field: Field) -> Field {
    [42.0, 50.0, 58.0].into_iter().fold(field, |field, x| field.blue("heavy-foot", (12, 6), (x, 30.0), SOUTH))
}

fn is_a_bump(event: &BattleEvent) -> bool {
    matches!(event, BattleEvent::Moved { gait: Gait::March, stop: Some(Stop::Friend(_)), .. })
}

pub(super) fn plan(reasons: &[Reason]) -> (Strategy, Cause) {
    let plans = reasons.iter().map(|reason| reason.why);
    plans
        .filter_map(|why| if let Why::Plan(plan, cause) = why { Some((plan, cause)) } else { None })
        .next()
        .unwrap()
}

#[test]
fn a_line_advances_level_at_the_pace_of_its_slowest() {
    let mut play = blue_line(line(Field::new(), 80.0)).start();
    assert_eq!(plan(&play.moved_by(Captain)).0, Strategy::AdvanceInLine);
    let fronts = [0, 1, 2].map(|unit| play.front(unit).y);
    // Armored foot move 6", and the others 9".
    assert!(fronts.iter().all(|y| (74.0..74.5).contains(y)), "{fronts:?}");
}

#[test]
fn horse_keep_station_on_the_wing_and_the_stronger_wing_envelops() {
    let field = line(Field::new(), 80.0).red("medium-horse", (6, 6), (68.0, 80.0), NORTH);
    let mut play = blue_line(field).start();
    let reasons = play.moved_by(Captain);
    assert_eq!(plan(&reasons), (Strategy::Envelop(Wing::Right), Cause::StrongerWing));
    assert_eq!(why(&reasons, 3), Why::Wing(Wing::Right));
    assert!((play.front(3).y - play.front(1).y).abs() < 2.0, "they could have ridden 18″");
}

#[test]
fn a_horsemans_wing_does_not_wait_for_the_foot() {
    let field = line(Field::new(), 80.0).red("medium-horse", (6, 6), (68.0, 80.0), NORTH);
    let mut play = blue_line(field).start();
    play.moved_by(Captain.with_temperament(Temperament::Horseman));
    assert!(play.front(3).y < play.front(1).y - 4.0, "{} {}", play.front(3), play.front(1));
}

#[test]
fn a_flank_that_faces_horse_is_refused() {
    let mut play =
        blue_line(line(Field::new(), 80.0)).blue("medium-horse", (6, 6), (30.0, 30.0), SOUTH).start();
    assert_eq!(plan(&play.moved_by(Captain)), (Strategy::RefuseFlank(Wing::Left), Cause::WeakerWing));
    assert!(play.front(0).y > play.front(1).y + 1.0, "the left is held back");
}

#[test]
fn a_plan_is_kept_until_there_is_a_cause_to_change_it() {
    let mut play = blue_line(line(Field::new(), 90.0)).start();
    let (mut computer, mut plans) = (Captain.computer(Side::Red, 1).unwrap(), Vec::new());
    while plans.len() < 2 {
        let order = play.pass_until(|decision| decision.side == Side::Red).ask(&mut computer);
        plans.extend(computer.reasons().iter().filter(|it| matches!(it.why, Why::Plan(..))).map(|it| it.why));
        play.order(order);
    }
    assert_eq!(plans, [Cause::Even, Cause::Unchanged].map(|cause| Why::Plan(Strategy::AdvanceInLine, cause)));
}

#[test]
fn ahead_it_holds_and_behind_with_little_time_it_storms() {
    let ours = blue_line(line(Field::new().objective((50.0, 61.0)), 60.0));
    let mut play = ours.start();
    assert_eq!(plan(&play.moved_by(Captain)), (Strategy::Hold { ridge: false }, Cause::Ahead));
    assert!(play.front(1).y > 57.0);

    let mut play = blue_line(line(Field::new().objective((50.0, 29.0)), 48.0)).turns(4).start();
    assert_eq!(plan(&play.moved_by(Captain)), (Strategy::StormObjective(0), Cause::TimeIsShort));
    assert!(play.front(1).y < 43.0);
}

/// Red's move in turn 2, after its line has marched 6" and Blue's has stood.
pub(super) fn after_a_turns_march(field: Field) -> Play {
    let mut play = blue_line(field).start();
    play.advance(0, 6.0).advance(1, 6.0).advance(2, 6.0).next_turn();
    play.pass_until(|decision| decision.side == Side::Red && decision.question == Question::Move);
    play
}

#[test]
fn ahead_and_under_fire_from_an_enemy_who_waits_it_falls_back() {
    // The longbows reach 21", to 69". The line is marched just inside that, and takes the objective.
    let field =
        line(Field::new().objective((50.0, 67.0)), 74.0).blue("longbowmen", (10, 5), (50.0, 48.0), SOUTH);
    let mut play = after_a_turns_march(field);
    play.next_turn();
    assert_eq!(plan(&play.moved_by(Captain)), (Strategy::FallBack, Cause::Ahead));
    assert!([0, 1, 2].iter().all(|&unit| play.front(unit).y > 69.0), "{}", play.front(1));
}

#[test]
fn against_an_enemy_who_waits_one_unit_takes_the_objective() {
    let field =
        line(Field::new().objective((85.0, 50.0)), 92.0).red("medium-horse", (6, 6), (68.0, 92.0), NORTH);
    let mut play = blue_line(field).start();
    play.played_by(Captain, 5);
    assert_eq!(play.view().progress.held, [Some(Side::Red)]);
    assert!([0, 1, 2].iter().all(|&unit| play.front(unit).y > 60.0), "{}", play.front(1));
}

#[test]
fn an_attack_allows_for_the_neighbors_who_would_join() {
    let chance = |neighbors: &[f64]| {
        let field = Field::new().red("heavy-horse", (6, 6), (50.0, 42.0), NORTH);
        let foot = |field: Field, &x: &f64| field.blue("heavy-foot", (12, 6), (x, 30.0), SOUTH);
        let play = neighbors.iter().fold(foot(field, &50.0), foot).start();
        let choices = crate::ai::general::General::choices(play.view(), &play.view()[UnitId(0)]);
        let on_the_middle = choices.into_iter().filter_map(|choice| match choice.why? {
            Why::Attack { enemy: UnitId(1), wins, .. } => Some(wins),
            _ => None,
        });
        on_the_middle.fold(0.0, f64::max)
    };
    // A unit may join from 3" away, and these are 2" and 6" away.
    assert!(chance(&[42.0, 58.0]) < chance(&[]) - 0.1);
    assert_eq!(chance(&[38.0, 62.0]), chance(&[]));
}

#[test]
fn a_man_walks_round_a_friend_who_is_in_his_way() {
    let field = Field::new().red_man("sword/plate", (50.0, 78.0), NORTH).red_man(
        "sword/leather",
        (50.0, 79.5),
        NORTH,
    );
    let mut play = field.blue_man("sword/chain", (50.0, 20.0), SOUTH).start();
    play.moved_by(Captain);
    // The man in plate moves 6", and the man behind him 9".
    assert!(play.center(1).y < play.center(0).y - 0.5, "{} {}", play.center(0), play.center(1));
    assert!(!play.events.iter().any(is_a_bump));
}

#[test]
fn an_assault_does_not_wait_for_a_unit_in_a_marsh() {
    let field = Field::new().terrain("marsh", (38.0, 40.0), (46.0, 60.0)).objective((50.0, 29.0)).turns(4);
    let foot = |field: Field, x| field.red("heavy-foot", (12, 6), (x, 52.0), NORTH);
    let mut play = blue_line([42.0, 50.0, 58.0].into_iter().fold(field, foot)).start();
    play.moved_by(Captain);
    // The marsh halves a move of 9".
    assert!(play.front(0).y > 47.0 && play.front(1).y < 44.0, "{} {}", play.front(0), play.front(1));
}

#[test]
fn pikes_do_not_back_away_from_distant_bows() {
    let field = Field::new().red("pikemen", (20, 10), (50.0, 70.0), NORTH);
    let mut play = field.blue("longbowmen", (10, 5), (50.0, 50.0), SOUTH).start();
    play.moved_by(Captain);
    assert!(play.front(0).y <= 70.0, "{}", play.front(0));
}

#[test]
fn it_goes_round_a_friend_without_bumping_him() {
    let field = Field::new().red("light-catapult", (1, 1), (50.0, 80.0), NORTH);
    let field = field.red("medium-horse", (6, 3), (50.0, 86.0), NORTH);
    let mut play = field.blue("peasants", (8, 4), (50.0, 30.0), SOUTH).start();
    play.played_by(Captain, 4);

    assert!(play.front(1).y < 60.0 && !play.events.iter().any(is_a_bump), "{}", play.front(1));
}

#[test]
fn it_walks_round_a_pond_and_goes_loose_through_a_wood() {
    let cases =
        [include_str!("../../../tests/cases/pond.ron"), include_str!("../../../tests/cases/woods.ron")];
    let [pond, woods] = cases.map(|text| Match {
        scenario: Scenario::load(&Source::new("case", text)).unwrap().into(),
        players: [Captain, Hold],
    });
    for contest in [&pond, &woods] {
        assert!(contest.play_many(1, 10, || {}).unwrap().score(Side::Red) >= 9.0);
    }
    let game = woods.play(1).unwrap();
    assert!(game.events().iter().any(|event| event.rule() == Rule::Melee));
    assert!(
        game.table()
            .army(Side::Red)
            .any(|unit| unit.ranks.formation == Formation::Line && unit.body.center.x > 32.0)
    );
}

#[test]
fn men_who_are_ahead_stay_behind_their_wall() {
    let field = Field::new().strip("low-wall", &[(30.0, 58.0), (70.0, 58.0)], 0.5).objective((50.0, 62.0));
    let field = field.red_man("sword/chain", (48.0, 61.0), NORTH).red_man("sword/chain", (52.0, 61.0), NORTH);
    let field =
        field.blue_man("sword/chain", (48.0, 48.0), SOUTH).blue_man("sword/chain", (52.0, 48.0), SOUTH);
    let mut play = field.start();
    play.played_by(Captain, 3);
    assert!([0, 1].iter().all(|&man| (58.0..60.5).contains(&play.center(man).y)), "{}", play.center(0));
}

#[test]
fn each_temperament_fights_a_different_battle_with_the_same_dice() {
    let games = Temperament::ALL.iter().map(|&temperament| {
        let players = [Captain.with_temperament(temperament), Captain];
        Match { scenario: stock("even-field"), players }.play(1).unwrap().events().to_vec()
    });
    let games: Vec<_> = games.collect();
    assert!((1..games.len()).all(|at| !games[..at].contains(&games[at])));
}

#[test]
fn a_marshal_told_to_move_now_gives_the_captains_orders() {
    let orders = |player: PlayerKind| {
        let mut play = blue_line(line(Field::new(), 42.0)).start();
        let mut computer = player.computer(Side::Red, 1).unwrap();
        computer.hurry().set(true);
        let orders = std::iter::from_fn(|| {
            let order = play.pass_until(|decision| decision.side == Side::Red).ask(&mut computer);
            (order != Order::EndMove).then(|| _ = play.order(order.clone()))?;
            Some(order)
        });
        orders.collect::<Vec<_>>()
    };
    assert!(!orders(Captain).is_empty());
    assert_eq!(orders(PlayerKind::Marshal), orders(Captain));
}

#[test]
fn a_line_that_is_outshot_does_not_stand_under_fire() {
    // The longbows reach 21", and the line is 19" from them.
    let mut play = line(Field::new(), 69.0).blue("longbowmen", (10, 5), (50.0, 50.0), SOUTH).start();
    play.moved_by(Captain);
    assert!([0, 1, 2].iter().all(|&unit| play.front(unit).y < 65.0), "{}", play.front(1));
}

#[test]
fn a_line_far_from_any_fight_marches_in_every_turn() {
    // It moves 6" a turn, and is still 24" from the enemy after three.
    let mut play = blue_line(line(Field::new(), 72.0)).turns(20).start();
    play.played_by(Captain, 3);
    assert!(play.front(1).y < 55.0, "{}", play.front(1));
}

#[test]
fn an_engine_marches_behind_its_line_until_the_enemy_is_in_range() {
    let catapult_after_a_move = |y: f64| {
        let field = line(Field::new(), y - 8.0).red("light-catapult", (1, 1), (50.0, y), NORTH);
        let mut play = blue_line(field).start();
        play.moved_by(Captain);
        play.front(3).y
    };
    // Its range is 30", and Blue's line is at 30".
    assert!(catapult_after_a_move(88.0) < 85.0);
    assert_eq!(catapult_after_a_move(57.0), 57.0);
}

#[test]
fn an_engine_heads_for_the_enemys_foot_though_his_horse_are_nearer() {
    let field = line(Field::new(), 72.0).red("light-catapult", (1, 1), (50.0, 84.0), NORTH);
    let mut play = blue_line(field).blue("light-horse", (4, 4), (76.0, 42.0), SOUTH).start();
    assert_eq!(why(&play.moved_by(Captain), 3), Why::Advance(UnitId(5)));
}

#[test]
fn a_commander_who_is_alone_is_captured() {
    let field = Field::new().red("light-horse", (4, 4), (50.0, 50.0), NORTH);
    let mut play = blue_line(field.blue("commander", (1, 1), (50.0, 42.0), SOUTH)).start();
    let reasons = play.moved_by(Captain);
    let told = crate::scene::narration::reasons::remarks(&play.view().scenario, &reasons);
    assert!(told.iter().any(|it| it.2.ends_with("capture Blue Commander, who is alone.")), "{told:?}");
    assert!(!play.unit(1).is_on_table());
}

#[test]
fn an_engine_is_not_brought_up_ahead_of_its_own_line() {
    // The horse are far ahead, and the enemy is out of the catapult's 30".
    let field =
        line(Field::new().objective((50.0, 81.0)), 80.0).red("light-catapult", (1, 1), (66.0, 80.0), NORTH);
    let mut play = blue_line(field.red("medium-horse", (6, 6), (80.0, 55.0), NORTH)).start();
    play.played_by(Captain, 4);
    assert!(play.front(3).y > play.front(1).y - 0.1, "{} {}", play.front(3), play.front(1));
}

#[test]
fn guards_go_from_their_post_to_the_wall_in_front_of_it() {
    let mut field =
        Field::new().strip("low-wall", &[(44.0, 56.0), (56.0, 56.0)], 0.5).objective((50.0, 63.0));
    field.0.objectives[0].held = Some("red".to_owned());
    let field = field.red_man("sword/chain", (48.0, 63.0), NORTH).red_man("sword/chain", (52.0, 63.0), NORTH);
    let field =
        field.blue_man("sword/chain", (48.0, 20.0), SOUTH).blue_man("sword/chain", (52.0, 20.0), SOUTH);
    let mut play = field.start();
    assert_eq!(why(&play.moved_by(Captain), 0), Why::Wall);
    assert!([0, 1].iter().all(|&man| (56.0..58.0).contains(&play.center(man).y)), "{}", play.center(0));
}

#[test]
fn in_an_assault_a_man_does_not_attack_alone_one_whom_he_can_hardly_hurt() {
    // A dagger needs 12 to kill through plate and a shield, and a two-handed sword needs 6 against no armor.
    let field = Field::new().objective((50.0, 40.0)).turns(2).red_man("dagger/none", (50.0, 60.0), NORTH);
    let mut play = field.blue_man("two-handed-sword/plate-shield", (44.0, 52.0), SOUTH).start();
    let reasons = play.moved_by(Captain);
    assert_eq!(plan(&reasons).1, Cause::TimeIsShort);
    assert!(!matches!(why(&reasons, 0), Why::Attack { .. }));
}

#[test]
fn a_line_that_halts_gives_its_reason() {
    // After four moves a fifth would tire it.
    let mut play = blue_line(line(Field::new(), 96.0)).turns(20).start();
    for _ in 0..4 {
        play.advance(0, 3.0).advance(1, 3.0).advance(2, 3.0).next_turn();
    }
    assert_eq!(why(&play.moved_by(Captain), 1), Why::Rest);
    assert!((play.front(1).y - 84.0).abs() < 0.1, "{}", play.front(1));
}
