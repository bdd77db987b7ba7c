//! Checks the variant systems against the examples in their rules.

use super::armor::{Arm, Attack, Health, Survival};
use super::day_of_battle::{Factor, Rank, Reading, Training};
use super::*;
use crate::rules::man_to_man::{BodyArmor, Duel, Man, MissileWeapon, Weapon};
use crate::rules::options::{ArmorModel, Ties};
use crate::rules::{Dice, Options, Rulebook};

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-6, "{actual} is not {expected}");
}

fn stock() -> VariantTables {
    Rulebook::stock().variants.clone()
}

/// A check under Day of Battle.
fn graded(grade: u32, training: Training, advanced: bool, factors: &[(Factor, u32)]) -> day_of_battle::Test {
    let tables = stock().day_of_battle;
    tables.test(grade, training, advanced).with(&tables, factors.iter().copied())
}

fn attack(model: ArmorModel, weapon: Weapon, body_armor: BodyArmor) -> Attack {
    armor::Tables::default().attack(model, Arm::Melee(weapon), (body_armor, 0)).unwrap()
}

#[test]
fn every_die_is_fair_and_a_seeds_draws_serve_as_any_of_them() {
    for sides in [4, 6, 8, 10, 20] {
        let (mut dice, mut counts) = (Dice::seeded(3), vec![0; usize::from(sides)]);
        (0..1000 * u32::from(sides)).for_each(|_| counts[usize::from(dice.die(sides)) - 1] += 1);
        assert!(counts.iter().all(|count| (880..1120).contains(count)), "d{sides}: {counts:?}");
    }
    let throw = |mut dice: Dice| [20, 6, 8, 20, 4, 10].map(|sides| dice.die(sides));
    assert_eq!(throw(Dice::scripted(&Dice::seeded(5).draws(6))), throw(Dice::seeded(5)));
    assert_eq!(throw(Dice::scripted(&[20, 6, 8, 1, 4, 10])), [20, 6, 8, 1, 4, 10]);
}

#[test]
fn dexterity_of_13_adds_one_and_of_8_takes_one_off_unless_that_is_turned_off() {
    let (tables, mut options) = (stock().initiative, Options::default());
    let scores = [Some(8), Some(9), Some(12), Some(13), None];
    assert_eq!(scores.map(|score| tables.bonus(score, &options)), [-1, 0, 0, 1, 0]);
    options.set("low-dexterity-penalty", "off").unwrap();
    assert_eq!(scores.map(|score| tables.bonus(score, &options)), [0, 0, 0, 1, 0]);
}

#[test]
fn with_no_modifiers_one_roll_in_six_is_a_tie() {
    assert_close(initiative::chances([0, 0], Ties::Simultaneous)[2], 1.0 / 6.0);
    // With +1 he is ahead on 21 of 36, and tied on 5.
    assert_close(initiative::chances([1, 0], Ties::Reroll)[0], 21.0 / 31.0);
}

#[test]
fn a_sword_that_hits_half_the_time_does_one_point_an_attack_through_chain() {
    let sword = attack(ArmorModel::Penetration, Weapon::Sword, BodyArmor::Chain);
    assert_close(sword.chance_to_hit(), 0.5);
    assert_close(sword.mean_damage(), 1.0);
}

#[test]
fn each_models_mean_is_exact_and_the_shorthand_is_right_only_with_no_reduction() {
    use ArmorModel::*;
    let sword = |model| attack(model, Weapon::Sword, BodyArmor::Chain);
    // Chain is class 5, so 14 hits; half of its 4 points of deflection make 12. A d6 less 2 averages 10/6.
    let means = [0.35 * 3.5, 0.5 * 10.0 / 6.0, 0.35 * 3.5, 0.45 * 10.0 / 6.0];
    [ArmorClass, DamageReduction, Ablative, DeflectAndReduce]
        .into_iter()
        .zip(means)
        .for_each(|(model, mean)| assert_close(sword(model).mean_damage(), mean));
    assert_close(sword(ArmorClass).shorthand(), 0.35 * 3.5);
    assert_close(sword(DamageReduction).shorthand(), 0.5 * 3.5 - 2.0);
    assert_close(sword(Ablative).mean(|taken| taken.dent), 0.2 * 3.5);
    // Leather and shield deflect by 3, which halves to 1.
    assert_eq!(attack(DeflectAndReduce, Weapon::Sword, BodyArmor::LeatherShield).needs, 11);
    assert_close(attack(Penetration, Weapon::Dagger, BodyArmor::Chain).mean_damage(), 0.0);
}

