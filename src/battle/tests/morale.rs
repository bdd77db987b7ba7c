use super::*;
use crate::rules::Command;

/// Heavy foot against light foot, thirty each and ten wide. Blue's rear is at y = 47.
fn beaten() -> Field {
    Field::facing(("heavy-foot", 30, 10), ("light-foot", 30, 10), 0.0)
}

/// Red loses nobody. The difference is 30, with 5 and the die for each that Blue loses.
fn lose(field: Field, lost: usize, die: u8) -> Play {
    let mut play = field.start();
    play.dice(&[throw(10, lost), throw(5, 0), vec![die]].concat()).end_turn();
    play
}

/// Blue's commander, unit 4, has joined the light foot.
fn joined_by_commander() -> Play {
    let mut play = beaten().blue("commander", (1, 1), (50.0, 44.0), SOUTH).start();
    play.order(Order::EndMove).advance(4, 9.0);
    play
}

fn go_back(field: Field) -> Play {
    lose(field, 2, 1)
}

fn retreat(field: Field) -> Play {
    lose(field, 5, 1)
}

fn rout(field: Field) -> Play {
    lose(field, 5, 5)
}

#[test]
fn each_band_sends_the_losers_its_distance() {
    let gone = |play: Play| 48.5 - play.unit(2).body.center.y;
    assert_eq!(
        [lose(beaten(), 1, 1), go_back(beaten()), retreat(beaten()), rout(beaten())].map(gone),
        [4.5, 9.0, 9.0, 13.5]
    );
    assert_eq!(lose(beaten(), 7, 5).unit(2).morale.fate, Some(Fate::Surrendered));
}

#[test]
fn good_order_halts_at_friends_enemies_and_closed_ground() {
    let friends = go_back(beaten().blue("heavy-foot", (4, 4), (50.0, 44.0), SOUTH));
    assert_near(friends.front(2), (50.0, 47.0));
    assert!(!friends.unit(4).is_fleeing());
    let pond = go_back(beaten().terrain("pond", (40.0, 40.0), (60.0, 44.0)));
    assert_near(pond.front(2), (50.0, 47.0));
    assert!(pond.unit(2).is_alive());
}

#[test]
fn a_retreat_stops_at_formed_friends_and_both_must_rally() {
    let play = retreat(beaten().blue("heavy-foot", (4, 4), (50.0, 44.0), SOUTH));
    assert_near(play.front(2), (50.0, 44.0));
    assert_near(play.front(4), (50.0, 44.0));
    assert!(play.unit(2).is_fleeing() && play.unit(4).is_fleeing());
}

#[test]
fn a_rout_spreads_to_friends_and_runs_on_unless_the_option_stops_it() {
    let field = beaten().blue("armored-foot", (4, 4), (50.0, 44.0), SOUTH);
    let play = rout(field.clone());
    assert_near(play.front(4), (50.0, 43.0 - 9.0));
    assert_near(play.front(2), (50.0, 35.0));
    assert_eq!(play.unit(4).morale.fleeing.map(|flight| flight.kind), Some(FleeingKind::Rout));
    assert_near(rout(field.rule("rout-contact", "stops")).front(2), (50.0, 44.0));
}

#[test]
fn flight_into_enemies_or_a_pond_is_surrender_and_off_the_table_is_loss() {
    let mut enemies = beaten();
    enemies.0.red.units.push(Field::unit("heavy-foot", (4, 4), (50.0, 41.0), SOUTH));
    assert_eq!(retreat(enemies).unit(3).morale.fate, Some(Fate::CutOff));
    assert_eq!(
        retreat(beaten().terrain("pond", (40.0, 40.0), (60.0, 44.0))).unit(2).morale.fate,
        Some(Fate::CutOff)
    );
    let edge = Field::new().red("heavy-foot", (30, 10), (50.0, 8.0), NORTH).red_reserve();
    let edge = edge.blue("light-foot", (30, 10), (50.0, 8.0), SOUTH);
    assert_eq!(retreat(edge.clone()).unit(2).morale.fate, Some(Fate::FledTable));
    assert_near(go_back(edge).front(2), (50.0, 3.0));
}

#[test]
fn flight_halts_at_a_river_and_goes_loose_into_woods() {
    assert_near(retreat(beaten().terrain("river", (0.0, 40.0), (80.0, 43.0))).front(2), (50.0, 43.0));
    let play = retreat(beaten().terrain("woods", (30.0, 20.0), (70.0, 44.0)));
    assert_near(play.front(2), (50.0, 41.0));
    assert_eq!(play.unit(2).ranks.formation, Formation::Loose);
}

