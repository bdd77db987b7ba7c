//! Each thing that the captain is said to do.

use super::*;
use crate::ai::general::General;
use crate::battle::scale::man_to_man::duels;
use crate::battle::{Route, Shot};
use crate::geometry::Vector;
use crate::rules::melee::Aspect;
use crate::rules::{Rule, TerrainKind};
use PlayerKind::{Captain, Recruit};

#[test]
fn horse_ride_down_foot_but_keep_off_the_front_of_pikes() {
    for (enemy, attacks) in [("heavy-foot", true), ("pikemen", false)] {
        let mut play = Field::new()
            .red("heavy-horse", (8, 8), (50.0, 62.0), NORTH)
            .blue(enemy, (30, 15), (50.0, 50.0), SOUTH)
            .start();
        play.moved_by(Captain);
        assert_eq!(play.unit(1).edge_on(UnitId(0)) == Some(Aspect::Front), attacks, "{enemy}");
    }
}

#[test]
fn it_goes_round_in_one_move_and_strikes_the_flank_in_the_next() {
    let mut play = Field::new()
        .red("medium-horse", (6, 3), (58.0, 57.0), NORTH)
        .blue("pikemen", (12, 4), (50.0, 50.0), SOUTH)
        .start();
    assert!(!matches!(why(&play.moved_by(Captain), 0), Why::Attack { .. }));
    assert!(matches!(why(&play.next_turn().moved_by(Captain), 0), Why::Attack { aspect: Aspect::Left, .. }));
    assert_eq!(play.unit(1).edge_on(UnitId(0)), Some(Aspect::Left));
}

#[test]
fn pikes_turn_to_meet_horse_on_their_flank() {
    let mut play = Field::new()
        .red("pikemen", (21, 7), (50.0, 50.0), NORTH)
        .blue("heavy-horse", (8, 8), (68.0, 51.0), WEST)
        .start();
    play.moved_by(Captain);
    assert_eq!(play.unit(0).body.sector(play.front(1)), Aspect::Front);
}

#[test]
fn quick_foot_keep_abreast_of_slow() {
    let field = Field::new().red("heavy-foot", (20, 10), (45.0, 90.0), NORTH);
    let field = field.red("armored-foot", (20, 10), (56.0, 90.0), NORTH);
    let field = field.blue("heavy-foot", (40, 20), (50.0, 20.0), SOUTH);
    let [captain, recruit] = [Captain, Recruit].map(|player| {
        let mut play = field.clone().start();
        play.played_by(player, 4);
        assert!(play.front(1).y < 75.0, "they do advance");
        play.front(1).y - play.front(0).y
    });
    // They move 9" and 6", so would be 12" apart.
    assert!(captain.abs() < 3.0 && recruit > captain, "{captain} {recruit}");
}

#[test]
fn it_finds_the_ford_and_the_way_round_a_wood() {
    let river = Field::new().strip("river", &[(-5.0, 50.0), (105.0, 50.0)], 3.0);
    let river = river.strip("ford", &[(62.0, 47.0), (62.0, 53.0)], 10.0);
    for (field, over) in
        [(river, Some(TerrainKind::Ford)), (Field::new().terrain("woods", (38.0, 44.0), (58.0, 56.0)), None)]
    {
        let mut play = field
            .red("heavy-foot", (12, 6), (50.0, 66.0), NORTH)
            .blue("peasants", (8, 4), (56.0, 30.0), SOUTH)
            .rule("peasants", "off")
            .start();
        play.played_by(Captain, 10);
        let legs = play.events.iter().flat_map(|event| match event {
            BattleEvent::Moved { unit: UnitId(0), path, .. } => path.windows(2).collect(),
            _ => Vec::new(),
        });
        let mut crossings = legs.filter(|leg| leg[0].at().y > 50.0 && leg[1].at().y <= 50.0).map(|leg| {
            leg[0].at().lerp(leg[1].at(), (leg[0].at().y - 50.0) / (leg[0].at().y - leg[1].at().y))
        });
        let crossing = crossings.next().expect("it gets past");
        assert_eq!(play.view().ground().at(crossing).find(|kind| kind.is_crossing()), over);
        assert!(play.times(Rule::Melee) > 0, "{over:?}");
    }
}

#[test]
fn a_long_march_has_rests_in_it() {
    let field = Field::new().red("heavy-foot", (20, 10), (50.0, 95.0), NORTH);
    let field = field.blue("heavy-foot", (20, 10), (50.0, 5.0), SOUTH);
    let tired = |player| field.clone().start().played_by(player, 8).times(Rule::Fatigue) > 0;
    assert_eq!([Captain, Recruit].map(tired), [false, true]);
}

