//! Gunpowder, the Swiss, and the optional rules of the field. Examples are the rulebook's, by their numbers.

use super::fantasy_examples::fight;
use super::*;
use crate::battle::modules::{baggage, prisoners};
use crate::rules::weather::Sky;

#[test]
fn example_4_swiss_six_wide_and_two_deep_roll_fifteen_dice_on_five() {
    assert_eq!(
        fight(Field::facing(("swiss-pikemen", 12, 6), ("heavy-foot", 12, 6), 2.0), &[6, 6]).rounds()[0][0],
        (0, 15, 5)
    );
}

#[test]
fn example_7_five_arquebuses_at_ten_inches_into_cover_kill_on_five() {
    let mut play = Field::facing(("arquebusiers", 5, 5), ("armored-foot", 12, 6), 10.0)
        .terrain("ditch", (44.0, 37.0), (56.0, 41.0))
        .start();
    play.await_fire().dice(&[2, 3, 4, 5, 6]).order(volleys(&[(0, 2)]));
    assert_eq!((play.times(Rule::Arquebus), play.dead(2)), (1, 2));
    assert_eq!(play.next_turn().await_fire().question(), Question::FirstOrLast, "they take a turn to load");
}

#[test]
fn example_9_a_heavy_gun_called_white_kills_only_under_its_white_sections() {
    // Single figures 26.5″, 28″, 29.5″ and 32″ from the muzzle.
    let field = Field::new().red("heavy-gun", (4, 2), (50.0, 80.0), NORTH).red_reserve();
    let field = [26.5, 28.0, 29.5, 32.0]
        .into_iter()
        .fold(field, |field, far| field.blue("light-foot", (1, 1), (50.0, 80.5 - far), SOUTH));
    let mut play = field.blue_reserve().start();
    play.await_fire().dice(&[4]).order(aimed(0, (50.0, 53.5)));
    assert_eq!((play.times(Rule::Cannon), [2, 3, 4, 5].map(|unit| play.dead(unit))), (1, [1, 0, 1, 0]));
}

#[test]
fn example_13_points() {
    let points = |troops, figures, gear: &[&str]| {
        let field = Field::new().red(troops, (figures, 5), (50.0, 50.0), NORTH).with(gear, &[]);
        field.rule("mercenaries", "on").scenario().points(Side::Red)
    };
    assert_eq!(points("longbowmen", 10, &[]), 50.0);
    assert_eq!(points("swiss-pikemen", 12, &[]), 36.0);
    assert_eq!(points("crossbowmen", 10, &["mercenary"]), 12.5);
}

#[test]
fn a_hedgehog_can_be_hurt_only_by_pole_arms() {
    for (troops, hurt) in [("armored-foot", false), ("halberdiers", true)] {
        let field = Field::new()
            .red(troops, (12, 6), (50.0, 50.0), NORTH)
            .blue("swiss-pikemen", (16, 4), (50.0, 48.0), SOUTH)
            .formation("square");
        assert_eq!(fight(field, &[]).rounds()[0][0].1 > 0, hurt, "{troops}");
    }
}

#[test]
fn a_swiss_charge_makes_foot_check() {
    let mut play = Field::facing(("swiss-pikemen", 12, 6), ("heavy-foot", 12, 6), 6.0).start();
    play.charge(0, 2).dice(&[1, 1]).end_turn();
    assert_eq!((play.times(Rule::PikeCharge), play.rounds().len()), (1, 0));
}

#[test]
fn options_example_1_knights_charge_the_horse_and_not_the_nearer_archers_unless_they_roll_a_six() {
    let field = Field::new().red("knights", (4, 4), (50.0, 50.0), NORTH).rule("knights", "on");
    let field =
        field.blue("archers", (4, 4), (44.0, 42.0), SOUTH).blue("light-horse", (4, 4), (53.0, 35.0), SOUTH);
    let charged = |die| {
        let mut play = field.clone().start_rolling(&[die]);
        play.pass_until(|decision| decision.question == Question::Move);
        play.unit(0).activity.charge.as_ref().map(|charge| charge.target.0)
    };
    assert_eq!([charged(5), charged(6)], [Some(2), None]);
}

