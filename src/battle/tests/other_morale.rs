//! Basic D&D's morale, the unnerving checks and Day of Battle, in real battles.

use super::*;
use crate::battle::modules::day_of_battle::advance::Restraint;
use crate::battle::modules::day_of_battle::harassing::{self, CallsLeft};
use crate::battle::modules::day_of_battle::{self, Cause, Effect};
use crate::battle::odds::forecast::Forecast;
use crate::rules::morale::MoraleResult;
use crate::rules::round_odds::RoundEnd;
use crate::rules::variants::day_of_battle::Factor;

/// Ten Heavy Foot a side walk into each other, and Red kills so many. Then these dice fall.
fn beaten(morale: &str, kills: usize, dice: &[u8]) -> Play {
    let mut play =
        Field::facing(("heavy-foot", 10, 10), ("heavy-foot", 10, 10), 5.0).rule("morale", morale).start();
    play.advance(0, 5.0).dice(&[throw(10, kills), throw(10, 0), dice.to_vec()].concat()).end_turn();
    play
}

fn graded(play: &Play) -> Vec<(u32, i32, Effect)> {
    play.pick(|event| match event {
        BattleEvent::Module(ModuleEvent::DayOfBattle(day_of_battle::Event::Graded(checked))) => {
            Some((checked.unit.0, checked.test.total(), checked.effect))
        }
        _ => None,
    })
}

#[test]
fn with_no_morale_nobody_checks_however_many_fall() {
    let play = beaten("none", 8, &[]);
    assert!(
        play.unit(2).in_melee()
            && play.times(Rule::PostMeleeMorale) + play.times(Rule::ExcessCasualties) == 0
    );
}

#[test]
fn under_moldvay_a_unit_checks_at_its_first_death_and_at_half_and_retreats_above_its_score() {
    let result = |kills, dice: &[u8]| {
        let play = beaten("moldvay", kills, dice);
        (play.times(Rule::BasicMorale), play.unit(2).is_fleeing())
    };
    assert_eq!([result(0, &[]), result(1, &[3, 4]), result(1, &[4, 4])], [(0, false), (1, false), (1, true)]);
    assert_eq!([result(4, &[3, 4]), result(5, &[3, 4, 6, 6])], [(1, false), (2, true)]);
}

#[test]
fn under_denning_a_12_makes_fanatics_who_check_no_more() {
    let play = beaten("denning", 5, &[6, 6]);
    assert_eq!(
        (play.times(Rule::BasicMorale), play.unit(2).is_fleeing(), play.unit(2).modules.basic_morale.fanatic),
        (1, false, true)
    );
}

#[test]
fn a_score_of_12_never_checks_and_a_score_of_2_will_not_fight() {
    let result = |score| {
        let mut field =
            Field::facing(("heavy-foot", 10, 10), ("heavy-foot", 10, 10), 5.0).rule("morale", "moldvay");
        field.0.blue.units[0].score = Some(score);
        let mut play = field.start();
        play.advance(0, 5.0).dice(&[throw(10, 6), throw(10, 0)].concat()).end_turn();
        (play.times(Rule::BasicMorale), play.dead(2), play.unit(2).is_fleeing())
    };
    assert_eq!([12, 2].map(result), [(0, 6, false), (1, 0, true)]);
}

/// Red's archer kills the first of Blue's three, who is their leader. Then these dice fall.
fn band(rule: (&str, &str), dice: &[u8]) -> Play {
    let field = Field::new().red_man("longbow/none", (50.0, 56.0), NORTH);
    let field = field.blue_man("sword/none/leader", (50.0, 50.0), SOUTH);
    let mut field = (0..3)
        .fold(field, |field, at| field.blue_man("sword/chain", (10.0 + 5.0 * f64::from(at), 10.0), SOUTH));
    (field.0.blue.figures[3].player_character, field.0.blue.loyalty) = (true, Some(-2));
    let mut play = field.rule(rule.0, rule.1).start();
    play.await_fire().dice(&[&[6, 6], dice].concat()).order(volleys(&[(0, 1)])).end_turn();
    play
}

#[test]
fn a_band_checks_as_one_and_its_player_characters_stay() {
    let play = band(("morale", "moldvay"), &[4, 4]);
    assert_eq!(
        ([2, 3, 4].map(|id| play.unit(id).is_alive()), play.times(Rule::BasicMorale)),
        ([false, false, true], 1)
    );
}

#[test]
fn hirelings_are_unnerved_by_their_leaders_death_and_add_their_loyalty() {
    // They need 7, and have 2 off.
    let play = band(("unnerving-checks", "on"), &[4, 5, 4, 4]);
    assert_eq!(
        ([2, 3, 4].map(|id| play.unit(id).is_alive()), play.times(Rule::UnnervingCheck)),
        ([true, false, true], 2)
    );
}

