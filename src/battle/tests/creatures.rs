//! What each creature does that no other can.

use super::fantasy_examples::fight;
use super::*;
use crate::battle::modules::fantasy::{self, paralysis};

#[test]
fn a_dragon_kills_all_under_its_cone_and_must_rest_after_three_breaths() {
    let field = Field::new().red("dragon", (1, 1), (50.0, 50.0), NORTH).red_reserve();
    let mut play = field.blue("heavy-foot", (60, 20), (50.0, 43.0), SOUTH).blue_reserve().start();
    // The cone is 2.4″ wide at the front rank, and ends at the back of the second, where it touches the third.
    play.dice(&[6, 6]).await_fire().order(aimed(0, (50.0, 42.0)));
    assert_eq!((play.times(Rule::Fear), play.dead(2)), (1, 12));
    for _ in 0..2 {
        play.next_turn().await_fire().order(aimed(0, (50.0, 58.0)));
    }
    assert_eq!(play.times(Rule::DragonBreath), 3);
    assert_eq!(play.next_turn().await_fire().question(), Question::FirstOrLast);
    assert_eq!(fantasy::monster::breaths_left(play.unit(0)), Some(3));
}

#[test]
fn troops_within_fifteen_inches_of_a_dragon_check_once_and_leave_if_they_fail() {
    let after = |gap: f64, roll: [u8; 2]| {
        let mut play = Field::facing(("dragon", 1, 1), ("heavy-foot", 12, 6), gap).start();
        play.dice(&roll).next_turn().end_turn();
        (play.times(Rule::Fear), play.unit(2).is_alive())
    };
    assert_eq!(
        [after(15.0, [3, 3]), after(15.0, [3, 4]), after(15.5, [3, 3])],
        [(1, false), (1, true), (0, true)]
    );
}

#[test]
fn a_dragon_attacks_a_giant_of_its_own_side() {
    let field =
        Field::new().red("dragon", (1, 1), (50.0, 50.0), NORTH).red("giant", (1, 1), (50.0, 40.0), SOUTH);
    let mut play = field.red_reserve().start();
    // The dragon needs over 9.
    play.dice(&[5, 5, 1, 1]).end_turn();
    assert_eq!((play.times(Rule::DragonRivalry), play.dead(1)), (1, 1));
}

#[test]
fn a_flier_crosses_everything_and_sprites_must_land_after_three_turns() {
    let mut play = Field::facing(("sprites", 6, 3), ("heavy-foot", 12, 6), 5.0).start();
    play.order(special_move(0, SpecialMove::TakeOff)).advance(0, 18.0);
    assert_near(play.front(0), (50.0, 32.0));
    assert!(play.next_turn().next_turn().unit(0).is_aloft());
    assert!(!play.next_turn().unit(0).is_aloft());
    assert_eq!(play.refusal(special_move(0, SpecialMove::TakeOff)), Some(Refusal::Grounded));
    assert_eq!(play.next_turn().refusal(special_move(0, SpecialMove::TakeOff)), None);
}

#[test]
fn a_giant_throws_only_in_a_turn_that_he_stands_still() {
    let field = Field::facing(("giant", 1, 1), ("heavy-foot", 12, 6), 15.0);
    assert_eq!(field.clone().start().advance(0, 1.0).await_fire().question(), Question::FirstOrLast);
    let mut play = field.start();
    play.await_fire().dice(&[2, 2, 6, 6]).order(aimed(0, (50.0, 35.9)));
    assert_eq!((play.times(Rule::GiantRock), play.dead(2)), (1, 2));
}

#[test]
fn a_hero_goes_with_the_unit_that_he_joins_and_adds_one_to_its_dice() {
    let field =
        Field::new().red("heavy-foot", (12, 6), (50.0, 50.0), NORTH).red("hero", (1, 1), (50.0, 55.0), NORTH);
    let mut play = field.blue("heavy-foot", (12, 6), (50.0, 42.0), SOUTH).start();
    play.advance(1, 4.0).next_turn().advance(0, 7.5).end_turn();
    assert_eq!(play.times(Rule::Heroes), 1 + 1, "he joins, and is placed beside it");
    assert_eq!(play.rounds()[0][0], (0, 6, 5), "Heavy Foot need a 6 against their like");
}

#[test]
fn a_wraith_cannot_be_hurt_by_men_and_paralyzes_those_within_an_inch() {
    let play = fight(Field::facing(("wraith", 1, 1), ("heavy-foot", 7, 7), 2.0), &[6, 6, 1, 1, 1, 1]);
    assert_eq!(play.rounds()[0][1].1, 0);
    let paralyzed = play.pick(|event| match *event {
        BattleEvent::Module(ModuleEvent::Fantasy(fantasy::Event::Paralyzed { figures, .. })) => Some(figures),
        _ => None,
    });
    assert!(paralyzed.contains(&5), "he touches 1, is level with 2, and is an inch from 2 more");
}