#[test]
fn a_unit_left_alone_stands_a_turn_and_rallies_facing_where_its_owner_likes() {
    let mut play = retreat(beaten());
    play.next_turn().order(Order::EndMove);
    assert_eq!(play.refusal(play.ahead(2, 1.0)), Some(Refusal::Fleeing));
    play.order(Order::Move { unit: UnitId(2), route: Route::facing(Angle::new(EAST)) }).end_turn();
    assert_eq!((play.unit(2).is_fleeing(), play.unit(2).pose.facing), (false, Angle::new(EAST)));
}

#[test]
fn each_further_flight_makes_rallying_harder_and_the_fourth_turn_is_the_last() {
    let fled_twice = |dice: &[u8]| {
        let mut play = retreat(beaten());
        play.next_turn().order(Order::EndMove).order(Order::Flee { unit: UnitId(2) });
        assert_near(play.front(2), (50.0, 47.0 - 18.0));
        for &die in dice {
            play.next_turn().dice(&[die]).end_turn();
        }
        play
    };
    assert!(!fled_twice(&[3]).unit(2).is_fleeing());
    assert!(!fled_twice(&[2, 6]).unit(2).is_fleeing());
    assert!(fled_twice(&[2, 5]).unit(2).is_fleeing());
    assert_eq!(fled_twice(&[2, 5, 6]).unit(2).morale.fate, Some(Fate::NeverRallied));
}

#[test]
fn fleeing_men_who_are_attacked_fight_only_on_a_1_or_2() {
    let caught = |die| {
        let mut play = retreat(beaten());
        play.next_turn().advance(0, 9.0).dice(&[vec![die], vec![1; 15]].concat()).end_turn();
        play
    };
    assert_eq!(caught(2).rounds()[1], [(0, 10, 5), (2, 5, 6)]);
    let helpless = caught(3);
    assert_eq!(helpless.rounds()[1], [(0, 10, 5)], "no reply, and no flank bonus");
    assert_eq!(
        (helpless.morale_totals().len(), helpless.unit(2).morale.fleeing.map(|flight| flight.count)),
        (1, Some(2))
    );
}

#[test]
fn example_10_excess_casualties_are_checked_once_and_twice_as_many_remove_the_unit() {
    let under_fire = || {
        let field = Field::new().red("archers", (6, 6), (50.0, 50.0), NORTH);
        let field = field.blue("heavy-foot", (12, 6), (50.0, 40.0), SOUTH);
        field.blue_reserve().rule("casualty-check", "reaching").start()
    };
    // Six archers kill two at half armor on any roll.
    let mut play = under_fire();
    play.await_fire().dice(&[1, 1, 3, 3]).order(volleys(&[(0, 1); 2]));
    assert_eq!(play.unit(1).morale.fate, Some(Fate::FailedCheck));
    let mut play = under_fire();
    play.await_fire().dice(&[1, 1, 3, 4]).order(volleys(&[(0, 1); 2]));
    assert_eq!(play.next_turn().await_fire().order(volleys(&[(0, 1)])).unit(1).strength(), 6);
    assert_eq!(
        play.next_turn().await_fire().order(volleys(&[(0, 1)])).unit(1).morale.fate,
        Some(Fate::RuinousLosses)
    );
    assert_eq!(play.times(Rule::ExcessCasualties), 1);
}

#[test]
fn the_commander_helps_within_twelve_inches_and_joins_and_leaves_by_touching() {
    let led = |gap: f64| {
        Field::new()
            .red("heavy-foot", (4, 4), (50.0, 50.0), NORTH)
            .red("commander", (1, 1), (50.0, 51.0 + gap), NORTH)
            .start()
    };
    let command = |play: &Play| play.view().command(play.unit(0));
    assert_eq!([command(&led(12.0)), command(&led(12.1))], [Command::Near, Command::None]);
    let mut play = led(5.0);
    assert_eq!(command(play.advance(1, 9.0)), Command::Joined);
    play.advance(0, 4.0).next_turn().order(go(1, (50.0, 55.0)));
    assert_near(play.unit(1).body.center, (50.0, 55.0));
    assert_eq!(command(&play), Command::Near);
}

#[test]
fn the_commander_rallies_a_unit_that_he_joins_and_his_own_at_once() {
    let mut play = retreat(beaten().blue("commander", (1, 1), (50.0, 24.0), SOUTH));
    assert!(!play.next_turn().order(Order::EndMove).advance(4, 18.0).unit(2).is_fleeing());

    let mut play = joined_by_commander();
    play.dice(&[throw(10, 5), throw(5, 0), vec![1]].concat()).end_turn();
    assert_near(play.unit(2).body.center, (50.0, 39.5));
    assert!(!play.unit(2).is_fleeing());
}