#[test]
fn hirelings_check_once_on_meeting_a_fantastic_foe() {
    let mut play =
        Field::facing(("heavy-foot", 20, 10), ("werewolf", 1, 1), 5.0).rule("unnerving-checks", "on").start();
    play.advance(0, 5.0).dice(&[vec![6, 6], vec![1; 40], vec![6, 1]].concat()).next_turn().end_turn();
    assert_eq!(play.times(Rule::UnnervingCheck), 1);
}

#[test]
fn under_day_of_battle_any_loss_is_checked_and_a_fail_costs_a_move_a_figure_and_good_order() {
    assert_eq!(graded(&beaten("day-of-battle", 2, &[])), [(2, 8, Effect::CarriesOn)]);
    let mut play = beaten("day-of-battle", 3, &[]);
    assert_eq!(
        (graded(&play), play.unit(2).strength(), play.unit(2).modules.day_of_battle.disordered),
        (vec![(2, 7, Effect::FallsBack)], 6, true)
    );
    assert_near(play.front(2), (50.0, 36.0));
    assert!(
        !play.next_turn().end_turn().unit(2).modules.day_of_battle.disordered,
        "a turn's rest puts it in order"
    );
}

#[test]
fn a_broken_unit_flees_three_moves_and_is_gone_next_turn() {
    let mut play = beaten("day-of-battle", 6, &[]);
    assert_eq!((graded(&play), play.unit(2).strength()), (vec![(2, 10 - 6 - 10, Effect::Flees)], 3));
    assert!((play.center(2).y - (44.5 - 27.0)).abs() < 1.1, "{}", play.center(2));
    assert_eq!(play.next_turn().end_turn().unit(2).morale.fate, Some(Fate::Broken));
}

#[test]
fn those_who_fail_against_knights_in_the_open_break_and_the_odds_say_so() {
    let mut play = Field::facing(("heavy-horse", 4, 4), ("armored-foot", 20, 10), 5.0)
        .rule("morale", "day-of-battle")
        .start();
    let ends = Forecast::new(play.view(), &play.plan(play.ahead(0, 5.0))).unwrap().ends(play.view());
    // Grade 14, less 5 for the horse, fails on losing two: to 8 dice that kill on 5.
    let holds = (2.0_f64 / 3.0).powi(8) + 8.0 / 3.0 * (2.0_f64 / 3.0).powi(7);
    let breaks = ends.iter().find(|end| end.0 == RoundEnd::GivesWay(1, MoraleResult::Routs)).unwrap().1;
    assert!((breaks - (1.0 - holds)).abs() < 1e-9, "{ends:?}");
    play.advance(0, 5.0).dice(&[throw(8, 4), throw(6, 0)].concat()).end_turn();
    assert_eq!(graded(&play), [(2, 5, Effect::Flees)]);
}

#[test]
fn the_battle_line_runs_back_to_the_commanders_unit_and_two_neighbors_are_support() {
    let line = [30.0, 36.0, 42.0, 50.0]
        .into_iter()
        .fold(Field::new(), |field, x| field.red("heavy-foot", (10, 5), (x, 50.0), NORTH));
    let line = line.red("commander", (1, 1), (30.0, 55.0), NORTH);
    let play = line.blue("heavy-foot", (10, 5), (60.0, 51.0), WEST).rule("morale", "day-of-battle").start();
    let factors = |id| day_of_battle::test(play.view(), play.unit(id), Cause::Fire).factors;
    assert_eq!(factors(0), [(Factor::BattleLine, 5)]);
    assert_eq!(factors(1), [(Factor::BattleLine, 5), (Factor::Supported, 10)]);
    assert_eq!(factors(3), [(Factor::Outflanked, -5)]);
}

#[test]
fn chargers_who_fail_halt_where_they_were_shot() {
    let mut play = Field::facing(("heavy-foot", 20, 10), ("archers", 10, 10), 10.0)
        .rule("morale", "day-of-battle")
        .start();
    play.charge(0, 2).dice(&[6]).order(Order::PassThrough(vec![UnitId(2)]));
    assert_eq!((graded(&play), play.unit(0).in_melee()), (vec![(0, 7, Effect::Halts)], false));
    assert_near(play.front(0), (50.0, 45.0));
}

fn advanced(red: &str, blue: &str, grade: u32) -> Play {
    let mut field =
        Field::facing((red, 10, 10), (blue, 10, 10), 8.0).rule("morale", "day-of-battle-advanced");
    (field.0.red.units[0].grade, field.0.red.rank) = (Some(grade), Some("knight".to_owned()));
    field.start()
}