#[test]
fn options_example_2_peasants_who_roll_seven_will_not_attack_heavy_foot_but_stand_against_them() {
    let field = Field::facing(("peasants", 12, 6), ("heavy-foot", 12, 6), 4.0).rule("peasants", "on");
    assert_near(field.clone().start().dice(&[3, 4]).advance(0, 3.5).front(0), (50.0, 50.0));
    assert_near(field.clone().start().dice(&[4, 4]).advance(0, 3.5).front(0), (50.0, 46.0));
    let rounds = |roll: [u8; 2]| {
        field.clone().start().blue_to_move().advance(2, 3.5).dice(&roll).end_turn().rounds().len()
    };
    assert_eq!([rounds([3, 4]), rounds([3, 3])], [1, 0]);
}

#[test]
fn options_example_3_three_turns_of_hard_rain_make_mud() {
    let mut play = Field::facing(("heavy-foot", 12, 6), ("heavy-foot", 12, 6), 30.0)
        .rule("weather", "on")
        .open(&[6, 6, 1]);
    let sky = |play: &Play| (play.view().progress.modules.weather.unwrap().sky, play.unit(0).march().get());
    assert_eq!(sky(&play), (Sky::LightRain, 9.0));
    assert_eq!(sky(play.dice(&[5]).next_turn()), (Sky::HardRain, 9.0));
    assert_eq!(sky(play.next_turn().dice(&[6]).next_turn()), (Sky::HardRain, 9.0));
    assert_eq!(sky(play.next_turn()), (Sky::HardRain, 4.5));
}

#[test]
fn mercenaries_idle_on_a_one_and_change_sides_on_a_six_and_a_three() {
    let field = Field::facing(("heavy-foot", 12, 6), ("heavy-foot", 12, 6), 30.0)
        .first_with(&["mercenary"], &[])
        .rule("mercenaries", "on");
    let refusal = |dice: &[u8]| {
        let play = field.clone().open(&[dice, &[6, 1]].concat());
        play.refusal(play.ahead(0, 2.0))
    };
    assert_eq!(
        [refusal(&[3]), refusal(&[1]), refusal(&[6, 3])],
        [None, Some(Refusal::Idle), Some(Refusal::NotYours)]
    );
}

#[test]
fn no_charge_crosses_stakes_that_bar() {
    let field = Field::facing(("longbowmen", 12, 12), ("knights", 4, 4), 10.0)
        .rule("stakes", "on")
        .rule("stakes-effect", "bar");
    assert_eq!(field.clone().start().blue_to_move().refusal(charge(2, 0)), None);
    let mut play = field.start();
    play.order(special_move(0, SpecialMove::PlantStakes));
    assert!(play.blue_to_move().refusal(charge(2, 0)).is_some());
}

#[test]
fn foot_who_beat_foot_take_a_die_of_prisoners_and_spare_a_guard_for_every_five() {
    let field = Field::facing(("armored-foot", 24, 8), ("heavy-foot", 24, 8), 2.0).rule("prisoners", "on");
    // 2 kills to none and a morale die of 1: 2 + 2 + 24 × 7 against 22 × 5, so the losers retreat, which adds 1.
    let play = fight(field, &[throw(8, 2), throw(4, 0), vec![1, 5, 1, 6, 6]].concat());
    let taken = play.events.iter().find_map(|event| {
        let BattleEvent::Module(ModuleEvent::Prisoners(event)) = event else { return None };
        let prisoners::Event::Prisoners { taken, guards, .. } = *event;
        Some((taken, guards))
    });
    assert_eq!((taken, play.unit(0).strength(), play.unit(0).lost()), (Some((6, 2)), 22, 0));
}

#[test]
fn a_unit_that_finds_the_baggage_leaves_to_loot_it() {
    let field = Field::new().red("light-horse", (4, 4), (50.0, 10.0), NORTH);
    let field = field.red("heavy-foot", (40, 10), (50.0, 90.0), NORTH);
    let mut play = field.blue("heavy-foot", (12, 6), (90.0, 5.0), SOUTH).rule("baggage", "on").start();
    play.order(Order::Choose(0)).order(Order::Choose(4)).order(Order::MoveFirst(true));
    assert_eq!(play.view().progress.modules.baggage[Side::Blue], None, "it is a secret");
    let guarded = |ends: &[_; 2]| baggage::guards(play.view(), Side::Blue, baggage::line(ends)).count();
    // Nine stretches, 11″ apart, and the foot stand from 87″ to 93″ along the edge.
    assert_eq!(
        baggage::may_lie(play.view(), Side::Blue).iter().map(guarded).collect::<Vec<_>>(),
        [0, 0, 0, 0, 0, 0, 1, 1, 1]
    );
    play.advance(0, 10.0).end_turn();
    assert_eq!(baggage::may_lie(play.view(), Side::Blue).len(), 0);
    assert_eq!((play.unit(0).morale.fate, play.view().points_lost(Side::Red)), (Some(Fate::Looting), 0.0));
}