#[test]
fn the_armor_and_weapon_tables_are_the_rules() {
    use BodyArmor::*;
    let tables = armor::Tables::default();
    let rows = [None, Shield, Leather, LeatherShield, Chain, ChainShield, Plate, PlateShield]
        .map(|worn| tables.armors[&worn]);
    assert_eq!(rows.map(|row| row.class), [9, 8, 7, 6, 5, 4, 3, 2]);
    assert_eq!(rows.map(|row| row.reduction), [0, 0, 1, 1, 2, 2, 3, 3]);
    assert_eq!(rows.map(|row| row.value), [0, 1, 2, 3, 4, 5, 5, 6]);
    assert_eq!(rows.map(|row| row.points), [0, 4, 6, 10, 12, 16, 20, 24]);
    let arms = [Weapon::Dagger, Weapon::Flail, Weapon::Lance, Weapon::Pike]
        .map(Arm::Melee)
        .into_iter()
        .chain([Arm::Missile(MissileWeapon::Longbow)]);
    let dice = arms.map(|arm| tables.arm(arm)).map(|row| (row.damage, row.penetration, row.fixed));
    assert!(dice.eq([(4, 4, 3), (6, 6, 4), (10, 10, 5), (6, 8, 4), (6, 6, 4)]));
}

#[test]
fn ablative_armor_takes_what_it_stops_until_it_is_gone() {
    let tables = armor::Tables::default();
    let at = |dents| {
        tables.attack(ArmorModel::Ablative, Arm::Melee(Weapon::Sword), (BodyArmor::Chain, dents)).unwrap()
    };
    let taken = |dents, to_hit| at(dents).roll(&mut Dice::scripted(&[to_hit, 5])).damage_taken();
    assert_eq!(
        [9, 10, 13, 14].map(|to_hit| taken(0, to_hit)).map(|taken| (taken.wound, taken.dent)),
        [(0, 0), (0, 5), (0, 5), (5, 0)]
    );
    assert_eq!((taken(10, 10).dent, taken(12, 10).wound), (2, 5));
    let mut man = Survival::of(Health::whole(4));
    man.suffer(|dents| at(dents).damage_chances());
    assert_close(man.chance(), 1.0 - 0.35 * 0.5);
}

#[test]
fn a_duel_of_hit_points_is_won_by_whoever_first_wears_the_other_down() {
    let (rulebook, mut options) = (Rulebook::stock(), Options::default());
    options.set("armor", "penetration").unwrap();
    let chances = |options: &Options| {
        let man = Man { health: Health::whole(4), ..Man::new(&[Weapon::Sword], BodyArmor::Chain) };
        Duel::new(&rulebook.man_to_man, options, [man.clone(), man]).chances(Default::default())
    };
    // Each blow kills one time in four, and the attacker is always first.
    assert_close(chances(&options)[0], 0.25 / (1.0 - 0.75 * 0.75));
    options.set("sequence", "individual").unwrap();
    assert_close(chances(&options)[0], 0.5);
    // One round in six is a tie, in which both die one time in sixteen.
    options.set("ties", "simultaneous").unwrap();
    assert_close(chances(&options)[0], (1.0 - 1.0 / 96.0 / (7.0 / 16.0)) / 2.0);
}

#[test]
fn a_score_of_7_holds_on_21_of_36_and_under_denning_on_22() {
    let test = |score, denning| basic_morale::Test { score, denning };
    let holds = |test: basic_morale::Test| {
        let throws = (1..=6).flat_map(|a| (1..=6).map(move |b| [a, b]));
        let ways = throws.filter(|throw| test.roll(&mut Dice::scripted(throw)).passed()).count();
        assert_close(test.chance(), ways as f64 / 36.0);
        ways
    };
    assert_eq!(
        [test(7, false), test(7, true), test(11, true), test(12, true), test(2, true)].map(holds),
        [21, 22, 36, 36, 0]
    );
    assert_close(test(7, true).chance_of_fanatics(), 1.0 / 36.0);
}

#[test]
fn scores_grades_and_qualities_come_from_chainmails_numbers() {
    let (rulebook, options) = (Rulebook::stock(), Options::default());
    let numbers = |name| {
        let troop = rulebook.troop(name).unwrap();
        let grade = rulebook.variants.day_of_battle.usual_grade(troop, &options);
        let score = basic_morale::usual_score(&rulebook.variants, troop);
        (score, grade, war_round::usual_quality(troop, &options))
    };
    // They need 8, 7 and 6 to stay, and are rated 4, 5 and 9.
    assert_eq!(["light-foot", "heavy-foot", "heavy-horse"].map(numbers), [(6, 8, 2), (7, 10, 3), (8, 18, 5)]);
}

