//! Secret orders, half moves, and both sides stopping at first contact.

use super::*;
use crate::rules::man_to_man::Role;

impl Field {
    /// At Red's orders for turn 1.
    fn write(self) -> Play {
        self.rule("sequence", "simultaneous").start()
    }
}

impl Play {
    fn seal(&mut self) -> &mut Self {
        self.order(Order::EndMove)
    }

    fn go(&mut self, unit: u32, to: (f64, f64)) -> &mut Self {
        self.order(go(unit, to))
    }
}

fn lines(gap: f64) -> Field {
    let field = Field::new().red("heavy-foot", (20, 5), (40.0, 50.0), EAST);
    field.blue("heavy-foot", (20, 5), (40.0 + gap, 50.0), WEST)
}

#[test]
fn nothing_moves_until_both_have_written_and_no_order_means_stand() {
    let mut play = lines(30.0).write();
    play.advance(0, 8.0);
    assert_near(play.front(0), (48.0, 50.0));
    assert_near(play.battle.table()[UnitId(0)].pose.at(), (40.0, 50.0));
    assert_near(play.seal().front(0), (40.0, 50.0));
    play.seal();
    assert_near(play.front(0), (48.0, 50.0));
    assert_near(play.front(1), (70.0, 50.0));
    let halves = play.events.iter().filter_map(|event| match event {
        BattleEvent::MovedTogether { tracks, .. } => Some(tracks[0].distance.get().round()),
        _ => None,
    });
    assert_eq!(halves.collect::<Vec<_>>(), [4.0, 4.0]);
}

#[test]
fn all_travel_in_the_same_time_and_both_stop_at_first_contact() {
    let mut play = lines(10.0).write();
    play.advance(0, 8.0).seal().advance(1, 4.0).dice(&[1; 60]).seal();
    // They close 9" to come within an inch: 6" of it Red's, and 3" Blue's. One then slides the last inch.
    assert!(
        (play.front(1).x - 47.0).abs() < 0.25 && play.front(0).distance(play.front(1)) < 0.01,
        "{}",
        play.front(1)
    );
    assert_eq!(play.rounds().len(), 1);
}

#[test]
fn a_march_across_a_charge_is_taken_in_the_flank() {
    let field = Field::new().red("heavy-foot", (10, 5), (30.0, 50.0), EAST);
    let field = field.blue("heavy-foot", (20, 5), (43.0, 48.0), NORTH);
    let mut play = field.write();
    play.charge(0, 1).seal().advance(1, 1.0).dice(&[1; 60]).seal();
    let engaged = BattleEvent::Engaged { unit: UnitId(0), enemy: UnitId(1), aspect: Aspect::Left };
    assert!(play.events.contains(&engaged));
}

#[test]
fn a_charge_follows_a_target_that_draws_back_and_runs_out_if_it_is_gone() {
    for (away, caught) in [((53.0, 50.0), true), ((50.0, 66.0), false)] {
        let field = Field::new().red("heavy-foot", (10, 5), (40.0, 50.0), EAST);
        let mut play =
            field.blue("light-horse", (2, 2), (49.0, 50.0), WEST).formation("loose").blue_reserve().write();
        play.charge(0, 1).seal().go(1, away).dice(&[1; 60]).seal();
        assert_eq!(play.rounds().len(), usize::from(caught));
        assert!(caught || (play.front(0).x - 52.0).abs() < 0.1, "{}", play.front(0));
    }
}

#[test]
fn two_who_charge_each_other_both_count_as_charging() {
    let field = Field::new().red("heavy-horse", (5, 5), (40.0, 50.0), EAST);
    let field = field.blue("heavy-foot", (20, 5), (50.0, 50.0), WEST);
    let mut play = field.write();
    play.charge(0, 1).seal().charge(1, 0).dice(&[6; 4]).seal();
    let checks = play.events.iter().filter_map(|event| match event {
        BattleEvent::ChargeCheck { roll, .. } => Some(roll.check.natural()),
        _ => None,
    });
    // Horse need 3 less 2, and foot 9 less 1.
    assert_eq!(checks.collect::<Vec<_>>(), [1, 8]);
}

