use super::*;

/// Six of Red's face north, at twelve of Blue's in two ranks this far away.
fn facing_off(red: &str, blue: &str, gap: f64) -> Field {
    let field = Field::new().red(red, (6, 6), (50.0, 60.0), NORTH).red_reserve();
    field.blue(blue, (12, 6), (50.0, 60.0 - gap), SOUTH).blue_reserve()
}

#[test]
fn a_charge_is_refused_where_the_rules_forbid_it() {
    let refusal = |field: Field| field.start().refusal(charge(0, 2));
    let over = |kind| {
        refusal(facing_off("heavy-horse", "heavy-foot", 10.0).terrain(kind, (0.0, 53.0), (100.0, 57.0)))
    };
    assert_eq!(over("rough"), Some(Refusal::Stopped(Stop::NoCharge(TerrainKind::Rough))));
    assert_eq!(over("hill"), Some(Refusal::Stopped(Stop::NoCharge(TerrainKind::Hill))));
    assert_eq!(
        refusal(facing_off("heavy-horse", "heavy-foot", 10.0).terrain("hill", (30.0, 53.0), (70.0, 80.0))),
        None
    );
    assert_eq!(refusal(facing_off("knights", "pikemen", 10.0)), Some(Refusal::Pikes));
    assert_eq!(refusal(facing_off("knights", "pikemen", 10.0).rule("pole-arm-wall", "off")), None);
    assert_eq!(refusal(facing_off("heavy-foot", "pikemen", 10.0)), None);
    assert_eq!(
        refusal(facing_off("armored-foot", "heavy-foot", 7.0)),
        Some(Refusal::OutOfReach { distance: Inches::new(7.0), reach: Inches::new(6.0) })
    );
    let beside = Field::new().red("heavy-horse", (2, 2), (50.0, 60.0), NORTH).red_reserve();
    let beside = beside.blue("heavy-foot", (2, 2), (60.0, 59.0), WEST);
    assert_eq!(refusal(beside), Some(Refusal::OutsideChargeArc));
}

#[test]
fn no_charging_two_turns_running() {
    let mut play = facing_off("heavy-horse", "heavy-foot", 17.0).start();
    play.charge(0, 2).dice(&[1, 1]).next_turn();
    assert_eq!(play.refusal(charge(0, 2)), Some(Refusal::ChargedLastTurn));
    assert_eq!(play.next_turn().refusal(charge(0, 2)), None);
}

#[test]
fn example_11_heavy_foot_charged_in_flank_fail_on_8_and_retreat() {
    let field = Field::new().red("medium-horse", (2, 2), (50.0, 74.0), NORTH);
    let field = field.blue("heavy-foot", (4, 2), (51.0, 49.0), EAST);
    let mut play = field.blue_reserve().start();
    play.charge(0, 1).dice(&[4, 4]).end_turn();
    assert!(play.unit(1).is_fleeing());
    assert_near(play.unit(1).body.center, (50.0, 49.0 - 13.5));
}

#[test]
fn when_both_charge_both_check_with_a_bonus() {
    let mut play = facing_off("heavy-horse", "heavy-foot", 18.0).start();
    assert_eq!(
        play.charge(0, 2).question(),
        Question::Offer(Offer::CounterCharge { unit: UnitId(2), other: UnitId(0) })
    );
    play.order(Order::Answer(true)).dice(&[6; 4]).end_turn();
    let checks = play.events.iter().filter_map(|event| match event {
        BattleEvent::ChargeCheck { unit, roll, .. } => Some((unit.0, roll.check.natural())),
        _ => None,
    });
    // Heavy horse read the Light Horse column, 3, at +2; heavy foot need 9, at +1.
    assert!(checks.eq([(0, 1), (2, 8)]));
    assert_eq!(play.rounds()[0], [(0, 24, 5), (2, 3, 6)]);
}

#[test]
fn a_unit_that_has_had_its_move_cannot_counter_charge() {
    let mut play = facing_off("heavy-foot", "heavy-foot", 10.0).start();
    assert_eq!(play.order(Order::EndMove).charge(2, 0).question(), Question::Move);
}

/// The defenders stand, and the charge kills all twelve.
fn ride_down(play: &mut Play) -> &mut Play {
    play.charge(0, 2).dice(&[vec![6, 6], throw(24, 12), vec![1], vec![6, 6], vec![1; 40]].concat()).end_turn()
}