#[test]
fn day_of_battles_examples() {
    let tables = stock().day_of_battle;
    let flanked = graded(10, Training::Untrained, false, &[(Factor::Losses, 2), (Factor::Outflanked, 1)]);
    assert_eq!((flanked.total(), flanked.reading(None)), (3, Reading::Fail));
    let supported = flanked.with(&tables, [(Factor::Supported, 1)]);
    assert_eq!((supported.total(), supported.reading(None)), (13, Reading::CarryOn));
    let knights = day_of_battle::Test { exposed: true, ..tables.test(5, Training::Untrained, false) };
    assert_eq!(knights.reading(None), Reading::Break);
    assert_eq!(tables.calls(Rank::Duke), (4, 8));
}

#[test]
fn each_training_reads_its_own_column_and_saves_on_either_side_of_carrying_on() {
    use Reading::*;
    let test = |training, advanced, total: u32| {
        graded(20, training, advanced, &[(Factor::EnemyRetired, 1), (Factor::Losses, 25 - total)])
    };
    let read = |training, totals: [u32; 6]| totals.map(|total| test(training, true, total).reading(None));
    let bands = [Break, Fail, Fail, CarryOn, CarryOn, Advance];
    assert_eq!(read(Training::Untrained, [1, 2, 7, 8, 17, 18]), bands);
    assert_eq!(read(Training::Individual, [1, 2, 7, 8, 15, 16]), bands);
    assert_eq!(read(Training::Trained, [1, 2, 5, 6, 21, 22]), bands);
    assert_eq!(test(Training::Trained, false, 24).reading(None), CarryOn);
    let saves = |training, advanced| {
        (0..25).filter(|&total| test(training, advanced, total).has_saving_throw()).collect::<Vec<_>>()
    };
    assert_eq!(
        [saves(Training::Untrained, true), saves(Training::Trained, true), saves(Training::Untrained, false)],
        [vec![7, 8], vec![5, 6], vec![]]
    );
    let shaken = graded(10, Training::Untrained, true, &[(Factor::Losses, 2)]);
    assert_eq!([10, 11].map(|die| shaken.reading(Some(die))), [CarryOn, Fail]);
}

#[test]
fn the_line_and_support_never_make_an_advance_and_taking_them_off_never_makes_a_fail() {
    let aids = [(Factor::BattleLine, 1), (Factor::Supported, 1)];
    let aided = |grade| graded(grade, Training::Untrained, true, &aids).reading(None);
    assert_eq!([5, 17, 18].map(aided), [Reading::CarryOn, Reading::CarryOn, Reading::Advance]);
}

#[test]
fn the_war_rounds_example_shares_2800_as_438_438_381_and_365() {
    let tables = stock().war_round;
    assert_eq!(tables.divisor(&[8, 3, 1]), 69);
    assert_eq!(tables.allocate(2800.0, &[8, 3, 1]), [438, 438, 381, 365]);
    // 1,178 are lost to confusion, and 25% + 3 x 5% of that is 471.
    assert_eq!(tables.friendly_fire(2800.0, &[8, 3, 1]), 471);
    assert_eq!(tables.allocate(66.5, &[]), [67]);
}

#[test]
fn the_war_rounds_other_numbers() {
    let tables = stock().war_round;
    assert_eq!(
        (tables.action_phase(3, 1), [5, 6].map(|die| tables.initiative_phase(3, 1, die))),
        (9, [None, Some(10)])
    );
    assert_eq!(tables.morale(3, 44, 1), war_round::Test { bonus: 11, needs: 13 });
    assert_eq!([0.0, 12.0, 12.1, 30.0].map(|inches| tables.delay(inches)), [1, 1, 2, 3]);
    assert_eq!([-4, 2, 5].map(|net| tables.advantage(net)), [-15, 10, 15]);
    assert_eq!(
        [(0, 9), (0, 10), (50, 5), (50, -9), (50, -10), (75, -5)]
            .map(|(natural, luck)| tables.cover(natural, luck)),
        [0, 50, 75, 50, 0, 50]
    );
    let sum = war_round::Sum {
        base: 200,
        surviving: (3, 4),
        own_luck: 20,
        enemy_luck: -10,
        advantage: 5,
        dealt: 20,
        ..Default::default()
    };
    assert_close(sum.total(), 150.0 * 1.2 * 0.9 * 1.05 - 20.0);
}