#[test]
fn it_takes_an_objective_and_stands_on_a_hill_to_wait() {
    let field = Field::new().terrain("hill", (40.0, 56.0), (60.0, 68.0)).objective((50.0, 62.0));
    let mut play = field
        .red("heavy-foot", (20, 10), (50.0, 80.0), NORTH)
        .blue("knights", (8, 8), (50.0, 35.0), SOUTH)
        .start();
    play.played_by(Captain, 8);
    assert_eq!(play.view().progress.held, [Some(Side::Red)]);
    assert!(play.view().ground().is(TerrainKind::Hill, play.front(0)), "{}", play.front(0));
}

#[test]
fn archers_are_not_left_open_to_horse_when_pikes_could_cover_them() {
    let field = Field::new().red("pikemen", (21, 7), (57.0, 60.0), NORTH);
    let field = field.red("longbowmen", (10, 5), (50.0, 65.0), NORTH);
    let mut play = field.blue("knights", (6, 6), (50.0, 48.0), SOUTH).start();
    play.moved_by(Captain);
    assert!(play.order(Order::EndMove).refusal(charge(2, 1)).is_some());
}

#[test]
fn horse_archers_shoot_and_end_out_of_reach() {
    let mut play = Field::new()
        .red("horse-archers", (6, 6), (50.0, 76.0), NORTH)
        .blue("heavy-foot", (20, 10), (50.0, 50.0), SOUTH)
        .start();
    play.moved_by(Captain);
    assert_eq!(play.times(Rule::SplitMoveFire), 1);
    assert!(play.unit(0).body.distance(&play.unit(1).body) > 12.0);
}

#[test]
fn a_charge_is_not_made_through_fire_that_would_break_it() {
    let field = Field::new().red("light-horse", (6, 6), (50.0, 76.0), NORTH);
    let field = field.blue("light-foot", (8, 4), (50.0, 50.0), SOUTH);
    let covered = field.clone().blue("longbowmen", (10, 5), (64.0, 56.0), 250.0);
    let charges = |field: Field| {
        matches!(why(&field.start().moved_by(Captain), 0), Why::Attack { enemy: UnitId(1), .. })
    };
    assert_eq!([field, covered].map(charges), [true, false]);
}

#[test]
fn of_two_like_marks_it_charges_the_one_with_no_pikes_behind() {
    for (pikes, mark) in [(44.5, 2), (55.5, 1)] {
        // Too far off to walk in, which would have no run-on.
        let field = Field::new().red("medium-horse", (6, 6), (50.0, 75.5), NORTH).rule("peasants", "off");
        let field = field.blue("peasants", (12, 6), (44.5, 56.0), SOUTH);
        let field = field.blue("peasants", (12, 6), (55.5, 56.0), SOUTH);
        let reasons = field.blue("pikemen", (12, 4), (pikes, 51.0), SOUTH).start().moved_by(Captain);
        assert!(
            matches!(why(&reasons, 0), Why::Attack { enemy, .. } if enemy == UnitId(mark)),
            "{reasons:?}"
        );
    }
}

#[test]
fn a_stone_is_called_off_the_mark_and_never_where_it_could_fall_on_friends() {
    let field = Field::new().red("light-catapult", (4, 2), (50.0, 74.0), NORTH);
    let called = |field: Field, player: PlayerKind| {
        let mut play = field.blue("heavy-foot", (20, 10), (50.0, 51.0), SOUTH).start();
        let order = play.await_fire().ask(&mut player.computer(Side::Red, 1).unwrap());
        let Order::Fire(shots) = order else { panic!("{order:?}") };
        let [Shot::Aimed { at, .. }] = shots[..] else { panic!("{shots:?}") };
        at.vector().y
    };
    // A miss of 5" or 6" is likelier than a hit. The enemy's middle is at 50, and the friends' front at 54.
    assert!((called(field.clone(), Captain) - 50.0).abs() >= 4.0);
    let near_friends = field.red("knights", (8, 8), (50.0, 54.0), NORTH);
    assert!(called(near_friends.clone(), Captain) + 6.0 + 1.0 < 54.0);
    assert_eq!(called(near_friends, Recruit), 50.0);
}

#[test]
fn it_moves_first_to_make_a_charge_and_otherwise_last() {
    for (gap, first) in [(15.0, true), (40.0, false)] {
        let field = Field::new().red("knights", (8, 8), (50.0, 50.0 + gap), NORTH);
        let field = field.blue("archers", (12, 6), (50.0, 50.0), SOUTH);
        let mut play = field.start();
        play.dice(&[6, 1]).end_turn();
        assert_eq!(play.ask(&mut Captain.computer(Side::Red, 1).unwrap()), Order::MoveFirst(first));
    }
}