#[test]
fn horse_follow_a_feigned_flight_on_one_to_four() {
    let mut field = Field::facing(("light-horse", 6, 6), ("medium-horse", 6, 6), 12.0).rule("nations", "on");
    field.0.red.nation = Some("mongols".to_owned());
    let follows = |die| {
        let mut play = field.clone().start();
        play.dice(&[die]).order(special_move(0, SpecialMove::FeignFlight));
        play.blue_to_move().front(2).y > 40.0
    };
    assert_eq!([follows(4), follows(5)], [true, false]);
}

fn of_nation(mut field: Field, nation: &str) -> Field {
    field.0.red.nation = Some(nation.to_owned());
    field.rule("nations", "on")
}

#[test]
fn samurai_who_flee_into_a_pond_stop_there_and_others_surrender() {
    let fate = |nation| {
        let field = Field::facing(("elite-foot", 10, 10), ("heavy-foot", 10, 10), 2.0);
        let field = field.terrain("pond", (30.0, 53.0), (70.0, 58.0));
        let play = fight(
            of_nation(field, nation).rule("morale", "moldvay"),
            &[throw(20, 0)[..10].to_vec(), throw(10, 10)[..1].to_vec(), vec![1; 9], vec![6, 6]].concat(),
        );
        (play.times(Rule::Retreat) > 0, play.unit(0).morale.fate)
    };
    assert_eq!(["japanese", "poles"].map(fate), [(true, None), (true, Some(Fate::CutOff))]);
}

#[test]
fn a_nation_may_give_bows_to_its_horse_or_its_samurai_at_the_books_price() {
    let armed = |troops, nation| {
        let field = Field::new().red(troops, (6, 6), (50.0, 50.0), NORTH).with(&["bow"], &[]).blue_reserve();
        let troop = Scenario::new(of_nation(field, nation).0, Rulebook::stock()).ok()?.units[0].troop.clone();
        Some((troop.missile()?.range.get(), troop.splits_move(), troop.points))
    };
    assert_eq!(armed("medium-horse", "mongols"), Some((18.0, true, 4.0 + 3.0)));
    assert_eq!(armed("elite-foot", "japanese"), Some((21.0, false, 2.0 + 4.0)));
    assert_eq!([armed("heavy-horse", "russians"), armed("medium-horse", "poles")], [None; 2]);
}

#[test]
fn a_nations_limit_on_its_foot_or_its_horse_is_a_share_of_those_alone() {
    let warnings = |nation, [first, second]: [(&str, u32); 2], rest| {
        let named = Field(ScenarioFile { name: "Muster".to_owned(), ..Field::new().0 });
        let field = named.red(first.0, (first.1, 4), (20.0, 50.0), NORTH).red(
            second.0,
            (second.1, 4),
            (50.0, 50.0),
            NORTH,
        );
        of_nation(field.red(rest, (40, 10), (80.0, 50.0), NORTH), nation).scenario().warnings().len()
    };
    assert_eq!(
        [4, 5].map(|bows| warnings("poles", [("crossbowmen", bows), ("heavy-foot", 16)], "knights")),
        [0, 1]
    );
    assert_eq!(
        [6, 5].map(|light| warnings("spanish", [("javelin-horse", light), ("knights", 6)], "pikemen")),
        [0, 1]
    );
}

#[test]
fn flemish_levies_add_one_to_a_check_under_their_own_option() {
    let bonus = |option| {
        let mut field = Field::facing(("levies", 12, 6), ("heavy-foot", 12, 6), 9.0).rule("levies", option);
        field.0.red.nation = Some("flemish".to_owned());
        let play = field.start();
        8 - crate::battle::core::morale::morale_check(play.view(), play.unit(0), 8).natural()
    };
    assert_eq!(["off", "on"].map(bonus), [0, 1]);
}