#[test]
fn those_who_stand_shoot_at_the_half_move_and_only_at_those_who_move() {
    let field = Field::new().red("light-foot", (20, 5), (40.0, 50.0), EAST);
    let field = field.red("light-foot", (20, 5), (48.0, 56.0), EAST);
    let mut play = field.blue("archers", (10, 5), (58.0, 50.0), WEST).write();
    play.advance(0, 8.0).seal().seal();
    assert_eq!(play.view().progress.phase, Phase::HalfMove);
    assert_near(play.front(0), (44.0, 50.0));
    assert_eq!(play.refusal(volleys(&[(2, 1)])), Some(Refusal::NotMoving));
    assert_eq!(play.refusal(volleys(&[(2, 0), (2, 0)])), Some(Refusal::NoShotLeft));
    play.dice(&[1]).order(volleys(&[(2, 0)]));
    assert_eq!((play.unit(0).strength(), play.times(Rule::PassThroughFire)), (16, 1));
    assert_near(play.front(0), (48.0, 50.0));
    assert_eq!(crate::battle::core::fire::shots_left(play.view(), play.unit(2), false), Ok(1));
}

#[test]
fn a_split_move_is_written_with_no_target_and_picks_one_at_its_pause() {
    let field = Field::new().red("horse-archers", (8, 8), (20.0, 50.0), EAST);
    let field = field.blue("light-foot", (40, 5), (52.0, 50.0), WEST);
    let mut play = field.write();
    let route = Route::to(Vector::new(30.0, 50.0));
    play.order(Order::SplitMove { unit: UnitId(0), route, target: UnitId(1) }).go(0, (19.0, 50.0)).seal();
    play.advance(1, 8.0).seal();
    assert_near(play.front(0), (31.0, 50.0));
    play.dice(&[6]).order(volleys(&[(0, 1)]));
    assert_eq!((play.times(Rule::SplitMoveFire), play.unit(1).lost()), (1, 4));
    assert_near(play.center(0), (19.0, 50.0));
}

#[test]
fn a_friend_may_be_ordered_into_the_ground_that_another_is_leaving() {
    let field = Field::new().red("heavy-foot", (10, 5), (40.0, 50.0), EAST);
    let field = field.red("light-horse", (5, 5), (37.0, 50.0), EAST);
    let mut play = field.write();
    play.advance(0, 6.0).advance(1, 7.0).seal().seal();
    assert_near(play.front(0), (46.0, 50.0));
    assert_near(play.front(1), (44.0, 50.0));
}

#[test]
fn an_order_holds_a_formation_and_a_final_facing() {
    let field = Field::new().red("light-horse", (8, 4), (40.0, 50.0), EAST);
    let mut play = field.write();
    play.order(Order::Reform { unit: UnitId(0), formation: Formation::Column, files: 2 }).advance(0, 4.0);
    play.order(Order::Move { unit: UnitId(0), route: Route::facing(Angle::new(SOUTH)) });
    let drafted = (play.unit(0).pose, play.unit(0).ranks);
    play.seal().seal();
    assert_near(play.front(0), drafted.0.at().into());
    assert_eq!((play.unit(0).pose.facing, play.unit(0).ranks), (drafted.0.facing, drafted.1));
}

#[test]
fn an_unopposed_unit_ends_as_its_draft_showed_whatever_the_order_of_its_turns_and_changes() {
    let face = |degrees| Order::Move { unit: UnitId(0), route: Route::facing(Angle::new(degrees)) };
    let column = Order::Reform { unit: UnitId(0), formation: Formation::Column, files: 2 };
    let march = go(0, (42.0, 50.0));
    for orders in [[face(100.0), column.clone(), march.clone()], [march, column, face(110.0)]] {
        let mut play = Field::new().red("light-horse", (8, 4), (40.0, 50.0), EAST).write();
        let drafted = orders.into_iter().fold(&mut play, Play::order).unit(0).clone();
        play.seal().seal();
        assert_near(play.front(0), drafted.pose.at().into());
        assert_eq!((play.unit(0).pose.facing, play.unit(0).ranks), (drafted.pose.facing, drafted.ranks));
    }
}