#[test]
fn a_wraith_paralyzes_as_it_moves_and_the_preview_says_how_many() {
    let mut play = Field::facing(("wraith", 1, 1), ("heavy-foot", 7, 7), 6.0).start();
    let predicted = |order| paralysis::predicted(play.view(), &play.plan(order));
    assert_eq!(predicted(play.ahead(0, 4.0)), []);
    assert_eq!(predicted(play.ahead(0, 6.0)), [(UnitId(2), 5)]);
    assert_eq!(play.advance(0, 6.0).unit(2).paralyzed(), 5);
    assert_eq!((play.question(), play.times(Rule::Paralysis)), (Question::Move, 1));
}

#[test]
fn men_whom_a_charging_wraith_has_paralyzed_cannot_counter_charge() {
    let after_a_charge_by = |charger| {
        let mut play = Field::facing((charger, 1, 1), ("heavy-foot", 7, 7), 6.0).start();
        play.charge(0, 2);
        (play.times(Rule::Paralysis), matches!(play.question(), Question::Offer(Offer::CounterCharge { .. })))
    };
    assert_eq!(["hero", "wraith"].map(after_a_charge_by), [(0, true), (1, false)]);
}

#[test]
fn a_wraith_that_charges_one_man_paralyzes_another_within_an_inch_before_any_blow() {
    let paralyzed = |aside: f64| {
        let field = Field::new().single(Side::Red, "wraith", (50.0, 50.0), NORTH);
        let field = field.blue_man("sword/chain", (50.0, 40.0), SOUTH);
        let mut play = field.blue_man("sword/chain", (50.0 + aside, 40.0), SOUTH).start();
        play.charge(0, 1);
        assert_eq!(play.question(), Question::Move);
        [1, 2].map(|man| play.unit(man).is_helpless())
    };
    assert_eq!([paralyzed(1.5), paralyzed(2.5)], [[true, true], [true, false]]);
}

#[test]
fn a_wraith_paralyzes_nobody_whom_it_flies_over() {
    let mut play = Field::facing(("wraith", 1, 1), ("heavy-foot", 7, 7), 6.0).start();
    play.order(special_move(0, SpecialMove::TakeOff));
    assert_eq!(paralysis::predicted(play.view(), &play.plan(play.ahead(0, 12.0))), []);
    assert_near(play.advance(0, 12.0).front(0), (50.0, 38.0));
    assert_eq!(play.times(Rule::Paralysis), 0);
}

#[test]
fn a_fire_demon_burns_what_it_touches_before_any_dice() {
    assert_eq!(fight(Field::facing(("fire-demon", 1, 1), ("heavy-foot", 21, 7), 2.0), &[1; 20]).dead(2), 3);
}

#[test]
fn a_basilisks_gaze_takes_the_nearest_figure_and_only_a_super_hero_saves() {
    for (victim, dead) in [("hero", 1), ("super-hero", 0)] {
        let mut play = Field::facing(("basilisk", 1, 1), (victim, 1, 1), 3.0).start();
        assert_eq!(play.dice(&[3, 3]).end_turn().dead(2), dead, "{victim}");
    }
}

#[test]
fn only_the_listed_foes_can_kill_a_true_troll() {
    let kills = |by: &str, gear: &[&str], roll: [u8; 2]| {
        let field = Field::facing((by, 1, 1), ("true-troll", 1, 1), 2.0).first_with(gear, &[]);
        fight(field, &[roll[0], roll[1], 1, 1]).dead(2) == 1
    };
    assert_eq!([kills("hero", &[], [4, 5]), kills("hero", &[], [5, 5])], [false, true]);
    assert_eq!([kills("hero", &["magic-sword"], [4, 4]), kills("werebear", &[], [6, 6])], [true, false]);
}

#[test]
fn a_treant_rouses_two_trees_and_no_more() {
    let mut play = Field::facing(("treant", 1, 1), ("heavy-foot", 12, 6), 30.0)
        .terrain("woods", (53.0, 44.0), (63.0, 58.0))
        .start();
    play.order(special_move(0, SpecialMove::RouseTree)).order(special_move(0, SpecialMove::RouseTree));
    assert_eq!(
        (play.view().army(Side::Red).count(), play.refusal(special_move(0, SpecialMove::RouseTree))),
        (4, Some(Refusal::NoTrees))
    );
}