#[test]
fn a_man_picks_the_foe_whose_armor_his_weapon_cuts_and_goes_to_a_friends_help() {
    let field = Field::new().red_man("dagger/leather", (50.0, 60.0), NORTH);
    let field = field.red_man("mace/plate", (50.0, 63.5), NORTH);
    let mut play = field.blue_man("sword/plate", (50.0, 55.0), SOUTH).start();
    play.order(Order::Move { unit: UnitId(0), route: Route::to(Vector::new(50.0, 58.5)) });
    assert!(matches!(why(&play.moved_by(Captain), 1), Why::Attack { helps: Some(UnitId(0)), .. }));

    let field = Field::new().red_man("sword/plate", (50.0, 60.0), NORTH);
    let field = field.blue_man("mace/plate-shield", (44.0, 53.0), SOUTH);
    let mut play = field.blue_man("spear/leather", (57.0, 53.0), SOUTH).start();
    assert!(matches!(why(&play.moved_by(Captain), 0), Why::Attack { enemy: UnitId(2), .. }));
}

#[test]
fn a_unit_that_is_boxed_in_ends_its_move() {
    let field =
        Field::new().terrain("pond", (0.0, 90.0), (12.0, 96.9)).terrain("pond", (7.1, 96.0), (12.0, 100.0));
    for player in [Recruit, Captain, PlayerKind::General, PlayerKind::Rush, PlayerKind::Random] {
        let mut play = field
            .clone()
            .red("heavy-foot", (21, 7), (3.5, 97.0), NORTH)
            .blue("archers", (4, 4), (60.0, 50.0), EAST)
            .start();
        assert_eq!(play.played_by(player, 3).view().turn(), 4);
    }
}

#[test]
fn troops_who_are_doomed_where_they_stand_are_still_not_thrown_on_pikes() {
    let field = Field::new().red("crossbowmen", (12, 6), (50.0, 60.0), NORTH);
    let field = field.blue("pikemen", (21, 7), (50.0, 50.0), SOUTH);
    let play = field.blue("longbowmen", (14, 7), (62.0, 54.0), 250.0).start();
    let choices = crate::ai::general::General::choices(play.view(), play.unit(0));
    assert!(choices.len() > 1);
    assert!(!choices.iter().any(|choice| matches!(choice.why, Some(Why::Attack { enemy: UnitId(1), .. }))));
}

#[test]
fn a_commander_with_nowhere_to_run_from_light_horse_rides_with_his_pikes() {
    let field = Field(crate::scenario::ScenarioFile {
        table: crate::scenario::TableFile { width: 30.0, depth: 30.0 },
        ..Field::new().0
    });
    let mut play = field
        .red("pikemen", (21, 7), (15.0, 18.0), NORTH)
        .red("commander", (1, 1), (15.0, 25.0), NORTH)
        .blue("light-horse", (4, 4), (4.0, 8.0), SOUTH)
        .start();
    play.moved_by(PlayerKind::Captain);
    assert_eq!(play.unit(1).joined_to, Some(UnitId(0)));

    // Once he is with them, leaving them to join them again is not among the general's choices.
    play.next_turn().pass_until(|decision| decision.side == Side::Red && decision.question == Question::Move);
    let choices = General::choices(play.view(), play.unit(1));
    let with_them = choices.iter().filter(|choice| choice.why == Some(Why::Lead(UnitId(0))));
    assert_eq!(with_them.map(|choice| &choice.order).collect::<Vec<_>>(), [&None]);
}

#[test]
fn a_man_helps_a_friend_against_a_foe_whom_no_one_blow_can_fell() {
    let field =
        Field::new().red_man("sword/chain", (50.0, 53.0), NORTH).red_man("sword/chain", (54.0, 55.0), NORTH);
    let mut field = field.blue_man("sword/chain", (50.0, 50.0), SOUTH).rule("armor", "armor-class");
    field.0.blue.figures[0].hit_points = Some(20);
    let mut play = field.start();
    play.moved_by(Captain);
    assert_eq!(play.unit(2).foes().count(), 2);
    // Chain is hit on 14 or more, for 3½ points on average.
    let (duel, role) = duels::duel(play.view(), play.unit(0), UnitId(2)).unwrap();
    assert!((duel.round_harm(Default::default())[role] - 0.35 * 3.5 / 20.0).abs() < 1e-9);
}
