//! Levels, sight, ladders, siege towers, rocks and oil.

use super::*;
use crate::battle::core::fire::Shooting;
use crate::battle::modules::siege::Going;
use crate::rules::man_to_man::Role;

/// A ladder raised at x = 9 with Red's men 0, 1 and 2 on it, in Red's move of turn 2. Blue's first man guards it.
fn full_ladder(field: Field) -> Play {
    let field =
        field.crewed("ladder", (9.0, 21.0), 2).reds(&[(10.5, 20.0)]).blues(&[(9.0, 14.4), (11.0, 14.4)]);
    let mut play = field.besiege();
    play.give(SiegeOrder::Send { piece: PIECE, to: Some(point(9.0, 14.0)) }).next_turn();
    play.assign(&[0], Task::Use(PIECE)).assign(&[1], Task::Use(PIECE)).assign(&[2], Task::Use(PIECE));
    play
}

#[test]
fn example_1_a_man_at_the_edge_has_soft_cover_and_further_back_is_unseen() {
    let play = |y| {
        castle("WW")
            .red_man("longbow/leather", (9.0, y + 8.0), NORTH)
            .gear("ladder", (40.0, 40.0))
            .blue_man("sword/chain", (9.0, y), SOUTH)
            .besiege()
    };
    let near = play(14.2);
    let Shooting::Single(shot) =
        missile::aim(near.view(), near.unit(0), near.unit(near.blue(0))).unwrap().roll
    else {
        panic!()
    };
    // Seven or more on two dice.
    assert!((shot.check.chance() - 21.0 / 36.0).abs() < 1e-9);
    assert!(matches!(play(13.5).shot_refusal(0, near.blue(0)), Some(Refusal::Module(_))));
}

#[test]
fn a_wall_hides_the_ground_behind_it_and_a_tower_hides_the_wall() {
    let field = castle("WTW").red_man("longbow/leather", (3.0, 20.0), NORTH).gear("ladder", (40.0, 40.0));
    let play = field.blues(&[(5.0, 6.0), (15.0, 14.4), (9.0, 16.0)]).besiege();
    let refusals = [0, 1, 2].map(|man| play.shot_refusal(0, play.blue(man)));
    assert_eq!(
        refusals,
        [Some(Refusal::OutOfSight(TerrainKind::Wall)), Some(Refusal::OutOfSight(TerrainKind::Tower)), None]
    );
}

#[test]
fn men_on_the_wall_and_at_its_foot_do_not_fight() {
    let mut play =
        castle("WW").reds(&[(9.0, 15.6)]).gear("ladder", (40.0, 40.0)).blues(&[(9.0, 14.4)]).besiege();
    assert!(!play.next_turn().unit(0).in_melee());
}

#[test]
fn men_sent_to_a_ladder_carry_it_raise_it_and_climb_it_in_the_next_turn() {
    let mut play = castle("WW").gear("ladder", (9.0, 28.5)).reds(&[(7.0, 29.0), (11.0, 29.0)]).besiege();
    play.assign(&[0, 1], Task::Use(PIECE)).pass_until(|_| false);
    // A turn to reach it, and two to carry it 12″ at 9″ a turn.
    assert_eq!(play.turn_of(|event| matches!(event, Event::Raised { .. })), Some(3));
    assert_eq!(
        play.turn_of(|event| matches!(event, Event::Stepped { how: Going::OverTheWall(_), .. })),
        Some(4)
    );
    assert_eq!([0, 1].map(|man| play.height(man)), [1.0; 2]);
}

#[test]
fn one_bearer_carries_a_ladder_half_a_move() {
    let mut play = castle("WW").crewed("ladder", (9.0, 30.0), 1).besiege();
    play.give(SiegeOrder::Send { piece: PIECE, to: Some(point(9.0, 14.0)) });
    assert_near(play.site().piece(PIECE).body().center, (9.0, 25.5));
}

#[test]
fn three_men_climb_a_ladder_in_a_turn() {
    let mut play = castle("WW").crewed("ladder", (9.0, 21.0), 2).reds(&[(10.5, 19.5), (7.5, 19.5)]).besiege();
    play.give(SiegeOrder::Send { piece: PIECE, to: Some(point(9.0, 14.0)) })
        .next_turn()
        .assign(&[0, 1, 2, 3], Task::Use(PIECE));
    assert_eq!((0..4).filter(|&man| play.height(man) == 1.0).count(), 3);
}