#[test]
fn an_advance_charges_at_once_and_its_melee_is_fought_before_play_goes_on() {
    let mut play = advanced("heavy-foot", "heavy-foot", 18);
    play.dice(&[1; 40]).order(Order::Harass(UnitId(0)));
    // Blue does not counter-charge.
    let declined = play.question().declined();
    play.order(declined);
    assert_eq!(
        (graded(&play), play.rounds().len(), play.question()),
        (vec![(0, 18, Effect::Advances)], 1, Question::Move)
    );
}

#[test]
fn the_weapon_of_choice_does_not_advance_is_not_charged_and_halves_its_foes_dice() {
    let effect = |red, blue| graded(advanced(red, blue, 20).order(Order::Harass(UnitId(0))))[0].2;
    assert_eq!(effect("armored-foot", "heavy-foot"), Effect::Restrained(Restraint::OwnChoice));
    assert_eq!(effect("heavy-foot", "armored-foot"), Effect::Restrained(Restraint::Rash));
    let mut play = advanced("heavy-foot", "armored-foot", 10);
    play.advance(0, 8.0).dice(&[1; 20]).end_turn();
    // Ten at one die for two have 5, and half of that rounds up.
    assert_eq!(play.rounds()[0], [(0, 3, 6), (2, 10, 5)]);
}

#[test]
fn a_call_is_spent_if_the_unit_carries_on_and_otherwise_kept_with_a_free_one_besides() {
    let calls_left = |play: &Play| harassing::calls_left(play.view(), Side::Red);
    let mut play = advanced("heavy-foot", "heavy-foot", 10);
    assert_eq!(calls_left(&play), CallsLeft { this_turn: 1, in_all: 2, free: false });
    assert_eq!(
        calls_left(play.order(Order::Harass(UnitId(2)))),
        CallsLeft { this_turn: 0, in_all: 1, free: false }
    );
    assert_eq!(play.refusal(Order::Harass(UnitId(0))), Some(Refusal::NoCallLeft));
    // Light Foot have a grade of 8, so a saving throw.
    let mut play = advanced("heavy-foot", "light-foot", 10);
    assert_eq!(
        calls_left(play.dice(&[9]).order(Order::Harass(UnitId(2)))),
        CallsLeft { this_turn: 1, in_all: 2, free: true }
    );

    assert_eq!(
        calls_left(play.order(Order::Harass(UnitId(0)))),
        CallsLeft { this_turn: 1, in_all: 2, free: false }
    );
}

/// Red's foot have the banner, with friends beside them and others far off, and Blue kills so many of them.
fn banner_lost_with(kills: usize) -> Play {
    let field = Field::new().red("heavy-foot", (10, 10), (50.0, 50.0), NORTH);
    let field = field.red("armored-foot", (6, 3), (55.5, 54.0), NORTH);
    let field = field.red("commander", (1, 1), (44.0, 56.0), NORTH).red_reserve();
    let mut play =
        field.blue("heavy-foot", (10, 10), (50.0, 45.0), SOUTH).rule("morale", "day-of-battle").start();
    play.blue_to_move().advance(4, 5.0).dice(&[throw(10, 0), throw(10, kills)].concat()).end_turn();
    play
}

#[test]
fn friends_within_five_inches_check_when_the_banners_unit_breaks_or_dies_in_melee() {
    let checked = |kills| {
        let play = banner_lost_with(kills);
        let those = play.events.iter().filter_map(|event| match event {
            BattleEvent::Module(ModuleEvent::DayOfBattle(day_of_battle::Event::Graded(checked)))
                if checked.cause == Cause::BannerTaken =>
            {
                Some(checked.unit.0)
            }
            _ => None,
        });
        (those.collect::<Vec<_>>(), play.view().progress.modules.day_of_battle.banners_taken[Side::Red])
    };
    // A Fail, a Break, and every figure killed.
    assert_eq!([4, 6, 10].map(checked), [(vec![], false), (vec![1], true), (vec![1], true)]);
}

/// Red's foot are half-way through a charge at Blue's archers, who are asked whether to shoot.
fn half_way(field: Field) -> Play {
    let mut play = field.rule("morale", "day-of-battle-advanced").start();
    assert!(matches!(play.charge(0, 2).question(), Question::PassThrough { .. }));
    play
}

#[test]
fn a_charger_who_is_harassed_half_way_halts_and_the_question_is_put_again() {
    let mut field = Field::facing(("heavy-foot", 20, 10), ("archers", 10, 10), 10.0);
    field.0.red.units[0].grade = Some(6);
    let mut play = half_way(field);
    assert_eq!(graded(play.order(Order::Harass(UnitId(0)))), [(0, 6, Effect::Halts)]);
    assert_near(play.order(Order::PassThrough(Vec::new())).front(0), (50.0, 45.0));
    assert_eq!(play.question(), Question::Move);
}