#[test]
fn a_victorious_charger_runs_out_the_rest_of_its_distance() {
    let mut play = facing_off("heavy-horse", "heavy-foot", 10.0).start();
    assert_near(ride_down(&mut play).front(0), (50.0, 42.0));
    assert_eq!(play.times(Rule::ChargeContinuation), 1);
}

#[test]
fn the_run_on_stops_at_no_charge_terrain() {
    let mut play =
        facing_off("heavy-horse", "heavy-foot", 10.0).terrain("marsh", (0.0, 30.0), (80.0, 45.0)).start();
    assert_near(ride_down(&mut play).front(0), (50.0, 45.0));
}

#[test]
fn a_new_enemy_met_on_the_run_checks_and_fights_a_first_round_at_once() {
    let mut play = facing_off("heavy-horse", "heavy-foot", 10.0)
        .blue("heavy-foot", (12, 6), (50.0, 43.5), SOUTH)
        .start();
    ride_down(&mut play);
    assert_eq!(play.times(Rule::CavalryChargeCheck), 2);
    assert_eq!(play.rounds(), [[(0, 24, 5), (2, 1, 6)], [(0, 24, 5), (4, 1, 6)]]);
}

#[test]
fn catching_the_same_enemy_is_a_second_round_and_ends_the_charge() {
    let mut play = facing_off("heavy-horse", "heavy-foot", 4.0).start();
    // Two fall and the die is 6: 12 + 54 against 4 + 50, doubled to 24, so the foot go back half a move.
    let first = [vec![6, 6], throw(24, 2), vec![1, 6]].concat();
    play.charge(0, 2).dice(&[first, throw(18, 10), vec![1]].concat()).end_turn();
    assert_eq!(play.rounds(), [[(0, 24, 5), (2, 1, 6)], [(0, 18, 5), (2, 1, 6)]]);
    assert_eq!((play.times(Rule::CavalryChargeCheck), play.times(Rule::ChargeContinuation)), (1, 1));
    assert_near(play.front(0), (50.0, 51.5));
}

#[test]
fn a_charger_that_wins_only_later_does_not_run_on() {
    let mut play = facing_off("heavy-horse", "heavy-foot", 4.0).start();
    // One falls and the die is 6: 6 + 54 against 5 + 55.
    play.charge(0, 2).dice(&[vec![6, 6], throw(24, 1), vec![1, 6]].concat()).next_turn();
    play.dice(&[throw(18, 11), vec![1]].concat()).end_turn();
    assert!(!play.unit(2).is_alive() && play.times(Rule::ChargeContinuation) == 0);
}

fn archers_beside_foot(gap: f64) -> Play {
    let field = Field::new().red("heavy-horse", (4, 4), (50.0, 60.0), NORTH).red_reserve();
    let field = field.blue("crossbowmen", (6, 6), (50.0, 50.0), SOUTH);
    let field = field.blue("heavy-foot", (4, 4), (55.0 + gap, 50.0), SOUTH);
    let mut play = field.blue_reserve().start();
    play.charge(0, 2).pass_until(|decision| {
        matches!(decision.question, Question::Offer(Offer::Refuse { .. }) | Question::FirstOrLast)
    });
    play
}

#[test]
fn missile_troops_refuse_but_must_fight_when_the_charge_runs_on_into_them() {
    let mut play = archers_beside_foot(1.0);
    assert_eq!(play.question(), Question::Offer(Offer::Refuse { unit: UnitId(2), other: UnitId(0) }));
    // The foot stand, and the three horse in contact with them kill all four.
    play.dice(&[vec![6; 14], vec![6, 6], vec![1; 30]].concat()).order(Order::Answer(true));
    let stepped_back = play.pick(|event| match event {
        BattleEvent::Moved { gait: Gait::Refuse, path, .. } => path.last().map(|pose| pose.at()),
        _ => None,
    });
    assert_near(stepped_back[0], (50.0, 47.0));
    play.end_turn();
    let fought: Vec<Vec<_>> =
        play.rounds().iter().map(|pools| pools.iter().map(|pool| pool.0).collect()).collect();
    assert_eq!(fought[..2], [[0, 3], [0, 2]]);
    assert_eq!((play.times(Rule::RefuseMelee), play.times(Rule::ChargeContinuation) > 0), (1, true));
}