#[test]
fn example_5_only_the_top_climber_fights_the_guard_and_wins_13_times_in_31() {
    let play = full_ladder(castle("WWW"));
    let foes = [0, 1, 2].map(|man| play.unit(man).foes().map(|foe| foe.0).collect::<Vec<_>>());
    assert_eq!(foes, [vec![play.blue(0)], vec![], vec![]]);
    let chance = play.duel(0, play.blue(0)).chances(Default::default())[Role::Attacker];
    assert!((chance - 13.0 / 31.0).abs() < 1e-6, "{chance}");
}

#[test]
fn example_5_a_guard_who_rolls_9_and_then_5_kills_two_and_stuns_one() {
    let mut play = full_ladder(castle("WWW"));
    play.dice(&[4, 5, 5]).next_turn();
    assert_eq!(([0, 1, 2].map(|man| play.dead(man)), play.unit(2).is_stunned()), ([1, 1, 0], true));
    assert!(!play.site().piece(PIECE).is_raised());
    assert!(!play.next_turn().unit(2).is_stunned());
}

#[test]
fn a_climber_who_kills_the_guard_takes_his_place() {
    let mut play = full_ladder(castle("WWW"));
    play.dice(&[1, 2, 6, 6]).pass_until(|decision| decision.question == Question::FirstOrLast);
    assert_eq!(play.dead(play.blue(0)), 1);
    assert_near(play.center(0), (9.0, 14.4));
}

#[test]
fn example_6_a_rock_on_a_full_ladder_with_dice_4_and_5_kills_two() {
    let mut play = full_ladder(castle("WWW"));
    let rock = SiegeOrder::DropRock { unit: UnitId(play.blue(1)), piece: PIECE };
    play.await_question(SiegeQuestion::Dropping).dice(&[4, 5]).give(rock).end_turn();
    assert_eq!([0, 1, 2].map(|man| play.dead(man)), [1, 1, 0]);
    assert_eq!(play.site().structure(StructureId(1)).state.rocks, 0);
}

#[test]
fn a_siege_tower_carries_its_deck_to_the_wall_and_its_men_go_over() {
    let mut play = castle("WWW").crewed("siege-tower", (9.0, 25.0), 10).besiege();
    assert_eq!([0, 8].map(|man| play.height(man)), [0.0, 1.0]);
    play.assign(&[8, 9], Task::Use(PIECE)).next_turn().next_turn();
    assert_eq!(play.turn_of(|event| matches!(event, Event::Pushed { against: Some(_), .. })), Some(2));
    assert!([8, 9].iter().all(|&man| play.site().top_at(play.center(man)).is_some()));
    play.assign(&[0], Task::Board(PIECE, Floor::Top));
    assert_eq!(play.height(0), 2.0);
}

#[test]
fn a_ditch_stops_a_siege_tower_unless_it_has_a_causeway() {
    let reaches = |causeway: bool| {
        let field = castle("WWW").strip("ditch", &[(-5.0, 19.5), (105.0, 19.5)], 3.0).crewed(
            "siege-tower",
            (9.0, 29.0),
            8,
        );
        let mut play = field.besieged(|siege| siege.causeways = 1).with_reserves().open(&[]);
        if causeway {
            play.give(SiegeOrder::Causeway(point(9.0, 19.0)));
        }
        play.red_to_move()
            .give(SiegeOrder::Send { piece: PIECE, to: Some(point(9.0, 14.0)) })
            .pass_until(|_| false);
        play.site().piece(PIECE).state.pose.at().y.round()
    };
    assert_eq!([reaches(false), reaches(true)], [21.0, 15.0]);
}

#[test]
fn a_moat_is_closed_to_men_except_by_its_bridge() {
    let field = castle("WWW").strip("moat", &[(-5.0, 19.5), (105.0, 19.5)], 3.0).strip(
        "bridge",
        &[(15.0, 17.5), (15.0, 21.5)],
        3.0,
    );
    let mut play = field.gear("ladder", (40.0, 40.0)).reds(&[(9.0, 24.0), (15.0, 24.0)]).besiege();
    play.advance(0, 8.0).advance(1, 8.0);
    assert_near(play.center(0), (9.0, 21.5));
    assert_near(play.center(1), (15.0, 16.0));
}