#[test]
fn a_lone_commander_is_taken_and_every_unit_checks_at_minus_two() {
    let field = Field::new().red("light-horse", (2, 2), (50.0, 50.0), NORTH);
    let field = field.blue("commander", (1, 1), (50.0, 40.0), SOUTH);
    let mut play = field
        .blue("heavy-foot", (4, 4), (20.0, 20.0), SOUTH)
        .blue("heavy-foot", (4, 4), (80.0, 20.0), SOUTH)
        .start();
    play.dice(&[4, 5, 4, 4]).advance(0, 12.0);
    assert_eq!(
        [1, 2, 3].map(|unit| play.unit(unit).morale.fate),
        [Some(Fate::Taken), None, Some(Fate::FailedCheck)]
    );
}

#[test]
fn the_commander_shares_the_fate_of_his_unit() {
    let mut play = joined_by_commander();
    play.dice(&[throw(10, 7), throw(5, 0), vec![5]].concat()).end_turn();
    assert_eq!(play.unit(4).morale.fate, Some(Fate::LostWithUnit));
}

#[test]
fn the_commander_cannot_leave_a_unit_that_is_in_melee() {
    let mut play = joined_by_commander();
    play.dice(&[throw(10, 0), throw(5, 2), vec![6]].concat()).next_turn();
    let leave = go(4, (50.0, 30.0));
    assert_eq!(play.order(Order::EndMove).refusal(leave), Some(Refusal::InMelee));
}

#[test]
fn a_flight_in_its_own_move_draws_pass_through_fire() {
    let mut field = beaten();
    field.0.red.units.push(Field::unit("crossbowmen", (6, 6), (66.0, 32.0), WEST));
    let mut play = retreat(field);
    play.next_turn().order(Order::EndMove).order(Order::Flee { unit: UnitId(3) });
    assert_eq!(play.question(), Question::PassThrough { mover: UnitId(3), shooters: vec![UnitId(2)] });
}

#[test]
fn the_log_says_when_there_is_no_room_to_flee() {
    let play = retreat(beaten().blue("heavy-foot", (10, 10), (50.0, 47.0), SOUTH));
    let log: String = play.entries().map(|entry| entry.to_string()).collect();
    assert!(log.contains("have no room to flee") && !log.contains("retreat 0″"), "{log}");
}

#[test]
fn a_sub_commander_helps_only_his_own_units_and_only_they_check_when_he_falls() {
    let field = Field::new().red("light-horse", (2, 2), (50.0, 50.0), NORTH);
    let field = field.blue("commander", (1, 1), (50.0, 40.0), SOUTH).named("Odo");
    let field = field
        .blue("heavy-foot", (4, 4), (42.0, 34.0), SOUTH)
        .last(|unit| unit.under = Some("Odo".to_owned()));
    let field = field.blue("heavy-foot", (4, 4), (60.0, 38.0), SOUTH);
    let mut play = field.blue("commander", (1, 1), (36.0, 30.0), SOUTH).blue_reserve().start();
    assert_eq!([2, 3].map(|unit| play.view().command(play.unit(unit))), [Command::Near, Command::None]);
    play.dice(&[6; 8]).advance(0, 12.0);
    let checked = play.pick(|event| match event {
        BattleEvent::CasualtyCheck { unit, commander_lost: true, .. } => Some(unit.0),
        _ => None,
    });
    assert_eq!(checked, [2]);
}

#[test]
fn twelve_religious_knights_lose_7_roll_3_and_stay_and_rout_where_others_surrender() {
    let shot = |troops| {
        let field = Field::facing(("arquebusiers", 7, 7), (troops, 12, 12), 4.0);
        let mut play = field.start();
        play.await_fire().dice(&[&[6; 7][..], &[1, 2]].concat()).order(volleys(&[(0, 2)])).end_turn();
        (play.dead(2), play.unit(2).morale.fate)
    };
    assert_eq!(["religious-knights", "knights"].map(shot), [(7, None), (7, Some(Fate::FailedCheck))]);
    let beaten = |troops| {
        let mut play = Field::facing(("armored-foot", 40, 5), (troops, 3, 3), 0.0).start();
        play.dice(&[&[6][..], &[1; 30]].concat()).end_turn();
        play.unit(2).morale.fate == Some(Fate::Surrendered)
    };
    assert_eq!(["religious-knights", "heavy-horse"].map(beaten), [false, true]);
}

#[test]
fn ten_janissaries_add_70_to_morale_and_elite_foot_60() {
    let total = |troops| {
        let mut play = Field::facing((troops, 10, 10), ("heavy-foot", 11, 10), 0.0).start();
        play.dice(&[throw(10, 1), vec![1; 20]].concat()).end_turn().morale_totals()[0][0]
    };
    // Each adds 1 for the one figure that it killed.
    assert_eq!(["janissaries", "elite-foot"].map(total), [71, 61]);
}