#[test]
fn missile_troops_more_than_an_inch_from_foot_cannot_refuse() {
    let play = archers_beside_foot(1.1);
    assert!(!matches!(play.question(), Question::Offer(Offer::Refuse { .. })));
}

#[test]
fn a_run_on_may_curve_to_reach_those_who_refused() {
    for curve in [true, false] {
        let field = Field::new().red("heavy-horse", (1, 1), (56.0, 60.0), NORTH);
        let field = field.red("heavy-foot", (1, 1), (50.0, 55.0), NORTH);
        let field = field.blue("crossbowmen", (2, 2), (50.0, 50.0), SOUTH);
        let field = field.blue("heavy-foot", (6, 6), (55.0, 50.0), SOUTH);
        let mut play = field.blue_reserve().start();
        play.charge(0, 3).pass_until(|decision| decision.question == Question::Move).advance(1, 9.0);
        play.pass_until(|decision| matches!(decision.question, Question::Offer(Offer::Refuse { .. })));
        // The foot break before the charge, and straight on the horse would pass well wide of the crossbowmen.
        play.dice(&[1, 1]).order(Order::Answer(true));
        assert_eq!(play.question(), Question::Offer(Offer::RunOn { unit: UnitId(0), other: UnitId(2) }));
        play.order(Order::Answer(curve));
        let meets = |event: &BattleEvent| {
            matches!(event, BattleEvent::Engaged { unit: UnitId(0), enemy: UnitId(2), .. })
        };
        assert_eq!(play.events.iter().any(meets), curve);
    }
}

#[test]
fn catching_those_who_broke_before_the_charge_also_ends_it() {
    let mut play = facing_off("medium-horse", "armored-foot", 3.0).start();
    play.charge(0, 2).dice(&[vec![1, 1, 6], vec![1; 12]].concat()).end_turn();
    assert_eq!((play.rounds(), play.times(Rule::ChargeContinuation)), (vec![vec![(0, 12, 6)]], 1));
}

#[test]
fn one_figure_can_charge_another_at_any_angle() {
    for degrees in (0..100).map(|step| f64::from(step) * 3.3) {
        let front = Vector::splat(50.0) + Angle::new(degrees).forward() * 6.0;
        let field = Field::new().red("heavy-foot", (1, 1), (50.0, 50.0), degrees);
        assert!(
            field.blue("heavy-foot", (1, 1), front.into(), degrees).start().charge(0, 1).unit(0).in_melee()
        );
    }
}

#[test]
fn an_oblique_charge_at_a_thin_line_ends_square_against_it() {
    for degrees in (0..360).step_by(15) {
        let from = Vector::splat(50.0) + Angle::new(degrees.into()).forward() * 12.0;
        let field = Field::new().red("heavy-horse", (6, 3), from.into(), f64::from((degrees + 200) % 360));
        let mut play = field.blue("light-foot", (12, 12), (50.0, 50.0), NORTH).start();
        play.charge(0, 1);
        let (horse, foot) = (play.unit(0), play.unit(1));
        let struck = foot.edge_on(horse.id).unwrap();
        assert_eq!(horse.edge_on(foot.id), Some(Aspect::Front));
        assert!(horse.body.forward.dot(foot.body.normal(struck)) < -0.9999, "from {degrees}°");
    }
}

#[test]
fn the_odds_say_when_those_who_flee_will_be_cut_off() {
    use crate::battle::odds::{attack::AttackOdds, forecast::Forecast};
    let field = Field::new()
        .red("heavy-horse", (6, 6), (50.0, 58.0), NORTH)
        .blue("light-foot", (12, 6), (50.0, 50.0), SOUTH)
        .blue_reserve();
    let with_pond = field.clone().terrain("pond", (40.0, 40.0), (60.0, 44.0));
    let chance = |field: Field| {
        let play = field.start();
        let plan = play.plan(charge(0, 1));
        let odds = AttackOdds::of_attack(play.view(), &plan).unwrap();
        odds.cut_off(play.view(), &Forecast::new(play.view(), &plan).unwrap())[1]
    };
    assert_eq!(chance(field), 0.0);
    // Light Foot stand against Heavy Horse only on 10 or more, which is 6 throws in 36.
    assert!(chance(with_pond.clone()) >= 30.0 / 36.0 - 1e-9);
    assert_eq!(
        with_pond.start().charge(0, 1).dice(&[1, 1]).end_turn().unit(1).morale.fate,
        Some(Fate::CutOff)
    );
}