#[test]
fn a_check_that_is_called_in_the_middle_of_a_move_gives_no_advance() {
    let mut field = Field::facing(("heavy-foot", 20, 10), ("archers", 10, 10), 10.0);
    field.0.blue.units[0].grade = Some(20);
    let mut play = half_way(field);
    assert_eq!(graded(play.order(Order::Harass(UnitId(2)))), [(2, 20, Effect::Restrained(Restraint::Busy))]);
    assert!(play.order(Order::PassThrough(Vec::new())).unit(0).in_melee());
}

#[test]
fn a_mover_stops_if_harassed_troops_go_back_into_its_way() {
    // Blue's levies are beside the line of the charge, with their backs to it and Red's horse before them.
    let field = Field::new().red("heavy-foot", (12, 4), (50.0, 52.0), NORTH);
    let field = field.red("light-horse", (2, 2), (64.0, 43.0), WEST);
    let mut field =
        field.blue("archers", (4, 4), (50.0, 41.0), SOUTH).blue("levies", (4, 2), (60.0, 43.0), EAST);
    field.0.blue.units[1].grade = Some(10);
    let mut play = half_way(field.blue_reserve());
    assert_eq!(graded(play.order(Order::Harass(UnitId(3))))[0], (3, 5, Effect::FallsBack));
    let stood = play.front(0);
    play.pass_until(|decision| decision.question == Question::Move);
    assert_near(play.front(0), stood.into());
    assert!(!play.unit(0).in_melee());
}

#[test]
fn a_shot_that_has_been_named_is_lost_if_the_shooters_are_harassed_out_of_range() {
    let mut field = Field::facing(("archers", 10, 10), ("archers", 10, 10), 12.0)
        .rule("morale", "day-of-battle-advanced");
    field.0.red.units[0].grade = Some(5);
    let mut play = field.start();
    play.await_fire().order(volleys(&[(0, 2)])).order(Order::Harass(UnitId(0))).end_turn();
    assert_eq!((graded(&play), play.times(Rule::MissileFire)), (vec![(0, 5, Effect::FallsBack)], 0));
}

#[test]
fn under_written_orders_a_check_is_called_before_any_is_written() {
    let field = Field::facing(("heavy-foot", 10, 10), ("heavy-foot", 10, 10), 8.0);
    let mut play = field.rule("morale", "day-of-battle-advanced").rule("sequence", "simultaneous").start();
    assert_eq!(graded(play.order(Order::Harass(UnitId(2)))), [(2, 10, Effect::CarriesOn)]);
    assert_eq!(play.advance(0, 1.0).refusal(Order::Harass(UnitId(0))), Some(Refusal::OrdersBegun));
}

/// A duke's foot, whose grade sends them forward, so far from an enemy.
fn duke(enemy: &str, gap: f64) -> Play {
    let mut field =
        Field::facing(("heavy-foot", 10, 10), (enemy, 4, 4), gap).rule("morale", "day-of-battle-advanced");
    (field.0.red.units[0].grade, field.0.red.rank) = (Some(20), Some("duke".to_owned()));
    field.0.blue.units[0].grade = Some(14);
    field.start()
}

#[test]
fn a_duke_harasses_one_unit_twice_in_a_turn_and_it_advances_both_times() {
    let mut play = duke("light-horse", 23.0);
    play.order(Order::Harass(UnitId(0))).order(Order::Harass(UnitId(0)));
    assert_eq!((graded(&play), play.view().turn()), (vec![(0, 20, Effect::Advances); 2], 1));
    assert_near(play.front(0), (50.0, 50.0 - 2.0 * 9.0));
    assert_eq!(
        harassing::calls_left(play.view(), Side::Red),
        CallsLeft { this_turn: 4, in_all: 8, free: true }
    );
}

#[test]
fn only_his_rank_limits_the_calls_on_a_unit_that_carries_on() {
    let mut play = duke("heavy-foot", 10.0);
    (0..4).for_each(|_| _ = play.order(Order::Harass(UnitId(2))));
    assert_eq!(graded(&play), [(2, 14, Effect::CarriesOn); 4]);
    assert_eq!(play.refusal(Order::Harass(UnitId(2))), Some(Refusal::NoCallLeft));
}

#[test]
fn the_captain_harasses_his_own_unit_to_send_it_into_a_good_fight() {
    let mut play = duke("light-foot", 8.0);
    play.pass_until(|decision| decision.side == Side::Red && decision.question == Question::Harass);
    assert_eq!(play.ask(&mut PlayerKind::Captain.computer(Side::Red, 1).unwrap()), Order::Harass(UnitId(0)));
}