#[test]
fn example_7_oil_on_a_siege_tower() {
    let field = castle("WWW").crewed("siege-tower", (9.0, 29.0), 8).blues(&[(13.0, 14.4)]);
    let mut play = field.besieged(|siege| siege.cauldrons = 1).with_reserves().open(&[]);
    play.await_question(SiegeQuestion::Manning)
        .give(SiegeOrder::Cauldrons { structure: StructureId(2), count: 1 });

    play.red_to_move().give(SiegeOrder::Send { piece: PIECE, to: Some(point(9.0, 14.0)) });
    let pour = SiegeOrder::Pour { unit: UnitId(play.blue(0)), at: point(11.0, 16.0) };
    play.await_question(SiegeQuestion::Dropping).give(pour).next_turn();
    // Everyone else gets off in time.
    play.change_man(0, |man| man.stunned = 2);
    let turns = [
        play.pass_until(|_| false).turn_of(|event| matches!(event, Event::Lit { .. })),
        play.turn_of(|event| matches!(event, Event::Burned { killed, .. } if killed.len() == 1)),
        play.turn_of(|event| matches!(event, Event::Cooled { .. })),
        play.turn_of(|event| matches!(event, Event::Fell { .. })),
    ];
    assert_eq!(turns, [3, 4, 5, 9].map(Some));
}

#[test]
fn a_mantlet_makes_its_three_men_safe_and_only_the_middle_one_shoots() {
    let field = castle("WWW").gear("mantlet", (9.0, 25.0));
    let field = [(9.0, 25.67), (8.0, 25.67), (10.0, 27.5)]
        .into_iter()
        .fold(field, |field, at| field.red_man("longbow/leather", at, NORTH));
    let play = field.gear("ladder", (40.0, 40.0)).blue_man("longbow/leather", (9.0, 14.4), SOUTH).besiege();
    let blue = play.blue(0);
    assert_eq!([0, 1, 2].map(|man| play.shot_refusal(blue, man).is_some()), [true, true, false]);
    assert_eq!([0, 1].map(|man| play.shot_refusal(man, blue).is_some()), [false, true]);
}

#[test]
fn a_man_goes_from_the_walkway_to_a_tower_for_half_a_move() {
    let mut play = castle("WTW").gear("ladder", (40.0, 40.0)).blues(&[(5.0, 13.5)]).besiege();
    let man = play.blue(0);
    play.blue_to_move().assign(&[man], Task::GoTo(point(6.6, 13.5)));
    assert_eq!((play.height(man), play.move_left(man).get()), (2.0, 4.5));
}

#[test]
fn a_gate_opens_only_from_inside_for_half_a_move() {
    let mut play =
        castle("WGW").gear("ladder", (40.0, 40.0)).reds(&[(7.5, 15.6)]).blues(&[(7.5, 11.4)]).besiege();
    let (gate, man) = (StructureId(1), play.blue(0));
    play.assign(&[0], Task::OpenGate(gate));
    assert!(!play.site().is_open(play.site().structure(gate)));
    play.give(SiegeOrder::Assign { men: vec![UnitId(0)], task: None })
        .blue_to_move()
        .assign(&[man], Task::OpenGate(gate));
    assert!(play.site().is_open(play.site().structure(gate)));
    assert_eq!(play.move_left(man).get(), 4.5);
}

#[test]
fn bearers_take_pass_through_fire_half_way_and_one_who_is_left_goes_on_at_half_speed() {
    let field =
        castle("WWW").crewed("ladder", (9.0, 30.0), 2).blue_man("longbow/leather", (13.0, 14.5), SOUTH);
    let mut play = field.besiege();
    play.give(SiegeOrder::Send { piece: PIECE, to: Some(point(9.0, 14.0)) });
    assert_near(play.site().piece(PIECE).body().center, (9.0, 25.5));
    let archer = UnitId(play.blue(0));
    play.dice(&[6, 6]).order(Order::PassThrough(vec![archer]));
    assert_eq!(play.dead(0), 1);
    assert_near(play.site().piece(PIECE).body().center, (9.0, 23.25));
}