#[test]
fn of_two_men_who_move_in_at_once_the_charger_attacks_or_else_they_roll_off() {
    let men = || {
        Field::new().red_man("sword/chain", (10.0, 50.0), EAST).blue_man("sword/chain", (20.0, 50.0), WEST)
    };
    let role = |play: &Play| play.unit(0).lock_with(UnitId(1)).unwrap().role;
    let mut play = men().write();
    play.go(0, (14.0, 50.0)).seal().charge(1, 0).seal();
    assert!(role(&play) == Role::Defender && play.unit(0).body.touches(&play.unit(1).body));
    for (dice, red) in [([4, 4, 5, 2], Role::Attacker), ([1, 1, 2, 3], Role::Defender)] {
        let mut play = men().write();
        play.go(0, (14.0, 50.0)).seal().go(1, (16.0, 50.0)).dice(&dice).seal();
        assert_eq!(
            (role(&play), Inches::new(play.unit(0).body.distance(&play.unit(1).body))),
            (red, Inches::new(3.0))
        );
    }
}

#[test]
fn a_man_overtaken_while_walking_away_is_attacked_from_the_rear() {
    let mut play = Field::new()
        .red_man("sword/chain", (10.0, 50.0), EAST)
        .blue_man("sword/chain", (18.0, 50.0), EAST)
        .write();
    play.go(0, (18.0, 50.0)).seal().go(1, (19.0, 50.0)).dice(&[1; 20]).seal();
    let (unit, enemy) = (UnitId(0), UnitId(1));
    assert!(play.events.contains(&BattleEvent::Locked {
        unit,
        enemy,
        aspect: Aspect::Rear,
        roll_off: vec![]
    }));
}

#[test]
fn a_charger_turns_to_touch_a_man_who_has_stepped_aside_and_pays_for_the_distance() {
    let field =
        Field::new().red_man("sword/chain", (10.0, 50.0), EAST).red_man("sword/chain", (20.0, 56.5), NORTH);
    for aside in [51.0, 53.4] {
        let mut play = field.clone().blue_man("sword/chain", (20.0, 50.0), WEST).write();
        play.charge(0, 2).seal().go(2, (20.0, aside)).seal();
        let (charger, gone) = (play.unit(0), play.center(0).distance(Vector::new(10.0, 50.0)));
        assert!(charger.body.touches(&play.unit(2).body), "{aside}");
        assert!((charger.charging().unwrap().left.get() + gone - 12.0).abs() < 0.5, "{aside}");
    }
}

#[test]
fn a_horse_archer_who_is_caught_before_his_pause_does_not_shoot() {
    let field = Field::new().red_man("lance/chain/horse", (10.0, 50.0), EAST);
    let field = field.blue_man("horse-bow/leather/horse", (22.0, 50.0), WEST);
    let mut play = field.write();
    let route = Route::to(Vector::new(14.5, 50.0));
    play.charge(0, 1).seal().order(Order::SplitMove { unit: UnitId(1), route, target: UnitId(0) });
    assert_eq!(play.dice(&[6; 4]).seal().view().progress.phase, Phase::Melee);
}

/// The battle when Blue comes to write, after this player has written for Red.
fn at_blues_orders(name: &str, red: PlayerKind, seed: u64) -> Play {
    let mut play = Field(stock(name).file.clone()).write();
    let mut computer = red.computer(Side::Red, seed).unwrap();
    while play.view().writer() == Some(Side::Red) {
        play.order(play.ask(&mut computer));
    }
    play
}

#[test]
fn neither_a_player_nor_the_computer_can_tell_what_the_enemy_has_written() {
    for (name, blue) in [
        ("the-ford", PlayerKind::Captain),
        ("bandit-camp", PlayerKind::Captain),
        ("first-battle", PlayerKind::General),
        ("clearing", PlayerKind::General),
    ] {
        let plays = [(PlayerKind::Hold, 0), (PlayerKind::Rush, 0), (PlayerKind::Random, 5)];
        let seen = plays.map(|(red, seed)| {
            let mut play = at_blues_orders(name, red, seed);
            let (mut captain, mut seen) =
                (blue.computer(Side::Blue, 1).unwrap(), format!("{:?}", play.events));
            loop {
                let order = play.ask(&mut captain);
                let View { units, progress, pencilled, .. } = play.view();
                seen += &format!("{:?}{units:?}{progress:?}{pencilled:?}{order:?}", play.battle.as_known());
                if order == Order::EndMove {
                    return (seen, play.battle.snapshot());
                }
                play.order(order);
            }
        });
        assert!(seen[0].1 != seen[1].1 && seen[1].1 != seen[2].1, "the orders do differ");
        assert!(seen[0].0 == seen[1].0 && seen[1].0 == seen[2].0, "{name}");
    }
}