#[test]
fn dwarves_who_attack_must_attack_the_goblins_in_reach() {
    let field =
        Field::new().red("dwarves", (6, 6), (50.0, 50.0), NORTH).blue("orcs", (4, 4), (44.0, 44.0), SOUTH);
    let play = field.blue("goblins", (4, 4), (56.0, 44.0), SOUTH).start();
    assert_eq!(
        (play.refusal(charge(0, 1)), play.refusal(charge(0, 2))),
        (Some(Refusal::MustAttack("Goblins".to_owned())), None)
    );
}

#[test]
fn orcs_of_two_tribes_fall_on_each_other_on_one_to_three() {
    for (die, rounds) in [(3, 1), (4, 0)] {
        let field =
            Field::new().red("orcs", (6, 6), (50.0, 50.0), NORTH).red("orcs", (6, 6), (50.0, 44.0), SOUTH);
        let mut play = field.rule("orc-tribes", "every-unit").start_rolling(&[die]);
        assert_eq!((play.times(Rule::TribalQuarrel), play.end_turn().rounds().len()), (1, rounds));
    }
}

#[test]
fn daylight_takes_one_off_a_goblins_dice() {
    let kills_on = |light| {
        let field = Field::facing(("goblins", 6, 6), ("light-foot", 6, 6), 2.0).rule("light", light);
        fight(field, &[]).rounds()[0][0].2
    };
    assert_eq!([kills_on("day"), kills_on("dusk")], [6, 5]);
}

#[test]
fn at_night_men_go_at_half_speed_and_shoot_only_at_what_is_lit() {
    let field = Field::facing(("archers", 6, 6), ("heavy-foot", 6, 6), 12.0).rule("light", "night");
    let mut lit = field.clone();
    lit.0.blue.units[0].with.push("torches".to_owned());
    let aim = |play: &Play| missile::aim(play.view(), play.unit(0), play.unit(2)).err();
    let (dark, lit) = (field.start(), lit.start());
    assert_eq!((dark.unit(0).march().get(), aim(&dark), aim(&lit)), (4.5, Some(Refusal::TooDark), None));
}

#[test]
fn an_elfs_arrow_counts_double_on_an_ogre() {
    let spread = |troops| {
        let play = Field::facing((troops, 10, 5), ("ogres", 2, 2), 10.0).start();
        missile::aim(play.view(), play.unit(0), play.unit(2)).unwrap().roll.spread()
    };
    assert_eq!([spread("archers"), spread("elves")], [(3, 3), (6, 6)]);
}

#[test]
fn an_enchanted_arrow_kills_one_ordinary_figure_and_is_spent() {
    let mut play = Field::facing(("hero", 1, 1), ("armored-foot", 12, 6), 10.0)
        .first_with(&["bow", "enchanted-arrow"], &[])
        .start();
    let shot = Order::Fire(vec![Shot::Enchanted { unit: UnitId(0), target: UnitId(2) }]);
    assert_eq!(play.await_fire().order(shot.clone()).dead(2), 1);
    assert_eq!(play.next_turn().await_fire().refusal(shot), Some(Refusal::NoArrow));
}

#[test]
fn at_one_to_one_an_elfs_magic_sword_has_three_more_blows_at_a_goblin() {
    let field = Field::new().single(Side::Red, "elves", (50.0, 50.0), NORTH).with(&["magic-sword"], &[]);
    let play = field
        .single(Side::Blue, "goblins", (50.0, 40.0), SOUTH)
        .single(Side::Blue, "orcs", (60.0, 40.0), SOUTH)
        .start();
    let extra = |foe| {
        let elf = man_to_man::duels::man_against(play.view(), play.unit(0), play.unit(foe)).unwrap();
        elf.prowess.extra_blows
    };
    assert_eq!([extra(1), extra(2)], [3, 2]);
}

#[test]
fn a_hero_who_joins_a_unit_goes_on_with_it_in_the_same_move() {
    let field =
        Field::new().red("heavy-foot", (12, 6), (50.0, 50.0), NORTH).red("hero", (1, 1), (50.0, 55.0), NORTH);
    let mut play = field.start();
    play.advance(1, 4.0).advance(0, 6.0);
    assert!(play.unit(1).body.touches(&play.unit(0).body));
}

#[test]
fn a_creature_that_a_pass_through_shot_drives_back_comes_no_further() {
    let mut play = Field::facing(("hero", 1, 1), ("wraith", 1, 1), 20.0)
        .first_with(&["bow", "enchanted-arrow"], &[])
        .start();
    // The hero's 11 against a wraith, with the arrow's +1. It is shot after 9″, and goes back a move of 18″.
    play.blue_to_move().advance(2, 18.0).dice(&[5, 5]).order(Order::PassThrough(vec![UnitId(0)]));
    assert_near(play.front(2), (50.0, 21.0));
}
